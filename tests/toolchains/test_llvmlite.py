import re
import shutil
import subprocess
from contextlib import closing

import pytest

from fuzzer.errors import CompilerCrash, InputError, Unsupported
from fuzzer.targets import DEFAULT_TARGET, TARGETS, Target
from fuzzer.toolchains import DEFAULT_LEVELS, LEVELS, Level, open_toolchain
from fuzzer.toolchains.loadable import loadable

O0, O2 = LEVELS["O0"], LEVELS["O2"]
GFX950 = DEFAULT_TARGET


def kernel(parameters, body, attributes=""):
    header = f"define amdgpu_kernel void @k(ptr addrspace(1) %out, {parameters}) {attributes}"
    return f"{header} {{\n{body}\nret void\n}}\n"


def storing(parameters, body, attributes=""):
    """A kernel that stores the float `%r`."""
    return kernel(parameters, f"{body}\nstore float %r, ptr addrspace(1) %out", attributes)


def loop(trips, element):
    return kernel(
        "i32 %n",
        f"""br label %loop
loop:
  %i = phi i32 [0, %0], [%next, %loop]
  %p = getelementptr inbounds {element}, ptr addrspace(1) %out, i32 %i
  %x = load {element}, ptr addrspace(1) %p
  %y = fmul {element} %x, %x
  store {element} %y, ptr addrspace(1) %p
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, {trips}
  br i1 %more, label %loop, label %end
end:""",
    )


XYZ = "float %x, float %y, float %z"
MULTIPLY_ADD = "%m = fmul {0} float %x, %y\n%r = fadd {0} float %m, %z"
KERNELS = {
    "negated": storing("half %h", "%w = fpext half %h to float\n%r = fsub float -0.0, %w"),
    "separate": storing(XYZ, MULTIPLY_ADD.format("")),
    "contracted": storing(XYZ, MULTIPLY_ADD.format("contract")),
    "fmuladd": storing(XYZ, "%r = call float @llvm.fmuladd.f32(float %x, float %y, float %z)"),
    "divided": storing(XYZ, "%q = fdiv float %x, %y\n%r = call float @llvm.minnum.f32(float %q, float %z)"),
    "median": storing(XYZ, "%r = call float @llvm.amdgcn.fmed3.f32(float 1.0, float 4.0, float 2.0)"),
    "unaligned": kernel("i64 %x", "store i64 %x, ptr addrspace(1) %out"),
    "unrolled": loop(4, "float"),
    "long loop": loop("%n", "half"),
    "paired": kernel(
        "half %x",
        """%p = getelementptr half, ptr addrspace(1) %out, i32 1
  %a = load half, ptr addrspace(1) %out, align 4
  %b = load half, ptr addrspace(1) %p
  %c = fmul half %a, %a
  %d = fmul half %b, %b
  store half %c, ptr addrspace(1) %out, align 4
  store half %d, ptr addrspace(1) %p""",
    ),
}


@pytest.fixture(scope="module")
def toolchain():
    with closing(open_toolchain("llvmlite")) as toolchain:
        yield toolchain


def llvm_tool(name, target, text, *options):
    if not shutil.which(name):
        pytest.skip(f"no {name}")
    command = [name, f"-mtriple={target.triple}", f"-mcpu={target.name}", *options]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout


def without_origin(ir):
    """`opt` names its input differently, and writes `-mcpu` into every function."""
    return re.sub(r'(?m)^(; ModuleID|source_filename).*| "target-cpu"="\w+"', "", ir)


def test_an_unknown_toolchain_is_an_input_error():
    with pytest.raises(InputError, match="unknown toolchain 'gcc'"):
        open_toolchain("gcc")


def test_name_version_and_cpu_time(toolchain):
    assert toolchain.name == "llvmlite"
    assert re.fullmatch(r"LLVM 22\.\d+\.\d+ \(llvmlite 0\.50\.\d+\)", toolchain.version)
    before = toolchain.cpu_seconds
    toolchain.compile(KERNELS["negated"], GFX950, O2)
    assert toolchain.cpu_seconds > before


