"""`regress --budget`: a campaign on random cases, and its results as entries of a comparison."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

from fuzzer.campaign import Plan, Summary
from fuzzer.campaign.backlog import EXAMPLES
from fuzzer.campaign.folder import Folder
from fuzzer.campaign.loop import Loop
from fuzzer.campaign.plan import Clock
from fuzzer.campaign.tasks import Remark
from fuzzer.compare.bump import Pair
from fuzzer.compare.comparison import Comparison, Entry, Fresh, Outcome
from fuzzer.compare.referee import RegressionReferee, origin_of, shared_case
from fuzzer.findings.bugs import bug_of
from fuzzer.findings.finding import Finding
from fuzzer.findings.record import CASE_FILE
from fuzzer.ir.case import print_case
from fuzzer.judge import Verdict
from fuzzer.workers import Pool


class FreshSearch:
    def __init__(self, pair: Pair, pool: Pool, folder: Folder, into: Comparison) -> None:
        self._pair, self._pool, self._folder, self._comparison = pair, pool, folder, into
        old, new = (cells := pool.ready())[0], cells[-1]
        versions = new.versions | {"baseline": old.versions["toolchain"]}
        self._cell = replace(new, baseline=old.options.toolchain, versions=versions)
        self._totals = into.fresh = Fresh(pair.bump.seed, new.target.name)
        into.emulated |= new.facts["emulated"]
        into.simulated |= new.facts["simulated"]
        self._regressed: dict[str, Remark] = {}
        """By origin."""
        self._examples: dict[int, Entry] = {}
        """By seed."""
        self._moved: set[Path] = set()
        self._ungated = 0
        """Cases that regressed in a way that the gate lets through. They are not reduced."""

    def run(self, stop: Event, on_progress: Callable[[str], None]) -> None:
        bump, totals = self._pair.bump, self._totals

        def show(summary: Summary) -> None:
            on_progress(
                f"{summary.seconds:.0f} of {bump.seconds:.0f} s: {totals.cases:,} fresh cases, "
                f"{totals.outcomes[Outcome.REGRESSED]:,} regressed; reproducers: {len(summary.entries)}"
            )

        plan = Plan(bump.out, bump.seed, bump.jobs, bump.seconds)
        referee = partial(RegressionReferee, self._cell.baseline, bump.fail_on.verdict)
        loop = Loop(plan, Clock(plan), self._pool, self._folder, [self._cell], None, (), referee, self._count)
        try:
            loop.run(stop, show)
        finally:
            self._list(loop.summary)

    def _count(self, remark: Remark) -> None:
        totals, why = self._totals, remark.failure
        entry = remark.said or Entry("", None, Outcome.NOT_COMPARED, message=why, error=why)
        assert isinstance(entry, Entry) and entry.outcome
        totals.outcomes[entry.outcome] += 1
        totals.changed += bool(entry.change)
        totals.lost += bool(entry.error)
        is_ungated = entry.regression and not entry.regression.fails(self._pair.bump.fail_on.verdict)
        self._ungated += bool(is_ungated)
        if entry.regression and not is_ungated:
            self._regressed[remark.origin] = remark
        if remark.seed is None:
            self._comparison.entries += [replace(entry, fresh=True)] if why else []
        elif is_ungated and self._ungated <= EXAMPLES:
            self._examples[remark.seed] = replace(entry, message=f"{entry.message} (not reduced)")
        elif (entry.error and totals.lost <= EXAMPLES) or (entry.change and totals.changed <= EXAMPLES):
            # If it regressed too, its reproducers say so.
            outcome = Outcome.NOT_COMPARED if entry.error else None
            self._examples[remark.seed] = replace(entry, outcome=outcome, regression=None)

    def _list(self, summary: Summary) -> None:
        totals, counts = self._totals, summary.counts
        totals.seconds, totals.interrupted = summary.seconds, summary.interrupted or not summary.finished
        totals.unreduced = counts["held"] + counts["untriaged"] + counts["crowded out"] + self._ungated
        entries = [self._reproducer(each.finding, summary.hits) for each in summary.entries.values()]
        entries += [*map(self._unreduced, summary.unreduced), *map(self._unreduced, summary.flaky)]
        old, new = (replace(each.setup(), target=self._cell.target) for each in self._pair.benches)
        for seed, entry in self._examples.items():
            path = self._folder.path / "cases" / f"{seed}.ll"
            if all(each.file != str(path) for each in entries):
                self._folder.write(path, print_case(shared_case(seed, old, new), new.target, origin_of(seed)))
                entries.append(replace(entry, file=str(path)))
        self._comparison.entries += [replace(each, fresh=True) for each in entries]

    def _reproducer(self, finding: Finding, hits: dict[str, int]) -> Entry:
        baseline, known = finding.record.regressed_from, self._pair.known
        assert baseline
        return Entry(
            str(self._folder.reproducers / finding.id / CASE_FILE),
            baseline.function,
            Outcome.REGRESSED,
            baseline.verdict,
            finding.verdict,
            baseline.message,
            self._cell.target.name,
            regression=finding.verdict,
            kind=finding.kind,
            known=known is not None and known.covers(finding.id, self._pair.benches[1].setup()),
            hits=max(hits[finding.id], 1),
            severity=finding.record.severity,
        ).with_bug(bug_of(finding.id))

    def _unreduced(self, listed: Mapping[str, str | None]) -> Entry:
        """Once it has been reported, a pending case moves to `cases/`."""
        path, remark = self._folder.path / str(listed["file"]), self._regressed.get(listed["origin"] or "")
        if not (remark and isinstance(remark.said, Entry) and listed["verdict"]):
            why = "a run that was killed left it, and the budget was too short to judge it"
            return Entry(str(path), None, Outcome.NOT_COMPARED, message=why, error=why)
        if path.parent.name == "pending":
            moved = self._folder.path / "cases" / (path.name if remark.seed is None else f"{remark.seed}.ll")
            moved.parent.mkdir(exist_ok=True)
            path = path.replace(moved.with_name(path.name) if moved in self._moved else moved)
            self._moved.add(path)
        verdict, message = Verdict(listed["verdict"]), f"{remark.said.message} (not reduced)"
        return replace(remark.said, file=str(path), regression=verdict, kind=listed["kind"], message=message)
