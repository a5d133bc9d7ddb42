"""The record of a memory's atomic updates, which shows where the order of lanes may have mattered.

A *bout* is the updates of one address that no barrier separates. Its order matters if several lanes take
part, unless they all apply the same commuting operation and none reads its result.
"""

from typing import NamedTuple

import numpy as np

from fuzzer.floats import Bits, Mask
from fuzzer.oracle.grid import Units
from fuzzer.oracle.lanes import Index

_BOUT_BITS = 24
"""More than there can be steps."""


def bout_keys(places: Index, bouts: Index) -> Index:
    return places << _BOUT_BITS | bouts


class Updates(NamedTuple):
    """What one execution of an atomic did. The arrays have an element for each address."""

    keys: Index
    before: Bits
    after: Bits
    operation: Index
    """Equal for updates that apply the same operation at the same width."""
    adds: Mask
    in_order: Mask
    """The result is read, or the operation does not commute."""
    shared: Mask
    by_groups: Mask
    """It is in no order with an update by another lane, and by another workgroup."""
    overtakes: Mask
    """Another lane's update in an earlier step might have come later."""


class BoutTotals(NamedTuple):
    """For each bout of additions whose order matters, its first and its last value added together."""

    keys: Index
    totals: Bits

    def backwards(self, keys: Index, found: Bits, after: Bits) -> Bits:
        """What each update would find if its whole bout ran from the last update to the first."""
        at = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.totals[at] - after, found)


class Contention(NamedTuple):
    atomics: set[int]
    """The `id` of each instruction that updates the memory."""
    by_groups: bool
    sums: BoutTotals | None
    overtakes: bool
    """Whether the order of updates in different steps matters in any bout that is not all additions."""


class AtomicLog:
    def __init__(self) -> None:
        self._atomics: set[int] = set()
        self._entries: list[Updates] = []

    def add(self, atomic: int, entries: Updates) -> None:
        self._atomics.add(atomic)
        self._entries.append(entries)

    def contention(self) -> Contention | None:
        if not self._entries:
            return None
        log = Updates(*map(np.concatenate, zip(*self._entries, strict=True)))
        if not log.in_order.any() and not np.ptp(log.operation):
            return None
        # No barrier separates the updates of different workgroups.
        places = log.keys >> _BOUT_BITS
        bouts = np.where(np.isin(places, places[log.by_groups]), places << _BOUT_BITS, log.keys)
        order = np.argsort(bouts, kind="stable")
        log, bouts = Updates._make(column[order] for column in log), bouts[order]
        units = Units.starting_at(np.append(True, bouts[1:] != bouts[:-1]))
        mixed = log.operation != log.operation[units.first]
        matters = units.over(np.logical_or, log.shared) & units.over(np.logical_or, log.in_order | mixed)
        if not matters.any():
            return None
        adds = units.over(np.logical_and, log.adds & ~mixed)
        chosen = np.flatnonzero(matters & adds & units.over(np.logical_or, log.overtakes))
        keys, first = np.unique(log.keys[chosen], return_index=True)
        totals = (log.before[units.first] + log.after[units.last])[chosen[first]]
        return Contention(
            self._atomics,
            bool((matters & log.by_groups).any()),
            BoutTotals(keys, totals) if len(keys) else None,
            bool((matters & ~adds & log.overtakes).any()),
        )
