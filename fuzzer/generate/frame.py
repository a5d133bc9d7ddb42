"""The kernel around the expressions: its blocks, its inputs and the row that each lane stores to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import prod
from typing import Literal, NamedTuple

import numpy as np

from fuzzer.generate.inputs import CROSSED_ROWS, column, cross, mentioned
from fuzzer.ir.data import padded, to_bytes
from fuzzer.ir.model import Block, Function, Instruction, Names, Param, Ref, Value, instruction, splat
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import GLOBAL, I8, I32, VOID, Type, array
from fuzzer.ir.wrap import row_index
from fuzzer.launch import Argument, Launch

GROUPS, LANES = 16, 64
_ALIGN = 16

Spread = Literal["lane", "group", "argument"]
"""How an input varies: by lane, by workgroup, or not at all."""


class Input(NamedTuple):
    param: Param
    spread: Spread
    value: Ref
    address: Ref | None


class Frame:
    def __init__(self) -> None:
        self.names = Names(("out", "slot", "entry"))
        self.label = "entry"
        """The block that instructions go to."""
        self.constants: dict[Type, list[int]] = {}
        """The scalars that the kernel mentions. Its inputs will include them."""
        self._prologue = row_index(self.names, LANES)
        self._group, self._row = self._prologue[0].ref, self._prologue[-1].ref
        self._blocks: dict[str, list[Instruction]] = {"entry": []}
        self._inputs: dict[tuple[Type, Spread, int], Input] = {}
        self._row_bytes = 0

    def emit(self, op: str, type: Type, *operands: Value, name: str = "", **details: object) -> Ref:
        if type != VOID:
            name = self.names.fresh(name or "v")
        self._blocks[self.label].append(instruction(name, op, type, *operands, **details))
        return Ref(name, type)

    def enter(self, label: str) -> None:
        self.label = label
        self._blocks[label] = []

    def add_phi(self, label: str, phi: Ref, incoming: Mapping[str, Value]) -> None:
        operands, labels = tuple(incoming.values()), tuple(incoming)
        self._blocks[label].insert(0, Instruction(phi.name, OPS["phi"], phi.type, operands, labels=labels))

    def input(self, type: Type, spread: Spread, number: int) -> Input:
        key = (type, spread, number)
        if key not in self._inputs:
            name = self.names.fresh(type.mangled)
            if spread == "argument":
                self._inputs[key] = Input(Param(name, type), spread, Ref(name, type), None)
                return self._inputs[key]
            param = Param(f"{name}.in", GLOBAL, ("noalias",))
            index = self._row if spread == "lane" else self._group
            address = instruction(f"{name}.at", "getelementptr", GLOBAL, param.ref, index, pointee=type)
            self._prologue += [address, instruction(name, "load", type, address.ref)]
            self._inputs[key] = Input(param, spread, Ref(name, type), address.ref)
        return self._inputs[key]

    def store(self, value: Value, flags: tuple[str, ...], adjacent: bool) -> None:
        """A store that is not `adjacent` leaves a gap, so that the compiler cannot merge it with the next."""
        align = min(value.type.align, _ALIGN)
        offset = -(-self._row_bytes // align) * align
        self._row_bytes = offset + value.type.size + (not adjacent)
        slot = Ref("slot", GLOBAL)
        address = self.emit("getelementptr", GLOBAL, slot, splat(I32, offset), name="to", pointee=I8)
        self.emit("store", VOID, value, address, flags=flags, align=align)

    def finish(self, attributes: Mapping[str, str], seed: int) -> tuple[Function, Launch]:
        self.emit("ret", VOID)
        stride, out = -(-self._row_bytes // _ALIGN) * _ALIGN, Param("out", GLOBAL, ("noalias",))
        slot = instruction("slot", "getelementptr", GLOBAL, out.ref, self._row, pointee=array(I8, stride))
        self._blocks["entry"][:0] = [*self._prologue, slot]
        blocks = tuple(Block(label, tuple(body)) for label, body in self._blocks.items())
        arguments = (
            Argument("out", np.zeros((1, GROUPS * LANES * stride), np.uint8), is_buffer=True),
            *self._arguments(np.random.PCG64(seed)),
        )
        kernel = Function(
            "kernel", (out, *(each.param for each in self._inputs.values())), blocks, attributes
        )
        return kernel, Launch(GROUPS, LANES, arguments)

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
            for element in range(shape[1] * (each.spread == "lane")):
                table[:CROSSED_ROWS, element] = cross(scalar, ranks.total(), ranks[scalar])
                ranks[scalar] += 1
            data, is_buffer = to_bytes(table.reshape(1, -1), scalar), each.address is not None
            yield Argument(each.param.name, padded(data) if is_buffer else data, is_buffer)


def _elements(input: Input) -> int:
    type = input.value.type
    return (type.stride if input.address else type.size) // type.scalar.size
