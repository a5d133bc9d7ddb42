"""Every way to make a value of a type, read off the table of operations, and how likely each is."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, product
from random import Random
from typing import Generic, NamedTuple, TypeVar

from fuzzer.generate.calls import Call
from fuzzer.generate.profile import AFFINITY, LENGTHS, SCALAR_WEIGHTS, Profile
from fuzzer.ir.compound import REDUCTIONS
from fuzzer.ir.op import Op, Role
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import I1, I32, Type, vector

T = TypeVar("T")
_THEMED_SHARE = 0.15


class Lottery(Generic[T]):
    def __init__(self, entries: Sequence[T], weights: Sequence[float]) -> None:
        self._entries, self._bounds = entries, list(accumulate(weights))

    def draw(self, rng: Random) -> T:
        return self._entries[bisect(self._bounds, rng.random() * self._bounds[-1], hi=len(self._bounds) - 1)]


class Typing(NamedTuple):
    """One choice of an operation's types. `field` is the wanted part of a struct result."""

    result: Type
    operands: tuple[Type, ...]
    field: int = 0


def _shapes(scalar: Type) -> list[Type]:
    return [scalar, *(vector(scalar, count) for count in LENGTHS)]


def _from_signature(op: Op, wanted: Type) -> list[Typing]:
    variables = [word for word in dict.fromkeys(op.result_pattern + op.operand_pattern) if word in "FGIJ"]
    options = [[each for each in SCALAR_WEIGHTS if each.is_float == (word in "FG")] for word in variables]
    found = []
    for scalars in product(*options):
        bound = dict(zip(variables, map(wanted.shaped, scalars), strict=True))
        result, operands = op.instantiate(bound)
        # An exponent is an i32 wherever a front end makes one; and arithmetic on i1 is only logic.
        if "J" in bound and "F" in bound and bound["J"].scalar != I32:
            continue
        if op.short_name in ("lrint", "lround") and bound["I"].width < 32:
            continue
        if I1 in scalars and op.form != "cast" and op.name not in ("and", "or", "xor"):
            continue
        if op.bind(result, operands) is not None:
            found += [
                Typing(result, operands, at) for at, field in enumerate(result.results) if field == wanted
            ]
    return found


def _structural(op: Op, wanted: Type) -> Sequence[tuple[Type, ...]]:
    scalar, is_vector = wanted.scalar, wanted.kind == "vector"
    if op in REDUCTIONS:
        is_float = op.name.startswith("llvm.vector.reduce.f")
        start = [wanted] if REDUCTIONS[op] in ("fadd", "fmul") else []
        return (
            []
            if is_vector or is_float != wanted.is_float
            else [(*start, each) for each in _shapes(scalar)[1:]]
        )
    match op.name:
        case "select":
            return [(condition, wanted, wanted) for condition in dict.fromkeys((wanted.shaped(I1), I1))]
        case "bitcast":
            sources = (shape for each in SCALAR_WEIGHTS if each != I1 for shape in _shapes(each))
            return [(source,) for source in sources if source.width == wanted.width and source != wanted]
        case "extractelement":
            return [] if is_vector else [(source, I32) for source in _shapes(scalar)[1:]]
        case "insertelement":
            return [(wanted, scalar, I32)] if is_vector else []
        case "shufflevector":
            return [(source, source) for source in _shapes(scalar)[1:]] if is_vector else []
    return [(wanted,)]


@cache
def typings(op: Op, wanted: Type) -> list[Typing]:
    if op.signature:
        return _from_signature(op, wanted)
    return [Typing(wanted, operands) for operands in _structural(op, wanted)]


@cache
def _allowed(op: Op, typing: Typing, without: frozenset[str]) -> bool:
    types = (*typing.result.results, *typing.operands)
    scalars = [each.scalar.text for each in types]
    vectors = [f"<{each.scalar}>" for each in types if each.kind == "vector"]
    if "three elements" in without and any(each.count == 3 for each in types):
        return False
    return without.isdisjoint((op.name, *scalars, *(f"{op.name} {name}" for name in scalars + vectors)))


@cache
def _offered(op: Op, wanted: Type, without: frozenset[str]) -> list[Typing]:
    return [each for each in typings(op, wanted) if _allowed(op, each, without)]


@cache
def _producers(wanted: Type, safe: bool, without: frozenset[str]) -> list[Op]:
    ops = [op for op in OPS.values() if op.weight and _offered(op, wanted, without)]
    return [op for op in ops if not is_risky(op)] if safe else ops


def is_risky(op: Op) -> bool:
    """Whether its result may be poison or unspecified, or lay bare the free bits of a NaN."""
    is_by_name = isinstance(op, Call) or op.role is Role.COMPOUND
    return "" in op.poison or op.unspecified is not None or op.name == "bitcast" or is_by_name


class Producers:
    """Weighted draws of operations and their types under one profile, made as they are needed."""

    def __init__(self, profile: Profile, themed: Sequence[Op] = ()) -> None:
        """`themed` are drawn beside the operations that have a weight of their own."""
        self._profile, self._themed = profile, themed
        self._ops: dict[tuple[Type, str, bool], Lottery[Op]] = {}
        self._typings: dict[tuple[Op, Type], Lottery[Typing]] = {}
        self.scalars = Lottery(list(profile.scalars), list(profile.scalars.values()))
        self.lengths = Lottery(list(profile.lengths), list(profile.lengths.values()))

    def ops(self, wanted: Type, user: str, safe: bool) -> Lottery[Op]:
        """`user` is the operation that will read the value."""
        key = (wanted, user if user in AFFINITY else "", safe)
        if key not in self._ops:
            weights, affinity = self._profile.ops, AFFINITY.get(user, {})
            ops = _producers(wanted, safe, self._profile.without)
            own = [weights.get(op, 0.0) * affinity.get(op.name, 1.0) for op in ops]
            themed = [op for op in self._themed if self.offers(op, wanted) and not (safe and is_risky(op))]
            shares = [_THEMED_SHARE * sum(own) / len(themed) for _ in themed]
            self._ops[key] = Lottery([*ops, *themed], [*own, *shares])
        return self._ops[key]

    def all_ops(self, wanted: Type) -> list[Op]:
        return _producers(wanted, False, self._profile.without)

    def allows(self, op: Op, typing: Typing) -> bool:
        return not self._profile.without or _allowed(op, typing, self._profile.without)

    def offers(self, op: Op, wanted: Type) -> bool:
        return bool(_offered(op, wanted, self._profile.without))

    def keeps_type(self, op: Op, wanted: Type) -> bool:
        """Whether it can take a value of the type that it gives."""
        return op.name != "phi" and any(
            wanted in t.operands for t in _offered(op, wanted, self._profile.without)
        )

    def compare(self, wanted: Type) -> Op:
        return OPS["fcmp" if self.offers(OPS["fcmp"], wanted) else "icmp"]

    def typings(self, op: Op, wanted: Type) -> Lottery[Typing]:
        if (op, wanted) not in self._typings:
            options = _offered(op, wanted, self._profile.without)
            self._typings[op, wanted] = Lottery(options, [self._weight(each, wanted) for each in options])
        return self._typings[op, wanted]

    def _weight(self, typing: Typing, wanted: Type) -> float:
        first = typing.operands[0]
        reshaped = first.kind == "vector" and first.count != wanted.count
        return self._profile.scalars[first.scalar] * (
            self._profile.lengths.get(first.count, 1.0) / 20 if reshaped else 1.0
        )
