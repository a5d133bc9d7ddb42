"""A real GPU's approximate functions and sums keep to that target's bounds: `pytest -m hardware`."""

import numpy as np
import pytest

from fuzzer.judge import Verdict
from tests.gpu.test_hardware import gpu
from tests.judge.test_assurance import G, stored
from tests.support import replacing, tampered

__all__ = ["gpu"]
pytestmark = pytest.mark.hardware

GROUPS, LANES = 64, 256
COUNT = GROUPS * LANES


def kernel(body, scale):
    """`%x` and `%y` are normal numbers times `scale`, or else any bits."""
    rng = np.random.default_rng(0)
    values = (rng.standard_normal(2 * COUNT) * (scale or 1)).astype(np.float32).view(np.uint32)
    values = values if scale else rng.integers(0, 1 << 32, 2 * COUNT)
    lines = "\n".join(body.split("; "))
    return f"""; RUN-LAUNCH: {GROUPS} {LANES}
        ; RUN-ARG: in = i32 {", ".join(map(hex, values))}
        ; RUN-ARG: out = i32 0*{COUNT}
        define amdgpu_kernel void @k({G} %in, {G} %out) {{
          %item = call i32 @llvm.amdgcn.workitem.id.x()
          %group = call i32 @llvm.amdgcn.workgroup.id.x()
          %first = mul i32 %group, {LANES}
          %lane = add i32 %first, %item
          %from = getelementptr [2 x float], {G} %in, i32 %lane
          %next = getelementptr float, {G} %from, i32 1
          %to = getelementptr float, {G} %out, i32 %lane
          %x = load float, {G} %from
          %y = load float, {G} %next
          {lines}
          ret void
        }}"""


def call(name, flags=""):
    return f"%r = call {flags} float @{name}(float %x); {stored()}"


def in_half(name, type="half"):
    return (
        f"%h = fptrunc float %x to {type}; %e = call {type} @{name}({type} %h); "
        f"%r = fpext {type} %e to float; {stored()}"
    )


def butterfly(value, flags):
    """The sum over 32 lanes, as `%s5`."""
    steps = (
        f"%a{n} = xor i32 %own, {1 << n}; %p{n} = shl i32 %a{n}, 2; %b{n} = bitcast float %s{n} to i32; "
        f"%m{n} = call i32 @llvm.amdgcn.ds.bpermute(i32 %p{n}, i32 %b{n}); "
        f"%f{n} = bitcast i32 %m{n} to float; %s{n + 1} = fadd {flags} float %s{n}, %f{n}; "
        for n in range(5)
    )
    return f"%own = and i32 %item, 63; %s0 = {value}; {''.join(steps)}"


def atomic(update):
    row = f"%row = getelementptr float, {G} %out, i32 %item"
    return f'{row}; atomicrmw {update} {G} %row, float %x syncscope("agent") monotonic'


BOTH = {
    "exp2": call("llvm.exp2.f32"),
    "half exp2": in_half("llvm.exp2.f16"),
    **{f"afn {name}": call(f"llvm.{name}.f32", "afn") for name in ("sqrt", "sin", "cos")},
    **{f"{flags} quotient": f"%r = fdiv {flags} float %x, %y; {stored()}" for flags in ("arcp", "afn")},
    "fpmath quotient": f"%r = fdiv float %x, %y, !fpmath !{{float 2.5}}; {stored()}",
    "softmax": "%e = call float @llvm.exp2.f32(float %x); "
    + butterfly("fmul contract float %e, 1.5", "contract")
    + f"%r = fdiv contract float %e, %s5; {stored()}",
    "fast sum of products": butterfly("fmul fast float %x, %y", "fast") + stored("%s5"),
    "atomic sum": atomic("fadd"),
    "atomic maximum": atomic("fmax"),
}
PTX = ("ex2.approx.f32", "ex2.approx.ftz.f32")
PTX += tuple(
    f"{name}.approx{ftz}.f" for name in ("lg2", "sin", "cos", "rsqrt", "sqrt") for ftz in ("", ".ftz")
)
NVIDIA = {name: call(f"llvm.nvvm.{name}") for name in (*PTX, "rcp.approx.ftz.f")}
NVIDIA["afn tanh"] = call("llvm.tanh.f32", "afn")
AMD = {name: call(f"llvm.{name}.f32") for name in ("exp", "exp10", "log", "log2", "sin", "cos")}
AMD |= {f"amdgcn.{name}": call(f"llvm.amdgcn.{name}.f32") for name in ("exp2", "log", "rsq", "sqrt", "sin")}
AMD |= {f"half {name}": in_half(f"llvm.{name}.f16") for name in ("exp", "log", "log10")}


@pytest.mark.parametrize("scale", [1, 20, 0], ids=["normal", "large", "any bits"])
@pytest.mark.parametrize("name", BOTH | NVIDIA | AMD)
def test_within_the_bounds(gpu, judged, name, scale):
    if not (body := (BOTH | (NVIDIA if gpu.target.is_nvidia else AMD)).get(name)):
        pytest.skip("for the other vendor")
    result = judged(kernel(body, scale), setup=gpu)
    assert all(each.levels_differ for each in result.symptoms), result.message
    assert result.judged_share > (0.9 if scale == 1 else 0.01), result.message


def test_another_function_is_outside_them(gpu, judged):
    if not gpu.target.is_nvidia:
        pytest.skip("only PTX runs as text")
    result = judged(kernel(BOTH["exp2"], 1), setup=tampered(gpu, replacing("ex2.approx", "cos.approx")))
    assert (result.verdict, result.kind) == (Verdict.MISCOMPILE, "accuracy")
