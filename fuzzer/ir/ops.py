"""The table of operations. The parser, printer, verifier, oracle, generator and reducer all read it.

A row gives an operation's spelling, types and arithmetic. The rules that many operations share (NaN
results, fast-math flags, denormals, poison operands) are applied by the oracle according to its role.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from fuzzer.floats import F32, F64, Bits, Direction, Format, Mask, Rounding, arith, as_bits
from fuzzer.floats.formats import Doubles
from fuzzer.floats.rounding import round_real
from fuzzer.ir import integers as ints
from fuzzer.ir.compound import COMPOUND, TOGETHER, WAVE_WIDE
from fuzzer.ir.op import FAST_MATH, Form, Op, Role, Rule, Site
from fuzzer.ir.types import DOUBLE, FLOAT, HALF, I32, I64, VOID, Type, vector

# A predicate's position is the union of the relations that it accepts, as in `arith.compare`.
FCMP_PREDICATES = (
    *("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord"),
    *("uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true"),
)
ICMP_PREDICATES = ("eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle")
INTEGER_UPDATES = (
    *("xchg", "add", "sub", "and", "nand", "or", "xor"),
    *("max", "min", "umax", "umin", "uinc_wrap", "udec_wrap"),
)
FLOAT_UPDATES = ("xchg", "fadd", "fsub", "fmax", "fmin")
"""With `INTEGER_UPDATES`, what `atomicrmw` can do."""
ORDERINGS = ("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst")
SCOPES = ("singlethread", "wavefront", "workgroup", "agent", "")
"""From the narrowest to the whole system. Each also has a form that ends in `one-as`."""
LANE_IDS = tuple(f"llvm.amdgcn.workitem.id.{axis}" for axis in "xyz")
GROUP_IDS = tuple(f"llvm.amdgcn.workgroup.id.{axis}" for axis in "xyz")


def _row(role: Role, name: str, signature: str, weight: float, *compute: Rule, **more: Any) -> Op:
    form: Form = more.pop("form", "call" if name.startswith("llvm.") else "plain")
    return Op(name, form, role, signature, compute, weight=weight, **more)


_math = partial(_row, Role.MATH, other_flags=FAST_MATH)
_sign = partial(_row, Role.SIGN, other_flags=FAST_MATH)
_convert = partial(_row, Role.MATH)
_wires = partial(_row, Role.WIRES)
_exact = partial(_row, Role.EXACT)


def _structure(name: str, weight: float = 0.0, flags: tuple[str, ...] = (), form: Form = "own") -> Op:
    return Op(name, form, Role.STRUCTURE, other_flags=flags, weight=weight)


def _listing(name: str, weight: float, arity: int, gives: Callable[..., Type], *flags: str) -> Op:
    return Op(name, "own", Role.STRUCTURE, other_flags=flags, arity=arity, gives=gives, weight=weight)


def _widens(operand: Type, result: Type) -> bool:
    return operand.width < result.width


def _narrows(operand: Type, result: Type) -> bool:
    return operand.width > result.width


def _only(*types: Type) -> Callable[[Type, Type], bool]:
    return lambda operand, _: operand in types


# --- Floating point ---

Pick = Callable[[Format, Bits, Bits], Bits]


def _prefer_number(pick: Pick, s: Site, a: Bits, b: Bits) -> Bits:
    return np.where(s.f.is_nan(a), b, np.where(s.f.is_nan(b), a, pick(s.f, a, b)))


def _prefer_nan(pick: Pick, s: Site, a: Bits, b: Bits) -> Bits:
    return np.where(s.f.is_nan(a) | s.f.is_nan(b), s.f.qnan, pick(s.f, a, b))


def _prefer_snan(pick: Pick, s: Site, a: Bits, b: Bits) -> Bits:
    return np.where(s.f.is_snan(a) | s.f.is_snan(b), s.f.qnan, _prefer_number(pick, s, a, b))


def _other_zero(pick: Pick, s: Site, a: Bits, b: Bits) -> Bits:
    return _prefer_number(pick, s, a, b) ^ np.where(s.f.is_zero(a | b), a ^ b, 0)


def _num(name: str, pick: Pick) -> Op:
    """LangRef has changed what `minnum` makes of a signalling NaN and of two zeros: either answer holds."""
    also = (partial(_prefer_snan, pick), partial(_other_zero, pick))
    return _math(name, "F: F F", 3, partial(_prefer_number, pick), also=also, senses_snan=True)


def _integral(name: str, weight: float, how: Callable[[Doubles], Doubles]) -> Op:
    return _math(name, "F: F", weight, lambda s, a: arith.integral(s.f, a, how))


def _fma(s: Site, a: Bits, b: Bits, c: Bits) -> Bits:
    return arith.fma(s.f, a, b, c, s.rounding)


@np.errstate(all="ignore")
def _frem(s: Site, a: Bits, b: Bits) -> Bits:
    return round_real(s.f, np.fmod(s.f.to_double(a), s.f.to_double(b)), s.rounding)


def _change_format(s: Site, a: Bits) -> Bits:
    return arith.convert(s.f, s.result.format, a, s.rounding)


def _canonicalize(s: Site, a: Bits) -> Bits:
    return s.f.flushed(a) if s.rounding.flush else a


def _to_integer(name: str, signed: bool) -> list[Op]:
    def value(s: Site, a: Bits) -> Bits:
        return arith.to_integer(s.f, a, s.result.width, signed)[0]

    def too_large(s: Site, a: Bits) -> Mask:
        return ~arith.to_integer(s.f, a, s.result.width, signed)[1]

    return [
        _convert(name, "I: F", 2, value, form="cast", poison={"": too_large}),
        _convert(f"llvm.{name}.sat", "I: F", 2, value),
    ]


def _in_class(s: Site, a: Bits, classes: Bits) -> Mask:
    return s.f.classify(a) & classes > 0


def _ldexp(s: Site, a: Bits, power: Bits) -> Bits:
    return arith.ldexp(s.f, a, ints.signed(s.operands[1].width, power), s.rounding)


_FLOAT = [
    _math("fadd", "F: F F", 8, lambda s, a, b: arith.add(s.f, a, b, s.rounding)),
    _math("fsub", "F: F F", 9, lambda s, a, b: arith.add(s.f, a, b ^ s.f.sign, s.rounding)),
    _math("fmul", "F: F F", 8, lambda s, a, b: arith.mul(s.f, a, b, s.rounding)),
    _math("fdiv", "F: F F", 2, lambda s, a, b: arith.div(s.f, a, b, s.rounding.flush)),
    _math("frem", "F: F F", 0, _frem),
    _math("llvm.sqrt", "F: F", 1, lambda s, a: arith.sqrt(s.f, a)),
    _math("llvm.fma", "F: F F F", 4, _fma),
    _math("llvm.fmuladd", "F: F F F", 2, _fma),
    _math("llvm.canonicalize", "F: F", 3, _canonicalize),
    _sign("fneg", "F: F", 10, lambda s, a: a ^ s.f.sign),
    _sign("llvm.fabs", "F: F", 4, lambda s, a: a & s.f.magnitude),
    _sign("llvm.copysign", "F: F F", 4, lambda s, a, b: a & s.f.magnitude | b & s.f.sign),
    _num("llvm.minnum", arith.lesser),
    _num("llvm.maxnum", arith.greater),
    _math("llvm.minimum", "F: F F", 2, partial(_prefer_nan, arith.lesser)),
    _math("llvm.maximum", "F: F F", 2, partial(_prefer_nan, arith.greater)),
    _math("llvm.minimumnum", "F: F F", 2, partial(_prefer_number, arith.lesser)),
    _math("llvm.maximumnum", "F: F F", 2, partial(_prefer_number, arith.greater)),
    _integral("llvm.floor", 1, np.floor),
    _integral("llvm.ceil", 0.5, np.ceil),
    _integral("llvm.trunc", 0.5, np.trunc),
    _integral("llvm.rint", 0.4, np.rint),
    _integral("llvm.nearbyint", 0.3, np.rint),
    _integral("llvm.roundeven", 0.3, np.rint),
    _integral("llvm.round", 0.6, arith.half_away),
    _math("llvm.ldexp", "F: F J", 1.5, _ldexp),
    _math(
        "llvm.frexp",
        "F+J: F",
        0.8,
        lambda s, a: arith.frexp(s.f, a)[0],
        lambda s, a: arith.frexp(s.f, a)[1],
        unspecified=lambda s, a: ~s.f.is_finite(a),
        other_flags=(),
    ),
    _math("fpext", "G: F", 10, _change_format, form="cast", accepts=_widens),
    _math("fptrunc", "G: F", 7, _change_format, form="cast", accepts=_narrows),
    *_to_integer("fptosi", signed=True),
    *_to_integer("fptoui", signed=False),
    _convert(
        "sitofp",
        "F: I",
        1.5,
        lambda s, a: arith.from_integer(s.result.format, ints.signed(s.w, a)),
        form="cast",
    ),
    _convert(
        "uitofp",
        "F: I",
        1.5,
        lambda s, a: arith.from_integer(s.result.format, a),
        form="cast",
        poison={"nneg": lambda s, a: ints.negative(s.w, a)},
    ),
    _math(
        "fcmp",
        "B: F F",
        40,
        lambda s, a, b: arith.compare(s.f, a, b, FCMP_PREDICATES.index(s.predicate)),
        form="compare",
    ),
    _exact("llvm.is.fpclass", "B: F #i32", 6, _in_class),
]


# --- AMDGPU intrinsics. Each means its instruction. ---


def _median(s: Site, a: Bits, b: Bits, c: Bits) -> Bits:
    """With a NaN, `v_med3` is min(min(a, b), c), under the minimum of the function's IEEE mode."""
    minimum = partial(_prefer_snan if s.ieee else _prefer_number, arith.lesser, s)
    any_nan = s.f.is_nan(a) | s.f.is_nan(b) | s.f.is_nan(c)
    return np.where(any_nan, minimum(minimum(a, b), c), arith.median(s.f, a, b, c))


