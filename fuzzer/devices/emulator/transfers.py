"""Loads and stores: every kind of access, in every address space."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator import scratch, syntax
from fuzzer.devices.emulator.instruction import Flow, Instruction
from fuzzer.devices.emulator.memory import PRIVATE_APERTURE, SHARED_APERTURE
from fuzzer.devices.emulator.ops.bits import sign_extend
from fuzzer.devices.emulator.ops.row import KINDS, Value
from fuzzer.devices.emulator.places import Cell, Constant, Place, Scalar, Vector, element, select
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import SCRATCH0, WAVE_SIZE, WORD, Waves
from fuzzer.errors import Unsupported
from fuzzer.floats import Mask

_CACHE_POLICIES = frozenset({"glc", "slc", "scc", "sc0", "sc1", "nt"})


class Access(NamedTuple):
    size: int
    elements: int = 1
    signed: bool = False
    half: int | None = None
    """The half of the register that it uses, if only one."""


_DWORDS = {"dword": Access(4), **{f"dwordx{n}": Access(4, n) for n in (2, 3, 4)}}
_HALVES = {"d16": 0, "d16_hi": 1}
_LOADS = {
    **_DWORDS,
    "ubyte": Access(1),
    "sbyte": Access(1, signed=True),
    "ushort": Access(2),
    "sshort": Access(2, signed=True),
    **{f"ubyte_{name}": Access(1, half=half) for name, half in _HALVES.items()},
    **{f"sbyte_{name}": Access(1, signed=True, half=half) for name, half in _HALVES.items()},
    **{f"short_{name}": Access(2, half=half) for name, half in _HALVES.items()},
}
_STORES = {
    **_DWORDS,
    "byte": Access(1),
    "short": Access(2),
    "byte_d16_hi": Access(1, half=1),
    "short_d16_hi": Access(2, half=1),
}
_SCALAR_LOADS = {"dword": Access(4), **{f"dwordx{n}": Access(4, n) for n in (2, 4, 8, 16)}}


class Space:
    """Global memory, as the vector unit sees it."""

    def load(self, w: Waves, address: Value, size: int, count: int) -> list[Value]:
        return w.memory.load(address, size, count, w.run, w.lanes)

    def store(self, w: Waves, address: Value, size: int, values: Sequence[Value]) -> None:
        w.memory.store(address, size, values, w.run, w.lanes)

    def cell(self, address: int, lane: int) -> Cell:
        return Cell(None, address)


class ScalarSpace(Space):
    def load(self, w: Waves, address: Value, size: int, count: int) -> list[Value]:
        return w.memory.load(address, size, count, w.run, w.active)


class Private(Space):
    def load(self, w: Waves, address: Value, size: int, count: int) -> list[Value]:
        return scratch.load(w, address, size, count, w.lanes)

    def store(self, w: Waves, address: Value, size: int, values: Sequence[Value]) -> None:
        scratch.store(w, address, size, values, w.lanes)

    def cell(self, address: int, lane: int) -> Cell:
        return Cell(SCRATCH0 + address // 4, address % 4, lane)


class Flat(Space):
    """Global or private memory, as each lane's address says."""

    def _lanes(self, w: Waves, address: Value) -> tuple[Mask, Mask]:
        enabled, aperture = True if w.lanes is None else w.lanes, address >> 32
        if (enabled & (aperture == SHARED_APERTURE >> 32)).any():
            raise Unsupported("emulator: flat access to LDS")
        private = aperture == PRIVATE_APERTURE >> 32
        return private & enabled, ~private & enabled

    def load(self, w: Waves, address: Value, size: int, count: int) -> list[Value]:
        private, public = self._lanes(w, address)
        own = scratch.load(w, address & WORD, size, count, private)
        shared = w.memory.load(address, size, count, w.run, public)
        return [np.where(private, a, b) for a, b in zip(own, shared, strict=True)]

    def store(self, w: Waves, address: Value, size: int, values: Sequence[Value]) -> None:
        private, public = self._lanes(w, address)
        scratch.store(w, address & WORD, size, values, private)
        w.memory.store(address, size, values, w.run, public)

    def cell(self, address: int, lane: int) -> Cell:
        private = address >> 32 == PRIVATE_APERTURE >> 32
        return Private().cell(address & 0xFFFFFFFF, lane) if private else Cell(None, address)


Address = Callable[[Waves], Value]


