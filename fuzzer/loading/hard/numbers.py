"""What recipes are made of: seeded choices, the ties of a format, and arithmetic on significands.

A float is held as a double, and an integer or a significand as 64 bits that wrap.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fuzzer.floats import Bits, Format, Mask, as_bits
from fuzzer.floats.formats import Doubles, Integers
from fuzzer.floats.rounding import round_real
from fuzzer.ir import integers

Numbers = NDArray[Any]


def ones(count: ArrayLike) -> Bits:
    return as_bits((np.uint64(1) << as_bits(count)) - np.uint64(1))


def length(n: Bits) -> Integers:
    return 64 - integers.leading_zeros(64, n).astype(np.int64)


def with_low_bits(n: Bits, count: Integers, low: Bits) -> Bits:
    return n ^ (n ^ low) & ones(count)


def inverse(odd: Bits) -> Bits:
    """Modulo 2**64. Each of Newton's steps doubles the bits that are right."""
    x = odd
    for _ in range(5):
        x = as_bits(x * (2 - odd * x))
    return x


def root(square: Bits) -> Bits:
    """Modulo 2**60, of a number that is 1 modulo 8."""
    x = np.ones_like(square)
    for _ in range(6):
        x = as_bits(x * (3 - square * x * x >> 1))
    return square * x


def split(x: Doubles, precision: int) -> tuple[Bits, Integers]:
    """`abs(x)` as a significand of so many bits, and the power of two of its last."""
    fraction, power = np.frexp(np.where(np.isfinite(x) & (x != 0), np.abs(x), 1.0))
    return np.ldexp(fraction, precision).astype(np.uint64), power.astype(np.int64) - precision


def odd_part(x: Doubles) -> tuple[Bits, Integers]:
    """The same with as few bits as hold it."""
    significand, power = split(x, 53)
    zeros = integers.trailing_zeros(64, significand)
    return as_bits(significand >> zeros), power + zeros.astype(np.int64)


def scaled(significand: Numbers, power: Integers) -> Doubles:
    product: Doubles = np.ldexp(significand.astype(np.float64), power)
    return product


def rounded(fmt: Format, x: Doubles) -> Doubles:
    return fmt.to_double(round_real(fmt, x))


class Ties(NamedTuple):
    """Numbers `odd * 2**power`, each halfway between two of a format. They need not fit a double."""

    odd: Bits
    power: Integers
    is_edge: Mask
    """At these, a result overflows, becomes normal or vanishes. No other `odd` would do as well."""

    @property
    def exponent(self) -> Integers:
        return self.power + length(self.odd) - 1

    def over(self, x: Doubles) -> Doubles:
        """Nearly `self / abs(x)`."""
        significand, power = split(x, 53)
        return scaled(self.odd / significand, self.power - power)


class Dice:
    """Each throw has a value for every row. Only numpy's raw stream is used, since it keeps no other."""

    def __init__(self, rows: int) -> None:
        self.rows, self._source = rows, np.random.PCG64(rows)

    def bits(self) -> Bits:
        return self._source.random_raw(self.rows)

    def between(self, low: Integers | int, high: Integers | int) -> Integers:
        """Both included."""
        return low + ((self.bits() >> 32).astype(np.int64) * np.maximum(high - low + 1, 1) >> 32)

    def pick(self, *choices: ArrayLike) -> Numbers:
        picked: Numbers = np.choose(self.between(0, len(choices) - 1), choices)  # type: ignore[arg-type]
        return picked

    def signed(self, x: Numbers) -> Numbers:
        return np.where(self.bits() & 1, x, -x)

    def of_length(self, count: Integers | int) -> Bits:
        """Numbers of just so many bits."""
        return as_bits(self.bits() & ones(count) | ones(count - 1) + 1)

    def small_odd(self) -> Bits:
        """Of either sign, and mostly 1."""
        return self.signed(as_bits(self.of_length(self.pick(1, 1, 1, 2, 3, 5)) | 1))

    def exponent(self, low: Integers | int, high: Integers | int) -> Integers:
        """Half are as near to 0 as may be."""
        return self.pick(self.between(low, high), np.minimum(np.maximum(self.between(-3, 3), low), high))

    def number(self, fmt: Format, exponent: Integers, bits: Integers | None = None) -> Doubles:
        """Positive. Its significand has all the format's bits, or few, or lies close to a power of two,
        unless `bits` says how many, and is positive."""
        precision = fmt.mantissa_bits + 1
        full, near = self.of_length(precision), self.of_length(self.between(1, precision // 2))
        short = self.of_length(self.between(1, precision))
        significand = self.pick(full, full, full, short, (1 << precision) - near, (1 << precision - 1) + near)
        if bits is not None:
            significand = np.where(bits > 0, self.of_length(np.maximum(bits, 1)) | 1, significand)
        return rounded(fmt, scaled(significand, exponent + 1 - length(significand)))

    def nudged(self, fmt: Format, x: Doubles, steps: Numbers | None = None) -> Doubles:
        """Rounded, and moved either way by so many values of the format: by default one, in a quarter."""
        steps = self.signed(as_bits(self.bits() & 3 == 0 if steps is None else steps))
        return fmt.to_double(as_bits(round_real(fmt, x) + steps & (fmt.sign | fmt.magnitude)))

    def ties(self, formats: Sequence[Format]) -> Ties:
        """Half are normal, and most of the others denormal."""
        which = self.between(0, len(formats) - 1)
        precision = np.array([each.mantissa_bits + 1 for each in formats])[which]
        highest = np.array([each.bias for each in formats])[which]
        least, region = 1 - highest - precision, self.between(0, 7)
        is_normal, is_edge, edge = region < 4, region == 7, self.between(0, 3)
        odd = self.of_length(np.where(is_normal, precision + 1, self.between(1, precision))) | 1
        power = np.where(is_normal, self.exponent(1 - highest, highest) - precision, least)
        # Overflow; the least normal number; the same for a result that is flushed if tiny; and zero.
        edge_odd = ones(np.choose(edge, [precision + 1, precision, precision + 1, np.ones_like(edge)]))
        edge_power = np.choose(edge, [highest - precision, least, least - 1, least])
        return Ties(np.where(is_edge, edge_odd, odd), np.where(is_edge, edge_power, power), is_edge)
