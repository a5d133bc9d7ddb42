"""All the memory that a kernel can reach, and the way from an address to a place in it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fuzzer import limits
from fuzzer.errors import InputError, Undefined, Unsupported
from fuzzer.floats import Mask
from fuzzer.ir.compound import ALLOCA
from fuzzer.ir.model import Function, Global, Instruction
from fuzzer.ir.ops import WRITES
from fuzzer.ir.types import GLOBAL, LOCAL, PRIVATE, Type, pointer
from fuzzer.launch import Argument, Bytes
from fuzzer.oracle.contention import Contention
from fuzzer.oracle.graph import Node
from fuzzer.oracle.grid import Grid
from fuzzer.oracle.initial_memory import initial_bytes, runtime_bytes
from fuzzer.oracle.lanes import UNDEF, UNSAFE, Index
from fuzzer.oracle.memory import DYNAMIC_LDS, Buffer, Memory, where
from fuzzer.oracle.pointers import OFFSET_BIAS, OFFSET_BITS, start_of, written_through
from fuzzer.oracle.races import Clocks
from fuzzer.oracle.search import Unfollowed, settle
from fuzzer.oracle.shared import Shared

_PREFERRED_ALIGNMENT = 16
"""What LLVM gives a larger variable that states none."""
_ALIASES = {GLOBAL: (pointer(0), pointer(4)), LOCAL: (pointer(0),), PRIVATE: (pointer(0),)}
"""The other pointers that reach each kind of memory."""


class LaneUndefined(Undefined):
    """Undefined behaviour that some lanes' inputs cause, and that other inputs might avoid."""

    def __init__(self, what: str, line: int, lanes: Mask) -> None:
        super().__init__(f"{where(line)}{what}, in lane {lanes.argmax()}")
        self.lanes, self.line = lanes, line


class Tainted(LaneUndefined):
    """A branch or an address that may be poison or undef."""


class Unknowable(LaneUndefined, Unfollowed):
    """A branch or an address that depends on a result that is not judged, and so may be anything."""


class LaneUnsupported(Unsupported):
    """What the oracle cannot follow in some lanes, and that other inputs might avoid."""

    def __init__(self, what: str, lanes: Mask) -> None:
        super().__init__(what)
        self.lanes = lanes


class Region(NamedTuple):
    """A memory, as one argument or global leads to it."""

    memory: Memory
    type: Type = GLOBAL
    promises: tuple[str, ...] = ()
    align: int = 1 << 32
    pointee: str = ""
    addresses: Memory | None = None
    """Beside a stack variable, the pointers in it. Each lies at twice its offset, since all take 64 bits."""


def stack_bytes(kernel: Function) -> int:
    """Of each lane of a lowered kernel, whose variables are all in its first block."""
    return sum(each.pointee.stride for each in kernel.blocks[0].instructions if each.op is ALLOCA)


