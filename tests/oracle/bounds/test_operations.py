"""An operation's enclosure holds its result on any members of its operands' enclosures."""

import zlib
from itertools import product

import numpy as np
import pytest

from fuzzer.ir.op import Role, Site
from fuzzer.ir.ops import FCMP_PREDICATES, ICMP_PREDICATES, OPS
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, I8, I16, I32, I64, integer
from fuzzer.oracle.bounds.enclosure import Enclosure, chosen
from fuzzer.oracle.bounds.images import Images
from fuzzer.oracle.bounds.interval import Interval, nowhere, point, unordered
from fuzzer.oracle.bounds.meeting import of_any_sharer
from fuzzer.oracle.bounds.rules import Bounds, Licence, Step
from fuzzer.oracle.graph import Node
from fuzzer.oracle.lanes import Lanes
from fuzzer.oracle.modes import Modes
from fuzzer.oracle.scalars import exact

LANES = 3000
LAYOUTS = {
    I8: [(I8,)],
    I16: [(I16,), (HALF,), (I8, I8)],
    I32: [(I32,), (FLOAT,), (HALF, BFLOAT), (I8, I8, I16), (I16, BFLOAT)],
    I64: [(I64,), (FLOAT, I32)],
    FLOAT: [(FLOAT,), (I32,), (I16, BFLOAT)],
    HALF: [(HALF,), (I16,)],
}


