"""The worst that an approximate instruction may give, for showing that a bound on it raises no false alarm.

A `side` is -1 for the lowest result and 1 for the highest.
"""

import numpy as np

from fuzzer.floats import F16, F32, F64, Direction, Format, Rounding, arith, as_bits
from fuzzer.floats.formats import Doubles, Integers
from fuzzer.floats.rounding import round_real

INSTRUCTION_ULPS = {F16: 0.51, F32: 1.0, F64: 2.0**29}
"""From LLVM's AMDGPU guide and back end. They give none for sin and cos, which get those of the others."""


def _inward(fmt: Format, value: Doubles, distance: Doubles, side: int) -> Doubles:
    """The furthest number of the format within `distance` of `value`, or else the nearest."""
    direction = Direction.DOWN if side > 0 else Direction.UP
    furthest = fmt.to_double(round_real(fmt, value + side * distance, Rounding(direction)))
    nearest = fmt.to_double(round_real(fmt, value))
    return np.where((side * (furthest - nearest) > 0) & np.isfinite(nearest), furthest, value)


def pushed(fmt: Format, value: Doubles, ulps: float, side: int) -> Doubles:
    """Zeros and powers of two stay, as in the examples of AMD's manuals."""
    fraction, exponent = np.frexp(value)
    distance = np.ldexp(ulps, np.maximum(exponent - 1, 1 - fmt.bias) - fmt.mantissa_bits)
    moved = np.copysign(np.maximum(_inward(fmt, value, distance, side) * np.sign(value), 0), value)
    return np.where(np.abs(fraction) > 0.5, moved, value)


def pushed_reciprocal(x: Doubles, side: int) -> Doubles:
    """Of an f32. The manuals also promise that one step of Newton's method rounds it correctly."""
    fraction, exponent = np.frexp(x)
    true = 1 / fraction
    moved = pushed(F32, true, INSTRUCTION_ULPS[F32], side)
    estimate = round_real(F32, moved)
    residue = arith.fma(F32, round_real(F32, -fraction), estimate, as_bits(F32.one))
    converges = arith.fma(F32, residue, estimate, estimate) == round_real(F32, true)
    return np.ldexp(np.where(converges, moved, true), -exponent)


def _lowest_bit(x: Doubles) -> Integers:
    fraction, exponent = np.frexp(x)
    digits = np.ldexp(fraction, 53).astype(np.int64)
    found: Integers = exponent + np.frexp(digits & -digits)[1] - 54
    return np.where(x == 0, F64.bias, found)


def pushed_sum(fmt: Format, total: Doubles, terms: Doubles, side: int) -> Doubles:
    """By half a place of the sum of sizes for each addition, unless every order of additions is exact. The
    terms lie along the last axis. A format narrower than f32 is summed in f32."""
    fmt = F64 if fmt is F64 else F32
    size, digits = np.abs(terms).sum(axis=-1), fmt.mantissa_bits + 1
    distance = np.ldexp(size * (np.count_nonzero(terms, axis=-1) - 1), -digits)
    is_exact = np.ldexp(size, -digits - _lowest_bit(terms).min(axis=-1)) <= 1
    return np.where(is_exact | ~np.isfinite(size), total, _inward(fmt, total, distance, side))
