"""Running a few instructions on given registers, in whole waves, with no memory."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator import syntax
from fuzzer.devices.emulator.lds import Lds
from fuzzer.devices.emulator.listing import parse
from fuzzer.devices.emulator.machine import Machine
from fuzzer.devices.emulator.memory import GlobalMemory
from fuzzer.devices.emulator.rules import Doubts
from fuzzer.devices.emulator.waves import AGPR0, EXEC, M0, SCC, VCC, VGPR0, NeedsWholeWaves, Waves
from fuzzer.errors import DeviceFault, Unsupported
from fuzzer.floats import Bits, Mask
from fuzzer.targets import Target

_OUTSIDE = re.compile(
    r"^(?:s_(?:[gs]et(?:reg|pc)|mem|send|call|swappc|endpgm|trap|round_mode|denorm_mode|load|store|buffer)"
    r"|global_|flat_|scratch_|t?buffer_|image_|ds_(?!swizzle|b?permute))\w*",
    re.MULTILINE,
)
"""What reads or changes more than the wave's ordinary registers."""
_MOST_INSTRUCTIONS = 10_000
_SPECIAL = {VCC: "vcc_lo", VCC + 1: "vcc_hi", M0: "m0", SCC: "scc", EXEC: "exec_lo", EXEC + 1: "exec_hi"}


class Fragment(NamedTuple):
    text: str
    target: Target
    mode: int
    active: Mask
    """A row for each wave. With one column, only the first lane of each is modelled."""


def run_fragment(fragment: Fragment, given: Mapping[str, Bits], error: int = 0) -> dict[str, Bits]:
    """Every register that is left with other bits than it had, by names such as `v3`, `s0` or `vcc_lo`.
    A scalar register has one column."""
    if found := _OUTSIDE.search(fragment.text):
        raise Unsupported(f"oracle: {found[0]} in inline assembly")
    machine = Machine(parse(f"{fragment.text}\ns_endpgm"), fragment.target, error=error)
    count, width = fragment.active.shape
    lds = Lds(fragment.target.traits.lds_granule, count, 1, watches_races=False)
    runs = np.zeros((count, 1), np.uint64)
    w = Waves(machine.listing, fragment.target, GlobalMemory(b""), lds, Doubts(), runs, width, error)
    w.set_mode(fragment.mode)
    w.registers.set_pair(EXEC, w.pack(fragment.active))
    for name, bits in given.items():
        w.registers[syntax.registers(name)[0].index] = bits
    before = w.registers.copy()
    try:
        w.exec_changed()
        machine.run(w, 0, _MOST_INSTRUCTIONS)
    except (DeviceFault, NeedsWholeWaves) as fault:
        raise Unsupported(f"oracle: inline assembly that the emulator cannot finish alone: {fault}") from None
    changed = (at for at in w.registers.indices if np.any(w.registers[at] != before[at]))
    return {_name(at): w.registers[at] for at in changed}


def _name(index: int) -> str:
    file, first = next(each for each in (("a", AGPR0), ("v", VGPR0), ("s", 0)) if index >= each[1])
    return _SPECIAL.get(index, f"{file}{index - first}")
