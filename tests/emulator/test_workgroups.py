"""LDS, barriers and atomics, as LLVM compiles them."""

import re
from dataclasses import replace

import numpy as np
import pytest

from fuzzer.devices import emulator
from fuzzer.devices.emulator import machine
from fuzzer.errors import DeviceFault, InputError
from tests.emulator.harness import (
    GFX90A,
    GFX942,
    GFX950,
    compiled,
    every_build,
    in_out,
    kernel,
    module,
    words,
)

LDS = "@lds = internal addrspace(3) global [1024 x i32] poison, align 16\n"
BARRIER = """
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
"""
OWN = "%own = getelementptr i32, ptr addrspace(3) @lds, i32 %lane\n"


def sample(groups, lanes, below=2**32):
    return np.random.default_rng(1).integers(0, below, (2, groups, lanes), np.uint32)


def results(assembly, target, x, lds_bytes=0):
    runs, groups, lanes = x.shape
    launch = replace(in_out(x.reshape(runs, -1), groups * lanes, groups, lanes), lds_bytes=lds_bytes)
    return words(emulator.run(assembly, "k", target, launch)).reshape(x.shape)


def computed(body, target, level, x, before=LDS, **options):
    return results(compiled(module(body, before), target, level), target, x, **options)


ROTATION = f"""{OWN}
  %next = add i32 %lane, 70
  %other = urem i32 %next, %size
  %theirs = getelementptr i32, ptr addrspace(3) @lds, i32 %other
  br label %loop
loop:
  %v = phi i32 [%x, %entry], [%r, %loop]
  %n = phi i32 [0, %entry], [%count, %loop]
  store i32 %v, ptr addrspace(3) %own
  {BARRIER}
  %r = load i32, ptr addrspace(3) %theirs
  {BARRIER}
  %count = add i32 %n, 1
  %again = icmp ule i32 %count, %group
  br i1 %again, label %loop, label %exit
exit:"""


def rotated(x):
    return np.stack([np.roll(x[:, group], -70 * (group + 1), axis=1) for group in range(x.shape[1])], axis=1)


@every_build
def test_workgroups_pass_different_numbers_of_barriers(target, level):
    x = sample(4, 200)
    assert np.array_equal(computed(ROTATION, target, level, x), rotated(x))


@pytest.mark.parametrize("level", [0, 2])
@pytest.mark.parametrize("missing", [0, 1])
def test_a_missing_barrier_shows(level, missing):
    x, assembly = sample(2, 200), compiled(module(ROTATION, LDS), GFX950, level)
    at = list(re.finditer("s_barrier", assembly))[missing]
    damaged = assembly[: at.start()] + assembly[at.end() :]
    assert not np.array_equal(results(damaged, GFX950, x), rotated(x))


@pytest.mark.parametrize("writer", [0, 127])
def test_a_missing_barrier_shows_in_one_workgroup_whichever_wave_writes(writer):
    body = f"""
      v_mov_b32 v2, 0
      v_cmpx_eq_u32 vcc, {writer}, v0
      ds_write_b32 v2, v2
      s_mov_b64 exec, -1
      s_barrier
      ds_read_b32 v1, v2
      v_lshlrev_b32 v0, 2, v0
      global_store_dword v0, v1, s[6:7]"""
    x = sample(1, 128)
    assert not results(kernel(body), GFX950, x, lds_bytes=4).any()
    assert results(kernel(body.replace("s_barrier", "")), GFX950, x, lds_bytes=4).any()


@every_build
def test_waves_that_ended_do_not_count_and_equal_stores_may_race(target, level):
    body = f"""
      store volatile i32 %group, ptr addrspace(3) @lds
      %late = icmp uge i32 %lane, 128
      br i1 %late, label %end, label %stay
    stay:
      {BARRIER}
      %seen = load i32, ptr addrspace(3) @lds
      br label %end
    end:
      %r = phi i32 [9, %entry], [%seen, %stay]"""
    expected = np.where(np.arange(256) < 128, np.arange(3)[:, None], 9)
    assert (computed(body, target, level, sample(3, 256)) == expected).all()


