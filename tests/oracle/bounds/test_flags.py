"""What each fast-math flag frees, and that the freedom is generous where no rule bounds it."""

import numpy as np
import pytest

from tests.oracle.bounds.test_sums import floats
from tests.oracle.harness import planted, run

NEXT = 1 + 2**-23
EXP = "call float @llvm.exp.f32(float %x)"


@pytest.mark.parametrize(
    ("body", "inputs", "inside", "outside", "breaks_a_rule"),
    [
        ("fdiv arcp float %x, %y", "x=3.0 y=3.0", [1, 1 - 2**-24, NEXT], [1 + 2**-19], False),
        ("fdiv afn float %x, %y", "x=3.0 y=3.0", [1 + 2**-15], [1.001, np.nan], False),
        ("fdiv arcp float %x, %y", "x=3.0 y=0.0", [np.inf], [3e38, np.nan], False),
        ("fadd reassoc float %x, %y", "x=3.0 y=-2.0", [1], [NEXT], True),
        ("fmul reassoc float %x, %y", "x=0.0 y=5.0", [0.0], [-0.0], True),
        ("%s = fadd float %x, %y; fsub reassoc float %s, %y", "x=0.25 y=1e7", [0, 0.25], [20], False),
        ("%p = fmul float %x, %y; fmul reassoc float %p, %y", "x=0.25 y=2.0", [1, NEXT], [1.0001], False),
        (f"%e = {EXP}; fmul reassoc float %e, %e", "x=0.0", [1, NEXT], [1.0001], False),
        (f"%e = {EXP}; call reassoc float @llvm.log.f32(float %e)", "x=200.0", [np.inf], [200], False),
        ("call afn float @llvm.exp2.f32(float %x)", "x=-130.0", [0, 2.0**-130], [1e-30], False),
        ("call float @llvm.exp2.f32(float %x)", "x=-130.0", [2.0**-130], [0], True),
        (
            "%r = call contract float @llvm.sqrt.f32(float %x); fdiv contract float 1.0, %r",
            "x=4.0",
            [0.5, 0.5 * NEXT],
            [0.500001],
            True,
        ),
        (
            f"%e = {EXP}; %p = fmul contract float %e, %y; fsub contract float %p, %z",
            "x=0.5 y=1024.0 z=1688.0",
            [np.exp(0.5) * 1024 - 1688],
            [0.3],
            True,
        ),
    ],
)
def test_a_flag(body, inputs, inside, outside, breaks_a_rule):
    (store,) = planted(run(f"float: {body}", inputs, enclosing=True), floats(*inside, *outside))
    expected = [False] * len(inside) + [True] * len(outside)
    assert store.outside[:, 0].tolist() == expected
    assert store.wrong[:, 0].tolist() == [each and breaks_a_rule for each in expected]


@pytest.mark.parametrize(
    ("body", "inputs"),
    [
        ("%p = fmul float %x, %y; fmul reassoc float %p, %y", "x=1e-30 y=1e30"),
        ("%s = fadd float %x, %x; fmul reassoc float %s, %y", "x=1e-30 y=3e38"),
        ("%s = fadd float %x, %y; fsub reassoc float %s, %y", "x=1.0 y=inf"),
        ("fdiv arcp float %x, %y", "x=1e38 y=2e38"),
        (f"%e = {EXP}; fadd ninf float %e, 1.0", "x=88.72284"),
    ],
)
def test_what_may_overflow_on_the_way_is_not_judged(body, inputs):
    (store,) = planted(run(f"float: {body}", inputs, enclosing=True), floats(0, np.inf, np.nan))
    assert not store.judged.any()
    assert not store.outside.any()
