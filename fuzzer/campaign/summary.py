"""A campaign's running totals, which end up in `summary.json`."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from fuzzer.campaign.work import Report
from fuzzer.judge import Verdict
from fuzzer.triage.finding import Finding

FORMAT = 1
STAGES = ("generate", "compile", "execute", "oracle", "triage")


@dataclass
class Entry:
    finding: Finding
    new: bool
    """Neither shipped, nor in a `--known` folder, nor found by an earlier run in this folder."""
    first_seen: float
    """Seconds into the campaign."""


@dataclass
class Summary:
    setup: dict[str, Any]
    seed: int
    jobs: int
    seconds: float = 0.0
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    unsupported: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    cpu_seconds: dict[str, float] = field(default_factory=lambda: dict.fromkeys(STAGES, 0.0))
    hits: Counter[str] = field(default_factory=Counter)
    entries: dict[str, Entry] = field(default_factory=dict)
    coverage: Counter[tuple[str, str]] = field(default_factory=Counter)
    features: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    """Why triage failed on some suspect."""
    pending: int = 0
    """Miscompiles and crashes that are waiting to be reduced."""
    interrupted: bool = False
    flaky: list[dict[str, str]] = field(default_factory=list)
    """Findings on a GPU that did not repeat, each with the file that holds its case."""

    def add(self, report: Report) -> None:
        self.verdicts += report.verdicts
        self.unsupported += report.unsupported
        self.counts += report.counts
        self.hits += report.hits
        self.coverage.update(report.coverage)
        for stage, seconds in report.cpu_seconds.items():
            self.cpu_seconds[stage] += seconds

    @property
    def cases(self) -> int:
        return self.verdicts.total()

    @property
    def mostly_judged(self) -> bool:
        return 2 * sum(count for verdict, count in self.verdicts.items() if verdict.is_judged) >= max(
            self.cases, 1
        )

    @property
    def ranked(self) -> list[Entry]:
        """Miscompiles, crashes, then divergences; within each, the new ones and then the most hit."""
        entries = self.entries.values()
        return sorted(
            entries, key=lambda e: (e.finding.verdict.rank, not e.new, -self.hits[e.finding.id], e.finding.id)
        )

    def as_json(self) -> dict[str, Any]:
        findings = [
            {
                "id": entry.finding.id,
                "verdict": entry.finding.verdict,
                "kind": entry.finding.kind,
                "title": entry.finding.title,
                "hits": self.hits[entry.finding.id],
                "new": entry.new,
                "flaky": entry.finding.details.get("flaky", False),
                "first_seen_seconds": round(entry.first_seen, 1),
            }
            for entry in self.ranked
        ]
        return {
            "format": FORMAT,
            **self.setup,
            "seed": self.seed,
            "jobs": self.jobs,
            "seconds": round(self.seconds, 1),
            "interrupted": self.interrupted,
            "cases": self.cases,
            "expressions": self.counts["expressions"],
            "results": {"judged": self.counts["judged"], "unjudged": self.counts["unjudged"]},
            "verdicts": {verdict: self.verdicts[verdict] for verdict in Verdict},
            "unsupported": dict(self.unsupported.most_common()),
            "cpu_seconds": {stage: round(seconds, 2) for stage, seconds in self.cpu_seconds.items()},
            "features": self.features,
            "coverage": {
                op: {type: count for (_, type), count in row}
                for op, row in groupby(sorted(self.coverage.items()), key=lambda item: item[0][0])
            },
            "pending": self.pending,
            "untriaged_divergences": self.counts["untriaged"],
            "unrepeatable": self.counts["unrepeatable"],
            "triage_errors": dict(self.errors.most_common()),
            "findings": findings,
            "flaky": self.flaky,
        }
