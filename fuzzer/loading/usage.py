"""What a function's own code says about the launch that it was written for."""

from collections.abc import Iterable, Mapping

from fuzzer.ir.attributes import declared_lanes
from fuzzer.ir.data import floats_within, table_behind
from fuzzer.ir.flow import reverse_postorder
from fuzzer.ir.model import Function, Instruction, Ref, known_bits
from fuzzer.ir.ops import CROSS_LANE, GROUP_IDS, LANE_IDS
from fuzzer.ir.types import I32, I64
from fuzzer.targets import DEFAULT_TARGET, NVIDIA_TARGETS, TARGETS, Target

FAR = 1 << 30
"""An offset from here on is no address. It is how a lane of a buffer instruction is masked off."""
_SMALL_TABLE = 4096
_COUNT_STEP = 16


def own_target(kernel: Function) -> Target:
    """For the size of its waves."""
    target = (TARGETS | NVIDIA_TARGETS).get(kernel.attributes.get("target-cpu") or "", DEFAULT_TARGET)
    return target.with_features(kernel.attributes.get("target-features") or "")


def is_from_triton(kernel: Function) -> bool:
    """Of the front ends it alone both declares its workgroup and has its arguments preloaded."""
    if any(each.written for each in kernel.params):
        return True
    return bool(declared_lanes(kernel.attributes)) and any(
        "inreg" in each.attributes for each in kernel.params
    )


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


def _ids(function: Function, intrinsics: Iterable[str]) -> set[str]:
    wanted = set(intrinsics)
    return {each.name for each in function.instructions if each.op.name in wanted}


def varying(function: Function) -> set[str]:
    """What tells lanes and trips apart."""
    return loop_phis(function) | _ids(
        function, (*LANE_IDS, *GROUP_IDS, "llvm.amdgcn.mbcnt.lo", "llvm.amdgcn.wave.id")
    )


def _indices(function: Function) -> list[str]:
    steps = (each for each in function.instructions if each.op.name == "getelementptr")
    return [index.name for each in steps for index in each.operands[1:] if isinstance(index, Ref)]


def _integers(each: Instruction) -> bool:
    return all(operand.type.is_int for operand in each.operands)


def steering_tests(function: Function) -> list[Instruction]:
    """The comparisons of an id, a counter or an index that decide a branch or an address, but for range
    checks against a buffer resource of no particular size."""
    branches = [n for each in function.instructions if each.op.name in ("br", "switch") for n in each.uses]
    deciding = function.slice(branches + _indices(function), _integers)
    indices = function.defining(function.slice(_indices(function), _carries_size))
    counters = varying(function) | {each.name for each in indices if each.op.name == "load"}
    tests = (each for each in function.instructions if each.op.name == "icmp" and each.name in deciding)
    tests = (
        each for each in tests if not any(FAR <= (known_bits(side) or 0) < 2 * FAR for side in each.operands)
    )
    return [each for each in tests if function.slice(each.uses, _is_arithmetic) & counters]


def steering(function: Function) -> dict[str, int]:
    """Integer parameters, and buffers of integers, that decide addresses or bound a loop or the grid.
    Special values in those would only leave the buffers or never end. Each comes with the step in which a
    buffer of them counts up: lengths of rows, of which a workgroup reads one, take larger steps."""
    compared = function.slice((n for each in steering_tests(function) for n in each.uses), _carries_size)
    found = function.slice(_indices(function), _carries_size) | compared
    steps = {
        p.name: 1 for p in function.params if p.name in found and p.type.is_int and p.type.scalar.width > 1
    }
    lanes, floats = _ids(function, LANE_IDS), floats_within(function)
    for each in function.instructions:
        if each.op.name == "load" and each.name in found and each.type.is_int and each.name not in floats:
            is_length = lanes and each.name in compared and not function.slice(each.uses) & lanes
            is_length = is_length and not function.slice(each.uses) & loop_phis(function)
            for buffer in loaded_buffers(function, [each]):
                steps.setdefault(buffer, _COUNT_STEP if is_length else 1)
    return steps


def _is_arithmetic(each: Instruction) -> bool:
    return each.op.name != "icmp" and _integers(each)


def _carries_size(each: Instruction) -> bool:
    """Whether a huge integer operand can make a huge result."""
    if each.op.name in ("and", "urem", "lshr") and (bound := known_bits(each.operands[1])) is not None:
        most = each.type.scalar.ones >> min(bound, 64) if each.op.name == "lshr" else bound
        return most > _SMALL_TABLE
    return _is_arithmetic(each) and not (each.op.name == "zext" and each.operands[0].type.scalar.width <= 8)


def shares_data(kernel: Function) -> bool:
    """Whether lanes tell each other more than their positions. Triton's `readfirstlane` of the lane id, by
    which even an elementwise kernel finds its wave, does not count."""

    def is_of_positions(each: Instruction) -> bool:
        sources = [kernel.definitions.get(name) for name in kernel.slice(each.uses)]
        return all(source and (source.op in CROSS_LANE or not source.fetches) for source in sources)

    return kernel.rewritten(
        lambda each: () if each.op in CROSS_LANE and is_of_positions(each) else (each,)
    ).cooperates


def has_loop(function: Function) -> bool:
    return bool(loop_phis(function))


def loop_phis(function: Function) -> set[str]:
    position = {block.label: index for index, block in enumerate(reverse_postorder(function))}
    return {
        each.name
        for block in function.blocks
        for each in block.instructions
        if each.op.name == "phi"
        and any(position.get(label, -1) >= position.get(block.label, 0) for label in each.labels)
    }


def any_integer(function: Function) -> dict[str, int]:
    """In place of `steering` where there is no body: any may be a size, or hold indices."""
    return {param.name: 1 for param in function.params if {param.type, param.element} & {I32, I64}}
