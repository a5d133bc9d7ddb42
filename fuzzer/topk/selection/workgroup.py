"""A builder for kernels whose lanes cooperate, one workgroup to a row.

The kernels mean the same on GPUs whose lanes do not run in lockstep, given two rules: `barrier` and the
cross-lane methods are called only where the whole workgroup is active, and lanes share memory only across a
barrier or through atomics.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import NamedTuple

from fuzzer.ir.attributes import GROUP_SIZE
from fuzzer.ir.builder import Builder, Operand, typed
from fuzzer.ir.model import Function, Global, Ref, Value, splat
from fuzzer.ir.types import I32, I64, Type, array, integer


class Scan(NamedTuple):
    before: Value
    """Over the lanes below this one."""
    total: Value


class Workgroup(Builder):
    def __init__(self, wave_size: int, lanes: int) -> None:
        super().__init__()
        self.wave_size, self.lanes = wave_size, lanes
        self._globals: dict[str, Global] = {}
        self.row, self.lane = self.group_id("row"), self.lane_id()

    def kernel(self, name: str) -> Function:
        attributes = {GROUP_SIZE: f"{self.lanes},{self.lanes}"}
        return replace(self.finish(name), attributes=attributes, globals=tuple(self._globals.values()))

    # --- Loops ---

    def spread(self, name: str, start: Operand, stop: Operand) -> AbstractContextManager[Value]:
        """A range, shared out among the lanes. Some leave the loop before others."""
        return self.count(
            name, self.add(self.lane, start, name=f"{name}.first") if start else self.lane, stop, self.lanes
        )

    @contextmanager
    def doubling(self, name: str, start: int, stop: Operand) -> Iterator[Value]:
        power = self.variable(name, start)
        with self.loop(lambda: self.compare("ult", power.value, stop, name="more"), name):
            yield power.value
            power.value = self.shl(power.value, 1, name=f"{name}.next")

    def extent(self, bounds: Value, stride: int = 1) -> tuple[Ref, Ref]:
        """Where this row starts and ends: the two i32 at `stride` times its number."""
        at = self.mul(self.row, stride) if stride > 1 else self.row
        return self.load(I32, bounds, at, name="start"), self.load(I32, bounds, self.add(at, 1), name="end")

    def row_of(self, buffer: Ref, type: Type, length: int) -> Value:
        return self.address(type, buffer, self.mul(self.row, length), name=f"{buffer.name}.row")

    # --- LDS ---

    def shared(self, name: str, type: Type, count: int = 1) -> Ref:
        """An array in LDS. The same name gives the same array."""
        wanted = Global(name, array(type, count), 16)
        assert self._globals.setdefault(name, wanted) == wanted
        return wanted.ref

    def fill(self, base: Value, value: Value, count: int) -> None:
        if count > self.lanes:
            with self.spread("fill", 0, count) as index:
                self.store(value, base, index)
        else:
            with self.when(self.compare("ult", self.lane, count), "fill"):
                self.store(value, base, self.lane)

    def counters(self, name: str, count: int = 1) -> Ref:
        """Zeros in LDS, for use after the next barrier."""
        counters = self.shared(name, I32, count)
        self.fill(counters, splat(I32, 0), count)
        return counters

    def increment(self, counters: Value, index: Operand = 0) -> Ref:
        """Gives the old count."""
        at, one = self.address(I32, counters, index), splat(I32, 1)
        return self.emit(
            "atomicrmw", I32, at, one, name="ticket", predicate="add", ordering="monotonic", scope="workgroup"
        )

    # --- Across lanes ---

    def uniform(self, value: Value, name: str = "") -> Ref:
        """An i32 that is the same in all the wave's lanes, in a scalar register."""
        return self.apply("llvm.amdgcn.readfirstlane", value, name=name)

    def shuffle(self, value: Value, source: Value, name: str = "") -> Value:
        """The i32 or i64 of the wave's lane `source`, which is below the wave size."""
        address = self.shl(source, 2, name="source")
        if value.type == I32:
            return self.apply("llvm.amdgcn.ds.bpermute", address, value, name=name)
        low, high = (
            self.resize(self.apply("llvm.amdgcn.ds.bpermute", address, self.resize(half, I32)), I64)
            for half in (value, self.lshr(value, 32))
        )
        return self.or_(self.shl(high, 32), low, name=name)

    def sums(self, value: Value) -> Scan:
        """A scan of an i32 over the workgroup."""
        place = self.and_(self.lane, self.wave_size - 1, name="place")
        running = self.variable("running", value)
        with self.doubling("distance", 1, self.wave_size) as distance:
            source = self.and_(self.sub(place, distance), self.wave_size - 1)
            lower = self.shuffle(running.value, source, name="lower")
            addend = self.select(self.compare("uge", place, distance), lower, 0)
            running.value = self.add(running.value, addend, name="running")
        return self._across_waves(self.sub(running.value, value), running.value)

    def votes(self, condition: Value) -> Scan:
        """A scan of an i1 over the workgroup."""
        ballot = self.emit("llvm.amdgcn.ballot", integer(self.wave_size), condition)
        below = self.apply("llvm.amdgcn.mbcnt.lo", self.resize(ballot, I32), 0, name="below")
        if self.wave_size > 32:
            high = self.resize(self.lshr(ballot, 32), I32)
            below = self.apply("llvm.amdgcn.mbcnt.hi", high, below, name="below")
        return self._across_waves(below, self.resize(self.apply("llvm.ctpop", ballot), I32))

    def _across_waves(self, before: Value, wave_total: Value) -> Scan:
        """Completes a scan of each wave. Only the wave's last lane need know its total."""
        waves, last = self.lanes // self.wave_size, self.wave_size - 1
        totals = self.shared("wave.totals", I32, waves)
        wave = self.uniform(self.lshr(self.lane, last.bit_length()), name="wave")
        with self.when(self.compare("eq", self.and_(self.lane, last), last), "last.lane"):
            self.store(wave_total, totals, wave)
        self.barrier()
        total = typed(0, I32)
        for other in range(waves):
            share = self.load(I32, totals, other, name="share")
            total = self.add(total, share, name="total") if other else share
            if other + 1 < waves:
                before = self.add(
                    before, self.select(self.compare("ugt", wave, other), share, 0), name="before"
                )
        self.barrier()  # the next scan writes the totals again
        return Scan(before, total)
