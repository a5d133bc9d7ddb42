"""The hardware rules that the emulator follows although nobody has confirmed them on every GPU."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from fuzzer.floats import F32, Format, Mask
from fuzzer.targets import Target

RULES: Mapping[str, str] = {
    "nan-bits": "A computed NaN has the same sign and payload on gfx90a as on later GPUs.",
    "default-nan": "An invalid operation gives the negative default NaN.",
    "two-nans": "Of two different NaNs in an add, multiply or fma, the first in source order wins.",
    "later-snan": "On RDNA, a quiet NaN wins over a signalling one that comes later.",
    "sub-nan-sign": "A subtraction flips the sign of a NaN that it subtracts.",
    "fma-invalid-product": "Zero times infinity gives the default NaN even if the addend is a NaN.",
    "packed-f32-nan": "Packed f32 instructions treat NaNs as the scalar ones do.",
    "scalar-float": "The scalar ALU's float instructions give the NaNs that the vector ALU's give.",
    "ieee-off-quieting": (
        "With IEEE mode off, f16 add and multiply, ldexp, mul_legacy and pack leave an sNaN signalling."
    ),
    "pack": "v_pack_b32_f16 is no plain move: it quiets a signalling NaN and flushes denormals as MODE says.",
    "frexp-nan": "v_frexp_mant quiets a signalling NaN.",
    "min-max-two-nans": "Of two NaNs, v_min and v_max return the second.",
    "minimum-nan": "v_minimum and v_maximum return the first NaN, quieted.",
    "med3-zeros": "v_med3 orders -0 below +0.",
    "select-modifiers": "v_cndmask_b32 with neg or abs neither quiets nor flushes.",
    "bf16-convert": (
        "Conversions to and from bf16 keep denormals and a NaN's top bits, and only narrowing quiets."
    ),
    "packed-f16-convert": "v_cvt_pk_f16_f32 treats NaNs and denormals as v_cvt_f16_f32 does.",
    "float-to-int": "Conversion to an integer saturates, and gives 0 for a NaN.",
    "mix-rounding": "v_fma_mixlo_f16 and v_fma_mixhi_f16 round to f32 and then to f16.",
    "mix-directed": "On CDNA, v_fma_mixlo_f16 and v_fma_mixhi_f16 round twice in a directed mode too.",
    "mix-denormal": "v_fma_mix instructions flush f16 sources by the f16 denormal mode, not the f32 one.",
    "mad-denormal": "v_mad and v_mac flush denormal inputs, products and results in every mode.",
    "tininess": "A result that is tiny before it is rounded to a denormal's precision is flushed.",
    "convert-tininess": (
        "A narrowing conversion flushes a result that is tiny before it is rounded to a denormal's precision."
    ),
    "approximation": "rcp, rsq, sqrt, exp, log, sin and cos are correctly rounded.",
    "approximation-nan": "sqrt, rsq, log, sin and cos give the default NaN outside their domain.",
    "library": "A function of the device library that is called but not linked in is correctly rounded.",
    "div-scale": "v_div_scale and v_div_fmas rescale extreme operands as they do on RDNA3.",
    "fixup-quotient": "v_div_fixup flushes a denormal quotient if only operands are flushed.",
    "high-half": "A 16-bit VOP3 result other than fma, mad or div_fixup keeps the other half.",
    "omod": "Before gfx12, output modifiers apply only with IEEE mode off and result denormals flushed.",
    "clamp-zero": "clamp turns -0 into +0.",
    "inline-constant": (
        "A float inline constant is a bf16 for a bf16 operand, an f16 for v_ldexp_f16's exponent, and "
        "fills the low half of a dot product's pair."
    ),
    "packed-constant": "A packed f32 inline constant's high half is zero, or the sign of an integer.",
    "small-constant": "A float inline constant is an f32 where it stands for packed FP8 or MX numbers.",
    "dpp-broadcast": "With row_bcast, the rows that nothing is broadcast to have no source lane.",
    "permlane-disabled": "v_permlane instructions treat a disabled lane as DPP does.",
    "buffer-range": (
        "A buffer's range check drops an element that is partly outside, and ignores the scalar "
        "offset and the end of an indexed record."
    ),
    "float-atomic": "An atomic float addition rounds to nearest, keeps denormals and the first NaN.",
    "atomic-min-max": (
        "An atomic float minimum or maximum ignores a quiet NaN, gives a signalling one quieted, keeps "
        "denormals and orders -0 below +0."
    ),
    "fp8-nan": (
        "A conversion to or from a small format turns a NaN into a negative one, or else into the largest "
        "number; an overflow to E4M3's NaN keeps its sign."
    ),
    "fp8-infinity": "With FP16 overflow mode on, a conversion to FP8 saturates an infinity on CDNA only.",
    "stochastic-rounding": (
        "Stochastic rounding adds the top bits of its seed below the last place, and truncates."
    ),
    "scaled-convert": "A scaled conversion keeps denormals, and reads its scale's exponent as an E8M0.",
    "dot-rounding": (
        "A float dot product aligns its terms as captures suggest on RDNA, and rounds the exact sum on CDNA."
    ),
    "dot-absolute": "The neg_hi bit of a float dot product's f32 addend takes its absolute value.",
    "matrix-rounding": (
        "A float matrix instruction sums in double precision, keeps denormals and gives the default NaN."
    ),
}
"""Each `Family` says which are settled for it."""

CONTESTED = frozenset(
    {"high-half", "fixup-quotient", "float-atomic", "dot-rounding", "matrix-rounding", "small-constant"}
)
"""Rules on which LLVM's own sources disagree, that only come close to the hardware, or that break LLVM's
division on no evidence. A result that is wrong only by one of these proves nothing."""


class Dispute(NamedTuple):
    """What a primary source says in place of a rule."""

    reading: str
    """The emulator follows it for a target that has the rule among its `reread_rules`."""
    source: str
    mnemonics: str
    """A regular expression for the instructions that the two readings can differ on."""


DISPUTES: Mapping[str, Dispute] = {
    "pack": Dispute("v_pack_b32_f16 moves its halves unchanged", "AMD's simulator", "v_pack_b32_f16"),
    "packed-constant": Dispute(
        "a packed f32 inline constant fills both halves", "AMD's simulator", r"v_pk_\w+_[fb]32"
    ),
    "dot-absolute": Dispute("neg_hi leaves a dot product's addend alone", "LLVM up to 22", "v_dot2_f32_"),
}
"""A result that is allowed under the other reading of one of these proves nothing."""


def disputed(target: Target, assembly: str) -> list[str]:
    """The rules of `DISPUTES` that this code may rest on, and that nobody has seen hold on the target."""
    unsettled = DISPUTES.keys() & unconfirmed(target, F32)
    return sorted(rule for rule in unsettled if re.search(DISPUTES[rule].mnemonics, assembly))


def distrusted(target: Target) -> frozenset[str]:
    """`CONTESTED`, as a GPU's owner has corrected it."""
    return CONTESTED - target.confirmed_rules | target.refuted_rules


@cache
def unconfirmed(target: Target, fmt: Format) -> frozenset[str]:
    settled = {*target.traits.settled_rules, *target.confirmed_rules}
    unsettled = (rule for rule in RULES if rule not in settled and f"{rule}/{fmt}" not in settled)
    return target.refuted_rules.union(unsettled)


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
