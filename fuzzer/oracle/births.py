"""The operations that make a NaN out of numbers, or an infinity out of finite ones."""

from typing import NamedTuple

import numpy as np

from fuzzer import limits
from fuzzer.floats import Mask
from fuzzer.ir.compound import OPAQUE
from fuzzer.ir.lower import lowered
from fuzzer.ir.model import Function, Instruction
from fuzzer.ir.op import Role
from fuzzer.launch import Launch
from fuzzer.oracle.graph import Node
from fuzzer.oracle.grid import Grid
from fuzzer.oracle.interpreter import Interpreter
from fuzzer.oracle.schedules import Schedule
from fuzzer.oracle.values import Nodes
from fuzzer.targets import Target


class Birth(NamedTuple):
    """One scalar of one execution of an instruction, in the reference execution."""

    instruction: Instruction
    is_nan: bool
    lanes: Mask
    operands: Nodes


def _lanes_with(nodes: Nodes, is_nan: bool) -> Mask:
    """Where any is a NaN or, if that is not asked for, either that or an infinity."""
    found = [
        each.type.format.is_nan(each.value.bits) if is_nan else ~each.type.format.is_finite(each.value.bits)
        for each in nodes
        if each.type.is_float
    ]
    return np.asarray(np.any(found, axis=0))


class _Watching(Interpreter):
    births: list[Birth]

    def _compute(self, instruction: Instruction) -> Nodes:
        results = super()._compute(instruction)
        if instruction.op.role is Role.MATH or instruction.op is OPAQUE:
            operands = [self._read(each) for each in instruction.operands]
            is_elementwise = all(len(each) == len(results) for each in operands)
            for index, result in enumerate(results):
                own = [
                    node
                    for each in operands
                    for node in (each[index : index + 1] if is_elementwise else each)
                ]
                self._note(instruction, result, own)
        return results

    def _note(self, instruction: Instruction, result: Node, operands: Nodes) -> None:
        nans, others = _lanes_with([result], True), _lanes_with([result], False)
        for is_nan, lanes in ((True, nans), (False, others & ~nans)):
            if lanes.any() and (lanes := lanes & self._active & ~_lanes_with(operands, is_nan)).any():
                self.births.append(Birth(instruction, is_nan, lanes, operands))


def births(kernel: Function, launch: Launch, target: Target, enclosing: bool) -> list[Birth]:
    """In the order in which they happen, for a launch that `interpret` accepts."""
    grid = Grid(launch, target.wave_size)
    interpreter = _Watching(lowered(kernel), grid, target, Schedule(np.arange(grid.count)), enclosing)
    interpreter.births = []
    interpreter.run(limits.STEPS)
    return interpreter.births
