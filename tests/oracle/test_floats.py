"""The float rows of the table against MPFR and Python's floats. Which NaN comes out is tested elsewhere."""

import math
from itertools import product

import gmpy2
import numpy as np
import pytest

from fuzzer.floats import NEAREST, Direction, Rounding
from fuzzer.ir.ops import FCMP_PREDICATES, OPS
from fuzzer.ir.types import FLOAT, FLOATS, HALF, I1, I32, INTEGERS
from tests.floats.operands import Operands
from tests.floats.reference import decode, exactly, reals, rounded, truncated
from tests.oracle.rows import evaluate

each_type = pytest.mark.parametrize("type", FLOATS.values(), ids=repr)
EXACT = exactly()


def ordered(*numbers):
    return sorted(numbers, key=lambda x: (x, math.copysign(1, x)))


def extreme(end, keeps_nan):
    def rule(a, b):
        numbers = [x for x in (a, b) if x == x]
        return ordered(*numbers)[end] if len(numbers) > keeps_nan else gmpy2.nan()

    return rule


def median(*values):
    """For quiet NaNs only."""
    numbers = ordered(*(x for x in values if x == x))
    return numbers[len(numbers) == 3] if numbers else gmpy2.nan()


MEANINGS = {
    "fadd": EXACT.add,
    "fsub": EXACT.sub,
    "fmul": EXACT.mul,
    "fdiv": EXACT.div,
    "frem": EXACT.fmod,
    "fneg": EXACT.minus,
    "llvm.fabs": EXACT.abs,
    "llvm.sqrt": EXACT.sqrt,
    "llvm.fma": EXACT.fma,
    "llvm.fmuladd": EXACT.fma,
    "llvm.canonicalize": EXACT.plus,
    "llvm.floor": EXACT.rint_floor,
    "llvm.ceil": EXACT.rint_ceil,
    "llvm.trunc": EXACT.rint_trunc,
    "llvm.round": EXACT.rint_round,
    **dict.fromkeys(("llvm.rint", "llvm.nearbyint", "llvm.roundeven"), EXACT.rint),
    **{
        f"llvm.{name}{how}": extreme(end, keeps_nan=how == "imum")
        for name, end in (("min", 0), ("max", -1))
        for how in ("num", "imum", "imumnum")
    },
    "llvm.amdgcn.fmed3": median,
    "llvm.amdgcn.fmul.legacy": lambda a, b: gmpy2.mpfr(0) if a == 0 or b == 0 else EXACT.mul(a, b),
}


def columns(type, count, seed=0):
    """Anywhere, then near one, where rounding to an integer and cancellation happen."""
    draw, fmt = Operands(seed), type.format
    return [np.concatenate([draw.values(fmt), draw.values(fmt, draw.between(-2, 3))]) for _ in range(count)]


def assert_rounds_to(type, found, exact, rounding=NEAREST):
    def spelled(bits):
        return list(map(repr, decode(type.format, np.array(bits, np.uint64)).tolist()))

    assert spelled(found) == spelled(rounded(type.format, exact, rounding))


@pytest.mark.parametrize("name", MEANINGS)
def test_arithmetic(name):
    op, checked = OPS[name], 0
    for type in FLOATS.values():
        types = (type,) * len(op.operand_pattern)
        if op.bind(type, types) is not None:
            bits = columns(type, len(types))
            if name == "llvm.amdgcn.fmed3":
                bits = [type.format.quieted(each) for each in bits]
            exact = list(map(MEANINGS[name], *(reals(type.format, each) for each in bits)))
            assert_rounds_to(type, *evaluate(name, [type], types, bits), exact)
            checked += 1
    assert checked


