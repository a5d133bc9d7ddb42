"""A case being edited. Passes change the kernel; the draft keeps the launch in step and sweeps up."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fuzzer.floats import as_bits
from fuzzer.ir.case import Case
from fuzzer.ir.data import padded, to_bytes
from fuzzer.ir.model import Block, Const, Function, Instruction, Names, Param, Ref, Value, instruction
from fuzzer.ir.ops import TERMINATORS
from fuzzer.ir.types import GLOBAL, I32, Type
from fuzzer.launch import Argument, Bytes, Launch

LANE_ID = "llvm.amdgcn.workitem.id.x"


def is_operation(each: Instruction) -> bool:
    """Whether it computes something, and does not just fetch an input or make an address."""
    return bool(each.name and each.operands) and each.op.name != "load" and each.type.kind != "ptr"


def operations(kernel: Function) -> list[Instruction]:
    return [each for each in kernel.instructions if is_operation(each)]


def stores(kernel: Function) -> list[Instruction]:
    return [each for each in kernel.instructions if each.op.name == "store"]


def fits_in_memory(type: Type) -> bool:
    return type.scalar.kind in ("int", "float") and type.scalar.width in (8, 16, 32, 64)


class Draft:
    def __init__(self, case: Case) -> None:
        self.kernel = case.kernel
        self.groups, self.lanes = case.launch.groups, case.launch.lanes
        self.arguments = {argument.name: argument for argument in case.launch.arguments}
        self.names = Names(case.kernel.names)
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
        if not fits_in_memory(type):
            return Const(type, tuple(bits))
        data = to_bytes(as_bits([bits]), type.scalar)
        if not per_lane:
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
        effects = (each for each in kernel.instructions if each.op in TERMINATORS or each.op.name == "store")
        live = kernel.slice(name for each in effects for name in each.uses)
        kernel = kernel.rewritten(lambda each: (each,) if not each.name or each.name in live else ())
        params = tuple(param for param in (*kernel.params, *self._params) if param.name in live)
        launch = Launch(self.groups, self.lanes, tuple(self.arguments[param.name] for param in params))
        return replace(self._case, kernel=replace(kernel, params=params), launch=launch, notes=())
