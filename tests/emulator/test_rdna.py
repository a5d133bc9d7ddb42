"""What gfx1100 and gfx1201 do differently. Expected values come from AMD's pseudocode and the captures."""

import numpy as np
import pytest

from fuzzer.devices import emulator
from fuzzer.errors import Unsupported
from fuzzer.judge import Bench, Options, Verdict, judge
from fuzzer.launch import Launch
from fuzzer.loading import load_cases
from tests.emulator.harness import (
    GFX1100,
    GFX1201,
    WIDE_GFX1100,
    WIDE_GFX1201,
    argument,
    compiled,
    in_out,
    module,
    words,
)

ONE, TWO, INF, MINUS = 0x3F800000, 0x40000000, 0x7F800000, 0x80000000
QNAN, OTHER_QNAN, SNAN, QUIETED = 0x7FC00001, 0xFFC00002, 0x7F800003, 0x7FC00003
OLD = 0xAAAA5555
DEFAULT, IEEE_OFF, BARE, UPWARD_HALVES, NO_OVERFLOW = 0x3F0, 0x1F0, 0x0F0, 0x3F4, 0x8003F0
HALVES = 0x4000_3C00, 0x4400_4200


def result(text, operands, target, mode=DEFAULT):
    """Operands go in v0 to v2 and s0 to s2, and the result is v9, which starts as `OLD`."""
    inputs = {"v9": OLD, "vcc": 0} | {f"{file}{n}": bits for file in "vs" for n, bits in enumerate(operands)}
    return int(emulator.run_sequence(text, target, inputs, ["v9"], mode).registers["v9"][0])


@pytest.mark.parametrize("target", [GFX1100, GFX1201], ids=lambda target: target.name)
@pytest.mark.parametrize(
    ("text", "operands", "expected", "mode"),
    [
        ("v_add_f16 v9, v0, v1", HALVES, 0xAAAA4400, DEFAULT),
        ("v_add_f16 v9.h, v0.h, v1.l", HALVES, 0x45005555, DEFAULT),
        ("v_add_f16_e64 v9, v0, v1 op_sel:[1,0,1]", HALVES, 0x45005555, DEFAULT),
        ("v_add_f16_e64 v9.h, -|v0.h|, v1.l op_sel:[1,0,1]", HALVES, 0x3C005555, DEFAULT),
        ("v_mov_b32 v9, v0\nv_fmac_f16 v9.h, v1.l, v1.h", HALVES, 0x4B003C00, DEFAULT),
        ("v_mov_b32 v9, v0\nv_fmac_f16_e64 v9, v1, v1 op_sel:[0,1,0,1]", HALVES, 0x4B003C00, DEFAULT),
        ("v_alignbit_b32 v9, 0, v0, v1.h op_sel:[0,0,1,0]", (0x100, 0x40001), 0x10, DEFAULT),
        ("v_fma_mixlo_f16 v9, v0, v0, 0", (0x7F000000,), 0xAAAA7BFF, NO_OVERFLOW),
        ("v_swap_b16 v9.l, v9.h", (), 0x5555AAAA, DEFAULT),
        ("v_cvt_i32_i16 v9, v9.h", (), 0xFFFFAAAA, DEFAULT),
        ("v_pack_b32_f16 v9, v0.h, v1.l", HALVES, 0x42004000, DEFAULT),
        ("v_mov_b32 v9, 0\nv_pk_fmac_f16 v9, 2.0, v0", HALVES, 0x44004000, DEFAULT),
        ("v_mov_b32 v9, 0\nv_pk_fmac_f16 v9, 0x4000, v0", HALVES, 0x00004000, DEFAULT),
        ("v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v9, v0", (1, 2), 1, DEFAULT),
        ("v_dual_mov_b32 v9, v0 :: v_dual_cndmask_b32 v0, v9, v1", (1, 2), 1, DEFAULT),
        ("v_add_co_u32 v9, null, v0, v1\nv_add_nc_u32 v9, null, v9", (1, 2), 3, DEFAULT),
        ("v_cmpx_lt_u32_e64 v0, v1\nv_mov_b32 v9, vcc_lo", (1, 2), 0, DEFAULT),
        ("v_cmpx_gt_u32_e32 v0, v1\nv_mov_b32 v9, 1", (1, 2), OLD, DEFAULT),
        ("s_mov_b32 vcc_hi, 7\nv_cmp_eq_u32 vcc_lo, v0, v0\nv_mov_b32 v9, vcc_hi", (), 7, DEFAULT),
        ("s_mov_b32 vcc_hi, 7\ns_cbranch_vccnz end\nv_mov_b32 v9, 1\nend:", (), 1, DEFAULT),
        ("s_or_not1_saveexec_b32 s0, 0\ns_mov_b32 exec_lo, s0\nv_mov_b32 v9, s0", (), 1, DEFAULT),
        ("s_mov_b32 m0, 2\nv_movrels_b32 v9, v0", (1, 2, 3), 3, DEFAULT),
        ("v_dot4_i32_iu8 v9, v0, v1, v2 neg_lo:[1,0,0]", (0xFF, 0xFF, 256), 1, DEFAULT),
        ("v_maxmin_i32 v9, v0, v1, v2", (1, 5, 3), 3, DEFAULT),
        ("s_denorm_mode 12\nv_mul_f32 v9, 2.0, v0", (1,), 0, DEFAULT),
        ("s_round_mode 1\nv_add_f32 v9, 1.0, v0", (1,), ONE + 1, DEFAULT),
        ("v_mul_f16 v9, v0, v0", (0x7000,), 0xAAAA7BFF, NO_OVERFLOW),
        ("v_mul_f16 v9, v0, v0", (0x7C00,), 0xAAAA7C00, NO_OVERFLOW),
        ("v_exp_f16 v9, v0", (0x7BFF,), 0xAAAA7BFF, NO_OVERFLOW),
        ("v_cvt_f16_f32 v9, v0", (0xFF000000,), 0xAAAAFBFF, NO_OVERFLOW),
        ("v_mul_f32 v9, v0, v0", (0x7F000000,), INF, NO_OVERFLOW),
        ("v_fma_mixlo_f16 v9, v0, 1.0, v1", (ONE, 0x30000000), 0xAAAA3C01, UPWARD_HALVES),
    ],
)
def test_what_both_do(target, text, operands, expected, mode):
    assert result(text, operands, target, mode) == expected


