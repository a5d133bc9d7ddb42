"""Kernels that treat each position of some equally long buffers alike: all but the selections."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar

import numpy as np

from fuzzer.floats import Bits, Mask
from fuzzer.ir.builder import Builder
from fuzzer.ir.data import from_bytes
from fuzzer.ir.model import Const, Function, Ref, Value, splat
from fuzzer.ir.types import I32, Type, vector
from fuzzer.launch import Argument, Launch
from fuzzer.topk import patterns
from fuzzer.topk.kernel import Breach, Buffers, Kernel, breaches, buffer, given

WIDEST_LOAD = 16
"""Bytes."""
_FEW = 32

Types = Mapping[str, Type]
Columns = Mapping[str, Bits]


def positions(bits: Bits) -> Bits:
    return np.arange(len(bits), dtype=np.uint64)


def _align(type: Type) -> int:
    return min(type.align, WIDEST_LOAD)


class WorkItem:
    """One work-item's view of the buffers: `length` consecutive elements of each."""

    def __init__(self, types: Types, length: int, lanes: int) -> None:
        self.b = Builder()
        self.buffers = {each: self.b.buffer(each) for each in types}
        self._types, self._length, self._item = types, length, self.b.global_id(lanes)

    def load(self, name: str) -> Ref:
        type = vector(self._types[name], self._length) if self._length > 1 else self._types[name]
        return self.b.load(type, self.buffers[name], self._item, f"{name}.i", align=_align(type))

    def store(self, name: str, value: Value) -> None:
        self.b.store(value, self.buffers[name], self._item, align=_align(value.type))

    def position(self) -> Value:
        """The i32 number of each element."""
        if self._length == 1:
            return self._item
        b, type = self.b, vector(I32, self._length)
        start = b.insert(splat(type, "poison"), b.mul(self._item, self._length), 0, "start")
        starts = b.apply("shufflevector", start, splat(type, "poison"), splat(type, 0), name="starts")
        return b.add(starts, Const(type, tuple(range(self._length))), name="positions")

    def gather(self, name: str, index: Value) -> Value:
        """The elements at an index, or at each of a vector of them."""
        b, scalar, base = self.b, self._types[name], self.buffers[name]
        if index.type.kind != "vector":
            return b.load(scalar, base, index, "fetched")
        found: Value = splat(index.type.shaped(scalar), "poison")
        for at in range(index.type.count):
            found = b.insert(found, b.load(scalar, base, b.extract(index, at, "from"), "one"), at, "fetched")
        return found


class Table:
    """The inputs as they were given and the outputs as they were left, for stating laws about."""

    def __init__(self, types: Types, before: Buffers, outputs: Buffers) -> None:
        self._types, self._before = types, before
        self._columns = {
            name: from_bytes(data[0], types[name]) for name, data in {**before, **outputs}.items()
        }

    def __getitem__(self, name: str) -> Bits:
        return self._columns[name]

    def initial(self, name: str) -> Bits:
        return from_bytes(self._before[name][0], self._types[name])

    def _shown(self, names: tuple[str, ...]) -> dict[str, tuple[Type, Bits]]:
        return {name: (self._types[name], self[name]) for name in names}

    def require(self, law: str, holds: Mask, *shown: str) -> Iterator[Breach]:
        return breaches(law, ~holds, **self._shown(shown))

    def expect(self, law: str, name: str, expected: Bits, *shown: str) -> Iterator[Breach]:
        columns = self._shown((*shown, name))
        return breaches(law, self[name] != expected, **columns, expected=(self._types[name], expected))


class Elementwise(ABC):
    """A kernel in which each work-item handles its own elements: its body, its inputs and its laws."""

    name: str
    description: str
    scalar: Type
    """Whose patterns the inputs are made from."""
    inputs: Types
    outputs: Types
    length = 1
    """Elements a lane."""
    lanes: ClassVar[int] = 256
    sweeps: ClassVar[bool] = True
    """Whether it is worth running on all the patterns of a 32-bit type."""

    @abstractmethod
    def body(self, lane: WorkItem) -> None: ...

    @abstractmethod
    def columns(self, bits: Bits) -> Columns:
        """Every input, and any output that does not start as zeros."""

    @abstractmethod
    def laws(self, t: Table) -> Iterator[Breach]: ...

    def full(self, seed: int) -> Iterator[Launch]:
        yield self.launch(self.columns(patterns.many(self.scalar, seed)))

    def parameters(self) -> Types:
        return {**self.inputs, **self.outputs}

    def build(self) -> Function:
        lane = WorkItem(self.parameters(), self.length, self.lanes)
        self.body(lane)
        return lane.b.finish(self.name.replace("-", "_"))

    def launch(self, columns: Columns) -> Launch:
        count = len(next(iter(columns.values())))
        arguments = (
            buffer(name, columns[name], type)
            if name in columns
            else Argument(name, np.zeros((1, count * type.size), np.uint8), is_buffer=True)
            for name, type in {**self.inputs, **self.outputs}.items()
        )
        lanes = min(count // self.length, self.lanes)
        return Launch(count // self.length // lanes, lanes, tuple(arguments))

    def check(self, launch: Launch, buffers: Buffers) -> Iterator[Breach]:
        outputs = {name: buffers[name] for name in self.outputs}
        return self.laws(Table({**self.inputs, **self.outputs}, given(launch), outputs))

    def kernel(self) -> Kernel:
        def launch_on(bits: Bits) -> Launch:
            return self.launch(self.columns(bits))

        return Kernel(
            self.name,
            self.description,
            build=lambda _: self.build(),
            small=lambda _, seed: launch_on(patterns.few(self.scalar, seed, _FEW)),
            full=lambda _, seed: self.full(seed),
            check=self.check,
            sweep=launch_on if self.sweeps and self.scalar.width == 32 else None,
            per_lane=self.length,
        )
