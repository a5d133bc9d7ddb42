"""Policies that take vectors apart and put them together, which a GPU does within and across registers."""

import itertools
from collections.abc import Iterator, Sequence
from functools import partial

from fuzzer.generate.expression import Expression
from fuzzer.ir.model import Const, Element, Value, splat
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import HALF, I1, I8, I16, I32, Type, integer, vector

_LONG = (4, 6, 8, 8, 12, 16)


def _shuffle(e: Expression, first: Value, second: Value, picks: Sequence[Element]) -> Value:
    mask = Const(vector(I32, len(picks)), tuple(picks))
    return e.emit("shufflevector", vector(first.type.scalar, len(picks)), first, second, mask)


def _picks(e: Expression, count: int, among: int) -> list[int]:
    """Runs, strides, reversals and repeats, with perhaps one element astray."""
    rng = e.rng
    start, step = rng.randrange(among), rng.choice((1, 1, 1, 2, -1, 0, among // 2))
    picks = [(start + step * at + at // 2 * (step == among // 2)) % among for at in range(count)]
    if rng.random() < 0.3:
        picks[rng.randrange(count)] = rng.randrange(among)
    return picks


def _lengths(e: Expression, lengths: Sequence[int]) -> list[int]:
    return [each for each in lengths if each % 3 or "three elements" not in e.profile.without]


def sliced(e: Expression, type: Type, depth: int) -> Value:
    """A part of a longer vector, of which a compiler need compute only that."""
    long = vector(type.scalar, e.rng.choice([n for n in _lengths(e, _LONG) if n * type.scalar.width <= 256]))
    whole = e.value(long, min(depth - 1, 2))
    if not type.count:
        return e.flagged("extractelement", whole, splat(I32, e.rng.randrange(long.count)), type=type)
    return _shuffle(e, whole, e.value(long, 0), _picks(e, type.count, 2 * long.count))


def joined(e: Expression, type: Type, depth: int) -> Value:
    """The bits of narrower elements, side by side, from two vectors or from scalars."""
    rng = e.rng
    scalar = rng.choice([each for each in (I8, I16, HALF, I32) if each.width < type.width])
    if type.width % scalar.width or (count := type.width // scalar.width) > 16:
        return e.value(type, depth - 1)
    built: Value
    if count <= 4 and rng.random() < 0.5:
        built = e.value(vector(scalar, count), 0)
        for at in rng.sample(range(count), rng.randint(1, count)):
            built = e.flagged("insertelement", built, e.value(scalar, depth - 2), splat(I32, at))
    else:
        part = vector(scalar, rng.choice((2, 4)))
        first, second = (e.value(part, depth - 2) for _ in range(2))
        built = _shuffle(e, first, second, _picks(e, count, 2 * part.count))
    return built if built.type == type else e.flagged("bitcast", built, type=type)


def by_mask(e: Expression, type: Type, depth: int) -> Value:
    """Conditions as the bits of an integer, or such bits as conditions."""
    count = type.count or e.rng.choice((2, 4, 8))
    bits, conditions = integer(count), vector(I1, count)
    if not type.count:
        mask = e.flagged("bitcast", e.value(conditions, 1), type=bits)
        return mask if bits == type else e.flagged(e.rng.choice(("zext", "sext")), mask, type=type)
    mask = e.flagged("trunc", e.value(I32, depth - 2), type=bits)
    chosen = e.flagged("bitcast", mask, type=conditions)
    return e.flagged("select", chosen, e.value(type, depth - 2), e.value(type, 0), type=type)


def element_by_element(e: Expression, type: Type, depth: int) -> Value:
    """One or two operations on the elements of vectors, as a compiler would rather do on them whole."""
    rng, scalar = e.rng, type.scalar
    ops = [op for op in (e.draw_op(scalar) for _ in range(2)) if op.name != "phi"] or [OPS["freeze"]]
    typed = [(op, e.draw_typing(op, scalar)) for op in ops[: rng.choice((1, 1, 2))]]
    sources: dict[tuple[Type, int], Value] = {}

    def element(at: int, positions: Iterator[int], wanted: Type) -> Value | None:
        if wanted.count or wanted == I1 or rng.random() < 0.1:
            return None
        if (key := (wanted, next(positions))) not in sources:
            sources[key] = e.value(vector(wanted, type.count), depth - 3)
        index = at if rng.random() < 0.8 else rng.randrange(type.count)
        return e.flagged("extractelement", sources[key], splat(I32, index), type=wanted)

    built: Value = splat(type, "poison")
    for at in range(type.count):
        op, typing = typed[at % len(typed)]
        result = e.operation(op, scalar, 1, typing=typing, feed=partial(element, at, itertools.count()))
        built = e.flagged("insertelement", built, result, splat(I32, at))
    return built
