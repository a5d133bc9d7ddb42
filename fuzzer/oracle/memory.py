"""A memory's reference bytes, and which store and lane last wrote each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from fuzzer.errors import Undefined
from fuzzer.floats import Bits, Mask
from fuzzer.ir.model import Instruction
from fuzzer.ir.types import Type
from fuzzer.launch import Bytes
from fuzzer.oracle.bounds.enclosure import chosen
from fuzzer.oracle.bounds.images import Images
from fuzzer.oracle.bounds.meeting import of_any_sharer
from fuzzer.oracle.graph import (
    Node,
    ancestry,
    apply,
    blurred,
    constant,
    enclosed,
    enclosure_of,
    flag,
    reinterpreted,
    select,
    unclear,
)
from fuzzer.oracle.lanes import UNSPECIFIED, Index, Lanes, filled, repacked, unchanged, words_at

DYNAMIC_LDS = "the dynamic LDS"
_NOBODY, _SEVERAL = -1, -2


class OutOfBounds(Undefined):
    """An access past the end of a memory, which a larger one would make defined."""

    def __init__(self, memory: "Memory", needed: int, line: int) -> None:
        super().__init__(f"{where(line)}an access ends at byte {needed} of {memory.label}, past its end")
        self.buffer, self.needed = memory.name, needed


def where(line: int) -> str:
    return f"line {line}: " if line else ""


@dataclass(eq=False)
class Store:
    """One scalar written by one execution of a store or an atomic."""

    instruction: Instruction
    element: int
    buffer: str
    node: Node
    lanes: Index
    offsets: Index
    """Into the buffer's bytes with all runs end to end; one for each of `lanes`, as is `kept`."""
    kept: Bits
    """The bits that no later store overwrote."""
    places: Index | slice
    """The offsets again. They are a slice for a field that every lane fills in a record of its own."""
    optional: Mask | None = None
    """Among all lanes, those in which some legal execution does not store here."""
    own: Node | None = None
    """Each lane's value, where `node` is less exact because it stands for several lanes."""

    @classmethod
    def whole(
        cls, instruction: Instruction, element: int, buffer: str, node: Node, lanes: Index, offsets: Index
    ) -> "Store":
        kept = filled(node.type.ones, len(lanes))
        return cls(instruction, element, buffer, node, lanes, offsets, kept, offsets)

    def final_bytes(self) -> tuple[Index, Index]:
        """The offset of each byte that was kept, and its lane's position in `lanes`."""
        column, byte = np.nonzero(np.ascontiguousarray(self.kept, "<u8").view(np.uint8).reshape(-1, 8))
        return self.offsets[column] + byte, column

    def read(self, data: Bytes) -> NDArray[np.unsignedinteger]:
        """The words at its offsets, in their own width."""
        return words_at(data, self.node.type.size)[self.places]


