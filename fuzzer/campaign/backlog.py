"""Suspects waiting for triage, and how a campaign's time is shared between triage and exploring."""

from collections import Counter, deque

from fuzzer.campaign.work import Suspect
from fuzzer.judge import Verdict

_DIVERGENCE_SHARE = 0.25
"""Of the reduction time, reserved for divergences that no pattern explains."""
_IDLE_SHARE = 0.06
"""Of all the time: what divergences may take when there is nothing graver to reduce."""
_STALE = 3
"""Each earlier reduction of an outline counts against it as much as this many operations."""


class Backlog:
    def __init__(self) -> None:
        self.grave: deque[Suspect] = deque()
        """Miscompiles and crashes. None is ever dropped: exploring waits until they are reduced."""
        self.divergences: dict[tuple[str, ...], Suspect] = {}
        """The smallest of each outline."""
        self.dropped = 0
        self._taken: Counter[tuple[str, ...]] = Counter()
        self._seconds = {True: 0.0, False: 0.0}

    def add(self, suspect: Suspect) -> None:
        if suspect.goal.verdict is not Verdict.DIVERGENCE:
            self.grave.append(suspect)
            return
        rival = self.divergences.get(suspect.outline)
        self.dropped += rival is not None
        if rival is None or suspect.operations <= rival.operations:
            self.divergences[suspect.outline] = suspect

    def charge(self, suspect: Suspect, seconds: float) -> None:
        self._seconds[suspect.goal.verdict is Verdict.DIVERGENCE] += seconds

    def take(self, total_seconds: float) -> Suspect | None:
        """The next suspect to reduce, or None if it is time to explore. `total_seconds` is all the CPU
        time so far, or infinity when there is nothing left to explore."""
        spent = self._seconds[True]
        if self.divergences and spent < _DIVERGENCE_SHARE * sum(self._seconds.values()):
            return self._freshest()
        if self.grave:
            return self.grave.popleft()
        return self._freshest() if self.divergences and spent < _IDLE_SHARE * total_seconds else None

    def _freshest(self) -> Suspect:
        """A small expression is quick to reduce, and likely to be just what its outline says."""
        best = min(
            self.divergences.values(), key=lambda each: each.operations + _STALE * self._taken[each.outline]
        )
        self._taken[best.outline] += 1
        return self.divergences.pop(best.outline)
