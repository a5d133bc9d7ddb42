"""A judged case as seen from the one lane that shows a symptom."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fuzzer.floats import Bits
from fuzzer.ir.case import Case
from fuzzer.ir.compound import CALL
from fuzzer.ir.data import plainly
from fuzzer.ir.model import Const, Function, Instruction, Value, name_of
from fuzzer.ir.ops import COOPERATIVE, LANE_IDS
from fuzzer.ir.types import I64
from fuzzer.judge import Judgement, Symptom
from fuzzer.triage.draft import Draft, fits_in_memory, stores


@dataclass(frozen=True, eq=False)
class Focus:
    judgement: Judgement
    symptom: Symptom
    lane: int = 0

    @classmethod
    def on(cls, judgement: Judgement, symptom: Symptom) -> "Focus":
        return cls(judgement, symptom, symptom.spot.lane if symptom.spot else 0)

    @property
    def case(self) -> Case:
        return self.judgement.case

    @property
    def kernel(self) -> Function:
        return self.case.kernel

    @cached_property
    def store(self) -> Instruction | None:
        """The store at fault or, for a symptom that has none, the last. None if the oracle made that store
        out of something else, such as a call."""
        candidates = stores(self.kernel)
        if not self.symptom.spot:
            return next(reversed(candidates), None)
        ran = self.symptom.spot.store.instruction
        if plainly(self.kernel) is self.kernel:
            return ran
        alike = [each for each in candidates if each.line == ran.line]
        # A generated kernel has no lines, and the value that it stores may have been renamed.
        same = [each for each in alike if each == ran] or [
            each for each in alike if each.address == ran.address
        ]
        return next(iter(same or alike * bool(ran.line)), None)

    def one_run(self) -> Case:
        """The case with this lane's run alone."""
        launch = self.case.launch
        run = self.lane // (launch.groups * launch.lanes)
        return self.case if launch.runs == 1 else replace(self.case, launch=launch.only(slice(run, run + 1)))

    def draft(self, kernel: Function | None = None) -> Draft:
        """A copy to edit, perhaps with a `kernel` that has been edited already."""
        draft = Draft(self.one_run())
        draft.kernel = kernel or self.kernel
        return draft

    def bits(self, value: Value) -> list[int]:
        """The reference value that the lane last gave it; ones where the oracle never got that far."""
        if isinstance(value, Const):
            return [element if isinstance(element, int) else 0 for element in value.elements]
        if any(scalar.kind == "ptr" for scalar in value.type.scalars) or value.name in self._addresses:
            return [0] * len(value.type.scalars)
        expectation = self.judgement.expectation
        if expectation and len(expectation.values.get(value.name, ())) == len(value.type.scalars):
            return [int(node.value.bits[self.lane]) for node in expectation.values[value.name]]
        return [scalar.format.one if scalar.is_float else 1 for scalar in value.type.scalars]

    @cached_property
    def _addresses(self) -> set[str]:
        """Integers that become pointers. The oracle's addresses mean nothing on a device."""
        casts = (each for each in self.kernel.instructions if each.op.name == "inttoptr")
        return self.kernel.slice(
            (name for each in casts for name in each.uses), lambda each: each.type.scalar == I64
        )

    @cached_property
    def _reach(self) -> tuple[set[str], set[str]]:
        """The names that depend on the lane, and those that depend on any input."""
        divergent, variable = set[str](), {param.name for param in self.kernel.params}
        variable |= {each.ref.name for each in self.kernel.globals}
        for each in self.kernel.instructions:
            # What a function returns comes in a vector register, whatever it was given.
            is_opaque = each.op.name == "phi" or each.op in COOPERATIVE or each.op is CALL
            if is_opaque or each.op.name in LANE_IDS or not divergent.isdisjoint(each.uses):
                divergent.add(each.name)
            if is_opaque or not each.operands or not variable.isdisjoint(each.uses):
                variable.add(each.name)
        return divergent, variable

    def is_per_lane(self, value: Value) -> bool:
        return not isinstance(value, Const) and value.name in self._reach[0]

    def is_constant(self, value: Value) -> bool:
        return isinstance(value, Const) or value.name not in self._reach[1]

    def stand_in(self, draft: Draft, value: Value) -> Value:
        """The same bits, as known to the compiler and in the same kind of register, but not computed."""
        if self.is_constant(value):
            return Const(value.type, tuple(self.bits(value)))
        differs = draft.lanes > 1 and draft.is_one_row_of_lanes and self.is_per_lane(value)
        if differs and (rows := self._bits_of_group(value)) is not None:
            return draft.input_of_each_lane(value.type, rows)
        return draft.input(value.type, self.bits(value), self.is_per_lane(value))

    def _bits_of_group(self, value: Value) -> Bits | None:
        """A row for each lane of this lane's workgroup. None for what cannot be an input."""
        expectation, lanes = self.judgement.expectation, self.case.launch.lanes
        nodes = expectation.values.get(name_of(value), ()) if expectation else ()
        if not nodes or not fits_in_memory(value.type) or name_of(value) in self._addresses:
            return None
        first = self.lane - self.lane % lanes
        return np.stack([node.value.bits[first : first + lanes] for node in nodes], axis=1)
