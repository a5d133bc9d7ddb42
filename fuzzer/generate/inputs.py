"""Columns of inputs. Only numpy's raw random stream is used, since it keeps no other stable."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from math import prod

import numpy as np

from fuzzer.floats import FORMATS, Bits, Format, arith, as_bits
from fuzzer.generate.values import boundaries, edges
from fuzzer.ir.types import Type

_PAIRED, _TRIPLED = 17, 5
"""How many special values meet in every pair, and in every triple. Both are primes."""
CROSSED_ROWS = _PAIRED**2 + _TRIPLED**3
_SHARES = np.repeat(np.arange(6, dtype=np.uint8), (5, 2, 3, 3, 2, 1))
"""Sixteenths of a column that come from each of its pools."""


@cache
def _pools(scalar: Type) -> tuple[Bits, Bits]:
    # Inputs take each special value about equally.
    distinct = sorted(set(edges(scalar)))
    return as_bits(distinct * 3 + list(edges(scalar))), as_bits(boundaries(scalar))


@cache
def _core(scalar: Type) -> Bits:
    """One value of each class and sign, those that matter most first."""
    if not scalar.is_float:
        top, half = 1 << scalar.width - 1, 1 << scalar.width // 2
        small = (0, -1, top, 1, top - 1, 2, -2, top + 1, 3, 7, half, half - 1, half // 2, -half // 2, -half)
        return as_bits([each & scalar.ones for each in (*small, scalar.width, scalar.width - 1)])
    fmt = scalar.format
    signed = (fmt.inf, fmt.mantissa, fmt.max_finite, fmt.min_normal)
    first = (0, fmt.sign, fmt.one, fmt.qnan, fmt.inf | 1, fmt.one | fmt.sign, fmt.qnan | fmt.sign | 1)
    rest = (fmt.inf | fmt.sign | fmt.quiet >> 1, fmt.one + fmt.min_normal + fmt.quiet)
    return as_bits([*first, *rest, *(bits | sign for bits in signed for sign in (0, fmt.sign))])


@lru_cache(maxsize=2048)
def cross(scalar: Type, number: int, rank: int) -> Bits:
    """The first rows of a kernel's `number`th column, which is the `rank`th of its type. They are an
    orthogonal array, since polynomials over a prime field that differ agree at few points: any two of 17
    columns hold every pair of core values, and any three of five every triple of the first few."""
    pairs, triples = np.arange(_PAIRED**2), np.arange(_TRIPLED**3)
    line = pairs + pairs // _PAIRED * number
    curve = triples + triples // _TRIPLED * rank + triples // _TRIPLED**2 * rank**2
    return as_bits(_core(scalar)[np.concatenate([line % _PAIRED, curve % _TRIPLED])])


def _ties(fmt: Format, noise: Bits, pick: Bits) -> Bits:
    """Numbers with one or two mantissa bits set, whose sums and products are ties or just miss them; and
    numbers halfway between two of a narrower format, and their neighbours."""
    width = fmt.mantissa_bits
    ones = 1 << (noise >> 8) % width | (noise >> 16 & 1) << (noise >> 20) % width
    scale = as_bits([0, 0, 0, 1, 2, width + 1, width + 2, width // 2])[noise >> 32 & 7]
    sparse = (fmt.bias + 1 - scale) << width | ones
    if narrower := [each for each in FORMATS if each.width < fmt.width]:
        cut = as_bits([width - each.mantissa_bits for each in narrower])[(pick >> 1) % len(narrower)]
        ordinary = (fmt.bias - 14 + (pick >> 8) % 30) << width | noise >> 2 & fmt.mantissa
        halfway = (ordinary >> cut << cut | 1 << cut - 1) + (noise & 1) - (noise >> 1 & 1)
        sparse = np.where(pick & 1, sparse, halfway)
    return as_bits(sparse | (noise >> 63) * fmt.sign)


def mentioned(scalar: Type, constants: Mapping[Type, Sequence[int]]) -> Bits:
    """A kernel's constants as values of this type, but for those that inputs take anyway. A comparison
    often reads its operand through a conversion or a bitcast."""
    found = [as_bits([])]
    for other, listed in constants.items():
        bits = as_bits(list(listed))
        if other.width == scalar.width or (other.is_int and scalar.is_int):
            found.append(as_bits(bits & scalar.ones))
        elif other.is_float and scalar.is_float and other.width > scalar.width:
            found.append(arith.convert(other.format, scalar.format, bits))
    return as_bits(sorted(set(np.concatenate(found).tolist()).difference(_core(scalar).tolist())))


def _ordinary(scalar: Type, noise: Bits, pick: Bits) -> Bits:
    if not scalar.is_float:
        signed = (noise << 64 - scalar.width).view(np.int64) >> (63 - pick % scalar.width).view(np.int64)
        return signed.view(np.uint64)
    fmt = scalar.format
    return as_bits(noise & (fmt.sign | fmt.mantissa) | (fmt.bias - 4 + pick % 12) << fmt.mantissa_bits)


def _near(constants: Bits, noise: Bits, pick: Bits) -> Bits:
    return as_bits(constants[pick % len(constants)] + (noise & 3 == 0) - (noise & 3 == 1))


def column(source: np.random.BitGenerator, scalar: Type, rows: int, constants: Bits) -> Bits:
    """Special values, boundaries, `constants` and their neighbours, ties, ordinary numbers and noise."""
    bits, picks = source.random_raw(rows), source.random_raw(rows)
    special, boundary = _pools(scalar)
    draws: tuple[Callable[[Bits, Bits], Bits], ...] = (
        lambda _, pick: special[pick % len(special)],
        lambda _, pick: boundary[pick % len(boundary)],
        partial(_near, constants) if len(constants) else partial(_ordinary, scalar),
        partial(_ties, scalar.format) if scalar.is_float else lambda noise, _: noise,
        partial(_ordinary, scalar),
    )
    pools = _SHARES[(picks & 15).view(np.intp)]
    for pool, draw in enumerate(draws):
        (own,) = (pools == pool).nonzero()
        bits[own] = draw(bits[own], picks[own] >> 4)
    return as_bits(bits & scalar.ones)


def tamed(scalar: Type, bits: Bits, is_ordinary: bool, has_snans: bool) -> Bits:
    """Floats within what a case keeps to. For ordinary ones that is zero, or a size from 1/16 to 16."""
    if not scalar.is_float or (has_snans and not is_ordinary):
        return bits
    fmt = scalar.format
    if not is_ordinary:
        return np.where(fmt.is_nan(bits), bits | fmt.quiet, bits)
    exponent = (bits & fmt.magnitude) >> fmt.mantissa_bits
    near = (
        bits & (fmt.sign | fmt.mantissa)
        | (fmt.bias - 4 + (exponent - np.uint64(fmt.bias - 4)) % 8) << fmt.mantissa_bits
    )
    return np.where(fmt.is_zero(bits), bits, near)


def crossed(scalars: Sequence[Type], rows: int, constants: Mapping[Type, Sequence[int]]) -> list[Bits]:
    """A column for each scalar. A lone one takes every pattern if there is room; otherwise the first rows
    are every combination of as many of the commonest special values as fit in half the rows."""
    if len(scalars) == 1 and rows >= 1 << scalars[0].width:
        return [as_bits(np.arange(rows, dtype=np.uint64) & scalars[0].ones)]
    source = np.random.PCG64(0)
    columns = [column(source, scalar, rows, mentioned(scalar, constants)) for scalar in scalars]
    share, stride = int((rows / 2) ** (1 / max(len(scalars), 1))), 1
    commonest = [[bits for bits, _ in Counter(edges(scalar)).most_common(share)] for scalar in scalars]
    combinations = np.arange(prod(map(len, commonest)) if share > 1 else 0)
    for bits, values in zip(columns, commonest, strict=True):
        if len(combinations):
            bits[combinations] = as_bits(values)[combinations // stride % len(values)]
            stride *= len(values)
    return columns
