"""The base class of the compilers under test, each of which is some LLVM behind a `CompilerProcess`."""

import re
import shlex
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from fuzzer.errors import (
    BrokenToolchain,
    CompilerCrash,
    CompilerKilled,
    FuzzError,
    InputError,
    InvalidIR,
    Unsupported,
)
from fuzzer.ir.model import Function
from fuzzer.ir.source import without_header
from fuzzer.isolation.server import PRINT_STACK
from fuzzer.targets import TARGETS, Target
from fuzzer.toolchains import diagnostics
from fuzzer.toolchains.dialect import OLDEST, Dialect
from fuzzer.toolchains.global_isel import refused
from fuzzer.toolchains.levels import DEFAULT_LEVELS, LEVELS, Level
from fuzzer.toolchains.loadable import loadable
from fuzzer.toolchains.process import SCRIPTS, CompilerProcess, Reply
from fuzzer.toolchains.stacks import functions_in
from fuzzer.toolchains.workarounds import Workarounds, option_name

_Output = TypeVar("_Output")

COMMON_TARGET = TARGETS["gfx90a"]
"""One that every supported LLVM knows."""
_PROBE = """define CONVENTION void @k(ptr addrspace(1) %out, float %x) {
  %y = fadd float %x, %x
  store float %y, ptr addrspace(1) %out
  ret void
}
"""

_SELECTOR_OPTIONS = ("global-isel", "global-isel-abort", "fast-isel")
"""With any of these, SelectionDAG could do the work of a GlobalISel level."""

_TARGET_CPU = re.compile(r'"target-cpu"\s*=\s*"[^"]*"')
_TARGET_FEATURES = re.compile(r'("target-features"\s*=\s*"[^"]+)"')


@dataclass(frozen=True)
class Compiled:
    """What a compiler made of a module."""

    assembly: str
    object_code: bytes | None = None
    """A relocatable ELF object, when it was asked for."""
    warnings: str = field(default="", compare=False)
    code_object: bytes | None = None
    """An already linked `.hsaco`, which a GPU loads as it is."""


class Trace(NamedTuple):
    log: str
    code: Compiled | None
    """None if the compiler failed."""


def probe_for(target: Target) -> str:
    """Options with which even this kernel fails are the user's mistake, not a finding."""
    return _PROBE.replace("CONVENTION", "ptx_kernel" if target.is_nvidia else "amdgpu_kernel")


