"""Inputs of which the kernel says something true: by `llvm.assume`, `range`, `nofpclass` or `noundef`.

A compiler narrows and drops operations on the strength of such a fact. The input's column is made to keep it.
"""

from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Bits, Mask, arith, as_bits
from fuzzer.generate.addresses import read_in_row
from fuzzer.generate.expression import Expression
from fuzzer.generate.frame import Frame, Spread
from fuzzer.generate.inputs import tamed
from fuzzer.generate.values import edges
from fuzzer.ir.model import Value, splat
from fuzzer.ir.ops import FCMP_PREDICATES
from fuzzer.ir.promises import NO_PROMISES, Promises
from fuzzer.ir.types import I1, I32, VOID, Type

_CLASSES = (0x003, 0x003, 0x001, 0x204, 0x207, 0x060, 0x020, 0x090, 0x0F0, 0x03C, 0x03F, 0x01C, 0x3C0, 0x2F7)
_DENORMAL, _EVERY_CLASS = 0x090, 0x3FF
_SPREADS: tuple[Spread, ...] = ("lane", "lane", "group", "argument")


@cache
def _spares(scalar: Type) -> Bits:
    return tamed(scalar, as_bits(edges(scalar)), is_ordinary=False, has_snans=False)


class Fact(NamedTuple):
    holds: Callable[[Bits], Mask]
    forced: Callable[[Bits], Bits]
    """Bits that mostly keep it, from any."""
    conditions: Callable[[Frame, Value], list[Value]]
    """What to assume of a scalar."""
    promises: Promises = NO_PROMISES
    """The same, if an attribute can say it."""

    def kept_by(self, scalar: Type, bits: Bits) -> Bits:
        """The column, with a value that keeps it wherever its own does not."""
        pool = np.concatenate([self.forced(bits), _spares(scalar)])
        pool = pool[self.holds(pool)]
        return np.where(self.holds(bits), bits, pool[np.arange(len(bits)) % len(pool)])


def _in_range(rng: Random, scalar: Type) -> Fact:
    ones, width = scalar.ones, scalar.width
    span = 1 << min(rng.choice((1, 4, 7, 8, 10, 15, 16, 23, 24, 24, 31, 32, rng.randrange(width))), width - 1)
    span -= rng.randrange(span) if rng.random() < 0.2 else 0
    low = rng.choice((0, 0, 0, 1, -span // 2, -span // 2, -span, rng.choice(edges(scalar)))) & ones
    high, is_one_test = low + span & ones, rng.random() < 0.5

    def conditions(frame: Frame, x: Value) -> list[Value]:
        sign = 1 << width - 1
        if not low or is_one_test or not (low < high or low ^ sign < high ^ sign):
            return [frame.compare("ult", frame.sub(x, low) if low else x, span)]
        order = "u" if low < high else "s"
        return [frame.compare(f"{order}ge", x, low), frame.compare(f"{order}lt", x, high)]

    def forced(bits: Bits) -> Bits:
        mixed = bits * np.uint64(0x9E3779B97F4A7C15) + np.arange(len(bits), dtype=np.uint64) * np.uint64(
            0x9E3779B1
        )
        offset = np.where(
            mixed >> 62 == 0, np.uint64(span - 1) - (mixed >> 8) % min(span, 3), (mixed >> 8) % span
        )
        return as_bits(offset + np.uint64(low) & ones)

    return Fact(
        lambda bits: bits - np.uint64(low) & ones < span, forced, conditions, Promises(((low, high),))
    )


def _known_bits(rng: Random, scalar: Type) -> Fact:
    count = rng.randrange(1, scalar.width)
    mask = (
        rng.choice(((1 << count) - 1, -1 << count, 1 << count, rng.getrandbits(scalar.width))) & scalar.ones
    )
    known = mask & rng.choice((0, 0, -1, rng.getrandbits(scalar.width)))
    return Fact(
        lambda bits: np.equal(bits & mask, known),
        lambda bits: as_bits(bits & (scalar.ones ^ mask) | known),
        lambda frame, x: [frame.compare("eq", frame.and_(x, mask), known)],
    )


def _in_classes(rng: Random, scalar: Type) -> Fact:
    banned = rng.choice(_CLASSES) if rng.random() < 0.8 else rng.randrange(1, _EVERY_CLASS)
    return Fact(
        lambda bits: np.equal(scalar.format.classify(bits) & banned, 0),
        lambda bits: as_bits(bits ^ scalar.format.sign),
        lambda frame, x: [frame.apply("llvm.is.fpclass", x, splat(I32, banned ^ _EVERY_CLASS))],
        Promises(nofpclass=banned),
    )


def _compared(rng: Random, scalar: Type) -> Fact:
    """No denormal takes part, since a comparison may flush it."""
    fmt, predicate, of_size = scalar.format, rng.randrange(1, 15), rng.random() < 0.3
    bound = rng.choice((0, 0, fmt.inf, fmt.one, fmt.one | fmt.sign, fmt.min_normal, fmt.max_finite))

    def holds(bits: Bits) -> Mask:
        tested = as_bits(bits & fmt.magnitude) if of_size else bits
        is_true: Mask = arith.compare(fmt, tested, as_bits([bound]), predicate)
        return np.where(fmt.classify(bits) & _DENORMAL, False, is_true)

    def conditions(frame: Frame, x: Value) -> list[Value]:
        return [
            frame.compare(FCMP_PREDICATES[predicate], frame.apply("llvm.fabs", x) if of_size else x, bound)
        ]

    return Fact(holds, lambda bits: as_bits(bits ^ fmt.sign), conditions)


def promised(e: Expression, type: Type) -> Value | None:
    """An input of its own, with a fact."""
    rng, frame, scalar, without = e.rng, e.frame, type.scalar, e.profile.without
    if scalar == I1:
        return None
    sorts = (
        (_in_classes, _in_classes, _compared)
        if type.is_float
        else (_in_range, _in_range, _in_range, _known_bits)
    )
    fact, spread = rng.choice(sorts)(rng, scalar), rng.choice(_SPREADS)
    if type.is_float and not fact.holds(_spares(scalar)).any():
        return None
    has_attribute = "LLVM 19" not in without and (spread == "argument" or type.is_int)
    is_assumed = not (has_attribute and any(fact.promises)) or (not type.count and rng.random() < 0.4)
    if is_assumed and type.count:
        return None
    promises = NO_PROMISES if is_assumed else fact.promises._replace(noundef=rng.random() < 0.5)
    keep = partial(fact.kept_by, scalar)
    if spread == "argument":
        value: Value = frame.own_argument(type, keep, promises)
    else:
        value = read_in_row(e, type, spread, keep, promises)
    for condition in fact.conditions(frame, value) if is_assumed else ():
        frame.emit("llvm.assume", VOID, condition)
    return value
