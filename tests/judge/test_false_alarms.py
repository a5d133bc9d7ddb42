"""Right code that random cases show to be easily taken for wrong."""

from dataclasses import replace

import pytest

from fuzzer.judge import Verdict
from fuzzer.targets import find_target

KERNEL = """; RUN-LAUNCH: 1 1
define amdgpu_kernel void @k(ptr addrspace(1) %out, {params}) {{
  {body}
  store {type} %r, ptr addrspace(1) %out
  store i32 1, ptr addrspace(1) %other
  ret void
}}"""
CASES = {
    "gfx11 misses a small sum of mixed signs": (
        "gfx1100",
        "<2 x half> %a, float %c",
        "%r = call float @llvm.amdgcn.fdot2(<2 x half> %a, <2 x half> %a, float %c, i1 false)",
        ("a=0x3c00*2", "c=0xbf800000"),
    ),
    "a denormal FP8 is aligned as a normal one": (
        "gfx1201",
        "i32 %a, i32 %b, float %c",
        "%r = call float @llvm.amdgcn.dot4.f32.fp8.fp8(i32 %a, i32 %b, float %c)",
        ("a=0xf0000000", "b=0x01600000", "c=0xbf000001"),
    ),
    "a first power is arithmetic, and may give any NaN": (
        "gfx942",
        "i32 %a",
        "%r = call float @llvm.powi.f32.i32(float 0xFFF8000000000000, i32 1)",
        ("a=0",),
    ),
    "a ballot of poison may be poison": (
        "gfx942",
        "i32 %a",
        "%p = fptoui float -1.0 to i1\n%r = call i64 @llvm.amdgcn.ballot.i64(i1 %p)",
        ("a=0",),
    ),
    "an integer dot product picks its halves": (
        "gfx90a",
        "<2 x i16> %a, <2 x i16> %b",
        "%s = shufflevector <2 x i16> %a, <2 x i16> %a, <2 x i32> <i32 1, i32 1>\n"
        "%r = call i32 @llvm.amdgcn.sdot2(<2 x i16> %s, <2 x i16> %b, i32 5, i1 false)",
        ("a=3,0xfffe", "b=7,11"),
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_it_is_judged_and_no_miscompile(judged, setup, name):
    target, params, body, arguments = CASES[name]
    type = body.rpartition("= call ")[2].split()[0]
    source = KERNEL.format(params=f"ptr addrspace(1) %other, {params}", body=body, type=type)
    judgement = judged(source, *arguments, setup=replace(setup, target=find_target(target)))
    assert judgement.verdict in (Verdict.PASS, Verdict.DIVERGENCE), judgement.message


def test_a_fat_pointers_load_needs_only_the_alignment_that_it_says(judged):
    body = """%rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(
      ptr addrspace(1) %in, i16 0, i64 16, i32 159744)
    %fat = addrspacecast ptr addrspace(8) %rsrc to ptr addrspace(7)
    %at = getelementptr i8, ptr addrspace(7) %fat, i32 2
    %r = load <2 x half>, ptr addrspace(7) %at, align 2"""
    params = "ptr addrspace(1) %other, ptr addrspace(1) %in"
    source = KERNEL.format(params=params, body=body, type="<2 x half>")
    assert judged(source, "in=1,2,3,4").verdict is Verdict.PASS
