"""Each GPU's row is enough to judge its code."""

import pytest

from fuzzer import Options, check
from fuzzer.devices.emulator import run_sequence
from fuzzer.errors import Unsupported
from fuzzer.targets import TARGETS

UNIFORM_FLOATS = """; RUN-ARG: x = 1.5, -3.25, 1e30
; RUN-ARG: y = 4.0, 0.5, -2.0
define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y) {
  %product = fmul float %x, %y
  %whole = call float @llvm.floor.f32(float %product)
  %larger = call float @llvm.maxnum.f32(float %whole, float %y)
  store float %larger, ptr addrspace(1) %out
  ret void
}"""


@pytest.mark.parametrize("name", TARGETS)
def test_a_row_agrees_with_what_llvm_emits(name):
    target = TARGETS[name]
    (result,) = check(UNIFORM_FLOATS, Options(target=name, device="emulator"))
    assert (result.verdict, result.as_json()["target"]) == ("pass", name)
    assembly = result.judgement.compiled["O2"].assembly
    assert ("s_mul_f32" in assembly) == ("scalar-float" in target.instruction_groups)
    assert (".amdhsa_ieee_mode" in assembly) == target.has_ieee_mode
    assert (".amdhsa_wavefront_size32 1" in assembly) == (target.wave_size == 32)


@pytest.mark.parametrize(
    ("instruction", "having"),
    [
        ("s_max_f32 s2, s0, s1", {"gfx1151"}),
        ("s_max_num_f32 s2, s0, s1", {"gfx1200", "gfx1201"}),
        ("v_s_rcp_f32 s2, s0", {"gfx1200", "gfx1201"}),
    ],
)
def test_scalar_floats_differ_between_families(instruction, having):
    for name, target in TARGETS.items():
        arguments = instruction, target, {"s0": 0x3F800000, "s1": 0xC0000000}, ["s2"]
        if name in having:
            assert run_sequence(*arguments).registers["s2"][0] == 0x3F800000
        else:
            with pytest.raises(Unsupported):
                run_sequence(*arguments)
