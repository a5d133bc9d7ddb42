"""What float instructions compute, NaN bits included.

Operands arrive selected, with neg and abs applied and denormals flushed as MODE says.
"""

from collections.abc import Callable

import numpy as np

from fuzzer.devices.emulator import fastfloat
from fuzzer.devices.emulator.floatunit import Unit
from fuzzer.devices.emulator.inaccuracy import INSTRUCTION_ULPS, pushed, pushed_reciprocal
from fuzzer.devices.emulator.rules import some
from fuzzer.floats import BF16, F16, F32, F64, Bits, Direction, Format, Mask, Rounding, arith
from fuzzer.floats.formats import Doubles, Integers
from fuzzer.floats.rounding import round_real

Pick = Callable[[Format, Bits, Bits], Bits]
Extreme = Callable[[Pick, Unit, Bits, Bits, int], Bits]
Real = Callable[[Doubles], Doubles]


def add(u: Unit, a: Bits, b: Bits) -> Bits:
    result = u.with_nans(fastfloat.add(u.fmt, a, b, u.rounding), a, b)
    return u.doubt_signalling(result) if u.fmt is F16 else result


def sub(u: Unit, a: Bits, b: Bits) -> Bits:
    u.doubt("sub-nan-sign", lambda: u.is_nan(b) & ~u.is_nan(a))
    return add(u, a, u.fmt.negated(b))


def subrev(u: Unit, a: Bits, b: Bits) -> Bits:
    u.doubt("sub-nan-sign", lambda: u.is_nan(a))
    return add(u, u.fmt.negated(a), b)


def mul(u: Unit, a: Bits, b: Bits) -> Bits:
    result = u.with_nans(u.rounded(lambda rounding: fastfloat.mul(u.fmt, a, b, rounding)), a, b)
    return u.doubt_signalling(result) if u.fmt is F16 else result


def mul_legacy(u: Unit, a: Bits, b: Bits) -> Bits:
    zero = u.fmt.is_zero(a) | u.fmt.is_zero(b)
    return u.doubt_signalling(mul(u, np.where(zero, 0, a), np.where(zero, 0, b)))


def fma_legacy(u: Unit, a: Bits, b: Bits, c: Bits) -> Bits:
    """The ISA gives the addend for a zero factor."""
    zero = u.fmt.is_zero(a) | u.fmt.is_zero(b)
    return fma(u, np.where(zero, np.uint64(u.fmt.sign), a), np.where(zero, 0, b), c)


def fma(u: Unit, a: Bits, b: Bits, c: Bits, scale: Integers | None = None) -> Bits:
    fmt = u.fmt
    result = u.rounded(lambda rounding: fastfloat.fma(fmt, a, b, c, rounding, scale))
    nan_addend = u.is_nan(c)
    if not some(nan_addend):
        return u.with_nans(result, a, b)
    x, y = fmt.absolute(a), fmt.absolute(b)
    hidden = nan_addend & (x + y == fmt.inf) & ~np.logical_and(x, y)
    if some(hidden):
        u.doubt("fma-invalid-product", lambda: hidden & (c != u.default_nan))
        c = np.where(hidden, u.default_nan, c)
    return u.with_nans(result, a, b, c)


def mad(u: Unit, a: Bits, b: Bits, c: Bits, multiply: Callable[[Unit, Bits, Bits], Bits] = mul) -> Bits:
    """The unfused multiply-add, which has no denormals."""
    flush = u.fmt.flushed
    result = flush(add(u, flush(multiply(u, flush(a), flush(b))), flush(c)))
    if not (u.flushes_inputs and u.rounding.flush):
        u.doubt("mad-denormal", lambda: np.not_equal(result, add(u, multiply(u, a, b), c)))
    return result


def ldexp(u: Unit, a: Bits, power: Integers) -> Bits:
    result = u.rounded(lambda rounding: fastfloat.ldexp(u.fmt, a, power, rounding))
    return u.doubt_signalling(u.with_nans(result, a))


def integral(how: Real, u: Unit, a: Bits) -> Bits:
    return u.with_nans(fastfloat.integral(u.fmt, a, how), a)


def fract(u: Unit, a: Bits) -> Bits:
    fmt = u.fmt
    if u.rounding.direction is Direction.NEAREST_EVEN:
        return u.output(u.with_nans(arith.fract(fmt, a), a))
    rest = (
        arith.add(fmt, a, arith.integral(fmt, a, np.floor) ^ np.uint64(fmt.sign), u.rounding) & fmt.magnitude
    )
    return u.with_nans(np.where(rest == fmt.one, fmt.one - 1, rest), a)


