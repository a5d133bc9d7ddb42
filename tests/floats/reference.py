"""What MPFR says, sharing no code with fuzzer.floats. Values travel as doubles, which hold every format."""

from functools import cache

import gmpy2
import ml_dtypes
import numpy as np

from fuzzer.floats import BF16, F16, F32, F64, Direction, Rounding

ROUNDINGS = [Rounding(direction, flush) for direction in Direction for flush in (False, True)]
DTYPES = {F16: np.float16, BF16: ml_dtypes.bfloat16, F32: np.float32, F64: np.float64}
_MODES = {
    Direction.NEAREST_EVEN: gmpy2.RoundToNearest,
    Direction.UP: gmpy2.RoundUp,
    Direction.DOWN: gmpy2.RoundDown,
    Direction.TOWARD_ZERO: gmpy2.RoundToZero,
}


def _unsigned(fmt):
    return f"u{np.dtype(DTYPES[fmt]).itemsize}"


@np.errstate(all="ignore")
def decode(fmt, bits):
    return bits.astype(_unsigned(fmt)).view(DTYPES[fmt]).astype(np.float64)


@np.errstate(all="ignore")
def encode(fmt, doubles):
    """The bits of values that the format holds exactly, or of neighbours of those that it does not."""
    return np.asarray(doubles, np.float64).astype(DTYPES[fmt]).view(_unsigned(fmt)).astype(np.uint64)


def reals(fmt, bits):
    return [gmpy2.mpfr(value, 53) for value in decode(fmt, bits).tolist()]


@cache
def exactly(direction=Direction.NEAREST_EVEN):
    """A context in which any fma of doubles is exact. The direction decides the sign of a zero sum."""
    return gmpy2.context(precision=3300, round=_MODES[direction])


def rounded(fmt, values, rounding):
    """The bits of each real, rounded once."""
    info = ml_dtypes.finfo(DTYPES[fmt])
    options = {"precision": info.nmant + 1, "round": _MODES[rounding.direction]}
    # MPFR's significands lie in [0.5, 1).
    bounded = gmpy2.context(emin=info.minexp - info.nmant + 1, emax=info.maxexp, subnormalize=True, **options)
    doubles = np.fromiter(map(float, map(bounded.plus, values)), np.float64)
    if rounding.flush:
        unbounded, smallest = gmpy2.context(**options), float(info.smallest_normal)
        for i in np.flatnonzero(np.abs(doubles) <= smallest):
            if -smallest < unbounded.plus(values[i]) < smallest:
                doubles[i] *= 0.0
    return np.where(np.isnan(doubles), encode(fmt, [np.nan]), encode(fmt, doubles))


def truncated(values, width, signed):
    """Each double as a saturated integer's bits, and whether it fitted."""
    low, high = (-(2 ** (width - 1)), 2 ** (width - 1) - 1) if signed else (0, 2**width - 1)
    bits, fits = [], []
    for value in values.tolist():
        whole = int(value) if value - value == 0 else value
        fits.append(low <= whole <= high)
        bits.append(0 if whole != whole else min(max(whole, low), high) % 2**width)
    return np.array(bits, np.uint64), np.array(fits)


def assert_same(actual, expected, *operands, note=""):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape), note
    for i in np.flatnonzero(actual != expected)[:1]:
        given = ", ".join(hex(int(operand[i])) for operand in operands)
        raise AssertionError(f"{note} ({given}) gave {int(actual[i]):#x}, not {int(expected[i]):#x}")
