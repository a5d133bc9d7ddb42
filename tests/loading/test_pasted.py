"""Files as people paste them give the results of clean ones."""

import shutil
import subprocess

import pytest

from fuzzer import api
from fuzzer.errors import InputError, Unsupported
from fuzzer.judge import judge
from fuzzer.loading import load_cases, read_cases

CLEAN = """\
; RUN-ARG: x = -1.5, 2.0
define float @f(float %x) {
entry:
  %a = call float @llvm.fabs.f32(float %x)
  %r = fadd float %a, 1.0
  ret float %r
}
declare float @llvm.fabs.f32(float)
"""
WORDS = ["0x40200000", "0x40400000"]

CLANG = """\
; ModuleID = 'a.c'
; RUN-ARG: 0 = -1.5, 2.0
source_filename = "a; b.c"
target datalayout = "e-m:e-p270:32:32-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
$f = comdat any
%struct.node = type { %struct.node*, i32 }
@.str = private unnamed_addr constant [3 x i8] c"{;\\00", align 1

; Function Attrs: nounwind
define dso_local noundef nofpclass(ninf) float @f(float noundef %0) unnamed_addr #0 comdat !dbg !3 {
    #dbg_value(float %0, !4, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !5)
  call void @llvm.dbg.value(metadata float %0, metadata !4, metadata !DIExpression()), !dbg !5
  %2 = tail call noundef float @llvm.fabs.f32(float noundef %0) #1, !dbg !5
  fadd float %2, 1.000000e+00, !dbg !5
  br label %4

4:                                                ; preds = %1
  ret float %3, !dbg !5
}
attributes #0 = { nounwind memory(none) "frame-pointer"="all" "target-cpu"="x86-64" "target-features"="+sse" }
attributes #1 = { nounwind }
!llvm.dbg.cu = !{!3}
!3 = distinct !DISubprogram(name: "f", line: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed)
!5 = !DILocation(line: 1, column: 2, scope: !3)
"""

SPELLINGS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + CLEAN,
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "zero-width spaces": CLEAN.replace("%x", "%x\u200b"),
    "tabs": CLEAN.replace(" ", "\t"),
    "fenced": f"```llvm\n{CLEAN}```",
    "bug report": f"It fails:\n\n```llvm\n{CLEAN}```\n\nwith\n\n```\nv_add_f32 v0, v0, v1\n```\n",
    "banner": f"*** IR Dump After InstCombinePass on f ***\n{CLEAN}",
    "typography": CLEAN.replace("-", "\u2013").replace(
        "%x) {", "%x) \u201camdgpu-ieee\u201d=\u201ctrue\u201d {"
    ),
    "demangled": CLEAN.replace("@f(", "@float a::f<1>(float, int (*)(int)) const("),
    "wrapped list": CLEAN.replace("-1.5, ", "\n;  -1.5, ; the first\n;\n;  "),
    "block comment": CLEAN.replace("entry:", "entry: /* a\nb */"),
    "one line": CLEAN.replace("\n  ", " "),
    "no declaration": CLEAN.partition("declare")[0],
    "unmangled": CLEAN.replace(".f32", ""),
    "quoted": CLEAN.replace("%a", '%"a; \\22b\u00e9"').replace("%r", '%"7"').replace("@f(", '@"f"('),
    "odd function name": CLEAN.replace("@f(", '@"a b::c<1>"('),
    "numbered function": CLEAN.replace("@f(", "@0("),
    "shader": CLEAN.replace("define float @f(float", "define amdgpu_ps float @f(float inreg"),
    "later literals": CLEAN.replace("1.0", "f0x3F800000"),
    "lit": "; RUN: llc < %s | FileCheck %s\n; run-time: short\n" + CLEAN + "; CHECK-LABEL: {{^}}f:\n",
    "optnone": CLEAN.replace("%x) {", "%x) optnone {"),
    "lost attribute group": CLEAN.replace("%x) {", "%x) #7 {"),
    "clang": CLANG,
    "clang without a triple": CLANG.replace("target triple", "; target triple"),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_spelling(name, tmp_path, bench):
    (path := tmp_path / "case.ll").write_bytes(SPELLINGS[name].encode())
    (case,) = load_cases(path).values()
    result = judge(case, bench.setup(case))
    assert (result.verdict, result.words("O0"), result.words("O2")) == ("pass", WORDS, WORDS)


