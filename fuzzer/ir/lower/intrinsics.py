"""Masked accesses, reductions of vectors, and intrinsics that are another spelling of something."""

from functools import partial, reduce

from fuzzer.errors import Unsupported
from fuzzer.ir.compound import AS_WRITTEN, BY_NAME, IDENTITIES, MASKED, MOVE_DPP, REDUCTIONS, TRAP
from fuzzer.ir.lower.accesses import load, store
from fuzzer.ir.lower.assembly import expand_assembly
from fuzzer.ir.lower.named import expand_named
from fuzzer.ir.lower.tiles import expand_tile_access
from fuzzer.ir.model import Instruction, Value, splat
from fuzzer.ir.rewrite import Expander, Expansion
from fuzzer.ir.types import VOID

_SNAN_CLASS = 1


def expand_intrinsic(code: Expander, each: Instruction) -> Expansion:
    if each.op in BY_NAME:
        return expand_named(code, each)
    if each.op in AS_WRITTEN:
        return expand_assembly(code, each)
    if each.op in MASKED:
        return _masked(code, each)
    if each.op in REDUCTIONS:
        return _reduced(code, each)
    if each.op is MOVE_DPP:
        return code.apply("llvm.amdgcn.update.dpp", splat(each.type, "poison"), *each.operands)
    if each.op is TRAP:
        code.stop("llvm.trap is reached")
        return None
    return each.operands[0] if each.op in IDENTITIES else expand_tile_access(code, each)


def _masked(code: Expander, each: Instruction) -> Value | None:
    is_store = each.type == VOID
    data, addresses, mask = (each.operands[at] for at in ((0, 1, 3) if is_store else (3, 0, 2)))
    scalar, results = data.type.scalar, list[Value]()
    if not data.type.is_plain:
        raise Unsupported(f"oracle: {each.op.name} of {data.type}")
    for index in range(data.type.count):
        if addresses.type.kind == "vector":
            address = code.element(addresses, index)
        else:
            address = code.offset(addresses, index * scalar.size)
        element, enabled = code.element(data, index), code.element(mask, index)
        if is_store:
            code.guarded(enabled, partial(store, code, element, address, 1))
        else:
            results += filter(None, [code.guarded(enabled, partial(load, code, scalar, address, 1), element)])
    return None if is_store else code.vector(data.type, results)


def _reduced(code: Expander, each: Instruction) -> Value:
    step, (*start, vector) = REDUCTIONS[each.op], each.operands
    elements = [code.element(vector, index) for index in range(vector.type.count)]
    result = reduce(lambda a, b: code.apply(step, a, b, flags=each.flags), [*start, *elements])
    result = code.flagged(result, each) if len(elements) == 1 else result
    if step not in ("llvm.minnum", "llvm.maxnum"):
        return result
    # The order is open, and with a signalling NaN it decides which numbers are lost.
    signals = [code.apply("llvm.is.fpclass", element, _SNAN_CLASS) for element in elements]
    anything = code.apply("freeze", splat(each.type, "undef"))
    return code.select(reduce(code.or_, signals), anything, result)
