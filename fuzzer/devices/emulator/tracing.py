"""The instructions that produced some bytes of a buffer: a dynamic backward slice."""

import copy
from collections import defaultdict, deque
from collections.abc import Iterator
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
from fuzzer.devices.emulator.spaces import Location
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import Waves
from fuzzer.errors import InputError
from fuzzer.launch import Launch
from fuzzer.targets import Target

HISTORY = 20_000
"""How many instructions before the store a slice can reach. Each keeps its registers alive."""
WIDE_STEPS = 2_000
"""Past this many steps a slice keeps to its own lane, since a sort or a scan depends on every other."""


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

    Data is followed across lanes and waves, but not through atomics; nor are addresses and EXEC.
    The list is empty if nothing wrote the bytes.
    """
    listing = parse(assembly)
    if not 0 <= run < launch.runs:
        raise InputError(f"the launch has no run {run}")
    prepare = partial(KernelDispatch, listing, kernel, launch.only(slice(run, run + 1)))
    prepared = prepare()
    if buffer not in prepared.buffers:
        raise InputError(f"the launch has no buffer {buffer!r}")
    start = prepared.buffers[buffer].base + offset
    recorder = _Recorder(range(start, start + size), item)

    def start_again() -> KernelDispatch:
        recorder.store = None
        return prepare()

    machine = machine_for(listing, kernel, target, recorder.wrap)
    execute(machine, start_again, machine.target.wave_size)
    if recorder.store is None:
        return []
    nodes = _slice(recorder.store, recorder.addresses)
    positions = {node: position for position, node in enumerate(nodes)}
    with np.errstate(all="ignore"):
        return [_step(node, positions) for node in nodes]


def _snapshot(w: Waves) -> Waves:
    frozen = copy.copy(w)
    frozen.registers = w.registers.copy()
    return frozen


class _Recorder:
    """Keeps the latest instructions, and the history of the last store to the traced bytes."""

    def __init__(self, addresses: range, item: int | None) -> None:
        self.addresses, self._item = addresses, item
        self.store: _Store | None = None
        self._history: deque[_Event] = deque(maxlen=HISTORY)
        self._waves: Waves | None = None

    def wrap(self, instruction: MachineInstr, run: Execute) -> Execute:
        def recorded(w: Waves) -> None:
            if w is not self._waves:
                self._waves = w
                self._history.clear()
            before = _snapshot(w)
            run(w)
            if w.active is not before.active:
                # Some waves stayed behind to repeat the instruction, so they did not execute it now.
                before.active = w.active
                before.lanes = w.lanes
            self._history.append(_Event(instruction, before, _snapshot(w)))
            for flow in instruction.flows:
                if isinstance(flow.results[0], Location):
                    self._notice(before, flow.results[0])

        return recorded if instruction.flows else run

    def _notice(self, w: Waves, location: Location) -> None:
        hits = location.covering(w, self.addresses)
        if self._item is not None:
            hits = hits & (w.items == self._item)
        if hits.any():
            wave, lane = np.argwhere(hits)[-1].tolist()
            self.store = _Store(list(self._history), wave, lane)


def _slice(store: _Store, addresses: range) -> list[_Node]:
    needs = {_Need(StateByte(None, address), store.wave, store.lane, None) for address in addresses}
    nodes: list[_Node] = []
    for event in reversed(store.history):
        by_writer = defaultdict(list)
        for need in needs:
            is_the_store = need.reader is None and event is store.history[-1]
            if writer := (store.wave, store.lane) if is_the_store else _possible_writer(event, need):
                by_writer[writer].append(need)
        met: set[_Need] = set()
        new: set[_Need] = set()
        for (wave, lane), candidates in sorted(by_writer.items()):
            node = _Node(event, wave, lane)
            for need, further in _meet(node, candidates):
                met.add(need)
                new |= further
            if node.flows:
                nodes.append(node)
        needs = needs - met | new
        if len(nodes) > WIDE_STEPS:
            needs = {need for need in needs if (need.wave, need.lane) == (store.wave, store.lane)}
        if not needs:
            break
    return nodes[::-1]


def _possible_writer(event: _Event, need: _Need) -> tuple[int, int] | None:
    """The one wave and lane on whose behalf the instruction might have written the byte."""
    w, cell = event.before, need.cell
    if cell.register is not None:
        if w.active is not None and not element(w.active, need.wave, 0):
            return None
        return need.wave, need.lane if cell.lane is None else cell.lane
    writers = []
    for flow in event.instruction.flows:
        if isinstance(flow.results[0], Location):
            hits = flow.results[0].covering(w, range(cell.byte, cell.byte + 1))
            if cell.byte >> 32 == SHARED_APERTURE >> 32:
                hits = hits & (w.lds.group == w.lds.group[need.wave])
            writers += np.argwhere(hits)[-1:].tolist()
    return (writers[-1][0], writers[-1][1]) if writers else None


def _meet(node: _Node, needs: list[_Need]) -> Iterator[tuple[_Need, set[_Need]]]:
    """The needs that the node's instruction met, each with those that it had in turn."""
    w = node.event.before
    disabled = w.lanes is not None and not element(w.lanes, node.wave, node.lane)
    for position, flow in enumerate(node.event.instruction.flows):
        for result in flow.results:
            written = result.written(w, node.wave, node.lane)
            for need in (need for need in needs if need.cell in written):
                # A compare gives a disabled lane zero, whatever that lane's registers hold.
                if disabled and isinstance(result, LaneMask):
                    yield need, set()
                    continue
                node.flows[position] = flow
                if need.reader:
                    need.reader.sources.add(node)
                yield need, _needs_of(node, flow, need, written.index(need.cell))


def _needs_of(node: _Node, flow: Flow, need: _Need, byte: int) -> set[_Need]:
    """What the flow read in order to produce that byte of its result."""
    w, wave = node.event.before, node.wave
    cells = [cell for source in flow.sources for cell in source.cells(w, wave, node.lane)]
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
