"""Inlining: calls of a file's own functions, replaced by their bodies."""

from collections.abc import Mapping
from dataclasses import replace

from fuzzer import limits
from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.compound import ALLOCA, CALL
from fuzzer.ir.model import Function, Instruction, Value, known_bits, splat
from fuzzer.ir.rewrite import Expander, Expansion, expanded, simplified
from fuzzer.ir.types import VOID


def inlined(function: Function, only: str = "") -> Function:
    """With every call replaced by its callee or, if `only` names a helper, its own calls to that one."""
    flat: dict[str, Function] = {}
    check_inlined_size(function)
    for helper in function.used_helpers:
        _check_modes(function, helper)
        if only in ("", helper.name):
            flat[helper.name] = _pasted(helper, flat)
    result = _pasted(function, flat)
    return replace(result, helpers=result.used_helpers)


def check_inlined_size(function: Function) -> None:
    """Without inlining anything, since each level of calls may double it."""
    sizes: dict[str, int] = {}
    for each in (*function.used_helpers, function):
        sizes[each.name] = sum(sizes[i.callee] if i.op is CALL else 1 for i in each.instructions)
    if function.used_helpers and sizes[function.name] > limits.INLINED_INSTRUCTIONS:
        raise InputError(
            f"with its calls inlined, @{function.name} is past the limit of "
            f"{limits.INLINED_INSTRUCTIONS:,} instructions"
        )


def _modes(function: Function) -> list[str]:
    general = function.attributes.get("denormal-fp-math") or "ieee"
    settings = general, function.attributes.get("denormal-fp-math-f32") or general
    modes = [mode for each in settings for mode in (each.partition(",")[0], each.rpartition(",")[2])]
    return [*modes, function.attributes.get("amdgpu-ieee") or "true"]


def _check_modes(caller: Function, helper: Function) -> None:
    """The oracle has one floating-point environment. It may be more lenient than a helper's."""
    lenient = (
        key for key, value in helper.attributes.items() if key.endswith("-fp-math") and value == "true"
    )
    if any(caller.attributes.get(key) != "true" for key in lenient) or any(
        theirs not in (ours, "dynamic") for ours, theirs in zip(_modes(caller), _modes(helper), strict=True)
    ):
        raise Unsupported(f"oracle: @{helper.name} has other floating-point attributes than its caller")


def _pasted(caller: Function, flat: Mapping[str, Function]) -> Function:
    if not any(each.op is CALL and each.callee in flat for each in caller.instructions):
        return caller
    allocas: list[Instruction] = []

    def expand(code: Expander, each: Instruction) -> Expansion:
        if each.op is not CALL or each.callee not in flat:
            return "keep"
        return _paste(code, each, flat[each.callee], allocas, may_repeat=len(caller.blocks) > 1)

    return simplified(expanded(caller, expand).with_prologue(allocas).rewritten(_decided))


def _paste(
    code: Expander, call: Instruction, callee: Function, allocas: list[Instruction], may_repeat: bool
) -> Value | None:
    callee = callee.renamed({name: code.names.fresh(name) for name in sorted(callee.names)})
    passed = zip(callee.params, call.operands, strict=True)
    callee = callee.substituted({p.name: code.promised(value, p.promises) for p, value in passed})
    for each in (each for each in callee.instructions if each.op is ALLOCA):
        allocas.append(each)
        if may_repeat and 0 < each.pointee.scalar_count <= limits.VALUE_SCALARS:
            # Nothing is left of an earlier call.
            code.store(splat(each.pointee, "undef"), each.ref, align=1)
    after, results = code.names.fresh("returned"), dict[str, tuple[Value, ...]]()
    code.jump(callee.blocks[0].label)
    for block in callee.blocks:
        code.enter(block.label)
        code.body += (each for each in block.instructions if each.op is not ALLOCA)
        if code.body[-1].op.name == "ret":
            results[block.label] = code.body.pop().operands
            code.jump(after)
    code.enter(after)
    if call.type == VOID:
        return None
    if not results:
        return splat(call.type, "poison")
    return code.promised(code.phi({label: value for label, (value,) in results.items()}), callee.promises)


def _decided(each: Instruction) -> list[Instruction]:
    """A switch on an argument that turns out to be a constant, such as the axis of a work-item function."""
    if each.op.name != "switch" or known_bits(subject := each.operands[0]) is None:
        return [each]
    ways = dict(zip(each.operands[1:], each.labels[1:], strict=True))
    return [replace(each, operands=(subject,), labels=(ways.get(subject, each.labels[0]),))]
