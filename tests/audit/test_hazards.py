"""Every row of the table both ways, and the paths along which a pair is found."""

import pytest

from fuzzer.devices.audit import audit
from fuzzer.devices.audit.hazards.gaps import ALU_COUNTERS
from fuzzer.devices.audit.hazards.table import HAZARDS, STALE_READS
from fuzzer.targets import find_target
from tests.audit.hazard_examples import DPP, EXAMPLES, MOVE, READ, SCALAR, STALE, XDL_4, XDL_16
from tests.audit.listings import call


def breaches(gpu, *lines, features=""):
    """`gfx1100/64` has waves of 64."""
    name, _, wave = gpu.partition("/")
    target = find_target(name).with_features("+wavefrontsize64" if wave else "")
    header = f'.amdgcn_target "amdgcn-amd-amdhsa--{name}{features}"'
    found = audit("\n".join([header, "k:", *lines, "s_endpgm"]).replace(" | ", "\n"), "k", target)
    return [each for each in found if each.kind == "hazard"]


def rules(gpu, *lines):
    return [each.rule for each in breaches(gpu, *lines)]


def family(gpu):
    return find_target(gpu.partition("/")[0]).family


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda each: each.rule)
def test_a_pair_needs_exactly_its_gap(example):
    rule, first, second, gaps = example
    for gpu, gap in gaps.items():
        filler = ["v_nop" if family(gpu).startswith("rdna") else "s_nop 0"]
        assert rules(gpu, first, *filler * gap, second) == [], gpu
        if gap:
            found = {each.rule: each for each in breaches(gpu, first, *filler * (gap - 1), second)}
            assert (found[rule].first.text, found[rule].second.text) == (first.splitlines()[0], second), gpu


@pytest.mark.parametrize("example", STALE, ids=lambda each: each[0])
def test_a_stale_read_needs_its_own_counter(example):
    rule, gpu, primer, write, counter, mask, read = example
    wait = "s_wait_alu" if family(gpu) == "rdna4" else "s_waitcnt_depctr"
    others = " ".join(f"depctr_{each}(0)" for each in ALU_COUNTERS if each != counter)
    for wrong in ("s_nop 15", f"{wait} {others}", f"{wait} {0xFFFF ^ mask:#x}"):
        (found,) = breaches(gpu, primer, write, wrong, read)
        assert (found.rule, found.first.text, found.second.text) == (rule, write, read)
    assert found.missing == f"{wait} depctr_{counter}(0)"
    for right in (found.missing, f"{wait} {mask:#x}"):
        assert rules(gpu, primer, write, right, read) == []
    assert rules(gpu, write, read) == []
    assert rules("gfx1100", primer, write, read) == []


def test_every_row_has_an_example_on_each_of_its_families():
    shown = {(each.rule, family(gpu)) for each in EXAMPLES for gpu, gap in each.gaps.items() if gap}
    assert shown == {(row.name, name) for row in HAZARDS for name in row.waits}
    assert {each[0] for each in STALE} == {row.name for row in STALE_READS}


def test_a_breach_says_what_is_missing_and_who_says_so():
    (found,) = breaches("gfx942", XDL_4, "s_nop 3", "s_mov_b32 s0, 0", READ)
    assert str(found) == f"`{READ}` at assembly line 6 needs 2 more wait states after `{XDL_4}` at line 3"
    assert found.statement.endswith("they need 7 wait states between them (CDNA3 ISA, section 7.5).")
    (found,) = breaches("gfx1100", "v_exp_f32_e32 v1, v0", READ)
    assert found.missing == "s_waitcnt_depctr depctr_va_vdst(0)" and "only LLVM" in found.statement


