"""Plain matrix products, for `build_cache.py`."""

import sys

import triton
import triton.language as tl

SIZES = {"f16": 16, "bf16": 32, "f32": 16, "i8": 32, "fp8": 16, "bf8": 32}


@triton.jit
def tile(pointer, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    return pointer + tl.arange(0, ROWS)[:, None] * COLUMNS + tl.arange(0, COLUMNS)[None, :]


def plain(a, b, c, N: tl.constexpr, K: tl.constexpr, PRECISION: tl.constexpr):
    old = tl.load(tile(c, N, N))
    new = tl.dot(tl.load(tile(a, N, K)), tl.load(tile(b, K, N)), old, PRECISION, out_dtype=old.dtype)
    tl.store(tile(c, N, N), new)


def scaled(a, b, a_scale, b_scale, c, N: tl.constexpr, A: tl.constexpr, B: tl.constexpr):
    """Over 128 steps. Two FP4 numbers share a byte along that axis."""
    left = tl.load(tile(a, N, 64 if A == "e2m1" else 128))
    right = tl.load(tile(b, 64 if B == "e2m1" else 128, N))
    total = tl.dot_scaled(left, tl.load(tile(a_scale, N, 4)), A, right, tl.load(tile(b_scale, N, 4)), B)
    tl.store(tile(c, N, N), total)


def named(function, name):
    return triton.jit(function, repr=lambda _: name)


def kernels(fp8, largest):
    types = {"f16": "*fp16", "bf16": "*bf16", "f32": "*fp32", "i8": "*i8", "fp8": fp8}
    types["bf8"] = "*fp8e5b16" if fp8 == "*fp8e4b8" else "*fp8e5"
    arch = sys.argv[1]
    for name, size in SIZES.items():
        if name in ("fp8", "bf8") and arch in ("gfx90a", "gfx1100"):
            continue
        pointers = [types[name], types[name], "*i32" if name == "i8" else "*fp32"]
        yield named(plain, name), pointers, {"N": size, "K": 32, "PRECISION": "ieee"}, 1
    if arch == "gfx942":
        yield named(plain, "xf32"), ["*fp32"] * 3, {"N": 16, "K": 32, "PRECISION": "tf32"}, 1
    if arch == "gfx950":
        # With one wave, Triton converts to bfloat first.
        for size, a, b, waves in ((16, "e4m3", "e2m1", 2), (32, "e2m1", "e5m2", 2), (16, "e5m2", "e2m1", 1)):
            yield named(scaled, f"{a}_{b}"), ["*u8"] * 4 + ["*fp32"], {"N": size, "A": a, "B": b}, waves
