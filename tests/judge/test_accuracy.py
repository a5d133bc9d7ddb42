"""Verdicts on results that are held to a bound, and the note on a NaN from finite inputs."""

import re
import shutil
import subprocess

import numpy as np
import pytest

from fuzzer import Options, Verdict, check
from fuzzer.ir.lower import lowered
from fuzzer.judge.compare import store_symptoms
from fuzzer.loading import read_cases
from fuzzer.oracle import assess, interpret
from fuzzer.targets import find_target
from fuzzer.triage.focus import Focus
from fuzzer.triage.writeup.finding import write_up
from tests.judge.test_assurance import EXP, G, kernel, stored
from tests.model_kernels.caches import FOLDER
from tests.support import replacing, tampered

VALUES = "float 1.5*8, 0.3*8, -2.1*48"


def test_another_function_is_a_miscompile_with_its_error(judged, setup):
    text = kernel(f"{EXP}; {stored('%e')}", values="float 1.5*64")
    right = judged(text)
    assert (right.verdict, right.judged, right.bounded) == ("pass", 64, 64)
    wrong = judged(text, setup=tampered(setup, replacing("v_exp_f32", "v_sqrt_f32", at=["O2"])))
    assert (wrong.verdict, wrong.kind, wrong.symptoms[0].levels) == ("miscompile", "accuracy", ("O2",))
    assert wrong.message == (
        "O2 stores 0x3f9cc471 (+1.22474492), 9,977,986 ULP from the reference, where the bound is 2; "
        "allowed are 0x403504f1 (+2.8284266) to 0x403504f6 (+2.82842779)"
    )


@pytest.mark.parametrize(("flags", "verdict"), [("arcp", "divergence"), ("afn", "divergence")])
def test_leaving_our_own_bound_breaks_no_rule(judged, setup, flags, verdict):
    text = kernel(f"%r = fdiv {flags} float %x, 3.0; {stored()}", values=VALUES)
    assert not judged(text).verdict.fails(Verdict.MISCOMPILE)
    result = judged(text, setup=tampered(setup, replacing("0x3eaaaaab", "0x3eacaaab")))
    assert (result.verdict, result.kind) == (verdict, "accuracy")
    assert "but ours is" in result.message


def test_fpmath_is_a_promise(judged, setup):
    text = kernel(f"%r = fdiv float 1.0, %x, !fpmath !{{float 2.5}}; {stored()}", values=VALUES)
    assert judged(text).verdict is Verdict.PASS
    result = judged(text, setup=tampered(setup, replacing("v_rcp_f32", "v_rsq_f32")))
    assert (result.verdict, result.kind) == ("miscompile", "accuracy")


def branching(flags):
    body = f"%e = call {flags} float @llvm.exp2.f32(float %x); %c = fcmp ogt float %e, 1.0; "
    return kernel(f"{body}br i1 %c, label %a, label %b; a:; {stored('%x')}; br label %b; b:", values=VALUES)


@pytest.mark.parametrize(("flags", "verdict"), [("", "miscompile"), ("afn", "divergence")])
def test_a_bound_decides_a_branch(judged, setup, flags, verdict):
    assert (judged(branching(flags)).verdict, judged(branching(flags)).judged) == ("pass", 16)
    assert (
        judged(branching(flags), setup=tampered(setup, replacing("v_exp_f32", "v_log_f32"))).verdict
        == verdict
    )


def test_a_branch_that_a_bound_leaves_open_goes_either_way(judged, setup):
    text = branching("").replace(VALUES, "float 1e-9*64")
    for edit in ("v_cmp_lt_f32", "v_cmp_le_f32"):
        result = judged(text, setup=tampered(setup, replacing("v_cmp_lt_f32", edit)))
        assert result.judged == 64
        assert not result.verdict.fails(Verdict.MISCOMPILE)


def test_a_bound_decides_an_address(judged):
    body = f"{EXP}; %i = fptosi float %e to i32; %at = getelementptr float, {G} %in, i32 %i; "
    result = judged(kernel(f"{body}%r = load float, {G} %at; {stored()}", values=VALUES))
    assert (result.verdict, result.judged, result.bounded) == ("pass", 64, 0)


def test_a_bound_too_wide_to_fail_is_no_check(judged):
    body = f"{EXP}; %d = fsub float %e, 0x4006A09E60000000; %r = fmul float %d, 1048576.0; {stored()}"
    result = judged(kernel(body, values="float 1.5*64"))
    assert (result.verdict, result.judged) == ("unsupported", 0)


def test_a_long_row_of_nans_falls_back_to_an_enclosure(judged, setup):
    steps = "".join(
        f"%a{n} = xor i32 %lane, {1 << n}; %p{n} = shl i32 %a{n}, 2; %b{n} = bitcast float %s{n} to i32; "
        f"%m{n} = call i32 @llvm.amdgcn.ds.bpermute(i32 %p{n}, i32 %b{n}); "
        f"%f{n} = bitcast i32 %m{n} to float; %s{n + 1} = fadd float %s{n}, %f{n}; "
        for n in range(6)
    )
    values = ", ".join(hex(0x7FC00001 + n) for n in range(64))
    text = kernel(f"%s0 = fneg float %x; {steps}{stored('%s6')}", values=values)
    result = judged(text)
    assert not result.verdict.fails(Verdict.MISCOMPILE)
    assert (result.judged, result.bounded) == (64, 64)
    lost = judged(
        text,
        setup=tampered(setup, lambda code, _: re.sub(r"v_add_f32\S* (v\d+),.*", r"v_mov_b32 \1, 0", code)),
    )
    assert (lost.verdict, lost.kind) == ("miscompile", "nan-vs-number")


