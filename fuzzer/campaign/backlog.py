"""Suspects waiting for triage, and how a cell's time is shared between triage and exploring."""

import math
from collections import Counter, deque
from collections.abc import Iterable

from fuzzer.campaign.tasks import Suspect

_DIVERGENCE_SHARE = 0.25
"""Of the reduction time, reserved for divergences whose outline has not been reduced yet."""
_UNSEEN_SHARE, _UNSEEN_OPENING = 0.05, 100.0
"""Of so many first seconds of exploring, the most that those may take. They show the common divergences."""
_IDLE_SHARE, _GATE_SHARE = 0.015, 0.25
"""Of all the time: what divergences may take when there is nothing graver to reduce."""
EXAMPLES = 5
_HARD_SHARE = 0.3
"""Of the time for miscompiles and crashes, reserved for those that need more than one slice."""
_STALE = 3
"""Each earlier reduction of an outline counts against it as much as this many operations."""
_SIGN_LEAD = 1.5
"""In operations. Of all divergences, a NaN's sign is the one that moves an element across a top-k."""
_MOST_CREDIT = 120.0
"""Seconds. A quiet hour must not buy an hour without exploring."""
CROWDED, FULL, PER_OUTLINE = 100, 500, 4
"""An outline is only a guess at a bug, so miscompiles and crashes are all kept until the backlog is crowded.
From then on it takes a few of each outline, until it is full."""


class Backlog:
    def __init__(self, is_gate: bool = False) -> None:
        """`is_gate`: each divergence must be explained, where a campaign only samples them."""
        self.is_gate = is_gate
        self.grave: list[Suspect] = []
        """Miscompiles and crashes."""
        self.divergences: dict[object, Suspect] = {}
        """The smallest of each outline or, for a gate, all of them until it is full."""
        self.dropped = 0
        """Divergences."""
        self.passed_over = deque[Suspect](maxlen=EXAMPLES)
        """The latest suspects that will never be reduced."""
        self._taken: Counter[tuple[str, ...]] = Counter()
        self._taken_grave: Counter[tuple[str, ...]] = Counter()
        self._seconds = {True: 0.0, False: 0.0}
        """Of triage, by whether the suspect was grave."""
        self._explored = self._credit = self._hard_seconds = 0.0

    def add(self, suspect: Suspect) -> bool:
        """False if there is no room for a grave one."""
        if suspect.is_grave:
            alike = sum(each.outline == suspect.outline for each in self.grave)
            fits = len(self.grave) < (FULL if alike < PER_OUTLINE else CROWDED)
            (self.grave if fits else self.passed_over).append(suspect)
            return fits
        key = suspect if self.is_gate and len(self.divergences) < FULL else suspect.outline
        if rival := self.divergences.get(key):
            suspect, larger = sorted((suspect, rival), key=lambda each: each.operations)
            self.drop(larger)
        self.divergences[key] = suspect
        return True

    def drop(self, divergence: Suspect) -> None:
        self.dropped += 1
        self.passed_over.append(divergence)

    def explored(self, seconds: float) -> None:
        """Each second of exploring earns one of triage."""
        self._explored += seconds
        self._credit = min(self._credit + seconds, _MOST_CREDIT)

    def charge(self, suspect: Suspect, seconds: float) -> None:
        self._seconds[suspect.is_grave] += seconds
        self._hard_seconds += seconds if suspect.slices else 0.0
        self._credit -= seconds

    def take(self, *, opening: bool = False, idle: bool = False) -> Suspect | None:
        """The next suspect to reduce, or None if it is time to explore. A campaign's `opening` meets all the
        common bugs at once, so their first slices are on credit. `idle`: nothing is left to explore."""
        in_debt = self._credit < 0 and not idle
        grave, reducing = self._next_grave(hard_too=not in_debt), sum(self._seconds.values())
        if in_debt and not opening:
            return None
        unseen = [each for each in self.divergences.values() if not self._taken[each.outline]]
        early = _UNSEEN_SHARE * min(self._explored, _UNSEEN_OPENING)
        for_unseen = min(_DIVERGENCE_SHARE * reducing, max(early, _IDLE_SHARE * self._explored))
        if unseen and self._seconds[False] < for_unseen:
            return self._freshest(unseen)
        if grave:
            return self._remove(grave)
        share = _GATE_SHARE if self.is_gate else _IDLE_SHARE
        allowed = math.inf if idle else share * (reducing + self._explored)
        due = self.divergences and self._seconds[False] < allowed
        return self._freshest(self.divergences.values()) if due else None

    def take_grave(self) -> Suspect | None:
        """Whatever the shares."""
        return self._remove(suspect) if (suspect := self._next_grave(hard_too=True)) else None

    def _remove(self, suspect: Suspect) -> Suspect:
        self.grave.remove(suspect)
        self._taken_grave[suspect.outline] += 1
        return suspect

    def _next_grave(self, hard_too: bool) -> Suspect | None:
        """Hard reductions wait behind the rest, but have a share: only by finishing one can a flood of
        them be explained. A rare outline does not wait behind a common one."""
        fresh = [each for each in self.grave if not each.slices]
        hard = [each for each in self.grave if each.slices and hard_too]
        if hard and (not fresh or self._hard_seconds < _HARD_SHARE * self._seconds[True]):
            return min(hard, key=lambda each: each.seen)
        return min(fresh, key=lambda each: self._taken_grave[each.outline], default=None)

    def _freshest(self, among: Iterable[Suspect]) -> Suspect:
        """A small expression is quick to reduce, and likely to be just what its outline says."""

        def cost(each: Suspect) -> float:
            lead = _SIGN_LEAD * (each.goal.kind == "nan-sign")
            return each.operations + _STALE * self._taken[each.outline] - lead

        best = min(among, key=cost)
        self._taken[best.outline] += 1
        return self.divergences.pop(best if best in self.divergences else best.outline)
