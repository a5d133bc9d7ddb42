"""How the lanes of a launch, over all its runs, make up waves and workgroups."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Mask
from fuzzer.launch import Launch
from fuzzer.oracle.lanes import Index


class Units(NamedTuple):
    """A division of the lanes into stretches. All arrays but `starts` have an element per lane."""

    starts: Index
    number: Index
    first: Index
    last: Index

    @classmethod
    def starting_at(cls, starts: Mask) -> "Units":
        at, number = np.flatnonzero(starts), np.cumsum(starts) - 1
        return cls(at, number, at[number], np.append(at[1:], len(starts))[number] - 1)

    def over(self, how: np.ufunc, values: np.ndarray) -> np.ndarray:
        """For each lane, the reduction of its unit's values."""
        reduced: np.ndarray = how.reduceat(values, self.starts)[self.number]
        return reduced

    def hold(self, lanes: Index, lowest: Index, highest: Index) -> Mask:
        """Whether each lane's unit holds a range of lanes."""
        return (self.first[lanes] <= lowest) & (highest <= self.last[lanes])


class Grid:
    def __init__(self, launch: Launch, wave_size: int) -> None:
        self.launch, self.wave_size = launch, wave_size
        self.count = launch.runs * launch.groups * launch.lanes
        self.everyone: Mask = np.ones(self.count, np.bool_)

    @cached_property
    def in_group(self) -> Index:
        return np.arange(self.count) % self.launch.lanes

    @cached_property
    def in_wave(self) -> Index:
        return self.in_group % self.wave_size

    @cached_property
    def group_in_run(self) -> Index:
        return np.arange(self.count) // self.launch.lanes % self.launch.groups

    @cached_property
    def waves(self) -> Units:
        return Units.starting_at(self.in_wave == 0)

    @cached_property
    def groups(self) -> Units:
        return Units.starting_at(self.in_group == 0)

    def mask(self, lanes: Index) -> Mask:
        mask = np.zeros(self.count, np.bool_)
        mask[lanes] = True
        return mask
