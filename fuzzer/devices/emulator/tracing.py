"""The instructions that produced some bytes of a buffer: a dynamic backward slice."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator.abi import KernelDispatch
from fuzzer.devices.emulator.dispatch import execute, machine_for
from fuzzer.devices.emulator.instruction import Execute, Flow, MachineInstr
from fuzzer.devices.emulator.listing import parse
from fuzzer.devices.emulator.memory import SHARED_APERTURE
from fuzzer.devices.emulator.places import LaneMask, Place, StateByte, element
from fuzzer.devices.emulator.spaces import Local, Location
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import SCRATCH0, Waves
from fuzzer.errors import DeviceFault, InputError
from fuzzer.floats import Bits, as_bits
from fuzzer.launch import Execution, Launch
from fuzzer.targets import Target

HISTORY = 20_000
"""How many instructions before the store a slice can reach. Each keeps its registers alive."""
WIDE_STEPS = 2_000
"""Past this many steps a slice takes each instruction from one lane only, its own if that will do, since a
sort or a sum depends on every other."""
FEW_LANES = 1024
"""Of a launch with more, only the storing workgroup is recorded, if it does the same without the others."""


@dataclass(frozen=True)
class Operand:
    """A register or constant of a `Step`, with its bits in the traced lane."""

    text: str
    bits: int
    width: int


@dataclass(frozen=True)
class Step:
    """One executed instruction, as one lane saw it. Of a packed instruction or a wide load or store,
    only the halves or dwords that lead to the traced bytes appear."""

    line: int
    """Counted from 1 in the assembly."""
    text: str
    mnemonic: str
    inputs: tuple[Operand, ...]
    """After the selection of a half or byte, but before neg and abs."""
    outputs: tuple[Operand, ...]
    """What an atomic leaves in memory is not among them."""
    sources: tuple[int, ...]
    """The indices of the earlier steps whose results it read."""
    moves_only: bool
    unverified: frozenset[str]


class _Event(NamedTuple):
    instruction: MachineInstr
    before: Waves
    after: Waves


class _Store(NamedTuple):
    history: list[_Event]
    wave: int
    lane: int


class _Need(NamedTuple):
    """A byte whose writer is still to be found."""

    cell: StateByte
    wave: int
    lane: int
    """Whose bit matters, should the byte turn out to hold a lane mask."""
    reader: "_Node | None"


@dataclass(eq=False)
class _Node:
    event: _Event
    wave: int
    lane: int
    flows: dict[int, Flow] = field(default_factory=dict)
    sources: set["_Node"] = field(default_factory=set)


def trace(
    assembly: str,
    kernel: str,
    target: Target,
    launch: Launch,
    buffer: str,
    run: int,
    offset: int,
    size: int,
    item: int | None = None,
) -> list[Step]:
    """The steps whose data reached those bytes, in the lane that last wrote them, ending with its store.
    `item` names another lane that wrote them, by its number within the run.

    Data is followed across lanes and waves, but not through atomics; nor are addresses and EXEC. A matrix
    instruction leads to its addend and to the factors of its greatest product.
    The list is empty if nothing wrote the bytes.
    """
    return Tracer(assembly, kernel, target, launch).trace(buffer, run, offset, size, item)


class Tracer:
    """Traces several places of one launch. A short run is recorded only once for them all."""

    def __init__(self, assembly: str, kernel: str, target: Target, launch: Launch) -> None:
        self._listing, self._kernel, self._target, self._launch = parse(assembly), kernel, target, launch
        self._last: tuple[tuple[int, range | None], list[_Event]] | None = None
        """The run and the workgroups that were last recorded from start to end, and their instructions."""

    def trace(self, buffer: str, run: int, offset: int, size: int, item: int | None = None) -> list[Step]:
        listing, launch = self._listing, self._launch
        if not 0 <= run < launch.runs:
            raise InputError(f"the launch has no run {run}")
        prepare = partial(KernelDispatch, listing, self._kernel, launch.only(slice(run, run + 1)))
        prepared = prepare()
        if buffer not in prepared.buffers:
            raise InputError(f"the launch has no buffer {buffer!r}")
        start = prepared.buffers[buffer].base + offset
        addresses = np.arange(start, start + size, dtype=np.uint64)
        only = None
        if launch.groups > 1 and launch.groups * launch.lanes > FEW_LANES:
            machine = machine_for(listing, self._kernel, self._target)
            plain = partial(execute, machine, prepare, machine.target.wave_size)
            only = _independent_writer(plain, launch.lanes, buffer, range(offset, offset + size), item)
        recorder = _Recorder(addresses, item)
        if self._last and self._last[0] == (run, only):
            recorder.replay(self._last[1])
        else:
            self._record(recorder, prepare, only)
            self._last = ((run, only), list(recorder.history)) if recorder.is_whole else None
        if recorder.store is None:
            return []
        nodes = _slice(recorder.store, addresses)
        positions = {node: position for position, node in enumerate(nodes)}
        with np.errstate(all="ignore"):
            return [_step(node, positions) for node in nodes]

    def _record(
        self, recorder: "_Recorder", prepare: Callable[[], KernelDispatch], only: range | None
    ) -> None:
        def start_again() -> KernelDispatch:
            recorder.store = None
            return prepare()

        machine = machine_for(self._listing, self._kernel, self._target, recorder.wrap)
        execute(machine, start_again, machine.target.wave_size, only=only)


def _independent_writer(
    run: Callable[..., Execution], lanes: int, buffer: str, offsets: range, item: int | None
) -> range | None:
    """The workgroup that last wrote some bytes, if it makes all the same stores when it runs alone."""
    whole = run()
    if whole.writes is None:
        return None
    if item is None:
        places, items, _ = whole.writes(buffer)
        if not (writers := items[(places >= offsets.start) & (places < offsets.stop)]).size:
            return None
        item = int(writers[-1])
    group = range(item // lanes, item // lanes + 1)
    try:
        alone = run(only=group)
    except DeviceFault:
        return None
    if alone.writes is None:
        return None
    for name in whole.buffers:
        writes = whole.writes(name)
        own = writes.lanes // lanes == group.start
        places, _, values = alone.writes(name)
        if not (np.array_equal(writes.places[own], places) and np.array_equal(writes.values[own], values)):
            return None
    return group


def _snapshot(w: Waves) -> Waves:
    frozen = object.__new__(Waves)  # `copy.copy` takes five times as long
    vars(frozen).update(vars(w), registers=w.registers.copy())
    return frozen


class _Recorder:
    """Keeps the latest instructions, and the history of the last store to the traced bytes."""

    def __init__(self, addresses: Bits, item: int | None) -> None:
        self.addresses, self._item = addresses, item
        self.store: _Store | None = None
        self.history: deque[_Event] = deque(maxlen=HISTORY)
        self._waves: Waves | None = None
        self._batches = 0

    @property
    def is_whole(self) -> bool:
        """Whether the history holds all that ran."""
        return self._batches == 1 and len(self.history) < HISTORY

    def wrap(self, instruction: MachineInstr, run: Execute) -> Execute:
        def recorded(w: Waves) -> None:
            if w is not self._waves:
                self._waves, self._batches = w, self._batches + 1
                self.history.clear()
            before = _snapshot(w)
            run(w)
            if w.active is not before.active:
                # Some waves stayed behind to repeat the instruction, so they did not execute it now.
                before.active = w.active
                before.lanes = w.lanes
            self.history.append(event := _Event(instruction, before, _snapshot(w)))
            if writer := self._writer_in(event):
                self.store = _Store(list(self.history), *writer)

        return recorded if instruction.flows else run

    def replay(self, events: list[_Event]) -> None:
        for position in reversed(range(len(events))):
            if writer := self._writer_in(events[position]):
                self.store = _Store(events[: position + 1], *writer)
                return

    def _writer_in(self, event: _Event) -> "_Lane | None":
        """The last that stored to the traced bytes."""
        w = event.before
        for flow in reversed(event.instruction.flows) if self.addresses.size else ():
            if isinstance(place := flow.results[0], Location) and not isinstance(place.space, Local):
                for wave, lane, _ in reversed(list(place.touching(w, self.addresses))):
                    if self._item is None or element(w.items, wave, lane) == self._item:
                        return wave, lane
        return None


_Needs = defaultdict[int | None, set[_Need]]
"""By `StateByte.register`."""
_Lane = tuple[int, int]
"""A wave and one of its lanes."""


def _slice(store: _Store, addresses: Bits) -> list[_Node]:
    own = store.wave, store.lane
    needs: _Needs = defaultdict(set)
    needs[None] = {_Need(StateByte(None, address), *own, None) for address in addresses.tolist()}
    nodes: list[_Node] = []
    for event in reversed(store.history):
        by_writer = {own: list(needs[None])} if event is store.history[-1] else _writers(event, needs)
        narrowing = len(nodes) > WIDE_STEPS
        followed: set[int] = set()
        new: set[_Need] = set()
        for writer in sorted(by_writer, key=lambda writer: (narrowing and writer != own, writer)):
            node = _Node(event, *writer)
            met = list(_meet(node, by_writer[writer]))
            for need, _ in met:
                needs[need.cell.register].discard(need)
            if not node.flows or (narrowing and node.flows.keys() <= followed):
                continue
            nodes.append(node)
            followed |= node.flows.keys()
            for need, further in met:
                if need.reader:
                    need.reader.sources.add(node)
                new |= further
        for need in new:
            needs[need.cell.register].add(need)
        if not any(needs.values()):
            break
    return nodes[::-1]


def _writers(event: _Event, needs: _Needs) -> dict[_Lane, list[_Need]]:
    """The needs that the instruction might have met, by the one lane on whose behalf it would have."""
    w = event.before
    results = [result for flow in event.instruction.flows for result in flow.results]
    locations = [result for result in results if isinstance(result, Location)]
    registers = {
        cell.register
        for result in results
        if not isinstance(result, Location)
        for cell in (*result.cells(w, 0, 0), *result.written(w, 0, 0))
    }
    if locations:
        registers |= {register for register in needs if register is not None and register >= SCRATCH0}
    found = defaultdict(list)
    for register in registers:
        for need in needs[register]:
            if w.active is None or element(w.active, need.wave, 0):
                found[need.wave, need.lane if need.cell.lane is None else need.cell.lane].append(need)

    def byte_of(wave: int, address: int) -> tuple[int, int]:
        return int(w.lds.group[wave, 0]) if address >> 32 == SHARED_APERTURE >> 32 else -1, address

    if locations and needs[None]:
        wanted = as_bits([need.cell.byte for need in needs[None]])
        accesses = (access for location in locations for access in location.touching(w, wanted))
        last = {byte_of(wave, address): (wave, lane) for wave, lane, address in accesses}
        for need in needs[None] if last else ():
            if writer := last.get(byte_of(need.wave, need.cell.byte)):
                found[writer].append(need)
    return found


def _meet(node: _Node, needs: list[_Need]) -> Iterator[tuple[_Need, set[_Need]]]:
    """The needs that the node's instruction met, each with those that it had in turn."""
    w = node.event.before
    disabled = w.lanes is not None and not element(w.lanes, node.wave, node.lane)
    for position, flow in enumerate(node.event.instruction.flows):
        read: list[StateByte] | None = None
        for result in flow.results:
            written = result.written(w, node.wave, node.lane)
            for need in (need for need in needs if need.cell in written):
                # A compare gives a disabled lane zero, whatever that lane's registers hold.
                if disabled and isinstance(result, LaneMask):
                    yield need, set()
                    continue
                node.flows[position] = flow
                if read is None:
                    read = [cell for source in flow.sources for cell in source.cells(w, node.wave, node.lane)]
                yield need, _needs_of(node, flow, read, need, written.index(need.cell))


