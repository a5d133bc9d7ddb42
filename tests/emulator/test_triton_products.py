"""Triton's `tl.dot` and `tl.dot_scaled` against numpy. Triton has its own tables of the lanes' layouts."""

import re

import ml_dtypes
import numpy as np
import pytest

from tests.floats.test_small import DTYPES
from tests.model_kernels.caches import FOLDER
from tests.model_kernels.launching import Entry

PLAIN = {
    "f16": (16, np.float16),
    "bf16": (32, ml_dtypes.bfloat16),
    "f32": (16, np.float32),
    "i8": (32, np.int8),
}
FP8 = {"fp8": 16, "bf8": 32}
CASES = [(arch, name) for arch in ("gfx942", "gfx950", "gfx1201") for name in (*PLAIN, *FP8)]
CASES += [(arch, name) for arch in ("gfx90a", "gfx1100") for name in PLAIN]


@pytest.fixture
def built(triton_cache):
    return lambda arch, name: Entry.find(triton_cache("3.9", arch, FOLDER / "products.py"), name)


@pytest.mark.parametrize(("arch", "name"), CASES)
def test_a_plain_product(built, arch, name):
    entry, random, depth = built(arch, name), np.random.default_rng(0), 32
    size, dtype = PLAIN.get(name) or (FP8[name], DTYPES[entry.target.small_formats[name]])
    # Integers, so that no sum is rounded.
    a, b = (random.integers(-128, 128, shape).astype(dtype) for shape in ((size, depth), (depth, size)))
    c = random.integers(-999, 999, (size, size)).astype(np.int32 if name == "i8" else np.float32)
    found = entry.run((1,), {"a": a, "b": b, "c": c})["c"]
    assert np.array_equal(found, a.astype(np.float64) @ b.astype(np.float64) + c)
    if not (entry.target.is_rdna and name == "f32"):
        assert re.search(rf"v_(mfma|wmma)_.32_\w+{name.replace('i8', 'iu?8')}", entry.assembly)


def test_xf32_has_ten_bits_of_mantissa(built):
    a, b = np.full((16, 32), 1 + 2**-10 + 2**-12, np.float32), np.ones((32, 16), np.float32)
    found = built("gfx942", "xf32").run((1,), {"a": a, "b": b, "c": np.zeros((16, 16), np.float32)})["c"]
    assert (found == 32 + 2**-5).all()


def microscaled(name, rows, random):
    """The bytes, the scales and the values of a matrix with 128 columns."""
    dtype = {"e4m3": ml_dtypes.float8_e4m3fn, "e5m2": ml_dtypes.float8_e5m2}.get(
        name, ml_dtypes.float4_e2m1fn
    )
    numbers, scales = (
        (random.integers(-12, 13, (rows, 128)) / 2).astype(dtype),
        random.integers(-2, 3, (rows, 4)),
    )
    data = numbers.view(np.uint8)
    if name == "e2m1":
        data = data[:, ::2] | data[:, 1::2] << 4
    return (
        data,
        (scales + 127).astype(np.uint8),
        numbers.astype(np.float64) * 2.0 ** scales.repeat(32, axis=1),
    )


@pytest.mark.parametrize(
    ("size", "name", "instruction"),
    [
        (16, "e4m3_e2m1", "v_mfma_scale_f32_16x16"),
        (32, "e2m1_e5m2", "v_mfma_scale_f32_32x32"),
        (16, "e5m2_e2m1", "v_cvt_scalef32_pk_bf16_fp4"),
    ],
)
def test_a_scaled_product(built, size, name, instruction):
    entry, random = built("gfx950", name), np.random.default_rng(0)
    (a, a_scale, left), (b, b_scale, right) = (microscaled(each, size, random) for each in name.split("_"))
    values = {
        "a": a,
        "b": b.T,
        "a_scale": a_scale,
        "b_scale": b_scale,
        "c": np.zeros((size, size), np.float32),
    }
    assert np.array_equal(entry.run((1,), values)["c"], left @ right.T)
    assert instruction in entry.assembly
