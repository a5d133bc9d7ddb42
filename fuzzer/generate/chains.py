"""Short chains of operations, dense in what a fold asks for: flags, special constants and denormal modes.

Most folds look at two or three operations and need several of those at once. In a deep expression they seldom
meet, and the next operation hides a wrong zero or a NaN's sign. The end of a chain is stored as it is.
"""

from dataclasses import replace
from functools import cache
from random import Random

from fuzzer.generate.expression import Expression
from fuzzer.generate.profile import Profile, draw_modes, swarmed
from fuzzer.ir.model import Const, Ref, Value
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, I1, I8, I16, I32, I64, Type

_SCALARS = {HALF: 6.0, FLOAT: 6.0, BFLOAT: 2.5, DOUBLE: 2.5, I1: 0.4, I8: 0.7, I16: 1.2, I32: 2.0, I64: 1.0}
_FLAGS = {"nnan": 0.8, "ninf": 0.8, "nsz": 0.8, "contract": 0.4}
"""Each with the share of cases that use it. What `contract` allows takes the longest to judge."""


@cache
def _specials(scalar: Type) -> tuple[int, ...]:
    """The floats by which an operation is simplified, or its result's class is known."""
    fmt = scalar.format
    sizes = (0, 0, 0, fmt.one, fmt.one, fmt.inf, fmt.inf, 1, fmt.min_normal)
    return tuple(size | sign for size in sizes for sign in (0, fmt.sign))


def _constant(e: Expression, type: Type) -> Const:
    if not type.is_float or e.rng.random() < 0.35:
        return e.constants.draw(type)
    return e.constants.of(type, *[e.rng.choice(_specials(type.scalar))] * len(type.scalars))


def _side_operand(e: Expression, type: Type) -> Value:
    how, earlier = e.rng.random(), [each for each in e.values if isinstance(each, Ref) and each.type == type]
    if type.scalar == I1:
        return e.value(type, 0)
    if how < 0.5:
        return _constant(e, type)
    if how < 0.7 and earlier:
        return e.rng.choice(earlier)
    e.values.append(e.input(type))
    return e.values[-1]


def chained(e: Expression, type: Type, depth: int) -> Value:
    """Each operation reads the one before it, and otherwise only constants, inputs and earlier links."""
    if depth <= 0 and type.scalar != I1:
        e.values.append(e.input(type))
        return e.values[-1]
    op = e.draw_op(type)
    typing = e.draw_typing(op, type)
    # An operand that the operation draws for itself, such as a shift's count, takes no turn.
    is_second = typing.operands[1:2] == typing.operands[:1] and e.rng.random() < 0.3
    turns = [True, False] if is_second else [True]

    def operand(wanted: Type) -> Value:
        return chained(e, wanted, depth - 1) if turns and turns.pop() else _side_operand(e, wanted)

    return e.operation(op, type, 1, typing=typing, feed=operand)


def for_chains(rng: Random, profile: Profile) -> Profile:
    """A rare operation has as many folds as a common one, so the weights are nearer to even."""
    flags = {"contract": _FLAGS["contract"]} if "lone flags" in profile.without else _FLAGS
    return replace(
        profile,
        ops={op: swarmed(rng, op.weight**0.5, 0.2) * (op.name != "phi") for op in profile.ops},
        scalars={each: weight * bool(profile.scalars[each]) for each, weight in _SCALARS.items()},
        attributes=draw_modes(rng, profile.without, flushing=0.5, lopsided=0.3),
        depth=3,
        vectors=min(profile.vectors, 0.25),
        policies=0.95,
        fast_math=tuple(flag for flag, share in flags.items() if rng.random() < share),
        flags=rng.choice((0.0, 0.15, 0.3, 0.5)),
        uniform=min(profile.uniform, 0.1),
    )
