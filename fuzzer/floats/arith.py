"""IEEE 754 operations. Operands are never flushed here, and a NaN result is always `fmt.qnan`.

Formats below double compute in double. Their products are exact there, and a double's 53 bits are more
than twice their precision plus two, so a sum, quotient or root rounded to nearest twice is still correct.
"""

from collections.abc import Callable

import numpy as np

from fuzzer.floats.formats import F64, Bits, Doubles, Format, Integers, Mask, as_bits
from fuzzer.floats.rounding import NEAREST, Direction, Rounding, clip, round_real, round_to_odd, two_sum

_quietly = np.errstate(all="ignore")


@_quietly
def add(fmt: Format, a: Bits, b: Bits, rounding: Rounding = NEAREST) -> Bits:
    if rounding.direction is not Direction.NEAREST_EVEN:
        return fma(fmt, a, as_bits(fmt.one), b, rounding)
    return round_real(fmt, fmt.to_double(a) + fmt.to_double(b), rounding)


@_quietly
def mul(fmt: Format, a: Bits, b: Bits, rounding: Rounding = NEAREST) -> Bits:
    if fmt is F64 and rounding != NEAREST:
        return fma(fmt, a, b, (a ^ b) & np.uint64(fmt.sign), rounding)
    return round_real(fmt, fmt.to_double(a) * fmt.to_double(b), rounding)


@_quietly
def div(fmt: Format, a: Bits, b: Bits, flush: bool = False) -> Bits:
    """Rounds to nearest."""
    x, y = fmt.to_double(a), fmt.to_double(b)
    if fmt is F64 and flush:
        (x, x_power), (y, y_power) = np.frexp(x), np.frexp(y)
        return round_real(fmt, x / y, Rounding(flush=True), scale=(x_power - y_power).astype(np.int64))
    return round_real(fmt, x / y, Rounding(flush=flush))


@_quietly
def sqrt(fmt: Format, a: Bits) -> Bits:
    """Rounds to nearest."""
    return round_real(fmt, np.sqrt(fmt.to_double(a)))


def fma(
    fmt: Format, a: Bits, b: Bits, c: Bits, rounding: Rounding = NEAREST, scale: Integers | None = None
) -> Bits:
    """`(a * b + c) * 2**scale`, rounded once."""
    return fma_into(fmt, fmt, a, b, c, rounding, scale)


@_quietly
def fma_into(
    result: Format,
    fmt: Format,
    a: Bits,
    b: Bits,
    c: Bits,
    rounding: Rounding = NEAREST,
    scale: Integers | None = None,
) -> Bits:
    """`fma` whose one rounding is to another format."""
    x, y, z = fmt.to_double(a), fmt.to_double(b), fmt.to_double(c)
    # An exact cancellation is -0 when rounding down, which the host gives for the negated sum.
    flip = rounding.direction is Direction.DOWN
    if flip:
        x, z = -x, -z
    if fmt is F64:
        value, error, power = _wide_fma(x, y, z)
        scale = power if scale is None else power + scale
    else:
        value, error = two_sum(x * y, z)
    if flip:
        value, error = -value, -error
    return round_real(result, value, rounding, error, scale)


def _wide_fma(x: Doubles, y: Doubles, z: Doubles) -> tuple[Doubles, Doubles, Integers]:
    """Boldo and Melquiond's emulated fma, on fractions so that nothing overflows or underflows."""
    (x, x_power), (y, y_power), (fraction, z_power) = np.frexp(x), np.frexp(y), np.frexp(z)
    power = (x_power + y_power).astype(np.int64)
    # A term far below the other only breaks ties, so it may be moved closer.
    gap = np.where(z == 0, 0, z_power - power)
    power = power + np.maximum(gap - 110, 0)
    product = x * y
    (x_high, x_low), (y_high, y_low) = _split(x), _split(y)
    product_error = x_high * y_high - product + x_high * y_low + x_low * y_high + x_low * y_low
    high, low = two_sum(np.ldexp(fraction, clip(gap, -170, 110)), product)
    value, error = two_sum(high, round_to_odd(*two_sum(low, product_error)))
    plain = (product == 0) | ~np.isfinite(product + fraction)
    return np.where(plain, product + z, value), np.where(plain, 0.0, error), np.where(plain, 0, power)


def _split(x: Doubles) -> tuple[Doubles, Doubles]:
    """Two halves whose products are exact (Veltkamp)."""
    spread = x * (2.0**27 + 1)
    high = spread - (spread - x)
    return high, x - high