SPIN = """
      s_mov_b64 s[8:9], exec
      v_mov_b32 v2, 0
      v_readfirstlane_b32 s10, v0
      s_cmp_eq_u32 s10, 0
      s_cbranch_scc0 .Lsetter
    .Lspin:
      global_load_dword v1, v2, s[6:7] sc1
      v_cmp_eq_u32 vcc, 0, v1
      s_cbranch_vccnz .Lspin
      s_endpgm
    .Lsetter:
      {}
      v_mov_b32 v1, 5
      global_store_dword v2, v1, s[6:7]"""


def test_a_wave_may_spin_until_another_stores_but_not_across_a_barrier(monkeypatch):
    monkeypatch.setattr(machine, "VISIT_LIMIT", 10_000)
    assert results(kernel(SPIN.format("")), GFX950, sample(1, 128))[0, 0, 0] == 5
    with pytest.raises(DeviceFault, match="did not end"):
        results(kernel(SPIN.format("s_barrier")), GFX950, sample(1, 128))


@every_build
def test_every_width_of_lds_access(target, level):
    body = f"""
      %first.byte = mul i32 %lane, 32
      %p = getelementptr i8, ptr addrspace(3) @lds, i32 %first.byte
      %one = insertelement <4 x i32> poison, i32 %x, i32 0
      %all = shufflevector <4 x i32> %one, <4 x i32> poison, <4 x i32> zeroinitializer
      %four = mul <4 x i32> %all, <i32 1, i32 3, i32 5, i32 7>
      store <4 x i32> %four, ptr addrspace(3) %p, align 16
      %upper = getelementptr i8, ptr addrspace(3) %p, i32 16
      store <4 x i32> %all, ptr addrspace(3) %upper, align 4
      {BARRIER}
      %high = lshr i32 %x, 16
      %short = trunc i32 %high to i16
      store i16 %short, ptr addrspace(3) %upper
      {BARRIER}"""
    loads = [(1, "i8", 1), (3, "i8", 1), (6, "i16", 2), (5, "i32", 1), (8, "i64", 8), (12, "i64", 4)]
    loads += [(0, "i96", 16), (8, "i128", 8), (16, "i128", 16)]
    x = sample(2, 100)
    memory = np.stack([x, 3 * x, 5 * x, 7 * x, x & 0xFFFF0000 | x >> 16, x, x, x], axis=-1).view(np.uint8)
    expected, total = np.zeros_like(x), "0"
    for n, (offset, kind, align) in enumerate(loads):
        size = int(kind[1:]) // 8
        body += f"""
          %at{n} = getelementptr i8, ptr addrspace(3) %p, i32 {offset}
          %v{n} = load {kind}, ptr addrspace(3) %at{n}, align {align}
          %wide{n} = sext {kind} %v{n} to i160
          %words{n} = bitcast i160 %wide{n} to <5 x i32>
          %weighted{n} = mul <5 x i32> %words{n}, <i32 1, i32 3, i32 9, i32 27, i32 81>
          %sum{n} = call i32 @llvm.vector.reduce.add.v5i32(<5 x i32> %weighted{n})
          %total{n} = xor i32 {total}, %sum{n}"""
        total, value = f"%total{n}", memory[..., offset : offset + size]
        wide = np.concatenate([value, ((value[..., -1:] >> 7) * 255).repeat(20 - size, -1)], -1)
        expected ^= (wide.view(np.uint32) * 3 ** np.arange(5, dtype=np.uint32)).sum(-1, dtype=np.uint32)
    assert np.array_equal(computed(f"{body}\n%r = add i32 {total}, 0", target, level, x), expected)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("ds_write2st64_b32 v2, v3, v4 offset1:1\nds_read_b32 v1, v2 offset:256", 0x55667788),
        ("ds_write2_b64 v2, v[2:3], v[4:5] offset0:32\nds_read2st64_b32 v[0:1], v2 offset0:1", 0x55667788),
        ("ds_write_b8_d16_hi v2, v3\nds_read_i8_d16_hi v4, v2\nv_mov_b32 v1, v4", 0xFF827788),
        ("ds_write_b16 v2, v3\nds_read_u16_d16 v4, v2\nv_mov_b32 v1, v4", 0x55663344),
        ("ds_write_b32 v2, v3\nv_mov_b32 v2, -8\nds_read_b32 v1, v2 offset:8", 0x11823344),
        ("ds_read_b32 v1, v2 offset:508", 0xDEADBEEF),
        ("ds_write_b32 v2, v3 offset:512\nds_read_b32 v1, v2 offset:512", 0),
        ("ds_write_b64 v2, v[4:5] offset:508\nds_read_b32 v1, v2 offset:508", 0x55667788),
        ("ds_write_b32 v2, v4\nds_rsub_u32 v2, v2\nds_read_b32 v1, v2", -0x55667788 % 2**32),
        ("ds_write_b32 v2, v4\nds_mskor_b32 v2, v4, v3\nds_wrxchg_rtn_b32 v1, v2, v2", 0x11823344),
    ],
)
def test_lds_instructions_and_the_end_of_the_allocation(lines, expected):
    start = "v_mov_b32 v2, 0\nv_mov_b32 v3, 0x11823344\nv_mov_b32 v4, 0x55667788"
    end = "v_lshlrev_b32 v0, 2, s2\nglobal_store_dword v0, v1, s[6:7]"
    assert (
        results(kernel(f"{start}\n{lines}\n{end}"), GFX942, sample(2, 1), lds_bytes=300) == expected
    ).all()


