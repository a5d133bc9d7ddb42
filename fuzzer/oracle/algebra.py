"""A stored expression in exact arithmetic. Fast-math flags let a compiler rewrite it only to an equal one."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction

from fuzzer.floats import as_bits
from fuzzer.ir.model import Const, Function, Instruction, Value
from fuzzer.ir.types import Type
from fuzzer.oracle.values import Nodes

_ARITHMETIC: Mapping[str, Callable[..., Fraction]] = {
    "fadd": operator.add,
    "fsub": operator.sub,
    "fmul": operator.mul,
    "fdiv": operator.truediv,
    "fneg": operator.neg,
    "fpext": operator.pos,
    "fptrunc": operator.pos,
    **dict.fromkeys(("llvm.fma", "llvm.fmuladd"), lambda a, b, c: a * b + c),
}
_MOST_STEPS = 200


class _NoValue(Exception):
    """The expression has no exact value."""


def exactly(type: Type, bits: int) -> Fraction | None:
    """None for anything but a finite float."""
    if not type.is_float or not type.format.is_finite(as_bits(bits))[0]:
        return None
    return Fraction(float(type.format.to_double(as_bits(bits))[0]))


def exact_value(
    kernel: Function, values: Mapping[str, Nodes], store: Instruction, element: int, lane: int
) -> Fraction | None:
    """Of the last execution of a store, given what each name last held. None unless it is plain arithmetic
    in the store's own block, with at most one constant: several may be folded together, and so rounded."""
    (block,) = (each for each in kernel.blocks if any(other is store for other in each.instructions))
    current = {each.name for each in kernel.blocks[0].instructions + block.instructions}
    current |= {param.name for param in kernel.params}
    steps = constants = 0

    def evaluate(value: Value, at: int) -> Fraction:
        nonlocal steps, constants
        steps, constants = steps + 1, constants + isinstance(value, Const)
        if steps > _MOST_STEPS or constants > 1 or not (isinstance(value, Const) or value.name in current):
            raise _NoValue
        if isinstance(value, Const):
            bits = value.elements[at]
        elif values[value.name][at].value.full()[1][lane]:
            return computed(kernel.definitions.get(value.name), at)
        else:
            bits = int(values[value.name][at].value.bits[lane])
        if isinstance(bits, str) or (number := exactly(value.type.scalar, bits)) is None:
            raise _NoValue
        return number

    def computed(each: Instruction | None, at: int) -> Fraction:
        if each and each.op.name in _ARITHMETIC:
            return _ARITHMETIC[each.op.name](*(evaluate(operand, at) for operand in each.operands))
        if each and (source := _moved_from(each, at)):
            return evaluate(*source)
        raise _NoValue

    try:
        return evaluate(store.stored, element)
    except (_NoValue, ZeroDivisionError):
        return None


def _moved_from(each: Instruction, at: int) -> tuple[Value, int] | None:
    """Where an element comes from, in an operation on vectors whose positions are constants."""
    if each.op.name not in ("extractelement", "insertelement", "shufflevector"):
        return None
    first, *_, positions = each.operands
    position = positions.elements[at % len(positions.elements)] if isinstance(positions, Const) else None
    if not isinstance(position, int):
        return None
    if each.op.name == "insertelement":
        return (each.operands[1], 0) if position == at else (first, at)
    if position < first.type.count:
        return first, position
    return (each.operands[1], position - first.type.count) if each.op.name == "shufflevector" else None
