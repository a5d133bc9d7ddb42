"""Two's-complement arithmetic on `width`-bit values held, zero-extended, in uint64 arrays.

Results may have stray bits above the width; whoever applies an operation masks them.
"""

import numpy as np

from fuzzer.floats.formats import Bits, Integers, Mask, as_bits


def signed(width: int, a: Bits) -> Integers:
    return (a << 64 - width).view(np.int64) >> 64 - width


def negative(width: int, a: Bits) -> Mask:
    return (a >> width - 1 & 1).astype(np.bool_)


def magnitude(width: int, a: Bits) -> Bits:
    return np.abs(signed(width, a)).view(np.uint64)


def shift_count(width: int, count: Bits) -> Bits:
    """A count that numpy can shift by. Larger ones give poison, so their result does not matter."""
    return np.minimum(count, width - 1)


def ashr(width: int, a: Bits, count: Bits) -> Bits:
    return (signed(width, a) >> shift_count(width, count).view(np.int64)).view(np.uint64)


def udiv(a: Bits, b: Bits) -> Bits:
    return a // np.maximum(b, 1)


def sdiv(width: int, a: Bits, b: Bits) -> Bits:
    quotient = udiv(magnitude(width, a), magnitude(width, b))
    return np.where(negative(width, a ^ b), -quotient, quotient)


def sdiv_traps(width: int, a: Bits, b: Bits) -> Mask:
    return np.equal(b, 0) | (np.equal(a, 1 << width - 1) & np.equal(b, (1 << width) - 1))


def uadd_overflows(width: int, a: Bits, b: Bits) -> Mask:
    return b > (1 << width) - 1 - a


def sadd_overflows(width: int, a: Bits, b: Bits) -> Mask:
    return negative(width, as_bits((a + b ^ a) & (a + b ^ b)))


def usub_overflows(width: int, a: Bits, b: Bits) -> Mask:
    return a < b


def ssub_overflows(width: int, a: Bits, b: Bits) -> Mask:
    return negative(width, (a ^ b) & (a - b ^ a))


def umul_overflows(width: int, a: Bits, b: Bits) -> Mask:
    return b > np.uint64((1 << width) - 1) // np.maximum(a, 1)


def smul_overflows(width: int, a: Bits, b: Bits) -> Mask:
    largest = np.uint64((1 << width - 1) - 1) + negative(width, a ^ b)
    return np.greater(magnitude(width, b), largest // np.maximum(magnitude(width, a), 1)) & np.not_equal(a, 0)


def ushl_overflows(width: int, a: Bits, count: Bits) -> Mask:
    count = shift_count(width, count)
    return as_bits((a << count & (1 << width) - 1) >> count) < a


def sshl_overflows(width: int, a: Bits, count: Bits) -> Mask:
    return as_bits(ashr(width, a << shift_count(width, count), count) & (1 << width) - 1 ^ a) > 0


def signed_limit(width: int, a: Bits) -> Bits:
    """Where a signed result saturates, given an operand with the true result's sign."""
    return np.uint64((1 << width - 1) - 1) + negative(width, a)


def funnel_left(width: int, high: Bits, low: Bits, count: Bits) -> Bits:
    count = count % width
    return as_bits(high << count | low >> 1 >> width - 1 - count)


def funnel_right(width: int, high: Bits, low: Bits, count: Bits) -> Bits:
    count = count % width
    return as_bits(high << 1 << width - 1 - count | low >> count)


def leading_zeros(width: int, a: Bits) -> Bits:
    for step in (1, 2, 4, 8, 16, 32):
        a = as_bits(a | a >> step)
    return width - np.bitwise_count(a).astype(np.uint64)


def trailing_zeros(width: int, a: Bits) -> Bits:
    return as_bits(np.minimum(np.bitwise_count(~a & a - 1), width))


def reverse_bytes(width: int, a: Bits) -> Bits:
    return as_bits(a.byteswap() >> 64 - width)


def reverse_bits(width: int, a: Bits) -> Bits:
    for step, mask in ((1, 0x5555555555555555), (2, 0x3333333333333333), (4, 0x0F0F0F0F0F0F0F0F)):
        a = as_bits((a & mask) << step | a >> step & mask)
    return reverse_bytes(width, a)


def order(a: Bits, b: Bits) -> Bits:
    """-1, 0 or 1."""
    return (a > b).astype(np.uint64) - (a < b)


def permuted_bytes(high: Bits, low: Bits, selectors: Bits) -> Bits:
    """`v_perm_b32`. A selector up to 7 names a byte, 8 to 11 the sign of a half-word, and 12 zero."""
    both, result = high << 32 | low, np.zeros_like(selectors)
    for shift in range(0, 32, 8):
        selector = selectors >> shift & 0xFF
        sign = (both >> 16 * (selector & 3) + 15 & 1) * 0xFF
        fixed = (selector > 12) * np.uint64(0xFF)
        byte = np.where(selector < 8, both >> 8 * (selector & 7) & 0xFF, np.where(selector < 12, sign, fixed))
        result = as_bits(result | byte << shift)
    return result
