"""The bit patterns that codecs are run on."""

import numpy as np

from fuzzer.floats import Bits, as_bits
from fuzzer.ir.types import Type

SAMPLE = 1 << 18
"""Patterns of a type too wide to try whole."""
_TIES = 4


class Draws:
    """Seeded random bits. Only PCG64's raw stream is used: numpy keeps no other stable between releases."""

    def __init__(self, seed: int) -> None:
        self._source = np.random.PCG64(seed)

    def bits(self, width: int, count: int) -> Bits:
        return as_bits(self._source.random_raw(count) >> 64 - width)

    def between(self, low: int, high: int) -> int:
        """Both included."""
        return low + int(self._source.random_raw()) % (high - low + 1)

    def among(self, pool: Bits, count: int) -> Bits:
        return pool[self.bits(32, count) % len(pool)]

    def shuffled(self, values: Bits) -> Bits:
        return values[np.argsort(self.bits(64, len(values)), kind="stable")]

    def near(self, value: int, width: int, count: int) -> Bits:
        """Patterns that share a prefix of any length with `value`, so that every digit gets to decide."""
        return as_bits(value ^ self.bits(width, count) >> self.bits(32, count) % width)


def landmarks(scalar: Type) -> Bits:
    """The values that a reader would try first."""
    sign = 1 << scalar.width - 1
    sizes = [0, 1, 2, sign // 2, sign - 2, sign - 1]
    if scalar.is_float:
        fmt = scalar.format
        sizes = [0, 1, fmt.one, fmt.max_finite, fmt.inf, fmt.inf | 1, fmt.qnan, fmt.qnan | 5, fmt.magnitude]
    return as_bits([size | top for size in sizes for top in (0, sign)])


def edges(scalar: Type) -> Bits:
    """For 32 and 64 bits. Every sign and exponent, with the mantissas at which a NaN's class changes or a
    narrower float rounds the other way; and every power of two with its neighbours and their negations."""
    low = 23 if scalar.width == 32 else 52
    ties = [1 << low - 11, 0x1FF << low - 11, 0x7FF << low - 11, 1 << low - 7] if scalar.width == 32 else []
    heads = np.arange(1 << scalar.width - low, dtype=np.uint64) << low
    points = np.concatenate([heads | tail for tail in (0, 1 << low - 1, *ties)])
    powers = as_bits([1 << power for power in range(scalar.width)])
    points = np.concatenate([points, powers, -powers, landmarks(scalar)])
    return np.unique(np.concatenate([points - 1, points, points + 1]) & scalar.ones)


def _filled(first: Bits, scalar: Type, seed: int, count: int) -> Bits:
    """`first` among random patterns. The last few are equal, so that there are ties."""
    bits = np.concatenate([first, Draws(seed).bits(scalar.width, count - len(first) - _TIES + 1)])
    return np.pad(Draws(seed + 1).shuffled(bits), (0, _TIES - 1), "edge")


def few(scalar: Type, seed: int, count: int) -> Bits:
    return _filled(landmarks(scalar), scalar, seed, count)


def many(scalar: Type, seed: int) -> Bits:
    """Every pattern of 8 or 16 bits; of more, the edges and a sample."""
    if scalar.width <= 16:
        return Draws(seed).shuffled(np.arange(1 << scalar.width, dtype=np.uint64))
    return _filled(edges(scalar), scalar, seed, SAMPLE)


def paired(scalar: Type, bits: Bits) -> tuple[Bits, Bits]:
    """Two operands drawn from `bits`. Where there is room, every two landmarks meet."""
    first, second, marks = bits, np.roll(bits, len(bits) // 3), landmarks(scalar)
    if len(bits) < SAMPLE:
        return first, second
    # They replace random patterns, and never an edge.
    spare = ~np.isin(first, edges(scalar)) & ~np.isin(second, edges(scalar))
    first, at = first.copy(), np.flatnonzero(spare)[: len(marks) ** 2]
    first[at], second[at] = np.repeat(marks, len(marks)), np.tile(marks, len(marks))
    return first, second
