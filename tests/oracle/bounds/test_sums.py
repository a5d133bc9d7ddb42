"""Sums whose order is free: matrix instructions, dot products and float atomics."""

from dataclasses import replace

import numpy as np
import pytest

from fuzzer import Options, Verdict, check
from fuzzer.floats import F32, Direction, Rounding, arith
from fuzzer.floats.rounding import round_real
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF
from fuzzer.oracle import assess
from fuzzer.oracle.bounds.sums import Addends, added, addends, in_any_order, multiplied
from fuzzer.targets import find_target
from tests.emulator.test_triton_products import CASES, FP8, PLAIN
from tests.floats.test_small import DTYPES
from tests.model_kernels.caches import FOLDER
from tests.model_kernels.launching import Entry
from tests.oracle.harness import accepted, run
from tests.oracle.together import expect

SPECIALS = np.array([0.0, -0.0, np.inf, -np.inf, np.nan, 6e-8, 6e4])


@pytest.mark.parametrize("type", [FLOAT, HALF, BFLOAT], ids=str)
@pytest.mark.parametrize("direction", [Direction.NEAREST_EVEN, Direction.TOWARD_ZERO])
@pytest.mark.parametrize("whole", [False, True])
@np.errstate(all="ignore")
def test_any_order_and_rounding_is_within_the_bound(type, direction, whole):
    rng, fmt, count, depth = np.random.default_rng(0), type.format, 4000, 4
    values = rng.integers(-4, 5, (3, count, depth)) if whole else rng.standard_normal((3, count, depth))
    values = np.where(rng.random(values.shape) < 0.02, rng.choice(SPECIALS, values.shape), values)
    bits = round_real(fmt, values.ravel()).reshape(values.shape)
    values = fmt.to_double(bits)
    # Some are known only to lie in an interval.
    below, above = (rng.random((2, *values.shape)) < 0.02) * rng.choice([1e-3, 2.0], values.shape)
    low, high, no = np.where(below, values - below, values), values + above, np.isnan(values)
    a, b, c = (addends(*each) for each in zip(low, high, no, strict=True))
    products = multiplied(Addends._make(x[:, None] for x in a), Addends._make(x[:, :, None] for x in b))
    total = added(Addends._make(x.ravel() for x in products), Addends._make(x[:, 0] for x in c))
    bound = in_any_order(type, total, depth + 1, flushes=True)
    for _ in range(6):
        rounding = Rounding(direction, flush=True)
        terms = [
            bits[2, :, 0],
            *(arith.mul(fmt, bits[0, :, k], bits[1, :, k], rounding) for k in range(depth)),
        ]
        found, *rest = (terms[at] for at in rng.permutation(depth + 1))
        for term in rest:
            found = arith.add(fmt, found, term, rounding)
        assert bound.holds(found).all()
    assert np.median(bound.span) < (2 if whole else 200)


# RDNA has no matrix instruction for float.
PRODUCTS = [(arch, name) for arch, name in CASES if name != "f32" or arch.startswith("gfx9")]


@pytest.mark.parametrize(("arch", "name"), [*PRODUCTS, ("gfx942", "xf32")])
def test_the_oracle_bounds_a_product_that_triton_built(triton_cache, arch, name):
    cache, rng = triton_cache("3.9", arch, FOLDER / "products.py"), np.random.default_rng(0)
    small = Entry.find(cache, name).target.small_formats
    size, dtype = PLAIN.get(name.replace("xf", "f")) or (FP8[name], DTYPES[small[name]])
    a, b = ((rng.standard_normal(shape) * 20).astype(dtype) for shape in ((size, 32), (32, size)))
    c = (rng.standard_normal((size, size)) * 99).astype(np.int32 if name == "i8" else np.float32)
    (file,) = (each for each in cache.glob("*/*.llir") if f"@{name}(" in each.read_text())
    (result,) = check(
        file, Options(toolchain="shipped", device="emulator"), arguments={"a": a, "b": b, "c": c}
    )
    assert result.verdict is Verdict.PASS
    assert result.judgement.judged_share > (0.8 if name == "xf32" else 0.999)

    expectation = result.judgement.expectation
    right = a.astype(np.float64) @ b.astype(np.float64) + c
    for product, share in ((right, 0), (right.T, 0.85), (right + np.abs(right).max() / 50, 1)):
        left = np.ascontiguousarray(product, c.dtype).view(np.uint8).reshape(1, -1)
        wrong = np.concatenate([each.wrong[0] for each in assess(expectation, [{"c": left}])])
        assert wrong.mean() >= share if share else not wrong.any()


