"""What a descriptor reserves, and what one instruction may name."""

import pytest

from fuzzer.devices.audit.operands import bad_operands
from fuzzer.devices.audit.resources import beyond_the_descriptor
from tests.audit.listings import call, found, function

CDNA = {"next_free_vgpr": 21, "accum_offset": 12, "next_free_sgpr": 10}


@pytest.mark.parametrize(
    ("gpu", "descriptor", "code", "last", "rule"),
    [
        ("gfx942", CDNA, "v_mov_b32_e32 v{}, 0", 11, "vgpr-count"),
        ("gfx942", CDNA, "v_accvgpr_read_b32 v0, a{}", 11, "agpr-count"),
        ("gfx942", CDNA, "s_mov_b32 s{}, 0", 15, "sgpr-count"),
        ("gfx942", CDNA, "s_mov_b32 s{}, vcc_lo", 13, "sgpr-count"),
        (
            "gfx90a",
            {"next_free_sgpr": 8, "reserve_flat_scratch": 0, "reserve_xnack_mask": 0, "reserve_vcc": 0},
            "s_mov_b32 s{}, 0",
            7,
            "sgpr-count",
        ),
        (
            "gfx1201",
            {"next_free_vgpr": 9, "next_free_sgpr": 1},
            "global_load_b64 v[14:{}], v0, s[100:101]",
            15,
            "vgpr-count",
        ),
        ("gfx1100", {"next_free_vgpr": 9, "wavefront_size32": 0}, "v_mov_b32_e32 v0, v{}", 11, "vgpr-count"),
    ],
)
def test_the_last_register(gpu, descriptor, code, last, rule):
    assert found(beyond_the_descriptor, gpu, code.format(last), **descriptor) == []
    (breach,) = found(beyond_the_descriptor, gpu, code.format(last + 1), **descriptor)
    assert (breach.kind, breach.rule, breach.second.text) == ("resources", rule, code.format(last + 1))
    assert breach.first.text.startswith(".amdhsa_")


@pytest.mark.parametrize(
    ("count", "breaches"), [("41", 0), ("40", 1), ("unknown", 0), ("f.num_vgpr", 0), ("1/0", 0)]
)
def test_a_callee_counts_through_an_expression(count, breaches):
    symbols = f".set f.num_vgpr, {count} | .set k.num_vgpr, max(32, f.num_vgpr) | .set k.num_agpr, 0"
    after = f"{function('f', 'v_mov_b32_e32 v40, 0')} | {function('g', 'v_mov_b32_e32 v99, 0')} | {symbols}"
    vectors = "max(totalnumvgprs(k.num_agpr, k.num_vgpr), 1, 0)"
    offset = "(((((alignto(max(1, k.num_vgpr), 4)/4)-1)&~65536)&63)+1)*4"
    for field, gpu in (({"next_free_vgpr": vectors}, "gfx1201"), ({"accum_offset": offset}, "gfx90a")):
        assert len(found(beyond_the_descriptor, gpu, call("f"), after, **field)) == breaches


@pytest.mark.parametrize(
    ("gpu", "rule", "bad", "good"),
    [
        ("gfx1100", "sgpr-alignment", "s_mov_b64 s[1:2], 0", "s_mov_b64 s[2:3], 0"),
        ("gfx1201", "sgpr-alignment", "s_load_b96 s[2:4], s[0:1], 0x0", "s_load_b96 s[4:6], s[2:3], 0x0"),
        ("gfx90a", "vgpr-alignment", "v_add_f64 v[0:1], -|v[3:4]|, 0", "v_add_f64 v[0:1], -|v[2:3]|, 0"),
        ("gfx950", "vgpr-alignment", "ds_read_b96 a[1:3], v0", "ds_read_b96_tr_b6 v[1:3], v0"),
        ("gfx1100", "sgpr-alignment", "v_add_f64 v[1:2], s[1:2], 0", "v_add_f64 v[1:2], v[3:4], 0"),
        ("gfx942", "constant-bus", "v_fma_f32 v0, s0, -s1, v1", "v_fma_f32 v0, s0, -s0, 1.0"),
        (
            "gfx942",
            "constant-bus",
            "v_cndmask_b32_e32 v0, s0, v1, vcc",
            "v_addc_co_u32_e32 v0, vcc, 0, v1, vcc",
        ),
        (
            "gfx942",
            "constant-bus",
            "v_cndmask_b32_e32 v0, 0x1234, v1, vcc",
            "v_add_co_u32_e32 v0, vcc, 0x1234, v1",
        ),
        ("gfx942", "constant-bus", "v_div_fmas_f32 v0, s0, v1, v2", "v_div_scale_f32 v0, vcc, s0, s0, v2"),
        ("gfx942", "constant-bus", "v_writelane_b32 v0, s0, s1", "v_writelane_b32 v0, s0, m0"),
        ("gfx1100", "constant-bus", "v_fma_f32 v0, s0, s1, 0x1234", "v_fma_f32 v0, s0, 0x1234, 0x1234"),
        (
            "gfx1201",
            "constant-bus",
            "v_lshlrev_b64_e64 v[0:1], s0, s[2:3]",
            "v_add_f64_e64 v[0:1], s[0:1], s[2:3]",
        ),
        (
            "gfx1100",
            "constant-bus",
            "v_dual_cndmask_b32 v0, s0, v1 :: v_dual_mov_b32 v1, s1",
            "v_dual_mov_b32 v0, s0 :: v_dual_mov_b32 v1, s1",
        ),
        (
            "gfx1201",
            "operand-kind",
            "v_add_f32_e64_dpp v0, 0/*Invalid immediate*/, v1 row_shl:1",
            "v_add_f32_e64_dpp v0, v2, v1 row_shl:1",
        ),
        ("gfx942", "literal", "v_fma_f32 v0, 0x1234, v1, v2", "v_fmamk_f32 v0, v1, 0x1234, v2"),
        ("gfx942", "literal", "v_pk_add_u16 v0, 0x1234, v1", "v_pk_add_u16 v0, 0x3c00, v1"),
        ("gfx1100", "literal", "v_fma_f32 v0, 0x1234, 0x1235, v2", "v_fma_f32 v0, 0x1234, 64, v2"),
        ("gfx1100", "literal", "s_add_u32 s0, 0x1234, 0x1235", "s_add_u32 s0, 0x1234, 0x1234"),
        (
            "gfx1201",
            "literal",
            "v_fma_f32 v0, v0, 0xa8b83779, 0x3779",
            "v_alignbyte_b32 v0, v0, 0xa8b83779, 0x3779",
        ),
        (
            "gfx1201",
            "literal",
            "v_mad_co_u64_u32 v[0:1], null, 0xc0000002, v0, 0xffffffffc0000001",
            "v_mad_co_u64_u32 v[0:1], null, 0xc0000001, v0, 0xffffffffc0000001",
        ),
        (
            "gfx1100",
            "dual-banks",
            "v_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v2, 0",
            "v_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v3, 0",
        ),
        (
            "gfx1100",
            "dual-banks",
            "v_dual_add_f32 v0, v1, v2 :: v_dual_add_f32 v1, v2, v6",
            "v_dual_add_f32 v0, v1, v2 :: v_dual_add_f32 v1, v2, v5",
        ),
    ],
)
def test_operands(gpu, rule, bad, good):
    assert [(each.rule, each.second.text) for each in found(bad_operands, gpu, f"{good} | {bad}")] == [
        (rule, bad)
    ]