def frexp_mant(u: Unit, a: Bits) -> Bits:
    if u.ieee:
        u.doubt("frexp-nan", lambda: u.fmt.is_snan(a))
    return u.with_nans(arith.frexp(u.fmt, a)[0], a)


def approximate(function: Real, u: Unit, a: Bits) -> Bits:
    """A correctly rounded stand-in for a hardware approximation. The f32 ones have no denormals."""
    fmt = u.fmt
    flush = fmt is F32
    value = function(x := fmt.to_double(fmt.flushed(a) if flush else a))
    if u.error and function is np.reciprocal and fmt is F32:
        value = pushed_reciprocal(x, u.error)
    elif u.error:
        value = pushed(fmt, value, INSTRUCTION_ULPS[fmt], u.error)
    result = round_real(fmt, value, Rounding(flush=flush or u.rounding.flush, saturate=u.rounding.saturate))
    # Zeros, infinities and powers of two are the only results that every approximation gets exactly.
    u.doubt(
        "approximation",
        lambda: fmt.is_finite(result) & (result & fmt.mantissa != 0) | u.is_denormal(a) & (fmt is F64),
    )
    return u.with_nans(result, a, invalid="approximation-nan")


def extreme(pick: Pick, u: Unit, a: Bits, b: Bits, operands: int = 2) -> Bits:
    """`v_min` or `v_max`, alone or as a step of a form with more `operands`."""
    fmt = u.fmt
    if a is b:
        return fmt.quieted(a) if u.ieee else a
    result = pick(fmt, a, b)
    a_nan, b_nan = u.is_nan(a), u.is_nan(b)
    # Each operand that has NaNs, with the other one. The last of these decides if both are NaNs.
    sides = ([(b, b_nan, a)] if some(b_nan) else []) + ([(a, a_nan, b)] if some(a_nan) else [])
    first_wins = f"{fmt.name}/{operands}" in u.target.traits.first_nan_wins
    for _, nan, other in reversed(sides) if first_wins else sides:
        result = np.where(nan, other, result)
    if len(sides) == 2 and not first_wins:
        u.doubt("min-max-two-nans", lambda: a_nan & b_nan & (a != b) & (a & b & fmt.quiet >= u.ieee))
    if u.ieee:
        for x, _, _ in sides:
            if some(signalling := fmt.is_snan(x)):
                result = np.where(signalling, fmt.with_quiet_bit(x), result)
    return result


def extreme_number(pick: Pick, u: Unit, a: Bits, b: Bits, operands: int = 2) -> Bits:
    """`v_min_num` or `v_max_num`, for which a signalling NaN is no different."""
    fmt = u.fmt
    if a is b:
        return fmt.quieted(a)
    a_nan, b_nan = u.is_nan(a), u.is_nan(b)
    return np.where(b_nan, np.where(a_nan, fmt.with_quiet_bit(a), a), np.where(a_nan, b, pick(fmt, a, b)))


def propagating(pick: Pick, u: Unit, a: Bits, b: Bits, operands: int = 2) -> Bits:
    """`v_minimum` or `v_maximum`."""
    fmt = u.fmt
    a_nan, b_nan = u.is_nan(a), u.is_nan(b)
    if not some(nan := a_nan | b_nan):
        return pick(fmt, a, b)
    u.doubt("minimum-nan", lambda: nan)
    return np.where(nan, fmt.with_quiet_bit(np.where(a_nan, a, b)), pick(fmt, a, b))


def chained(step: Extreme, first: Pick, second: Pick, u: Unit, a: Bits, b: Bits, c: Bits) -> Bits:
    """The forms with three operands, such as `v_min3` and `v_minmax`."""
    return step(second, u, step(first, u, a, b, 3), c, 3)


def med3(step: Extreme, u: Unit, a: Bits, b: Bits, c: Bits) -> Bits:
    fmt = u.fmt
    any_nan = u.is_nan(a) | u.is_nan(b) | u.is_nan(c)
    middle = arith.median(fmt, a, b, c)
    u.doubt("med3-zeros", lambda: ~any_nan & (middle != _documented_median(fmt, a, b, c)))
    # Lanes without a NaN feed zeros to min3, so that they raise no doubt about it.
    lowest = chained(step, arith.lesser, arith.lesser, u, a * any_nan, b * any_nan, c * any_nan)
    return np.where(any_nan, lowest, middle)


