"""Each row is code with a place for a wait: the weakest that will do, and some that will not."""

import pytest

from fuzzer.devices.audit.waits import missing_waits
from tests.audit.listings import call, found, function

LOAD, OTHER = "global_load_dword v1, v0, s[0:1]", "global_load_dword v2, v0, s[0:1]"
LOAD32, OTHER32 = "global_load_b32 v1, v0, s[0:1]", "global_load_b32 v2, v0, s[0:1]"
STORE, STORE32 = "global_store_dword v0, v3, s[0:1]", "global_store_b32 v0, v3, s[0:1]"
SCALAR, USE = "s_load_dword s4, s[0:1], 0x0", "v_mov_b32_e32 v9, v1"
FAR = "s_getpc_b64 s[8:9] | .Lpost_getpc0: | s_add_u32 s8, s8, (.LBB0_1-.Lpost_getpc0)&4294967295"
VM0, VM1, LGKM0, LGKM1 = (f"s_waitcnt {name}cnt({n})" for name in ("vm", "lgkm") for n in (0, 1))

NEEDED = {
    "read": ("gfx942", f"{LOAD} | WAIT | {USE}", VM0, VM1, LGKM0, "s_waitcnt 0xf71"),
    "overwrite": ("gfx942", f"{LOAD} | WAIT | v_mov_b32_e32 v1, 0", VM0),
    "tied": ("gfx942", f"{LOAD} | WAIT | v_fmac_f32_e32 v1, v4, v5", VM0),
    "tuple": ("gfx942", f"{LOAD} | WAIT | v_add_f64 v[4:5], -|v[0:1]|, 1.0", VM0),
    "address": ("gfx942", f"{LOAD} | WAIT | global_load_dword v1, v1, s[0:1]", VM0),
    "agpr": ("gfx90a", "global_load_dword a1, v0, s[0:1] | WAIT | v_accvgpr_read_b32 v1, a1", VM0),
    "in order": ("gfx942", f"{LOAD} | {OTHER} | WAIT | {USE}", VM1, "s_waitcnt vmcnt(2)"),
    "a store counts on CDNA": ("gfx942", f"{LOAD} | {STORE} | WAIT | {USE}", VM1),
    "and not on RDNA": (
        "gfx1100",
        f"{LOAD32} | {STORE32} | WAIT | {USE}",
        VM0,
        VM1,
        "s_waitcnt_vscnt null, 0x0",
    ),
    "scalar": ("gfx942", f"{SCALAR} | s_load_dword s5, s[0:1], 0x4 | WAIT | s_mov_b32 s9, s4", LGKM0, LGKM1),
    "two scalar loads": ("gfx942", f"{SCALAR} | WAIT | {SCALAR}", LGKM0),
    "implicit VCC": (
        "gfx942",
        "s_load_dwordx2 vcc, s[0:1], 0x0 | WAIT | s_cbranch_vccz .LBB0_1 | .LBB0_1:",
        LGKM0,
    ),
    "a scalar load may overtake": ("gfx942", f"ds_read_b32 v1, v0 | {SCALAR} | WAIT | {USE}", LGKM0, LGKM1),
    "LDS stays in order": (
        "gfx942",
        f"ds_read_b32 v1, v0 | {SCALAR} | ds_write_b32 v0, v0 | WAIT | {USE}",
        LGKM1,
    ),
    "swizzle": ("gfx942", f"ds_swizzle_b32 v1, v0 offset:swizzle(SWAP,1) | WAIT | {USE}", LGKM0),
    "permute": (
        "gfx1201",
        f"ds_bpermute_b32 v1, v0, v0 | WAIT | {USE}",
        "s_wait_dscnt 0x0",
        "s_wait_kmcnt 0x0",
    ),
    "flat, LDS": ("gfx942", f"flat_load_dword v1, v[2:3] | {VM0} | WAIT | {USE}", LGKM0),
    "flat, memory": ("gfx942", f"flat_load_dword v1, v[2:3] | {OTHER} | {LGKM0} | WAIT | {USE}", VM0, VM1),
    "flat on RDNA": ("gfx1100", f"flat_load_b32 v1, v[2:3] | {OTHER32} | {LGKM0} | WAIT | {USE}", VM1),
    "flat over global": ("gfx942", f"{LOAD} | WAIT | flat_load_dword v1, v[2:3]", VM0),
    "LDS over global": ("gfx942", f"{LOAD} | WAIT | ds_read_b32 v1, v0", VM0),
    "load over load on gfx12": ("gfx1201", f"{LOAD32} | WAIT | {LOAD32}", "s_wait_loadcnt 0x0"),
    "atomic": ("gfx942", f"global_atomic_add v1, v0, v3, s[0:1] sc0 | WAIT | {USE}", VM0),
    "buffer atomic": (
        "gfx1201",
        f"buffer_atomic_add_u32 v1, off, s[0:3], null th:TH_ATOMIC_RETURN | WAIT | {USE}",
        "s_wait_loadcnt 0x0",
        "s_wait_storecnt 0x0",
    ),
    "LDS atomic": ("gfx942", f"ds_add_rtn_u32 v1, v0, v3 | WAIT | {USE}", LGKM0),
    "clock": ("gfx942", "s_memtime s[4:5] | WAIT | s_mov_b32 s9, s5", LGKM0),
    "message": (
        "gfx1201",
        "s_sendmsg_rtn_b32 s4, sendmsg(MSG_RTN_GET_DOORBELL) | WAIT | s_mov_b32 s9, s4",
        "s_wait_kmcnt 0x0",
    ),
    "combined": (
        "gfx1201",
        f"{LOAD32} | {OTHER32} | WAIT | {USE}",
        "s_wait_loadcnt 0x1",
        "s_wait_loadcnt_dscnt 0x200",
        "s_wait_storecnt_dscnt 0x0",
        "s_wait_alu 0xfffe",
    ),
    "dual": ("gfx1100", f"{LOAD32} | WAIT | v_dual_mov_b32 v4, 0 :: v_dual_mov_b32 v5, v1", VM0),
    "same half": ("gfx1100", "global_load_d16_hi_b16 v1, v0, s[0:1] | WAIT | v_mov_b16_e32 v2.l, v1.h", VM0),
    "export": ("gfx1100", "exp mrt0 v1, v1, v1, v1 done | WAIT | v_mov_b32_e32 v1, 0", "s_waitcnt expcnt(0)"),
    "barrier": ("gfx942", f"{LOAD} | s_barrier | WAIT | {USE}", VM0),
    "shorter path": (
        "gfx942",
        f"{LOAD} | s_cbranch_scc0 .LBB0_1 | {OTHER} | .LBB0_1: | WAIT | {USE}",
        VM0,
        VM1,
    ),
    "loop": ("gfx942", f".LBB0_1: | WAIT | {USE} | {LOAD} | {OTHER} | s_cbranch_scc0 .LBB0_1", VM1),
    "long branch": ("gfx942", f"{LOAD} | {FAR} | s_setpc_b64 s[8:9] | {VM0} | .LBB0_1: | WAIT | {USE}", VM0),
    "nearly full": (
        "gfx942",
        f"ds_read_b32 v1, v0 | {'ds_write_b32 v0, v0 | ' * 14}WAIT | {USE}",
        "s_waitcnt lgkmcnt(14)",
    ),
}
SAFE = {
    "load over load": ("gfx942", f"{LOAD} | {LOAD}"),
    "LDS over LDS": ("gfx1201", "ds_load_b32 v1, v0 | ds_load_b32 v1, v0"),
    "sources are read at once": ("gfx942", f"{STORE} | v_mov_b32_e32 v3, 0 | v_mov_b32_e32 v0, 0"),
    "no result": ("gfx942", f"global_atomic_add v1, v3, s[0:1] | ds_add_u32 v1, v3 | {USE}"),
    "into LDS": (
        "gfx950",
        f"buffer_load_dword v1, s[0:3], 0 offen lds | global_load_lds_dword v1, s[0:1] | {USE}",
    ),
    "other half": (
        "gfx1100",
        "global_load_d16_hi_b16 v1, v0, s[0:1] | v_mov_b16_e32 v2.l, v1.l | ds_store_b16 v0, v1",
    ),
    "both halves": ("gfx1201", "global_load_d16_hi_b16 v1, v0, s[0:1] | global_load_d16_b16 v1, v0, s[0:1]"),
    "both halves, of the address": (
        "gfx1201",
        "global_load_d16_b16 v1, v[1:2], off | global_load_d16_hi_b16 v1, v[2:3], off",
    ),
    "full counter": ("gfx942", f"ds_read_b32 v1, v0 | {'ds_write_b32 v0, v0 | ' * 15}{USE}"),
    "a bare number": ("gfx942", f"{LOAD} | {OTHER} | s_waitcnt 0xf71 | {USE}"),
    "a bare number on gfx11": ("gfx1100", f"{LOAD32} | s_waitcnt 0x3f7 | {USE}"),
    "combined": (
        "gfx1201",
        f"{LOAD32} | {OTHER32} | ds_load_b32 v3, v0 | s_wait_loadcnt_dscnt 0x100 | v_add_f32_e32 v9, v1, v3",
    ),
    "idle": ("gfx1201", f"{LOAD32} | s_wait_idle | {USE}"),
    "an invalidation counts": (
        "gfx1201",
        f"{LOAD32} | global_inv scope:SCOPE_SE | s_wait_loadcnt 0x1 | {USE}",
    ),
    "unreachable": ("gfx942", f"{LOAD} | s_branch .LBB0_1 | {USE} | .LBB0_1:"),
    "unseen callee": ("gfx942", f"{LOAD} | {call('elsewhere')} | {USE}"),
    "library": ("gfx942", f"{LOAD} | {call('__ocml_sin_f32')} | {USE}"),
}


