"""The things that an operand can name: registers, their fields and lanes, and constants."""

from enum import Enum
from functools import cache
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator.memory import CODE_BASE, INSTRUCTION_BYTES
from fuzzer.devices.emulator.ops.bits import sign_extend, trailing_zeros
from fuzzer.devices.emulator.ops.row import Value
from fuzzer.devices.emulator.waves import (
    EXEC,
    M0,
    SGPRS,
    VGPR0,
    WORD,
    WORD_BITS,
    NeedsWholeWaves,
    Waves,
    scalar,
)
from fuzzer.errors import Unsupported
from fuzzer.floats.formats import constant


class StateByte(NamedTuple):
    """One byte of a wave's state, for tracing."""

    register: int | None
    """None for global memory and LDS, where `byte` is the flat address."""
    byte: int
    lane: int | None = None


def element(value: Value, wave: int, lane: int) -> int:
    rows, columns = value.shape
    return int(value[wave if rows > 1 else 0, lane if columns > 1 else 0])


class Place:
    """Something that an instruction reads or writes, as an array over waves and lanes."""

    __slots__ = ("text", "width")

    def __init__(self, text: str, width: int) -> None:
        self.text, self.width = text, width

    def read(self, w: Waves) -> Value:
        raise Unsupported(f"emulator: reading {self.text}")

    def write(self, w: Waves, value: Value) -> None:
        raise Unsupported(f"emulator: writing to {self.text}")

    def cells(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        """The bytes that a lane reads here, lowest first."""
        return []

    def seen_by(self, w: Waves, wave: int, lane: int) -> tuple["Place", int]:
        """The place and lane to read for one lane's value, where that cannot be read for all at once."""
        return self, lane

    def written(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        """The bytes that a write changes on behalf of a lane."""
        return self.cells(w, wave, lane)


class Constant(Place):
    __slots__ = ("bits", "value")

    def __init__(self, text: str, width: int, bits: int) -> None:
        super().__init__(text, width)
        self.bits = bits & (1 << width) - 1
        self.value = scalar(self.bits)

    def read(self, w: Waves) -> Value:
        return self.value


class Null(Place):
    """The operand `null`, which reads as zero and drops what is written."""

    def read(self, w: Waves) -> Value:
        return scalar(0)

    def write(self, w: Waves, value: Value) -> None:
        pass


class NextAddress(Place):
    def read(self, w: Waves) -> Value:
        return scalar(CODE_BASE + (w.pc + 1) * INSTRUCTION_BYTES)


class LaneId(Place):
    def read(self, w: Waves) -> Value:
        return w.lane_ids


class Register(Place):
    """One register of 32 bits."""

    __slots__ = ("index",)

    def __init__(self, text: str, index: int, width: int = 32) -> None:
        super().__init__(text, width)
        self.index = index

    def read(self, w: Waves) -> Value:
        return w.registers[self.index]


class Sgpr(Register):
    """A scalar register: an SGPR, or a special one such as `vcc_lo`, M0 or SCC."""

    __slots__ = ()

    def write(self, w: Waves, value: Value) -> None:
        if w.active is not None:
            value = np.where(w.active, value, w.registers[self.index])
        w.registers[self.index] = value

    def cells(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return [] if self.index in (EXEC, EXEC + 1) else [StateByte(self.index, byte) for byte in range(4)]


class ExecHalf(Sgpr):
    def write(self, w: Waves, value: Value) -> None:
        super().write(w, value)
        w.exec_changed()


class Vgpr(Register):
    """A vector register: a VGPR or an AGPR."""

    __slots__ = ()

    def write(self, w: Waves, value: Value) -> None:
        if w.lanes is not None:
            value = np.where(w.lanes, value, w.registers[self.index])
        w.registers[self.index] = value

    def cells(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return [StateByte(self.index, byte, lane) for byte in range(4)]

    def written(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return self.cells(w, wave, lane) if w.lanes is None or element(w.lanes, wave, lane) else []


class DwordPair(Place):
    """A 64-bit operand made of any two 32-bit ones."""

    __slots__ = ("high", "low")

    def __init__(self, text: str, low: Place, high: Place) -> None:
        super().__init__(text, 64)
        self.low, self.high = low, high

    def read(self, w: Waves) -> Value:
        value: Value = self.low.read(w) | self.high.read(w) << WORD_BITS
        return value

    def write(self, w: Waves, value: Value) -> None:
        self.low.write(w, value & WORD)
        self.high.write(w, value >> WORD_BITS)

    def cells(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return self.low.cells(w, wave, lane) + self.high.cells(w, wave, lane)

    def written(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return self.low.written(w, wave, lane) + self.high.written(w, wave, lane)


class RegisterPair(DwordPair):
    """Two adjacent registers, which `Registers` can hold as one value."""

    __slots__ = ("index",)

    def __init__(self, text: str, low: Register, high: Register) -> None:
        super().__init__(text, low, high)
        self.index = low.index

    def read(self, w: Waves) -> Value:
        return w.registers.pair(self.index)

    def write(self, w: Waves, value: Value) -> None:
        if (w.lanes if self.index >= VGPR0 else w.active) is None and self.index != EXEC:
            w.registers.set_pair(self.index, value)
        else:
            super().write(w, value)


class LaneMask(Place):
    """A scalar, a pair or a constant, as one bit for each lane. Disabled lanes write zero."""

    __slots__ = ("whole",)

    def __init__(self, whole: Place) -> None:
        super().__init__(whole.text, 1)
        self.whole = whole

    def read(self, w: Waves) -> Value:
        # A mask is nearly always read straight after the compare that wrote it.
        mask = self.whole.read(w)
        if mask is not w.last_mask[0]:
            w.last_mask = mask, w.unpack(mask)
        return w.last_mask[1]

    def write(self, w: Waves, value: Value) -> None:
        bits = value if w.lanes is None else value & w.lanes
        mask = w.pack(bits)
        self.whole.write(w, mask)
        w.last_mask = mask, bits

    def cells(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return self.whole.cells(w, wave, lane)[lane // 8 :][:1]

    def written(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return self.whole.cells(w, wave, lane)


class Rest(Enum):
    """What writing a field does to the rest of its register. The values are SDWA's names."""

    ZERO = "UNUSED_PAD"
    SIGN = "UNUSED_SEXT"
    KEEP = "UNUSED_PRESERVE"


@cache
def _field_constants(shift: int, width: int) -> tuple[Value, Value, Value]:
    ones = (1 << width) - 1
    return constant(shift), constant(ones), constant(~(ones << shift) % (1 << 64))


class Field(Place):
    """Some whole bytes of a register."""

    __slots__ = ("_distance", "_ones", "_others", "rest", "shift", "whole")

    def __init__(self, whole: Place, shift: int, width: int, rest: Rest = Rest.KEEP) -> None:
        super().__init__(whole.text, width)
        self.whole, self.shift, self.rest = whole, shift, rest
        self._distance, self._ones, self._others = _field_constants(shift, width)

    def read(self, w: Waves) -> Value:
        value = self.whole.read(w)
        if self.shift:
            value = value >> self._distance
        return value if self.shift + self.width == self.whole.width else value & self._ones

    def write(self, w: Waves, value: Value) -> None:
        if self.rest is Rest.SIGN:
            value = sign_extend(value, self.width).view(np.uint64) & WORD >> self._distance
        if self.shift:
            value = value << self._distance
        if self.rest is Rest.KEEP:
            value = value | self.whole.read(w) & self._others
        self.whole.write(w, value)

    def _own(self, cells: list[StateByte]) -> list[StateByte]:
        return cells[self.shift // 8 : (self.shift + self.width) // 8]

    def cells(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return self._own(self.whole.cells(w, wave, lane))

    def written(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        cells = self.whole.written(w, wave, lane)
        return self._own(cells) if self.rest is Rest.KEEP else cells


def select(place: Place, shift: int, width: int) -> Place:
    """Some bytes of a place, to be read, or written without touching the rest."""
    if width == place.width:
        return place
    if isinstance(place, Constant):
        return Constant(place.text, width, place.bits >> shift)
    if isinstance(place, DwordPair):
        return place.high if shift else place.low
    return Field(place, shift, width)


class VgprLane(Place):
    """One lane of a VGPR, whatever EXEC says: the lane that `selector` names, or else the first enabled."""

    __slots__ = ("selector", "vector")

    def __init__(self, vector: Vgpr, selector: Place | None) -> None:
        super().__init__(vector.text, 32)
        self.vector, self.selector = vector, selector

    def lane(self, w: Waves) -> Value:
        if self.selector is None:
            lane: Value = np.maximum(trailing_zeros(w.mask(EXEC)), 0)
        else:
            lane = (self.selector.read(w) % w.size).view(np.int64)
        if w.width < w.size and w.among_active(lane >= w.width).any():
            raise NeedsWholeWaves
        return lane

    def _fixed(self, w: Waves) -> int | None:
        if isinstance(self.selector, Constant) and self.selector.bits < w.width:
            return self.selector.bits
        return None

    def read(self, w: Waves) -> Value:
        value = self.vector.read(w)
        if (fixed := self._fixed(w)) is not None:
            return value if value.shape[1] == 1 else value[:, fixed : fixed + 1]
        return np.take_along_axis(value, np.minimum(self.lane(w), value.shape[1] - 1), axis=1)

    def write(self, w: Waves, value: Value) -> None:
        old = self.vector.read(w)
        if (fixed := self._fixed(w)) is not None and w.active is None:
            new = np.empty((max(len(old), len(value)), w.width), np.uint64)
            new[:] = old
            new[:, fixed : fixed + 1] = value
        else:
            new = np.where(w.among_active(w.lane_ids == self.lane(w)), value, old)
        w.registers[self.vector.index] = new

    def cells(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return self.vector.cells(w, wave, element(self.lane(w), wave, 0))


class Relative(Place):
    """The register M0 places after a given one. With `enable`, only if M0 also has that bit."""

    __slots__ = ("base", "enable")

    def __init__(self, base: Register, enable: int = 0) -> None:
        super().__init__(base.text, 32)
        self.base, self.enable = base, enable

    def _resolved(self, w: Waves) -> Place:
        m0, first = w.uniform(w.registers[M0]), self.base.index
        if isinstance(self.base, Vgpr):
            index = first + ((m0 & 0xFF if m0 & self.enable else 0) if self.enable else m0)
            if index < VGPR0 + 256:
                return Vgpr(self.text, index)
        elif first + m0 < SGPRS:
            return Sgpr(self.text, first + m0)
        raise Unsupported("emulator: register index out of range")

    def read(self, w: Waves) -> Value:
        return self._resolved(w).read(w)

    def write(self, w: Waves, value: Value) -> None:
        self._resolved(w).write(w, value)

    def cells(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return self._resolved(w).cells(w, wave, lane)

    def written(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return self._resolved(w).written(w, wave, lane)
