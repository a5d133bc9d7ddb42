"""A plain function, as in most LLVM bug reports, turned into a kernel that applies it to each row."""

from dataclasses import replace

from fuzzer import limits
from fuzzer.errors import Unsupported
from fuzzer.ir.attributes import GROUP_SIZE
from fuzzer.ir.builder import Builder
from fuzzer.ir.model import Function, Instruction, Names, Param, Value
from fuzzer.ir.types import GLOBAL, VOID, Type, integer

GROUP_LANES = 256
# Graphics shaders start with MODE.IEEE clear, and kernels with it set.
SHADERS = tuple(
    f"amdgpu_{stage}" for stage in ("vs", "gs", "ps", "cs", "hs", "es", "ls", "cs_chain", "cs_chain_preserve")
)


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
    prologue = Builder(names)
    row = prologue.row_id(prologue.group_id(), GROUP_LANES)
    params: list[Param] = []
    loaded: dict[str, Value] = {}
    for param in function.params:
        if param.type.kind == "ptr":
            # On a kernel, `inreg` would ask for the argument to be preloaded.
            params.append(Param(param.name, param.type, tuple(a for a in param.attributes if a != "inreg")))
            continue
        params.append(Param(param.name, GLOBAL, ("noalias",)))
        stored = _in_memory(param.type)
        address = prologue.address(stored, params[-1].ref, row, f"{param.name}.at")
        value = prologue.load(stored, address, name=f"{param.name}.value")
        loaded[param.name] = prologue.resize(value, param.type.scalar, f"{param.name}.bits")
        prologue.body[-1] = replace(prologue.body[-1], promises=param.promises)

    fields = [leaf for leaf in function.returns.leaves() if leaf.type != VOID]
    if len(fields) > limits.STRUCT_FIELDS:
        raise Unsupported(f"a result of more than {limits.STRUCT_FIELDS} fields")
    results = [Param(names.fresh("result"), GLOBAL, ("noalias",)) for _ in fields]

    def store_result(each: Instruction) -> list[Instruction]:
        if each.op.name != "ret":
            return [each]
        b = Builder(names)
        b.line = each.line
        for buffer, leaf in zip(results, fields, strict=True):
            value = each.operands[0]
            if leaf.path:
                value = b.emit("extractvalue", leaf.type, value, name="field", **leaf.indexing)
            value = b.resize(value, _in_memory(leaf.type).scalar, "byte")
            b.store(value, b.address(value.type, buffer.ref, row, f"{buffer.name}.at"))
        return [*b.body, replace(each, operands=())]

    blocks = function.substituted(loaded).rewritten(store_result).with_prologue(prologue.body).blocks
    attributes = {key: value for key, value in function.attributes.items() if key != GROUP_SIZE}
    if function.convention in SHADERS:
        attributes.setdefault("amdgpu-ieee", "false")
    params += results
    return Function(
        function.name, tuple(params), blocks, attributes, globals=function.globals, helpers=function.helpers
    )