def _median_of_quiet(s: Site, a: Bits, b: Bits, c: Bits) -> Bits:
    """LangRef lets any floating-point math operation treat a signalling NaN as a quiet one."""
    return _median(s._replace(ieee=False), a, b, c)


def _legacy_product(s: Site, a: Bits, b: Bits) -> Bits:
    return np.where(s.f.is_zero(a) | s.f.is_zero(b), 0, arith.mul(s.f, a, b, s.rounding))


@np.errstate(all="ignore")
def _reciprocal(side: int, s: Site, a: Bits) -> Bits:
    """The correctly rounded result (side 0) or an end of the documented error: 1 ULP for f32, which
    always flushes, and 0.51 ULP for f16."""
    if s.f is not F32:
        real = 1 / s.f.to_double(a)
        ulp = np.ldexp(1.0, np.maximum(np.frexp(real)[1] - 1, 1 - s.f.bias) - s.f.mantissa_bits)
        slack = 0.0 if s.f is F64 else side * 0.01 * ulp * np.sign(real)
        return round_real(s.f, np.copysign(real + slack, real), s.rounding)
    exact = arith.div(F32, as_bits(F32.one), F32.flushed(a))
    inexact = F32.is_finite(exact) & ~F32.is_zero(exact)
    return F32.flushed(np.where(inexact, (exact.view(np.int64) + side).view(np.uint64), exact))


