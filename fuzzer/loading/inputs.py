"""A function's arguments on one grid: what is given, and special values for whatever is left open.

Every function is planned in the same way. Each value of a by-value argument is a run of the grid, and a
plain function's grid is one lane. Last, the runs of a plain function that takes no pointers are folded
into the lanes of a single grid, which a GPU gets through in one launch.
"""

from collections.abc import Mapping
from dataclasses import replace
from math import prod
from typing import NamedTuple

import numpy as np

from fuzzer import limits
from fuzzer.errors import Undefined, Unsupported
from fuzzer.floats import Bits, Format, SmallFormat, as_bits
from fuzzer.generate.inputs import crossed
from fuzzer.ir.case import Chosen
from fuzzer.ir.data import element_types, padded, plainly, to_bytes
from fuzzer.ir.model import Function
from fuzzer.ir.types import BFLOAT, Type, vector
from fuzzer.ir.wrap import GROUP_LANES
from fuzzer.launch import Bytes, Launch, Shape
from fuzzer.loading import usage
from fuzzer.loading.arguments import GivenArguments
from fuzzer.loading.hard import HardRows
from fuzzer.loading.ordinary import KINDS, ordinary, sprinkled
from fuzzer.loading.sizes import Size, choose_sizes
from fuzzer.loading.sketch import Sketch
from fuzzer.loading.trial import Probe, Reach, TrialLaunch
from fuzzer.loading.values import (
    CALM_RUNS,
    calmed,
    mentioned,
    promised_ranges,
    record_in,
    shuffled,
    with_records,
    within,
)
from fuzzer.oracle.enclosing import flags_in, needs_enclosures
from fuzzer.oracle.spaces import stack_bytes
from fuzzer.oracle.values import Nodes

_ROWS = 4096
"""Inputs to try, unless a lone 16-bit one can take every pattern."""
_LOOP_ROWS = 512
"""Fewer where there is a loop, since the oracle's memory grows with lanes times steps."""
_HARD_SHARES = 2
"""An operation that rounds gets `_ROWS` more. Several that read the same inputs share so many times that."""
_PATTERNS = 1 << 16
_UNIFORM_ROWS = 64
"""The least that an input gets when all lanes share it, beside others that differ by lane."""
_MOST_LANES = 1 << 18
_MOST_BYTES = 4 << 20
"""With `_MOST_LANES`, where runs of our own choosing stop being added."""
_MARGIN = 8
"""Special values may take a loop round more often than the trial did."""
_WIDEST_ROW = 64
_MOST_ELEMENTS = 1 << 21
"""That are drawn for one run of a buffer. A longer one repeats them."""
_MODEL_GROUPS = 256
"""A fault in one step of a reduction may show in only a few rows of a hundred."""
_PROBED_LANE_STEPS = 200_000_000
"""Without the oracle there is time for this much work."""
_JUDGED_LANES, _JUDGED_LANE_STEPS = 1 << 16, 20_000_000
"""With it, where to stop short of `_MODEL_GROUPS`."""
_SPECIALS_IN_A_GROUP = 4
_ANY_SIZE = Size(1024, "an integer")
"""Equal sizes and strides suit most kernels, on one workgroup."""
SWEEP_LANES = _MOST_LANES // _PATTERNS


class _Open(NamedTuple):
    """An input that is ours to choose. A run holds `rows` rows of `width` scalars."""

    scalar: Type
    rows: int
    width: int


class InferredLaunch(NamedTuple):
    launch: Launch
    notes: list[str]
    chosen: Chosen
    obstacle: Undefined | Unsupported | None


def _filled_with(scalar: Type, type: Type) -> Type:
    """What an argument is drawn as: the floats that it is the bits of, if a whole number of them fill it."""
    count, rest = divmod(len(type.scalars) * type.scalar.width, scalar.width)
    if rest or scalar == type.scalar:
        return type
    return vector(scalar, count) if count > 1 else scalar


