"""The worked values and the laws, of the builders as the oracle runs them and of the numpy reference."""

import numpy as np
import pytest

from fuzzer.floats import as_bits
from fuzzer.ir.builder import Builder
from fuzzer.ir.data import from_bytes
from fuzzer.ir.types import BFLOAT, FLOAT, HALF, I8, I16, I32
from fuzzer.launch import Launch
from fuzzer.oracle import interpret
from fuzzer.topk import codecs, patterns, reference
from fuzzer.topk.kernel import buffer
from fuzzer.topk.roundtrips import COMPACT_WIDTHS, FLOATS, SCALARS

# Type, bits, A for the largest, A for the smallest, B, twiddle, D.
WORKED = [
    (FLOAT, 0xFF800000, 0x807FFFFF, 0x7F800000, 0x007FFFFF, 0x007FFFFF, 0x007FFFFF),
    (FLOAT, 0xBF800000, 0xC07FFFFF, 0x3F800000, 0x407FFFFF, 0x407FFFFF, 0x407FFFFF),
    (FLOAT, 0x80000000, 0xFFFFFFFF, 0x00000000, 0x7FFFFFFF, 0x7FFFFFFF, 0x80000000),
    (FLOAT, 0x00000000, 0x00000000, 0xFFFFFFFF, 0x80000000, 0x80000000, 0x80000000),
    (FLOAT, 0x3F800000, 0x3F800000, 0xC07FFFFF, 0xBF800000, 0xBF800000, 0xBF800000),
    (FLOAT, 0x7F800000, 0x7F800000, 0x807FFFFF, 0xFF800000, 0xFF800000, 0xFF800000),
    (FLOAT, 0x7F800001, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0xFF800001, 0xFF800001),
    (FLOAT, 0xFFC00000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x003FFFFF, 0x003FFFFF),
    (FLOAT, 0xFFFFFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x00000000, 0x00000000),
    (HALF, 0xFC00, 0x83FF0000, 0x7C00FFFF, 0x03FF, 0x03FF, None),
    (HALF, 0x8000, 0xFFFF0000, 0x0000FFFF, 0x7FFF, 0x7FFF, None),
    (HALF, 0x7C00, 0x7C000000, 0x83FFFFFF, 0xFC00, 0xFC00, None),
    (HALF, 0xFE00, 0x7FFF0000, 0x8000FFFF, 0xFFFF, 0x01FF, None),
    (BFLOAT, 0xFF80, 0x807F0000, 0x7F80FFFF, 0x007F, 0x007F, None),
    (BFLOAT, 0x7C01, 0x7C010000, 0x83FEFFFF, 0xFC01, 0xFC01, None),
    (BFLOAT, 0x7F81, 0x7FFF0000, 0x8000FFFF, 0xFFFF, 0xFF81, None),
    (I32, 0x80000000, 0x80000000, 0x7FFFFFFF, 0x00000000, None, None),
    (I16, 0xFFFF, 0xFFFF0000, 0x0000FFFF, 0x7FFF, None, None),
    (I8, 0x80, 0x80000000, 0x7FFFFFFF, 0x00, None, None),
    (I8, 0x7F, 0x7F000000, 0x80FFFFFF, 0xFF, None, None),
]


