"""A known crash, or a known bug that spoils other registers, must not cost the rest of its kernel."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from fuzzer.ir.case import Case
from fuzzer.ir.model import Instruction
from fuzzer.judge import Judgement, Verdict
from fuzzer.triage.cause.catalogue import Catalogue
from fuzzer.triage.cause.patterns import Pattern, ingredients_behind, poison_makers
from fuzzer.triage.draft import Draft, operations_behind, stores
from fuzzer.triage.reduce.problem import crash_signature

_ROUNDS = 3
"""The compiler shows one crash at a time."""


def salvaged(
    judgement: Judgement, patterns: Sequence[Pattern], judge: Callable[[Case], Judgement]
) -> Iterator[Judgement]:
    """The judgement or, if a known crash cut it short, that crash and then the judgement of what is left
    without the expressions that could cause it."""
    for _ in range(_ROUNDS):
        crashes = [each for each in judgement.symptoms if each.verdict is Verdict.CRASH]
        signatures = {crash_signature(each.message) for each in crashes}
        causes = [each.needs for each in patterns if each.signature in signatures and each.needs]
        kernel = judgement.case.kernel
        gone = [
            s
            for s in stores(kernel)
            if causes and any(each <= ingredients_behind(kernel, s) for each in causes)
        ]
        if not (rest := _without(judgement.case, gone)):
            break
        yield replace(judgement, symptoms=crashes, judged=0, unjudged=0, unspecified=0)
        judgement = judge(rest)
    yield judgement


def unspoilt(
    judgement: Judgement, catalogue: Catalogue, judge: Callable[[Case], Judgement]
) -> tuple[Judgement, set[str]]:
    """The judgement of the case without the expressions by which a known bug may spoil the others, and that
    bug, if fewer results are wrong then."""
    kernel, wrong = judgement.case.kernel, _wrong(judgement)
    for pattern in catalogue.spoilers() if wrong else ():
        if makers := poison_makers(judgement, pattern.spoiler):
            gone = [s for s in stores(kernel) if any(each in makers for each in operations_behind(kernel, s))]
            if (rest := _without(judgement.case, gone)) and _wrong(again := judge(rest)) < wrong:
                return again, {pattern.finding}
    return judgement, set()


def _wrong(judgement: Judgement) -> float:
    """A fault hides any number."""
    symptoms = [each for each in judgement.symptoms if each.verdict is Verdict.MISCOMPILE]
    return math.inf if any(each.kind == "fault" for each in symptoms) else len(symptoms)


def _without(case: Case, gone: Sequence[Instruction]) -> Case | None:
    """What reads the result of an atomic goes with it. None if that is a branch, or all the stores."""
    if not gone:
        return None
    kernel, results = case.kernel, {each.name for each in gone} - {""}
    readers = [each for each in stores(kernel) if results and not results.isdisjoint(kernel.slice(each.uses))]
    rest = Draft(case).without([*gone, *readers]).finish()
    return rest if stores(rest.kernel) and results.isdisjoint(rest.kernel.used) else None
