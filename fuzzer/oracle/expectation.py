"""What the oracle expects of a launch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Mask
from fuzzer.launch import Bytes
from fuzzer.oracle.graph import blurred, unclear
from fuzzer.oracle.lanes import Index, union
from fuzzer.oracle.memory import Store
from fuzzer.oracle.unordered import UnorderedRows
from fuzzer.oracle.values import Nodes


class Footprint(NamedTuple):
    """For each byte of a buffer, the lane that wrote it last, or -1, and whether that had any freedom."""

    writer: Index
    unclear: Mask


@dataclass(frozen=True, eq=False)
class Expectation:
    buffers: Mapping[str, Bytes]
    """The reference contents of every buffer."""
    written: Mapping[str, Mask]
    """For each buffer that the kernel stores to, the bytes that it may store."""
    stores: Sequence[Store]
    extents: Mapping[str, tuple[int, int]]
    """How many bytes of each buffer the loads span, and how many all accesses do."""
    values: Mapping[str, Nodes]
    """What each name last held."""
    steps: int
    inexact: Sequence[str] = ()
    """What was executed whose results cannot be judged bit for bit."""
    unordered: Mapping[str, UnorderedRows] = field(default_factory=dict)
    hidden: Sequence[Store] = ()
    """The stores of lanes that meet at an address, which the buffers no longer show."""
    doubted: frozenset[str] = frozenset()
    """Which of `llvm.assume` and `noundef` hold in the reference execution, but perhaps not in all."""
    lanes_meet_in_lds: bool = False
    """Whether some store equal bits to one address there."""
    enclosing: bool = False
    """Whether results that have no exact set have enclosures."""
    generous: bool = False
    """A branch was decided by a bound of our own, so that no result is certain to break a rule."""
    emulated: bool = False
    """Whether the emulator gave the meaning of some inline assembly."""
    allocation_dependence: str = ""
    """How some of that depends on register allocation. No result is then the compiler's fault."""

    def arranged(self, buffers: Mapping[str, Bytes]) -> Mapping[str, Bytes]:
        """A device's buffers, with each row whose order is free put in the order of the reference."""
        return {**buffers, **{name: rows.arranged(buffers[name]) for name, rows in self.unordered.items()}}

    def footprint(self, name: str) -> Footprint:
        shape = self.buffers[name].shape
        writer, free = np.full(shape, -1), np.zeros(shape, np.bool_)
        for store in self.stores:
            if store.buffer == name:
                places, column = store.final_bytes()
                writer.flat[places] = store.lanes[column]
                if (lanes := unclear(store.node)) is not None:
                    free.flat[places] = lanes[store.lanes[column]]
        return Footprint(writer, free)

    def without(self, name: str, open_bytes: Mask) -> "Expectation":
        """With every stored value that touches these bytes unjudged."""

        def opened(store: Store) -> Store:
            places, column = store.final_bytes()
            lanes = np.zeros(len(store.node.value.bits), np.bool_)
            lanes[store.lanes[column[open_bytes.flat[places]]]] = True
            return replace(store, node=blurred(store.node, lanes), optional=union((store.optional, lanes)))

        stores = [opened(store) if store.buffer == name else store for store in self.stores]
        written = {**self.written, name: open_bytes | self.written.get(name, False)}
        hidden = [store for store in self.hidden if store.buffer != name]
        return replace(self, stores=stores, written=written, hidden=hidden)
