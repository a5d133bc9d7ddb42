"""Floating-point formats and correctly rounded arithmetic on raw bits.

Values of every format are numpy arrays of uint64 with the unused high bits zero. This package knows
neither LLVM nor any GPU: wherever a result is a NaN it returns the format's `qnan`, and the caller
decides which NaN that should be. The FP8 and MX formats are in `small`.
"""

from fuzzer.floats.formats import BF16, F16, F32, F64, FORMATS, Bits, Format, Mask, as_bits
from fuzzer.floats.rounding import NEAREST, Direction, Rounding
from fuzzer.floats.small import SMALL_FORMATS, SmallFormat

__all__ = [
    "BF16",
    "F16",
    "F32",
    "F64",
    "FORMATS",
    "NEAREST",
    "SMALL_FORMATS",
    "Bits",
    "Direction",
    "Format",
    "Mask",
    "Rounding",
    "SmallFormat",
    "as_bits",
]
