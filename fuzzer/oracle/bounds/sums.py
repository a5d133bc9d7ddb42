"""Sums whose order is free: those of matrix instructions, dot products and float atomics."""

from typing import NamedTuple

import numpy as np

from fuzzer.floats import F64, Bits, Mask
from fuzzer.floats.formats import Doubles
from fuzzer.floats.rounding import round_real
from fuzzer.ir.types import Type
from fuzzer.oracle.bounds.errors import greatest, least_normal, within
from fuzzer.oracle.bounds.interval import Interval, with_both_zeros


class Addends(NamedTuple):
    """One term, or what is known of the sum of several."""

    middle: Doubles
    """Of the finite terms, as `radius` and `size` are."""
    radius: Doubles
    size: Doubles
    """The sum of their magnitudes."""
    grain: Doubles
    """A power of two that divides each."""
    special: Doubles
    """The sum of the terms that are surely a NaN or an infinity, or zero."""
    doubts: Doubles
    """How many terms may or may not be finite."""


@np.errstate(all="ignore")
def addends(low: Doubles, high: Doubles, may_be_nan: Mask) -> Addends:
    """Single terms, from the ends of their intervals."""
    finite = np.isfinite(low) & np.isfinite(high)
    sure = np.isnan(low) | np.isinf(low) & (low == high) & ~may_be_nan
    special = np.where(sure, low, 0)
    low, high = np.where(finite, low, 0), np.where(finite, high, 0)
    size = np.maximum(np.abs(low), np.abs(high))
    fraction, power = np.frexp(size)
    digits = np.ldexp(fraction, F64.mantissa_bits + 1).astype(np.int64)
    grain = np.where(size, np.ldexp(digits & -digits, power - F64.mantissa_bits - 1), np.inf)
    middle = np.where(low == high, low, low / 2 + high / 2)
    # Half of a denormal is rounded, and a large factor would magnify what the radius lacked.
    radius = np.maximum(high - middle, middle - low)
    return Addends(middle, radius, size, grain, special, ((~finite | may_be_nan) & ~sure) * 1.0)


@np.errstate(all="ignore")
def added(a: Addends, b: Addends) -> Addends:
    return Addends._make(map(np.add, a, b))._replace(grain=np.minimum(a.grain, b.grain))


@np.errstate(all="ignore")
def multiplied(a: Addends, b: Addends) -> Addends:
    """The terms of a matrix product. The last two axes are rows and columns."""
    radius = np.abs(a.middle) @ b.radius + a.radius @ b.size
    grain = a.grain.min(axis=-1, keepdims=True) * b.grain.min(axis=-2, keepdims=True)
    doubts = a.doubts.sum(axis=-1, keepdims=True) + b.doubts.sum(axis=-2, keepdims=True)
    special = np.zeros_like(radius)
    if a.special.any() or b.special.any():
        x, y = (np.where(each.special == 0, np.sign(each.middle), each.special) for each in (a, b))
        special = np.einsum("...ik,...kj->...ij", x, y)
        special[np.isfinite(special)] = 0
        # What may be a zero, or have either sign, leaves a product with an infinity open.
        vague_a, vague_b = ((each.radius > 0) & (each.radius >= np.abs(each.middle)) for each in (a, b))
        doubts = doubts + vague_a * 1.0 @ np.isinf(y) + np.isinf(x) * 1.0 @ vague_b
        has_nan = np.isnan(x).any(axis=-1, keepdims=True) | np.isnan(y).any(axis=-2, keepdims=True)
        doubts = np.where(has_nan, 0, doubts)
    return Addends(a.middle @ b.middle, radius, a.size @ b.size, grain, special, doubts)


@np.errstate(all="ignore")
def in_any_order(type: Type, total: Addends, count: Doubles | int, flushes: bool) -> Interval:
    """Of `count` terms. Each step may truncate, and with `flushes` lose what is denormal."""
    fmt = type.format
    last_place = 2.0**-fmt.mantissa_bits
    tiny = least_normal(fmt) * (1 if flushes else last_place)
    fits = (total.radius == 0) & (total.size * last_place < 2 * total.grain) & (total.grain >= tiny)
    # The host's own sum errs too.
    step = last_place + 2.0**-F64.mantissa_bits
    error = np.where(fits, 0, total.radius + np.expm1(count * step) * total.size + 2 * count * tiny)
    result = with_both_zeros(within(type, np.where(total.special == 0, total.middle, total.special), error))
    overflows = ~(total.size + error <= greatest(fmt)) & ~np.isnan(total.special)
    return result.opened(overflows | (total.doubts > 0))


def reference_of(type: Type, total: Addends) -> Bits:
    return round_real(type.format, np.where(total.special == 0, total.middle, total.special))
