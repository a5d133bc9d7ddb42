"""All that is known of one scalar's bits in each lane, through packing, moves and selects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fuzzer.floats import BF16, F32, Bits, Mask, as_bits
from fuzzer.floats.formats import Doubles
from fuzzer.ir.types import Type, integer
from fuzzer.oracle.bounds import interval
from fuzzer.oracle.bounds.interval import Interval, as_floats, as_integers, either, hull, nowhere, point
from fuzzer.oracle.lanes import Index

Tags = NDArray[np.uint32]


class Terms(NamedTuple):
    """The expression behind a value, as far as `reassoc` may rearrange it."""

    size: Doubles
    """Its value with every term made positive."""
    peak: Doubles
    """No part of it is larger, in any arrangement."""
    steps: int
    """How many roundings it has."""
    allowed: Doubles
    """The error of rearranging that the value's interval already holds."""


@dataclass(frozen=True, eq=False)
class Enclosure:
    parts: tuple[Interval, ...]
    """From the low bits up. A packed value has several."""
    wild: Mask
    """Where nothing is known: it may even be poison."""
    generous: bool = False
    """It rests on a bound of our own, which no rule makes the compiler keep."""
    tags: Tags | None = None
    """Two lanes or values with one tag, other than zero, are the same number in every execution."""
    rounded: Interval | None = None
    """What a store of it writes, where `parts` is wider because a use may see it before it is rounded."""
    terms: Terms | None = None

    @classmethod
    def of(cls, part: Interval) -> "Enclosure":
        return cls((part,), nowhere(len(part.low)))

    @property
    def width(self) -> int:
        return sum(part.type.width for part in self.parts)

    @property
    def layout(self) -> tuple[Type, ...]:
        return tuple(part.type for part in self.parts)

    @property
    def is_point(self) -> Mask:
        return reduce(np.logical_and, (part.is_point for part in self.parts), ~self.wild)

    def take(self, index: Index) -> "Enclosure":
        tags = None if self.tags is None else self.tags[index]
        return Enclosure(
            tuple(part.take(index) for part in self.parts), self.wild[index], self.generous, tags
        )

    def stored(self) -> "Enclosure":
        return self if self.rounded is None else Enclosure((self.rounded,), self.wild, self.generous)

    def made_wild(self, lanes: Mask) -> "Enclosure":
        return replace(self, wild=self.wild | lanes)

    def field(self, start: int, width: int) -> tuple[Interval, ...]:
        """The parts of some of its bits."""
        found, low = [], 0
        for part in self.parts:
            first, end = max(start, low), min(start + width, low + part.type.width)
            if first < end:
                found.append(_cut(part, first - low, end - first))
            low += part.type.width
        return tuple(found)

    def view(self, type: Type, start: int = 0) -> Interval:
        """Its bits from `start` up, as one value of a type."""
        return merged(self.parts if type.width == self.width else self.field(start, type.width), type)

    def laid_out(self, layout: Sequence[Type]) -> tuple[Interval, ...]:
        starts = np.cumsum([0, *(type.width for type in layout)]).tolist()
        return tuple(map(self.view, layout, starts))

    def split(self, bits: Bits) -> list[Bits]:
        """Some bits, divided as the parts are."""
        starts = np.cumsum([0, *(type.width for type in self.layout)]).tolist()
        return [as_bits(bits >> start & type.ones) for type, start in zip(self.layout, starts, strict=False)]

    def holds(self, bits: Bits) -> Mask:
        inside = map(Interval.holds, self.parts, self.split(bits))
        held: Mask = reduce(np.logical_and, inside) | self.wild
        return held


def _integers(part: Interval) -> Interval:
    return as_integers(part) if part.type.is_float else part


def _cut(part: Interval, start: int, width: int) -> Interval:
    if width == part.type.width:
        return part
    whole, type = _integers(part), integer(width)
    if whole.low is whole.high:
        return point(type, as_bits(whole.low >> start & type.ones))
    low, high = as_bits(whole.low >> start), as_bits(whole.high >> start)
    laps = (high - low & whole.type.ones >> start > type.ones) | (whole.low > whole.high) & (low == high)
    return Interval(type, as_bits(low & type.ones), as_bits(high & type.ones), whole.nan).opened(laps)


