"""vLLM's merge (C): the ids of each row's k greatest compact keys, in any order.

Row r is the pairs `candidates[bounds[r]:bounds[r + 1]]`, each a score and an id, both f32.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from fuzzer.ir.model import Function, Value, splat
from fuzzer.ir.types import FLOAT, I32, I64, vector
from fuzzer.topk import codecs
from fuzzer.topk.selection.digits import RadixSelect
from fuzzer.topk.selection.sizes import MERGE_K, MERGE_LANES
from fuzzer.topk.selection.workgroup import Workgroup

_DIGIT_BITS = 11


def merge(score_bits: int, id_bits: int, wave_size: int) -> Function:
    g, k = Workgroup(wave_size, MERGE_LANES), MERGE_K
    candidates, bounds, ids = map(g.buffer, ("candidates", "bounds", "ids"))
    (start, end), out = g.extent(bounds), g.row_of(ids, I32, k)
    g.fill(out, splat(I32, -1), k)
    higher, boundary = g.counters("higher"), g.counters("boundary")

    @contextmanager
    def keys() -> Iterator[Value]:
        with g.spread("index", start, end) as index:
            pair = g.load(vector(FLOAT, 2), candidates, index, name="pair")
            id = g.emit("fptosi", I32, g.extract(pair, 1), name="id")
            yield codecs.compact_key(g, g.extract(pair, 0, name="score"), id, score_bits, id_bits)

    def output(key: Value, slot: Value) -> None:
        g.store(codecs.compact_id(g, key, score_bits, id_bits), out, slot)

    select = RadixSelect(g, keys, I64, k, _DIGIT_BITS)
    with (
        select.passes(score_bits + id_bits, stop_early=True) as is_higher,
        keys() as key,
        g.when(is_higher(key), "higher"),
    ):
        output(key, g.increment(higher))
    # Only empty slots share a key, so it makes no difference which of the last bin's keys come first.
    with keys() as key, g.when(select.matches(key), "boundary"):
        slot = g.add(g.sub(k, select.needed.value), g.increment(boundary), name="slot")
        with g.when(g.compare("ult", slot, k), "room"):
            output(key, slot)
    return g.kernel("merge_topk")
