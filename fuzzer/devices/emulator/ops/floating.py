"""The vector ALU's float instructions. Their arithmetic is in `floatops`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from fuzzer.devices.emulator import fastfloat, floatops
from fuzzer.devices.emulator.floatunit import Unit
from fuzzer.devices.emulator.ops import bits
from fuzzer.devices.emulator.ops.integer import comparisons
from fuzzer.devices.emulator.ops.row import AluOp, Form, Half, Value
from fuzzer.floats import BF16, F16, F32, F64, Direction, Format, arith
from fuzzer.floats.formats import Doubles
from fuzzer.floats.rounding import round_real

# In opcode order, which makes a relation's position a set of these four bits.
RELATIONS = "f lt eq le gt lg ge o u nge nlg ngt nle neq nlt tru"
_RELATION_BITS = (arith.LESS, arith.EQUAL, arith.GREATER, arith.UNORDERED)
PICKS = {"min": arith.lesser, "max": arith.greater}
_ROUNDINGS = {"floor": np.floor, "ceil": np.ceil, "trunc": np.trunc, "rndne": np.rint}


def _sine(turns: Doubles) -> Doubles:
    """Folded into a quarter turn first, so that the zeros are exact."""
    rest = turns - np.rint(turns)
    rest = np.where(np.abs(rest) > 0.25, np.copysign(0.5, rest) - rest, rest)
    return np.where(turns == 0, turns, np.sin(2 * np.pi * rest))


_APPROXIMATIONS: dict[str, floatops.Real] = {
    "rcp": np.reciprocal,
    "sqrt": np.sqrt,
    "rsq": lambda x: 1 / np.sqrt(x),
}
_NARROW_APPROXIMATIONS: dict[str, floatops.Real] = {
    "exp": lambda x: np.exp2(np.where(x == np.inf, x, np.minimum(x, 1000))),  # an overflow must stay finite
    "log": np.log2,
    "sin": _sine,
    "cos": lambda x: _sine(x - np.rint(x) + 0.25),
}


def _compare(relations: int, u: Unit, a: Value, b: Value) -> Value:
    return fastfloat.compare(u.fmt, a, b, relations)


def _from_integer(u: Unit, n: Value) -> Value:
    return round_real(u.fmt, n.astype(np.float64), u.rounding)


def _from_byte(byte: int, u: Unit, a: Value) -> Value:
    return _from_integer(u, a >> 8 * byte & 0xFF)


def _to_fraction(signed: bool, u: Unit, a: Value) -> Value:
    """Of the largest 16-bit integer, rounded to nearest."""
    share = np.clip(np.nan_to_num(F32.to_double(a)), -1 if signed else 0, 1)
    return np.rint(share * (0x7FFF if signed else 0xFFFF)).astype(np.int64)


def noting_nans(rule: str, compute: Callable[..., Value], u: Unit, *values: Value) -> Value:
    result = compute(u, *values)
    u.doubt(rule, lambda: u.is_nan(result))
    return result


def _every_format(fmt: Format) -> Iterator[AluOp]:
    t, exponent = fmt.name, "i16" if fmt is F16 else "i32"
    one, two, three = f"{t} = {t}", f"{t} = {t} {t}", f"{t} = {t} {t} {t}"
    half = Half.KEEPS if fmt is F16 else Half.ZEROES
    yield AluOp(f"v_add_{t}", two, floatops.add, fmt)
    yield AluOp(f"v_mul_{t}", two, floatops.mul, fmt)
    yield AluOp(f"v_fma_{t}", three, floatops.fma, fmt, half=half)
    yield AluOp(f"v_div_fixup_{t}", three, floatops.div_fixup, fmt, half=half, keeps_denormals=True)
    yield AluOp(f"v_ldexp_{t}", f"{one} {'e16' if fmt is F16 else exponent}", floatops.ldexp, fmt)
    yield AluOp(f"v_fract_{t}", one, floatops.fract, fmt)
    yield AluOp(f"v_frexp_mant_{t}", one, floatops.frexp_mant, fmt)
    yield AluOp(f"v_frexp_exp_{exponent}_{t}", f"{exponent} = {t}", lambda u, a: arith.frexp(fmt, a)[1], fmt)
    for name, pick in PICKS.items():
        yield AluOp(f"v_{name}_{t}", two, partial(floatops.extreme, pick), fmt)
    for name, how in _ROUNDINGS.items():
        yield AluOp(f"v_{name}_{t}", one, partial(floatops.integral, how), fmt)
    for name, function in (_APPROXIMATIONS | ({} if fmt is F64 else _NARROW_APPROXIMATIONS)).items():
        compute = partial(floatops.approximate, function)
        yield AluOp(f"v_{name}_{t}", one, compute, fmt, always_flushes=fmt is F32)
    for position, name in enumerate(RELATIONS.split()):
        relations = sum(bit for n, bit in enumerate(_RELATION_BITS) if position >> n & 1)
        yield from comparisons(f"{name}_{t}", f"{t} {t}", partial(_compare, relations), unit=fmt)
    width = 16 if fmt is F16 else 32
    yield from comparisons(f"class_{t}", f"{t} u{width}", lambda a, classes: fmt.classify(a) & classes != 0)
    for s in "iu":
        integer = f"{s}{width}"
        yield AluOp(f"v_cvt_{t}_{integer}", f"{t} = {integer}", _from_integer, fmt)
        to_integer = partial(floatops.to_integer, width, s == "i")
        yield AluOp(f"v_cvt_{integer}_{t}", f"{integer} = {t}", to_integer, fmt)


def _below_double(fmt: Format) -> Iterator[AluOp]:
    t = fmt.name
    two, three = f"{t} = {t} {t}", f"{t} = {t} {t} {t}"
    yield AluOp(f"v_sub_{t}", two, floatops.sub, fmt)
    yield AluOp(f"v_subrev_{t}", two, floatops.subrev, fmt)
    half = Half.PROBABLY_KEEPS if fmt is F16 else Half.ZEROES
    yield AluOp(f"v_med3_{t}", three, partial(floatops.med3, floatops.extreme), fmt, half=half)
    for name, pick in PICKS.items():
        extreme = partial(floatops.chained, floatops.extreme, pick, pick)
        yield AluOp(f"v_{name}3_{t}", three, extreme, fmt, half=half)
        compute = partial(floatops.chained, floatops.propagating, pick, pick)
        propagating = AluOp(f"v_{name}imum3_{t}", three, compute, fmt, needs="gfx950")
        yield propagating.packed(f"v_pk_{name}imum3_f16") if fmt is F16 else propagating
    half, needs = (Half.KEEPS, "") if fmt is F16 else (Half.ZEROES, "mad-f32")
    for name in ("mad", "madak", "madmk"):
        yield AluOp(f"v_{name}_{t}", three, floatops.mad, fmt, half=half, needs=needs)
    yield AluOp(f"v_mac_{t}", f"{two} {t}@0", floatops.mad, fmt, half=half, needs=needs)


def _above_half(fmt: Format) -> Iterator[AluOp]:
    t, three = fmt.name, f"{fmt} {fmt} {fmt}"
    yield AluOp(f"v_fmac_{t}", f"{t} = {three}@0", floatops.fma, fmt)
    yield AluOp(f"v_div_scale_{t}", f"{t} mask = {three}", floatops.div_scale, fmt)
    yield AluOp(f"v_div_fmas_{t}", f"{t} = {three} mask@vcc", floatops.div_fmas, fmt, keeps_denormals=True)


def _conversions() -> Iterator[AluOp]:
    for result, source in ((F16, F32), (F32, F16), (F32, F64), (F64, F32)):
        convert = partial(floatops.convert, source)
        yield AluOp(f"v_cvt_{result}_{source}", f"{result} = {source}", convert, result)
    toward_zero = partial(floatops.convert, F32, direction=Direction.TOWARD_ZERO)
    yield AluOp("v_cvt_pkrtz_f16_f32", "f16 = f32", toward_zero, F16, Form.PAIR)
    gfx950_pair = partial(AluOp, form=Form.PAIR, needs="gfx950")
    yield gfx950_pair("v_cvt_pk_f16_f32", "f16 = f32", floatops.to_packed_half, F16)
    yield gfx950_pair("v_cvt_pk_bf16_f32", "bf16 = f32", floatops.to_bfloat, BF16, keeps_denormals=True)
    yield AluOp("v_cvt_f32_bf16", "f32 = bf16", floatops.from_bfloat, F32, needs="gfx950")
    yield AluOp("v_pack_b32_f16", "f16 = f16", floatops.pack, F16, Form.PAIR, keeps_denormals=True)
    for s in "iu":
        yield AluOp(
            f"v_cvt_pknorm_{s}16_f32", f"{s}16 = f32", partial(_to_fraction, s == "i"), F32, Form.PAIR
        )
    yield AluOp("v_prng_b32", "u32 = u32", bits.next_random, needs="gfx950")
    for byte in range(4):
        yield AluOp(f"v_cvt_f32_ubyte{byte}", "f32 = u32", partial(_from_byte, byte), F32)
    yield AluOp(
        "v_cvt_off_f32_i4", "f32 = u32", lambda u, a: round_real(F32, bits.sign_extend(a, 4) / 16), F32
    )
    for name, how in (("flr", np.floor), ("rpi", lambda x: np.floor(x + 0.5))):
        yield AluOp(f"v_cvt_{name}_i32_f32", "i32 = f32", partial(floatops.to_integer_by, how), F32)


def rows() -> Iterator[AluOp]:
    plain = [*_every_format(F16), *_every_format(F32), *_every_format(F64), *_conversions()]
    plain += [*_below_double(F16), *_below_double(F32), *_above_half(F32), *_above_half(F64)]
    yield from plain
    named = {op.name: op for op in plain}
    three = "f32 = f32 f32 f32"

    yield AluOp("v_mul_legacy_f32", "f32 = f32 f32", floatops.mul_legacy, F32)
    yield AluOp(
        "v_mad_legacy_f32", three, partial(floatops.mad, multiply=floatops.mul_legacy), F32, needs="mad-f32"
    )
    yield replace(named["v_rcp_f32"], name="v_rcp_iflag_f32")
    for name in ("fmaak", "fmamk"):
        yield replace(named["v_fma_f32"], name=f"v_{name}_f32", needs="gfx940")
    for name in ("fma", "mad", "div_fixup"):
        yield replace(named[f"v_{name}_f16"], name=f"v_{name}_legacy_f16", half=Half.ZEROES)

    for name in ("add", "mul", "fma", "min", "max"):
        yield named[f"v_{name}_f16"].packed(f"v_pk_{name}_f16")
    yield AluOp("v_pk_fmac_f16", "f16 = f16 f16 f16@0", floatops.fma, F16, Form.PACKED)
    for name in ("add", "mul", "fma"):
        op = named[f"v_{name}_f32"]
        compute = partial(noting_nans, "packed-f32-nan", op.compute)
        yield replace(op, compute=compute).packed(f"v_pk_{name}_f32")
    yield AluOp("v_fma_mix_f32", three, floatops.fma, F32, Form.MIX)
    yield AluOp("v_fma_mixlo_f16", "f16 = f32 f32 f32", floatops.mix_to_half, F16, Form.MIX, Half.KEEPS)
    yield AluOp("v_fma_mixhi_f16", "f16 = f32 f32 f32", floatops.mix_to_half, F16, Form.MIX, Half.HIGH)
