"""A reduced miscompile under bisection: what some form of its code allows, and what some build of it does."""

from dataclasses import replace
from enum import Enum, auto
from functools import cached_property

from fuzzer.devices.assisted import interpret
from fuzzer.errors import DeviceFault, FuzzError, Undefined
from fuzzer.ir.model import Function
from fuzzer.ir.parser import parse
from fuzzer.ir.types import FLOAT
from fuzzer.judge import Judgement
from fuzzer.judge.breaches import with_breaches
from fuzzer.judge.compare import stray_stores
from fuzzer.judge.writes import assess_runs, is_wrong
from fuzzer.oracle import Expectation
from fuzzer.oracle.shared import Race
from fuzzer.toolchains import LEVELS, Level
from fuzzer.toolchains.base import Trace
from fuzzer.triage.focus import Focus


class Reading(Enum):
    """What the oracle says of some code and the wrong result."""

    EXCLUDES = auto()
    ALLOWS = auto()
    UNKNOWN = auto()


def strictly(kernel: Function, uses_float: bool) -> Function:
    """The oracle lets the denormal mode of `float` flush a `bfloat` too, as the back end computes it there.
    LangRef does not, so the rewrite to blame is the one that brings `float` in."""
    kept = {key: value for key, value in kernel.attributes.items() if key != "denormal-fp-math-f32"}
    return kernel if uses_float else replace(kernel, attributes=kept)


class Subject:
    def __init__(self, focus: Focus, level: str = "") -> None:
        self.focus, self.level = focus, LEVELS[level or focus.symptom.levels[0]]
        self.toolchain, self.target = focus.judgement.setup.toolchain, focus.judgement.setup.target
        self.ir = focus.judgement.programs[self.level.name].ir
        self._readings: dict[str, Reading] = {}

    @cached_property
    def optimized(self) -> str:
        """What the back end is given."""
        return (
            self.ir
            if self.level.pipeline is None
            else self.toolchain.optimize(self.ir, self.target, self.level)
        )

    @cached_property
    def optimized_kernel(self) -> Function:
        return self.kernel_in(self.optimized)

    @property
    def selector(self) -> str:
        """The pass that selects instructions. GlobalISel is several, which are not told apart."""
        return (
            "global-isel"
            if self.level.global_isel
            else "nvptx-isel"
            if self.target.is_nvidia
            else "amdgpu-isel"
        )

    def changes(self, *opt_args: str) -> list[tuple[str, str]]:
        return self.toolchain.changes(self.ir, self.target, replace(self.level, opt_args=opt_args))

    def trace(self, *llc_args: str) -> Trace:
        """Of the back end alone."""
        return self.toolchain.trace(self.optimized, self.target, self._back_end(llc_args))

    def _back_end(self, llc_args: tuple[str, ...]) -> Level:
        return replace(self.level, pipeline=None, llc_args=llc_args)

    def kernel_in(self, module: str) -> Function:
        kernel = parse(module).functions[self.focus.judgement.programs[self.level.name].symbol]
        if not isinstance(kernel, Function):
            raise kernel
        return kernel

    def reading(self, module: str) -> Reading:
        if module not in self._readings:
            try:
                self._readings[module] = self._read(self.kernel_in(module))
            except Race:
                # The loop that an atomic is expanded into starts with a plain load, and does not trust it.
                self._readings[module] = Reading.UNKNOWN
            except Undefined:
                self._readings[module] = Reading.ALLOWS
            except FuzzError:
                self._readings[module] = Reading.UNKNOWN
        return self._readings[module]

    def _read(self, kernel: Function) -> Reading:
        case, judgement, name = self.focus.case, self.focus.judgement, self.level.name
        uses_float = any(o.type.scalar == FLOAT for each in kernel.instructions for o in each.operands)
        kernel = strictly(kernel, uses_float)
        enclosing = bool(judgement.expectation and judgement.expectation.enclosing) or None
        expectation = interpret(
            kernel, case.launch, target=self.target, unordered=case.unordered_rows, enclosing=enclosing
        )
        if name not in judgement.executions or _is_wrong(kernel, expectation, judgement, name):
            return Reading.EXCLUDES
        assessed, _ = assess_runs(kernel, case.launch, expectation, [judgement.run(name)])
        unjudged = (
            ((each.judged == 0) & ~each.unspecified).all() for each in assessed if each.store.kept.any()
        )
        return Reading.UNKNOWN if any(unjudged) else Reading.ALLOWS

    def built(self, *llc_args: str, module: str = "") -> Judgement:
        """The judgement, with other code in place of its level's. That has not run yet."""
        judgement, name = self.focus.judgement, self.level.name
        code = self.toolchain.compile(
            module or self.optimized,
            self.target,
            self._back_end(llc_args),
            object_code=judgement.setup.device.needs_object_code,
        )
        return replace(judgement, compiled={name: code}, executions={})

    def goes_wrong(self, built: Judgement) -> bool:
        name, breach = self.level.name, self.focus.symptom.breach
        try:
            if built.expectation:
                built.executions[name] = built.execute(name)
        except DeviceFault:
            return True
        if breach:
            return any(each.breach and each.breach.rule == breach.rule for each in with_breaches(built, []))
        assert built.expectation
        return _is_wrong(built.case.kernel, built.expectation, built, name)


def _is_wrong(kernel: Function, expectation: Expectation, judgement: Judgement, level: str) -> bool:
    """A store of poison is deleted, which leaves whatever was there, and is not wrong."""
    strays = stray_stores(expectation, level, judgement.executions[level].buffers)
    return is_wrong(kernel, judgement.case.launch, expectation, judgement.run(level)) or any(strays)
