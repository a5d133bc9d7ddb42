"""What all toolchains promise."""

import re
from contextlib import closing

import pytest

from fuzzer.errors import CompilerCrash, InputError, Unsupported
from fuzzer.ir.model import Function
from fuzzer.ir.parser import parse
from fuzzer.judge import Bench, Options, judge
from fuzzer.targets import TARGETS, Target
from fuzzer.toolchains import LEVELS, Workarounds, open_toolchain
from fuzzer.toolchains.dialect import FEATURES
from tests.toolchains.installed import NEGATED

O0, O2 = LEVELS["O0"], LEVELS["O2"]
GFX90A = TARGETS["gfx90a"]
VERSIONS = {
    "llvmlite": r"22\.\d+\.\d+ \(llvmlite 0\.50\.\d+\)",
    "llvm-16": r"16\.0\.\d+",
    "llvm-19": r"19\.1\.\d+",
    "llvm-22": r"22\.1\.\d+",
    "clang-22": r"22\.1\.\d+ \(clang\)",
    "rocm-7.2": r"22\.0\.0git \(ROCm 7\.2\.\d+\)",
    "triton-3.8": r"23\.0\.0git \(Triton 3\.8\.0\)",
    "triton-3.9": r"24\.0\.0git \(Triton 3\.9\.0, code generator [0-9a-f]{12}\)",
}
MULTIPLY_ADD = """define amdgpu_kernel void @k(ptr addrspace(1) %out, half %h, float %y, float %z) ATTRS {
  %x = fpext half %h to float
  %m = fmul FLAGS float %x, %y
  %r = fadd FLAGS float %m, %z
  store float %r, ptr addrspace(1) %out
  ret void
}
"""
DPP8 = """define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %r = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x, i32 1)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
declare i32 @llvm.amdgcn.mov.dpp8.i32(i32, i32)
"""
RSQ_LEGACY = NEGATED.replace("fsub float -0.0, %wide", "call float @llvm.amdgcn.rsq.legacy(float %wide)")
RSQ_LEGACY += "declare float @llvm.amdgcn.rsq.legacy(float)"
LOOP = """define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  br label %loop
loop:
  %i = phi i32 [0, %0], [%next, %loop]
  store volatile i32 %i, ptr addrspace(1) %out
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}
"""


def multiply_add(flags="", attributes=""):
    return MULTIPLY_ADD.replace("FLAGS", flags).replace("ATTRS", attributes)


def test_version_and_cpu_time(name, each):
    assert re.fullmatch(f"LLVM {VERSIONS[name]}", each.version)
    each.check()
    before = each.cpu_seconds
    each.compile(LOOP, GFX90A, O2)
    assert each.cpu_seconds > before + 0.001


def test_its_name_opens_it_again(each):
    assert open_toolchain(each.name).name == each.name


def test_the_middle_end_runs_at_o2_only_and_knows_the_layout(each):
    assert "fneg" in each.optimize(NEGATED, GFX90A, O2)
    assert "fsub" in each.optimize(NEGATED, GFX90A, O0)
    wide = "define amdgpu_kernel void @k(ptr %p) {\n store i64 1, ptr %p\n ret void\n}\n"
    assert "%p, align 8" in each.optimize('target datalayout = "e-i64:32"\n' + wide, GFX90A, O0)


def test_only_contract_licenses_fusion(each):
    assert "v_fma" in each.compile(multiply_add("contract"), GFX90A, O2).assembly
    assert "v_add_f32" in each.compile(multiply_add(), GFX90A, O2).assembly


def test_the_target_overrides_the_modules_own(each):
    ir = 'target triple = "x86_64-linux-gnu"\n' + multiply_add("contract", '"target-cpu"="gfx803"')
    assert "v_fma_mix_f32" in each.compile(ir, GFX90A, O2).assembly


def test_object_code_is_an_amdgpu_object(each):
    image = each.compile(NEGATED, GFX90A, O2, object_code=True).object_code
    relocatable, amdgpu = 1, 224
    assert (image[:4], image[16], image[18]) == (b"\x7fELF", relocatable, amdgpu)
    assert b"k.kd" in image


def test_changes_are_whole_modules_that_parse_and_compile(each):
    changes = each.changes(NEGATED, GFX90A, O2)
    assert next(name for name, module in changes if "fneg" in module) == "InstCombinePass"
    assert all(isinstance(parse(module).functions["k"], Function) for _, module in changes)
    assert ".amdhsa_kernel k" in each.compile(changes[-1][1], GFX90A, O0).assembly
    assert each.changes(NEGATED, GFX90A, O0) == []