class Toolchain(ABC):
    """A compiler under test. It never runs in the caller's process.

    The target that is asked for overrides the module's triple, layout and processor. Methods raise
    `CompilerCrash` for an abort or a hang, `InputError` for IR that it rejects as invalid, and `Unsupported`
    for valid IR that it says it does not support.
    """

    def __init__(self, name: str, process: CompilerProcess, workarounds: Workarounds) -> None:
        """`name` is what `--toolchain` takes to select it again."""
        self.name, self.workarounds, self._process = name, workarounds, process
        self._checked: set[Target] = set()
        self._has_global_isel = False
        self._refused: dict[Target, frozenset[str]] = {}

    @cached_property
    def version(self) -> str:
        return self._find_version()

    @abstractmethod
    def _find_version(self) -> str:
        """It starts with `LLVM` and that number, as in `LLVM 22.1.0 (llvmlite 0.50.0)`."""

    @abstractmethod
    def changes(self, ir: str, target: Target, level: Level) -> list[tuple[str, str]]:
        """Each middle-end pass that changed the module, in order, with the whole module after it."""

    @abstractmethod
    def _compile(self, ir: str, target: Target, level: Level, object_code: bool) -> Compiled: ...

    @abstractmethod
    def _optimize(self, ir: str, target: Target, level: Level) -> str:
        """At a level with no middle end, this only reads the module and verifies it."""

    def compile(self, ir: str, target: Target, level: Level, *, object_code: bool = False) -> Compiled:
        ir = loadable(ir) if object_code and not target.is_nvidia else ir
        return self._trusted(lambda: self._compile(ir, target, level, object_code), ir, target, level)

    def encode(self, ir: str, target: Target, level: Level) -> bytes:
        """The relocatable object of the very code that `compile` prints for the emulator."""
        image = self._compile(ir, target, level, object_code=True).object_code
        assert image is not None
        return image

    def optimize(self, ir: str, target: Target, level: Level) -> str:
        """The IR that the level's middle end hands to code generation."""
        return self._trusted(lambda: self._optimize(ir, target, level), ir, target, level)

    def trace(self, ir: str, target: Target, level: Level) -> Trace:
        """`compile`, for a level whose options make the compiler talk, and may make it fail."""
        try:
            code = self._compile(ir, target, level, object_code=False)
        except FuzzError as failure:
            return Trace(failure.log, None)
        return Trace(code.warnings, code)

    def stack_of_crash(self, ir: str, target: Target, level: Level) -> list[str]:
        """The functions that it crashes in, the innermost first. Empty if it does not, or cannot say."""
        return []

    def _trusted(self, work: Callable[[], _Output], ir: str, target: Target, level: Level) -> _Output:
        """Does the work, and blames a failure on the IR only if the compiler is still in order."""
        try:
            try:
                with suppress(CompilerKilled):  # unless it happens again
                    return work()
                return work()
            except InvalidIR as error:
                # A verifier says the same of a module that a pass broke as of one that came in broken.
                self._verify(ir, target)
                raise CompilerCrash(f"LLVM ERROR: a pass left invalid IR: {error}") from None
        except InvalidIR:
            raise
        except (CompilerCrash, InputError):
            self._check_health(target, level)
            raise

    def _check_health(self, target: Target, level: Level) -> None:
        if not self._checked or (level.global_isel and not self._has_global_isel):
            return  # it has never worked, which `check` and `check_level` report
        target = target if target in self._checked else next(iter(self._checked))
        try:
            self._compile(probe_for(target), target, level, object_code=False)
        except (CompilerCrash, InputError) as error:
            message = f"{self.name} is broken: at {level.name} it cannot compile a trivial kernel: {error}"
            raise BrokenToolchain(message) from None
        except Unsupported:
            pass  # a refusal is a sign of life

    def _verify(self, ir: str, target: Target) -> None:
        self._optimize(ir, target, LEVELS["O0"])

    @property
    def cpu_seconds(self) -> float:
        """CPU time that the compiler's processes have used so far."""
        return self._process.cpu_seconds

    @property
    def _major(self) -> int:
        return int(self.version.split()[1].partition(".")[0])

    @cached_property
    def dialect(self) -> Dialect:
        # A release is numbered N.1 since LLVM 18, and never ends in `git`.
        minor = self.version.split()[1].partition(".")[2]
        snapshot = "git" in minor or (self._major >= 18 and minor.startswith("0."))
        return Dialect.of(self._major, snapshot, self.compiles)

    @property
    def lacks(self) -> frozenset[str]:
        """The names of the operations that it cannot compile."""
        return self.dialect.lacks

    def compiles(self, ir: str) -> bool:
        try:
            # An intrinsic that LLVM has never heard of becomes a call.
            return "s_swappc" not in self.compile(ir, COMMON_TARGET, LEVELS["O0"]).assembly
        except FuzzError:
            return False

    def check(self, target: Target | None = None) -> None:
        """Raises `InputError` unless it compiles for the target, or for any, with its workarounds."""
        target = target or COMMON_TARGET
        if target in self._checked:
            return
        try:
            if self._major < OLDEST:
                raise InputError(f"this is {self.version}; nanfuzz needs LLVM {OLDEST} or later")
            self._check_workarounds()
            for level in DEFAULT_LEVELS if str(self.workarounds) else [LEVELS["O0"]]:
                self._probe(target, level)
        except FuzzError as error:
            given = f" with {self.workarounds}" if str(self.workarounds) else ""
            raise InputError(f"{self.name}{given}: {error}") from None
        self._checked.add(target)

    def check_level(self, level: Level, target: Target) -> None:
        """Raises `InputError` if the level needs an instruction selector that it cannot use there."""
        if not level.global_isel:
            return
        if target.is_nvidia:
            raise InputError(f"{level.name} is not a level for {target.name}: NVPTX has no GlobalISel")
        for each in (*self.workarounds.llc_args, *self.workarounds.opt_args):
            if option_name(each) in _SELECTOR_OPTIONS:
                raise InputError(f"{level.name} chooses the instruction selector, so it cannot take {each}")
        try:
            if not self._has_global_isel:
                self._probe(COMMON_TARGET, level)
        except FuzzError as error:
            raise InputError(f"{self.name} cannot compile at {level.name}: {error}") from None
        self._has_global_isel = True

    def refused_by_global_isel(self, target: Target) -> frozenset[str]:
        """What the generator must leave out, beyond `lacks`. The first call for a target probes."""

        def assembly(function: Function) -> str:
            text = self.dialect.print_module(function, target)
            return self.compile(text, target, LEVELS["O0-gisel"]).assembly

        if target not in self._refused:
            self._refused[target] = refused(assembly, self.lacks)
        return self._refused[target]

    def _probe(self, target: Target, level: Level) -> None:
        code = self.compile(probe_for(target), target, level)
        diagnostics.check_warnings(code.warnings)
        # LLVM silently deletes a function whose features the processor cannot have.
        start, end = (r"\.target ", "ret;") if target.is_nvidia else (r'\.amdgcn_target "[^"]*-', "s_endpgm")
        if not re.search(rf"(?s){start}{target.name}\b.*{end}", code.assembly):
            raise InputError(f"the output is not a kernel's assembly for {target.name}")

    def _check_workarounds(self) -> None:  # noqa: B027 (a compiler that is a program rejects them itself)
        pass

    def command(self, file: str, target: Target, level: Level) -> str:
        """A shell command that compiles the file as `compile` does, without nanfuzz."""
        return self._llc_command("llc", ["opt"], file, target, level)

    def close(self) -> None:
        self._process.close()

    def _retargeted(self, ir: str, target: Target) -> str:
        # A function's own processor and features beat the target machine's. The first would put one GPU's
        # instructions in another's code object.
        ir = _TARGET_CPU.sub(f'"target-cpu"="{target.name}"', without_header(ir))
        features = self._features(target)
        return _TARGET_FEATURES.sub(rf'\1,{features}"', ir) if features else ir

    def _features(self, target: Target) -> str:
        """Those that the code generator is given, as `--mattr` takes them."""
        return self.workarounds.mattr

    def _machine(self, target: Target) -> list[str]:
        """As `llc` and `opt` take it."""
        features = self._features(target)
        return [f"-mcpu={target.name}", *([f"-mattr={features}"] if features else [])]

    def _llc_args(self, level: Level) -> tuple[str, ...]:
        # Asked for in this way, GlobalISel aborts on what it cannot do. It never falls back.
        return *(["-global-isel"] if level.global_isel else []), *self.workarounds.llc_args, *level.llc_args

    def _opt_args(self, level: Level) -> tuple[str, ...]:
        return *self.workarounds.opt_args, *level.opt_args

    def _llc_command(self, llc: str, opt: Sequence[str], file: str, target: Target, level: Level) -> str:
        machine, extra = self._machine(target), self.workarounds
        back_end = shlex.join([llc, f"-O{level.codegen}", *machine, *self._llc_args(level)])
        if level.pipeline is None:
            return f"{back_end} {shlex.quote(file)} -o {level.name}.s"
        rest = shlex.join([*machine, *extra.opt_args, file])
        return f"{shlex.join(opt)} -passes='default<O{level.pipeline}>' {rest} | {back_end} -o {level.name}.s"


