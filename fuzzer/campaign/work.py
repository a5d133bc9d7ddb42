"""What a worker does. A task and its report are plain data, and nothing is lost with a worker."""

import gc
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache

from fuzzer.campaign.feedback import Mutant, Novel, novelties
from fuzzer.campaign.salvage import salvaged
from fuzzer.errors import FuzzError
from fuzzer.generate import mutate
from fuzzer.ir.case import Case
from fuzzer.judge import Bench, Judgement, Options, Setup, Verdict, judge
from fuzzer.triage.draft import operations, stores
from fuzzer.triage.finding import Finding, write_up
from fuzzer.triage.focus import Focus
from fuzzer.triage.identify import identify, outline
from fuzzer.triage.passes.memory import isolated
from fuzzer.triage.patterns import Pattern, recognise
from fuzzer.triage.problem import Goal, size

_DIVERGENCES_PER_CASE = 3
"""Legal differences are so common that a campaign can only ever sample them. The smallest are kept."""
MUTANT = "a mutant of the campaign's corpus"

Source = int | Mutant | tuple[str, Case]
"""A seed, or a stored case with its name."""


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
    """With `outline`, what the backlog chooses among divergences by."""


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
    counts: Counter[str] = field(default_factory=Counter)
    cpu_seconds: dict[str, float] = field(default_factory=dict)
    hits: Counter[str] = field(default_factory=Counter)
    suspects: list[Suspect] = field(default_factory=list)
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


@cache
def _bench(options: Options) -> Bench:
    # Decoding assembly makes many small objects and no cycles; collecting them was 40% of its time.
    gc.set_threshold(100_000)
    return Bench(options)


@cache
def _seen(options: Options) -> set[int]:
    """The features that this worker has reported, so that it sends each only once."""
    return set()


def _make(source: Source, setup: Setup) -> tuple[str, Case]:
    if isinstance(source, Mutant):
        case = mutate(*source, without=setup.lacks)
        return MUTANT, replace(case, kernel=setup.toolchain.dialect.restricted(case.kernel))
    return setup.generate(source) if isinstance(source, int) else source


def explore(options: Options, sources: Sequence[Source], patterns: Sequence[Pattern]) -> Report:
    report, setup = Report(), _bench(options).setup()
    for source in sources:
        with setup.timed("generate"):
            origin, case = _make(source, setup)
        with _surviving(report, origin):
            judgements = list(salvaged(judge(case, setup), patterns))
            with setup.timed("triage"):
                for judgement in judgements:
                    _sort_symptoms(judgement, origin, patterns, report)
            with setup.timed("generate"):
                _count(min(judgements, key=lambda each: each.verdict.rank), judgements[-1], report)
                report.novel += novelties(judgements[-1], _seen(options))
    report.cpu_seconds = setup.cpu_seconds
    return report


def _count(worst: Judgement, last: Judgement, report: Report) -> None:
    report.verdicts[worst.verdict] += 1
    if worst.verdict is Verdict.UNSUPPORTED:
        report.unsupported[worst.message] += 1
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
        store = positions[id(symptom.spot.store.instruction)] if symptom.spot else -1
        found, lane = recognise(Focus.on(judgement, symptom), patterns)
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
    suspect that `seconds` were too few for comes back as it was."""
    report, setup, deadline = Report(), _bench(options).setup(), time.monotonic() + seconds
    with setup.timed("triage"):
        focus = _reproduce(suspect, replace(setup, cpu_seconds={}))
        known, lane = recognise(focus, patterns) if focus else (set(), None)
        report.hits.update(known if lane is None else ())
        report.counts["unrepeatable"] += focus is None
        if not focus and setup.device.target:
            goal, message = suspect.goal, "it repeated at once, but not when it was to be reduced"
            report.flaky.append(Flaky(suspect.origin, goal.verdict, goal.kind, message, suspect.whole))
        if focus and lane is not None:
            found = identify(replace(focus, lane=lane), deadline=deadline)
            reduced = found.reduced
            if not found.complete:
                report.counts["out of time"] += 1
            elif reduced.judgement.verdict is reduced.symptom.verdict:
                report.hits[found.id] += 1
                report.patterns += [found.pattern] if found.pattern else []
                if found.id not in sizes or size(reduced.case) < sizes[found.id]:
                    report.findings.append((write_up(found.id, reduced, suspect.origin), size(reduced.case)))
            report.suspects += [Suspect(suspect.origin, goal, case) for goal, case in found.others.items()]
    report.cpu_seconds = setup.cpu_seconds
    return report


def _reproduce(suspect: Suspect, setup: Setup) -> Focus | None:
    if suspect.isolated:
        with suppress(FuzzError):
            judgement = judge(suspect.isolated, setup)
            if (symptom := suspect.goal.at_its_root().find(judgement)) and not symptom.flaky:
                return Focus.on(judgement, symptom)
    judgement, all_stores = judge(suspect.whole, setup), stores(suspect.whole.kernel)
    for symptom in (each for each in judgement.symptoms if suspect.goal.fits(each) and not each.flaky):
        if suspect.store < 0 or (
            symptom.spot and symptom.spot.store.instruction is all_stores[suspect.store]
        ):
            return Focus.on(judgement, symptom)
    return None
