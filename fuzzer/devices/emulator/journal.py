"""A record of the stores to global memory.

It shows what the final bytes do not: whether they were written at all, and what the lanes wrote that a later
lane overwrote.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator.memory import Allocation, displaced
from fuzzer.floats import Bits, Mask
from fuzzer.launch import Writes

_MOST_ELEMENTS = 1 << 23
"""Over all lanes. An endless loop would otherwise fill the memory of the host."""


class RecordedStore(NamedTuple):
    """One store by all lanes. Its arrays are the registers' own, which nothing changes, so none is copied."""

    address: Bits
    offset: int
    size: int
    values: Sequence[Bits]
    enabled: Mask | None
    run: Bits
    lanes: Bits


class Journal:
    """The stores of one launch, in order."""

    def __init__(self, buffers: Mapping[str, Allocation]) -> None:
        self._buffers, self._entries, self._elements = buffers, list[RecordedStore](), 0

    @property
    def is_complete(self) -> bool:
        return self._elements <= _MOST_ELEMENTS

    def record(self, entry: RecordedStore) -> None:
        self._elements += entry.lanes.size * len(entry.values)
        if self.is_complete:
            self._entries.append(entry)

    def writes(self, buffer: str) -> Writes:
        region = self._buffers[buffer]
        parts = [Writes(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0, np.uint8))]
        for entry in self._entries:
            offset = displaced(entry.address, entry.offset) - region.start
            inside = offset < region.size if entry.enabled is None else (offset < region.size) & entry.enabled
            if not inside.any():
                continue
            inside, *arrays = np.broadcast_arrays(
                inside, offset + entry.run * region.size, entry.lanes, *entry.values
            )
            starts, lanes, *values = (each[inside] for each in arrays)
            data = np.stack(values, axis=1).astype(f"<u{entry.size}").view(np.uint8)
            places = starts.astype(np.intp)[:, None] + np.arange(data.shape[1])
            parts.append(Writes(places.ravel(), lanes.astype(np.intp).repeat(data.shape[1]), data.ravel()))
        return Writes._make(map(np.concatenate, zip(*parts, strict=True)))
