"""Which bug a symptom is. Two symptoms are one finding when their reduced cases get the same id."""

import hashlib
import re
from dataclasses import dataclass

from fuzzer.ir.case import Case
from fuzzer.judge import Verdict
from fuzzer.triage.blame import Blame, blame
from fuzzer.triage.focus import Focus
from fuzzer.triage.passes import dataflow, values
from fuzzer.triage.patterns import Pattern, is_bare, learn
from fuzzer.triage.problem import Goal, Problem, crash_signature
from fuzzer.triage.reduce import COARSE, FINE, reduce, result_of
from fuzzer.triage.shape import essential, family, formats, modes

_NUMERIC = ("value", "nan-vs-number", "zero-sign")


@dataclass(frozen=True)
class Identified:
    id: str
    reduced: Focus
    pattern: Pattern | None
    others: dict[Goal, Case]
    """Other bugs that the reduction met."""
    complete: bool
    """False if time ran out, which leaves the case larger and the id less sure."""


def identify(focus: Focus, goal: Goal | None = None, deadline: float = float("inf")) -> Identified:
    """Reduce a symptom to the plainest case that shows its bug, of whatever kind, and name that."""
    setup, goal = focus.judgement.setup, (goal or Goal.of(focus.symptom)).at_its_root()
    problem = Problem(focus, goal, setup, deadline)
    # Which operation made a NaN is the whole story of a divergence, so none may stand in for it.
    general = (dataflow.any_math_will_do,) if goal.verdict is Verdict.MISCOMPILE else ()
    complete = reduce(problem, (COARSE, (*general, *FINE)))
    as_found = reduced = result_of(problem)
    before = problem.best
    if complete and goal.verdict is not Verdict.CRASH:
        reduce(problem, [[values.prefer_float]])
        reduced = as_found if problem.best is before else result_of(problem)
    name = fingerprint(reduced, blame(reduced, find_pass=goal.verdict is Verdict.MISCOMPILE))
    pattern = learn(name, as_found) if complete else None
    return Identified(name, reduced, pattern, problem.others, complete)


def fingerprint(reduced: Focus, blamed: Blame) -> str:
    """A name that a person can read, and a hash of all that tells the bug from others."""
    symptom, case = reduced.symptom, reduced.case
    families = sorted({family(each) for each in essential(case)})
    if symptom.verdict is Verdict.CRASH:
        signature = crash_signature(symptom.message)
        words = families if is_bare(signature) else _telling_words(signature)
        facts = [signature, *words]
    elif symptom.verdict is Verdict.DIVERGENCE:
        words = [symptom.kind, *families]
        facts = [*words, blamed.stage]
    else:
        words = [*families, *formats(case), *sorted(modes(case.kernel))]
        facts = [
            *words,
            "number" if symptom.kind in _NUMERIC else symptom.kind,
            blamed.stage,
            blamed.first_pass,
        ]
    digest = hashlib.sha256("\n".join(facts).encode()).hexdigest()[:6]
    return "-".join(
        [symptom.verdict, *(re.sub(r"[^a-z0-9-]+", "-", word.lower()) for word in words[:5]), digest]
    )


def _telling_words(signature: str) -> list[str]:
    quoted = re.findall(r'"([^"]+)"', signature)
    return re.findall(r"\w{2,20}", quoted[-1] if quoted else signature.removeprefix("LLVM ERROR"))[:5]
