"""Faults planted in the assembly get the right verdict, kind and level."""

import re

import numpy as np
import pytest

from fuzzer.errors import CompilerCrash
from fuzzer.judge import Verdict
from fuzzer.loading import read_cases
from fuzzer.oracle import assess, interpret
from tests.support import corpus_text, replacing, tampered

ADD = "define float @f(float %a, float %b) {\n  %r = fadd float %a, %b\n  ret float %r\n}"
NEGATE = "define float @f(float %a) {\n  %r = fneg float %a\n  ret float %r\n}"


def test_a_right_kernel_passes(judged):
    result = judged(ADD, "a=1.5", "b=2")
    assert (result.verdict, result.judged, result.unjudged) == (Verdict.PASS, 1, 0)
    assert result.words() == result.words("O0") == result.words("O2") == ["0x40600000"]


@pytest.mark.parametrize("levels", [("O0",), ("O2",), ("O0", "O2")])
def test_a_wrong_result_is_a_miscompile_at_its_levels(judged, setup, levels):
    result = judged(ADD, "a=1.5", "b=2", setup=tampered(setup, replacing("v_add_f32", "v_mul_f32", levels)))
    assert (result.verdict, result.kind, result.symptoms[0].levels) == (Verdict.MISCOMPILE, "value", levels)


@pytest.mark.parametrize(
    ("value", "mask", "kind"),
    [
        ("0x7fc00000", "0x0", "nan-sign"),
        ("0x7fc00001", "0x80400000", "nan-quiet"),
        ("0x7fc00000", "0x80000001", "nan-payload"),
        ("0x7fc00000", "0x80400000", "nan-vs-number"),
        ("0x00000000", "0x0", "zero-sign"),
        ("0x3f800000", "0x0", "value"),
    ],
)
def test_kinds(judged, setup, value, mask, kind):
    result = judged(NEGATE, f"a={value}", setup=tampered(setup, replacing("0x80000000", mask, ["O2"])))
    assert (result.verdict, result.kind) == (Verdict.MISCOMPILE, kind)


def test_a_free_nan_sign_is_a_divergence_and_a_zero_sign_is_not(judged, setup):
    flipped = tampered(setup, replacing("v_add_f32_e32", "v_subrev_f32_e32", ["O2"]))
    assert judged(ADD, "a=0x7fc00000", "b=0x7fc00000", setup=flipped).verdict is Verdict.DIVERGENCE
    assert judged(ADD, "a=-0.0", "b=-0.0", setup=flipped).verdict is Verdict.MISCOMPILE


def test_the_kind_sees_through_a_bitcast(judged):
    assert judged(corpus_text("negated-half-sum-nan")).kind == "nan-sign"


def test_each_store_has_its_own_symptom(judged):
    both = """define amdgpu_kernel void @k(ptr %o, ptr %p, float %a, float %b, float %n) {
      %d = fsub float 0.0, %a
      %m = fmul float %d, %b
      store float %m, ptr %o
      %q = fmul float %n, %b
      %r = fneg float %q
      store float %r, ptr %p
      ret void
    }"""
    result = judged(both, "a=0", "b=1", "n=0x7fc00000")
    assert [(s.verdict, s.spot.store.buffer) for s in result.symptoms] == [
        ("miscompile", "o"),
        ("divergence", "p"),
    ]


def test_a_fault_is_a_miscompile(judged, setup):
    result = judged(ADD, "a=1", "b=2", setup=tampered(setup, replacing("s_endpgm", "s_trap 2", ["O2"])))
    assert (result.verdict, result.kind) == (Verdict.MISCOMPILE, "fault")


def test_a_store_to_another_place_is_a_miscompile(judged, setup):
    text = "; RUN-INPUTS: 1, 2\ndefine amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {\n"
    text += "store i32 7, ptr addrspace(1) %out\nret void\n}"
    doubled = tampered(setup, lambda assembly, _: re.sub(r"(.*global_store.*)", r"\1\n\1 offset:4", assembly))
    assert judged(text, setup=doubled).kind == "stray-store"


