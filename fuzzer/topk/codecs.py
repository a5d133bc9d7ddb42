"""The codecs that top-k kernels order values by, as IR. Each takes scalars or vectors.

A is PyTorch's signed ordinal, B ATen's unsigned code, C vLLM's compact key, D FusedIndexTopK's code, and F
the rest. `docs/kernels.md` describes them.
"""

from collections.abc import Callable
from typing import Any, Protocol

from fuzzer.ir.model import Ref, Value, splat
from fuzzer.ir.types import HALF, I1, I16, I32, I64, Type, integer

PADDING_KEY = 1 << 63
"""Below every real key of A. A real ordinal can equal its high half, so only the whole key tells."""


class Emitter(Protocol):
    def emit(self, op: str, type: Type, *operands: Value, **details: Any) -> Ref:
        """Appends an instruction. A `name` among the details is a suggestion."""


# --- Bits ---


def _like(value: Value, operand: Value | int) -> Value:
    return splat(value.type, operand) if isinstance(operand, int) else operand


def binary(e: Emitter, op: str, a: Value, b: Value | int, name: str = "") -> Ref:
    return e.emit(op, a.type, a, _like(a, b), name=name)


def compare(e: Emitter, predicate: str, a: Value, b: Value | int, name: str = "") -> Ref:
    op = "fcmp" if a.type.is_float else "icmp"
    return e.emit(op, a.type.shaped(I1), a, _like(a, b), predicate=predicate, name=name)


def select(e: Emitter, condition: Value, a: Value | int, b: Value, name: str = "") -> Ref:
    return e.emit("select", b.type, condition, _like(b, a), b, name=name)


def shifted(e: Emitter, op: str, bits: Value, count: int) -> Value:
    return binary(e, op, bits, count) if count else bits


def resized(e: Emitter, bits: Value, scalar: Type) -> Value:
    """Zero-extended or truncated."""
    if bits.type.scalar == scalar:
        return bits
    return e.emit(
        "zext" if bits.type.scalar.width < scalar.width else "trunc", bits.type.shaped(scalar), bits
    )


def bits_of(e: Emitter, value: Value) -> Value:
    type = value.type
    return (
        e.emit("bitcast", type.shaped(integer(type.scalar.width)), value, name="bits")
        if type.is_float
        else value
    )


def from_bits(e: Emitter, bits: Value, scalar: Type) -> Value:
    return e.emit("bitcast", bits.type.shaped(scalar), bits, name="number") if scalar.is_float else bits


def _sign(value: Value) -> int:
    return 1 << value.type.scalar.width - 1


def flip(e: Emitter, bits: Value) -> Ref:
    """Sign and magnitude to two's complement order, and back."""
    negative = compare(e, "slt", bits, 0, "negative")
    return select(e, negative, binary(e, "xor", bits, _sign(bits) - 1), bits, "flipped")


def twiddle(e: Emitter, bits: Value) -> Ref:
    """Sign and magnitude to unsigned order."""
    mask = select(e, compare(e, "slt", bits, 0, "negative"), -1, splat(bits.type, _sign(bits)), "toggles")
    return binary(e, "xor", bits, mask, "twiddled")


def untwiddle(e: Emitter, code: Value) -> Ref:
    mask = select(e, compare(e, "slt", code, 0, "positive"), _sign(code), splat(code.type, -1), "toggles")
    return binary(e, "xor", code, mask, "untwiddled")


def pack(e: Emitter, high: Value, low: Value) -> Ref:
    """Two i32 as an i64."""
    return binary(e, "or", binary(e, "shl", resized(e, high, I64), 32), resized(e, low, I64), "packed")


def high_half(e: Emitter, key: Value) -> Value:
    return resized(e, binary(e, "lshr", key, 32), I32)


# --- A: the signed ordinal ---


def collapsed(e: Emitter, value: Value) -> Ref:
    """A float's bits, with the sentinel for any NaN. The test is on integers, as PyTorch's is."""
    bits, fmt = bits_of(e, value), value.type.format
    is_nan = compare(e, "ugt", binary(e, "and", bits, fmt.magnitude, "magnitude"), fmt.inf, "is.nan")
    return select(e, is_nan, fmt.magnitude, bits, "collapsed")


def ordinal(e: Emitter, value: Value, largest: bool) -> Value:
    """An i32. The greater signed one wins in both directions."""
    bits = flip(e, collapsed(e, value)) if value.type.is_float else value
    code = shifted(e, "shl", resized(e, bits, I32), 32 - value.type.scalar.width)
    return code if largest else binary(e, "xor", code, -1)


def ordinal_key(e: Emitter, code: Value, index: Value) -> Ref:
    """An i64 from an ordinal and an i32 index. Of equal ordinals, the smaller index has the greater key."""
    return pack(e, code, binary(e, "xor", index, -1, "not.index"))


def key_index(e: Emitter, key: Value) -> Ref:
    return binary(e, "xor", resized(e, key, I32), -1, "position")


def ordinal_value(e: Emitter, code: Value, scalar: Type, largest: bool) -> Value:
    """Decoding without the reload: any NaN comes back as the sentinel."""
    code = code if largest else binary(e, "xor", code, -1)
    bits = resized(e, shifted(e, "lshr", code, 32 - scalar.width), integer(scalar.width))
    return from_bits(e, flip(e, bits), scalar) if scalar.is_float else bits


def is_sentinel(e: Emitter, value: Value) -> Ref:
    return compare(e, "eq", bits_of(e, value), value.type.format.magnitude, "is.sentinel")


