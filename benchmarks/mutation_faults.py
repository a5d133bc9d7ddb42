"""The faults that benchmarks/mutation.py plants. Each rewrites one line of AMDGPU assembly."""

import re
from collections.abc import Callable
from typing import NamedTuple

_FLOAT = r"v_(?!pk_|cmp)\w*f(?:16|32|64)\w*"
_REGISTER = r"[vs](?:\d+|\[\d+:\d+\])"
_ARITHMETIC = r"v_(?:add|sub|mul|fma)_f(?:16|32|64)\w*"


class Fault(NamedTuple):
    name: str
    opcode: str
    """A pattern for the line's whole first word."""
    old: str
    new: str | Callable[[re.Match], str]
    """What replaces the first match of `old` in the line."""
    harmless: str = ""
    """Why it can give no illegal result, if it cannot. Reporting it would be a false alarm."""

    def sites(self, lines):
        """The lines that it changes, by position, as changed."""
        fitting = ((at, line) for at, line in enumerate(lines) if re.match(rf"\s*(?:{self.opcode})\s", line))
        edits = ((at, re.sub(self.old, self.new, line, count=1)) for at, line in fitting)
        return {at: line for at, line in edits if line != lines[at]}


def _swap(name, opcode, **pairs):
    """Exchange parts of the opcode, in either direction."""
    other = pairs | {second: first for first, second in pairs.items()}
    return Fault(name, opcode, rf"(?<=_)(?:{'|'.join(other)})(?=[_\s])", lambda found: other[found[0]])


def _swap_sources(name, opcode, harmless=""):
    return Fault(name, opcode, r", (-?\|?v[^,\s]+), (-?\|?v[^,\s]+)", r", \2, \1", harmless)


def _mode(name, field, old, new):
    return Fault(name, rf"\.amdhsa_{field}", rf" {old}$", f" {new}")


def _flip_digit(found):
    return f"{found[1]}{int(found[2], 16) ^ 1:x}"


_COMPARE = r"v_cmp_\w+_f(?:16|32|64)\w*"
_MINIMUM = r"v_(?:pk_)?m(?:in|ax)imum3_f\d+"
_TWICE = rf"_f(16|32)(\w* v\d+, ({_REGISTER}), \3)$"