_AMDGPU = [
    _math(
        "llvm.amdgcn.fmed3",
        "F: F F F",
        3,
        _median,
        also=(_median_of_quiet,),
        senses_snan=True,
        accepts=_only(HALF, FLOAT),
    ),
    _exact("llvm.amdgcn.class", "i1: F i32", 3, _in_class, accepts=_only(HALF, FLOAT, DOUBLE)),
    _math(
        "llvm.amdgcn.fract", "F: F", 1, lambda s, a: arith.fract(s.f, a), accepts=_only(HALF, FLOAT, DOUBLE)
    ),
    _math(
        "llvm.amdgcn.cvt.pkrtz",
        "v2f16: float float",
        6,
        lambda s, a: arith.convert(
            s.f, s.result.format, a, Rounding(Direction.TOWARD_ZERO, s.rounding.flush)
        ),
    ),
    _math("llvm.amdgcn.fmul.legacy", "float: float float", 1.5, _legacy_product),
    _math(
        "llvm.amdgcn.rcp",
        "F: F",
        1.2,
        partial(_reciprocal, 0),
        also=(partial(_reciprocal, -1), partial(_reciprocal, 1)),
        # The f64 instruction is a coarse estimate with no documented bound.
        unbounded=lambda s, a: s.f.is_finite(a) & ~s.f.is_zero(a) & (s.f is F64),
        accepts=_only(HALF, FLOAT, DOUBLE),
    ),
    *(Op(name, "call", Role.STRUCTURE, "i32:") for name in LANE_IDS + GROUP_IDS),
    Op("llvm.amdgcn.wavefrontsize", "call", Role.STRUCTURE, "i32:"),
    Op("llvm.amdgcn.wave.id", "call", Role.STRUCTURE, "i32:"),
    Op("llvm.amdgcn.s.setreg", "call", Role.STRUCTURE, "void: #i32 i32"),
    *(
        Op(f"llvm.amdgcn.{table}.ptr", "call", Role.STRUCTURE, shape=r"ptr addrspace\(4\)\(\)")
        for table in ("implicitarg", "dispatch")
    ),
    _exact("llvm.amdgcn.perm", "i32: i32 i32 i32", 0, lambda s, *operands: ints.permuted_bytes(*operands)),
    _exact("llvm.amdgcn.alignbyte", "i32: i32 i32 i32", 0, lambda s, a, b, n: (a << 32 | b) >> 8 * (n & 3)),
]


