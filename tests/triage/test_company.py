"""A store that another operation spoils is recognised without a reduction."""

import re
from dataclasses import replace
from functools import partial

import pytest

from fuzzer.judge import Verdict, judge
from fuzzer.triage.cause.catalogue import Catalogue, cases_in
from fuzzer.triage.cause.company import recognise_company
from fuzzer.triage.cause.patterns import learn
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import Goal
from tests.support import tampered

KERNEL = """
; RUN-ARG: out = float 0*4
; RUN-ARG: a = 1.0
; RUN-ARG: b = 0x00400000
define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {{
  %first = {first} float 3.0, %a
  store float %first, ptr addrspace(1) %out
  %second = {second} float %b, {other}
  %at = getelementptr float, ptr addrspace(1) %out, i32 2
  store float %second, ptr addrspace(1) %at
  ret void
}}
attributes #0 = {{ "denormal-fp-math"="preserve-sign,ieee" }}
"""
GOAL = Goal(Verdict.MISCOMPILE, "", ("O0",))


@pytest.fixture
def case_of(tmp_path):
    def load(first, second, other="%b"):
        (tmp_path / "case.ll").write_text(KERNEL.format(first=first, second=second, other=other))
        return cases_in(tmp_path / "case.ll")[0]

    return load


@pytest.fixture
def pattern(case_of, setup):
    judgement = judge(case_of("fdiv", "fadd"), setup)
    return learn("division", Focus.on(judgement, GOAL.find(judgement)))


def test_whatever_the_culprit_spoils_is_a_repeat(case_of, pattern, setup):
    assert pattern.culprit == {("fdiv", "f32 f32")}
    case = case_of("fdiv", "fmul", "4.0")
    assert recognise_company(case, 1, GOAL, [pattern], partial(judge, setup=setup)) == {"division"}
    assert Catalogue(setup, ledger_patterns=True).recognise_company(case, 1, GOAL)


def test_a_store_that_is_also_wrong_alone_is_no_repeat(case_of, pattern, setup):
    negated = tampered(setup, lambda code, _: re.sub(r"(v_mul_f32\w* \w+, [^\n]*?)4\.0", r"\1-4.0", code))
    assert not recognise_company(
        case_of("fdiv", "fmul", "4.0"), 1, GOAL, [pattern], partial(judge, setup=negated)
    )


def test_a_store_that_the_culprit_leaves_right_is_no_repeat(case_of, pattern, setup):
    assert not recognise_company(
        case_of("fdiv", "fadd", "4.0"), 1, GOAL, [pattern], partial(judge, setup=setup)
    )


def test_stores_with_a_commoner_culprit_do_not_use_up_the_tries(tmp_path, pattern, setup):
    sums = "".join(
        f"  %sum{n} = fadd float %a, {n}.0\n"
        f"  %at{n} = getelementptr float, ptr addrspace(1) %out, i32 {2 * n}\n"
        f"  store float %sum{n}, ptr addrspace(1) %at{n}\n"
        for n in range(2, 7)
    )
    text = KERNEL.format(first="fdiv", second="fmul", other="4.0").replace("0*4", "0*16")
    (tmp_path / "case.ll").write_text(text.replace("  %first =", sums + "  %first ="))
    (case,) = cases_in(tmp_path / "case.ll")
    common = replace(pattern, finding="sum", culprit=frozenset({("fadd", "f32 f32")}))
    assert recognise_company(case, 6, GOAL, [common, pattern], partial(judge, setup=setup)) == {"division"}
