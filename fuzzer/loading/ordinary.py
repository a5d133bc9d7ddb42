"""Inputs that look like a model's: ordinary numbers, at several scales."""

import zlib

import numpy as np

from fuzzer.floats import F64, Bits, Format, SmallFormat, as_bits
from fuzzer.floats.arith import convert

_SCALES = (1.0, 0.02, 1.0, 8.0, 0.25, 2.0, 2.0**-10)
"""Each run's standard deviation, in turn."""
_PROBABILITIES = 4
"""Which of them is positive."""
_FACTORS = (0.125, 0.7, 1.0, 0.0884, 2.5)
_EPSILONS = (1e-5, 1e-6)
KINDS = len(_SCALES)


def ordinary(name: str, fmt: Format | SmallFormat, runs: int, count: int, is_buffer: bool) -> Bits:
    """A row of `count` numbers for each run. The name is the seed. A lone number is a positive factor."""
    run = np.arange(runs)[:, None]
    # Most of a smaller scale would round to zero in FP8.
    scales = np.maximum(_SCALES, 2.0 ** (3 - fmt.bias)) if isinstance(fmt, SmallFormat) else _SCALES
    if is_buffer:
        # A sum of four uniform numbers is nearly normal, and unlike numpy's own is the same everywhere.
        raw = np.random.PCG64(zlib.crc32(name.encode())).random_raw(runs * count).reshape(runs, count)
        parts = sum((raw >> shift & 0xFFFF) / 0x10000 for shift in (0, 16, 32, 48))
        values = (parts - 2 + (raw % 65521) / 2**32) * np.sqrt(3) * np.take(scales, run, mode="wrap")
        values = np.where(run % KINDS == _PROBABILITIES, np.abs(values), values)
    else:
        values = np.take(_EPSILONS if "eps" in name.lower() else _FACTORS, run, mode="wrap").repeat(count, 1)
    if isinstance(fmt, SmallFormat):
        return fmt.from_double(values, saturate=True)
    return convert(F64, fmt, values.ravel().view(np.uint64)).reshape(runs, count)


def sprinkled(plain: Bits, special: Bits, wanted: int) -> Bits:
    """About `wanted` special values in each row. A long row that is full of them only ever sums to a NaN."""
    noise = np.random.PCG64(plain.size).random_raw(plain.size).reshape(plain.shape)
    return as_bits(np.where(noise % plain.shape[1] < wanted, special, plain))
