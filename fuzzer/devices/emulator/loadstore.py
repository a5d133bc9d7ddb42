"""Loads and stores: every kind of access, in every address space."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator import addressing, syntax
from fuzzer.devices.emulator.addressing import Located, MemoryEncoding
from fuzzer.devices.emulator.instruction import Decoder, Flow, MachineInstr
from fuzzer.devices.emulator.ops.bits import sign_extend
from fuzzer.devices.emulator.places import Place, Vgpr, select
from fuzzer.devices.emulator.spaces import Address, Location, Space
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import Waves


class Access(NamedTuple):
    """What a load or store moves for each lane: `elements` values of `size` bytes."""

    size: int
    elements: int = 1
    signed: bool = False
    half: int | None = None
    """The half of the register that it uses, if only one."""


_DWORDS = {"dword": Access(4), **{f"dwordx{n}": Access(4, n) for n in (2, 3, 4)}}
_HALVES = {"d16": 0, "d16_hi": 1}
WHOLE_LOADS = {
    **_DWORDS,
    "ubyte": Access(1),
    "sbyte": Access(1, signed=True),
    "ushort": Access(2),
    "sshort": Access(2, signed=True),
}
_LOADS = {
    **WHOLE_LOADS,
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
# LDS instructions have other names for the same accesses.
_LOCAL_DWORDS = {f"b{32 * access.elements}": access for access in _DWORDS.values()}
_LOCAL_LOADS = {
    **_LOCAL_DWORDS,
    **{f"{letter}{8 * size}": Access(size, signed=letter == "i") for letter in "ui" for size in (1, 2)},
    **{
        f"{letter}{8 * size}_{name}": Access(size, signed=letter == "i", half=half)
        for letter, size in (("u", 1), ("i", 1), ("u", 2))
        for name, half in _HALVES.items()
    },
}
_LOCAL_STORES = {
    **_LOCAL_DWORDS,
    **{f"b{8 * size}": Access(size) for size in (1, 2)},
    **{f"b{8 * size}_d16_hi": Access(size, half=1) for size in (1, 2)},
}


def _operands(
    encoding: MemoryEncoding, access: Access, statement: Statement, position: int
) -> tuple[Sequence[Place], Located]:
    """The data registers, which are the operand at `position`, and where in memory they belong."""
    others = list(statement.expect(encoding.operands))
    data: Sequence[Place] = syntax.exactly(others.pop(position), access.elements, encoding.file)
    if access.half is not None:
        data = [select(data[0], 16 * access.half, 16)]
    return data, encoding.locate(statement, others)


def _locations(access: Access, *parts: Located) -> list[Location]:
    return [Location(*part, n * access.size, access.size) for part in parts for n in range(access.elements)]


def _copies(sources: Sequence[Place], results: Sequence[Place]) -> list[Flow]:
    return [Flow([source], [result], copies=True) for source, result in zip(sources, results, strict=True)]


def _load(encoding: MemoryEncoding, access: Access, statement: Statement) -> MachineInstr:
    data, located = _operands(encoding, access, statement, 0)
    flows = _copies(_locations(access, located), data) if statement.traced else ()
    return MachineInstr(partial(_execute_load, access, data, *located), flows)


def _execute_load(access: Access, data: Sequence[Place], space: Space, address: Address, w: Waves) -> None:
    start = address(w)  # may leave some waves behind, and so comes before `w.lanes` is read
    for place, value in zip(data, space.load(w, start, access.size, access.elements, w.lanes), strict=True):
        if access.signed:
            value = sign_extend(value, 8 * access.size).view(np.uint64) & (1 << place.width) - 1
        place.write(w, value)


def _store(encoding: MemoryEncoding, access: Access, statement: Statement) -> MachineInstr:
    data, located = _operands(encoding, access, statement, encoding.stored_operand)
    if access.size < 4:
        data = [select(data[0], 0, 8 * access.size)]
    flows = _copies(data, _locations(access, located)) if statement.traced else ()
    return MachineInstr(partial(_execute_store, access.size, data, *located), flows)


def _execute_store(size: int, data: Sequence[Place], space: Space, address: Address, w: Waves) -> None:
    space.store(w, address(w), size, [place.read(w) for place in data], w.lanes)


def _two_addresses(access: Access, stride: int, statement: Statement, vector: str) -> list[Located]:
    unit = stride * access.size * access.elements
    return [addressing.local(vector, statement.number(f"offset{n}") * unit) for n in range(2)]


def _load_two(access: Access, stride: int, statement: Statement) -> MachineInstr:
    result, vector = statement.expect(2)
    data = syntax.exactly(result, 2 * access.elements, Vgpr)
    parts = _two_addresses(access, stride, statement, vector)

    def execute(w: Waves) -> None:
        low, high = (space.load(w, at(w), access.size, access.elements, w.lanes) for space, at in parts)
        for place, value in zip(data, low + high, strict=True):
            place.write(w, value)

    return MachineInstr(execute, _copies(_locations(access, *parts), data))


def _store_two(access: Access, stride: int, statement: Statement) -> MachineInstr:
    vector, *texts = statement.expect(3)
    data = [syntax.exactly(text, access.elements, Vgpr) for text in texts]
    parts = _two_addresses(access, stride, statement, vector)

    def execute(w: Waves) -> None:
        for (space, address), places in zip(parts, data, strict=True):
            space.store(w, address(w), access.size, [place.read(w) for place in places], w.lanes)

    return MachineInstr(execute, _copies(data[0] + data[1], _locations(access, *parts)))


Accesses = dict[str, Access]


def _decoders(
    loads: Accesses, stores: Accesses, scalars: Accesses, read: str, write: str, twos: Sequence[str]
) -> Iterator[tuple[str, Decoder]]:
    """`read` and `write` are the stems of LDS instructions, and `twos` their suffixes for two addresses."""
    kinds = [
        ("s_load", _load, addressing.SCALAR, scalars),
        (read, _load, addressing.LOCAL, _LOCAL_LOADS),
        (write, _store, addressing.LOCAL, _LOCAL_STORES),
    ]
    for prefix, encoding in (addressing.encodings(atomic=False) | {"scratch": addressing.SCRATCH}).items():
        kinds += [(f"{prefix}_load", _load, encoding, loads), (f"{prefix}_store", _store, encoding, stores)]
    for stem, decode, encoding, accesses in kinds:
        for name, access in accesses.items():
            yield f"{stem}_{name}", partial(decode, encoding, access)
    for name in ("b32", "b64"):
        for suffix, stride in zip(twos, (1, 64), strict=True):
            yield f"{read}{suffix}_{name}", partial(_load_two, _LOCAL_DWORDS[name], stride)
            yield f"{write}{suffix}_{name}", partial(_store_two, _LOCAL_DWORDS[name], stride)


def _half_first(accesses: Accesses) -> Accesses:
    """RDNA names its other accesses much as LDS does, but `u16_d16_hi` is `d16_hi_b16`."""
    spelled = {}
    for name, access in accesses.items():
        kind, _, half = name.partition("_")
        spelled[f"{half}_{kind.replace('u16', 'b16')}" if half else name] = access
    return spelled


_RDNA_SCALAR_LOADS = {f"b{32 * access.elements}": access for access in _SCALAR_LOADS.values()}
_RDNA_ACCESSES = _half_first(_LOCAL_LOADS), _half_first(_LOCAL_STORES), _RDNA_SCALAR_LOADS
DECODERS = {
    "cdna": dict(_decoders(_LOADS, _STORES, _SCALAR_LOADS, "ds_read", "ds_write", ("2", "2st64"))),
    "rdna": dict(_decoders(*_RDNA_ACCESSES, "ds_load", "ds_store", ("_2addr", "_2addr_stride64"))),
    "gfx12": {
        "s_load_b96": partial(_load, addressing.SCALAR, Access(4, 3)),
        **{
            f"s_load_{letter}{8 * size}": partial(_load, encoding, Access(size, signed=letter == "i"))
            for letter in "ui"
            for size, encoding in addressing.SHORT_SCALARS.items()
        },
    },
}
