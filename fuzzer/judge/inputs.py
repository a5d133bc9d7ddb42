"""A launch for a function: what its directives say, and special values for whatever they leave open.

Every function is planned in the same way. Each value of a by-value argument is a run of the grid, and a
plain function's grid is one lane. Last, the runs of a plain function that takes no pointers are folded
into the lanes of a single grid, which a GPU gets through in one launch.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fuzzer import limits
from fuzzer.errors import Unsupported
from fuzzer.floats import Bits, as_bits
from fuzzer.generate.inputs import crossed
from fuzzer.ir.attributes import GROUP_SIZE
from fuzzer.ir.case import Directives
from fuzzer.ir.data import element_types, padded, to_bytes
from fuzzer.ir.model import KERNEL, Const, Function
from fuzzer.ir.types import LOCAL, Type
from fuzzer.ir.wrap import GROUP_LANES, wrap
from fuzzer.judge import usage
from fuzzer.judge.draft import Draft
from fuzzer.judge.given import Given, read_given
from fuzzer.judge.tables import find_tables, with_buffers, without_buffers
from fuzzer.launch import Bytes, Launch

_ROWS = 4096
"""Inputs to try, unless a lone 16-bit one can take every pattern."""
_LOOP_ROWS = 512
"""Fewer where there is a loop, since the oracle's memory grows with lanes times steps."""
_PATTERNS = 1 << 16
_UNIFORM_ROWS = 64
"""The least that an input gets when all lanes share it, beside others that differ by lane."""
_MOST_LANES = 1 << 18
_MOST_BYTES = 4 << 20
"""With `_MOST_LANES`, where runs of our own choosing stop being added."""
_WIDEST_ROW = 64
_GROUPS = 4
_TRIP_COUNT = 8
"""For a bound when there is one lane, and so no grid that it could be the size of."""


class _Open(NamedTuple):
    """An input that is ours to choose. A run holds `rows` rows of `width` scalars."""

    scalar: Type
    rows: int
    width: int


