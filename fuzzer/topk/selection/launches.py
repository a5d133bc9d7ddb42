"""The selection kernels' inputs: a few short rows for a file, and many for `fuzz kernels`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from fuzzer.floats import F32, Bits, as_bits
from fuzzer.floats.formats import Integers
from fuzzer.ir.types import BFLOAT, FLOAT, I32, I64, Type
from fuzzer.launch import Argument, Launch
from fuzzer.topk import reference
from fuzzer.topk.kernel import buffer
from fuzzer.topk.patterns import Draws
from fuzzer.topk.selection.laws import SAMPLED, ordinal_order, score_order
from fuzzer.topk.selection.rows import contested, edges, every_pattern, medley, pivots
from fuzzer.topk.selection.sizes import (
    CHUNK,
    LANES,
    MERGE_K,
    MERGE_LANES,
    TARGET,
    THRESHOLD_K,
    WIDTH,
    SegmentLayout,
    sample_rank,
)

_UNWRITTEN = 0x5A5A5A5A5A5A5A5A


def _results(name: str, scalar: Type, count: int) -> Argument:
    """Filled with a pattern, since zero is a plausible result."""
    return buffer(name, np.full(count, _UNWRITTEN & scalar.ones, np.uint64), scalar)


def _ragged(name: str, rows: Sequence[Bits], scalar: Type) -> tuple[Argument, Argument]:
    bounds = np.cumsum([0, *map(len, rows)])
    return buffer(name, np.concatenate(rows), scalar), buffer("bounds", bounds, I32)


def _round_of_pivots(draws: Draws, scalar: Type) -> Iterator[int]:
    return islice(pivots(draws, scalar), len(edges(scalar)) + 4)


# --- A ---


def ordinal_launch(scalar: Type, k: int, lanes: int, rows: Sequence[Bits]) -> Launch:
    results = _results("values", scalar, len(rows) * k), _results("indices", I64, len(rows) * k)
    return Launch(len(rows), lanes, (*_ragged("x", rows, scalar), *results))


def few_ordinal_rows(scalar: Type, largest: bool, k: int, seed: int) -> list[Bits]:
    draws, order = Draws(seed), partial(ordinal_order, scalar, largest)
    ranked = edges(scalar)[order(edges(scalar))]
    return [
        contested(draws, scalar, order, k, 139, next(pivots(draws, scalar))),
        draws.shuffled(np.repeat(ranked, 2)),
        draws.among(ranked[-2:], k - 3),
    ]


def many_ordinal_rows(scalar: Type, largest: bool, k: int, longest: int, seed: int) -> list[Bits]:
    draws, order = Draws(seed), partial(ordinal_order, scalar, largest)
    rows = [
        contested(draws, scalar, order, k, draws.between(k, longest), pivot)
        for pivot in _round_of_pivots(draws, scalar)
    ]
    rows += [medley(draws, scalar, length) for length in (0, 1, k - 1, k, k + 1, 64, 65, 128, 129, longest)]
    # Short rows of every edge, so that each is decoded; and rows that tie with the padding's ordinal.
    rows += np.array_split(draws.shuffled(edges(scalar)), -(-len(edges(scalar)) // k))
    worst = edges(scalar)[order(edges(scalar))[-1]]
    rows += [np.full(length, worst) for length in (k - 1, longest)]
    return rows + (
        every_pattern(draws, scalar, longest if scalar.width > 8 else k) if scalar.width < 32 else []
    )


# --- C ---


def merge_launch(rows: Sequence[Bits]) -> Launch:
    """Each row is a table from `candidates`."""
    ids = _results("ids", I32, len(rows) * MERGE_K)
    return Launch(len(rows), MERGE_LANES, (*_ragged("candidates", rows, FLOAT), ids))


def candidates(scores: Bits, ids: Iterable[int]) -> Bits:
    return np.column_stack((scores, np.array(list(ids), np.float32).view(np.uint32)))


def merge_rows(score_bits: int, id_bits: int, seed: int, many: bool) -> list[Bits]:
    draws, scalar, k = Draws(seed), FLOAT if score_bits == 32 else BFLOAT, MERGE_K
    id_bits = min(id_bits, 24)  # as many as an f32 holds

    def order(row: Bits) -> Integers:
        return np.argsort(-reference.rank(scalar, row).astype(np.int64), kind="stable")

    def with_ids(scores: Bits, empty: int) -> Bits:
        """Distinct ids: the least, the greatest, and a cluster whose last bits decide ties."""
        count, centre = len(scores), draws.between(0, (1 << id_bits) - 1)
        pool = (
            as_bits([0, (1 << id_bits) - 1]),
            draws.near(centre, id_bits, count),
            centre ^ np.arange(count, dtype=np.uint64),
        )
        distinct = list(dict.fromkeys(np.concatenate(pool).tolist()))[: count - empty]
        ids = np.array(distinct + [-1 - draws.between(0, 1) for _ in range(empty)])
        places = draws.shuffled(np.arange(count, dtype=np.uint64))
        return candidates(as_bits(scores << 32 - score_bits), ids[places].tolist())

    def mostly_full(length: int, pivot: int) -> Bits:
        return with_ids(contested(draws, scalar, order, k, length, pivot), draws.between(0, length // 8))

    if not many:
        return [mostly_full(75, next(pivots(draws, scalar))), with_ids(medley(draws, scalar, k + 5), 12)]
    rows = [mostly_full(draws.between(k, 600), pivot) for pivot in _round_of_pivots(draws, scalar)]
    rows += [with_ids(medley(draws, scalar, k), empty) for empty in (0, 1, k)]
    rows += [with_ids(medley(draws, scalar, 300), 300 - real) for real in (1, k - 1, k, k + 1)]
    return [*rows, with_ids(np.full(k, scalar.ones, np.uint64), 0)]  # which holds the key 0


# --- D ---


class Scores(NamedTuple):
    start: int
    bits: Bits


def threshold_launch(rows: Sequence[Scores]) -> Launch:
    """Outside its range a row holds the greatest finite score, which would win if it were read."""
    scores = np.full((len(rows), WIDTH), F32.max_finite, np.uint64)
    ranges = np.array([(start, start + len(bits)) for start, bits in rows])
    for row, (start, bits) in zip(scores, rows, strict=True):
        row[start : start + len(bits)] = bits
    arguments = (
        buffer("scores", scores, FLOAT),
        buffer("ranges", ranges, I32),
        _results("indices", I32, len(rows) * THRESHOLD_K),
        _results("flags", I32, len(rows)),
        _results("paths", I32, len(rows)),
        _results("thresholds", FLOAT, len(rows)),
    )
    return Launch(len(rows), LANES, arguments)


def _numbers(draws: Draws, count: int) -> Bits:
    """Multiples of 1/8 from -8 to 8, so that many tie."""
    return (draws.bits(7, count).astype(np.float32) / 8 - 8).view(np.uint32).astype(np.uint64)


def _among_nans(draws: Draws, columns: Bits, nan: int) -> Scores:
    """Numbers in just these columns, none of them sampled. All pass the filter, and nothing else does."""
    row = np.full(WIDTH, nan, np.uint64)
    row[columns] = _numbers(draws, len(columns))
    return Scores(0, row)


def _misleading(draws: Draws, best_sampled: bool) -> Scores:
    """Distinct numbers, of which the samples are the greatest or the least."""
    ranked = draws.between(F32.min_normal, F32.one) + np.arange(WIDTH, dtype=np.uint64) * 4099
    ranked, row = ranked[::-1] if best_sampled else ranked, np.empty(WIDTH, np.uint64)
    row[SAMPLED], row[_unsampled()] = map(draws.shuffled, np.split(ranked, [len(SAMPLED)]))
    return Scores(0, row)


def _unsampled() -> Bits:
    return np.setdiff1d(np.arange(WIDTH), SAMPLED).astype(np.uint64)


def _placed(draws: Draws, bits: Bits) -> Scores:
    return Scores(draws.between(0, WIDTH - len(bits)), bits)


def few_threshold_rows(seed: int) -> list[Scores]:
    """One for each path, in order."""
    draws, k = Draws(seed), THRESHOLD_K
    fast = _numbers(draws, 100)
    fast[::9] = medley(draws, FLOAT, len(fast[::9]))
    plateau = np.concatenate((medley(draws, FLOAT, k), np.full(CHUNK + 50, F32.one, np.uint64)))
    plateau[-k:] = medley(draws, FLOAT, k)
    return [
        _placed(draws, medley(draws, FLOAT, k - 5)),
        _placed(draws, fast),
        _placed(draws, plateau),
        _among_nans(draws, draws.shuffled(_unsampled())[: k - 1], F32.sign | F32.qnan),
    ]


def many_threshold_rows(layout: SegmentLayout, seed: int) -> list[Scores]:
    draws, k = Draws(seed), THRESHOLD_K
    rows = [
        contested(draws, FLOAT, score_order, k, draws.between(TARGET, WIDTH), pivot)
        for pivot in _round_of_pivots(draws, FLOAT)
    ]
    rows += [medley(draws, FLOAT, length) for length in (0, 1, k, k + 1, TARGET, TARGET + 1, CHUNK, WIDTH)]
    rows += [_numbers(draws, length) for length in (5 * sample_rank(), CHUNK + 1, WIDTH - 1, WIDTH)]
    placed = [_placed(draws, row) for row in rows] + [_misleading(draws, best) for best in (True, False)]
    # Either side of both of the guard's limits.
    free = draws.shuffled(_unsampled())
    in_first = free // 16 % layout.segments == 0
    for extra, nan in product((0, 1), (F32.qnan, FLOAT.ones)):
        crowded = np.concatenate((free[in_first][: layout.capacity + extra], free[~in_first][:k]))
        placed += [_among_nans(draws, crowded, nan), _among_nans(draws, free[: k - extra], nan)]
    return placed
