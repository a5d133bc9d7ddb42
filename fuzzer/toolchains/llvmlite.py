"""The LLVM inside llvmlite: the toolchain that needs nothing but pip."""

import re
import sys

from fuzzer.targets import Target
from fuzzer.toolchains import diagnostics
from fuzzer.toolchains.base import Compiled, Level
from fuzzer.toolchains.process import DEFAULT_TIMEOUT, SCRIPTS, CompilerProcess

_TARGET_CPU = re.compile(r'"target-cpu"\s*=\s*"[^"]*"')


class Llvmlite:
    """A `Toolchain`. The target that is asked for overrides the module's triple, layout and processor."""

    name = "llvmlite"

    def __init__(self, timeout: float = DEFAULT_TIMEOUT) -> None:
        self._process = CompilerProcess(sys.executable, SCRIPTS / "llvmlite_backend.py", timeout)

    @property
    def version(self) -> str:
        return self._process.version

    @property
    def cpu_seconds(self) -> float:
        return self._process.cpu_seconds

    def compile(self, ir: str, target: Target, level: Level, *, object_code: bool = False) -> Compiled:
        return Compiled(*self._process.call("emit", *_job(ir, target, level), object_code).value)

    def optimize(self, ir: str, target: Target, level: Level) -> str:
        optimized: str = self._process.call("optimize", *_job(ir, target, level)).value
        return optimized

    def changes(self, ir: str, target: Target, level: Level) -> list[tuple[str, str]]:
        reply = self._process.call("print_passes", *_job(ir, target, level), last=True)
        return diagnostics.changed_modules(reply.value, reply.log)

    def close(self) -> None:
        self._process.close()


def _job(ir: str, target: Target, level: Level) -> tuple[str, str, str, int, int | None]:
    # A function's own `target-cpu` beats the target machine's, and would put one GPU's instructions in
    # another's code object.
    ir = _TARGET_CPU.sub(f'"target-cpu"="{target.name}"', ir)
    return ir, target.triple, target.name, level.codegen, level.pipeline
