"""Operands that hold several numbers end to end, in one register or in many."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator.ops.row import Value
from fuzzer.devices.emulator.places import Place, StateByte
from fuzzer.devices.emulator.waves import Waves
from fuzzer.floats import Format, SmallFormat
from fuzzer.floats.formats import Doubles


class Integer(NamedTuple):
    """The counterpart of a float format."""

    width: int
    signed: bool

    def to_double(self, x: Value) -> Doubles:
        sign = self.signed << self.width - 1
        return ((x.view(np.int64) ^ sign) - sign).astype(np.float64)


Number = Format | SmallFormat | Integer


def split(dwords: Sequence[Value], width: int) -> Value:
    """The fields of some dwords, lowest first along a new last axis."""
    return fields(np.stack(np.broadcast_arrays(*dwords), axis=-1).astype(np.uint32), width).astype(np.uint64)


def fields(data: Value, width: int) -> Value:
    """Those of the uint32 along the last axis, as unsigned integers of any size."""
    if width >= 8:
        return data.view(f"u{width // 8}")
    starts = np.arange(0, 32 * data.shape[-1] - width + 1, width)
    octets = data.view(np.uint8).astype(np.uint64)
    pairs = octets[..., starts // 8] | octets[..., (starts + width - 1) // 8] << 8
    found: Value = pairs >> (starts % 8).astype(np.uint64) & (1 << width) - 1
    return found


def join(parts: Sequence[Value], width: int) -> list[Value]:
    """The dwords that hold some fields. The last may be partly filled."""
    dwords: list[Value] = [np.zeros((1, 1), np.uint64)] * -(-len(parts) * width // 32)
    for n, field in enumerate(parts):
        index, shift = divmod(n * width, 32)
        dwords[index] = dwords[index] | field << shift & 0xFFFFFFFF
        if shift + width > 32:
            dwords[index + 1] = field >> 32 - shift
    return dwords


class Element(Place):
    """One number of such an operand, which may straddle two registers."""

    __slots__ = ("dwords", "shift")

    def __init__(self, dwords: Sequence[Place], start: int, width: int) -> None:
        self.dwords, self.shift = dwords[start // 32 : (start + width + 31) // 32], start % 32
        super().__init__(self.dwords[0].text, width)

    def read(self, w: Waves) -> Value:
        value = self.dwords[0].read(w)
        if len(self.dwords) > 1:
            value = value | self.dwords[1].read(w) << 32
        return value >> self.shift & (1 << self.width) - 1

    def cells(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        cells = [cell for dword in self.dwords for cell in dword.cells(w, wave, lane)]
        return cells[self.shift // 8 : (self.shift + self.width + 7) // 8]
