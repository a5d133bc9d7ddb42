"""The ways to reach a place in a buffer: global, constant, flat and fat pointers, and buffer resources.

A back end folds the constant parts of an address into an instruction, and each way has its own rules for it.
"""

from random import Random

from fuzzer.generate.expression import Expression
from fuzzer.generate.frame import Frame, Keep, Spread, Table
from fuzzer.generate.profile import AMDGPU
from fuzzer.ir.compound import BUFFER_LOAD, MAKE_RESOURCE
from fuzzer.ir.model import Ref, Value, splat
from fuzzer.ir.promises import NO_PROMISES, Promises
from fuzzer.ir.types import CONSTANT, FAT, I1, I8, I16, I32, I64, RESOURCE, Type, pointer, vector

_RAW_BUFFER, _RDNA_RANGE_CHECK = 0x27000, 0x31000000
_SHIFTS = (4, 16, 64, 2048, 4096, 8192, 1 << 16, 1 << 20)
"""Around what the offset fields of instructions hold."""


def at_offset(rng: Random, frame: Frame, base: Value, varying: Value, constant: int) -> Value:
    """The sum of both, perhaps by way of an address outside the buffer."""
    shift = rng.choice(_SHIFTS) * rng.choice((1, -1)) if rng.random() < 0.3 else 0
    flags = ("inbounds",) if not shift and rng.random() < 0.6 else ()
    steps = [frame.add(varying, -shift) if shift else varying, splat(I32, constant + shift)]
    if rng.random() < 0.25:
        steps = [frame.add(steps[0], steps[1])]
    for step in steps:
        base = frame.emit("getelementptr", base.type, base, step, pointee=I8, flags=flags)
    return base


def resource(frame: Frame, table: Table, size: int) -> Ref:
    flags = _RAW_BUFFER | _RDNA_RANGE_CHECK * frame.target.is_rdna
    return frame.emit(
        MAKE_RESOURCE.name, RESOURCE, table.base, splat(I16, 0), splat(I64, size), splat(I32, flags)
    )


def base_of(e: Expression, table: Table, is_read_only: bool, size: int) -> Value:
    """The table's start, in some address space. `size` is where a fat pointer's range ends, or 0 for none."""
    without = e.profile.without
    spaces = [table.base.type] * 2 + [pointer(0)]
    spaces += [CONSTANT] * 2 * (is_read_only and AMDGPU not in without)
    spaces += [FAT] * 2 * bool(size) * without.isdisjoint((AMDGPU, "LLVM 20", "fat pointers"))
    if (space := e.rng.choice(spaces)) == table.base.type:
        return table.base
    start = resource(e.frame, table, size) if space == FAT else table.base
    return e.frame.emit("addrspacecast", space, start)


def read_in_row(
    e: Expression, type: Type, spread: Spread, keep: Keep | None = None, promises: Promises = NO_PROMISES
) -> Ref:
    """A part of a row of a table, aligned as well as its place allows. Where nothing is promised of it, the
    range of a resource may leave the last rows out, which then read as zeros."""
    rng, frame, scalar = e.rng, e.frame, type.scalar
    table = frame.table(vector(scalar, max(2 * type.stride, 4) // scalar.size), spread, keep)
    offset = rng.randrange(
        0, table.row_bytes - type.size + 1, rng.choice((scalar.size, type.align, 4 * scalar.size))
    )
    align, row = min(offset & -offset or 16, table.row_bytes, 16), frame.mul(table.row, table.row_bytes)
    size = table.size if keep or rng.random() < 0.6 else table.size - table.size // 4
    has_form = type.size in (1, 2, 4, 8, 12, 16) and align >= min(type.size, 4) and scalar != I8
    if has_form and not keep and rng.random() < 0.3 and e.profile.without.isdisjoint((AMDGPU, "LLVM 19")):
        in_wave = size == table.size and rng.random() < 0.3
        offsets = (row, splat(I32, offset)) if in_wave else (frame.add(row, offset), splat(I32, 0))
        return frame.emit(BUFFER_LOAD.name, type, resource(frame, table, size), *offsets, splat(I32, 0))
    address = at_offset(
        rng, frame, base_of(e, table, True, size if type.size <= 4 or not type.size % 4 else 0), row, offset
    )
    return frame.load(type, address, align=align, promises=promises)


def addressed(e: Expression, type: Type) -> Value | None:
    return None if type.scalar == I1 else read_in_row(e, type, e.rng.choice(("lane", "lane", "group")))
