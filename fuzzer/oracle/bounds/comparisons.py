"""Comparisons and class tests of intervals."""

import numpy as np

from fuzzer.floats import Mask, arith, as_bits
from fuzzer.ir.ops import FCMP_PREDICATES
from fuzzer.ir.types import I1
from fuzzer.oracle.bounds.interval import Interval, nowhere

_ACCEPTED = {"eq": "oeq", "ne": "one", "gt": "ogt", "ge": "oge", "lt": "olt", "le": "ole"}
_NAN_CLASSES = 3


def _truth(may_be_true: Mask, may_be_false: Mask) -> Interval:
    return Interval(
        I1, (~may_be_false).astype(np.uint64), may_be_true.astype(np.uint64), nowhere(len(may_be_true))
    )


def compared(predicate: str, same: Mask, a: Interval, b: Interval) -> Interval:
    """`same` is where the two are known to be one number, if they are numbers."""
    if a.type.is_float:
        ends: list[np.ndarray] = [*a.ends, *b.ends]
    else:
        signed, predicate = predicate[0] == "s", _ACCEPTED[predicate[-2:]]
        bias = np.uint64(signed << a.type.width - 1)
        ends = [end ^ bias for each in (a, b) for end in each.unwrapped(signed)[1:3]]
    a_low, a_high, b_low, b_high = ends
    possible = (
        ((a_low <= b_high) & (b_low <= a_high)) * arith.EQUAL
        | ((a_high > b_low) & ~same) * arith.GREATER
        | ((a_low < b_high) & ~same) * arith.LESS
        | (a.nan | b.nan) * arith.UNORDERED
    )
    accepted = FCMP_PREDICATES.index(predicate)
    return _truth(possible & accepted > 0, possible & ~accepted > 0)


def classified(floats: Interval, classes: Interval) -> Interval:
    """The bits of the classes of numbers are in their order."""
    fmt = floats.type.format
    numbers = as_bits(2 * fmt.classify(floats.high) - fmt.classify(floats.low)) * ~floats.only_nan
    possible = numbers | floats.nan * np.uint64(_NAN_CLASSES)
    return _truth(possible & classes.low > 0, possible & ~classes.low > 0).opened(~classes.is_point)
