"""What LLVM's standard error says about a compilation."""

import re
import signal
from itertools import pairwise

from fuzzer.errors import CompilerCrash, FuzzError, InputError, Unsupported

_TELLING = re.compile(
    r"^(?:LLVM ERROR: |error: ).*|Assertion .*failed.*|Assertion failed.*|^(?:.+\n)?UNREACHABLE executed.*",
    re.MULTILINE,
)
# Where LLVM happened to be built says nothing about the bug.
_BUILD_FOLDER = re.compile(r"(?<= at )/\S*/")
_NO_LOCATION = re.compile(r"<unknown>:0:0: (?:in function .*?\): )?")
# A release build names selection DAG nodes by their addresses, which differ from run to run.
_NODE_ADDRESS = re.compile(r" 0x[0-9a-f]{9,}(?::\d*)?,?")
# Not every `error:` is a refusal: "illegal VGPR to SGPR copy" and "ran out of registers" are bugs.
_REFUSAL = re.compile(
    r"(?:LLVM ERROR|error): (?!Cannot select).*"
    r"\b(?:[Uu]nsupported|not supported|no libcall available|exceeds limit)\b"
)
_UNKNOWN_PROCESSOR = re.compile(r"^('.*') is not a recognized processor", re.MULTILINE)
_BANNER = re.compile(r"^(?:; )?\*\*\* IR Dump After (.+?) on .*\n", re.MULTILINE)


def check_processor(log: str) -> None:
    """LLVM only warns of a processor that it does not know, and compiles for a generic one."""
    if found := _UNKNOWN_PROCESSOR.search(log):
        raise InputError(f"this toolchain does not know the target {found[1]}")


def failure(log: str, exit_code: int) -> FuzzError:
    """Why a compiler ended early. A negative `exit_code` is a signal."""
    first_line = log.strip().partition("\n")[0]
    found = _TELLING.search(log)
    if not found:
        how = f"was killed by {_signal_name(-exit_code)}" if exit_code < 0 else f"exited with {exit_code}"
        return CompilerCrash(f"the compiler {how}" + (f": {first_line}" if first_line else ""))
    if found[0].startswith("LLVM ERROR: Broken module found, compilation aborted"):
        # The parser itself verifies a module that has debug information, and aborts.
        return InputError(first_line)
    message = found[0].replace("\n", ": ").rstrip()
    for noise in (_NO_LOCATION, _NODE_ADDRESS, _BUILD_FOLDER):
        message = noise.sub("", message)
    return Unsupported(message) if _REFUSAL.match(message) else CompilerCrash(message)


def _signal_name(number: int) -> str:
    return next((known.name for known in signal.Signals if known == number), f"signal {number}")


def changed_modules(original: str, log: str) -> list[tuple[str, str]]:
    """The passes that made a difference, from the output of `-print-after-all -print-module-scope`."""
    parts = _BANNER.split(log)
    names, modules = parts[1::2], parts[2::2]
    steps = zip(names, pairwise([original, *modules]), strict=True)
    return [(name, after) for name, (before, after) in steps if after != before]