@pytest.mark.parametrize(
    ("text", "operands", "mode", "on_gfx1100", "on_gfx1201"),
    [
        ("v_add_f32 v9, v0, v1", (SNAN, ONE), IEEE_OFF, SNAN, QUIETED),
        ("v_add_f32_e64 v9, v0, v0 clamp", (QNAN,), BARE, QNAN, 0),
        ("v_add_f32_e64 v9, v0, v0 div:2", (ONE,), DEFAULT, TWO, ONE),
        ("v_div_scale_f32 v9, null, v0, v0, v1", (SNAN, ONE), DEFAULT, SNAN, QUIETED),
        ("v_div_fixup_f16 v9, v0, v0, v1", (0x3C00, 0x7C01), IEEE_OFF, 0xAAAA7C01, 0xAAAA7E01),
        ("v_min{}_f32 v9, v0, v1", (ONE, SNAN), DEFAULT, QUIETED, ONE),
        ("v_max{}_f32 v9, v0, v1", (QNAN, OTHER_QNAN), DEFAULT, QNAN, QNAN),
        ("v_max{}_f32 v9, v0, v1", (QNAN, SNAN), DEFAULT, QUIETED, QNAN),
        ("v_max{}_f32 v9, v0, v0", (SNAN,), IEEE_OFF, SNAN, QUIETED),
        ("v_med3{}_f32 v9, v0, v1, v2", (ONE, SNAN, TWO), DEFAULT, TWO, ONE),
        ("v_minmax{}_f32 v9, v0, v1, v2", (TWO, MINUS, 0), DEFAULT, 0, 0),
    ],
)
def test_where_they_differ(text, operands, mode, on_gfx1100, on_gfx1201):
    assert result(text.format(""), operands, GFX1100, mode) == on_gfx1100
    assert result(text.format("_num"), operands, GFX1201, mode) == on_gfx1201


@pytest.mark.parametrize(
    ("text", "operands", "expected"),
    [
        ("v_minimum_f32 v9, v0, v1", (QNAN, SNAN), QNAN),
        ("v_minimummaximum_f32 v9, v0, v1, v2", (TWO, MINUS, ONE), ONE),
        ("v_pk_maximum_f16 v9, v0, v1", (0x7C01_8000, 0x3C00_0000), 0x7E01_0000),
        ("s_add_f16 s0, s0, s1\nv_mov_b32 v9, s0", HALVES, 0x4400),
        ("s_cvt_hi_f32_f16 s0, s0\nv_mov_b32 v9, s0", HALVES, TWO),
        ("s_cmp_nge_f32 s0, s1\nv_mov_b32 v9, scc", (QNAN, ONE), 1),
        ("v_s_rcp_f16 s0, s1\nv_mov_b32 v9, s0", (OLD, 0xFFFF4000), 0x3800),
    ],
)
def test_what_only_gfx1201_has(text, operands, expected):
    assert result(text, operands, GFX1201) == expected
    with pytest.raises(Unsupported, match=f"instruction {text.split()[0]}$"):
        result(text, operands, GFX1100)


@pytest.mark.parametrize(
    "text",
    [
        "v_add_u32 v9, v0, v1",
        "v_max_f32 v9, v0, v1",
        "v_mov_b32_dpp v9, v0 row_bcast:15",
        "v_dual_mov_b32 v9, v0",
        "v_add_f16_e64 v9.l, v0.l, v1.l op_sel:[1,0,0]",
        "s_barrier_wait 1",
        "s_sendmsg sendmsg(MSG_INTERRUPT)",
    ],
)
def test_what_gfx1201_lacks_is_refused(text):
    with pytest.raises(Unsupported):
        result(text, (), GFX1201)


