"""A launch in the making, which trial runs of the oracle repair until the kernel is defined on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import prod
from typing import NamedTuple

import numpy as np

from fuzzer import limits
from fuzzer.devices.assisted import interpret
from fuzzer.errors import DeviceFault, InputError, Undefined, Unsupported
from fuzzer.floats import Mask
from fuzzer.ir.data import element_types, padded, plainly
from fuzzer.ir.model import Function
from fuzzer.launch import Argument, Bytes, Launch, Shape
from fuzzer.loading.arguments import GivenArguments
from fuzzer.loading.usage import has_loop, own_target
from fuzzer.oracle import DYNAMIC_LDS, Endless, LaneUndefined, OutOfBounds
from fuzzer.oracle.spaces import LaneUnsupported
from fuzzer.oracle.values import Nodes

_SPARE_BYTES = 1 << 16
PROBE_BYTES = (1 << 18, 1 << 21, 1 << 24)
_REPAIRS = 32
"""Rounds of replacing undefined inputs. Each settles one instruction."""


class Reach(NamedTuple):
    """What a trial run finds out."""

    extents: Mapping[str, tuple[int, int]]
    """For each buffer, the bytes that are read and the bytes that are needed."""
    steps: int
    values: Mapping[str, Nodes] = {}
    """What each name last held, if the oracle ran."""


Probe = Callable[[Launch], Reach]
"""Runs machine code in place of the oracle. It raises `DeviceFault` if a buffer is too short."""


@dataclass
class TrialLaunch:
    kernel: Function
    grid: Shape
    block: Shape
    data: dict[str, Bytes]
    """Each argument's bytes, for every run or once for all."""
    guessed: bool
    """Whether the kernel reads anything that the user did not give."""
    given: GivenArguments
    probe: Probe | None = None
    drawn: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The arguments whose values are ours to change: their rows in a run, and the bytes in a row."""
    avoided: str = ""
    """Why any was changed."""
    lds_bytes: int = 0
    """The dynamic LDS that the kernel has turned out to need, where none is given."""
    obstacle: Undefined | Unsupported | None = None
    """Why it did not settle."""

    @property
    def runs(self) -> int:
        return max(map(len, self.data.values()), default=1)

    def launch(self) -> Launch:
        runs, sizes = self.runs, [data.shape[1] for data in self.data.values()]
        _refuse_past(runs * prod(self.grid) * prod(self.block), limits.LAUNCH_LANES, "work-items")
        _refuse_past(runs * max(sizes, default=0), limits.BUFFER_BYTES, "bytes in one buffer")
        _refuse_past(runs * sum(sizes), limits.LAUNCH_BYTES, "bytes")
        arguments = []
        for param in self.kernel.params:
            data, is_buffer = self.data[param.name], param.type.kind == "ptr"
            data = data if len(data) == runs else np.repeat(data, runs, axis=0)
            pointee = self.given.tables.get(param.name, "")
            arguments.append(Argument(param.name, padded(data) if is_buffer else data, is_buffer, pointee))
        return Launch.shaped(self.grid, self.block, tuple(arguments), self.given.lds_bytes or self.lds_bytes)

    def settle(self, grow: Callable[[str, int], Bytes] | None = None) -> Reach | None:
        """Run the oracle until every access fits and no drawn input is undefined. A short buffer becomes
        `grow(name, size)`, or else gets zeros. None if that cannot be had; judging will say why."""
        if self.probe:
            return self._probed(self.probe, grow or (lambda name, size: padded(self.data[name], size)))
        repairs, last = [self._copy_lanes, self._copy_strided_lanes, self._copy_runs], None
        rounds, guessing = 0, self.guessed and has_loop(plainly(self.kernel))
        steps = min(limits.GUESSED_STEPS, limits.STEPS) if guessing else limits.STEPS
        while True:
            launch = self.launch()
            try:
                run = interpret(self.kernel, launch, steps, own_target(self.kernel), enclosing=False)
                return Reach(run.extents, run.steps, run.values)
            except OutOfBounds as short:
                if not self._make_room(short.buffer, short.needed, grow):
                    self.obstacle = short
                    return None
            except (LaneUndefined, LaneUnsupported) as fault:
                if last is not None and np.array_equal(last, fault.lanes):
                    del repairs[0]  # it guessed wrongly which bytes a lane reads
                rounds, last = rounds + 1, fault.lanes
                if not self.drawn or not repairs or last.all() or rounds > _REPAIRS:
                    self.obstacle = fault
                    return None
                repairs[0](last.reshape(self.runs, -1))
                self.avoided = (
                    f"there is {str(fault).removeprefix('oracle: ')}"
                    if isinstance(fault, LaneUnsupported)
                    else "the behaviour is undefined"
                )
            except (Undefined, Unsupported) as obstacle:
                self.obstacle = obstacle
                return None
            except Endless as endless:
                if not guessing:
                    raise
                raise InputError(f"{endless} If it ends only on some inputs, give them with --arg") from None

    def _probed(self, probe: Probe, grow: Callable[[str, int], Bytes]) -> Reach | None:
        """A fault does not say how much is needed, so all buffers grow together."""
        names = [
            p.name for p in self.kernel.params if p.type.kind == "ptr" and p.name not in self.given.sizes
        ]
        for size in PROBE_BYTES:
            for name in (name for name in names if self.data[name].shape[1] < size // self.runs):
                self.data[name] = grow(name, size // self.runs // 8 * 8)
            try:
                self.obstacle = None
                return probe(self.launch())
            except DeviceFault as fault:
                self.obstacle = Undefined(str(fault))
            except Unsupported as reason:
                self.obstacle = reason
                break
        return None

    def _make_room(self, name: str, needed: int, grow: Callable[[str, int], Bytes] | None) -> bool:
        """With room to spare, so that a loop which walks through the memory takes few trials."""
        if name == DYNAMIC_LDS and self.given.lds_bytes is None:
            self.lds_bytes = min(1 << (needed - 1).bit_length(), limits.LDS_BYTES)
            return self.lds_bytes >= needed
        size = min(max(2 * needed, _SPARE_BYTES // self.runs), limits.BUFFER_BYTES // self.runs // 8 * 8)
        if size < needed or name not in self.data or name in self.given.sizes:
            return False
        self.data[name] = grow(name, size) if grow else padded(self.data[name], size)
        return bool(self.data[name].shape[1] >= needed)

    def _copy_lanes(self, bad: Mask, strided: bool = False) -> None:
        """Give each bad lane the inputs of a good one in its run, taking lane i to read row i."""
        runs, lanes = bad.shape
        source = np.where(bad, bad.argmin(axis=1)[:, None], np.arange(lanes))
        for name, (rows, size) in self.drawn.items():
            if rows == lanes:
                data = self.data[name] = self.data[name].copy()
                part = self._element_size(name) if strided else size
                table = data[:, : rows * size].reshape(runs, -1, lanes, part)
                table = np.take_along_axis(table, source[:, None, :, None], axis=2)
                data[:, : rows * size] = table.reshape(runs, -1)
        self._replace_runs(np.asarray(bad.all(axis=1)))

    def _copy_strided_lanes(self, bad: Mask) -> None:
        """The same, taking lane i of n to read elements i, i + n and so on."""
        self._copy_lanes(bad, strided=True)

    def _copy_runs(self, bad: Mask) -> None:
        self._replace_runs(np.asarray(bad.any(axis=1)))

    def _replace_runs(self, bad: Mask) -> None:
        source = np.where(bad, bad.argmin(), np.arange(len(bad)))
        for name in self.drawn:
            self.data[name] = self.data[name][source]

    def _element_size(self, name: str) -> int:
        return element_types(self.kernel, self.given.tables, unpacked=True)[name].size


def _refuse_past(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise InputError(f"these arguments need {amount:,} {what}; the limit is {limit:,}")
