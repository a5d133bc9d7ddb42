"""What each of `kernels.py` means, in numpy and in double precision, on a launch of `groups` workgroups."""

from typing import NamedTuple

import numpy as np
from ml_dtypes import bfloat16, finfo, float8_e4m3fn, float8_e4m3fnuz

MEANINGS = {}


class Meaning(NamedTuple):
    grid: tuple
    arguments: dict
    outputs: dict
    """The buffers that change, before they are rounded to their types."""
    slack: float = 1e-6
    """An absolute error, on top of the rounding of an output."""


def meaning(function):
    MEANINGS[function.__name__] = function
    return function


def normal(dtype, *shape, scale=1.0, seed=0):
    """An array, and its values as doubles."""
    array = (np.random.default_rng([seed, *shape]).standard_normal(shape) * scale).astype(dtype)
    return array, array.astype(np.float64)


def integers(dtype, low, high, *shape):
    return np.random.default_rng(shape).integers(low, high, shape).astype(dtype)


def within(columns, inside, outside=0.0):
    """Rows whose first columns are new, and whose padding is as it was."""
    whole = np.array(np.broadcast_to(outside, (len(inside), columns)), np.float64)
    whole[:, : inside.shape[1]] = inside
    return whole


def log_sum_exp(x):
    return np.logaddexp.reduce(x, axis=-1, keepdims=True)


@meaning
def fused_add_rmsnorm(groups, target):
    stride, n = 4096, 4000
    (x, xs), (res, rs) = (normal(bfloat16, groups, stride, seed=seed) for seed in (0, 1))
    w, ws = normal(bfloat16, n)
    total = (xs + rs)[:, :n]
    out = total / np.sqrt((total**2).mean(axis=1, keepdims=True) + 0.125) * ws
    arguments = {"x": x, "res": res, "w": w, "out": np.zeros_like(x), "stride": stride, "n": n, "eps": 0.125}
    return Meaning((groups,), arguments, {"res": within(stride, total, rs), "out": within(stride, out)})


