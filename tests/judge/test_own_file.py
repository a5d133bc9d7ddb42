"""The compiler gets the user's file, for its own GPU, and the oracle honours its promises."""

import json
from dataclasses import replace

import pytest

from fuzzer import api
from fuzzer.judge import Bench, Options, judge
from fuzzer.loading import read_cases
from fuzzer.triage.cause.blame import blame
from fuzzer.triage.focus import Focus
from fuzzer.triage.writeup.evidence import evidence
from tests.support import tampered
from tests.toolchains.installed import EVERY, spec_of

G = "ptr addrspace(1)"
EMULATED = Options(device="emulator")


def kernel(body, head="", after="", values="1, 2, 3, 200"):
    """`%x` is the lane's word, at `%from`, and `%r` is stored at `%to`."""
    lines = "\n  ".join(body.split("; "))
    return f"""; RUN-LAUNCH: 1 4
; RUN-ARG: in = i32 {values}
define amdgpu_kernel void @k({G} %in, {G} %out) {head} {{
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, {G} %in, i32 %lane
  %to = getelementptr i32, {G} %out, i32 %lane
  %x = load i32, {G} %from
  {lines}
  store i32 %r, {G} %to
  ret void
}}
{after}
"""


def checked(text, options=EMULATED, **more):
    (result,) = api.check(text, options, **more)
    return result


def numbers(result, level="O2"):
    return [int(word, 16) for word in result.judgement.words(level)]


PLUS_ONE = "%r = add i32 %x, 1"
RICH = f"""; RUN-ARG: in = 1, 2, 3, 200
; RUN-LAUNCH: 1 4
; RUN-FUNCTION: k
target triple = "amdgpu9.0a-amd-amdhsa"
define weak_odr float @nobody_calls_this(float %x) {{
  %r = fadd float %x, +qnan
  ret float %r
}}
define amdgpu_kernel void @k({G} captures(none) %in, {G} %out) #0 !reqd_work_group_size !0 {{
  %lane = call noundef range(i32 0, 4) i32 @llvm.amdgcn.workitem.id.x()
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %lane)
  %index = or disjoint i32 %lane, %first
  %from = getelementptr inbounds nuw i32, {G} %in, i32 %index
  %x = load i32, {G} %from, !range !1, !tbaa !2
  %small = icmp samesign ult i32 %x, 256
  call void @llvm.assume(i1 %small)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %slot = alloca i32, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %slot)
  %v = insertelement <2 x i32> splat (i32 5), i32 %x, i32 0
  %r = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %v)
  %to = getelementptr i32, {G} %out, i32 %lane
  store i32 %r, {G} %to
  ret void
}}
declare void @llvm.amdgcn.sched.barrier(i32 immarg)
declare void @llvm.lifetime.start.p5(ptr addrspace(5) captures(none))
attributes #0 = {{ memory(readwrite, target_mem: none)
                  denormal_fpenv(float: preservesign) "amdgpu-no-queue-ptr" }}
!0 = !{{i32 4, i32 1, i32 1}}
!1 = !{{i32 0, i32 1000}}
!2 = !{{!3, !3, i64 0}}
!3 = !{{!"int", !4, i64 0}}
!4 = !{{!"root"}}
"""


@pytest.mark.parametrize("name", EVERY)
def test_every_toolchain_gets_all_that_it_can_read(name, tmp_path):
    result = checked(RICH, Options(toolchain=spec_of(name, tmp_path), device="emulator"))
    judgement = result.judgement
    assert (result.verdict, numbers(result), judgement.setup.target.name) == (
        "pass",
        [6, 7, 8, 205],
        "gfx90a",
    )
    parts = (
        "define weak_odr",
        "!reqd_work_group_size",
        "!range",
        "!tbaa",
        "@llvm.assume",
        "sched.barrier(i32 0)",
    )
    for level, program in judgement.programs.items():
        assert [
            part for part in (*parts, "amdgpu-no-queue-ptr", "memory(", "lifetime") if part not in program.ir
        ] == []
        assert ".amdhsa_float_denorm_mode_32 0" in judgement.compiled[level].assembly
    lost = [note for note in judgement.notes if "cannot read" in note]
    assert len(lost) == (name in ("llvm-16", "llvm-19")) and all("samesign" in note for note in lost)


def test_a_file_that_the_compiler_reads_is_not_touched():
    text = kernel(PLUS_ONE, after="declare i32 @llvm.amdgcn.workitem.id.x() ; a remark")
    assert checked(text).judgement.programs["O2"].ir == text


