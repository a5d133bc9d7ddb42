"""What a worker does for a campaign: explore, triage, or name the bugs of a known case."""

import os
import platform
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

from fuzzer.campaign.coverage import traced
from fuzzer.campaign.explaining import Explainer
from fuzzer.campaign.referee import MakeReferee, Referee
from fuzzer.campaign.salvage import salvaged, unspoilt
from fuzzer.campaign.tasks import (
    MOST_SLICES,
    Flaky,
    Learnt,
    Mutant,
    Remark,
    Sighting,
    Source,
    StoredCase,
    Suspect,
    TaskReport,
    Variant,
)
from fuzzer.campaign.timeline import resident_mb
from fuzzer.errors import BrokenToolchain, FuzzError
from fuzzer.generate import mutate, vary
from fuzzer.ir.case import Case
from fuzzer.judge import Bench, Judgement, Options, Setup, Verdict, judge
from fuzzer.judge.encoding import ENCODING, is_sampled
from fuzzer.triage.cause.catalogue import Catalogue, Named
from fuzzer.triage.cause.ids import outline
from fuzzer.triage.cause.known import findings_in
from fuzzer.triage.draft import operations, stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.passes.memory import isolated
from fuzzer.triage.reduce.problem import Goal
from fuzzer.workers import kept

_DIVERGENCES_PER_CASE = 3
"""Legal differences are so common that a campaign can only ever sample them. The smallest are kept."""
MUTANT = "a mutant of the campaign's corpus"

_WEIGH_SECONDS = 5


@lru_cache(maxsize=1)
def _memory(period: float) -> tuple[str, float]:
    """Finding the children takes a scan of all processes, so it is done once a period."""
    return f"{platform.node()}:{os.getpid()}", resident_mb(with_children=True)


