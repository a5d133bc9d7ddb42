"""One cell's share of a campaign: what it has still to do, and which of that comes next."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from fuzzer.campaign.backlog import Backlog
from fuzzer.campaign.plan import Cell, Clock
from fuzzer.campaign.work import Source, Suspect
from fuzzer.triage.cause.patterns import Pattern

_BATCH = 3
"""Cases a task: enough to hide the cost of sending it, few enough to keep its patterns fresh."""
_OPENING_SECONDS = 60.0
_FIRST_SLICE, _LONGEST_SLICE = (5.0, 20.0), 240.0
"""A reduction's first slice is a tenth of the budget, within these bounds. Each later one is twice as long,
since it starts by trying again all that failed at the end of the last."""
OVERTIME_SECONDS = 3.0
"""How long after the budget the last miscompiles and crashes may be reduced."""


@dataclass
class Exploring:
    sources: list[Source]
    is_retry: bool = False


@dataclass
class Reducing:
    suspect: Suspect
    seconds: float
    """With none, it is only matched against the patterns."""


Task = Exploring | Reducing | Path
"""A path is a plain `--known` case, whose bugs are to be named."""


@dataclass(eq=False)
class Track:
    cell: Cell
    clock: Clock
    sources: Iterator[Source]
    patterns: list[Pattern]
    known: deque[Path]
    backlog: Backlog = field(default_factory=Backlog)
    retries: deque[Exploring] = field(default_factory=deque)
    matched: set[Suspect] = field(default_factory=set)
    """Those that the present patterns do not explain."""
    seconds: float = 0.0
    """Of its workers' time."""
    known_seconds: float = 0.0

    def next_task(self) -> Task | None:
        # The end of the budget is kept for what has been found, so that little is left unreduced.
        reserve = min(0.05 * self.clock.budget, 60.0) if self.backlog.grave or self.known else 0.0
        if self.clock.left <= reserve:
            return self._closing_task() if self.clock.left > -OVERTIME_SECONDS else None
        if self.known and 2 * self.known_seconds <= self.seconds:
            return self.known.popleft()
        choices: list[Callable[[], Task | None]] = [
            lambda: self._reducing(self.backlog.take(opening=self.clock.seconds < _OPENING_SECONDS)),
            self.exploring,
            lambda: self.known.popleft() if self.known else None,
            lambda: self._reducing(self.backlog.take(idle=True)),
        ]
        return next(filter(None, (choice() for choice in choices)), None)

    def exploring(self) -> Exploring | None:
        if self.retries:
            return self.retries.popleft()
        sources = list(islice(self.sources, _BATCH))
        return Exploring(sources) if sources else None

    def _closing_task(self) -> Task | None:
        if suspect := next((each for each in self.backlog.grave if each not in self.matched), None):
            self.backlog.grave.remove(suspect)
            return Reducing(suspect, 0.0)
        return self._reducing(self.backlog.take_grave()) or (self.known.popleft() if self.known else None)

    def _reducing(self, suspect: Suspect | None) -> Reducing | None:
        if not suspect:
            return None
        first = min(max(self.clock.budget / 10, _FIRST_SLICE[0]), _FIRST_SLICE[1])
        seconds = min(first * 2**suspect.slices, _LONGEST_SLICE, self.clock.left + OVERTIME_SECONDS)
        return Reducing(suspect, seconds)
