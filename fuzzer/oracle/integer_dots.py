"""The intrinsics that sum products of packed integers."""

from collections.abc import Sequence

from fuzzer.ir.types import I1, I16, I32, I64, integer, vector
from fuzzer.oracle.graph import Node
from fuzzer.oracle.steps import Steps

_FORMS = {
    f"llvm.amdgcn.{signs}dot{count}": (signs, count)
    for signs, counts in (("s", (2, 4, 8)), ("u", (2, 4, 8)), ("su", (4, 8)))
    for count in counts
}
"""With `su`, a flag before each factor says whether it is signed, and the sum is."""


def integer_dot(steps: Steps, operands: Sequence[Sequence[Node]]) -> list[Node] | None:
    """None for any other call. The last operand makes the whole sum saturate."""
    call = steps.call
    if call.callee not in _FORMS:
        return None
    signs, count = _FORMS[call.callee]
    factor = [*([I1] if signs == "su" else []), vector(I16, 2) if count == 2 else I32]
    if [call.type, *(each.type for each in call.operands)] != [I32, *factor, *factor, I32, I1]:
        return None
    flags = [steps.immediate(at) for at, each in enumerate(call.operands) if each.type == I1]
    if None in flags:
        return None
    a, b, c = (nodes for nodes in operands if nodes[0].type != I1)
    is_signed = signs != "u"
    a_signed, b_signed = flags[:-1] or (is_signed, is_signed)

    def extended(nodes: Sequence[Node], signed: int | None) -> list[Node]:
        return [steps.apply("sext" if signed else "zext", I64, node) for node in nodes]

    (total,), element = extended(c, is_signed), integer(32 // count)
    left, right = extended(steps.recut(a, element), a_signed), extended(steps.recut(b, element), b_signed)
    for x, y in zip(left, right, strict=True):
        total = steps.apply("add", I64, total, steps.apply("mul", I64, x, y))
    if flags[-1]:
        lowest = -(1 << 31) if is_signed else 0
        total = steps.apply("llvm.smin", I64, steps.apply("llvm.smax", I64, total, lowest), lowest + I32.ones)
    return [steps.apply("trunc", I32, total)]
