"""The compilers under test."""

from fuzzer.toolchains.base import LEVELS, Compiled, Level, Toolchain
from fuzzer.toolchains.locate import is_named, open_toolchain
from fuzzer.toolchains.workarounds import Workarounds

__all__ = ["LEVELS", "Compiled", "Level", "Toolchain", "Workarounds", "is_named", "open_toolchain"]
