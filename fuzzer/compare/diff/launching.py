"""One launch for both builds of a kernel."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fuzzer.builds import Build
from fuzzer.compare.diff.kernels import BuiltKernel
from fuzzer.devices import emulator
from fuzzer.devices.emulator.listing import parse
from fuzzer.errors import Unsupported
from fuzzer.ir.case import Case
from fuzzer.ir.model import Block, Function, Instruction, Param
from fuzzer.ir.ops import OPS
from fuzzer.ir.printer import print_function
from fuzzer.ir.types import GLOBAL, I8, I32, VOID, Type, integer, vector
from fuzzer.launch import Argument, Launch
from fuzzer.loading import Overrides, read_cases
from fuzzer.loading.formats import SUFFIXES
from fuzzer.loading.launch_record import LaunchRecord
from fuzzer.loading.load import Neighbours, read_ir
from fuzzer.loading.passed import Assignment
from fuzzer.loading.trial import Reach
from fuzzer.targets import Target

_USUAL_LANES = 256
_LOOP_TRIPS, _MATRIX_STEPS = 4, 200
"""For an estimate of the emulator's work, which is in proportion to a kernel's instructions."""
_SCRATCH_POINTERS = 2


def plan_launch(
    sides: Sequence[BuiltKernel], target: Target, arguments: Sequence[Assignment], overrides: Overrides
) -> Case:
    """From the IR of either side where that can be read, and else from the parameters alone. The side that
    was promised more of its integers goes first, so that the launch suits both. Either's record serves."""
    sides = sorted(sides, key=lambda side: -sum(each.multiple_of for each in side.parameters))
    attempts = [(side, True) for side in sides if side.path.suffix.lower() in SUFFIXES]
    record = next(filter(None, (LaunchRecord.beside(side.path) for side in sides)), None)
    why = "there is no IR"
    for side, has_ir in (*attempts, (max(sides, key=lambda side: len(side.parameters)), False)):
        build = side.build
        text = read_ir(side.path) if has_ir else _declaration(side, build)
        neighbours = Neighbours(target.name, (), side.entry, None, _Probe(build, side.name, target), record)
        chosen = replace(overrides, function=side.name)
        (case,) = read_cases(text, arguments, chosen, side.path.parent, neighbours=neighbours).values()
        if isinstance(case, Case):
            note = f"the launch was guessed from the parameters alone, since {why}"
            return case if has_ir else replace(case, notes=(note, *case.notes))
        why = f"the IR holds {case}"
    raise Unsupported(why)


class _Probe:
    def __init__(self, build: Build, symbol: str, target: Target) -> None:
        self._assembly, self._symbol, self._target = build.assembly, symbol, target

    def __call__(self, launch: Launch) -> Reach:
        if self._target.is_nvidia or not self._assembly:
            raise Unsupported("the emulator cannot run this code")
        extents = emulator.run(self._assembly, self._symbol, self._target, launch).extents
        matrices = len(re.findall(r"\bv_(?:mfma|wmma)", self._assembly))
        steps = len(parse(self._assembly).code) + _MATRIX_STEPS * matrices
        return Reach(extents, steps * _LOOP_TRIPS if matrices else steps)


def _taken(build: Build, symbol: str) -> list[Type] | None:
    """The parameters, as far as AMDGPU assembly tells them."""
    if ".amdgpu_metadata" not in build.assembly or not (found := parse(build.assembly).metadata.get(symbol)):
        return None
    slots = [(each.get("value_kind", ""), int(each.get("size", "4"))) for each in found.arguments]
    return [
        GLOBAL if kind == "global_buffer" else integer(8 * size) if size in (1, 2, 4, 8) else vector(I8, size)
        for kind, size in slots
        if not kind.startswith("hidden_")
    ]


def _declaration(side: BuiltKernel, build: Build) -> str:
    """A kernel with the same parameters, and no body."""
    declared = [GLOBAL if each.is_buffer else each.scalar or I32 for each in side.parameters]
    types = _taken(build, side.name) or (declared and declared + [GLOBAL] * _SCRATCH_POINTERS)
    if not types:
        raise Unsupported("neither IR nor assembly says what its parameters are")
    if [each.size for each in types[: len(declared)]] == [each.size for each in declared]:
        types[: len(declared)] = declared
    most = re.search(r"\.max_flat_workgroup_size: *([0-9]+)", build.assembly)
    lanes = int(most[1]) if most and (side.entry or int(most[1]) < _USUAL_LANES) else _USUAL_LANES
    params = tuple(Param(f"_{position}", type) for position, type in enumerate(types))
    body = Block("entry", (Instruction("", OPS["ret"], VOID, ()),))
    return f"; RUN-BLOCK: {lanes}\n{print_function(Function(side.name, params, (body,)))}"


def as_taken_by(side: BuiltKernel, case: Case, overrides: Overrides) -> Launch:
    """Each build has its own workgroup and LDS, and its own number of Triton's pointers to scratch memory."""
    members = {param.name: param.member for param in case.kernel.params}
    arguments = tuple(replace(each, member=members.get(each.name)) for each in case.launch.arguments)
    launch = replace(case.launch, arguments=arguments)
    if not (entry := side.entry):
        return launch
    if entry.lanes and not overrides.block:
        launch = replace(launch, lanes=entry.lanes, block_yz=(1, 1))
    if entry.metadata and entry.metadata.shared is not None and overrides.lds is None:
        launch = replace(launch, lds_bytes=entry.metadata.shared)
    if entry.parameters and (taken := _taken(side.build, side.name)):
        empty = np.zeros((launch.runs, 4), np.uint8)
        spare = (Argument(f"scratch.{number}", empty, True) for number in range(len(arguments), len(taken)))
        launch = replace(launch, arguments=(*arguments, *spare)[: len(taken)])
    return launch
