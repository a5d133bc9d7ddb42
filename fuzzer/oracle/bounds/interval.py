"""A range of floats or of integers in each lane."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Bits, Format, Mask, arith, as_bits
from fuzzer.floats.formats import Doubles
from fuzzer.ir.types import Type, integer
from fuzzer.oracle.lanes import Index, filled


class Interval(NamedTuple):
    """Floats run from `low` to `high` with -0 below +0. Where there is only a NaN they run from +qNaN to
    -qNaN, which is no number. Integers count up from `low`, and may wrap round on the way to `high`."""

    type: Type
    low: Bits
    high: Bits
    nan: Mask
    """Where it may also be any NaN."""

    def take(self, index: Index) -> "Interval":
        low = self.low[index]
        return Interval(self.type, low, low if self.high is self.low else self.high[index], self.nan[index])

    @property
    def only_nan(self) -> Mask:
        return self.type.format.is_nan(self.low)

    @property
    def is_point(self) -> Mask:
        point: Mask = (self.low == self.high) & ~self.nan
        return point

    @property
    def span(self) -> Bits:
        """One less than how many numbers it holds, and zero if it holds none."""
        if self.type.is_int:
            return as_bits(self.high - self.low & np.uint64(self.type.ones))
        fmt = self.type.format
        return np.where(self.only_nan, np.uint64(0), fmt.order(self.high) - fmt.order(self.low))

    @property
    def ends(self) -> tuple[Doubles, Doubles]:
        return self.type.format.to_double(self.low), self.type.format.to_double(self.high)

    @property
    def largest(self) -> Doubles:
        """The greatest magnitude."""
        low, high = self.ends
        size: Doubles = np.maximum(np.abs(low), np.abs(high))
        return size

    @property
    def has_zero(self) -> Mask:
        low, high = self.ends
        return (low <= 0) & (high >= 0)

    @property
    def has_both_signs(self) -> Mask:
        return self.type.format.is_negative(self.low) & ~self.type.format.is_negative(self.high)

    @property
    def has_infinity(self) -> Mask:
        return self.type.format.is_inf(self.low) | self.type.format.is_inf(self.high)

    def holds(self, bits: Bits) -> Mask:
        if self.type.is_int:
            return bits - self.low & np.uint64(self.type.ones) <= self.span
        fmt = self.type.format
        rank = fmt.order(bits)
        return np.where(
            fmt.is_nan(bits), self.nan, (fmt.order(self.low) <= rank) & (rank <= fmt.order(self.high))
        )

    def wraps(self, signed: bool) -> Mask:
        """Of integers: whether the greatest of all is followed by the least on the way."""
        bias = np.uint64(signed << self.type.width - 1)
        return self.low ^ bias > self.high ^ bias

    def unwrapped(self, signed: bool) -> "Interval":
        """With `low` the least integer and `high` the greatest."""
        if self.low is self.high or not (wraps := self.wraps(signed)).any():
            return self
        least = np.uint64(signed << self.type.width - 1)
        greatest = least ^ np.uint64(self.type.ones)
        return self._replace(low=np.where(wraps, least, self.low), high=np.where(wraps, greatest, self.high))

    def opened(self, lanes: Mask) -> "Interval":
        """With every value in these lanes."""
        return either(lanes, anything(self.type, len(lanes)), self) if lanes.any() else self


def nowhere(lanes: int) -> Mask:
    return np.ndarray((lanes,), np.bool_, b"\0", 0, (0,))


def point(type: Type, bits: Bits) -> Interval:
    if not type.is_float:
        return Interval(integer(type.width), bits, bits, nowhere(len(bits)))
    fmt = type.format
    if not (nan := fmt.is_nan(bits)).any():
        return Interval(type, bits, bits, nan)
    return Interval(type, fmt.with_qnan(nan, bits), np.where(nan, np.uint64(fmt.qnan | fmt.sign), bits), nan)


def anything(type: Type, lanes: int) -> Interval:
    if not type.is_float:
        return Interval(integer(type.width), filled(0, lanes), filled(type.ones, lanes), nowhere(lanes))
    fmt = type.format
    return Interval(type, filled(fmt.inf | fmt.sign, lanes), filled(fmt.inf, lanes), ~nowhere(lanes))


def either(chosen: Mask, yes: Interval, no: Interval) -> Interval:
    low = np.where(chosen, yes.low, no.low)
    high = low if yes.low is yes.high and no.low is no.high else np.where(chosen, yes.high, no.high)
    return Interval(yes.type, low, high, np.where(chosen, yes.nan, no.nan))


def hull(a: Interval, b: Interval) -> Interval:
    """The least interval that holds both."""
    if a.type.is_float:
        fmt = a.type.format
        low, high = arith.lesser(fmt, a.low, b.low), arith.greater(fmt, a.high, b.high)
        return Interval(a.type, low, high, a.nan | b.nan)
    unsigned, signed = (_integer_hull(a, b, signed) for signed in (False, True))
    return either(signed.span < unsigned.span, signed, unsigned)


def _integer_hull(a: Interval, b: Interval, signed: bool) -> Interval:
    a, b, bias = a.unwrapped(signed), b.unwrapped(signed), np.uint64(signed << a.type.width - 1)
    low, high = np.minimum(a.low ^ bias, b.low ^ bias), np.maximum(a.high ^ bias, b.high ^ bias)
    return a._replace(low=low ^ bias, high=high ^ bias)


def around(type: Type, values: Iterable[Bits], signed: bool = False) -> Interval:
    """From the least of some values to the greatest."""
    points = (point(type, each) for each in values)
    return reduce(hull if type.is_float else lambda a, b: _integer_hull(a, b, signed), points)


def as_integers(floats: Interval) -> Interval:
    """The same bits. Floats of both signs, or with a NaN, are no one range of integers."""
    low, high = np.minimum(floats.low, floats.high), np.maximum(floats.low, floats.high)
    integers = Interval(integer(floats.type.width), low, high, nowhere(len(low)))
    return integers.opened(floats.nan | floats.has_both_signs)


def as_floats(type: Type, integers: Interval) -> Interval:
    fmt, (_, low, high, _) = type.format, integers
    if low is high:
        return point(type, low)
    capped = np.where(fmt.is_nan(low), low, np.minimum(high, high & np.uint64(fmt.sign) | np.uint64(fmt.inf)))
    floats = around(type, (low, capped))._replace(nan=fmt.is_nan(high))
    return floats.opened((low > high) | (fmt.is_negative(low) != fmt.is_negative(high)))


def or_flushed(floats: Interval) -> Interval:
    """With the zero that each denormal may become, and the least normal, which one may have rounded to."""
    fmt = floats.type.format
    low, high = (np.where(fmt.absolute(x) > fmt.min_normal, x, x & np.uint64(fmt.sign)) for x in floats[1:3])
    return hull(floats, floats._replace(low=low, high=high))


def with_both_zeros(floats: Interval) -> Interval:
    fmt = floats.type.format
    low = np.where(fmt.is_zero(floats.low), np.uint64(fmt.sign), floats.low)
    return floats._replace(low=low, high=np.where(fmt.is_zero(floats.high), np.uint64(0), floats.high))


def unordered(fmt: Format, rank: Bits) -> Bits:
    """The inverse of `Format.order`."""
    return rank ^ np.where(fmt.is_negative(rank), np.uint64(fmt.sign), np.uint64(fmt.sign | fmt.magnitude))
