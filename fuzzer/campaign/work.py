"""What a worker does. A task and its report are plain data, and nothing is lost with a worker."""

import gc
import os
import platform
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from fuzzer import shipped
from fuzzer.campaign.feedback import Mutant, Novel, novelties
from fuzzer.campaign.plan import Cell
from fuzzer.campaign.salvage import salvaged
from fuzzer.campaign.timeline import resident_mb
from fuzzer.errors import BrokenToolchain, FuzzError, InputError
from fuzzer.generate import mutate
from fuzzer.ir.case import Case
from fuzzer.judge import Bench, Judgement, Options, Setup, Verdict, judge
from fuzzer.triage.cause.identify import Identified, Repeat, identify, outline
from fuzzer.triage.cause.known import findings_in
from fuzzer.triage.cause.patterns import Pattern, recognise, recognise_damage
from fuzzer.triage.draft import operations, stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.passes.memory import isolated
from fuzzer.triage.reduce.problem import Goal, size
from fuzzer.triage.writeup.finding import Finding, write_up

_DIVERGENCES_PER_CASE = 3
"""Legal differences are so common that a campaign can only ever sample them. The smallest are kept."""
MUTANT = "a mutant of the campaign's corpus"

_WEIGH_SECONDS = 5


class Stored(NamedTuple):
    source: str
    """`corpus` or `pending`."""
    path: Path
    """On the campaign's machine."""
    case: Case


Source = int | Mutant | Stored
"""An integer is the seed of a fresh case."""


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


@dataclass
class Report:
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
    novel: list[Novel] = field(default_factory=list)
    coverage: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Judged instructions, by operation and type."""
    patterns: list[Pattern] = field(default_factory=list)
    findings: list[tuple[Finding, tuple[int, ...]]] = field(default_factory=list)
    """Each with the reducer's measure of its size."""

    def could_not_judge(self, reason: str) -> None:
        self.verdicts[Verdict.UNSUPPORTED] += 1
        self.unsupported[reason] += 1


_benches: dict[Options, Bench] = {}
_seen: set[int] = set()
"""The features that this worker has reported, so that it sends each only once."""


def _setup(options: Options) -> Setup:
    if options not in _benches:
        # Decoding assembly makes many small objects and no cycles; collecting them was 40% of its time.
        gc.set_threshold(100_000)
        _benches[options] = Bench(options)
    return _benches[options].setup()


def release() -> None:
    """Closes the toolchains and GPUs of a worker that outlives its campaign."""
    _seen.clear()
    while _benches:
        _benches.popitem()[1].__exit__()


def versions() -> dict[str, str]:
    return {"nanfuzz": shipped.VERSION, "python": platform.python_version(), "numpy": version("numpy")}


def survey(matrix: Sequence[Options], gpu: int) -> list[Cell]:
    """What the options mean on this worker. Raises `InputError` for a cell that it cannot do."""
    cells = []
    for asked in matrix:
        try:
            setup = _setup(here := replace(asked, gpu=gpu))
            setup.toolchain.check(setup.target)
        except InputError as error:
            cell = f"{asked.toolchain} {asked.target}".strip()
            raise InputError(f"{cell}: {error}" if len(matrix) > 1 else str(error)) from None
        levels = tuple(level.name for level in setup.levels)
        target, toolchain, device = setup.target.name, setup.toolchain.name, setup.device.name
        options = replace(asked, target=target, toolchain=toolchain, device=device, levels=levels)
        _benches.setdefault(replace(options, gpu=gpu), _benches[here])
        facts = {**setup.as_json(), "device_description": setup.device.description, "levels": list(levels)}
        cells.append(Cell(options, setup.target, facts, versions() | {"toolchain": setup.toolchain.version}))
    return list(dict.fromkeys(cells))


@lru_cache(maxsize=1)
def _memory(period: float) -> tuple[str, float]:
    """Finding the children takes a scan of all processes, so it is done once a period."""
    return f"{platform.node()}:{os.getpid()}", resident_mb(with_children=True)


