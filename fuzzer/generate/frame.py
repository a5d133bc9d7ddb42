"""The kernel around the expressions: its blocks, its inputs and the row that each lane stores to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import prod
from typing import Literal, NamedTuple

import numpy as np

from fuzzer.generate.inputs import CROSSED_ROWS, column, cross, mentioned
from fuzzer.ir.builder import Builder
from fuzzer.ir.case import Case
from fuzzer.ir.data import padded, to_bytes
from fuzzer.ir.model import Function, Ref, Value, splat
from fuzzer.ir.types import GLOBAL, I8, I32, Type, array
from fuzzer.launch import Argument, Launch

GROUPS, LANES = 16, 64
_ALIGN = 16

Spread = Literal["lane", "group", "argument"]
"""How an input varies: by lane, by workgroup, or not at all."""


class KernelInput(NamedTuple):
    name: str
    spread: Spread
    value: Ref
    address: Value | None


class Frame(Builder):
    """The builder of a generated kernel. It loads every input at the top, and lays out the results."""

    def __init__(self) -> None:
        super().__init__(stem="v")
        self.constants: dict[Type, list[int]] = {}
        """The scalars that the kernel mentions. Its inputs will include them."""
        self._out, self._slot = self.buffer("out"), self.reserve("slot", GLOBAL)
        self._prologue = Builder(self.names)
        self._group = self._prologue.group_id()
        self._row = self._prologue.row_id(self._group, LANES)
        self._inputs: dict[tuple[Type, Spread, int], KernelInput] = {}
        self._row_bytes = 0

    def input(self, type: Type, spread: Spread, number: int) -> KernelInput:
        key = (type, spread, number)
        if key not in self._inputs:
            self._inputs[key] = self._new_input(type, spread)
        return self._inputs[key]

    def _new_input(self, type: Type, spread: Spread) -> KernelInput:
        if spread == "argument":
            value = self.param(type.mangled, type)
            return KernelInput(value.name, spread, value, None)
        value = self.reserve(type.mangled, type)
        buffer, index = self.buffer(f"{value.name}.in"), self._row if spread == "lane" else self._group
        address = self._prologue.address(type, buffer, index, f"{value.name}.at")
        return KernelInput(buffer.name, spread, self._prologue.define(value, "load", address), address)

    def store_result(self, value: Value, flags: tuple[str, ...], adjacent: bool) -> None:
        """A store that is not `adjacent` leaves a gap, so that the compiler cannot merge it with the next."""
        align = min(value.type.align, _ALIGN)
        offset = -(-self._row_bytes // align) * align
        self._row_bytes = offset + value.type.size + (0 if adjacent else 1)
        self.store(value, self.address(I8, self._slot, splat(I32, offset), "to"), flags=flags, align=align)

    def case(self, attributes: Mapping[str, str], seed: int) -> Case:
        self.ret()
        stride = -(-self._row_bytes // _ALIGN) * _ALIGN
        self._prologue.define(self._slot, "getelementptr", self._out, self._row, pointee=array(I8, stride))
        kernel = Function("kernel", tuple(self.params), self.blocks, attributes)
        out = Argument("out", np.zeros((1, GROUPS * LANES * stride), np.uint8), is_buffer=True)
        launch = Launch(GROUPS, LANES, (out, *self._arguments(np.random.PCG64(seed))))
        return Case(kernel.with_prologue(self._prologue.body), launch)

    def _arguments(self, source: np.random.BitGenerator) -> Iterator[Argument]:
        """All the columns of a type are drawn at once. A vector has a column for each element."""
        rows: dict[Spread, int] = {"lane": GROUPS * LANES, "group": GROUPS, "argument": 1}
        shapes = {each: (rows[each.spread], _elements(each)) for each in self._inputs.values()}
        sizes, ranks = Counter[Type](), Counter[Type]()
        for each, shape in shapes.items():
            sizes[each.value.type.scalar] += prod(shape)
        drawn = {s: column(source, s, size, mentioned(s, self.constants)) for s, size in sizes.items()}
        for each, shape in shapes.items():
            scalar = each.value.type.scalar
            table, drawn[scalar] = drawn[scalar][: prod(shape)].reshape(shape), drawn[scalar][prod(shape) :]
            for element in range(shape[1] if each.spread == "lane" else 0):
                table[:CROSSED_ROWS, element] = cross(scalar, ranks.total(), ranks[scalar])
                ranks[scalar] += 1
            data, is_buffer = to_bytes(table.reshape(1, -1), scalar), each.address is not None
            yield Argument(each.name, padded(data) if is_buffer else data, is_buffer)


def _elements(input: KernelInput) -> int:
    type = input.value.type
    return (type.stride if input.address else type.size) // type.scalar.size