SMALL = "%c = icmp ult i32 %x, 100; call void @llvm.assume(i1 %c); " + PLUS_ONE
RANGED = f"%r = load i32, {G} %from, !range !{{i32 0, i32 100}}"
HELPER = "define {0} i32 @h(i32 {1} %a) {{\n ret i32 %a\n}}"
CALL = "%r = call i32 @h(i32 %x)"
AS_FLOAT = "%f = bitcast i32 %x to float; %g = call nofpclass(psub) float @llvm.fabs.f32(float %f); "


@pytest.mark.parametrize(
    ("body", "after", "verdict", "judged"),
    [
        (SMALL, "", "undefined", 0),
        (RANGED, "", "pass", 3),
        (RANGED.replace("i32 0, i32 100", "i32 -5, i32 2, i32 3, i32 4"), "", "pass", 2),
        (RANGED + ", !noundef !{}", "", "undefined", 0),
        ("%r = call range(i32 0, 100) i32 @llvm.umax.i32(i32 %x, i32 0)", "", "pass", 3),
        (CALL, HELPER.format("", "range(i32 0, 100)"), "pass", 3),
        (CALL, HELPER.format("range(i32 0, 100)", ""), "pass", 3),
        (CALL, HELPER.format("noundef", "range(i32 0, 100)"), "undefined", 0),
        (CALL.replace("call", "call range(i32 2, 4)"), HELPER.format("", ""), "pass", 2),
        (AS_FLOAT + "%r = bitcast float %g to i32", "", "unsupported", 0),
    ],
)
def test_a_broken_promise_is_poison_or_undefined(body, after, verdict, judged):
    result = checked(kernel(body, after=after))
    assert (result.verdict, result.judgement.judged) == (verdict, judged)
    assert "nofpclass" in body or checked(kernel(body, after=after, values="3*4")).judgement.judged == 4


@pytest.mark.parametrize(
    "promise",
    [
        '"amdgpu-flat-work-group-size"="1,2"',
        '"amdgpu-flat-work-group-size"="64,64"',
        "!reqd_work_group_size !{i32 2, i32 2, i32 1}",
    ],
)
def test_a_launch_must_keep_the_promised_workgroup(promise):
    text = kernel(PLUS_ONE, promise)
    assert (checked(text).verdict, "promises" in checked(text).message) == ("undefined", True)
    assert checked(text.partition("\n")[2].replace("; RUN-ARG: in = i32", "; RUN-INPUTS:")).verdict == "pass"


def test_inferred_inputs_keep_the_promises():
    ranged = checked("define i32 @f(i32 range(i32 1000, 5000) %x) {\n %r = udiv i32 %x, 7\n ret i32 %r\n}")
    assert (ranged.verdict, ranged.judgement.judged) == ("pass", 4096)
    assert "range(i32 1000, 5000)" in ranged.judgement.programs["O2"].ir
    assert "s_swappc" in ranged.judgement.compiled["O2"].assembly
    assumed = checked(f"""define amdgpu_kernel void @k({G} %out, i32 %n) {{
        %low = and i32 %n, 127
        %whole = icmp eq i32 %low, 0
        call void @llvm.assume(i1 %whole)
        %lane = call i32 @llvm.amdgcn.workitem.id.x()
        %c = icmp ult i32 %lane, %n
        br i1 %c, label %a, label %b
      a:
        %to = getelementptr i32, {G} %out, i32 %lane
        store i32 %lane, {G} %to
        br label %b
      b:
        ret void
    }}""")
    assert assumed.verdict == "pass"


TBAA = """!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}"""
ALIASED = (
    f"%zero = lshr i32 %x, 20; %same = getelementptr i32, {G} %to, i32 %zero; "
    f"store i32 7, {G} %to, !tbaa !3; "
    f"store float 1.0, {G} %same, !tbaa !4; %r = load i32, {G} %to, !tbaa !3; store i32 %r, {G} %from"
)
WRITES = f"""define void @h({G} %p) memory(none) noinline nounwind willreturn {{
  store i32 9, {G} %p
  ret void
}}"""
UNKNOWN = (
    "%f = uitofp i32 %x to float; %e = call float @llvm.exp2.f32(float %f); %big = fcmp ogt float %e, 5.0; "
)


@pytest.mark.parametrize(
    ("text", "promise"),
    [
        (kernel(ALIASED, "nosync", TBAA), "!tbaa"),
        (kernel(f"call void @h({G} %from); {PLUS_ONE}", after=WRITES), "memory"),
    ],
)
def test_a_result_that_rests_on_an_unchecked_promise_is_unsupported(text, promise):
    result = checked(text)
    assert (result.verdict, f"wrong only with {promise}," in result.message) == ("unsupported", True), (
        result.message
    )


