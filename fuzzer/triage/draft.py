"""A case being edited. Passes change the kernel; the draft keeps the launch in step and sweeps up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from fuzzer.floats import Bits, as_bits
from fuzzer.ir.attributes import GROUP_SIZE, declared_lanes
from fuzzer.ir.builder import Builder
from fuzzer.ir.case import Case
from fuzzer.ir.data import padded, to_bytes
from fuzzer.ir.model import Const, Function, Instruction, Names, Ref, Value, resolved
from fuzzer.ir.ops import ACCESSES, LANE_IDS, WRITES
from fuzzer.ir.types import GLOBAL, I1, Type
from fuzzer.launch import Argument, Bytes, Launch


def is_operation(each: Instruction) -> bool:
    """Whether it computes something, and does not just fetch an input or make an address."""
    return bool(each.name and each.operands) and each.op not in ACCESSES and each.type.kind != "ptr"


def operations(kernel: Function) -> list[Instruction]:
    return [each for each in kernel.instructions if is_operation(each)]


def operations_behind(kernel: Function, store: Instruction | None) -> list[Instruction]:
    """Those that compute what it stores."""
    names = kernel.slice(store.stored_uses if store else (), is_operation)
    return list(filter(is_operation, kernel.defining(names)))


def stores(kernel: Function) -> list[Instruction]:
    """Atomics among them."""
    return [each for each in kernel.instructions if each.op in WRITES]


def fits_in_memory(type: Type) -> bool:
    return type.scalar.kind in ("int", "float") and type.scalar.width in (8, 16, 32, 64)


class Draft:
    def __init__(self, case: Case) -> None:
        self.kernel = case.kernel
        self.groups, self.lanes = case.launch.groups, case.launch.lanes
        self.is_flattened = False
        """Whether a workgroup's lanes are to lie along one axis."""
        self.arguments = {argument.name: argument for argument in case.launch.arguments}
        self.names = Names((*case.kernel.names, *self.arguments))
        self._case = case
        self._prologue = Builder(self.names)
        """New parameters, and the code that loads new inputs."""

    def _pass(self, stem: str, type: Type, data: Bytes) -> Ref:
        param = self._prologue.param(stem, type)
        self.arguments[param.name] = Argument(param.name, data, is_buffer=type == GLOBAL)
        return param

    def buffer(self, stem: str, data: Bytes) -> Ref:
        return self._pass(stem, GLOBAL, padded(data))

    def output(self, size: int) -> Ref:
        return self.buffer("out", np.zeros((1, size), np.uint8))

    def input(self, type: Type, bits: Sequence[int], per_lane: bool = False) -> Value:
        """A value that the compiler cannot know. One that is `per_lane` goes to a vector register."""
        if not fits_in_memory(type) and type != I1:
            return Const(type, tuple(bits))
        data = to_bytes(as_bits([bits]), type.scalar)
        if not per_lane or type == I1:
            return self._pass("x", type, data)
        return self.input_of_each_lane(type, np.tile(as_bits([bits]), (self.lanes, 1)))

    def input_of_each_lane(self, type: Type, rows: Bits) -> Value:
        """`rows` has the elements of each lane of a workgroup."""
        data = np.pad(to_bytes(rows, type.scalar), ((0, 0), (0, type.stride - type.size)))
        return self._prologue.load(type, self.buffer("in", data.reshape(1, -1)), self._lane, "x")

    def place_of_each_lane(self, type: Type) -> Value:
        """In a new buffer."""
        return self._prologue.address(type, self.output(self.lanes * type.stride), self._lane, "to")

    @property
    def _lane(self) -> Ref:
        return self._prologue.body[0].ref if self._prologue.body else self._prologue.lane_id()

    @property
    def is_one_row_of_lanes(self) -> bool:
        return self.groups == 1 and self._block[1:] == (1, 1)

    @property
    def _block(self) -> tuple[int, int, int]:
        old = self._case.launch
        return old.block if self.lanes == old.lanes and not self.is_flattened else (self.lanes, 1, 1)

    def substitute(self, values: Mapping[str, Value]) -> "Draft":
        """Replace every use of these names."""
        self.kernel = resolved(self.kernel, values)
        return self

    def replace(self, old: Instruction, *new: Instruction) -> None:
        self.kernel = self.kernel.rewritten(lambda each: new if each is old else (each,))

    def without(self, dropped: Iterable[Instruction]) -> "Draft":
        gone = set(map(id, dropped))
        self.kernel = self.kernel.rewritten(lambda each: () if id(each) in gone else (each,))
        return self

    def finish(self) -> Case:
        """Without dead instructions and unused parameters. The result may be invalid IR."""
        kernel = self.kernel
        if prologue := self._prologue.body:
            ids = {each.name: prologue[0].ref for each in kernel.instructions if each.op.name == LANE_IDS[0]}
            kernel = kernel.substituted(ids).with_prologue(prologue)
        kernel = kernel.without_unused(lambda each: bool(each.name) and each.op not in WRITES)
        params = tuple(
            param for param in (*kernel.params, *self._prologue.params) if param.name in kernel.used
        )
        kernel = replace(kernel, params=params, globals=kernel.used_globals)
        arguments = {param.name: self.arguments[param.name] for param in params}
        pointees = [each.pointee for each in arguments.values() if each.pointee]
        for name in pointees:
            if name not in arguments:
                arguments[name] = replace(self.arguments[name], passed=False)
                pointees += filter(None, [arguments[name].pointee])
        old = self._case.launch
        lds_bytes = old.lds_bytes if any(not each.type.size for each in kernel.globals) else 0
        grid = old.grid if self.groups == old.groups else (self.groups, 1, 1)
        launch = Launch.shaped(grid, self._block, tuple(arguments.values()), lds_bytes)
        unordered = {name: length for name, length in self._case.unordered.items() if name in arguments}
        return replace(
            self._case, kernel=_allowing(kernel, launch), launch=launch, notes=(), unordered=unordered
        )


def _allowing(kernel: Function, launch: Launch) -> Function:
    """Without a promise about its workgroups that the launch no longer keeps."""
    least, most = declared_lanes(kernel.attributes) or (1, launch.lanes)
    if launch.lanes < least:
        kernel = replace(kernel, attributes={**kernel.attributes, GROUP_SIZE: f"1,{most}"})
    return kernel if kernel.block in (None, launch.block) else replace(kernel, block=None)
