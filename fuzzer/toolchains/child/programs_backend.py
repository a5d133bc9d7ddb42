"""Runs a compiler that is a program. Under `server.py` it is timed, and killed with all that it started."""

import os
import subprocess


def start() -> str:
    return ""


def run(command: list[str], given: bytes) -> tuple[int, bytes]:
    # Symbolising a backtrace takes seconds, and nothing reads it.
    os.environ["LLVM_DISABLE_SYMBOLIZATION"] = "1"
    try:
        result = subprocess.run(command, input=given, stdout=subprocess.PIPE)
    except OSError as error:
        raise SyntaxError(f"cannot run {command[0]}: {error.strerror}") from None
    return result.returncode, result.stdout
