"""Memory through which lanes pass values: LDS, and the buffers that a cooperating kernel writes."""

from collections.abc import Sequence
from math import gcd

import numpy as np

from fuzzer.errors import Undefined
from fuzzer.floats import Bits, Mask
from fuzzer.ir.model import Instruction
from fuzzer.ir.types import Type
from fuzzer.launch import Bytes
from fuzzer.oracle import atomics
from fuzzer.oracle.between_lanes import fixed, moved
from fuzzer.oracle.bounds.enclosure import Enclosure
from fuzzer.oracle.bounds.updates import FloatUpdates
from fuzzer.oracle.contention import AtomicLog, Updates, bout_keys
from fuzzer.oracle.graph import Node, blurred, enclosed, enclosure_of, flag, reinterpreted, select, unclear
from fuzzer.oracle.grid import Units
from fuzzer.oracle.lanes import UNSPECIFIED, Index, Lanes, derived, truncated, union, words_at
from fuzzer.oracle.memory import Memory, Store, spans, where
from fuzzer.oracle.races import Clocks, History
from fuzzer.oracle.schedules import Schedule

_RACES_WITH = {"read": ("write", "update"), "write": ("read", "update"), "update": ("read", "write")}
"""Writes may meet if their bits are equal, and atomic updates if their scope is wide enough."""


class Race(Undefined):
    """Two lanes' accesses that no barrier and fences put in order."""


