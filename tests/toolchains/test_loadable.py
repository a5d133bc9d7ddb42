"""Code for a GPU is of a version that every runtime reads, and asks for no service of the host."""

import re

import pytest

from fuzzer.devices.code_object import read_header
from fuzzer.targets import TARGETS
from fuzzer.toolchains import LEVELS
from tests.toolchains.installed import NEGATED

GFX90A = TARGETS["gfx90a"]
AWKWARD = """; define amdgpu_kernel void @comment(
@text = addrspace(4) constant [2 x i8] c";("
define protected amdgpu_kernel void @"k("(ptr addrspace(1) %out, ; )
    i32 %x) local_unnamed_addr addrspace(0) #0 align 256 {
  store i32 %x, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @second() { ret void }
attributes #0 = { nounwind }
"""
FLAGS = [
    "",
    "!llvm.module.flags = !{}",
    '!llvm.module.flags = !{!7}\n!7 = !{i32 1, !"wchar_size", i32 4}',
    '!llvm.module.flags = !{!0}\n!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}',
]


def instructions(code):
    return re.findall(r"(?m)^\s+[a-z]\w+_\w+ .*", code.assembly.partition(".amdhsa_kernel")[0])


def check(code):
    assert read_header(code.object_code).version <= 5
    assert not re.search(b"hidden_hostcall_buffer|hidden_heap_v1", code.object_code)


@pytest.mark.parametrize("level", ["O0", "O2"])
def test_every_toolchain_gives_the_same_instructions(each, level):
    code = each.compile(NEGATED, GFX90A, LEVELS[level], object_code=True)
    check(code)
    assert instructions(code) == instructions(each.compile(NEGATED, GFX90A, LEVELS[level])) != []


@pytest.mark.parametrize("flags", FLAGS)
def test_however_the_module_is_written(setup, flags):
    check(setup.toolchain.compile(AWKWARD + flags, GFX90A, LEVELS["O0"], object_code=True))
