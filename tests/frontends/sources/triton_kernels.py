"""Triton kernels as people write them. Run by Triton's Python, it writes each `.llir` to a folder."""

import os
import sys
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

KERNELS = []


def dumped(types, aligned="", target="gfx950", warps=1, lines=False, buffers=True, **constants):
    """`aligned` names the integers that the JIT would have seen to be multiples of 16. With `buffers`, the
    tensors are under 2 GiB, which makes their accesses buffer instructions."""

    def register(function):
        kernel = triton.jit(function)
        KERNELS.append((kernel, types.split(), aligned.split(), target, warps, lines, buffers, constants))
        return kernel

    return register


@dumped("*fp32 *fp32 *fp32 i32", warps=4, lines=True, BLOCK=1024)
def add(x, y, out, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + at, tl.load(x + at, mask=at < n) + tl.load(y + at, mask=at < n), mask=at < n)


@dumped("*fp16 *fp16 fp32 i32", aligned="n", target="gfx942", buffers=False, BLOCK=256)
def leaky_relu(x, out, slope, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    value = tl.load(x + at, mask=at < n).to(tl.float32)
    tl.store(out + at, tl.where(value > 0, value, value * slope), mask=at < n)


@dumped("*fp32 *bf16 *fp16 i32", aligned="n", BLOCK=128)
def narrow(x, brain, half, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    value = tl.load(x + at, mask=at < n)
    tl.store(brain + at, value.to(tl.bfloat16), mask=at < n)
    tl.store(half + at, value.to(tl.float16), mask=at < n)


@dumped("*fp32 *bf16", target="gfx942", BLOCK=64)
def to_bf16(x, out, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + at, (-tl.load(x + at)).to(tl.bfloat16))


@dumped("*fp32 *fp32 *fp32 i32 i32", lines=True, BLOCK=128)
def softmax(x, out, maxima, stride, columns, BLOCK: tl.constexpr):
    row, at = tl.program_id(0), tl.arange(0, BLOCK)
    value = tl.load(x + row * stride + at, mask=at < columns, other=-float("inf"))
    most = tl.max(value, 0)
    weight = tl.exp(value - most)
    tl.store(maxima + row, most)
    tl.store(out + row * stride + at, weight / tl.sum(weight, 0), mask=at < columns)


@dumped("*fp16 *fp16 *fp16 *fp32 i32 i32 fp32", aligned="stride columns", BLOCK=64)
def layer_norm(x, gain, out, means, stride, columns, eps, BLOCK: tl.constexpr):
    x += tl.program_id(0) * stride
    out += tl.program_id(0) * stride
    total = tl.zeros([BLOCK], tl.float32)
    for start in range(0, columns, BLOCK):
        at = start + tl.arange(0, BLOCK)
        total += tl.load(x + at, mask=at < columns, other=0.0).to(tl.float32)
    mean = tl.sum(total, 0) / columns
    total = tl.zeros([BLOCK], tl.float32)
    for start in range(0, columns, BLOCK):
        at = start + tl.arange(0, BLOCK)
        centred = tl.where(at < columns, tl.load(x + at, mask=at < columns).to(tl.float32) - mean, 0.0)
        total += centred * centred
    scale = 1 / tl.sqrt(tl.sum(total, 0) / columns + eps)
    tl.store(means + tl.program_id(0), mean)
    for start in range(0, columns, BLOCK):
        at = start + tl.arange(0, BLOCK)
        centred = tl.load(x + at, mask=at < columns).to(tl.float32) - mean
        tl.store(out + at, centred * scale * tl.load(gain + at, mask=at < columns), mask=at < columns)


@dumped("*fp32 *fp32 i32", warps=4, BLOCK=256)
def row_sum(x, out, columns, BLOCK: tl.constexpr):
    row, at = tl.program_id(0), tl.arange(0, BLOCK)
    tl.store(out + row, tl.sum(tl.load(x + row * columns + at, mask=at < columns, other=0.0), 0))


@dumped("*bf16 *fp32", target="gfx942", warps=2, BLOCK=256)
def abs_max(x, out, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    tl.store(out + row, tl.max(tl.abs(tl.load(x + row * BLOCK + tl.arange(0, BLOCK))), 0))


@dumped("*fp32 *i32 i32", BLOCK=64)
def argmax(x, out, columns, BLOCK: tl.constexpr):
    row, at = tl.program_id(0), tl.arange(0, BLOCK)
    value = tl.load(x + row * columns + at, mask=at < columns, other=-float("inf"))
    tl.store(out + row, tl.argmax(value, 0))


@dumped("*fp32 *fp32", warps=2, BLOCK=128)
def cumsum(x, out, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + at, tl.cumsum(tl.load(x + at), 0))


@dumped("*fp16 *fp16", target="gfx942", BLOCK=16)
def sort(x, out, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + at, tl.sort(tl.load(x + at), descending=True))


@dumped("*fp32 *fp32", BLOCK=32, K=4)
def topk(x, out, BLOCK: tl.constexpr, K: tl.constexpr):
    row = tl.program_id(0)
    tl.store(out + row * K + tl.arange(0, K), tl.topk(tl.load(x + row * BLOCK + tl.arange(0, BLOCK)), K))


@dumped("*fp32 *fp32 i32 i32 i32 i32", TILE=8)
def transpose(x, out, rows, columns, x_stride, out_stride, TILE: tl.constexpr):
    row = tl.program_id(0) * TILE + tl.arange(0, TILE)[:, None]
    column = tl.program_id(1) * TILE + tl.arange(0, TILE)[None, :]
    inside = (row < rows) & (column < columns)
    tl.store(out + column * out_stride + row, -tl.load(x + row * x_stride + column, mask=inside), mask=inside)


@dumped("*fp32 *i32 *i32 i32", buffers=False, BLOCK=64)
def count_nans(x, count, highest, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    value = tl.load(x + at, mask=at < n, other=0.0)
    tl.atomic_add(count, tl.sum((value != value).to(tl.int32), 0))
    tl.atomic_max(highest, tl.max(tl.abs(value).to(tl.int32, bitcast=True), 0), sem="relaxed")


@dumped("*fp32 *i32 i32", buffers=False, BLOCK=64)
def histogram(x, bins, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    digit = tl.load(x + at, mask=at < n).to(tl.uint32, bitcast=True) >> 28
    tl.atomic_add(bins + digit, 1, mask=at < n, sem="relaxed")


@dumped("*fp32 *i64 *fp32 i32", BLOCK=64)
def scatter_add(x, index, out, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    where = tl.load(index + at, mask=at < n)
    tl.atomic_add(out + where, tl.load(x + at, mask=at < n), mask=at < n, sem="relaxed")


@dumped("*bf16 *i32 *fp32 i32", aligned="width", BLOCK=128)
def embedding(table, tokens, out, width, BLOCK: tl.constexpr):
    row, at = tl.program_id(0), tl.arange(0, BLOCK)
    value = tl.load(table + tl.load(tokens + row) * width + at, mask=at < width)
    tl.store(out + row * width + at, value.to(tl.float32), mask=at < width)


@dumped("*fp16 *fp16 *fp32 *fp16 i32", aligned="depth", TILE=16)
def matmul(a, b, c, last, depth, TILE: tl.constexpr):
    row, column = tl.arange(0, TILE)[:, None], tl.arange(0, TILE)[None, :]
    total = tl.zeros([TILE, TILE], tl.float32)
    for start in range(0, depth, TILE):
        left = tl.load(a + row * depth + start + column)
        total = tl.dot(left, tl.load(b + (start + row) * TILE + column), total)
    tl.store(c + row * TILE + column, total)
    tl.store(last + row * TILE + column, -tl.load(a + row * depth + column))


def dump(kernel, types, aligned, target, warps, lines, buffers, constants):
    os.environ["TRITON_DISABLE_LINE_INFO"] = str(int(not lines))
    signature = dict(zip(kernel.arg_names, types + ["constexpr"] * len(constants), strict=True))
    facts = {}
    for position, (name, type) in enumerate(signature.items()):
        if type.startswith("*") or name in aligned:
            small = [["tt.pointer_range", 32]] * (buffers and type.startswith("*"))
            facts[(position,)] = [["tt.divisibility", 16], *small]
    source = ASTSource(kernel, signature, constants, facts)
    compiled = triton.compile(source, GPUTarget("hip", target, 64), {"num_warps": warps, "num_stages": 1})
    text = compiled.asm["llir"].replace(str(Path(__file__).resolve().parent), ".")
    return text.replace(str(Path(triton.__file__).parent), "triton")


if __name__ == "__main__":
    for each in KERNELS:
        (Path(sys.argv[1]) / f"triton-{each[0].__name__}.llir").write_text(dump(*each))