class Library(Toolchain):
    """LLVM inside a Python package. Its options hold for a whole process, so GlobalISel gets another."""

    script: str
    """Its backend in child/."""

    def __init__(self, name: str, python: str, workarounds: Workarounds, timeout: float) -> None:
        super().__init__(name, CompilerProcess(python, SCRIPTS / self.script, timeout), workarounds)
        self._global_isel_process = CompilerProcess(python, SCRIPTS / self.script, timeout)

    def _snapshot_version(self) -> str:
        """What its LLVM calls itself, and then the package's release."""
        number = diagnostics.version_in(self._process.call("set_options", ("-version",), last=True).log)
        return f"LLVM {number} ({self._process.version})"

    def stack_of_crash(self, ir: str, target: Target, level: Level) -> list[str]:
        process = self._process_for(level)
        process.call(PRINT_STACK)
        try:
            return functions_in(self.trace(ir, target, level).log)
        finally:
            process.retire()

    def _process_for(self, level: Level) -> CompilerProcess:
        return self._global_isel_process if level.global_isel else self._process

    def _call(self, level: Level, function: str, *arguments: object, last: bool = False) -> Reply:
        """A level's own options get a worker to themselves, since they can be neither repeated nor undone."""
        process = self._process_for(level)
        if has_options := bool(level.llc_args or level.opt_args):
            process.retire()
        return process.call(function, *arguments, last=last or has_options)

    @property
    def cpu_seconds(self) -> float:
        return super().cpu_seconds + self._global_isel_process.cpu_seconds

    def close(self) -> None:
        super().close()
        self._global_isel_process.close()
