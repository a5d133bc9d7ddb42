"""Operations that may still be in flight, along every path, and the instructions that need them done."""

import heapq
import re
from collections.abc import Iterator
from typing import NamedTuple

from fuzzer.devices.audit.breach import MISSING_WAIT, Breach
from fuzzer.devices.audit.counters import Operation, awaited, generation_of, operations
from fuzzer.devices.audit.effects import Effects, Unit
from fuzzer.devices.audit.flow import Block, Program
from fuzzer.devices.audit.registers import EXEC, SCC, VECTORS, Registers

RULES = {
    "read-in-flight": "A register may be read only once a wait has shown that its load has returned",
    "write-in-flight": "A load that returns late overwrites what was written to its register in the meantime",
    "export-in-flight": "An export reads its registers and EXEC late, so they must not change until then",
    "barrier-in-flight": "A barrier waits for no counter, so a release fence before it must wait for "
    "the accesses that it orders",
}
_BARRIERS = ("s_barrier", "s_barrier_signal", "s_barrier_signal_isfirst")
_NOT_LDS_MEMORY = re.compile(r"ds_(b?permute|swizzle|nop|gws)")


class _Flight(NamedTuple):
    pc: int
    operation: Operation
    registers: Registers
    """Those that it has yet to write, or for an export to read."""
    is_released: bool
    """Whether it must be done before a barrier."""


_Flights = dict[_Flight, int]
"""Each with the fewest operations that have joined its queue since, on any path."""


def missing_waits(program: Program) -> Iterator[Breach]:
    """One for each instruction that comes too early, which names the strictest wait that it needs."""
    analysis = _Analysis(program)
    analysis.run()
    for pc, (count, flight, rule) in analysis.early.items():
        missing = flight.operation.counter.wait(count)
        statement = f"{RULES[rule]} ({analysis.generation.section})."
        yield Breach(MISSING_WAIT, rule, program.line(flight.pc), program.line(pc), missing, statement)


