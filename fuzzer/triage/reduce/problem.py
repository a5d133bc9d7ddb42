"""What a reduction is after, the best case so far, and what "smaller" means. Passes only propose."""

import re
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TypeVar

import numpy as np

from fuzzer.errors import CompilerCrash, FuzzError, Unsupported
from fuzzer.floats.rounding import round_real
from fuzzer.ir.case import Case
from fuzzer.ir.data import from_bytes
from fuzzer.ir.model import Const, Element, Instruction, Ref
from fuzzer.ir.ops import CROSS_LANE
from fuzzer.ir.printer import print_module
from fuzzer.ir.types import FLOAT, FLOATS, Type
from fuzzer.ir.verify import verify
from fuzzer.judge import Judgement, Setup, Symptom, Verdict, judge
from fuzzer.judge.breaches import with_breaches
from fuzzer.judge.compiling import build
from fuzzer.triage.draft import Draft, operations, stores
from fuzzer.triage.focus import Focus

T = TypeVar("T")
OTHER_FLOATS = tuple(each for each in FLOATS.values() if each != FLOAT)
_EXPANSION = 50
"""Machine instructions for each step of the oracle, past which a candidate counts as endless. That is a
guess, so the final case is judged again without it."""


def crash_signature(message: str) -> str:
    """A crash's message without what varies from one case to the next."""
    if found := re.search(r"Cannot select: (?:t\d+: )?(?:v\d+)?(\w+)\S* = ([\w:]+)", message):
        return f"Cannot select {found[1]} {found[2]}"
    return re.sub(r"\b(?:0x[0-9a-f]+|[t%$]?\d+)\b", "N", message)[:200]


@dataclass(frozen=True)
class Goal:
    verdict: Verdict
    kind: str
    """Empty to accept any kind of wrong result. For a crash, its signature."""
    levels: tuple[str, ...]
    rule: str = ""
    """Of a breach."""

    @classmethod
    def of(cls, symptom: Symptom) -> "Goal":
        kind = crash_signature(symptom.message) if symptom.verdict is Verdict.CRASH else symptom.kind
        return cls(symptom.verdict, kind, symptom.levels, symptom.breach.rule if symptom.breach else "")

    def at_its_root(self) -> "Goal":
        """What a bug does to a result depends on what reads it: a wrong zero becomes a wrong infinity.
        Letting the kind go lets the reducer strip those readers, so that one bug has one shape."""
        if self.verdict is Verdict.CRASH or self.rule or self.kind in ("fault", "stray-store"):
            return self
        return Goal(self.verdict, "", self.levels if self.verdict is Verdict.DIVERGENCE else self.levels[:1])

    def find(self, judgement: Judgement) -> Symptom | None:
        ran = {level.name for level in judgement.setup.levels}
        fitting = [s for s in judgement.symptoms if self.fits(s)]
        if not fitting or not (ran & set(self.levels)) <= {level for s in fitting for level in s.levels}:
            return None
        return max(fitting, key=lambda symptom: len(set(symptom.levels) & set(self.levels)))

    def fits(self, symptom: Symptom) -> bool:
        other = Goal.of(symptom)
        same_kind = (
            (other.kind, other.rule) == (self.kind, self.rule) if self.kind else symptom.spot is not None
        )
        return symptom.verdict is self.verdict and same_kind and not symptom.flaky


class OutOfTime(Exception):
    """The reduction's deadline has passed."""


