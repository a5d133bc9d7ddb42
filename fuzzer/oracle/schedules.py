"""The orders in which lanes are tried at atomics whose outcome depends on who comes first.

Between two barriers a GPU may run waves in any order, and so may it whole workgroups. Within a wave, the
compiler decides which lane's round of a loop comes first. The schedules aim to show both orders of any two
lanes that meet at an address.
"""

from collections.abc import Collection, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from fuzzer.ir.model import Function, Instruction
from fuzzer.ir.ops import BARRIER
from fuzzer.ir.rewrite import Expander, Expansion, expanded
from fuzzer.oracle.contention import BoutTotals, Contention
from fuzzer.oracle.grid import Grid
from fuzzer.oracle.lanes import Index

_GROUP_TURNS = 16
"""More workgroups than this share their turns with their neighbours."""


class Schedule(NamedTuple):
    lanes: Index
    """Each lane's place among those that execute an atomic together."""
    turns: tuple[Index, ...] = ()
    """From an atomic on, lanes with a lower turn run first: by the last array as far as a barrier, and by
    one before it to the end. Without any, all lanes keep in step."""
    atomics: Collection[int] = ()
    """The `id` of each instruction at which turns begin."""
    mirrored: bool = False
    """Whether the arms of a branch run in the other order."""
    backwards: Mapping[str, BoutTotals] = MappingProxyType({})
    """By memory, the bouts of additions that return what they would if they ran from the end."""


def other_schedules(grid: Grid, contention: Mapping[str, Contention]) -> Iterator[Schedule]:
    """Beside the reference's, in which lanes keep in step and the lowest comes first."""
    atomics = {atomic for each in contention.values() for atomic in each.atomics}
    by_groups = any(each.by_groups for each in contention.values())
    shuffle = np.random.default_rng(0).permutation
    groups = grid.launch.groups
    turns = [grid.group_in_run * min(groups, _GROUP_TURNS) // groups] if by_groups else []
    turns.append(grid.in_group // grid.wave_size)
    yield Schedule(np.arange(grid.count)[::-1], tuple(each.max() - each for each in turns), atomics, True)
    yield Schedule(shuffle(grid.count), tuple(turns), atomics)
    yield Schedule(shuffle(grid.count))
    # The lanes of a wave taking turns costs 128 runs. For additions, one run does as well.
    if sums := {name: each.sums for name, each in contention.items() if each.sums}:
        yield Schedule(np.arange(grid.count), backwards=sums)
    if any(each.overtakes for each in contention.values()):
        for turn in (grid.in_wave, grid.in_wave.max() - grid.in_wave):
            yield Schedule(np.arange(grid.count), (turn,), atomics)


def with_stops(kernel: Function, atomics: Collection[int]) -> Function:
    """With a new block at each barrier and each of these atomics, so that lanes can be held there."""

    def stop(code: Expander, each: Instruction) -> Expansion:
        if each.op is BARRIER or id(each) in atomics:
            label = code.names.fresh("stop")
            code.jump(label)
            code.enter(label)
        return "keep"

    return expanded(kernel, stop)
