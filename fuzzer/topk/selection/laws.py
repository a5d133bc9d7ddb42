"""What the selection kernels are for, as plain sorts in numpy. Nothing here is shared with the builders."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fuzzer.floats import Bits
from fuzzer.floats.formats import Integers
from fuzzer.ir.data import from_bytes
from fuzzer.ir.types import FLOAT, I32, I64, Type
from fuzzer.launch import Bytes, Launch
from fuzzer.topk import reference
from fuzzer.topk.kernel import Breach, Buffers, breaches, given
from fuzzer.topk.selection.sizes import (
    MERGE_K,
    SAMPLES,
    TARGET,
    THRESHOLD_K,
    WIDTH,
    Path,
    SegmentLayout,
    sample_rank,
)

SAMPLED = np.arange(SAMPLES) * WIDTH // SAMPLES


def _table(data: Bytes, scalar: Type, rows: int, columns: int = 1) -> Bits:
    return from_bytes(data[0], scalar)[: rows * columns].reshape(rows, columns)


def _rows(launch: Launch, elements: Bits) -> Iterator[Bits]:
    bounds = _table(given(launch)["bounds"], I32, launch.groups + 1).ravel().tolist()
    return (elements[start:end] for start, end in pairwise(bounds))


def _differences(law: str, scalar: Type, found: Bits, wanted: Bits) -> Iterator[Breach]:
    row = np.indices(found.shape, np.uint64)[0]
    return breaches(law, found != wanted, row=(I32, row), result=(scalar, found), expected=(scalar, wanted))


def _as_sets(law: str, found: Bits, wanted: list[NDArray[Any]]) -> Iterator[Breach]:
    """Each wanted row is padded with -1, and both are sorted."""
    padded = np.full(found.shape, I32.ones, np.uint64)
    for row, chosen in zip(padded, wanted, strict=True):
        row[: len(chosen)] = chosen
    return _differences(law, I32, np.sort(found), np.sort(padded))


# --- A ---


@np.errstate(invalid="ignore")
def ordinal_order(scalar: Type, largest: bool, row: Bits) -> Integers:
    """The row's indices, best first. -0 is below +0, all NaNs tie above +inf, and the first of a tie wins."""
    numbers = reference.numbers(scalar, row).astype(np.float64)
    is_nan = np.isnan(numbers)
    numbers[is_nan] = 0
    ascending = np.array([~np.signbit(numbers), numbers, is_nan])
    return np.lexsort(-ascending if largest else ascending)


def check_ordinal(scalar: Type, largest: bool, k: int, launch: Launch, buffers: Buffers) -> Iterator[Breach]:
    before, rows = given(launch), launch.groups
    values, indices = _table(before["values"], scalar, rows, k), _table(before["indices"], I64, rows, k)
    for number, row in enumerate(_rows(launch, from_bytes(before["x"][0], scalar))):
        best = ordinal_order(scalar, largest, row)[:k]
        values[number, : len(best)], indices[number, : len(best)] = row[best], best
    yield from _differences("indices of a sort", I64, _table(buffers["indices"], I64, rows, k), indices)
    yield from _differences("values of a sort", scalar, _table(buffers["values"], scalar, rows, k), values)


# --- C ---


def merged(score_bits: int, id_bits: int, scores: Bits, ids: Integers) -> Integers:
    """The best ids by IEEE 754's total order of the whole score, and of a tie the lowest."""
    ranks = reference.rank(FLOAT, scores).astype(np.int64)
    looks_empty = (ranks < 2 ** (32 - score_bits)) & (ids == 2**id_bits - 1)
    real = (ids >= 0) & ~looks_empty
    best: Integers = ids[real][np.lexsort((ids[real], -ranks[real]))]
    return best[:MERGE_K]


def check_merge(score_bits: int, id_bits: int, launch: Launch, buffers: Buffers) -> Iterator[Breach]:
    pairs = from_bytes(given(launch)["candidates"][0], FLOAT).reshape(-1, 2)
    wanted = [
        merged(score_bits, id_bits, row[:, 0], reference.numbers(FLOAT, row[:, 1]).astype(np.int64))
        for row in _rows(launch, pairs)
    ]
    return _as_sets("ids of a sort", _table(buffers["ids"], I32, launch.groups, MERGE_K), wanted)


# --- D ---


def score_order(row: Bits) -> Integers:
    """The row's indices, best first: the total order, but for the zeros' tie. The first of a tie wins."""
    return np.argsort(-reference.threshold_code(row).astype(np.int64), kind="stable")


class RowSelection(NamedTuple):
    path: Path
    threshold: np.float32
    indices: Integers
    """For a row that sets the flag, what the repair gives."""


@np.errstate(invalid="ignore")
def outcome(layout: SegmentLayout, row: Bits, start: int, end: int) -> RowSelection:
    scores, columns = reference.numbers(FLOAT, row), np.arange(start, end)
    samples = scores[np.intersect1d(SAMPLED, columns)]
    samples = np.sort(samples[np.isfinite(samples)])
    sampled = len(columns) > TARGET and len(samples) >= sample_rank()
    threshold = samples[-sample_rank()] + np.float32(0) if sampled else np.float32("-inf")  # -0 becomes +0
    if len(columns) <= THRESHOLD_K:
        return RowSelection(Path.SHORT, threshold, columns)
    passed = columns[scores[columns] >= threshold]
    overflows = (np.bincount(passed // 16 % layout.segments) > layout.capacity).any()
    path = Path.OVERFLOW if overflows else Path.TOO_FEW if len(passed) < THRESHOLD_K else Path.FAST
    # Without NaNs the threshold makes no difference. The filter loses them all, and the repair one pattern.
    lost = np.isnan(scores) if path is Path.FAST else row == FLOAT.ones
    columns = columns[~lost[columns]]
    return RowSelection(path, threshold, columns[score_order(row[columns])[:THRESHOLD_K]])


def check_threshold(
    layout: SegmentLayout, repairs: bool, launch: Launch, buffers: Buffers
) -> Iterator[Breach]:
    before, rows = given(launch), launch.groups
    scores, ranges = _table(before["scores"], FLOAT, rows, WIDTH), _table(before["ranges"], I32, rows, 2)
    outcomes = [outcome(layout, row, *ends) for row, ends in zip(scores, ranges.tolist(), strict=True)]
    flags = [each.path >= Path.OVERFLOW and not repairs for each in outcomes]
    for name, scalar, wanted in (
        ("thresholds", FLOAT, [each.threshold.view(np.uint32) for each in outcomes]),
        ("paths", I32, [each.path for each in outcomes]),
        ("flags", I32, flags),
    ):
        found = _table(buffers[name], scalar, rows)
        yield from _differences(name, scalar, found, np.array(wanted, np.uint64)[:, None])
    chosen = [each.indices[: 0 if flag else None] for each, flag in zip(outcomes, flags, strict=True)]
    yield from _as_sets("indices of a sort", _table(buffers["indices"], I32, rows, THRESHOLD_K), chosen)
