"""What a buffer holds."""

from typing import NamedTuple

from fuzzer.floats import Format, SmallFormat
from fuzzer.ir.literals import describe, hex_bits
from fuzzer.ir.types import Type


class Element(NamedTuple):
    type: Type
    fp8: SmallFormat | None = None
    """To LLVM these are bytes."""

    @property
    def format(self) -> Format | SmallFormat | None:
        """None for an integer."""
        return self.fp8 or (self.type.format if self.type.is_float else None)

    def __str__(self) -> str:
        return f"fp8 {self.fp8}" if self.fp8 else self.type.text

    def describe(self, bits: int) -> str:
        return f"{hex_bits(bits, 8)} ({self.fp8.describe(bits)})" if self.fp8 else describe(bits, self.type)
