"""Operands on which rounding goes wrong. Uniform bits almost never tie, cancel or land on a boundary.

Hypothesis draws a seed and numpy makes hundreds of operands from it, which is a hundred times as many as
drawing each would allow. A failure names the one that is wrong.
"""

import numpy as np
from hypothesis import strategies as st

from fuzzer.floats import as_bits
from tests.floats.reference import decode, encode

COUNT = 400


class Operands:
    def __init__(self, seed):
        self.seed = seed
        self.random = np.random.default_rng(seed)

    def __repr__(self):
        return f"Operands({self.seed})"

    def between(self, low, high):
        return self.random.integers(low, high, COUNT, endpoint=True)

    def one_of(self, *arrays):
        return np.choose(self.between(0, len(arrays) - 1), arrays)

    def pattern(self, width):
        """Random bits, or a short head, long runs and lone bits: what makes ties and near misses."""
        noise = self.random.integers(0, 2**width, COUNT, np.uint64)
        i, j, k = (as_bits(1) << self.between(0, width - 1).astype(np.uint64) for _ in range(3))
        sparse = self.one_of(noise & 0, noise & 3, i, i | j, i | j | 1, i - 1, (i - 1) ^ (j - 1), noise & -k)
        return self.one_of(noise, sparse, sparse, sparse ^ (2**width - 1))

    def with_exponent(self, fmt, exponent):
        """Finite values near 2**exponent, as far as the format reaches."""
        field = np.clip(exponent + fmt.bias, 0, 2 * fmt.bias).astype(np.uint64)
        size = field << fmt.mantissa_bits | self.pattern(fmt.mantissa_bits)
        size = np.where(
            field, size, self.one_of(size, size >> self.between(0, fmt.mantissa_bits).astype(np.uint64))
        )
        return size | self.between(0, 1).astype(np.uint64) * fmt.sign

    def exponents(self, fmt):
        """Anywhere, but mostly around underflow, one and overflow."""
        low = 1 - fmt.bias
        return self.one_of(
            self.between(low - 1, fmt.bias),
            low + self.between(-fmt.mantissa_bits - 3, 1),
            low + self.between(-2, 0),
            self.between(-2, 2),
            fmt.bias + self.between(-1, 1),
        )

    def with_specials(self, fmt, bits):
        sizes = as_bits([0, 0, 1, fmt.min_normal, fmt.one, fmt.max_finite, fmt.inf, fmt.inf + 1, fmt.qnan])
        specials = self.random.choice(np.concatenate([sizes, sizes | fmt.sign]), COUNT)
        return np.where(self.between(0, 9) == 0, specials, bits)

    def values(self, fmt, exponent=None):
        return self.with_specials(
            fmt, self.with_exponent(fmt, self.exponents(fmt) if exponent is None else exponent)
        )

    def nudged(self, fmt, bits):
        return bits + self.between(-2, 2).astype(np.uint64) & 2 * fmt.sign - 1

    @np.errstate(all="ignore")
    def factors(self, fmt, result=None, divide=False):
        """Pairs whose product, or quotient, lies near a boundary of `result`."""
        a, goal = self.values(fmt), self.exponents(result or fmt)
        gap = goal - exponent_of(fmt, a)
        edge = np.ldexp(1.0, goal)
        aimed = encode(fmt, decode(fmt, a) / edge if divide else edge / decode(fmt, a))
        return a, self.one_of(
            *(self.values(fmt, -gap if divide else gap) for _ in "ab"), self.nudged(fmt, aimed)
        )

    @np.errstate(invalid="ignore")  # on some processors, frexp of a signalling NaN warns
    def addends(self, fmt, term):
        """Values that cancel the doubles `term`, overlap their last place or only break their ties."""
        exponent, precision = np.frexp(term)[1] - 1, fmt.mantissa_bits + 1
        return self.one_of(
            self.values(fmt),
            self.nudged(fmt, encode(fmt, -term)),
            self.values(fmt, exponent + self.between(-1, 1) * precision + self.between(-2, 2)),
            self.values(fmt, exponent + self.between(-2 * precision - 4, 2 * precision + 4)),
            self.values(fmt, exponent + self.between(-200, 200)),
        )


@np.errstate(invalid="ignore")
def exponent_of(fmt, bits):
    return np.frexp(decode(fmt, bits))[1].astype(np.int64) - 1


operands = st.integers(0, 2**32).map(Operands)