class Problem:
    def __init__(
        self,
        start: Focus,
        goal: Goal,
        setup: Setup,
        deadline: float = float("inf"),
        on_progress: Callable[["Problem"], None] = lambda _: None,
        accept: Callable[[Focus], bool] = lambda _: True,
    ) -> None:
        """`deadline` is in `time.monotonic` seconds. `accept` can veto a candidate that shows the goal."""
        self.best, self.goal, self.setup = start, goal, setup
        self.attempts = 0
        self.needs_source = bool(start.case.source and start.case.source.obstacle)
        """Whether the bug is only in the file's own text. What an edit of the model shows is then another."""
        self.others: dict[Goal, Case] = {}
        """Other miscompiles and crashes that candidates showed."""
        self._size = size(start.case)
        self._deadline, self._on_progress, self._accept = deadline, on_progress, accept
        self._failed: set[int] = set()
        # Edits make endless loops. No useful candidate runs much longer than the case that it came from.
        expectation = start.judgement.expectation
        self._max_steps = 2 * expectation.steps + 500 if expectation else 5000

    def check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTime

    def attempt(self, draft: Draft | None) -> bool:
        """Take the candidate if it is smaller and still shows the goal."""
        self.check_time()
        if self.needs_source or draft is None or not (smaller := size(case := draft.finish())) < self._size:
            return False
        if case.kernel.cooperates and case.launch.lanes != self.best.case.launch.lanes:
            return False  # lanes that cooperate count on the width of their workgroup
        data = (argument.data.tobytes() for argument in case.launch.arguments)
        try:
            verify(case.kernel)
            key = hash(
                (print_module(case.kernel, self.setup.target), case.launch.groups, case.launch.lanes, *data)
            )
            if key in self._failed:
                return False
            self._failed.add(key)
            self.attempts += 1
            found = self._test(case)
        except FuzzError:
            return False
        if found:
            self._failed.remove(key)  # a smaller case may print the same, if the target drops some of it
            self.best, self._size = found, smaller
        self._on_progress(self)
        return bool(found)

    def restart(self, case: Case) -> bool:
        """Go on from another case if it shows the goal, even if it is larger."""
        if (self.needs_source and not case.source) or not (found := self._test(case)):
            return False
        self.best, self._size = found, size(case)
        self._failed.clear()
        return True

    def is_untried(self, idea: Hashable) -> bool:
        """True the first time, for a pass whose candidates do not come through `attempt`."""
        is_new = hash(idea) not in self._failed
        self._failed.add(hash(idea))
        return is_new

    def _test(self, case: Case) -> Focus | None:
        if self._needs_no_run and not self._shows_unrun(case):
            return None
        # Most candidates fail, and one level is enough to see that.
        setups = [self.setup]
        if self.goal.verdict is not Verdict.DIVERGENCE and len(self.setup.levels) > 1:
            first = tuple(level for level in self.setup.levels if level.name == self.goal.levels[0])
            quick = replace(self.setup, levels=first)
            setups = [quick, self.setup] if self.goal.kind else [quick]
        hurried = replace(case, launch=replace(case.launch, most_instructions=_EXPANSION * self._max_steps))
        for setup in setups:
            judgement = judge(hurried, setup, self._max_steps)
            judgement.case = case
            if self.best.judgement.expectation and not judgement.expectation:
                return None
            symptom = self.goal.find(judgement)
            for other in judgement.symptoms:
                if other.verdict.fails(Verdict.MISCOMPILE) and not self.goal.fits(other):
                    self.others.setdefault(replace(Goal.of(other), levels=()), case)
            if not symptom or judgement.verdict.rank < self.best.judgement.verdict.rank:
                return None
        assert symptom
        focus = self._same_store(Focus.on(judgement, symptom))
        return focus if focus and self._accept(focus) else None

    @cached_property
    def _needs_no_run(self) -> bool:
        """A crash and most breaches show in compiling alone, which is a third of the work of judging."""
        return bool(self.goal.verdict is Verdict.CRASH or self.goal.rule) and self._shows_unrun(
            self.best.case
        )

    def _shows_unrun(self, case: Case) -> bool:
        level = next(each for each in self.setup.levels if each.name == self.goal.levels[0])
        try:
            code, program = build(case, self.setup, level)
        except CompilerCrash:
            return self.goal.verdict is Verdict.CRASH
        except Unsupported:
            return False
        built = Judgement(case, self.setup, compiled={level.name: code}, programs={level.name: program})
        return any(map(self.goal.fits, with_breaches(built, [])))

    def _same_store(self, found: Focus) -> Focus | None:
        """Among many stores some fail for other bugs, so while the store at fault is there it must fail."""
        old = self.best.store if self.best.symptom.spot else None
        if len(stores(self.best.kernel)) <= 2 or found.store == old or old not in stores(found.kernel):
            return found
        fitting = (each for each in found.judgement.symptoms if each.spot and self.goal.fits(each))
        return next((f for each in fitting if (f := Focus.on(found.judgement, each)).store == old), None)

    def each(self, items: Callable[[Focus], Sequence[T]], edit: Callable[[Focus, T], Draft | None]) -> None:
        """Try an edit on each item. The items are listed anew whenever the case changes."""
        position, current = 0, items(self.best)
        while position < len(current):
            if self.attempt(edit(self.best, current[position])):
                current = items(self.best)
            else:
                position += 1

    def chunks(
        self, items: Callable[[Focus], Sequence[T]], edit: Callable[[Focus, Sequence[T]], Draft | None]
    ) -> None:
        """Try an edit on all the items at once, then on halves, and so on down to single ones."""
        length = len(items(self.best))
        while length:

            def pieces(focus: Focus, length: int = length) -> list[Sequence[T]]:
                current = items(focus)
                return [current[start : start + length] for start in range(0, len(current), length)]

            self.each(pieces, edit)
            length = min(length // 2 if length <= 2 else -(-length // 2), len(items(self.best)))


def is_stand_in_math(case: Case, each: Instruction) -> bool:
    """Whether it is a multiplication by an argument that holds one: the reducer's way of saying that
    any floating-point math operation would do here."""
    if each.op.name != "fmul" or each.flags or not isinstance(factor := each.operands[1], Ref):
        return False
    argument = next((a for a in case.launch.arguments if a.name == factor.name), None)
    return argument is not None and bool(
        (from_bytes(argument.data, each.type.scalar) == each.type.format.one).all()
    )


@cache
def simple_values(scalar: Type) -> dict[int, int]:
    """Bits and their rank, best first. An input that cannot become the first is one that the bug needs."""
    values = [1, 0, scalar.ones]
    if scalar.is_float:
        fmt = scalar.format
        numbers = round_real(fmt, np.array([1.0, -1.0, 2.0, 1.5, -1.5, 0.0, -0.0, np.inf])).tolist()
        values = [*numbers, fmt.qnan, fmt.qnan | fmt.sign, fmt.qnan | 1, fmt.inf | 1, fmt.mantissa]
    return {bits: rank for rank, bits in enumerate(dict.fromkeys(values))}


def _intricacy(scalar: Type, elements: Iterable[Element]) -> int:
    ranks = simple_values(scalar)
    return sum(ranks.get(each, len(ranks)) for each in elements if isinstance(each, int))


def size(case: Case) -> tuple[int, ...]:
    """Each entry only breaks ties in those before it."""
    kernel, launch, types = case.kernel, case.launch, case.element_types
    everything, computing = list(kernel.everything), operations(kernel)
    operands = [operand for each in computing + stores(kernel) for operand in each.operands]
    constants = [operand for operand in operands if isinstance(operand, Const)]
    return (
        launch.runs,
        len(kernel.blocks),
        len(stores(kernel)),
        sum(each.op in CROSS_LANE for each in everything),
        launch.groups * launch.lanes,
        len(computing),
        sum(operand.type.count for operand in operands),
        sum(not is_stand_in_math(case, each) for each in computing),
        len(everything),
        sum(
            len(each.flags) + bool(each.align) + bool(each.accuracy) + any(each.promises)
            for each in everything
        ),
        len(kernel.attributes)
        + bool(kernel.block)
        + sum(len(p.attributes) + any(p.promises) for p in kernel.params),
        sum(operand.type.scalar in OTHER_FLOATS for operand in operands),
        len(constants),
        sum(argument.data.size for argument in launch.arguments),
        sum(_intricacy(each.type.scalar, each.elements) for each in constants),
        sum(
            _intricacy(types[a.name], from_bytes(a.data[0, :128], types[a.name]).tolist())
            for a in launch.arguments
        ),
    )
