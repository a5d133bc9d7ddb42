"""The instructions that produced some bytes of a buffer: a dynamic backward slice."""

import copy
from collections import defaultdict, deque
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator.dispatch import execute
from fuzzer.devices.emulator.generations import generation_of
from fuzzer.devices.emulator.instruction import Execute, Flow, Instruction
from fuzzer.devices.emulator.kernel import Kernel
from fuzzer.devices.emulator.listing import parse
from fuzzer.devices.emulator.machine import Machine
from fuzzer.devices.emulator.places import Cell, LaneMask, Place, element
from fuzzer.devices.emulator.spaces import Location
from fuzzer.devices.emulator.waves import WAVE_SIZE, Registers, Waves
from fuzzer.errors import InputError
from fuzzer.launch import Launch
from fuzzer.targets import Target

HISTORY = 20_000
"""How many instructions before the store a slice can reach. Each keeps its registers alive."""


@dataclass(frozen=True)
class Operand:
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
    sources: tuple[int, ...]
    """The indices of the earlier steps whose results it read."""
    moves_only: bool
    unverified: frozenset[str]


class _Event(NamedTuple):
    instruction: Instruction
    before: Waves
    after: Waves


class _Store(NamedTuple):
    history: list[_Event]
    wave: int
    lane: int


class _Need(NamedTuple):
    """A byte whose writer is still to be found."""

    cell: Cell
    lane: int
    """Whose bit matters, should the byte turn out to hold a lane mask."""
    reader: "_Node | None"


@dataclass(eq=False)
class _Node:
    event: _Event
    lane: int
    flows: dict[int, Flow] = field(default_factory=dict)
    sources: set["_Node"] = field(default_factory=set)


def trace(
    assembly: str, kernel: str, target: Target, launch: Launch, buffer: str, run: int, offset: int, size: int
) -> list[Step]:
    """The steps whose data reached those bytes, in the lane that last wrote them, ending with its store.

    Addresses and EXEC are not followed. The list is empty if nothing wrote the bytes.
    """
    listing = parse(assembly)
    if not 0 <= run < launch.runs:
        raise InputError(f"the launch has no run {run}")
    prepare = partial(Kernel, listing, kernel, launch.only(slice(run, run + 1)))
    prepared = prepare()
    if buffer not in prepared.buffers:
        raise InputError(f"the launch has no buffer {buffer!r}")
    start = prepared.buffers[buffer].base + offset
    recorder = _Recorder(range(start, start + size))
    execute(Machine(listing, generation_of(target), recorder.wrap), prepare, WAVE_SIZE)
    if recorder.store is None:
        return []
    nodes = _slice(recorder.store, recorder.addresses)
    positions = {node: position for position, node in enumerate(nodes)}
    with np.errstate(all="ignore"):
        return [_step(node, recorder.store.wave, positions) for node in nodes]


def _snapshot(w: Waves) -> Waves:
    frozen = copy.copy(w)
    frozen.registers = Registers(w.registers)
    return frozen


class _Recorder:
    def __init__(self, addresses: range) -> None:
        self.addresses = addresses
        self.store: _Store | None = None
        self._history: deque[_Event] = deque(maxlen=HISTORY)
        self._waves: Waves | None = None

    def wrap(self, instruction: Instruction, run: Execute) -> Execute:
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
        if hits.any():
            wave, lane = np.argwhere(hits)[-1].tolist()
            self.store = _Store(list(self._history), wave, lane)


def _slice(store: _Store, addresses: range) -> list[_Node]:
    wave = store.wave
    needs = {_Need(Cell(None, address), store.lane, None) for address in addresses}
    nodes: list[_Node] = []
    for event in reversed(store.history):
        w = event.before
        if w.active is not None and not element(w.active, wave, 0):
            continue
        by_lane = defaultdict(list)
        for need in needs:
            by_lane[need.lane if need.cell.lane is None else need.cell.lane].append(need)
        met: set[_Need] = set()
        new: set[_Need] = set()
        for lane, candidates in sorted(by_lane.items()):
            node = _Node(event, lane)
            for position, flow in enumerate(event.instruction.flows):
                for result in flow.results:
                    written = result.written(w, wave, lane)
                    for need in (need for need in candidates if need.cell in written):
                        met.add(need)
                        # A compare gives a disabled lane zero, whatever that lane's registers hold.
                        if (
                            isinstance(result, LaneMask)
                            and w.lanes is not None
                            and not element(w.lanes, wave, lane)
                        ):
                            continue
                        node.flows[position] = flow
                        new |= _needs_of(node, flow, wave, need, written.index(need.cell))
                        if need.reader:
                            need.reader.sources.add(node)
            if node.flows:
                nodes.append(node)
        needs = needs - met | new
    return nodes[::-1]


def _needs_of(node: _Node, flow: Flow, wave: int, need: _Need, byte: int) -> set[_Need]:
    """What the flow read in order to produce that byte of its result."""
    cells = [cell for source in flow.sources for cell in source.cells(node.event.before, wave, node.lane)]
    if flow.copies:
        # Bytes past the end of a narrow source are its extension.
        return {_Need(cell, need.lane, node) for cell in cells[byte : byte + 1] or cells[-1:]}
    return {_Need(cell, node.lane, node) for cell in cells}


def _step(node: _Node, wave: int, positions: dict[_Node, int]) -> Step:
    instruction, before, after = node.event
    flows = [flow for _, flow in sorted(node.flows.items())]

    def operand(place: Place, w: Waves, flow: Flow) -> Operand:
        holder = place
        if isinstance(place, Location):
            # Memory may have changed since, but the register at the other end has the same bits.
            holder, w = (flow.results[0], after) if w is before else (flow.sources[0], before)
        return Operand(place.text, element(holder.read(w), wave, node.lane) % (1 << place.width), place.width)

    doubts = before.doubts
    doubts.found = set()
    doubts.lanes = (np.arange(len(before.run))[:, None] == wave) & (before.lane_ids == node.lane)
    for flow in flows:
        if flow.evaluate:
            flow.evaluate(before)
    return Step(
        line=before.listing.lines[before.pc],
        text=before.listing.code[before.pc],
        mnemonic=instruction.mnemonic,
        inputs=tuple(operand(place, before, flow) for flow in flows for place in flow.sources),
        outputs=tuple(operand(place, after, flow) for flow in flows for place in flow.results),
        sources=tuple(sorted(positions[source] for source in node.sources)),
        moves_only=all(flow.copies for flow in flows),
        unverified=frozenset(doubts.found),
    )