def needs(*arguments, **options):
    return [each.missing.strip("`") for each in found(missing_waits, *arguments, **options)]


@pytest.mark.parametrize("name", NEEDED)
def test_a_needed_wait(name):
    gpu, code, enough, *too_weak = NEEDED[name]
    assert needs(gpu, code.replace("WAIT", enough)) == []
    for wait in ("s_nop 0", *too_weak):
        assert needs(gpu, code.replace("WAIT", wait)) == [enough]


@pytest.mark.parametrize("name", SAFE)
def test_no_wait_is_needed(name):
    assert needs(*SAFE[name]) == []


def test_the_breach_names_both_instructions_once():
    (breach,) = found(missing_waits, "gfx942", f"{LOAD} | {OTHER} | {USE} | {USE}")
    assert (breach.kind, breach.rule) == ("missing-wait", "read-in-flight")
    assert str(breach) == f"`{USE}` at assembly line 4 needs `{VM1}` after `{LOAD}` at line 2"


def test_flat_cannot_reach_lds_when_a_workgroup_is_split():
    assert needs("gfx942", f"flat_load_dword v1, v[2:3] | {VM0} | {USE}", tg_split=1) == []


@pytest.mark.parametrize(("wait", "wanted"), [(VM0, []), ("s_nop 0", [VM0])])
def test_calls(wait, wanted):
    entered, left = function("f", f"{wait} | {USE}"), function("f", f"{LOAD} | {wait}")
    assert needs("gfx942", f"{LOAD} | {call('f')}", entered) == wanted
    assert needs("gfx942", f"{call('f')} | {USE}", left) == wanted
    tail = function("g", call("f", "s_setpc_b64 s[16:17]"))
    assert needs("gfx942", f"{call('g')} | {USE}", f"{tail} | {left}") == wanted
    pointer = call("f", "s_nop 0 | .LBB0_1: | s_swappc_b64 s[30:31], s[16:17]")
    assert needs("gfx942", f"{pointer} | {USE}", left) == wanted
    assert needs("gfx942", USE, left) == []


def test_a_fence_waits_for_lds_before_its_barrier():
    assert needs("gfx942", "ds_write_b32 v0, v1 | s_barrier", released=["lds"]) == [LGKM0]
    assert needs("gfx942", f"ds_write_b32 v0, v1 | {LGKM0} | s_barrier", released=["lds"]) == []
    assert needs("gfx942", "ds_bpermute_b32 v2, v0, v1 | s_barrier", released=["lds"]) == []
    assert needs("gfx942", "ds_write_b32 v0, v1 | s_barrier") == []


def test_a_fence_waits_for_stores_where_waves_have_different_caches():
    code, both = f"{STORE32} | s_barrier_signal -1", ["lds", "global"]
    assert needs("gfx1201", code, released=both, workgroup_processor_mode=1) == ["s_wait_storecnt 0x0"]
    assert needs("gfx1201", code, released=both, workgroup_processor_mode=0) == []
    assert needs("gfx1201", code, released=["lds"], workgroup_processor_mode=1) == []
    assert needs("gfx942", f"{STORE} | s_barrier", released=both) == []
