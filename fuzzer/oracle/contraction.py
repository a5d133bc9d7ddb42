"""Where `contract` licenses something other than fusing a known product into an addition.

LLVM also reads it as leave to turn `1 / sqrt(x)` into an estimate and to distribute a product over a sum,
and it may simplify away whatever stands between a multiplication and an addition. But that takes two
operations with such leave, which matters since clang gives it to every operation of a HIP kernel.
"""

from collections.abc import Sequence

import numpy as np

from fuzzer.floats import Mask
from fuzzer.ir.op import Op
from fuzzer.ir.ops import OPS
from fuzzer.oracle.graph import Node, Sum
from fuzzer.oracle.lanes import union

_ADDITIONS = frozenset(OPS[name] for name in ("fadd", "fsub"))
_SUMS = _ADDITIONS | {OPS["llvm.fma"], OPS["llvm.fmuladd"]}
_FMUL, _FPEXT = OPS["fmul"], OPS["fpext"]
_ROUNDING = _SUMS | {
    OPS[name]
    for name in (
        "fmul",
        "fdiv",
        "fptrunc",
        "llvm.sqrt",
        "llvm.ldexp",
        "llvm.amdgcn.rcp",
        "llvm.amdgcn.fmul.legacy",
    )
}
"""Comparing, choosing and widening have no rounding to save."""
_DEEPEST = 8
"""Of a chain of sums. Each doubles the search."""


def is_invited(op: Op, flags: Sequence[str]) -> bool:
    """LLVM distributes a `contract` product over a sum that has only `ninf`: (x - 1) * y to fma(x, y, -y)."""
    return ("contract" in flags and op in _ROUNDING) or ("ninf" in flags and op in _SUMS)


def as_sum(flags: Sequence[str], addends: Sequence[Node]) -> Sum | None:
    """None for an addition that LLVM may take apart again: one with other flags, or with a widened product,
    which it moves from one sum to the next."""
    depth, parts = 1, [(each, *(each.product or ())[:2]) for each in addends]
    for addend, *factors in parts:
        if any(factor.type != addend.type for factor in factors):
            return None
        depth = max(depth, *(each.sum.depth + 1 if each.sum else 0 for each in (addend, *factors)))
    return Sum(addends, depth) if set(flags) == {"contract"} and depth <= _DEEPEST else None


def free_lanes(op: Op, flags: Sequence[str], operands: Sequence[Node]) -> Mask | None:
    """Those in which an operation's result is not judged."""
    if "contract" not in flags or (op not in _ROUNDING and op is not _FPEXT):
        return None
    takes_products, takes_sums = op in _ADDITIONS or op is _FPEXT, op in _ADDITIONS or op is _FMUL
    return union(
        _collapsing(each.sum) if each.sum and takes_sums else np.ones_like(each.value.bits, np.bool_)
        for each in operands
        if each.contracted and not (takes_products and each.product)
    )


def _collapsing(total: Sum) -> Mask:
    """Where a sum may be a product after all: `p + 0.0` is `p`, and `x + x` is `2 * x`."""
    fmt, (a, b) = total.addends[0].type.format, total.addends
    x, y = fmt.absolute(a.value.bits), fmt.absolute(b.value.bits)
    # Under a denormal mode, a denormal may count as zero.
    lanes: Mask = (x == y) | (x < fmt.min_normal) & b.contracted | (y < fmt.min_normal) & a.contracted
    return lanes
