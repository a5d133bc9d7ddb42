"""The four binary formats, and what can be read off their bits without arithmetic."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Bits = NDArray[np.uint64]
Mask = NDArray[np.bool_]
Doubles = NDArray[np.float64]
Integers = NDArray[np.int64]


def as_bits(values: ArrayLike) -> Bits:
    return np.array(values, dtype=np.uint64, ndmin=1, copy=None)


def constant(value: int) -> Bits:
    """A 0-d array, with which numpy operates in 60% of the time that it takes with a Python integer."""
    return np.array(value, np.uint64)


_SMALL = [constant(n) for n in range(64)]
_ZERO = _SMALL[0]


@np.errstate(invalid="ignore")
def _singles_as_doubles(x: Bits) -> Doubles:
    return x.astype(np.uint32).view(np.float32).astype(np.float64)


class Format:
    """A binary interchange format. The integer attributes are masks and bit patterns."""

    def __init__(self, name: str, exponent_bits: int, mantissa_bits: int) -> None:
        self.name = name
        self.mantissa_bits = mantissa_bits
        self.width = 1 + exponent_bits + mantissa_bits
        self.bias = (1 << exponent_bits - 1) - 1
        self.sign = 1 << self.width - 1
        self.magnitude = self.sign - 1
        self.min_normal = 1 << mantissa_bits
        self.mantissa = self.min_normal - 1
        self.inf = self.magnitude ^ self.mantissa
        self.max_finite = self.inf - 1
        self.quiet = self.min_normal >> 1
        self.qnan = self.inf | self.quiet
        self.one = self.bias << mantissa_bits
        self._sign, self._magnitude, self._mantissa = map(
            constant, (self.sign, self.magnitude, self.mantissa)
        )
        self._inf, self._quiet, self._qnan = constant(self.inf), constant(self.quiet), constant(self.qnan)
        self._mantissa_bits, self._sign_bit = constant(mantissa_bits), constant(self.width - 1)
        starts = [0, 1, self.min_normal, self.inf, self.inf + 1, self.qnan]
        self._class_starts = as_bits(starts[1:] + [self.sign | start for start in starts])

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> str:
        # Formats are compared by identity, so they pickle as references to the module's constants.
        return self.name.upper()

    def absolute(self, x: Bits) -> Bits:
        return x & self._magnitude

    def negated(self, x: Bits) -> Bits:
        return x ^ self._sign

    def with_quiet_bit(self, x: Bits) -> Bits:
        return x | self._quiet

    def with_qnan(self, where: Mask, x: Bits) -> Bits:
        return np.where(where, self._qnan, x)

    def is_nan(self, x: Bits) -> Mask:
        return (x & self._magnitude) > self._inf

    def is_snan(self, x: Bits) -> Mask:
        # Flipping the quiet bit puts the signalling NaNs above everything else.
        return (x & self._magnitude ^ self._quiet) > self._qnan

    def is_inf(self, x: Bits) -> Mask:
        infinite: Mask = (x & self._magnitude) == self._inf
        return infinite

    def is_finite(self, x: Bits) -> Mask:
        return (x & self._magnitude) < self._inf

    def is_zero(self, x: Bits) -> Mask:
        zero: Mask = (x & self._magnitude) == _ZERO
        return zero

    def is_negative(self, x: Bits) -> Mask:
        """Whether the sign bit is set, in zeros and NaNs too."""
        return x >= self._sign

    def exponent_field(self, x: Bits) -> Integers:
        return ((x & self._magnitude) >> self._mantissa_bits).view(np.int64)

    def flushed(self, x: Bits) -> Bits:
        """Denormals replaced by the zero of their sign."""
        return np.where(x & self._inf != _ZERO, x, x & self._sign)

    def quieted(self, x: Bits) -> Bits:
        return np.where(self.is_nan(x), x | self._quiet, x)

    def order(self, x: Bits) -> Bits:
        """An unsigned key that sorts numbers in increasing order, with -0 below +0."""
        return x ^ ((x >> self._sign_bit) * self._magnitude | self._sign)

    def classify(self, x: Bits) -> Bits:
        """One bit per value: sNaN, qNaN, -inf, -normal, -denormal, -0, +0, +denormal, +normal, +inf."""
        return _CLASS_BITS.take(self._class_starts.searchsorted(x, side="right"))

    def nan_as(self, other: "Format", x: Bits) -> Bits:
        """The NaNs `x` in another format, with the sign and the top of the payload. Nothing is quieted,
        except a signalling NaN whose whole payload is cut off and would leave an infinity."""
        grow, payload = other.mantissa_bits - self.mantissa_bits, x & self._mantissa
        payload = payload << _SMALL[grow] if grow >= 0 else payload >> _SMALL[-grow]
        sign = x >> self._sign_bit << other._sign_bit
        return as_bits(sign | other._inf | np.where(payload != _ZERO, payload, other._quiet))

    def to_double(self, x: Bits) -> Doubles:
        """The exact values. A NaN stays a NaN, with no promise about its bits."""
        if self.width == 64:
            return x.view(np.float64)
        if self.width == 16:
            return self._all_values.take(x.view(np.int64))
        return _singles_as_doubles(x)

    @cached_property
    def _all_values(self) -> Doubles:
        patterns = np.arange(1 << 16, dtype=np.uint64)
        if self is BF16:
            return F32.to_double(as_bits(patterns << 16))
        with np.errstate(invalid="ignore"):
            return patterns.astype(np.uint16).view(np.float16).astype(np.float64)

    def describe(self, bits: int) -> str:
        """The value for a reader: `-1.5`, `+inf`, `-qNaN`, `+sNaN(0x1)`."""
        sign, magnitude = "-" if bits & self.sign else "+", bits & self.magnitude
        if magnitude > self.inf:
            payload = bits & self.quiet - 1
            return f"{sign}{'q' if bits & self.quiet else 's'}NaN" + (f"({payload:#x})" if payload else "")
        value = float(self.to_double(as_bits(magnitude))[0])
        return sign + (repr(value) if self.width == 64 else repr(float(f"{value:.9g}")))


_CLASS_BITS = as_bits([1 << bit for bit in (6, 7, 8, 9, 0, 1, 5, 4, 3, 2, 0, 1)])

F16 = Format("f16", 5, 10)
BF16 = Format("bf16", 8, 7)
F32 = Format("f32", 8, 23)
F64 = Format("f64", 11, 52)
FORMATS = (F16, BF16, F32, F64)
