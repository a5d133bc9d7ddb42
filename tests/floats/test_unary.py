"""Every f16 and bf16 value, and many hard f32 and f64 ones, through each operation of one operand."""

from functools import cache

import gmpy2
import numpy as np
import pytest

from fuzzer.floats import FORMATS, NEAREST, arith
from tests.floats.operands import Operands
from tests.floats.reference import ROUNDINGS, assert_same, decode, encode, reals, rounded, truncated

pytestmark = pytest.mark.parametrize("fmt", FORMATS, ids=repr)
WIDE = gmpy2.context(precision=200)


@cache
def inputs(fmt):
    if fmt.width == 16:
        bits = np.arange(1 << 16, dtype=np.uint64)
    else:
        draw = Operands(0)
        near_boundaries = [draw.values(fmt, draw.exponents(other)) for other in FORMATS * 8]
        near_integers = [draw.values(fmt, draw.between(-2, 65)) for _ in range(16)]
        bits = np.concatenate(near_boundaries + near_integers)
    return bits, reals(fmt, bits)


def test_sqrt(fmt):
    a, values = inputs(fmt)
    assert_same(arith.sqrt(fmt, a), rounded(fmt, list(map(WIDE.sqrt, values)), NEAREST), a)


@pytest.mark.parametrize(
    ("how", "reference"),
    [
        (np.floor, WIDE.rint_floor),
        (np.ceil, WIDE.rint_ceil),
        (np.trunc, WIDE.rint_trunc),
        (np.rint, WIDE.rint),
        (arith.half_away, WIDE.rint_round),
    ],
    ids=["floor", "ceil", "trunc", "rint", "half_away"],
)
def test_integral(fmt, how, reference):
    a, values = inputs(fmt)
    assert_same(arith.integral(fmt, a, how), rounded(fmt, list(map(reference, values)), NEAREST), a)


def test_fract(fmt):
    a, values = inputs(fmt)
    expected = rounded(fmt, [WIDE.sub(x, WIDE.rint_floor(x)) for x in values], NEAREST)
    expected -= decode(fmt, expected) == 1
    assert_same(arith.fract(fmt, a), expected, a)


def test_frexp(fmt):
    a, values = inputs(fmt)
    powers, fractions = zip(*(WIDE.frexp(x) if gmpy2.is_regular(x) else (0, x) for x in values), strict=True)
    fraction, power = arith.frexp(fmt, a)
    assert_same(fraction, rounded(fmt, fractions, NEAREST), a)
    assert_same(power, np.array(powers), a)


@pytest.mark.parametrize("result", FORMATS, ids=repr)
def test_convert(fmt, result):
    a, values = inputs(fmt)
    for rounding in ROUNDINGS:
        assert_same(
            arith.convert(fmt, result, a, rounding), rounded(result, values, rounding), a, note=rounding
        )


@pytest.mark.parametrize("signed", [False, True], ids=["unsigned", "signed"])
@pytest.mark.parametrize("width", [1, 8, 16, 32, 64])
def test_to_integer(fmt, width, signed):
    a, _ = inputs(fmt)
    actual, expected = arith.to_integer(fmt, a, width, signed), truncated(decode(fmt, a), width, signed)
    assert_same(actual[0], expected[0], a)
    assert_same(actual[1], expected[1], a)


def test_classify_and_the_predicates(fmt):
    a, values = inputs(fmt)
    x, smallest = decode(fmt, a), 2.0 ** (1 - fmt.bias)
    nan, infinite, zero = (
        np.array(list(map(test, values))) for test in (gmpy2.is_nan, gmpy2.is_infinite, gmpy2.is_zero)
    )
    negative, quiet = np.signbit(x), (a & encode(fmt, [np.nan])) == encode(fmt, [np.nan])
    denormal = ~zero & (np.abs(x) < smallest)
    by_size = [zero, denormal, ~(nan | infinite | zero | denormal), infinite]
    classes = [nan & ~quiet, quiet, *(c & negative for c in by_size[::-1]), *(c & ~negative for c in by_size)]
    assert_same(fmt.classify(a), sum(c.astype(np.uint64) << i for i, c in enumerate(classes)), a)
    assert_same(fmt.is_nan(a), nan, a)
    assert_same(fmt.is_snan(a), nan & ~quiet, a)
    assert_same(fmt.is_inf(a), infinite, a)
    assert_same(fmt.is_finite(a), ~(nan | infinite), a)
    assert_same(fmt.is_zero(a), zero, a)
    assert_same(fmt.is_negative(a), negative, a)
    assert_same(fmt.flushed(a), np.where(denormal, encode(fmt, np.copysign(0, x)), a), a)
    assert_same(fmt.quieted(a), np.where(nan, a | encode(fmt, [np.nan]), a), a)
