"""Atomic float minimum and maximum, and packed additions, as LLVM selects them."""

import re

import ml_dtypes
import numpy as np
import pytest

from fuzzer.devices import emulator
from tests.emulator.harness import GFX90A, GFX942, GFX950, GFX1100, GFX1201, compiled, in_out

DTYPES = {
    "float": np.float32,
    "double": np.float64,
    "<2 x half>": np.float16,
    "<2 x bfloat>": ml_dtypes.bfloat16,
}


def updated(target, operation, kind, space, values):
    """What each lane found, where lane 0 starts from the last of `values` and the last reads the outcome."""
    shared = "@lds" if space == 3 else "%last"
    ir = f"""@lds = internal addrspace(3) global {kind} poison, align 8
    define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
      %lane = call i32 @llvm.amdgcn.workitem.id.x()
      %last = getelementptr {kind}, ptr addrspace(1) %in, i32 {len(values) - 1}
      %first = load volatile {kind}, ptr addrspace(1) %last
      store volatile {kind} %first, ptr addrspace(3) @lds
      %from = getelementptr {kind}, ptr addrspace(1) %in, i32 %lane
      %x = load {kind}, ptr addrspace(1) %from
      %zero = call i32 asm "v_mov_b32 $0, 0", "=v"()
      %at = getelementptr {kind}, ptr addrspace({space}) {shared}, i32 %zero
      %r = atomicrmw {operation} ptr addrspace({space}) %at, {kind} %x syncscope("agent") monotonic,
        !amdgpu.no.fine.grained.memory !{{}}
      %to = getelementptr {kind}, ptr addrspace(1) %out, i32 %lane
      store {kind} %r, ptr addrspace(1) %to
      ret void
    }}"""
    assembly, data = compiled(ir, target, 2), values.view(np.uint32).ravel()
    assert re.search(rf"(ds|global_atomic)_(pk_)?{operation[1:]}_\w*f\d\d", assembly)
    found = emulator.run(assembly, "k", target, in_out(data, data.size, lanes=len(values) - 1)).buffers["out"]
    return found.view(values.dtype).reshape(values.shape)[:-1]


@pytest.mark.parametrize(
    ("target", "kind", "space"),
    [
        *((target, "double", 1) for target in (GFX90A, GFX942)),
        *((target, "float", 1) for target in (GFX1100, GFX1201)),
        *((target, kind, 3) for target in (GFX950, GFX1100, GFX1201) for kind in ("float", "double")),
    ],
)
@pytest.mark.parametrize(("operation", "sign"), [("fmin", 1), ("fmax", -1)])
def test_a_minimum_or_maximum_ignores_quiet_nans_and_orders_zeros(target, kind, space, operation, sign):
    values = sign * np.array([3, np.nan, 5, 0.0, -0.0, 0.0, -2, 9, np.nan], DTYPES[kind])
    found, expected = updated(target, operation, kind, space, values), [3, 3, 3, 0.0, -0.0, -0.0, -2]
    assert np.isnan(found[0])
    assert found[1:].tobytes() == (sign * np.array(expected, values.dtype)).tobytes()


@pytest.mark.parametrize(
    ("target", "name", "expected"), [(GFX1100, "min", 0x7FC00001), (GFX1201, "min_num", 0)]
)
def test_a_signalling_nan_wins_before_gfx12(target, name, expected):
    text = f"ds_store_b32 v1, v1\nds_{name}_f32 v1, v0\nds_load_b32 v2, v1"
    assert (
        emulator.run_sequence(text, target, {"v0": 0x7F800001, "v1": 0}, ["v2"]).registers["v2"] == expected
    )


@pytest.mark.parametrize("target", [GFX942, GFX1201])
@pytest.mark.parametrize("kind", ["<2 x half>", "<2 x bfloat>"])
@pytest.mark.parametrize("space", [1, 3])
def test_a_packed_addition_rounds_each_half_at_each_step(target, kind, space):
    values = np.random.default_rng(0).standard_normal((17, 2)).astype(DTYPES[kind])
    expected = np.add.accumulate(np.roll(values, 1, axis=0), dtype=values.dtype)[:-1]
    assert np.array_equal(updated(target, "fadd", kind, space, values), expected)