def _documented_median(fmt: Format, a: Bits, b: Bits, c: Bits) -> Bits:
    """AMD's pseudocode drops the first operand that equals the maximum. gfx950 is known not to."""
    top = arith.greater(fmt, arith.greater(fmt, a, b), c)
    drop_a, drop_b = (arith.compare(fmt, top, x, arith.EQUAL) for x in (a, b))
    return arith.greater(fmt, np.where(drop_a, b, a), np.where(drop_a | drop_b, c, b))


def convert(source: Format, u: Unit, a: Bits, direction: Direction | None = None) -> Bits:
    """Between formats. Narrowing always quiets a NaN; widening does only in IEEE mode."""
    fmt = u.fmt
    narrows = fmt.width < source.width

    if source is F16:
        return fastfloat.widened_half(a, u.ieee)

    def operation(rounding: Rounding) -> Bits:
        if direction:
            rounding = rounding._replace(direction=direction)
        return fastfloat.convert(source, fmt, a, rounding)

    result = u.rounded(operation, "convert-tininess") if narrows else operation(u.rounding)
    nan = source.is_nan(a)
    if not some(nan):
        return result
    kept = source.nan_as(fmt, a)
    return np.where(nan, fmt.with_quiet_bit(kept) if narrows or u.ieee else kept, result)


def to_packed_half(u: Unit, a: Bits) -> Bits:
    result = convert(F32, u, a, Direction.NEAREST_EVEN)
    u.doubt("packed-f16-convert", lambda: F32.is_nan(a) | u.is_denormal(arith.convert(F32, F16, a)))
    return result


def to_bfloat(u: Unit, a: Bits) -> Bits:
    u.doubt("bf16-convert", lambda: F32.is_nan(a) | u.peers[F32].is_denormal(a))
    return fastfloat.to_bfloat(a)


def from_bfloat(u: Unit, a: Bits) -> Bits:
    flushing = u.flushes_inputs or u.rounding.flush
    u.doubt("bf16-convert", lambda: BF16.is_snan(a) | u.peers[BF16].is_denormal(a) & flushing)
    return a << np.uint64(16)


def to_integer(width: int, signed: bool, u: Unit, a: Bits) -> Bits:
    result, fits = arith.to_integer(u.fmt, a, width, signed)
    u.doubt("float-to-int", lambda: ~fits)
    return result


def to_integer_by(how: Real, u: Unit, a: Bits) -> Bits:
    """`v_cvt_flr_i32_f32` and `v_cvt_rpi_i32_f32`, which saturate a NaN by its sign."""
    fmt = u.fmt
    value = how(fmt.to_double(np.where(u.is_nan(a), a & ~np.uint64(fmt.mantissa), a)))
    result, fits = arith.to_integer(F64, value.view(np.uint64), 32, True)
    u.doubt("float-to-int", lambda: ~fits)
    return result


def pack(u: Unit, a: Bits) -> Bits:
    """One half of `v_pack_b32_f16`, which is arithmetic on gfx1201 and a move in AMD's simulator of CDNA."""
    if "pack" in u.target.reread_rules:
        return a
    result = u.output(u.input(u.fmt.quieted(a) if u.ieee else u.doubt_signalling(a)))
    u.doubt("pack", lambda: np.not_equal(result, a))
    return result


def mix_source(half: Unit, a: Bits) -> Bits:
    """An f16 source of `v_fma_mix*` as f32, a signalling NaN still signalling."""
    # The measurements of llvm-project pull request 205101 do not tell the two fields of MODE apart.
    if half.flushes_inputs != half.peers[F32].flushes_inputs:
        half.doubt("mix-denormal", lambda: half.is_denormal(a))
    return fastfloat.widened_half(half.input(a), quiets=False)


def mix_to_half(u: Unit, a: Bits, b: Bits, c: Bits) -> Bits:
    wide = fma(u.peers[F32], a, b, c)
    directions = {u.rounding.direction, u.peers[F32].rounding.direction}
    is_directed = directions != {Direction.NEAREST_EVEN}
    if u.target.is_rdna and is_directed:
        # Captures in a directed mode fit one rounding.
        result = arith.fma_into(F16, F32, a, b, c, u.rounding)
    else:
        result = arith.convert(F32, F16, wide, u.rounding)
        if u.rounding.saturate:  # an overflow of f32 is no true infinity either
            result = np.where(F32.is_inf(wide), arith.fma_into(F16, F32, a, b, c, u.rounding), result)
        rule = "mix-directed" if is_directed else "mix-rounding"
        u.doubt(rule, lambda: np.not_equal(result, arith.fma_into(F16, F32, a, b, c, u.rounding)))
    return np.where(F32.is_nan(wide), F32.nan_as(F16, wide), result)


