"""For each operation, operands whose exact result is at or beside a point where its rounding changes.

A recipe gets None for each operand that it may choose, and the values of the others, and returns them all.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from fuzzer.floats import F64, Bits, Format, arith, as_bits
from fuzzer.floats.formats import Doubles
from fuzzer.ir import integers
from fuzzer.ir.types import Type
from fuzzer.loading.hard.numbers import (
    Dice,
    Numbers,
    Ties,
    inverse,
    length,
    odd_part,
    ones,
    root,
    rounded,
    scaled,
    split,
    with_low_bits,
)


class Types(NamedTuple):
    """Of one use of an operation."""

    operand: Type
    """The scalar that holds what can reach the first operand that is open."""
    result: Type
    formats: tuple[Format, ...]
    """Those that a float result is rounded to: its own, and any that it is then cut to."""

    @property
    def fmt(self) -> Format:
        return self.operand.format

    @property
    def precision(self) -> int:
        return self.fmt.mantissa_bits + 1


Recipe = Callable[..., Sequence[Numbers]]
"""`recipe(dice, types, *operands)`."""


def _fma(a: Numbers, b: Numbers, c: Numbers) -> Doubles:
    return arith.fma(F64, *(x.astype(np.float64).view(np.uint64) for x in (a, b, c))).view(np.float64)  # type: ignore[arg-type]


def _quotient(dice: Dice, types: Types, a: Doubles | None, b: Doubles | None) -> list[Doubles]:
    """A tie times the divisor is the dividend, if that product is short enough. If not, the tie is chosen so
    that the bits to be cut off the product are nearly all zeros or all ones."""
    fmt, ties = types.fmt, dice.ties(types.formats)
    spare = types.precision - length(ties.odd) + dice.between(0, 1)
    if b is None:
        low, high = np.maximum(-ties.exponent, 0) + 1 - fmt.bias, fmt.bias - np.maximum(ties.exponent + 1, 0)
        exact = np.minimum(spare, types.precision) * dice.pick(0, 1, 1, 1)
        b = dice.signed(dice.number(fmt, dice.exponent(low, high), exact))
    if a is not None:
        return [a, dice.pick(b, dice.signed(dice.nudged(fmt, 1 / ties.over(a))))]
    divisor, power = odd_part(b)
    cut = np.clip(length(divisor) - spare, 0, length(ties.odd) - 1) * ~ties.is_edge
    odd = with_low_bits(ties.odd, cut, dice.small_odd() * inverse(divisor))
    return [dice.signed(dice.nudged(fmt, scaled(_fma(odd - 1, divisor, divisor), ties.power + power))), b]


def _factors(dice: Dice, types: Types, ties: Ties, a: Doubles | None, b: Doubles | None) -> list[Doubles]:
    """The last bits of one factor are solved for, so that those of the product are a tie or a few off."""
    if a is not None:
        return [a, b] if b is not None else _factors(dice, types, ties, None, a)[::-1]
    fmt = types.fmt
    if b is None:
        low, high = np.maximum(ties.exponent, 0) + 1 - fmt.bias, fmt.bias + np.minimum(ties.exponent, 0) - 1
        b = dice.signed(dice.number(fmt, dice.exponent(low, high)))
    (factor, factor_power), near = odd_part(b), ties.over(b)
    significand, power = split(near, types.precision)
    cut = ties.power - power - factor_power + 1
    cut *= (cut > 0) & (cut <= types.precision) & ~ties.is_edge
    wanted = as_bits((ones(cut) >> 1) + 1 + dice.small_odd() * (dice.bits() & 1))
    solved = scaled(with_low_bits(significand, cut, wanted * inverse(factor)), power)
    return [dice.signed(np.where(cut > 0, rounded(fmt, solved), dice.nudged(fmt, near))), b]


def _product(dice: Dice, types: Types, a: Doubles | None, b: Doubles | None) -> list[Doubles]:
    return _factors(dice, types, dice.ties(types.formats), a, b)


def _sum(dice: Dice, types: Types, a: Doubles | None, b: Doubles | None) -> list[Doubles]:
    """Either term's last bit decides a tie, or they cancel, or they add up to an edge."""
    if a is not None:
        return [a, b] if b is not None else _sum(dice, types, None, a)[::-1]
    fmt, precision, ties = types.fmt, types.precision, dice.ties(types.formats)
    if b is None:
        b = dice.signed(dice.number(fmt, ties.exponent - dice.between(0, precision + 1)))
    larger = scaled(dice.of_length(precision), odd_part(b)[1] + 1)
    smaller = scaled(dice.of_length(dice.pick(1, dice.between(1, precision))) | 1, split(b, precision)[1] - 1)
    rest = np.copysign(scaled(ties.odd - 1, ties.power), b) - b + np.copysign(np.ldexp(1.0, ties.power), b)
    return [dice.nudged(fmt, dice.pick(dice.signed(larger), dice.signed(smaller), rest, rest, -b)), b]


