"""Single instructions, for what compiled code cannot pin down: NaN bits, modifiers, flags and doubts."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from fuzzer.devices.emulator import RULES, run_sequence
from fuzzer.devices.emulator.ops import ROWS
from fuzzer.errors import Unsupported
from tests.emulator.harness import GFX90A, GFX942, GFX950, GFX1201

ONE, TWO, INF, MINUS = 0x3F800000, 0x40000000, 0x7F800000, 0x80000000
QNAN, OTHER_QNAN, SNAN, DEFAULT_NAN = 0x7FC00001, 0xFFC00002, 0x7F800003, 0xFFC00000
OLD = 0xAAAA5555
IEEE_OFF, FLUSH, FLUSH_IEEE_OFF, UPWARD = 0x1F0, 0x300, 0x100, 0x3F5


def outcome(text, operands, target=GFX950, mode=0x3F0):
    """Operands go in v0, v1 and v2, and the result is v9, which starts as `OLD`."""
    inputs = {"v9": OLD, "vcc": 0} | {f"v{n}": bits for n, bits in enumerate(operands)}
    registers, unverified = run_sequence(text, target, inputs, ["v9"], mode)
    return int(registers["v9"][0]), unverified


@pytest.mark.parametrize(
    ("text", "operands", "expected"),
    [
        ("s_wqm_b32 s0, 0x80204001\nv_mov_b32 v9, s0", (), 0xF0F0F00F),
        ("v_max_f32 v9, v0, v1", (QNAN, ONE), ONE),
        ("v_max_f32 v9, v0, v1", (QNAN, SNAN), 0x7FC00003),
        ("v_max_f16 v9, v0, v1", (0x7E01, 0x7E02), 0x7E01),
        ("v_min3_f32 v9, v0, v1, v2", (SNAN, TWO, ONE), ONE),
        ("v_mul_legacy_f32 v9, v0, v1", (QNAN, MINUS), 0),
        ("v_fract_f32 v9, v0", (0x80000001,), ONE - 1),
        ("v_fract_f32 v9, v0", (INF,), DEFAULT_NAN),
        ("v_div_fixup_f32 v9, v0, v1, v2", (ONE, QNAN, SNAN), 0x7FC00003),
        ("v_cvt_f16_f32 v9, v0", (0x7FA12345,), 0x7F09),
        ("v_cvt_pkrtz_f16_f32 v9, v0, v1", (0x7F000000, 0xBF801FFF), 0xBC007BFF),
        ("v_cvt_flr_i32_f32 v9, v0", (OTHER_QNAN,), MINUS),
        ("v_cvt_rpi_i32_f32 v9, v0", (0xBFC00000,), 0xFFFFFFFF),
        ("v_cvt_off_f32_i4 v9, v0", (8,), 0xBF000000),
        ("v_pack_b32_f16 v9, -v0, v1 op_sel:[0,1,0]", (0x3C00, 0x7C010000), 0x7E01BC00),
        ("v_rcp_f32 v9, v0", (0x7F000000,), 0),
        ("v_exp_f32 v9, -1.0", (), 0x3F000000),
        ("v_cos_f32 v9, 0.5", (), MINUS | ONE),
        ("v_add_f32_e64 v9, -|v0|, neg(1.0)", (ONE,), MINUS | TWO),
        ("v_add_f32_e64 v9, v0, v0 clamp", (ONE,), ONE),
        ("v_add_f16 v9, -1, v0", (0,), 0xFFFF),
        ("v_add_u16 v9, 1.0, v0", (5,), 5),
        ("v_ldexp_f16_e64 v9, v0, -2.0", (0x3C00,), 0),
        ("v_ldexp_f16_e64 v9, v0, 0.5", (0x3C00,), 0x7C00),
        ("v_ldexp_f16_e64 v9, v0, -2", (0x3C00,), 0x3400),
        ("v_pk_add_u16 v9, -1, v0", (0x00050005,), 0x00040004),
        ("v_pk_add_f16 v9, 1.0, v0", (0x3C003C00,), 0x3C004000),
        ("v_pk_add_f16 v9, 1.0, v0 op_sel_hi:[0,1] neg_hi:[0,1]", (0x40003C00,), 0xBC004000),
        ("v_pk_sub_u16 v9, v0, v1 op_sel:[1,0] op_sel_hi:[0,1] clamp", (0x00090001, 0x00020003), 6),
        ("v_add_f64 v[8:9], 0x40450000, 1.0", (), 0x40458000),
        ("v_ashrrev_i64 v[8:9], 0, 0x80000000", (), 0xFFFFFFFF),
        ("v_lshrrev_b64 v[8:9], 0, 0x80000000", (), 0),
        ("v_fma_f16 v9, v0, v0, v0", (0x3C00,), 0xAAAA4000),
        ("v_fma_legacy_f16 v9, v0, v0, v0", (0x3C00,), 0x4000),
        ("v_fma_f16 v9, v0, v0, v0 op_sel:[1,0,0,1]", (0x40003C00,), 0x42005555),
        ("v_fma_mixhi_f16 v9, -v0, 2.0, v1 op_sel:[1,0,0] op_sel_hi:[1,0,0]", (0x3C000000, ONE), 0xBC005555),
        (
            "v_mov_b32_sdwa v9, sext(v0) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_1",
            (0x8000,),
            0xFFFFFF80,
        ),
        ("v_mov_b32_sdwa v9, v0 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:DWORD", (0x181,), 0xFFFF8100),
        (
            "v_mov_b32_sdwa v9, v0 dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE src0_sel:WORD_1",
            (ONE,),
            0xAA805555,
        ),
        (
            "v_mov_b32_sdwa v9, v0 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:WORD_0",
            (0x12345,),
            0x23450000,
        ),
        ("v_perm_b32 v9, v0, v1, v2", (0x80000011, 0x22, 0x0B0C0400), 0xFF001122),
        ("v_bitop3_b32 v9, v0, v1, v2 bitop3:0xca", (0xF0, 0xCC, 0xAA), 0xCA),
        ("v_alignbyte_b32 v9, v0, v1, 5", (0x11, 0x22334455), 0x11223344),
        ("v_ffbh_i32 v9, v0", (0xFFFF0000,), 16),
        ("v_dot4_i32_i8 v9, v0, v1, 1", (0x02FF, 0x0503), 8),
        ("v_dot2_u32_u16 v9, v0, v0, 1 clamp", (0xFFFFFFFF,), 0xFFFFFFFF),
        ("v_dot8c_i32_i4 v9, v0, v1", (0xF, 0x5), OLD - 5),
        ("v_msad_u8 v9, v0, v1, 1", (0x0901, 0x0005), 5),
        ("v_lerp_u8 v9, v0, v1, v2", (0xFF01, 0xFF02, 1), 0xFF02),
        ("v_sat_pk_u8_i16 v9, v0", (0x0100FFFF,), 0xFF00),
        ("v_ashr_pk_i8_i32 v9, v0, v1, 1", (0x400, 0xFFFFFFFC), 0xAAAAFE7F),
        ("v_cvt_pk_i16_i32 v9, v0, v1", (0x12345, MINUS), 0x80007FFF),
        ("v_swap_b32 v0, v9", (7,), 7),
        ("v_cmpx_eq_u32 vcc, 1, v0\nv_mov_b32 v9, 0", (2,), OLD),
        ("v_mad_i64_i32 v[4:5], vcc, -1, 2, 1\nv_cndmask_b32 v9, 0, 1, vcc", (), 1),
        ("v_writelane_b32 v3, 7, 40\nv_readlane_b32 s0, v3, 40\nv_mov_b32 v9, s0", (), 7),
    ],
)
def test_vector_results(text, operands, expected):
    assert hex(outcome(text, operands)[0]) == hex(expected)


@pytest.mark.parametrize(
    ("text", "result", "scc"),
    [
        ("s_add_i32 s0, 0x7fffffff, 1", MINUS, 1),
        ("s_add_u32 s0, 0x7fffffff, 1", MINUS, 0),
        ("s_sub_u32 s0, 0, 1\ns_subb_u32 s0, 5, 5", 0xFFFFFFFF, 1),
        ("s_lshl_b32 s0, 2, 31", 0, 0),
        ("s_bfe_i32 s0, 0xf0, 0x40004", 0xFFFFFFFF, 1),
        ("s_bfe_u32 s0, -1, 4", 0, 0),
        ("s_absdiff_i32 s0, 0x80000000, 1", 0x7FFFFFFF, 1),
        ("s_min_i32 s0, 1, -1", 0xFFFFFFFF, 0),
        ("s_movk_i32 s0, 0xff80\ns_cmpk_gt_u32 s0, 0xff81", 0xFFFFFF80, 1),
        ("s_andn2_saveexec_b64 s[0:1], 1", 1, 0),
        ("s_getreg_b32 s0, hwreg(HW_REG_MODE, 6, 3)\ns_bitcmp0_b32 s0, 2", 7, 0),
    ],
)
def test_scalar_results(text, result, scc):
    registers = run_sequence(text, GFX950, {}, ["s0", "scc"]).registers
    assert (registers["s0"][0], registers["scc"][0]) == (result, scc)


def test_mode_decides_rounding_and_whether_omod_applies():
    assert outcome("v_add_f32 v9, v0, v1", (ONE, 1), mode=UPWARD)[0] == ONE + 1
    assert outcome("v_add_f32_e64 v9, v0, v0 div:2", (ONE,), mode=IEEE_OFF)[0] == TWO
    assert outcome("v_max_f32 v9, v0, v1", (SNAN, ONE), mode=IEEE_OFF)[0] == ONE
    assert outcome("v_add_f32_e64 v9, v0, v0 clamp", (QNAN,), mode=0x2F0)[0] == QNAN


# For each rule: an instruction, operands that the rule decides, their result, and operands that it does not.
DOUBTS = {
    "nan-bits": ("v_add_f32 v9, v0, v1", (QNAN, ONE), QNAN, (ONE, ONE), GFX90A),
    "default-nan": ("v_mul_f16 v9, v0, v1", (0, 0x7C00), 0xFE00, (0x7E00, 0), GFX942),
    "two-nans": ("v_mul_f32 v9, v0, v1", (QNAN, SNAN), QNAN, (QNAN, QNAN)),
    "later-snan": ("v_mul_f32 v9, v0, v1", (QNAN, SNAN), QNAN, (SNAN, QNAN), GFX1201),
    "scalar-float": (
        "v_readfirstlane_b32 s0, v0\ns_add_f32 s0, s0, 1.0\nv_mov_b32 v9, s0",
        (SNAN,),
        0x7FC00003,
        (ONE,),
        GFX1201,
    ),
    "sub-nan-sign": ("v_sub_f32 v9, v0, v1", (ONE, QNAN), MINUS | QNAN, (QNAN, ONE)),
    "fma-invalid-product": ("v_fma_f32 v9, v0, v1, v2", (0, INF, QNAN), DEFAULT_NAN, (ONE, INF, QNAN)),
    "packed-f32-nan": ("v_pk_mul_f32 v[8:9], v[0:1], v[0:1]", (0, QNAN), QNAN, (0, ONE)),
    "ieee-off-quieting": ("v_add_f16 v9, v0, 0", (0x7C01,), 0x7C01, (0x7E01,), GFX950, IEEE_OFF),
    "frexp-nan": ("v_frexp_mant_f32 v9, v0", (SNAN,), 0x7FC00003, (QNAN,)),
    "min-max-two-nans": ("v_min_f32 v9, v0, v1", (QNAN, OTHER_QNAN), OTHER_QNAN, (QNAN, SNAN)),
    "minimum-nan": ("v_maximum3_f32 v9, v0, v1, v1", (ONE, SNAN), 0x7FC00003, (ONE, TWO)),
    "med3-zeros": ("v_med3_f32 v9, v0, v1, v2", (MINUS, MINUS, 0), MINUS, (MINUS, 0, 0), GFX942),
    "select-modifiers": ("v_cndmask_b32_e64 v9, -v0, 0, vcc", (SNAN,), MINUS | SNAN, (QNAN,)),
    "bf16-convert": ("v_cvt_pk_bf16_f32 v9, v0, v1", (SNAN, ONE), 0x3F807FC0, (ONE, ONE)),
    "packed-f16-convert": ("v_cvt_pk_f16_f32 v9, v0, v1", (ONE, SNAN), 0x7E003C00, (ONE, ONE)),
    "float-to-int": ("v_cvt_i32_f32 v9, v0", (INF,), 0x7FFFFFFF, (TWO,), GFX90A),
    "pack": ("v_pack_b32_f16 v9, v0, 1.0", (0x7C01,), 0x3C007E01, (0x7E01,)),
    "mix-rounding": (
        "v_fma_mixlo_f16 v9, v0, 1.0, v1",
        (0x3F801000, 1),
        0xAAAA3C00,
        (ONE, 1),
        replace(GFX950, refuted_rules=frozenset({"mix-rounding"})),
    ),
    "mix-directed": (
        "v_fma_mixlo_f16 v9, v0, 1.0, -v1",
        (0x3F803000, 1),
        0xAAAA3C02,
        (ONE, 1),
        GFX950,
        0x3F1,
    ),
    "convert-tininess": ("v_cvt_f16_f32 v9, v0", (0x387FE000,), 0xAAAA0000, (0x387FFFFF,), GFX1201, FLUSH),
    "packed-constant": (
        "v_cmpx_eq_u32 vcc, 1, v0\nv_pk_add_f32 v[8:9], v[0:1], 1.0",
        (1, TWO),
        TWO,
        (0, TWO),
    ),
    "dot-absolute": ("v_dot2_f32_f16 v9, 0, 0, v0 neg_hi:[0,0,1]", (1 << 31,), 0, (0,)),
    "mix-denormal": ("v_fma_mix_f32 v9, v0, 1.0, 0 op_sel_hi:[1,0,0]", (1,), 0, (0x3C00,), GFX950, 0x330),
    "mad-denormal": ("v_mad_f32 v9, v0, 1.0, 0", (1,), 0, (ONE,), GFX90A),
    "tininess": ("v_mul_f32 v9, v0, v1", (0x00800000, ONE - 1), 0, (0x00800000, 0x3F000000), GFX950, FLUSH),
    "approximation": ("v_rcp_f32 v9, v0", (0x40400000,), 0x3EAAAAAB, (TWO,)),
    "approximation-nan": ("v_sqrt_f32 v9, v0", (MINUS | ONE,), DEFAULT_NAN, (QNAN,)),
    "library": ("__ocml_rsqrt_f32 v9, v0", (TWO,), 0x3F3504F3, (QNAN,)),
    "div-scale": ("v_div_scale_f32 v9, vcc, v0, v0, v1", (1, 1), 0x15000000, (ONE, TWO)),
    "fixup-quotient": (
        "v_div_fixup_f32 v9, v0, v1, 1.0",
        (1 << 21, INF - 1),
        0,
        (1 << 21, INF),
        GFX950,
        0x3A0,
    ),
    "high-half": ("v_mov_b32 v9, v0\nv_max3_f16 v9, 0, 0, 1.0", (OLD,), 0xAAAA3C00, (0,)),
    "omod": ("v_add_f32_e64 v9, v0, v0 div:2", (ONE,), ONE, (INF,), GFX950, FLUSH_IEEE_OFF),
    "clamp-zero": ("v_max_f32_e64 v9, v0, v0 clamp", (MINUS,), 0, (MINUS | ONE,)),
    "inline-constant": ("v_cmpx_eq_u32 vcc, 1, v0\nv_cvt_f32_bf16 v9, 1.0", (1,), ONE, (0,)),
    "small-constant": ("v_cmpx_eq_u32 vcc, 1, v0\nv_cvt_f32_bf8 v9, -2.0", (1,), 0, (0,)),
    "dpp-broadcast": ("v_cmpx_eq_u32 vcc, 1, v0\nv_mov_b32_dpp v9, v0 row_bcast:15", (1,), OLD, (0,)),
    "permlane-disabled": ("v_cmpx_eq_u32 vcc, 1, v0\nv_permlane16_swap_b32 v0, v9", (1,), OLD, (0,)),
    "buffer-range": (
        "s_mov_b64 s[0:1], 0\ns_mov_b32 s2, 6\ns_mov_b32 s3, 0x27000\n"
        "buffer_load_dword v9, v0, s[0:3], 0 offen",
        (4,),
        0,
        (8,),
    ),
    "float-atomic": (
        "v_mov_b32 v3, 0\nds_write_b32 v3, v0\nv_cmpx_ne_u32 vcc, 0, v0\n"
        "ds_add_f32 v3, v0\nds_read_b32 v9, v3",
        (ONE,),
        TWO,
        (0,),
    ),
    "atomic-min-max": (
        "v_mov_b32 v3, 0\nds_write_b32 v3, v3\nv_cmpx_ne_u32 vcc, 0, v0\n"
        "ds_min_f32 v3, v0\nds_read_b32 v9, v3",
        (MINUS,),
        MINUS,
        (0,),
    ),
    "fp8-nan": ("v_cvt_pk_fp8_f32 v9, v0, 1.0", (QNAN,), 0xAAAA38FF, (ONE,)),
    "fp8-infinity": ("v_cvt_pk_fp8_f32 v9, v0, 1.0", (INF,), 0xAAAA387E, (INF - 1,), GFX950, 0x8003F0),
    "stochastic-rounding": ("v_cvt_sr_fp8_f32 v9, v0, -1", (ONE + 1,), 0xAAAA5539, (ONE,)),
    "scaled-convert": ("v_cvt_scalef32_f32_fp8 v9, v0, v1", (0x38, 0), 0x00400000, (0x38, TWO)),
    "dot-rounding": ("v_dot2_f32_f16 v9, v0, v0, 0", (0x3C003C00,), TWO, (0,)),
    "matrix-rounding": (
        "v_cmpx_ne_u32 vcc, 0, v0\nv_mfma_f32_4x4x1_16b_f32 v[9:12], v0, v0, 1.0",
        (ONE,),
        TWO,
        (0,),
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_is_reported_only_where_it_decides(rule):
    text, deciding, expected, indifferent, *machine = DOUBTS[rule]
    assert outcome(text, deciding, *machine) == (expected, {rule})
    assert outcome(text, indifferent, *machine)[1] == set()


@pytest.mark.parametrize("rule", ["nan-bits", "default-nan", "med3-zeros", "float-to-int"])
def test_a_rule_is_not_reported_where_it_is_confirmed(rule):
    text, deciding, expected, *_ = DOUBTS[rule]
    assert outcome(text, deciding, GFX950) == (expected, set())


def test_the_manual_lists_every_rule():
    manual = (Path(__file__).parents[2] / "docs/emulator.md").read_text()
    assert dict(re.findall(r"^\| `([a-z0-9-]+)` \| (.*?) \|", manual, re.MULTILINE)) == RULES


def test_each_instruction_is_defined_once():
    assert len({op.name for op in ROWS}) == len(ROWS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("v_foo_e32 v0, v1", "instruction v_foo"),
        ("v_bitop3_b32 v0, v0, v0, v0", "instruction v_bitop3_b32"),
        ("v_mov_b32 v0, v1 row_shr:1", "modifier row_shr on v_mov_b32"),
        ("v_and_b32_e64 v0, v1, v2 clamp", "modifier clamp on v_and_b32"),
        ("v_add_f32_e64 v0, v1, v2 op_sel:[1,0,0]", "modifier op_sel on v_add_f32"),
        ("v_add_u32_e64 v0, -v1, v2", "neg or abs on an integer operand"),
        ("v_mov_b32 v0, src_pops_exiting_wave_id", "operand src_pops_exiting_wave_id"),
        ("v_add_f64 v0, v[0:1], v[0:1]", "operand v0"),
        ("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 20, 1), 1", "MODE bit 20"),
        (".long 0xbf810000", "directive .long"),
    ],
)
def test_what_is_not_modelled_is_named(text, message):
    with pytest.raises(Unsupported, match=f"^emulator: {re.escape(message)}$"):
        run_sequence(text, GFX90A, {}, [])
