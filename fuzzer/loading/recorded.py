"""A recorded launch in place of guesses, cut down to what can be emulated in a few seconds."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from math import inf, prod
from typing import NamedTuple

import numpy as np

from fuzzer import limits
from fuzzer.errors import InputError, Undefined
from fuzzer.ir.data import element_types, plainly
from fuzzer.ir.directives import Directives, Listed
from fuzzer.ir.model import Function, Param
from fuzzer.ir.types import BFLOAT, FLOAT
from fuzzer.launch import Bytes, Shape, spell_shape
from fuzzer.loading import usage
from fuzzer.loading.arguments import read_given
from fuzzer.loading.grids import ONE, likely_blocks
from fuzzer.loading.launch_record import LaunchRecord, RecordedArgument
from fuzzer.loading.ordinary import KINDS
from fuzzer.loading.tables import find_tables, with_buffers
from fuzzer.loading.trial import PROBE_BYTES, Probe, Reach, TrialLaunch
from fuzzer.oracle import OutOfBounds

_SOURCE = "the recorded launch"
_SCRATCH_POINTERS = 2
"""Triton appends these to every kernel's parameters."""
_WHOLE_BYTES = 1 << 20
"""Up to this size a buffer keeps its length, however little of it is used."""
_NEAR_BYTES = 4 << 20
_SAMPLED_GROUPS = 4


