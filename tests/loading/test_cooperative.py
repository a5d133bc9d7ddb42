"""Directives and inferred launches for LDS, tables of pointers and unordered results."""

import numpy as np
import pytest

from fuzzer.errors import InputError
from fuzzer.ir.case import print_case
from fuzzer.targets import DEFAULT_TARGET
from tests.oracle.test_atomics import APPEND
from tests.oracle.together import COUNTER, TICKET, text_of

THROUGH_TABLE = """
@dynamic = external addrspace(3) global [0 x i8], align 16
@scale = private addrspace(4) constant [2 x float] [float 1.0, float -1.0]
define amdgpu_kernel void @k(ptr addrspace(1) %table, ptr addrspace(1) %out, i32 %n) #0 {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %entry = getelementptr i64, ptr addrspace(1) %table, i32 %lane
  %number = load i64, ptr addrspace(1) %entry
  %p = inttoptr i64 %number to ptr addrspace(1)
  %x = load float, ptr addrspace(1) %p
  %mine = getelementptr float, ptr addrspace(3) @dynamic, i32 %lane
  store float %x, ptr addrspace(3) %mine
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %y = load float, ptr addrspace(3) getelementptr inbounds (i8, ptr addrspace(3) @dynamic, i32 12)
  %odd = and i32 %lane, 1
  %sign.at = getelementptr float, ptr addrspace(4) @scale, i32 %odd
  %sign = load float, ptr addrspace(4) %sign.at
  %r = call float @llvm.copysign.f32(float %y, float %sign)
  %to = getelementptr float, ptr addrspace(1) %out, i32 %lane
  store float %r, ptr addrspace(1) %to
  ret void
}
attributes #0 = { "amdgpu-flat-work-group-size"="1,4" }
"""
DIRECTIVES = """; RUN-POINTERS: table -> data
; RUN-ARG: table = 0, 0, 0, 4
; RUN-ARG: data = 1.0, 2.5
; RUN-LDS: 64
; RUN-UNORDERED: out = 2
"""


def test_directives_are_obeyed_and_printed(check, load):
    result = check(DIRECTIVES + THROUGH_TABLE)
    assert result.expectation.buffers["out"].view(np.float32).tolist() == [[2.5, -2.5, 2.5, -2.5]]
    text = print_case(result.case, DEFAULT_TARGET)
    again = load(text)
    assert print_case(again, DEFAULT_TARGET) == text
    assert (again.launch.lds_bytes, again.unordered) == (64, {"out": 2})
    shapes = [(each.name, each.pointee, each.passed) for each in again.launch.arguments]
    assert shapes == [("table", "data", True), ("out", "", True), ("n", "", True), ("data", "", False)]


def test_a_table_its_buffer_and_the_lds_are_inferred(check):
    result = check(THROUGH_TABLE)
    launch, notes = result.case.launch, " ".join(result.case.notes)
    assert (launch.lanes, launch.lds_bytes, result.unjudged) == (4, 16, 0)
    assert launch.arguments[0].data[0].view("<u8").tolist() == [0, 4, 8, 12]
    assert "special values were chosen for %table.data" in notes
    assert "dynamic LDS was taken to be 16 bytes" in notes


def test_lds_that_is_given_does_not_grow(judged):
    result = judged("; RUN-LDS: 8\n" + THROUGH_TABLE)
    assert (result.verdict, "byte 16 of the dynamic LDS" in result.message) == ("undefined", True)


def test_slots_are_judged_only_where_their_order_is_declared_free(judged):
    body = f"{COUNTER}; {TICKET}; {APPEND}"
    free = judged(text_of(body, 130, 2, ["RUN-UNORDERED: out = 130"]))
    assert (free.verdict, free.judged, free.unjudged) == ("pass", 260, 0)
    fixed = judged(text_of(body, 130, 2))
    assert (fixed.verdict, fixed.unjudged, "order of lanes" in fixed.message) == ("unsupported", 260, True)


@pytest.mark.parametrize(
    ("directive", "message"),
    [
        ("RUN-POINTERS: table", "expected TABLE -> BUFFER"),
        ("RUN-POINTERS: tables -> data", "no such parameter"),
        ("RUN-POINTERS: table -> table", "two different buffers"),
        ("RUN-POINTERS: table -> n", "two different buffers"),
        ("RUN-POINTERS: table -> a\n; RUN-POINTERS: table -> b", "twice"),
        *((f"RUN-LDS: {size}", "a number of bytes") for size in ("-4", "lots", "0x100000")),
        *((f"RUN-UNORDERED: out = {length}", "number of elements") for length in ("0", "-2", "")),
        ("RUN-UNORDERED: out", "NAME=VALUES"),
        ("RUN-UNORDERED: result = 2", "no such parameter"),
        ("RUN-UNORDERED: n = 2", "not a buffer of results"),
        ("RUN-UNORDERED: out = 0x10000000000", "more than 64 MiB"),
    ],
)
def test_a_bad_directive_is_refused(load, directive, message):
    with pytest.raises(InputError, match=message):
        load(f"; {directive}\n{THROUGH_TABLE}")
