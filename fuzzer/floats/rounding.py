"""Rounding a real number, once, to a format.

A real is a double `value`, the sign of the `error` that the double leaves out, and a power-of-two
`scale`. That is enough to round correctly to any format, in any direction, outside double's range too.
"""

from enum import Enum
from functools import cache
from typing import NamedTuple

import numpy as np

from fuzzer.floats.formats import F32, F64, Bits, Doubles, Format, Integers, Mask, as_bits, constant

_FRACTION_BITS, _SIGN_BIT, _NOUGHT = constant(52), constant(63), np.array(0.0)


class Direction(Enum):
    NEAREST_EVEN = 0
    UP = 1
    DOWN = 2
    TOWARD_ZERO = 3


class Rounding(NamedTuple):
    """How an inexact result becomes a value of a format."""

    direction: Direction = Direction.NEAREST_EVEN
    flush: bool = False
    """Tiny results become a zero of their sign. Tininess is judged after rounding to full precision
    with an unbounded exponent."""
    saturate: bool = False
    """A finite value that overflows becomes the largest finite one, in every direction."""


NEAREST = Rounding()


def two_sum(a: Doubles, b: Doubles) -> tuple[Doubles, Doubles]:
    """The rounded sum and its exact error (Knuth)."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def round_to_odd(value: Doubles, error: Doubles) -> Doubles:
    """Fold an error into the last bit, after which rounding to a narrower format is a single rounding."""
    raw, inexact = value.view(np.uint64), (np.abs(error) > _NOUGHT).astype(np.uint64)
    too_large = (raw ^ error.view(np.uint64)) >> _SIGN_BIT & inexact
    odd: Bits = raw - too_large | inexact
    return odd.view(np.float64)


def clip(x: Integers, lowest: int, highest: int) -> Integers:
    """`np.clip`, in a third of the time."""
    clipped: Integers = np.minimum(np.maximum(x, lowest), highest)
    return clipped


@np.errstate(all="ignore")
def round_real(
    fmt: Format,
    value: Doubles,
    rounding: Rounding = NEAREST,
    error: Doubles | None = None,
    scale: Integers | None = None,
) -> Bits:
    """Round `(value + error) * 2**scale`, where `value` is the double nearest to `value + error`."""
    if rounding.direction is not Direction.NEAREST_EVEN or scale is not None:
        bits = _round_significand(fmt, value, rounding, error, scale)
    elif fmt is F64:
        bits = (
            _round_significand(fmt, value, rounding, error, None) if rounding.flush else value.view(np.uint64)
        )
    else:
        bits = _narrow(fmt, value if error is None else round_to_odd(value, error), rounding.flush)
    if rounding.saturate:
        bits = bits - (fmt.is_inf(bits) & np.isfinite(value))
    return fmt.with_qnan(np.isnan(value), bits)


def _narrow(fmt: Format, value: Doubles, flush: bool) -> Bits:
    """The common case, to nearest and to a format below double, in a fraction of the general one's time.

    A NaN gives unspecified bits.
    """
    if flush:
        smallest = 2.0 ** (1 - fmt.bias) * (1 - 2.0 ** -(fmt.mantissa_bits + 2))
        value = np.where(np.abs(value) < smallest, value * 0.0, value)
    if fmt is F32:
        return value.astype(np.float32).view(np.uint32).astype(np.uint64)
    anchors, offsets = _anchors(fmt)
    binade = (value.view(np.uint64) >> _FRACTION_BITS).view(np.int64)
    bits: Bits = (value + anchors.take(binade)).view(np.uint64) - offsets.take(binade)
    return bits


@cache
def _anchors(fmt: Format) -> tuple[Doubles, Bits]:
    """Two tables by a double's sign and exponent, which halve the time of rounding to 16 bits.

    Adding the anchor, a power of two whose last place is the format's, makes the host round the
    significand and leaves it in the low bits of the sum. Subtracting the offset then gives the result.
    """
    sign, exponent = divmod(np.arange(1 << 12, dtype=np.uint64), 1 << 11)
    lowest, overflows = F64.bias + 1 - fmt.bias, exponent > F64.bias + fmt.bias
    exponent = np.maximum(exponent, lowest)
    anchors = sign << 63 | np.where(overflows, F64.inf, exponent + (52 - fmt.mantissa_bits) << 52)
    fields = sign << fmt.width - 1 | np.where(overflows, fmt.inf, exponent - lowest << fmt.mantissa_bits)
    return anchors.view(np.float64), anchors - fields


def _round_significand(
    fmt: Format, value: Doubles, rounding: Rounding, error: Doubles | None, scale: Integers | None
) -> Bits:
    negative = np.signbit(value)
    fraction, power = np.frexp(np.abs(value))
    exponent = power.astype(np.int64) + (fmt.bias - 1) + (0 if scale is None else scale)
    significand = (fraction * 2.0**56).astype(np.uint64)  # three spare bits, to hold the error's sign
    if error is not None:
        outward = np.where(negative, -error, error)
        significand = significand + (outward > 0) - (outward < 0)
        borrowed = significand < 1 << 55
        significand, exponent = np.where(borrowed, significand * 2 + 1, significand), exponent - borrowed
    direction = rounding.direction
    away: Mask = negative if direction is Direction.DOWN else ~negative & (direction is Direction.UP)

    def drop(count: Bits | np.uint64) -> Bits:
        below = (np.uint64(1) << count) - 1
        if direction is Direction.NEAREST_EVEN:
            return as_bits(significand + (below >> 1) + (significand >> count & 1) >> count)
        return as_bits(significand + below * away >> count)

    spare = 55 - fmt.mantissa_bits
    field = clip(exponent, 1, 2 * fmt.bias + 1).view(np.uint64)
    size = (field - 1 << fmt.mantissa_bits) + drop(clip(spare + 1 - exponent, spare, 60).view(np.uint64))
    ceiling = fmt.inf if direction is Direction.NEAREST_EVEN else np.uint64(fmt.max_finite) + away
    size = np.where(np.isinf(value), fmt.inf, np.minimum(size, ceiling))
    zero = value == 0
    if rounding.flush:
        carried = drop(np.uint64(spare)) > 2 * fmt.min_normal - 1
        zero = zero | (np.isfinite(value) & (exponent + carried < 1))
    return as_bits(np.where(zero, 0, size) | negative.astype(np.uint64) << fmt.width - 1)
