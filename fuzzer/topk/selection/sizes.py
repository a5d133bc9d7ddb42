"""The sizes of the selection kernels: all that the builders and the numpy laws have in common."""

import math
from enum import IntEnum
from typing import NamedTuple

LANES = 128
"""Of a workgroup that selects with 8-bit digits: two waves of 64, or four of 32."""

BITONIC_K = 8
RADIX_K = 24
"""No power of two, so that the final sort has padding."""

MERGE_K = 40
MERGE_LANES = 256

# D, scaled down from k = 2,048, T = 2,816, rows of 8,192 or more and chunks of 16,384.
THRESHOLD_K = 24
TARGET = 33
WIDTH = 650
SAMPLES = 128
CHUNK = 384


def sample_rank(width: int = WIDTH, samples: int = SAMPLES, target: int = TARGET) -> int:
    """How many samples should reach the threshold: two standard deviations more than the target's share."""
    share = target / width
    return min(max(math.ceil(samples * share + 2 * math.sqrt(samples * share * (1 - share))), 1), samples)


class SegmentLayout(NamedTuple):
    """How the threshold kernel's filter divides the LDS that holds its candidates."""

    segments: int
    capacity: int
    """Of each segment, spill included."""


EIGHT_SEGMENTS, SIXTEEN_SEGMENTS = SegmentLayout(8, 32 + 8), SegmentLayout(16, 16)


class Path(IntEnum):
    """What the threshold kernel did with a row. The last two set the flag."""

    SHORT = 1
    FAST = 2
    OVERFLOW = 3
    TOO_FEW = 4
