"""Kernels as Triton and clang dump them, with no directive and no flag. `rebuild` makes the dumps."""

from pathlib import Path

import numpy as np
import pytest

from fuzzer.loading import load_cases

DUMPS = Path(__file__).parent / "dumps"


def case_of(name):
    (case,) = load_cases(DUMPS / name).values()
    return case


def values(case, position, dtype):
    return np.ascontiguousarray(case.launch.arguments[position].data).view(dtype)


@pytest.mark.parametrize(
    ("name", "grid", "block", "scalars"),
    [
        ("triton-add.llir", (4, 1, 1), (256, 1, 1), {3: 3840}),
        ("triton-softmax.llir", (4, 1, 1), (64, 1, 1), {3: 112, 4: 112}),
        ("triton-transpose.llir", (4, 3, 1), (64, 1, 1), {2: 16, 3: 16, 4: 16, 5: 16}),
        ("triton-matmul.llir", (1, 1, 1), (64, 1, 1), {4: 32}),
        ("hip-saxpy-O0.ll", (4, 1, 1), (256, 1, 1), {0: 960}),
        ("hip-block_max-O0.ll", (4, 1, 1), (128, 1, 1), {2: 480}),
        ("hip-grid_stride-O2.ll", (4, 1, 1), (256, 1, 1), {2: 2816}),
        ("hip-tile-O2.ll", (4, 3, 1), (16, 16, 1), {2: 48, 3: 32}),
        ("cl-pixels-O2.ll", (4, 3, 1), (16, 16, 1), {3: 48, 4: 64}),
        ("cl-stencil-O2.ll", (3, 2, 2), (8, 4, 2), {2: 16, 3: 16, 4: 3}),
        ("cl-horner-O0-g.ll", (4, 1, 1), (256, 1, 1), {2: 8}),
    ],
)
def test_shapes_bounds_and_strides(name, grid, block, scalars):
    case = case_of(name)
    assert (case.launch.grid, case.launch.block) == (grid, block)
    assert {position: values(case, position, "<u4")[0, 0] for position in scalars} == scalars
    assert all(
        any(note.endswith(f"taken to be {value}") for note in case.notes) for value in scalars.values()
    )


def test_words_from_a_buffer_resource_are_the_floats_inside():
    case = case_of("triton-embedding.llir")
    assert case.element_types["_0"].text == "bfloat"
    assert {0x7FC0, 0x7F80, 0x8000} <= set(values(case, 0, "<u2").ravel().tolist())
    assert values(case, 1, "<u4")[0].tolist() == [0, 1, 2, 3]


def test_the_notes_name_the_buffers():
    assert case_of("triton-narrow.llir").notes[-2:] == (
        "the buffers were taken to be %_0 = 512 x float, %_1 = 480 x bfloat, %_2 = 480 x half",
        "nothing uses %_4, %_5",
    )


def test_each_field_of_a_record_gets_its_own_special_values():
    data = values(case_of("cl-records-O2.ll"), 0, "<u4").reshape(-1, 4)
    assert 0x7FC00000 in data[:, 1]
    assert 0x7FF8 << 48 in data[:, 2:].copy().view("<u8")


def test_a_reduction_gets_rows_with_nans_and_rows_without():
    case = case_of("triton-argmax.llir")
    has_nan = np.isnan(values(case, 0, "<f4")).any(axis=1)
    assert has_nan[0] and 2 * has_nan.sum() < len(has_nan)


def test_finding_its_wave_does_not_make_a_kernel_a_reduction():
    assert "readfirstlane" in (DUMPS / "triton-add.llir").read_text()
    x = values(case_of("triton-add.llir"), 0, "<f4")
    assert np.isnan(x).sum() > 1000


def test_tritons_triple_names_the_target():
    assert [case_of(f"triton-{name}.llir").target for name in ("to_bf16", "add")] == ["gfx942", "gfx950"]


@pytest.mark.parametrize("name", ["hip-complex-O0.ll", "cl-median-O0.ll"])
def test_helpers_are_judged_with_their_kernel(name):
    assert len(load_cases(DUMPS / name)) == 1


SLOW = ("abs_max", "cumsum", "layer_norm", "row_sum", "sort", "pixels", "wave_min-O0")
"""Judging these takes seconds, most of it in the search over the NaNs of a row."""
QUICK = sorted(path.name for path in DUMPS.iterdir() if not any(each in path.name for each in SLOW))


@pytest.mark.parametrize("name", QUICK)
def test_it_is_judged(name, verdict_of):
    # reproducers/narrowed-product-loses-negative-zero
    allowed = ["miscompile"] if "leaky_relu" in name else ["pass", "divergence"]
    for case in load_cases(DUMPS / name).values():
        result = verdict_of(case)
        assert result.verdict in allowed, result.message
        assert result.judged
        assert not any("afresh" in note for note in result.notes)


def test_the_shared_kernels_are_judged_in_full(shared, verdict_of):
    for path in sorted(shared.glob("frontend-kernels/*.ll")):
        (result,) = map(verdict_of, load_cases(path).values())
        assert (result.verdict in ("pass", "divergence"), result.unjudged) == (True, 0), path.name
