"""Whether an enclosure is narrow enough to count as a check."""

import numpy as np

from fuzzer.floats import Mask
from fuzzer.oracle.bounds.enclosure import Enclosure
from fuzzer.oracle.bounds.errors import least_normal
from fuzzer.oracle.bounds.interval import Interval
from fuzzer.oracle.lanes import Index

WIDEST = 2.0**-5
"""Of the result's scale."""
_FEW = 8
"""So many values are narrow at any scale, unless they are a good part of all that the type has."""


def is_narrow(value: Enclosure, runs: Index) -> Mask:
    """`value` is what one store writes, and `runs` says in which run each of its lanes is."""
    narrow = ~value.wild
    for part in value.parts:
        narrow &= _narrow_floats(part, runs) if part.type.is_float else _few(part)
    return narrow


def _few(part: Interval) -> Mask:
    return part.span < (_FEW if part.type.width > 8 else 2 if part.type.width == 8 else 1)


@np.errstate(all="ignore")
def _narrow_floats(part: Interval, runs: Index) -> Mask:
    """A result that is small through cancellation has the scale of its neighbours."""
    low, high = part.ends
    least = np.where(part.has_zero, 0, np.minimum(np.abs(low), np.abs(high)))
    scale = np.maximum(least, _upper_quartile(np.where(np.isfinite(least), least, 0), runs))
    widest = np.maximum(WIDEST * scale, 2 * least_normal(part.type.format))
    narrow: Mask = _few(part) | (high - low <= widest) & ~part.has_infinity
    return narrow


def _upper_quartile(sizes: np.ndarray, runs: Index) -> np.ndarray:
    order = np.lexsort((sizes, runs))
    starts, ends = (np.searchsorted(runs[order], runs, side) for side in ("left", "right"))
    found: np.ndarray = sizes[order][starts + (ends - starts - 1) * 3 // 4]
    return found