def floats(*values):
    return [(int(each),) for each in round_real(F32, np.array(values, np.float64))]


DOT = "float: %a = bitcast i32 %i to <2 x half>; %b = bitcast i32 %j to <2 x half>; "
DOT += "call float @llvm.amdgcn.fdot2(<2 x half> %a, <2 x half> %b, float %x, i1 false)"


@pytest.mark.parametrize(
    ("inputs", "allowed", "refused"),
    [
        ("i=0x42004000 j=0x47004500 x=1.0", [32], [32 + 2**-18, 31]),
        ("i=0x42004000 j=0x47004500 x=0.1", [31.1, 31.1 + 2**-18], [31.1001]),
        ("i=0x7c004000 j=0x47004500 x=1.0", [np.inf], [np.nan, 11]),
        ("i=0x7c004000 j=0x00004500 x=1.0", [np.nan], [np.inf, 11]),
    ],
)
def test_a_dot_product(inputs, allowed, refused):
    assert accepted(run(DOT, inputs), floats(*allowed, *refused)) == set(floats(*allowed))


def atomic(update, value="%v"):
    return f'atomicrmw {update} G %out, float {value} syncscope("agent") monotonic'


LANE = "%v = uitofp i32 %lane to float"
TENTH = f"{LANE}; %t = fmul float %v, 0x3FB99999A0000000"


@pytest.mark.parametrize(
    ("body", "allowed", "refused"),
    [
        (f"{LANE}; {atomic('fadd')}", [2016], [2016 + 2**-13, 2015]),
        (f"{LANE}; {atomic('fadd')}; {atomic('fsub', '1.0')}", [1952], [1952 + 2**-13, 2016]),
        (f"{TENTH}; {atomic('fadd', '%t')}", [201.6, 201.6005, 201.5995], [201.5, 201.61]),
        (f"{LANE}; %n = fneg float %v; {atomic('fmin', '%n')}", [-63], [-62, 0, np.nan]),
        (f"{LANE}; {atomic('fmax')}; {atomic('fmax', '70.0')}", [70], [63]),
        (f"{LANE}; %q = fdiv float 1.0, %v; {atomic('fadd', '%q')}", [np.inf], [np.nan, 4.7]),
        (f"{LANE}; {atomic('fadd')}; sync; store float 1.0, G %out; sync; {atomic('fadd')}", [2017], [4032]),
        # Sums and maxima do not commute.
        (f"{LANE}; {atomic('fadd')}; {atomic('fmax')}", [2016, 2079, 5], []),
    ],
)
def test_float_atomics(body, allowed, refused):
    expectation = expect(body)
    for value in (*allowed, *refused):
        left = np.zeros(64, np.float32)
        left[0] = value
        stores = assess(expectation, [{**expectation.buffers, "out": left.view(np.uint8)[None]}])
        assert any(each.wrong.any() for each in stores) == (
            value not in allowed and not np.isnan(allowed).any()
        ), value


def test_a_large_factor_does_not_magnify_the_rounding_of_half_a_denormal():
    """The other factor may have been flushed. 5 units have no exact half."""
    denormal, large, no = np.array([[5 * 2.0**-1074]]), np.array([[2.0**200]]), np.array([[False]])
    total = multiplied(addends(denormal * 0, denormal, no), addends(large, large, no))
    bound = in_any_order(DOUBLE, Addends._make(x.ravel() for x in total), 1, flushes=True)
    assert bound.holds((denormal * large).ravel().view(np.uint64)).all()


def test_a_denormal_half_is_aligned_as_the_least_normal_one(judged, setup):
    text = """define float @f(<2 x half> %a, <2 x half> %b) {
      %r = call float @llvm.amdgcn.fdot2(<2 x half> %a, <2 x half> %b, float 0.0, i1 false)
      ret float %r
    }"""
    on_gfx11 = replace(setup, target=find_target("gfx1100"))
    result = judged(text, "a=0x0001,0", "b=-1,1", setup=on_gfx11)
    assert result.executions and not result.symptoms
