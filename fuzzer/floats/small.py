"""The formats of eight bits or fewer, which hardware stores and converts but does not compute in.

They are those of the Open Compute Project's FP8 and MX specifications, and the FNUZ pair of gfx942. Every
value of theirs is a double, so `to_double` and `from_double` convert to and from any other format.
"""

from enum import Enum, auto
from functools import cached_property

import numpy as np

from fuzzer.floats.formats import Bits, Doubles, Mask, as_bits


class Specials(Enum):
    """Which patterns are not numbers."""

    IEEE = auto()
    """The largest exponent holds the infinities and NaNs."""
    ALL_ONES = auto()
    """No infinity, and one NaN of each sign."""
    NEGATIVE_ZERO = auto()
    """No infinity, and one NaN in place of -0. The bias is one more than usual."""
    NONE = auto()


class SmallFormat:
    """A format small enough to list. The integer attributes are masks and bit patterns.

    One without a mantissa is a scale: a power of two, with no sign and no zero.
    """

    def __init__(self, name: str, exponent_bits: int, mantissa_bits: int, specials: Specials) -> None:
        self.name, self.mantissa_bits, self.specials = name, mantissa_bits, specials
        self.magnitude = (1 << exponent_bits + mantissa_bits) - 1
        self.sign = self.magnitude + 1 if mantissa_bits else 0
        self.width = (self.sign | self.magnitude).bit_length()
        self.bias = (1 << exponent_bits - 1) - (specials is not Specials.NEGATIVE_ZERO)
        self.inf: int | None = None
        self.qnan: int | None = None
        self.max_finite = self.magnitude
        if specials is Specials.IEEE:
            self.inf = self.magnitude >> mantissa_bits << mantissa_bits
            self.qnan, self.max_finite = self.inf | 1 << mantissa_bits - 1, self.inf - 1
        elif specials is Specials.ALL_ONES:
            self.qnan, self.max_finite = self.magnitude, self.magnitude - 1
        elif specials is Specials.NEGATIVE_ZERO:
            self.qnan = self.sign

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> str:
        # Formats are compared by identity, so they pickle as references to the module's constants.
        return self.name.upper()

    @cached_property
    def values(self) -> Doubles:
        """Of every pattern, in order."""
        patterns = np.arange(1 << self.width)
        size = patterns & self.magnitude
        exponent, significand = divmod(size, 1 << self.mantissa_bits)
        is_normal = (exponent > 0) | (self.mantissa_bits == 0)
        significand = significand + (is_normal << self.mantissa_bits)
        values = significand * 2.0 ** (exponent + ~is_normal - self.bias - self.mantissa_bits)
        values[(size > self.max_finite) | (patterns == self.qnan)] = np.nan
        values[size == self.inf] = np.inf
        signed: Doubles = np.where(patterns & self.sign, -values, values)
        return signed

    @property
    def largest(self) -> float:
        return float(self.values[self.max_finite])

    def to_double(self, x: Bits) -> Doubles:
        """The exact values."""
        return self.values.take(x.view(np.int64))

    def is_nan(self, x: Bits) -> Mask:
        return np.isnan(self.to_double(x))

    def is_finite(self, x: Bits) -> Mask:
        return np.isfinite(self.to_double(x))

    @np.errstate(all="ignore")
    def from_double(self, value: Doubles, saturate: bool = False, noise: Doubles | None = None) -> Bits:
        """Round to nearest even or, with `noise` in [0, 1), add that much of the last place and truncate.

        An overflow or an infinity becomes an infinity if the format has one, or else a NaN if it has one,
        or else the largest number. With `saturate`, a finite value never becomes more than that.
        A NaN keeps its sign, and in a format without NaNs becomes the largest number too.
        """
        size, finite = np.abs(value), np.isfinite(value)
        lowest = 1 - self.bias if self.mantissa_bits else -self.bias
        exponent = np.frexp(np.maximum(size, 2.0**lowest))[1] - 1
        units = np.ldexp(size, self.mantissa_bits - exponent)
        units = np.rint(units) if noise is None else np.floor(units + noise)
        code = units + (exponent - lowest << self.mantissa_bits)
        if not self.mantissa_bits:
            code = np.where(value > 0, np.maximum(code - 1, 0), np.nan)
        if saturate:
            code = np.where(finite, np.minimum(code, self.max_finite), code)
        nan = self.qnan or self.max_finite
        bits = np.where(code <= self.max_finite, code, np.where(np.isnan(code), nan, self.inf or nan))
        signed = np.signbit(value) & ((bits != 0) | (self.specials is not Specials.NEGATIVE_ZERO))
        return as_bits(bits.astype(np.uint64) | signed * np.uint64(self.sign))

    def describe(self, bits: int) -> str:
        """The value for a reader: `-1.5`, `+inf`, `NaN`."""
        value = float(self.values[bits])
        return "NaN" if np.isnan(value) else f"{float(f'{value:.9g}'):+}"


E4M3 = SmallFormat("e4m3", 4, 3, Specials.ALL_ONES)
E5M2 = SmallFormat("e5m2", 5, 2, Specials.IEEE)
E4M3FNUZ = SmallFormat("e4m3fnuz", 4, 3, Specials.NEGATIVE_ZERO)
E5M2FNUZ = SmallFormat("e5m2fnuz", 5, 2, Specials.NEGATIVE_ZERO)
E2M3 = SmallFormat("e2m3", 2, 3, Specials.NONE)
E3M2 = SmallFormat("e3m2", 3, 2, Specials.NONE)
E2M1 = SmallFormat("e2m1", 2, 1, Specials.NONE)
E8M0 = SmallFormat("e8m0", 8, 0, Specials.ALL_ONES)
SMALL_FORMATS = (E4M3, E5M2, E4M3FNUZ, E5M2FNUZ, E2M3, E3M2, E2M1, E8M0)
