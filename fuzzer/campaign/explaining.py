"""What a worker does to explain a campaign's symptoms: reduce a suspect, or write up a bug of the ledger."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from fuzzer.campaign.referee import Referee
from fuzzer.campaign.tasks import Flaky, Learnt, Offer, Suspect, TaskReport
from fuzzer.errors import FuzzError
from fuzzer.findings.record import CASE_FILE
from fuzzer.ir.case import Case
from fuzzer.triage.cause.catalogue import Catalogue
from fuzzer.triage.cause.identify import Identified, Repeat, identify
from fuzzer.triage.cause.learning import as_file
from fuzzer.triage.draft import stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import Goal, size


class Explainer:
    """Adds what it finds to one task's report."""

    def __init__(self, referee: Referee, learnt: Learnt, report: TaskReport) -> None:
        self._referee, self._sizes, self._report = referee, dict(learnt.sizes), report
        # That a bug is in the ledger does not say whether an older toolchain has it.
        self.catalogue = Catalogue(referee.setup, learnt.patterns, learnt.causes, referee.only_samples)

    def hit(self, names: Iterable[str], origin: str, seed: int | None) -> None:
        """A bug of the ledger that has no folder yet gets one from the ledger's own case."""
        for name in names:
            if name not in self._sizes:
                for known, focus in self.catalogue.failing_cases(name):
                    cause = known.record.cause if known.shape.file == CASE_FILE else None
                    self._offer(
                        Offer(self._referee.write_up(name, focus, origin, cause), size(focus.case), seed)
                    )
                    break
            if name in self._sizes:
                self._report.hits[name] += 1

    def _offer(self, offer: Offer) -> None:
        self._report.findings.append(offer)
        self._sizes[offer.finding.id] = offer.size

    def explain(self, suspect: Suspect, seconds: float) -> dict[Goal, Case]:
        """Gives the other bugs that it met. A suspect that `seconds` were too few for is left in the
        report, as small as it got."""
        report, deadline = self._report, time.monotonic() + seconds
        if not (focus := _alone(suspect, self._referee)) and (known := self._spoilt_by(suspect)):
            self.hit(known, suspect.origin, suspect.seed)
            return {}
        if not (focus := focus or _in_whole(suspect, self._referee)):
            report.counts["unrepeatable"] += 1
            if self._referee.setup.device.target:
                goal, message = suspect.goal, "it repeated at once, but not when it was to be reduced"
                report.flaky.append(Flaky(suspect.origin, goal.verdict, goal.kind, message, suspect.whole))
            return {}
        known, lane = self.catalogue.recognise(focus)
        needs_company = suspect.isolated and len(stores(focus.kernel)) > 1
        if needs_company and lane is not None and (alike := self.catalogue.recognise_damage(focus)):
            known, lane = alike, None
        if lane is None:
            self.hit(known, suspect.origin, suspect.seed)
        elif seconds <= 0:
            report.unfinished = replace(suspect)
        else:
            try:
                start = replace(focus, lane=lane)
                found = identify(start, deadline, self._referee.accepts, self.catalogue, will_resume=True)
            except Repeat as repeat:
                self.hit(repeat.findings, suspect.origin, suspect.seed)
                return _new_sorts(repeat.others, focus)
            self._record(suspect, found)
            return _new_sorts(found.others, focus)
        return {}

    def _spoilt_by(self, suspect: Suspect) -> set[str]:
        if suspect.store < 0 or not suspect.is_grave or not self._referee.only_samples:
            return set()
        return self.catalogue.recognise_company(suspect.whole, suspect.store, suspect.goal.at_its_root())

    def _record(self, suspect: Suspect, found: Identified) -> None:
        reduced, report = found.reduced, self._report
        if not found.complete:
            alone = replace(suspect, store=-1, isolated=None, slices=suspect.slices + 1)
            report.unfinished = replace(alone, goal=Goal.of(reduced.symptom), whole=reduced.case)
        elif self._referee.confirms(reduced):
            report.hits[found.id] += 1
            report.patterns += filter(None, [found.pattern])
            if suspect.is_grave:
                sightings = {each.focus: each for each in (found.plainest, found.as_found)}
                report.shapes += [(found.id, *as_file(each)) for each in sightings.values()]
            if found.id not in self._sizes or size(reduced.case) < self._sizes[found.id]:
                finding = self._referee.write_up(found.id, reduced, suspect.origin, found.plainest.cause)
                self._offer(Offer(finding, size(reduced.case), suspect.seed))


def _new_sorts(others: dict[Goal, Case], start: Focus) -> dict[Goal, Case]:
    """One of each sort that the case did not show from the start, which made it a suspect of its own."""
    met, found = {_sort(Goal.of(each)) for each in start.judgement.symptoms}, {}
    for goal, case in others.items():
        if _sort(goal) not in met:
            met.add(_sort(goal))
            found[goal] = case
    return found


def _sort(goal: Goal) -> Goal:
    return replace(goal.at_its_root(), levels=())


def _alone(suspect: Suspect, referee: Referee) -> Focus | None:
    if suspect.isolated:
        with suppress(FuzzError):
            judgement = referee.judge(suspect.isolated)
            if (symptom := suspect.goal.at_its_root().find(judgement)) and not symptom.flaky:
                return Focus.on(judgement, symptom)
    return None


def _in_whole(suspect: Suspect, referee: Referee) -> Focus | None:
    judgement, all_stores = referee.judge(suspect.whole), stores(suspect.whole.kernel)
    for symptom in (each for each in judgement.symptoms if suspect.goal.fits(each) and not each.flaky):
        if suspect.store < 0 or (
            symptom.spot and Focus.on(judgement, symptom).store is all_stores[suspect.store]
        ):
            return Focus.on(judgement, symptom)
    return None
