"""An operation of the table, on intervals: its own arithmetic, tried at their ends."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Bits, Mask
from fuzzer.ir.op import Op, Site
from fuzzer.oracle.bounds.interval import Interval, around, nowhere
from fuzzer.oracle.lanes import truncated


class Shape(NamedTuple):
    """Says that an operation is monotonic in each operand while the others stay, and with what exceptions."""

    turns_at_zero: bool = False
    """It is so only on each side of zero."""
    ignores_nans: bool = False
    """A NaN operand may give a number."""
    signed: bool = False
    """How its integers are ordered."""
    breaks: Callable[..., Mask] | None = None
    """`breaks(*operands)`: where it is not."""


def _zero_times_infinity(a: Interval, b: Interval, *_: Interval) -> Mask:
    if not (a.has_infinity | b.has_infinity).any():
        return nowhere(len(a.low))
    meet = a.has_zero & b.has_infinity | a.has_infinity & b.has_zero
    return meet & ~(a.is_point & b.is_point)


def _indeterminate_quotient(a: Interval, b: Interval) -> Mask:
    return (a.has_zero & b.has_zero | a.has_infinity & b.has_infinity) & ~(a.is_point & b.is_point)


def _changes_exponent(a: Interval) -> Mask:
    low, high = a.ends
    changes: Mask = np.frexp(low)[1] != np.frexp(high)[1]
    return changes | a.nan | a.has_zero | a.has_infinity


def _passes_an_integer(a: Interval) -> Mask:
    low, high = a.ends
    passes: Mask = (np.floor(low) != np.floor(high)) & ~a.only_nan
    return passes


def _named(shape: Shape, names: str) -> dict[str, Shape]:
    return dict.fromkeys(names.split(), shape)


_SHAPES = {
    **_named(Shape(), "fadd fsub fneg fpext fptrunc uitofp canonicalize minimum maximum cvt.pkrtz"),
    **_named(Shape(), "floor ceil trunc rint nearbyint roundeven round umin umax uadd.sat usub.sat"),
    **_named(Shape(signed=True), "sitofp ldexp smin smax sadd.sat ssub.sat sext ashr"),
    **_named(Shape(breaks=_zero_times_infinity), "fmul fma fmuladd"),
    **_named(Shape(turns_at_zero=True), "fabs sqrt rcp"),
    **_named(Shape(ignores_nans=True), "minimumnum maximumnum fmed3 fptoui fptoui.sat"),
    **_named(Shape(ignores_nans=True, signed=True), "fptosi fptosi.sat"),
    **_named(Shape(turns_at_zero=True, ignores_nans=True), "minnum maxnum copysign fmul.legacy"),
    "fdiv": Shape(turns_at_zero=True, breaks=_indeterminate_quotient),
    "frexp": Shape(signed=True, breaks=_changes_exponent),
    "fract": Shape(breaks=_passes_an_integer),
}
"""By short name. For any other operation, the ends tell all only where there is nothing between them."""
_NARROWING = Shape(turns_at_zero=True)


def samples(operand: Interval, shape: Shape) -> list[Bits]:
    """The values to try."""
    if operand.type.is_int:
        operand = operand.unwrapped(shape.signed)
        return [operand.low] if np.array_equal(operand.low, operand.high) else [operand.low, operand.high]
    fmt, (_, low, high, nan) = operand.type.format, operand
    found = [low] if low is high or ((low == high) | operand.only_nan).all() else [low, high]
    if shape.turns_at_zero and (crosses := operand.has_both_signs).any():
        found += [np.where(crosses, np.uint64(zero), low) for zero in (0, fmt.sign)]
    if shape.ignores_nans and nan.any():
        found += [np.where(nan, np.uint64(each), low) for each in (fmt.qnan, fmt.sign | fmt.inf | 1)]
    return found


def at_corners(op: Op, field: int, site: Site, operands: Sequence[Interval]) -> Interval:
    """Every result that the operation's row gives on these operands."""
    narrows = op.name.startswith("narrow.")
    shape = _NARROWING if narrows else _SHAPES.get(op.short_name)
    tried = shape or Shape(ignores_nans=True)
    corners = list(product(*(samples(each, tried) for each in operands)))
    values = (
        truncated(rule(site, *x), site.result.ones) for rule in (op.compute[field], *op.also) for x in corners
    )
    result = around(site.result, values, tried.signed)
    if site.result.is_float and not tried.ignores_nans:
        result = result._replace(nan=np.any([result.nan, *(each.nan for each in operands)], axis=0))
    if shape is None:
        return result.opened(np.any([each.nan | _has_inside(each) for each in operands], axis=0))
    if shape.breaks:
        result = result.opened(shape.breaks(*operands) & ~np.all([x.is_point for x in operands], axis=0))
    return result.opened(_may_skip_codes(result, *operands)) if narrows else result


def _may_skip_codes(codes: Interval, value: Interval, *others: Interval) -> Mask:
    """A small format's codes follow the magnitude, but those of a NaN and of zero may lie anywhere."""
    low, high = np.abs(value.ends)
    is_wide = value.has_both_signs | (low > 2 * high) | (high > 2 * low)
    skips: Mask = value.nan | (codes.span > 1) | (codes.span > 0) & is_wide
    for each in others:
        skips |= ~each.is_point
    return skips


def _has_inside(operand: Interval) -> Mask:
    wraps = operand.wraps(signed=False) if operand.type.is_int else False
    return (operand.span > 1) | wraps


_CONVEX = {"nuw": False, "nsw": True, "nneg": True, "samesign": False, "": False}
"""The flags whose condition holds for all integers between two that it holds for, and in which order."""
_SHAPELESS_POISON = ("abs", "ctlz", "cttz")


def may_be_undefined(
    op: Op, field: int, site: Site, flags: Sequence[str], operands: Sequence[Interval]
) -> Mask:
    """Where the row may call the result poison or unspecified."""
    conditions = [(flag, rule) for flag, rule in op.poison.items() if not flag or flag in flags]
    if op.unspecified and field == len(op.compute) - 1:
        conditions.append(("", op.unspecified))
    found = nowhere(len(operands[0].low))
    for flag, rule in conditions:
        shape = Shape(ignores_nans=True, signed=_CONVEX.get(flag, False))
        for corner in product(*map(partial(samples, shape=shape), operands)):
            found = found | (rule(site, *corner) > 0)
        if flag not in _CONVEX or op.short_name in _SHAPELESS_POISON:
            found = found | np.any([~each.is_point for each in operands], axis=0)
    return found