MASKED = (
    "%keep = fcmp ogt float %x, 9.0; %m = select i1 %keep, float %x, float 0xFFF0000000000000; "
    "%big = call float @llvm.exp.f32(float 99.0); %unused = fdiv float 1.0, %big; "
    f"%d = fsub float %m, %m, !dbg !4; %e = call float @llvm.exp.f32(float %d); {stored('%e')}"
)
DEBUG = """
!1 = !DIFile(filename: "softmax.py", directory: "src")
!2 = distinct !DISubprogram(name: "k", file: !1, line: 3)
!3 = !DILocation(line: 30, scope: !2)
!4 = !DILocation(line: 12, column: 5, scope: !2, inlinedAt: !3)
"""


def origins(text):
    (result,) = check(text, Options(device="emulator"))
    assert not result.verdict.fails(Verdict.MISCOMPILE)
    return [note for note in result.as_json()["notes"] if "finite inputs" in note]


def test_a_nan_from_finite_inputs_is_news():
    assert origins(kernel(MASKED) + DEBUG) == [
        "by the IR's own rules, finite inputs give a NaN in %out, first made by fsub of -inf and -inf "
        "on line 13 (softmax.py:12, inlined at softmax.py:30)"
    ]
    (overflow,) = origins(kernel(f"{EXP}; {stored('%e')}", values="float 1.0*63, 200.0"))
    assert overflow.endswith("an infinity in %out, first made by llvm.exp2.f32 of +200.0 on line 9")
    assert not origins(kernel(f"{EXP}; {stored('%e')}", values="float 1.0*63, nan"))
    assert not origins(kernel(f"{EXP}; {stored('%e')}"))


def assert_judged(results, error):
    for result in results:
        assert result.verdict is Verdict.PASS, (result, error)
        assert result.judgement.judged_share >= 0.9


@pytest.mark.parametrize("error", [-1, 1])
@pytest.mark.parametrize(
    ("arch", "name"),
    [
        *(("gfx942", name) for name in ("softmax_lse", "moe_topk_softmax", "fused_add_rmsnorm")),
        *(("gfx950", name) for name in ("cross_entropy", "gelu_tanh")),
        *(("gfx1201", name) for name in ("silu_and_mul", "splitk_gemm")),
    ],
)
def test_model_kernels_at_either_end_of_the_hardware_s_error(triton_cache, arch, name, error):
    options = Options(toolchain="shipped", device="emulator", emulator_error=error)
    assert_judged(check(next(triton_cache("3.9", arch).glob(f"*/{name}.llir")), options), error)


def test_attention(triton_cache):
    file = next(triton_cache("3.9", "gfx942").glob("*/flash_attn.llir"))
    assert_judged(check(file, Options(toolchain="shipped", device="emulator")), 0)


@pytest.mark.parametrize("flags", [["-O3"], ["-O3", "-ffast-math"]], ids=" ".join)
@pytest.mark.parametrize("name", ["rms_norm", "rotary", "silu_and_mul"])
def test_hip_kernels(tmp_path, name, flags):
    clang = shutil.which("clang-22") or pytest.skip("no clang-22")
    command = [clang, "-xhip", "--cuda-device-only", "-nogpuinc", "-nogpulib", "--offload-arch=gfx942", "-S"]
    for suffix, more in ((".s", []), (".ll", ["-emit-llvm"])):
        subprocess.run(
            [*command, *flags, *more, FOLDER / f"hip/{name}.hip", "-o", tmp_path / f"k{suffix}"], check=True
        )
    assert_judged(check(tmp_path / "k.ll", Options(toolchain="shipped", device="emulator")), 0)


@pytest.mark.parametrize(
    ("operation", "edit", "verdict", "title"),
    [
        ("call float @llvm.exp2.f32(float %x)", ("v_exp_f32", "v_sqrt_f32"), "miscompile", "`llvm.exp2.f32`"),
        ("fdiv afn float 1.0, %x", ("v_rcp_f32", "v_rsq_f32"), "divergence", "`fdiv`"),
    ],
)
def test_the_report_gives_the_value_the_bound_and_the_error(judged, setup, operation, edit, verdict, title):
    text = kernel(f"%r = {operation}; {stored()}", values="float 1.5*64")
    result = judged(text, setup=tampered(setup, replacing(*edit)))
    finding = write_up("name", Focus.on(result, result.symptoms[0]), "case.ll", "case.ll")
    assert (result.verdict, result.kind) == (verdict, "accuracy")
    assert f"Inaccurate {title} at O0 and O2" in finding.notes
    assert re.search(r"Allowed \| 0x\w+ \(.*\) to 0x.*\n.*O0 .* [\d,]+ ULP from the reference", finding.notes)
    assert "ULP from the reference" in finding.evidence["results"]["levels"]["O2"]["text"]


def test_a_lane_with_an_exact_set_is_not_called_inaccurate():
    """On NVIDIA a NaN may have any payload, so one level's NaN leaves the other's number to the enclosure."""
    minimum = "%r = call float @llvm.minnum.f32(float %x, float 0x7FF0000020000000)"
    (case,) = read_cases(kernel(f"{minimum}; {stored()}", lanes=1, values="float 0.0")).values()
    expectation = interpret(case.kernel, case.launch, target=find_target("sm_90"), enclosing=True)
    results = [
        expectation.buffers | {"out": np.array([[bits]], "<u4").view(np.uint8)}
        for bits in (0x7FC12345, 0x3F800000)
    ]
    (assessment,) = assess(expectation, results)
    symptoms = list(store_symptoms(lowered(case.kernel), assessment, ["O0", "O2"], 4))
    assert [(each.verdict, each.kind, each.levels) for each in symptoms] == [("miscompile", "value", ("O2",))]
