"""The selection kernels agree with a plain sort, and depart from it only where their designs do."""

import numpy as np
import pytest

from fuzzer.ir.case import Case
from fuzzer.ir.data import from_bytes
from fuzzer.ir.types import BFLOAT, FLOAT, HALF, I8, I16, I32, I64
from fuzzer.ir.verify import verify
from fuzzer.judge import Verdict, judge
from fuzzer.topk.kernel import given
from fuzzer.topk.selection import launches, laws
from fuzzer.topk.selection.launches import Scores
from fuzzer.topk.selection.sizes import (
    EIGHT_SEGMENTS,
    LANES,
    MERGE_K,
    RADIX_K,
    SIXTEEN_SEGMENTS,
    THRESHOLD_K,
    Path,
    sample_rank,
)
from tests.topk.selecting import KERNELS, broken_laws, emulated, interpreted, table

POSITIVE_NAN, NEGATIVE_NAN, ALL_ONES = 0x7FC00000, 0xFFC00000, 0xFFFFFFFF


def floats(*numbers):
    return np.array(numbers, np.float32).view(np.uint32).astype(np.uint64)


def chosen(buffers, name, k):
    """Each row's entries other than -1, sorted."""
    return [sorted(set(row) - {ALL_ONES}) for row in table(buffers, name, I32, k)]


@pytest.mark.parametrize("name", KERNELS)
def test_a_few_rows_agree_with_a_sort(name):
    kernel, launch = KERNELS[name], KERNELS[name].small(64, 0)
    verify(kernel.build(64))
    assert not broken_laws(kernel, launch, interpreted(kernel, launch))


@pytest.mark.parametrize(
    "name",
    [
        "a-bitonic-f32-smallest",
        "a-bitonic-f16-largest",
        "a-bitonic-i8-largest",
        "a-radix-f32-largest",
        "a-radix-bf16-smallest",
        "a-radix-i32-smallest",
        "c-merge-s32-i16",
        "d-filter-16-segments",
    ],
)
def test_many_rows_agree_with_a_sort(name, setup):
    (launch,) = KERNELS[name].full(64, 1)
    assert not broken_laws(KERNELS[name], launch, emulated(KERNELS[name], launch, setup))


@pytest.mark.parametrize(
    "name", ["a-bitonic-bf16-smallest", "a-radix-f16-smallest", "c-merge-s16-i17", "d-repair-8-segments"]
)
class TestEachDesign:
    def test_waves_of_32_agree_with_a_sort(self, name):
        kernel, launch = KERNELS[name], KERNELS[name].small(32, 2)
        assert not broken_laws(kernel, launch, interpreted(kernel, launch, wave_size=32))

    def test_compiled_code_agrees_with_the_oracle_and_a_sort(self, name, setup):
        kernel, launch = KERNELS[name], KERNELS[name].small(64, 3)
        judgement = judge(Case(kernel.build(64), launch, unordered=kernel.unordered), setup)
        assert (judgement.verdict, judgement.unjudged) == (Verdict.PASS, 0)
        assert [list(kernel.check(launch, run.buffers)) for run in judgement.executions.values()] == [[], []]

    def test_the_statement_rejects_results_that_were_never_written(self, name):
        launch = KERNELS[name].small(64, 0)
        assert broken_laws(KERNELS[name], launch, given(launch))


# --- A ---


@pytest.mark.parametrize("method", ["bitonic", "radix"])
@pytest.mark.parametrize(
    ("direction", "indices"), [("largest", [1, 4, 6, 3, 7, 2, 0, 5]), ("smallest", [5, 0, 2, 7, 3, 1, 4, 6])]
)
def test_nans_tie_above_infinity_and_keep_their_bits(method, direction, indices):
    row = np.array([0x8000, 0xFE00, 0x0000, 0x7C00, 0x7C01, 0xFC00, 0xFFFF, 0x3C00], np.uint64)
    k, lanes = (8, 64) if method == "bitonic" else (RADIX_K, LANES)
    buffers = interpreted(
        KERNELS[f"a-{method}-f16-{direction}"], launches.ordinal_launch(HALF, k, lanes, [row])
    )
    assert table(buffers, "indices", I64, k)[0][:8] == indices
    assert table(buffers, "values", HALF, k)[0][:8] == row[indices].tolist()


@pytest.mark.parametrize("scalar", [HALF, BFLOAT, I16, I8], ids=str)
@pytest.mark.parametrize("method", ["bitonic", "radix"])
def test_the_rows_of_a_narrow_type_hold_every_pattern(method, scalar):
    (launch,) = KERNELS[f"a-{method}-{scalar.mangled}-largest"].full(64, 0)
    assert len(np.unique(from_bytes(given(launch)["x"], scalar))) == 1 << scalar.width


# --- C ---


def merged(name, scores, ids):
    launch = launches.merge_launch([launches.candidates(np.array(scores, np.uint64), ids)])
    buffers = interpreted(KERNELS[name], launch)
    assert not broken_laws(KERNELS[name], launch, buffers)
    return chosen(buffers, "ids", MERGE_K)[0]


