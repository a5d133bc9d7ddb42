"""Bisection blames the first rewrite whose output allows what its input did not."""

import re
from dataclasses import replace

import pytest

from fuzzer import shipped
from fuzzer.findings.bugs import bug_of
from fuzzer.judge import Bench, Options, judge
from fuzzer.triage.cause.identify import identify
from fuzzer.triage.cause.known import cases_in
from fuzzer.triage.cause.search import find_cause
from fuzzer.triage.focus import Focus
from fuzzer.triage.writeup.finding import write_up
from tests.support import replacing, tampered
from tests.toolchains.installed import spec_of


def shown(name, setup):
    return shown_in(shipped.REPRODUCERS / name / "reduced.ll", setup)


def shown_in(path, setup):
    (case,) = cases_in(path)
    judgement = judge(case, setup)
    return Focus.on(judgement, judgement.symptoms[0])


ISEL = "amdgpu-isel"
CAUSES = {
    "ldexp-exponents-wrap": ("InstCombinePass", "visit", r"ldexp\(ldexp\(x, .*\) -> ldexp\(x, -\d+\)"),
    "median-operands-swapped": ("InstCombinePass", "visit", r"fmed3\(x, (.*), y\) -> fmed3\(x, y, \1\)"),
    "fabs-of-reciprocal-dropped": ("EarlyCSEPass", None, r"fabs\(x\) -> x"),
    "24-bit-quotient": ("amdgpu-codegenprepare", None, r"udiv\(.*"),
    "select-as-minimum-of-zeros": (ISEL, "DAG building", r"select\(fcmp .* -> fmaxnum"),
    "select-equal-constant": (ISEL, "combine", r"select\(setcc one\(x, 1.5\), x, 1.5\) -> x"),
    "negated-median": (
        ISEL,
        "combine",
        r"fneg\(FMED3\(x, y, z\)\) -> FMED3\(fneg\(x\), fneg\(y\), fneg\(z\)\)",
    ),
    "integer-to-bfloat-rounds-twice": (ISEL, "legalisation", r"sint_to_fp\(x\) -> sint_to_fp, fp_round"),
    "narrowed-product-loses-negative-zero": (ISEL, "selection", r"fp_round\(fmul\(.* -> v_fma_mixlo_f16"),
    "bitcast-assumed-quiet": (ISEL, "selection", r"fcanonicalize\(x\) -> copy"),
    "high-byte-shift-sign-extended": ("si-peephole-sdwa", None, r"v_xor_b32\(.*v_ashrrev_i16.*_sdwa"),
}


@pytest.mark.parametrize("name", CAUSES)
def test_the_pass_and_its_rewrite(setup, name):
    cause, (pass_name, step, rewrite) = find_cause(shown(name, setup)), CAUSES[name]
    assert (cause.pass_name, cause.step, cause.checked) == (pass_name, step, True)
    assert re.fullmatch(rewrite, cause.rewrite)
    assert cause.before and cause.after


BRANCH = """entry:
  %row = call i32 @llvm.amdgcn.workitem.id.y()
  %is.first = icmp eq i32 %row, 0
  br i1 %is.first, label %rest, label %other
other:
  store volatile i8 0, ptr addrspace(1) %out
  br label %rest
rest:
"""


@pytest.mark.parametrize("name", [name for name, (pass_name, *_) in CAUSES.items() if pass_name == ISEL])
def test_the_same_rewrite_is_found_behind_a_divergent_branch(setup, tmp_path, name):
    path = tmp_path / "branching.ll"
    path.write_text((shipped.REPRODUCERS / name / "reduced.ll").read_text().replace("entry:\n", BRANCH))
    focus = shown_in(path, setup)
    cause, alone = find_cause(focus), find_cause(shown(name, setup))
    assert len(focus.kernel.blocks) == 3
    assert (cause.step, cause.checked, cause.signature.rewrite) == (alone.step, True, alone.signature.rewrite)


def test_a_machine_pass_is_known_by_its_fold_behind_a_branch_too(setup):
    path = shipped.REPRODUCERS / "high-byte-shift-sign-extended/shapes/behind-a-branch.ll"
    assert find_cause(shown_in(path, setup)).signature.rewrite == "si-peephole-sdwa folds ashrrev"