@every_build
def test_dynamic_lds_follows_the_static_and_flat_pointers_reach_it(target, level):
    body = f"""{OWN}
      %dynamic = getelementptr i32, ptr addrspace(3) @more, i32 %lane
      store i32 7, ptr addrspace(3) %dynamic
      store i32 1, ptr addrspace(3) %own
      %local = addrspacecast ptr addrspace(3) %dynamic to ptr
      %global = addrspacecast ptr addrspace(1) %to to ptr
      %odd = trunc i32 %x to i1
      %either = select i1 %odd, ptr %local, ptr %global
      %old = atomicrmw volatile add ptr %either, i32 %x monotonic
      %new = load volatile i32, ptr %either
      %kept = load volatile i32, ptr addrspace(3) %own
      %r = add i32 %new, %kept"""
    x, before = sample(3, 130), LDS + "@more = external addrspace(3) global [0 x i32]\n"
    assert np.array_equal(computed(body, target, level, x, before, lds_bytes=520), x + 1 + x % 2 * 7)


def test_more_lds_than_the_gpu_has_is_refused():
    results(kernel(""), GFX950, sample(1, 1), lds_bytes=70_000)
    with pytest.raises(InputError, match="65536 bytes of LDS, not 70000"):
        results(kernel(""), GFX90A, sample(1, 1), lds_bytes=70_000)


def signed(value, width):
    return value - (value >> width - 1 << width)


UPDATES = {
    "xchg": lambda old, x, width: x,
    "add": lambda old, x, width: old + x,
    "sub": lambda old, x, width: old - x,
    "and": lambda old, x, width: old & x,
    "nand": lambda old, x, width: ~(old & x),
    "or": lambda old, x, width: old | x,
    "xor": lambda old, x, width: old ^ x,
    "min": lambda old, x, width: min(signed(old, width), signed(x, width)),
    "max": lambda old, x, width: max(signed(old, width), signed(x, width)),
    "umin": lambda old, x, width: min(old, x),
    "umax": lambda old, x, width: max(old, x),
    "uinc_wrap": lambda old, x, width: 0 if old >= x else old + 1,
    "udec_wrap": lambda old, x, width: x if old == 0 or old > x else old - 1,
}


def serialises(update, width, start, end, steps):
    """Whether the (found, operand) pairs are the edges of one path from `start` to `end`, as counts."""
    left = [update(found, operand, width) % 2**width for found, operand in steps]
    return sorted([start, *left]) == sorted([end, *(found for found, _ in steps)])


