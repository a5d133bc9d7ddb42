"""A pass that gives one shape to a bug that only needs to know an integer's high bits."""

from itertools import product

from fuzzer.ir.model import Const, Instruction, instruction, splat
from fuzzer.triage.draft import Draft, fits_in_memory, is_operation, operations
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import Problem

_NARROWINGS = ("and", "ashr")
_WIDTHS = (8, 16, 24, 32)


def any_narrow_integer_will_do(problem: Problem) -> None:
    """Replace an integer operation by an input whose high bits are cleared, or are copies of its sign. If the
    bug stays, whatever told the compiler so is no part of it."""
    for name in [each.name for each in reversed(operations(problem.best.kernel))]:
        for op, width in product(_NARROWINGS, _WIDTHS):
            problem.check_time()
            each = problem.best.kernel.definitions.get(name)
            if (
                each
                and _may_be_replaced(problem.best, each)
                and (draft := _narrowed(problem.best, each, op, width))
            ):
                problem.restart(draft.finish())


def _may_be_replaced(focus: Focus, each: Instruction) -> bool:
    kernel = focus.kernel
    is_read = any(each.name in reader.uses for reader in operations(kernel))
    is_plain = not any(map(is_operation, kernel.defining(each.uses)))
    is_narrowing = each.op.name in _NARROWINGS and isinstance(each.operands[1], Const) and is_plain
    is_integer = each.type.scalar.kind == "int" and fits_in_memory(each.type)
    return is_integer and is_read and not is_narrowing and each.op.name != "phi"


def _narrowed(focus: Focus, each: Instruction, op: str, width: int) -> Draft | None:
    """None if the lane's value has more than `width` significant bits."""
    scalar, bits = each.type.scalar, focus.bits(each.ref)
    if (spare := scalar.width - width) <= 0:
        return None
    if op == "and":
        fits, given, constant = not any(n >> width for n in bits), bits, (1 << width) - 1
    else:
        fits = all(n >> width - 1 in (0, scalar.ones >> width - 1) for n in bits)
        given, constant = [n << spare & scalar.ones for n in bits], spare
    if not fits:
        return None
    draft = focus.draft()
    source = draft.input(each.type, given, focus.is_per_lane(each.ref))
    draft.replace(each, instruction(each.name, op, each.type, source, splat(each.type, constant)))
    return draft
