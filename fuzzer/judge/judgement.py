"""The result of judging a case: its verdict, its symptoms and their evidence."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial

import numpy as np

from fuzzer.builds import NOT_ENCODED
from fuzzer.devices import emulator
from fuzzer.devices.audit import Breach
from fuzzer.floats import Bits, Mask, as_bits
from fuzzer.ir.case import Case
from fuzzer.ir.data import from_bytes
from fuzzer.ir.literals import describe, hex_bits
from fuzzer.ir.lower import lowered
from fuzzer.ir.types import I32, Type
from fuzzer.judge.accuracy import describe_bound, miss
from fuzzer.judge.bench import Setup
from fuzzer.judge.compiling import CompilerInput
from fuzzer.judge.writes import DeviceRun, stored_by_each_lane
from fuzzer.launch import Bytes, Execution, Launch
from fuzzer.oracle import Expectation, Store, allowed_values
from fuzzer.oracle.bounds.enclosure import Enclosure
from fuzzer.oracle.lanes import UNSPECIFIED, Index
from fuzzer.toolchains import Compiled


class Verdict(StrEnum):
    """The one-word result for a case. The findings come first, worst first."""

    MISCOMPILE = "miscompile"
    CRASH = "crash"
    DIVERGENCE = "divergence"
    PASS = "pass"
    UNDEFINED = "undefined"
    UNSUPPORTED = "unsupported"

    @property
    def rank(self) -> int:
        return list(Verdict).index(self)

    @property
    def is_finding(self) -> bool:
        return self.rank < Verdict.PASS.rank

    @property
    def is_judged(self) -> bool:
        return self.rank <= Verdict.PASS.rank

    def fails(self, fail_on: "Verdict") -> bool:
        """`--fail-on miscompile` covers crashes too."""
        return self.rank <= max(fail_on.rank, Verdict.CRASH.rank)


def percent(share: float) -> str:
    """Rounded down, so that only all of something is 100%."""
    return f"{math.floor(round(share * 10_000, 6)) / 100:g}%"


@dataclass(frozen=True, eq=False)
class Spot:
    """One lane of one store."""

    store: Store
    lane: int
    """Counted over all workgroups of all runs."""
    run: int
    offset: int
    """In bytes, within that run's buffer."""
    reference: int
    seen: Mapping[str, int]
    """By level."""
    view: Type
    """The scalar that the bits stand for: a float, if one was reinterpreted to make this integer."""

    def allowed(self) -> list[int]:
        return allowed_values(self.store.node, self.lane)

    def describe(self, bits: int) -> str:
        """Stored bits and their value, read as floats where the store holds floats."""
        width, view = self.store.node.type.width, self.view
        if view.width == width:
            return describe(bits, view)
        shifts = range(0, max(bits.bit_length(), 1), view.width)
        parts = (view.format.describe(bits >> shift & view.ones) for shift in shifts)
        return f"{hex_bits(bits, width)} ({', '.join(parts)})"

    @property
    def is_exact(self) -> bool:
        return not self.store.node.value.full()[1][self.lane]

    @property
    def is_judged(self) -> bool:
        """If not, the reference means nothing, and all that is known is that something must be stored."""
        return self.is_exact or self.bound is not None

    @property
    def bound(self) -> Enclosure | None:
        """The lane's enclosure, if it has no exact set."""
        value = self.store.node.enclosure
        if not value or value.wild[self.lane] or (self.is_exact and self.allowed()):
            return None
        return value.stored().take(np.array([self.lane]))

    def is_outside(self, bits: int) -> bool:
        return (bound := self.bound) is not None and not bound.holds(as_bits(bits))[0]

    def describe_error(self, bits: int) -> str:
        """Of a number that is outside the bound; else nothing."""
        return str((self.bound and miss(self.bound, self.view, self.reference, bits)) or "")

    def describe_allowed(self) -> str:
        if bound := self.bound:
            return describe_bound(bound, self.view)
        if not self.is_judged and not self.store.node.value.tainted(UNSPECIFIED)[self.lane]:
            return "a value that is not judged"
        allowed = self.allowed()
        more = f", and {len(allowed) - 8} more" if len(allowed) > 8 else ""
        return ", ".join(map(self.describe, allowed[:8])) + more if allowed else "not all bits are specified"


