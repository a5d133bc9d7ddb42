"""The bits that fill a launch's open inputs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Bits, as_bits
from fuzzer.generate.inputs import crossed
from fuzzer.ir.data import SCALARS, buffer_behind, to_bytes
from fuzzer.ir.model import Const, Function
from fuzzer.ir.promises import Range
from fuzzer.ir.types import Type
from fuzzer.launch import Bytes
from fuzzer.loading.sketch import Sketch
from fuzzer.loading.usage import FAR

CALM_RUNS = 4
"""It takes this many to have each kind of run that `calmed` makes."""
_RARE = 64
_LARGEST_RECORD = 256


def mentioned(function: Function) -> dict[Type, list[int]]:
    constants: dict[Type, list[int]] = {}
    for value in (o for each in function.instructions for o in each.operands if isinstance(o, Const)):
        constants.setdefault(value.type.scalar, []).extend(e for e in value.elements if isinstance(e, int))
    return constants


def promised_ranges(function: Function) -> dict[str, tuple[Range, ...]]:
    """Of its parameters, and of what it loads from its buffers."""
    found = {param.name: param.promises.ranges for param in function.params if param.promises.ranges}
    for each in (each for each in function.instructions if each.promises.ranges and each.uses):
        if each.op.name == "load":
            found.setdefault(buffer_behind(function, each.uses[-1]), each.promises.ranges)
        elif each.op.form == "cast":
            found.setdefault(each.uses[0], each.promises.ranges)
    return found


def within(table: Bits, ranges: Sequence[Range], scalar: Type) -> Bits:
    """Any other value would be poison, and test nothing. Both ends of each range come up often."""
    lows, sizes = (
        as_bits(column)
        for column in zip(*((low, (high - low) & scalar.ones) for low, high in ranges), strict=True)
    )
    if not sizes.all() or lows.max() > scalar.ones:
        return table
    noise = np.random.PCG64(table.size).random_raw(table.size).reshape(table.shape)
    which = (noise >> 32) % len(ranges)
    low, size = lows[which], sizes[which]
    offset = np.select([noise % 8 == 0, noise % 8 == 1], [np.uint64(0), size - 1], table % size)
    is_inside = np.any(
        [table - each & scalar.ones < span for each, span in zip(lows, sizes, strict=True)], axis=0
    )
    return as_bits(np.where(is_inside, table, low + offset & scalar.ones))


def calmed(table: Bits, scalar: Type) -> Bits:
    """A sum or a maximum over a row of special values is always a NaN, which shows little. So the third
    quarter of the runs have ordinary numbers with a rare special value, and the last only small numbers."""
    fmt, source = scalar.format, np.random.PCG64(table.shape[1])
    noise = source.random_raw(table.size).reshape(table.shape)
    ordinary = noise & (fmt.sign | fmt.mantissa) | (fmt.bias - 3 + (noise >> 56) % 6) << fmt.mantissa_bits
    kind = np.arange(len(table))[:, None] * CALM_RUNS // len(table)
    is_large = table & fmt.magnitude >= fmt.bias + 4 << fmt.mantissa_bits
    rare = source.random_raw(table.size).reshape(table.shape) % _RARE == 0
    return as_bits(np.where((kind == 2) & ~rare | (kind == 3) & is_large, ordinary, table))


def shuffled(table: Bits) -> Bits:
    """Every pattern in order would give each row of a sort or a reduction nearly equal values."""
    order = np.random.PCG64(0).random_raw(table.size).argsort(kind="stable")
    return table.ravel()[order].reshape(table.shape)


class StructLayout(NamedTuple):
    size: int
    fields: dict[int, Type]
    """By offset."""


def record_in(sketch: Sketch, buffer: str, scalars: Mapping[str, int]) -> StructLayout | None:
    """The layout of a buffer that is an array of structs with fields of different types."""
    function = sketch.function
    loads = [each for each in function.instructions if each.op.name == "load" and each.uses]
    loads = [each for each in loads if each.type.scalar.text in SCALARS]
    if len({each.type.scalar for each in loads}) > 1:
        loads = [each for each in loads if buffer_behind(function, each.uses[-1]) == buffer]
    if len({each.type.scalar for each in loads}) < 2:
        return None
    offsets = [at[(at >= 0) & (at < FAR)] for at in sketch.offsets(loads, scalars)]
    placed = [(each, at) for each, at in zip(loads, offsets, strict=True) if len(at)]
    size = int(np.gcd.reduce([0, *(np.gcd.reduce(at - at[0]) for _, at in placed)]))
    size = size or max((int(at[0]) + each.type.size for each, at in placed), default=0)
    fields: dict[int, Type] = {}
    for each, at in placed if 0 < size <= _LARGEST_RECORD else ():
        for number, scalar in enumerate(each.type.scalars):
            if (offset := (int(at[0]) + number * scalar.size) % size) + scalar.size <= size:
                fields.setdefault(offset, scalar)
    return StructLayout(size, fields) if fields else None


def with_records(data: Bytes, record: StructLayout, constants: Mapping[Type, Sequence[int]]) -> Bytes:
    """Each field gets the special values of its own type. The last record may be cut short."""
    count = -(-data.shape[1] // record.size)
    table = np.zeros((len(data) * count, record.size), np.uint8)
    columns = crossed(list(record.fields.values()), len(table), constants)
    for (offset, scalar), column in zip(record.fields.items(), columns, strict=True):
        table[:, offset : offset + scalar.size] = to_bytes(column[:, None], scalar)
    return table.reshape(len(data), -1)[:, : data.shape[1]]
