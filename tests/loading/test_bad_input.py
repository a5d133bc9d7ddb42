"""Bad input is one `InputError` that names the cause and the line."""

import re
from unittest import mock

import llvmlite.binding as llvm
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzzer import limits
from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.printer import print_module
from fuzzer.loading import load_cases, read_cases
from fuzzer.targets import DEFAULT_TARGET

KERNEL = "define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {\n  ret void\n}\n"
FUNCTION = "define half @f(half %x, <2 x i8> %v) {\n  ret half %x\n}\n"


def refused(text, *arguments):
    with pytest.raises(InputError) as caught:
        read_cases(text, arguments)
    assert len(str(caught.value)) < 250
    return str(caught.value)


def test_unreadable_files(tmp_path):
    (tmp_path / "picture.ll").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    for name, cause in (
        ("missing.ll", "No such file"),
        ("", "directory"),
        ("picture.ll", "neither bitcode nor"),
    ):
        with pytest.raises(InputError, match=cause):
            load_cases(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no function"),
        ("; a comment\ndeclare void @f()", "no function"),
        ("\n#include <stdio.h>", "line 2: this is not LLVM IR"),
        ("\n" + KERNEL[:-2], "line 2: this function has an unclosed bracket"),
        ("declare void @f(i32\n" + KERNEL, "line 1: this `(` is never closed"),
        (KERNEL * 2, "line 4: @k is defined twice"),
    ],
)
def test_text_that_is_no_case(text, cause):
    assert cause in refused(text)


@pytest.mark.parametrize(
    ("directive", "cause"),
    [
        ("RUN-INPUT: 1", "unknown directive RUN-INPUT"),
        ("RUN-INPUTS 1", "needs a colon"),
        ("RUN-INPUTS:", "needs a colon and a value"),
        ("RUN-INPUTS: []", "no values"),
        ("RUN-INPUTS: [1, 2", "not closed"),
        ("RUN-INPUTS: [1, 2]*2", "one value"),
        ("RUN-INPUTS: 1; 2; 3", "put commas"),
        ("RUN-INPUTS: 0x1g", "'0x1g' is not a value of type i32"),
        ("RUN-INPUTS: 0x100000000", "not a value"),
        ("RUN-INPUTS: " + "9" * 5000, "not a value"),
        ("RUN-INPUTS: 1*-1", "positive count"),
        ("RUN-INPUTS: 0*999999999999", "MiB"),
        ("RUN-INPUTS: 0*1048577", "the limit is 1,048,576"),
        ("RUN-LAUNCH: 1", "two positive numbers"),
        ("RUN-LAUNCH: 1 1025", "1,024 lanes"),
        ("RUN-REPEAT: 0", "one number"),
        ("RUN-ARG: 1 2", "NAME=VALUES"),
        ("RUN-ARG: inn = 1", "the parameters are in, out"),
    ],
    ids=lambda each: each[:30],
)
def test_malformed_directive(directive, cause):
    message = refused(f"\n; {directive}\n{KERNEL}")
    assert message.startswith("line 2: ")
    assert cause in message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["x=70000"], "'70000' is not a value of type half"),
        (["x=0x17e00"], "not a value of type half"),
        (["x=float 1"], "not whole values of half"),
        (["v=1,2,3"], "not whole values of <2 x i8>"),
        (["x=1,2", "v=0*6"], "%x has 2, %v has 3"),
        (["x=0*2000000"], "at most 1,048,576 values"),
        (["result=1"], "no such parameter"),
    ],
)
def test_malformed_argument(arguments, cause):
    assert cause in refused(FUNCTION, *arguments)


def test_an_endless_loop(monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 500)
    assert re.match(r"line 4: .*endless loop", refused("define void @f() {\nbr label %a\na:\nbr label %a\n}"))


def test_a_loop_that_special_values_make_endless(monkeypatch):
    monkeypatch.setattr(limits, "GUESSED_STEPS", 100)
    text = """define float @f(float %x) {
      entry: br label %loop
      loop:
        %old = phi float [ %x, %entry ], [ %new, %loop ]
        %new = fmul float %old, 2.0
        %small = fcmp olt float %new, 100.0
        br i1 %small, label %loop, label %end
      end: ret float %new
    }"""
    assert re.match(r"line 7: .*after 100 steps.*--arg", refused(text))
    assert read_cases(text, ["x=1e-30"])["f"].inputs_tried == 1


@pytest.mark.parametrize(("limit", "cause"), [("FILE_BYTES", "larger than"), ("TOKENS", "10 tokens")])
def test_long_files(limit, cause, monkeypatch):
    monkeypatch.setattr(limits, limit, 10)
    assert cause in refused(KERNEL)


VALID = """; RUN-LAUNCH: 1 2
; RUN-ARG: x = 0x7e00 , 1.5 * 2
%pair = type { i32 , [ 2 x float ] }
define amdgpu_kernel void @k ( ptr addrspace ( 1 ) noalias %p , half %x , i32 %n ) #0 {
entry:
  %i = call i32 @llvm.amdgcn.workitem.id.x ( )
  %at = getelementptr inbounds %pair , ptr addrspace ( 1 ) %p , i32 %i , i32 1 , i64 0
  %y = load volatile float , ptr addrspace ( 1 ) %at , align 4
  switch i32 %n , label %end [ i32 1 , label %more ]
more:
  %w = fpext half %x to float
  %v = insertelement < 2 x float > < float 1.0 , float undef > , float %w , i32 1
  %s = shufflevector < 2 x float > %v , < 2 x float > splat ( float 2.0 ) , < 1 x i32 > < i32 3 >
  %b = bitcast < 1 x float > %s to float
  %e = call { float , i32 } @llvm.frexp.f32.i32 ( float %b )
  %m = extractvalue { float , i32 } %e , 0
  %c = call i1 @llvm.is.fpclass.f32 ( float %m , i32 3 )
  %d = fdiv nnan float %m , %y , !fpmath !0
  %t = select i1 %c , float %d , float 0x7FF4000000000000
  br label %end
end:
  %r = phi float [ %y , %entry ] , [ %t , %more ]
  store float %r , ptr addrspace ( 1 ) %at
  ret void
}
attributes #0 = { noinline "denormal-fp-math" = "ieee,ieee" }
!0 = !{ float 2.5 }
"""
PIECES = re.findall(r"[^ \n]+|\n", VALID)
STRANGERS = [
    "",
    "void",
    "poison",
    "null",
    "i24",
    "i128",
    "-1",
    "0",
    "4096",
    "9" * 19,
    "\u00b2",
    '"',
    "%",
    "@",
    "*",
]
EDITS = st.tuples(
    st.integers(0, len(PIECES) - 1), st.sampled_from(sorted({*PIECES, *STRANGERS})), st.booleans()
)


def test_the_text_that_is_mutated_is_valid():
    assert read_cases(VALID)["k"].launch.lanes == 2


@settings(max_examples=500)
@mock.patch.object(limits, "STEPS", 200)  # an edit can close a loop
@given(st.lists(EDITS, min_size=1, max_size=2))
def test_mutated_text_raises_only_our_errors(edits):
    pieces = list(PIECES)
    for position, piece, insert in edits:
        pieces[position : position + (not insert)] = [piece]
    try:
        cases = read_cases(" ".join(pieces)).values()
    except InputError:
        return
    for case in (case for case in cases if not isinstance(case, Unsupported)):
        llvm.parse_assembly(print_module(case.kernel, DEFAULT_TARGET)).verify()