def test_a_value_is_followed_from_one_block_to_another(setup):
    path = shipped.REPRODUCERS / "pair-loses-negative-zero/shapes/constant-across-blocks.ll"
    cause = find_cause(shown_in(path, setup))
    assert (cause.rewrite, cause.checked) == ("fadd(x, y) -> v_pk_add_f16", True)


def test_a_lost_mask_is_not_laid_to_the_instruction_that_reads_it(setup):
    path = shipped.REPRODUCERS / "spilled-mask-undefined-in-loop/shapes/d23faf6dc1a8.ll"
    assert find_cause(shown_in(path, setup)).rewrite is None


def test_a_legal_rewrite_is_only_what_exposes_the_bug(setup):
    cause = find_cause(shown("bfloat-class-under-float-flushing", setup))
    assert (cause.stage, cause.step, cause.exposed_by) == (
        "back end",
        "promotion to float",
        ["InstCombinePass"],
    )


def test_a_step_that_the_oracle_cannot_judge_is_not_called_checked(setup):
    cause = find_cause(shown("square-root-under-flushed-results", setup))
    assert (cause.pass_name, cause.checked, cause.signature.rewrite) == (ISEL, False, "")


def test_llvmlite_stands_in_for_a_toolchain_that_prints_no_dags(setup):
    with Bench(Options(toolchain=spec_of("rocm-7.2"))) as bench:
        focus = shown("select-equal-constant", bench.setup())
        cause = find_cause(focus)
        assert (cause.step, cause.toolchain_version) == ("combine", setup.toolchain.version)
        assert "was bisected in its place" in write_up("x", focus, "a test", cause=cause).notes


def test_the_pass_that_crashes(setup):
    assert find_cause(shown("crash-bfloat-to-i1", setup)).pass_name == ISEL
    assert find_cause(shown("crash-frexp-of-shuffle", setup)).pass_name == "InstCombinePass"


def test_a_new_fault_in_a_known_bugs_operations_gets_no_name(judged, setup):
    text = """define float @f(float %x, float %y, float %z) {
      %m = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float %z)
      %r = fneg float %m
      ret float %r
    }"""
    planted = tampered(setup, replacing("v_med3_f32", "v_max3_f32"))
    judgement = judged(text, "x=1", "y=2", "z=3", setup=planted)
    assert bug_of(identify(Focus.on(judgement, judgement.symptoms[0])).id) is None


def test_every_rewrite_that_trusts_a_wrong_belief_is_one_bug(judged):
    text = """define i1 @f(bfloat %x) {
      %m = call bfloat @llvm.maxnum.bf16(bfloat %x, bfloat 2.0)
      %r = call i1 @llvm.is.fpclass.bf16(bfloat %m, i32 3)
      %bits = bitcast bfloat %m to i16
      %large = icmp ugt i16 %bits, 32640
      %differ = xor i1 %r, %large
      ret i1 %differ
    }"""
    judgement = judged(text, "x=0x7f81")
    found = identify(Focus.on(judgement, judgement.symptoms[0]))
    assert bug_of(found.id).name == "fabs-of-maximum-dropped"


WAITING = """define float @f(float %x, float %y) {
  %sum = fadd float %x, %y
  %product = fmul float %sum, %y
  %r = fsub float %product, %x
  ret float %r
}"""


def test_a_missing_wait_is_reduced_and_written_up(judged, setup):
    def without_waits(assembly, level):
        return re.sub(r"(?m)^\s*s_waitcnt.*$", "", assembly) if level == "O2" else assembly

    judgement = judged(WAITING, "x=1", "y=2", setup=tampered(setup, without_waits))
    found = identify(Focus.on(judgement, judgement.symptoms[0]))
    finding = write_up(found.id, found.reduced, "a test", cause=found.plainest.cause)
    assert (finding.kind, finding.record.severity) == ("missing-wait", "high")
    assert finding.record.cause.pass_name == "si-insert-waitcnts"
    assert finding.instructions < judgement.case.instructions
    assert re.fullmatch(
        r"si-insert-waitcnts leaves `\w+` without .*s_waitcnt.* after `s_load\w+` at O2", finding.title
    )
    assert "<<< first" in finding.notes and "<<< here" in finding.notes
    assert replace(found, complete=True).pattern.signature.startswith(found.reduced.symptom.breach.rule)