@pytest.mark.parametrize("name", KERNELS)
def test_the_middle_end_matches_opt(toolchain, name):
    expected = llvm_tool("opt-22", GFX950, KERNELS[name], "-S", "-passes=default<O2>").decode()
    assert without_origin(toolchain.optimize(KERNELS[name], GFX950, O2)) == without_origin(expected)


@pytest.mark.parametrize("level", DEFAULT_LEVELS, ids=lambda level: level.name)
@pytest.mark.parametrize(
    ("name", "target"),
    [*((name, "gfx950") for name in KERNELS), ("divided", "gfx942"), ("divided", "gfx90a")],
)
def test_the_assembly_matches_llc(toolchain, name, target, level):
    ir, target = KERNELS[name], TARGETS[target]
    given = ir if level is O0 else toolchain.optimize(ir, target, level)
    expected = llvm_tool("llc-22", target, given, f"-O{level.codegen}", "-asm-verbose=false").decode()
    if name == "long loop":
        # Printing the IR for llc loses the order of its use lists, which here moves an instruction.
        ir, level = given, Level("no middle end", None, level.codegen)
    assert toolchain.compile(ir, target, level).assembly == expected


@pytest.mark.parametrize(
    ("name", "sign"),
    [
        ("negated", "fneg"),
        ("median", "store float 2.0"),
        ("paired", "fmul <2 x half>"),
        ("long loop", "llvm.loop.isvectorized"),
        ("unrolled", "%p.2 = "),
        ("separate", "amdgpu-no-dispatch-ptr"),
    ],
    ids=["InstCombine", "AMDGPU InstCombine", "SLP", "loop vectoriser", "unroller", "AMDGPU attributor"],
)
def test_the_middle_end_runs_at_o2_only(toolchain, name, sign):
    assert sign in toolchain.optimize(KERNELS[name], GFX950, O2)
    assert sign not in toolchain.optimize(KERNELS[name], GFX950, O0)


@pytest.mark.parametrize(("name", "fused"), [("separate", False), ("contracted", True)])
def test_only_contract_licenses_fusion(toolchain, name, fused):
    assert ("v_fma" in toolchain.compile(KERNELS[name], GFX950, O2).assembly) == fused


def test_the_target_overrides_the_modules_own(toolchain):
    header = 'target datalayout = "e-i64:32"\ntarget triple = "x86_64-linux-gnu"\n'
    maximum = "%r = call float @llvm.maximum.f32(float %x, float %y)"
    ir = header + storing(XYZ, maximum, '"target-cpu"="gfx950"')
    assert "v_maximum3_f32" in toolchain.compile(ir, GFX950, O2).assembly
    older = toolchain.compile(ir, TARGETS["gfx90a"], O2).assembly
    assert "amdgcn-amd-amdhsa--gfx90a" in older
    assert "v_maximum3_f32" not in older
    assert "%out, align 8" in toolchain.optimize(header + KERNELS["unaligned"], GFX950, O0)


def test_an_unknown_processor_is_an_error_every_time(toolchain):
    for _ in range(2):
        with pytest.raises(InputError, match="does not know the target 'gfx9999'"):
            toolchain.compile(KERNELS["negated"], Target("gfx9999", "cdna9"), O2)


def test_earlier_modules_leave_no_trace(toolchain):
    typed = "%pair = type { i32, i32 }\n@g = addrspace(1) global %pair zeroinitializer\n"
    fast = '"no-nans-fp-math"="true" "no-infs-fp-math"="true" "no-signed-zeros-fp-math"="true"'
    ir = typed + KERNELS["divided"]
    with closing(open_toolchain("llvmlite")) as fresh:
        expected = fresh.optimize(ir, GFX950, O2), fresh.compile(ir, GFX950, O2)
    toolchain.compile(typed + storing(XYZ, MULTIPLY_ADD.format(""), fast), GFX950, O2)
    assert (toolchain.optimize(ir, GFX950, O2), toolchain.compile(ir, GFX950, O2)) == expected


