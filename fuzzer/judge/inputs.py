"""A launch for a function: what its directives say, and special values for whatever they leave open."""

from collections.abc import Mapping

import numpy as np

from fuzzer import limits
from fuzzer.errors import InputError, Undefined
from fuzzer.floats import Bits, Mask, as_bits
from fuzzer.generate.values import crossed
from fuzzer.ir.case import Directives, Listed
from fuzzer.ir.data import buffer_behind, element_types, from_bytes, padded, read_values, to_bytes
from fuzzer.ir.model import KERNEL, Const, Function, Param
from fuzzer.ir.types import I32, Type
from fuzzer.ir.wrap import GROUP_LANES, wrap
from fuzzer.launch import Argument, Bytes, Launch
from fuzzer.oracle import Expectation, LaneUndefined, OutOfBounds, interpret

_ROWS = 4096
"""Inputs to try, unless a lone 16-bit one can take every pattern."""
_RETRIES = 24

Given = dict[str, tuple[Type, Bits]]


def plan_launch(function: Function, directives: Directives) -> tuple[Function, Launch, list[str]]:
    """The kernel, its launch, and notes on what was assumed."""
    kernel = function if function.convention == KERNEL else wrap(function)
    types = element_types(kernel)
    given = {name: _read(each, types[name]) for name, each in directives.arguments.items() if name in types}
    if directives.inputs:
        given = _in_out_arguments(kernel, directives.inputs) | given
    if kernel is function:
        planner = _Planner(kernel, given, directives.grid or _kernel_grid(kernel, directives, given))
        planner.plan_kernel(grid_is_fixed=bool(directives.grid or given))
    else:
        planner = _Planner(kernel, given, (1, 1))
        planner.plan_function(function)
    return kernel, planner.launch, planner.notes


def _read(listed: Listed, scalar: Type) -> tuple[Type, Bits]:
    try:
        return read_values(listed.text, scalar)
    except InputError as error:
        raise InputError(f"{listed.source}: {error}") from None


def _in_out_arguments(kernel: Function, inputs: Listed) -> Given:
    """FuzzX's convention: `in` holds the n words, and `out` as many zeros."""
    kinds = [param.type.kind if param.type != I32 else "i32" for param in kernel.params]
    if kinds not in (["ptr", "ptr"], ["ptr", "ptr", "i32"]):
        raise InputError(
            f"{inputs.source} needs a kernel of (in, out) or (in, out, i32 n); others take RUN-ARG"
        )
    scalar, values = _read(inputs, I32)
    words = from_bytes(padded(to_bytes(values[None], scalar))[0], I32)
    values_by_position = (words, np.zeros_like(words), as_bits(len(words)))
    return {param.name: (I32, each) for param, each in zip(kernel.params, values_by_position, strict=False)}