def test_a_crash_at_one_level_does_not_hide_a_miscompile_at_the_other(judged, setup):
    def edit(assembly, level):
        if level == "O2":
            raise CompilerCrash("LLVM ERROR: planted")
        return assembly.replace("v_add_f32", "v_mul_f32")

    result = judged(ADD, "a=1.5", "b=2", setup=tampered(setup, edit))
    assert [symptom.verdict for symptom in result.symptoms] == [Verdict.MISCOMPILE, Verdict.CRASH]


def test_an_unknown_instruction_is_never_a_pass(judged, setup):
    result = judged(ADD, "a=1", "b=2", setup=tampered(setup, replacing("v_add_f32", "v_new_f32", ["O2"])))
    assert result.verdict is Verdict.UNSUPPORTED
    assert "v_new_f32" in result.message


def test_poison_is_counted_and_alone_is_no_pass(judged):
    flagged = ADD.replace("fadd", "fadd nnan")
    mixed = judged(flagged, "a=1,0x7fc00000", "b=1")
    assert (mixed.verdict, mixed.judged, mixed.unjudged) == (Verdict.PASS, 1, 1)
    assert judged(flagged, "a=0x7fc00000", "b=1").verdict is Verdict.UNSUPPORTED


def test_undefined_behaviour_concludes_nothing(judged):
    text = "define i32 @f(i32 %a, i32 %b) {\n  %r = udiv i32 %a, %b\n  ret i32 %r\n}"
    assert judged(text, "a=1", "b=0").verdict is Verdict.UNDEFINED


def test_flushing_a_result_that_is_tiny_before_rounding_is_allowed(judged):
    text = """define bfloat @f(double %a) "denormal-fp-math"="preserve-sign" {
      %r = fptrunc double %a to bfloat
      ret bfloat %r
    }"""
    assert judged(text, "a=0x380fffffe0000001").samples[0].allowed() == [0x0000, 0x0080]
    assert judged(text, "a=0x3810000000000000").samples[0].allowed() == [0x0080]


CONTESTED = """define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %more, half %a, i32 %n) {
  %median = call half @llvm.amdgcn.fmed3(half %a, half %a, half %a)
  %bits = bitcast half %median to i16
  %wide = zext i16 %bits to i32
  store i32 %wide, ptr addrspace(1) %out
  %narrow = uitofp i32 %n to bfloat
  store bfloat %narrow, ptr addrspace(1) %more
  ret void
}"""


def test_a_result_that_is_wrong_only_by_a_contested_hardware_rule_is_no_miscompile(judged):
    result = judged(CONTESTED, "a=1", "n=1")
    assert result.words("O0") != result.words()
    assert result.verdict is Verdict.UNSUPPORTED
    assert "high-half" in result.message


def test_a_contested_rule_does_not_excuse_a_miscompile_beside_it(judged):
    result = judged(CONTESTED, "a=1", "n=0x01010001")
    assert [(each.verdict, each.spot.store.buffer) for each in result.symptoms] == [("miscompile", "more")]


DOUBLED = """define amdgpu_kernel void @k(ptr addrspace(1) %out, float %a, float %b, float %c) {{
  %twice = fadd contract float %a, {other}
  %sum = fadd contract float %twice, %c
  store float %sum, ptr addrspace(1) %out
  ret void
}}"""


@pytest.mark.parametrize(("other", "b", "may_be_finite"), [("%a", "1", True), ("%b", "0x7F400000", False)])
def test_only_a_doubling_may_be_fused_past_its_overflow(other, b, may_be_finite):
    (case,) = read_cases(DOUBLED.format(other=other), ["a=0x7F000000", f"b={b}", "c=0xFF000000"]).values()
    expectation = interpret(case.kernel, case.launch, enclosing=True)
    finite = {
        "out": np.resize(np.array([0x7F000000], "<u4").view(np.uint8), expectation.buffers["out"].shape)
    }
    (result,) = assess(expectation, [finite])
    assert result.wrong.any() != may_be_finite