def decode_key(
    e: Emitter, key: Value, scalar: Type, largest: bool, reload: Callable[[Ref], Value]
) -> tuple[Value, Ref]:
    """The value and i32 index of a key, which must not be padding. `reload` gives the row's element at an
    index; it is always emitted, and its result is used only for a NaN."""
    index, value = key_index(e, key), ordinal_value(e, high_half(e, key), scalar, largest)
    return select(e, is_sentinel(e, value), reload(index), value) if scalar.is_float else value, index


# --- B: the unsigned radix code ---


def radix_code(e: Emitter, value: Value) -> Value:
    """In the low bits of an i32; an i64 for a 64-bit type. The NaN test is a float comparison."""
    if value.type.is_float:
        code = select(e, compare(e, "uno", value, value, "is.nan"), -1, twiddle(e, bits_of(e, value)))
    else:
        code = binary(e, "add", value, _sign(value))
    return resized(e, code, integer(max(value.type.scalar.width, 32)))


def radix_value(e: Emitter, code: Value, scalar: Type) -> Value:
    bits = resized(e, code, integer(scalar.width))
    return (
        from_bits(e, untwiddle(e, bits), scalar) if scalar.is_float else binary(e, "sub", bits, _sign(bits))
    )


# --- C: the compact key ---


def compact_key(e: Emitter, score: Value, id: Value, score_bits: int, id_bits: int) -> Ref:
    """An unsigned i64 from an f32 score and an i32 id. A negative id marks an empty slot, whose key is 0."""
    code = resized(e, shifted(e, "lshr", twiddle(e, bits_of(e, score)), 32 - score_bits), I64)
    low = binary(e, "and", resized(e, binary(e, "xor", id, -1), I64), (1 << id_bits) - 1)
    key = shifted(e, "shl", binary(e, "or", binary(e, "shl", code, id_bits), low), 64 - score_bits - id_bits)
    return select(e, compare(e, "slt", id, 0, "empty"), 0, key)


def compact_id(e: Emitter, key: Value, score_bits: int, id_bits: int) -> Ref:
    """An i32, and -1 for an empty slot."""
    low = binary(e, "xor", resized(e, shifted(e, "lshr", key, 64 - score_bits - id_bits), I32), -1)
    if id_bits == 32:
        return low
    return select(e, compare(e, "eq", key, 0, "empty"), -1, binary(e, "and", low, (1 << id_bits) - 1))


# --- D: the code of the threshold filter. A candidate is `pack(code, index)`. ---


def threshold_code(e: Emitter, score: Value) -> Ref:
    """An unsigned i32, the same for both zeros."""
    return twiddle(e, select(e, compare(e, "oeq", score, 0, "is.zero"), 0, bits_of(e, score)))


def twiddled_value(e: Emitter, code: Value, scalar: Type) -> Value:
    return from_bits(e, untwiddle(e, code), scalar)


def segment(e: Emitter, index: Value) -> Ref:
    """Which of the eight segments an i32 index goes to."""
    return binary(e, "and", binary(e, "lshr", index, 4), 7)


def short_index(e: Emitter, index: Value) -> Value:
    """An i16 that leaves out the bits that the segment tells. Lossless below 2^19."""
    high = binary(e, "shl", binary(e, "lshr", index, 7), 4)
    return resized(e, binary(e, "or", high, binary(e, "and", index, 15)), I16)


def long_index(e: Emitter, short: Value, segment: Value) -> Ref:
    short = resized(e, short, I32)
    high = binary(e, "or", binary(e, "shl", binary(e, "lshr", short, 4), 7), binary(e, "shl", segment, 4))
    return binary(e, "or", high, binary(e, "and", short, 15))


# --- F: the others ---


def triton_key(e: Emitter, value: Value, column: Value, width: int) -> Ref:
    """Twice as wide as the float. `column` is an i32 below the padded `width`, which fits in 16 bits."""
    wide = integer(2 * value.type.scalar.width)
    code = binary(e, "shl", resized(e, twiddle(e, bits_of(e, value)), wide), 16)
    return binary(e, "or", code, resized(e, binary(e, "sub", splat(column.type, width), column), wide))


def triton_value(e: Emitter, key: Value, scalar: Type) -> Value:
    return twiddled_value(e, resized(e, binary(e, "lshr", key, 16), integer(scalar.width)), scalar)


def triton_column(e: Emitter, key: Value, width: int) -> Ref:
    low = binary(e, "and", resized(e, key, I32), 0xFFFF)
    return binary(e, "sub", splat(low.type, width), low)


def cub_code(e: Emitter, value: Value, descending: bool) -> Ref:
    """As wide as the value, and sorted in ascending unsigned order."""
    code = twiddle(e, bits_of(e, value)) if value.type.is_float else binary(e, "xor", value, _sign(value))
    return binary(e, "xor", code, -1) if descending else code


def cub_digits(e: Emitter, code: Value) -> Ref:
    """What a float's digits are taken from: the codes of the two zeros become one."""
    return select(e, compare(e, "eq", code, _sign(code) - 1), _sign(code), code)


def cub_value(e: Emitter, code: Value, scalar: Type, descending: bool) -> Value:
    code = binary(e, "xor", code, -1) if descending else code
    return twiddled_value(e, code, scalar) if scalar.is_float else binary(e, "xor", code, _sign(code))


def coarse_bin(e: Emitter, score: Value) -> Value:
    """SGLang's first pass: an i32 below 256, from an f32."""
    half = e.emit("fptrunc", score.type.shaped(HALF), score)
    return resized(e, binary(e, "lshr", twiddle(e, bits_of(e, half)), 8), I32)


def exchange(e: Emitter, a: Value, b: Value) -> tuple[Ref, Ref]:
    """The step of `tl.sort`, which has no code: the two floats, swapped if the first is greater."""
    swap = compare(e, "ogt", a, b, "swap")
    return select(e, swap, b, a), select(e, swap, a, b)
