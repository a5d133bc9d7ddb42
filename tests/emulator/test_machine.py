"""Memory, faults and control flow, on hand-written kernels."""

import random
import re
from dataclasses import replace

import pytest

from fuzzer.devices import emulator
from fuzzer.devices.emulator import machine
from fuzzer.errors import DeviceFault, FuzzError, InputError, Unsupported
from fuzzer.launch import Launch
from tests.emulator.harness import GFX950, in_out, kernel, words

STORE = "v_lshlrev_b32 v0, 2, v0\nglobal_store_dword v0, v1, s[6:7]"
STORE_FOR_GROUP = "v_lshlrev_b32 v0, 2, s2\nglobal_store_dword v0, v1, s[6:7]"


def run(body, groups=1, lanes=1, **options):
    launch = in_out([0x44332211, 0x88776655, 3], groups * lanes, groups, lanes)
    return words(emulator.run(kernel(body, **options), "k", GFX950, launch))[0].tolist()


def test_a_load_may_be_unaligned_or_widened_past_the_end():
    assert run(f"global_load_dwordx4 v[1:4], v0, s[4:5] offset:1\n{STORE}") == [0x55443322]
    assert run(f"s_load_dwordx16 s[8:23], s[4:5], 0x2\nv_mov_b32 v1, s9\n{STORE}") == [0x88776655]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("global_store_byte v0, v0, s[6:7] offset:4", "store to offset 4 of buffer out .* line 3"),
        ("global_load_dword v1, v0, s[4:5] offset:64", "load from offset 64 of buffer in"),
        ("global_load_dword v1, v0, s[4:5] offset:-4", "load from offset -4 of buffer in"),
        ("global_load_dword v1, v[2:3], off", "unmapped address"),
        ("global_store_dword v0, v0, s[0:1]", "read-only kernel arguments"),
        ("scratch_store_dword off, v0, off offset:8", "offset 8 of scratch"),
        ("s_trap 2", "trapped"),
        ("s_setpc_b64 s[4:5]", "not code"),
        ("s_branch .Lfunc_end0", "past the end"),
        (".Lspin:\ns_branch .Lspin", "did not end"),
    ],
)
def test_faults(body, message, monkeypatch):
    monkeypatch.setattr(machine, "STEP_LIMIT", 1000)
    with pytest.raises(DeviceFault, match=message):
        run(body, scratch=8)


def test_a_launch_can_lower_the_step_limit():
    launch = replace(in_out([0], 1), most_instructions=100)
    with pytest.raises(DeviceFault, match="did not end within 101 instructions"):
        emulator.run(kernel(".Lspin:\ns_branch .Lspin"), "k", GFX950, launch)


def test_a_tight_loop_is_stopped_before_the_step_limit():
    with pytest.raises(DeviceFault, match="did not end within 125,002 instructions"):
        run(".Lspin:\ns_branch .Lspin")


def test_disabled_lanes_neither_fault_nor_store():
    body = f"v_cmpx_gt_u32 vcc, 2, v0\nv_mul_u32_u24 v1, 7, v0\nglobal_load_ubyte v1, v1, s[4:5]\n{STORE}"
    assert run(body, lanes=70) == [0x11, 0x88] + [0] * 68


def test_uninitialised_state_is_not_zero():
    assert run(STORE) == run(f"scratch_load_dword v1, off, off\n{STORE}", scratch=4) != [0]


def test_lane_numbers():
    assert run(f"v_mbcnt_lo_u32_b32 v1, -1, 0\nv_mbcnt_hi_u32_b32 v1, -1, v1\n{STORE}", lanes=66) == [
        *range(64),
        0,
        1,
    ]


def test_waves_keep_their_own_mode():
    body = f"s_setreg_b32 hwreg(HW_REG_MODE, 0, 2), s2\nv_add_f32 v1, 1.0, 1\n{STORE_FOR_GROUP}"
    assert run(body, groups=3) == [0x3F800000, 0x3F800001, 0x3F800000]


def test_a_long_branch_taken_by_some_waves():
    body = f"""
      v_mov_b32 v1, 5
      s_bitcmp1_b32 s2, 0
      s_cbranch_scc1 .Lnear
      s_getpc_b64 s[8:9]
    .Lhere:
      s_add_u32 s8, s8, (.Lfar-.Lhere)&4294967295
      s_addc_u32 s9, s9, (.Lfar-.Lhere)>>32
      s_setpc_b64 s[8:9]
    .Lnear:
      v_mov_b32 v1, s2
    .Lfar:
      {STORE_FOR_GROUP}"""
    assert run(body, groups=4) == [5, 1, 5, 3]


def test_a_launch_that_does_not_fit_the_kernel_is_refused():
    with pytest.raises(InputError, match="no kernel 'other'"):
        emulator.run(kernel(""), "other", GFX950, in_out([0], 1))
    with pytest.raises(InputError, match="takes 2 arguments, not 0"):
        emulator.run(kernel(""), "k", GFX950, Launch(1, 1, ()))
    with pytest.raises(Unsupported, match=r"directive \.amdhsa_exception_int_div_zero"):
        run("", descriptor=".amdhsa_exception_int_div_zero 1")


def test_damaged_text_raises_only_our_own_errors(monkeypatch):
    monkeypatch.setattr(machine, "STEP_LIMIT", 200)
    body = f"""
      v_pk_fma_f32 v[2:3], v[0:1], 1.0, s[4:5] op_sel:[1,0,0] neg_hi:[0,1,0]
      v_add_f16_sdwa v1, -|v0|, v2 clamp dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:BYTE_1
      v_fma_mixlo_f16 v1, v0, 0x3c00, v2 op_sel_hi:[1,1,0]
      v_addc_co_u32 v1, vcc, sext(v0), v1, vcc
      v_mov_b32 v1, s2
      v_mov_b32 v8, 0
      s_cselect_b32 s8, 1, 0
      s_set_gpr_idx_on s8, gpr_idx(SRC0)
      v_mov_b32 v3, v1
      s_set_gpr_idx_off
      v_writelane_b32 v4, s2, 1
      scratch_store_short off, v1, off offset:2
      s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3
      v_add_u32_dpp v1, v0, v1 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0x3 bound_ctrl:1
      ds_swizzle_b32 v1, v0 offset:swizzle(BROADCAST,4,1)
      ds_read2_b64 v[4:7], v0 offset1:2
      global_atomic_cmpswap v1, v8, v[2:3], s[6:7] sc0
      v_mfma_f32_4x4x4_16b_f16 a[0:3], v[0:1], v[2:3], 0
      s_barrier
      s_cbranch_execz .Lend
      {STORE}
    .Lend:"""
    tokens, rng = re.findall(r"\w+|\W", kernel(body, scratch=4)), random.Random(1)
    extras = ["exec", "scc", "vcc", "m0", "off", "pc", "lane", "999999999999", "-", "\n", "", "\xe9", '"']
    refused = 0
    for _ in range(1500):
        damaged = list(tokens)
        damaged[rng.randrange(len(tokens))] = rng.choice(rng.choice((tokens, extras)))
        try:
            emulator.run("".join(damaged), "k", GFX950, in_out([1], 3, 2, 3))
        except FuzzError:
            refused += 1
    assert 250 < refused < 1450
