"""A case's compiled code on many other inputs at once.

A *row* is one run's inputs. Rows are judged as the runs of one launch, and nothing is compiled again.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np
from numpy.random import Generator

from fuzzer.devices.assisted import interpret
from fuzzer.errors import FuzzError
from fuzzer.floats import Bits, Mask, as_bits
from fuzzer.ir.data import from_bytes, plainly, to_bytes
from fuzzer.ir.model import Function, Instruction, name_of
from fuzzer.ir.ops import ACCESSES, CROSS_LANE
from fuzzer.ir.types import I1, Type
from fuzzer.judge import Judgement, Symptom, judge
from fuzzer.launch import Launch
from fuzzer.oracle.lanes import Index
from fuzzer.targets import Target
from fuzzer.toolchains import Compiled, Level, Toolchain
from fuzzer.triage.draft import fits_in_memory
from fuzzer.triage.reduce import draws
from fuzzer.triage.reduce.rarity import ORDINARY_EXPONENT, Ranks, rarity, run_rarity

SEED = 0
DISTRIBUTIONS: dict[str, draws.Draw] = {
    f"Ordinary numbers: log-uniform within 2^±{ORDINARY_EXPONENT}, of either sign": draws.ordinary,
    "Uniformly random bits": draws.any_bits,
}
"""Those of which the failing share is stated."""
_ROWS, _LANES, _BYTES = 256, 2048, 1 << 17
"""The most that one way of drawing adds to a launch."""
_ROWS_ON_A_GPU = 64
"""There each run is a launch of its own."""
_MOST_SCREENINGS = 32


class _Input(NamedTuple):
    name: str
    scalar: Type
    columns: slice
    """Of a row."""


class _AlreadyCompiled:
    """A toolchain that answers with a judgement's own code."""

    def __init__(self, judgement: Judgement) -> None:
        self._judgement = judgement

    def __getattr__(self, name: str) -> object:
        return getattr(self._judgement.setup.toolchain, name)

    def compile(self, ir: str, target: Target, level: Level, *, object_code: bool = False) -> Compiled:
        done = self._judgement
        if level.name in done.compiled and done.programs[level.name].ir == ir:
            return done.compiled[level.name]
        return done.setup.toolchain.compile(ir, target, level, object_code=object_code)


