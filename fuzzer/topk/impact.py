"""What each codec makes of two bit patterns that stand for the same result."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fuzzer.floats import Bits, as_bits
from fuzzer.ir.literals import hex_bits
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, Type
from fuzzer.topk import reference


class _Codec(NamedTuple):
    name: str
    types: tuple[Type, ...]
    code: Callable[[Type, Bits], Bits]
    width: int = 0
    """Of the code, if it is not the type's."""
    bias: int = 0
    """What makes a signed code compare as unsigned."""


# C's key is this code above the id. With 16 score bits, it is that of the bf16 that was widened.
_CODECS = (
    _Codec(
        "A (PyTorch's ordinal)",
        (FLOAT, HALF, BFLOAT),
        lambda s, x: reference.ordinal(s, x, True),
        32,
        1 << 31,
    ),
    _Codec("B (ATen's radix code)", (FLOAT, HALF, BFLOAT, DOUBLE), reference.radix_code),
    _Codec("C (vLLM's compact key)", (FLOAT, BFLOAT), reference.rank),
    _Codec("D (FusedIndexTopK's repair)", (FLOAT,), lambda _, x: reference.threshold_code(x)),
    _Codec("F (Triton, CUB, rocPRIM)", (FLOAT, HALF, BFLOAT, DOUBLE), reference.rank),
)


class Effect(NamedTuple):
    codec: str
    codes: tuple[str, str]
    places: tuple[str, str]
    """Where each NaN ranks when the largest come first."""

    @property
    def changes(self) -> bool:
        return self.codes[0] != self.codes[1]

    @property
    def movement(self) -> str:
        first, second = self.places
        return f"stays {first}" if first == second else f"moves from {first} to {second}"

    def __str__(self) -> str:
        codes = " against ".join(self.codes) if self.changes else f"{self.codes[0]} both times"
        return f"{codes}; {self.movement}"


def effects(scalar: Type, first: int, second: int) -> Iterator[Effect]:
    """For two NaNs, under each codec that takes their type."""
    for codec in (each for each in _CODECS if scalar in each.types):
        a, b, infinity = codec.code(scalar, as_bits([first, second, scalar.format.inf])).tolist()
        width = codec.width or scalar.width
        one, other = (
            "first (above +inf)" if code ^ codec.bias > infinity ^ codec.bias else "last (below -inf)"
            for code in (a, b)
        )
        yield Effect(codec.name, (hex_bits(a, width), hex_bits(b, width)), (one, other))