def _needs_of(node: _Node, flow: Flow, cells: list[StateByte], need: _Need, byte: int) -> set[_Need]:
    """Of the cells that the flow read, those that went into that byte of its result."""
    wave = node.wave
    if flow.copies:
        # Bytes past the end of a narrow source are its extension.
        return {_Need(cell, wave, need.lane, node) for cell in cells[byte : byte + 1] or cells[-1:]}
    return {_Need(cell, wave, node.lane, node) for cell in cells}


def _step(node: _Node, positions: dict[_Node, int]) -> Step:
    (_, before, after), wave = node.event, node.wave
    flows = [flow for _, flow in sorted(node.flows.items())]

    def operand(place: Place, w: Waves, flow: Flow) -> Operand:
        holder = place
        if isinstance(place, Location):
            # Memory may have changed since, but the register at the other end has the same bits.
            holder, w = (flow.results[0], after) if w is before else (flow.sources[0], before)
        holder, lane = holder.seen_by(w, wave, node.lane)
        text = place.text if isinstance(place, Location) else holder.text
        return Operand(text, element(holder.read(w), wave, lane) % (1 << place.width), place.width)

    doubts = before.doubts
    doubts.found = set()
    doubts.lanes = (np.arange(len(before.run))[:, None] == wave) & (before.lane_ids == node.lane)
    for flow in flows:
        if flow.evaluate:
            flow.evaluate(before)
        for source in flow.sources:
            source.cells(before, wave, node.lane)  # rules can also decide where data comes from
    text = before.listing.code[before.pc]
    return Step(
        line=before.listing.lines[before.pc],
        text=text,
        mnemonic=min(flows, key=lambda flow: flow.copies).mnemonic or Statement(text).mnemonic,
        inputs=tuple(operand(place, before, flow) for flow in flows for place in flow.sources),
        outputs=tuple(
            operand(place, after, flow)
            for flow in flows
            for place in flow.results
            if flow.copies or not isinstance(place, Location)
        ),
        sources=tuple(sorted(positions[source] for source in node.sources)),
        moves_only=all(flow.copies for flow in flows),
        unverified=frozenset(doubts.found),
    )
