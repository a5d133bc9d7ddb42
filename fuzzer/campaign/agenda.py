"""One cell's share of a campaign: what it has still to do, and which of that comes next."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from fuzzer.campaign.backlog import Backlog
from fuzzer.campaign.plan import Clock
from fuzzer.campaign.tasks import Source, Suspect
from fuzzer.triage.cause.patterns import Pattern
from fuzzer.workers import Cell

_BATCH = 3
"""Cases a task: enough to hide the cost of sending it, few enough to keep its patterns fresh."""
MOST_PATTERNS = 1000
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
class Agenda:
    cell: Cell
    clock: Clock
    sources: Iterator[Source]
    patterns: list[Pattern]
    known: deque[Path]
    backlog: Backlog
    retries: deque[Exploring] = field(default_factory=deque)
    matched: set[Suspect] = field(default_factory=set)
    """Those that the present patterns do not explain."""
    seconds: float = 0.0
    """Of its workers' time."""
    known_seconds: float = 0.0

    def next_task(self) -> Task | None:
        # The end of the budget is kept for what has been found, so that little is left unreduced.
        is_waiting = self.backlog.grave or self.known or (self.backlog.is_gate and self.backlog.divergences)
        reserve = min(0.05 * self.clock.budget, 60.0) if is_waiting else 0.0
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

    def learn(self, found: Iterable[Pattern]) -> bool:
        """Whether any is new. Past the bound, the finding that has the most patterns loses its newest, which
        is its rarest."""
        patterns = list(dict.fromkeys((*self.patterns, *found)))
        while len(patterns) > MOST_PATTERNS:
            ((richest, _),) = Counter(each.finding for each in patterns).most_common(1)
            patterns.remove(next(each for each in reversed(patterns) if each.finding == richest))
        if is_new := patterns != self.patterns:
            self.patterns = patterns
            self.matched.clear()
        return is_new

    def _closing_task(self) -> Task | None:
        if suspect := next((each for each in self.backlog.grave if each not in self.matched), None):
            self.backlog.grave.remove(suspect)
            return Reducing(suspect, 0.0)
        suspect = self.backlog.take_grave() or (
            self.backlog.take(idle=True) if self.backlog.is_gate else None
        )
        return self._reducing(suspect) or (self.known.popleft() if self.known else None)

    def _reducing(self, suspect: Suspect | None) -> Reducing | None:
        if not suspect:
            return None
        first = min(max(self.clock.budget / 10, _FIRST_SLICE[0]), _FIRST_SLICE[1])
        seconds = min(first * 2**suspect.slices, _LONGEST_SLICE, self.clock.left + OVERTIME_SECONDS)
        return Reducing(suspect, seconds)
