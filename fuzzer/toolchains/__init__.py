"""The compilers under test."""

from fuzzer.toolchains.base import Compiled, Toolchain
from fuzzer.toolchains.levels import DEFAULT_LEVELS, LEVELS, Level, find_levels
from fuzzer.toolchains.locate import disassemble, install_releases, is_named, open_toolchain
from fuzzer.toolchains.workarounds import Workarounds

__all__ = [
    "DEFAULT_LEVELS",
    "LEVELS",
    "Compiled",
    "Level",
    "Toolchain",
    "Workarounds",
    "disassemble",
    "find_levels",
    "install_releases",
    "is_named",
    "open_toolchain",
]