@pytest.mark.parametrize(
    ("space", "width", "spread", "target", "level"),
    [
        (3, 32, 3, GFX950, 2),
        (3, 64, 3, GFX90A, 0),
        (3, 32, 0, GFX942, 2),
        (1, 32, 3, GFX90A, 2),
        (1, 64, 0, GFX950, 2),
        (0, 64, 3, GFX942, 0),
        (1, 16, 3, GFX942, 2),
    ],
)
def test_atomics_take_effect_one_lane_at_a_time(space, width, spread, target, level):
    """Each lane updates one of four cells for each operation, or with no spread the same one."""
    t, lanes, count = f"i{width}", 70, len(UPDATES)
    ptr = f"ptr addrspace({space})"
    memory = {3: "@lds", 1: "%out", 0: "addrspacecast (ptr addrspace(3) @lds to ptr)"}[space]
    ir = f"""{LDS}define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
      %lane = call i32 @llvm.amdgcn.workitem.id.x()
      %from = getelementptr {t}, ptr addrspace(1) %in, i32 %lane
      %x = load {t}, ptr addrspace(1) %from
      %own = getelementptr {t}, {ptr} {memory}, i32 %lane
      store {t} %x, {ptr} %own
      {BARRIER}
      %cell = and i32 %lane, {spread}
      %cells = getelementptr {t}, {ptr} {memory}, i32 %cell
      %to = getelementptr {t}, ptr addrspace(1) %out, i32 %lane"""
    for n, name in enumerate(UPDATES):
        ir += f"""
          %at{n} = getelementptr {t}, {ptr} %cells, i32 {4 * n}
          %old{n} = atomicrmw {name} {ptr} %at{n}, {t} %x syncscope("agent") seq_cst
          %to{n} = getelementptr {t}, ptr addrspace(1) %to, i32 {(n + 1) * lanes}
          store {t} %old{n}, ptr addrspace(1) %to{n}"""
    ir += f"{BARRIER}%end = load {t}, {ptr} %own\nstore {t} %end, ptr addrspace(1) %to\nret void\n}}"
    dtype = np.dtype(f"u{width // 8}")
    inputs = np.random.default_rng(2).integers(0, 2**width, (2, lanes), dtype)
    inputs[1] %= 5
    launch = in_out(inputs.view(np.uint32), (count + 1) * lanes * width // 32, lanes=lanes)
    out = words(emulator.run(compiled(ir, target, level), "k", target, launch)).view(dtype)
    for x, (final, *found) in zip(inputs.tolist(), out.reshape(2, -1, lanes).tolist(), strict=True):
        for n, (name, update) in enumerate(UPDATES.items()):
            for cell in range(spread + 1):
                steps = list(zip(found[n], x, strict=True))[cell :: spread + 1]
                assert serialises(update, width, x[4 * n + cell], final[4 * n + cell], steps), name


@every_build
def test_a_histogram_in_each_workgroup(target, level):
    body = f"""{OWN}
      store i32 0, ptr addrspace(3) %own
      {BARRIER}
      %bin = getelementptr i32, ptr addrspace(3) @lds, i32 %x
      %unused = atomicrmw add ptr addrspace(3) %bin, i32 1 monotonic
      {BARRIER}
      %r = load i32, ptr addrspace(3) %own"""
    x = sample(5, 256, below=40)
    expected = np.apply_along_axis(np.bincount, 2, x, minlength=256)
    assert np.array_equal(computed(body, target, level, x), expected)


def test_a_misaligned_atomic_faults():
    with pytest.raises(DeviceFault, match="misaligned"):
        results(kernel("global_atomic_add v0, v0, s[6:7] offset:2"), GFX950, sample(2, 1))


@pytest.mark.parametrize(("target", "level"), [(GFX950, 2), (GFX942, 0)])
@pytest.mark.parametrize("kind", ["float", "double", "<2 x half>"])
def test_float_atomics_add(kind, target, level):
    integer, first = ("<2 x i32>", "%both") if kind.startswith("<") else ("i32", "%x")
    last = (
        "mul i32 %total, 2" if first == "%x" else "call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %total)"
    )
    body = f"""
      %one = insertelement <2 x i32> poison, i32 %x, i32 0
      %both = insertelement <2 x i32> %one, i32 %x, i32 1
      %f = uitofp {integer} {first} to {kind}
      store {kind} zeroinitializer, ptr addrspace(3) @lds
      {BARRIER}
      %old = atomicrmw fadd ptr addrspace(3) @lds, {kind} %f monotonic
      {BARRIER}
      %sum = load {kind}, ptr addrspace(3) @lds
      %total = fptoui {kind} %sum to {integer}
      %r = {last}"""
    x = sample(2, 100, below=9)
    assert (computed(body, target, level, x) == 2 * x.sum(axis=2, keepdims=True)).all()
