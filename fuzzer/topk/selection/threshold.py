"""FusedIndexTopK's kernel (D): a sampled threshold, a filter, a radix select, and a repair if that fails.

Row r is `scores[r * WIDTH:][ranges[2 * r]:ranges[2 * r + 1]]`, and its indices count from the row's first
column. Beside the indices, in any order, and the flag, the kernel shows its threshold and its `Path`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from fuzzer.floats import F32
from fuzzer.ir.model import Function, Value, splat
from fuzzer.ir.types import FLOAT, I1, I16, I32, I64
from fuzzer.topk import codecs
from fuzzer.topk.selection.digits import RadixSelect, Sweep
from fuzzer.topk.selection.sizes import (
    CHUNK,
    LANES,
    SAMPLES,
    TARGET,
    THRESHOLD_K,
    WIDTH,
    Path,
    SegmentLayout,
    sample_rank,
)
from fuzzer.topk.selection.workgroup import Workgroup

_INDEX_BITS = (WIDTH - 1).bit_length()
_NEGATIVE_INFINITY = splat(FLOAT, F32.sign | F32.inf)
_NO_INDEX, _NO_CANDIDATE = splat(I32, -1), splat(I64, 0)


def threshold(layout: SegmentLayout, repairs: bool, wave_size: int) -> Function:
    g = Workgroup(wave_size, LANES)
    scores, ranges, indices, flags, paths, thresholds = map(
        g.buffer, ("scores", "ranges", "indices", "flags", "paths", "thresholds")
    )
    row = _ScoreRow(g, g.row_of(scores, FLOAT, WIDTH), *g.extent(ranges, 2))
    out = g.row_of(indices, I32, THRESHOLD_K)
    length = g.sub(row.end, row.start, name="length")

    least = g.variable("threshold", _NEGATIVE_INFINITY)
    with g.when(g.compare("ugt", length, TARGET), "sample"):
        least.value = row.sampled_threshold()

    is_short = g.compare("ule", length, THRESHOLD_K, name="is.short")
    with g.when(g.and_(is_short, g.compare("ult", g.lane, THRESHOLD_K)), "short"):
        g.store(g.select(g.compare("ult", g.lane, length), g.add(row.start, g.lane), -1), out, g.lane)

    def output(candidate: Value, slot: Value) -> None:
        g.store(g.resize(candidate, I32), out, slot)

    path = g.variable("path", Path.SHORT.value)
    with g.when(g.xor(is_short, 1), "long"):
        segments = _Segments(g, layout)
        with row.scores(row.start, row.end) as (score, index):
            segments.offer(score, index, least.value)
        g.barrier()
        path.value = segments.guard()
        with g.when(g.compare("eq", path.value, Path.FAST.value), "fast"):
            _select(g, segments.candidates, output)

    flag = g.variable("flag", g.compare("uge", path.value, Path.OVERFLOW.value, name="failed"))
    with g.when(flag.value, "failed"):
        g.fill(out, _NO_INDEX, THRESHOLD_K)
        if repairs:
            _repair(g, row, output)
            flag.value = splat(I1, 0)

    with g.when(g.compare("eq", g.lane, 0), "report"):
        g.store(g.resize(flag.value, I32), flags, g.row)
        g.store(path.value, paths, g.row)
        g.store(least.value, thresholds, g.row)
    return g.kernel("threshold_topk")


class _ScoreRow:
    def __init__(self, g: Workgroup, scores: Value, start: Value, end: Value) -> None:
        self._g, self._scores, self.start, self.end = g, scores, start, end

    @contextmanager
    def scores(self, start: Value, end: Value) -> Iterator[tuple[Value, Value]]:
        with self._g.spread("index", start, end) as index:
            yield self._g.load(FLOAT, self._scores, index, name="score"), index

    @contextmanager
    def candidates(self, start: Value, end: Value) -> Iterator[Value]:
        with self.scores(start, end) as (score, index):
            yield codecs.pack(self._g, codecs.threshold_code(self._g, score), index)

    def sampled_threshold(self) -> Value:
        g = self._g
        select = RadixSelect(g, self._samples, I32, sample_rank())
        select.run(32)
        # No finite score has the code 0.
        too_few = g.compare("eq", select.prefix.value, 0, name="too.few")
        return g.select(too_few, _NEGATIVE_INFINITY, codecs.twiddled_value(g, select.prefix.value, FLOAT))

    @contextmanager
    def _samples(self) -> Iterator[Value]:
        """The codes of the finite scores at evenly spaced columns, as far as those are in range."""
        g = self._g
        with g.spread("sample", 0, SAMPLES) as number:
            index = g.apply("udiv", g.mul(number, WIDTH), SAMPLES, name="index")
            score = g.load(FLOAT, self._scores, index, name="score")
            finite = g.compare("olt", g.apply("llvm.fabs", score), F32.inf, name="finite")
            inside = g.and_(g.compare("uge", index, self.start), g.compare("ult", index, self.end))
            with g.when(g.and_(finite, inside), "usable"):
                yield codecs.threshold_code(g, score)


class _Segments:
    """The candidates that passed the filter, in the order that they came."""

    def __init__(self, g: Workgroup, layout: SegmentLayout) -> None:
        self._g, self._layout, self._slots = g, layout, layout.segments * layout.capacity
        self._index_type = I16 if layout.segments == 8 else I32
        self._codes = g.shared("codes", I32, self._slots)
        self._indices = g.shared("stored.indices", self._index_type, self._slots)
        self._counts = g.counters("counts", layout.segments)
        g.barrier()

    def offer(self, score: Value, index: Value, least: Value) -> None:
        g, (segments, capacity) = self._g, self._layout
        with g.when(g.compare("oge", score, least), "passes"):
            segment = g.and_(g.lshr(index, 4), segments - 1, name="segment")
            place = g.increment(self._counts, segment)  # which keeps rising past the capacity
            with g.when(g.compare("ult", place, capacity), "room"):
                slot = g.add(g.mul(segment, capacity), place, name="slot")
                g.store(codecs.threshold_code(g, score), self._codes, slot)
                stored = codecs.short_index(g, index) if self._index_type == I16 else index
                g.store(stored, self._indices, slot)

    def guard(self) -> Value:
        """The row's path."""
        g = self._g
        total, fullest = g.variable("total", 0), g.variable("fullest", 0)
        with g.count("segment", 0, self._layout.segments) as segment:
            count = g.load(I32, self._counts, segment, name="count")
            total.value, fullest.value = g.add(total.value, count), g.apply("llvm.umax", fullest.value, count)
        enough = g.select(g.compare("ult", total.value, THRESHOLD_K), Path.TOO_FEW.value, Path.FAST.value)
        overflows = g.compare("ugt", fullest.value, self._layout.capacity, name="overflows")
        return g.uniform(g.select(overflows, Path.OVERFLOW.value, enough), name="path")

    @contextmanager
    def candidates(self) -> Iterator[Value]:
        g, capacity = self._g, self._layout.capacity
        with g.spread("slot", 0, self._slots) as slot:
            segment = g.apply("udiv", slot, capacity, name="segment")
            count = g.load(I32, self._counts, segment, name="count")
            with g.when(g.compare("ult", g.apply("urem", slot, capacity), count), "filled"):
                stored = g.load(self._index_type, self._indices, slot, name="stored")
                index = codecs.long_index(g, stored, segment) if self._index_type == I16 else stored
                yield codecs.pack(g, g.load(I32, self._codes, slot, name="code"), index)