@each_type
def test_scaling(type):
    (bits,), powers = columns(type, 1), [0, 1, -1, 20, -20, 260, -260, 2090, -2090, 9999] * 80
    (found,) = evaluate("llvm.ldexp", [type], [type, I32], [bits, [n % 2**32 for n in powers]])
    exact = [EXACT.mul(x, EXACT.exp2(n)) for x, n in zip(reals(type.format, bits), powers, strict=True)]
    assert_rounds_to(type, found, exact)

    values = decode(type.format, bits).tolist()
    fractions, exponents = evaluate("llvm.frexp", [type, I32], [type], [bits])
    assert_rounds_to(type, fractions, [gmpy2.mpfr(math.frexp(x)[0]) for x in values])
    assert exponents == [math.frexp(x)[1] % 2**32 if math.isfinite(x) else None for x in values]


@each_type
def test_conversions_between_floats(type):
    for other in FLOATS.values():
        if other.width != type.width:
            draw = Operands(1)
            bits = draw.values(type.format, draw.exponents(other.format))
            name = "fpext" if other.width > type.width else "fptrunc"
            assert_rounds_to(other, *evaluate(name, [other], [type], [bits]), reals(type.format, bits))


def test_packing_rounds_toward_zero():
    draw = Operands(2)
    bits = draw.values(FLOAT.format, draw.exponents(HALF.format))
    (found,) = evaluate("llvm.amdgcn.cvt.pkrtz", [HALF], [FLOAT], [bits])
    assert_rounds_to(HALF, found, reals(FLOAT.format, bits), Rounding(Direction.TOWARD_ZERO))


@each_type
def test_conversions_with_integers(type):
    draw = Operands(3)
    for whole, sign in product(INTEGERS, "su"):
        bits = draw.values(type.format, whole.width + draw.between(-3, 1))
        clamped, fits = truncated(decode(type.format, bits), whole.width, sign == "s")
        assert evaluate(f"llvm.fpto{sign}i.sat", [whole], [type], [bits]) == [clamped.tolist()]
        expected = [n if ok else None for n, ok in zip(clamped.tolist(), fits, strict=True)]
        assert evaluate(f"fpto{sign}i", [whole], [type], [bits]) == [expected]

        numbers = draw.pattern(whole.width).tolist()
        negative = [n >> whole.width - 1 for n in numbers]
        exact = [n - (top << whole.width) * (sign == "s") for n, top in zip(numbers, negative, strict=True)]
        (found,) = evaluate(f"{sign}itofp", [type], [whole], [numbers])
        assert_rounds_to(type, found, [gmpy2.mpfr(n, 64) for n in exact])
        (found,) = evaluate("uitofp", [type], [whole], [numbers], flags=("nneg",))
        assert [each is None for each in found] == negative


@each_type
def test_comparisons(type):
    bits = columns(type, 2)
    bits[1][::7] = bits[0][::7]
    x, y = (decode(type.format, each) for each in bits)
    unordered = np.isnan(x) | np.isnan(y)
    holds = {"eq": x == y, "gt": x > y, "ge": x >= y, "lt": x < y, "le": x <= y, "ne": (x < y) | (x > y)}
    meanings = {f"o{name}": each for name, each in holds.items()}
    meanings |= {f"u{name}": each | unordered for name, each in holds.items()}
    meanings |= {"ord": ~unordered, "uno": unordered, "false": unordered & False, "true": unordered | True}
    for predicate in FCMP_PREDICATES:
        assert evaluate("fcmp", [I1], [type, type], bits, predicate=predicate) == [
            meanings[predicate].tolist()
        ]


@pytest.mark.parametrize("name", ["llvm.is.fpclass", "llvm.amdgcn.class"])
def test_classes(name):
    one_of_each = [0xFC01, 0x7E00, 0xFC00, 0x8400, 0x83FF, 0x8000, 0x0000, 0x0001, 0x7BFF, 0x7C00]
    for bit in range(10):
        assert evaluate(name, [I1], [HALF, I32], [one_of_each, [1 << bit] * 10]) == [
            [n == bit for n in range(10)]
        ]
