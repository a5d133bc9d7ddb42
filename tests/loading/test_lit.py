"""A lit test is taken as it is."""

import pytest

from fuzzer.errors import InputError
from fuzzer.judge import Verdict, judge
from fuzzer.loading import read_cases
from tests.support import replacing, tampered

RUN = "; RUN: llc -mtriple=amdgcn < %s | FileCheck %s\n"
G = "ptr addrspace(1)"
TO_NOWHERE = f"""define void @plain(float %x) {{
  %y = load volatile float, {G} undef
  %r = fmul float %x, %y ; not {G} undef
  store volatile float %r, {G} poison, align 4
  ret void
}}
define amdgpu_kernel void @by_lane() {{
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, {G} null, i32 %lane
  %x = load float, {G} %at
  %r = fmul float %x, 3.0
  store float %r, {G} undef
  ret void
}}
define amdgpu_ps void @shader(float inreg %x) {{
  %r = fmul float %x, 3.0
  store float %r, {G} undef
  ret void
}}
"""


@pytest.mark.parametrize("name", ["plain", "by_lane", "shader"])
def test_parameters_stand_in_for_addresses_that_lead_nowhere(setup, name):
    case = read_cases(RUN + TO_NOWHERE)[name]
    judgement = judge(case, setup)
    assert judgement.verdict in (Verdict.PASS, Verdict.DIVERGENCE), judgement.message
    assert any("%nowhere0" in note for note in judgement.notes)
    assert judge(case, tampered(setup, replacing("v_mul_f32", "v_add_f32"))).verdict is Verdict.MISCOMPILE


def test_lines_keep_their_numbers(setup):
    (store,) = judge(read_cases(RUN + TO_NOWHERE)["by_lane"], setup).expectation.stores
    assert store.instruction.line == 13


def test_in_any_other_file_such_an_access_is_undefined(setup):
    assert judge(read_cases(TO_NOWHERE)["plain"], setup).verdict is Verdict.UNDEFINED


def test_a_kernel_whose_lanes_would_race_runs_on_one(setup):
    text = f"""define amdgpu_kernel void @k({G} %out) {{
      %lane = call i32 @llvm.amdgcn.workitem.id.x()
      %own = getelementptr i32, {G} %out, i32 %lane
      %next = getelementptr i32, {G} %own, i32 1
      %x = load i32, {G} %next
      store i32 %x, {G} %own
      ret void
    }}"""
    verdicts = [judge(read_cases(each + text)["k"], setup).verdict for each in (RUN, "")]
    assert verdicts == [Verdict.PASS, Verdict.UNDEFINED]


def test_an_invalid_function_does_not_spoil_the_others(setup):
    text = 'define float @bad(float %x) "denormal-fp-math"="ieee.ieee" { ret float %x }\n' + TO_NOWHERE
    cases = read_cases(RUN + text)
    assert "invalid IR: line 2" in str(cases["bad"])
    assert judge(cases["plain"], setup).verdict.is_judged


def test_a_file_of_several_parts_says_so():
    with pytest.raises(InputError, match="split-file"):
        read_cases(f"; RUN: split-file %s %t\n;--- a.ll\n{TO_NOWHERE};--- b.ll\n{TO_NOWHERE}")