def merged(parts: Sequence[Interval], type: Type) -> Interval:
    """Parts that lie side by side, as one value."""
    first, last = parts[0], parts[-1]
    if first.type == type:
        return first
    if _is_widened_bfloat(parts, type):
        return Interval(type, as_bits(last.low << 16), as_bits(last.high << 16), last.nan)
    whole = _integers(first)
    for part in map(_integers, parts[1:]):
        below, width = whole.unwrapped(signed=False), whole.type.width
        low, high = as_bits(part.low << width | below.low), as_bits(part.high << width | below.high)
        whole = Interval(integer(width + part.type.width), low, high, whole.nan)
    return as_floats(type, whole) if type.is_float else whole


def _is_widened_bfloat(parts: Sequence[Interval], type: Type) -> bool:
    *below, top = parts
    if not (type.is_float and top.type.is_float and (top.type.format, type.format) == (BF16, F32)):
        return False
    return not any(part.low.any() or part.high.any() for part in below)


def joined(parts: Sequence[Interval], sources: Sequence[Enclosure]) -> Enclosure:
    """A result that depends on all of `sources`."""
    wild = reduce(np.logical_or, (each.wild for each in sources))
    return Enclosure(tuple(parts), wild, any(each.generous for each in sources))


def alike(a: Enclosure, b: Enclosure) -> list[tuple[Interval, Interval]]:
    """Their parts in pairs, in the layout that knows more of floats."""

    def detail(layout: Sequence[Type]) -> tuple[int, int]:
        return sum(type.width for type in layout if type.is_float), len(layout)

    if a.layout == b.layout:
        return list(zip(a.parts, b.parts, strict=True))
    layout = max(a.layout, b.layout, key=detail)
    return list(zip(a.laid_out(layout), b.laid_out(layout), strict=True))


def chosen(may_be_true: Mask, may_be_false: Mask, yes: Enclosure, no: Enclosure) -> Enclosure:
    """What a select gives."""
    both, pairs = may_be_true & may_be_false, alike(yes, no)
    parts = [either(may_be_true, a, b) for a, b in pairs]
    untagged = np.uint32(0)
    first, second = (untagged if each.tags is None else each.tags for each in (yes, no))
    tags = np.where(may_be_true, first, second)
    if both.any():
        parts = [either(both, hull(a, b), part) for (a, b), part in zip(pairs, parts, strict=True)]
        tags = np.where(both & (first != second), untagged, tags)
    wild = yes.wild & may_be_true | no.wild & may_be_false
    terms = _chosen_terms(may_be_true, may_be_false, yes, no)
    return Enclosure(tuple(parts), wild, yes.generous or no.generous, tags, terms=terms)


def _chosen_terms(may_be_true: Mask, may_be_false: Mask, yes: Enclosure, no: Enclosure) -> Terms | None:
    if not (carrier := yes if yes.terms else no).terms:
        return None
    a, b = (terms_of(each, carrier.parts[0].type) for each in (yes, no))

    def worse(x: Doubles, y: Doubles) -> Doubles:
        found: Doubles = np.maximum(np.where(may_be_true, x, 0), np.where(may_be_false, y, 0))
        return found

    allowed = np.minimum(np.where(may_be_true, a.allowed, np.inf), np.where(may_be_false, b.allowed, np.inf))
    return Terms(worse(a.size, b.size), worse(a.peak, b.peak), max(a.steps, b.steps), allowed)


def terms_of(value: Enclosure, type: Type) -> Terms:
    if value.terms:
        return value.terms
    floats = value.view(type)
    size = np.where(floats.nan, np.nan, floats.largest)
    return Terms(size, np.maximum(size, 1), 0, np.zeros_like(size))


def unknown(type: Type, lanes: int) -> Enclosure:
    return Enclosure((interval.anything(type, lanes),), ~nowhere(lanes))
