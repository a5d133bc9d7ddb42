"""What is in memory before a kernel starts, besides its arguments: rows of bytes, and of which are undef."""

import numpy as np

from fuzzer.ir.model import Global
from fuzzer.launch import Bytes, Launch
from fuzzer.oracle.lanes import MAY_BE_UNDEF, UNDEF

_Field = tuple[int, int, int]
"""An offset, a size and a value."""


def _laid_out(size: int, fields: list[_Field], rest: int) -> tuple[Bytes, Bytes]:
    data, taint = bytearray(size), bytearray([rest]) * size
    for offset, length, value in fields:
        data[offset : offset + length] = value.to_bytes(length, "little")
        taint[offset : offset + length] = bytes(length)
    return np.frombuffer(data, np.uint8)[None], np.frombuffer(taint, np.uint8)[None]


def initial_bytes(variable: Global) -> tuple[Bytes, Bytes]:
    places = (
        (leaf.offset + index * scalar.size, scalar.size)
        for leaf in variable.type.leaves()
        for index, scalar in enumerate(leaf.type.scalars)
    )
    pairs = zip(places, variable.elements, strict=True)
    return _laid_out(
        variable.type.stride, [(*place, bits) for place, bits in pairs if isinstance(bits, int)], UNDEF
    )


def runtime_bytes(table: str, launch: Launch) -> tuple[Bytes, Bytes]:
    """The dispatch packet of HSA, or the implicit arguments of code object 5 and later (AMDGPUUsage).
    Addresses, and whatever else runtimes choose for themselves, are not judged."""

    def triple(offset: int, size: int, values: tuple[int, ...]) -> list[_Field]:
        return [(offset + size * axis, size, value) for axis, value in enumerate(values)]

    if table == "dispatch.ptr":
        items = tuple(groups * lanes for groups, lanes in zip(launch.grid, launch.block, strict=True))
        return _laid_out(64, [*triple(4, 2, launch.block), (10, 2, 0), *triple(12, 4, items)], MAY_BE_UNDEF)
    remainders, offsets = triple(18, 2, (0, 0, 0)), triple(40, 8, (0, 0, 0))
    return _laid_out(
        256, [*triple(0, 4, launch.grid), *triple(12, 2, launch.block), *remainders, *offsets], MAY_BE_UNDEF
    )