X = np.random.default_rng(1).integers(1, 2**32, (1, 128), np.uint32)
LANE = np.arange(128)
_SELECTORS = "i32 u0x89ABCDEF, i32 u0x01234567, i1 0, i1 0"


@pytest.mark.parametrize("target", [GFX1100, WIDE_GFX1201], ids=lambda target: target.name)
@pytest.mark.parametrize(
    ("call", "source"),
    [
        (f"permlane16(i32 0, i32 %x, {_SELECTORS})", LANE ^ 15),
        (f"permlanex16(i32 0, i32 %x, {_SELECTORS})", LANE ^ 31),
        ("mov.dpp8(i32 %x, i32 u0x053977)", LANE ^ 7),
        ("update.dpp(i32 %x, i32 %x, i32 u0x153, i32 15, i32 15, i1 0)", LANE & ~15 | 3),
        ("update.dpp(i32 %x, i32 %x, i32 u0x165, i32 5, i32 15, i1 0)", np.where(LANE & 16, LANE, LANE ^ 5)),
    ],
)
def test_moves_across_lanes(target, call, source):
    assembly = compiled(module(f"%r = call i32 @llvm.amdgcn.{call}"), target, 2)
    assert np.array_equal(words(emulator.run(assembly, "k", target, in_out(X, 128, lanes=128))), X[:, source])


def test_the_descriptor_decides_the_size_of_a_wave():
    assembly = compiled(module("%r = call i32 @llvm.amdgcn.permlane64(i32 %x)"), WIDE_GFX1100, 2)
    assert np.array_equal(
        words(emulator.run(assembly, "k", GFX1100, in_out(X, 128, lanes=128))), X[:, LANE ^ 32]
    )


def test_gfx1201_keeps_ids_in_trap_registers():
    ir = """define amdgpu_kernel void @k(ptr addrspace(1) %out) {
      %x = call i32 @llvm.amdgcn.workgroup.id.x()
      %wave = call i32 @llvm.amdgcn.wave.id()
      %at = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %x, i32 %wave
      %r = add i32 %x, %wave
      store i32 %r, ptr addrspace(1) %at
      ret void
    }"""
    launch = Launch(2, 96, (argument("out", [9] * 6),))
    assert words(emulator.run(compiled(ir, GFX1201, 2), "k", GFX1201, launch)).tolist() == [
        [0, 1, 2, 1, 2, 3]
    ]


def test_a_trace_names_the_half_of_a_dual_instruction_that_made_the_value():
    assembly = compiled(module("%r = xor i32 %x, 5"), GFX1100, 2)
    line = next(line for line in assembly.split("\n") if "v_xor_b32" in line)
    result_register, _, source = line.replace(",", "").split()[1:]
    dual = f"v_dual_mov_b32 v20, 1 :: v_dual_add_nc_u32 {result_register}, 5, {source}"
    steps = emulator.trace(assembly.replace(line, dual), "k", GFX1100, in_out([2], 1), "out", 0, 0, 4)
    assert [(step.mnemonic, step.outputs[0].bits) for step in steps if not step.moves_only] == [
        ("v_add_nc_u32", 7)
    ]


SHUFFLE = """; RUN-LAUNCH: 1 64
define amdgpu_kernel void @k(ptr addrspace(1) %out) ATTRIBUTES {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 132, i32 %lane)
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %lane)
  %sum = add i32 %r, %first
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %sum, ptr addrspace(1) %at
  ret void
}"""


@pytest.mark.parametrize(
    ("target", "mattr", "attributes", "ends"),
    [
        ("gfx1201", "", "", [1, 65]),
        ("gfx1201", "+wavefrontsize64", "", [33, 33]),
        ("gfx1201", "", '"target-features"="+wavefrontsize64"', [33, 33]),
        ("gfx1201", "", '"target-cpu"="gfx950" "target-features"="+wavefrontsize64"', [1, 65]),
    ],
)
def test_the_oracle_and_the_compiler_agree_on_the_wave(tmp_path, target, mattr, attributes, ends):
    (tmp_path / "case.ll").write_text(SHUFFLE.replace("ATTRIBUTES", attributes))
    (case,) = load_cases(tmp_path / "case.ll").values()
    with Bench(Options(target, device="emulator", mattr=mattr)) as bench:
        judgement = judge(case, bench.setup(case))
    assert judgement.verdict is Verdict.PASS
    assert words(judgement.executions["O2"])[0, [0, 63]].tolist() == ends


def test_a_permute_from_the_other_half_of_a_wide_gfx1100_wave_is_not_judged(tmp_path):
    (tmp_path / "case.ll").write_text(SHUFFLE.replace("ATTRIBUTES", ""))
    (case,) = load_cases(tmp_path / "case.ll").values()
    with Bench(Options("gfx1100", device="emulator", mattr="+wavefrontsize64")) as bench:
        judgement = judge(case, bench.setup(case))
    assert (judgement.verdict, judgement.judged, judgement.unjudged) == (Verdict.PASS, 32, 32)
    assert words(judgement.executions["O0"])[0, [0, 63]].tolist() == [1, 33]
