"""A plain function, as in most LLVM bug reports, turned into a kernel that applies it to each row."""

from dataclasses import replace

from fuzzer import limits
from fuzzer.errors import Unsupported
from fuzzer.ir.attributes import GROUP_SIZE
from fuzzer.ir.model import Block, Function, Instruction, Names, Param, Ref, Value, instruction, splat
from fuzzer.ir.types import GLOBAL, I32, VOID, Type, integer

GROUP_LANES = 256
# Graphics shaders start with MODE.IEEE clear, and kernels with it set.
SHADERS = tuple(
    f"amdgpu_{stage}" for stage in ("vs", "gs", "ps", "cs", "hs", "es", "ls", "cs_chain", "cs_chain_preserve")
)


def row_index(names: Names, lanes: int) -> list[Instruction]:
    """The workgroup's number first, and last the work-item's number within the whole grid."""
    group = instruction(names.fresh("group"), "llvm.amdgcn.workgroup.id.x", I32)
    lane = instruction(names.fresh("lane"), "llvm.amdgcn.workitem.id.x", I32)
    first = instruction(names.fresh("first"), "mul", I32, group.ref, splat(I32, lanes))
    return [group, lane, first, instruction(names.fresh("row"), "add", I32, first.ref, lane.ref)]


def _in_memory(type: Type) -> Type:
    """An integer of an odd width is kept in the next of 8, 16, 32 and 64 bits."""
    if type.scalar.kind not in ("int", "float") or type.scalar.width > 64:
        raise Unsupported(f"functions that take or return {type}")
    return type.shaped(integer(8 * type.scalar.align)) if type.is_int else type


def wrap(function: Function) -> Function:
    """Each by-value parameter becomes a buffer of the same name, with a row per work-item, and each
    field of the result another. The body is pasted in, so that no call stands between it and the
    instruction selector."""
    names = Names(function.names)
    prologue = row_index(names, GROUP_LANES)
    row = prologue[-1].ref

    def address(buffer: Param, type: Type) -> Instruction:
        return instruction(
            names.fresh(f"{buffer.name}.at"), "getelementptr", GLOBAL, buffer.ref, row, pointee=type
        )

    params: list[Param] = []
    loaded: dict[str, Value] = {}
    for param in function.params:
        if param.type.kind == "ptr":
            # On a kernel, `inreg` would ask for the argument to be preloaded.
            params.append(Param(param.name, param.type, tuple(a for a in param.attributes if a != "inreg")))
            continue
        params.append(Param(param.name, GLOBAL, ("noalias",)))
        stored = _in_memory(param.type)
        prologue.append(address(params[-1], stored))
        prologue.append(instruction(names.fresh(f"{param.name}.value"), "load", stored, prologue[-1].ref))
        if stored != param.type:
            prologue.append(
                instruction(names.fresh(f"{param.name}.bits"), "trunc", param.type, prologue[-1].ref)
            )
        prologue[-1] = replace(prologue[-1], promises=param.promises)
        loaded[param.name] = prologue[-1].ref

    fields = [leaf for leaf in function.returns.leaves() if leaf.type != VOID]
    if len(fields) > limits.STRUCT_FIELDS:
        raise Unsupported(f"a result of more than {limits.STRUCT_FIELDS} fields")
    results = [Param(names.fresh("result"), GLOBAL, ("noalias",)) for _ in fields]

    def store_result(each: Instruction) -> list[Instruction]:
        if each.op.name != "ret":
            return [each]
        code: list[Instruction] = []
        for buffer, leaf in zip(results, fields, strict=True):
            value, field = each.operands[0], leaf.type
            if leaf.path:
                code.append(instruction(names.fresh("field"), "extractvalue", field, value, **leaf.indexing))
                value = code[-1].ref
            if _in_memory(field) != field:
                code.append(instruction(names.fresh("byte"), "zext", _in_memory(field), value))
                value = code[-1].ref
            code.append(address(buffer, value.type))
            code.append(instruction("", "store", VOID, value, Ref(code[-1].name, GLOBAL), line=each.line))
        return [*code, replace(each, operands=())]

    entry, *rest = function.substituted(loaded).rewritten(store_result).blocks
    attributes = {key: value for key, value in function.attributes.items() if key != GROUP_SIZE}
    if function.convention in SHADERS:
        attributes.setdefault("amdgpu-ieee", "false")
    blocks = (Block(entry.label, (*prologue, *entry.instructions)), *rest)
    return Function(
        function.name,
        (*params, *results),
        blocks,
        attributes,
        globals=function.globals,
        helpers=function.helpers,
    )