def _kernel_grid(kernel: Function, directives: Directives, given: Given) -> tuple[int, int]:
    if directives.inputs:
        return -(-len(given[kernel.params[0].name][1]) // 256), 256
    bounds = (kernel.attributes.get("amdgpu-flat-work-group-size") or "").replace(" ", "").split(",")
    most = min(int(bounds[-1][:9]), limits.WORKGROUP_LANES) if bounds[-1].isdecimal() else 0
    lanes = (most or 256) if kernel.calls("llvm.amdgcn.workitem.id.x") else 1
    return 4 if kernel.calls("llvm.amdgcn.workgroup.id.x") and not given else 1, lanes


class _Planner:
    def __init__(self, kernel: Function, given: Given, grid: tuple[int, int]) -> None:
        self._kernel, self._given, self._types = kernel, given, element_types(kernel)
        self._groups, self._lanes = grid
        self._data: dict[str, Bytes] = {}
        self._drawn: list[str] = []
        """The arguments that hold special values of our choosing."""
        self._row_sizes: dict[str, int] = {}
        """The bytes of each buffer that belong to one lane."""
        self._runs = 1
        self.notes: list[str] = []

    @property
    def launch(self) -> Launch:
        def argument(param: Param) -> Argument:
            data = self._data[param.name]
            if len(data) < self._runs:
                _refuse_past(data.size * self._runs, limits.BUFFER_BYTES, "bytes in a buffer")
                data = np.repeat(data, self._runs, axis=0)
            is_buffer = param.type.kind == "ptr"
            return Argument(param.name, padded(data) if is_buffer else data, is_buffer)

        _refuse_past(self._runs * self._groups * self._lanes, limits.LAUNCH_LANES, "work-items")
        return Launch(self._groups, self._lanes, tuple(map(argument, self._kernel.params)))

    def plan_function(self, function: Function) -> None:
        """A by-value argument's values are rows. Each is a lane of one grid, unless the function takes
        pointers: then each is a run with its own memory."""
        by_value = {param.name: param.type for param in function.params if param.type.kind != "ptr"}
        rows = {name: self._rows_of(name, type) for name, type in by_value.items() if name in self._given}
        if len(by_value) < len(function.params):
            self._data = {name: self._row_bytes(name, each, by_value[name]) for name, each in rows.items()}
            self.plan_kernel(grid_is_fixed=True)
            return
        open_ = {name: type for name, type in by_value.items() if name not in rows}
        count = self._row_count(rows, [s for type in open_.values() for s in type.scalars])
        self._lanes = min(count, GROUP_LANES)
        self._groups = -(-count // self._lanes)
        count = self._groups * self._lanes
        rows |= self._draw({name: list(type.scalars) for name, type in open_.items()}, count)
        self._data = {param.name: np.zeros((1, 0), np.uint8) for param in self._kernel.params}
        for name, each in rows.items():
            repeated = each[np.arange(count) % len(each)]
            self._data[name] = self._row_bytes(name, repeated, by_value[name]).reshape(1, -1)
        self._fit()

    def _rows_of(self, name: str, type: Type) -> Bits:
        scalar, values = self._given[name]
        if scalar.size != type.scalar.size or len(values) % len(type.scalars):
            raise InputError(f"these are not whole values of %{name}, which is {type}")
        return values.reshape(-1, len(type.scalars))

    def _row_bytes(self, name: str, rows: Bits, type: Type) -> Bytes:
        """As an array of the type is laid out: a vector of three takes the room of four."""
        gap = (1 << (rows.shape[1] - 1).bit_length()) - rows.shape[1]
        return to_bytes(np.pad(as_bits(rows & type.scalar.ones), ((0, 0), (0, gap))), self._types[name])

    @staticmethod
    def _row_count(given: Mapping[str, Bits] | Mapping[str, Bytes], open_: list[Type]) -> int:
        counts = {len(rows) for rows in given.values()} - {1}
        if len(counts) > 1:
            raise InputError(f"{' and '.join(given)} need the same number of values, or one each")
        if counts:
            return counts.pop()
        return 1 << 16 if [scalar.width for scalar in open_] == [16] else _ROWS if open_ else 1

    def _draw(self, wanted: Mapping[str, list[Type]], count: int) -> dict[str, Bits]:
        """For each argument, `count` rows of its scalars, crossed with those of all the others."""
        constants: dict[Type, list[int]] = {}
        for value in (o for each in self._kernel.instructions for o in each.operands if isinstance(o, Const)):
            constants.setdefault(value.type.scalar, []).extend(
                e for e in value.elements if isinstance(e, int)
            )
        columns = iter(
            crossed([scalar for scalars in wanted.values() for scalar in scalars], count, constants)
        )
        self._drawn += wanted
        if wanted:
            self.notes.append(f"special values were chosen for {', '.join(f'%{name}' for name in wanted)}")
        return {name: np.stack([next(columns) for _ in scalars], axis=1) for name, scalars in wanted.items()}

    def plan_kernel(self, grid_is_fixed: bool) -> None:
        """A by-value argument's values are runs. Buffers are the same in each run, unless we fill them."""
        params, lanes = self._kernel.params, self._groups * self._lanes
        steering = _steering(self._kernel)
        for param in (param for param in params if param.name not in self._data):
            if param.name in self._given:
                scalar, values = self._given[param.name]
                is_buffer = param.type.kind == "ptr"
                self._data[param.name] = to_bytes(
                    values[None] if is_buffer else self._rows_of(param.name, param.type), scalar
                )
            elif param.name in steering and param.type.kind == "int":
                self._data[param.name] = to_bytes(as_bits([[lanes & param.type.ones]]), param.type)
                self.notes.append(f"%{param.name} bounds or moves accesses, and was taken to be {lanes}")
                grid_is_fixed = True
        open_ = [param for param in params if param.name not in self._data]
        wanted = self._inputs_among(open_, steering)
        count = self._row_count(self._data, [scalar for scalars in wanted.values() for scalar in scalars])
        swept = any(len(data) > 1 for data in self._data.values())
        by_value = any(param.type.kind != "ptr" for param in open_ if param.name in wanted)
        if count == 1 << 16 and by_value and not swept:
            count = min(count * lanes, limits.LAUNCH_LANES)
        elif count > _ROWS and not grid_is_fixed and self._groups > 1:
            self._groups = -(-count // self._lanes)
            lanes = self._groups * self._lanes
        self._runs = count if swept else max(-(-count // lanes), 64 if by_value else 1)
        buffers = {p.name: wanted.pop(p.name) for p in open_ if p.type.kind == "ptr" and p.name in wanted}
        if lanes == 1:
            drawn = self._draw(wanted | buffers, self._runs)
        else:
            drawn = self._draw(wanted, self._runs) | self._draw(buffers, self._runs * lanes)
        for name, rows in drawn.items():
            self._data[name] = to_bytes(rows.reshape(self._runs, -1), self._types[name])
        self._fit()

    def _inputs_among(self, open_: list[Param], steering: set[str]) -> dict[str, list[Type]]:
        """The scalars that each lane reads of each open argument, found by a trial run on ones."""
        used, lanes = (
            {name for each in self._kernel.instructions for name in each.uses},
            self._groups * self._lanes,
        )
        for param in open_:
            scalar = self._types[param.name]
            count = 16 * lanes if param.type.kind == "ptr" else len(param.type.scalars)
            one = scalar.format.one if scalar.is_float else int(param.name not in steering)
            self._data[param.name] = to_bytes(np.full((1, count), one, np.uint64), scalar)
        saved = dict(self._data)
        self._data = {name: data[:1] for name, data in saved.items()}
        trial = self._run_padded() if any(param.type.kind == "ptr" for param in open_) else None
        self._data, wanted = saved, {}
        for param in open_:
            scalar = self._types[param.name]
            if param.type.kind != "ptr":
                wanted |= {param.name: list(param.type.scalars)} if param.name in used else {}
                continue
            self._data[param.name] = np.zeros((1, 0), np.uint8)
            if trial and (read := trial.extents[param.name][0]) and param.name not in steering:
                wanted[param.name] = [scalar] * -(-read // (scalar.size * lanes))
        return wanted

    def _run_padded(self) -> Expectation | None:
        """Run the oracle, growing buffers with zeros until every access fits, and avoiding drawn inputs
        that are undefined. None if it stays undefined, which judging will report."""
        for _ in range(_RETRIES + 8 * len(self._data)):
            launch = self.launch
            try:
                return interpret(self._kernel, launch)
            except OutOfBounds as short:
                data = self._data[short.buffer]
                if short.needed * self._runs > limits.BUFFER_BYTES // 2:
                    return None
                self._data[short.buffer] = padded(data, 2 * short.needed)
            except LaneUndefined as fault:
                if not self._drawn or fault.lanes.all():
                    return None
                self._avoid(fault.lanes)
            except Undefined:
                return None
        return None

    def _avoid(self, bad: Mask) -> None:
        """Give the bad lanes the drawn inputs of a good one."""
        good, lanes = int(bad.argmin()), self._groups * self._lanes
        for name in self._drawn:
            data = self._data[name] = self._data[name].copy()
            if name in self._row_sizes:
                rows = data[:, : self._row_sizes[name] * lanes].reshape(len(bad), -1)
                rows[bad] = rows[good]
                data[:, : self._row_sizes[name] * lanes] = rows.reshape(len(data), -1)
            else:
                data[bad.reshape(len(data), -1).any(axis=1)] = data[good // lanes]
        note = "special values on which the behaviour is undefined were left out"
        self.notes += [note] * (note not in self.notes)

    def _fit(self) -> None:
        """Give each buffer room for all its accesses, and no more than that."""
        lanes, buffers = (
            self._groups * self._lanes,
            [p.name for p in self._kernel.params if p.type.kind == "ptr"],
        )
        sizes = {name: self._data[name].shape[1] for name in buffers}
        self._row_sizes = {name: size // lanes for name, size in sizes.items()}
        if not (run := self._run_padded()):
            return
        for name, size in sizes.items():
            extent = run.extents[name][1]
            self._data[name] = padded(self._data[name][:, : max(size, extent)])
            if name in self._given and extent > -(-size // 4) * 4:
                self.notes.append(
                    f"%{name} is accessed past its end, and was padded with zeros to {extent} bytes"
                )


def _steering(kernel: Function) -> set[str]:
    """Integer parameters, and buffers of integers, that decide addresses or bound a loop or the grid.
    Special values in those would only leave the buffers or never end."""
    indices = [
        name for each in kernel.instructions if each.op.name == "getelementptr" for name in each.uses[1:]
    ]
    in_addresses = kernel.slice(indices, lambda each: each.type.is_int and each.op.name != "load")
    found = set(in_addresses)
    for name in in_addresses:
        if (each := kernel.definitions.get(name)) and each.op.name == "load" and each.uses:
            found.add(buffer_behind(kernel, each.uses[0]))
    for each in (each for each in kernel.instructions if each.op.name == "icmp"):
        names = kernel.slice(each.uses, lambda other: other.type.is_int and other.op.name != "load")
        sources = (kernel.definitions[name] for name in names if name in kernel.definitions)
        if any(source.op.name == "phi" or not source.operands for source in sources):
            found |= names
    return found


def _refuse_past(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise InputError(f"these arguments need {amount:,} {what}; the limit is {limit:,}")