class Memory(ABC):
    def __init__(self, name: str, label: str, data: Bytes, lanes: int) -> None:
        """`data` has a row for each copy, and the copies divide the lanes evenly. Messages use `label`."""
        self.name, self.label, self.data = name, label, data
        self.read_extent = self.extent = 0
        """One past the last byte of a run that was read, and that was read or written."""
        self.meetings: Bytes | None = None
        """For each byte, 1 if lanes stored to it in no order. None if no two did."""
        self._lanes = lanes
        self._stores: list[Store] = []
        self._encloses = self._holds_enclosures = False
        self._overlaps = False
        """Whether a byte may have been stored to twice."""
        # These have an entry per byte, and are made when first needed: most buffers are only read.
        self._touched: Bytes | None = None
        self._marked = 0
        self._stamps: Index | None = None
        self._stamped = 0
        """How many of the stores `_stamps` has caught up with, as `_marked` says of `_touched`."""

    def keep_enclosures(self) -> None:
        """From now on, what is loaded has the enclosure of what was stored."""
        self._encloses = True

    @cached_property
    def _images(self) -> Images:
        """First asked for before the first store."""
        return Images(self.data, self._undefined())

    def _undefined(self) -> Mask | None:
        return None

    def _writers(self) -> Index:
        """For each byte, `store * lanes + lane` of its last write. Keeping this up to date is the dearest
        part of a store, and a kernel whose stores stay apart never asks for it."""
        if self._stamps is None:
            self._stamps = np.full(self.data.size, _NOBODY)
        for index, store in enumerate(self._stores[self._stamped :], self._stamped):
            rows = spans(self._stamps, store.node.type.size)
            rows[store.offsets] = (index * self._lanes + store.lanes)[:, None]
        self._stamped = len(self._stores)
        return self._stamps

    def _locate(self, lanes: Index, offsets: Index, size: int, line: int) -> Index:
        """Check offsets within a run's copy of the buffer, and turn them into offsets within the whole."""
        runs, length = self.data.shape
        end = int(offsets.max()) + size
        if offsets.min() < 0:
            raise Undefined(f"{where(line)}an access starts before the beginning of {self.label}")
        if end > length:
            raise OutOfBounds(self, end, line)
        self.extent = max(self.extent, end)
        return offsets if runs == 1 else offsets + lanes // (self._lanes // runs) * length

    def load(self, type: Type, lanes: Index, offsets: Index, line: int) -> Node:
        """The loaded value in `lanes`, and zero elsewhere."""
        places = self._locate(lanes, offsets, type.size, line)
        self.read_extent = max(self.read_extent, int(offsets.max()) + type.size)
        return self._with_enclosure(self._read, type, lanes, places, line)

    def peek(self, type: Type, lanes: Index, offsets: Index, line: int) -> Node:
        """What stays in memory if a store does not happen. Unlike a load, this races with no later store."""
        places = self._locate(lanes, offsets, type.size, line)
        return self._with_enclosure(self._contents, type, lanes, places, line)

    def _with_enclosure(
        self, read: Callable[..., Node], type: Type, lanes: Index, places: Index, line: int
    ) -> Node:
        if not self._holds_enclosures or type.width % 8:
            return read(type, lanes, places, line)
        absent = constant(type, 0, self._lanes)
        node = read(type, lanes, places, line)
        # An older node is the very one that was stored.
        if node.order < absent.order or (unclear(node) is None and self._images.is_exact(type.size, places)):
            return node
        value = self._images.read(type.size, places)
        if len(lanes) < self._lanes:
            here = self._mask(lanes)
            value = chosen(here, ~here, value.take(np.maximum(np.cumsum(here) - 1, 0)), enclosure_of(absent))
        return enclosed(node, value)

    @abstractmethod
    def _read(self, type: Type, lanes: Index, places: Index, line: int) -> Node:
        """The contents, with the access checked for races."""

    @abstractmethod
    def _contents(self, type: Type, lanes: Index, places: Index, line: int) -> Node: ...

    @abstractmethod
    def _place(self, node: Node, lanes: Index, places: Index, line: int) -> tuple[Node, Mask | None]:
        """Check a store for races and write its bits. Returns what stays in memory and, if lanes meet, those
        of `lanes` whose store is in no order with an earlier one."""

    def store(
        self,
        instruction: Instruction,
        element: int,
        node: Node,
        lanes: Index,
        offsets: Index,
        optional: Mask | None = None,
    ) -> None:
        places = self._locate(lanes, offsets, node.type.size, instruction.line)
        images = self._images if self._encloses else None
        left, rivals = self._place(node, lanes, places, instruction.line)
        own = None if left is node else node
        if images:
            left = self._place_enclosure(node, left, lanes, places, rivals)
        store = Store.whole(instruction, element, self.name, left, lanes, places)
        store.optional, store.own = optional, own
        self._keep(store)

    def _place_enclosure(
        self, node: Node, left: Node, lanes: Index, places: Index, rivals: Mask | None
    ) -> Node:
        value = enclosure_of(node).take(lanes)
        if rivals is not None and node.type.width % 8 == 0 and (left is not node or node.enclosure):
            if rivals.any():
                value = chosen(np.ones_like(rivals), rivals, value, self._images.read(node.type.size, places))
            value = of_any_sharer(value, places)
            everywhere = value.take(np.maximum(np.cumsum(here := self._mask(lanes)) - 1, 0)).made_wild(~here)
            left = enclosed(apply(node.type, unchanged, [node]) if left is node else left, everywhere)
        self._images.write(places, value)
        self._holds_enclosures |= left.enclosure is not None
        return left

    def _mask(self, lanes: Index) -> Mask:
        mask = np.zeros(self._lanes, np.bool_)
        mask[lanes] = True
        return mask

    def _keep(self, store: Store) -> None:
        self._stores.append(store)

    def _note_meeting(self, places: Index, size: int) -> None:
        if self.meetings is None:
            self.meetings = np.zeros(self.data.size, np.uint8)
        words_at(self.meetings, size)[places] = (1 << 8 * size) // 0xFF

    def hidden_stores(self) -> list[Store]:
        """Where lanes meet at an address, each one's last store there, but for the one that is judged as
        what stays. Any of them may be that on a GPU. This comes before `final_stores`."""
        if self.meetings is None:
            return []
        found, lane_bytes = [], []
        for index, store in enumerate(self._stores):
            size = store.node.type.size
            if len(columns := np.flatnonzero(words_at(self.meetings, size)[store.offsets])):
                found.append((index, store, columns))
                places = store.offsets[columns, None] + np.arange(size)
                lane_bytes.append((places * self._lanes + store.lanes[columns, None]).ravel())
        every = np.concatenate(lane_bytes)
        _, from_end, counts = np.unique(every[::-1], return_index=True, return_counts=True)
        # A store of what a lane has just loaded may be deleted, which leaves an earlier one its last.
        is_last = np.zeros(len(every), np.bool_)
        is_last[len(every) - 1 - from_end[(counts == 1) | (not self.read_extent)]] = True
        hidden, parts = [], np.split(is_last, np.cumsum(list(map(len, lane_bytes))))
        for (index, store, columns), last in zip(found, parts, strict=False):
            size, lanes, offsets = store.node.type.size, store.lanes[columns], store.offsets[columns]
            kept = store.kept[columns] & (last * np.uint8(0xFF)).view(f"<u{size}")
            chosen = kept > 0
            if store.own is None:
                chosen &= (
                    spans(self._writers(), size)[offsets] != (index * self._lanes + lanes)[:, None]
                ).any(axis=1)
            if store.optional is not None:
                chosen &= ~store.optional[lanes]
            if chosen.any() and not store.instruction.ordering:
                node, lanes, offsets = store.own or store.node, lanes[chosen], offsets[chosen]
                hidden.append(
                    replace(store, node=node, lanes=lanes, offsets=offsets, kept=kept[chosen], places=offsets)
                )
        return hidden

    def _marks(self) -> Bytes:
        """For each byte, 1 if it has been stored to."""
        if self._touched is None:
            self._touched = np.zeros(self.data.size, np.uint8)
        for store in self._stores[self._marked :]:
            size = store.node.type.size
            words_at(self._touched, size)[store.places] = (1 << 8 * size) // 0xFF
        self._marked = len(self._stores)
        return self._touched

    def final_stores(self) -> list[Store]:
        """The stores, cut down to the lanes and bits that are still in memory at the end."""
        if not self._overlaps:
            return self._stores
        writers = self._writers()
        for index, store in enumerate(self._stores):
            size = store.node.type.size
            owned = spans(writers, size)[store.offsets] == (index * self._lanes + store.lanes)[:, None]
            if not owned.all():
                kept = store.kept & (owned * np.uint8(0xFF)).view(f"<u{size}")[:, 0]
                store.lanes, store.offsets, store.kept = (
                    x[kept > 0] for x in (store.lanes, store.offsets, kept)
                )
                store.places = store.offsets
        return [store for store in self._stores if len(store.lanes)]

    def written(self) -> Mask | None:
        return self._marks().view(np.bool_).reshape(self.data.shape) if self._stores else None


