"""Expressions that are lifted out of one case, changed, and spliced into another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fuzzer.generate.calls import Call, drawn_as
from fuzzer.generate.expression import Expression
from fuzzer.generate.producers import Typing, typings
from fuzzer.generate.profile import LENGTHS, SCALAR_WEIGHTS
from fuzzer.ir.model import Const, Function, Instruction, Ref, Value, name_of
from fuzzer.ir.op import Op
from fuzzer.ir.ops import OPS, SHIFTS, WRITES
from fuzzer.ir.types import I1, Type

_MOST_OPERATIONS = 8


class Snippet(NamedTuple):
    """Straight-line code, whose last instruction gives the result. What it does not define is an input."""

    code: tuple[Instruction, ...]

    @property
    def type(self) -> Type:
        return self.code[-1].type

    @property
    def key(self) -> int:
        """Equal for snippets that differ only in their names."""
        numbers: dict[str, int] = {}

        def plain(value: Value) -> object:
            return (
                (numbers.setdefault(value.name, len(numbers)), value.type)
                if isinstance(value, Ref)
                else value
            )

        return hash(
            tuple((e.op, e.callee, e.predicate, *map(plain, (*e.operands, e.ref))) for e in self.code)
        )


def _is_drawable(type: Type) -> bool:
    if type.kind == "struct":
        return all(map(_is_drawable, type.members))
    return type.scalar in SCALAR_WEIGHTS and (type.kind != "vector" or type.count in LENGTHS)


def is_liftable(each: Instruction) -> bool:
    """Whether it is safe on any operands, and in any place."""
    op, types = drawn_as(each), (each.type, *(operand.type for operand in each.operands))
    computes = op and (op.weight or isinstance(op, Call) or op.name == "extractvalue") and op.name != "phi"
    return bool(computes) and not each.op.undefined and all(map(_is_drawable, types))


def snippets_in(function: Function) -> Iterator[Snippet]:
    """For each operation, it and the nearest of those that feed it. Addresses are left out."""
    liftable = {each.name: each for each in function.instructions if is_liftable(each)}
    order = {name: position for position, name in enumerate(liftable)}
    results = (each for each in function.instructions if each.op in WRITES or each.op.name == "ret")
    roots = (name_of(each.stored) for each in results if each.operands)
    wanted = function.slice(roots, lambda each: each.op.name != "getelementptr")
    for root in (each for name, each in liftable.items() if name in wanted and each.type.kind != "struct"):
        names = [root.name]
        for name in names:
            for operand in liftable[name].operands:
                is_needed = operand.type.kind == "struct" or len(names) < _MOST_OPERATIONS
                if is_needed and name_of(operand) in liftable and name_of(operand) not in names:
                    names.append(name_of(operand))
        code = [liftable[name] for name in sorted(names, key=order.__getitem__)]
        inputs = (operand for each in code for operand in each.operands if name_of(operand) not in names)
        if code[-1] is root and all(each.type.kind != "struct" for each in inputs):
            yield Snippet(tuple(code))


def mutant(e: Expression, parents: Sequence[Snippet]) -> Value:
    """One parent with a few changes. Its inputs are drawn anew, and so are the kernel's modes."""
    parent = e.rng.choice(parents)
    sites = e.rng.choices(parent.code, k=e.rng.choice((0, 1, 1, 1, 2)))
    result = _copy(e, parent, sites, parents)
    return e.around(result, 1) if result.type.scalar != I1 and (not sites or e.rng.random() < 0.2) else result


def _copy(e: Expression, snippet: Snippet, sites: Sequence[Instruction], parents: Sequence[Snippet]) -> Value:
    values: dict[str, Value] = {}

    def read(operand: Value) -> Value:
        if isinstance(operand, Const):
            return (
                e.constants.of(operand.type, *operand.elements) if operand.type.kind != "struct" else operand
            )
        if operand.name not in values:
            type = operand.type
            values[operand.name] = e.value(type, 0) if type.scalar == I1 else e.input(type)
        return values[operand.name]

    for each in snippet.code:
        operands = list(map(read, each.operands))
        op = drawn_as(each) or each.op
        if any(each is site for site in sites) and op.weight:
            values[each.name] = _changed(e, each, operands, parents)
        else:
            values[each.name] = e.emit(
                op.name,
                each.type,
                *operands,
                flags=each.flags,
                predicate=each.predicate,
                index=each.index,
                accuracy=each.accuracy,
            )
    return values[snippet.code[-1].name]


def has_fixed_operand(op: Op) -> bool:
    """Whether its last operand is a mask, an index or a count, for which not just any value will do."""
    return (
        op.name in ("shufflevector", "extractelement", "insertelement") or op in SHIFTS or "#" in op.signature
    )


def twins(each: Instruction) -> list[Op]:
    """The operations that could take its place as it stands."""
    if has_fixed_operand(each.op) or each.type.kind == "struct":
        return []
    typing = Typing(each.type, tuple(operand.type for operand in each.operands))
    fitting = (
        op for op in OPS.values() if op.weight and not op.undefined and typing in typings(op, each.type)
    )
    return [op for op in fitting if op.name != "phi" and not has_fixed_operand(op)]


def _changed(e: Expression, each: Instruction, operands: list[Value], parents: Sequence[Snippet]) -> Value:
    """With fresh flags and predicate, and another operation or operand."""
    rng, op, how = e.rng, each.op, e.rng.random()
    slot = rng.randrange(len(operands) - has_fixed_operand(op))
    old = operands[slot]
    if how < 0.3:
        op = rng.choice(twins(each) or [op])
    elif how < 0.5 and (donors := [parent for parent in parents if parent.type == old.type]):
        operands[slot] = _copy(e, rng.choice(donors), (), ())
    elif how < 0.65 and old.type.scalar != I1:
        operands[slot] = e.constants.near(old) if isinstance(old, Const) else e.constants.draw(old.type)
    elif how < 0.8 and old.type.scalar != I1:
        operands[slot] = e.around(old, 1)
    else:
        operands[slot] = e.value(old.type, rng.randrange(3), op.name)
    return e.flagged(op.name, *operands, type=each.type)