# The exponent gap at which a quotient needs rescaling, and the power of two that does it.
_DIVISION_SCALES = {F32: (96, 64), F64: (768, 128)}


def div_scale(u: Unit, a: Bits, denominator: Bits, numerator: Bits) -> tuple[Bits, Mask]:
    """AMD's pseudocode matches neither the hardware nor LLVM's sequence; this follows RDNA captures."""
    fmt = u.fmt
    limit, step = _DIVISION_SCALES[fmt]
    below, above = fmt.exponent_field(denominator), fmt.exponent_field(numerator)
    overflows, underflows = above - below >= limit, above - below <= -limit
    tiny, huge = below == 0, below >= 2 * fmt.bias - 1
    is_denominator = a == denominator
    # Each line overrides those before it.
    steps = tiny | np.where(underflows, ~is_denominator, above <= fmt.mantissa_bits + 1)
    steps = np.where(huge, np.where(is_denominator | ~underflows, -1, 0), steps)
    power = step * np.where(overflows, is_denominator, steps)
    zero = fmt.is_zero(denominator) | fmt.is_zero(numerator)
    scales = fmt.is_finite(a) & (power != 0)
    u.doubt("div-scale", lambda: scales & ~zero)
    if some(scales):
        a = np.where(scales, fastfloat.ldexp(fmt, a, power, u.rounding), a)
    if u.target.traits.div_scale_quiets:
        a = fmt.quieted(a)
    return np.where(zero, u.default_nan, a), overflows | underflows


def div_fmas(u: Unit, a: Bits, b: Bits, c: Bits, rescale: Mask) -> Bits:
    if not some(rescale):
        return fma(u, a, b, c)
    step = _DIVISION_SCALES[u.fmt][1]
    u.doubt("div-scale", lambda: rescale & u.fmt.is_finite(c))
    return fma(u, a, b, c, np.where(u.fmt.exponent_field(c) > u.fmt.bias, step, -step) * rescale)


def div_fixup(u: Unit, quotient: Bits, denominator: Bits, numerator: Bits) -> Bits:
    """It flushes its own operands, since nobody has shown that the quotient is one of those flushed."""
    if not u.flushes_inputs:
        return _fixed_up(u, quotient, denominator, numerator)
    others = u.input(denominator), u.input(numerator)
    result = _fixed_up(u, u.input(quotient), *others)
    if not u.rounding.flush:
        u.doubt("fixup-quotient", lambda: np.not_equal(result, _fixed_up(u, quotient, *others)))
    return result


def _fixed_up(u: Unit, quotient: Bits, denominator: Bits, numerator: Bits) -> Bits:
    fmt = u.fmt
    sign = (denominator ^ numerator) & np.uint64(fmt.sign)
    below, above = denominator & fmt.magnitude, numerator & fmt.magnitude
    overflow, underflow = sign | np.uint64(fmt.inf), sign
    if u.rounding.direction is not Direction.NEAREST_EVEN or u.rounding.saturate:
        overflow, underflow = (
            arith.ldexp(fmt, sign | np.uint64(fmt.one), np.array([power]), u.rounding)
            for power in (4000, -4000)
        )
    # Each line overrides those before it.
    result = fmt.absolute(u.output(quotient)) | sign
    if some(overflowed := ~fmt.is_finite(quotient)):
        result = np.where(overflowed, overflow, result)
    if fmt is not F16:
        gap = fmt.exponent_field(numerator) - fmt.exponent_field(denominator)
        result = np.where(gap < -(fmt.bias + fmt.mantissa_bits), underflow, result)
    if all(each.min() > 0 and each.max() < fmt.inf for each in (below, above)):
        return result
    to_zero, to_infinity = (below == fmt.inf) | (above == 0), (below == 0) | (above == fmt.inf)
    result = np.where(to_zero, sign, result)
    result = np.where(to_infinity, np.where(to_zero, u.default_nan, fmt.inf | sign), result)
    quiet = 0 if fmt is F16 and u.target.is_rdna and not u.ieee else fmt.quiet
    result = np.where(below > fmt.inf, denominator | quiet, result)
    return np.where(above > fmt.inf, numerator | quiet, result)
