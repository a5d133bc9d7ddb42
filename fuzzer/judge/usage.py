"""What a function's own code says about the launch that it was written for."""

from collections.abc import Iterable, Mapping

from fuzzer import limits
from fuzzer.ir.attributes import GROUP_SIZE
from fuzzer.ir.data import table_behind
from fuzzer.ir.flow import reverse_postorder
from fuzzer.ir.model import Const, Function, Instruction, Ref
from fuzzer.targets import DEFAULT_TARGET

LANE_ID, GROUP_ID = "llvm.amdgcn.workitem.id.x", "llvm.amdgcn.workgroup.id.x"
_USUAL_LANES = 256
_SMALL_TABLE = 256


def declared_lanes(kernel: Function) -> tuple[int, int] | None:
    """The least and the most lanes that the kernel promises its workgroups to have."""
    least, comma, most = (kernel.attributes.get(GROUP_SIZE) or "").partition(",")
    return (int(least), int(most)) if comma else None


def group_lanes(kernel: Function) -> int:
    """One lane if they could not tell each other apart. Otherwise what the workgroup's number is scaled
    by, as far as the kernel's promise allows. Lanes that cooperate count on the width that is promised."""
    if not kernel.calls(LANE_ID) and not kernel.cooperates:
        return 1
    least, most = declared_lanes(kernel) or (1, limits.WORKGROUP_LANES)
    most = min(most, limits.WORKGROUP_LANES) or _USUAL_LANES
    if kernel.cooperates and most < limits.WORKGROUP_LANES:
        return most
    if not kernel.calls(LANE_ID):
        return min(max(least, DEFAULT_TARGET.wave_size), most)
    for each in kernel.instructions:
        if each.op.name in ("mul", "shl") and (factor := _constant(each)) and _of_group(kernel, each):
            lanes = factor if each.op.name == "mul" else 1 << min(factor, 63)
            if least <= lanes <= most:
                return lanes
    return min(max(least, _USUAL_LANES), most)


def _of_group(kernel: Function, each: Instruction) -> bool:
    names = kernel.slice(each.uses, lambda other: other.op.form == "cast")
    return any(kernel.definitions[name].op.name == GROUP_ID for name in names if name in kernel.definitions)


def _constant(each: Instruction) -> int | None:
    last = each.operands[-1]
    return last.elements[0] if isinstance(last, Const) and isinstance(last.elements[0], int) else None


def loaded_buffers(function: Function, loads: Iterable[Instruction] | None = None) -> set[str]:
    """The pointer parameters that these loads, or else any, may read."""
    chosen = function.instructions if loads is None else loads
    addresses = (name for each in chosen if each.op.name == "load" for name in each.uses)
    pointers = function.slice(addresses, lambda each: each.type.kind == "ptr")
    return {param.name for param in function.params if param.type.kind == "ptr" and param.name in pointers}


def loaded_through(function: Function, tables: Mapping[str, str]) -> set[str]:
    """The buffers that are read through these tables of pointers."""
    addresses = (name for each in function.instructions if each.op.name == "load" for name in each.uses)
    behind = {table_behind(function, name) for name in addresses} if tables else set()
    return {buffer for table, buffer in tables.items() if table in behind}


def steering(function: Function) -> set[str]:
    """Integer parameters, and buffers of integers, that decide addresses or bound a loop or the grid.
    Special values in those would only leave the buffers or never end."""
    instructions = list(function.instructions)
    indices = (
        index for each in instructions if each.op.name == "getelementptr" for index in each.operands[1:]
    )
    found = function.slice((index.name for index in indices if isinstance(index, Ref)), _carries_size)
    counters = _loop_phis(function) | {
        each.name for each in instructions if each.op.name in (LANE_ID, GROUP_ID)
    }
    branches = (name for each in instructions if each.op.name in ("br", "switch") for name in each.uses)
    for name in function.slice(branches, lambda each: each.type.width == 1 and each.op.name != "icmp"):
        if (test := function.definitions.get(name)) and test.op.name == "icmp":
            sources = function.slice(test.uses, _carries_size)
            found |= sources if sources & counters else set()
    buffers = loaded_buffers(
        function, (each for each in instructions if each.name in found and each.type.is_int)
    )
    values = {
        p.name for p in function.params if p.name in found and p.type.is_int and p.type.scalar.width > 1
    }
    return buffers | values


def _carries_size(each: Instruction) -> bool:
    """Whether a huge integer operand can make a huge result."""
    if each.op.name in ("and", "urem") and (bound := _constant(each)) is not None and bound <= _SMALL_TABLE:
        return False
    return each.op.name != "icmp" and all(operand.type.is_int for operand in each.operands)


def has_loop(function: Function) -> bool:
    return bool(_loop_phis(function))


def _loop_phis(function: Function) -> set[str]:
    position = {block.label: index for index, block in enumerate(reverse_postorder(function))}
    return {
        each.name
        for block in function.blocks
        for each in block.instructions
        if each.op.name == "phi"
        and any(position.get(label, -1) >= position.get(block.label, 0) for label in each.labels)
    }