def run(code, *columns):
    """What `code(builder, *values)` gives for each row of the columns, which are (type, bits)."""
    count = len(as_bits(columns[0][1]))
    lanes, b = min(count, 256), Builder()
    out, inputs, item = b.buffer("out"), [b.buffer(f"in{i}") for i in range(len(columns))], b.global_id(lanes)
    result = code(b, *(b.load(type, each, item) for (type, _), each in zip(columns, inputs, strict=True)))
    b.store(result, out, item)
    given = (buffer(f"in{i}", as_bits(bits), type) for i, (type, bits) in enumerate(columns))
    launch = Launch(count // lanes, lanes, (buffer("out", np.zeros(count), result.type), *given))
    return from_bytes(interpret(b.finish("k"), launch).buffers["out"][0], result.type)[:count]


def ordinals(scalar, bits, largest):
    codes = run(lambda b, x: codecs.ordinal(b, x, largest), (scalar, bits))
    assert np.array_equal(codes, reference.ordinal(scalar, as_bits(bits), largest))
    return codes.astype(np.uint32).view(np.int32)


def compact_keys(scores, ids, *widths):
    keys = run(lambda b, x, id: codecs.compact_key(b, x, id, *widths), (FLOAT, scores), (I32, ids))
    assert np.array_equal(keys, reference.compact_key(as_bits(scores), as_bits(ids), *widths))
    return keys


@pytest.mark.parametrize(("scalar", "bits", "largest", "smallest", "radix", "twiddled", "threshold"), WORKED)
def test_worked_values(scalar, bits, largest, smallest, radix, twiddled, threshold):
    x = scalar, as_bits(bits)
    assert ordinals(*x, True).view(np.uint32) == largest
    assert ordinals(*x, False).view(np.uint32) == smallest
    assert run(codecs.radix_code, x) == reference.radix_code(*x) == radix
    if twiddled is not None:
        assert run(lambda b, v: codecs.twiddle(b, codecs.bits_of(b, v)), x) == reference.rank(*x) == twiddled
    if threshold is not None:
        assert run(codecs.threshold_code, x) == reference.threshold_code(x[1]) == threshold


@pytest.mark.parametrize(
    ("scalar", "bits", "index", "largest", "key"),
    [(FLOAT, 0x3F800000, 5, True, 0x3F800000FFFFFFFA), (HALF, 0xFE00, 0, False, 0x8000FFFFFFFFFFFF)],
)
def test_worked_keys_of_a(scalar, bits, index, largest, key):
    def encode(b, x, at):
        return codecs.ordinal_key(b, codecs.ordinal(b, x, largest), at)

    assert run(encode, (scalar, bits), (I32, index)) == key
    assert reference.ordinal_key(reference.ordinal(scalar, as_bits(bits), largest), as_bits(index)) == key


def test_worked_keys_of_c():
    assert compact_keys(0x3F800000, 5, 32, 32) == 0xBF800000FFFFFFFA
    assert compact_keys(0x3F800000, 5, 16, 16) == 0xBF80FFFA00000000
    assert compact_keys(0xBF800000, 5, 16, 17) == 0x407FFFFD00000000


@pytest.mark.parametrize("scalar", SCALARS, ids=str)
def test_the_laws_of_the_ordinal(scalar):
    bits = np.unique(patterns.many(scalar, 0))
    bits = np.resize(bits, -(-len(bits) // 256) * 256)
    codes, nan = ordinals(scalar, bits, True), reference.is_nan(scalar, bits)
    order = np.argsort(codes[~nan], kind="stable")
    values, steps = reference.numbers(scalar, bits[~nan])[order], np.diff(codes[~nan][order].astype(np.int64))
    assert (values[:-1] <= values[1:]).all() and (steps[values[:-1] < values[1:]] > 0).all()
    assert values[:-1][(values[:-1] == values[1:]) & (steps > 0)].tolist() == [0] * scalar.is_float
    assert len(set(codes[nan].tolist())) == scalar.is_float and (codes[nan] > codes[~nan].max()).all()
    assert np.array_equal(ordinals(scalar, bits, False), -1 - codes)
    radix = run(codecs.radix_code, (scalar, bits))
    assert np.array_equal((radix << 32 - scalar.width) ^ 0x80000000, codes.view(np.uint32))


@pytest.mark.parametrize(("scalar", "nans", "codes"), [(HALF, 2046, 63491), (BFLOAT, 254, 65283)])
def test_how_many_nans_collapse(scalar, nans, codes):
    bits = patterns.many(scalar, 0)
    assert reference.is_nan(scalar, bits).sum() == nans
    assert len(np.unique(ordinals(scalar, bits, True))) == codes


@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize("scalar", FLOATS, ids=str)
def test_only_the_reload_restores_a_nan(scalar, largest):
    bits = patterns.many(scalar, 0)[: 1 << 16]
    code = reference.ordinal(scalar, bits, largest)
    bare = run(lambda b, c: codecs.ordinal_value(b, c, scalar, largest), (I32, code))
    assert np.array_equal(bare, np.where(reference.is_nan(scalar, bits), scalar.format.magnitude, bits))

    def decode(b, c, x):
        key = codecs.ordinal_key(b, c, b.lane_id())
        return codecs.decode_key(b, key, scalar, largest, lambda _: x)[0]

    assert np.array_equal(run(decode, (I32, code), (scalar, bits)), bits)


@pytest.mark.parametrize(
    ("scalar", "bits", "largest"),
    [
        (I32, 1 << 31, True),
        (I16, 1 << 15, True),
        (I8, 128, True),
        (I32, 2**31 - 1, False),
        (FLOAT, 2**32 - 1, False),
    ],
)
def test_a_real_key_beats_the_padding_even_with_its_ordinal(scalar, bits, largest):
    assert ordinals(scalar, bits, largest) == -(2**31)
    keys = run(codecs.ordinal_key, (I32, [1 << 31] * 3), (I32, [0, 1, 2**31 - 1])).view(np.int64).tolist()
    assert keys[0] > keys[1] > keys[2] > codecs.PADDING_KEY - 2**64


def test_the_sixteen_bit_types_share_a_sentinel_but_no_nan_test():
    assert [ordinals(each, 0x7C01, True)[0] >> 16 for each in (HALF, BFLOAT, I16)] == [0x7FFF, 0x7C01, 0x7C01]


@pytest.mark.parametrize("widths", COMPACT_WIDTHS, ids=str)
def test_a_compact_key_ranks_as_the_full_one(widths):
    scores = np.resize(patterns.few(BFLOAT, 0, 32), 256) << 16
    ids = patterns.Draws(0).shuffled(np.arange(256, dtype=np.uint64)) * 61
    keys = compact_keys(scores, ids, *widths)
    assert np.array_equal(np.argsort(keys), np.argsort(compact_keys(scores, ids, 32, 32)))
    assert np.array_equal(np.argsort(keys), np.lexsort((-ids.astype(int), reference.rank(FLOAT, scores))))


@pytest.mark.parametrize("widths", COMPACT_WIDTHS, ids=str)
def test_an_empty_slot_and_the_one_candidate_that_looks_like_it(widths):
    def round_trip(b, x, id):
        return codecs.compact_id(b, codecs.compact_key(b, x, id, *widths), *widths)

    last = 2 ** min(widths[1], 31) - 1
    scores, ids = [0x3F800000, 0xFFFFFFFF, 0xFFFFFFFF], [I32.ones - 6, last - 1, last]
    decoded = run(round_trip, (FLOAT, scores), (I32, ids)).tolist()
    assert decoded == [I32.ones, last - 1, last if widths[1] == 32 else I32.ones]


def test_widened_halves_do_not_fit_sixteen_score_bits():
    halves = reference.numbers(HALF, patterns.many(HALF, 0))
    scores = as_bits(halves[~np.isnan(halves)].astype(np.float32).view(np.uint32))
    assert (len(scores), len(np.unique(reference.compact_key(scores, scores * 0, 16, 16)))) == (63490, 8706)


def test_the_sample_of_a_wide_type_is_seeded_and_holds_every_edge():
    first, second = patterns.many(FLOAT, 1), patterns.many(FLOAT, 2)
    assert np.array_equal(first, patterns.many(FLOAT, 1)) and np.isin(first, second).mean() < 0.1
    wanted = [row[1] for row in WORKED if row[0] == FLOAT] + [0x007FFFFF, 0x7FBFFFFF, 0x477FF000]
    assert np.isin(wanted, patterns.edges(FLOAT)).all()
    for column in (first, *patterns.paired(FLOAT, first)):
        assert np.isin(patterns.edges(FLOAT), column).all()
