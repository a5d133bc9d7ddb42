"""The state of many waves that execute together.

A register holds a uint64 array that broadcasts to (waves, lanes): a scalar has one column, and a value
that is the same in every wave has one row. Arrays are never changed in place, so a move copies nothing.
"""

from collections.abc import Callable, Mapping

import numpy as np

from fuzzer.devices.emulator.floatunit import Unit, units_for
from fuzzer.devices.emulator.journal import Journal
from fuzzer.devices.emulator.lds import Lds
from fuzzer.devices.emulator.listing import Listing
from fuzzer.devices.emulator.memory import JUNK, GlobalMemory
from fuzzer.devices.emulator.rules import Doubts
from fuzzer.errors import Overrun
from fuzzer.floats import F32, Bits, Format, Mask
from fuzzer.targets import Target

# Registers are numbered as in the instruction encoding. AGPRs and then the dwords of scratch follow.
SGPRS, FLAT_SCRATCH, VCC, TTMP0, M0, EXEC, SCC = 106, 102, 106, 108, 124, 126, 253
VGPR0, AGPR0, SCRATCH0 = 256, 512, 768
WIDEST_WAVE = 64
WORD, WORD_BITS = np.array(0xFFFFFFFF, np.uint64), np.array(32, np.uint64)
"""Arrays, which numpy combines with others faster than it does Python integers."""


def scalar(value: int) -> Bits:
    return np.array(value, np.uint64, ndmin=2)


class Registers(dict[int, Bits]):
    """The register files, by index.

    A pair may be held whole, and is split only when a half is read. Most 64-bit values never are.
    """

    _junk = scalar(JUNK)

    def __init__(self, values: Mapping[int, Bits], wholes: Mapping[int, tuple[int, Bits]]) -> None:
        super().__init__(values)
        self._wholes = dict(wholes)
        """For a register that is not in the dictionary itself, the pair's index and its value."""
        self._joined: dict[int, tuple[Bits, Bits, Bits]] = {}
        """Recent halves and what they joined to, by the id of the low one, which the entry keeps alive."""

    def copy(self) -> "Registers":
        return Registers(self, self._wholes)

    @property
    def indices(self) -> set[int]:
        """Of those that have been written."""
        return {*self, *self._wholes}

    def __missing__(self, index: int) -> Bits:
        if index not in self._wholes:
            return self._junk
        first, whole = self._wholes[index]
        half = self[index] = whole & WORD if index == first else whole >> WORD_BITS
        return half

    def pair(self, index: int) -> Bits:
        """Usually the same array while the pair is unchanged, which lets others cache by identity."""
        if index not in self and index + 1 not in self:
            entry = self._wholes.get(index)
            if entry and entry is self._wholes.get(index + 1):
                return entry[1]
        low, high = self[index], self[index + 1]
        known = self._joined.get(id(low))
        if not known or known[1] is not high:
            if len(self._joined) > 16:
                self._joined.clear()
            known = self._joined[id(low)] = low, high, low | high << WORD_BITS
        return known[2]

    def set_pair(self, index: int, whole: Bits) -> None:
        self.pop(index, None)
        self.pop(index + 1, None)
        self._wholes[index] = self._wholes[index + 1] = index, whole


class NeedsWholeWaves(Exception):
    """The code used a lane that was left out to save time, so the launch must start again with all."""


