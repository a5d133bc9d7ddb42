"""RDNA's matrix instructions in both sizes of wave, with the layouts written out as reshapes."""

import ml_dtypes
import numpy as np
import pytest

from fuzzer.devices import emulator
from fuzzer.errors import Unsupported
from tests.emulator.harness import GFX1100, GFX1201, WIDE_GFX1100, WIDE_GFX1201, in_out, kernel, words

every_rdna = pytest.mark.parametrize("target", [GFX1100, WIDE_GFX1100, GFX1201, WIDE_GFX1201], ids=repr)
A, B, C = np.random.default_rng(0).integers(-4, 4, (3, 16, 16))
"""B is transposed."""


def is_gfx11(target):
    return target.name == "gfx1100"


def factor(target, x, nibbles=False):
    """A row of dwords for each lane."""
    if nibbles:
        x = (x[:, ::2] & 15 | x[:, 1::2] << 4).astype(np.uint8)
    dwords, groups = x.view(np.uint32), target.wave_size // 16
    if is_gfx11(target):
        return np.tile(dwords, (groups, 1))
    parts = np.hsplit(dwords, min(groups, dwords.shape[1]))
    return np.vstack(parts + [np.full_like(parts[0], 0x11111111)] * (groups - len(parts)))


def total(target, x):
    """A row of numbers for each lane."""
    if is_gfx11(target):
        return np.ascontiguousarray(x.reshape(-1, target.wave_size).T)
    bands = np.vsplit(x, 2) if target.wave_size == 32 else [np.vsplit(x, 4)[n] for n in (0, 2, 1, 3)]
    return np.ascontiguousarray(np.hstack(bands).T)


def multiply(target, name, a, b, c, modifiers=""):
    operands = [each.view(np.uint32) for each in (a, b, c)]
    data = np.hstack([np.pad(each, ((0, 0), (0, 8 - each.shape[1]))) for each in operands])
    ranges = [f"v[{8 * n}:{8 * n + each.shape[1] - 1}]" for n, each in enumerate(operands, 1)]
    lines = ["v_mul_u32_u24 v0, 96, v0"]
    lines += [f"global_load_b128 v[{8 + n}:{11 + n}], v0, s[4:5] offset:{4 * n}" for n in range(0, 24, 4)]
    lines += [f"v_wmma_{name} {', '.join([ranges[2], *ranges])} {modifiers}".strip()]
    lines += [f"global_store_b128 v0, v[{24 + n}:{27 + n}], s[6:7] offset:{4 * n}" for n in (0, 4)]
    assembly = kernel("\n".join(lines)).replace("s_load_dwordx4", "s_load_b128")
    found = words(emulator.run(assembly, "k", target, in_out(data.ravel(), data.size, lanes=len(data))))
    return found.reshape(data.shape)[:, : operands[2].shape[1]].copy().view(c.dtype)


@every_rdna
@pytest.mark.parametrize(
    ("modifiers", "expected"),
    [
        ("", A @ B.T + C),
        ("neg_lo:[1,0,1] neg_hi:[1,0,0]", -A @ B.T - C),
        ("neg_lo:[0,1,1] neg_hi:[0,0,1]", A @ (B * ([-1, 1] * 8)).T - abs(C)),
    ],
    ids=["plain", "negated", "low halves and abs"],
)
def test_halves_into_singles(target, modifiers, expected):
    a, b = (factor(target, x.astype(np.float16)) for x in (A, B))
    found = multiply(target, "f32_16x16x16_f16", a, b, total(target, C.astype(np.float32)), modifiers)
    assert np.array_equal(found, total(target, expected))


@every_rdna
@pytest.mark.parametrize(("name", "dtype"), [("f16", np.float16), ("bf16", ml_dtypes.bfloat16)])
def test_results_of_sixteen_bits(target, name, dtype):
    a, b = (factor(target, x.astype(dtype)) for x in (A, B))
    c, expected = (total(target, x.astype(dtype)) for x in (C, A @ B.T + C))
    name = f"{name}_16x16x16_{name}"
    if not is_gfx11(target):
        assert np.array_equal(multiply(target, name, a, b, c), expected)
        return
    for high, modifiers in enumerate(("", "op_sel:[0,0,1]")):
        found = multiply(target, name, a, b, c.repeat(2, axis=1), modifiers)
        assert np.array_equal(found[:, high::2], expected)
        assert np.array_equal(found[:, 1 - high :: 2], c)


@every_rdna
@pytest.mark.parametrize("width", [8, 4])
def test_integers_are_signed_by_neg_and_saturated_by_clamp(target, width):
    a, b = (factor(target, x.astype(np.int8), nibbles=width == 4) for x in (A, B))
    near = np.where(C < 0, -(2**31), 2**31 - 1)
    exact, c = A @ (B % 2**width).T + near, total(target, near.astype(np.int32))
    for clamp, expected in (("", exact.astype(np.int32)), (" clamp", exact.clip(-(2**31), 2**31 - 1))):
        found = multiply(target, f"i32_16x16x16_iu{width}", a, b, c, f"neg_lo:[1,0,0]{clamp}")
        assert np.array_equal(found, total(target, expected))


@pytest.mark.parametrize("target", [GFX1201, WIDE_GFX1201], ids=repr)
def test_what_gfx12_adds(target):
    a, b = factor(target, A.astype(ml_dtypes.float8_e4m3fn)), factor(target, B.astype(ml_dtypes.float8_e5m2))
    found = multiply(target, "f32_16x16x16_fp8_bf8", a, b, total(target, C.astype(np.float32)))
    assert np.array_equal(found, total(target, A @ B.T + C))
    left, right = np.hstack([A, C]), np.hstack([B, A])
    a, b = (factor(target, x, nibbles=True) for x in (left, right))
    found = multiply(target, "i32_16x16x32_iu4", a, b, total(target, C.astype(np.int32)), "neg_lo:[1,1,0]")
    assert np.array_equal(found, total(target, left @ right.T + C))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("f32_16x16x16_f16 v[0:3], v[8:9], v[8:9], 0", "for 64 lanes in a wave of 32"),
        ("f32_16x16x16_f16 v[0:7], v[8:15], v[8:15], 0", r"operand v\[8:15\]"),
        ("f32_16x16x16_f16 v[0:7], v[8:11], v[8:11], 0 clamp", "modifier clamp"),
        ("f32_16x16x16_fp8_fp8 v[0:7], v[8:9], v[8:9], 0 neg_lo:[1,0,0]", "modifier neg"),
    ],
)
def test_a_malformed_instruction_is_refused(text, message):
    with pytest.raises(Unsupported, match=message):
        emulator.run_sequence(f"v_wmma_{text}", GFX1201, {}, [])
