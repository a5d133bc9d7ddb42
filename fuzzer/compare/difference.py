"""Two judgements of one case, set against each other store by store and lane by lane."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fuzzer.judge import Judgement, Spot, Symptom, Verdict
from fuzzer.judge.compare import spot_at
from fuzzer.oracle import Store, assess
from fuzzer.oracle.lanes import Index


@dataclass(frozen=True, eq=False)
class Difference:
    old: Judgement
    new: Judgement

    @cached_property
    def regressions(self) -> list[Symptom]:
        """The new toolchain's symptoms, worst first, cut down to the lanes where the old one did better."""
        found = []
        for symptom in filter(self._had_its_chance, self.new.symptoms):
            if symptom.spot is None or symptom.lanes is None:
                alike = (each for each in self.old.symptoms if each.kind == symptom.kind)
                if all(each.levels != symptom.levels for each in alike):
                    found.append(symptom)
            elif len(lanes := np.setdiff1d(symptom.lanes, self._as_bad(symptom.spot.store, symptom.verdict))):
                found.append(self._narrowed(symptom, symptom.spot, lanes))
        return found

    def _had_its_chance(self, symptom: Symptom) -> bool:
        """Whether the old toolchain got far enough to be called better."""
        ran = self.old.executions.keys()
        if symptom.verdict is Verdict.CRASH:
            return symptom.levels[0] in self.old.compiled
        if symptom.verdict is Verdict.DIVERGENCE:
            return ran >= set(symptom.levels)
        # A wrong result is worse than the crash that stood in its way.
        crashed = {each.levels[0] for each in self.old.symptoms if each.verdict is Verdict.CRASH}
        return not (ran | crashed).isdisjoint(symptom.levels)

    def _twin(self, store: Store) -> Store:
        """The old toolchain's record of the same store."""
        old, new = self.old.expectation, self.new.expectation
        assert old and new
        return [*old.stores, *old.hidden][[*new.stores, *new.hidden].index(store)]

    def _as_bad(self, store: Store, verdict: Verdict) -> Index:
        """The lanes of a store in which the old toolchain had this verdict or a worse one."""
        twin = self._twin(store)
        lanes = (
            each.lanes
            for each in self.old.symptoms
            if each.spot and each.spot.store is twin and each.verdict.rank <= verdict.rank
        )
        return np.concatenate([np.empty(0, np.intp), *(each for each in lanes if each is not None)])

    def _narrowed(self, symptom: Symptom, spot: Spot, lanes: Index) -> Symptom:
        assert self.new.expectation
        store, lane = spot.store, int(lanes[0])
        column = int(np.flatnonzero(store.lanes == lane)[0])
        before = {
            level: int(self.old.stored(self._twin(store), level)[column]) for level in self.old.executions
        }
        after = {level: int(self.new.stored(store, level)[column]) for level in self.new.executions}
        run, offset = divmod(int(store.offsets[column]), self.new.expectation.buffers[store.buffer].shape[1])
        spot = Spot(store, lane, run, offset, int(store.node.value.bits[lane]), after, spot.view)
        results = "; ".join(_then_and_now(spot, level, before.get(level)) for level in symptom.levels)
        if symptom.kind == "missing-store":
            results = symptom.message
        return replace(symptom, spot=spot, lanes=lanes, message=f"{self._place(spot)}: {results}")

    @cached_property
    def change(self) -> str:
        """The first place where a level went from one allowed result to another; empty if there is none."""
        expectation = self.new.expectation
        for level, execution in self.new.executions.items():
            if not expectation or level not in self.old.executions:
                continue
            before, after = self.old.executions[level].buffers, execution.buffers
            if all(np.array_equal(before[name], after[name]) for name in expectation.written):
                continue
            for each in assess(expectation, [before, after]):
                changed = ((each.seen[0] ^ each.seen[1]) & each.judged > 0) & ~each.wrong.any(axis=0)
                if changed.any():
                    run_bytes = expectation.buffers[each.store.buffer].shape[1]
                    spot = spot_at(self.new.case.kernel, each, ("", level), run_bytes, int(changed.argmax()))
                    return f"{self._place(spot)}: {_then_and_now(spot, level, spot.seen[''])}"
        return ""

    @property
    def lost(self) -> bool:
        """Whether the old toolchain could judge the case, or a level of it, and the new one cannot."""
        if not self.new.obstacle:
            return False
        return not self.old.obstacle or not set(_settled(self.old)) <= set(_settled(self.new))

    @property
    def unjudged(self) -> str:
        """Why neither toolchain could judge the case in full; empty if one could."""
        return self.new.obstacle[1] if self.old.obstacle and self.new.obstacle and not self.lost else ""

    def _place(self, spot: Spot) -> str:
        lane = f", lane {spot.lane}" if self.new.case.inputs_tried > 1 else ""
        return f"byte {spot.offset} of %{spot.store.buffer}{lane}"


def _then_and_now(spot: Spot, level: str, before: int | None) -> str:
    now = spot.describe(spot.seen[level])
    if before is None or before == spot.seen[level]:
        return f"{level} {'now' if before is None else 'still'} stores {now}"
    return f"{level} stored {spot.describe(before)} and now stores {now}"


def _settled(judgement: Judgement) -> Iterator[str]:
    """The levels that went as far as the case lets them. One that the oracle cannot run is only compiled."""
    yield from judgement.executions if judgement.expectation else judgement.compiled
    yield from (level for each in judgement.symptoms for level in each.levels)
