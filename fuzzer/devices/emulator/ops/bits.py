"""Bit manipulation that the scalar and vector ALUs share."""

from collections.abc import Callable

import numpy as np

from fuzzer.devices.emulator.ops.row import Value

LOGIC: dict[str, Callable[[Value, Value], Value]] = {
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "nand": lambda a, b: ~(a & b),
    "nor": lambda a, b: ~(a | b),
    "xnor": lambda a, b: ~(a ^ b),
    "andn2": lambda a, b: a & ~b,
    "orn2": lambda a, b: a | ~b,
}

_WORD = np.array(0xFFFFFFFF, np.uint64)
_AMOUNTS = [np.array(amount, np.uint64) for amount in range(64)]
_SPARE_BITS = [np.array(64 - width, np.int64) for width in range(65)]
_REVERSED_BYTES = np.array([int(f"{byte:08b}"[::-1], 2) for byte in range(256)], np.uint8)


def sign_extend(x: Value, width: int) -> Value:
    spare = _SPARE_BITS[width]
    extended: Value = x.view(np.int64) << spare >> spare
    return extended


def shift_left(x: Value, amount: Value, ones: int) -> Value:
    """By the bits `ones` of an amount. That is nearly always uniform, which makes this twice as fast."""
    if amount.size == 1 and not amount.item() & ones:
        return x
    shifted: Value = x << (_AMOUNTS[amount.item() & ones] if amount.size == 1 else amount & ones)
    return shifted


def shift_right(x: Value, amount: Value, ones: int) -> Value:
    """Likewise, and arithmetic if `x` is signed."""
    amount = _AMOUNTS[amount.item() & ones] if amount.size == 1 else amount & ones
    shifted: Value = x >> amount.view(x.dtype)
    return shifted


def add(x: Value, y: Value) -> Value:
    """For addresses. A uniform base adds in half the time as a 0-d array, which needs no broadcasting."""
    total: Value = x.reshape(()) + y if x.size == 1 else x + (y.reshape(()) if y.size == 1 else y)
    return total


def with_carry(total: Value) -> tuple[Value, Value]:
    return total, total > _WORD


def count(x: Value) -> Value:
    ones: Value = np.bitwise_count(x)
    return ones.astype(np.uint64)


def reverse(width: int, x: Value) -> Value:
    mirrored: Value = _REVERSED_BYTES[np.ascontiguousarray(x).view(np.uint8)].view(np.uint64).byteswap()
    return mirrored >> 64 - width


def trailing_zeros(x: Value) -> Value:
    """-1 for zero."""
    return np.where(x, count(~x & x - 1).view(np.int64), -1)


def leading_zeros(width: int, x: Value) -> Value:
    """-1 for zero."""
    return trailing_zeros(reverse(width, x))


def leading_signs(width: int, x: Value) -> Value:
    """How many bits equal the sign bit, itself included; -1 if all do."""
    return leading_zeros(width, (x ^ x >> 63).view(np.uint64))


def extract(x: Value, offset: Value, width: Value) -> Value:
    """A bit field, sign-extended if `x` is signed."""
    spare = (64 - np.minimum(width, 64)).astype(x.dtype)
    field: Value = x >> offset.astype(x.dtype) << spare >> spare
    return field


def elements(x: Value, width: int, signed: bool = False) -> list[Value]:
    """The fields of a packed dword as int64, lowest first."""
    fields = (x >> shift for shift in range(0, 32, width))
    return [sign_extend(f, width) if signed else (f & (1 << width) - 1).view(np.int64) for f in fields]


def permute(high: Value, low: Value, selectors: Value) -> Value:
    """`v_perm_b32`: selectors 0-7 take a byte, 8-11 spread a sign bit, 12 is 0x00 and the rest 0xff."""
    data = high << _AMOUNTS[32] | low
    if selectors.size == 1 and max(chosen := selectors.item().to_bytes(4, "little")) < 8:
        # The usual case, which packs halves, in a quarter of the time.
        picked = np.ascontiguousarray(data).view(np.uint8).reshape(-1, 8).take([*chosen], axis=1)
        return picked.view(np.uint32).astype(np.uint64).reshape(data.shape)
    result: Value = np.zeros((1, 1), np.uint64)
    for shift in range(0, 32, 8):
        selector = selectors >> shift & 0xFF
        byte = data >> selector * 8 & 0xFF
        if (selector > 7).any():
            sign = data >> (selector & 3) * 16 + 15 & 1
            byte = np.where(selector < 8, byte, np.where(selector < 12, sign, selector > 12) * 0xFF)
        result = result | byte << shift
    return result


def truth_table(a: Value, b: Value, c: Value, table: Value) -> Value:
    """`v_bitop3`: bit `4a + 2b + c` of the table."""
    rows = int(table.item())
    result: Value = np.zeros((1, 1), np.uint64)
    for row in range(8):
        if rows >> row & 1:
            result = result | (a if row & 4 else ~a) & (b if row & 2 else ~b) & (c if row & 1 else ~c)
    return result


def next_random(x: Value) -> Value:
    """`v_prng_b32`, a linear feedback shift register."""
    following: Value = x << 1 & 0xFFFFFFFF ^ (x >> 31) * 197
    return following
