"""Expressions that are lifted out of one case, changed, and spliced into another."""

from collections.abc import Sequence
from typing import NamedTuple

from fuzzer.generate.expression import Expression
from fuzzer.generate.producers import Typing, typings
from fuzzer.generate.profile import LENGTHS, SCALAR_WEIGHTS
from fuzzer.ir.builder import Builder
from fuzzer.ir.model import Const, Function, Instruction, Param, Ref, Value, known_bits
from fuzzer.ir.op import Op
from fuzzer.ir.ops import OPS, SHIFTS
from fuzzer.ir.types import I1, Type

_MOST_OPERATIONS = 14


class Snippet(NamedTuple):
    """Straight-line code, whose last instruction gives the result. What it does not define is an input."""

    code: tuple[Instruction, ...]

    @property
    def type(self) -> Type:
        return self.code[-1].type

    def as_function(self, name: str) -> Function:
        defined = {each.ref for each in self.code}
        used = dict.fromkeys(o for each in self.code for o in each.operands if isinstance(o, Ref))
        params = tuple(Param(*each) for each in used if each not in defined)
        b = Builder()
        b.params += params
        b.body += self.code
        names = {each.name: f"x{index}" for index, each in enumerate(params)}
        function = b.finish(name, self.code[-1].ref)
        return function.renamed(names | {each.name: f"v{index}" for index, each in enumerate(self.code)})


def _is_drawable(type: Type) -> bool:
    if type.kind == "struct":
        return all(map(_is_drawable, type.members))
    return type.scalar in SCALAR_WEIGHTS and (type.kind != "vector" or type.count in LENGTHS)


def _is_liftable(each: Instruction) -> bool:
    """Whether it is safe on any operands, and in any place."""
    computes = (each.op.weight or each.op.name == "extractvalue") and each.op.name != "phi"
    types = (each.type, *(operand.type for operand in each.operands))
    return bool(computes) and not each.op.undefined and all(map(_is_drawable, types))


def lift(kernel: Function, store: Instruction) -> Snippet | None:
    """The expression that a store writes or a function returns, if it has one of a useful size."""
    value, definitions = store.operands[0], kernel.definitions
    if isinstance(value, Const) or value.type.kind == "struct":
        return None
    names = kernel.slice([value.name], _is_liftable)
    code = [each for name, each in definitions.items() if name in names and _is_liftable(each)]
    defined = {each.name for each in code}
    open_structs = any(
        isinstance(o, Ref) and o.type.kind == "struct" and o.name not in defined
        for e in code
        for o in e.operands
    )
    usable = 0 < len(code) <= _MOST_OPERATIONS and code[-1].name == value.name and not open_structs
    return Snippet(tuple(code)) if usable else None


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
        if each.op.name == "insertelement" and _may_stray(each, snippet, sites):
            operands[-1] = e.masked(operands[-1], each.type.count)
        if any(each is site for site in sites) and each.op.name != "extractvalue":
            values[each.name] = _changed(e, each, operands, parents)
        else:
            values[each.name] = e.emit(
                each.op.name,
                each.type,
                *operands,
                flags=each.flags,
                predicate=each.predicate,
                index=each.index,
            )
    return values[snippet.code[-1].name]


def _may_stray(insertion: Instruction, snippet: Snippet, sites: Sequence[Instruction]) -> bool:
    """Whether its index may be past the end. LLVM then overwrites some other register, which is a recorded
    bug whose repeats can be neither recognised nor made small."""
    if isinstance(index := insertion.operands[-1], Const):
        return False
    source = next((each for each in snippet.code if each.name == index.name), None)
    if not source or source.op.name != "and" or any(source is site for site in sites):
        return True
    return known_bits(source.operands[-1]) not in range(insertion.type.count)


def _has_fixed_operand(op: Op) -> bool:
    """Whether its last operand is a mask, an index or a count, for which not just any value will do."""
    return (
        op.name in ("shufflevector", "extractelement", "insertelement") or op in SHIFTS or "#" in op.signature
    )


def _changed(e: Expression, each: Instruction, operands: list[Value], parents: Sequence[Snippet]) -> Value:
    """With fresh flags and predicate, and another operation or operand."""
    rng, op, how = e.rng, each.op, e.rng.random()
    is_fixed = _has_fixed_operand(op)
    slot = rng.randrange(len(operands) - 1 if is_fixed else len(operands))
    old = operands[slot]
    if how < 0.3 and not is_fixed and each.type.kind != "struct":
        typing = Typing(each.type, tuple(operand.type for operand in operands))
        twins = [o for o in OPS.values() if o.weight and not o.undefined and typing in typings(o, each.type)]
        op = rng.choice([o for o in twins if o.name != "phi" and not _has_fixed_operand(o)] or [op])
    elif how < 0.5 and (donors := [parent for parent in parents if parent.type == old.type]):
        operands[slot] = _copy(e, rng.choice(donors), (), ())
    elif how < 0.65 and old.type.scalar != I1:
        operands[slot] = e.constants.near(old) if isinstance(old, Const) else e.constants.draw(old.type)
    elif how < 0.8 and old.type.scalar != I1:
        operands[slot] = e.around(old, 1)
    else:
        operands[slot] = e.value(old.type, rng.randrange(3), op.name)
    return e.flagged(op.name, *operands, type=each.type)