def _signed(report: Report, setup: Setup) -> Report:
    report.cpu_seconds, report.memory = setup.cpu_seconds, _memory(time.monotonic() // _WEIGH_SECONDS)
    return report


def _make(source: Source, setup: Setup) -> tuple[str, Case]:
    if isinstance(source, Mutant):
        case = mutate(*source, without=setup.lacks)
        return MUTANT, replace(case, kernel=setup.toolchain.dialect.restricted(case.kernel))
    return setup.generate(source) if isinstance(source, int) else (source.path.name, source.case)


def explore(options: Options, sources: Sequence[Source], patterns: Sequence[Pattern]) -> Report:
    report, setup = Report(), _setup(options)
    for source in sources:
        seed, before = source if isinstance(source, int) else None, len(report.suspects)
        sort = source.source if isinstance(source, Stored) else "mutant" if seed is None else "fresh"
        report.counts[sort] += 1
        with setup.timed("generate"):
            origin, case = _make(source, setup)
        with _surviving(report, origin):
            whole = judge(case, setup)
            judgements = list(salvaged(whole, patterns))
            with setup.timed("triage"):
                for judgement in judgements:
                    _sort_symptoms(judgement, origin, patterns, report)
            with setup.timed("generate"):
                report.novel += novelties(judgements[-1], _seen)
                # What can be salvaged depends on what has been learnt, and a case's verdict must not.
                _count(whole, judgements[-1], origin, report)
            if isinstance(source, Stored) and sort == "pending" and whole.verdict is not Verdict.UNSUPPORTED:
                report.settled.append(source.path)
        seen = Sighting(source=sort)
        report.suspects[before:] = [replace(each, seed=seed, seen=seen) for each in report.suspects[before:]]
        report.hit_by = dict.fromkeys(report.hits, sort) | report.hit_by
    return _signed(report, setup)


def name_bugs(options: Options, cases: Sequence[Case]) -> Report:
    report, setup = Report(), _setup(options)
    with setup.timed("triage"):
        for case in cases:
            report.named.update(findings_in(judge(case, replace(setup, cpu_seconds={}))))
    return _signed(report, setup)


def _count(whole: Judgement, last: Judgement, origin: str, report: Report) -> None:
    report.verdicts[whole.verdict] += 1
    if whole.verdict is Verdict.UNSUPPORTED:
        report.unsupported[whole.message] += 1
    if whole.verdict is Verdict.UNDEFINED:
        report.undefined[f"{whole.message} ({origin})"] += 1
    if last.judged:
        kernel = last.case.kernel
        report.counts.update(expressions=len(stores(kernel)), judged=last.judged, unjudged=last.unjudged)
        typed = ((each, each.operands[-(each.op.name == "select")].type) for each in operations(kernel))
        report.coverage.update(
            (each.op.name, type.scalar.text) for each, type in typed if type.kind != "struct"
        )


@contextmanager
def _surviving(report: Report, origin: str) -> Iterator[None]:
    """A fault of nanfuzz's own costs one case, and is shown with the way to repeat it."""
    try:
        yield
    except BrokenToolchain:
        raise
    except Exception as error:
        what = str(error) if isinstance(error, FuzzError) else f"internal error {error!r}"
        report.could_not_judge(f"{what} ({origin})")


def _sort_symptoms(judgement: Judgement, origin: str, patterns: Sequence[Pattern], report: Report) -> None:
    """Into hits on findings and suspects. A store counts once, however many lanes and kinds it shows."""
    positions = {id(each): index for index, each in enumerate(stores(judgement.case.kernel))}
    hits, suspected = set[tuple[int, str]](), dict[tuple[int, Verdict], Focus]()
    if flaky := next((each for each in judgement.symptoms if each.flaky), None):
        report.flaky.append(Flaky(origin, flaky.verdict, flaky.kind, flaky.message, judgement.case))
    for symptom in (each for each in judgement.symptoms if not each.flaky):
        focus = Focus.on(judgement, symptom)
        store = positions.get(id(focus.store), -1) if symptom.spot else -1
        found, lane = recognise(focus, patterns)
        hits |= {(store, name) for name in found}
        if lane is not None:
            suspected.setdefault((store, symptom.verdict), Focus(judgement, symptom, lane))
    report.hits.update(name for _, name in hits)
    outlines = {key: outline(focus) for key, focus in suspected.items()}
    divergent = sorted(
        (key for key in suspected if key[1] is Verdict.DIVERGENCE), key=lambda key: outlines[key][1]
    )
    report.counts["untriaged"] += len(divergent[_DIVERGENCES_PER_CASE:])
    for key, focus in suspected.items():
        if key not in divergent[_DIVERGENCES_PER_CASE:]:
            alone = isolated(focus).finish() if focus.symptom.spot else None
            goal = Goal.of(focus.symptom)
            report.suspects.append(Suspect(origin, goal, focus.one_run(), key[0], alone, *outlines[key]))


def triage(
    options: Options,
    suspect: Suspect,
    patterns: Sequence[Pattern],
    sizes: Mapping[str, tuple[int, ...]],
    seconds: float,
) -> Report:
    """Find out which bug a suspect is, and write it up if it is new or smaller than `sizes` says. A
    suspect that `seconds` were too few for comes back as small as it got."""
    report, setup, deadline = Report(), _setup(options), time.monotonic() + seconds
    with setup.timed("triage"):
        focus = _reproduce(suspect, replace(setup, cpu_seconds={}))
        known, lane = recognise(focus, patterns) if focus else (set(), None)
        needs_company = suspect.isolated and focus and len(stores(focus.kernel)) > 1
        if focus and needs_company and lane is not None and (alike := recognise_damage(focus, patterns)):
            known, lane = alike, None
        report.hits.update(known if lane is None else ())
        report.counts["unrepeatable"] += focus is None
        if not focus and setup.device.target:
            goal, message = suspect.goal, "it repeated at once, but not when it was to be reduced"
            report.flaky.append(Flaky(suspect.origin, goal.verdict, goal.kind, message, suspect.whole))
        if lane is not None and seconds <= 0:
            report.unfinished = replace(suspect)
        elif focus and lane is not None:
            try:
                found = identify(replace(focus, lane=lane), deadline, known=patterns)
                _record(suspect, found, sizes, report)
            except Repeat as repeat:
                report.hits.update(repeat.findings)
                report.patterns += [repeat.pattern] if repeat.pattern else []
                report.suspects += _met_on_the_way(suspect, repeat.others)
    return _signed(report, setup)


def _record(
    suspect: Suspect, found: Identified, sizes: Mapping[str, tuple[int, ...]], report: Report
) -> None:
    reduced, alone = found.reduced, replace(suspect, store=-1, isolated=None)
    if not found.complete:
        goal = Goal.of(reduced.symptom)
        report.unfinished = replace(alone, goal=goal, whole=reduced.case, slices=suspect.slices + 1)
    elif reduced.judgement.verdict is reduced.symptom.verdict:
        report.hits[found.id] += 1
        report.patterns += [found.pattern] if found.pattern else []
        if found.id not in sizes or size(reduced.case) < sizes[found.id]:
            report.findings.append((write_up(found.id, reduced, suspect.origin), size(reduced.case)))
    report.suspects += _met_on_the_way(suspect, found.others)


def _met_on_the_way(suspect: Suspect, others: Mapping[Goal, Case]) -> list[Suspect]:
    """They have no seed, since the seed's own case need not show them."""
    return [
        Suspect(suspect.origin, goal, case, outline=(goal.kind,), seen=suspect.seen)
        for goal, case in others.items()
    ]


def _reproduce(suspect: Suspect, setup: Setup) -> Focus | None:
    if suspect.isolated:
        with suppress(FuzzError):
            judgement = judge(suspect.isolated, setup)
            if (symptom := suspect.goal.at_its_root().find(judgement)) and not symptom.flaky:
                return Focus.on(judgement, symptom)
    judgement, all_stores = judge(suspect.whole, setup), stores(suspect.whole.kernel)
    for symptom in (each for each in judgement.symptoms if suspect.goal.fits(each) and not each.flaky):
        if suspect.store < 0 or (
            symptom.spot and Focus.on(judgement, symptom).store is all_stores[suspect.store]
        ):
            return Focus.on(judgement, symptom)
    return None
