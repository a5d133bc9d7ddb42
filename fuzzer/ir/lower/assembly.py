"""AMD inline assembly that needs no emulator: what only waits, and plain loads and stores."""

import re
from collections.abc import Sequence

from fuzzer.errors import Unsupported
from fuzzer.ir.assembly import BARRIER, OPERAND, WAITS, Assembly, read_assembly
from fuzzer.ir.compound import EMULATED, EMULATED_WAVE
from fuzzer.ir.lower.accesses import load, store
from fuzzer.ir.lower.ptx import expand_ptx
from fuzzer.ir.model import Instruction, Value, splat
from fuzzer.ir.rewrite import Expander
from fuzzer.ir.types import GLOBAL, I64, LOCAL, Type, pointer

_MEMORY = re.compile(r"global_|flat_|ds_(?!swizzle|b?permute)")
_ACCESS = re.compile(
    r"(?P<space>global|flat|ds)_(?P<way>load|read|store|write)_"
    r"(?:dword(?:x(?P<words>[234]))?|b(?P<bits>\d+)) "
    r"\$(?P<first>\d+), ?\$(?P<second>\d+)(?:, ?off)?(?: offset: ?(?P<offset>\$?\d+))?"
    r"(?: (?:glc|slc|dlc|nt|sc[01]|th:\w+|scope:\w+))*"
)
_SPACES = {"global": GLOBAL, "flat": pointer(0), "ds": LOCAL}


def expand_assembly(code: Expander, call: Instruction) -> Value | None:
    assembly = read_assembly(call.callee)
    operands = _starting_values(code, call, assembly)
    acts = [line for line in assembly.lines if not WAITS.fullmatch(line)]
    if assembly.is_ptx:
        expand_ptx(code, assembly, operands)
    elif not all(BARRIER.fullmatch(line) or _MEMORY.match(line) for line in acts):
        op = EMULATED_WAVE if assembly.cooperates or not call.operands else EMULATED
        return code.emit(op.name, call.type, *call.operands, callee=call.callee)
    else:
        for line in acts:
            if BARRIER.fullmatch(line):
                code.barrier()
            else:
                _access(code, assembly, line, operands, is_last=line is acts[-1])
    return _result(code, call.type, operands[: len(assembly.outputs)])


def _starting_values(code: Expander, call: Instruction, assembly: Assembly) -> list[Value]:
    """Of every operand. An output holds what is tied to it, or else whatever was in its register."""
    inputs = assembly.operands[len(assembly.outputs) :]
    tied = {each.tied: value for each, value in zip(inputs, call.operands, strict=True)}
    types = call.type.results if assembly.outputs else ()
    if any(at in tied and tied[at].type.width != type.width for at, type in enumerate(types)):
        raise Unsupported("oracle: inline assembly that ties operands of different widths")
    outputs = (
        code.cast(tied[at], type) if at in tied else code.apply("freeze", splat(type, "undef"))
        for at, type in enumerate(types)
    )
    return [*outputs, *call.operands]


def _result(code: Expander, type: Type, outputs: Sequence[Value]) -> Value | None:
    if type.kind != "struct":
        return outputs[0] if outputs else None
    whole: Value = splat(type, "poison")
    for index, value in enumerate(outputs):
        whole = code.emit("insertvalue", type, whole, value, index=index)
    return whole


def _access(code: Expander, assembly: Assembly, line: str, operands: list[Value], is_last: bool) -> None:
    mnemonic = line.split()[0]
    if not (found := _ACCESS.fullmatch(OPERAND.sub(lambda each: f"${each[each.lastindex or 0]}", line))):
        raise Unsupported(f"oracle: {mnemonic} in inline assembly")
    is_load, first, second = found["way"] in ("load", "read"), int(found["first"]), int(found["second"])
    data, address = (first, operands[second]) if is_load else (second, operands[first])
    type, space = operands[data].type, _SPACES[found["space"]]
    # A load that overwrites an input, which a later instruction reads, depends on the choice of registers.
    is_safe = not is_load or (
        assembly.operands[data].is_output and (is_last or assembly.operands[data].is_early)
    )
    if type.width != int(found["bits"] or 32 * int(found["words"] or 1)) or not is_safe:
        raise Unsupported(f"oracle: {mnemonic} in inline assembly, on such an operand")
    if address.type.width != space.width:
        raise Unsupported(f"oracle: {mnemonic} in inline assembly, with an address of type {address.type}")
    offset = found["offset"] or "0"
    distance = operands[int(offset[1:])] if offset.startswith("$") else splat(I64, int(offset))
    at = code.offset(address if address.type.kind == "ptr" else code.cast(address, space), distance)
    if is_load:
        operands[data] = load(code, type, at, 1)
    else:
        store(code, operands[data], at, 1)
