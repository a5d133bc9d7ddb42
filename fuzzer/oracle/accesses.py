"""Loads, stores and atomics: from whole values and addresses to scalars in a memory."""

from functools import cached_property, partial

import numpy as np

from fuzzer.errors import Unsupported
from fuzzer.floats import Mask
from fuzzer.ir.model import Function, Instruction
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import I1, I64, Type, integer
from fuzzer.oracle.atomics import is_inexact
from fuzzer.oracle.between_lanes import fixed
from fuzzer.oracle.graph import Node, apply, blurred, constant, enclosure_of, flag, select
from fuzzer.oracle.grid import Grid
from fuzzer.oracle.lanes import MAY_BE_UNDEF, Index, Lanes, repacked, unchanged
from fuzzer.oracle.memory import Memory
from fuzzer.oracle.pointers import used_as_numbers
from fuzzer.oracle.scalars import exact
from fuzzer.oracle.schedules import Schedule
from fuzzer.oracle.shared import Shared
from fuzzer.oracle.spaces import Region, Spaces
from fuzzer.oracle.values import Nodes


def in_memory(type: Type) -> Type:
    """The scalar of a type that is laid out as whole bytes, one element after another."""
    scalar = type.scalar
    packed = type.kind == "vector" and scalar.width % 8
    if scalar.kind not in ("int", "float") or packed or scalar.size != scalar.align:
        raise Unsupported(f"oracle: {type} in memory")
    return scalar