class Buffer(Memory):
    """Memory in which nothing orders two lanes' accesses, so that each reads only what it stored itself."""

    def __init__(self, name: str, label: str, data: Bytes, lanes: int) -> None:
        super().__init__(name, label, data, lanes)
        self._loads: list[tuple[Index, Index | range, int]] = []
        self._readers: Index | None = None
        self._fields = bytearray()
        """While the buffer is a record per lane and every store has filled the same fresh fields in each,
        a 1 for each byte of a record that is stored to."""

    @cached_property
    def _everyone(self) -> Index:
        return np.arange(self._lanes)

    def load_evenly(self, load: Instruction, scalar: Type, offsets: range) -> list[Node]:
        """A load by every lane, at offsets that `Spaces.evenly` has checked."""
        size, everyone = scalar.size, self._everyone
        starts = range(0, load.type.size, size)
        if self._stores or scalar.width % 8:
            return [self.load(scalar, everyone, _listed(offsets, start), load.line) for start in starts]
        self.read_extent = max(self.read_extent, offsets[-1] + load.type.size)
        self.extent = max(self.extent, self.read_extent)
        self._loads.append((everyone, offsets, load.type.size))
        words = words_at(self.data, size)
        return [Node(scalar, Lanes(words[_sliced(offsets, start)].astype(np.uint64))) for start in starts]

    def store_evenly(self, instruction: Instruction, nodes: Sequence[Node], offsets: range) -> None:
        """Likewise a store. Fresh fields of a record need none of the bookkeeping of other stores."""
        size, everyone, end = nodes[0].type.size, self._everyone, offsets.start + instruction.accessed.size
        if not self._stores and offsets.step * self._lanes <= self.data.size:
            self._fields = bytearray(offsets.step)
        fields = self._fields
        is_fresh = end <= offsets.step == len(fields) and not any(fields[offsets.start : end])
        if self.read_extent or self._encloses or not is_fresh:
            for element, node in enumerate(nodes):
                self.store(instruction, element, node, everyone, _listed(offsets, element * size))
            return
        fields[offsets.start : end] = b"\1" * (end - offsets.start)
        words, kept = words_at(self.data, size), filled(nodes[0].type.ones, self._lanes)
        for element, node in enumerate(nodes):
            places, listed = _sliced(offsets, element * size), _listed(offsets, element * size)
            words[places] = node.value.bits
            self._stores.append(Store(instruction, element, self.name, node, everyone, listed, kept, places))
        self.extent = max(self.extent, offsets[-1] + size * len(nodes))

    def written(self) -> Mask | None:
        if not self._fields or not self._stores:
            return super().written()
        records = (self._fields * self._lanes).ljust(self.data.size, b"\0")
        return np.frombuffer(records, np.bool_).reshape(self.data.shape)

    def _read(self, type: Type, lanes: Index, places: Index, line: int) -> Node:
        self._loads.append((lanes, places, type.size))
        return self._contents(type, lanes, places, line)

    def _contents(self, type: Type, lanes: Index, places: Index, line: int) -> Node:
        bits = np.zeros(self._lanes, np.uint64)
        bits[lanes] = words_at(self.data, type.size)[places]
        node = Node(
            type, Lanes(bits).blurred(bits > type.ones if type.width % 8 else None, type.ones, UNSPECIFIED)
        )
        if not self._touches(places, type.size):
            return node
        stamps = spans(self._writers(), type.size)[places]
        for index in np.unique(stamps[stamps != _NOBODY] // self._lanes):
            node = self._forward(int(index), node, lanes, places, stamps, line)
        return node

    def _forward(self, index: int, node: Node, lanes: Index, places: Index, stamps: Index, line: int) -> Node:
        """Where a lane loads what it stored, the loaded value shares the stored one's choices."""
        store, type = self._stores[index], node.type
        from_store = stamps // self._lanes == index
        own = np.full(self._lanes, _NOBODY)
        own[store.lanes] = store.offsets
        whole = from_store.all(axis=1) & (own[lanes] == places) & (store.node.type.width == type.width)
        partly = from_store.any(axis=1) & ~whole
        if (partly[:, None] & from_store & (stamps % self._lanes != lanes[:, None])).any():
            raise self._race(line)
        stored = store.node
        if stored.type.width == type.width:
            stored = reinterpreted(type, stored)
        else:
            stored = apply(type, partial(repacked, [0], type.ones), [stored])
        node = select(flag(self._mask(lanes[whole])), stored, node)
        free = unclear(store.node)
        return node if free is None else blurred(node, self._mask(lanes[partly]) & free)

    def _place(self, node: Node, lanes: Index, places: Index, line: int) -> tuple[Node, Mask | None]:
        size = node.type.size
        self._check_readers(lanes, places, size, line)
        self._fields.clear()
        if (places[1:] - places[:-1] >= size).all() and not self._touches(places, size):
            words_at(self.data, size)[places] = node.value.bits[lanes]
            return node, None
        return self._overwrite(node, lanes, places, line)

    def _touches(self, places: Index, size: int) -> bool:
        return bool(self._stores and np.count_nonzero(words_at(self._marks(), size)[places]))

    def _overwrite(self, node: Node, lanes: Index, places: Index, line: int) -> tuple[Node, Mask | None]:
        """A store whose lanes may meet each other, or what was stored before."""
        self._overlaps = True
        size, bits = node.type.size, node.value.bits[lanes]
        rows, words = spans(self._writers(), size), words_at(self.data, size)
        earlier, stamps = rows[places], (len(self._stores) * self._lanes + lanes)[:, None]
        rivals, doubtful = self._rivals(earlier, lanes, places)
        changed = words[places] != bits
        words[places], rows[places] = bits, stamps
        self._stamped += 1
        if not (meeting := rivals | (rows[places] != stamps).any(axis=1)).any():
            return node, None
        self._note_meeting(places[meeting], size)
        if doubtful.any():
            node = blurred(node, self._mask(lanes[doubtful]))
        conflicts = (rivals & changed | (words[places] != bits)) & ~doubtful
        return self._shared(node, lanes, places, conflicts, line), rivals

    def _rivals(self, earlier: Index, lanes: Index, places: Index) -> tuple[Mask, Mask]:
        """The lanes that overwrite another lane's bytes, and those of them where the other, which may
        as well come last, had a choice of what to store. It does not count when the same lanes wrote
        the same places before, since each lane's own stores are in order."""
        foreign = (earlier != _NOBODY) & (earlier % self._lanes != lanes[:, None])
        doubtful = np.zeros_like(foreign)
        for index in np.unique(earlier[foreign] // self._lanes):
            store, theirs = self._stores[index], earlier // self._lanes == index
            if np.array_equal(store.lanes, lanes) and np.array_equal(store.offsets, places):
                foreign &= ~theirs
            elif (free := unclear(store.node)) is not None:
                doubtful |= foreign & theirs & free[earlier % self._lanes]
        return np.asarray(foreign.any(axis=1)), np.asarray(doubtful.any(axis=1))

    def _shared(self, node: Node, lanes: Index, places: Index, conflicts: Mask, line: int) -> Node:
        """Lanes may store equal bits to one address. One lane's store then stands for them all, which
        is only right if they had the same freedom."""
        free = unclear(node)
        if free is None or self._same_for_sharers(node, lanes, places):
            free = np.zeros(self._lanes, np.bool_)
        affected = np.isin(places, places[free[lanes]])
        if (conflicts & ~affected).any():
            raise self._race(line)
        return blurred(node, self._mask(lanes[affected])) if affected.any() else node

    @staticmethod
    def _same_for_sharers(node: Node, lanes: Index, places: Index) -> bool:
        _, first, group = np.unique(places, return_index=True, return_inverse=True)
        inputs = ancestry(
            [node], lambda each: (*each.operands, *(each.origin.sources if each.origin else ()))
        )
        return all(
            (part[lanes] == part[lanes[first[group]]]).all() for n in inputs for part in n.value.full()
        )

    def _check_readers(self, lanes: Index, places: Index, size: int, line: int) -> None:
        for readers, offsets, width in self._loads:
            read = _listed(offsets, 0) if isinstance(offsets, range) else offsets
            if self._readers is None:
                self._readers = np.full(self.data.size, _NOBODY)
            rows, own = spans(self._readers, width), readers[:, None]
            before = rows[read]
            rows[read] = own
            shared = (rows[read] != own) | ((before != _NOBODY) & (before != own))
            self._readers[(read[:, None] + np.arange(width))[shared]] = _SEVERAL
        self._loads.clear()
        if self._readers is not None:
            seen = spans(self._readers, size)[places]
            if ((seen != _NOBODY) & (seen != lanes[:, None])).any():
                raise self._race(line)

    def _race(self, line: int) -> Undefined:
        return Undefined(f"{where(line)}lanes race on the same bytes of {self.label}")


def _sliced(offsets: range, start: int) -> slice:
    return slice(offsets.start + start, offsets[-1] + start + 1, offsets.step)


def _listed(offsets: range, start: int) -> Index:
    return np.arange(offsets.start + start, offsets.stop + start, offsets.step)


def spans(per_byte: Index, size: int) -> Index:
    """A view whose row i is the entries of bytes i to i + size."""
    step = per_byte.itemsize
    return np.ndarray((len(per_byte) - size + 1, size), per_byte.dtype, per_byte, strides=(step, step))
