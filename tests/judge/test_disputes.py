"""A result that is wrong under only one reading of a disputed hardware rule is no miscompile."""

import re
from dataclasses import replace

import pytest

from fuzzer.devices.emulator import DISPUTES, disputed, run_sequence
from fuzzer.judge import Verdict
from fuzzer.targets import TARGETS
from tests.support import replacing, tampered

GFX950 = TARGETS["gfx950"]
PAIR = """define <2 x float> @f(<2 x float> %a) {
  %r = fadd <2 x float> %a, <float 1.0, float 1.0>
  ret <2 x float> %r
}"""
COPY = """; RUN-LAUNCH: 1 4
; RUN-ARG: in = i32 {}
; RUN-ARG: out = i32 0*4
define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %lane
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  %x = load i32, ptr addrspace(1) %from
  store i32 %x, ptr addrspace(1) %to
  ret void
}}"""
READS_HIGH_HALF = replacing(" op_sel_hi:[1,0]", "", ["O2"])
PACKS = "v_pack_b32_f16 VALUE, VALUE, 0"


def before_the_store(*lines):
    """At O2. `VALUE` is the register that is stored."""
    planted = "\n".join(lines).replace("VALUE", r"\1") + r"\n\g<0>"
    store = re.compile(r"global_store_dword \S+, (v\d+)")
    room = re.compile(r"(?<=\.amdhsa_)(next_free_vgpr|accum_offset) \d+")
    return lambda text, level: room.sub(r"\1 16", store.sub(planted, text)) if level == "O2" else text


READINGS = {
    "pack": [("v_pack_b32_f16 v9, v0, -v0", 0xFE017E01, 0xFC017C01)],
    "dot-absolute": [("v_dot2_f32_f16 v9, 0, 0, -2.0 neg_hi:[0,0,1]", 0x40000000, 0xC0000000)],
    "packed-constant": [
        ("v_pk_add_f32 v[8:9], v[2:3], 1.0", 0x40000000, 0x40400000),
        ("v_pk_add_f32 v[8:9], v[2:3], 1.0 neg_hi:[0,1]", 0x40000000, 0x3F800000),
        ("v_pk_mov_b32 v[8:9], 0, -2 op_sel:[0,1]", 0xFFFFFFFF, 0xFFFFFFFE),
    ],
}


@pytest.mark.parametrize("rule", DISPUTES)
def test_the_emulator_follows_either_reading(rule):
    other = replace(GFX950, reread_rules=frozenset({rule}))
    inputs = {"v0": 0x7C01, "v2": 0, "v3": 0x40000000}
    for line, *expected in READINGS[rule]:
        assert disputed(GFX950, line) == [rule]
        results = (run_sequence(line, target, inputs, ["v9"]).registers["v9"] for target in (GFX950, other))
        assert [int(each[0]) for each in results] == expected


def test_a_rule_is_not_disputed_where_it_was_observed():
    assert disputed(TARGETS["gfx1201"], PACKS) == []


def test_a_result_that_the_other_reading_allows_is_unsupported(judged, setup):
    result = judged(PAIR, "a=2*2", setup=tampered(setup, READS_HIGH_HALF))
    assert result.words("O2") != result.words()
    assert result.verdict is Verdict.UNSUPPORTED
    assert "the disputed rule packed-constant" in result.message


def test_a_confirmed_rule_is_no_longer_disputed(judged, setup):
    confirmed = replace(setup, target=replace(setup.target, confirmed_rules=frozenset({"packed-constant"})))
    assert judged(PAIR, "a=2*2", setup=tampered(confirmed, READS_HIGH_HALF)).verdict is Verdict.MISCOMPILE


def test_a_result_that_is_wrong_under_both_readings_stands(judged, setup):
    def edit(assembly, level):
        return READS_HIGH_HALF(assembly, level).replace("v_pk_add_f32", "v_pk_mul_f32")

    result = judged(PAIR, "a=2*2", setup=tampered(setup, edit))
    assert {each.spot.offset for each in result.symptoms if "O2" in each.levels} == {0, 4}
    assert result.verdict is Verdict.MISCOMPILE


def test_a_miscompile_is_shown_by_a_lane_that_is_wrong_under_both_readings(judged, setup):
    """Lane 0 holds a signalling NaN, and lane 2 loses its high half."""
    result = judged(COPY.format("0x7c01, 1, 0x10001, 2"), setup=tampered(setup, before_the_store(PACKS)))
    (symptom,) = result.symptoms
    assert (symptom.verdict, symptom.spot.lane, symptom.lanes.tolist()) == (Verdict.MISCOMPILE, 2, [2])


def test_a_result_that_needs_two_other_readings_names_both(judged, setup):
    edit = before_the_store(
        PACKS, "v_pk_mov_b32 v[8:9], 0, 1 op_sel:[0,1]", "v_mul_lo_u32 VALUE, VALUE, v9", "s_nop 4"
    )
    result = judged(COPY.format("0x7c01*4"), setup=tampered(setup, edit))
    assert result.verdict is Verdict.UNSUPPORTED
    assert "rule pack, packed-constant holds" in result.message


def test_a_fault_that_the_other_reading_avoids_is_unsupported(judged, setup):
    """The offset in v0 gains 2^28 unless the constant's high half is 1."""
    edit = before_the_store(
        "v_pk_mov_b32 v[8:9], 0, 1 op_sel:[0,1]", "v_xor_b32 v9, 1, v9", "v_lshl_add_u32 v0, v9, 28, v0"
    )
    confirmed = replace(setup, target=replace(setup.target, confirmed_rules=frozenset(DISPUTES)))
    assert judged(COPY.format("1*4"), setup=tampered(confirmed, edit)).kind == "fault"
    assert judged(COPY.format("1*4"), setup=tampered(setup, edit)).verdict is Verdict.UNSUPPORTED


def test_the_absolute_value_of_an_addend_is_no_miscompile_under_the_other_reading(judged, setup):
    """This release negates an addend with both `neg_lo` and `neg_hi`."""
    text = """define float @f(<2 x half> %a, float %c) {
      %negated = fneg float %c
      %r = call float @llvm.amdgcn.fdot2(<2 x half> %a, <2 x half> %a, float %negated, i1 false)
      ret float %r
    }"""
    setup = replace(setup, target=TARGETS["gfx1201"])
    assert judged(text, "a=1*2", "c=4", setup=setup).verdict is Verdict.PASS
    result = judged(text, "a=1*2", "c=-4", setup=setup)
    assert result.verdict is Verdict.UNSUPPORTED
    assert "dot-absolute" in result.message
