"""Buffer resources, tables of pointers, calls and global variables, as LLVM compiles them."""

from dataclasses import replace

import numpy as np
import pytest

from fuzzer.devices import emulator
from fuzzer.errors import Unsupported
from fuzzer.launch import Launch
from tests.emulator.harness import GFX950, argument, compiled, every_build, in_out, module, words

X = np.random.default_rng(1).integers(1, 12, (2, 140), np.uint32)


def computed(body, target, level, before=""):
    assembly = compiled(module(body, before), target, level)
    return words(emulator.run(assembly, "k", target, in_out(X, 140, groups=2, lanes=70)))


def resource(name, pointer, records, stride=0, flags=0x30027000):
    """The top flags choose RDNA's range check for raw buffers."""
    arguments = f"ptr addrspace(1) {pointer}, i16 {stride}, i64 {records}, i32 {flags}"
    return f"%{name} = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1({arguments})\n"


@every_build
def test_a_buffer_load_gives_zero_for_each_dword_out_of_range(target, level):
    body = f"""{resource("b", "%in", 400)}
      %odd = trunc i32 %x to i1
      %byte = mul i32 %id, 4
      %at = select i1 %odd, i32 %byte, i32 u0x80000000
      %v = call <2 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v2i32(ptr addrspace(8) %b, i32 %at, i32 0, i32 0)
      %r = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %v)"""
    inside = X * (np.arange(140) < 100)
    expected = (inside + np.pad(inside[:, 1:], ((0, 0), (0, 1)))) * (X & 1)
    assert np.array_equal(computed(body, target, level), expected)


@every_build
def test_buffer_stores_and_atomics_out_of_range_are_dropped(target, level):
    """Each lane has a resource of its own, which makes LLVM loop over them."""
    body = f"""{resource("b", "%to", 4)}
      %at = and i32 %x, 4
      call void @llvm.amdgcn.raw.ptr.buffer.store.i16(i16 300, ptr addrspace(8) %b, i32 %at, i32 0, i32 0)
      %sum = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(
        i32 %x, ptr addrspace(8) %b, i32 %at, i32 0, i32 0)
      %old = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap.i32(
        i32 1000, i32 303, ptr addrspace(8) %b, i32 %at, i32 0, i32 0)
      %new = load volatile i32, ptr addrspace(1) %to
      %both = add i32 %old, %new
      %r = add i32 %both, %sum"""
    expected = np.where(X & 4, 0, 600 + X + np.where(X == 3, 1000, 300 + X))
    assert np.array_equal(computed(body, target, level), expected)


@every_build
def test_an_indexed_buffer(target, level):
    body = f"""{resource("b", "%in", 6, stride=12, flags=0x27000)}
      %r = call i32 @llvm.amdgcn.struct.ptr.buffer.load.i32(
        ptr addrspace(8) %b, i32 %x, i32 4, i32 0, i32 0)"""
    assert np.array_equal(computed(body, target, level), np.take_along_axis(X, 3 * X + 1, axis=1) * (X < 6))


def test_a_resource_with_no_format_is_refused():
    body = f"""{resource("b", "%in", 4, flags=0)}
      %r = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %b, i32 0, i32 0, i32 0)"""
    with pytest.raises(Unsupported, match="no data format"):
        computed(body, GFX950, 2)


@every_build
def test_a_table_points_into_its_own_runs_buffer(target, level):
    ir = """define amdgpu_kernel void @k(ptr addrspace(1) %table) {
      %lane = call i32 @llvm.amdgcn.workitem.id.x()
      %entry = getelementptr ptr, ptr addrspace(1) %table, i32 %lane
      %p = load ptr, ptr addrspace(1) %entry
      %x = load i32, ptr %p
      %y = add i32 %x, %lane
      store i32 %y, ptr %p
      ret void
    }"""
    table = replace(argument("table", [[8, 0, 4], [0, 4, 12]], np.uint64), pointee="data")
    data = replace(argument("data", [[10, 20, 30, 40], [50, 60, 70, 80]]), passed=False)
    execution = emulator.run(compiled(ir, target, level), "k", target, Launch(1, 3, (table, data)))
    assert words(execution, "data").tolist() == [[11, 22, 30, 40], [50, 61, 70, 82]]
    assert np.array_equal(execution.buffers["table"], table.data)


FUNCTIONS = """
@lds = internal addrspace(3) global [70 x i32] poison
@functions = addrspace(4) constant [2 x ptr] [ptr @triangle, ptr @"through memory"]

define i32 @triangle(i32 %n) noinline {
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %end, label %more
more:
  %kept = alloca i32, addrspace(5)
  store volatile i32 %n, ptr addrspace(5) %kept
  %less = sub i32 %n, 1
  %rest = call i32 @triangle(i32 %less)
  %again = load volatile i32, ptr addrspace(5) %kept
  %sum = add i32 %rest, %again
  ret i32 %sum
end:
  ret i32 0
}

define i32 @"through memory"(i32 %n) noinline {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) @lds, i32 %lane
  store volatile i32 %n, ptr addrspace(3) %own
  %same = load volatile i32, ptr addrspace(3) %own
  %square = mul i32 %same, %n
  ret i32 %square
}
"""


@every_build
def test_direct_recursive_and_indirect_calls(target, level):
    body = """
      %a = call i32 @"through memory"(i32 %x)
      %odd = and i32 %x, 1
      %at = getelementptr ptr, ptr addrspace(4) @functions, i32 %odd
      %f = load ptr, ptr addrspace(4) %at
      %b = call i32 %f(i32 %x)
      %r = add i32 %a, %b"""
    expected = X * X + np.where(X & 1, X * X, X * (X + 1) // 2)
    assert np.array_equal(computed(body, target, level, FUNCTIONS), expected)


@every_build
def test_each_run_has_its_own_global_variables(target, level):
    before = """
      @cells = addrspace(1) global [141 x i32] zeroinitializer
      @hidden = internal addrspace(1) global [140 x i32] zeroinitializer
      @five = addrspace(1) global i32 5
      @second = addrspace(1) global ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @cells, i32 1)
    """
    body = """
      %base = load ptr addrspace(1), ptr addrspace(1) @second
      %p = getelementptr i32, ptr addrspace(1) %base, i32 %id
      %q = getelementptr i32, ptr addrspace(1) @hidden, i32 %id
      %five = load i32, ptr addrspace(1) @five
      %zero = atomicrmw add ptr addrspace(1) %p, i32 %x monotonic
      %nought = atomicrmw add ptr addrspace(1) %q, i32 %five monotonic
      %a = load volatile i32, ptr addrspace(1) %p
      %b = load volatile i32, ptr addrspace(1) %q
      %r = mul i32 %a, %b"""
    assert np.array_equal(computed(body, target, level, before), 5 * X)


def test_a_function_that_is_only_declared_is_unsupported():
    with pytest.raises(Unsupported, match="does not define"):
        computed("%r = call i32 @elsewhere()", GFX950, 2, "declare i32 @elsewhere()\n")
