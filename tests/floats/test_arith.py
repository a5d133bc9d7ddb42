"""Operations of several operands, against MPFR in every format and rounding."""

import operator

import gmpy2
import numpy as np
import pytest
from hypothesis import Phase, given, settings

from fuzzer.floats import FORMATS, NEAREST, Rounding, arith
from tests.floats.operands import exponent_of, operands
from tests.floats.reference import ROUNDINGS, assert_same, decode, encode, exactly, reals, rounded

pytestmark = pytest.mark.parametrize("fmt", FORMATS, ids=repr)


def for_operands(examples):
    # A smaller seed is no simpler.
    return lambda test: settings(max_examples=examples, phases=[Phase.generate])(given(draw=operands)(test))


def check(result, actual, exact, *given):
    """`actual(rounding)` gives bits, and `exact(context)` the reals that they should be the rounding of."""
    for rounding in ROUNDINGS:
        expected = rounded(result, list(exact(exactly(rounding.direction))), rounding)
        assert_same(actual(rounding), expected, *given, note=rounding)


def scaled(context, values, powers):
    return map(context.mul, values, (context.exp2(power) for power in powers.tolist()))


@np.errstate(all="ignore")
def fma_operands(draw, fmt, result):
    a, b = draw.factors(fmt, result)
    return a, b, draw.addends(fmt, decode(fmt, a) * decode(fmt, b))


@for_operands(25)
def test_add(fmt, draw):
    a = draw.values(fmt)
    b = draw.addends(fmt, decode(fmt, a))
    x, y = reals(fmt, a), reals(fmt, b)
    check(fmt, lambda r: arith.add(fmt, a, b, r), lambda c: map(c.add, x, y), a, b)


@for_operands(25)
def test_mul(fmt, draw):
    a, b = draw.factors(fmt)
    x, y = reals(fmt, a), reals(fmt, b)
    check(fmt, lambda r: arith.mul(fmt, a, b, r), lambda c: map(c.mul, x, y), a, b)


@for_operands(50)
def test_div(fmt, draw):
    a, b = draw.factors(fmt, divide=True)
    quotients = list(map(exactly().div, reals(fmt, a), reals(fmt, b)))
    for flush in (False, True):
        assert_same(
            arith.div(fmt, a, b, flush), rounded(fmt, quotients, Rounding(flush=flush)), a, b, note=flush
        )


@for_operands(40)
def test_fma(fmt, draw):
    abc = fma_operands(draw, fmt, fmt)
    xyz = [reals(fmt, bits) for bits in abc]
    check(fmt, lambda r: arith.fma(fmt, *abc, r), lambda c: map(c.fma, *xyz), *abc)


@for_operands(15)
def test_fma_with_a_scale(fmt, draw):
    abc = a, b, _ = fma_operands(draw, fmt, fmt)
    xyz = [reals(fmt, bits) for bits in abc]
    to_boundary = draw.exponents(fmt) - exponent_of(fmt, a) - exponent_of(fmt, b)
    scale = draw.one_of(to_boundary, draw.between(-2, 2) * 64, draw.between(-3, 3))
    check(
        fmt,
        lambda r: arith.fma(fmt, *abc, r, scale),
        lambda c: scaled(c, map(c.fma, *xyz), scale),
        *abc,
        scale,
    )


@pytest.mark.parametrize("result", FORMATS, ids=repr)
@for_operands(8)
def test_fma_into(fmt, result, draw):
    abc = fma_operands(draw, fmt, result)
    xyz = [reals(fmt, bits) for bits in abc]
    check(result, lambda r: arith.fma_into(result, fmt, *abc, r), lambda c: map(c.fma, *xyz), *abc)


@for_operands(15)
def test_ldexp(fmt, draw):
    a = draw.values(fmt)
    to_boundary = draw.exponents(fmt) - exponent_of(fmt, a)
    power = draw.one_of(to_boundary, to_boundary, draw.between(-2200, 2200), draw.between(-1, 1) * 10**6)
    x = reals(fmt, a)
    check(fmt, lambda r: arith.ldexp(fmt, a, power, r), lambda c: scaled(c, x, power), a, power)


