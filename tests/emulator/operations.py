"""IR operations with references that share no code with the emulator: Python integers and MPFR.

A reference maps the operands' bits to the result's, or to None where the IR allows several results.
"""

import math
import operator
import random
import struct
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import gmpy2

INTEGERS = {"i8": 8, "i16": 16, "i32": 32, "i64": 64}
FLOATS = {"half": (5, 10), "bfloat": (8, 7), "float": (8, 23), "double": (11, 52)}
WIDTHS = {"i1": 1, **INTEGERS, **{name: 1 + sum(fields) for name, fields in FLOATS.items()}}


class Operation(NamedTuple):
    text: str
    """IR that defines `%r` from `%a`, `%b` and `%c`; `R`, `A`, `B` and `C` stand for their types."""
    result: str
    operands: tuple[str, ...]
    reference: Callable


def signed(bits, width):
    return bits - (bits >> width - 1 << width)


def value(name, bits):
    if name == "bfloat":
        return value("float", bits << 16)
    code = {"half": "e", "float": "f", "double": "d"}[name]
    return struct.unpack(code, bits.to_bytes(WIDTHS[name] // 8, "little"))[0]


@cache
def _context(name):
    exponent, mantissa = FLOATS[name]
    top = 1 << exponent - 1
    return gmpy2.context(precision=mantissa + 1, emax=top, emin=3 - top - mantissa, subnormalize=True)


def encode(name, number):
    """The bits of a number that the format holds exactly."""
    if name == "bfloat":
        return encode("float", number) >> 16
    return int.from_bytes(struct.pack({"half": "e", "float": "f", "double": "d"}[name], number), "little")


def rounded(name, operation, *numbers):
    exact = [gmpy2.mpfr(number, 64) for number in numbers]
    return encode(name, float(getattr(_context(name), operation)(*exact)))


def samples(name, count, seed):
    """Edges of the type, mixed with random values of every magnitude."""
    rng, width = random.Random(seed), WIDTHS[name]
    if name in FLOATS:
        mantissa = FLOATS[name][1]
        inf = encode(name, math.inf)
        edges = [0, 1, (1 << mantissa) - 1, 1 << mantissa, inf - 1, inf, inf + 1, inf | 1 << mantissa - 1]
        edges += [encode(name, number) for number in (0.5, 1, 1.5, 2.5, 3, 127, 256)]
        edges += [edge | 1 << width - 1 for edge in edges]
        modest = [rounded(name, "mul", rng.uniform(-2, 2), 2 ** rng.randrange(14)) for _ in range(count)]
    else:
        edges = [n % (1 << width) for n in (0, 1, 2, -1, -2, 1 << width - 1, (1 << width - 1) - 1, 7, 255)]
        modest = [
            rng.choice((1, -1)) * rng.getrandbits(rng.randint(1, width)) % (1 << width) for _ in range(count)
        ]
    return [rng.choice((rng.choice(edges), rng.getrandbits(width), n)) for n in modest]


def _call(name, result, operands, reference, extra=""):
    arguments = ", ".join(f"{letter.upper()} %{letter}" for letter in "abc"[: len(operands)])
    return Operation(f"%r = call R @llvm.{name}({arguments}{extra})", result, operands, reference)


def _toward_zero(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def integer_operations(t):
    n = WIDTHS[t]
    one, two, top = (t,), (t, t), 1 << n - 1

    def s(function):
        return lambda *bits: function(*(signed(x, n) for x in bits))

    for name in ("add", "sub", "mul", "and", "or", "xor"):
        yield Operation(f"%r = {name} A %a, %b", t, two, getattr(operator, f"__{name}__"))
    shifts = {"shl": operator.lshift, "lshr": operator.rshift, "ashr": lambda a, b: signed(a, n) >> b}
    for name, shift in shifts.items():
        text = f"%x = and A %b, K({n - 1})\n%r = {name} A %a, %x"
        yield Operation(text, t, two, lambda a, b, shift=shift: shift(a, b % n))
    divisions = {
        "udiv": operator.floordiv,
        "urem": operator.mod,
        "sdiv": s(_toward_zero),
        "srem": s(lambda a, b: a - b * _toward_zero(a, b)),
    }
    # Each has its own divisor: LLVM 22 cannot select a uniform i8 quotient together with its remainder.
    for bit, (name, divide) in zip((2, 4, 8, 16), divisions.items(), strict=True):
        text = f"%x = or A %b, K({bit})\n%y = and A %x, K(-2)\n%r = {name} A %a, %y"
        yield Operation(text, t, two, lambda a, b, divide=divide, bit=bit: divide(a, b & ~1 | bit))
    for name in ("eq", "ne", "lt", "le", "gt", "ge"):
        relation = getattr(operator, name)
        for prefix, reference in (
            [("", relation)] if name in ("eq", "ne") else [("u", relation), ("s", s(relation))]
        ):
            yield Operation(f"%r = icmp {prefix}{name} A %a, %b", "i1", two, reference)
    for name, pick in (("min", min), ("max", max)):
        yield _call(f"u{name}", t, two, pick)
        yield _call(f"s{name}", t, two, s(pick))
    for name in ("add", "sub", "mul"):
        f = getattr(operator, name)
        for prefix, view, low in (("u", lambda g: g, 0), ("s", s, -top)):
            if name != "mul":
                saturate = view(lambda a, b, f=f, low=low: min(max(f(a, b), low), low + 2 * top - 1))
                yield _call(f"{prefix}{name}.sat", t, two, saturate)
            text = f"%x = call {{A, R}} @llvm.{prefix}{name}.with.overflow(A %a, A %b)\n"
            text += "%r = extractvalue {A, R} %x, 1"
            yield Operation(
                text, "i1", two, view(lambda a, b, f=f, low=low: not 0 <= f(a, b) - low < 2 * top)
            )
    yield _call("abs", t, one, s(abs), ", i1 false")
    yield _call("ctpop", t, one, int.bit_count)
    yield _call("ctlz", t, one, lambda a: n - a.bit_length(), ", i1 false")
    yield _call("cttz", t, one, lambda a: (a & -a).bit_length() - 1 if a else n, ", i1 false")
    yield _call("bitreverse", t, one, lambda a: int(f"{a:0{n}b}"[::-1], 2))
    if n > 8:
        yield _call("bswap", t, one, lambda a: int.from_bytes(a.to_bytes(n // 8, "little"), "big"))
    yield _call("fshl", t, (t, t, t), lambda a, b, c: (a << n | b) << c % n >> n)
    yield _call("fshr", t, (t, t, t), lambda a, b, c: (a << n | b) >> c % n)
    yield Operation("%x = mul A %a, %b\n%r = add A %x, %c", t, (t, t, t), lambda a, b, c: a * b + c)
    yield Operation("%r = select A %a, B %b, B %c", t, ("i1", t, t), lambda a, b, c: b if a else c)
    for other, m in INTEGERS.items():
        if m != n:
            yield Operation(f"%r = {'trunc' if m < n else 'sext'} A %a to R", other, one, s(int))


def float_operations(t):
    n = WIDTHS[t]
    one, two, sign = (t,), (t, t), 1 << n - 1

    def v(function):
        return lambda *bits: function(*(value(t, x) for x in bits))

    def mpfr(operation, result=t):
        return v(lambda *numbers: rounded(result, operation, *numbers))

    def whole(how):
        return v(lambda x: encode(t, math.copysign(how(x), x) if math.isfinite(x) else x))

    def propagating(pick):
        def reference(a, b):
            x, y = value(t, a), value(t, b)
            return encode(
                t, math.nan if x != x or y != y else pick(x, y, key=lambda z: (z, math.copysign(1, z)))
            )

        return reference

    def ignoring(pick):
        return lambda a, b: (
            b if math.isnan(value(t, a)) else a if math.isnan(value(t, b)) else propagating(pick)(a, b)
        )

    for name in ("add", "sub", "mul", "div"):
        yield Operation(f"%r = f{name} A %a, %b", t, two, mpfr(name))
    yield _call("sqrt", t, one, mpfr("sqrt"))
    if t != "bfloat":  # LLVM 22 rounds a bfloat fma twice
        yield _call("fma", t, (t, t, t), mpfr("fma"))
    yield Operation("%r = fneg A %a", t, one, lambda a: a ^ sign)
    yield _call("fabs", t, one, lambda a: a & ~sign)
    yield _call("copysign", t, two, lambda a, b: a & ~sign | b & sign)
    yield _call("canonicalize", t, one, int)
    for name, pick in (("min", min), ("max", max)):
        yield _call(f"{name}imum", t, two, propagating(pick))
        yield _call(f"{name}imumnum", t, two, ignoring(pick))
    for name, how in (("floor", math.floor), ("ceil", math.ceil), ("trunc", math.trunc), ("rint", round)):
        yield _call(name, t, one, whole(how))
    yield _call("round", t, one, whole(lambda x: abs(math.trunc(x)) + (abs(x - math.trunc(x)) >= 0.5)))
    for name, relation in {
        "oeq": operator.eq,
        "olt": operator.lt,
        "oge": operator.ge,
        "une": operator.ne,
    }.items():
        yield Operation(f"%r = fcmp {name} A %a, %b", "i1", two, v(relation))
    yield Operation("%r = fcmp ule A %a, %b", "i1", two, v(lambda x, y: not x > y))
    yield Operation("%r = fcmp one A %a, %b", "i1", two, v(lambda x, y: x < y or x > y))
    yield Operation("%r = fcmp uno A %a, %b", "i1", two, v(lambda x, y: x != x or y != y))
    yield _call("is.fpclass", "i1", one, lambda a: a == sign or value(t, a) == math.inf, ", i32 544")
    yield Operation("%r = select A %a, B %b, B %c", t, ("i1", t, t), lambda a, b, c: b if a else c)
    if t != "bfloat":
        text = "%x = sext B %b to I\n%r = call R @llvm.ldexp(A %a, I %x)"
        yield Operation(text, t, (t, "i8"), lambda a, b: rounded(t, "mul", value(t, a), 2.0 ** signed(b, 8)))
        text = "%x = call {A, I} @llvm.frexp(A %a)\n%r = extractvalue {A, I} %x, "
        yield Operation(text + "0", t, one, v(lambda x: encode(t, math.frexp(x)[0])))
        yield Operation(text + "1", "i32", one, v(lambda x: math.frexp(x)[1] if math.isfinite(x) else None))
    for other in FLOATS:
        if WIDTHS[other] != n:
            cast = "fptrunc" if WIDTHS[other] < n else "fpext"
            yield Operation(f"%r = {cast} A %a to R", other, one, mpfr("plus", other))
    for other, m in INTEGERS.items():
        for s, low in (("u", 0), ("s", -(1 << m - 1))):
            high = low + (1 << m) - 1
            saturate = v(lambda x, low=low, high=high: 0 if x != x else int(min(max(x, low), high)))
            yield _call(f"fpto{s}i.sat", other, one, saturate)
            if t != "bfloat" or m <= 16:  # LLVM 22 rounds wider integers to bfloat twice
                convert = lambda a, m=m, low=low: rounded(t, "plus", signed(a, m) if low else a)  # noqa: E731
                yield Operation(f"%r = {s}itofp A %a to R", t, (other,), convert)


def operations(t):
    return list(float_operations(t) if t in FLOATS else integer_operations(t))
