"""The float dot products.

AMD's pseudocode adds the products one by one, which no GPU does. RDNA cuts every term off at a common place,
adds them as integers and rounds once. The places and the NaNs here are those that AMD's simulator infers from
captures of gfx1100 and gfx1201. Nothing is known of CDNA's rounding, so it gets the exact sum, rounded once.
"""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator.floatunit import Unit
from fuzzer.devices.emulator.inaccuracy import pushed_sum
from fuzzer.devices.emulator.ops.pairs import selected_pair
from fuzzer.devices.emulator.ops.row import AluOp, Value
from fuzzer.errors import Unsupported
from fuzzer.floats import BF16, F16, F32, Format, Mask, Rounding, SmallFormat, as_bits
from fuzzer.floats.formats import Doubles, Integers
from fuzzer.floats.rounding import round_real, round_to_odd, two_sum
from fuzzer.targets import SMALL_NAMES

Factor = Format | SmallFormat

_FACTOR_NAN, _INVALID_NAN = 0xFFC00A3D, 0xFFC00000
_PRODUCT_BITS, _SUM_BITS = 24, 26
"""How many places are kept below the exponent of the greatest product, and of the greatest term."""
_ABSENT = -1000
"""The exponent of a zero."""

_greatest, _any = partial(reduce, np.maximum), partial(reduce, np.logical_or)


class _Terms(NamedTuple):
    products: list[Doubles]
    addend: Doubles
    place: Integers
    """The exponent of the last bit that the products keep."""
    lowest: int
    """The least exponent that the addend counts as having."""


def _exponent(x: Doubles) -> Integers:
    return np.where(x == 0, _ABSENT, np.frexp(x)[1] - 1)


def _flushed(fmt: Factor, x: Doubles) -> Doubles:
    return np.where(np.abs(x) < 2.0 ** (1 - fmt.bias), x * 0.0, x)


def _sum_on_gfx11(terms: _Terms) -> Doubles:
    """A term of the other sign than the addend's is complemented and not negated, even if it is a zero."""
    every = [terms.addend, *terms.products]
    top = _greatest(map(_exponent, every))
    place = np.maximum(terms.place, np.maximum(top, terms.lowest) - _SUM_BITS)
    sign = np.copysign(1.0, terms.addend)
    sizes = [np.floor(np.ldexp(np.abs(term), -place)) for term in every]
    total = sum(np.where(np.signbit(x * sign), -1 - n, n) for x, n in zip(every, sizes, strict=True))
    return np.where(top == _ABSENT, 0.0, np.ldexp(total * sign, place))


def _sum_on_gfx12(terms: _Terms) -> Doubles:
    """The products are added first. Each cut is downwards, but an addend wholly cut off is dropped."""
    place = np.maximum(terms.place, np.maximum(_exponent(terms.addend), terms.lowest) - _SUM_BITS)
    products = sum(np.floor(np.ldexp(each, -terms.place)) for each in terms.products)
    addend = np.ldexp(terms.addend, -place)
    addend = np.where((np.abs(addend) < 1) & (place > terms.lowest), 0.0, np.floor(addend))
    total: Doubles = np.ldexp(np.floor(np.ldexp(products, terms.place - place)) + addend, place)
    return total


def _at_worst(u: Unit, modelled: Doubles, terms: list[Doubles]) -> Doubles:
    """The model stays where it is further out than the usual bound for a sum."""
    stacked = np.stack(np.broadcast_arrays(*terms), axis=-1)
    total = stacked.sum(axis=-1)
    worst = pushed_sum(u.fmt, total, stacked, u.error)
    return np.where((worst != total) & (u.error * (worst - modelled) > 0), worst, modelled)


def _on_rdna(u: Unit, formats: Sequence[Factor], a: list[Doubles], b: list[Doubles], c: Value) -> Value:
    fmt, is_gfx11 = u.fmt, "gfx11" in u.target.instruction_groups
    addend = fmt.to_double(fmt.flushed(c) if is_gfx11 and fmt is not F16 else c)
    if is_gfx11 and formats[0] is BF16:
        a, b = ([_flushed(BF16, x) for x in side] for side in (a, b))
    products = [x * y for x, y in zip(a, b, strict=True)]
    fields = [
        [np.maximum(_exponent(x), 1 - each.bias) for x in side]
        for each, side in zip(formats, (a, b), strict=True)
    ]
    top = _greatest(np.where(p == 0, _ABSENT, x + y) for p, x, y in zip(products, *fields, strict=True))
    lowest = _ABSENT if is_gfx11 and fmt is not F16 else 1 - fmt.bias
    terms = _Terms(products, addend, top - _PRODUCT_BITS, lowest)
    plain = sum(products, addend)
    total = np.where(np.isfinite(plain), (_sum_on_gfx11 if is_gfx11 else _sum_on_gfx12)(terms), plain)
    if u.error:
        total = _at_worst(u, total, [*products, addend])
    if fmt is F16:
        result = round_real(F16, total, Rounding(saturate=u.rounding.saturate))
    else:
        result = round_real(F32, total, Rounding(flush=is_gfx11)) >> np.uint64(32 - fmt.width)
    result = np.where(fmt.is_zero(result), 0, result)

    # Each line overrides those before it.
    invalid = _narrow_nan(fmt, _FACTOR_NAN if formats[0].width == 8 else _INVALID_NAN)
    result = np.where(np.isnan(total), invalid, result)
    result = np.where(fmt.is_nan(c), fmt.with_quiet_bit(c), result)
    result = np.where(np.isnan(sum(products)), invalid, result)
    has_nan: Mask = _any(map(np.isnan, a + b))
    return np.where(has_nan, _narrow_nan(fmt, _FACTOR_NAN), result)