@_quietly
def ldexp(fmt: Format, a: Bits, power: Integers, rounding: Rounding = NEAREST) -> Bits:
    if fmt is F64:
        return round_real(fmt, fmt.to_double(a), rounding, scale=clip(power, -4000, 4000))
    return round_real(fmt, np.ldexp(fmt.to_double(a), clip(power, -400, 400)), rounding)


@_quietly
def frexp(fmt: Format, a: Bits) -> tuple[Bits, Integers]:
    """The fraction in [0.5, 1) and the exponent. Zeros, infinities and NaNs have exponent 0."""
    fraction, power = np.frexp(fmt.to_double(a))
    return round_real(fmt, fraction), np.where(fmt.is_finite(a), power, 0).astype(np.int64)


def half_away(x: Doubles) -> Doubles:
    """To the nearest integer, with ties away from zero: the one direction that numpy lacks."""
    whole = np.trunc(x)
    nearest: Doubles = np.copysign(np.abs(whole) + (np.abs(x - whole) >= 0.5), x)
    return nearest


@_quietly
def integral(fmt: Format, a: Bits, how: Callable[[Doubles], Doubles]) -> Bits:
    """Round to an integer with `np.floor`, `np.ceil`, `np.trunc`, `np.rint` or `half_away`."""
    return round_real(fmt, how(fmt.to_double(a)))


@_quietly
def fract(fmt: Format, a: Bits) -> Bits:
    """`a - floor(a)`, capped at the largest value below one. An infinity gives a NaN."""
    x = fmt.to_double(a)
    rest = round_real(fmt, x - np.floor(x))
    return np.where(rest == fmt.one, fmt.one - 1, rest)


def convert(source: Format, result: Format, a: Bits, rounding: Rounding = NEAREST) -> Bits:
    return round_real(result, source.to_double(a), rounding)


def from_integer(fmt: Format, n: Bits | Integers, rounding: Rounding = NEAREST) -> Bits:
    """`n` is signed if its dtype is."""
    low = n & 0x7FF
    value, error = two_sum((n - low).astype(np.float64), low.astype(np.float64))
    return round_real(fmt, value, rounding, error)


@_quietly
def to_integer(fmt: Format, a: Bits, width: int, signed: bool) -> tuple[Bits, Mask]:
    """Truncate and saturate, with 0 for a NaN. Also says which values fit without saturating."""
    whole = np.trunc(fmt.to_double(a))
    low, end = (-(1 << width - 1), 1 << width - 1) if signed else (0, 1 << width)
    fits = (whole >= float(low)) & (whole < float(end))
    inside = np.where(fits, whole, 0.0).astype(np.int64 if signed else np.uint64).view(np.uint64)
    ones = (1 << width) - 1
    clamped = np.where(whole >= float(end), end - 1, np.where(whole < float(low), low & ones, inside))
    return as_bits(clamped & ones), fits


def lesser(fmt: Format, a: Bits, b: Bits) -> Bits:
    """The smaller of two numbers, with -0 below +0. Callers deal with NaNs."""
    return np.where(_below(fmt, a, b), a, b)


def greater(fmt: Format, a: Bits, b: Bits) -> Bits:
    """The larger of two numbers, with -0 below +0. Callers deal with NaNs."""
    return np.where(_below(fmt, a, b), b, a)


def _below(fmt: Format, a: Bits, b: Bits) -> Mask:
    """If the two differ, whether `a` comes first. A negative number reverses the order of the bits."""
    return (a < b) ^ fmt.is_negative(a | b)


def median(fmt: Format, a: Bits, b: Bits, c: Bits) -> Bits:
    """The middle of three numbers, with -0 below +0. Callers deal with NaNs."""
    return greater(fmt, lesser(fmt, a, b), lesser(fmt, greater(fmt, a, b), c))


EQUAL, GREATER, LESS, UNORDERED = 1, 2, 4, 8


def compare(fmt: Format, a: Bits, b: Bits, relations: int) -> Mask:
    """Whether `a` and `b` stand in one of `relations`, a union of the four constants above."""
    x, y = fmt.to_double(a), fmt.to_double(b)
    negate = bool(relations & UNORDERED)
    wanted = ~relations if negate else relations
    holds = np.zeros(np.broadcast_shapes(x.shape, y.shape), np.bool_)
    for relation, test in ((EQUAL, np.equal), (GREATER, np.greater), (LESS, np.less)):
        if wanted & relation:
            holds |= test(x, y)
    return ~holds if negate else holds
