"""Global memory: separate regions, far enough apart that a stray address falls in none.

Every run of a launch sees its own bytes at the same addresses, so pointers stay uniform.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fuzzer.errors import DeviceFault
from fuzzer.floats import Bits, Mask
from fuzzer.floats.formats import constant
from fuzzer.launch import Bytes

JUNK = 0xDEADBEEF
"""What uninitialised registers and scratch hold."""
CODE_BASE = 0x7D00_8000_0000
INSTRUCTION_BYTES = 8
"""Code addresses are a fiction in which every instruction has this size."""
VARIABLES_BASE = 0x7DF0_8000_0000
CONSTANTS_BASE = 0x7E00_8000_0000
PRIVATE_APERTURE = 0x2000_0000_0000_0000
SHARED_APERTURE = 0x1000_0000_0000_0000

_SPACING_BITS = 36
# LLVM widens an aligned load up to this size, knowing that it cannot reach another page.
_LOAD_BLOCK = 64
_SHIFTS = {1 << shift: constant(shift) for shift in range(3)}
_ELEMENTS = {size: np.dtype(f"<u{size}") for size in _SHIFTS}


def at_every_byte(data: Bytes, size: int) -> NDArray[Any]:
    """Overlapping integers of `size` bytes, so that an access need not be aligned."""
    return np.ndarray(data.size - size + 1, f"<u{size}", data, strides=(1,))


def displaced(address: Bits, offset: int) -> Bits:
    return address + constant(offset % (1 << 64)) if offset else address


def overlaid(values: list[Bits], found: list[Bits], lanes: Mask | None) -> list[Bits]:
    """What some lanes have just loaded, over what others did before."""
    if not values or lanes is None:
        return found
    return [np.where(lanes, new, old) for new, old in zip(found, values, strict=True)]


class Allocation:
    """One mapped range of global memory, such as a buffer, with a row of bytes for each run."""

    def __init__(self, name: str, base: int, data: Bytes, writable: bool) -> None:
        self.name, self.base, self.writable = name, base, writable
        runs, self.size = data.shape
        self.readable = self.size + -self.size % _LOAD_BLOCK
        if self.size == self.readable:
            self.bytes = data.copy()
        else:
            self.bytes = np.empty((runs, self.readable), np.uint8)
            self.bytes[:, : self.size], self.bytes[:, self.size :] = data, JUNK & 0xFF
        self._views: dict[int, NDArray[Any]] = {}
        self.loaded = self.stored = 0
        """How far accesses have reached."""

    def reach(self, end: int, storing: bool) -> None:
        if storing:
            self.stored = max(self.stored, end)
        else:
            self.loaded = max(self.loaded, end)

    @cached_property
    def start(self) -> Bits:
        return constant(self.base)

    def at_every_byte(self, size: int) -> NDArray[Any]:
        if size not in self._views:
            self._views[size] = at_every_byte(self.bytes, size)
        return self._views[size]

    def index(self, address: Bits, run: Bits) -> NDArray[np.int64]:
        offset = address - self.start
        return (offset if len(self.bytes) == 1 else offset + run * self.readable).view(np.int64)


class _Series(NamedTuple):
    """Addresses that rise in equal steps from each lane to the next, as nearly all do. A strided view
    reaches them in a third of the time that checking and indexing take."""

    region: Allocation
    first: int
    last: int
    """Like `first`, an offset in the region."""
    step: int


class GlobalMemory:
    """All the allocations that a launch can reach."""

    def __init__(self, constants: bytes) -> None:
        self._regions: dict[int, Allocation] = {}
        self._latest: tuple[Bits, _Series | None] | None = None
        self.add("constant data", np.frombuffer(constants, np.uint8)[None])

    def add(self, name: str, data: Bytes, writable: bool = False, base: int = 0) -> Allocation:
        """Map a copy of `data`, which has a row for each run or one row for all."""
        base = base or CONSTANTS_BASE + (len(self._regions) << _SPACING_BITS)
        region = self._regions[base >> _SPACING_BITS] = Allocation(name, base, data, writable)
        return region

    def load(
        self, address: Bits, size: int, count: int, run: Bits, enabled: Mask | None, offset: int = 0
    ) -> list[Bits]:
        """`count` consecutive values of `size` bytes. Lanes that are not enabled get anything."""
        if (strided := self._strided(address, offset, size, count, storing=False)) is not None:
            loaded = strided.astype(np.uint64, order="C")
            return [loaded[n] for n in range(count)]  # iterating over an array ends in a slow exception
        address = displaced(address, offset)
        if enabled is None and (simple := self._aligned(address, size, count, run, storing=False)):
            view, index = simple
            return [view[n:].take(index).astype(np.uint64) for n in range(count)]
        values: list[Bits] = []
        for region, inside, lanes in self._split(address, size * count, enabled, storing=False):
            view, index = region.at_every_byte(size), region.index(inside, run)
            found = [view[n * size :][index].astype(np.uint64) for n in range(count)]
            values = overlaid(values, found, lanes)
        return values or [np.full((1, 1), JUNK, np.uint64)] * count

    def store(
        self,
        address: Bits,
        size: int,
        values: Sequence[Bits],
        run: Bits,
        enabled: Mask | None,
        offset: int = 0,
    ) -> None:
        """Where lanes store to one address, the last lane wins."""
        rows, columns = address.shape
        if (
            enabled is None
            and (strided := self._strided(address, offset, size, len(values), storing=True)) is not None
        ):
            # Lanes or waves that share an address may still differ in value.
            for n, value in enumerate(values):
                strided[n] = value[-rows:, -columns:]
            return
        address = displaced(address, offset)
        if (
            enabled is None
            and all(value.shape == address.shape or value.size == 1 for value in values)
            and (simple := self._aligned(address, size, len(values), run, storing=True))
        ):
            view, index = simple
            for n, value in enumerate(values):
                view[n:][index] = value.astype(view.dtype)
            return
        for region, inside, lanes in self._split(address, size * len(values), enabled, storing=True):
            view, index = region.at_every_byte(size), region.index(inside, run)
            for n, value in enumerate(values):
                if lanes is None and index.shape == value.shape:
                    view[n * size :][index] = value
                else:
                    where, what, chosen = np.broadcast_arrays(index, value, True if lanes is None else lanes)
                    view[n * size :][where[chosen]] = what[chosen]

    def _strided(
        self, address: Bits, offset: int, size: int, count: int, storing: bool
    ) -> NDArray[Any] | None:
        """A view of the accessed elements, if the addresses are a series and all are valid."""
        # A kernel's stores mostly go through one pointer.
        if self._latest is None or self._latest[0] is not address:
            self._latest = address, self._series(address)
        if (series := self._latest[1]) is None:
            return None
        region, first, last, step = series
        if first + offset < 0 or last + offset + size * count > (region.size if storing else region.readable):
            return None
        if storing and (not region.writable or 0 < step < size * count):
            return None
        region.reach(last + offset + size * count, storing)
        rows, columns = address.shape
        strides = size, step * columns, step
        return np.ndarray((count, rows, columns), _ELEMENTS[size], region.bytes, first + offset, strides)

    def _series(self, address: Bits) -> _Series | None:
        first, last, step = address.item(0), address.item(-1), 0
        region = self._regions.get(first >> _SPACING_BITS)
        if region is None or len(region.bytes) > 1 or last >> _SPACING_BITS != first >> _SPACING_BITS:
            return None
        if address.size > 1:
            step = address.item(1) - first
            if step <= 0 or last - first != step * (address.size - 1):
                return None
            if address.tobytes() != np.arange(first, last + 1, step, dtype=np.int64).tobytes():
                return None
        return _Series(region, first - region.base, last - region.base, step)

    def _aligned(
        self, address: Bits, size: int, count: int, run: Bits, storing: bool
    ) -> tuple[NDArray[Any], NDArray[np.int64]] | None:
        """Elements and indices into them, in the usual case: all aligned, and inside one region."""
        region = self._regions.get(address.item(0) >> _SPACING_BITS)
        if region is None or (storing and not region.writable):
            return None
        offset = address - region.start
        if offset.size == 1:
            highest = low_bits = offset.item()
        else:
            highest, low_bits = int(offset.max()), int(np.bitwise_or.reduce(offset, axis=None))
        if low_bits % size or highest + size * count > (region.size if storing else region.readable):
            return None
        region.reach(highest + size * count, storing)
        if len(region.bytes) > 1:
            offset = offset + run * region.readable
        return region.bytes.reshape(-1).view(_ELEMENTS[size]), (offset >> _SHIFTS[size]).view(np.int64)

    def _split(
        self, address: Bits, size: int, enabled: Mask | None, storing: bool
    ) -> Iterator[tuple[Allocation, Bits, Mask | None]]:
        """For each region touched: addresses that are all inside it, and the lanes that really go there."""
        while enabled is None or enabled.any():
            if enabled is not None and address.size > 1:
                # Disabled lanes borrow an enabled one's address.
                address = np.where(enabled, address, np.where(enabled, address, 0).max())
            low, high = (
                (address.item(),) * 2 if address.size == 1 else (int(address.min()), int(address.max()))
            )
            key = low >> _SPACING_BITS
            if key == high >> _SPACING_BITS:
                yield self._checked(low, high, size, storing), address, enabled
                return
            here = address >> _SPACING_BITS == key
            yield from self._split(address, size, here if enabled is None else here & enabled, storing)
            enabled = ~here if enabled is None else ~here & enabled

    def _checked(self, low: int, high: int, size: int, storing: bool) -> Allocation:
        access = "store to" if storing else "load from"
        region = self._regions.get(low >> _SPACING_BITS)
        if region is None:
            raise DeviceFault(f"{access} unmapped address {low:#x}")
        if storing and not region.writable:
            raise DeviceFault(f"store to read-only {region.name}")
        if low < region.base or high + size > region.base + (region.size if storing else region.readable):
            offset = (low if low < region.base else high) - region.base
            raise DeviceFault(f"{size}-byte {access} offset {offset} of {region.name} ({region.size} bytes)")
        region.reach(high + size - region.base, storing)
        return region
