"""Bitonic networks that put signed 64-bit keys in descending order: in registers, and in LDS."""

from collections.abc import Sequence

from fuzzer.ir.builder import Builder
from fuzzer.ir.model import Value
from fuzzer.ir.types import I64
from fuzzer.topk.selection.workgroup import Workgroup


def _greater(b: Builder, x: Value, y: Value) -> Value:
    return b.apply("llvm.smax", x, y, name="max")


def _lesser(b: Builder, x: Value, y: Value) -> Value:
    return b.apply("llvm.smin", x, y, name="min")


def _merge(b: Builder, keys: Sequence[Value]) -> list[Value]:
    """Sorts keys that fall and then rise, or any rotation of that."""
    if len(keys) == 1:
        return list(keys)
    pairs = list(zip(keys, keys[len(keys) // 2 :], strict=False))
    upper, lower = [_greater(b, *pair) for pair in pairs], [_lesser(b, *pair) for pair in pairs]
    return _merge(b, upper) + _merge(b, lower)


def sort(b: Builder, keys: Sequence[Value]) -> list[Value]:
    """A power of two of keys, within each lane."""
    half = len(keys) // 2
    return _merge(b, sort(b, keys[:half]) + sort(b, keys[half:])[::-1]) if half else list(keys)


def best_of(b: Builder, mine: Sequence[Value], other: Sequence[Value]) -> list[Value]:
    """The greater half of two sorted lists, sorted."""
    return _merge(b, [_greater(b, *pair) for pair in zip(mine, reversed(other), strict=True)])


def sort_shared(g: Workgroup, keys: Value, count: int) -> None:
    """A power of two of keys in LDS, one lane for each pair. A barrier must come first; one comes last."""
    has_pair = g.compare("ult", g.lane, count // 2, name="has.pair")
    with g.doubling("run", 2, 2 * count) as run:
        gap = g.variable("gap", g.lshr(run, 1))
        with g.loop(lambda: g.compare("ne", gap.value, 0), "gap"):
            with g.when(has_pair, "pair"):
                first = g.sub(g.shl(g.lane, 1), g.and_(g.lane, g.sub(gap.value, 1)), name="first")
                second = g.add(first, gap.value, name="second")
                x, y = g.load(I64, keys, first, name="x"), g.load(I64, keys, second, name="y")
                falls = g.compare("eq", g.and_(first, run), 0, name="falls")
                g.store(_greater(g, x, y), keys, g.select(falls, first, second))
                g.store(_lesser(g, x, y), keys, g.select(falls, second, first))
            g.barrier()
            gap.value = g.lshr(gap.value, 1, name="gap.next")
