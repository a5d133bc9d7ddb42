"""Floating-point formats and correctly rounded arithmetic on raw bits.

Values of every format are numpy arrays of uint64 with the unused high bits zero. This package knows
neither LLVM nor any GPU: wherever a result is a NaN it returns the format's `qnan`, and the caller
decides which NaN that should be.
"""

from fuzzer.floats.formats import BF16, F16, F32, F64, FORMATS, Bits, Format, Mask, as_bits
from fuzzer.floats.rounding import NEAREST, Direction, Rounding

__all__ = [
    "BF16",
    "F16",
    "F32",
    "F64",
    "FORMATS",
    "NEAREST",
    "Bits",
    "Direction",
    "Format",
    "Mask",
    "Rounding",
    "as_bits",
]
