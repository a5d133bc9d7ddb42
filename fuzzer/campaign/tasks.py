"""What a campaign sends to its workers, and what comes back. All of it is plain data."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from fuzzer.campaign.coverage import Point
from fuzzer.findings.finding import Finding
from fuzzer.generate import Snippet
from fuzzer.ir.case import Case
from fuzzer.judge import Verdict
from fuzzer.triage.cause.catalogue import Named
from fuzzer.triage.cause.patterns import Pattern
from fuzzer.triage.cause.shapes import Shape
from fuzzer.triage.reduce.problem import Goal

MOST_SLICES = 8
"""A reduction that needs more is left for the next run."""


class StoredCase(NamedTuple):
    source: str
    """`corpus` or `pending`."""
    path: Path
    """On the campaign's machine."""
    case: Case


class Mutant(NamedTuple):
    """A case that is yet to be made of a corpus's expressions."""

    seed: int
    parents: tuple[Snippet, ...]


class Variant(NamedTuple):
    """A case of a corpus that is yet to be changed."""

    seed: int
    path: Path
    case: Case


Source = int | Mutant | Variant | StoredCase
"""An integer is the seed of a fresh case."""


class Learnt(NamedTuple):
    """What a campaign knows when it sends a task."""

    patterns: Sequence[Pattern] = ()
    causes: Sequence[Named] = ()
    """Of its own findings, and of those that `--known` names."""
    sizes: Mapping[str, tuple[int, ...]] = {}
    """Of the findings that have a folder."""


class Sighting(NamedTuple):
    """How far a run had come when it judged a case, and what sort of case that was."""

    seconds: float = 0.0
    cases: int = 0
    cpu_seconds: float = 0.0
    source: str = ""

    def as_json(self) -> dict[str, Any]:
        return {
            "first_seen_from": self.source,
            "first_seen_seconds": round(self.seconds, 1),
            "first_seen_cases": self.cases,
            "first_seen_cpu_seconds": round(self.cpu_seconds, 1),
        }


@dataclass(frozen=True, eq=False)
class Suspect:
    """A symptom that no pattern explains."""

    origin: str
    goal: Goal
    whole: Case
    store: int = -1
    """The position of the store at fault among the kernel's stores."""
    isolated: Case | None = None
    """That store and lane alone, which may or may not still show it."""
    outline: tuple[str, ...] = ()
    operations: int = 0
    """With `outline`, what the backlog chooses by."""
    seed: int | None = None
    """Of the fresh case that it came from."""
    seen: Sighting = field(default_factory=Sighting)
    slices: int = 0
    """How many reductions of it have run out of time."""

    @property
    def is_grave(self) -> bool:
        return self.goal.verdict is not Verdict.DIVERGENCE


@dataclass(frozen=True, eq=False)
class Flaky:
    """A symptom that a GPU showed and then did not. It cannot be reduced, so its case is kept whole."""

    origin: str
    verdict: Verdict
    kind: str
    message: str
    case: Case


class Remark(NamedTuple):
    """What the referee said of a case."""

    seed: int | None
    origin: str
    said: object
    failure: str = ""
    """Why it could not be judged at all."""


class Offer(NamedTuple):
    """A finding for the folder, unless that has a smaller one."""

    finding: Finding
    size: tuple[int, ...]
    """The reducer's measure."""
    seed: int | None
    """Of the fresh case that showed it."""


@dataclass
class TaskReport:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    unsupported: Counter[str] = field(default_factory=Counter)
    undefined: Counter[str] = field(default_factory=Counter)
    """Reasons, each with its origin: the generator is at fault if it made such a case."""
    counts: Counter[str] = field(default_factory=Counter)
    cpu_seconds: dict[str, float] = field(default_factory=dict)
    hits: Counter[str] = field(default_factory=Counter)
    hit_by: dict[str, str] = field(default_factory=dict)
    """For each finding that exploring hit, the sort of case that hit it first."""
    suspects: list[Suspect] = field(default_factory=list)
    settled: list[Path] = field(default_factory=list)
    """Pending files that were judged in full, so that all they still show is in this report."""
    unfinished: Suspect | None = None
    """What a reduction had made of its suspect when its time ran out."""
    named: set[str] = field(default_factory=set)
    """The bugs that a `--known` case shows."""
    memory: tuple[str, float] | None = None
    """The worker's name, and the megabytes that it and its children hold."""
    flaky: list[Flaky] = field(default_factory=list)
    reached: set[Point] = field(default_factory=set)
    """In the compiler, by the cases that were traced."""
    coverage: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Judged instructions, by operation and type."""
    patterns: list[Pattern] = field(default_factory=list)
    findings: list[Offer] = field(default_factory=list)
    shapes: list[tuple[str, Shape, str]] = field(default_factory=list)
    """Each after its finding's id, and before its case."""
    remarks: list[Remark] = field(default_factory=list)

    def could_not_judge(self, reason: str, seed: int | None) -> None:
        self.remarks.append(Remark(seed, "", None, reason))
        self.verdicts[Verdict.UNSUPPORTED] += 1
        self.unsupported[reason] += 1
