"""A bug that llvmlite lacks is bisected in Triton's own code generator."""

import pytest

from fuzzer.judge import Bench, Options
from fuzzer.triage.cause.search import find_cause
from tests.toolchains.installed import spec_of
from tests.triage.test_cause import shown
from tests.triage.test_other_shapes import focus_of, name_of


@pytest.fixture(scope="module")
def triton():
    with Bench(Options(toolchain=spec_of("triton-3.9"), device="emulator")) as bench:
        yield bench.setup()


def test_one_combine_is_found(triton):
    cause = find_cause(shown("fabs-lost-on-constant-element", triton))
    assert (cause.pass_name, cause.step, cause.checked) == ("amdgpu-isel", "combine", True)
    assert "fabs" in cause.rewrite
    assert "Triton 3.9" in cause.toolchain_version


def test_the_options_of_a_bisection_do_not_outlast_it(triton):
    first = shown("fabs-lost-on-constant-element", triton)
    find_cause(first)
    assert shown("fabs-lost-on-constant-element", triton).judgement.compiled == first.judgement.compiled


def test_a_comparison_that_trusts_a_known_false_belief_is_that_bug(judged, triton):
    text = """define i1 @f(bfloat %x) {
      %m = call bfloat @llvm.minnum(bfloat 1.0, bfloat %x)
      %r = fcmp ueq bfloat %m, 1.0
      ret i1 %r
    }"""
    judgement = judged(text, "x=0x7f81", setup=triton)
    assert find_cause(focus_of(judgement)).step == "DAG building"
    assert name_of(judgement) == "bfloat-maximum-assumed-a-number"
