"""The codecs again, in numpy and from what they mean: count the patterns that come before a value.

Nothing here is shared with the builders, and where they use logic on bits this uses arithmetic on ranks and
numpy's own floats. Arguments and results are raw bits.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzer.floats import Bits, Mask, as_bits
from fuzzer.ir.types import BFLOAT, FLOAT, HALF, Type


def numbers(scalar: Type, bits: Bits) -> NDArray[Any]:
    """What the bits stand for, as numpy's floats or signed integers."""
    if scalar == BFLOAT:
        return (bits * 65536).astype("<u4").view("<f4")
    return bits.astype(f"<u{scalar.size}").view(f"<{'f' if scalar.is_float else 'i'}{scalar.size}")


def is_nan(scalar: Type, bits: Bits) -> Mask:
    found: Mask = np.isnan(numbers(scalar, bits))
    return found


def rank(scalar: Type, bits: Bits) -> Bits:
    """How many patterns are lower. For floats that is IEEE 754's totalOrder: -NaN, -inf, -0, +0, +inf, +NaN.
    This is `twiddle`, and CUB's code."""
    half = 1 << scalar.width - 1
    negative = bits >= half
    return np.where(negative, (2 * half - 1) - bits if scalar.is_float else bits - half, bits + half)


def radix_code(scalar: Type, bits: Bits) -> Bits:
    """B: the rank, with every NaN on top."""
    return np.where(is_nan(scalar, bits), np.uint64(2**scalar.width - 1), rank(scalar, bits))


def ordinal(scalar: Type, bits: Bits, largest: bool) -> Bits:
    """A: B's rank, stretched over the range of an i32, and reflected for the smallest."""
    signed = radix_code(scalar, bits).astype(np.int64) * 2 ** (32 - scalar.width) - 2**31
    return as_bits((signed if largest else -1 - signed).astype(np.uint32))


def ordinal_key(code: Bits, index: Bits) -> Bits:
    return code * 2**32 + (2**32 - 1 - index)


def compact_key(score: Bits, id: Bits, score_bits: int, id_bits: int) -> Bits:
    """C, for f32 scores and i32 ids: the place in the order of (score ascending, id descending)."""
    ids = 2**id_bits
    place = rank(FLOAT, score) // 2 ** (32 - score_bits) * ids + (ids - 1 - id % ids)
    return np.where(id >= 2**31, np.uint64(0), place * 2 ** (64 - score_bits - id_bits))


def threshold_code(score: Bits) -> Bits:
    """D: the rank of an f32, taking -0 as +0."""
    return rank(FLOAT, np.where(score == 2**31, np.uint64(0), score))


def triton_key(scalar: Type, bits: Bits, column: Bits, width: int) -> Bits:
    return rank(scalar, bits) * 2**16 + (width - column)


def cub_code(scalar: Type, bits: Bits, descending: bool) -> Bits:
    return (2**scalar.width - 1) - rank(scalar, bits) if descending else rank(scalar, bits)


@np.errstate(all="ignore")
def coarse_bin(score: Bits) -> Bits:
    """SGLang's: which 256th of the f16 patterns an f32 rounds into. A NaN's bin is only one of several."""
    return rank(HALF, numbers(FLOAT, score).astype("<f2").view("<u2").astype(np.uint64)) // 256
