"""Ways to build a value that make related operands likely.

Compilers fold operations whose operands are related: two negations, a select of what was just compared, a
conversion and its inverse. Independent draws rarely give those. A policy fixes only the relation. Its
operations, types, constants and operands are still drawn, so that it reaches a whole family of folds.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from fuzzer.floats.rounding import round_real
from fuzzer.generate.expression import Expression
from fuzzer.generate.producers import Typing, typings
from fuzzer.generate.profile import CONVERSIONS, EXTREMES, RESIZES
from fuzzer.ir.model import Const, Value, splat
from fuzzer.ir.op import Op
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import FLOATS, I1, I32, Type, vector

_CASTS = tuple(OPS[name] for name in (*CONVERSIONS, *RESIZES, "llvm.fptosi.sat", "llvm.fptoui.sat"))
_CLAMPS = ((0.0, 1.0), (0.0, 1.0), (-0.0, 1.0), (-1.0, 1.0), (2.0, 4.0))


def _with_sign_changed(e: Expression, x: Value) -> Value:
    type, how = x.type, e.rng.random()
    if not type.is_float:
        return e.flagged("sub", splat(type, 0), x) if how < 0.5 else e.flagged("xor", x, splat(type, -1))
    fmt = type.format
    if how < 0.4:
        return e.flagged("fneg", x)
    if how < 0.7:
        return e.flagged("llvm.fabs", x) if how < 0.6 else e.flagged("fneg", e.flagged("llvm.fabs", x))
    if how < 0.9:
        return e.flagged("fsub", splat(type, fmt.sign if how < 0.85 else 0), x)
    if how < 0.95:
        return e.flagged("fmul", x, splat(type, fmt.one | fmt.sign))
    return e.flagged("llvm.copysign", x, e.constants.draw(type))


def signed(e: Expression, type: Type, depth: int) -> Value:
    """A sign operation around anything."""
    return _with_sign_changed(e, e.value(type, depth - 1 if e.rng.random() < 0.4 else depth, "fneg"))


def compared(e: Expression, type: Type, depth: int) -> Value:
    """A select between what its condition compared, or values close to those."""
    rng = e.rng
    x = e.value(type, depth - 2)
    y = e.constants.draw(type) if rng.random() < 0.6 else e.value(type, depth - 2)

    def variant(value: Value) -> Value:
        how = rng.random()
        if how < 0.5:
            return value
        if isinstance(value, Const) and how < 0.75:
            return e.constants.near(value)
        if how < 0.7:
            return _with_sign_changed(e, value)
        return e.around(value, 1) if how < 0.82 else e.value(type, 0)

    tested = [x if rng.random() < 0.85 else _with_sign_changed(e, x), y if rng.random() < 0.9 else x]
    if rng.random() < 0.2:
        tested.reverse()
    condition = e.flagged("fcmp" if type.is_float else "icmp", *tested, type=type.shaped(I1))
    arms = [variant(x), variant(y if rng.random() < 0.75 else x)]
    rng.shuffle(arms)
    return e.flagged("select", condition, *arms, type=type)


def _bounds(e: Expression, type: Type) -> list[Value]:
    """A lower and an upper bound: often those of the hardware's clamp, or of a narrower type."""
    rng, scalar = e.rng, type.scalar
    if rng.random() < 0.5:
        return [e.constants.draw(type) if rng.random() < 0.6 else e.value(type, 0) for _ in range(2)]
    if type.is_float:
        ends = round_real(scalar.format, np.array(rng.choice(_CLAMPS))).tolist()
    else:
        power = 1 << rng.choice((scalar.width // 2, scalar.width // 4, rng.randrange(scalar.width)))
        ends = [0, power - 1] if rng.random() < 0.5 else [-power // 2 & scalar.ones, (power - 1) // 2]
    return [e.constants.of(type, *[end] * len(type.scalars)) for end in ends]


def clamped(e: Expression, type: Type, depth: int) -> Value:
    """A chain of minima and maxima."""
    rng, x, (low, high) = e.rng, e.value(type, depth - 1, "llvm.minnum"), _bounds(e, type)
    if type.is_float and type.kind != "vector" and rng.random() < 0.25:
        return e.flagged(EXTREMES[-1], *rng.sample((x, low, high), 3))
    families = ("{}num", "{}num", "{}imum", "{}imumnum") if type.is_float else ("s{}", "u{}")
    family = rng.choice(families)
    for end, bound in rng.sample((("max", low), ("min", high)), 2):
        end = end if rng.random() < 0.75 else rng.choice(("min", "max"))
        family = family if rng.random() < 0.85 else rng.choice(families)
        x = e.flagged(f"llvm.{family.format(end)}", x, bound)
    return x


@cache
def _casts_to(type: Type) -> list[tuple[Op, Typing]]:
    return [(op, typing) for op in _CASTS for typing in typings(op, type)]


def _cast(e: Expression, x: Value, type: Type) -> Value:
    return e.flagged(
        e.rng.choice([op.name for op, t in _casts_to(type) if t.operands[0] == x.type]), x, type=type
    )


def _other_type(e: Expression, type: Type) -> Type:
    """Of the same shape, and more often than not of the same sort."""
    options = [typing.operands[0] for _, typing in _casts_to(type)]
    weights = [e.profile.scalars[o.scalar] * (4 if o.is_float == type.is_float else 1) for o in options]
    return e.rng.choices(options, [weight + 1e-9 for weight in weights])[0]


def converted(e: Expression, type: Type, depth: int) -> Value:
    """A chain of conversions, often there and back, perhaps with an operation at its far end."""
    middle = _other_type(e, type)
    start = type if e.rng.random() < 0.5 else _other_type(e, middle)

    def operand(wanted: Type) -> Value | None:
        fits = wanted == middle and e.rng.random() < 0.8
        return _cast(e, e.value(start, depth - 2), middle) if fits else None

    if middle.scalar != I1 and e.rng.random() < 0.5:
        return _cast(e, e.operation(e.draw_op(middle), middle, 1, feed=operand), type)
    return _cast(e, _cast(e, e.value(start, depth - 1), middle), type)


def mixed(e: Expression, type: Type, depth: int) -> Value:
    """An operation with operands from other formats, whose conversions a back end would rather skip.
    Each pair of formats takes its own path there, so none is favoured."""
    formats = [
        each for each in FLOATS.values() if each.width != type.scalar.width and e.profile.scalars[each]
    ]

    def operand(wanted: Type) -> Value | None:
        if wanted != type or not formats or e.rng.random() < 0.35:
            return None
        return _cast(e, e.value(type.shaped(e.rng.choice(formats)), depth - 2), type)

    return e.operation(e.draw_evenly(type, operands=2), type, 1, feed=operand)


def reinterpreted(e: Expression, type: Type, depth: int) -> Value:
    """An operation on the value's bits as another type, and back."""
    (other,) = e.draw_typing(OPS["bitcast"], type).operands
    bits = e.flagged("bitcast", e.value(type, depth - 1), type=other)
    changed: Value
    if other.is_int and e.rng.random() < 0.5:
        # The masks that do to an integer what a sign operation does to a float.
        step = min(type.scalar.width, other.scalar.width)
        signs = sum(1 << bit for bit in range(step - 1, other.scalar.width, step))
        mask = e.rng.choice((signs, ~signs, 1 << other.scalar.width - 1, 1 << step - 1))
        changed = e.flagged(e.rng.choice(("and", "or", "xor")), bits, splat(other, mask))
    else:
        changed = _with_sign_changed(e, bits) if e.rng.random() < 0.3 else e.around(bits, 1)
    return e.flagged("bitcast", changed, type=type)


def signed_in_part(e: Expression, type: Type, depth: int) -> Value:
    """A sign operation that reaches only some elements, or the bits as those of other floats. A back end
    folds it into a modifier, which must reach the same."""
    rng = e.rng
    others = [t.operands[0] for t in typings(OPS["bitcast"], type) if t.operands[0].is_float]
    if others and (not type.is_float or not type.count or rng.random() < 0.6):
        return e.flagged("bitcast", _with_sign_changed(e, e.value(rng.choice(others), depth - 2)), type=type)
    x = e.value(type, depth - 2)
    period, count = rng.choice((2, 2, 4, type.count)), type.count
    changed = [rng.random() < 0.5 for _ in range(period)]
    mask = Const(vector(I32, count), tuple(at + count * changed[at % period] for at in range(count)))
    return e.flagged("shufflevector", x, _with_sign_changed(e, x), mask)


def _alike(e: Expression, depth: int, user: str) -> Callable[[Type], Value | None]:
    """Makes operands that mostly come from one operation on one set of types."""
    chosen: dict[Type, tuple[Op, Typing]] = {}

    def operand(type: Type) -> Value | None:
        if type not in chosen:
            op = e.draw_op(type, user)
            chosen[type] = op, e.draw_typing(op, type)
        op, typing = chosen[type]
        return e.operation(op, type, depth, typing=typing) if e.rng.random() < 0.85 else None

    return operand


def fed_alike(e: Expression, type: Type, depth: int) -> Value:
    """f(g(x), g(y)), which a compiler would rather have as g(f(x, y))."""
    op = e.draw_op(type)
    return e.operation(op, type, 1, feed=_alike(e, max(depth - 2, 1), op.name))


def assembled(e: Expression, type: Type, depth: int) -> Value:
    """A vector that is built from scalars, which the back end packs."""
    make, whole = _alike(e, max(depth - 2, 1), ""), type.count <= 4 and e.rng.random() < 0.6
    built: Value = splat(type, "poison") if whole else e.constants.draw(type)
    for index in range(type.count) if whole else e.rng.sample(range(type.count), type.count // 2):
        element = make(type.scalar) or e.value(type.scalar, 0)
        built = e.flagged("insertelement", built, element, splat(I32, index))
    return built


def repeated(e: Expression, type: Type, depth: int) -> Value:
    """f(f(x, a), b), whose constants a compiler would rather join."""
    op, x = e.draw_op(type), e.value(type, depth - 2)
    for _ in range(2):
        x = e.around(x, 1, op, constants=0.75)
    return x


def folded(e: Expression, type: Type, depth: int) -> Value:
    """An operation on constants alone. A rare one has as much folding code as a common one."""
    with e.preferring_constants(1.0):
        return e.operation(e.draw_evenly(type), type, 1)


def narrow(e: Expression, type: Type, depth: int) -> Value:
    """An integer with known bits, for which a narrower instruction may do."""
    rng, width, x = e.rng, type.scalar.width, e.value(type, depth - 1)
    bits = min(rng.choice((1, 8, 8, 16, 23, 24, 24, 25, 31, 32, rng.randint(1, width))), width - 1)
    spare, how = splat(type, width - bits), rng.random()
    if how < 0.55:
        return e.flagged(
            "and", x, splat(type, (1 << bits) - 1 << (rng.randrange(0, width, 8) if how < 0.15 else 0))
        )
    return e.flagged(rng.choice(("lshr", "ashr")), e.flagged("shl", x, spare) if how < 0.8 else x, spare)


class Policy(NamedTuple):
    build: Callable[[Expression, Type, int], Value]
    weight: float
    fits: Callable[[Type], bool] = lambda type: type.scalar != I1
    needs: str = ""
    """A name that `without` must not hold."""


POLICIES = (
    Policy(signed, 7, lambda type: type.is_float),
    Policy(compared, 4),
    Policy(clamped, 2),
    Policy(converted, 3),
    Policy(mixed, 3, lambda type: type.is_float),
    Policy(reinterpreted, 2, lambda type: type.scalar != I1 and bool(typings(OPS["bitcast"], type))),
    Policy(fed_alike, 3, lambda type: True),
    Policy(assembled, 3, lambda type: type.kind == "vector" and type.scalar != I1),
    Policy(repeated, 2),
    Policy(folded, 3, lambda type: True),
    Policy(narrow, 5, lambda type: type.is_int and type.scalar != I1),
)
