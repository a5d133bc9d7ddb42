"""Cases retargeted to NVPTX: what is printed, what is read back, and what the oracle allows there."""

import numpy as np
import pytest

from fuzzer.errors import Unsupported
from fuzzer.generate import generate
from fuzzer.ir import nvptx
from fuzzer.ir.case import print_case
from fuzzer.ir.printer import print_module
from fuzzer.loading import read_cases
from fuzzer.oracle import assess, interpret
from fuzzer.targets import DEFAULT_TARGET, find_target
from fuzzer.toolchains import DEFAULT_LEVELS

SM_90 = find_target("sm_90")

COOPERATIVE = """; RUN-LAUNCH: 2 64
@tile = internal addrspace(3) global [64 x i32] poison
define amdgpu_kernel void @k(ptr addrspace(1) inreg %out) "amdgpu-ieee"="false" {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %own = getelementptr i32, ptr addrspace(3) @tile, i32 %lane
  store i32 %lane, ptr addrspace(3) %own
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %far = xor i32 %lane, 63
  %theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %far
  %x = load i32, ptr addrspace(3) %theirs
  %y = call i32 @llvm.amdgcn.ds.bpermute(i32 12, i32 %x)
  %odd = trunc i32 %lane to i1
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 %odd)
  %sum = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 %y)
  %row = getelementptr [64 x i32], ptr addrspace(1) %out, i32 %group, i32 %lane
  store i32 %sum, ptr addrspace(1) %row
  ret void
}
"""


def case_of(text, *arguments):
    (case,) = read_cases(text, arguments).values()
    return case


def reference(case):
    return interpret(case.kernel, case.launch, target=SM_90).buffers["out"]


def test_a_cooperative_kernel_keeps_its_meaning_and_compiles(setup):
    case = case_of(COOPERATIVE, "out=0*128")
    text = print_case(case, SM_90)
    assert "amdgcn" not in text
    again = case_of(text)
    assert again.target == "sm_90"
    expected = [63 - (lane // 32 * 32 + 3) + lane % 32 // 2 for lane in range(64)] * 2
    assert reference(again).view("<u4").tolist() == reference(case).view("<u4").tolist() == [expected]
    for level in DEFAULT_LEVELS:
        ptx = setup.toolchain.compile(text, SM_90, level).assembly
        assert all(word in ptx for word in (".entry k", "bar.sync", "shfl.sync.idx", "vote.sync.ballot"))


@pytest.mark.parametrize("seed", range(3))
def test_a_generated_case_reads_back(seed):
    case = generate(seed, without=nvptx.LACKS)
    assert np.array_equal(reference(case_of(print_case(case, SM_90))), reference(case))


def test_an_amd_instruction_is_unsupported():
    text = "define float @f(float %x) {\n %y = call float @llvm.amdgcn.fract.f32(float %x)\n ret float %y\n}"
    with pytest.raises(Unsupported, match=r"amdgcn\.fract on NVPTX"):
        print_module(case_of(text).kernel, SM_90)


@pytest.mark.parametrize(
    "mode", ['"denormal-fp-math"="preserve-sign"', '"denormal-fp-math-f32"="preserve-sign,ieee"']
)
def test_a_denormal_mode_that_the_hardware_lacks_is_unsupported(mode):
    case = case_of(f"define double @f(double %x) {mode} {{\n ret double %x\n}}", "x=1")
    with pytest.raises(Unsupported, match="only float has a denormal mode"):
        reference(case)


def test_a_shuffle_of_part_of_a_warp_is_unsupported():
    call = "call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 15, i32 %x, i32 0, i32 31)"
    assert "part of a warp" in str(case_of(f"define i32 @f(i32 %x) {{\n %y = {call}\n ret i32 %y\n}}"))


ADD = "%y = fadd float %x, 1.0\n %r = bitcast float %y to i32"
COLLAPSE = """%y = fadd float %x, 1.0
  %b = bitcast float %y to i32
  %m = and i32 %b, 2147483647
  %nan = icmp ugt i32 %m, 2139095040
  %r = select i1 %nan, i32 2147483647, i32 %b"""
NEGATE = "%y = fneg float %x\n %r = bitcast float %y to i32"


@pytest.mark.parametrize(
    ("body", "bits", "on_nvidia", "on_amd"),
    [
        (ADD, 0x7FFFFFFF, True, False),
        (ADD, 0xFFC12345, True, False),
        (ADD, 0xFFC00001, True, True),
        (ADD, 0x7F800002, False, False),
        (ADD, 0x7F800000, False, False),
        (COLLAPSE, 0x7FFFFFFF, True, True),
        (NEGATE, 0x7FFFFFFF, False, False),
    ],
)
def test_math_may_give_any_quiet_nan(body, bits, on_nvidia, on_amd):
    case = case_of(f"define i32 @f(float %x) {{\n {body}\n ret i32 %r\n}}", "x=0x7fc00001")
    for target, allowed in ((SM_90, on_nvidia), (DEFAULT_TARGET, on_amd)):
        result = {"result": np.array([[bits]], "<u4").view(np.uint8)}
        (store,) = assess(interpret(case.kernel, case.launch, target=target), [result])
        assert store.wrong.any() != allowed
        if bits == 0x7FFFFFFF and allowed:
            assert store.judged.tolist() == [0xFFFFFFFF]