@dataclass(frozen=True, eq=False)
class Symptom:
    """One way in which a case goes wrong. A store has one for each kind and set of failing levels."""

    verdict: Verdict
    kind: str
    levels: tuple[str, ...]
    """Those that are wrong or crash; where levels only differ, all that were compared."""
    message: str
    spot: Spot | None = None
    """The first place that shows it. A crash, a fault, a breach and a stray store have none."""
    lanes: Index | None = None
    """Every lane of that store that shows it."""
    flaky: bool = False
    """It came from a GPU, and running the same code again did not show it."""
    assembly_line: int = 0
    """Of a breach, or of a fault on the emulator, counted from 1."""
    breach: Breach | None = None
    """The rule of the ISA that the one level's code breaks."""

    @property
    def levels_differ(self) -> bool:
        """Whether all that it shows is two allowed results. A divergence of accuracy needs only one level."""
        return self.verdict is Verdict.DIVERGENCE and self.kind != "accuracy"


@dataclass(eq=False)
class Judgement:
    """A case's symptoms, with the code and executions that show them."""

    case: Case
    setup: Setup
    symptoms: Sequence[Symptom] = ()
    """Worst first."""
    obstacle: tuple[Verdict, str] | None = None
    """Why the case, or one of its levels, could not be judged."""
    judged: int = 0
    unjudged: int = 0
    """Stored scalars that were compared in full, and those that were partly or wholly left out."""
    unspecified: int = 0
    """How many of the unjudged are poison or undef, and so have no right value."""
    samples: list[Spot] = field(default_factory=list)
    """A judged lane of each of the first few stores, to show beside a pass."""
    expectation: Expectation | None = None
    compiled: dict[str, Compiled] = field(default_factory=dict)
    programs: dict[str, CompilerInput] = field(default_factory=dict)
    """What each level was given, whether it compiled that or crashed on it."""
    executions: dict[str, Execution] = field(default_factory=dict)
    bounded: int = 0
    """How many of the judged were held to a bound, and not bit for bit."""
    unaudited: str = ""
    """Why some level's waits, hazards and resources could not be checked."""
    encoding_checked: bool = False
    """Whether each level's code object ran, or was shown to say what the text that ran does."""
    unencoded: str = ""
    """Why not, if that was asked for."""
    counted: Mask | None = None
    """The lanes whose results are counted, where the others only repeat their inputs."""

    @property
    def verdict(self) -> Verdict:
        if self.symptoms:
            return self.symptoms[0].verdict
        return self.obstacle[0] if self.obstacle else Verdict.PASS

    @property
    def kind(self) -> str | None:
        return self.symptoms[0].kind if self.symptoms else None

    @property
    def message(self) -> str:
        if self.symptoms:
            return self.symptoms[0].message
        if self.bounded and not self.obstacle:
            return "every level gives the same bits, which are allowed or within their bounds"
        return self.obstacle[1] if self.obstacle else "every level gives the same allowed bits"

    @property
    def specified(self) -> int:
        return self.judged + self.unjudged - self.unspecified

    @property
    def judged_share(self) -> float:
        """Of the specified results."""
        return self.judged / self.specified if self.specified else 0.0

    @property
    def unjudged_because(self) -> list[str]:
        """If some results were left out, the operations that ran and cannot be judged bit for bit."""
        return list(self.expectation.inexact) if self.expectation and self.unjudged else []

    @property
    def unverified(self) -> list[str]:
        """The emulator's unconfirmed hardware rules that decided some value, at some level."""
        return sorted({rule for execution in self.executions.values() for rule in execution.unverified})

    def is_hidden(self, store: Store) -> bool:
        """Whether other lanes overwrote it, so that only the emulator's record of writes shows it."""
        return self.expectation is not None and store in self.expectation.hidden

    def stored(self, store: Store, level: str) -> Bits:
        """What a level wrote, for each of a store's lanes."""
        execution = self.executions[level]
        assert self.expectation
        if execution.writes and self.is_hidden(store):
            return stored_by_each_lane(store, execution.writes(store.buffer))
        return as_bits(store.read(self.expectation.arranged(execution.buffers)[store.buffer]))

    def execute(self, level: str, launch: Launch | None = None) -> Execution:
        """Run a level's code again, on the case's launch or on one with other values."""
        program, setup = self.programs[level], self.setup
        return setup.device.run(
            self.compiled[level], program.symbol, setup.target, program.passing(launch or self.case.launch)
        )

    def run(self, level: str) -> DeviceRun:
        return DeviceRun(self.executions[level], partial(self.execute, level))

    @property
    def notes(self) -> list[str]:
        """What was assumed in reading the case, and in compiling it."""
        setup, kernel, notes = self.setup, self.case.kernel, list(self.case.notes)
        built_for = self.case.target.partition(":")[0]
        if setup.target_is_default:
            notes.append(
                f"{setup.target.name} is only the default target, as the file names no GPU; see --target"
            )
        elif built_for not in ("", setup.target.name):
            notes.append(f"it was built for {built_for}, and is compiled for {setup.target.name}")
        optimizing = " and ".join(level.name for level in setup.levels if level.codegen)
        if optimizing and any("optnone" in each.attributes for each in (kernel, *kernel.used_helpers)):
            which = f"@{kernel.name}" if "optnone" in kernel.attributes else "a helper"
            notes.append(f"{which} is optnone, so {optimizing} compiles it as O0 does")
        notes += (note for each in self.programs.values() for note in each.notes)
        if self.expectation and self.expectation.emulated:
            notes.append(
                "the emulator gave the meaning of inline assembly, so the reference is not independent of it"
            )
        if self.unaudited and not self.obstacle:
            notes.append(f"waits, hazards and resources were not checked: {self.unaudited}")
        if self.unencoded:
            notes.append(NOT_ENCODED.format(self.unencoded))
        if self.case.build and self.executions and not setup.device.target:
            notes += self.case.build.notes
        return list(dict.fromkeys(notes))

    def tracer(self, level: str) -> emulator.Tracer:
        assembly, program = self.compiled[level].assembly, self.programs[level]
        return emulator.Tracer(assembly, program.symbol, self.setup.target, program.passing(self.case.launch))

    def trace(self, spot: Spot, level: str, tracer: emulator.Tracer | None = None) -> list[emulator.Step]:
        """The instructions that lead to a level's bits there, as the emulator runs them. Several spots are
        quicker with one `tracer`."""
        case, name, offset = self.case, spot.store.buffer, spot.offset
        if level in self.executions and self.executions[level].reordered:
            return []
        if self.expectation and name in self.expectation.unordered:
            offset = self.expectation.unordered[name].offset_in(
                self.executions[level].buffers[name], spot.run, offset
            )
        item = spot.lane % (case.launch.groups * case.launch.lanes) if self.is_hidden(spot.store) else None
        return (tracer or self.tracer(level)).trace(name, spot.run, offset, spot.store.node.type.size, item)

    def inputs_of(self, spot: Spot) -> dict[str, str]:
        """The arguments and loaded values that a store's value is computed from in that lane, described."""
        kernel, found = lowered(self.case.kernel), {}
        assert self.expectation
        tested = []
        if len(kernel.blocks) < 8:
            tested = [name for block in kernel.blocks for name in block.instructions[-1].uses]
        names = kernel.slice([*spot.store.instruction.stored_uses, *tested], lambda each: not each.fetches)
        casts = {
            e.uses[0]: e.type
            for e in kernel.instructions
            if e.op.name == "bitcast" and e.uses and e.type.is_float
        }
        loads = (each.ref for each in kernel.instructions if each.fetches)
        for name, type in (*(param.ref for param in kernel.params), *loads):
            if name in names and name in self.expectation.values and type.scalar.kind != "ptr":
                view = casts[name] if name in casts and casts[name].count == type.count else type
                values = (int(node.value.bits[spot.lane]) for node in self.expectation.values[name])
                found[f"{type} %{name}"] = ", ".join(map(describe, values, view.scalars))
        return found

    def words(self, level: str | None = None) -> list[str]:
        """The buffers that the kernel stores to, after the run that shows the verdict: as a level left
        them, or else the reference."""
        if not self.expectation:
            return []
        buffers: Mapping[str, Bytes] = self.executions[level].buffers if level else self.expectation.buffers
        run = self.symptoms[0].spot.run if self.symptoms and self.symptoms[0].spot else 0
        words = (from_bytes(buffers[name][run], I32).tolist() for name in self.expectation.written)
        return [hex_bits(word, 32) for each in words for word in each]
