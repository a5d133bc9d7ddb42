"""Matrix instructions, on small integers so that no sum is rounded."""

from dataclasses import replace

import ml_dtypes
import numpy as np
import pytest

from fuzzer.devices import emulator
from fuzzer.errors import Unsupported
from tests.emulator.harness import (
    GFX90A,
    GFX950,
    compiled,
    every_cdna_build,
    in_out,
    intrinsic,
    kernel,
    module,
    words,
)


def product(name, factor, total, a, b, c, target, level, modifiers="i32 0, i32 0, i32 0"):
    """Each of `a`, `b` and `c` has a row for each lane."""
    ir = f"""define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
      %lane = call i32 @llvm.amdgcn.workitem.id.x()
      %p = getelementptr <{{{factor}, {factor}, {total}}}>, ptr addrspace(1) %in, i32 %lane
      %all = load <{{{factor}, {factor}, {total}}}>, ptr addrspace(1) %p, align 4
      %a = extractvalue <{{{factor}, {factor}, {total}}}> %all, 0
      %b = extractvalue <{{{factor}, {factor}, {total}}}> %all, 1
      %c = extractvalue <{{{factor}, {factor}, {total}}}> %all, 2
      %d = call {total} @llvm.amdgcn.mfma.{name}({factor} %a, {factor} %b, {total} %c, {modifiers})
      %q = getelementptr {total}, ptr addrspace(1) %out, i32 %lane
      store {total} %d, ptr addrspace(1) %q
      ret void
    }}"""
    inputs = np.hstack([np.ascontiguousarray(x).view(np.uint32) for x in (a, b, c)]).ravel()
    execution = emulator.run(
        compiled(ir, target, level), "k", target, in_out(inputs, c.nbytes // 4, lanes=64)
    )
    return words(execution).view(c.dtype).reshape(c.shape), execution.unverified


def small(*shape):
    return np.random.default_rng(shape).integers(-9, 9, (2, *shape))


@pytest.mark.parametrize(("target", "level"), [(GFX950, 2), (GFX90A, 0)])
def test_a_lane_holds_bands_of_four_rows_of_one_column(target, level):
    (a, b), (c, _) = small(32, 8), small(32, 32)

    def factor(x):
        return np.vstack(np.hsplit(x, 2)).astype(np.float16)

    def total(x):
        return x.reshape(4, 2, 4, 32).transpose(1, 3, 0, 2).reshape(64, 16).astype(np.float32)

    types = "f32.32x32x8f16", "<4 x half>", "<16 x float>"
    found, unverified = product(*types, factor(a), factor(b), total(c), target, level)
    assert np.array_equal(found, total(a @ b.T + c))
    assert unverified == {"matrix-rounding"}


def test_sixteen_blocks_of_integers_are_exact():
    (a, b), (c, _) = small(16, 4, 4), small(16, 4, 4) << 27

    def total(x):
        return x.swapaxes(1, 2).reshape(64, 4).astype(np.int32)

    operands = (
        "i32.4x4x4i8",
        "i32",
        "<4 x i32>",
        *(x.reshape(64, 4).astype(np.int8) for x in (a, b)),
        total(c),
    )
    found, unverified = product(*operands, GFX950, 2)
    assert np.array_equal(found, total(a @ b.swapaxes(1, 2) + c))
    assert not unverified
    for cbsz, abid in ((1, 1), (2, 2), (4, 13)):
        found, _ = product(*operands, GFX950, 2, f"i32 {cbsz}, i32 {abid}, i32 0")
        shared = a[abid :: 2**cbsz].repeat(2**cbsz, axis=0)
        assert np.array_equal(found, total(shared @ b.swapaxes(1, 2) + c))
    for blgp, quarters in enumerate(("0101", "2323", "1230", "0000", "1111", "2222", "3333"), 1):
        found, _ = product(*operands, GFX950, 2, f"i32 0, i32 0, i32 {blgp}")
        moved = np.vstack([np.vsplit(b, 4)[int(n)] for n in quarters])
        assert np.array_equal(found, total(a @ moved.swapaxes(1, 2) + c))
    with pytest.raises(Unsupported, match="modifier cbsz"):
        product(*operands, GFX950, 2, "i32 5, i32 0, i32 0")


def test_four_blocks_of_doubles_with_negations():
    (a, b), (c, _) = small(4, 4, 4), small(4, 4, 4) + 1
    factors = (("double", x.transpose(2, 0, 1).reshape(64, 1) * 1.0) for x in (a, b))
    addend = "double", c.swapaxes(0, 1).reshape(64, 1) * 1.0
    found = intrinsic(GFX950, "mfma.f64.4x4x4f64", "double", *factors, addend, "i32 0", "i32 0", "i32 6")
    assert np.array_equal(found.view(np.float64).reshape(4, 4, 4).swapaxes(0, 1), -a @ b.swapaxes(1, 2) - c)


def test_six_bit_factors_without_scales():
    codes = np.random.default_rng(0).integers(0, 64, (2, 16, 128), np.uint8)
    a, b = codes[0].view(ml_dtypes.float6_e2m3fn), codes[1].view(ml_dtypes.float6_e3m2fn)
    bits = np.unpackbits(codes[..., None], axis=3, count=6, bitorder="little").reshape(2, 16, 4, -1)
    factors = [
        ("<6 x i32>", np.packbits(x.swapaxes(0, 1).reshape(64, -1), 1, bitorder="little")) for x in bits
    ]
    rest = "<4 x float> zeroinitializer", "i32 2", "i32 3", *["i32 0"] * 4
    found = intrinsic(GFX950, "mfma.scale.f32.16x16x128.f8f6f4.v6i32.v6i32", "<4 x float>", *factors, *rest)
    expected = a.astype(np.float64) @ b.astype(np.float64).T
    assert np.array_equal(found.view(np.float32).reshape(4, 16, 4).swapaxes(1, 2).reshape(16, 16), expected)


@pytest.mark.parametrize(("mode", "expected"), [(0x3F0, 0x80000002), (0x8003F0, 0x7FFFFFFF)])
def test_fp16_overflow_mode_saturates_an_integer_product(mode, expected):
    text, inputs = "v_mfma_i32_4x4x4_16b_i8 v[4:7], v0, v0, v[4:7]", {"v0": 2, "v4": 0x7FFFFFFE}
    assert emulator.run_sequence(text, GFX950, inputs, ["v4"], mode).registers["v4"][0] == expected


TILE = "@lds = internal addrspace(3) global [132 x i32] poison, align 16\n"
X = np.random.default_rng(1).integers(0, 2**32, 64, np.uint32)


def staged(body, target, level):
    assembly = compiled(module(body, TILE), target, level)
    return words(emulator.run(assembly, "k", target, in_out(X, 64, lanes=64)))[0]


@every_cdna_build
@pytest.mark.parametrize("space", [1, 8])
def test_a_load_straight_into_lds(target, level, space):
    load = {
        1: """%back = getelementptr i32, ptr addrspace(1) %from, i32 -1
          call void @llvm.amdgcn.global.load.lds(
            ptr addrspace(1) %back, ptr addrspace(3) @lds, i32 4, i32 4, i32 0)""",
        8: """%b = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(
            ptr addrspace(1) %in, i16 0, i64 256, i32 u0x27000)
          %byte = mul i32 %lane, 4
          call void @llvm.amdgcn.raw.ptr.buffer.load.lds(
            ptr addrspace(8) %b, ptr addrspace(3) @lds, i32 4, i32 %byte, i32 0, i32 4, i32 0)""",
    }
    body = f"""{load[space]}
      %reversed = sub i32 64, %lane
      %at = getelementptr i32, ptr addrspace(3) @lds, i32 %reversed
      %r = load volatile i32, ptr addrspace(3) %at"""
    assert np.array_equal(staged(body, target, level)[::-1], X if space == 1 else [*X[1:], 0])


def test_a_transposing_read():
    body = """
      %own = getelementptr i32, ptr addrspace(3) @lds, i32 %lane
      store volatile i32 %x, ptr addrspace(3) %own
      %wrapped = and i32 %lane, 31
      %at = getelementptr i64, ptr addrspace(3) @lds, i32 %wrapped
      %column = call <4 x i16> @llvm.amdgcn.ds.read.tr16.b64.v4i16(ptr addrspace(3) %at)
      %third = extractelement <4 x i16> %column, i32 2
      %r = zext i16 %third to i32"""
    assert np.array_equal(staged(body, GFX950, 2)[:32], X.view(np.uint16).reshape(2, 4, 16)[:, 2].ravel())


@pytest.mark.parametrize(("width", "count"), [(4, 2), (6, 3), (8, 2)])
def test_transposing_reads_of_narrow_numbers(width, count):
    data = np.random.default_rng(width).integers(0, 2**32, (64, 4), np.uint32)
    body = f"""v_lshlrev_b32 v0, 4, v0
      global_load_dwordx4 v[4:7], v0, s[4:5]
      ds_write_b128 v0, v[4:7]
      ds_read_b{32 * count}_tr_b{width} v[4:{3 + count}], v0
      global_store_dwordx4 v0, v[4:7], s[6:7]"""
    launch = replace(in_out(data.ravel(), 256, lanes=64), lds_bytes=1024)
    found = words(emulator.run(kernel(body), "k", GFX950, launch)).reshape(64, 4)
    before, after = (
        np.unpackbits(x[:, :count].copy().view(np.uint8), bitorder="little") for x in (data, found)
    )
    assert np.array_equal(after.reshape(4, 16, -1, width), before.reshape(4, -1, 16, width).swapaxes(1, 2))
