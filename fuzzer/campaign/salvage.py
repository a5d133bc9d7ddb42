"""A known crash must not cost the other expressions of its kernel."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from fuzzer.ir.case import Case
from fuzzer.judge import Judgement, Verdict
from fuzzer.triage.cause.patterns import Pattern, ingredients_behind
from fuzzer.triage.draft import Draft, stores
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
        if not causes or not (rest := _without(judgement.case, causes)):
            break
        yield replace(judgement, symptoms=crashes, judged=0, unjudged=0, unspecified=0)
        judgement = judge(rest)
    yield judgement


def _without(case: Case, causes: Sequence[frozenset[tuple[str, str]]]) -> Case | None:
    kernel, gone = case.kernel, set()
    for store in stores(kernel):
        present = ingredients_behind(kernel, store)
        if any(cause <= present for cause in causes):
            gone.add(id(store))
    if not 0 < len(gone) < len(stores(kernel)) or kernel.cooperates:
        return None
    draft = Draft(case)
    draft.kernel = kernel.rewritten(lambda each: () if id(each) in gone else (each,))
    return draft.finish()