class Shared(Memory):
    def __init__(
        self, name: str, label: str, data: Bytes, clocks: Clocks, taint: Bytes | None = None
    ) -> None:
        """`taint` marks the bytes that start as undef or poison. Memory that has it is nobody's result."""
        super().__init__(name, label, data, clocks.grid.count)
        self.atomic_log = AtomicLog()
        self._clocks, self._grid, self._is_result, self._overlaps = clocks, clocks.grid, taint is None, True
        self._taint = np.zeros_like(data) if taint is None else taint
        self._vague = (self._taint > 0) * np.uint8(0xFF)
        self._loose: Bytes | None = None
        self._contracted = False
        self._float_updates: FloatUpdates | None = None
        # Races are looked for in cells, which are as large as all the accesses so far allow.
        self._cell = 8
        self._accesses: dict[str, History] = {}
        self._bouts = np.zeros(self._cells, np.intp)
        """How many bouts of atomic updates have begun at each cell."""

    @property
    def _cells(self) -> int:
        return -(-self.data.size // self._cell)

    def _divide(self, cell: int) -> None:
        parts, self._cell = self._cell // cell, cell
        self._bouts = np.repeat(self._bouts, parts)
        for sort, accesses in self._accesses.items():
            self._accesses[sort] = History(*(np.repeat(each, parts) for each in accesses))

    def _cells_at(self, places: Index, size: int) -> Index:
        """A row of cells for each place."""
        if (cell := gcd(self._cell, size, int(np.bitwise_or.reduce(places)))) < self._cell:
            self._divide(cell)
        return places[:, None] // cell + np.arange(size // cell)

    def _history(self, sort: str) -> History:
        if sort not in self._accesses:
            self._accesses[sort] = History(*(np.zeros(self._cells, np.intp) for _ in History._fields))
        return self._accesses[sort]

    def _access(self, sort: str, lanes: Index, cells: Index, line: int) -> Mask:
        """Check for races, and say which lanes do not follow all earlier accesses of the same sort."""
        owners = np.repeat(lanes, cells.shape[1])
        for other in self._accesses.keys() & _RACES_WITH[sort]:
            if not self._clocks.follows(self._accesses[other], cells.ravel(), owners).all():
                raise self._race(line)
        ordered = self._clocks.record(self._history(sort), cells.ravel(), owners)
        return ~np.asarray(ordered.reshape(cells.shape).all(axis=1))

    def _sharers(self, sort: str, cells: Index) -> tuple[Index, Index]:
        """The range of lanes whose accesses to each row of cells are in no order."""
        accesses = self._accesses[sort]
        return accesses.lowest[cells].min(axis=1), accesses.highest[cells].max(axis=1)

    def _race(self, line: int) -> Race:
        cure = "a barrier orders them only with a release fence before it and an acquire fence after"
        return Race(f"{where(line)}lanes race on the same bytes of {self.label}; {cure}")

    def _read(self, type: Type, lanes: Index, places: Index, line: int) -> Node:
        self._access("read", lanes, self._cells_at(places, type.size), line)
        return self._contents(type, lanes, places, line)

    def _held(self, size: int, places: Index) -> Lanes:
        bits, vague = (words_at(each, size)[places].astype(np.uint64) for each in (self.data, self._vague))
        if not vague.any():
            return Lanes(bits)
        taint = np.bitwise_or.reduce(self._taint.ravel()[places[:, None] + np.arange(size)], axis=1)
        return Lanes(bits, vague, taint.astype(np.uint64) * (vague > 0))

    def _is_loose(self, size: int, places: Index) -> Mask:
        if self._loose is None:
            return np.zeros(len(places), np.bool_)
        return words_at(self._loose, size)[places] > 0

    def _spread(self, type: Type, lanes: Index, value: Lanes) -> Node:
        """From an element for each of `lanes` to one for every lane."""
        parts = []
        for part in value:
            if part is not None:
                parts.append(np.zeros(self._lanes, np.uint64))
                parts[-1][lanes] = part
        return Node(type, Lanes(*parts).blurred(parts[0] > type.ones, type.ones, UNSPECIFIED))

    def _contents(self, type: Type, lanes: Index, places: Index, line: int) -> Node:
        node = self._spread(type, lanes, self._held(type.size, places))
        if (loose := self._is_loose(type.size, places)).any():
            lanes, places = lanes[loose], places[loose]
            stamps = spans(self._writers(), type.size)[places]
            for index in np.unique(stamps[stamps >= 0] // self._lanes):
                node = self._forward(int(index), node, lanes, places, stamps)
        node.contracted |= self._contracted
        return node

    def _forward(self, index: int, node: Node, lanes: Index, places: Index, stamps: Index) -> Node:
        """Give loads the choices of a store that they read. A part of a value with a choice is vague."""
        store, mask = self._stores[index], self._grid.mask
        from_store, writers = stamps // self._lanes == index, stamps % self._lanes
        offsets = np.full(self._lanes, -1)
        offsets[store.lanes] = store.offsets
        whole = (from_store & (offsets[writers] == places[:, None])).all(axis=1)
        whole &= store.node.type.width == node.type.width
        if whole.any():
            stored, own = reinterpreted(node.type, store.node), writers[:, 0] == lanes
            source, others = np.arange(self._lanes), mask(lanes[whole & ~own])
            source[lanes] = writers[:, 0]
            node = select(flag(others), moved(stored, source, others), node)
            node = select(flag(mask(lanes[whole & own])), stored, node)
        if (pieces := from_store & ~whole[:, None]).any():
            free = fixed(store.node, mask(writers[pieces])).full()[1] > 0
            node = blurred(node, mask(lanes[(pieces & free[writers]).any(axis=1)]))
        return node

    def _place(self, node: Node, lanes: Index, places: Index, line: int) -> tuple[Node, Mask | None]:
        size = node.type.size
        cells = self._cells_at(places, size)
        rivals = self._access("write", lanes, cells, line)
        if meet := np.not_equal(*(sharers := self._sharers("write", cells))).any():
            # Lanes may store equal bits to one address. If one had a choice, which bits stay is open.
            bits, before, words = node.value.bits[lanes], self._held(size, places), words_at(self.data, size)
            doubtful = rivals & ((before.full()[1] > 0) | self._is_loose(size, places))
            if (free := unclear(node)) is not None:
                doubtful |= free[lanes] & np.not_equal(*sharers)
            words[places] = bits
            if not self._is_result:
                # Triton has a whole wave store its reduction to one word, and over NaNs the lanes may differ.
                doubtful |= (words[places] != bits) & self._grid.waves.hold(lanes, *sharers)
            affected = np.isin(cells, cells[doubtful]).any(axis=1)
            if (~affected & (rivals & (before.bits != bits) | (words[places] != bits))).any():
                raise self._race(line)
            # In LDS only what stays is ever judged, so a meeting that leaves anything is of no interest.
            if (meeting := np.not_equal(*sharers) & (self._is_result | ~affected)).any():
                self._note_meeting(places[meeting], size)
            node = blurred(node, self._grid.mask(lanes[affected]))
        self._write(node, lanes, places)
        if self._float_updates:
            self._float_updates.forget(places, size)
        return node, rivals if meet else None

    def _undefined(self) -> Mask:
        return self._taint > 0

    def _keep(self, store: Store) -> None:
        if self._is_result or self._loose is not None:
            super()._keep(store)

    def _write(self, node: Node, lanes: Index, places: Index) -> None:
        size, (bits, vague, taint) = node.type.size, node.value.take(lanes)
        every_byte = np.uint64(int.from_bytes(b"\1" * size))
        words_at(self.data, size)[places] = bits
        words_at(self._vague, size)[places] = 0 if vague is None else vague
        words_at(self._taint, size)[places] = 0 if taint is None else taint * every_byte
        loose = union((node.loose, node.blind.loose))
        if self._loose is None and loose is not None:
            self._loose = np.zeros_like(self.data)
        if self._loose is not None:
            words_at(self._loose, size)[places] = 0 if loose is None else loose[lanes] * every_byte
        self._contracted |= node.contracted

    def update(
        self,
        atomic: Instruction,
        operands: Sequence[Lanes],
        lanes: Index,
        offsets: Index,
        schedule: Schedule,
        used: bool,
        term: Enclosure | None = None,
    ) -> Node:
        """Apply an atomic, and return what each lane found. `used` is whether anything reads that, and
        `term` is the operand of float arithmetic."""
        type, update = atomic.accessed, atomics.update_of(atomic)
        places = self._locate(lanes, offsets, type.size, atomic.line)
        order = np.argsort(places * self._lanes + schedule.lanes[lanes])
        keys, meetings = self._contend(atomic, lanes, places)
        lanes, places, keys = lanes[order], places[order], keys[order]
        queues = Units.starting_at(np.append(True, places[1:] != places[:-1]))
        held = self._held(type.size, places).blurred(self._is_loose(type.size, places), type.ones)
        operands = [each.take(lanes) for each in operands]
        after = atomics.after_each(update, type, queues, held.bits, *(each.bits for each in operands))
        found = np.where(queues.first == np.arange(len(lanes)), held.bits, np.roll(after, 1))
        if self.name in schedule.backwards:
            found = truncated(schedule.backwards[self.name].backwards(keys, found, after), type.ones)

        last = queues.last[queues.starts]
        operation = atomics.COMMUTING.get(update, "")
        traits = atomics.number(operation, type), operation == "add", used or not operation
        columns = [keys[last], held.bits[last], after[last], *(np.full(len(last), each) for each in traits)]
        columns += [np.logical_or.reduceat(each[order], queues.starts) for each in meetings]
        self.atomic_log.add(id(atomic), Updates._make(columns))

        def with_doubts(bits: Bits, sources: Sequence[Lanes]) -> Node:
            """Any lane of a queue may come before any other."""
            _, vague, taint = derived(bits, sources, type.ones)
            doubts = (queues.over(np.bitwise_or, part) for part in (vague, taint) if part is not None)
            return self._spread(type, lanes, Lanes(bits, *doubts))

        last = last[np.argsort(lanes[last])]
        left = with_doubts(after, operands if update == "xchg" else (held, *operands))
        if self._encloses:
            left = self._enclose_update(atomic, left, term, lanes, places, queues)
        self._write(left, lanes[last], places[last])
        self._keep(Store.whole(atomic, 0, self.name, left, lanes[last], places[last]))
        return with_doubts(found, (held, *operands))

    def _enclose_update(
        self,
        atomic: Instruction,
        left: Node,
        term: Enclosure | None,
        lanes: Index,
        places: Index,
        queues: Units,
    ) -> Node:
        type = left.type
        if term is None:
            self._images.write(places, enclosure_of(left).take(lanes[queues.last]))
            return left
        self._float_updates = self._float_updates or FloatUpdates(self.data.size)
        held = self._images.read(type.size, places)
        bits, value = self._float_updates.apply(
            atomic.predicate, type, places, queues, held, term.take(lanes)
        )
        self._images.write(places, value)
        self._holds_enclosures, position = True, np.zeros(self._lanes, np.intp)
        position[lanes] = np.arange(len(lanes))
        return enclosed(Node(type, left.value._replace(bits=bits[position])), value.take(position))

    def _contend(self, atomic: Instruction, lanes: Index, places: Index) -> tuple[Index, list[Mask]]:
        """For each lane, its bout and the last three columns of the atomic_log."""
        cells = self._cells_at(places, atomic.accessed.size)
        first = cells[:, 0]
        self._bouts[first[self._clocks.follows(self._history("update"), first, lanes, by_barrier=True)]] += 1
        rivals = self._access("update", lanes, cells, atomic.line)
        lowest, highest = self._sharers("update", cells)
        in_group = self._grid.groups.hold(lanes, lowest, highest)
        reached = {
            "singlethread": lowest == highest,
            "wavefront": self._grid.waves.hold(lanes, lowest, highest),
            "workgroup": in_group,
        }
        if not np.all(reached.get(atomic.reach, True)):
            raise Undefined(f"{where(atomic.line)}lanes outside this atomic's scope race on {self.label}")
        return bout_keys(places, self._bouts[first]), [lowest != highest, ~in_group, rivals]