@pytest.mark.parametrize("level", DEFAULT_LEVELS, ids=lambda level: level.name)
@pytest.mark.parametrize("name", ["divided", "long loop"])
def test_the_object_is_the_assembly_assembled(toolchain, tmp_path, name, level):
    if not (shutil.which("llvm-mc-22") and shutil.which("llvm-objdump-22")):
        pytest.skip("no llvm-mc-22 or llvm-objdump-22")

    def code(image):
        (tmp_path / "k.o").write_bytes(image)
        command = ["llvm-objdump-22", "-s", "-j", ".text", "-j", ".rodata", tmp_path / "k.o"]
        return subprocess.run(command, capture_output=True, check=True).stdout

    compiled = toolchain.compile(KERNELS[name], GFX950, level, object_code=True)
    plain = toolchain.compile(loadable(KERNELS[name]), GFX950, level)
    assert (plain.assembly, plain.object_code) == (compiled.assembly, None)
    command = ["llvm-mc-22", f"-triple={GFX950.triple}", f"-mcpu={GFX950.name}", "-filetype=obj"]
    assembled = subprocess.run(command, input=compiled.assembly.encode(), capture_output=True, check=True)
    assert code(compiled.object_code) == code(assembled.stdout)


def test_changes_lists_whole_modules_and_leaves_no_option_set(toolchain):
    ir = KERNELS["unrolled"] + "@kept = addrspace(1) global i32 0\n"
    changes = toolchain.changes(ir, GFX950, O2)
    assert "LoopFullUnrollPass" in dict(changes)
    assert changes[-1][1] == toolchain.optimize(ir, GFX950, O2)
    assert len({module for _, module in changes}) == len(changes)
    for _, module in changes:
        assert "@kept" in toolchain.optimize(module, GFX950, O0)
    assert toolchain.changes(ir, GFX950, O2) == changes
    assert toolchain.changes(ir, GFX950, O0) == []


def test_changes_blames_the_pass_that_folded(toolchain):
    changes = toolchain.changes(KERNELS["negated"], GFX950, O2)
    assert next(name for name, module in changes if "fneg" in module) == "InstCombinePass"


USE_BEFORE_DEFINITION = storing(XYZ, "%r = fneg float %s\n%s = fneg float %x")
DEBUG_VERSION = '!llvm.module.flags = !{!0}\n!0 = !{i32 2, !"Debug Info Version", i32 3}\n'


@pytest.mark.parametrize(
    ("ir", "kind", "message"),
    [
        (storing(XYZ, "%r = fnegate float %x"), InputError, "^line 2: expected instruction opcode$"),
        (USE_BEFORE_DEFINITION, InputError, "does not dominate all uses"),
        (USE_BEFORE_DEFINITION + DEBUG_VERSION, InputError, "does not dominate all uses"),
        (
            storing(XYZ, "%r = call float @llvm.amdgcn.rsq.legacy(float %x)"),
            Unsupported,
            "^error: intrinsic not supported on subtarget$",
        ),
        (
            storing(XYZ, "%r = call float @llvm.amdgcn.mov.dpp8.f32(float %x, i32 1)"),
            CompilerCrash,
            "^LLVM ERROR: Cannot select: intrinsic %llvm.amdgcn.mov.dpp8$",
        ),
    ],
    ids=["syntax", "verifier", "verifier in the parser", "refusal", "abort"],
)
def test_a_failure_is_named_and_the_next_call_works(toolchain, ir, kind, message):
    with pytest.raises(kind, match=message):
        toolchain.compile(ir, GFX950, O2)
    assert "s_endpgm" in toolchain.compile(KERNELS["negated"], GFX950, O0).assembly
