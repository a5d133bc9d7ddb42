"""PyTorch's two top-k kernels (A): the k greatest keys of each row, descending, as values and i64 indices.

Row r is `x[bounds[r]:bounds[r + 1]]`. A row shorter than k leaves the rest of its results untouched.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from fuzzer.ir.model import Function, Value, splat
from fuzzer.ir.types import I32, I64, Type
from fuzzer.topk import codecs
from fuzzer.topk.selection import networks
from fuzzer.topk.selection.digits import RadixSelect
from fuzzer.topk.selection.sizes import BITONIC_K, LANES, RADIX_K
from fuzzer.topk.selection.workgroup import Workgroup

_PADDING = splat(I64, codecs.PADDING_KEY)
_SIGN = 1 << 31


class _OrdinalRow:
    """The arguments of either kernel, and the codec that leads in and out."""

    def __init__(self, g: Workgroup, scalar: Type, largest: bool, k: int) -> None:
        self._g, self._scalar, self._largest = g, scalar, largest
        x, bounds, values, indices = map(g.buffer, ("x", "bounds", "values", "indices"))
        start, end = g.extent(bounds)
        self.length, self._x = g.sub(end, start, name="length"), g.address(scalar, x, start, name="x.row")
        self._values, self._indices = g.row_of(values, scalar, k), g.row_of(indices, I64, k)

    def element(self, index: Value) -> Value:
        return self._g.load(self._scalar, self._x, index, name="element")

    def code(self, index: Value) -> Value:
        return codecs.ordinal(self._g, self.element(index), self._largest)

    def clamped_code(self, index: Value) -> tuple[Value, Value]:
        """Whether the index is in the row, which is not empty, and a code in any case."""
        g = self._g
        inside = g.compare("ult", index, self.length, name="inside")
        return inside, self.code(g.select(inside, index, 0, name="clamped"))

    def output(self, key: Value, place: Value) -> None:
        g = self._g
        with g.when(is_real(g, key), "real"):
            value, index = codecs.decode_key(g, key, self._scalar, self._largest, self.element)
            g.store(value, self._values, place)
            g.store(g.resize(index, I64, signed=True), self._indices, place)


def is_real(g: Workgroup, key: Value) -> Value:
    """By the whole key: a real ordinal can equal the padding's."""
    return g.compare("ne", key, _PADDING, name="real")


def filler(scalar: Type, largest: bool) -> int:
    """What every ordinal has below its element's bits, which the passes of a select never look at."""
    return 0 if largest else (1 << 32 - scalar.width) - 1


def bitonic(scalar: Type, largest: bool, wave_size: int) -> Function:
    """One wave for each row, and nothing in LDS."""
    g, k = Workgroup(wave_size, wave_size), BITONIC_K
    row = _OrdinalRow(g, scalar, largest, k)
    best = [g.variable("best", _PADDING) for _ in range(k)]

    def keep_best(other: list[Value]) -> None:
        merged = networks.best_of(g, [each.value for each in best], other)
        for variable, key in zip(best, merged, strict=True):
            variable.value = key

    with g.count("tile", 0, row.length, k * wave_size) as tile:
        first, keys = g.add(tile, g.lane, name="first"), list[Value]()
        for offset in range(0, k * wave_size, wave_size):
            index = g.add(first, offset, name="index") if offset else first
            inside, code = row.clamped_code(index)
            keys.append(g.select(inside, codecs.ordinal_key(g, code, index), _PADDING, name="key"))
        keep_best(networks.sort(g, keys))
    with g.doubling("distance", 1, wave_size) as distance:
        partner = g.xor(g.lane, distance, name="partner")
        keep_best([g.shuffle(each.value, partner, name="other") for each in best])
    # Every lane now holds the result, and lane j writes its j-th key.
    key: Value = _PADDING
    for place, each in enumerate(best):
        key = g.select(g.compare("eq", g.lane, place), each.value, key, name="mine")
    row.output(key, g.lane)
    return g.kernel("bitonic_topk")


def radix(scalar: Type, largest: bool, wave_size: int) -> Function:
    """The deterministic mode: of the codes that equal the threshold, those of the lowest indices."""
    g, k = Workgroup(wave_size, LANES), RADIX_K
    row = _OrdinalRow(g, scalar, largest, k)
    padded = 1 << (k - 1).bit_length()
    keys, taken = g.shared("keys", I64, padded), g.counters("taken")
    g.fill(keys, _PADDING, padded)

    @contextmanager
    def unsigned_codes() -> Iterator[Value]:
        with g.spread("index", 0, row.length) as index:
            yield g.xor(row.code(index), _SIGN, name="unsigned")

    select = RadixSelect(g, unsigned_codes, I32, k)
    select.run(scalar.width)
    threshold = g.xor(select.prefix.value, _SIGN | filler(scalar, largest), name="threshold")

    # Codes above the threshold fill the front of `keys` in any order. Ties follow in the order of the row.
    next_tie = g.variable("next.tie", g.sub(k, select.needed.value))
    with g.count("tile", 0, row.length, g.lanes) as tile:
        index = g.add(tile, g.lane, name="index")
        inside, code = row.clamped_code(index)
        is_tie = g.and_(inside, g.compare("eq", code, threshold), name="is.tie")
        ties = g.votes(is_tie)
        slot = g.variable("slot", g.select(is_tie, g.add(next_tie.value, ties.before), k))
        with g.when(g.and_(inside, g.compare("sgt", code, threshold)), "above"):
            slot.value = g.increment(taken)
        with g.when(g.compare("ult", slot.value, k), "keep"):
            g.store(codecs.ordinal_key(g, code, index), keys, slot.value)
        next_tie.value = g.add(next_tie.value, ties.total, name="next.tie")
    g.barrier()

    networks.sort_shared(g, keys, padded)
    with g.when(g.compare("ult", g.lane, k), "output"):
        row.output(g.load(I64, keys, g.lane, name="key"), g.lane)
    return g.kernel("radix_topk")
