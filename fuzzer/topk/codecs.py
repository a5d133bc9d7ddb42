"""The codecs that top-k kernels order values by, as IR. Each takes scalars or vectors.

A is PyTorch's signed ordinal, B ATen's unsigned code, C vLLM's compact key, D FusedIndexTopK's code, and F
the rest. `docs/kernels.md` describes them.
"""

from collections.abc import Callable

from fuzzer.ir.builder import Emitter
from fuzzer.ir.model import Ref, Value, splat
from fuzzer.ir.types import HALF, I16, I32, I64, Type, integer

PADDING_KEY = 1 << 63
"""Below every real key of A. A real ordinal can equal its high half, so only the whole key tells."""


# --- Bits ---


def shifted(e: Emitter, op: str, bits: Value, count: int) -> Value:
    return e.apply(op, bits, count) if count else bits


def bits_of(e: Emitter, value: Value) -> Value:
    return e.bitcast(value, value.type.shaped(integer(value.type.scalar.width)), "bits")


def from_bits(e: Emitter, bits: Value, scalar: Type) -> Value:
    return e.bitcast(bits, bits.type.shaped(scalar), "number")


def _sign(value: Value) -> int:
    return 1 << value.type.scalar.width - 1


def flip(e: Emitter, bits: Value) -> Ref:
    """Sign and magnitude to two's complement order, and back."""
    negative = e.compare("slt", bits, 0, "negative")
    return e.select(negative, e.xor(bits, _sign(bits) - 1), bits, "flipped")


def twiddle(e: Emitter, bits: Value) -> Ref:
    """Sign and magnitude to unsigned order."""
    mask = e.select(e.compare("slt", bits, 0, "negative"), -1, splat(bits.type, _sign(bits)), "toggles")
    return e.xor(bits, mask, name="twiddled")


def untwiddle(e: Emitter, code: Value) -> Ref:
    mask = e.select(e.compare("slt", code, 0, "positive"), _sign(code), splat(code.type, -1), "toggles")
    return e.xor(code, mask, name="untwiddled")


def pack(e: Emitter, high: Value, low: Value) -> Ref:
    """Two i32 as an i64."""
    return e.or_(e.shl(e.resize(high, I64), 32), e.resize(low, I64), name="packed")


def high_half(e: Emitter, key: Value) -> Value:
    return e.resize(e.lshr(key, 32), I32)


# --- A: the signed ordinal ---


def collapsed(e: Emitter, value: Value) -> Ref:
    """A float's bits, with the sentinel for any NaN. The test is on integers, as PyTorch's is."""
    bits, fmt = bits_of(e, value), value.type.format
    is_nan = e.compare("ugt", e.and_(bits, fmt.magnitude, name="magnitude"), fmt.inf, "is.nan")
    return e.select(is_nan, fmt.magnitude, bits, "collapsed")


def ordinal(e: Emitter, value: Value, largest: bool) -> Value:
    """An i32. The greater signed one wins in both directions."""
    bits = flip(e, collapsed(e, value)) if value.type.is_float else value
    code = shifted(e, "shl", e.resize(bits, I32), 32 - value.type.scalar.width)
    return code if largest else e.xor(code, -1)


def ordinal_key(e: Emitter, code: Value, index: Value) -> Ref:
    """An i64 from an ordinal and an i32 index. Of equal ordinals, the smaller index has the greater key."""
    return pack(e, code, e.xor(index, -1, name="not.index"))


def key_index(e: Emitter, key: Value) -> Ref:
    return e.xor(e.resize(key, I32), -1, name="position")


def ordinal_value(e: Emitter, code: Value, scalar: Type, largest: bool) -> Value:
    """Decoding without the reload: any NaN comes back as the sentinel."""
    code = code if largest else e.xor(code, -1)
    bits = e.resize(shifted(e, "lshr", code, 32 - scalar.width), integer(scalar.width))
    return from_bits(e, flip(e, bits), scalar) if scalar.is_float else bits


def is_sentinel(e: Emitter, value: Value) -> Ref:
    return e.compare("eq", bits_of(e, value), value.type.format.magnitude, "is.sentinel")


def decode_key(
    e: Emitter, key: Value, scalar: Type, largest: bool, reload: Callable[[Ref], Value]
) -> tuple[Value, Ref]:
    """The value and i32 index of a key, which must not be padding. `reload` gives the row's element at an
    index; it is always emitted, and its result is used only for a NaN."""
    index, value = key_index(e, key), ordinal_value(e, high_half(e, key), scalar, largest)
    return e.select(is_sentinel(e, value), reload(index), value) if scalar.is_float else value, index


# --- B: the unsigned radix code ---


def radix_code(e: Emitter, value: Value) -> Value:
    """In the low bits of an i32; an i64 for a 64-bit type. The NaN test is a float comparison."""
    if value.type.is_float:
        code = e.select(e.compare("uno", value, value, "is.nan"), -1, twiddle(e, bits_of(e, value)))
    else:
        code = e.add(value, _sign(value))
    return e.resize(code, integer(max(value.type.scalar.width, 32)))