# --- Integers ---

Overflow = Callable[[int, Bits, Bits], Mask]


def _by_width(function: Callable[..., Any]) -> Rule:
    return lambda s, *operands: function(s.w, *operands)


def _wrapping(name: str, weight: float, wrap: Rule, unsigned: Overflow, signed: Overflow) -> list[Op]:
    """An instruction with `nuw` and `nsw`, and its two `with.overflow` intrinsics."""
    poison = {"nuw": _by_width(unsigned), "nsw": _by_width(signed)}
    return [
        _exact(name, "I: I I", weight, wrap, poison=poison),
        _exact(f"llvm.u{name}.with.overflow", "I+B: I I", 0.3, wrap, poison["nuw"]),
        _exact(f"llvm.s{name}.with.overflow", "I+B: I I", 0.3, wrap, poison["nsw"]),
    ]


def _saturating(name: str, wrap: Rule, overflows: Overflow, limit: Rule, **more: Any) -> Op:
    def compute(s: Site, a: Bits, b: Bits) -> Bits:
        return np.where(overflows(s.w, a, b), limit(s, a), wrap(s, a, b))

    return _exact(f"llvm.{name}.sat", "I: I I", 0.4, compute, **more)


def _add(s: Site, a: Bits, b: Bits) -> Bits:
    return a + b


def _sub(s: Site, a: Bits, b: Bits) -> Bits:
    return a - b


def _shl(s: Site, a: Bits, count: Bits) -> Bits:
    return a << ints.shift_count(s.w, count)


