"""Recognising a repeat of a bug by which one operation spoils the results of others.

A division that leaves the wrong denormal mode behind makes most stores of its kernel fail. Each is a suspect
of its own, and has nothing in its expression to be recognised by.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from fuzzer.ir.case import Case
from fuzzer.ir.model import Instruction
from fuzzer.judge import Judgement
from fuzzer.triage.cause.patterns import Pattern, ingredients_behind
from fuzzer.triage.draft import Draft, stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import Goal
from fuzzer.triage.shape import modes

_MOST_COMPANIONS = 3


def recognise_company(
    case: Case, victim: int, goal: Goal, patterns: Iterable[Pattern], judge: Callable[[Case], Judgement]
) -> set[str]:
    """The finding that explains the store at this position: it is right alone, and wrong beside one other
    store whose expression has the operations of that finding's culprit."""
    kernel, all_stores = case.kernel, stores(case.kernel)
    store = all_stores[victim]

    def fails_among(kept: Sequence[Instruction]) -> bool:
        gone = [each for each in all_stores if not any(each is other for other in kept)]
        position = sum(any(each is other for other in kept) for each in all_stores[:victim])
        judgement = judge(Draft(case).without(gone).finish())
        failing = (Focus.on(judgement, each) for each in judgement.symptoms if goal.fits(each) and each.spot)
        return any(each.store is stores(each.kernel)[position] for each in failing)

    fitting = [each for each in patterns if each.levels >= set(goal.levels) and each.modes <= modes(kernel)]
    if not fitting or kernel.cooperates:
        return set()

    def culprits_in(other: Instruction) -> set[str]:
        present = ingredients_behind(kernel, other)
        return {each.finding for each in fitting if each.culprit <= present}

    culprits = ((each, culprits_in(each)) for each in all_stores if each is not store)
    companions = [(each, found.pop()) for each, found in culprits if len(found) == 1]
    # An operation that half the kernel has would use up every try.
    commonness = Counter(finding for _, finding in companions)
    for other, finding in sorted(companions, key=lambda each: commonness[each[1]])[:_MOST_COMPANIONS]:
        if fails_among([store, other]):
            return set() if fails_among([store]) else {finding}
    return set()