class _Analysis:
    def __init__(self, program: Program) -> None:
        self.program, self.generation = program, generation_of(program.target)
        self.early: dict[int, tuple[int, _Flight, str]] = {}
        self._has_lds = program.descriptor.get("tg_split", "0") == "0"
        # Only where a workgroup spans two compute units do its waves have different caches.
        spans_two = program.descriptor.get("workgroup_processor_mode") == "1"
        self._releases_stores = spans_two and "global" in program.released

    def run(self) -> None:
        entering: dict[Block, _Flights] = {each: {} for each in self.program.entries}
        waiting = {each.start: each for each in entering}
        order = sorted(waiting)
        while order:
            block = waiting.pop(heapq.heappop(order))
            leaving = self._through(block, dict(entering[block]))
            for each in block.successors:
                is_new, known = each not in entering, entering.setdefault(each, {})
                news = {flight: age for flight, age in leaving.items() if age < known.get(flight, age + 1)}
                known.update(news)
                if (news or is_new) and each.start not in waiting:
                    waiting[each.start] = each
                    heapq.heappush(order, each.start)

    def _through(self, block: Block, flights: _Flights) -> _Flights:
        busy, valu, salu = _busy(flights), Unit.VALU, Unit.SALU
        for pc, each in enumerate(self.program.code[block.start : block.end], block.start):
            if busy and (busy & each.reads or busy & each.writes):
                self._use(pc, each, flights)
            unit = each.unit
            if unit is valu or unit is salu:
                continue
            if flights and (counts := awaited(each.text, self.generation) if unit is Unit.CONTROL else None):
                flights = {flight: age for flight, age in flights.items() if _outlasts(flight, age, counts)}
                busy = _busy(flights)
                continue
            if each.mnemonic in _BARRIERS:
                for flight in [flight for flight in flights if flight.is_released]:
                    self._too_early(pc, flight, flights, "barrier-in-flight")
            for operation in operations(each, self.generation):
                busy |= self._issue(pc, each, operation, flights)
        # By the calling convention, a function that we cannot see waits for everything.
        return {} if block.calls_out else flights

    def _issue(self, pc: int, each: Effects, operation: Operation, flights: _Flights) -> Registers:
        if each.unit is Unit.FLAT and operation.type == "lds" and not self._has_lds:
            return 0
        if queue := operation.queue:
            for flight, age in list(flights.items()):
                if flight.operation.queue == queue:
                    flights[flight] = age + 1
                    if age + 1 >= operation.counter.most:
                        del flights[flight]
        registers = each.sources | EXEC if each.unit is Unit.EXPORT else each.writes
        if each.mnemonic == "s_barrier_signal_isfirst":
            registers = SCC
        is_released = bool(self.program.released) and self._is_released(each, operation)
        if registers or is_released:
            flights[_Flight(pc, operation, registers, is_released)] = 0
        return registers

    def _is_released(self, each: Effects, operation: Operation) -> bool:
        if each.unit is Unit.LDS:
            return "lds" in self.program.released and not _NOT_LDS_MEMORY.match(each.mnemonic)
        is_shared = each.unit is Unit.VMEM and not each.mnemonic.startswith("scratch_") and bool(each.sources)
        return self._releases_stores and is_shared and operation.type == "store"

    def _use(self, pc: int, each: Effects, flights: _Flights) -> None:
        for flight in [flight for flight in flights if flight.registers & (each.reads | each.writes)]:
            producer = self.program.code[flight.pc]
            if producer.unit is Unit.EXPORT:
                if flight.registers & each.writes:
                    self._too_early(pc, flight, flights, "export-in-flight")
            elif not _halves(producer, flight.registers, producer.results) & _halves(each, flight.registers):
                continue
            elif flight.registers & each.reads:
                self._too_early(pc, flight, flights, "read-in-flight")
            elif not self._lands_after(each, flight.operation):
                self._too_early(pc, flight, flights, "write-in-flight")

    def _lands_after(self, each: Effects, earlier: Operation) -> bool:
        """Loads of one type write their registers in order. Half of a flat load is of the other type."""
        later = operations(each, self.generation)
        if len(later) != 1 or later[0].type != earlier.type or not later[0].queue:
            return False
        return earlier.type == "lds" or self.generation.loads_land_in_order

    def _too_early(self, pc: int, flight: _Flight, flights: _Flights, rule: str) -> None:
        """Goes on as if the wait were there, so that later uses are not reported too."""
        age = flights.pop(flight)
        found = age if flight.operation.queue else 0, flight, rule
        self.early[pc] = min(self.early.get(pc, found), found)


def _busy(flights: _Flights) -> Registers:
    busy = 0
    for each in flights:
        busy |= each.registers
    return busy


def _outlasts(flight: _Flight, age: int, counts: dict[str, int]) -> bool:
    count = counts.get(flight.operation.counter.name)
    return count is None or count > (age if flight.operation.queue else 0)


_LOW, _HIGH, _BOTH = 1, 2, 3
_SHORT_STORE = re.compile(r"_store_(b8|b16)$|_store_(d16_hi_b\d+|b\d+_d16_hi)$")


def _halves(each: Effects, register: Registers, operands: int | None = None) -> int:
    """Which halves of a VGPR an instruction uses, in so many of its first operands. The text of a load or
    store names the whole for either."""
    if register & ~VECTORS or each.unit not in (Unit.VALU, Unit.VMEM, Unit.FLAT, Unit.LDS):
        return _BOTH
    data = -1
    if each.unit is not Unit.VALU and ("_d16" in each.mnemonic or _SHORT_STORE.search(each.mnemonic)):
        data = 0 if each.results or "buffer_" in each.mnemonic else 1
    used = 0
    for place, (operand, named) in enumerate(zip(each.operands[:operands], each.registers, strict=False)):
        if not named & register:
            continue
        if place == data and named.bit_count() == 1 and "_xy" not in each.mnemonic:
            used |= _HIGH if "d16_hi" in each.mnemonic else _LOW
        else:
            used |= _LOW if ".l" in operand else _HIGH if ".h" in operand else _BOTH
    return used