class Spaces:
    def __init__(self, kernel: Function, grid: Grid, enclosing: bool = False) -> None:
        self._kernel, self._grid, self._enclosing = kernel, grid, enclosing
        if (stack := stack_bytes(kernel)) * grid.count > limits.LAUNCH_STACK_BYTES:
            raise InputError(
                f"{stack:,} bytes of stack in each of {grid.count:,} lanes are past the limit of "
                f"{limits.LAUNCH_STACK_BYTES >> 20} MiB in all"
            )
        self.regions: list[Region] = []
        self.addresses: dict[str, int] = {}
        """Of each buffer and global."""
        for argument in grid.launch.arguments:
            if argument.is_buffer:
                self._add(argument.name, self._buffer(argument))
        self.buffers = [region.memory for region in self.regions]
        for each in kernel.used_globals:
            self._add(each.ref.name, self._variable(each))

    @cached_property
    def clocks(self) -> Clocks:
        return Clocks(self._grid)

    @cached_property
    def _written(self) -> set[str] | None:
        return written_through(self._kernel)

    def _add(self, name: str, region: Region) -> None:
        self.regions.append(region)
        if self._enclosing:
            region.memory.keep_enclosures()
        self.addresses[name] = start_of(len(self.regions))

    def _buffer(self, argument: Argument) -> Region:
        name, data = argument.name, argument.data.copy()
        param = next((each for each in self._kernel.params if each.name == name), None)
        promises = param.attributes if param else ()
        if param and param.type == pointer(4):
            promises += ("readonly",)
        if self._kernel.cooperates and (self._written is None or name in self._written):
            memory: Memory = Shared(name, f"%{name}", data, self.clocks)
        else:
            memory = Buffer(name, f"%{name}", data, self._grid.count)
        return Region(memory, GLOBAL, promises, pointee=argument.pointee)

    def _variable(self, variable: Global) -> Region:
        type, name = variable.type, variable.ref.name
        align = variable.align or max(
            type.align, _PREFERRED_ALIGNMENT if type.size > _PREFERRED_ALIGNMENT else 1
        )
        if not variable.elements:
            return Region(self._lds(name, type.size) if type.size else self._dynamic_lds, LOCAL, (), align)
        if not variable.writable:
            return self._table(name, *initial_bytes(variable), align)
        runs = self._grid.launch.runs
        if runs * type.size > limits.BUFFER_BYTES:
            raise Unsupported(f"oracle: {type.size:,} bytes of {name} in each of {runs:,} runs")
        data, taint = (np.repeat(each, runs, axis=0) for each in initial_bytes(variable))
        return Region(Shared(name, name, data, self.clocks, taint), GLOBAL, (), align)

    def _table(self, name: str, data: Bytes, taint: Bytes, align: int) -> Region:
        return Region(Shared(name, name, data, self.clocks, taint), GLOBAL, ("readonly",), align)

    def address_of(self, each: Instruction) -> int:
        """Of what an `alloca` makes room for, or of a table that the runtime fills."""
        name = each.name if each.op is ALLOCA else each.op.name
        if name not in self.addresses:
            if each.op is ALLOCA:
                self._add(name, self._stack(each))
            else:
                self._add(name, self._table(name, *runtime_bytes(each.op.short_name, self._grid.launch), 8))
        return self.addresses[name]

    def _stack(self, alloca: Instruction) -> Region:
        type, lanes = alloca.pointee, self._grid.count
        data, label = np.zeros((lanes, type.stride), np.uint8), f"the alloca %{alloca.name}"

        def blank(data: Bytes) -> Shared:
            return Shared(label, label, data, self.clocks, np.full_like(data, UNDEF))

        addresses = blank(np.tile(data, 2)) if self._stores_pointers else None
        return Region(blank(data), PRIVATE, (), alloca.align or type.align, addresses=addresses)

    @cached_property
    def _stores_pointers(self) -> bool:
        return any(
            e.op.name == "store" and e.accessed.scalar.kind == "ptr" for e in self._kernel.instructions
        )

    @cached_property
    def _dynamic_lds(self) -> Shared:
        """Every variable of no size starts at its first byte."""
        return self._lds(DYNAMIC_LDS, self._grid.launch.lds_bytes)

    def _lds(self, name: str, size: int) -> Shared:
        launch = self._grid.launch
        total = launch.lds_bytes + sum(
            each.type.size for each in self._kernel.used_globals if each.space == 3
        )
        if total > limits.LDS_BYTES or total * launch.runs * launch.groups > limits.LAUNCH_LDS_BYTES:
            raise Unsupported(
                f"oracle: {total:,} bytes of LDS in each of {launch.runs * launch.groups:,} workgroups"
            )
        data = np.zeros((launch.runs * launch.groups, size), np.uint8)
        return Shared(name, name, data, self.clocks, np.full_like(data, UNDEF))

    def evenly(self, access: Instruction, address: Node, active: Mask) -> tuple[Buffer, range] | None:
        """The buffer and the offsets, if every lane has bytes of its own there, evenly spaced, aligned and
        in bounds. Any other access is for `places`."""
        if not address.ramp or active is not self._grid.everyone:
            return None
        start, step = address.ramp
        region, type, count = self._region(access, start >> OFFSET_BITS), access.accessed, self._grid.count
        memory, align = region.memory, access.align or type.align
        start, step = (start & (1 << OFFSET_BITS) - 1) - OFFSET_BIAS, step if count > 1 else type.stride
        if not isinstance(memory, Buffer) or region.pointee or type.kind == "ptr" or (start | step) % align:
            return None
        runs, length = memory.data.shape
        fits = runs == 1 and 0 < type.size <= step and 0 <= start <= length - step * (count - 1) - type.size
        return (memory, range(start, start + step * count, step)) if fits and align <= region.align else None

    def places(
        self, access: Instruction, address: Node, active: Mask
    ) -> Iterator[tuple[Region, Index, Index]]:
        """The regions that an access reaches, each with the lanes that do and their offsets in it."""
        bits, vague, _ = settled = settle(address, active)
        if vague is not None and (bad := active & settled.tainted(UNSAFE)).any():
            raise Tainted("an address is poison or undef", access.line, bad)
        if any(free is not None and free[active].any() for free in (vague, address.loose)):
            raise Unfollowed("oracle: an address that depends on a free choice")
        lanes, align = np.flatnonzero(active), access.align or access.accessed.align
        addresses = bits[lanes].view(np.int64)
        numbers, offsets = addresses >> OFFSET_BITS, (addresses & (1 << OFFSET_BITS) - 1) - OFFSET_BIAS
        one_region = numbers.min() == numbers.max()
        for number in numbers[:1] if one_region else np.unique(numbers):
            region = self._region(access, int(number))
            if align > region.align or (offsets & align - 1).any():
                raise Undefined(
                    f"{where(access.line)}an address is less aligned than the {access.op.name} says"
                )
            chosen = slice(None) if one_region else numbers == number
            yield region, lanes[chosen], offsets[chosen]

    def _region(self, access: Instruction, number: int) -> Region:
        region = self.regions[number - 1] if 0 < number <= len(self.regions) else None
        space = access.address.type
        if region is None or (space is not region.type and space not in _ALIASES[region.type]):
            raise Undefined(f"{where(access.line)}an address is in none of the buffers")
        writes = access.op in WRITES
        for promise, broken in (("readonly", writes), ("writeonly", access.op.name != "store")):
            if broken and promise in region.promises:
                raise Undefined(f"{where(access.line)}{region.memory.label} is {promise}")
        if writes and region.pointee:
            raise Unsupported("oracle: a write to a table of pointers")
        return region

    def contention(self) -> dict[str, Contention]:
        """By name, the memories in which the order of atomics may have decided something."""
        shared = {region.memory for region in self.regions if isinstance(region.memory, Shared)}
        return {each.name: found for each in shared if (found := each.atomic_log.contention())}

    def check_aliasing(self) -> None:
        """A table is a second way to a buffer, which `noalias` promises that nothing writes."""
        for name in filter(None, (region.pointee for region in self.regions)):
            region = self.regions[(self.addresses[name] >> OFFSET_BITS) - 1]
            if (
                name in self._kernel.used
                and "noalias" in region.promises
                and region.memory.written() is not None
            ):
                raise Undefined(f"%{name} is noalias, but it is written and a table points into it")
