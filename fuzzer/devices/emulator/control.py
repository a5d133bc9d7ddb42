"""Branches, calls, barriers, the MODE register, and moves whose register or lane is chosen at run time."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from fuzzer.devices.emulator import schedule, syntax
from fuzzer.devices.emulator.floatunit import GPR_INDEXING
from fuzzer.devices.emulator.instruction import Decoder, Flow, MachineInstr, move
from fuzzer.devices.emulator.memory import CODE_BASE, INSTRUCTION_BYTES
from fuzzer.devices.emulator.places import (
    DwordPair,
    NextAddress,
    Place,
    Register,
    Relative,
    Sgpr,
    Vgpr,
    VgprLane,
)
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import EXEC, M0, SCC, VCC, Waves, scalar
from fuzzer.errors import DeviceFault, InputError, Unsupported
from fuzzer.floats import Mask

NO_EFFECT = frozenset(
    {
        *("s_nop", "v_nop", "s_waitcnt", "s_sleep", "s_setprio"),
        *("s_icache_inv", "s_dcache_inv", "s_dcache_wb"),
        *("buffer_inv", "buffer_invl2", "buffer_wbl2", "buffer_wbinvl1", "buffer_wbinvl1_vol"),
        *("buffer_gl0_inv", "buffer_gl1_inv", "s_gl1_inv", "global_inv", "global_wb", "global_wbinv"),
        *("s_delay_alu", "s_clause", "s_set_inst_prefetch_distance", "s_prefetch_data", "s_prefetch_inst"),
        *(f"s_waitcnt_{counter}" for counter in ("depctr", "vscnt", "vmcnt", "lgkmcnt", "expcnt")),
        *(f"s_wait_{counter}cnt" for counter in ("load", "store", "ds", "km", "exp", "sample", "bvh")),
        *("s_wait_alu", "s_wait_idle", "s_wait_loadcnt_dscnt", "s_wait_storecnt_dscnt"),
    }
)
"""Timing and caches are not modelled."""

_CONDITIONS: dict[str, Callable[[Waves], Mask]] = {
    "s_branch": lambda w: np.ones((1, 1), np.bool_),
    "s_cbranch_scc0": lambda w: np.logical_not(w.registers[SCC]),
    "s_cbranch_scc1": lambda w: w.registers[SCC].astype(np.bool_),
    "s_cbranch_vccz": lambda w: np.logical_not(w.mask(VCC)),
    "s_cbranch_vccnz": lambda w: w.mask(VCC).astype(np.bool_),
    "s_cbranch_execz": lambda w: np.logical_not(w.mask(EXEC)),
    "s_cbranch_execnz": lambda w: w.mask(EXEC).astype(np.bool_),
}
_MODE_FIELD = re.compile(r"hwreg\(HW_REG_(?:WAVE_)?MODE(?:, *([0-9]{1,2}), *([0-9]{1,2}))?\)")
_INDEXED_OPERANDS = {"SRC0": 1 << 12, "SRC1": 1 << 13, "SRC2": 1 << 14, "DST": 1 << 15}
_M0 = Sgpr("m0", M0)


def _branch(condition: Callable[[Waves], Mask], statement: Statement) -> MachineInstr:
    (label,) = statement.expect(1)

    def execute(w: Waves) -> None:
        if label not in w.listing.labels:
            raise InputError(f"the assembly has no label {label}")
        w.branch(w.listing.labels[label], condition(w))

    return MachineInstr(execute, ends_block=True)


def _go_to(target: Place, w: Waves) -> None:
    address = w.uniform(target.read(w))
    pc, misaligned = divmod(address - CODE_BASE, INSTRUCTION_BYTES)
    if misaligned or not 0 <= pc < len(w.listing.code):
        raise DeviceFault(f"jump to {address:#x}, which is not code")
    w.next_pc = pc


def _jump(statement: Statement) -> MachineInstr:
    target = syntax.dwords(statement.expect(1)[0], 2)
    return MachineInstr(partial(_go_to, target), ends_block=True)


def _call(statement: Statement) -> MachineInstr:
    link, target = (syntax.dwords(text, 2) for text in statement.expect(2))
    following = NextAddress("next address", 64)

    def execute(w: Waves) -> None:
        _go_to(target, w)
        link.write(w, following.read(w))

    return MachineInstr(execute, [Flow([following], [link], copies=True)], ends_block=True)


def _end(w: Waves) -> None:
    w.next_pc = None


def fault(message: str) -> MachineInstr:
    def execute(w: Waves) -> None:
        raise DeviceFault(message)

    return MachineInstr(execute, ends_block=True)


def _mode_field(text: str) -> tuple[int, int]:
    """The shift and the mask of a `hwreg` operand."""
    if not (match := _MODE_FIELD.fullmatch(text)):
        raise Unsupported(f"emulator: operand {text}")
    shift, width = int(match[1] or 0), int(match[2] or 32)
    return shift, (1 << width) - 1 << shift & 0xFFFFFFFF


def _set_mode(statement: Statement) -> MachineInstr:
    field, text = statement.expect(2)
    return _mode_setter(*_mode_field(field), syntax.dwords(text))


def _set_mode_nibble(shift: int, statement: Statement) -> MachineInstr:
    return _mode_setter(shift, 15 << shift, syntax.dwords(statement.expect(1)[0]))


def _mode_setter(shift: int, mask: int, source: Place) -> MachineInstr:
    def execute(w: Waves) -> None:
        bits = w.uniform(source.read(w)) << shift & mask
        w.set_mode(w.mode & ~mask | bits)

    return MachineInstr(execute, ends_block=bool(mask & GPR_INDEXING))


def _get_mode(statement: Statement) -> MachineInstr:
    text, field = statement.expect(2)
    (shift, mask), result = _mode_field(field), syntax.dwords(text)
    return MachineInstr(lambda w: result.write(w, scalar((w.mode & mask) >> shift)), [Flow([], [result])])


def _indexing_on(statement: Statement) -> MachineInstr:
    text, operands = statement.expect(2)
    index, names = syntax.dwords(text), operands.removeprefix("gpr_idx(").removesuffix(")").split(",")
    if not set(names) <= set(_INDEXED_OPERANDS):
        raise Unsupported(f"emulator: operand {operands}")
    enables = sum(_INDEXED_OPERANDS[name] for name in set(names))

    def execute(w: Waves) -> None:
        _M0.write(w, _M0.read(w) & 0xFFFF0F00 | index.read(w) & 0xFF | enables)
        w.set_mode(w.mode | GPR_INDEXING)

    return MachineInstr(execute, [Flow([index], [_M0])], ends_block=True)


def _indexing_off(statement: Statement) -> MachineInstr:
    return MachineInstr(lambda w: w.set_mode(w.mode & ~GPR_INDEXING), ends_block=True)


def indexed_move(statement: Statement) -> MachineInstr:
    """A vector instruction between `s_set_gpr_idx_on` and `_off`, where LLVM puts only moves."""
    if statement.mnemonic != "v_mov_b32":
        raise Unsupported(f"emulator: {statement.mnemonic} with register indexing")
    result, source = (syntax.dwords(text, 1, Register) for text in statement.expect(2))
    if isinstance(source, Vgpr):
        source = Relative(source, _INDEXED_OPERANDS["SRC0"])
    return move(source, Relative(syntax.vector(result.text), _INDEXED_OPERANDS["DST"]))


def _relative_move(dwords: int, indexes_result: bool, statement: Statement) -> MachineInstr:
    def operand(text: str, indexed: bool) -> Place:
        if not indexed:
            return syntax.dwords(text, dwords)
        parts = [Relative(register) for register in syntax.exactly(text, dwords, Sgpr)]
        return parts[0] if dwords == 1 else DwordPair(text, *parts)

    result, source = statement.expect(2)
    return move(operand(source, not indexes_result), operand(result, indexes_result))


def _relative_vector_move(indexes_source: bool, indexes_result: bool, statement: Statement) -> MachineInstr:
    result, source = statement.expect(2)
    return move(
        Relative(syntax.vector(source)) if indexes_source else syntax.dwords(source, 1, Register),
        Relative(syntax.vector(result)) if indexes_result else syntax.vector(result),
    )


def _only(operand: str, decode: Decoder, statement: Statement) -> MachineInstr:
    """For an instruction that is modelled with just one operand."""
    if statement.expect(1) != [operand]:
        raise Unsupported(f"emulator: {statement.mnemonic} {statement.operands[0]}")
    return decode(statement)


def _barrier(statement: Statement) -> MachineInstr:
    return MachineInstr(schedule.arrive, ends_block=True)


def _nothing(statement: Statement) -> MachineInstr:
    return MachineInstr(None)


def _read_lane(statement: Statement) -> MachineInstr:
    result, source, lane = statement.expect(3)
    return move(VgprLane(syntax.vector(source), syntax.dwords(lane)), syntax.dwords(result), statement.traced)


def _read_first_lane(statement: Statement) -> MachineInstr:
    result, source = statement.expect(2)
    return move(VgprLane(syntax.vector(source), None), syntax.dwords(result))


def _write_lane(statement: Statement) -> MachineInstr:
    result, source, lane = statement.expect(3)
    return move(syntax.dwords(source), VgprLane(syntax.vector(result), syntax.dwords(lane)), statement.traced)


_SHARED: dict[str, Decoder] = {
    **{name: partial(_branch, condition) for name, condition in _CONDITIONS.items()},
    "s_setpc_b64": _jump,
    "s_swappc_b64": _call,
    "s_endpgm": lambda statement: MachineInstr(_end, ends_block=True),
    "s_trap": lambda statement: fault("the kernel trapped"),
    "s_setreg_b32": _set_mode,
    "s_setreg_imm32_b32": _set_mode,
    "s_getreg_b32": _get_mode,
    **{f"s_movrels_b{32 * n}": partial(_relative_move, n, False) for n in (1, 2)},
    **{f"s_movreld_b{32 * n}": partial(_relative_move, n, True) for n in (1, 2)},
    "v_readlane_b32": _read_lane,
    "v_readfirstlane_b32": _read_first_lane,
    "v_writelane_b32": _write_lane,
}
DECODERS: dict[str, dict[str, Decoder]] = {
    "": _SHARED,
    "cdna": {"s_barrier": _barrier, "s_set_gpr_idx_on": _indexing_on, "s_set_gpr_idx_off": _indexing_off},
    "rdna": {
        "s_round_mode": partial(_set_mode_nibble, 0),
        "s_denorm_mode": partial(_set_mode_nibble, 4),
        "s_sendmsg": partial(_only, "sendmsg(MSG_DEALLOC_VGPRS)", _nothing),
        "v_movrels_b32": partial(_relative_vector_move, True, False),
        "v_movreld_b32": partial(_relative_vector_move, False, True),
        "v_movrelsd_b32": partial(_relative_vector_move, True, True),
    },
    "gfx11": {"s_barrier": _barrier},
    # The workgroup's barrier is number -1. Holding waves until all wait is one of the orders that it allows.
    "gfx12": {
        "s_barrier_signal": partial(_only, "-1", _nothing),
        "s_barrier_wait": partial(_only, "-1", _barrier),
    },
}