def _shifts_too_far(s: Site, a: Bits, count: Bits) -> Mask:
    return count >= s.w


def _shifts_out_ones(s: Site, a: Bits, count: Bits) -> Mask:
    return ints.trailing_zeros(64, a) < count


def _urem(s: Site, a: Bits, b: Bits) -> Bits:
    return a - ints.udiv(a, b) * b


def _srem(s: Site, a: Bits, b: Bits) -> Bits:
    return as_bits(a - ints.sdiv(s.w, a, b) * b & s.result.ones)


def _divides_by_zero(s: Site, a: Bits, b: Bits) -> Mask:
    return np.equal(b, 0)


def _icmp(s: Site, a: Bits, b: Bits) -> Mask:
    bias = 1 << s.w - 1 if s.predicate[0] == "s" else 0
    holds: Mask = getattr(operator, s.predicate[-2:])(a ^ bias, b ^ bias)
    return holds


def _holds_order(_: Type, result: Type) -> bool:
    return result.scalar.width > 1


def _all_ones(s: Site, a: Bits) -> Bits:
    return as_bits(s.result.ones)


def _zero_is_poison(s: Site, a: Bits, flag: Bits) -> Mask:
    return np.equal(a, 0) & np.not_equal(flag, 0)


_RIGHT_SHIFT = {"": _shifts_too_far, "exact": _shifts_out_ones}
_signed_limit, _sdiv_traps = _by_width(ints.signed_limit), _by_width(ints.sdiv_traps)