def _difference(dice: Dice, types: Types, a: Doubles | None, b: Doubles | None) -> list[Doubles]:
    a, negated = _sum(dice, types, a, None if b is None else -b)
    return [a, -negated]


def _fused(
    dice: Dice, types: Types, a: Doubles | None, b: Doubles | None, c: Doubles | None
) -> list[Doubles]:
    """The product is at a tie and the addend breaks it, makes it or cancels it all. Or the product is
    almost half of the addend's last place, which a sum that is rounded twice takes for a tie."""
    fmt, precision, ties = types.fmt, types.precision, dice.ties(types.formats)
    large = dice.signed(scaled(ties.odd - 1, ties.power)) if c is None else c
    is_small = dice.bits() & 3 < (1 if c is None else 3)
    half = ties.power if c is None else split(c, precision)[1] - 1
    ties = Ties(
        np.where(is_small, 1, ties.odd), np.where(is_small, half, ties.power), ties.is_edge | is_small
    )
    a, b = _factors(dice, types, ties, a, b)
    if c is not None:
        return [a, b, c]
    # The error of the product in the format, and the way from there to the nearest tie.
    product = rounded(fmt, a * b)
    error, unit = _fma(a, b, -product), np.ldexp(1.0, split(product, precision)[1])
    to_tie = dice.nudged(fmt, np.copysign(unit / 2, error) - error)
    tiny = dice.signed(np.ldexp(unit, -dice.between(1, 3 * precision)))
    return [a, b, np.where(is_small, large, dice.pick(to_tie, to_tie, tiny, -product, 0.0))]


