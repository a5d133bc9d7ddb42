"""A code object, as text, runs as the text that was printed for it does."""

import struct
from random import Random

import numpy as np
import pytest

from fuzzer.devices import emulator
from fuzzer.devices.audit import audit
from fuzzer.devices.linker import find_linker, link
from fuzzer.disassembly import differences, disassembled
from fuzzer.errors import InputError, Unsupported
from fuzzer.generate import generate
from fuzzer.launch import Argument, Launch
from fuzzer.targets import find_target
from fuzzer.toolchains import LEVELS, Workarounds, open_toolchain
from fuzzer.toolchains.releases import Release

# A table, a variable behind the GOT, a table of functions, a direct call, a loop and a preloaded argument.
EVERY_REFERENCE = """
@first = internal addrspace(4) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@table = protected addrspace(4) constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]
@variable = addrspace(1) global [2 x i32] [i32 0, i32 500]
@functions = internal addrspace(4) constant [2 x ptr] [ptr @triple, ptr @"odd name"]

define internal i32 @triple(i32 %x) noinline {
  %r = mul i32 %x, 3
  ret i32 %r
}
define internal i32 @"odd name"(i32 %x) noinline {
  %r = add i32 %x, 7000
  ret i32 %r
}
define amdgpu_kernel void @k(ptr addrspace(1) inreg %out, i32 inreg %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %a.at = getelementptr i32, ptr addrspace(4) @first, i32 %i
  %a = load i32, ptr addrspace(4) %a.at
  %b.at = getelementptr i32, ptr addrspace(4) @table, i32 %i
  %b = load i32, ptr addrspace(4) %b.at
  %both = add i32 %a, %b
  %more = add i32 %sum, %both
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  %v = load volatile i32, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @variable, i32 1)
  %total = add i32 %more, %v
  %tripled = call i32 @triple(i32 %total)
  %odd = and i32 %n, 1
  %f.at = getelementptr ptr, ptr addrspace(4) @functions, i32 %odd
  %f = load ptr, ptr addrspace(4) %f.at
  %r = call i32 %f(i32 %tripled)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
"""
LAUNCH = Launch(
    1,
    1,
    (Argument("out", np.zeros((1, 4), np.uint8), True), Argument("n", np.uint8([[3, 0, 0, 0]]), False)),
)
TARGETS = ("gfx950", "gfx942", "gfx90a", "gfx1100", "gfx1201")


def built(toolchain, ir, name, level="O2"):
    job = ir, toolchain_target(toolchain, name), LEVELS[level]
    return toolchain.compile(*job).assembly, toolchain.encode(*job)


def toolchain_target(toolchain, name):
    return find_target(name).with_features(toolchain.workarounds.mattr)


def result(assembly, name):
    return emulator.run(assembly, "k", find_target(name), LAUNCH).buffers["out"].view(np.uint32).item()


def linked(image):
    try:
        return link(find_linker(), image)
    except InputError as reason:
        pytest.skip(str(reason))


@pytest.mark.parametrize("form", [bytes, linked], ids=["relocatable", "linked"])
@pytest.mark.parametrize("name", TARGETS)
def test_every_kind_of_reference_leads_where_it_did(setup, name, form):
    text, image = built(setup.toolchain, EVERY_REFERENCE, name)
    listing = disassembled(form(image))
    assert result(listing, name) == result(text, name) == (66 + 500) * 3 + 7000
    assert audit(listing, "k", find_target(name)) == []


@pytest.mark.parametrize(
    "workarounds",
    [Workarounds("+wavefrontsize64"), Workarounds(llc_args=("-amdgpu-s-branch-bits=4",))],
    ids=str,
)
def test_wide_waves_and_long_branches(workarounds):
    toolchain = open_toolchain("llvmlite", workarounds)
    try:
        text, image = built(toolchain, EVERY_REFERENCE, "gfx1100", "O0")
    finally:
        toolchain.close()
    assert ("&4294967295" in text) == bool(workarounds.llc_args)
    assert result(disassembled(image), "gfx1100") == 8698


@pytest.mark.skipif(not Release.named("rocm-7.2").is_installed, reason="no rocm-7.2")
def test_rocms_wheel_disassembles_too(setup, monkeypatch):
    monkeypatch.setenv("NANFUZZ_DISASSEMBLER", "rocm-7.2")
    _, image = built(setup.toolchain, EVERY_REFERENCE.replace("7000", "9000"), "gfx942")
    assert result(disassembled(image), "gfx942") == 10698


@pytest.mark.parametrize("name", TARGETS)
def test_generated_code_is_encoded_as_it_is_printed(setup, name):
    target = find_target(name)
    ir = setup.toolchain.dialect.print_module(generate(3, target=target).kernel, target)
    text, image = built(setup.toolchain, ir, name)
    assert differences(text, disassembled(image)) == []
    for old, new in (
        ("_b32_e32 v", "_b32_e32 v1"),
        ("kernarg_size ", "kernarg_size 1"),
        (".size:   ", ".size: 1"),
    ):
        assert len(differences(text.replace(old, new, 1), disassembled(image))) == 1


@pytest.mark.parametrize(
    ("source", "following", "operand"), [(255, 0x3C00, "0x3c00"), (242, 0xBF800000, "1.0")]
)
def test_an_inline_float_is_not_taken_for_the_literal_of_a_half(setup, source, following, operand):
    """The instruction that holds 7000 becomes `v_add_u16`, with a literal or with `s_nop 0` after it."""
    _, image = built(setup.toolchain, EVERY_REFERENCE, "gfx942")
    at = image.index(struct.pack("<I", 7000))
    changed = image[: at - 4] + struct.pack("<II", 0x26 << 25 | source, following) + image[at + 4 :]
    assert f"v_add_u16_e32 v0, {operand}, v0" in disassembled(changed)


@pytest.mark.parametrize(("op_sel", "count"), [(" op_sel:[0,0,1]", 0), (" op_sel:[0,0,0]", 1), ("", 1)])
def test_the_mark_of_a_high_half_is_a_difference_unless_op_sel_says_the_same(op_sel, count):
    plain, marked = (
        f"k:\nv_cvt_pk_bf8_f32 {operands}\n.Lfunc_end0:"
        for operands in (f"v0, v1, v2{op_sel}", "v0.h, v1, v2")
    )
    assert len(differences(plain, marked)) == count


def test_the_padding_before_a_loop_is_no_difference():
    def listing(*code):
        return "\n".join(("k:", *code, "s_cbranch_scc1 .Lloop", ".Lfunc_end0:"))

    text = listing("s_nop 0", ".Lloop:", "v_nop")
    assert differences(text, listing("s_nop 0", "s_nop 0", "s_nop 0", ".Lloop:", "v_nop")) == []
    assert differences(text, listing(".Lloop:", "v_nop"))
    assert differences(text, listing("s_nop 0", "v_nop", ".Lloop:"))


def test_a_damaged_file_is_refused_or_read(setup):
    _, image = built(setup.toolchain, EVERY_REFERENCE, "gfx942")
    rng, reasons = Random(0), set()
    damaged = [image[:100], b"text", image[:18] + b"\x3e\0" + image[20:]]
    for _ in range(30):
        damaged.append(bytearray(image))
        for _ in range(12):
            damaged[-1][rng.randrange(len(image))] = rng.getrandbits(8)
    for each in damaged:
        try:
            disassembled(bytes(each))
        except Unsupported as reason:
            reasons.add(str(reason).removeprefix("the code object is "))
    assert reasons >= {"damaged", "truncated", "not an ELF file", "not for an AMD GPU"}