def test_a_nans_sign_decides_which_end_of_the_merge_it_is_at():
    scores = [POSITIVE_NAN, NEGATIVE_NAN, *floats(np.inf, *[-np.inf] * MERGE_K)]
    assert merged("c-merge-s16-i16", scores, range(len(scores))) == [0, *range(2, MERGE_K + 1)]


def test_empty_slots_do_not_come_back_as_the_greatest_id():
    assert merged("c-merge-s16-i14", floats(*[9] * MERGE_K), [7, *[-1] * (MERGE_K - 1)]) == [7]


@pytest.mark.parametrize(
    ("name", "score", "id", "survives"),
    [
        ("c-merge-s16-i16", 0xFFFF0000, 0xFFFF, False),
        ("c-merge-s16-i16", 0xFFFF0000, 0xFFFE, True),
        ("c-merge-s16-i16", 0xFFFE0000, 0xFFFF, True),
        ("c-merge-s32-i16", ALL_ONES, 0xFFFF, False),
        ("c-merge-s32-i32", ALL_ONES, 0xFFFF, True),
    ],
)
def test_a_compact_key_of_zero_looks_empty(name, score, id, survives):
    others = list(range(MERGE_K - 1))
    assert merged(name, [*floats(*others), score], [*others, id]) == others + [id] * survives


# --- D ---


def test_the_sample_rank_at_production_sizes():
    assert sample_rank(width=16_384, samples=256, target=2_816) == 57


@pytest.mark.parametrize("name", ["d-filter-8-segments", "d-filter-16-segments", "d-repair-8-segments"])
def test_a_files_rows_take_each_path(name, setup):
    buffers = emulated(KERNELS[name], KERNELS[name].small(64, 0), setup)
    assert table(buffers, "paths", I32, 4) == [list(Path)]
    counts = [len(row) for row in chosen(buffers, "indices", THRESHOLD_K)]
    if "repair" in name:
        assert (table(buffers, "flags", I32, 4), counts) == ([[0, 0, 0, 0]], [19, 24, 24, 24])
    else:
        assert (table(buffers, "flags", I32, 4), counts) == ([[0, 0, 1, 1]], [19, 24, 0, 0])


@pytest.mark.parametrize("layout", [EIGHT_SEGMENTS, SIXTEEN_SEGMENTS])
def test_the_guard_is_exact(layout):
    """A full segment and k candidates pass; one more in the segment, or one fewer in all, does not."""
    launch = launches.threshold_launch(launches.many_threshold_rows(layout, 0)[-8:])
    buffers = interpreted(KERNELS[f"d-filter-{layout.segments}-segments"], launch)
    assert table(buffers, "paths", I32, 8) == [[Path.FAST] * 4 + [Path.OVERFLOW, Path.TOO_FEW] * 2]


def test_without_nans_every_path_gives_the_greatest_scores(setup):
    rows = [
        Scores(start, np.where(FLOAT.format.is_nan(bits), bits & 0x80000000, bits))
        for start, bits in launches.many_threshold_rows(EIGHT_SEGMENTS, 0)[24:-8]
    ]
    buffers = emulated(KERNELS["d-repair-8-segments"], launches.threshold_launch(rows), setup)
    assert set(table(buffers, "paths", I32, len(rows))[0]) == set(Path)
    for (start, bits), indices in zip(rows, chosen(buffers, "indices", THRESHOLD_K), strict=True):
        scores = dict(enumerate(bits.astype(np.uint32).view(np.float32).tolist(), start))
        assert indices == sorted(sorted(scores, key=scores.get, reverse=True)[:THRESHOLD_K])


def test_the_filter_drops_a_nan_that_the_repair_ranks_first():
    """Both rows start 1, +NaN, 2, 3 and k - 2 nines. The second goes on with enough zeros to overflow."""
    head = floats(1, np.nan, 2, 3, *[9] * (THRESHOLD_K - 2))
    rows = [Scores(0, head), Scores(0, np.concatenate((head, floats(*[0] * 500))))]
    buffers = interpreted(KERNELS["d-repair-8-segments"], launches.threshold_launch(rows))
    assert table(buffers, "paths", I32, 2) == [[Path.FAST, Path.OVERFLOW]]
    assert [row[:2] for row in chosen(buffers, "indices", THRESHOLD_K)] == [[2, 3], [1, 3]]


def test_the_repair_takes_the_nan_of_all_ones_for_an_empty_slot():
    row = np.array([ALL_ONES] * 40 + [NEGATIVE_NAN, ALL_ONES - 1], np.uint64)
    buffers = interpreted(KERNELS["d-repair-8-segments"], launches.threshold_launch([Scores(0, row)]))
    assert chosen(buffers, "indices", THRESHOLD_K) == [[40, 41]]
    assert laws.outcome(EIGHT_SEGMENTS, np.resize(row, 650), 0, 42).indices.tolist() == [40, 41]