def drawn_part(rng, type):
    """An interval in each lane, most of them short and beside a special value, and one of its members."""
    spans = rng.choice(np.array([0, 0, 1, 2, 40, 1 << type.width // 2, type.ones >> 2], np.uint64), LANES)
    spans = np.minimum(spans, type.ones)
    before = (rng.random(LANES) * spans * rng.integers(0, 2, LANES)).astype(np.uint64)
    noise = rng.integers(0, type.ones, LANES, np.uint64, endpoint=True)
    if type.is_int:
        marks = np.array([0, 1, 3, 16 & type.ones, type.ones, type.ones >> 1], np.uint64)
        inside = np.where(rng.random(LANES) < 0.6, rng.choice(marks, LANES), noise)
        low = inside - before & type.ones
        return Interval(type, low, low + spans & type.ones, nowhere(LANES)), inside
    fmt = type.format
    marks = np.array(
        [0, 0, 1, fmt.min_normal, fmt.one, fmt.one + fmt.quiet, fmt.max_finite, fmt.inf], np.uint64
    )
    modest = fmt.one - (3 << fmt.mantissa_bits) + noise % (8 << fmt.mantissa_bits)
    sizes = np.choose(rng.integers(0, 3, LANES), [rng.choice(marks, LANES), modest, noise % fmt.inf])
    inside = sizes | rng.integers(0, 2, LANES, np.uint64) << fmt.width - 1
    least, most = fmt.order(np.array([fmt.sign | fmt.inf, fmt.inf], np.uint64))
    rank = fmt.order(inside)
    low, high = rank - np.minimum(before, rank - least), rank + np.minimum(spans - before, most - rank)
    nan, only = rng.random(LANES) < 0.06, rng.random(LANES) < 0.03
    low, high = (
        np.where(only, fmt.qnan | sign, unordered(fmt, x)) for x, sign in ((low, 0), (high, fmt.sign))
    )
    is_nan = only | nan & (rng.random(LANES) < 0.5)
    return Interval(type, low, high, nan | only), np.where(is_nan, noise | fmt.inf | 1, inside)


def drawn(rng, layout):
    parts, bits, start = [], np.zeros(LANES, np.uint64), 0
    for type in layout:
        part, member = drawn_part(rng, type)
        parts.append(part)
        bits, start = bits | member << start, start + type.width
    value = Enclosure(tuple(parts), nowhere(LANES))
    assert value.holds(bits).all()
    return value, bits


def uniform(type, number):
    bits = np.full(LANES, number & type.ones, np.uint64)
    return Enclosure.of(point(type, bits)), bits


def sites(op):
    scalars = {"F": (HALF, BFLOAT, FLOAT, DOUBLE), "I": (I8, I32, I64), "T": ()}
    scalars |= {"G": (HALF, FLOAT, DOUBLE), "J": (I16, I32)}
    words = [word for word in dict.fromkeys(op.result_pattern + op.operand_pattern) if word in scalars]
    for choice in product(*(scalars[word] for word in words)):
        result, operands = op.instantiate(dict(zip(words, choice, strict=True)))
        if op.bind(result, operands) is not None:
            for field, each in enumerate(result.results):
                yield field, operands[: 1 if each.count else None], each.scalar


def assert_holds(op, field, types, result, operands, predicate="", flags=()):
    step = Step(op, Site(types, result, predicate), flags, field)
    value = Bounds(Modes({}), Licence()).enclose(step, [each for each, _ in operands])
    nodes = [Node(type, Lanes(bits)) for type, (_, bits) in zip(types, operands, strict=True)]
    bits, vague, _ = exact(op, result, *nodes, predicate=predicate, flags=flags, field=field).value.full()
    is_estimate = op.unbounded is not None
    wrong = ~np.where((vague > 0) & (not is_estimate), value.wild, value.holds(bits))
    assert not wrong.any(), (types, predicate, flags, [hex(each[wrong.argmax()]) for _, each in operands])
    return value


@pytest.mark.parametrize(
    "op", [op for op in OPS.values() if op.compute and op.role is not Role.STRUCTURE], ids=str
)
def test_every_operation_of_the_table(op):
    rng = np.random.default_rng(zlib.crc32(op.name.encode()))
    predicates = {"fcmp": FCMP_PREDICATES, "icmp": ICMP_PREDICATES}.get(op.name, [""])
    tried = list(product(sites(op), predicates, [(), *((flag,) for flag in op.poison if flag)]))
    assert tried
    for (field, types, result), predicate, flags in tried:
        layouts = [LAYOUTS.get(type, [(type,)]) for type in types]
        operands = [drawn(rng, each[rng.integers(len(each))]) for each in layouts]
        assert_holds(op, field, types, result, operands, predicate, flags)


CONSTANTS = {
    **dict.fromkeys(
        ("and", "or", "xor", "add", "sub"), (0, 1, -1, 0x7FFF, 0xFFFF0000, 1 << 31, 0x80008000, 0x5A5A)
    ),
    **dict.fromkeys(("shl", "lshr", "ashr", "llvm.fshl", "llvm.fshr"), (0, 1, 8, 16, 23, 31, 32)),
    "llvm.amdgcn.perm": (0x05040100, 0x07060302, 0x0C0C0302, 0x01020304, 0x0D0C0B00),
}


@pytest.mark.parametrize("name", CONSTANTS)
def test_fields_that_constants_pick(name):
    rng, op = np.random.default_rng(5), OPS[name]
    types = (I32,) * len(op.operand_pattern)
    for layout, number in product(LAYOUTS[I32], CONSTANTS[name]):
        operands = [*(drawn(rng, layout) for _ in types[1:]), uniform(I32, number)]
        for flags in [(), *((flag,) for flag in op.poison if flag)]:
            assert_holds(op, 0, types, I32, operands, flags=flags)


def test_a_packed_float_comes_out_as_it_went_in():
    pair = drawn(np.random.default_rng(1), (HALF, BFLOAT))
    high = assert_holds(OPS["lshr"], 0, (I32, I32), I32, [pair, uniform(I32, 16)]).view(BFLOAT)
    assert all(map(np.array_equal, high[1:], pair[0].parts[1][1:]))


@pytest.mark.parametrize(("first", "second"), list(product(LAYOUTS[I32], repeat=2)), ids=str)
def test_selects_and_memory(first, second):
    rng = np.random.default_rng(2)
    (a, x), (b, y), taken, free = drawn(rng, first), drawn(rng, second), *(rng.random((2, LANES)) < 0.5)
    assert chosen(taken | free, ~taken | free, a, b).holds(np.where(taken, x, y)).all()

    images, places = Images(np.zeros((1, 4 * LANES), np.uint8), None), 4 * np.arange(LANES)
    images.write(places, b)
    images.write(places[taken], a.take(np.flatnonzero(taken)))
    data = np.where(taken, x, y).astype("<u4").view(np.uint8)
    for size, start in ((4, 0), (2, 2), (1, 1), (8, 0), (4, 2)):
        at = places[:-2] + start
        bits = data[at[:, None] + np.arange(size)].copy().view(f"<u{size}")[:, 0].astype(np.uint64)
        assert Enclosure.of(images.read(size, at).view(integer(8 * size))).holds(bits).all()
        assert images.read(size, at).holds(bits).all()

    shared = of_any_sharer(a, np.arange(LANES) % (LANES // 2))
    assert shared.holds(x).all()
    assert shared.holds(np.roll(x, LANES // 2)).all()