def _signed(report: TaskReport, setup: Setup) -> TaskReport:
    report.cpu_seconds, report.memory = setup.cpu_seconds, _memory(time.monotonic() // _WEIGH_SECONDS)
    return report


def _make(source: Source, referee: Referee) -> tuple[str, Case | None]:
    setup = referee.setup
    if isinstance(source, Mutant):
        case = mutate(*source, without=setup.lacks, target=setup.target)
        return MUTANT, replace(case, kernel=setup.toolchain.dialect.restricted(case.kernel))
    if isinstance(source, Variant):
        return f"a mutant of {source.path.name}", vary(source.case, source.seed, setup.lacks)
    return referee.generate(source) if isinstance(source, int) else (source.path.name, source.case)


def _checks_encoding(source: Source) -> bool:
    if isinstance(source, StoredCase):
        return source.source == "pending"  # it may be waiting for that very reason
    return is_sampled(source if isinstance(source, int) else source.seed)


def explore(
    options: Options,
    sources: Sequence[Source],
    make_referee: MakeReferee,
    learnt: Learnt,
    traces: bool = False,
) -> TaskReport:
    """`traces` is whether to measure what the first case reaches in the compiler."""
    report, referee = TaskReport(), make_referee(options)
    setup, explainer = referee.setup, Explainer(referee, learnt, report)
    for source in sources:
        seed, before = source if isinstance(source, int) else None, len(report.suspects)
        sort = source.source if isinstance(source, StoredCase) else "mutant" if seed is None else "fresh"
        with setup.timed("generate"):
            origin, case = _make(source, referee)
        skims = sort == "fresh" and referee.only_samples
        referee.setup = replace(setup, checks_encoding=_checks_encoding(source), skims=skims)
        if not case:
            continue
        report.counts[sort] += 1
        with _surviving(report, origin, seed):
            whole, remark = referee.judge(case), Remark(seed, origin, referee.remark())
            if isinstance(source, Variant) and not whole.verdict.is_judged:
                report.counts[sort] -= 1  # a change may make any of a user's kernels undefined
                continue
            *judgements, last = salvaged(whole, explainer.catalogue.patterns, referee.judge)
            last, spoilers = unspoilt(last, explainer.catalogue, referee.judge)
            with setup.timed("triage"):
                explainer.hit(spoilers, origin, seed)
                for judgement in (*judgements, last):
                    hits = _sort_symptoms(
                        judgement, origin, explainer.catalogue, report, referee.only_samples
                    )
                    explainer.hit(hits, origin, seed)
            with setup.timed("generate"):
                # What can be salvaged depends on what has been learnt, and a case's verdict must not.
                _count(whole, last, origin, report)
            if traces and source is sources[0] and (program := last.programs.get(setup.levels[-1].name)):
                with setup.timed("trace"):
                    report.reached = traced(setup.toolchain, program.ir, setup.target, setup.levels[-1])
            report.remarks += [remark] if remark.said else []
            if (
                isinstance(source, StoredCase)
                and sort == "pending"
                and whole.verdict is not Verdict.UNSUPPORTED
            ):
                report.settled.append(source.path)
        seen = Sighting(source=sort)
        report.suspects[before:] = [replace(each, seed=seed, seen=seen) for each in report.suspects[before:]]
        report.hit_by = dict.fromkeys(report.hits, sort) | report.hit_by
    return _signed(report, setup)


def name_bugs(options: Options, cases: Sequence[Case], causes: Sequence[Named]) -> TaskReport:
    report, setup = TaskReport(), kept(Bench, options).setup()
    with setup.timed("triage"):
        for case in cases:
            judgement = judge(case, replace(setup, cpu_seconds={}, checks_encoding=True))
            report.named.update(findings_in(judgement, causes=causes))
    return _signed(report, setup)


def _count(whole: Judgement, last: Judgement, origin: str, report: TaskReport) -> None:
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
def _surviving(report: TaskReport, origin: str, seed: int | None) -> Iterator[None]:
    """A fault of nanfuzz's own costs one case, and is shown with the way to repeat it."""
    try:
        yield
    except BrokenToolchain:
        raise
    except Exception as error:
        what = str(error) if isinstance(error, FuzzError) else f"internal error {error!r}"
        report.could_not_judge(f"{what} ({origin})", seed)


def _sort_symptoms(
    judgement: Judgement, origin: str, catalogue: Catalogue, report: TaskReport, only_samples: bool
) -> list[str]:
    """Into suspects, and the hits that it returns. A store counts once, whatever lanes and kinds show."""
    positions = {id(each): index for index, each in enumerate(stores(judgement.case.kernel))}
    hits, suspected = set[tuple[int, str]](), dict[tuple[int, Verdict, str], Focus]()
    if flaky := next((each for each in judgement.symptoms if each.flaky), None):
        report.flaky.append(Flaky(origin, flaky.verdict, flaky.kind, flaky.message, judgement.case))
    for symptom in (each for each in judgement.symptoms if not each.flaky):
        focus = Focus.on(judgement, symptom)
        store = positions.get(id(focus.store), -1) if symptom.spot else -1
        sort = symptom.breach.rule if symptom.breach else ""
        found, lane = catalogue.recognise(focus)
        hits |= {(store, name) for name in found}
        if lane is not None:
            suspected.setdefault((store, symptom.verdict, sort), Focus(judgement, symptom, lane))
    outlines = {key: outline(focus) for key, focus in suspected.items()}
    divergent = sorted(
        (key for key in suspected if key[1] is Verdict.DIVERGENCE), key=lambda key: outlines[key][1]
    )
    passed_over = divergent[_DIVERGENCES_PER_CASE:] if only_samples else []
    report.counts["untriaged"] += len(passed_over)
    for key, focus in suspected.items():
        if key not in passed_over:
            # A sampled divergence is so seldom reduced that it does not pay to isolate each.
            is_likely_taken = key[1] is not Verdict.DIVERGENCE or not only_samples
            alone = isolated(focus).finish() if focus.symptom.spot and is_likely_taken else None
            goal = Goal.of(focus.symptom)
            report.suspects.append(Suspect(origin, goal, focus.one_run(), key[0], alone, *outlines[key]))
    return [name for _, name in sorted(hits)]


def triage(
    options: Options, suspect: Suspect, make_referee: MakeReferee, learnt: Learnt, seconds: float
) -> TaskReport:
    """Find out which bug a suspect is, and write it up if it has no folder, or a larger one."""
    report, referee = TaskReport(), make_referee(options)
    setup = referee.setup
    # All of its time counts as triage.
    referee.setup = replace(setup, cpu_seconds={}, checks_encoding=suspect.goal.kind == ENCODING)
    with setup.timed("triage"):
        others = Explainer(referee, learnt, report).explain(suspect, seconds)
    if referee.only_samples:
        # Bugs met on the way have no seed, since the seed's own case need not show them.
        report.suspects += [
            Suspect(suspect.origin, goal, case, outline=(goal.kind,), seen=suspect.seen)
            for goal, case in others.items()
        ]
    elif not report.hits and not report.unfinished:
        report.unfinished = replace(suspect, slices=MOST_SLICES)
    return _signed(report, setup)
