"""The compilers under test."""

from fuzzer.errors import InputError
from fuzzer.toolchains.base import LEVELS, Compiled, Level, Toolchain
from fuzzer.toolchains.llvmlite import Llvmlite
from fuzzer.toolchains.process import DEFAULT_TIMEOUT

__all__ = ["LEVELS", "Compiled", "Level", "Toolchain", "open_toolchain"]


def open_toolchain(spec: str, *, timeout: float = DEFAULT_TIMEOUT) -> Toolchain:
    """The toolchain that `--toolchain spec` names. A call that takes `timeout` seconds is a hang."""
    if spec != "llvmlite":
        raise InputError(f"unknown toolchain {spec!r}; the toolchains are llvmlite")
    return Llvmlite(timeout)
