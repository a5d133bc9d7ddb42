"""Float arithmetic on the host's own FPU, where that rounds as the GPU does.

It gives the numbers that `arith` gives, in far fewer steps. A NaN result is some NaN, unless stated.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzer.floats import BF16, F16, F32, F64, NEAREST, Bits, Direction, Format, Mask, Rounding, arith
from fuzzer.floats.formats import Integers, constant
from fuzzer.floats.rounding import round_real, round_to_odd, two_sum

Floats = NDArray[Any]

_ONE, _HALF_BITS, _BELOW_TIE = constant(1), constant(16), constant(0x7FFF)
# numpy takes dtypes faster than the types that name them.
_U32, _U64, _FLOAT, _DOUBLE = map(np.dtype, (np.uint32, np.uint64, np.float32, np.float64))
_LARGEST_POWER = 400
_POWERS = np.ldexp(1.0, np.arange(-_LARGEST_POWER, _LARGEST_POWER + 1))
_RELATIONS: dict[int, Callable[[Floats, Floats], Mask]] = {
    0: lambda x, y: np.zeros((1, 1), np.bool_),
    arith.LESS: np.less,
    arith.EQUAL: np.equal,
    arith.GREATER: np.greater,
    arith.LESS | arith.EQUAL: np.less_equal,
    arith.GREATER | arith.EQUAL: np.greater_equal,
    arith.LESS | arith.GREATER: lambda x, y: (x < y) | (x > y),
    arith.LESS | arith.EQUAL | arith.GREATER: lambda x, y: (x == x) & (y == y),
}


def _floats(fmt: Format, x: Bits) -> Floats:
    return x.astype(_U32).view(_FLOAT) if fmt is F32 else fmt.to_double(x)


def _doubles(fmt: Format, x: Bits) -> Floats:
    return _floats(fmt, x).astype(_DOUBLE, copy=False)


def _bits(x: Floats) -> Bits:
    return x.view(_U32).astype(_U64) if x.itemsize == 4 else x.view(_U64)


def add(fmt: Format, a: Bits, b: Bits, rounding: Rounding) -> Bits:
    if fmt.width >= 32 and rounding == NEAREST:
        return _bits(_floats(fmt, a) + _floats(fmt, b))
    return arith.add(fmt, a, b, rounding)


def mul(fmt: Format, a: Bits, b: Bits, rounding: Rounding) -> Bits:
    if fmt.width >= 32 and rounding == NEAREST:
        return _bits(_floats(fmt, a) * _floats(fmt, b))
    return arith.mul(fmt, a, b, rounding)


def fma(fmt: Format, a: Bits, b: Bits, c: Bits, rounding: Rounding, scale: Integers | None) -> Bits:
    if fmt is F32 and rounding == NEAREST and scale is None:
        return _bits(
            round_to_odd(*two_sum(_doubles(fmt, a) * _doubles(fmt, b), _doubles(fmt, c))).astype(_FLOAT)
        )
    if fmt is F16 and rounding.direction is Direction.NEAREST_EVEN and scale is None:
        # A double holds the sum exactly, unless it overflows or the product is far below the last place.
        return round_real(fmt, fmt.to_double(a) * fmt.to_double(b) + fmt.to_double(c), rounding)
    return arith.fma(fmt, a, b, c, rounding, scale)


def ldexp(fmt: Format, a: Bits, power: Integers, rounding: Rounding) -> Bits:
    if fmt.width < 64 and rounding == NEAREST:
        # The product is exact, and takes a quarter of the time of `np.ldexp`.
        product = _doubles(fmt, a) * _POWERS.take(power + _LARGEST_POWER, mode="clip")
        return _bits(product.astype(_FLOAT)) if fmt is F32 else round_real(fmt, product)
    if rounding == NEAREST:
        return _bits(np.ldexp(_floats(fmt, a), power.astype(np.int32)))
    return arith.ldexp(fmt, a, power, rounding)


def integral(fmt: Format, a: Bits, how: Callable[[Floats], Floats]) -> Bits:
    return _bits(how(_floats(fmt, a))) if fmt.width >= 32 else arith.integral(fmt, a, how)


def convert(source: Format, fmt: Format, a: Bits, rounding: Rounding) -> Bits:
    if fmt.width >= 32 and rounding == NEAREST:
        return _bits(_floats(source, a).astype(np.float64 if fmt is F64 else np.float32))
    return arith.convert(source, fmt, a, rounding)


def widened_half(a: Bits, quiets: bool) -> Bits:
    """From f16 to f32, which no MODE affects. A NaN keeps its sign and payload."""
    return _widened_halves(quiets).take(a.view(np.int64))


@cache
def _widened_halves(quiets: bool) -> Bits:
    every = np.arange(1 << 16, dtype=np.uint64)
    wide = np.where(F16.is_nan(every), F16.nan_as(F32, every), arith.convert(F16, F32, every))
    return F32.quieted(wide) if quiets else wide


def to_bfloat(a: Bits) -> Bits:
    """From f32, to nearest. A NaN keeps its top bits and is quieted."""
    top = a >> _HALF_BITS
    return np.where(F32.is_nan(a), BF16.with_quiet_bit(top), a + _BELOW_TIE + (top & _ONE) >> _HALF_BITS)


def compare(fmt: Format, a: Bits, b: Bits, relations: int) -> Mask:
    x, y = _floats(fmt, a), _floats(fmt, b)
    return ~_RELATIONS[~relations & 7](x, y) if relations & arith.UNORDERED else _RELATIONS[relations](x, y)
