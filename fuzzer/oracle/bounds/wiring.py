"""Integer operations that move or combine fields of bits, and so keep the floats that are packed in them."""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

import numpy as np

from fuzzer.floats import Bits, Mask, as_bits
from fuzzer.ir.op import Op, Site
from fuzzer.ir.types import integer
from fuzzer.oracle.bounds.enclosure import Enclosure, merged
from fuzzer.oracle.bounds.interval import Interval, either, point
from fuzzer.oracle.lanes import filled

Parts = tuple[Interval, ...]
_MOST_EDGES = 4
"""A constant mask whose bits change more often does not stand for fields."""
_ZERO_BYTE = 12
"""As a selector of `amdgcn.perm`."""


def _uniform(value: Enclosure) -> int | None:
    """The one integer that it is in every lane."""
    _, low, high, _ = value.view(integer(value.width))
    return int(low[0]) if (low == low[0]).all() and (high == low[0]).all() else None


def _zeros(width: int, like: Enclosure) -> Parts:
    return (point(integer(width), filled(0, len(like.wild))),) if width else ()


def _zext(site: Site, a: Enclosure) -> Parts:
    return a.parts + _zeros(site.result.width - a.width, a)


def _trunc(site: Site, a: Enclosure) -> Parts:
    return a.field(0, site.result.width)


def _shl(site: Site, a: Enclosure, count: Enclosure) -> Parts | None:
    if (n := _uniform(count)) is None or n >= a.width:
        return None
    return _zeros(n, a) + a.field(0, a.width - n)


def _lshr(site: Site, a: Enclosure, count: Enclosure) -> Parts | None:
    if (n := _uniform(count)) is None or n >= a.width:
        return None
    return a.field(n, a.width - n) + _zeros(n, a)


def _funnel(high: Enclosure, low: Enclosure, start: int) -> Parts:
    return low.field(start, low.width - start) + high.field(0, start)


def _fshl(site: Site, a: Enclosure, b: Enclosure, count: Enclosure) -> Parts | None:
    return None if (n := _uniform(count)) is None else _funnel(a, b, site.w - n % site.w)


def _fshr(site: Site, a: Enclosure, b: Enclosure, count: Enclosure) -> Parts | None:
    return None if (n := _uniform(count)) is None else _funnel(a, b, n % site.w)


def _permuted(high: Enclosure, low: Enclosure, selector: int) -> Parts | None:
    both, picks = Enclosure(low.parts + high.parts, low.wild), selector.to_bytes(4, "little")
    if any(pick > 7 and pick != _ZERO_BYTE for pick in picks):
        return None
    parts: Parts = ()
    for _, run in groupby(enumerate(picks), lambda each: each[1] - each[0]):
        first, *rest = (pick for _, pick in run)
        parts += _zeros(8, low) if first == _ZERO_BYTE else both.field(8 * first, 8 + 8 * len(rest))
    return parts


def _perm(site: Site, high: Enclosure, low: Enclosure, selector: Enclosure) -> Parts | None:
    """Lanes may have selectors of their own, as long as all give one layout."""
    selectors, found = selector.view(site.result), None
    if not selectors.is_point.all() or len(distinct := np.unique(selectors.low)) > _MOST_EDGES:
        return None
    for each in distinct.tolist():
        if (parts := _permuted(high, low, each)) is None:
            return None
        if found:
            parts = Enclosure(parts, low.wild).laid_out([part.type for part in found])
            parts = tuple(either(selectors.low == each, *pair) for pair in zip(parts, found, strict=True))
        found = parts
    return found


def _sum(site: Site, a: Enclosure, b: Enclosure, sign: int = 1) -> Parts:
    x, y, ones = a.view(site.result), b.view(site.result), np.uint64(site.result.ones)
    low, high = (x.low + y.low, x.high + y.high) if sign > 0 else (x.low - y.high, x.high - y.low)
    return (x._replace(low=low & ones, high=high & ones).opened(x.span > ones - y.span),)


def _edges(value: Enclosure) -> set[int]:
    """Where one field ends and the next begins."""
    if (mask := _uniform(value)) is None:
        return set(np.cumsum([type.width for type in value.layout]).tolist())
    edges = {bit for bit in range(1, value.width) if mask >> bit & 1 != mask >> bit - 1 & 1}
    return edges if len(edges) <= _MOST_EDGES else set()


def _open_bits(x: Interval) -> Bits:
    """All bits from the highest in which two of its integers differ."""
    _, low, high, _ = x.unwrapped(signed=False)
    differ = low ^ high
    for shift in (1, 2, 4, 8, 16, 32):
        differ = as_bits(differ | differ >> shift)
    return differ


def may_overlap(site: Site, a: Enclosure, b: Enclosure) -> Mask:
    """Where `or disjoint` may be poison."""

    def possible_ones(value: Enclosure) -> Bits:
        ones, start = filled(0, len(value.wild)), 0
        for part in value.parts:
            x = merged([part], integer(part.type.width))
            ones, start = as_bits(ones | (x.low | _open_bits(x)) << start), start + part.type.width
        return ones

    return possible_ones(a) & possible_ones(b) > 0


def _bitwise(op: Op, a: Enclosure, b: Enclosure) -> Parts:
    parts: Parts = ()
    for start, end in pairwise(sorted({0, a.width, *_edges(a), *_edges(b)})):
        parts += _bitwise_field(
            op, integer(end - start).ones, a.field(start, end - start), b.field(start, end - start)
        )
    return parts


def _bitwise_field(op: Op, ones: int, a: Parts, b: Parts) -> Parts:
    type, neutral = integer(ones.bit_length()), ones if op.name == "and" else 0
    x, y = merged(a, type), merged(b, type)
    for each, rest in ((x, b), (y, a)):
        if (each.low == neutral).all() and (each.high == neutral).all():
            return rest
    x_open, y_open, site = _open_bits(x), _open_bits(y), Site((type, type), type)
    corners = [
        op.compute[0](site, p, q)
        for p in (x.low & ~x_open, x.low | x_open)
        for q in (y.low & ~y_open, y.low | y_open)
    ]
    result = x._replace(low=np.bitwise_and.reduce(corners), high=np.bitwise_or.reduce(corners))
    for each, other in ((x, y), (y, x)):
        result = either(each.is_point & (each.low == neutral), other, result)
        if op.name == "xor":
            inverted = other._replace(low=as_bits(other.high ^ ones), high=as_bits(other.low ^ ones))
            result = either(each.is_point & (each.low == ones), inverted, result)
    return (result,)


_RULES: dict[str, Callable[..., Parts | None]] = {
    "zext": _zext,
    "trunc": _trunc,
    "shl": _shl,
    "lshr": _lshr,
    "llvm.fshl": _fshl,
    "llvm.fshr": _fshr,
    "llvm.amdgcn.perm": _perm,
    "add": _sum,
    "sub": lambda site, a, b: _sum(site, a, b, -1),
}


def wired(op: Op, site: Site, operands: Sequence[Enclosure]) -> Parts | None:
    """None for an operation that has no rule here, or none for these operands."""
    if op.name in ("and", "or", "xor"):
        return _bitwise(op, *operands)
    return _RULES[op.name](site, *operands) if op.name in _RULES else None
