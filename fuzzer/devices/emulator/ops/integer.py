"""The vector ALU's moves and integer instructions."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from fuzzer.devices.emulator.ops import bits
from fuzzer.devices.emulator.ops.pairs import selected_pair
from fuzzer.devices.emulator.ops.row import AluOp, Form, Half, Value, same

_RELATIONS: dict[str, Callable[[Value, Value], Value]] = {
    "f": lambda a, b: np.zeros((1, 1), np.bool_),
    "lt": np.less,
    "eq": np.equal,
    "le": np.less_equal,
    "gt": np.greater,
    "ne": np.not_equal,
    "ge": np.greater_equal,
    "t": lambda a, b: np.ones((1, 1), np.bool_),
}


def comparisons(name: str, sources: str, test: Callable[..., Value], **traits: object) -> Iterator[AluOp]:
    """`v_cmp_*`, and the `v_cmpx_*` that also writes EXEC."""
    row: Callable[..., AluOp] = AluOp
    yield row(f"v_cmp_{name}", f"mask = {sources}", test, **traits)
    yield row(f"v_cmpx_{name}", f"mask mask@exec = {sources}", lambda *values: (test(*values),) * 2, **traits)


def _mad(a: Value, b: Value, c: Value) -> Value:
    total: Value = a * b + c
    return total


def _mad_u64(a: Value, b: Value, c: Value) -> tuple[Value, Value]:
    total = a * b + c
    return total, total < c


def _mad_i64(a: Value, b: Value, c: Value) -> tuple[Value, Value]:
    """The second result is the sign of the 65-bit sum."""
    product = a * b
    total = product + c
    return total, np.where(product ^ c < 0, total, c) < 0


def _dot(width: int, signed: bool, a: Value, b: Value, total: Value) -> Value:
    total = total.view(np.int64)
    for x, y in zip(bits.elements(a, width, signed), bits.elements(b, width, signed), strict=True):
        total = total + x * y
    return total


def _dot_of_halves(signed: bool, a: Value, b: Value, total: Value, *selections: Value) -> Value:
    op_sel, op_sel_hi = (int(each.item()) for each in selections)
    a, b = (selected_pair(x, n, op_sel, op_sel_hi) for n, x in enumerate((a, b)))
    return _dot(16, signed, a, b, total)


def _differences(width: int, shift: int, skips_zeros: bool, a: Value, b: Value, total: Value) -> Value:
    total = total.view(np.int64)
    for x, y in zip(bits.elements(a, width), bits.elements(b, width), strict=True):
        total = total + (np.abs(x - y) * ((y != 0) | (not skips_zeros)) << shift)
    return total


def _average_bytes(a: Value, b: Value, c: Value) -> Value:
    return np.asarray(
        sum(((a >> n & 0xFF) + (b >> n & 0xFF) + (c >> n & 1)) >> 1 << n for n in range(0, 32, 8))
    )


def _saturated_bytes(lowest: int, a: Value, b: Value) -> Value:
    low, high = (np.clip(x, lowest, lowest + 255) & 0xFF for x in (a, b))
    packed: Value = low | high << 8
    return packed


def _moves() -> Iterator[AluOp]:
    for name in ("v_mov_b32", "v_accvgpr_read_b32", "v_accvgpr_write_b32", "v_accvgpr_mov_b32"):
        yield AluOp(name, "u32 = u32", same, copies=True)
    yield AluOp("v_mov_b64", "u64 = u64", same, copies=True, needs="gfx940")
    yield AluOp("v_pk_mov_b32", "u32 = u32", same, form=Form.PAIR, copies=True)
    yield AluOp("v_swap_b32", "u32 u32 = u32@0 u32@1", lambda a, b: (b, a))
    # The sources are floats only in that they take neg and abs.
    yield AluOp("v_cndmask_b32", "f32 = f32 f32 mask", lambda a, b, second: np.where(second, b, a))


def _bitwise() -> Iterator[AluOp]:
    one, two, three = "u32 = u32", "u32 = u32 u32", "u32 = u32 u32 u32"
    for name in ("and", "or", "xor", "xnor"):
        yield AluOp(f"v_{name}_b32", two, bits.LOGIC[name])
    yield AluOp("v_not_b32", one, np.invert)
    yield AluOp("v_or3_b32", three, lambda a, b, c: a | b | c)
    yield AluOp("v_and_or_b32", three, lambda a, b, c: a & b | c)
    yield AluOp("v_lshl_or_b32", three, lambda a, b, c: bits.shift_left(a, b, 31) | c)
    yield AluOp("v_bfi_b32", three, lambda a, b, c: a & b | ~a & c)
    yield AluOp("v_bfm_b32", two, lambda a, b: (1 << (a & 31)) - 1 << (b & 31))
    for t in ("u32", "i32"):
        yield AluOp(f"v_bfe_{t}", f"{t} = {t} u32 u32", lambda a, b, c: bits.extract(a, b & 31, c & 31))
    yield AluOp("v_alignbit_b32", f"{two} u16", lambda a, b, c: (a << 32 | b) >> (c & 31))
    yield AluOp("v_alignbyte_b32", f"{two} u16", lambda a, b, c: (a << 32 | b) >> (c & 3) * 8)
    yield AluOp("v_perm_b32", three, bits.permute)
    yield AluOp("v_bitop3_b32", f"{three} u32@bitop3", bits.truth_table, needs="gfx950")
    signature = "u16 = u16 u16 u16 u32@bitop3"
    yield AluOp("v_bitop3_b16", signature, bits.truth_table, half=Half.PROBABLY_KEEPS, needs="gfx950")
    yield AluOp("v_bfrev_b32", one, partial(bits.reverse, 32))
    yield AluOp("v_bcnt_u32_b32", two, lambda a, b: bits.count(a) + b)
    yield AluOp("v_ffbl_b32", one, bits.trailing_zeros)
    yield AluOp("v_ffbh_u32", one, partial(bits.leading_zeros, 32))
    yield AluOp("v_ffbh_i32", "i32 = i32", partial(bits.leading_signs, 32))
    yield AluOp("v_mbcnt_lo_u32_b32", f"{two} u32@lane", lambda a, b, n: bits.count(a & (1 << n) - 1) + b)
    yield AluOp(
        "v_mbcnt_hi_u32_b32", f"{two} u32@lane", lambda a, b, n: bits.count(a << 32 & (1 << n) - 1) + b
    )


def _shifts(n: int) -> Iterator[AluOp]:
    for name, kind, shift in (
        (f"v_lshlrev_b{n}", f"u{n}", bits.shift_left),
        (f"v_lshrrev_b{n}", f"u{n}", bits.shift_right),
        (f"v_ashrrev_i{n}", f"i{n}", bits.shift_right),
    ):
        signature = f"{kind} = {kind[0]}{min(n, 32)} {kind}"
        yield AluOp(name, signature, lambda a, b, shift=shift: shift(b, a, n - 1), dpp_source=1)


def _arithmetic(t: str) -> Iterator[AluOp]:
    two, three = f"{t} = {t} {t}", f"{t} = {t} {t} {t}"
    vop3_half = Half.PROBABLY_KEEPS if t.endswith("16") else Half.ZEROES
    add_half = vop3_half if t.startswith("i") else Half.ZEROES
    yield AluOp(f"v_add_{t}", two, np.add, saturates=True, half=add_half)
    yield AluOp(f"v_sub_{t}", two, np.subtract, saturates=True, half=add_half)
    if t.startswith("u"):
        yield AluOp(f"v_subrev_{t}", two, lambda a, b: b - a, saturates=True, dpp_source=1)
        yield AluOp(f"v_mul_lo_{t}", two, np.multiply)
    yield AluOp(f"v_min_{t}", two, np.minimum)
    yield AluOp(f"v_max_{t}", two, np.maximum)
    yield AluOp(f"v_min3_{t}", three, lambda a, b, c: np.minimum(np.minimum(a, b), c), half=vop3_half)
    yield AluOp(f"v_max3_{t}", three, lambda a, b, c: np.maximum(np.maximum(a, b), c), half=vop3_half)
    yield AluOp(
        f"v_med3_{t}",
        three,
        lambda a, b, c: np.maximum(np.minimum(a, b), np.minimum(np.maximum(a, b), c)),
        half=vop3_half,
    )


def _products(s: str) -> Iterator[AluOp]:
    """`s` is `u` or `i`."""
    word, narrow, half, signed = f"{s}32", f"{s}24", f"{s}16", s == "i"
    yield AluOp(f"v_mul_hi_{word}", f"{word} = {word} {word}", lambda a, b: a * b >> 32)
    yield AluOp(f"v_mul_{word}_{narrow}", f"{word} = {narrow} {narrow}", np.multiply, saturates=True)
    yield AluOp(f"v_mul_hi_{word}_{narrow}", f"{word} = {narrow} {narrow}", lambda a, b: a * b >> 32)
    for factor in (narrow, half):
        yield AluOp(f"v_mad_{word}_{factor}", f"{word} = {factor} {factor} {word}", _mad, saturates=True)
    halves = f"{half} = {half} {half} {half}"
    yield AluOp(f"v_mad_{half}", halves, _mad, saturates=True, half=Half.KEEPS)
    yield AluOp(f"v_mad_legacy_{half}", halves, _mad, saturates=True)
    yield AluOp(f"v_mad_{s}64_{word}", f"{s}64 mask = {word} {word} {s}64", _mad_i64 if signed else _mad_u64)
    for width in (16, 8, 4):
        dot, suffix = partial(_dot, width, signed), f"{word}_{s}{width}"
        if width == 16:
            signature = f"{word} = u32 u32 {word} u32@op_sel u32@op_sel_hi"
            yield AluOp(f"v_dot2_{suffix}", signature, partial(_dot_of_halves, signed), saturates=True)
        else:
            yield AluOp(f"v_dot{32 // width}_{suffix}", f"{word} = u32 u32 {word}", dot, saturates=True)
        if signed:
            yield AluOp(f"v_dot{32 // width}c_{suffix}", "i32 = u32 u32 i32@0", dot)


def _sums() -> Iterator[AluOp]:
    three, carrying = "u32 = u32 u32 u32", partial(AluOp, saturates=True)
    carry_out, carry_both = "u32 mask = u32 u32", "u32 mask = u32 u32 mask"
    yield carrying("v_add_co_u32", carry_out, lambda a, b: bits.with_carry(a + b))
    yield carrying("v_sub_co_u32", carry_out, lambda a, b: bits.with_carry(a - b))
    yield carrying("v_subrev_co_u32", carry_out, lambda a, b: bits.with_carry(b - a), dpp_source=1)
    yield carrying("v_addc_co_u32", carry_both, lambda a, b, c: bits.with_carry(a + b + c))
    yield carrying("v_subb_co_u32", carry_both, lambda a, b, c: bits.with_carry(a - b - c))
    yield carrying("v_subbrev_co_u32", carry_both, lambda a, b, c: bits.with_carry(b - a - c), dpp_source=1)
    yield AluOp("v_add3_u32", three, lambda a, b, c: a + b + c)
    yield AluOp("v_xad_u32", three, lambda a, b, c: (a ^ b) + c)
    yield AluOp("v_lshl_add_u32", three, lambda a, b, c: bits.shift_left(a, b, 31) + c)
    yield AluOp("v_add_lshl_u32", three, lambda a, b, c: a + b << (c & 31))
    yield AluOp(
        "v_lshl_add_u64",
        "u64 = u64 u32 u64",
        lambda a, b, c: bits.add(bits.shift_left(a, b, 7), c),
        needs="gfx940",
    )
    yield AluOp("v_sad_u8", three, partial(_differences, 8, 0, False), saturates=True)
    yield AluOp("v_sad_hi_u8", three, partial(_differences, 8, 16, False), saturates=True)
    yield AluOp("v_sad_u16", three, partial(_differences, 16, 0, False), saturates=True)
    yield AluOp("v_sad_u32", three, partial(_differences, 32, 0, False), saturates=True)
    yield AluOp("v_msad_u8", three, partial(_differences, 8, 0, True), saturates=True)
    yield AluOp("v_lerp_u8", three, _average_bytes)


def _narrowing() -> Iterator[AluOp]:
    yield AluOp("v_cvt_pk_u16_u32", "u16 = u32", lambda a: np.minimum(a, 0xFFFF), form=Form.PAIR)
    yield AluOp("v_cvt_pk_i16_i32", "i16 = i32", lambda a: np.clip(a, -0x8000, 0x7FFF), form=Form.PAIR)
    yield AluOp("v_sat_pk_u8_i16", "u16 = u32", lambda a: _saturated_bytes(0, *bits.elements(a, 16, True)))
    for name, lowest in (("v_ashr_pk_u8_i32", 0), ("v_ashr_pk_i8_i32", -128)):
        pack = partial(lambda low, a, b, c: _saturated_bytes(low, a >> (c & 31), b >> (c & 31)), lowest)
        yield AluOp(name, "u16 = i32 i32 i32", pack, half=Half.PROBABLY_KEEPS, needs="gfx950")


def rows() -> Iterator[AluOp]:
    plain = [*_moves(), *_bitwise(), *_sums(), *_narrowing(), *_products("u"), *_products("i")]
    for n in (16, 32, 64):
        plain += _shifts(n)
        for t in (f"u{n}", f"i{n}"):
            if n < 64:
                plain += _arithmetic(t)
            for name, relation in _RELATIONS.items():
                plain += comparisons(f"{name}_{t}", f"{t} {t}", relation)
    yield from plain
    named = {op.name: op for op in plain}
    signed_and_not = [f"{name}_{t}" for name in ("add", "sub", "min", "max", "mad") for t in ("u16", "i16")]
    for name in (*signed_and_not, "mul_lo_u16", "lshlrev_b16", "lshrrev_b16", "ashrrev_i16"):
        yield named[f"v_{name}"].packed(f"v_pk_{name}")
