"""One scalar per lane, and how poison, undef and unspecified bits travel through operations."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fuzzer.floats import Bits, Mask
from fuzzer.floats.formats import constant

Index = NDArray[np.intp]
Function = Callable[..., NDArray[Any]]

# The bits of a taint. Vague bits with none of them have a value that the oracle cannot work out.
UNSPECIFIED = 1
"""LangRef itself leaves the value open, as it does that of a frozen poison."""
MAY_BE_UNDEF = 2
MAY_BE_POISON = 4
"""Without `UNSPECIFIED`, only because a flag's condition cannot be checked on a value that is not judged."""
UNDEF, POISON = UNSPECIFIED | MAY_BE_UNDEF, UNSPECIFIED | MAY_BE_POISON
UNSAFE = MAY_BE_UNDEF | MAY_BE_POISON
"""A branch on such a value is undefined."""
_ALL_ONES = (1 << 64) - 1
_mask = cache(constant)
_WORDS = {size: np.dtype(f"<u{size}") for size in (1, 2, 4, 8)}


class Lanes(NamedTuple):
    """One scalar in every lane. `vague` and `taint` are None where both would be all zero."""

    bits: Bits
    vague: Bits | None = None
    """The bits that may be anything. They are left out of every comparison."""
    taint: Bits | None = None
    """Why they are vague, such as UNDEF or POISON."""

    def take(self, index: Index) -> "Lanes":
        if self.vague is None or self.taint is None:
            return Lanes(self.bits[index])
        return Lanes(self.bits[index], self.vague[index], self.taint[index])

    def full(self) -> tuple[Bits, Bits, Bits]:
        if self.vague is None or self.taint is None:
            zeros = filled(0, len(self.bits))
            return self.bits, zeros, zeros
        return self.bits, self.vague, self.taint

    def tainted(self, reasons: int) -> Mask:
        """The lanes that have a vague bit for any of these reasons."""
        _, vague, taint = self.full()
        return (vague > 0) & (taint & _mask(reasons) > 0)

    def blurred(self, where: Mask | None, ones: int, taint: int = 0) -> "Lanes":
        """The same, but wholly vague in some lanes."""
        if where is None or not np.count_nonzero(where):
            return self
        bits, vague, old = self.full()
        if self.vague is None:
            spread = where.astype(np.uint64)
            return Lanes(bits, spread * _mask(ones), spread * _mask(taint))
        return Lanes(bits, np.where(where, ones, vague), np.where(where, old | _mask(taint), old))


@lru_cache(maxsize=4096)
def filled(bits: int, lanes: int) -> Bits:
    """A read-only array with the same bits in every lane, which takes no memory."""
    return np.ndarray((lanes,), "<u8", bits.to_bytes(8, "little"), 0, (0,))


def words_at(data: NDArray[np.uint8], size: int) -> NDArray[Any]:
    """A view with the little-endian word of `size` bytes that starts at each byte of the data."""
    return np.ndarray((max(data.size - size + 1, 0),), _WORDS[size], data, 0, (1,))


def union(masks: Iterable[Mask | None]) -> Mask | None:
    """None stands for no lane."""
    found = None
    for mask in masks:
        if mask is not None and mask is not found:
            found = mask if found is None else found | mask
    return found


def any_vague(operands: Iterable[Lanes]) -> Mask | None:
    vague = [operand.vague for operand in operands if operand.vague is not None]
    return reduce(np.bitwise_or, vague).astype(np.bool_) if vague else None


def truncated(result: NDArray[Any], ones: int) -> Bits:
    """A rule's result, which may be boolean, signed or too wide, as the bits of its type."""
    bits: Bits = result.astype(np.uint64, copy=False)
    return bits if ones == _ALL_ONES or result.dtype.kind == "b" else bits & _mask(ones)


def poisoned(value: Lanes, broken: Mask, deciding: Sequence[Lanes], ones: int) -> Lanes:
    """Poison where a condition on the `deciding` operands is `broken`. A vague one may break it."""
    if (unknown := any_vague(deciding)) is None:
        return value.blurred(broken, ones, POISON)
    return value.blurred(broken & ~unknown, ones, POISON).blurred(unknown, ones, MAY_BE_POISON)


def _tainted(bits: Bits, vague: Bits, operands: Sequence[Lanes], ones: int) -> Lanes:
    taint = reduce(np.bitwise_or, (operand.taint for operand in operands if operand.taint is not None))
    vague = np.where(taint & _mask(MAY_BE_POISON), ones, vague)
    return Lanes(bits, vague, taint * (vague > 0))


def derived(bits: Bits, operands: Sequence[Lanes], ones: int) -> Lanes:
    """A result in which any bit may depend on any bit of the operands."""
    if (vague := any_vague(operands)) is None:
        return Lanes(bits)
    taint = reduce(np.bitwise_or, [operand.taint for operand in operands if operand.taint is not None])
    return Lanes(bits, vague * _mask(ones), taint)


def wired(function: Function, operands: Sequence[Lanes], ones: int) -> Lanes:
    """A result in which each bit depends on at most one bit of each operand, so that trying each
    operand's vague bits as all zeros and all ones shows every bit that they can reach. Some must be vague."""
    bits = truncated(function(*[operand.bits for operand in operands]), ones)
    corners = product(*((x,) if vague is None else (x & ~vague, x | vague) for x, vague, _ in operands))
    vague = reduce(np.bitwise_or, (truncated(function(*corner), ones) ^ bits for corner in corners))
    return _tainted(bits, vague, operands, ones)


def repacked(shifts: Sequence[int], ones: int, *parts: Lanes) -> Lanes:
    """One element of a bitcast: each part moved left by its shift, or right if that is negative."""

    def pack(arrays: Iterable[Bits]) -> Bits:
        moved = (x << n if n >= 0 else x >> -n for x, n in zip(arrays, shifts, strict=True))
        return truncated(reduce(np.bitwise_or, moved), ones)

    bits = pack(part.bits for part in parts)
    if all(part.vague is None for part in parts):
        return Lanes(bits)
    return _tainted(bits, pack(part.full()[1] for part in parts), parts, ones)


def selected(ones: int, condition: Lanes, yes: Lanes, no: Lanes) -> Lanes:
    """Poison in the arm that is not chosen does no harm."""
    chosen = condition.bits.astype(np.bool_)
    if condition.vague is None and yes.vague is None and no.vague is None:
        return Lanes(np.where(chosen, yes.bits, no.bits))
    bits, vague, taint = (np.where(chosen, a, b) for a, b in zip(yes.full(), no.full(), strict=True))
    if condition.vague is not None:
        worst = reduce(np.bitwise_or, (each.full()[2] for each in (condition, yes, no)))
        vague, taint = np.where(condition.vague, ones, vague), np.where(condition.vague, worst, taint)
    return Lanes(bits, vague, taint)


def unchanged(value: Lanes, *_: Lanes) -> Lanes:
    return value


def frozen(value: Lanes) -> Lanes:
    return value if value.taint is None else value._replace(taint=value.taint & _mask(UNSPECIFIED))
