"""All the values of a case's open inputs, as a series of launches.

A *column* is one open scalar. A lane that takes inputs is a *slot*, and each slot of each run tries one
input, which is a value for every column.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Bits, Mask, as_bits
from fuzzer.ir.data import padded
from fuzzer.ir.wrap import GROUP_LANES
from fuzzer.launch import Launch
from fuzzer.loading.addresses import words_of
from fuzzer.oracle.lanes import Index

_CHUNK_LANES = 1 << 16
"""Fewer pay too much for each launch, and more fall out of the processor's cache."""
_CHUNK_LANE_STEPS = 1 << 22
"""The oracle keeps a few words for each."""
_CHUNK_BYTES = 4 << 20
_STRIDE = 0x9E3779B1
"""Any odd number visits each chunk once. This one spreads the first few over all magnitudes, so that a bug
shows early and the first minute predicts the rest."""


class Column(NamedTuple):
    argument: str
    width: int
    size: int
    """In bytes."""
    offsets: Index
    """One for each slot, or one for all. In a plain function's row there is only one slot."""


class Inputs(NamedTuple):
    """Those of one launch. Each array has a row for each run, and a column for each slot."""

    columns: Sequence[Bits]
    counted: Mask
    """False where a slot only repeats another's input."""

    def only(self, runs: slice | Mask, slots: slice = slice(None)) -> "Inputs":
        return Inputs([each[runs, slots] for each in self.columns], self.counted[runs, slots])

    def without(self, slots: Mask) -> "Inputs":
        """Those slots repeat another of their run. A run with no other is dropped."""
        source = np.where(slots, slots.argmin(axis=1)[:, None], np.arange(slots.shape[1]))
        columns = [np.take_along_axis(each, source, axis=1) for each in self.columns]
        return Inputs(columns, self.counted & ~slots).only(np.asarray(~slots.all(axis=1)))


@dataclass(frozen=True, eq=False)
class Space:
    """The inputs that go with one set of given values."""

    template: Launch
    """One run. For a plain function that `is_folded`, one lane."""
    columns: tuple[Column, ...]
    slots: Index
    """The lanes of the template that take inputs."""
    is_folded: bool
    steps: int
    """Of the oracle, on such a launch."""

    @property
    def bits(self) -> int:
        return sum(each.width for each in self.columns)

    @property
    def chunks(self) -> int:
        return 1 << self.bits - sum(self._low_bits)

    def _is_shared(self, column: Column) -> bool:
        return len(column.offsets) < len(self.slots)

    @cached_property
    def _low_bits(self) -> list[int]:
        """How many bits of each column vary within a chunk. With the same few of each, most chunks hold no
        NaN or infinity, and take the oracle's and the emulator's quick paths."""
        template, low = self.template, [0] * len(self.columns)
        lanes = min(_CHUNK_LANES, _CHUNK_LANE_STEPS // self.steps) // (template.groups * template.lanes)
        runs = max(min(lanes, _CHUNK_BYTES // sum(each.data.size for each in template.arguments)), 1)

        def deal(is_shared: bool, room: int) -> None:
            numbers = [n for n, each in enumerate(self.columns) if self._is_shared(each) == is_shared]
            turns = sorted((bit, n) for n in numbers for bit in range(self.columns[n].width))
            for _, number in turns[: room.bit_length() - 1]:
                low[number] += 1

        deal(False, runs * len(self.slots))
        deal(True, runs // -(-(1 << sum(low)) // len(self.slots)))
        return low

    @cached_property
    def _first_chunk(self) -> Inputs:
        shared = list(map(self._is_shared, self.columns))
        own = 1 << sum(bits for bits, is_shared in zip(self._low_bits, shared, strict=True) if not is_shared)
        slots = own if self.is_folded else len(self.slots)
        place = np.arange(own + -own % slots, dtype=np.uint64)
        runs = np.arange((1 << sum(self._low_bits)) // own, dtype=np.uint64)
        rest = {False: np.tile(place, len(runs)), True: runs.repeat(len(place))}
        counted, columns = rest[False] < own, []
        for bits, is_shared in zip(self._low_bits, shared, strict=True):
            columns.append(as_bits(rest[is_shared] & (1 << bits) - 1).reshape(-1, slots))
            rest[is_shared] = as_bits(rest[is_shared] >> bits)
        return Inputs(columns, counted.reshape(-1, slots))

    def chunk(self, number: int) -> Inputs:
        high = [each.width - bits for each, bits in zip(self.columns, self._low_bits, strict=True)]
        parts = zip(self._first_chunk.columns, self._low_bits, high, accumulate([0, *high]), strict=False)
        columns = [as_bits(x | (number * _STRIDE >> start) % (1 << n) << low) for x, low, n, start in parts]
        return self._first_chunk._replace(columns=columns)

    def launch(self, inputs: Inputs) -> Launch:
        (runs, slots), template = inputs.counted.shape, self.template
        copies = slots if self.is_folded else runs
        data = {each.name: np.tile(each.data, (copies, 1)) for each in template.arguments}
        for column, values in zip(self.columns, inputs.columns, strict=True):
            values = values.reshape(copies, -1)[:, : len(column.offsets)]
            words_of(data[column.argument], column.size)[:, column.offsets] = values
        if self.is_folded:
            data = {name: padded(rows.reshape(1, -1)) for name, rows in data.items()}
            template = replace(template, groups=-(-slots // GROUP_LANES), lanes=min(slots, GROUP_LANES))
        return replace(template, arguments=tuple(replace(a, data=data[a.name]) for a in template.arguments))

    def in_slots(self, lanes: Mask, inputs: Inputs) -> Mask:
        """Of a mask over all the lanes of their launch."""
        return lanes[None] if self.is_folded else lanes.reshape(len(inputs.counted), -1)[:, self.slots]

    def counted_lanes(self, inputs: Inputs) -> Mask:
        if self.is_folded:
            return inputs.counted.ravel()
        lanes = np.zeros((len(inputs.counted), self.template.groups * self.template.lanes), np.bool_)
        lanes[:, self.slots] = inputs.counted
        return lanes.ravel()

    def around(self, inputs: Inputs, lane: int) -> Inputs:
        """Few inputs that include a lane's: its run, or for a plain function its workgroup."""
        if self.is_folded:
            first = lane - lane % GROUP_LANES
            return inputs.only(slice(None), slice(first, first + GROUP_LANES))
        run = lane // (self.template.groups * self.template.lanes)
        return inputs.only(slice(run, run + 1))