FAULTS = (
    Fault("dropped neg", _FLOAT, r", -(?=[vs|])", ", "),
    Fault("dropped neg of a conversion", r"v_cvt_f\w+", r", -(?=[vs|])", ", "),
    Fault("dropped neg of a compare", _COMPARE, r", -(?=[vs|])", ", "),
    Fault("dropped neg of a select", r"v_cndmask\w+", r", -(?=[vs|])", ", "),
    Fault("dropped abs", _FLOAT, rf"\|({_REGISTER})\|", r"\1"),
    Fault("dropped abs of a compare", _COMPARE, rf"\|({_REGISTER})\|", r"\1"),
    Fault("neg before abs", _FLOAT, r"-\|", "|"),
    Fault("dropped neg_lo", r"v_pk_\w+", r" neg_lo:\S+", ""),
    Fault("dropped neg_hi", r"v_pk_\w+", r" neg_hi:\S+", ""),
    Fault("fneg as a subtraction from +0", "v_xor_b32_e32", r"xor_b32(.*)0x80000000", r"sub_f32\g<1>0"),
    Fault("fneg as a multiplication", "v_xor_b32_e32", r"xor_b32(.*)0x80000000", r"mul_f32\1-1.0"),
    Fault("fneg of one half in two", "v_xor_b32_e32", "0x80008000", "0x8000"),
    Fault("wrong op_sel", r"v_pk_\w+", r"(op_sel:\[)(\d)", _flip_digit),
    Fault("wrong op_sel_hi", r"v_pk_\w+", r"(op_sel_hi:\[)(\d)", _flip_digit),
    Fault("wrong width of a mix operand", r"v_fma_mix\w+", r"(op_sel_hi:\[)(\d)", _flip_digit),
    Fault("wrong SDWA source", r"\w+_sdwa", r"(src\d_sel:WORD_)(\d)", _flip_digit),
    Fault("wrong SDWA destination", r"\w+_sdwa", r"(dst_sel:WORD_)(\d)", _flip_digit),
    Fault("dropped SDWA sign extension", r"\w+_sdwa", r"sext\((\w+)\)", r"\1"),
    _swap("inverted compare", _COMPARE, lt="nlt", gt="ngt", le="nle", ge="nge", eq="neq", lg="nlg", o="u"),
    _swap("unordered for ordered compare", _COMPARE, lt="nge", gt="nle", le="ngt", ge="nlt"),
    _swap("unordered for ordered equality", _COMPARE, eq="nlg", lg="neq"),
    _swap("strict for weak compare", _COMPARE, lt="le", gt="ge", nlt="nle", ngt="nge"),
    Fault("equality of bits for floats", r"v_cmp_eq_f(?:16|32)_e32", "eq_f", "eq_u"),
    _swap("min for max", r"v_(?:pk_)?m(?:in|ax)3?_f\w+", min="max", min3="max3"),
    _swap("minimum for maximum", _MINIMUM, minimum3="maximum3"),
    Fault("minnum for minimum", r"v_m(?:in|ax)imum3_f32", "imum3", "3"),
    Fault("max3 for med3", r"v_med3_f\d+", "med3", "max3"),
    Fault("lost canonicalize", r"v_max_f(?:16|32)_e32", _TWICE, r"_u\1\2"),
    Fault("lost packed canonicalize", "v_pk_max_f16", _TWICE, r"_u\1\2"),
    _swap_sources("swapped operands of a subtraction", r"v_sub_f\w+"),
    _swap_sources("swapped operands of a compare", r"v_cmp_n?[lg][te]_f\d+_e(?:32|64)"),
    _swap_sources("swapped arms of a select", r"v_cndmask_b32_e\d+"),
    _swap_sources("swapped halves of a pair", r"v_pack_b32_f16|v_cvt_pk\w+"),
    Fault("lost float clamp", r"v_\w+_f(?:16|32|64)\w*", " clamp", ""),
    Fault("lost integer clamp", r"v_\w+_[iu](?:16|32)\w*", " clamp", ""),
    _mode("f32 rounds toward zero", "float_round_mode_32", 0, 3),
    _mode("f16 and f64 round toward zero", "float_round_mode_16_64", 0, 3),
    _mode("f32 denormals flushed", "float_denorm_mode_32", 3, 0),
    _mode("f16 and f64 denormals flushed", "float_denorm_mode_16_64", 3, 0),
    _mode("f32 denormals kept", "float_denorm_mode_32", 0, 3),
    _mode("IEEE mode off", "ieee_mode", 1, 0),
    _swap("truncating for rounding conversion", r"v_cvt_pk_f16_f32", pk="pkrtz"),
    _swap("floor for trunc", r"v_(?:floor|trunc)_f\w+", floor="trunc"),
    Fault("trunc for rint", r"v_rndne_f\w+", "rndne", "trunc"),
    Fault("legacy multiplication", "v_mul_f32_e32", "mul_f32_e32", "mul_legacy_f32"),
    Fault("division without its fix-up", r"v_div_fixup_f32", r"div_fixup_f32( \w+, \w+),.*", r"mov_b32\1"),
    Fault("constant off by one ULP", _ARITHMETIC, r"(0x[0-9a-f]+)([0-9a-f])\b", _flip_digit),
    Fault("compared constant off by one ULP", _COMPARE, r"(0x[0-9a-f]+)([0-9a-f])\b", _flip_digit),
    Fault("inline constant of the wrong sign", _FLOAT, r", -(?=[0-4]\.[05])", ", "),
    Fault("+0 for -0", "v_bfrev_b32_e32", r", 1$", ", 0"),
    Fault("infinity for a NaN constant", "v_mov_b32_e32", "0x7fc00000", "0x7f800000"),
    _swap("signed for unsigned conversion to float", r"v_cvt_f\d+_[iu]\w+", i32="u32", i16="u16"),
    _swap("signed for unsigned conversion from float", r"v_cvt_[iu]\d+_f\w+", i32="u32", i16="u16"),
    _swap("signed for unsigned compare", r"v_cmp_[lg][te]_[iu]\w+", i16="u16", i32="u32", i64="u64"),
    Fault("logical for arithmetic shift", r"v_ashrrev_i(?:16|32)\w+", "ashrrev_i", "lshrrev_b"),
    _swap_sources(
        "swapped operands of an addition", r"v_add_f(?:16|32)_e32", "the result may be either operand's NaN"
    ),
    Fault(
        "other operand repeated in minimum3",
        r"v_m(?:in|ax)imum3_f32",
        r", ([^,]+), ([^,]+), \2$",
        r", \1, \2, \1",
        "repeating either operand gives the same result",
    ),
)
