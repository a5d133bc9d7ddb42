"""`AluOp`, a row of the tables of ALU instructions, and the types of its fields."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from numpy.typing import NDArray

from fuzzer.floats import BF16, F16, F32, FORMATS, Format

Value = NDArray[Any]
"""Raw bits as uint64; int64 for a signed operand; bool for a lane's bit of a mask."""


class Kind(NamedTuple):
    """An operand's type, which decides how constants, selections and modifiers apply to it."""

    width: int
    signed: bool = False
    fmt: Format | None = None
    inline: Format | None = None
    """The format of a float inline constant, where the rest does not imply it."""


MASK = Kind(0)
"""An SGPR or a pair of them, seen as one bit for each lane."""
KINDS = {
    "mask": MASK,
    "bit": Kind(1),
    "b16": Kind(16, fmt=F16, inline=F32),
    # The exponent of v_ldexp_f16. LLVM's assembler encodes 0xc000 there as the inline constant -2.0.
    "e16": Kind(16, signed=True, inline=F16),
    **{f"{fmt}x2": Kind(32, inline=fmt) for fmt in (F16, BF16)},
    **{f"u{width}": Kind(width) for width in (16, 24, 32, 64)},
    **{f"i{width}": Kind(width, signed=True) for width in (16, 24, 32, 64)},
    **{fmt.name: Kind(fmt.width, fmt=fmt) for fmt in FORMATS},
}


class Slot(NamedTuple):
    """One result or source in a signature."""

    kind: Kind
    implicit: str
    """Empty for an operand that the text spells out."""


class Form(Enum):
    """How an instruction's sources are split into halves, if at all."""

    PLAIN = auto()
    PACKED = auto()
    """The signature describes one half; `op_sel` and `op_sel_hi` feed the two."""
    PAIR = auto()
    """The signature describes one half; src0 feeds the low half and src1 the high."""
    MIX = auto()
    """Each f32 source is instead an f16 if its `op_sel_hi` bit is set."""


class Half(Enum):
    """What a 16-bit result does to the rest of its register."""

    ZEROES = auto()
    KEEPS = auto()
    PROBABLY_KEEPS = auto()
    HIGH = auto()
    """It goes to the high half and keeps the low."""


@dataclass(frozen=True, eq=False)
class AluOp:
    """One ALU opcode: its operands, what it computes, and which GPUs have it."""

    name: str
    signature: str
    """`results = sources`, as kinds in the order of the text. `kind@x` is an operand that the text
    leaves out: a register, `pc`, `lane`, a modifier, or a destination by its position."""
    compute: Callable[..., Any]
    """From the sources to the result, or a tuple of results. Integers are then cut to their width."""
    unit: Format | None = None
    """If set, `compute` takes the float unit of this format first."""
    form: Form = Form.PLAIN
    half: Half = Half.ZEROES
    copies: bool = False
    saturates: bool = False
    """`clamp` saturates the integer result, which `compute` must give unwrapped."""
    keeps_denormals: bool = False
    """Its inputs are never flushed."""
    always_flushes: bool = False
    dpp_source: int = 0
    """The source that DPP takes from another lane. A reversed integer opcode swaps its sources before DPP
    applies, as measured on GPUs for llvm-project pull request 216835."""
    splats_constant: bool = False
    """An inline constant as its first source fills both halves."""
    needs: str = ""
    """One of `Target.instruction_groups`."""

    @cached_property
    def results(self) -> tuple[Slot, ...]:
        return _slots(self.signature.partition("=")[0])

    @cached_property
    def sources(self) -> tuple[Slot, ...]:
        return _slots(self.signature.partition("=")[2])

    @cached_property
    def flushes_inputs(self) -> bool:
        return self.unit is not None and not self.keeps_denormals

    @cached_property
    def is_scalar(self) -> bool:
        """Whether its operands are SGPRs."""
        return self.name.startswith(("s_", "v_s_"))

    def packed(self, name: str) -> "AluOp":
        return replace(self, name=name, form=Form.PACKED, half=Half.ZEROES)


def _slots(text: str) -> tuple[Slot, ...]:
    return tuple(
        Slot(KINDS[kind], where) for kind, _, where in (word.partition("@") for word in text.split())
    )


def same(x: Value) -> Value:
    return x
