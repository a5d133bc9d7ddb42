"""Calls into a compiler, which lives in other processes because it may abort or hang at any time."""

import sys
from pathlib import Path
from typing import Any, NamedTuple

from fuzzer.errors import CompilerCrash, InvalidIR
from fuzzer.isolation import Caps, Died, Hung, Isolated, OverCap
from fuzzer.toolchains import diagnostics

SCRIPTS = Path(__file__).parent / "child"
DEFAULT_TIMEOUT = 60.0
CAPS = Caps(memory=4 << 30, log=256 << 20)
# llvmlite leaks tens of kilobytes a call, whatever is closed.
CALLS_PER_WORKER = 400
_REUSABLE = (SCRIPTS / "llvmlite_backend.py", SCRIPTS / "programs_backend.py")
"""In our own Python, these load only what was installed with nanfuzz."""


class Reply(NamedTuple):
    value: Any
    log: str


class CompilerProcess:
    """Runs the functions of a backend script, which raise `SyntaxError` for invalid IR."""

    def __init__(self, python: str, backend: Path, timeout: float) -> None:
        reusable = python == sys.executable and backend in _REUSABLE
        self._process, self._timeout = Isolated("the toolchain", python, backend, reusable=reusable), timeout

    @property
    def version(self) -> str:
        return self._process.version

    @property
    def cpu_seconds(self) -> float:
        return self._process.cpu_seconds

    def call(self, function: str, *arguments: object, last: bool = False) -> Reply:
        """`last` says that the function spoils its process for later calls, or ends it as `-help` does."""
        try:
            value, log, rejected = self._process.call(function, arguments, self._timeout, CAPS)
        except Hung as hang:
            raise CompilerCrash(f"the compiler hung: {hang}") from None
        except OverCap as excess:
            raise CompilerCrash(f"the compiler {excess}") from None
        except Died as death:
            if last and death.exit_code == 0:
                return Reply(None, death.log)
            diagnostics.check_processor(death.log)
            raise diagnostics.failure(death.log, death.exit_code) from None
        # LLVM gives some warnings only once, so a worker that has said anything is not used again.
        if last or log or self._process.calls >= CALLS_PER_WORKER:
            self._process.retire()
        diagnostics.check_processor(log)
        if rejected:
            raise InvalidIR(value)
        return Reply(value, log)

    def retire(self) -> None:
        self._process.retire()

    def close(self) -> None:
        self._process.close()
