"""The faults that `planted_faults.py` plants.

Each takes an instruction and those that follow it, and gives what to put in its place, or None.
"""

import re

import numpy as np

_OTHER_FUNCTION = {
    "exp": "sqrt",
    "log": "sqrt",
    "sqrt": "rsq",
    "rsq": "rcp",
    "rcp": "rsq",
    "sin": "cos",
    "cos": "sin",
}
_FUNCTION = re.compile(rf"(?<=_)(?:{'|'.join(_OTHER_FUNCTION)})(?=_f(?:16|32))")
_HOLDS_A_FLOAT = re.compile(r"[sv]_(?:dual_)?mov_b32|[sv]_(?!pk_|cvt_|cmpx?_class|mfma|wmma)\w+_f32")
_CONSTANT = re.compile(r"(?<= )(?:0x[0-9a-f]{8}|-?[0124]\.[05])(?=,| |$)")
_FUSED_STEP = re.compile(r"(v_(?:add|max|min)\w*_f32_dpp) (v\d+), (v\d+), (v\d+)( .*)")
_EXCHANGE = re.compile(r"(?:v_mov_b32_dpp|v_permlane\w+|ds_bpermute_b32|ds_swizzle_b32) (v\d+),")
_NEUTRAL = {"add": "0", "max": "0xff800000", "min": "0x7f800000"}
_MATRIX = re.compile(r"(v_(?:mfma|wmma)\w+ \S+,) (\S+), (\S+), (\S+)(.*)")


def another_function(text, following):
    return _FUNCTION.sub(lambda found: _OTHER_FUNCTION[found[0]], text)


def wrong_constant(text, following):
    """By 1%. A literal that would be a very large or small float is taken for an integer."""
    if not _HOLDS_A_FLOAT.match(text) or not (found := _CONSTANT.search(text)):
        return None
    value = np.uint32(int(found[0], 16)).view(np.float32) if "x" in found[0] else np.float32(found[0])
    if not 2.0**-40 < abs(value) < 2.0**40:
        return None
    return _CONSTANT.sub(hex((value * np.float32(1.01)).view(np.uint32)), text, count=1)


def _exchanged(text, following):
    """The register that gets another lane's value, and the sort of reduction that then takes it in."""
    if not (found := _EXCHANGE.match(text)):
        return None
    reader = re.compile(rf"v_(?:dual_)?(add|max|min)\w*_f32\w* v\d+,[^:]* {found[1]}\b(?:,|$| )")
    steps = filter(None, map(reader.search, following))
    return next(((found[1], step[1]) for step in steps), None)


def dropped_step(text, following):
    if found := _FUSED_STEP.match(text):
        return f"v_mov_b32 {found[2]}, {found[4]}"
    if step := _exchanged(text, following):
        return f"{text}\n\tv_mov_b32 {step[0]}, {_NEUTRAL[step[1]]}"
    return None


def negated_step(text, following):
    if found := _FUSED_STEP.match(text):
        return found.expand(r"\1 \2, -\3, \4\5")
    if step := _exchanged(text, following):
        return f"{text}\n\tv_xor_b32 {step[0]}, 0x80000000, {step[0]}"
    return None


def swapped_factors(text, following):
    return _MATRIX.sub(r"\1 \3, \2, \4\5", text)


def lost_addend(text, following):
    return _MATRIX.sub(r"\1 \2, \3, 0\5", text)


def other_fp8_format(text, following):
    return re.sub(r"(?<=_)(?:fp8|bf8)", lambda found: "bf8" if found[0] == "fp8" else "fp8", text)


def dropped_atomic(text, following):
    return "s_nop 0" if re.match(r"(?:global|flat|buffer)_atomic_", text) else None


FAULTS = {
    each.__name__.replace("_", " "): each
    for each in (
        *(another_function, wrong_constant, dropped_step, negated_step),
        *(swapped_factors, lost_addend, other_fp8_format, dropped_atomic),
    )
}
