"""Which accesses happen before which, in a kernel whose lanes cooperate.

A barrier alone orders no memory. In LLVM's memory model an access happens before another lane's if a
release fence, a barrier and an acquire fence lie between them, each wide enough for both lanes.
"""

from typing import NamedTuple

import numpy as np

from fuzzer.floats import Mask
from fuzzer.ir.model import Instruction
from fuzzer.ir.ops import SCOPES
from fuzzer.oracle.grid import Grid, Units
from fuzzer.oracle.lanes import Index


class _Level:
    """The ordering within waves, or within workgroups. Each array holds, for each lane, the time before
    which..."""

    def __init__(self, scope: str, units: Units) -> None:
        self.scope, self.units = scope, units
        self.released: Index = np.zeros_like(units.number)
        """...its accesses have a release fence after them,"""
        self.published = self.released
        """...and then a barrier;"""
        self.offered = self.released
        """...all its unit's accesses were published at its last barrier,"""
        self.acquired = self.released
        """...which an acquire fence has followed."""

    def within(self, scope: str) -> bool:
        return SCOPES.index(self.scope) <= SCOPES.index(scope)


class History(NamedTuple):
    """For each cell of a memory, a summary of the accesses of one sort that a later one must follow."""

    time: Index
    """Of the last; zero if there is none."""
    lowest: Index
    highest: Index
    """The range of lanes that made them."""


class Clocks:
    """The logical time of each lane's accesses, fences and barriers."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self._now = grid, 0
        self._levels = (_Level("workgroup", grid.groups), _Level("wavefront", grid.waves))
        self._last_access = np.full(grid.count, -1)

    def fence(self, fence: Instruction, active: Mask) -> None:
        for level in self._levels:
            if level.within(fence.reach) and fence.ordering != "acquire":
                level.released = np.where(active, self._now + 1, level.released)
            if level.within(fence.reach) and fence.ordering != "release":
                level.acquired = np.where(active, level.offered, level.acquired)

    def barrier(self, scope: str, active: Mask) -> None:
        for level in self._levels:
            if level.within(scope):
                level.published = np.where(active, level.released, level.published)
                until = np.where(self._last_access < level.published, self._now + 1, level.published)
                offered = np.maximum(level.units.over(np.minimum, until), level.offered)
                level.offered = np.where(active, offered, level.offered)

    def follows(self, earlier: History, cells: Index, lanes: Index, by_barrier: bool = False) -> Mask:
        """Whether each lane, at present, comes after the accesses to its cell. With `by_barrier`, it is not
        enough that it made them itself."""
        time = earlier.time[cells]
        ordered: Mask = time == 0
        if ordered.all():
            return ordered
        lowest, highest = earlier.lowest[cells], earlier.highest[cells]
        if not by_barrier:
            ordered |= (lowest == lanes) & (highest == lanes)
        for level in self._levels:
            if not ordered.all():
                ordered |= (time < level.acquired[lanes]) & level.units.hold(lanes, lowest, highest)
        return ordered

    def record(self, accesses: History, cells: Index, lanes: Index) -> Mask:
        """Add an access by lanes in increasing order, and say whether each follows the earlier ones. Those
        that it follows are forgotten: whatever comes after it comes after them."""
        ordered, lowest, highest = self.follows(accesses, cells, lanes), lanes, lanes
        if not ordered.all():
            lowest = np.where(ordered, lanes, np.minimum(accesses.lowest[cells], lanes))
            highest = np.where(ordered, lanes, np.maximum(accesses.highest[cells], lanes))
        self._now += 1
        self._last_access[lanes] = accesses.time[cells] = self._now
        # Of several assignments to one element, the last stays.
        accesses.lowest[cells[::-1]] = lowest[::-1]
        accesses.highest[cells] = highest
        return ordered