class Rows:
    """The inputs of a judged case of one run, and what its code makes of others."""

    def __init__(self, judgement: Judgement) -> None:
        assert judgement.expectation
        self.judgement, case = judgement, judgement.case
        self._steps = 2 * judgement.expectation.steps + 500
        self.inputs: list[_Input] = []
        self.held: list[str] = []
        steering, types, values = _steering(plainly(case.kernel)), case.element_types, list[int]()
        for each in case.launch.arguments:
            scalar, read = types[each.name], judgement.expectation.extents.get(each.name, (None,))[0]
            if each.name in steering or each.pointee:
                self.held.append(each.name)
            elif fits_in_memory(scalar) or scalar == I1:
                own = from_bytes(each.data[0, :read], scalar).tolist()
                if own:
                    self.inputs.append(_Input(each.name, scalar, slice(len(values), len(values) + len(own))))
                values += own
        self.first = as_bits(values)
        self.width = case.launch.groups * case.launch.lanes
        size = sum(each.data.size for each in case.launch.arguments)
        most = _ROWS_ON_A_GPU if judgement.setup.device.target else _ROWS
        self.count = min(most, _LANES // self.width, _BYTES // max(size, 1)) if values else 0
        """How many rows each way of drawing gives."""

    def drawn(self, rng: Generator, draw: draws.Draw) -> Bits:
        return self._by_input(self._copies(self.first), lambda scalar, bits: draw(rng, scalar, len(bits)))

    def fresh(self, rng: Generator) -> list[Bits]:
        """`DISTRIBUTIONS`, then round numbers, and then those with special values among them."""
        found = [self.drawn(rng, draw) for draw in (*DISTRIBUTIONS.values(), draws.round_number)]
        return [*found, self._mixed(rng, found[-1], self.drawn(rng, draws.special))]

    def near(self, row: Bits) -> list[Bits]:
        """With some of its values made plainer. The same row always has the same neighbours."""
        rng, rows = np.random.default_rng([SEED, 1]), self._copies(row)
        shorter = self._by_input(rows, lambda scalar, bits: draws.shortened(rng, scalar, bits))
        return [self._mixed(rng, rows, each) for each in (self.drawn(rng, draws.round_number), shorter)]

    def _copies(self, row: Bits) -> Bits:
        return np.tile(row, (self.count, 1))

    def _mixed(self, rng: Generator, rows: Bits, others: Bits) -> Bits:
        return np.where(rng.random(rows.shape) < rng.random((len(rows), 1)), others, rows)

    def _by_input(self, rows: Bits, change: Callable[[Type, Bits], Bits | Ranks]) -> Bits:
        parts = (change(each.scalar, rows[:, each.columns].ravel()) for each in self.inputs)
        return np.hstack([as_bits(part).reshape(len(rows), -1) for part in parts])

    def launch(self, rows: Bits) -> Launch:
        launch = self.judgement.case.launch
        data = {each.name: np.repeat(each.data, len(rows), axis=0) for each in launch.arguments}
        for each in self.inputs:
            own = to_bytes(rows[:, each.columns], each.scalar)
            data[each.name][:, : own.shape[1]] = own
        return replace(launch, arguments=tuple(replace(a, data=data[a.name]) for a in launch.arguments))

    def judged(self, rows: Bits) -> Judgement:
        case, setup = self.judgement.case, self.judgement.setup
        reusing = replace(setup, toolchain=cast(Toolchain, _AlreadyCompiled(self.judgement)))
        return replace(judge(replace(case, launch=self.launch(rows)), reusing, self._steps), setup=setup)

    def defined(self, rows: Bits) -> tuple[Index, Judgement]:
        """The rows that have no undefined behaviour, judged. The first is known to be one."""
        with suppress(FuzzError):
            if (judgement := self.judged(rows)).expectation:
                return np.arange(len(rows)), judgement
        # The oracle refuses a launch as a whole, so rows are screened in parts. What is left over is dropped.
        case, target = self.judgement.case, self.judgement.setup.target
        kept, parts = [np.arange(1)], np.array_split(np.arange(1, len(rows)), 4)
        for _ in range(_MOST_SCREENINGS):
            if parts and len(part := parts.pop(0)):
                try:
                    interpret(case.kernel, self.launch(rows[part]), self._steps, target, case.unordered_rows)
                    kept.append(part)
                except FuzzError:
                    parts += np.array_split(part, 2)
        indices = np.sort(np.concatenate(kept))
        return indices, self.judged(rows[indices])

    def showing(self, judgement: Judgement, fits: Callable[[Symptom], bool]) -> Mask:
        """For each run, whether it has such a symptom."""
        found = np.zeros(judgement.case.launch.runs, np.bool_)
        for each in judgement.symptoms:
            if each.lanes is not None and not each.flaky and fits(each):
                found[each.lanes // self.width] = True
        return found

    def plainest_first(self, rows: Bits, judgement: Judgement, among: Mask) -> Index:
        """Of rows that are as plain as each other, the earlier."""
        (indices,), chosen = among.nonzero(), rows[among]
        if not len(indices):
            return indices
        rare, intricate = (self._by_input(chosen, each).sum(axis=1) for each in (rarity, draws.intricacy))
        return indices[np.lexsort((intricate, rare, run_rarity(judgement)[indices]))]


def _steering(kernel: Function) -> set[str]:
    """The arguments whose values or contents choose an address, an element, a lane or a trip count."""
    order = {block.label: index for index, block in enumerate(kernel.blocks)}
    loops = any(order[label] <= order[each.label] for each in kernel.blocks for label in each.successors)

    def choosers(each: Instruction) -> Sequence[str]:
        if each.op in ACCESSES:
            return [name_of(each.address)]
        if each.op.name in ("extractelement", "insertelement"):
            return [name_of(each.operands[-1])]
        if each.op in CROSS_LANE:
            return [
                name_of(o) for o in (each.operands[:1] if "permute" in each.op.name else each.operands[1:])
            ]
        return each.uses if loops and each.op.name in ("br", "switch") else []

    names = kernel.slice(name for each in kernel.instructions for name in choosers(each))
    loaded = kernel.slice(name_of(each.address) for each in kernel.defining(names) if each.op in ACCESSES)
    return {
        each.name for each in kernel.params if each.name in (loaded if each.type.kind == "ptr" else names)
    }
