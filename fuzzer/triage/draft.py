"""A case being edited. Passes change the kernel; the draft keeps the launch in step and sweeps up."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fuzzer.floats import as_bits
from fuzzer.ir.attributes import GROUP_SIZE, declared_lanes
from fuzzer.ir.case import Case
from fuzzer.ir.data import padded, to_bytes
from fuzzer.ir.model import Block, Const, Function, Instruction, Names, Param, Ref, Value, instruction
from fuzzer.ir.ops import ACCESSES, WRITES
from fuzzer.ir.types import GLOBAL, I1, I32, Type
from fuzzer.launch import Argument, Bytes, Launch

LANE_ID = "llvm.amdgcn.workitem.id.x"


def is_operation(each: Instruction) -> bool:
    """Whether it computes something, and does not just fetch an input or make an address."""
    return bool(each.name and each.operands) and each.op not in ACCESSES and each.type.kind != "ptr"


def operations(kernel: Function) -> list[Instruction]:
    return [each for each in kernel.instructions if is_operation(each)]


def stores(kernel: Function) -> list[Instruction]:
    """Atomics among them."""
    return [each for each in kernel.instructions if each.op in WRITES]


def fits_in_memory(type: Type) -> bool:
    return type.scalar.kind in ("int", "float") and type.scalar.width in (8, 16, 32, 64)


class Draft:
    def __init__(self, case: Case) -> None:
        self.kernel = case.kernel
        self.groups, self.lanes = case.launch.groups, case.launch.lanes
        self.arguments = {argument.name: argument for argument in case.launch.arguments}
        self.names = Names((*case.kernel.names, *self.arguments))
        self._case = case
        self._params: list[Param] = []
        self._prologue: list[Instruction] = []

    def buffer(self, stem: str, data: Bytes) -> Ref:
        name = self.names.fresh(stem)
        self._params.append(Param(name, GLOBAL))
        self.arguments[name] = Argument(name, padded(data), is_buffer=True)
        return Ref(name, GLOBAL)

    def output(self, size: int) -> Ref:
        return self.buffer("out", np.zeros((1, size), np.uint8))

    def input(self, type: Type, bits: Sequence[int], per_lane: bool = False) -> Value:
        """A value that the compiler cannot know. One that is `per_lane` goes to a vector register."""
        if not fits_in_memory(type) and type != I1:
            return Const(type, tuple(bits))
        data = to_bytes(as_bits([bits]), type.scalar)
        if not per_lane or type == I1:
            name = self.names.fresh("x")
            self._params.append(Param(name, type))
            self.arguments[name] = Argument(name, data, is_buffer=False)
            return Ref(name, type)
        if not self._prologue:
            self._prologue.append(instruction(self.names.fresh("lane"), LANE_ID, I32))
        buffer = self.buffer("in", np.tile(np.pad(data, ((0, 0), (0, type.stride - type.size))), self.lanes))
        lane = self._prologue[0].ref
        address = instruction(self.names.fresh("at"), "getelementptr", GLOBAL, buffer, lane, pointee=type)
        self._prologue += [address, instruction(self.names.fresh("x"), "load", type, address.ref)]
        return self._prologue[-1].ref

    def replace(self, old: Instruction, *new: Instruction) -> None:
        self.kernel = self.kernel.rewritten(lambda each: new if each is old else (each,))

    def finish(self) -> Case:
        """Without dead instructions and unused parameters. The result may be invalid IR."""
        kernel = self.kernel
        if self._prologue:
            ids = {
                each.name: self._prologue[0].ref for each in kernel.instructions if each.op.name == LANE_ID
            }
            entry, *rest = kernel.substituted(ids).blocks
            kernel = replace(
                kernel, blocks=(Block(entry.label, (*self._prologue, *entry.instructions)), *rest)
            )
        effects = (each for each in kernel.instructions if not each.name or each.op in WRITES)
        live = kernel.slice(name for each in effects for name in (each.name, *each.uses))
        kernel = kernel.rewritten(lambda each: (each,) if not each.name or each.name in live else ())
        params = tuple(param for param in (*kernel.params, *self._params) if param.name in live)
        kernel = replace(kernel, params=params, globals=kernel.used_globals)
        arguments = {param.name: self.arguments[param.name] for param in params}
        pointees = [each.pointee for each in arguments.values() if each.pointee]
        for name in pointees:
            if name not in arguments:
                arguments[name] = replace(self.arguments[name], passed=False)
                pointees += filter(None, [arguments[name].pointee])
        lds_bytes = self._case.launch.lds_bytes * any(not each.type.size for each in kernel.globals)
        old = self._case.launch
        grid = old.grid if self.groups == old.groups else (self.groups, 1, 1)
        block = old.block if self.lanes == old.lanes else (self.lanes, 1, 1)
        launch = Launch.shaped(grid, block, tuple(arguments.values()), lds_bytes)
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
