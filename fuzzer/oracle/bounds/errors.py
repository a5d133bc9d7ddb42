"""From a real result and the error that it is allowed, to an interval of a format."""

import numpy as np

from fuzzer.floats import BF16, F32, Bits, Format, Mask, arith
from fuzzer.floats.formats import Doubles
from fuzzer.floats.rounding import round_real
from fuzzer.ir.types import Type
from fuzzer.oracle.bounds.interval import Interval, either, hull, point, unordered


def computed_in(fmt: Format) -> Format:
    return F32 if fmt is BF16 else fmt


def least_normal(fmt: Format) -> float:
    return 2.0 ** (1 - fmt.bias)


def greatest(fmt: Format) -> float:
    return 2.0**fmt.bias * (2 - 2.0**-fmt.mantissa_bits)


@np.errstate(all="ignore")
def ulp(fmt: Format, real: Doubles) -> Doubles:
    """The gap between the format's values there. A power of two has the larger one."""
    size = np.clip(np.abs(real), least_normal(fmt), greatest(fmt))
    gap: Doubles = np.ldexp(1.0, np.frexp(size)[1] - 1 - fmt.mantissa_bits)
    return gap


@np.errstate(all="ignore")
def smooth_ulp(fmt: Format, real: Doubles) -> Doubles:
    """No less than `ulp`, and without its jumps, so that the ends of an interval speak for all of it."""
    gap: Doubles = np.clip(np.abs(real), least_normal(fmt), greatest(fmt)) * 2.0**-fmt.mantissa_bits
    return gap


@np.errstate(all="ignore")
def within(type: Type, real: Doubles, error: Doubles, keep_sign: bool = False) -> Interval:
    """The values no further than `error` from `real`, and the nearest one in any case."""
    fmt, exact = type.format, (error == 0) | ~np.isfinite(real)
    least, most = real - error, real + error
    if keep_sign:
        negative = np.signbit(real)
        least = np.where(~negative & (least <= 0), 0.0, least)
        most = np.where(negative & (most >= 0), -0.0, most)
    # What reaches past the greatest number may overflow.
    least, most = (np.where(np.abs(x) > greatest(fmt), x * np.inf, x) for x in (least, most))
    nearest = point(type, round_real(fmt, real))
    # The nearest value may lie just outside, and then the next one in is the first that does not.
    low, high = round_real(fmt, least), round_real(fmt, most)
    low = unordered(fmt, fmt.order(low) + (fmt.to_double(low) < least))
    high = unordered(fmt, fmt.order(high) - (fmt.to_double(high) > most))
    return either(exact, nearest, hull(nearest, nearest._replace(low=low, high=high)))


def widened(floats: Interval, error: Doubles) -> Interval:
    low, high = floats.ends
    return hull(within(floats.type, low, error), within(floats.type, high, error))._replace(nan=floats.nan)


def widened_by_ulps(floats: Interval, ulps: float, lanes: Mask) -> Interval:
    """For correctly rounded ends, of which the real results may be missed by so many ULP."""
    fmt, ends = floats.type.format, []
    for bits in (floats.low, floats.high):
        # An infinity may stand for a result that has only just overflowed.
        real = np.clip(fmt.to_double(bits), -greatest(fmt), greatest(fmt))
        gap = np.where(floats.is_point, ulp(fmt, real), smooth_ulp(fmt, real))
        ends.append(within(floats.type, real, (ulps + 0.5) * gap, keep_sign=True))
    return either(lanes, hull(floats, hull(*ends)), floats)


def with_neighbours(floats: Interval, lanes: Mask, steps: int = 1) -> Interval:
    """With the next values on both sides, of the same sign. One step holds every real that rounds into it."""
    fmt, lanes = floats.type.format, lanes & ~floats.only_nan
    step = lanes * np.uint64(steps)

    def limit(bits: Bits, if_positive: int, if_negative: int) -> Bits:
        return np.where(fmt.is_negative(bits), np.uint64(if_negative | fmt.sign), np.uint64(if_positive))

    low = arith.greater(fmt, unordered(fmt, fmt.order(floats.low) - step), limit(floats.low, 0, fmt.inf))
    high = arith.lesser(fmt, unordered(fmt, fmt.order(floats.high) + step), limit(floats.high, fmt.inf, 0))
    return floats._replace(low=low, high=high)
