"""Conversions to and from FP8 and MX. LLVM spells the instructions, and ml_dtypes has the numbers."""

import ml_dtypes
import numpy as np
import pytest

from fuzzer.devices import emulator
from fuzzer.errors import Unsupported
from tests.emulator.harness import GFX90A, GFX942, GFX950, GFX1201, intrinsic
from tests.floats.test_small import DTYPES, cast

OLD, SATURATING, INF, NAN = 0xAABBCCDD, 0x8003F0, float("inf"), float("nan")
WIDE = {"f32": ("float", np.float32), "f16": ("half", np.float16), "bf16": ("bfloat", ml_dtypes.bfloat16)}
FP8 = [(target, name) for target in (GFX942, GFX950, GFX1201) for name in ("fp8", "bf8")]
RANDOM = np.random.default_rng(0)
WORDS = RANDOM.integers(0, 2**32, (256, 1), np.uint32)


def dtype_of(target, name):
    return DTYPES[target.small_formats[name]]


def same(found, expected):
    """As numbers, with the signs of zeros."""
    a, b = cast(found, np.float32), cast(expected, np.float32)
    return np.array_equal(a, b, equal_nan=True) and np.array_equal(
        np.signbit(a[a == 0]), np.signbit(b[b == 0])
    )


def unpacked(data, width):
    bits = np.unpackbits(data.view(np.uint8), axis=1, bitorder="little").reshape(len(data), -1, width)
    return np.packbits(bits, axis=2, bitorder="little")[..., 0]


def numbers(dtype, count):
    return (RANDOM.standard_normal((256, count)) * 2.0 ** RANDOM.integers(-4, 4, (256, 1))).astype(dtype)


SCALES = (2.0 ** RANDOM.integers(-3, 4, (256, 1))).astype(np.float32)
SCALE = "float", -1.5 * SCALES
"""Only its exponent counts."""


@pytest.mark.parametrize(("target", "name"), FP8)
def test_every_half_and_bfloat_is_narrowed(target, name):
    every = np.arange(1 << 16, dtype=np.uint16)
    a, b = cast(every.view(np.float16), np.float32), cast(every.view(ml_dtypes.bfloat16), np.float32)
    inputs = {"v0": a.view(np.uint32), "v1": b.view(np.uint32) ^ 1 << 31, "v2": OLD}
    found = emulator.run_sequence(f"v_cvt_pk_{name}_f32 v2, v0, -v1", target, inputs, ["v2"]).registers["v2"]
    dtype = dtype_of(target, name)
    assert same(found.astype(np.uint16).view(dtype).reshape(-1, 2), cast(np.stack([a, b], axis=1), dtype))
    assert (found >> 16 == OLD >> 16).all()


@pytest.mark.parametrize(("target", "name"), FP8)
def test_every_byte_is_widened_from_each_position(target, name):
    data = (np.arange(256)[:, None] + [0, 1, 2, 3]).astype(np.uint8)
    expected = data.view(dtype_of(target, name))
    for byte in range(4):
        found = intrinsic(target, f"cvt.f32.{name}", "float", ("i32", data), f"i32 {byte}")
        assert same(found.view(np.float32), expected[:, byte : byte + 1])
    for half in range(2):
        found = intrinsic(target, f"cvt.pk.f32.{name}", "<2 x float>", ("i32", data), f"i1 {half}")
        assert same(found.view(np.float32), expected[:, 2 * half : 2 * half + 2])


@pytest.mark.parametrize(
    ("target", "name", "plain", "saturated"),
    [
        (GFX942, "fp8", [0x80, 0x80, 0x80], [0xFF, 0x7F, 0x80]),
        (GFX942, "bf8", [0x80, 0x80, 0x80], [0xFF, 0x7F, 0x80]),
        (GFX950, "fp8", [0xFF, 0x7F, 0xFF], [0xFE, 0x7E, 0xFF]),
        (GFX950, "bf8", [0xFC, 0x7C, 0xFE], [0xFB, 0x7B, 0xFE]),
        (GFX1201, "fp8", [0xFF, 0x7F, 0xFF], [0xFE, 0x7F, 0xFF]),
        (GFX1201, "bf8", [0xFC, 0x7C, 0xFE], [0xFB, 0x7C, 0xFE]),
    ],
)
def test_overflows_infinities_and_nans(target, name, plain, saturated):
    inputs = {"v0": np.float32([-1e9, INF, NAN]).view(np.uint32), "v2": 0}
    for mode, expected in ((0x3F0, plain), (SATURATING, saturated)):
        found = emulator.run_sequence(f"v_cvt_pk_{name}_f32 v2, v0, 0", target, inputs, ["v2"], mode)
        assert found.registers["v2"].tolist() == expected


def test_fp16_overflow_mode_saturates_halves_on_cdna():
    inputs = {"v0": np.float32([-1e9, INF]).view(np.uint32)}
    found = emulator.run_sequence("v_cvt_f16_f32 v2, v0", GFX90A, inputs, ["v2"], SATURATING)
    assert found.registers["v2"].tolist() == [0xFBFF, 0x7C00]


SEEDS = "i32", np.arange(256, dtype=np.uint32)[:, None] << 24


