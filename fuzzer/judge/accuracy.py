"""A result beside its enclosure, for a reader."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fuzzer.floats import as_bits
from fuzzer.ir.literals import describe
from fuzzer.ir.types import Type
from fuzzer.oracle.bounds.enclosure import Enclosure
from fuzzer.oracle.bounds.interval import Interval


class Miss(NamedTuple):
    """How far a number is from the reference, and how far it may be on that side."""

    ulps: int
    allowed: int

    def __str__(self) -> str:
        return f"{self.ulps:,} ULP from the reference, where the bound is {self.allowed:,}"


def _range(part: Interval) -> str:
    if part.type.is_float and part.only_nan[0]:
        return "any NaN"
    low, high = (describe(int(end[0]), part.type) for end in (part.low, part.high))
    return (low if low == high else f"{low} to {high}") + (", or any NaN" if part.nan[0] else "")


def _seen_as(bound: Enclosure, view: Type) -> Enclosure:
    """In the type that the stored bits stand for, unless it knows of floats in them itself."""
    if any(type.is_float for type in bound.layout):
        return bound
    return replace(bound, parts=bound.laid_out([view] * (bound.width // view.width)))


def describe_bound(bound: Enclosure, view: Type) -> str:
    """Of one lane. The parts of a packed value come from the low bits up."""
    return "; ".join(map(_range, _seen_as(bound, view).parts))


def miss(bound: Enclosure, view: Type, reference: int, seen: int) -> Miss | None:
    """In the first float that is outside the bound. None if there is none, or a NaN is involved."""
    bound = _seen_as(bound, view)
    for part, expected, got in zip(
        bound.parts, *(bound.split(as_bits(x)) for x in (reference, seen)), strict=True
    ):
        values = np.concatenate([expected, got, part.low, part.high])
        if part.type.is_float and not part.holds(got)[0] and not part.type.format.is_nan(values).any():
            middle, result, low, high = part.type.format.order(values).tolist()
            return Miss(abs(result - middle), abs((high if result > middle else low) - middle))
    return None
