"""How many inputs show a wrong result, and the most ordinary one that does."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fuzzer.devices.assisted import interpret
from fuzzer.errors import FuzzError
from fuzzer.floats import Bits
from fuzzer.ir.model import Function
from fuzzer.ir.parser import parse
from fuzzer.judge import Judgement, Symptom, Verdict
from fuzzer.oracle import assess
from fuzzer.toolchains import LEVELS
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.rows import DISTRIBUTIONS, SEED, Rows

_MOST_LAUNCHES, _MOST_CANDIDATES = 4, 2


class Share(NamedTuple):
    distribution: str
    failing: int
    tried: int

    def __str__(self) -> str:
        return f"{self.failing:,} of {self.tried:,} ({self.failing / self.tried:.1%})"


@dataclass(frozen=True)
class Survey:
    plainest: Focus
    """The case on the most ordinary input that was seen to fail."""
    shares: Sequence[Share] = ()
    held: Sequence[str] = ()
    """The arguments that were not varied, since they choose an address, an element or a trip count."""


class _Bug:
    """What tells a focus's bug from another in the same code."""

    def __init__(self, focus: Focus) -> None:
        self._focus, self._place = focus, _place(focus.judgement, focus.symptom)

    def spoils(self, judgement: Judgement) -> Callable[[Symptom], bool]:
        """The same scalar of the same store, at the same levels."""
        return lambda symptom: _place(judgement, symptom) == self._place

    def shows(self, judgement: Judgement) -> Callable[[Symptom], bool]:
        """And in the same way."""
        return lambda symptom: symptom.kind == self._focus.symptom.kind and self.spoils(judgement)(symptom)

    def in_(self, judgement: Judgement) -> Focus | None:
        """And through the same half of the compiler."""
        symptom = next((each for each in filter(self.shows(judgement), judgement.symptoms)), None)
        if symptom and not symptom.flaky and self._is_explained(judgement) == self._was_explained:
            return Focus.on(judgement, symptom)
        return None

    @cached_property
    def _was_explained(self) -> bool | None:
        return self._is_explained(self._focus.judgement)

    @cached_property
    def _optimized(self) -> Function | None:
        judgement, level = self._focus.judgement, LEVELS.get(self._focus.symptom.levels[0])
        if level is None or level.pipeline is None:
            return None
        setup, program = judgement.setup, judgement.programs[level.name]
        with suppress(FuzzError):
            kernel = parse(setup.toolchain.optimize(program.ir, setup.target, level)).functions[
                program.symbol
            ]
            return kernel if isinstance(kernel, Function) else None
        return None

    def _is_explained(self, judgement: Judgement) -> bool | None:
        """Whether the middle end's output allows the wrong result. None if nobody can say."""
        case, execution = judgement.case, judgement.executions[self._focus.symptom.levels[0]]
        with suppress(FuzzError):
            if kernel := self._optimized:
                expectation = interpret(
                    kernel, case.launch, target=judgement.setup.target, unordered=case.unordered_rows
                )
                return not any(each.wrong.any() for each in assess(expectation, [execution.buffers]))
        return None


def _place(judgement: Judgement, symptom: Symptom) -> object:
    if not (symptom.spot and judgement.expectation):
        return None
    store, expectation = symptom.spot.store, judgement.expectation
    scalars = [
        each for each in (*expectation.stores, *expectation.hidden) if each.instruction is store.instruction
    ]
    return symptom.verdict, symptom.levels, store.instruction, store in scalars and scalars.index(store)


def survey(focus: Focus, accept: Callable[[Focus], bool] = lambda _: True) -> Survey:
    """Only a wrong result in a case of one run is surveyed. `accept` can veto another input."""
    symptom, judgement = focus.symptom, focus.judgement
    is_wrong = symptom.verdict is Verdict.MISCOMPILE and symptom.spot and not symptom.flaky
    if not is_wrong or focus.case.launch.runs > 1 or not (rows := Rows(judgement)).count:
        return Survey(focus)
    bug, shares, better = _Bug(focus), list[Share](), list[Bits]()
    with suppress(FuzzError):
        better += _descend(rows, bug, shares)
    for row in better[::-1][:_MOST_CANDIDATES]:
        with suppress(FuzzError):
            if (found := bug.in_(rows.judged(row[None]))) and accept(found):
                return Survey(found, shares, rows.held)
    return Survey(focus, shares, rows.held)


def _descend(rows: Rows, bug: _Bug, shares: list[Share]) -> Iterator[Bits]:
    """Ever plainer failing rows. The first launch also fills in `shares`."""
    best, fresh = rows.first, rows.fresh(np.random.default_rng(SEED))
    for _ in range(_MOST_LAUNCHES):
        tried = np.vstack([best, *fresh, *rows.near(best)])
        indices, judgement = rows.defined(tried)
        if not (showing := rows.showing(judgement, bug.shows(judgement)))[0]:
            return  # the launch faulted, or says something else than the case did alone
        failing = rows.showing(judgement, bug.spoils(judgement))
        for number, name in enumerate(DISTRIBUTIONS if fresh else ()):
            if (own := (indices - 1) // rows.count == number).any():
                shares.append(Share(name, int(failing[own].sum()), int(own.sum())))
        if not (plainest := rows.plainest_first(tried[indices], judgement, showing)[0]):
            return
        best, fresh = tried[indices[plainest]], []
        yield best