def test_an_unknown_target_is_an_error(each):
    with pytest.raises(InputError, match="does not know the target 'gfx9999'"):
        each.check(Target("gfx9999", "cdna9"))


@pytest.mark.parametrize(
    ("ir", "kind", "message"),
    [
        (NEGATED.replace("fsub", "negate"), InputError, "^line 3: expected instruction opcode$"),
        (NEGATED.replace("-0.0, %wide", "-0.0, %r"), InputError, "^(error: .*)?Only PHI nodes may"),
        (RSQ_LEGACY, Unsupported, "^error: intrinsic not supported on subtarget$"),
        (DPP8, CompilerCrash, "^LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.mov.dpp8$"),
    ],
    ids=["syntax", "verifier", "refusal", "abort"],
)
def test_a_failure_is_named(name, each, ir, kind, message):
    if (name, ir) == ("triton-3.9", DPP8):
        kind, message = Unsupported, "requires target feature"
    with pytest.raises(kind, match=message):
        each.compile(ir, GFX90A, O0)


def test_the_table_of_features_is_what_the_compiler_does(each):
    assert {feature for feature in FEATURES if not each.compiles(feature.example)} == each.dialect.missing


@pytest.mark.parametrize(
    ("attributes", "modes"),
    [
        ('"denormal-fp-math"="preserve-sign,preserve-sign"', "00"),
        ('"denormal-fp-math-f32"="preserve-sign"', "03"),
        ('"denormal-fp-math"="preserve-sign" "denormal-fp-math-f32"="ieee"', "30"),
        ('"denormal-fp-math-f32"="preserve-sign,ieee"', "13"),
    ],
)
def test_denormal_modes_reach_the_descriptor(each, attributes, modes):
    text = each.dialect.print_module(parse(multiply_add("", attributes)).functions["k"], GFX90A)
    assert "".join(re.findall(r"denorm_mode_\w+ (\d)", each.compile(text, GFX90A, O0).assembly)) == modes


def test_a_generated_case_is_judged_and_its_optimised_form_parses(spec):
    with Bench(Options("gfx90a", spec, "emulator")) as bench:
        setup = bench.setup()
        # Some seeds meet a real crash.
        results = (judge(setup.generate(seed)[1], setup) for seed in range(1, 5))
        result = next(each for each in results if len(each.compiled) == 2)
        case = result.case
        text = setup.toolchain.dialect.print_module(case.kernel, GFX90A)
        optimized = parse(setup.toolchain.optimize(text, GFX90A, O2)).functions[case.kernel.name]
    assert (result.obstacle, list(result.executions)) == (None, ["O0", "O2"])
    assert isinstance(optimized, Function)


def test_workarounds_take_effect(each, spec):
    own_features = multiply_add("contract", '"target-features"="+fma-mix-insts"')
    no_unrolling = ("-unroll-full-max-count=1", "-unroll-max-count=1")
    extra = Workarounds("-fma-mix-insts", ("-amdgpu-waitcnt-forcezero",), no_unrolling)
    with closing(open_toolchain(spec, extra)) as changed:
        changed.check()
        for ir in (multiply_add("contract"), own_features):
            assert "v_fma_mix" not in changed.compile(ir, GFX90A, O2).assembly
        waits = [one.compile(LOOP, GFX90A, O0).assembly.count("s_waitcnt") for one in (each, changed)]
        assert waits[0] < waits[1]
        assert ["phi" in one.optimize(LOOP, GFX90A, O2) for one in (each, changed)] == [False, True]
        command = changed.command("k.ll", GFX90A, O2)
    assert all(word in command for word in (extra.mattr, *extra.llc_args, *extra.opt_args))


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        (Workarounds("+nonsense"), "'\\+nonsense' is not a recognized feature"),
        (Workarounds(llc_args=("-nonsense",)), "no option -nonsense|Unknown command line argument"),
        (Workarounds(opt_args=("-unroll-threshold=x",)), "'x' value invalid"),
        (Workarounds(llc_args=("--version",)), "no option -version|not a kernel's assembly"),
    ],
    ids=["feature", "option", "value", "no output"],
)
def test_a_bad_workaround_is_an_input_error(spec, extra, message):
    with closing(open_toolchain(spec, extra)) as toolchain, pytest.raises(InputError, match=message):
        toolchain.check()