@meaning
def silu_and_mul(groups, target):
    d = 1600
    x, xs = normal(bfloat16, groups // 2, 2 * d, scale=3)
    gate, up = np.hsplit(xs, 2)
    arguments = {"x": x, "out": np.zeros_like(x[:, :d]), "x_stride": 2 * d, "o_stride": d, "d": d}
    return Meaning((groups // 2, 2), arguments, {"out": gate / (1 + np.exp(-gate)) * up})


@meaning
def gelu_tanh(groups, target):
    x, xs = normal(np.float16, groups * 1024 - 48, scale=2)
    out = 0.5 * xs * (1 + np.tanh(np.sqrt(2 / np.pi) * (xs + 0.044715 * xs**3)))
    return Meaning((groups,), {"x": x, "out": np.zeros_like(x), "n": len(x)}, {"out": out})


@meaning
def rotary_neox(groups, target):
    (q, qs), (table, angles) = normal(bfloat16, groups, 8, 128), normal(bfloat16, 20, 128)
    positions = integers(np.int64, 0, 20, groups)
    (a, b), (cos, sin) = np.dsplit(qs, 2), np.dsplit(angles[positions, None], 2)
    arguments = {"q": q, "cos_sin": table, "pos": positions, "stride": 1024}
    return Meaning((groups,), arguments, {"q": np.dstack([a * cos - b * sin, b * cos + a * sin])})


@meaning
def softmax_lse(groups, target):
    stride, n = 1024, 1008
    x, xs = normal(np.float32, groups, stride)
    lse = log_sum_exp(xs[:, :n])
    arguments = {"x": x, "out": np.zeros_like(x), "lse": np.zeros_like(x[:, :1]), "stride": stride, "n": n}
    return Meaning((groups,), arguments, {"out": within(stride, np.exp(xs[:, :n] - lse)), "lse": lse}, 2e-8)


@meaning
def topk_topp_mask(groups, target):
    # Multiples of a power of two, whose sums are exact in any order.
    p = integers(np.float32, 0, 512, groups, 256) / 65536
    k, top_p = integers(np.int32, 1, 200, groups), np.linspace(0.1, 0.9, groups, dtype=np.float32)
    ordered = -np.sort(-p)
    keep = (np.arange(256) < k[:, None]) & (ordered.cumsum(axis=1) - ordered < top_p[:, None])
    pivot = np.where(keep, ordered, np.inf).min(axis=1, keepdims=True)
    arguments = {"p": p, "out": np.zeros_like(p), "k": k, "top_p": top_p, "stride": 256}
    return Meaning((groups,), arguments, {"out": np.where(p >= pivot, p, 0)}, 0)


@meaning
def greedy_argmax(groups, target):
    x, xs = normal(bfloat16, groups, 3072)
    arguments = {"logits": x, "token": np.zeros(groups, np.int32), "stride": 3072, "vocab": 2512}
    return Meaning((groups,), arguments, {"token": xs[:, :2512].argmax(axis=1)})


@meaning
def moe_topk_softmax(groups, target):
    x, xs = normal(bfloat16, groups, 64)
    ids = np.argsort(-xs, kind="stable")[:, :4]
    top = np.take_along_axis(xs, ids, axis=1)
    arguments = {"logits": x, "w": np.zeros(ids.shape, np.float32), "id": np.zeros(ids.shape, np.int32)}
    return Meaning((groups,), arguments | {"stride": 64}, {"w": np.exp(top - log_sum_exp(top)), "id": ids})


@meaning
def int8_dequant(groups, target):
    rows, n = groups // 2, 1600
    q, (scale, scales) = integers(np.int8, -128, 128, rows, n), normal(np.float32, rows, 1)
    zero = integers(np.int8, -9, 9, rows + -rows % 4, 1)
    arguments = {
        "q": q,
        "scale": scale,
        "zp": zero,
        "out": np.zeros(q.shape, np.float16),
        "stride": n,
        "n": n,
    }
    return Meaning((rows, 2), arguments, {"out": (q.astype(int) - zero[:rows]) * scales})


@meaning
def flash_attn(groups, target):
    heads, length = groups // 4, 208
    (q, qs), (k, ks), (v, vs) = (normal(bfloat16, heads, length, 64, seed=seed) for seed in range(3))
    scores = np.where(np.tri(length, dtype=bool), qs @ ks.swapaxes(1, 2) / 8, -np.inf)
    lse = log_sum_exp(scores)
    arguments = {"q": q, "k": k, "v": v, "o": np.zeros_like(q), "lse": np.zeros(lse.shape, np.float32)}
    arguments |= {"sm_scale": 0.125, "stride_h": length * 64, "seqlen": length}
    # The kernel rounds the probabilities to bfloat.
    return Meaning((4, heads), arguments, {"o": np.exp(scores - lse) @ vs, "lse": lse / np.log(2)}, 4e-3)


@meaning
def splitk_gemm(groups, target):
    m, n, k = groups * 8 - 16, 48, 272
    (a, left), (b, right), (c, old) = (
        normal(np.float16, m, k),
        normal(np.float16, k, n),
        normal(np.float32, m, n),
    )
    sizes = {"M": m, "N": n, "K": k, "stride_am": k, "stride_bk": n, "stride_cm": n}
    return Meaning((groups // 4, 2, 2), {"a": a, "b": b, "c": c} | sizes, {"c": old + left @ right}, 1e-5)


@meaning
def cross_entropy(groups, target):
    (x, xs), labels = normal(bfloat16, groups, 3072, scale=2), integers(np.int64, 0, 2512, groups)
    labels[1] = -100
    loss = np.where(labels == -100, 0, log_sum_exp(xs[:, :2512])[:, 0] - xs[np.arange(groups), labels])
    arguments = {"logits": x, "label": labels, "loss": np.ones(groups, np.float32)}
    return Meaning((groups,), arguments | {"stride": 3072, "vocab": 2512, "ignore": -100}, {"loss": loss})


@meaning
def triton_red_fused_layer_norm(groups, target):
    (x, xs), (g, gs) = normal(bfloat16, groups, 1024), normal(bfloat16, 1024)
    mean = xs.mean(axis=1, keepdims=True)
    out = (xs - mean) / np.sqrt(xs.var(axis=1, keepdims=True) + 1e-5) * gs
    arguments = {"x": x, "g": g, "mean": np.zeros(mean.shape, np.float32), "out": np.zeros_like(x)}
    return Meaning((groups,), arguments | {"xnumel": groups, "r0_numel": 1024}, {"mean": mean, "out": out})


@meaning
def reshape_and_cache_fp8(groups, target):
    dtype = float8_e4m3fnuz if target.name == "gfx942" else float8_e4m3fn
    (k, ks), slots = normal(bfloat16, groups, 1024, scale=8), np.arange(groups)[::-1] - 1
    cache, largest = np.zeros(k.shape), float(finfo(dtype).max)
    # Triton's conversion saturates. Dividing by a power of two leaves one rounding, which must be right.
    cache[slots[:-1]] = np.clip(ks[:-1] * 32, -largest, largest).astype(dtype)
    arguments = {"k": k, "cache": np.zeros(k.shape, dtype), "slot": slots, "scale": np.float32([1 / 32])}
    return Meaning((groups,), arguments | {"stride": 1024}, {"cache": cache}, 0)


@meaning
def scale_fp16(groups, target):
    x, xs = normal(np.float16, groups * 256 - 6)
    arguments = {"x": x, "out": np.zeros_like(x), "scale": 0.3, "n": len(x)}
    return Meaning((groups,), arguments, {"out": xs * np.float32(0.3)})
