"""Short chains of operations, dense in what a fold asks for: flags, special constants and denormal modes.

Most folds look at two or three operations and need several of those at once. In a deep expression they seldom
meet, and the next operation hides a wrong zero or a NaN's sign. The end of a chain is stored as it is.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from random import Random

from fuzzer.generate.expression import Expression
from fuzzer.generate.profile import CONVERSIONS, EXTREMES, Profile, Spacing, draw_modes, swarmed
from fuzzer.ir.model import Const, Ref, Value
from fuzzer.ir.ops import SIGNS
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, I1, I8, I16, I32, I64, Type, integer

_SCALARS = {HALF: 6.0, FLOAT: 6.0, BFLOAT: 2.5, DOUBLE: 2.5, I1: 0.4, I8: 0.7, I16: 1.2, I32: 2.0, I64: 1.0}
_FLAGS = {"nnan": 0.8, "ninf": 0.8, "nsz": 0.8, "contract": 0.4}
"""Each with the share of cases that use it. What `contract` allows takes the longest to judge."""
_FAMILIES = (
    SIGNS,
    ("fadd", "fsub", "fmul"),
    EXTREMES,
    CONVERSIONS,
    ("select", "fcmp"),
)
"""Most folds are between these. A case favours some, so that three of them often meet."""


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


def _input(e: Expression, type: Type) -> Value:
    e.values.append(e.input(type))
    return e.values[-1]


def _side_operand(e: Expression, type: Type, constants: float = 0.5) -> Value:
    earlier = [each for each in e.values if isinstance(each, Ref) and each.type == type]
    if e.rng.random() < constants:
        return _constant(e, type)
    return e.rng.choice(earlier) if earlier and e.rng.random() < 0.3 else _input(e, type)


def _select(e: Expression, type: Type, previous: Value) -> Ref:
    """Its condition often compares what it chooses between."""
    arms = e.rng.sample((previous, _side_operand(e, type)), 2)
    tested = previous if e.rng.random() < 0.6 else _side_operand(e, type, constants=0.0)
    bound = e.rng.choice(arms) if e.rng.random() < 0.4 else _side_operand(e, type, constants=0.7)
    condition = e.flagged("fcmp" if type.is_float else "icmp", tested, bound, type=type.shaped(I1))
    return e.flagged("select", condition, *arms, type=type)


def link(e: Expression, type: Type, previous: Callable[[Type], Value]) -> Ref:
    """An operation that reads the one before it, and otherwise only constants, inputs and earlier links."""
    op = e.draw_op(type)
    if op.name == "select" and type.scalar != I1 and e.rng.random() < 0.8:
        return _select(e, type, previous(type))
    typing = e.draw_typing(op, type)
    # An operand that the operation draws for itself, such as a shift's count, takes no turn.
    is_second = typing.operands[1:2] == typing.operands[:1] and e.rng.random() < 0.3
    turns = [True, False] if is_second else [True]

    def operand(wanted: Type) -> Value:
        if turns and turns.pop():
            return previous(wanted)
        return e.value(wanted, 0) if wanted.scalar == I1 else _side_operand(e, wanted)

    return e.operation(op, type, 1, typing=typing, feed=operand)


def chained(e: Expression, type: Type, depth: int) -> Value:
    if depth <= 0 and type.scalar != I1:
        return _input(e, type)
    return link(e, type, lambda wanted: chained(e, wanted, depth - 1))


def for_chains(rng: Random, profile: Profile) -> Profile:
    """A rare operation has as many folds as a common one, so the weights are nearer to even."""
    flags = {"contract": _FLAGS["contract"]} if "lone flags" in profile.without else _FLAGS
    favoured = {name for family in _FAMILIES if rng.random() < 0.3 for name in family}
    weights = {op: op.weight**0.5 * (5 if op.name in favoured else 1) for op in profile.ops}
    return replace(
        profile,
        ops={op: swarmed(rng, weight, 0.2) * (op.name != "phi") for op, weight in weights.items()},
        scalars={each: weight * bool(profile.scalars[each]) for each, weight in _SCALARS.items()},
        attributes=draw_modes(rng, profile.without, flushing=0.5, lopsided=0.3),
        depth=3,
        vectors=min(profile.vectors, 0.25),
        policies=0.95,
        fast_math=tuple(flag for flag, share in flags.items() if rng.random() < share),
        flags=rng.choice((0.0, 0.15, 0.3, 0.5)),
        uniform=min(profile.uniform, 0.1),
    )


def for_sifting(rng: Random, profile: Profile) -> Profile:
    """Links fit together only if they have few types. Each is straight code that reads plain inputs."""
    profile = for_chains(rng, profile)
    main, *others = rng.choices(list(profile.scalars), list(profile.scalars.values()), k=3)
    favoured = {I1: 0.4, I32: 1.0, integer(main.width): 0.6, **dict.fromkeys(others, 2.0), main: 6.0}
    return replace(
        profile,
        ops={op: weight * (not op.undefined) for op, weight in profile.ops.items()},
        scalars={each: weight and favoured.get(each, 1e-3) for each, weight in profile.scalars.items()},
        lengths={rng.choices(list(profile.lengths), list(profile.lengths.values()))[0]: 1.0},
        vectors=0.8 if rng.random() < 0.15 else 0.0,
        policies=0.0,
        uniform=0.0,
        volatile=0.0,
        spacing=Spacing(),
    )
