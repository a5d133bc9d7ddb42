"""What a toolchain bump breaks, fixes and changes."""

from fuzzer.compare.bump import Bump
from fuzzer.compare.comparison import Comparison, Entry, Gate
from fuzzer.compare.regress import regress

__all__ = ["Bump", "Comparison", "Entry", "Gate", "regress"]