class Planner:
    """Chooses whatever arguments are not given, for one grid."""

    def __init__(
        self,
        function: Function,
        kernel: Function,
        given: GivenArguments,
        grid: Shape,
        block: Shape,
        probe: Probe | None = None,
    ) -> None:
        self._function, self._kernel, self._given = plainly(function), kernel, given
        self._is_wrapped, self._probe = kernel is not function, probe
        self._grid, self._block, self._width = grid, block, prod(grid) * prod(block)
        self._notes: list[str] = []
        self._types = element_types(kernel, given.tables, unpacked=True)
        self._by_value = {param.name: param.type for param in function.params if param.type.kind != "ptr"}
        steps = usage.steering(self._function) | {t: self._types[b].size for t, b in given.tables.items()}
        self._steering = {name: step for name, step in steps.items() if name not in given}
        stored = element_types(kernel, given.tables)
        for name, type in self._by_value.items():
            if name not in given and name not in self._steering and stored[name] == type.scalar:
                self._by_value[name] = _filled_with(self._types[name], type)
            if self._by_value[name] == type:
                self._types[name] = stored[name]
        self._loaded = usage.loaded_buffers(self._function) | usage.loaded_through(
            self._function, given.tables
        )
        self._used = self._function.used | self._loaded
        self._is_bare = bool(probe) and not self._used
        """Whether there is no model, but only the parameters. Then any integer may be a size or an index."""
        if self._is_bare:
            self._used = function.names
            self._steering = {n: step for n, step in usage.any_integer(function).items() if n not in given}
            self._types |= {p.name: BFLOAT for p in function.params if p.type.kind == "ptr" and not p.element}
        self._guessed = any(name not in given for name in self._by_value.keys() | self._loaded)
        self._combines = not self._is_wrapped and (
            usage.shares_data(kernel) or usage.has_loop(self._function)
        )
        """Whether a result may come from many elements."""
        self._like_a_model = (
            bool(probe)
            or usage.is_from_triton(kernel)
            or needs_enclosures(plainly(kernel))
            or (self._combines and "contract" in flags_in(plainly(kernel)))
        )
        """Whether most runs hold ordinary numbers. Enclosures are narrow on those, and not on extremes."""
        self._calmed, self._ranges = False, promised_ranges(self._function)
        self._sketch, self._scalars = Sketch(self._function, grid, block, steps), given.scalars
        self._steps = sum(1 for _ in plainly(kernel).instructions)
        self._fixed = self._fixed_arguments(stored)
        self._obstacle: Undefined | Unsupported | None = None
        self._values: Mapping[str, Nodes] = {}
        """Of the trial that measures the buffers."""
        self._extents = self._measure()
        self._open = self._open_inputs()

    def _format(self, name: str) -> Format | SmallFormat | None:
        """None for integers."""
        scalar = self._types[name]
        return scalar.format if scalar.is_float else self._given.fp8.get(name)

    def _encode(self, name: str, rows: Bits) -> Bytes:
        """A wrapped function loads its argument from an array, where a vector of three takes four."""
        if self._is_wrapped and name in self._by_value:
            rows = np.pad(rows, ((0, 0), (0, (1 << (rows.shape[1] - 1).bit_length()) - rows.shape[1])))
        return to_bytes(rows, self._types[name])

    def _fixed_arguments(self, stored: dict[str, Type]) -> dict[str, Bytes]:
        """Those that are given, and the by-value ones that special values would not suit."""
        rows = dict(self._given.rows)
        names = [name for name in self._by_value if name in self._steering]
        elements = max((size // stored[name].size for name, size in self._given.lengths.items()), default=0)
        sizes = (
            dict.fromkeys(names, _ANY_SIZE)
            if self._is_bare
            else choose_sizes(self._sketch, names, self._scalars, elements)
        )
        for name, (value, role) in sizes.items():
            rows[name] = np.full((1, len(self._by_value[name].scalars)), value, np.uint64)
            self._scalars[name] = value
            self._notes.append(f"%{name} is {role}, and was taken to be {value}")
        return self._given.buffers | {name: self._encode(name, each) for name, each in rows.items()}

    def _tame(self, name: str, size: int = 0) -> Bytes:
        """An argument for a trial run, of at least `size` bytes: ones, or 0, 1, 2... for indices."""
        if name in self._fixed:
            return padded(self._fixed[name][:1], size) if size else self._fixed[name][:1]
        scalar = self._types[name]
        count = len(self._by_value[name].scalars) if name in self._by_value else -(-size // scalar.size)
        if name in self._steering:
            values = np.arange(count, dtype=np.uint64)[None] * self._steering[name]
            return self._encode(name, as_bits(values & scalar.ones >> 1))
        return self._encode(name, np.full((1, count), scalar.format.one if scalar.is_float else 1, np.uint64))

    def _measure(self) -> dict[str, tuple[int, int]]:
        """For each open buffer, the bytes that one run reads and the bytes that it needs."""
        params = self._kernel.params
        buffers = [p.name for p in params if p.name not in self._fixed and p.name not in self._by_value]
        if not buffers:
            return {}
        sizes = dict.fromkeys(buffers, 8 * self._width) | self._given.sizes
        data = {p.name: self._tame(p.name, sizes.get(p.name, 0)) for p in params}
        trial = TrialLaunch(
            self._kernel, self._grid, self._block, data, self._guessed, self._given, self._probe
        )
        run, self._obstacle = trial.settle(self._tame), trial.obstacle
        self._steps = max(self._steps, run.steps if run else 0)
        self._values, extents = run.values if run else {}, {}
        for name in buffers:
            unknown = data[name].shape[1] if self._probe else 0  # the emulator cannot run it, but a GPU may
            read, needed = run.extents[name] if run else (unknown, unknown)
            if name in self._loaded and not read:
                # The loads are on a path that the trial did not take.
                read = self._width * self._types[name].size
            if name in self._given.sizes:
                read, needed = sizes[name] if read else 0, sizes[name]
            extents[name] = read, max(read, needed)
        return extents

    def _open_inputs(self) -> dict[str, _Open]:
        found = {}
        for param in self._function.params:
            if param.name in self._fixed or param.name in self._steering or param.name not in self._used:
                continue
            scalar = self._types[param.name]
            if param.type.kind != "ptr":
                type = self._by_value[param.name]
                found[param.name] = _Open(type.scalar, 1, len(type.scalars))
            elif elements := min(-(-self._extents[param.name][0] // scalar.size), _MOST_ELEMENTS):
                rows = min(elements, self._width)
                width = -(-elements // rows)
                found[param.name] = _Open(scalar, *((rows, width) if width <= _WIDEST_ROW else (elements, 1)))
        return found

    @property
    def _lone_rows(self) -> int:
        """If all that is open is one 16-bit scalar, how many of its values a run takes; else 0."""
        shapes = [(each.scalar.width, each.width) for each in self._open.values()]
        return next(iter(self._open.values())).rows if shapes == [(16, 1)] else 0

    @property
    def _packed_halves(self) -> int:
        """The same for a buffer of which each lane of a kernel takes several. Those may be meant for each
        other, so every pattern comes after the crossed special values, and not in their place."""
        if self._is_wrapped or self._combines or self._lone_rows or len(self._open) != 1:
            return 0
        ((name, each),) = self._open.items()
        return each.rows * each.width if each.scalar.width == 16 and name not in self._by_value else 0

    @property
    def starves_sweep(self) -> bool:
        """Whether a lone 16-bit input is shared by so many lanes that not every pattern would fit."""
        return 0 < self._lone_rows < self._width * _PATTERNS // _MOST_LANES

    def _draws(self) -> tuple[int, int]:
        """For each row of the given inputs: runs of special values, and runs of ordinary ones."""
        rows = [each.rows for each in self._open.values()]
        if not rows:
            return 1, 0
        target = _PATTERNS if self._lone_rows else _LOOP_ROWS if usage.has_loop(self._function) else _ROWS
        uniform = _UNIFORM_ROWS // (CALM_RUNS if self._combines else 1)
        wanted = max(-(-target // max(rows)), -(-uniform // min(rows)), CALM_RUNS if self._combines else 0)
        if self._packed_halves:
            wanted += -(-_PATTERNS // self._packed_halves)
        room = self._room()
        if not self._like_a_model or not any(map(self._format, self._open)):
            return min(wanted, room), 0
        runs = 0 if self._is_wrapped else -(-_MODEL_GROUPS // prod(self._grid))
        if not self._probe:
            runs = min(runs, min(_JUDGED_LANES, _JUDGED_LANE_STEPS // self._steps) // self._width)
        if self._combines or self._is_bare:
            runs = min(max(runs, KINDS + 1), room)
            special = -(-runs // (KINDS + 1)) if runs > 2 else 0
        else:
            special = min(wanted, room - min(KINDS, -(-room // 2)))
            runs = min(max(runs, 3 * special, special + KINDS), room)
        return special, runs - special

    def _room(self) -> int:
        """For how many runs."""
        # A long kernel on too many lanes would be taken for an endless one.
        work = _PROBED_LANE_STEPS if self._probe else limits.LANE_STEPS // (_MARGIN if self._combines else 1)
        lanes = min(_MOST_LANES, work // self._steps)
        sizes = [needed for _, needed in self._extents.values()] + [d.shape[1] for d in self._fixed.values()]
        lds = sum(each.type.size for each in self._kernel.used_globals) + (self._given.lds_bytes or 0)
        lanes = min(lanes, limits.LAUNCH_STACK_BYTES // max(stack_bytes(plainly(self._kernel)), 1))
        room = min(lanes // self._width, _MOST_BYTES // max([1, lds * prod(self._grid), *sizes]))
        return max(room // self._given.count, 1)

    def _draw(self, special: int, plain: int) -> dict[str, Bytes]:
        """Inputs with equally many rows go lane by lane together, and so are crossed with each other."""
        constants, drawn, runs = mentioned(self._function), {}, max(special, 1)
        swept = special * self._lone_rows >= _PATTERNS or special * self._packed_halves > _PATTERNS + _ROWS
        for rows in {each.rows for each in self._open.values()}:
            group = {name: each for name, each in self._open.items() if each.rows == rows}
            scalars = [each.scalar for each in group.values() for _ in range(each.width)]
            columns = iter(crossed(scalars, runs * rows, constants))
            for name, each in group.items():
                table = np.stack([next(columns) for _ in range(each.width)], axis=1).reshape(runs, -1)
                table = self._mixed(name, table, swept)
                drawn[name] = self._encode(name, self._with_ordinary(name, table, special, plain, swept))
                may_be_structs = name not in self._by_value and not usage.is_from_triton(self._kernel)
                if may_be_structs and (record := record_in(self._sketch, name, self._scalars)):
                    drawn[name] = with_records(drawn[name], record, constants)
        names = ", ".join(f"%{name}" for name in self._open)
        if swept:
            self._notes.append(f"{names} takes every bit pattern")
        elif plain:
            some = f", and special values in {special} of the {special + plain} runs" if special else ""
            self._notes.append(f"{names} got ordinary numbers at several scales{some}")
        elif drawn:
            self._notes.append(f"special values were chosen for {names}")
        return drawn

    def _with_ordinary(self, name: str, table: Bits, special: int, plain: int, swept: bool) -> Bits:
        fmt, is_buffer = self._format(name), name not in self._by_value
        if not plain or not fmt:
            return table[np.arange(special + plain) % len(table)]
        # The ordinary runs come last, and start with the first scale.
        numbers = np.roll(ordinary(name, fmt, special + plain, table.shape[1], is_buffer), special, 0)
        if special and not (self._combines and not swept):
            numbers[:special] = table
        elif special and is_buffer:
            numbers[:special] = sprinkled(numbers[:special], table, _SPECIALS_IN_A_GROUP * prod(self._grid))
        return numbers

    def _mixed(self, name: str, table: Bits, swept: bool) -> Bits:
        if swept and self._packed_halves:
            table.flat[-_PATTERNS:] = np.arange(_PATTERNS, dtype=np.uint64)
        if name in self._ranges and self._types[name].is_int:
            return within(table, self._ranges[name], self._types[name])
        if not self._combines or not self._types[name].is_float:
            return table
        self._calmed |= not swept
        if swept:
            return shuffled(table)
        return table if self._like_a_model else calmed(table, self._types[name])

    def _with_hard_runs(self, drawn: dict[str, Bytes], special: int, plain: int) -> dict[str, Bytes]:
        """More runs, for the operations that round. They are few beside ordinary ones, since enclosures are
        wide at the ends of a format."""
        draws, room = special + plain, self._room() - special - plain
        if self._combines or not self._values or room <= 0 or special * self._lone_rows >= _PATTERNS:
            return drawn
        free = [name for name in drawn if not (name in self._ranges and self._types[name].is_int)]
        hard = HardRows(plainly(self._kernel), free, self._values, self._width)
        if not hard.rounds:
            return drawn
        rows = _LOOP_ROWS if usage.has_loop(self._function) else _ROWS * min(hard.rounds, _HARD_SHARES)
        runs = max(-(-rows // max(each.rows for each in self._open.values())), special // 4)
        runs = min(runs, room, -(-draws // 4) if plain else room)
        order = np.concatenate([np.arange(draws), ~np.arange(runs) % draws])
        drawn = {name: data[order] for name, data in drawn.items()}
        hard.write(drawn, runs)
        self._notes.append(f"some inputs were made to be hard for {', '.join(hard.operations)}")
        return drawn

    def plan(self) -> InferredLaunch:
        trial = TrialLaunch(
            self._kernel, self._grid, self._block, dict(self._fixed), self._guessed, self._given, self._probe
        )
        special, plain = self._draws()
        drawn = self._draw(special, plain)
        full = {name: self._in_full(name, data) for name, data in drawn.items()}
        full = self._with_hard_runs(full, special, plain)
        draws = max(map(len, full.values()), default=special + plain)
        for name, data in self._fixed.items():
            if len(data) > 1:
                trial.data[name] = np.repeat(data, draws, axis=0)
        for name, data in drawn.items():
            trial.data[name] = np.tile(full[name], (self._given.count, 1))
            trial.drawn[name] = self._open[name].rows, data.shape[1] // self._open[name].rows
            if (size := self._given.sizes.get(name, data.shape[1])) < data.shape[1]:
                trial.data[name] = trial.data[name][:, :size]
                del trial.drawn[name]
        for name in (param.name for param in self._kernel.params if param.name not in trial.data):
            read, needed = self._extents.get(name, (0, 0))
            trial.data[name] = padded(self._tame(name, read), needed) if needed else self._tame(name)
            if name in self._given.tables:
                self._notes.append(f"%{name} was filled with pointers to one element after another")
            elif name in self._steering:
                counted = ", ".join(str(number * self._steering[name]) for number in range(3))
                self._notes.append(f"%{name} holds bounds or indices, and was filled with {counted}...")
        if is_folded := self._is_wrapped and len(self._by_value) == len(self._function.params):
            self._fold(trial)
        if not self._probe or self._given.buffers:
            self._fit(trial)
        else:
            trial.obstacle = self._obstacle
        if not self._is_wrapped:
            self._note_buffers(trial)
        if trial.lds_bytes:
            self._notes.append(f"the dynamic LDS was taken to be {trial.lds_bytes:,} bytes")
        guessed = tuple(p.name for p in self._function.params if p.name in self._steering)
        widths = {p.name: p.type.scalar.width for p in self._function.params if p.name in self._by_value}
        chosen = Chosen(tuple(self._open), guessed, is_folded, widths)
        return InferredLaunch(trial.launch(), self._notes, chosen, trial.obstacle)

    def _in_full(self, name: str, drawn: Bytes) -> Bytes:
        read, needed = self._extents.get(name, (0, 0))
        if drawn.shape[1] < read:
            drawn = np.tile(drawn, -(-read // drawn.shape[1]))[:, :read]
        # With a probe, no later trial makes room for stores past what is read.
        return padded(drawn, needed) if self._probe and drawn.shape[1] < needed else drawn

    def _note_buffers(self, trial: TrialLaunch) -> None:
        used, known = self._used | set(self._given.tables.values()), self._given.lengths
        names = [p.name for p in self._function.params if p.type.kind == "ptr" and p.name not in known]
        if shapes := [
            f"%{name} = {trial.data[name].shape[1] // self._types[name].size} x {self._types[name]}"
            for name in names
            if name in used
        ]:
            self._notes.append(f"the buffers were taken to be {', '.join(shapes)}")
        if unused := [f"%{name}" for name in names if name not in used]:
            self._notes.append(f"nothing uses {', '.join(unused)}")

    def _fold(self, trial: TrialLaunch) -> None:
        """Turn runs of one lane into lanes of one run. The first rows repeat to fill the last workgroup."""
        lanes = min(trial.runs, GROUP_LANES)
        groups = -(-trial.runs // lanes)
        trial.grid, trial.block, rows = (groups, 1, 1), (lanes, 1, 1), np.arange(groups * lanes)
        for name, data in trial.data.items():
            trial.data[name] = (
                data[rows % len(data)].reshape(1, -1) if name in self._by_value else data[:, :0]
            )
        trial.drawn = {name: (len(rows), size) for name, (_, size) in trial.drawn.items()}

    def _settle_calmly(self, trial: TrialLaunch) -> Reach | None:
        """On the runs that hold only small numbers. Lanes that should agree on a maximum, and all store it
        to one place, may disagree over a NaN."""
        fault, first = trial.obstacle, -(-trial.runs * (CALM_RUNS - 1) // CALM_RUNS)
        if not (
            self._calmed and self._given.count == 1 and first < trial.runs and isinstance(fault, Undefined)
        ):
            return None
        data = {name: each[first:] if len(each) > 1 else each for name, each in trial.data.items()}
        if not (run := (calm := replace(trial, data=data, obstacle=None)).settle()):
            return None
        trial.data, trial.lds_bytes, trial.obstacle = calm.data, calm.lds_bytes, None
        self._notes.append(f"only small numbers were kept, since on special values it is undefined: {fault}")
        return run

    def _fit(self, trial: TrialLaunch) -> None:
        """Give each buffer room for all its accesses, and no more than that."""
        sizes = {name: data.shape[1] for name, data in trial.data.items()}
        if not (run := trial.settle() or self._settle_calmly(trial)):
            return
        if trial.avoided:
            self._notes.append(f"values on which {trial.avoided} were left out")
        for name, (_, extent) in run.extents.items():
            trial.data[name] = trial.data[name][:, : max(sizes[name], extent)]
            if name in self._given and extent > -(-sizes[name] // 4) * 4:
                self._notes.append(
                    f"%{name} is accessed past its end, and was padded with zeros to {extent} bytes"
                )