@pytest.mark.parametrize("dtype", [np.uint64, np.int64])
@for_operands(15)
def test_from_integer(fmt, dtype, draw):
    size = (draw.pattern(64) | 1 << 63) >> draw.one_of(draw.between(0, 64), draw.between(0, 10)).astype(
        np.uint64
    )
    n = draw.one_of(size, -size, size + 1).view(dtype)
    x = [gmpy2.mpfr(value, 64) for value in n.tolist()]
    check(fmt, lambda r: arith.from_integer(fmt, n, r), lambda _: x, n)


def related(draw, fmt):
    a = draw.values(fmt)
    return a, draw.one_of(draw.values(fmt), draw.nudged(fmt, a), a ^ fmt.sign)


@for_operands(10)
def test_compare(fmt, draw):
    a, b = related(draw, fmt)
    tests = {
        arith.EQUAL: operator.eq,
        arith.GREATER: operator.gt,
        arith.LESS: operator.lt,
        arith.UNORDERED: gmpy2.is_unordered,
    }
    x, y = reals(fmt, a), reals(fmt, b)
    relation = sum(bit * np.array(list(map(test, x, y))) for bit, test in tests.items())
    for relations in range(16):
        assert_same(arith.compare(fmt, a, b, relations), relation & relations != 0, a, b, note=relations)


@for_operands(10)
def test_lesser_greater_and_median(fmt, draw):
    a, b = related(draw, fmt)
    abc = np.stack([a, b, draw.one_of(draw.values(fmt), draw.nudged(fmt, b), a ^ fmt.sign)])
    a, b, c = abc[:, ~np.isnan(decode(fmt, abc)).any(axis=0)]
    x, y, z = (reals(fmt, bits) for bits in (a, b, c))
    # MPFR, too, puts -0 below +0.
    assert_same(arith.lesser(fmt, a, b), rounded(fmt, list(map(gmpy2.minnum, x, y)), NEAREST), a, b)
    assert_same(arith.greater(fmt, a, b), rounded(fmt, list(map(gmpy2.maxnum, x, y)), NEAREST), a, b)
    middles = [
        sorted(three, key=lambda v: (v, not gmpy2.is_signed(v)))[1] for three in zip(x, y, z, strict=True)
    ]
    assert_same(arith.median(fmt, a, b, c), encode(fmt, list(map(float, middles))), a, b, c)


@for_operands(3)
def test_any_operand_of_one_element_broadcasts(fmt, draw):
    abc, power = fma_operands(draw, fmt, fmt), draw.between(-40, 40)
    cases = [
        (lambda r, a, b: arith.add(fmt, a, b, r), abc[:2]),
        (lambda r, a, b: arith.mul(fmt, a, b, r), abc[:2]),
        (lambda r, a, b: arith.div(fmt, a, b, r.flush), abc[:2]),
        (lambda r, a, b, c: arith.fma(fmt, a, b, c, r), abc),
        (lambda r, a, b, c, n: arith.fma(fmt, a, b, c, r, n), (*abc, power)),
        (lambda r, a, n: arith.ldexp(fmt, a, n, r), (abc[0], power)),
        (lambda _, a, b: arith.compare(fmt, a, b, arith.LESS | arith.UNORDERED), abc[:2]),
        (lambda _, a, b, c: arith.median(fmt, a, b, c), abc),
    ]
    for index, (operation, full) in enumerate(cases):
        for narrowed in range(1, 2 ** len(full) - 1):
            given = [operand[:1] if narrowed >> i & 1 else operand for i, operand in enumerate(full)]
            spread = [operand.copy() for operand in np.broadcast_arrays(*given)]
            for rounding in ROUNDINGS:
                assert_same(operation(rounding, *given), operation(rounding, *spread), *spread, note=index)