@pytest.mark.skipif(not shutil.which("opt-22"), reason="needs opt-22")
def test_what_opt_prints(check):
    command = ["opt-22", "-passes=debugify,default<O2>", "-S", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx950"]
    text = subprocess.run(command, input=CLEAN, text=True, capture_output=True, check=True).stdout
    assert "#dbg_value" in text
    assert check(text, "x=-1.5,2").words("O2") == WORDS


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        ("i1 @f(i1 %x) { %r = xor i1 %x, true ret i1 %r }", ["x=true,false,0,1"], [0x00010100]),
        ("i24 @f(i24 %x) { %r = add i24 %x, 1 ret i24 %r }", ["x=-1,5"], [0, 6]),
        ("float @f() { ret float 2.0 }", [], [0x40000000]),
        (
            "<3 x half> @f(<3 x half> %x) { %r = fneg <3 x half> %x ret <3 x half> %r }",
            ["x=<half 1.0, half 0xH7C01, half -inf>"],
            [0xFC01BC00, 0x7C00],
        ),
        (
            "<2 x i1> @f(<2 x float> %x) { %r = fcmp uno <2 x float> %x, %x ret <2 x i1> %r }",
            ["%x = [1, nan], [0x7FF8000000000000, 0]"],
            [0x00010100],
        ),
        (
            "{float, i32} @f(float %x) { %r = call {float, i32} @llvm.frexp(float %x) ret {float, i32} %r }",
            ["x=8"],
            [0x3F000000, 4],
        ),
        (
            "void @f(float addrspace(1)* %p, float %x) {"
            " %q = getelementptr float, float addrspace(1)* %p, i32 1"
            " store float %x, float addrspace(1)* %q ret void }",
            ["x=1", "p=3,3,3"],
            [0x40400000, 0x3F800000, 0x40400000],
        ),
        ("half @f(ptr %p) { %x = load half, ptr %p ret half %x }", ["p=snan"], [0x7C01]),
        ("i32 @f(i32, i32) { %3 = sub i32 %0, %1 ret i32 %3 }", ["0=5, 7", "%1=2"], [3, 5]),
    ],
)
def test_plain_function(function, arguments, words, check):
    assert [int(word, 16) for word in check(f"define {function}", *arguments).words("O2")] == words


def test_each_function_is_its_own_case():
    cases = read_cases(
        "define amdgpu_cs half @a(half %x) { ret half %x }\n"
        "define void @b(ptr %p) { call void %p() ret void }\n"
        "define amdgpu_gfx float @c(float %y) { ret float %y }\n"
        "define float @d(float %y) { %r = call float @elsewhere(float %y) ret float %r }\n"
    )
    assert [cases[name].kernel.attributes.get("amdgpu-ieee") for name in "ac"] == ["false", None]
    assert all(isinstance(cases[name], Unsupported) for name in "bd")
    assert "indirect calls" in str(cases["b"])
    assert "the call to @elsewhere" in str(cases["d"])


BODY = CLEAN.partition("\n")[2]


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        ("; RUN-ARG: x = -1.5\n; 2.0", "line 2: if these values belong to the RUN-ARG above"),
        ("; RUN-ARG: x = -1.5\n;\n\n;   nan, inf", "line 4: if these values belong"),
        ("; RUN-ARG: x = -1.5\n;          x = 2.0", "line 2: if this gives an argument's values"),
        ("; RUN-ARG: x = -1.5,\n; 2.0 fails", "line 1: RUN-ARG x: 'fails' is not a value"),
        ("; RUN-ARG: x = -1.5,\n2.0", "line 2: this is not LLVM IR"),
        ("; RUN-ARG: x = -1.5 ; -inf", "line 1: RUN-ARG: `;` starts a comment"),
        ("; RUN-ARG: x = 0x3f800000 ; nan", "line 1: RUN-ARG: `;` starts a comment"),
        ("; RUN-ARG: x = -1.5 ; see below ; x = 2.0", "line 1: RUN-ARG: `;` starts a comment"),
        ("; RUN-ARG: x = -1.5 ; RUN-ARG: x = 2.0", "line 1: RUN-ARG needs a line of its own"),
        ("; the inputs ; RUN-ARG: x = 2.0", "line 1: RUN-ARG needs a line of its own"),
        ('\nsource_filename = "a" ; RUN-ARG: x = 2.0', "line 2: RUN-ARG needs a line of its own"),
        ("// RUN-ARG: x = 2.0", "line 1: RUN-ARG needs a `;`"),
        ("\n/* RUN-ARG: x = 2.0 */", "line 2: RUN-ARG needs a `;`"),
        *(
            (f"; {typed} x = 2.0", "line 1: .* write `RUN-ARG:`")
            for typed in (
                "run-args:",
                "RUNARG:",
                "Run Arg:",
                "RUN - ARG:",
                "RNU-ARG:",
                "run-arg",
                "ARG:",
                "- RUN-ARG:",
            )
        ),
        ("; RUN-ARGS: x = 2.0", "line 1: unknown directive RUN-ARGS"),
        ("; run levels: O2", "line 1: .* write `RUN-LEVELS:`"),
    ],
)
def test_what_may_be_a_directive_is_never_passed_over(head, cause):
    with pytest.raises(InputError, match=cause):
        read_cases(f"{head}\n{BODY}")


@pytest.mark.parametrize(
    "comment",
    [
        "; Run this at O2: it fails",
        "; Function: f",
        "; Repeat: as above",
        "; inputs: any",
        "; 2 lanes",
        "; ----",
    ],
)
def test_prose_is_no_directive(comment, check):
    assert check(CLEAN.replace("\n", f"\n{comment}\n", 1)).words("O2") == WORDS


def test_a_remark_may_name_the_bits_before_it(check):
    assert check(f"; RUN-ARG: x = 0xff800000 ; -inf\n{BODY}").words("O2") == ["0x7f800000"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "utf-8-sig"])
def test_encoding(encoding, tmp_path):
    (tmp_path / "CASE.LL").write_text(CLEAN, encoding=encoding)
    (result,) = api.check(tmp_path, api.Options(device="emulator"))
    assert result.judgement.words("O2") == WORDS


def test_what_lies_outside_a_fence_is_named(check):
    assert "3 lines, from line 1 on, lie outside the fenced IR" in check(SPELLINGS["bug report"]).notes[0]