def plan_launch(function: Function, directives: Directives) -> tuple[Function, Launch, list[str]]:
    """The kernel, its launch, and notes on what was assumed."""
    if any(param.type.kind == "struct" for param in function.params):
        raise Unsupported("structs as arguments")
    if any(param.type == LOCAL for param in function.params):
        raise Unsupported("pointers to LDS as arguments")
    tables, notes = find_tables(function, directives)
    further = set(tables.values()) - {param.name for param in function.params}
    function = with_buffers(function, tables)
    given = read_given(function, directives, tables)
    if function.convention != KERNEL:
        planner = _Planner(function, wrap(function), given, (1, 1))
        planner.notes += ["RUN-LAUNCH does not apply to a plain function"] * bool(given.grid)
    else:
        planner = _Planner(function, function, given, given.grid or _guess_grid(function, given))
        if not given.grid and planner.starves_sweep and not function.cooperates:
            planner = _Planner(function, function, given, (1, _MOST_LANES // _PATTERNS))
        if not given.grid and planner.width > 1:
            planner.notes.insert(0, f"the launch was taken to be {planner.groups} x {planner.lanes} lanes")
    kernel, launch = without_buffers(planner.kernel, planner.plan(), further)
    least, most = usage.declared_lanes(kernel) or (launch.lanes, launch.lanes)
    if not least <= launch.lanes <= most:
        # The compiler would be right to count on the promise, and we wrong to call that a miscompile.
        bounds = f"1,{max(launch.lanes, min(most, limits.WORKGROUP_LANES))}"
        kernel = replace(kernel, attributes={**kernel.attributes, GROUP_SIZE: bounds})
        planner.notes.append(f'"{GROUP_SIZE}" does not allow this launch, and was changed to "{bounds}"')
    return kernel, launch, notes + planner.notes


def _guess_grid(kernel: Function, given: Given) -> tuple[int, int]:
    """Where buffers are given, enough workgroups for a lane to each element of the longest."""
    lanes, types = usage.group_lanes(kernel), element_types(kernel, given.tables)
    if not kernel.calls(usage.GROUP_ID):
        return 1, lanes
    elements = [data.size // types[name].size for name, data in given.buffers.items()]
    groups = -(-max(elements) // lanes) if elements else _GROUPS
    return min(max(groups, 1), limits.LAUNCH_LANES // lanes), lanes


class _Planner:
    def __init__(self, function: Function, kernel: Function, given: Given, grid: tuple[int, int]) -> None:
        self._function, self.kernel, self._given = function, kernel, given
        self.groups, self.lanes = grid
        self.width = self.groups * self.lanes
        self.notes: list[str] = []
        self._types = element_types(kernel, given.tables)
        self._by_value = {param.name: param.type for param in function.params if param.type.kind != "ptr"}
        self._steering = {name for name in (*usage.steering(function), *given.tables) if name not in given}
        self._loaded = usage.loaded_buffers(function) | usage.loaded_through(function, given.tables)
        inputs = self._by_value.keys() | self._loaded
        self._guessed = any(name not in given for name in inputs)
        self._fixed = self._fixed_arguments()
        self._extents = self._trial()
        self._open = self._open_inputs()

    def _encode(self, name: str, rows: Bits) -> Bytes:
        """A wrapped function loads its argument from an array, where a vector of three takes four."""
        if self.kernel is not self._function and name in self._by_value:
            rows = np.pad(rows, ((0, 0), (0, (1 << (rows.shape[1] - 1).bit_length()) - rows.shape[1])))
        return to_bytes(rows, self._types[name])

    def _fixed_arguments(self) -> dict[str, Bytes]:
        """Those that are given, and the by-value ones that special values would not suit."""
        rows = dict(self._given.rows)
        for name, type in self._by_value.items():
            if name in self._steering:
                value = min(self.width if self.width > 1 else _TRIP_COUNT, type.scalar.ones >> 1)
                rows[name] = np.full((1, len(type.scalars)), value, np.uint64)
                self.notes.append(f"%{name} is a bound or an index, and was taken to be {value}")
        return self._given.buffers | {name: self._encode(name, each) for name, each in rows.items()}

    def _tame(self, name: str, size: int = 0) -> Bytes:
        """An argument for a trial run, of at least `size` bytes: ones, or 0, 1, 2... for indices."""
        if name in self._fixed:
            return padded(self._fixed[name][:1], size) if size else self._fixed[name][:1]
        scalar = self._types[name]
        count = len(self._by_value[name].scalars) if name in self._by_value else -(-size // scalar.size)
        if name in self._steering:
            step = self._types[self._given.tables[name]].size if name in self._given.tables else 1
            values = np.arange(count, dtype=np.uint64)[None] * step
            return self._encode(name, as_bits(values & scalar.ones >> 1))
        return self._encode(name, np.full((1, count), scalar.format.one if scalar.is_float else 1, np.uint64))

    def _trial(self) -> dict[str, tuple[int, int]]:
        """For each open buffer, the bytes that one run reads and the bytes that it needs."""
        params = self.kernel.params
        buffers = [p.name for p in params if p.name not in self._fixed and p.name not in self._by_value]
        if not buffers:
            return {}
        data = {p.name: self._tame(p.name, 8 * self.width * (p.name in buffers)) for p in params}
        run = Draft(self.kernel, self.groups, self.lanes, data, self._guessed, self._given).settle(self._tame)
        extents = {}
        for name in buffers:
            read, needed = run.extents[name] if run else (0, 0)
            if name in self._loaded and not read:
                # The loads are on a path that the trial did not take.
                read = self.width * self._types[name].size
            extents[name] = read, max(read, needed)
        return extents

    def _open_inputs(self) -> dict[str, _Open]:
        used, found = {name for each in self._function.instructions for name in each.uses}, {}
        used |= self._loaded
        for param in self._function.params:
            if param.name in self._fixed or param.name in self._steering or param.name not in used:
                continue
            scalar = self._types[param.name]
            if param.type.kind != "ptr":
                found[param.name] = _Open(param.type.scalar, 1, len(param.type.scalars))
            elif elements := -(-self._extents[param.name][0] // scalar.size):
                rows = min(elements, self.width)
                width = -(-elements // rows)
                found[param.name] = _Open(scalar, *((rows, width) if width <= _WIDEST_ROW else (elements, 1)))
        return found

    @property
    def _lone_rows(self) -> int:
        """If all that is open is one 16-bit scalar, how many of its values a run takes; else 0."""
        shapes = [(each.scalar.width, each.width) for each in self._open.values()]
        return next(iter(self._open.values())).rows if shapes == [(16, 1)] else 0

    @property
    def starves_sweep(self) -> bool:
        """Whether a lone 16-bit input is shared by so many lanes that not every pattern would fit."""
        return 0 < self._lone_rows < self.width * _PATTERNS // _MOST_LANES

    def _draws(self) -> int:
        """Runs of drawn inputs, for each row of the given ones."""
        rows = [each.rows for each in self._open.values()]
        if not rows:
            return 1
        target = _PATTERNS if self._lone_rows else _LOOP_ROWS if usage.has_loop(self._function) else _ROWS
        wanted = max(-(-target // max(rows)), -(-_UNIFORM_ROWS // min(rows)))
        # A long kernel on too many lanes would be taken for an endless one.
        lanes = min(_MOST_LANES, limits.LANE_STEPS // sum(1 for _ in self.kernel.instructions))
        sizes = [needed for _, needed in self._extents.values()] + [d.shape[1] for d in self._fixed.values()]
        lds = sum(each.type.size for each in self.kernel.used_globals) + (self._given.lds_bytes or 0)
        room = min(lanes // self.width, _MOST_BYTES // max([1, lds * self.groups, *sizes]))
        return max(min(wanted, room // self._given.count), 1)

    def _draw(self, runs: int) -> dict[str, Bytes]:
        """Inputs with equally many rows go lane by lane together, and so are crossed with each other."""
        constants: dict[Type, list[int]] = {}
        for value in (
            o for each in self._function.instructions for o in each.operands if isinstance(o, Const)
        ):
            constants.setdefault(value.type.scalar, []).extend(
                e for e in value.elements if isinstance(e, int)
            )
        drawn = {}
        for rows in {each.rows for each in self._open.values()}:
            group = {name: each for name, each in self._open.items() if each.rows == rows}
            scalars = [each.scalar for each in group.values() for _ in range(each.width)]
            columns = iter(crossed(scalars, runs * rows, constants))
            for name, each in group.items():
                table = np.stack([next(columns) for _ in range(each.width)], axis=1)
                drawn[name] = self._encode(name, table.reshape(runs, -1))
        if drawn:
            names = ", ".join(f"%{name}" for name in self._open)
            swept = runs * self._lone_rows >= _PATTERNS
            self.notes.append(
                f"{names} takes every bit pattern" if swept else f"special values were chosen for {names}"
            )
        return drawn

    def plan(self) -> Launch:
        draft = Draft(self.kernel, self.groups, self.lanes, dict(self._fixed), self._guessed, self._given)
        draws = self._draws()
        for name, data in self._fixed.items():
            if len(data) > 1:
                draft.data[name] = np.repeat(data, draws, axis=0)
        for name, data in self._draw(draws).items():
            draft.data[name] = np.tile(data, (self._given.count, 1))
            draft.drawn[name] = self._open[name].rows, data.shape[1] // self._open[name].rows
        for name in (param.name for param in self.kernel.params if param.name not in draft.data):
            read, needed = self._extents.get(name, (0, 0))
            draft.data[name] = padded(self._tame(name, read), needed) if needed else self._tame(name)
            if name in self._given.tables:
                self.notes.append(f"%{name} was filled with pointers to one element after another")
            elif name in self._steering:
                self.notes.append(f"%{name} holds bounds or indices, and was filled with 0, 1, 2...")
        if self.kernel is not self._function and len(self._by_value) == len(self._function.params):
            self._fold(draft)
        self._fit(draft)
        if draft.lds_bytes:
            self.notes.append(f"the dynamic LDS was taken to be {draft.lds_bytes:,} bytes")
        return draft.launch()

    def _fold(self, draft: Draft) -> None:
        """Turn runs of one lane into lanes of one run. The first rows repeat to fill the last workgroup."""
        draft.lanes = min(runs := draft.runs, GROUP_LANES)
        draft.groups = -(-runs // draft.lanes)
        rows = np.arange(draft.groups * draft.lanes)
        for name, data in draft.data.items():
            draft.data[name] = (
                data[rows % len(data)].reshape(1, -1) if name in self._by_value else data[:, :0]
            )
        draft.drawn = {name: (len(rows), size) for name, (_, size) in draft.drawn.items()}

    def _fit(self, draft: Draft) -> None:
        """Give each buffer room for all its accesses, and no more than that."""
        sizes = {name: data.shape[1] for name, data in draft.data.items()}
        if not (run := draft.settle()):
            return
        if draft.avoided:
            self.notes.append("values on which the behaviour is undefined were left out")
        for name, (_, extent) in run.extents.items():
            draft.data[name] = draft.data[name][:, : max(sizes[name], extent)]
            if name in self._given and extent > -(-sizes[name] // 4) * 4:
                self.notes.append(
                    f"%{name} is accessed past its end, and was padded with zeros to {extent} bytes"
                )