class Accesses:
    def __init__(self, kernel: Function, grid: Grid, spaces: Spaces, schedule: Schedule) -> None:
        self._kernel, self._grid, self._spaces, self._schedule = kernel, grid, spaces, schedule
        self.inexact: dict[str, None] = {}
        """The float atomics that have run, and any use of an address as a number."""

    @cached_property
    def _numbers(self) -> set[str]:
        return used_as_numbers(self._kernel)

    def _joined(self, lanes: Index, new: Nodes, old: Nodes) -> Nodes:
        """The results from one more of the memories that an access reaches."""
        if not old:
            return new
        return [select(flag(self._grid.mask(lanes)), *pair) for pair in zip(new, old, strict=True)]

    def load(self, load: Instruction, address: Node, active: Mask) -> Nodes:
        if even := self._spaces.evenly(load, address, active):
            return even[0].load_evenly(load, in_memory(load.type), even[1])
        nodes: Nodes = []
        for region, lanes, offsets in self._spaces.places(load, address, active):
            is_pointer = load.type.scalar.kind == "ptr"
            if is_pointer and region.addresses:
                nodes = self._joined(lanes, self._pointers(load, region, lanes, offsets), nodes)
                continue
            if is_pointer and not region.pointee:
                cure = ", which is no table (RUN-POINTERS)" if region.memory in self._spaces.buffers else ""
                raise Unsupported(f"oracle: a pointer in {region.memory.label}{cure}")
            scalar = I64 if is_pointer and load.type.scalar.width == 64 else in_memory(load.type)
            starts = range(0, load.type.size, scalar.size)
            loaded = [region.memory.load(scalar, lanes, offsets + start, load.line) for start in starts]
            if region.pointee:
                loaded = [self._from_table(load, region, each, offsets) for each in loaded]
            nodes = self._joined(lanes, loaded, nodes)
        return nodes

    def _pointers(self, load: Instruction, stack: Region, lanes: Index, offsets: Index) -> Nodes:
        assert stack.addresses
        type, found = load.type.scalar, []
        for at in (offsets + start for start in range(0, load.type.size, type.size)):
            stack.memory.peek(integer(type.width), lanes, at, load.line)  # for its check of the bounds
            found.append(apply(type, unchanged, [stack.addresses.load(I64, lanes, 2 * at, load.line)]))
        return found

    def _from_table(self, load: Instruction, table: Region, offset: Node, places: Index) -> Node:
        """An entry is an address. Any other view of its bits is vague."""
        is_number = load.type.scalar.kind != "ptr" and (offset.type != I64 or load.name in self._numbers)
        if is_number or (places % I64.size).any():
            return blurred(offset, np.ones(self._grid.count, np.bool_))
        return Node(
            load.type.scalar, Lanes(offset.value.bits + np.uint64(self._spaces.addresses[table.pointee]))
        )

    def as_number(self, cast: Instruction, pointer: Node) -> Node:
        type = cast.type.scalar
        node = apply(type, partial(repacked, [0], type.ones), [pointer])
        is_address = (
            type == I64 and cast.operands[0].type.scalar.width == 64 and cast.name not in self._numbers
        )
        if is_address:
            return node
        self.inexact["the bits of an address"] = None
        return blurred(node, np.ones(self._grid.count, np.bool_))

    def store(
        self, store: Instruction, value: Nodes, address: Node, active: Mask, gate: Node, adrift: Node | None
    ) -> None:
        """`gate` is where it happens, and `adrift` where what it stores is not judged."""
        is_pointer = store.accessed.scalar.kind == "ptr"
        scalar = integer(store.accessed.scalar.width) if is_pointer else in_memory(store.accessed)
        is_simple = not is_pointer and not adrift and gate.loose is None
        if is_simple and (even := self._spaces.evenly(store, address, active)):
            even[0].store_evenly(store, value, even[1])
            return

        def put(memory: Memory, element: int, node: Node, lanes: Index, at: Index) -> None:
            if gate.loose is not None:
                node = select(gate, node, memory.peek(node.type, lanes, at, store.line))
            if adrift:
                unknown = constant(node.type, 0, self._grid.count).value
                unknown = unknown.blurred(self._grid.everyone, node.type.ones, MAY_BE_UNDEF)
                node = select(adrift, Node(node.type, unknown), node)
            memory.store(store, element, node, lanes, at, gate.loose)

        for region, lanes, offsets in self._spaces.places(store, address, active):
            if is_pointer and not region.addresses:
                raise Unsupported(f"oracle: a pointer that is stored to {region.memory.label}")
            for element, node in enumerate(value):
                at = offsets + element * scalar.size
                if not region.addresses:
                    put(region.memory, element, node, lanes, at)
                    continue
                # A pointer's bytes are no known number, and a number's are no known pointer.
                anything = blurred(constant(scalar, 0, self._grid.count), self._grid.everyone)
                put(region.memory, element, anything if is_pointer else node, lanes, at)
                for half in (at, at + scalar.size):
                    put(region.addresses, element, anything, lanes, at + half)
                if is_pointer:
                    put(region.addresses, element, apply(I64, unchanged, [node]), lanes, 2 * at)

    def update(self, atomic: Instruction, operands: Nodes, active: Mask) -> Nodes:
        """`atomicrmw`, `cmpxchg` or an atomic store."""
        type = atomic.accessed
        if in_memory(type) != type or 0 < atomic.align < type.size:
            raise Unsupported(f"oracle: an atomic {type} that is a vector, or is not aligned to its size")
        address, *values = operands[::-1] if atomic.op.name == "store" else operands
        bits, term = [fixed(each, active) for each in values], None
        if is_inexact(atomic):
            bits, term = [bits[0].blurred(active, type.ones)], enclosure_of(values[0])
            self.inexact[f"atomicrmw {atomic.predicate}"] = None
        found: Nodes = []
        for region, lanes, offsets in self._spaces.places(atomic, address, active):
            assert isinstance(region.memory, Shared)
            old = region.memory.update(
                atomic, bits, lanes, offsets, self._schedule, atomic.name in self._kernel.used, term
            )
            found = self._joined(lanes, [old], found)
        if atomic.op.name == "cmpxchg":
            return [*found, exact(OPS["icmp"], I1, found[0], values[0], predicate="eq")]
        return found
