"""What `reassoc` allows: the error of a sum or product in any order. The bound is our own."""

from collections.abc import Sequence

import numpy as np

from fuzzer.floats import Mask
from fuzzer.ir.types import Type
from fuzzer.oracle.bounds.enclosure import Enclosure, Terms, terms_of
from fuzzer.oracle.bounds.errors import least_normal, widened
from fuzzer.oracle.bounds.interval import Interval, either

REARRANGED = ("fadd", "fsub", "fmul", "fdiv", "fma", "fmuladd")
_CARRIERS = ("fneg", "fabs", "fpext")


def _sum(a: Terms, b: Terms) -> Terms:
    """The peaks add up, since `x + x` may become a product with 2."""
    return Terms(a.size + b.size, a.peak + b.peak, a.steps + b.steps + 1, a.allowed + b.allowed)


def _product(a: Terms, b: Terms) -> Terms:
    return Terms(a.size * b.size, a.peak * b.peak, a.steps + b.steps + 1, np.zeros_like(a.size))


def _reciprocal(terms: Terms, divisor: Interval) -> Terms:
    size = 1 / np.where(divisor.has_zero, 0, np.abs(divisor.ends).min(axis=0))
    return Terms(size, terms.peak * np.maximum(size, 1), terms.steps, terms.allowed)


_MOST_STEPS = 1 << 16
"""A value that is used twice counts twice, so a loop may double the count."""


@np.errstate(all="ignore")
def terms_after(name: str, types: Sequence[Type], operands: Sequence[Enclosure]) -> Terms | None:
    """Of the result of an operation, by its short name. None where it starts afresh."""
    if name in _CARRIERS:
        return operands[0].terms
    if name not in REARRANGED:
        return None
    a, b, *addend = map(terms_of, operands, types)
    if name in ("fadd", "fsub"):
        found = _sum(a, b)
    else:
        found = _product(a, _reciprocal(b, operands[1].view(types[1])) if name == "fdiv" else b)
    found = _sum(found, addend[0]) if addend else found
    return found._replace(steps=min(found.steps, _MOST_STEPS))


@np.errstate(all="ignore")
def rearranged(floats: Interval, terms: Terms, flushes: bool) -> tuple[Interval, Terms, Mask]:
    """The result and its terms, and where some arrangement meets a NaN or an infinity."""
    fmt = floats.type.format
    last_place = 2.0**-fmt.mantissa_bits
    # A part that underflows loses its last place, or all of itself, before the rest multiplies it.
    underflow = least_normal(fmt) * (1 if flushes else last_place) * terms.peak
    needed = terms.steps * (last_place * terms.size + underflow)
    # Past this, a part may overflow, or a divisor be denormal.
    overflows = ~((terms.peak + needed) * least_normal(fmt) < 1)
    wider = either(overflows, floats, widened(floats, np.maximum(needed - terms.allowed, 0)))
    return wider, terms._replace(allowed=np.maximum(needed, terms.allowed)), overflows