def test_an_assumption_that_the_oracle_cannot_work_out():
    condition = "%small = icmp ult i32 %x, 2; %c = select i1 %big, i1 %small, i1 false"
    result = checked(kernel(f"{UNKNOWN}{condition}; call void @llvm.assume(i1 %c); %r = lshr i32 %x, 1"))
    assert (result.verdict, "wrong only with llvm.assume" in result.message) == ("unsupported", True)


def test_still_wrong_without_the_promise_is_a_miscompile(judged, setup):
    text = kernel(f"%y = load i32, {G} %from, !tbaa !3; %r = xor i32 %y, 77", after=TBAA)
    broken = tampered(setup, lambda assembly, _: assembly.replace("v_xor_b32", "v_or_b32"))
    result = judged(text, setup=broken)
    assert (result.verdict, result.obstacle) == ("miscompile", None)


STRUCT = f"""%pair = type {{ i8, {G}, i16 }}
; RUN-ARG: s.0 = 3
; RUN-ARG: s.2 = 500
; RUN-ARG: n = 7
define amdgpu_kernel void @k(ptr addrspace(4) byref(%pair) align 8 %s, i32 %n) {{
  %a = load i8, ptr addrspace(4) %s
  %pat = getelementptr %pair, ptr addrspace(4) %s, i32 0, i32 1
  %bat = getelementptr %pair, ptr addrspace(4) %s, i32 0, i32 2
  %p = load {G}, ptr addrspace(4) %pat
  %b = load i16, ptr addrspace(4) %bat
  %wa = zext i8 %a to i32
  %wb = zext i16 %b to i32
  %sum = add i32 %wa, %wb
  %r = mul i32 %sum, %n
  store i32 %r, {G} %p
  ret void
}}"""


def test_a_struct_is_passed_as_the_kernel_takes_it():
    result = checked(STRUCT)
    assert (result.verdict, numbers(result)) == ("pass", [3521])
    assert result.judgement.programs["O2"].ir == STRUCT


CLASS = """define amdgpu_kernel void @crashes(ptr addrspace(1) %out, bfloat %x, i32 %mask) {
  %unused = add i32 %mask, 1
  %c = call i1 @llvm.amdgcn.class.bf16(bfloat %x, i32 %mask)
  store i1 %c, ptr addrspace(1) %out
  ret void
}
"""


def test_one_function_does_not_spoil_the_others():
    fine = "define float @fine(float %x) {\n %r = fneg float %x\n ret float %r\n}\n"
    crash, passed = api.check(CLASS + fine, EMULATED)
    assert (crash.verdict, crash.kind, passed.verdict) == ("crash", "crash", "pass")
    assert any("without @crashes" in note for note in passed.judgement.notes)


@pytest.mark.parametrize("name", ["llvmlite", "llvm-22"])
@pytest.mark.parametrize(
    ("call", "verdict"),
    [
        ("%c = call i1 @llvm.amdgcn.class.bf16(bfloat 1.0, i32 %x); %r = zext i1 %c to i32", "crash"),
        ("%r = call i32 @llvm.amdgcn.mov.dpp8.i32(i32 %x, i32 1)", "unsupported"),
        (
            "%r = call i32 @llvm.amdgcn.sudot4(i1 true, i32 %x, i1 true, i32 %x, i32 %x, i1 true)",
            "unsupported",
        ),
        (
            "%v = call <4 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu8.v4i32.i32(i1 1, i32 %x, i1 0, i32 %x, "
            "<4 x i32> zeroinitializer, i1 0); %r = extractelement <4 x i32> %v, i32 0",
            "unsupported",
        ),
        ("%r = call i32 @llvm.nvvm.brev32(i32 %x)", "unsupported"),
        ("%r = call i32 @llvm.amdgcn.never.heard.of(i32 %x)", "unsupported"),
        ('%r = call i32 asm "mov.b32 $0, $1", "=f,f"(i32 %x)', "unsupported"),
        ("%r = call i32 @llvm.amdgcn.s.getreg(i32 1)", "unsupported"),
    ],
)
def test_a_crash_needs_no_oracle_but_a_lack_is_no_crash(name, call, verdict):
    result = checked(kernel(call), Options("gfx942", spec_of(name), "emulator"))
    assert (result.verdict, result.bad_input) == (verdict, False), result.message


