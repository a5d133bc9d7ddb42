"""Float dot products. `tests/doctor/test_vectors.py` holds them against captures."""

from itertools import product

import ml_dtypes
import numpy as np
import pytest

from fuzzer.devices import emulator
from fuzzer.errors import Unsupported
from tests.emulator.harness import GFX90A, GFX942, GFX950, GFX1100, GFX1201, intrinsic

TYPES = {"half": np.float16, "bfloat": ml_dtypes.bfloat16, "float": np.float32}
FP8 = {"fp8": ml_dtypes.float8_e4m3fn, "bf8": ml_dtypes.float8_e5m2}


def normal(dtype, count, seed):
    return np.random.default_rng(seed).standard_normal((256, count)).astype(dtype)


def assert_close(found, a, b, c):
    terms = np.hstack([a.astype(np.float64) * b.astype(np.float64), c.astype(np.float64)])
    error = found.view(c.dtype)[:, 0].astype(np.float64) - terms.sum(axis=1)
    assert (np.abs(error) <= 2 * float(ml_dtypes.finfo(c.dtype).eps) * np.abs(terms).sum(axis=1)).all()


@pytest.mark.parametrize(
    ("target", "name", "factor"),
    [
        *((target, "fdot2", "half") for target in (GFX90A, GFX942, GFX950, GFX1100, GFX1201)),
        *((target, "fdot2.f32.bf16", "bfloat") for target in (GFX950, GFX1100, GFX1201)),
    ],
)
def test_two_products_into_a_single(target, name, factor):
    a, b, c = normal(TYPES[factor], 2, 0), normal(TYPES[factor], 2, 1), normal(np.float32, 1, 2)
    pair = f"<2 x {factor}>"
    assert_close(intrinsic(target, name, "float", (pair, a), (pair, b), ("float", c), "i1 0"), a, b, c)


@pytest.mark.parametrize("target", [GFX1100, GFX1201])
@pytest.mark.parametrize(("name", "dtype"), [("f16", np.float16), ("bf16", ml_dtypes.bfloat16)])
def test_two_products_into_sixteen_bits(target, name, dtype):
    a, b, c = (normal(dtype, 2, seed) for seed in range(3))
    inputs = {f"v{n}": x.view(np.uint32)[:, 0] for n, x in enumerate((a, b, c))}
    text = f"v_dot2_{name}_{name} v2.l, v0, v1, -v2.h"
    found = emulator.run_sequence(text, target, inputs, ["v2"]).registers["v2"].astype(np.uint32)[:, None]
    assert_close(found, a, b, -c[:, 1:])
    assert np.array_equal(found.view(dtype)[:, 1], c[:, 1])


@pytest.mark.parametrize(("left", "right"), list(product(FP8, repeat=2)))
def test_four_products_of_bytes(left, right):
    a, b, c = normal(FP8[left], 4, 0), normal(FP8[right], 4, 1), normal(np.float32, 1, 2)
    found = intrinsic(GFX1201, f"dot4.f32.{left}.{right}", "float", ("i32", a), ("i32", b), ("float", c))
    assert_close(found, a, b, c)


@pytest.mark.parametrize(
    ("target", "text", "expected"),
    [
        (GFX942, "v_dot2_f32_f16 v2, v0, v1, v2", 1 * 3 + 2 * 5 + 100),
        (GFX942, "v_dot2_f32_f16 v2, v0, v1, v2 neg_lo:[1,0,1] neg_hi:[0,0,1]", -1 * 3 + 2 * 5 - 100),
        (GFX950, "v_dot2_f32_f16 v2, v0, v1, -4.0 neg_hi:[0,0,1]", 1 * 3 + 2 * 5 + 4),
        (GFX90A, "v_dot2_f32_f16 v2, v0, v1, v2 op_sel:[1,0,0] op_sel_hi:[1,0,1]", 2 * 3 + 2 * 3 + 100),
        (GFX942, "v_dot2_f32_f16 v2, v0, v1, v2 clamp", 1),
        (GFX950, "v_dot2c_f32_bf16 v2, 0x40003f80, v1", 1 * 32 + 2 * 2048 + 100),
        (GFX1201, "v_dot2_f32_f16 v2, v0, 4.0, v2 op_sel_hi:[1,0,1]", 1 * 4 + 2 * 4 + 100),
        (GFX1201, "v_dual_dot2acc_f32_f16 v2, v0, v1 :: v_dual_mov_b32 v3, v2", 1 * 3 + 2 * 5 + 100),
        (GFX1201, "v_dot4_f32_fp8_fp8 v2, 0, 0, v2 neg_lo:[0,0,1] neg_hi:[0,0,1]", -100),
    ],
)
def test_modifiers(target, text, expected):
    inputs = {"v0": 0x40003C00, "v1": 0x45004200, "v2": np.float32([100]).view(np.uint32)}
    found = emulator.run_sequence(text, target, inputs, ["v2"]).registers["v2"]
    assert found.astype(np.uint32).view(np.float32)[0] == expected


@pytest.mark.parametrize(("target", "expected"), [(GFX90A, 0), (GFX942, 0x33800000)])
def test_gfx90a_flushes_a_factor(target, expected):
    found = emulator.run_sequence("v_dot2_f32_f16 v2, v0, v1, 0", target, {"v0": 1, "v1": 0x3C00}, ["v2"])
    assert found.registers["v2"][0] == expected


@pytest.mark.parametrize(
    "text",
    ["v_dot2_f32_f16 v2, v0, v1, v2 op_sel:[0,0,1]", "v_dot4_f32_fp8_fp8 v2, v0, v1, v2 neg_lo:[1,0,0]"],
)
def test_a_modifier_whose_meaning_is_unknown_is_refused(text):
    with pytest.raises(Unsupported, match="modifier"):
        emulator.run_sequence(text, GFX1201, {"v0": 0, "v1": 0, "v2": 0}, ["v2"])