RETURN = "s_setpc_b64 s[30:31]"
PATHS = {
    "taken branch": (f"{XDL_16}\ns_cbranch_scc0 .LBB0_1\ns_nop 15\ns_nop 15\n.LBB0_1:\n{READ}", 18),
    "branch not taken": (f"{XDL_16}\ns_cbranch_scc0 .LBB0_1\n{READ}\n.LBB0_1:", 18),
    "shorter arm": (f"{XDL_16}\ns_cbranch_scc0 .LBB0_1\ns_nop 3\n.LBB0_1:\n{READ}", 18),
    "jumped over": (f"{XDL_16}\ns_branch .LBB0_1\n{READ}\n.LBB0_1:", 0),
    "back edge": (f".LBB0_1:\n{READ}\n{XDL_16}\ns_cbranch_scc0 .LBB0_1", 18),
    "into a call": (f"{XDL_16}\n{call('f')}\ns_endpgm\nf:\n{READ}\n{RETURN}", 15),
    "out of a call": (f"{call('f')}\n{READ}\ns_endpgm\nf:\n{XDL_16}\n{RETURN}", 18),
    "over a call": (f"{XDL_16}\n{call('f')}\n{READ}\ns_endpgm\nf:\ns_nop 1\n{RETURN}", 12),
    "out by another call": (f"{call('f')}\n{READ}\n{XDL_16}\n{call('f')}\ns_endpgm\nf:\n{RETURN}", 0),
}


@pytest.mark.parametrize("name", PATHS)
@pytest.mark.parametrize("crowd", ["v_mfma_f32_4x4x4f16 a[0:3], v[64:65], v[66:67], 0", "v_nop"])
def test_a_pair_is_as_close_as_its_shortest_path(name, crowd):
    """The search starts from the rarer instruction, so each crowd sends it in one direction."""
    code, lacking = PATHS[name]
    found = breaches("gfx942", *[crowd] * 4, "s_nop 15", code)
    assert [each.missing for each in found] == [f"{lacking} more wait states"] * bool(lacking)


def test_a_stale_read_is_found_round_a_loop():
    loop = ".LBB0_1:", "v_mov_b32_e32 v0, s4", "s_add_co_i32 s4, s6, 1"
    assert rules("gfx1201", *loop, "s_cbranch_scc0 .LBB0_1") == ["pair-salu"]
    assert rules("gfx1201", *loop, "s_wait_alu 0xfffe", "s_cbranch_scc0 .LBB0_1") == []


def test_only_the_latest_matrix_result_counts():
    assert rules("gfx942", XDL_16, XDL_4, "s_nop 6", READ) == []
    assert rules("gfx942", XDL_16, XDL_4, "s_nop 6", "v_mov_b32_e32 v90, v4") == ["xdl-valu"]


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        ("s_waitcnt_depctr 0xfff", []),
        ("s_waitcnt_depctr depctr_va_vdst(0)", []),
        ("ds_store_b32 v8, v9", []),
        ("v_rcp_f32_e32 v8, v9\nv_rcp_f32_e32 v10, v9", []),
        ("v_rcp_f32_e32 v8, v9", ["transcendental-use"]),
        ("s_waitcnt_depctr depctr_va_vdst(1)", ["transcendental-use"]),
        ("s_delay_alu instid0(TRANS32_DEP_1)\ns_nop 15", ["transcendental-use"]),
    ],
)
def test_what_ends_a_hazard_on_rdna(between, expected):
    assert rules("gfx1100", "v_exp_f32_e32 v1, v0", between, READ) == expected


def test_a_clause_is_not_replayed_without_xnack():
    clause = "s_load_dword s4, s[0:1], 0x0", "s_load_dword s5, s[2:3], 0x0", "s_load_dword s0, s[2:3], 0x4"
    for features, expected in (("", 1), (":xnack+", 1), (":sramecc+:xnack-", 0)):
        assert [each.rule for each in breaches("gfx942", *clause, features=features)] == [
            "scalar-clause"
        ] * expected


@pytest.mark.parametrize(
    "odd", ["s_nop", "s_nop x", "v_mfma_f32", "v_cndmask_b32", "s_wait_alu", "v_exp_f32"]
)
@pytest.mark.parametrize("gpu", ["gfx950", "gfx1100/64", "gfx1201"])
def test_an_instruction_without_its_operands_hides_nothing(gpu, odd):
    code = MOVE, DPP, SCALAR, "v_exp_f32_e32 v1, v0", READ
    assert rules(gpu, odd, *code, odd) == rules(gpu, *code)


def test_a_pair_in_two_functions_is_one_rule_whatever_its_row():
    found = {
        name: rules("gfx942", PATHS[name][0]) for name in ("into a call", "out of a call", "over a call")
    }
    assert list(found.values()) == [["across-call"], ["across-call"], ["xdl-valu"]]