_INTEGER = [
    *_wrapping("add", 3, _add, ints.uadd_overflows, ints.sadd_overflows),
    *_wrapping("sub", 3, _sub, ints.usub_overflows, ints.ssub_overflows),
    *_wrapping("mul", 2, lambda s, a, b: a * b, ints.umul_overflows, ints.smul_overflows),
    _exact(
        "udiv",
        "I: I I",
        0.3,
        lambda s, a, b: ints.udiv(a, b),
        poison={"exact": _urem},
        undefined=_divides_by_zero,
    ),
    _exact("sdiv", "I: I I", 0.3, _by_width(ints.sdiv), poison={"exact": _srem}, undefined=_sdiv_traps),
    _exact("urem", "I: I I", 0.2, _urem, undefined=_divides_by_zero),
    _exact("srem", "I: I I", 0.2, _srem, undefined=_sdiv_traps),
    _wires("and", "I: I I", 5, lambda s, a, b: a & b),
    _wires("or", "I: I I", 4, lambda s, a, b: a | b, poison={"disjoint": lambda s, a, b: a & b}),
    _wires("xor", "I: I I", 5, lambda s, a, b: a ^ b),
    _wires(
        "shl",
        "I: I I",
        2,
        _shl,
        poison={
            "": _shifts_too_far,
            "nuw": _by_width(ints.ushl_overflows),
            "nsw": _by_width(ints.sshl_overflows),
        },
    ),
    _wires("lshr", "I: I I", 2, lambda s, a, n: a >> ints.shift_count(s.w, n), poison=_RIGHT_SHIFT),
    _wires("ashr", "I: I I", 2, _by_width(ints.ashr), poison=_RIGHT_SHIFT),
    _wires(
        "trunc",
        "J: I",
        4,
        lambda s, a: a,
        form="cast",
        accepts=_narrows,
        poison={
            "nuw": lambda s, a: a > s.result.ones,
            "nsw": lambda s, a: ints.signed(s.result.width, a) != ints.signed(s.w, a),
        },
    ),
    _wires(
        "zext",
        "J: I",
        4,
        lambda s, a: a,
        form="cast",
        accepts=_widens,
        poison={"nneg": _by_width(ints.negative)},
    ),
    _wires("sext", "J: I", 3, _by_width(ints.signed), form="cast", accepts=_widens),
    _exact(
        "icmp",
        "B: I I",
        12,
        _icmp,
        form="compare",
        poison={"samesign": lambda s, a, b: ints.negative(s.w, a ^ b)},
    ),
    _exact("llvm.umin", "I: I I", 0.7, lambda s, a, b: np.minimum(a, b)),
    _exact("llvm.umax", "I: I I", 0.7, lambda s, a, b: np.maximum(a, b)),
    _exact("llvm.smin", "I: I I", 0.7, lambda s, a, b: np.minimum(ints.signed(s.w, a), ints.signed(s.w, b))),
    _exact("llvm.smax", "I: I I", 0.7, lambda s, a, b: np.maximum(ints.signed(s.w, a), ints.signed(s.w, b))),
    _exact("llvm.ucmp", "J: I I", 0, lambda s, a, b: ints.order(a, b), accepts=_holds_order),
    _exact(
        "llvm.scmp",
        "J: I I",
        0,
        lambda s, a, b: ints.order(a ^ 1 << s.w - 1, b ^ 1 << s.w - 1),
        accepts=_holds_order,
    ),
    _exact(
        "llvm.abs",
        "I: I #i1",
        0.5,
        lambda s, a, _: ints.magnitude(s.w, a),
        poison={"": lambda s, a, flag: _zero_is_poison(s, a ^ 1 << s.w - 1, flag)},
    ),
    _exact("llvm.ctpop", "I: I", 0.3, lambda s, a: np.bitwise_count(a)),
    _exact(
        "llvm.ctlz", "I: I #i1", 0.4, lambda s, a, _: ints.leading_zeros(s.w, a), poison={"": _zero_is_poison}
    ),
    _exact(
        "llvm.cttz",
        "I: I #i1",
        0.4,
        lambda s, a, _: ints.trailing_zeros(s.w, a),
        poison={"": _zero_is_poison},
    ),
    _wires(
        "llvm.bswap",
        "I: I",
        0.4,
        _by_width(ints.reverse_bytes),
        accepts=lambda a, _: a.scalar.width % 16 == 0,
    ),
    _wires("llvm.bitreverse", "I: I", 0.3, _by_width(ints.reverse_bits)),
    _exact("llvm.fshl", "I: I I I", 0.5, _by_width(ints.funnel_left)),
    _exact("llvm.fshr", "I: I I I", 0.5, _by_width(ints.funnel_right)),
    _saturating("uadd", _add, ints.uadd_overflows, _all_ones),
    _saturating("usub", _sub, ints.usub_overflows, lambda s, a: as_bits(0)),
    _saturating("sadd", _add, ints.sadd_overflows, _signed_limit),
    _saturating("ssub", _sub, ints.ssub_overflows, _signed_limit),
    _saturating("ushl", _shl, ints.ushl_overflows, _all_ones, poison={"": _shifts_too_far}),
    _saturating("sshl", _shl, ints.sshl_overflows, _signed_limit, poison={"": _shifts_too_far}),
]

_STRUCTURE = [
    _listing("select", 7, 3, lambda condition, a, b: a, *FAST_MATH),
    _structure("bitcast", 5, form="cast"),
    _listing("freeze", 0.7, 1, lambda a: a),
    _listing("extractelement", 3, 2, lambda v, index: v.scalar),
    _listing("insertelement", 6, 3, lambda v, element, index: v),
    _listing("shufflevector", 4, 3, lambda a, b, mask: vector(a.scalar, mask.count)),
    _structure("extractvalue"),
    _structure("insertvalue"),
    _structure("phi", 0.8, FAST_MATH),
    _structure("addrspacecast", form="cast"),
    _structure("inttoptr", form="cast"),
    _structure("ptrtoint", form="cast"),
    _structure("getelementptr", flags=("inbounds", "nusw", "nuw")),
    _structure("load", flags=("volatile",)),
    _listing("store", 0, 2, lambda value, address: VOID, "volatile"),
    _structure("br"),
    _structure("switch"),
    _structure("ret"),
    _structure("unreachable"),
    Op("llvm.assume", "call", Role.STRUCTURE, shape=r"void\(i1\)"),
]