def test_a_crash_with_no_model_is_reduced_as_text():
    reduced = api.reduce(CLASS, EMULATED)
    assert (
        "%unused" not in reduced.finding.case and reduced.finding.instructions < reduced.original_instructions
    )
    assert "llvm.amdgcn.class.bf16" in reduced.finding.title
    assert checked(reduced.finding.case).verdict == "crash"


@pytest.mark.parametrize(
    ("name", "target", "needed"),
    [
        ("assumed-narrow-quotient", "gfx942", "llvm.assume"),
        ("fixed-group-lane-of-masked-id", "gfx1100", "!reqd_work_group_size"),
        ("library-power-with-uncalled-root", "gfx942", "define float @_Z5rsqrtf"),
        ("shared-slot-high-byte-xor", "gfx942", "ashr"),
    ],
)
def test_a_reduction_keeps_what_the_bug_needs_and_drops_the_rest(shared, name, target, needed):
    text = (shared / "reported" / f"{name}.ll").read_text()
    text = (
        text.replace("align 4", "align 4, !nontemporal !{i32 1}") + "define void @spare() {\n ret void\n}\n"
    )
    case = api.reduce(text, Options(target, device="emulator")).finding.case
    assert needed in case and "spare" not in case and "nontemporal" not in case
    again = checked(case)
    assert (again.verdict, again.judgement.setup.target.name) == ("miscompile", target)


@pytest.mark.parametrize(
    ("files", "target", "note"),
    [
        ({"k.json": json.dumps({"arch": "gfx942"})}, "gfx942", "k.json says"),
        ({"k.json": json.dumps({"target": {"arch": "gfx1100"}})}, "gfx1100", "k.json says"),
        (
            {"k.json": "{", "k.amdgcn": '\t.amdgcn_target "amdgcn-amd-amdhsa--gfx90a:xnack-"'},
            "gfx90a",
            "k.amdgcn says",
        ),
        ({"k.json": '{"arch": "gfx9'}, "gfx950", "k.json may name its GPU, but cannot be read"),
        ({"k.json": "[1]", "other.json": '{"arch": "gfx942"}'}, "gfx950", "only the default target"),
    ],
)
def test_the_target_comes_from_beside_a_dump(tmp_path, files, target, note):
    for name, text in {"k.llir": kernel(PLUS_ONE), **files}.items():
        (tmp_path / name).write_text(text)
    fields = checked(tmp_path).as_json()
    assert (fields["target"], fields["verdict"]) == (target, "pass")
    assert any(note in each for each in fields["notes"])
    assert any("default" in each for each in fields["notes"]) == (target == "gfx950")
    assert checked(tmp_path, replace(EMULATED, target="gfx1201")).as_json()["target"] == "gfx1201"


def test_a_gpu_that_nanfuzz_lacks_is_not_replaced_by_the_default():
    result = checked('target triple = "amdgpu10.30-amd-amdhsa"\n' + kernel(PLUS_ONE))
    assert result.bad_input and "gfx1030" in result.message


def test_optnone_is_pointed_out():
    assert any("optnone, so O2" in note for note in checked(kernel(PLUS_ONE, "optnone")).judgement.notes)
    assert not any("optnone" in note for note in checked(kernel(PLUS_ONE)).judgement.notes)


def test_a_function_past_its_time_does_not_hold_up_the_next():
    slow = kernel(
        "br label %a; a:; %i = phi i32 [0, %0], [%r, %a]; %r = add i32 %i, 1; %c = icmp ult i32 %r, 20000; "
        "br i1 %c, label %a, label %b; b:"
    )
    options = replace(EMULATED, case_timeout=0.05)
    stopped = checked(slow, options)
    assert (stopped.verdict, "--case-timeout" in stopped.message) == ("unsupported", True)
    with Bench(EMULATED) as bench:
        (case,), (quick,) = read_cases(slow).values(), read_cases(kernel(PLUS_ONE)).values()
        assert "--case-timeout" in judge(case, bench.setup(case), seconds=0.01).message
        assert judge(quick, bench.setup(quick), seconds=60).verdict == "pass"


def test_a_report_lists_the_function_at_fault_among_several(shared):
    first, rest = (shared / "reported" / "library-power-with-uncalled-root.ll").read_text().split("define", 1)
    judgement = checked(f"{first}define i32 @spare() {{\n ret i32 4660\n}}\ndefine{rest}").judgement
    focus = Focus.on(judgement, judgement.symptoms[0])
    listing = evidence(focus, blame(focus), "k.ll").as_json()["assembly"][focus.symptom.levels[0]]
    assert "0x1234" in judgement.compiled["O2"].assembly and "0x1234" not in str(listing)
    assert any(line.get("role") == "blamed" for line in listing)
