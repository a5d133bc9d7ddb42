"""A campaign's running totals, which end up in `summary.json`."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from fuzzer.campaign.coverage import Point, by_family
from fuzzer.campaign.stored import Run, SummaryFile
from fuzzer.campaign.tasks import Sighting, TaskReport
from fuzzer.campaign.timeline import Timeline
from fuzzer.findings.bugs import Bug, Gravity, bug_of, gravity
from fuzzer.findings.finding import Finding
from fuzzer.findings.record import Severity
from fuzzer.judge import Verdict
from fuzzer.workers import Cell

STAGES = ("generate", "compile", "execute", "oracle", "triage")
SOURCES = ("fresh", "mutant", "corpus", "pending")
MOST_REASONS = 200


@dataclass
class SeenFinding:
    """A finding that this run has hit."""

    finding: Finding
    new: bool
    """Neither shipped, nor in a `--known` folder, nor found by an earlier run in this folder."""
    earlier: bool
    """An earlier run in this folder found it."""
    first_seen: Sighting
    replay: str

    @property
    def bug(self) -> Bug | None:
        return bug_of(self.finding.id)

    @property
    def severity(self) -> Severity | None:
        """The ledger's, or else the finding's own."""
        own = self.finding.details.get("severity")
        return (self.bug and self.bug.severity) or (Severity(own) if own else None)

    @property
    def gravity(self) -> Gravity:
        return gravity(self.finding.verdict, self.severity)


def tally(reasons: Counter[str], reason: str, count: int = 1) -> None:
    """A reason can name a seed, so there is no end to them."""
    reasons[reason if reason in reasons or len(reasons) < MOST_REASONS else "other reasons"] += count


@dataclass(kw_only=True)
class Totals:
    """Of one cell, or of all."""

    verdicts: Counter[Verdict] = field(default_factory=Counter)
    cpu_seconds: dict[str, float] = field(default_factory=lambda: dict.fromkeys(STAGES, 0.0))
    hits: Counter[str] = field(default_factory=Counter)

    def add(self, report: TaskReport) -> None:
        self.verdicts.update(report.verdicts)
        self.hits.update(report.hits)
        for stage, seconds in report.cpu_seconds.items():
            self.cpu_seconds[stage] = self.cpu_seconds.get(stage, 0.0) + seconds

    @property
    def cases(self) -> int:
        return self.verdicts.total()

    @property
    def mostly_judged(self) -> bool:
        judged = sum(count for verdict, count in self.verdicts.items() if verdict.is_judged)
        return 2 * judged >= max(self.cases, 1)

    def as_json(self) -> dict[str, Any]:
        return {
            "cases": self.cases,
            "verdicts": {verdict: self.verdicts[verdict] for verdict in Verdict},
            "cpu_seconds": {stage: round(seconds, 2) for stage, seconds in self.cpu_seconds.items()},
        }


@dataclass
class Summary(Totals):
    cells: dict[Cell, Totals]
    seed: int
    jobs: int
    earlier_runs: list[Run] = field(default_factory=list)
    first_case: int = 0
    next_case: int = 0
    started: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    seconds: float = 0.0
    unsupported: Counter[str] = field(default_factory=Counter)
    undefined: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    entries: dict[str, SeenFinding] = field(default_factory=dict)
    coverage: Counter[tuple[str, str]] = field(default_factory=Counter)
    features: int = 0
    """How many are `reached`."""
    errors: Counter[str] = field(default_factory=Counter)
    """Why triage failed on some suspect."""
    unreduced: list[dict[str, str | None]] = field(default_factory=list)
    """Miscompiles and crashes that no pattern explains and that are not reduced yet, as of the last save."""
    known_unreplayed: int = 0
    """Plain `--known` cases whose bugs have not been named, and so may be called new."""
    interrupted: bool = False
    finished: bool = False
    """False in the file of a run that is still going, or that was killed."""
    flaky: list[dict[str, str]] = field(default_factory=list)
    """Findings on a GPU that did not repeat, each with the file that holds its case."""
    timeline: Timeline = field(default_factory=Timeline)
    reached: set[Point] = field(default_factory=set)
    """The compiler's patterns and combines, by the cases that were traced."""

    def add(self, report: TaskReport) -> None:
        super().add(report)
        self.counts.update(report.counts)
        self.coverage.update(report.coverage)
        self.reached |= report.reached
        self.features = len(self.reached)
        for reason, count in report.unsupported.items():
            tally(self.unsupported, reason, count)
        for reason, count in report.undefined.items():
            tally(self.undefined, reason, count)
        if report.memory:
            self.timeline.weigh(*report.memory, self.jobs)

    @property
    def setup(self) -> dict[str, Any]:
        """Where cells differ in a text, their texts are joined."""
        all_facts = [cell.facts for cell in self.cells]
        joined = {
            name: ", ".join(dict.fromkeys(facts[name] for facts in all_facts))
            for name, value in all_facts[0].items()
            if isinstance(value, str)
        }
        flags = {name: any(facts[name] for facts in all_facts) for name in ("emulated", "simulated")}
        return all_facts[0] | joined | flags

    @property
    def ranked(self) -> list[SeenFinding]:
        """The gravest first; among equals, the new ones and then the most hit."""
        entries = self.entries.values()
        return sorted(entries, key=lambda e: (e.gravity, not e.new, -self.hits[e.finding.id], e.finding.id))

    def fails(self, fail_on: Verdict) -> bool:
        """A miscompile or crash that was never reduced may be a new one."""
        new = (entry.finding for entry in self.entries.values() if entry.new)
        return bool(self.unreduced) or any(finding.verdict.fails(fail_on) for finding in new)

    @property
    def runs(self) -> list[Run]:
        this = Run(
            **{name: getattr(self, name) for name in ("started", "seed", "first_case", "next_case", "cases")},
            seconds=round(self.seconds, 1),
            cpu_seconds=round(sum(self.cpu_seconds.values()), 1),
            verdicts={verdict: self.verdicts[verdict] for verdict in Verdict},
            found=sorted(name for name, entry in self.entries.items() if not entry.earlier),
        )
        return [*self.earlier_runs, this]

    def mark(self) -> None:
        """Adds the present to the timeline."""
        verdicts = Counter(entry.finding.verdict for entry in self.entries.values())
        self.timeline.mark(
            {
                "seconds": round(self.seconds, 1),
                "cases": self.cases,
                "findings": {verdict: verdicts[verdict] for verdict in Verdict if verdict.is_finding},
                "features": self.features,
                "cpu_seconds": super().as_json()["cpu_seconds"],
            }
        )

    def _entry_as_json(self, entry: SeenFinding) -> dict[str, Any]:
        finding = entry.finding
        return {
            **{name: getattr(finding, name) for name in ("id", "verdict", "kind", "title")},
            "severity": entry.severity,
            "bug": entry.bug and entry.bug.as_json(),
            "hits": self.hits[finding.id],
            "new": entry.new,
            "earlier": entry.earlier,
            "flaky": finding.details.get("flaky", False),
            **entry.first_seen.as_json(),
            "cells": {
                cell.name: hits for cell, each in self.cells.items() if (hits := each.hits[finding.id])
            },
            "replay": entry.replay,
        }

    def _all_runs(self) -> dict[str, Any]:
        runs, sums = self.runs, ("seconds", "cpu_seconds", "cases")
        return {
            "runs": len(runs),
            **{name: round(sum(getattr(run, name) for run in runs), 1) for name in sums},
            "verdicts": {each: sum(run.verdicts.get(each, 0) for run in runs) for each in Verdict},
        }

    def as_json(self) -> dict[str, Any]:
        return self.record.as_json()

    @property
    def record(self) -> SummaryFile:
        fields = {
            **self.setup,
            "versions": next(iter(self.cells)).versions | {"toolchain": self.setup["toolchain_version"]},
            **{name: getattr(self, name) for name in ("started", "seed", "first_case", "jobs")},
            "seconds": round(self.seconds, 1),
            "interrupted": self.interrupted,
            "finished": self.finished,
            **super().as_json(),
            "cases_by_source": {source: self.counts[source] for source in SOURCES},
            "expressions": self.counts["expressions"],
            "results": {"judged": self.counts["judged"], "unjudged": self.counts["unjudged"]},
            "unsupported": dict(self.unsupported.most_common()),
            "undefined": dict(self.undefined.most_common()),
            "cells": [
                {"name": cell.name, **cell.facts, **totals.as_json(), "hits": dict(totals.hits.most_common())}
                for cell, totals in self.cells.items()
            ],
            "all_runs": self._all_runs(),
            "features": self.features,
            "coverage": {
                op: {type: count for (_, type), count in row}
                for op, row in groupby(sorted(self.coverage.items()), key=lambda item: item[0][0])
            },
            "compiler_coverage": by_family(self.reached) if self.reached else {},
            "pending": len(self.unreduced),
            "unreduced": self.unreduced,
            "crowded_out": self.counts["crowded out"],
            "known_unreplayed": self.known_unreplayed,
            "untriaged_divergences": self.counts["untriaged"],
            "unrepeatable": self.counts["unrepeatable"],
            "triage_errors": dict(self.errors.most_common()),
            "findings": [self._entry_as_json(entry) for entry in self.ranked],
            "flaky": self.flaky,
            "timeline": self.timeline.points,
        }
        return SummaryFile.model_validate(fields)
