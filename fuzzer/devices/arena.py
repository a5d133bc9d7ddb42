"""A launch laid out in one block of memory, with a guard zone around every run of every buffer.

| edge | run 0, guard | run 1, guard | ... | edge | the next buffer ... | edge | argument values |
<------------------------ copied to the GPU and back ------------------------>
"""

from typing import NamedTuple

import numpy as np

from fuzzer.errors import DeviceFault
from fuzzer.launch import Argument, Bytes, Launch

ALIGNMENT = 256
"""Each run of a buffer is as aligned as an allocation of its own, and has at least this much guard."""
EDGE = 4096
GUARD = 0xA5
_POINTER = 8


class ArenaRows(NamedTuple):
    """A buffer's or parameter's bytes: where the first run's start, and how far on the next run's."""

    start: int
    step: int


def buffer_step(argument: Argument) -> int:
    size: int = argument.data.shape[1]
    return size + -size % ALIGNMENT + ALIGNMENT


def _width(argument: Argument) -> int:
    """Of the parameter that it is, or is part of."""
    if argument.member:
        return argument.member.size
    return _POINTER if argument.is_buffer else int(argument.data.shape[1])


class ArenaLayout:
    """Where each buffer, guard and argument of one launch lies in the arena."""

    def __init__(self, launch: Launch) -> None:
        self._launch, self._runs, self.size = launch, launch.runs, EDGE
        self._buffers = [argument for argument in launch.arguments if argument.is_buffer]
        self._places = {each.name: self._reserve(buffer_step(each), EDGE) for each in self._buffers}
        self.copied = self.size
        self._parameters = launch.parameters
        # The runtime reads the whole slot: four bytes for an i24, sixteen for <3 x float>.
        widths = (_width(first) for first, *_ in self._parameters)
        self.slots = [self._reserve(max(1 << (width - 1).bit_length(), _POINTER)) for width in widths]

    def _reserve(self, step: int, gap: int = 0) -> ArenaRows:
        place = ArenaRows(self.size, step)
        self.size += self._runs * step + gap
        return place

    def _rows(self, arena: Bytes, place: ArenaRows) -> Bytes:
        return arena[place.start : place.start + self._runs * place.step].reshape(self._runs, place.step)

    def _addresses(self, base: int, buffer: str) -> np.ndarray:
        """On the GPU, as a column with a row for each run."""
        start, step = self._places[buffer]
        return np.arange(self._runs, dtype=np.uint64)[:, None] * np.uint64(step) + np.uint64(base + start)

    def _guards(self, arena: Bytes, buffer: Argument) -> tuple[Bytes, Bytes, Bytes]:
        """Those after each run, after the last run's and before the first run. Neighbours share an edge."""
        place = self._places[buffer.name]
        end = place.start + self._runs * place.step
        between = self._rows(arena, place)[:, buffer.data.shape[1] :]
        return between, arena[end : end + EDGE // 2], arena[place.start - EDGE // 2 : place.start]

    def write(self, arena: Bytes, base: int) -> None:
        """`base` is the arena's address on the GPU."""
        for buffer in self._buffers:
            rows = self._rows(arena, self._places[buffer.name])[:, : buffer.data.shape[1]]
            rows[:] = buffer.data
            if buffer.pointee:
                _pointers(rows)[:] += self._addresses(base, buffer.pointee)
            for guard in self._guards(arena, buffer):
                guard[:] = GUARD
        arena[self.copied : self.size] = 0
        for arguments, slot in zip(self._parameters, self.slots, strict=True):
            for each in arguments:
                value = self._addresses(base, each.name).view(np.uint8) if each.is_buffer else each.data
                self._rows(arena, slot)[:, each.offset : each.offset + value.shape[1]] = value

    def read(self, arena: Bytes, base: int) -> dict[str, Bytes]:
        """Copies of the buffers. Raises `DeviceFault` if a guard has changed."""
        buffers = {}
        for buffer in self._buffers:
            if any((guard != GUARD).any() for guard in self._guards(arena, buffer)):
                raise DeviceFault(f"the kernel stored outside its buffers, next to %{buffer.name}")
            rows = self._rows(arena, self._places[buffer.name])[:, : buffer.data.shape[1]].copy()
            if buffer.pointee:
                _pointers(rows)[:] -= self._addresses(base, buffer.pointee)
            buffers[buffer.name] = rows
        return buffers


def _pointers(rows: Bytes) -> np.ndarray:
    return rows[:, : rows.shape[1] // _POINTER * _POINTER].view(np.uint64)
