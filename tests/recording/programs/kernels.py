import triton
import triton.language as tl


@triton.jit
def scale(x_ptr, out_ptr, stride, n_cols, factor, BLOCK: tl.constexpr):
    at = tl.program_id(0) * stride + tl.arange(0, BLOCK)
    mask = tl.arange(0, BLOCK) < n_cols
    tl.store(out_ptr + at, tl.load(x_ptr + at, mask=mask) * factor, mask=mask)


@triton.autotune([triton.Config({"BLOCK": 64}), triton.Config({"BLOCK": 128})], key=["n"])
@triton.jit
def tuned(x_ptr, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x_ptr + at, 1, mask=at < n)


@triton.jit
def direct(x_ptr, value):
    tl.store(x_ptr, value)


@triton.jit
def nested(pair, absent, one, tile):
    tl.store(pair[0], pair[1] + one + tl.sum(tile.load([0, 0])))


@triton.jit
def in_worker(x_ptr, rank):
    tl.store(x_ptr, rank)
