"""The values of each type that are worth trying, as constants and as inputs."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from fuzzer.floats import F16, FORMATS, Format
from fuzzer.floats.rounding import round_real
from fuzzer.ir.types import FLOATS, Type

Weighted = list[tuple[int, int]]
"""Bit patterns with their weights."""


def _nans(fmt: Format) -> Weighted:
    """The preferred NaN above all. Payloads sit at both ends, since narrowing cuts off the low one."""
    payload = 0x2A5A5A5A5A5A5 >> 52 - fmt.mantissa_bits
    others = (fmt.qnan | payload, fmt.inf | 1, fmt.inf | payload, fmt.magnitude)
    weighted = [
        (fmt.qnan, 8),
        (fmt.qnan | fmt.sign, 3),
        *((x | sign, 1) for x in others for sign in (0, fmt.sign)),
    ]
    return [(bits, weight * (3 if fmt is F16 else 1)) for bits, weight in weighted]


def _numbers(fmt: Format, values: Sequence[float]) -> list[int]:
    return [bits for bits in round_real(fmt, np.array(values)).tolist() if 0 < bits < fmt.inf]


def _float_edges(fmt: Format) -> Weighted:
    """What back-end patterns test for, and the limits of the format."""
    limits = (
        1,
        fmt.mantissa,
        fmt.min_normal,
        fmt.max_finite,
        fmt.max_finite ^ fmt.mantissa,
        fmt.one - 1,
        fmt.one + 1,
    )
    sizes = [(0, 10), (fmt.one, 9), (fmt.inf, 5), *((bits, 1) for bits in limits)]
    sizes += [(bits, 2) for bits in _numbers(fmt, [0.5, 2.0, 4.0])]
    sizes += [(bits, 1) for bits in _numbers(fmt, [0.25, 1.5, 2.5, 3.0, 10.0, 0.5 / np.pi])]
    return _nans(fmt) + [(bits | sign, weight) for bits, weight in sizes for sign in (0, fmt.sign)]


def _float_boundaries(fmt: Format) -> list[int]:
    """Where a conversion to an integer or to a narrower format changes its mind, and the neighbours."""
    points = [2.0**power for power in (7, 8, 15, 16, 23, 24, 31, 32, 52, 63, 64, fmt.mantissa_bits)] + [0.5]
    for narrow in (each for each in FORMATS if each.width < fmt.width):
        step, tiny = 2.0**-narrow.mantissa_bits, 2.0 ** (1 - narrow.bias)
        points += [1 + step / 2, 1 + step * 1.5, (2 - step / 2) * 2.0**narrow.bias]
        points += [tiny, tiny * step / 2, tiny * step * 1.5, tiny * (1 - step / 2)]
    return [
        bits + off | sign for bits in _numbers(fmt, points) for off in (-1, 0, 1) for sign in (0, fmt.sign)
    ]


def _integer_edges(type: Type) -> Weighted:
    top, ones = 1 << type.width - 1, type.ones
    weighted = [(0, 8), (1, 6), (ones, 6), (top, 5), (top - 1, 4), (top + 1, 1), (ones - 1, 1)]
    weighted += [
        (n, 2) for n in (2, 3, 4, 7, 8, 15, 16, 24, 31, 32, 255, 0xFFFF, 0xFFFFFF, 0xFF00, 0xFFFF0000)
    ]
    weighted += [(0x80008000, 1), (0x7FFF7FFF, 1)]
    for fmt in (each for each in FORMATS if each.width == type.width):
        weighted += [(bits, 1) for bits in (fmt.inf, fmt.qnan, fmt.one)]
    return [(bits, weight) for bits, weight in weighted if bits <= ones]


def _integer_boundaries(type: Type) -> list[int]:
    """Powers of two, the ties of conversions to floats, and the bits of special floats of this width."""
    points = [1 << power for power in range(type.width)]
    for fmt in FORMATS:
        powers = (fmt.mantissa_bits + 1, 24, 25, 30, 31, 54, 62)
        points += [
            1 << n | 1 << n - fmt.mantissa_bits - 1 for n in powers if fmt.mantissa_bits < n < type.width
        ]
    near = [sign * (point + off) & type.ones for point in points for off in (-1, 0, 1) for sign in (1, -1)]
    floats = [
        bits for each in FLOATS.values() if each.width == type.width for bits, _ in _float_edges(each.format)
    ]
    return near + floats * 3


@cache
def edges(scalar: Type) -> tuple[int, ...]:
    """The special values of a type, each as many times as its weight."""
    weighted = _float_edges(scalar.format) if scalar.is_float else _integer_edges(scalar)
    return tuple(bits for bits, weight in weighted for _ in range(weight))


@cache
def boundaries(scalar: Type) -> tuple[int, ...]:
    return tuple(_float_boundaries(scalar.format) if scalar.is_float else _integer_boundaries(scalar))
