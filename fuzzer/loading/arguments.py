"""The argument values that a file's directives and `--arg` give."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import prod

import numpy as np

from fuzzer import limits
from fuzzer.errors import InputError
from fuzzer.floats import Bits, SmallFormat, as_bits
from fuzzer.ir.attributes import declared_lanes
from fuzzer.ir.data import element_types, padded, read_values, to_bytes
from fuzzer.ir.directives import Directives, Listed
from fuzzer.ir.model import Function, Param
from fuzzer.ir.types import I32, Type
from fuzzer.launch import Bytes, Shape
from fuzzer.loading.arrays import Exact, array_values, check_type
from fuzzer.loading.passed import Number

FUZZX_LANES = 256


@dataclass
class GivenArguments:
    buffers: dict[str, Bytes]
    """The contents of pointer parameters, as one run."""
    rows: dict[str, Bits]
    """For by-value parameters, a row of scalars for each value to try."""
    grid: Shape | None = None
    block: Shape | None = None
    tables: Mapping[str, str] = field(default_factory=dict)
    """For each table of pointers, the buffer that they point into."""
    lds_bytes: int | None = None
    sizes: dict[str, int] = field(default_factory=dict)
    """In bytes, of the buffers that must not grow."""
    fp8: Mapping[str, SmallFormat] = field(default_factory=dict)
    """The buffers whose bytes the front end says are floats."""

    @property
    def lengths(self) -> dict[str, int]:
        """In bytes, of each buffer whose contents or size are given."""
        return {name: data.shape[1] for name, data in self.buffers.items()} | self.sizes

    @property
    def scalars(self) -> dict[str, int]:
        """The first value of each by-value parameter."""
        return {name: int(rows[0, 0]) for name, rows in self.rows.items()}

    @property
    def count(self) -> int:
        """The rows are taken side by side, and a single one goes with all."""
        return max(map(len, self.rows.values()), default=1)

    def __contains__(self, name: str) -> bool:
        return name in self.buffers or name in self.rows


def read_given(function: Function, directives: Directives, tables: Mapping[str, str]) -> GivenArguments:
    given = _fuzzx_arguments(function, directives.inputs) if directives.inputs else GivenArguments({}, {})
    given.grid, given.block = directives.grid or given.grid, directives.block or given.block
    given.tables, given.lds_bytes = tables, directives.lds_bytes
    types, size = element_types(function, tables), 0
    for param in function.params:
        if listed := directives.arguments.get(param.name):
            if isinstance(listed, Number) and param.type.kind == "ptr":
                raise InputError(f"{listed.source}: it is a buffer, and takes an array, not a number")
            scalar, values = _read(listed, types[param.name], param.type.kind != "ptr" or bool(param.element))
            if (size := size + values.size * scalar.size) > limits.LAUNCH_BYTES:
                raise InputError(f"{listed.source}: the arguments take over {limits.LAUNCH_BYTES >> 20} MiB")
            if param.type.kind == "ptr":
                given.buffers[param.name] = to_bytes(values[None], scalar)
            else:
                given.rows[param.name] = _rows(param, scalar, values, listed.source)
        if param.name in directives.sizes:
            _set_size(given, param, directives.sizes[param.name], types[param.name])
    counts = {name: len(rows) for name, rows in given.rows.items() if len(rows) > 1}
    if len(set(counts.values())) > 1:
        found = ", ".join(f"%{name} has {count}" for name, count in counts.items())
        raise InputError(f"by-value arguments need the same number of values, or one each; {found}")
    return given


def shown(name: str) -> str:
    """As `--arg` takes it."""
    return re.sub(r"^_(?=[0-9]+$)", "", name)


def _set_size(given: GivenArguments, param: Param, elements: int, scalar: Type) -> None:
    size, what = elements * scalar.size, f"the size of %{param.name}"
    if param.type.kind != "ptr":
        raise InputError(f"{what}: it is no buffer; give its value with --arg")
    if size > limits.BUFFER_BYTES:
        raise InputError(f"{what}: a buffer takes at most {limits.BUFFER_BYTES >> 20} MiB")
    if (data := given.buffers.get(param.name)) is not None:
        if data.size > size:
            raise InputError(f"{what}: its values take more than {elements:,} elements of {scalar}")
        given.buffers[param.name] = padded(data, size)
    given.sizes[param.name] = size


def _read(listed: Listed, scalar: Type, is_declared: bool = False) -> tuple[Type, Bits]:
    try:
        if isinstance(listed, Exact):
            check_type(listed, scalar, is_declared)
        if listed.array is not None:
            return array_values(listed.array, listed.text, scalar)
        return read_values(listed.text, scalar)
    except InputError as error:
        raise InputError(f"{listed.source}: {error}") from None


def _rows(param: Param, scalar: Type, values: Bits, source: str) -> Bits:
    width = len(param.type.scalars)
    if scalar.width != param.type.scalar.width or len(values) % width:
        raise InputError(f"{source}: these are not whole values of {param.type}")
    if len(values) // width > limits.LAUNCH_LANES:
        raise InputError(f"{source}: a by-value argument takes at most {limits.LAUNCH_LANES:,} values")
    return values.reshape(-1, width)


def _fuzzx_arguments(kernel: Function, inputs: Listed) -> GivenArguments:
    """FuzzX's convention: `in` holds the n words, `out` as many zeros, and each word gets a lane. A
    workgroup has 256, unless the kernel promises otherwise."""
    kinds = ["ptr" if param.type.kind == "ptr" else param.type.text for param in kernel.params]
    if kinds not in (["ptr", "ptr"], ["ptr", "ptr", "i32"]):
        raise InputError(
            f"{inputs.source} needs a kernel of (in, out) or (in, out, i32 n); others take RUN-ARG"
        )
    scalar, values = _read(inputs, I32)
    data = padded(to_bytes(values[None], scalar))
    words = data.size // I32.size
    if words > limits.LAUNCH_LANES:
        raise InputError(f"{inputs.source}: there are {words:,} words; the limit is {limits.LAUNCH_LANES:,}")
    least, most = declared_lanes(kernel.attributes) or (1, FUZZX_LANES)
    block = kernel.block or (min(max(least, min(most, FUZZX_LANES), 1), limits.WORKGROUP_LANES), 1, 1)
    source, result, *count = (param.name for param in kernel.params)
    return GivenArguments(
        {source: data, result: np.zeros_like(data)},
        {name: as_bits([[words]]) for name in count},
        (-(-words // prod(block)), 1, 1),
        block,
    )