# --- Cooperation between lanes ---


def _together(name: str, signature: str, **more: Any) -> Op:
    return Op(f"llvm.amdgcn.{name}", "call", Role.STRUCTURE, signature, **more)


def _fills_registers(_: Type, result: Type) -> bool:
    return not result.members and result.width in (16, 32, 64)


WAVE_REDUCTIONS = {
    _together(f"wave.reduce.{name}", "I: I #i32", accepts=_only(I32, I64)): step
    for name, step in {
        **{name: name for name in ("add", "and", "or", "xor")},
        "umin": "llvm.umin",
        "umax": "llvm.umax",
        "min": "llvm.smin",
        "max": "llvm.smax",
    }.items()
}
"""Each with the operation that it repeats."""
_CROSS_LANE = [
    *WAVE_REDUCTIONS,
    _together("ds.permute", "i32: i32 i32"),
    _together("ds.bpermute", "i32: i32 i32"),
    _together("ds.swizzle", "i32: i32 #i32"),
    _together("readfirstlane", "T: T", accepts=_fills_registers, once_only_i32=True),
    _together("readfirstlane.p3", "", shape=r"(ptr addrspace\(3\))\(\1\)"),
    _together("readlane", "T: T i32", accepts=_fills_registers, once_only_i32=True),
    _together("ballot", "I: i1", accepts=lambda _, result: result in (I32, I64)),
    _together("update.dpp", "T: T T #i32 #i32 #i32 #i1", accepts=_fills_registers),
    *(
        _together(name, "T: T T i32 i32 #i1 #i1", accepts=_fills_registers, once_only_i32=True)
        for name in ("permlane16", "permlanex16")
    ),
    _together("permlane64", "T: T", accepts=_fills_registers, once_only_i32=True),
    _together("permlane16.swap", "i32+i32: i32 i32 #i1 #i1"),
    _together("permlane32.swap", "i32+i32: i32 i32 #i1 #i1"),
]
_LANE_COUNTS = [_together(f"mbcnt.{half}", "i32: i32 i32") for half in ("lo", "hi")]
_ATOMICS = [_structure(name, flags=("volatile",)) for name in ("atomicrmw", "cmpxchg")]
_ORDERING = [_structure("fence"), _together("s.barrier", "void:"), _together("wave.barrier", "void:")]
_COOPERATIVE = (*_CROSS_LANE, *_LANE_COUNTS, *_ATOMICS, *_ORDERING)

OPS = {op.name: op for op in (*_FLOAT, *_AMDGPU, *_INTEGER, *_STRUCTURE, *_COOPERATIVE, *COMPOUND)}
CROSS_LANE = frozenset(_CROSS_LANE)
"""These read other lanes of the wave, so it matters which lanes execute them together."""
ATOMICS = frozenset(_ATOMICS)
COOPERATIVE = TOGETHER.union(_COOPERATIVE)
WRITES = ATOMICS | {OPS["store"]}
ACCESSES = WRITES | {OPS["load"]}
BARRIER, ASSUME = OPS["llvm.amdgcn.s.barrier"], OPS["llvm.assume"]
SET_REGISTER = OPS["llvm.amdgcn.s.setreg"]
OF_SOME_GPUS = WAVE_WIDE | {OPS["llvm.amdgcn.wave.id"]}
TERMINATORS = frozenset(OPS[name] for name in ("br", "switch", "ret", "unreachable"))
SHIFTS = frozenset(op for op in OPS.values() if op.poison.get("") is _shifts_too_far)
DIVISIONS = tuple(op.name for op in OPS.values() if op.undefined)
SIGNS = tuple(op.name for op in OPS.values() if op.role is Role.SIGN)


def find_op(name: str) -> Op:
    return OPS[name]