def _select(g: Workgroup, candidates: Sweep, output: Callable[[Value, Value], None]) -> None:
    """Gives `output` the k best candidates, each with a slot, and ends with a barrier. A code of 0 is an
    empty slot. Four passes find the k-th code, and further ones the lowest indices among its ties."""
    taken = g.counters("taken")

    @contextmanager
    def ranked() -> Iterator[tuple[Value, Value]]:
        with candidates() as candidate:
            code, index = codecs.high_half(g, candidate), g.resize(candidate, I32)
            with g.when(g.compare("ne", code, 0), "occupied"):
                yield codecs.pack(g, code, g.shl(g.xor(index, -1), 32 - _INDEX_BITS)), candidate

    @contextmanager
    def keys() -> Iterator[Value]:
        with ranked() as (key, _):
            yield key

    select = RadixSelect(g, keys, I64, THRESHOLD_K)
    select.run(32 + _INDEX_BITS, stop_early=True)
    with ranked() as (key, candidate), g.when(g.compare("uge", key, select.prefix.value), "chosen"):
        output(candidate, g.increment(taken))
    g.barrier()


def _repair(g: Workgroup, row: _ScoreRow, output: Callable[[Value, Value], None]) -> None:
    """Selects from each chunk with no filter, and merges that into the best so far with the same select."""
    k = THRESHOLD_K
    best, pool = g.shared("best", I64, k), g.shared("pool", I64, 2 * k)
    second_half = g.address(I64, pool, k, name="second.half")
    g.fill(best, _NO_CANDIDATE, k)

    @contextmanager
    def pooled() -> Iterator[Value]:
        with g.spread("slot", 0, 2 * k) as slot:
            yield g.load(I64, pool, slot, name="candidate")

    with g.count("chunk", row.start, row.end, CHUNK) as first:
        with g.when(g.compare("ult", g.lane, k), "carry"):
            g.store(g.load(I64, best, g.lane), pool, g.lane)
            g.store(_NO_CANDIDATE, second_half, g.lane)
        chunk = partial(row.candidates, first, g.apply("llvm.umin", g.add(first, CHUNK), row.end))
        _select(g, chunk, lambda candidate, slot: g.store(candidate, second_half, slot))
        # The best never shrink, so the new ones cover all the old.
        _select(g, pooled, lambda candidate, slot: g.store(candidate, best, slot))
    with g.when(g.compare("ult", g.lane, k), "output"):
        candidate = g.load(I64, best, g.lane, name="candidate")
        with g.when(g.compare("ne", candidate, 0), "occupied"):
            output(candidate, g.lane)
