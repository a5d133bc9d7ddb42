"""The scalar ALU."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from fuzzer.devices.emulator.ops import bits
from fuzzer.devices.emulator.ops.row import KINDS, AluOp, Value, same
from fuzzer.floats.formats import constant

_RELATIONS = {
    "eq": np.equal,
    "lg": np.not_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "lt": np.less,
    "le": np.less_equal,
}


def _nonzero(name: str, signature: str, compute: Callable[..., Value]) -> AluOp:
    """A row that also sets SCC if its result is not zero."""
    result, _, sources = signature.partition(" = ")
    spare = 64 - KINDS[result].width

    def flagged(*values: Value) -> tuple[Value, Value]:
        value = compute(*values)
        return value, (value << spare if spare else value).astype(np.bool_)

    return AluOp(name, f"{result} bit@scc = {sources}", flagged)


def _overflow(total: Value) -> tuple[Value, Value]:
    return total, total != total.astype(np.int32)


def _choose(first: Callable[[Value, Value], Value], a: Value, b: Value) -> tuple[Value, Value]:
    chosen = first(a, b)
    return np.where(chosen, a, b), chosen


def _set_exec(
    saves_old: bool, ones: Value, logic: Callable[[Value, Value], Value], a: Value, old: Value
) -> tuple[Value, Value, Value]:
    new = logic(a, old) & ones
    return old if saves_old else new, new, new.astype(np.bool_)


def _any_in_quads(a: Value) -> Value:
    """The lowest bit of each group of four says whether any of them is set."""
    lowest: Value = (a | a >> 1 | a >> 2 | a >> 3) & 0x1111_1111_1111_1111
    return lowest


def _sized(n: int) -> Iterator[AluOp]:
    u, i, last, ones = f"u{n}", f"i{n}", n - 1, (1 << n) - 1
    yield AluOp(f"s_mov_b{n}", f"{u} = {u}", same, copies=True)
    yield AluOp(f"s_cmov_b{n}", f"{u} = {u} {u}@0 bit@scc", lambda a, old, scc: np.where(scc, a, old))
    yield AluOp(f"s_cselect_b{n}", f"{u} = {u} {u} bit@scc", lambda a, b, scc: np.where(scc, a, b))
    for name, logic in bits.LOGIC.items():
        yield _nonzero(f"s_{name}_b{n}", f"{u} = {u} {u}", logic)
    yield _nonzero(f"s_not_b{n}", f"{u} = {u}", np.invert)
    yield _nonzero(f"s_lshl_b{n}", f"{u} = {u} u32", lambda a, b: bits.shift_left(a, b, last))
    yield _nonzero(f"s_lshr_b{n}", f"{u} = {u} u32", lambda a, b: bits.shift_right(a, b, last))
    yield _nonzero(f"s_ashr_i{n}", f"{i} = {i} i32", lambda a, b: bits.shift_right(a, b, last))
    for t in (u, i):
        yield _nonzero(f"s_bfe_{t}", f"{t} = {t} u32", lambda a, b: bits.extract(a, b & last, b >> 16 & 127))
    yield AluOp(f"s_bfm_b{n}", f"{u} = u32 u32", lambda a, b: (1 << (a & last)) - 1 << (b & last))
    yield _nonzero(f"s_wqm_b{n}", f"{u} = {u}", lambda a: _any_in_quads(a) * 15)
    yield AluOp(f"s_brev_b{n}", f"{u} = {u}", partial(bits.reverse, n))
    yield _nonzero(f"s_bcnt0_i32_b{n}", f"u32 = {u}", lambda a: bits.count(a ^ ones))
    yield _nonzero(f"s_bcnt1_i32_b{n}", f"u32 = {u}", bits.count)
    yield AluOp(f"s_ff0_i32_b{n}", f"i32 = {u}", lambda a: bits.trailing_zeros(a ^ ones))
    yield AluOp(f"s_ff1_i32_b{n}", f"i32 = {u}", bits.trailing_zeros)
    yield AluOp(f"s_flbit_i32_b{n}", f"i32 = {u}", partial(bits.leading_zeros, n))
    yield AluOp("s_flbit_i32" if n == 32 else "s_flbit_i32_i64", f"i32 = {i}", partial(bits.leading_signs, n))
    yield AluOp(f"s_bitset0_b{n}", f"{u} = u32 {u}@0", lambda a, old: old & ~(1 << (a & last)))
    yield AluOp(f"s_bitset1_b{n}", f"{u} = u32 {u}@0", lambda a, old: old | 1 << (a & last))
    yield AluOp(f"s_bitcmp0_b{n}", f"bit@scc = {u} u32", lambda a, b: ~a >> (b & last))
    yield AluOp(f"s_bitcmp1_b{n}", f"bit@scc = {u} u32", lambda a, b: a >> (b & last))


def _shifted_add(shift: int, a: Value, b: Value) -> tuple[Value, Value]:
    return bits.with_carry((a << shift) + b)


def _setting_exec(n: int, register: str, needs: str = "") -> Iterator[AluOp]:
    signature, ones = f"u{n} u{n}@{register} bit@scc = u{n} u{n}@{register}", constant((1 << n) - 1)
    logics = bits.LOGIC | {"andn1": lambda a, b: ~a & b, "orn1": lambda a, b: ~a | b}
    for name, logic in logics.items():
        yield AluOp(f"s_{name}_saveexec_b{n}", signature, partial(_set_exec, True, ones, logic), needs=needs)
    for name in ("andn1", "andn2"):
        yield AluOp(
            f"s_{name}_wrexec_b{n}", signature, partial(_set_exec, False, ones, logics[name]), needs=needs
        )


def rows() -> Iterator[AluOp]:
    yield from _sized(32)
    yield from _sized(64)
    yield AluOp("s_movk_i32", "i32 = i16", same, copies=True)
    yield AluOp("s_cmovk_i32", "i32 = i16 i32@0 bit@scc", lambda a, old, scc: np.where(scc, a, old))
    yield AluOp("s_getpc_b64", "u64 = u64@pc", same, copies=True)
    yield AluOp("s_sext_i32_i8", "i32 = u32", lambda a: bits.sign_extend(a, 8))
    yield AluOp("s_sext_i32_i16", "i32 = u32", lambda a: bits.sign_extend(a, 16))
    yield AluOp("s_pack_ll_b32_b16", "u32 = u32 u32", lambda a, b: a & 0xFFFF | b << 16)
    yield AluOp("s_pack_lh_b32_b16", "u32 = u32 u32", lambda a, b: a & 0xFFFF | b & 0xFFFF0000)
    yield AluOp("s_pack_hh_b32_b16", "u32 = u32 u32", lambda a, b: a >> 16 | b & 0xFFFF0000)

    yield AluOp("s_add_u32", "u32 bit@scc = u32 u32", lambda a, b: bits.with_carry(a + b))
    yield AluOp("s_sub_u32", "u32 bit@scc = u32 u32", lambda a, b: bits.with_carry(a - b))
    yield AluOp("s_addc_u32", "u32 bit@scc = u32 u32 bit@scc", lambda a, b, c: bits.with_carry(a + b + c))
    yield AluOp("s_subb_u32", "u32 bit@scc = u32 u32 bit@scc", lambda a, b, c: bits.with_carry(a - b - c))
    yield AluOp("s_add_i32", "i32 bit@scc = i32 i32", lambda a, b: _overflow(a + b))
    yield AluOp("s_sub_i32", "i32 bit@scc = i32 i32", lambda a, b: _overflow(a - b))
    yield AluOp("s_addk_i32", "i32 bit@scc = i16 i32@0", lambda a, b: _overflow(a + b))
    for shift in range(1, 5):
        yield AluOp(f"s_lshl{shift}_add_u32", "u32 bit@scc = u32 u32", partial(_shifted_add, shift))
    yield AluOp("s_mul_i32", "u32 = u32 u32", np.multiply)
    yield AluOp("s_mulk_i32", "i32 = i16 i32@0", np.multiply)
    yield _nonzero("s_abs_i32", "i32 = i32", np.abs)
    yield _nonzero("s_absdiff_i32", "i32 = i32 i32", lambda a, b: np.abs(bits.sign_extend(a - b, 32)))

    for t in ("i32", "u32"):
        yield AluOp(f"s_mul_hi_{t}", f"{t} = {t} {t}", lambda a, b: a * b >> 32)
        yield AluOp(f"s_min_{t}", f"{t} bit@scc = {t} {t}", partial(_choose, np.less))
        yield AluOp(f"s_max_{t}", f"{t} bit@scc = {t} {t}", partial(_choose, np.greater_equal))
        for name, relation in _RELATIONS.items():
            yield AluOp(f"s_cmp_{name}_{t}", f"bit@scc = {t} {t}", relation)
            yield AluOp(f"s_cmpk_{name}_{t}", f"bit@scc = {t} {t[0]}16", relation)
    for name in ("eq", "lg"):
        yield AluOp(f"s_cmp_{name}_u64", "bit@scc = u64 u64", _RELATIONS[name])
    yield from _setting_exec(64, "exec")
    yield from _setting_exec(32, "exec_lo", needs="rdna")