class _Budget(NamedTuple):
    """For a few seconds. One workgroup may take more."""

    groups: int
    lanes: int
    work: int
    """Steps times work-items."""
    bytes: int
    """That the workgroups reach in one buffer."""

    def of_one_run(self) -> "_Budget":
        """Chosen inputs take a run for each scale, and one for special values."""
        return _Budget(*(each // (KINDS + 1) for each in self))


_ORACLE = _Budget(groups=64, lanes=1 << 18, work=16_000_000, bytes=_NEAR_BYTES)
_EMULATOR = _Budget(groups=4096, lanes=1 << 18, work=200_000_000, bytes=_NEAR_BYTES)


class _TooLarge(Exception):
    """Its text says in what."""


def replayed(
    kernel: Function, directives: Directives, record: LaunchRecord, probe: Probe | None = None
) -> tuple[Directives, list[str]]:
    """`directives` with what they leave open taken from the record, and notes on that."""
    _check_fit(kernel, record)
    replay, steering = partial(_Replay, kernel, directives, record, probe), _steering(kernel)
    saved = (
        param.name for param, each in zip(kernel.params, record.arguments, strict=False) if each.contents
    )
    indices = [name for name in saved if name in steering and name not in directives.arguments]
    left_out = _leading_too_far(indices, lambda names: replay(names).distance())
    try:
        found, notes = replay(left_out).directed()
    except _TooLarge as reason:
        return directives, [f"the recorded launch was not used: {reason}"]
    if left_out:
        notes.append(f"the recorded contents of {_listed(left_out)} were left out, since they lead too far")
    return found, notes


def _leading_too_far(indices: list[str], distance_without: Callable[[list[str]], float]) -> list[str]:
    """A slot in a real KV cache lies gigabytes from its start. Other indices are kept if they can be."""
    if not indices or (with_all := distance_without([])) <= _NEAR_BYTES:
        return []
    if (allowed := max(_NEAR_BYTES, 2 * distance_without(indices))) == inf:
        return indices
    if with_all <= allowed:
        return []
    return next(([name] for name in indices if distance_without([name]) <= allowed), indices)


def _steering(kernel: Function) -> dict[str, int]:
    code = plainly(kernel)
    return usage.steering(code) if code.used else usage.any_integer(code)


def _listed(names: list[str]) -> str:
    return ", ".join(f"%{name}" for name in names)


def _check_fit(kernel: Function, record: LaunchRecord) -> None:
    own, rest = kernel.params[: len(record.arguments)], kernel.params[len(record.arguments) :]
    is_scratch = len(rest) <= _SCRATCH_POINTERS and all(p.type.kind == "ptr" and not p.written for p in rest)
    if len(own) < len(record.arguments) or not is_scratch:
        wrong = [f"it has {len(record.arguments)} arguments"]
    else:
        pairs = zip(own, record.arguments, strict=True)
        wrong = [_misfit(param, each) for param, each in pairs if not _suits(param, each)]
    if wrong:
        raise InputError(
            f"{kernel.name}.launch.json is of another kernel: {wrong[0]}; record it again, or delete it"
        )


def _misfit(param: Param, argument: RecordedArgument) -> str:
    given = f"a buffer of {argument.element_size}-byte elements" if argument.is_buffer else argument.value
    taken = f"a buffer of {param.element or 'any type'}" if param.type.kind == "ptr" else param.type
    return f"its {argument.name} is {given}, but %{param.name} takes {taken}"


def _suits(param: Param, argument: RecordedArgument) -> bool:
    if param.type.kind == "ptr":
        is_typed = param.element and argument.length is not None
        return argument.is_buffer and not (
            is_typed and param.element and param.element.size != argument.element_size
        )
    if argument.is_buffer or len(param.type.scalars) > 1:
        return False
    return param.type.is_float or (isinstance(argument.value, int) and -(1 << 63) <= argument.value < 1 << 64)


def _bits(param: Param, argument: RecordedArgument) -> int:
    """As Triton's launcher makes them, which cuts a bfloat off a float without rounding."""
    assert argument.value is not None
    if not param.type.is_float:
        return int(argument.value) & param.type.ones
    size = FLOAT.size if param.type == BFLOAT else param.type.size
    with np.errstate(over="ignore"):
        bits = int(np.array(float(str(argument.value))).astype(f"<f{size}").view(f"<u{size}"))
    return bits >> 8 * (size - param.type.size)


def _within(grid: Shape, groups: int) -> Shape:
    """Its first workgroups, with each axis as well covered as the others."""
    sizes = list(grid)
    while prod(sizes) > groups:
        longest = sizes.index(max(sizes))
        sizes[longest] = max(groups // (prod(sizes) // sizes[longest]), -(-sizes[longest] // 2))
    x, y, z = sizes
    return x, y, z


def _longest(reach: Reach | None) -> int:
    return max((needed for _, needed in reach.extents.values()), default=0) if reach else 0


class _Replay:
    def __init__(
        self,
        kernel: Function,
        flags: Directives,
        record: LaunchRecord,
        probe: Probe | None,
        without_contents: list[str],
    ) -> None:
        self._flags, self._grid, self._probe = flags, record.grid, probe
        self._block = flags.block or kernel.block or likely_blocks(plainly(kernel))[0]
        tables, _ = find_tables(kernel, flags)
        self._kernel = with_buffers(kernel, tables)
        self._types = element_types(self._kernel, tables)
        self._steering = _steering(kernel) | {t: self._types[b].size for t, b in tables.items()}
        pairs = zip(kernel.params, record.arguments, strict=False)
        recorded = [(param, each) for param, each in pairs if param.name not in flags.arguments]
        self._buffers = {param.name: each for param, each in recorded if each.is_buffer}
        scalars = {p.name: Listed(hex(_bits(p, each)), _SOURCE) for p, each in recorded if not each.is_buffer}
        self._arguments = scalars | flags.arguments
        self._given = read_given(self._kernel, replace(flags, arguments=self._arguments), tables)
        # A table's contents are addresses in another process.
        self._contents = {
            name: np.frombuffer(each.contents, np.uint8)
            for name, each in self._buffers.items()
            if each.contents and name not in (*tables, *without_contents)
        }
        # With no body to say which are read, any may be.
        read = usage.loaded_buffers(plainly(self._kernel)) or set(self._buffers)
        self._is_guessed = bool(read - self._contents.keys() - self._given.buffers.keys())

    def _filled(self, name: str, size: int) -> Bytes:
        """For a trial: what is known of it, else what the planner will put in indices, else zeros."""
        if name in self._given.rows:
            return self._given.rows[name][:1].astype(f"<u{self._types[name].size}").view(np.uint8)
        if name in self._given.buffers:
            data = self._given.buffers[name]
            return np.pad(data, ((0, 0), (0, max(size - data.size, 0))))
        if name in self._contents:
            return np.resize(self._contents[name], (1, size))
        width = self._types[name].size
        counted = np.arange(-(-size // width)) * self._steering.get(name, 0) & self._types[name].ones >> 1
        return counted.astype(f"<u{width}").view(np.uint8)[None]

    def _trial(self, grid: Shape) -> Reach | None:
        """None if it stops for a reason other than its size, which judging will give."""
        sizes = {p.name: self._given.sizes.get(p.name, 1 << 16) for p in self._kernel.params}
        # A probe cannot say which buffer is short, and a matrix of weights is longer than it would try.
        whole = {name: min(each.size, limits.BUFFER_BYTES) for name, each in self._buffers.items()}
        long = {name: size for name, size in whole.items() if self._probe and size > PROBE_BYTES[-1]}
        for start in (sizes, sizes | long | self._given.sizes) if long else (sizes,):
            data = {name: self._filled(name, size) for name, size in start.items()}
            trial = TrialLaunch(
                self._kernel, grid, self._block, data, self._is_guessed, self._given, self._probe
            )
            try:
                reach = trial.settle(self._filled)
            except InputError:
                raise _TooLarge("one workgroup runs for too long, or takes too much memory") from None
            if self._given.sizes or not isinstance(trial.obstacle, Undefined if self._probe else OutOfBounds):
                return reach
        raise _TooLarge("one workgroup reaches too far into its buffers")

    def distance(self) -> float:
        """How many bytes into a buffer the first few workgroups reach."""
        try:
            return _longest(self._trial(self._flags.grid or _within(self._grid, _SAMPLED_GROUPS)))
        except _TooLarge:
            return inf

    def _affordable(self) -> tuple[Shape, Reach | None]:
        """Later workgroups may do more than the first, so each grid is tried before it is taken."""
        first, lanes = self._trial(ONE), prod(self._block)
        budget = _EMULATOR if self._probe else _ORACLE
        budget = budget.of_one_run() if self._is_guessed else budget
        steps = max(first.steps if first else 0, 1)
        groups = min(budget.groups, min(budget.lanes, budget.work // steps) // lanes)
        most_bytes = max(budget.bytes, _longest(first) * 5 // 4)
        while groups > 1 and (grid := _within(self._grid, groups)) != ONE:
            try:
                reach = self._trial(grid)
            except _TooLarge:
                groups = prod(grid) // 8
                continue
            if not reach:
                return grid, None
            excess = max(_longest(reach) / most_bytes, reach.steps * prod(grid) * lanes / budget.work)
            if excess <= 1:
                return grid, reach
            groups = int(prod(grid) / max(excess, 1.5))
        return ONE, first

    def directed(self) -> tuple[Directives, list[str]]:
        grid, reach = (
            (self._flags.grid, self._trial(self._flags.grid)) if self._flags.grid else self._affordable()
        )
        needed = {
            name: reach.extents[name][1] if reach else each.size for name, each in self._buffers.items()
        }
        if not reach and max(needed.values(), default=0) > limits.BUFFER_BYTES // 4:
            raise _TooLarge("its buffers are too large, and how far it reaches into them could not be told")
        arguments, sizes = dict(self._arguments), {}
        for name, each in self._buffers.items():
            size, width = needed[name], self._types[name].size
            if name in self._flags.sizes:
                size = self._flags.sizes[name] * width
            elif (size <= each.size <= _WHOLE_BYTES and grid == self._grid) or not reach:
                size = each.size
                sizes[name] = -(-size // width)
            elif size > PROBE_BYTES[-1]:
                sizes[name] = -(-size // width)
            if name in self._contents and size:
                arguments[name] = Listed("i8", _SOURCE, self._filled(name, size)[0])
        sizes = {name: count for name, count in sizes.items() if count} | self._flags.sizes
        directives = replace(self._flags, grid=grid, arguments=arguments, sizes=sizes)
        return directives, list(self._notes(grid, needed))

    def _notes(self, grid: Shape, needed: dict[str, int]) -> Iterator[str]:
        contents = f", with the contents of {_listed(list(self._contents))}" if self._contents else ""
        if self._flags.grid:
            yield f"the recorded launch was replayed on the grid that was given{contents}"
        elif grid == self._grid:
            yield f"the recorded launch was replayed on its grid of {spell_shape(grid)}{contents}"
        else:
            yield (
                f"the recorded launch was replayed on fewer workgroups, the first {spell_shape(grid)} of "
                f"{spell_shape(self._grid)}, to keep within the limits on time and memory{contents}"
            )
        for name, each in self._buffers.items():
            if each.length is not None and needed[name] > each.size + -each.size % 4:
                yield f"%{name} is accessed past its {each.length:,} recorded elements, and was extended"
            elif name in self._contents and len(each.contents) < min(needed[name], each.size):
                yield f"the recorded start of %{name}, of {len(each.contents):,} bytes, is repeated"
            if each.shares:
                yield f"%{name} shared memory with %{each.shares}; here each has its own"