def _narrow_nan(fmt: Format, bits: int) -> np.uint64:
    """It keeps the low bits of the payload, unlike a conversion."""
    return np.uint64(fmt.sign | fmt.qnan | bits & fmt.quiet - 1)


def _on_cdna(u: Unit, formats: Sequence[Factor], a: list[Doubles], b: list[Doubles], c: Value) -> Value:
    if flushes := "gfx90a" in u.target.instruction_groups:
        a, b = ([_flushed(formats[0], x) for x in side] for side in (a, b))
    products, lost = two_sum(a[0] * b[0], a[1] * b[1])
    addend = F32.to_double(F32.flushed(c) if flushes else c)
    total, error = two_sum(products, addend)
    exact = round_to_odd(*two_sum(total, error + lost))
    if u.error:
        exact = _at_worst(u, exact, [a[0] * b[0], a[1] * b[1], addend])
    result = round_real(
        F32, np.where(np.isfinite(total) & (exact != 0), exact, total), Rounding(flush=flushes)
    )
    return np.where(np.isnan(total), u.default_nan, result)


def _dot(formats: Sequence[Factor], u: Unit, a: Value, b: Value, c: Value) -> Value:
    left, right = (
        [fmt.to_double(as_bits(x >> shift & (1 << fmt.width) - 1)) for shift in range(0, 32, fmt.width)]
        for fmt, x in zip(formats, (a, b), strict=True)
    )
    u.doubt("dot-rounding", lambda: (a | b | c) != 0)
    return (_on_rdna if u.target.is_rdna else _on_cdna)(u, formats, left, right, c)


def _packed_dot(fmt: Format, u: Unit, a: Value, b: Value, c: Value, *modifiers: Value) -> Value:
    """Each modifier has a bit for each source."""
    op_sel, op_sel_hi, neg_lo, neg_hi = (int(each.item()) for each in modifiers)
    if op_sel & 4:
        raise Unsupported("emulator: modifier op_sel on the addend of a dot product")
    a, b = (
        selected_pair(x, n, op_sel, op_sel_hi) ^ ((neg_lo >> n & 1) << 15 | (neg_hi >> n & 1) << 31)
        for n, x in enumerate((a, b))
    )
    if neg_hi & 4 and "dot-absolute" not in u.target.reread_rules:
        u.doubt("dot-absolute", lambda: np.not_equal(F32.absolute(c), c))
        c = F32.absolute(c)
    return _dot((fmt, fmt), u, a, b, F32.negated(c) if neg_lo & 4 else c)


def _small_dot(formats: Sequence[Factor], u: Unit, a: Value, b: Value, c: Value, *modifiers: Value) -> Value:
    """Only the addend has modifiers, and its `neg_hi` means abs."""
    if any(each.item() & 3 for each in modifiers):
        raise Unsupported("emulator: modifier neg on the factors of an 8-bit dot product")
    negate, absolute = (each.item() & 4 for each in modifiers)
    c = F32.absolute(c) if absolute else c
    return _dot(formats, u, a, b, F32.negated(c) if negate else c)


def _halves(fmt: Format, accumulating: str, needs: str) -> Iterator[AluOp]:
    row, pair = partial(AluOp, unit=F32, keeps_denormals=True, needs=needs), f"{fmt}x2 {fmt}x2"
    modifiers = "u32@op_sel u32@op_sel_hi u32@neg_lo u32@neg_hi"
    yield row(f"v_dot2_f32_{fmt}", f"f32 = {pair} f32 {modifiers}", partial(_packed_dot, fmt))
    yield row(f"v_dot2{accumulating}_f32_{fmt}", f"f32 = {pair} f32@0", partial(_dot, (fmt, fmt)))


def cdna_rows() -> Iterator[AluOp]:
    yield from _halves(F16, "c", "cdna")
    yield from _halves(BF16, "c", "gfx950")


def rdna_rows() -> Iterator[AluOp]:
    for fmt in (F16, BF16):
        yield from _halves(fmt, "acc", "")
        signature = f"{fmt} = {fmt}x2 {fmt}x2 {fmt}"
        yield AluOp(f"v_dot2_{fmt}_{fmt}", signature, partial(_dot, (fmt, fmt)), fmt, keeps_denormals=True)
    for (left, a), (right, b) in product(SMALL_NAMES["gfx12"].items(), repeat=2):
        signature, compute = "f32 = u32 u32 f32 u32@neg_lo u32@neg_hi", partial(_small_dot, (a, b))
        yield AluOp(
            f"v_dot4_f32_{left}_{right}", signature, compute, F32, keeps_denormals=True, needs="gfx12"
        )
