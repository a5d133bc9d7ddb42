"""What a campaign leaves out of judging a generated case, and what it does not."""

from dataclasses import replace

import pytest

from fuzzer import shipped
from fuzzer.judge import Verdict, judge
from fuzzer.triage.cause.known import cases_in
from tests.support import replacing, tampered

LOOSE = """define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y) {{
  %p = fmul contract float %x, %y
  %q = fdiv contract float %p, %y
  store float %q, ptr addrspace(1) %out
  %to = getelementptr float, ptr addrspace(1) %out, i32 4
  %v = insertelement <{exact} x float> zeroinitializer, float %x, i32 0
  store <{exact} x float> %v, ptr addrspace(1) %to, align 4
  ret void
}}"""
RECIPROCAL_ROOT = """define amdgpu_kernel void @k(ptr addrspace(1) %out, half %x) {
  %p = call contract half @llvm.sqrt.f16(half %x)
  %q = fdiv contract half 1.0, %p
  store half %q, ptr addrspace(1) %out
  %to = getelementptr half, ptr addrspace(1) %out, i32 16
  store <16 x half> zeroinitializer, ptr addrspace(1) %to, align 4
  ret void
}"""


@pytest.fixture
def skimming(setup):
    return replace(setup, skims=True)


def test_a_crash_ends_the_case(setup, skimming):
    (case,) = cases_in(shipped.REPRODUCERS / "crash-bfloat-to-i1" / "reduced.ll")
    whole, skimmed = judge(case, setup), judge(case, skimming)
    assert (skimmed.verdict, skimmed.message) == (Verdict.CRASH, whole.message)
    assert whole.expectation and not skimmed.expectation and len(skimmed.symptoms) == 1


def test_a_result_that_is_the_reference_gets_no_bound_and_is_not_counted_as_judged(judged, skimming):
    text = LOOSE.format(exact=16)
    whole, skimmed = judged(text, "x=3", "y=2"), judged(text, "x=3", "y=2", setup=skimming)
    assert (whole.judged, whole.unjudged, skimmed.judged, skimmed.unjudged) == (17, 0, 16, 1)


def test_a_case_of_mostly_such_results_gets_its_bounds(judged, skimming):
    assert judged(LOOSE.format(exact=2), "x=3", "y=2", setup=skimming).unjudged == 0


def test_a_result_within_its_bound_costs_the_case_no_second_run(judged, skimming):
    result = judged(RECIPROCAL_ROOT, "x=17", setup=skimming)
    assert (result.executions["O2"].buffers["out"] != result.expectation.buffers["out"]).any()
    assert (result.verdict, result.unjudged) == (Verdict.PASS, 1)


def test_a_result_past_its_bound_is_found_among_exact_ones(judged, skimming):
    wrong = tampered(skimming, replacing("v_rsq_f16", "v_sqrt_f16"))
    assert judged(RECIPROCAL_ROOT, "x=17", setup=wrong).verdict is Verdict.MISCOMPILE


@pytest.mark.parametrize("name", ["product-distributed-into-fma", "contract-spreads-to-product"])
def test_a_wrong_result_under_contract_is_still_found(skimming, name):
    (case,) = cases_in(shipped.REPRODUCERS / name / "reduced.ll")
    assert judge(case, skimming).verdict is Verdict.MISCOMPILE


def test_generated_cases_have_the_same_wrong_results(setup, skimming):
    def wrong(judgement):
        found = (each for each in judgement.symptoms if each.verdict is Verdict.MISCOMPILE)
        return [each.message for each in found]

    pairs = [(judge(case, setup), judge(case, skimming)) for _, case in map(setup.generate, range(16))]
    pairs = [(whole, skimmed) for whole, skimmed in pairs if skimmed.verdict is not Verdict.CRASH]
    assert [wrong(whole) for whole, _ in pairs] == [wrong(skimmed) for _, skimmed in pairs]
    assert any(wrong(whole) for whole, _ in pairs)
