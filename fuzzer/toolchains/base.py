"""What every toolchain provides."""

from dataclasses import dataclass, field
from typing import Protocol

from fuzzer.targets import Target
from fuzzer.toolchains.dialect import Dialect
from fuzzer.toolchains.levels import Level
from fuzzer.toolchains.workarounds import Workarounds


@dataclass(frozen=True)
class Compiled:
    assembly: str
    object_code: bytes | None = None
    """A relocatable ELF object, when it was asked for."""
    warnings: str = field(default="", compare=False)


class Toolchain(Protocol):
    """A compiler under test. It never runs in the caller's process.

    Its methods raise `CompilerCrash` for an abort or a hang, `InputError` for IR that it rejects as
    invalid, and `Unsupported` for valid IR that it says it does not support.
    """

    name: str
    """What `--toolchain` takes to select it again."""
    workarounds: Workarounds

    @property
    def version(self) -> str:
        """Such as `LLVM 22.1.0 (llvmlite 0.50.0)`."""

    @property
    def cpu_seconds(self) -> float:
        """CPU time that the compiler's processes have used so far."""

    @property
    def dialect(self) -> Dialect:
        """Prints a kernel as this compiler reads it."""

    @property
    def lacks(self) -> frozenset[str]:
        """The names of the operations that it cannot compile."""

    def check(self, target: Target | None = None) -> None:
        """Raises `InputError` unless it compiles for the target, or for any, with its workarounds."""

    def check_level(self, level: Level, target: Target) -> None:
        """Raises `InputError` if the level needs an instruction selector that it cannot use there."""

    def refused_by_global_isel(self, target: Target) -> frozenset[str]:
        """What the generator must leave out, beyond `lacks`. The first call for a target probes."""

    def command(self, file: str, target: Target, level: Level) -> str:
        """A shell command that compiles the file as `compile` does, without nanfuzz."""

    def compile(self, ir: str, target: Target, level: Level, *, object_code: bool = False) -> Compiled: ...

    def optimize(self, ir: str, target: Target, level: Level) -> str:
        """The IR that the level's middle end hands to code generation."""

    def changes(self, ir: str, target: Target, level: Level) -> list[tuple[str, str]]:
        """Each middle-end pass that changed the module, in order, with the whole module after it.
        Empty if the toolchain cannot tell."""

    def close(self) -> None: ...
