"""From the bits that an operand should have, back to the inputs that give it those."""

from collections.abc import Callable, Container, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Bits, arith, as_bits
from fuzzer.ir import integers
from fuzzer.ir.model import Const, Function, Instruction, Value, known_bits, name_of
from fuzzer.ir.types import Type
from fuzzer.loading.hard.numbers import odd_part

_MOST_STEPS = 48
_KEEPING = ("fneg", "llvm.fabs", "fpext", "sext", "zext", "freeze", "extractelement", "shufflevector")
"""These give no value that their first operand could not hold."""


class Wish(NamedTuple):
    """That some bits of one scalar of a value be these, in each row."""

    value: Value
    element: int
    bits: Bits
    mask: int

    @classmethod
    def whole(cls, value: Value, element: int, bits: Bits) -> "Wish":
        return cls(value, element, bits, value.type.scalar.ones)


Step = Callable[[Instruction, Wish], Iterator[Wish]]
"""What a wish for an instruction's result asks of its operands."""


def _constant(value: Value, element: int) -> int | None:
    bits = value.elements[element] if isinstance(value, Const) else None
    return bits if isinstance(bits, int) else None


def _unchanged(each: Instruction, wish: Wish) -> Iterator[Wish]:
    source = each.operands[0]
    yield wish._replace(value=source, mask=wish.mask & source.type.scalar.ones)


def _either(each: Instruction, wish: Wish) -> Iterator[Wish]:
    return (wish._replace(value=arm) for arm in each.operands[each.op.name == "select" :])


def _negated(each: Instruction, wish: Wish) -> Iterator[Wish]:
    yield wish._replace(value=each.operands[0], bits=each.type.scalar.format.negated(wish.bits))


def _converted(each: Instruction, wish: Wish) -> Iterator[Wish]:
    source, result = each.operands[0].type.scalar, each.type.scalar
    if result.is_int:
        bits = arith.from_integer(source.format, integers.signed(result.width, wish.bits))
    elif source.is_float:
        bits = arith.convert(result.format, source.format, wish.bits)
    else:
        # A power of two changes little of what is hard about a number.
        bits = odd_part(result.format.to_double(wish.bits))[0]
        bits = np.where(result.format.is_negative(wish.bits) & (each.op.name == "sitofp"), -bits, bits)
    yield Wish.whole(each.operands[0], wish.element, bits)


def _repacked(each: Instruction, wish: Wish) -> Iterator[Wish]:
    source, width = each.operands[0], each.type.scalar.width
    start, scalar = wish.element * width, source.type.scalar
    for element in range(start // scalar.width, -(-(start + width) // scalar.width)):
        yield _moved(wish._replace(value=source, element=element), start - element * scalar.width)


def _moved(wish: Wish, left: int) -> Wish:
    bits, mask = (
        (wish.bits << left, wish.mask << left) if left >= 0 else (wish.bits >> -left, wish.mask >> -left)
    )
    return wish._replace(bits=as_bits(bits), mask=mask & wish.value.type.scalar.ones)


def _shifted(each: Instruction, wish: Wish) -> Iterator[Wish]:
    if (count := _constant(each.operands[1], wish.element)) is not None and count < each.type.scalar.width:
        yield _moved(wish._replace(value=each.operands[0]), -count if each.op.name == "shl" else count)


def _masked(each: Instruction, wish: Wish) -> Iterator[Wish]:
    if (mask := _constant(each.operands[1], wish.element)) is not None:
        yield wish._replace(
            value=each.operands[0], mask=wish.mask & (~mask if each.op.name == "or" else mask)
        )


def _extracted(each: Instruction, wish: Wish) -> Iterator[Wish]:
    vector, index = each.operands
    if (element := known_bits(index)) is not None and element < vector.type.count:
        yield wish._replace(value=vector, element=element)


def _inserted(each: Instruction, wish: Wish) -> Iterator[Wish]:
    vector, scalar, index = each.operands
    is_new = known_bits(index) == wish.element
    yield wish._replace(value=scalar, element=0) if is_new else wish._replace(value=vector)


def _shuffled(each: Instruction, wish: Wish) -> Iterator[Wish]:
    if (picked := _constant(each.operands[2], wish.element)) is not None:
        side, element = divmod(picked, each.operands[0].type.count)
        yield wish._replace(value=each.operands[side], element=element)


def _undone(each: Instruction, wish: Wish) -> Iterator[Wish]:
    """Arithmetic with a constant is undone as nearly as it can be. Any other operand is made neutral."""
    (first, second), fmt, name = each.operands, each.type.scalar.format, each.op.name
    if name == "fsub" and _constant(first, wish.element) in (0, fmt.sign):
        yield wish._replace(value=second, bits=fmt.negated(wish.bits))
    elif (other := _constant(second, wish.element)) is not None:
        undo = {"fmul": arith.div, "fdiv": arith.mul}.get(name, arith.add)
        bits = undo(fmt, wish.bits, as_bits(other ^ fmt.sign * (name == "fadd")))  # type: ignore[operator]
        yield wish._replace(value=first, bits=bits)
    elif first != second and not isinstance(first, Const):
        yield Wish.whole(second, wish.element, as_bits(fmt.one if name in ("fmul", "fdiv") else 0))
        yield wish._replace(value=first)


_STEPS: Mapping[str, Step] = {
    name: step
    for names, step in (
        ("freeze trunc zext sext llvm.fabs llvm.copysign llvm.canonicalize", _unchanged),
        ("select phi", _either),
        ("fneg", _negated),
        ("fpext fptrunc sitofp uitofp fptosi fptoui", _converted),
        ("bitcast", _repacked),
        ("shl lshr ashr", _shifted),
        ("and or", _masked),
        ("extractelement", _extracted),
        ("insertelement", _inserted),
        ("shufflevector", _shuffled),
        ("fadd fsub fmul fdiv", _undone),
    )
    for name in names.split()
}


def granted(kernel: Function, inputs: Container[str], wish: Wish) -> list[Wish]:
    """What it asks of `inputs`, which are loads and parameters. Empty if it leads to none."""
    found, pending = [], [wish]
    for _ in range(_MOST_STEPS):
        if not pending:
            break
        name = name_of((wish := pending.pop(0)).value)
        each = kernel.definitions.get(name)
        if name in inputs:
            found.append(wish)
        elif each and each.op.name in _STEPS and all(_is_narrow(o.type) for o in each.operands):
            pending += [asked for asked in _STEPS[each.op.name](each, wish) if asked.mask]
    return found


def _is_narrow(type: Type) -> bool:
    return type.scalar.kind in ("int", "float") and type.scalar.width <= 64


def origin(kernel: Function, value: Value) -> Type:
    """The scalar that a value was widened from, or else its own."""
    while (each := kernel.definitions.get(name_of(value))) and each.op.name in _KEEPING:
        value = each.operands[0]
    return value.type.scalar
