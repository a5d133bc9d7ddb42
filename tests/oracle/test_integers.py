"""Every integer row of the table, with each poison flag, against Python's unbounded integers."""

import operator
from itertools import product

import numpy as np
import pytest

from fuzzer.ir.op import Site
from fuzzer.ir.ops import ICMP_PREDICATES, OPS
from fuzzer.ir.types import I1, integer
from tests.oracle.rows import evaluate

WIDTHS = (1, 4, 5, 16, 33, 64)


class Int:
    def __init__(self, bits, width):
        self.u, self.w = bits, width
        self.s = bits - (bits >> width - 1 << width)
        self.text = f"{bits:0{width}b}"

    def clamp_u(self, n):
        return min(max(n, 0), 2**self.w - 1)

    def clamp_s(self, n):
        return min(max(n, -(2 ** (self.w - 1))), 2 ** (self.w - 1) - 1)


def patterns(width, most=32):
    if 2**width <= most:
        return list(range(2**width))
    powers = (0, 1, 2, width // 2 - 1, width // 2, width - 2, width - 1)
    near = {sign * (2**power + off) for power in powers for off in (-1, 0, 1) for sign in (1, -1)}
    return sorted({n % 2**width for n in (*near, width - 1, width, 0x9E3779B97F4A7C15, 3037000500)})


def shifted(rule):
    return lambda a, n: rule(a, n.u) if n.u < a.w else None


def quotient(a, b):
    return abs(a.s) // abs(b.s) * (-1 if (a.s < 0) != (b.s < 0) else 1)


def unless(poison, value):
    return None if poison else value


def zeros(text):
    return len(text) - len(text.lstrip("0"))


# (operation, flag): the result as any integer with the right low bits, or None for poison.
MEANINGS = {
    ("and", ""): lambda a, b: a.u & b.u,
    ("or", ""): lambda a, b: a.u | b.u,
    ("or", "disjoint"): lambda a, b: unless(a.u & b.u, a.u + b.u),
    ("xor", ""): lambda a, b: a.u ^ b.u,
    ("udiv", ""): lambda a, b: a.u // b.u,
    ("udiv", "exact"): lambda a, b: unless(a.u % b.u, a.u // b.u),
    ("sdiv", ""): quotient,
    ("sdiv", "exact"): lambda a, b: unless(a.s % b.s, quotient(a, b)),
    ("urem", ""): lambda a, b: a.u % b.u,
    ("srem", ""): lambda a, b: a.s - quotient(a, b) * b.s,
    ("shl", ""): shifted(lambda a, n: a.u << n),
    ("shl", "nuw"): shifted(lambda a, n: unless(a.clamp_u(a.u << n) != a.u << n, a.u << n)),
    ("shl", "nsw"): shifted(lambda a, n: unless(a.clamp_s(a.s << n) != a.s << n, a.s << n)),
    ("lshr", ""): shifted(lambda a, n: a.u >> n),
    ("lshr", "exact"): shifted(lambda a, n: unless(a.u % 2**n, a.u >> n)),
    ("ashr", ""): shifted(lambda a, n: a.s >> n),
    ("ashr", "exact"): shifted(lambda a, n: unless(a.s % 2**n, a.s >> n)),
    ("llvm.ushl.sat", ""): shifted(lambda a, n: a.clamp_u(a.u << n)),
    ("llvm.sshl.sat", ""): shifted(lambda a, n: a.clamp_s(a.s << n)),
    ("llvm.uadd.sat", ""): lambda a, b: a.clamp_u(a.u + b.u),
    ("llvm.usub.sat", ""): lambda a, b: a.clamp_u(a.u - b.u),
    ("llvm.sadd.sat", ""): lambda a, b: a.clamp_s(a.s + b.s),
    ("llvm.ssub.sat", ""): lambda a, b: a.clamp_s(a.s - b.s),
    ("llvm.umin", ""): lambda a, b: min(a.u, b.u),
    ("llvm.umax", ""): lambda a, b: max(a.u, b.u),
    ("llvm.smin", ""): lambda a, b: min(a.s, b.s),
    ("llvm.smax", ""): lambda a, b: max(a.s, b.s),
    ("llvm.abs", ""): lambda a, flag: unless(flag.u and a.clamp_s(abs(a.s)) != abs(a.s), abs(a.s)),
    ("llvm.ctpop", ""): lambda a: a.text.count("1"),
    ("llvm.ctlz", ""): lambda a, flag: unless(flag.u and not a.u, zeros(a.text)),
    ("llvm.cttz", ""): lambda a, flag: unless(flag.u and not a.u, zeros(a.text[::-1])),
    ("llvm.bitreverse", ""): lambda a: int(a.text[::-1], 2),
    ("llvm.bswap", ""): lambda a: int.from_bytes(a.u.to_bytes(a.w // 8, "big"), "little"),
    ("llvm.fshl", ""): lambda a, b, n: int(a.text + b.text, 2) << n.u % a.w >> a.w,
    ("llvm.fshr", ""): lambda a, b, n: int(a.text + b.text, 2) >> n.u % a.w,
}


def _wrapping(name):
    exact = getattr(operator, name)

    def unsigned(a, b):
        return exact(a.u, b.u), a.clamp_u(exact(a.u, b.u)) != exact(a.u, b.u)

    def signed(a, b):
        return exact(a.s, b.s), a.clamp_s(exact(a.s, b.s)) != exact(a.s, b.s)

    return {
        (name, ""): lambda a, b: exact(a.u, b.u),
        (name, "nuw"): lambda a, b: unless(*unsigned(a, b)[::-1]),
        (name, "nsw"): lambda a, b: unless(*signed(a, b)[::-1]),
        (f"llvm.u{name}.with.overflow", ""): unsigned,
        (f"llvm.s{name}.with.overflow", ""): signed,
    }


MEANINGS |= _wrapping("add") | _wrapping("sub") | _wrapping("mul")

# These also take a zero of the result's type.
CASTS = {
    ("trunc", ""): lambda a, to: a.u,
    ("trunc", "nuw"): lambda a, to: unless(to.clamp_u(a.u) != a.u, a.u),
    ("trunc", "nsw"): lambda a, to: unless(to.clamp_s(a.s) != a.s, a.s),
    ("zext", ""): lambda a, to: a.u,
    ("zext", "nneg"): lambda a, to: unless(a.s < 0, a.u),
    ("sext", ""): lambda a, to: a.s,
}


def traps(name, a, b):
    return b.u == 0 or (name[0] == "s" and a.clamp_s(quotient(a, b)) != quotient(a, b))


def operands(types):
    values = [[Int(bits, type.width) for bits in patterns(type.width)] for type in types]
    if len(types) == 3 and types[0].width > 4:
        values[:2] = values[0][::5], values[1][::5]
    return list(product(*values))


def compare(name, flag, results, types, rows, meaning, **details):
    columns = [[each.u for each in column] for column in zip(*rows, strict=True)]
    found = evaluate(name, results, types, columns, flags=(flag,) * bool(flag), **details)
    for row, *fields in zip(rows, *found, strict=True):
        exact = meaning(*row) if len(results) > 1 else [meaning(*row)]
        expected = [n if n is None else n % 2**type.width for n, type in zip(exact, results, strict=True)]
        assert fields == expected, (types, [hex(each.u) for each in row])


def test_every_integer_row_and_flag_has_a_meaning():
    rows = [op for op in OPS.values() if op.operand_pattern[:1] == ("I",) and op.result_pattern != ("F",)]
    wanted = {(op.name, flag) for op in rows if op.compute for flag in ("", *op.flags)}
    assert wanted == {
        *MEANINGS,
        *CASTS,
        ("icmp", ""),
        ("icmp", "samesign"),
        ("llvm.scmp", ""),
        ("llvm.ucmp", ""),
    }


@pytest.mark.parametrize("sign", "su")
def test_three_way_comparison(sign):
    def meaning(*pair):
        a, b = (getattr(each, sign) for each in pair)
        return (a > b) - (a < b)

    for types in ([integer(width)] * 2 for width in (1, 4, 64)):
        compare(f"llvm.{sign}cmp", "", [integer(8)], types, operands(types), meaning)


@pytest.mark.parametrize(("name", "flag"), MEANINGS)
def test_operation(name, flag):
    op = OPS[name]
    for width in (16, 32, 48, 64) if name == "llvm.bswap" else WIDTHS:
        result, types = op.instantiate({"I": integer(width)})
        rows = operands(types)
        if op.undefined:
            columns = np.array([[each.u for each in row] for row in rows], np.uint64).T
            assert op.undefined(Site(types, I1), *columns).tolist() == [traps(name, *row) for row in rows]
            rows = [row for row in rows if not traps(name, *row)]
        compare(name, flag, result.scalars, types, rows, MEANINGS[name, flag])


@pytest.mark.parametrize(("name", "flag"), CASTS)
def test_cast(name, flag):
    for source, result in product(map(integer, WIDTHS), repeat=2):
        if OPS[name].accepts(source, result):
            to = Int(0, result.width)
            compare(
                name, flag, [result], [source], operands([source]), lambda a, to=to: CASTS[name, flag](a, to)
            )


@pytest.mark.parametrize("flag", ["", "samesign"])
@pytest.mark.parametrize("predicate", ICMP_PREDICATES)
def test_comparison(predicate, flag):
    def meaning(a, b):
        x, y = (a.s, b.s) if predicate.startswith("s") else (a.u, b.u)
        holds = {"eq": x == y, "ne": x != y, "gt": x > y, "ge": x >= y, "lt": x < y, "le": x <= y}
        return unless(flag and (a.s < 0) != (b.s < 0), holds[predicate[-2:]])

    for width in (1, 4, 64):
        types = [integer(width)] * 2
        compare("icmp", flag, [I1], types, operands(types), meaning, predicate=predicate)
