"""How far the elements of a buffer have moved."""

import math

import numpy as np

from fuzzer.compare.diff.element import Element
from fuzzer.compare.diff.result import BufferDiff, Tolerance, WorstElement
from fuzzer.floats import Bits, Mask
from fuzzer.ir.integers import signed

_BUCKETS = {"0": 0, "1": 1, "2": 2, "3-4": 4, "5-16": 16, "17-256": 256, "over 256": (1 << 64) - 1}
"""Each with its largest distance. Two zeros are 0 apart."""


def measure(
    name: str, element: Element, old: Bits, new: Bits, written: Mask, tolerance: Tolerance
) -> BufferDiff:
    """The arrays have a row for each run."""
    runs, indices = np.nonzero(old != new)
    fmt = element.format
    nans = int(fmt.is_nan(old[written]).sum()) if fmt else 0
    if not len(runs):
        return BufferDiff(name, str(element), int(written.sum()), nans=nans, is_float=bool(fmt))
    a, b = old[runs, indices], new[runs, indices]
    if fmt:
        was_nan, is_nan = fmt.is_nan(a), fmt.is_nan(b)
        x, y = a & fmt.magnitude, b & fmt.magnitude
        steps = np.where(a & fmt.sign == b & fmt.sign, np.maximum(x, y) - np.minimum(x, y), x + y)
        with np.errstate(all="ignore"):
            gaps = np.abs(fmt.to_double(a) - fmt.to_double(b))
    else:
        was_nan = is_nan = np.zeros(len(a), np.bool_)
        i, j = signed(element.type.width, a), signed(element.type.width, b)
        steps = (np.maximum(i, j) - np.minimum(i, j)).view(np.uint64)
        gaps = steps.astype(np.float64)
    numbers = ~was_nan & ~is_nan
    passing = np.zeros(len(a), np.bool_)
    if fmt and not tolerance.is_exact:
        passing |= was_nan & is_nan
        if tolerance.max_ulp is not None:
            passing |= numbers & (steps <= min(tolerance.max_ulp, _BUCKETS["over 256"]))
        if tolerance.max_abs is not None:
            passing |= numbers & (gaps <= tolerance.max_abs)
    # One that fails goes first, then a NaN that came or went, then the furthest.
    at = np.lexsort((-np.arange(len(a)), np.where(numbers, steps, 0), was_nan != is_nan, ~passing))[-1]
    buckets = np.searchsorted(np.array(list(_BUCKETS.values()), np.uint64), steps[numbers])
    counts, widest = np.bincount(buckets, minlength=len(_BUCKETS)), float(gaps[numbers].max(initial=0))
    return BufferDiff(
        name,
        str(element),
        compared=int((written | (old != new)).sum()),
        changed=len(a),
        failing=int((~passing).sum()),
        max_ulp=int(steps[numbers].max(initial=0)) if fmt else 0,
        max_abs=widest if math.isfinite(widest) else None,
        histogram={label: int(count) for label, count in zip(_BUCKETS, counts, strict=True) if count},
        nans=nans,
        nans_appeared=int((is_nan & ~was_nan).sum()),
        nans_vanished=int((was_nan & ~is_nan).sum()),
        nans_with_other_bits=int((was_nan & is_nan).sum()),
        is_float=bool(fmt),
        worst=WorstElement(
            int(runs[at]), int(indices[at]), element.describe(int(a[at])), element.describe(int(b[at]))
        ),
    )