class Location(Place):
    """One element of an access, for tracing."""

    __slots__ = ("offset", "space", "start")

    def __init__(self, text: str, space: Space, start: Address, offset: int, size: int) -> None:
        super().__init__(text, 8 * size)
        self.space, self.start, self.offset = space, start, offset

    def address(self, w: Waves) -> Value:
        return self.start(w) + self.offset

    def cells(self, w: Waves, wave: int, lane: int) -> list[Cell]:
        address = element(self.address(w), wave, lane)
        return [self.space.cell(address + byte, lane) for byte in range(self.width // 8)]

    def written(self, w: Waves, wave: int, lane: int) -> list[Cell]:
        return self.cells(w, wave, lane) if w.lanes is None or element(w.lanes, wave, lane) else []


def _sum(statement: Statement, *terms: tuple[str, bool, type]) -> Address:
    """The `offset` modifier plus operands, each given as its text, whether it is a pair, and its file."""
    offset, places = statement.number("offset"), []
    for text, wide, file in terms:
        if text != "off":
            place = syntax.place(text, KINDS["u64" if wide else "u32"], wide, file)
            if isinstance(place, Constant):
                offset += syntax.integer(text)
            else:
                places.append(place)
    return partial(_add, [*places, Constant("offset", 64, offset)] if offset or not places else places)


def _add(places: Sequence[Place], w: Waves) -> Value:
    total = places[0].read(w)
    for place in places[1:]:
        total = total + place.read(w)
    return total


def _scalar_address(statement: Statement, base: str, offset: str) -> Address:
    address = _sum(statement, (base, True, Scalar), (offset, False, Scalar))
    return lambda w: address(w) >> 2 << 2


def _global_address(statement: Statement, vector: str, base: str) -> Address:
    return _sum(statement, (base, True, Scalar), (vector, base == "off", Vector))


def _flat_address(statement: Statement, vector: str) -> Address:
    return _sum(statement, (vector, True, Vector))


def _scratch_address(statement: Statement, vector: str, base: str) -> Address:
    address = _sum(statement, (base, False, Scalar), (vector, False, Vector))
    return lambda w: address(w) & WORD


def _buffer_address(statement: Statement, vector: str, resource: str, wave_offset: str) -> Address:
    """Swizzling interleaves the lanes, so the base and the scalar offset count a whole wave's bytes."""
    if statement.flag("offen") == (vector == "off"):
        raise statement.refusal(next(iter(statement.modifiers), "offen"))
    own = _sum(statement, (vector, False, Vector))
    low, high, _, flags = syntax.exactly(resource, 4, Scalar)
    extra = syntax.place(wave_offset, KINDS["u32"], False, Scalar)

    def address(w: Waves) -> Value:
        top = w.uniform(high.read(w))
        if not (top & scratch.BUFFER_SWIZZLES and w.uniform(flags.read(w)) & scratch.BUFFER_ADDS_LANE):
            raise Unsupported("emulator: buffer resource other than scratch")
        base = (top & 0xFFFF) << 32 | w.uniform(low.read(w))
        start = base + w.uniform(extra.read(w)) - scratch.BUFFER_BASE - scratch.WAVE_OFFSET
        offset: Value = own(w) + (start // WAVE_SIZE & 0xFFFFFFFF) & WORD
        return offset

    return address


class Family(NamedTuple):
    space: Space
    address: Callable[..., Address]
    operands: int
    stored_operand: int = 1
    file: type = Vector


_FAMILIES = {
    "global": Family(Space(), _global_address, 3),
    "flat": Family(Flat(), _flat_address, 2),
    "scratch": Family(Private(), _scratch_address, 3),
    "buffer": Family(Private(), _buffer_address, 4, stored_operand=0),
}
_SCALAR = Family(ScalarSpace(), _scalar_address, 3, file=Scalar)


def _operands(
    family: Family, access: Access, statement: Statement, position: int
) -> tuple[Sequence[Place], Address, list[Location]]:
    """The data registers, which are the operand at `position`, and where in memory they belong."""
    others = list(statement.expect(family.operands))
    data: Sequence[Place] = syntax.exactly(others.pop(position), access.elements, family.file)
    if access.half is not None:
        data = [select(data[0], 16 * access.half, 16)]
    for policy in _CACHE_POLICIES.intersection(statement.modifiers):
        statement.flag(policy)
    address = family.address(statement, *others)
    size = access.size
    return (
        data,
        address,
        [Location("memory", family.space, address, n * size, size) for n in range(access.elements)],
    )


def _load(family: Family, access: Access, statement: Statement) -> Instruction:
    data, address, locations = _operands(family, access, statement, 0)

    def execute(w: Waves) -> None:
        values: list[Value] = family.space.load(w, address(w), access.size, access.elements)
        for place, value in zip(data, values, strict=True):
            if access.signed:
                value = sign_extend(value, 8 * access.size).view(np.uint64) & (1 << place.width) - 1
            place.write(w, value)

    flows = [Flow([location], [place], copies=True) for location, place in zip(locations, data, strict=True)]
    return Instruction(statement.mnemonic, execute, flows)


def _store(family: Family, access: Access, statement: Statement) -> Instruction:
    whole, address, locations = _operands(family, access, statement, family.stored_operand)
    data = [select(place, 0, 8 * access.size) for place in whole]

    def execute(w: Waves) -> None:
        family.space.store(w, address(w), access.size, [place.read(w) for place in data])

    flows = [Flow([place], [location], copies=True) for location, place in zip(locations, data, strict=True)]
    return Instruction(statement.mnemonic, execute, flows)


DECODERS: dict[str, Callable[[Statement], Instruction]] = {
    **{f"s_load_{name}": partial(_load, _SCALAR, access) for name, access in _SCALAR_LOADS.items()},
    **{
        f"{prefix}_{verb}_{name}": partial(decode, family, access)
        for prefix, family in _FAMILIES.items()
        for verb, decode, accesses in (("load", _load, _LOADS), ("store", _store, _STORES))
        for name, access in accesses.items()
    },
}
