"""What a pass on machine code did, from the steps that lead to a result before it and after."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from fuzzer.devices.emulator import Step
from fuzzer.triage.cause.selection_dag import stem
from fuzzer.triage.cause.terms import Rewrite, Term

_MODIFIER = re.compile(r"\b(?:op_sel\w*|neg_\w+|\w+_sel):\S+|\bclamp\b")


def _sort(step: Step) -> str:
    return re.sub("_e32$|_e64$", "", step.text.split()[0])


def _sort_with_modifiers(step: Step) -> str:
    return " ".join((_sort(step), *_MODIFIER.findall(step.text)))


def rewrite_of_instructions(before: Sequence[Step], after: Sequence[Step]) -> Rewrite | None:
    def only(steps: Sequence[Step], others: Sequence[Step], sort: Callable[[Step], str]) -> list[Step]:
        """Those of which it has more. Most change only in their registers."""
        surplus = Counter(map(sort, steps)) - Counter(map(sort, others))
        return [each for each in steps if sort(each) in surplus and not each.moves_only]

    sort = _sort if only(before, after, _sort) else _sort_with_modifiers
    removed, added = only(before, after, sort), only(after, before, sort)
    if not removed:
        return None
    removed, added = _one_fold(before, after, removed, added)
    made: dict[int, Term] = {}
    for index, step in enumerate(before):
        operands = tuple(made[each] for each in step.sources)
        is_shown = any(step is each for each in removed)
        made[index] = (
            Term(stem(step.mnemonic), "", operands, text=step.text)
            if is_shown
            else Term("input", "", detail=str(index))
        )
    terms = [each for each in made.values() if each.text]
    new = [Term(stem(each.mnemonic), "", text=each.text) for each in added]
    return Rewrite("asm", terms[-1], terms, None, new, ", ".join(each.text.split()[0] for each in added))


def _outcome(step: Step) -> tuple[str, tuple[int, ...]]:
    return stem(step.mnemonic), tuple(each.bits for each in step.outputs)


def _one_fold(
    before: Sequence[Step], after: Sequence[Step], removed: list[Step], added: list[Step]
) -> tuple[list[Step], list[Step]]:
    """Of several instructions that took others in, the first whose result changed, with what it took in."""
    was, now = set(map(_outcome, before)), set(map(_outcome, after))
    for new in (each for each in added if _outcome(each) not in was):
        for old in (each for each in removed if stem(each.mnemonic) == stem(new.mnemonic)):
            taken = [each for each in removed if any(each is before[at] for at in old.sources)]
            if taken and _outcome(old) not in now:
                return [*taken, old], [new]
    return removed, added