def _root(dice: Dice, types: Types, _: None) -> list[Doubles]:
    """No root is a tie. The nearest are those of ties whose squares end in a small number."""
    fmt, precision, ties = types.fmt, types.precision, dice.ties(types.formats[-1:])
    odd = root(8 * dice.signed(dice.of_length(dice.between(1, min(precision - 3, 12))) - 1) + 1)
    odd = np.where(odd >> precision & 1, odd, -odd) & ones(precision + 1)
    half = dice.exponent(-fmt.bias // 2, fmt.bias // 2)
    closest = scaled((odd - 1).astype(np.float64) * (odd + 1), 2 * (half - precision))
    exact = dice.number(fmt, half, dice.between(1, precision // 2)) ** 2
    return [
        dice.pick(closest, closest, dice.nudged(fmt, dice.pick(exact, scaled(ties.odd, ties.power) ** 2)))
    ]


def _narrowing(dice: Dice, types: Types, *operands: Doubles | None) -> list[Doubles]:
    """Ties and the values between them, off by any one bit. A conversion by way of a third format loses a
    low bit, and then sees a tie."""

    def draw() -> Doubles:
        ties = dice.ties(types.formats)
        lost = max(types.fmt.mantissa_bits - types.formats[-1].mantissa_bits, 1)
        steps = (ones(dice.between(0, lost - 1)) + 1) * as_bits(dice.bits() & 3 > 0)
        value = scaled(ties.odd + as_bits(dice.bits() & 7 == 0), ties.power)
        return dice.signed(dice.nudged(types.fmt, value, steps))

    return [draw() if each is None else each for each in operands]


def _from_integer(is_signed: bool, dice: Dice, types: Types, _: None) -> list[Bits]:
    width = types.operand.width - is_signed
    bits = np.minimum(dice.pick(*(each.mantissa_bits + 2 for each in types.formats)), width)
    odd = dice.pick(*[dice.of_length(bits) | 1] * 7, ones(bits))
    # Beyond the largest half, every integer gives an infinity.
    shift = dice.between(0, np.minimum(width, types.formats[0].bias + 1) - bits)
    off = dice.signed(ones(dice.between(0, np.maximum(shift - 1, 0))) + 1) * as_bits(dice.bits() & 3 > 0)
    value = as_bits((odd << as_bits(shift)) + off)
    return [dice.signed(value) if is_signed else value]


def _to_integer(dice: Dice, types: Types, _: None) -> list[Doubles]:
    """Beside the ends of the result's range and of its halves, and beside integers and the ties between."""
    width = types.result.width if types.result.is_int else types.precision
    bits = dice.between(1, min(width, types.precision))
    power = np.ldexp(1.0, dice.pick(width, width - 1, width // 2, dice.between(-1, width)))
    whole = dice.of_length(bits).astype(np.float64)
    value = dice.pick(
        power, power - 1, power + 1, whole, whole - 0.5, scaled(whole, dice.between(0, width - bits))
    )
    return [dice.signed(dice.nudged(types.fmt, value, dice.pick(0, 1, 1, 2)))]


def _scaling(dice: Dice, types: Types, a: Doubles | None, power: Bits | None) -> list[Numbers]:
    ties = dice.ties(types.formats)
    if power is None:
        start = dice.exponent(-types.fmt.bias, types.fmt.bias) if a is None else split(a, 1)[1]
        power = (ties.exponent - start).view(np.uint64)
    wanted = scaled(ties.odd, ties.power - integers.signed(16, power))
    return [dice.signed(dice.nudged(types.fmt, wanted)) if a is None else a, power]


def _remainder(dice: Dice, types: Types, a: Doubles | None, b: Doubles | None) -> list[Doubles]:
    """Beside a multiple."""
    fmt, times = types.fmt, dice.of_length(dice.between(1, types.precision)).astype(np.float64)
    if a is not None:
        return [a, dice.signed(dice.nudged(fmt, a / times))]
    b = dice.signed(dice.number(fmt, dice.between(-8, 3))) if b is None else b
    return [dice.signed(dice.nudged(fmt, b * times)), b]


def _integer_quotient(
    is_signed: bool, dice: Dice, types: Types, a: Bits | None, b: Bits | None
) -> list[Bits]:
    """At and beside a multiple, often the last that fits. Narrow operands are divided as floats, so the ends
    of their ranges count too."""
    own = types.result.width
    width = types.operand.width - is_signed
    bits = np.minimum(dice.pick(width, width, width, width, 32, 24, 23, dice.between(1, width)), width)

    def size(x: Bits) -> Bits:
        return integers.magnitude(own, x) if is_signed else x

    def signed(x: Bits) -> Bits:
        return dice.signed(x) if is_signed else x

    if a is not None:
        times = dice.of_length(dice.between(1, np.maximum(length(size(a)), 1)))
        return [a, signed(np.maximum(size(a) // times + (dice.bits() & 1), 1))]
    if b is None:
        count = dice.between(1, bits)
        b = signed(dice.pick(*[dice.of_length(count)] * 4, ones(count), ones(count - 1) + 2))
    divisor = np.maximum(size(b), 1)
    top = dice.pick(dice.of_length(bits), dice.of_length(bits), ones(bits))
    off = dice.pick(0, 0, -1, -1, -1, 1).view(np.uint64)
    return [signed(as_bits(top - top % divisor + off & ones(bits))), b]


RECIPES: Mapping[str, Recipe] = {
    name: recipe
    for names, recipe in (
        ("fdiv", _quotient),
        ("fmul llvm.amdgcn.fmul.legacy", _product),
        ("fadd", _sum),
        ("fsub", _difference),
        ("llvm.fma llvm.fmuladd", _fused),
        ("llvm.sqrt", _root),
        ("frem", _remainder),
        ("llvm.ldexp", _scaling),
        ("fptrunc llvm.amdgcn.cvt.pkrtz", _narrowing),
        ("sitofp", partial(_from_integer, True)),
        ("uitofp", partial(_from_integer, False)),
        ("fptosi fptoui llvm.fptosi.sat llvm.fptoui.sat llvm.amdgcn.fract", _to_integer),
        ("llvm.floor llvm.ceil llvm.trunc llvm.rint llvm.nearbyint llvm.round llvm.roundeven", _to_integer),
        ("sdiv srem", partial(_integer_quotient, True)),
        ("udiv urem", partial(_integer_quotient, False)),
    )
    for name in names.split()
}
