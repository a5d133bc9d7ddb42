"""`nnan` on a call of an intrinsic makes a NaN poison, however the oracle computes it."""

import pytest

from fuzzer.judge import Verdict

CALLS = {
    "a named intrinsic": "%r = call {} float @llvm.amdgcn.frexp.mant.f32(float %x)",
    "a dot product": "%r = call {} float @llvm.amdgcn.fdot2("
    "<2 x half> zeroinitializer, <2 x half> zeroinitializer, float %x, i1 0)",
    "a matrix product": "%m = call {} <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32("
    "float %x, float %x, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)\n"
    "%r = extractelement <4 x float> %m, i32 0",
    "an approximation": "%r = call {} float @llvm.amdgcn.rsq.f32(float %x)",
    "a reduction of one": "%v = bitcast float %x to <1 x float>\n"
    "%r = call {} float @llvm.vector.reduce.fmaximum.v1f32(<1 x float> %v)",
}


def kernel(call):
    return f"""; RUN-LAUNCH: 1 64
    ; RUN-ARG: in = float nan*64
    define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {{
      %lane = call i32 @llvm.amdgcn.workitem.id.x()
      %from = getelementptr float, ptr addrspace(1) %in, i32 %lane
      %x = load float, ptr addrspace(1) %from
      {call}
      %is.nan = fcmp uno float %r, %r
      %answer = zext i1 %is.nan to i32
      %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
      store i32 %answer, ptr addrspace(1) %to
      ret void
    }}"""


@pytest.mark.parametrize("name", CALLS)
def test_a_nan_is_poison_only_with_the_flag(judged, name):
    plain, flagged = (judged(kernel(CALLS[name].format(flag))) for flag in ("", "nnan"))
    assert (plain.verdict, plain.judged) == (Verdict.PASS, 64)
    assert (flagged.symptoms, flagged.judged) == ([], 0)