def radix_value(e: Emitter, code: Value, scalar: Type) -> Value:
    bits = e.resize(code, integer(scalar.width))
    return from_bits(e, untwiddle(e, bits), scalar) if scalar.is_float else e.sub(bits, _sign(bits))


# --- C: the compact key ---


def compact_key(e: Emitter, score: Value, id: Value, score_bits: int, id_bits: int) -> Ref:
    """An unsigned i64 from an f32 score and an i32 id. A negative id marks an empty slot, whose key is 0."""
    code = e.resize(shifted(e, "lshr", twiddle(e, bits_of(e, score)), 32 - score_bits), I64)
    low = e.and_(e.resize(e.xor(id, -1), I64), (1 << id_bits) - 1)
    key = shifted(e, "shl", e.or_(e.shl(code, id_bits), low), 64 - score_bits - id_bits)
    return e.select(e.compare("slt", id, 0, "empty"), 0, key)


def compact_id(e: Emitter, key: Value, score_bits: int, id_bits: int) -> Ref:
    """An i32, and -1 for an empty slot."""
    low = e.xor(e.resize(shifted(e, "lshr", key, 64 - score_bits - id_bits), I32), -1)
    if id_bits == 32:
        return low
    return e.select(e.compare("eq", key, 0, "empty"), -1, e.and_(low, (1 << id_bits) - 1))


# --- D: the code of the threshold filter. A candidate is `pack(code, index)`. ---


def threshold_code(e: Emitter, score: Value) -> Ref:
    """An unsigned i32, the same for both zeros."""
    return twiddle(e, e.select(e.compare("oeq", score, 0, "is.zero"), 0, bits_of(e, score)))


def twiddled_value(e: Emitter, code: Value, scalar: Type) -> Value:
    return from_bits(e, untwiddle(e, code), scalar)


def segment(e: Emitter, index: Value) -> Ref:
    """Which of the eight segments an i32 index goes to."""
    return e.and_(e.lshr(index, 4), 7)


def short_index(e: Emitter, index: Value) -> Value:
    """An i16 that leaves out the bits that the segment tells. Lossless below 2^19."""
    high = e.shl(e.lshr(index, 7), 4)
    return e.resize(e.or_(high, e.and_(index, 15)), I16)


def long_index(e: Emitter, short: Value, segment: Value) -> Ref:
    short = e.resize(short, I32)
    high = e.or_(e.shl(e.lshr(short, 4), 7), e.shl(segment, 4))
    return e.or_(high, e.and_(short, 15))


# --- F: the others ---


def triton_key(e: Emitter, value: Value, column: Value, width: int) -> Ref:
    """Twice as wide as the float. `column` is an i32 below the padded `width`, which fits in 16 bits."""
    wide = integer(2 * value.type.scalar.width)
    code = e.shl(e.resize(twiddle(e, bits_of(e, value)), wide), 16)
    return e.or_(code, e.resize(e.sub(width, column), wide))


def triton_value(e: Emitter, key: Value, scalar: Type) -> Value:
    return twiddled_value(e, e.resize(e.lshr(key, 16), integer(scalar.width)), scalar)


def triton_column(e: Emitter, key: Value, width: int) -> Ref:
    low = e.and_(e.resize(key, I32), 0xFFFF)
    return e.sub(width, low)


def cub_code(e: Emitter, value: Value, descending: bool) -> Ref:
    """As wide as the value, and sorted in ascending unsigned order."""
    code = twiddle(e, bits_of(e, value)) if value.type.is_float else e.xor(value, _sign(value))
    return e.xor(code, -1) if descending else code


def cub_digits(e: Emitter, code: Value) -> Ref:
    """What a float's digits are taken from: the codes of the two zeros become one."""
    return e.select(e.apply("icmp", code, _sign(code) - 1, predicate="eq"), _sign(code), code)


def cub_value(e: Emitter, code: Value, scalar: Type, descending: bool) -> Value:
    code = e.xor(code, -1) if descending else code
    return twiddled_value(e, code, scalar) if scalar.is_float else e.xor(code, _sign(code))


def coarse_bin(e: Emitter, score: Value) -> Value:
    """SGLang's first pass: an i32 below 256, from an f32."""
    half = e.emit("fptrunc", score.type.shaped(HALF), score)
    return e.resize(e.lshr(twiddle(e, bits_of(e, half)), 8), I32)


def exchange(e: Emitter, a: Value, b: Value) -> tuple[Ref, Ref]:
    """The step of `tl.sort`, which has no code: the two floats, swapped if the first is greater."""
    swap = e.compare("ogt", a, b, "swap")
    return e.select(swap, b, a), e.select(swap, a, b)