class Waves:
    """The registers, memory and control state of a batch of waves.

    Waves at different places in the code take turns: those that are `active` execute, the rest wait.
    """

    def __init__(
        self,
        listing: Listing,
        target: Target,
        memory: GlobalMemory,
        lds: Lds,
        doubts: Doubts,
        run: Bits,
        width: int,
        error: int = 0,
    ) -> None:
        self.listing, self.target, self.memory, self.doubts = listing, target, memory, doubts
        self.lds, self.error = lds, error
        self.run = run
        """The run of the launch that each wave belongs to."""
        self.size, self.width = target.wave_size, width
        """The lanes of a wave, and those modelled: all, or only those of a smaller workgroup."""
        self.lane_ids = np.arange(width, dtype=np.uint64)[None]
        self.journal: Journal | None = None
        self.items = self.lane_ids
        """Each lane's number among all the work-items of all runs."""
        self.registers = Registers({SCC: scalar(1)}, {})
        self.scratch_size = 0
        self.overrun: Overrun | None = None
        self.pc = 0
        self.next_pc: int | None = None
        """Where the active waves go after this block; None if they have ended or met a barrier."""
        self.turn = 0
        self.turns: list[Mask] | None = None
        """If the waves of a workgroup are staggered, those that go first, second and so on."""
        self.waiting: dict[tuple[int, int, int], Mask] = {}
        """The other waves that could run, by turn, program counter and MODE."""
        self.held: list[tuple[int, int, Mask]] = []
        """The waves at barriers, each set after its program counter and MODE."""
        self.mode = 0
        self.units: dict[Format, Unit] = {}
        self.active: Mask | None = None
        """A column of the waves that execute, or None for all."""
        self.lanes: Mask | None = None
        """The lanes of active waves that EXEC enables, or None for all."""
        self.last_mask: tuple[Bits, Mask] = (scalar(0), np.zeros((1, 1), np.bool_))
        """The latest lane mask, and its bits unpacked."""
        self._lane_bits = 1 << self.lane_ids
        self._units_by_mode: dict[int, dict[Format, Unit]] = {}
        self._lanes_by_exec: dict[tuple[bytes, bytes], Mask | None] = {}

    def set_mode(self, mode: int) -> None:
        if mode not in self._units_by_mode:
            self._units_by_mode[mode] = units_for(mode, self.target, self.doubts, self.error)
        self.mode, self.units = mode, self._units_by_mode[mode]

    def doubt(self, rule: str, where: Callable[[], Mask]) -> None:
        """Note that a rule which has nothing to do with float formats decides some lanes."""
        self.units[F32].doubt(rule, where)

    def need_all_lanes(self) -> None:
        if self.width < self.size:
            raise NeedsWholeWaves

    def mask(self, index: int) -> Bits:
        """EXEC or VCC. In a wave of 32 lanes their high halves are ordinary registers."""
        return self.registers.pair(index) if self.size == WIDEST_WAVE else self.registers[index]

    def unpack(self, mask: Bits) -> Mask:
        """One bit for each lane."""
        if self.width == self.size:
            bits = np.unpackbits(mask.view(np.uint8), axis=1, count=self.size, bitorder="little")
            return bits.view(np.bool_)
        return (mask & self._lane_bits).astype(np.bool_)

    def pack(self, bits: Mask) -> Bits:
        if bits.shape[1] == WIDEST_WAVE:
            return np.packbits(bits, bitorder="little").view(np.uint64)[:, None]
        if bits.shape[1] == 32:
            return np.packbits(bits, bitorder="little").view(np.uint32).astype(np.uint64)[:, None]
        mask: Bits = (bits * self._lane_bits).sum(axis=1, keepdims=True)
        return mask

    def exec_changed(self) -> None:
        # Code at O0 switches between the same few masks around every spill.
        key = self.registers[EXEC].tobytes(), self.registers[EXEC + 1].tobytes()
        if key not in self._lanes_by_exec:
            if len(self._lanes_by_exec) > 64:
                self._lanes_by_exec.clear()
            mask = self.mask(EXEC) if self.active is None else self.mask(EXEC) * self.active
            if self.width < self.size and (mask >> self.width).any():
                raise NeedsWholeWaves
            lanes = self.unpack(mask)
            self._lanes_by_exec[key] = None if lanes.all() else lanes
        self.lanes = self.doubts.lanes = self._lanes_by_exec[key]

    def activate(self, waves: Mask) -> None:
        self.active = None if waves.all() else waves
        self._lanes_by_exec.clear()
        self.exec_changed()

    def among_active(self, condition: Mask) -> Mask:
        return condition if self.active is None else condition & self.active

    def send(self, pc: int, condition: Mask) -> None:
        """Make the active waves for which `condition` holds wait at `pc`."""
        self.queue((self.turn, pc, self.mode), self.among_active(condition))

    def queue(self, key: tuple[int, int, int], waves: Mask) -> None:
        self.waiting[key] = self.waiting[key] | waves if key in self.waiting else waves

    def branch(self, pc: int, condition: Mask) -> None:
        if condition.size == 1:
            if condition.item():
                self.next_pc = pc
        elif not (staying := self.among_active(~condition)).any():
            self.next_pc = pc
        elif self.among_active(condition).any():
            self.send(pc, condition)
            self.activate(staying)

    def uniform(self, value: Bits) -> int:
        """One value for the active waves. Those with another stay behind to repeat this instruction,
        which therefore must not have written anything yet."""
        if value.size == 1:
            return int(value.item())
        first = value[0 if self.active is None else self.active.argmax(), 0]
        if self.among_active(others := value != first).any():
            self.send(self.pc, others)
            self.activate(self.among_active(~others))
        return int(first)