@pytest.mark.parametrize(("target", "name"), FP8)
@pytest.mark.parametrize("byte", [1, 2])
def test_stochastic_rounding_averages_to_the_value(target, name, byte):
    value = np.full((256, 1), -2 + 2**-7, np.float32)  # some results carry into the exponent
    found = intrinsic(
        target, f"cvt.sr.{name}.f32", "i32", ("float", value), SEEDS, ("i32", WORDS), f"i32 {byte}"
    )
    assert cast(found[:, byte].view(dtype_of(target, name)), np.float64).mean() == value[0, 0]
    assert np.array_equal(np.delete(found, byte, axis=1), np.delete(WORDS.view(np.uint8), byte, axis=1))


@pytest.mark.parametrize("wide", ["f16", "bf16"])
def test_stochastic_rounding_to_sixteen_bits(wide):
    (element, dtype), value = WIDE[wide], np.full((256, 1), 2 - 2**-13, np.float32)
    pair = f"<2 x {element}>"
    found = intrinsic(GFX950, f"cvt.sr.{wide}.f32", pair, (pair, WORDS), ("float", value), SEEDS, "i1 1")
    assert cast(found.view(dtype)[:, 1], np.float64).mean() == value[0, 0]
    assert np.array_equal(found[:, :2], WORDS.view(np.uint8)[:, :2])


@pytest.mark.parametrize("wide", WIDE)
@pytest.mark.parametrize("name", GFX950.small_formats)
def test_scaled_conversions(name, wide):
    (element, dtype), narrow, width = WIDE[wide], dtype_of(GFX950, name), GFX950.small_formats[name].width
    count, pack, packed = (32, "pk32", "<6 x i32>") if width == 6 else (2, "pk", "i32")
    vector, values = f"<{count} x {element}>", numbers(dtype, count)
    data = np.tile(WORDS * 77, 6) + np.arange(6, dtype=np.uint32) if width == 6 else WORDS
    position = {8: ["i1 1"], 6: [], 4: ["i32 2"]}[width]
    chosen = {8: slice(2, 4), 6: slice(32), 4: slice(4, 6)}[width]

    found = intrinsic(GFX950, f"cvt.scalef32.{pack}.{wide}.{name}", vector, (packed, data), SCALE, *position)
    expected = cast(unpacked(data, width)[:, chosen].view(narrow), np.float32) * SCALES
    assert same(found.view(dtype), cast(expected, dtype))

    packed = "<2 x i16>" if width == 8 else packed
    old, sources = [] if width == 6 else [(packed, data)], [(vector, values)]
    if wide == "f32":
        pack, half = ("2xpk16", "<16 x float>") if width == 6 else ("pk", "float")
        sources = [(half, values[:, ::2]), (half, values[:, 1::2])]
    found = intrinsic(GFX950, f"cvt.scalef32.{pack}.{name}.{wide}", packed, *old, *sources, SCALE, *position)
    expected = unpacked(data, width)
    expected[:, chosen] = cast(cast(values, np.float32) / SCALES, narrow).view(np.uint8)
    assert np.array_equal(unpacked(found, width), expected)


def test_a_scaled_conversion_of_one_byte_keeps_the_other_half():
    pair = "<2 x half>"
    found = intrinsic(
        GFX950, "cvt.scalef32.f16.fp8", pair, (pair, WORDS), ("i32", WORDS), SCALE, "i32 2", "i1 1"
    )
    expected = cast(WORDS.view(ml_dtypes.float8_e4m3fn)[:, 2:3], np.float32) * SCALES
    assert same(found.view(np.float16)[:, 1:], expected)
    assert np.array_equal(found[:, :2], WORDS.view(np.uint8)[:, :2])


def test_each_number_of_a_packed_stochastic_conversion_has_the_next_seed():
    inputs = {"v0": 0x3D003D00, "v1": [0, 1 << 30, 1 << 31], "v2": 0}  # 1.25, between FP4's 1 and 1.5
    found = emulator.run_sequence("v_cvt_scalef32_sr_pk_fp4_f16 v2, v0, v1, 1.0", GFX950, inputs, ["v2"])
    assert found.registers["v2"].tolist() == [0x22, 0x32, 0x23]


@pytest.mark.parametrize(
    ("target", "text", "message"),
    [
        (GFX90A, "v_cvt_f32_fp8 v0, v1", "instruction v_cvt_f32_fp8"),
        (GFX942, "v_cvt_scalef32_f32_fp8 v0, v1, 1.0", "instruction v_cvt_scalef32_f32_fp8"),
        (GFX942, "v_cvt_pk_fp8_f32 v0, v1, v2 op_sel:[1,0,0]", "modifier op_sel"),
        (GFX942, "v_cvt_pk_f32_fp8_sdwa v[0:1], v1 src0_sel:BYTE_1", "modifier src0_sel"),
        (GFX1201, "v_cvt_pk_f32_fp8 v0, v1", "operand v0"),
    ],
)
def test_what_a_target_lacks_is_named(target, text, message):
    with pytest.raises(Unsupported, match=message):
        emulator.run_sequence(text, target, {}, [])
