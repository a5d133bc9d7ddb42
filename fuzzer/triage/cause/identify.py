"""Which bug a symptom is. Two symptoms are one finding when their reduced cases get the same id."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from fuzzer.errors import FuzzError
from fuzzer.findings.record import Cause, Signature
from fuzzer.ir.case import Case
from fuzzer.ir.model import Function
from fuzzer.ir.parser import parse
from fuzzer.judge import Setup, Verdict
from fuzzer.toolchains import LEVELS
from fuzzer.triage.cause.catalogue import Catalogue, ledger_id
from fuzzer.triage.cause.crashes import site_of
from fuzzer.triage.cause.experiments import with_other_operations, with_probes
from fuzzer.triage.cause.ids import CrashIds, id_of_cause, id_of_divergence
from fuzzer.triage.cause.patterns import Pattern, learn
from fuzzer.triage.cause.search import find_cause
from fuzzer.triage.cause.signature import is_bare_breach
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.passes import dataflow, narrowing, values
from fuzzer.triage.reduce.problem import Goal, Problem
from fuzzer.triage.reduce.schedule import COARSE, FINE, reduce, result_of
from fuzzer.triage.shape import family, significant

_FINE_FOR_A_MISCOMPILE = (dataflow.any_math_will_do, *FINE)
"""Which operation made a NaN is the whole story of a divergence, so there none may stand in for it."""
_NORMALISING = (dataflow.any_math_is_wrong, narrowing.any_narrow_integer_will_do, values.prefer_float)


@dataclass(frozen=True)
class Sighted:
    """A reduced case, and for a miscompile its cause."""

    focus: Focus
    cause: Cause | None = None


@dataclass(frozen=True)
class Identified:
    id: str
    plainest: Sighted
    as_found: Sighted
    """In the spelling and the formats that the bug was found in, which the generator will use again."""
    others: dict[Goal, Case]
    """Other bugs that the reduction met."""
    complete: bool
    """False if time ran out, which leaves the case larger and the id less sure."""

    @property
    def reduced(self) -> Focus:
        return self.plainest.focus

    @property
    def pattern(self) -> Pattern | None:
        return learn(self.id, self.as_found.focus) if self.complete else None


@dataclass
class Repeat(Exception):
    """Raised when a reduction has turned its case into one that known findings explain."""

    findings: set[str]
    others: dict[Goal, Case]


def identify(
    focus: Focus,
    deadline: float = float("inf"),
    accept: Callable[[Focus], bool] = lambda _: True,
    catalogue: Catalogue | None = None,
    *,
    will_resume: bool = False,
) -> Identified:
    """Reduce a symptom to a case that shows its bug, of whatever kind, and name that. Raises `Repeat` as soon
    as the catalogue's patterns explain it. If time runs out and the caller `will_resume`, there is no id:
    bisecting a large case takes longer than a slice of its reduction."""
    setup, goal = focus.judgement.setup, Goal.of(focus.symptom).at_its_root()
    catalogue = catalogue or Catalogue(setup)
    problem = Problem(focus, goal, setup, deadline, _watcher(focus, catalogue), accept)
    is_miscompile = goal.verdict is Verdict.MISCOMPILE
    complete = reduce(problem, (COARSE, _FINE_FOR_A_MISCOMPILE if is_miscompile else FINE))
    if will_resume and not complete:
        unfinished = Sighted(result_of(problem))
        return Identified("", unfinished, unfinished, problem.others, complete)
    plainest = as_found = sighted_in(result_of(problem))
    others = problem.others
    if complete and is_miscompile and not goal.rule and not _is_surely_known(as_found, catalogue):
        problem = Problem(problem.best, goal, setup, deadline, accept=accept)
        before, complete = problem.best, _normalise(problem)
        plainer = sighted_in(result_of(problem)) if problem.best is not before else as_found
        plainest = as_found if _has_slipped(as_found, plainer) else plainer
        others = problem.others | others
    name = _known_name(plainest, catalogue)
    if not name and complete and is_miscompile and not goal.rule:
        with suppress(FuzzError):
            name = next(filter(None, _names_by_experiment(plainest, catalogue, setup, deadline)), None)
    name = name or _name_otherwise(plainest, catalogue)
    return Identified(name, plainest, as_found, others, complete)


def _names_by_experiment(
    sighted: Sighted, catalogue: Catalogue, setup: Setup, deadline: float
) -> Iterator[str | None]:
    """A false belief about a value is one bug, whichever rewrite acts on it. So is a rewrite that goes wrong
    in the same way whichever of two operations it takes in."""
    assert sighted.cause and sighted.cause.signature
    signature = sighted.cause.signature
    for value, probed in with_probes(sighted.focus):
        problem = Problem(probed, Goal.of(probed.symptom).at_its_root(), setup, deadline)
        reduce(problem, (COARSE, (*_FINE_FOR_A_MISCOMPILE, values.prefer_float)))
        test = sighted_in(result_of(problem))
        is_about_it = family(value) in _families(test.focus.kernel)
        if is_about_it and test.cause and test.cause.stage == sighted.cause.stage:
            yield _known_name(test, catalogue)
    if (rewrite := signature.rewrite or signature.guess) and not signature.tests:
        for changed in map(sighted_in, with_other_operations(sighted.focus)):
            other = changed.cause and changed.cause.signature
            if other and (other.rewrite or other.guess) == rewrite and _place(changed) == _place(sighted):
                yield _known_name(changed, catalogue)


def sighted_in(reduced: Focus) -> Sighted:
    return Sighted(reduced, find_cause(reduced) if reduced.symptom.verdict is Verdict.MISCOMPILE else None)


def _place(sighted: Sighted) -> tuple[str | None, ...]:
    assert sighted.cause
    return sighted.cause.stage, sighted.cause.step if sighted.cause.stage != "middle end" else None


def _has_slipped(before: Sighted, after: Sighted) -> bool:
    """To another bug, since it goes wrong in another place. One that had no step may gain one."""
    assert before.cause
    (stage, step), (new_stage, new_step) = _place(before), _place(after)
    was_found = bool(step) or before.cause.checked
    return stage != new_stage or (was_found and step != new_step)


def _is_surely_known(sighted: Sighted, catalogue: Catalogue) -> bool:
    """A rewrite that agrees with a known bug only in its case's shape may yet prove to be another's."""
    signature = sighted.cause.signature if sighted.cause else None
    if signature and signature.rewrite:
        return catalogue.has_rewrite(signature)
    return bool(_known_name(sighted, catalogue))


def _known_name(sighted: Sighted, catalogue: Catalogue) -> str | None:
    return catalogue.name_of(sighted.cause.signature) if sighted.cause and sighted.cause.signature else None


def name_of(sighted: Sighted, catalogue: Catalogue) -> str:
    return _known_name(sighted, catalogue) or _name_otherwise(sighted, catalogue)


def _name_otherwise(sighted: Sighted, catalogue: Catalogue) -> str:
    """Of what no known signature names."""
    if sighted.cause and sighted.cause.signature:
        return _new_id(sighted.cause.signature)
    if sighted.focus.symptom.verdict is Verdict.CRASH:
        return _known_crash(sighted.focus, catalogue) or _id_of_crash(sighted.focus, catalogue)
    name = id_of_divergence(sighted.focus)
    return ledger_id(name) or name


def _new_id(signature: Signature) -> str:
    ids = (id_of_cause(signature, predecessors) for predecessors in count())
    return next(each for each in ids if not (is_bare_breach(signature) and ledger_id(each)))


def _id_of_crash(reduced: Focus, catalogue: Catalogue) -> str:
    ids, pattern = CrashIds(reduced), learn("", reduced)
    for name in ids.usual():  # the last may take a compilation
        if listed := ledger_id(name):
            name = listed
            break
    if pattern and catalogue.has_crashed_elsewhere(name, pattern):
        name = ids.in_function(site_of(pattern.stack))
    return ledger_id(name) or name


def _known_crash(reduced: Focus, catalogue: Catalogue) -> str | None:
    """One fault may fail another assertion at each level. The case must then need just what that bug does."""
    crashes = (each for each in reduced.judgement.symptoms if each.verdict is Verdict.CRASH)
    for symptom in (reduced.symptom, *(each for each in crashes if each is not reduced.symptom)):
        pattern = learn("", Focus.on(reduced.judgement, symptom))
        if pattern and (name := catalogue.name_of_crash(pattern, exactly=symptom is not reduced.symptom)):
            return name
    return None


def _normalise(problem: Problem) -> bool:
    """Leave only the operations and formats that the bug needs. False if time ran out."""
    before = problem.best
    _as_optimized(problem)
    if not reduce(problem, [_NORMALISING]):
        return False
    return problem.best is before or reduce(problem, (COARSE, (*_FINE_FOR_A_MISCOMPILE, values.prefer_float)))


def _watcher(start: Focus, catalogue: Catalogue) -> Callable[[Problem], None]:
    seen = start.judgement

    def watch(problem: Problem) -> None:
        nonlocal seen
        if catalogue.patterns and problem.best.judgement is not seen:
            seen, (found, lane) = problem.best.judgement, catalogue.recognise(problem.best)
            if lane is None:
                raise Repeat(found, problem.others)

    return watch


def _as_optimized(problem: Problem) -> None:
    """The middle end brings many spellings to one. A bug of the back end is still there in that."""
    focus, setup = problem.best, problem.setup
    if focus.symptom.spot is None or focus.case.source:
        return
    with suppress(FuzzError):
        text = setup.toolchain.dialect.print_module(focus.kernel, setup.target)
        kernel = parse(setup.toolchain.optimize(text, setup.target, LEVELS["O2"])).functions[
            focus.kernel.name
        ]
        if isinstance(kernel, Function) and _families(kernel) != _families(focus.kernel):
            problem.restart(replace(focus.case, kernel=kernel))


def _families(kernel: Function) -> list[str]:
    return sorted(map(family, significant(kernel)))
