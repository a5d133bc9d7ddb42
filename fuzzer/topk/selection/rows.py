"""Seeded rows in which the k-th place is contested, at every edge of a type in turn."""

from collections.abc import Callable, Iterator
from itertools import cycle

import numpy as np

from fuzzer.floats import BF16, F16, Bits, as_bits
from fuzzer.floats.formats import Integers
from fuzzer.ir.types import Type
from fuzzer.topk.patterns import Draws

Order = Callable[[Bits], Integers]
"""A row's indices, best first."""


def edges(scalar: Type) -> Bits:
    """Among them are the patterns whose ordinal equals the padding's, and each 16-bit float's least NaN."""
    sign = 1 << scalar.width - 1
    magnitudes = [0, 1, sign - 2, sign - 1]
    if scalar.is_float:
        f = scalar.format
        magnitudes += [f.mantissa, f.min_normal, f.one, f.max_finite, f.inf, f.inf + 1, f.qnan - 1, f.qnan]
    if scalar.width == 16:
        magnitudes += [F16.inf + 1, BF16.inf + 1]
    return np.unique(as_bits([each | high for each in magnitudes for high in (0, sign)]))


def contested(draws: Draws, scalar: Type, order: Order, k: int, length: int, pivot: int) -> Bits:
    """Fewer than k elements that beat `pivot`, up to 2k that equal it, its negative or one of its rivals, and
    losers for the rest. A pivot at either end of the order ties with more."""
    pool = np.concatenate(
        (as_bits(pivot), edges(scalar), draws.near(pivot, scalar.width, 64), draws.bits(scalar.width, 16))
    )
    ranking = order(pool)
    pool, place = pool[ranking], int(ranking.argmin())
    rivals = as_bits([pivot] * 8 + [pivot ^ 1 << scalar.width - 1, *pool[max(place - 1, 0) : place + 2]])
    parts = (
        draws.among(pool[: place + 1], draws.between(0, k - 1)),
        draws.among(rivals, draws.between(1, k if draws.between(0, 1) else 2 * k)),
        draws.among(pool[place:], length),
    )
    return draws.shuffled(np.concatenate(parts)[:length])


def pivots(draws: Draws, scalar: Type) -> Iterator[int]:
    """Every edge, then some random patterns, without end."""
    return cycle(draws.shuffled(edges(scalar)).tolist() + draws.bits(scalar.width, 4).tolist())


def medley(draws: Draws, scalar: Type, length: int) -> Bits:
    """Edges alone."""
    return draws.among(edges(scalar), length)


def every_pattern(draws: Draws, scalar: Type, length: int) -> list[Bits]:
    """Of an 8- or 16-bit type. A row holds neighbours, which differ in their last bits, in any order."""
    patterns = np.roll(np.arange(1 << scalar.width, dtype=np.uint64), draws.between(0, length))
    return [draws.shuffled(patterns[start : start + length]) for start in range(0, len(patterns), length)]
