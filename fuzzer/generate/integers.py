"""Policies for the arithmetic of indices and packed data, for which a back end has special instructions."""

from functools import reduce

from fuzzer.generate.detours import across_lanes
from fuzzer.generate.expression import Expression
from fuzzer.ir.model import Value, splat
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import BFLOAT, HALF, I1, I8, I16, I32, Type, integer, vector

_ODD_WIDTHS = (2, 3, 4, 5, 7, 9, 12, 15, 17, 23, 24, 24, 25, 31, 33, 40, 48, 63)
_ON_ANY_WIDTH = [
    op
    for op in OPS.values()
    if op.weight
    and set(op.operand_pattern) == {"I"}
    and op.result_pattern[0] in "IB"
    and not (op.undefined or op.accepts)
]


def _extension(e: Expression, usual: str) -> str:
    return usual if e.rng.random() < 0.85 else e.rng.choice(("sext", "zext"))


def summed(e: Expression, type: Type, depth: int) -> Value:
    """A sum of products of the elements of narrower vectors."""
    rng = e.rng
    scalar = rng.choice((HALF, HALF, BFLOAT) if type.is_float else (I8, I8, I16))
    count, usual = max(32 // scalar.width, 2), rng.choice(("sext", "zext"))
    sources = [e.value(vector(scalar, count), depth - 2) for _ in range(2)]

    def factor(source: Value, index: int) -> Value:
        index = index if rng.random() < 0.85 else rng.randrange(count)
        element = e.flagged("extractelement", source, splat(I32, index), type=scalar)
        return e.flagged("fpext" if type.is_float else _extension(e, usual), element, type=type)

    times, plus = ("fmul", "fadd") if type.is_float else ("mul", "add")
    indices = rng.sample(range(count), rng.randint(2, count))
    terms: list[Value] = [e.flagged(times, *(factor(each, at) for each in sources)) for at in indices]
    terms.insert(rng.randrange(len(terms) + 1), e.value(type, 0))
    return reduce(lambda a, b: e.flagged(plus, a, b), terms)


def permuted(e: Expression, type: Type, depth: int) -> Value:
    """Bytes and halves of a few values, moved and joined."""
    rng, width = e.rng, type.scalar.width
    sources = [e.value(type, depth - 2) for _ in range(rng.choice((1, 2, 2, 3)))]
    unit, join = rng.choice((8, 8, 16)) if width > 16 else 8, rng.choice(("or", "or", "or", "xor", "add"))

    def piece(place: int) -> Value:
        x, start = rng.choice(sources), rng.randrange(0, width, unit)
        if rng.random() < 0.4:
            low = e.flagged(rng.choice(("lshr", "ashr")), x, splat(type, start))
            low = e.flagged("trunc", low, type=type.shaped(integer(unit)))
            return e.flagged("shl", e.flagged(_extension(e, "zext"), low, type=type), splat(type, place))
        shift = "shl" if place > start else rng.choice(("lshr", "ashr"))
        moved = e.flagged(shift, x, splat(type, abs(place - start)))
        return e.flagged("and", moved, splat(type, (1 << unit) - 1 << place)) if rng.random() < 0.9 else moved

    places = range(0, width, unit)
    return reduce(
        lambda a, b: e.flagged(join, a, b),
        map(piece, rng.sample(places, rng.randint(2, min(len(places), 4)))),
    )


def of_odd_width(e: Expression, type: Type, depth: int) -> Value:
    """An operation at a width that no register has, which the back end must widen."""
    rng, op = e.rng, e.rng.choice(_ON_ANY_WIDTH)
    odd = type.shaped(integer(rng.choice([each for each in _ODD_WIDTHS if each < type.scalar.width])))
    operands = [e.flagged("trunc", e.value(type, depth - 2), type=odd) for _ in op.operand_pattern]
    whole = op.instantiate({"I": odd})[0]
    result = e.flagged(op.name, *operands, type=whole)
    if whole.kind == "struct":
        field = rng.randrange(2)
        result = e.emit("extractvalue", whole.members[field], result, index=field)
    return e.flagged(rng.choice(("sext", "zext")), result, type=type)


def scaled(e: Expression, type: Type, depth: int) -> Value:
    """A value with low zeros, as a stride or a tile's start has."""
    x, count = e.value(type, depth - 1), e.rng.choice((1, 2, 3, 4, 5, 5, 6, 6, 7, 8))
    op, operand = e.rng.choice(
        (("shl", count), ("mul", e.rng.choice((1, 3, 5)) << count), ("and", -1 << count))
    )
    return e.flagged(op, x, splat(type, operand))


def in_fixed_point(e: Expression, type: Type, depth: int) -> Value:
    """Computed in a wider type, and then perhaps shifted and saturated on its way back."""
    rng, width = e.rng, type.scalar.width
    wide = type.shaped(integer(rng.choice([each for each in (16, 32, 32, 64) if each > width])))
    usual = rng.choice(("sext", "zext"))

    def operand() -> Value:
        if rng.random() < 0.3:
            return e.value(wide, depth - 2)
        return e.flagged(_extension(e, usual), e.value(type, depth - 2), type=wide)

    x = operand()
    for _ in range(rng.choice((0, 1, 1, 2))):
        x = e.flagged(
            rng.choice(("add", "sub", "mul")), x, operand() if rng.random() < 0.8 else splat(wide, 1)
        )
    if rng.random() < 0.15:
        x = e.flagged("llvm.abs", x, splat(I1, 0))
    if rng.random() < 0.6:
        count = rng.choice((1, width - 1, width, rng.randrange(wide.scalar.width)))
        x = e.flagged(rng.choice(("ashr", "lshr")), x, splat(wide, count))
    low, high = (0, (1 << width) - 1) if rng.random() < 0.5 else (-1 << width - 1, (1 << width - 1) - 1)
    bounds = [("llvm.smax", low), ("llvm.smin" if rng.random() < 0.75 else "llvm.umin", high)]
    for op, bound in rng.sample(bounds, rng.choice((0, 1, 2, 2))):
        x = e.flagged(op, x, splat(wide, bound))
    return e.flagged("trunc", x, type=type)


def carried(e: Expression, type: Type, depth: int) -> Value:
    """Sums and differences with conditions as their carries, which may come from one another."""
    rng, x = e.rng, e.value(type, depth - 2)
    for _ in range(rng.choice((1, 2, 2))):
        y = e.value(type, 0)
        result = e.flagged(rng.choice(("add", "sub")), x, y)
        tested = rng.sample((x, y, result), 2)
        condition = (
            e.flagged("icmp", *tested, type=type.shaped(I1))
            if rng.random() < 0.7
            else e.value(type.shaped(I1), 1)
        )
        carry = e.flagged(rng.choice(("zext", "zext", "sext")), condition, type=type)
        x = e.flagged(rng.choice(("add", "sub")), result if rng.random() < 0.6 else e.value(type, 0), carry)
    return x


def from_halves(e: Expression, type: Type, depth: int) -> Value:
    """An operation on integers that were each put together from two halves."""
    half = type.shaped(integer(type.scalar.width // 2))

    def whole(wanted: Type) -> Value | None:
        if wanted != type or e.rng.random() < 0.3:
            return None
        low, high = (e.flagged(_extension(e, "zext"), e.value(half, depth - 2), type=type) for _ in range(2))
        return e.flagged("or", e.flagged("shl", high, splat(type, half.scalar.width)), low)

    return e.operation(e.draw_evenly(type), type, 1, feed=whole)


def position(e: Expression, type: Type) -> Value | None:
    """Where the lane is. From the workgroup's size a compiler knows its range, and how it varies."""
    if type.count or not type.is_int or type == I1:
        return None
    return e.frame.resize(e.rng.choice(e.frame.positions), type)


def positioned(e: Expression, type: Type, depth: int) -> Value:
    """An operation on a position and an integer with known bits, often as another lane has it. A compiler
    drops that move where it believes all lanes to agree."""
    operands = [
        position(e, type),
        scaled(e, type, depth - 1) if e.rng.random() < 0.6 else e.constants.draw(type),
    ]
    e.rng.shuffle(operands)
    op = e.rng.choice(("and", "and", "or", "xor", "add", "sub", "mul", "llvm.umin"))
    result = e.flagged(op, *filter(None, operands))
    if e.is_safe or not e.is_whole_wave or e.rng.random() < 0.4:
        return result
    return e.risky(across_lanes(e.rng, e.frame, result, e.profile.without))
