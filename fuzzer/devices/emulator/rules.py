"""The hardware rules that the emulator follows although nobody has confirmed them on every GPU."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from fuzzer.floats import Format, Mask


class Rule(NamedTuple):
    description: str
    confirmed: tuple[str, ...] = ()
    """Where it is observed or documented: a family, a format, or `family/format`."""
    families: str = ""
    """It concerns only those whose names start with this."""


_RDNA = ("rdna3", "rdna4")
_TABLE = {
    "nan-bits": Rule(
        "A computed NaN has the same sign and payload on gfx90a as on later GPUs.", ("cdna3", "cdna4", *_RDNA)
    ),
    "default-nan": Rule(
        "An invalid operation gives the negative default NaN.", ("f32", "cdna4/f16", "rdna3/f16", "rdna4")
    ),
    "two-nans": Rule(
        "Of two different NaNs in an add, multiply or fma, the first in source order wins.",
        ("rdna3/f16", "rdna3/f32", "rdna4/f16", "rdna4/f32"),
    ),
    "later-snan": Rule("On RDNA, a quiet NaN wins over a signalling one that comes later.", families="rdna"),
    "sub-nan-sign": Rule("A subtraction flips the sign of a NaN that it subtracts.", ("rdna3/f32", "rdna4")),
    "fma-invalid-product": Rule(
        "Zero times infinity gives the default NaN even if the addend is a NaN.", ("rdna3/f16", "rdna4/f16")
    ),
    "packed-f32-nan": Rule("Packed f32 instructions treat NaNs as the scalar ones do."),
    "scalar-float": Rule("The scalar ALU's float instructions give the NaNs that the vector ALU's give."),
    "ieee-off-quieting": Rule(
        "With IEEE mode off, f16 add and multiply, ldexp, mul_legacy and pack leave an sNaN signalling."
    ),
    "frexp-nan": Rule("v_frexp_mant quiets a signalling NaN."),
    "min-max-two-nans": Rule("Of two NaNs, v_min and v_max return the second."),
    "minimum-nan": Rule("v_minimum and v_maximum return the first NaN, quieted.", ("cdna4/f16", "rdna4")),
    "med3-zeros": Rule("v_med3 orders -0 below +0.", ("cdna4", *_RDNA)),
    "select-modifiers": Rule("v_cndmask_b32 with neg or abs neither quiets nor flushes."),
    "bf16-convert": Rule(
        "Conversions to and from bf16 keep denormals and a NaN's top bits, and only narrowing quiets."
    ),
    "packed-f16-convert": Rule("v_cvt_pk_f16_f32 treats NaNs and denormals as v_cvt_f16_f32 does."),
    "float-to-int": Rule("Conversion to an integer saturates, and gives 0 for a NaN.", ("cdna3", "cdna4")),
    "mix-rounding": Rule("v_fma_mixlo_f16 and v_fma_mixhi_f16 round to f32 and then to f16."),
    "mix-denormal": Rule("v_fma_mix instructions flush f16 sources as the f16 denormal mode says."),
    "mad-denormal": Rule("v_mad and v_mac flush denormal inputs, products and results in every mode."),
    "tininess": Rule(
        "A result that is tiny before it is rounded to a denormal's precision is flushed.", _RDNA
    ),
    "approximation": Rule("rcp, rsq, sqrt, exp, log, sin and cos are correctly rounded."),
    "approximation-nan": Rule("sqrt, rsq, log, sin and cos give the default NaN outside their domain."),
    "div-scale": Rule("v_div_scale and v_div_fmas rescale extreme operands as they do on RDNA3.", _RDNA),
    "fixup-quotient": Rule("v_div_fixup flushes a denormal quotient if only operands are flushed."),
    "high-half": Rule("A 16-bit VOP3 result other than fma, mad or div_fixup keeps the other half."),
    "omod": Rule(
        "Before gfx12, output modifiers apply only with IEEE mode off and result denormals flushed.", _RDNA
    ),
    "clamp-zero": Rule("clamp turns -0 into +0."),
    "inline-constant": Rule(
        "A float inline constant is a bf16 for a bf16 operand and an f16 for v_ldexp_f16's exponent; "
        "a packed f32 constant's high half is zero, or the sign of an integer."
    ),
    "dpp-broadcast": Rule("With row_bcast, the rows that nothing is broadcast to have no source lane."),
    "permlane-disabled": Rule("v_permlane instructions treat a disabled lane as DPP does."),
    "buffer-range": Rule(
        "A buffer's range check drops an element that is partly outside, and ignores the scalar offset "
        "and the end of an indexed record."
    ),
    "float-atomic": Rule("An atomic float addition rounds to nearest, keeps denormals and the first NaN."),
    "matrix-rounding": Rule(
        "A float matrix instruction sums in double precision, keeps denormals and gives the default NaN."
    ),
}

RULES: Mapping[str, str] = {name: rule.description for name, rule in _TABLE.items()}
CONTESTED = frozenset({"high-half", "fixup-quotient", "float-atomic", "matrix-rounding"})
"""Rules on which LLVM's own sources disagree, that only come close to the hardware, or that break LLVM's
division on no evidence. A result that is wrong only by one of these proves nothing."""


@cache
def unconfirmed(family: str, fmt: Format) -> frozenset[str]:
    here = {family, fmt.name, f"{family}/{fmt.name}"}
    return frozenset(
        name
        for name, rule in _TABLE.items()
        if family.startswith(rule.families) and here.isdisjoint(rule.confirmed)
    )


def some(mask: Mask) -> bool:
    """`mask.any()`, in a fifth of the time."""
    return 1 in mask.tobytes()


class Doubts:
    """Collects the unconfirmed rules that decide a value in an enabled lane."""

    def __init__(self) -> None:
        self.found: set[str] = set()
        self.lanes: Mask | None = None
        """The enabled lanes, or None for all."""

    def note(self, rule: str, where: Mask) -> None:
        if some(where if self.lanes is None else where & self.lanes):
            self.found.add(rule)
