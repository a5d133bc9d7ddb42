"""RDNA's ALU: the shared rows that it drops, renames or changes, and the rows that it adds."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from fuzzer.devices.emulator import floatops
from fuzzer.devices.emulator.floatunit import Unit
from fuzzer.devices.emulator.ops import bits, dots
from fuzzer.devices.emulator.ops.floating import PICKS, RELATIONS, noting_nans
from fuzzer.devices.emulator.ops.row import AluOp, Form, Half, Value, same
from fuzzer.floats import F16, F32, F64
from fuzzer.targets import Target

# Both tables are by group, and their patterns match a shared row's whole name.
_DROPPED = {
    "rdna": r"v_accvgpr_.*|v_(mac|mad|madak|madmk)_f16|v_.*_legacy_.16|v_pk_.*32|v_fmac_f64|v_subrev_u16"
    r"|v_dot2c?_.32_.16|v_dot.c?_i32_i.|v_cmpx?_[ft]_[iu]16|s_ff0_.*",
    "gfx12": r"s_cmpk_.*|v_cmpx?_(f|t|tru)_.*|v_(pk_)?(min|max|med)3?_f.*",
}
_RENAMED = {
    "rdna": {
        r"s_(and|or)n1_(.*)": r"s_\1_not0_\2",
        r"s_(and|or)n2_(.*)": r"s_\1_not1_\2",
        r"s_ff1_(.*)": r"s_ctz_\1",
        r"s_flbit_i32_b(..)": r"s_clz_i32_u\1",
        r"s_flbit_(i32|i32_i64)": r"s_cls_\1",
        r"v_(add|sub|subrev)_([iu]..)": r"v_\1_nc_\2",
        r"v_(add|sub)[bc](rev|)_co_u32": r"v_\1\2_co_ci_u32",
        r"(v_cmpx?)_tru_(.*)": r"\1_t_\2",
        "v_ffbl_b32": "v_ctz_i32_b32",
        "v_ffbh_u32": "v_clz_i32_u32",
        "v_ffbh_i32": "v_cls_i32",
        "v_cvt_flr_i32_f32": "v_cvt_floor_i32_f32",
        "v_cvt_rpi_i32_f32": "v_cvt_nearest_i32_f32",
        "v_cvt_pkrtz_f16_f32": "v_cvt_pk_rtz_f16_f32",
        r"v_cvt_pknorm_(.*)": r"v_cvt_pk_norm_\1",
        "v_mul_legacy_f32": "v_mul_dx9_zero_f32",
    },
    "gfx12": {
        r"s_(add|sub|addk)_([iu]32)": r"s_\1_co_\2",
        r"s_(add|sub)[bc]_u32": r"s_\1_co_ci_u32",
        r"v_mad_(.64_.32)": r"v_mad_co_\1",
    },
}
_RENAMINGS = {
    group: [(re.compile(old), new) for old, new in table.items()] for group, table in _RENAMED.items()
}

Named = Mapping[str, AluOp]


def respelled(name: str, target: Target) -> str:
    """What a target calls the instruction that CDNA calls `name`."""
    for group in target.instruction_groups & _RENAMINGS.keys():
        for old, new in _RENAMINGS[group]:
            if match := old.fullmatch(name):
                return match.expand(new)
    return name


def _adapted(op: AluOp, target: Target) -> AluOp:
    # `v_cmpx` writes only EXEC, and a vector instruction never changes the other half of a register.
    signature = op.signature.replace("mask mask@exec", "mask@exec")
    compute = op.compute if signature == op.signature else partial(_first, op.compute)
    half = op.half if op.half is Half.HIGH or op.is_scalar or op.results[0].kind.width != 16 else Half.KEEPS
    if target.wave_size == 32:
        signature = re.sub(r"mask@\w+", r"\g<0>_lo", signature)
    # From gfx11 on, DPP moves the first source of a reversed shift. It still moves a subtraction's second.
    dpp_source = op.dpp_source if op.name.startswith("v_sub") else 0
    name = respelled(op.name, target)
    op = replace(op, splats_constant=name == "v_pk_fmac_f16")  # llvm-project pull request 94116
    return replace(op, name=name, signature=signature, compute=compute, half=half, dpp_source=dpp_source)


def _first(compute: Callable[..., tuple[Value, ...]], *values: Value) -> Value:
    return compute(*values)[0]


def _mixed_dot(width: int, a: Value, b: Value, total: Value, signs: Value) -> Value:
    """The modifier `neg_lo` says which factors are signed."""
    factors = (bits.elements(x, width, bool(signs.item() >> n & 1)) for n, x in enumerate((a, b)))
    return np.asarray(total + sum(x * y for x, y in zip(*factors, strict=True)))


def _integers() -> Iterator[AluOp]:
    yield AluOp("v_mov_b16", "u16 = u16", same, copies=True)
    yield AluOp("v_swap_b16", "u16 u16 = u16@0 u16@1", lambda a, b: (b, a))
    yield AluOp("v_cndmask_b16", "b16 = b16 b16 mask", lambda a, b, second: np.where(second, b, a))
    yield AluOp("v_not_b16", "u16 = u16", np.invert)
    for name in ("and", "or", "xor"):
        yield AluOp(f"v_{name}_b16", "u16 = u16 u16", bits.LOGIC[name])
    yield AluOp("v_xor3_b32", "u32 = u32 u32 u32", lambda a, b, c: a ^ b ^ c)
    for s in "iu":
        three = f"{s}32 = {s}32 {s}32 {s}32"
        yield AluOp(f"v_cvt_{s}32_{s}16", f"{s}32 = {s}16", same, copies=True)
        yield AluOp(f"v_minmax_{s}32", three, lambda a, b, c: np.maximum(np.minimum(a, b), c))
        yield AluOp(f"v_maxmin_{s}32", three, lambda a, b, c: np.minimum(np.maximum(a, b), c))
    for width in (8, 4):
        dot = partial(_mixed_dot, width)
        yield AluOp(f"v_dot{32 // width}_i32_iu{width}", "i32 = u32 u32 i32 u32@neg_lo", dot, saturates=True)
    yield AluOp("s_pack_hl_b32_b16", "u32 = u32 u32", lambda a, b: a >> 16 | b << 16)
    for name, compute in (("add_nc", np.add), ("sub_nc", np.subtract), ("mul", np.multiply)):
        yield AluOp(f"s_{name}_u64", "u64 = u64 u64", compute, needs="gfx12")


def _floats(named: Named) -> Iterator[AluOp]:
    for fmt, name in product((F16, F32), ("fmaak", "fmamk")):
        yield replace(named[f"v_fma_{fmt}"], name=f"v_{name}_{fmt}")
    yield AluOp("v_fma_dx9_zero_f32", "f32 = f32 f32 f32", floatops.fma_legacy, F32)
    yield AluOp("v_fmac_dx9_zero_f32", "f32 = f32 f32 f32@0", floatops.fma_legacy, F32, needs="gfx11")
    yield AluOp("v_fmac_f16", "f16 = f16 f16 f16@0", floatops.fma, F16)
    for s in "iu":
        yield AluOp(
            f"v_cvt_pk_{s}16_f32", f"{s}16 = f32", partial(floatops.to_integer, 16, s == "i"), F32, Form.PAIR
        )
    for fmt, (first, second) in product((F16, F32), (("min", "max"), ("max", "min"))):
        for name, step, needs in (
            (f"{first}{second}", floatops.extreme, "gfx11"),
            (f"{first}{second}_num", floatops.extreme_number, "gfx12"),
            (f"{first}imum{second}imum", floatops.propagating, "gfx12"),
        ):
            compute = partial(floatops.chained, step, PICKS[first], PICKS[second])
            yield AluOp(f"v_{name}_{fmt}", f"{fmt} = {fmt} {fmt} {fmt}", compute, fmt, needs=needs)


def _extremes() -> Iterator[AluOp]:
    """gfx12's, which are IEEE 754-2019's."""
    forms = {"{}{}_num": floatops.extreme_number, "{}imum{}": floatops.propagating}
    for fmt in (F16, F32, F64):
        two, three = f"{fmt} = {fmt} {fmt}", f"{fmt} = {fmt} {fmt} {fmt}"
        for (form, step), (name, pick) in product(forms.items(), PICKS.items()):
            op = AluOp(f"v_{form.format(name, '')}_{fmt}", two, partial(step, pick), fmt)
            yield op
            if fmt is F16:
                yield op.packed(f"v_pk_{op.name[2:]}")
            if fmt is not F64:
                yield AluOp(
                    f"v_{form.format(name, 3)}_{fmt}", three, partial(floatops.chained, step, pick, pick), fmt
                )
        if fmt is not F64:
            yield AluOp(f"v_med3_num_{fmt}", three, partial(floatops.med3, floatops.extreme_number), fmt)


def _from_high_half(u: Unit, a: Value) -> Value:
    return floatops.convert(F16, u, u.peers[F16].input(a >> np.uint64(16)))


def _scalar_floats(named: Named, is_gfx12: bool) -> Iterator[AluOp]:
    """Each is a vector instruction on SGPRs."""
    extremes = ("min_num", "max_num", "minimum", "maximum") if is_gfx12 else ("min", "max")
    arithmetic = ("add", "sub", "mul", "fmac", *extremes)
    names = [
        f"{name}_{fmt}" for name in (*arithmetic, "ceil", "floor", "trunc", "rndne") for fmt in (F16, F32)
    ]
    for name in (*names, "fmaak_f32", "fmamk_f32", "cvt_f16_f32", "cvt_f32_f16"):
        op = named[f"v_{name}"]
        compute = partial(noting_nans, "scalar-float", op.compute)
        yield replace(op, name=f"s_{name}", compute=compute, half=Half.ZEROES)
    yield AluOp("s_cvt_hi_f32_f16", "f32 = u32", partial(noting_nans, "scalar-float", _from_high_half), F32)
    yield replace(named["v_cvt_pkrtz_f16_f32"], name="s_cvt_pk_rtz_f16_f32")
    for name in ("f32_i32", "f32_u32", "i32_f32", "u32_f32"):
        yield replace(named[f"v_cvt_{name}"], name=f"s_cvt_{name}")
    for fmt in (F16, F32):
        for name in RELATIONS.split()[1:-1]:
            yield replace(
                named[f"v_cmp_{name}_{fmt}"], name=f"s_cmp_{name}_{fmt}", signature=f"bit@scc = {fmt} {fmt}"
            )
        for name in ("rcp", "rsq", "sqrt", "exp", "log"):
            yield replace(named[f"v_{name}_{fmt}"], name=f"v_s_{name}_{fmt}", needs="gfx12")


def rows(shared: Sequence[AluOp], target: Target) -> Iterator[AluOp]:
    named = {op.name: op for op in shared}
    added = [*_integers(), *_floats(named), *dots.rdna_rows()]
    if is_gfx12 := "gfx12" in target.instruction_groups:
        added += _extremes()
    if "scalar-float" in target.instruction_groups:
        added += _scalar_floats(named | {op.name: op for op in added}, is_gfx12)
    dropped = re.compile("|".join(_DROPPED[group] for group in target.instruction_groups & _DROPPED.keys()))
    kept = [op for op in shared if op.needs in ("", "rdna") and not dropped.fullmatch(op.name)]
    return (_adapted(op, target) for op in kept + added)
