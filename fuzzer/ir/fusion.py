"""A code generator's option to fuse, restated as the IR's `contract` flags."""

from dataclasses import replace

from fuzzer.ir.model import Const, Function, Instruction

_SUMS = ("fadd", "fsub")
_CARRIERS = (
    *("fneg", "fpext", "freeze", "phi", "select", "bitcast"),
    *("extractelement", "insertelement", "shufflevector", "extractvalue", "insertvalue"),
)
"""LLVM may see a product through these, or fold them away."""


def with_fusion(function: Function) -> Function:
    """Any product that feeds a sum may fuse with it. Other sums get no flag, and so stay exact."""
    flagged: set[str] = set()
    for total in (each for each in function.instructions if each.op.name in _SUMS):
        behind = function.defining(function.slice(total.uses, _carries))
        if products := {each.name for each in behind if _is_product(each)}:
            flagged |= {total.name, *products}

    def rewrite(each: Instruction) -> list[Instruction]:
        is_new = each.name in flagged and not {"contract", "fast"} & set(each.flags)
        return [replace(each, flags=(*each.flags, "contract")) if is_new else each]

    return function.rewritten(rewrite)


def _carries(each: Instruction) -> bool:
    """Adding zero may be folded away too, and subtracting from it is negation."""
    return each.op.name in _CARRIERS or (each.op.name in _SUMS and any(map(_is_zero, each.operands)))


def _is_zero(value: object) -> bool:
    if not isinstance(value, Const):
        return False
    return all(
        not isinstance(bits, int) or not bits & value.type.scalar.format.magnitude for bits in value.elements
    )


def _is_product(each: Instruction) -> bool:
    """LLVM makes one of `x + x`, and of a division by a power of two."""
    if each.op.name == "fdiv" and isinstance(divisor := each.operands[1], Const):
        mantissa = divisor.type.scalar.format.mantissa
        return all(isinstance(bits, int) and not bits & mantissa for bits in divisor.elements)
    return each.op.name == "fmul" or (each.op.name == "fadd" and each.operands[0] == each.operands[1])
