"""Each use of an `fpext` decides whether its operand was flushed, also through what LLVM drops."""

import pytest

from fuzzer.judge import Verdict


@pytest.mark.parametrize(
    "operation",
    ["fneg double %wide", "fsub double -0.0, %wide", "fmul double %wide, 1.0", "fdiv double %wide, -1.0"],
)
def test_one_store_may_be_flushed_and_the_other_not(judged, operation):
    result = judged(
        f"""; RUN-LAUNCH: 1 1
        define amdgpu_kernel void @f(ptr addrspace(1) %out, ptr addrspace(1) %also, float %x) #0 {{
          %wide = fpext float %x to double
          %same = {operation}
          %narrow = fptrunc double %same to float
          store float %narrow, ptr addrspace(1) %out
          store double %same, ptr addrspace(1) %also
          ret void
        }}
        attributes #0 = {{ "denormal-fp-math"="preserve-sign,preserve-sign" }}""",
        "x=0x007fffff",
    )
    assert result.verdict in (Verdict.PASS, Verdict.DIVERGENCE)
    assert result.judged == 2
