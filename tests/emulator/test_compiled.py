"""What LLVM emits for well-defined IR must compute what the IR says."""

import numpy as np
import pytest

from fuzzer.devices import emulator
from fuzzer.launch import Launch
from tests.emulator.harness import (
    GFX90A,
    GFX942,
    GFX950,
    GFX1100,
    GFX1201,
    argument,
    compiled,
    every_build,
    in_out,
    module,
    words,
)
from tests.emulator.operations import FLOATS, INTEGERS, operations
from tests.emulator.sweep import mismatches


def check(body, reference, target, level, groups=5, lanes=100, before=""):
    """Run `body`, which defines `%r`, twice over, with a partial wave in each workgroup."""
    inputs = np.random.default_rng(1).integers(1, 60, (2, groups * lanes))
    ir = module(body, before)
    execution = emulator.run(
        compiled(ir, target, level), "k", target, in_out(inputs, groups * lanes, groups, lanes)
    )
    expected = [[reference(x, n // lanes) % 2**32 for n, x in enumerate(run)] for run in inputs.tolist()]
    assert words(execution).tolist() == expected


@pytest.mark.parametrize("name", [*INTEGERS, *FLOATS])
@pytest.mark.parametrize(
    ("size", "uniform", "target", "level"),
    [
        (1, False, GFX950, 2),
        (1, True, GFX942, 0),
        (2, False, GFX950, 0),
        (3, False, GFX90A, 2),
        (2, True, GFX90A, 0),
        (4, True, GFX950, 2),
        (3, False, GFX1100, 2),
        (1, True, GFX1201, 2),
    ],
)
def test_every_operation(name, size, uniform, target, level):
    assert mismatches(operations(name), size, uniform, target, level) == []


def collatz_steps(x):
    return 1 if x == 2 else 1 + collatz_steps(3 * x + 1 if x & 1 else x // 2)


@every_build
@pytest.mark.parametrize("start", ["x", "group"])
def test_lanes_and_waves_leave_a_loop_at_different_times(target, level, start):
    body = f"""
      %start = add i32 %{start}, 2
      br label %loop
    loop:
      %n = phi i32 [%start, %entry], [%next, %join]
      %steps = phi i32 [0, %entry], [%count, %join]
      %odd = trunc i32 %n to i1
      br i1 %odd, label %up, label %down
    up:
      %triple = mul i32 %n, 3
      %larger = add i32 %triple, 1
      store volatile i32 %larger, ptr addrspace(1) %to
      br label %join
    down:
      %smaller = lshr i32 %n, 1
      br label %join
    join:
      %next = phi i32 [%larger, %up], [%smaller, %down]
      %count = add i32 %steps, 1
      %done = icmp eq i32 %next, 1
      br i1 %done, label %exit, label %loop
    exit:
      %r = add i32 %count, %x"""
    check(body, lambda x, group: x + collatz_steps(2 + (x if start == "x" else group)), target, level)


@every_build
@pytest.mark.parametrize("lanes", [1, 100])
def test_a_switch_on_the_workgroup(target, level, lanes):
    body = """
      switch i32 %group, label %end [i32 1, label %one  i32 3, label %three]
    one:
      %a = udiv i32 1000, %x
      br label %end
    three:
      %b = load volatile i32, ptr addrspace(1) %from
      %c = mul i32 %b, %x
      br label %end
    end:
      %r = phi i32 [7, %entry], [%a, %one], [%c, %three]"""
    check(body, lambda x, group: {1: 1000 // x, 3: x * x}.get(group, 7), target, level, lanes=lanes)


@every_build
@pytest.mark.parametrize("index", ["x", "group"])
@pytest.mark.parametrize("filler", ["x", "group"])
def test_dynamic_indexing_of_a_long_vector(target, level, index, filler):
    body = f"""
      %i = and i32 %{index}, 31
      %v = insertelement <32 x i32> <{", ".join(f"i32 {n * n}" for n in range(32))}>, i32 %{filler}, i32 %i
      %j = and i32 %{index}, 29
      %r = extractelement <32 x i32> %v, i32 %j"""

    def reference(x, group):
        i, value = (x if name == "x" else group for name in (index, filler))
        return (i & 29) ** 2 if i & 2 else value

    check(body, reference, target, level)


@every_build
def test_private_memory_through_flat_pointers_and_constant_tables(target, level):
    table = '@table = internal addrspace(4) constant [4 x i8] c"a;\\FF\\22"\n'
    body = """
      %array = alloca [64 x i32], addrspace(5)
      %slot = getelementptr i32, ptr addrspace(5) %array, i32 %x
      store volatile i32 u0x11223344, ptr addrspace(5) %slot
      store volatile i32 u0x55667788, ptr addrspace(1) %to
      %private = addrspacecast ptr addrspace(5) %slot to ptr
      %global = addrspacecast ptr addrspace(1) %to to ptr
      %odd = trunc i32 %x to i1
      %either = select i1 %odd, ptr %private, ptr %global
      %i = and i32 %x, 3
      %at = getelementptr i8, ptr addrspace(4) @table, i32 %i
      %byte = load i8, ptr addrspace(4) %at
      %second = getelementptr i8, ptr %either, i32 1
      store volatile i8 %byte, ptr %second
      %r = load volatile i32, ptr %either"""
    check(
        body,
        lambda x, _: (0x11220044 if x & 1 else 0x55660088) | b'a;\xff"'[x & 3] << 8,
        target,
        level,
        before=table,
    )


@every_build
@pytest.mark.parametrize("preload", ["", "inreg"])
def test_by_value_arguments_and_the_dispatch_packet(target, level, preload):
    ir = f"""
    define amdgpu_kernel void @other(ptr addrspace(1) %out) {{
      store i32 99, ptr addrspace(1) %out
      ret void
    }}
    define amdgpu_kernel void @k(ptr addrspace(1) {preload} %out, i8 {preload} %a, <3 x i16> {preload} %b) {{
      %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
      %at = getelementptr i8, ptr addrspace(4) %packet, i32 12
      %grid = load i32, ptr addrspace(4) %at
      %last = extractelement <3 x i16> %b, i32 2
      %x = sext i8 %a to i32
      %y = zext i16 %last to i32
      %product = mul i32 %x, %y
      %r = add i32 %product, %grid
      store i32 %r, ptr addrspace(1) %out
      ret void
    }}"""
    a, b = argument("a", [[-3], [5]], np.int8, False), argument("b", [[1, 2, 3], [4, 5, 6]], np.uint16, False)
    launch = Launch(7, 3, (argument("out", [[0], [0]]), a, b))
    assert words(emulator.run(compiled(ir, target, level), "k", target, launch)).tolist() == [[12], [51]]


@every_build
def test_a_run_for_every_half(target, level):
    ir = """define amdgpu_kernel void @k(ptr addrspace(1) %out, half %h) {
      %wide = fpext half %h to float
      store float %wide, ptr addrspace(1) %out
      ret void
    }"""
    patterns = np.arange(1 << 16, dtype=np.uint32)[:, None]
    launch = Launch(1, 1, (argument("out", 0 * patterns), argument("h", patterns, np.uint16, False)))
    numbers = patterns.astype(np.uint16).view(np.float16)
    nans = patterns >> 15 << 31 | 0x7FC00000 | (patterns & 0x3FF) << 13
    expected = np.where(np.isnan(numbers), nans, numbers.astype(np.float32).view(np.uint32))
    assert np.array_equal(words(emulator.run(compiled(ir, target, level), "k", target, launch)), expected)


@every_build
def test_division_switches_denormals_on_and_back_off(target, level):
    ir = """define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) #0 {
      %v = load <2 x float>, ptr addrspace(1) %in
      %a = extractelement <2 x float> %v, i32 0
      %b = extractelement <2 x float> %v, i32 1
      %q = fdiv float %a, %b
      %r = fmul float %q, 0.25
      store float %r, ptr addrspace(1) %out
      ret void
    }
    attributes #0 = { "denormal-fp-math-f32"="preserve-sign" }"""
    inputs = np.array([[1, 3], [3e-38, -1], [1e30, 1e37], [2e-35, 7e-36], [1e-40, 1e-10]], np.float32)
    expected = inputs[:, 0] / inputs[:, 1] / 4
    expected[1], expected[4] = -0.0, 0.0
    execution = emulator.run(compiled(ir, target, level), "k", target, in_out(inputs.view(np.uint32), 1))
    assert words(execution)[:, 0].tolist() == expected.view(np.uint32).tolist()
