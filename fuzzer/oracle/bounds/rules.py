"""The enclosure of one scalar operation, with the freedom that its flags and the denormal mode give it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from fuzzer.floats import F16, F64, Direction, Mask, Rounding
from fuzzer.ir.op import Op, Role, Site
from fuzzer.ir.ops import OPS
from fuzzer.oracle.bounds import comparisons, tags, wiring
from fuzzer.oracle.bounds.corners import at_corners, may_be_undefined
from fuzzer.oracle.bounds.enclosure import Enclosure, chosen, joined, terms_of
from fuzzer.oracle.bounds.errors import computed_in, least_normal, widened_by_ulps, with_neighbours
from fuzzer.oracle.bounds.functions import Approximate, approximated
from fuzzer.oracle.bounds.interval import Interval, either, hull, nowhere, or_flushed, with_both_zeros
from fuzzer.oracle.bounds.rearranging import REARRANGED, rearranged, terms_after
from fuzzer.oracle.modes import Modes

_ESTIMATE_ULPS = 4
_ESTIMATE_BITS = 14
"""An estimate of our own allowing is within so many ULP, or right in so many bits."""
_FUNCTION_STEPS = 2
"""A product of roots or powers may become one, so each counts as an expression with roundings."""
_DOUBLE_RECIPROCAL_ULPS = 2**29
_ROUNDED_ONCE = ("fmul", "fptrunc")
"""Under `contract`, these still round correctly for a store. A sum may swap terms with the sum before it."""


_SUMS = ("fadd", "fsub", "fma", "fmuladd")
_OUTWARD = Rounding(Direction.DOWN), Rounding(Direction.UP)


class Licence(NamedTuple):
    """What the kernel as a whole may let the compiler do."""

    rearranges: bool = False
    """Some instruction has `reassoc`."""
    moves_terms: bool = False
    """It widens a computed value. If that is a product, `contract` moves it from one sum to the next."""


class Step(NamedTuple):
    """One scalar application of an instruction."""

    op: Op
    site: Site
    flags: Sequence[str]
    field: int = 0
    ulps: float = 0.0
    """What `!fpmath` allows."""
    contracts: bool = False
    """A use may see its result before it is rounded."""


def frees(step: Step) -> bool:
    """Whether `afn` or `arcp` means anything on this operation."""
    name, flags = step.op.short_name, step.flags
    if "afn" not in flags:
        return "arcp" in flags and name in ("fdiv", "frem")
    if name == "fptrunc":
        return step.site.f is F64 and step.site.result.width == F16.width
    return _is_function(step.op) or name in ("fdiv", "frem")


def _regroups(step: Step) -> bool:
    """Whether `reassoc` lets an operation that is no sum or product merge with the one before it, as in
    `log(exp(x))`. Only a signalling NaN makes the order of minima matter."""
    name = step.op.short_name
    merges = _is_function(step.op) or name == "ldexp" or (step.op.senses_snan and "nnan" not in step.flags)
    return merges and "reassoc" in step.flags


def _is_function(op: Op) -> bool:
    return isinstance(op, Approximate) or op.short_name == "sqrt"


def strays(step: Step) -> bool:
    """Whether `afn`, `arcp` or `reassoc` allows more than the exact sets hold."""
    return frees(step) or _regroups(step) or ("reassoc" in step.flags and step.op.short_name in REARRANGED)


class Bounds:
    def __init__(self, modes: Modes, licence: Licence) -> None:
        self._modes, self.licence = modes, licence
        self._executions = count(1)

    def enclose(self, step: Step, operands: Sequence[Enclosure]) -> Enclosure:
        result = self._math(step, operands) if step.op.role is Role.MATH else self._bits(step, operands)
        if step.op.name == "llvm.fmuladd":
            everywhere = ~nowhere(len(result.wild))
            result = chosen(everywhere, everywhere, result, self._separately(step, *operands))
        if step.site.result.is_float:
            result = replace(result, tags=tags.tags_after(next(self._executions), operands))
        return result

    def _separately(self, step: Step, a: Enclosure, b: Enclosure, addend: Enclosure) -> Enclosure:
        step = step._replace(site=step.site._replace(operands=step.site.operands[:2]))
        product = self._math(step._replace(op=OPS["fmul"]), (a, b))
        return self._math(step._replace(op=OPS["fadd"]), (product, addend))

    def _bits(self, step: Step, operands: Sequence[Enclosure]) -> Enclosure:
        op, site, flags = step.op, step.site, step.flags
        views = list(map(Enclosure.view, operands, site.operands))
        if op.name == "icmp":
            parts: tuple[Interval, ...] = (
                comparisons.compared(site.predicate, tags.same(*operands), *views),
            )
        elif op.short_name in ("is.fpclass", "class"):
            parts = (comparisons.classified(*views),)
        elif op.role is Role.SIGN:
            signs = [with_both_zeros(each) if "nsz" in flags else each for each in views]
            parts = (at_corners(op, 0, site, signs),)
        else:
            parts = wiring.wired(op, site, operands) or (at_corners(op, step.field, site, views),)
        result = joined(parts, operands)
        if "disjoint" in flags:
            return result.made_wild(wiring.may_overlap(site, *operands))
        if op.role is Role.SIGN:
            terms = terms_after(op.short_name, site.operands, operands)
            return flagged(flags, replace(result, terms=terms), views)
        return result.made_wild(may_be_undefined(op, step.field, site, flags, views))

    def _math(self, step: Step, operands: Sequence[Enclosure]) -> Enclosure:
        op, site, flags = step.op, step.site, step.flags
        used = [
            self._used(each.view(type), flags) for each, type in zip(operands, site.operands, strict=True)
        ]
        if op.name == "fcmp":
            # One use of a denormal may be flushed, and the other not.
            same = tags.same(*operands) & ~(used[0].has_zero & (site.f in self._modes.flushed_operands))
            value = comparisons.compared(site.predicate, same, *used)
        elif isinstance(op, Approximate):
            value = approximated(op, used, step.ulps, "afn" in flags)
        else:
            value = at_corners(op, step.field, site, used)
            value = _estimated(step, value, used) if site.result.is_float else value
        result = joined([value], operands).made_wild(may_be_undefined(op, step.field, site, flags, used))
        if site.result.is_float:
            result = replace(result, generous=result.generous or frees(step) or _regroups(step))
            if self.licence.rearranges:
                result = self._rearranged(step, result, operands)
            result = self._finished(step, result, used)
        if step.contracts and "ninf" in flags:
            flags = (*flags, "nnan")  # a NaN may come from an infinite factor, which fusing makes an operand
        return flagged(flags, result, used)

    def _used(self, operand: Interval, flags: Sequence[str]) -> Interval:
        if not operand.type.is_float:
            return operand
        if operand.type.format in self._modes.flushed_operands:
            operand = self._or_flushed(operand)
        return with_both_zeros(operand) if "nsz" in flags else operand

    def _or_flushed(self, floats: Interval) -> Interval:
        flushed = or_flushed(floats)
        return with_both_zeros(flushed) if floats.type.format in self._modes.positive_flushes else flushed

    def _rearranged(self, step: Step, result: Enclosure, operands: Sequence[Enclosure]) -> Enclosure:
        if _is_function(step.op):
            return replace(result, terms=terms_of(result, step.site.result)._replace(steps=_FUNCTION_STEPS))
        terms = terms_after(step.op.short_name, step.site.operands, operands)
        if not terms or terms.steps < 2 or "reassoc" not in step.flags or step.op.name == "fpext":
            return replace(result, terms=terms)
        flushes = step.site.result.format in self._modes.flushed_results
        value, terms, overflows = rearranged(result.parts[0], terms, flushes)
        return Enclosure((value,), result.wild | overflows, generous=True, terms=terms)

    def _finished(self, step: Step, result: Enclosure, used: Sequence[Interval]) -> Enclosure:
        """With what may be flushed, and what a use may see in place of the rounded result."""
        rounded = value = result.parts[0]
        if step.contracts:
            value = self._unrounded(step, value, used)
        if step.site.result.format is F16 and any(self._modes.saturations):
            rounded, value = _or_saturated(rounded), _or_saturated(value)
        if step.site.result.format in self._modes.flushed_results:
            rounded, value = self._or_flushed(rounded), self._or_flushed(value)
        is_tight = step.contracts and step.op.name in _ROUNDED_ONCE
        return replace(result, parts=(value,), rounded=rounded if is_tight else None)

    def _unrounded(self, step: Step, rounded: Interval, used: Sequence[Interval]) -> Interval:
        """With the real result, where `contract` may let a use see that."""
        name, fmt = step.op.short_name, rounded.type.format
        if name in _ROUNDED_ONCE:
            down, up = (at_corners(step.op, 0, step.site._replace(rounding=each), used) for each in _OUTWARD)
            return hull(rounded, hull(down, up))
        if name in _SUMS and set(step.flags) == {"contract"} and not self.licence.moves_terms:
            return either(_may_double(name, used), _or_saturated(rounded), rounded)
        # A reciprocal square root may stand for a root and a division, and adds its own error.
        steps = 3 if name == "fdiv" and computed_in(fmt) is fmt else 1
        return with_neighbours(rounded, _rounds(step, used), steps)


def _may_double(name: str, used: Sequence[Interval]) -> Mask:
    """Where a sum may be `x + x`. That is the product `2 * x`, which does not overflow once it is fused."""
    if name not in ("fadd", "fsub"):
        return nowhere(len(used[0].low))
    (a, b), fmt = used, used[0].type.format
    is_ruled_out = a.is_point & b.is_point & (fmt.absolute(a.low) != fmt.absolute(b.low))
    lanes: Mask = ~(is_ruled_out | a.is_point & a.has_infinity | b.is_point & b.has_infinity)
    return lanes


def _or_saturated(floats: Interval) -> Interval:
    low, high = (x - floats.type.format.is_inf(x) for x in floats[1:3])
    return hull(floats, floats._replace(low=low, high=high))


def _rounds(step: Step, operands: Sequence[Interval]) -> Mask:
    """False where an operand makes the result exact: an infinity, or a zero other than an addend of `fma`."""
    lanes = ~nowhere(len(operands[0].low))
    for each in (each for each in operands if each.type.is_float):
        fmt = each.type.format
        exact = fmt.is_inf(each.low) & each.is_point
        if len(operands) < 3:
            exact |= fmt.is_zero(each.low | each.high)
        lanes &= ~exact
    return lanes


def _estimated(step: Step, value: Interval, operands: Sequence[Interval]) -> Interval:
    """With the error that `!fpmath`, `arcp` or `afn` allows an operation of the table."""
    name, fmt, ulps = step.op.short_name, value.type.format, step.ulps
    if name == "rcp" and fmt is F64:
        return or_flushed(widened_by_ulps(value, _DOUBLE_RECIPROCAL_ULPS, _rounds(step, operands)))
    if not frees(step):
        return widened_by_ulps(value, ulps, _rounds(step, operands)) if ulps else value
    if name == "fptrunc":
        return with_neighbours(value, _rounds(step, operands))
    least = _ESTIMATE_ULPS if computed_in(fmt) is fmt else 1
    ulps = max(ulps, least, 2.0 ** (fmt.mantissa_bits - _ESTIMATE_BITS) * ("afn" in step.flags))
    value = or_flushed(widened_by_ulps(value, ulps, _rounds(step, operands)))
    return value.opened(_is_extreme(operands[-1], name == "fdiv") | (name == "frem"))


def _is_extreme(operand: Interval, is_divisor: bool) -> Mask:
    """Where it, or a divisor's reciprocal, may be denormal."""
    fmt, sizes = operand.type.format, np.abs(operand.ends)
    least = np.where(operand.has_zero, 0, sizes.min(axis=0))
    extreme: Mask = (least < least_normal(fmt)) | (sizes.max(axis=0) * least_normal(fmt) > 1) & is_divisor
    is_special = fmt.is_zero(operand.low | operand.high) | fmt.is_inf(operand.low) & operand.is_point
    return extreme & ~is_special


def flagged(flags: Sequence[str], result: Enclosure, operands: Sequence[Interval]) -> Enclosure:
    """Under `nsz`, `nnan` and `ninf`."""
    if "nsz" in flags and result.parts[0].type.is_float:
        rounded = result.rounded and with_both_zeros(result.rounded)
        result = replace(result, parts=(with_both_zeros(result.parts[0]),), rounded=rounded)
    for each in (each for each in (*result.parts, *operands) if each.type.is_float):
        if "nnan" in flags:
            result = result.made_wild(each.nan)
        if "ninf" in flags:
            result = result.made_wild(each.has_infinity)
    return result
