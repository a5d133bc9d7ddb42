"""Intrinsics that the model holds only by name, each with the plain operations that it stands for."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from fuzzer.errors import Unsupported
from fuzzer.ir.model import Instruction, Value, known_bits, splat
from fuzzer.ir.ops import FCMP_PREDICATES, ICMP_PREDICATES
from fuzzer.ir.rewrite import Expander
from fuzzer.ir.types import ANY_FLOAT, DOUBLE, HALF, I16, I32, Type, struct

Expand = Callable[..., Value | None]
"""`expand(code, call, *operands)`."""


class Named(NamedTuple):
    name: str
    """A regular expression, without `llvm.` and the suffixes for types."""
    shape: str
    """A regular expression for `result(operand, operand)`."""
    expand: Expand
    cooperates: bool = False


_FLOAT, _FLOATS = f"({ANY_FLOAT})", rf"({ANY_FLOAT}|<\d+ x (?:{ANY_FLOAT})>)"
_POINTER = r"ptr(?: addrspace\([13]\))?"
# Masks of `llvm.is.fpclass`.
_FINITE, _DENORMAL = 0x1F8, 0x090
_FIRST_ICMP = 32
_WHOLE_WARP, _LAST_LANE = I32.ones, 31
_MOST_MULTIPLICATIONS = 64
_PTX_DIVISION_ULPS = 2.0


def _constant(code: Expander, type: Type, number: int) -> Value:
    return code.emit("sitofp", type, splat(type.shaped(I32), number))


def _same_as(op: str, code: Expander, call: Instruction, *operands: Value) -> Value:
    return code.apply(op, *operands, flags=call.flags)


# --- LLVM's own ---


def _from_half(code: Expander, call: Instruction, bits: Value) -> Value:
    return code.emit("fpext", call.type, code.bitcast(bits, HALF))


def _to_half(code: Expander, call: Instruction, x: Value) -> Value:
    return code.bitcast(code.emit("fptrunc", HALF, x), I16)


def _to_integer(rounding: str, code: Expander, call: Instruction, x: Value) -> Value:
    """One that does not fit is unspecified, and not poison."""
    return code.apply("freeze", code.emit("fptosi", call.type, code.apply(rounding, x)))


def _integer_power(code: Expander, call: Instruction, x: Value, exponent: Value) -> Value:
    """LangRef leaves the order of the multiplications open, and so promises no accuracy."""
    type, bits = call.type, known_bits(exponent)
    count = None if bits is None else bits - (bits >> exponent.type.width - 1 << exponent.type.width)
    flags = (*(flag for flag in call.flags if flag in ("nnan", "ninf", "nsz", "contract")), "arcp", "reassoc")
    if count is None or abs(count) > _MOST_MULTIPLICATIONS:
        power = code.emit("sitofp", type.scalar, exponent)
        powers = code.vector(type, [power] * type.count) if type.count else power
        return code.emit("opaque", type, x, powers, callee=f"llvm.pow.{type.mangled}", flags=(*flags, "afn"))
    one = _constant(code, type, 1)
    product = code.apply("fmul", x, one, flags=flags) if count == 1 else x if count else one
    for _ in range(abs(count) - 1):
        product = code.apply("fmul", product, x, flags=flags)
    return code.apply("fdiv", one, product, flags=flags) if count < 0 else product


# --- AMDGPU ---


def _frexp(field: int, code: Expander, call: Instruction, x: Value) -> Value:
    """The instruction's exponent of a NaN or an infinity is zero."""
    part = code.field(code.emit("llvm.frexp", struct(x.type, I32), x), (field,))
    if not field:
        return part
    return code.resize(code.select(code.apply("llvm.is.fpclass", x, _FINITE), part, 0), call.type)


def _legacy_fma(code: Expander, call: Instruction, a: Value, b: Value, c: Value) -> Value:
    """A zero factor leaves the addend, whatever the other is. Of -0, LLVM makes +0 and the ISA does not."""
    has_zero = code.or_(code.compare("oeq", a, 0), code.compare("oeq", b, 0))
    addend = code.apply("fadd", c, 0, flags=("nsz",))
    return code.select(has_zero, addend, code.apply("llvm.fma", a, b, c, flags=call.flags))


def _compared_lanes(code: Expander, call: Instruction, a: Value, b: Value, predicate: Value) -> Value:
    names = dict(enumerate(FCMP_PREDICATES) if a.type.is_float else enumerate(ICMP_PREDICATES, _FIRST_ICMP))
    if (name := names.get(known_bits(predicate) or 0)) is None:
        return splat(call.type, "undef")
    return code.emit("llvm.amdgcn.ballot", call.type, code.compare(name, a, b))


def _packed_integers(signed: bool, code: Expander, call: Instruction, *numbers: Value) -> Value:
    def clamped(number: Value) -> Value:
        if signed:
            return code.apply("llvm.smax", code.apply("llvm.smin", number, 0x7FFF), -0x8000)
        return code.apply("llvm.umin", number, 0xFFFF)

    return code.vector(call.type, [code.resize(clamped(each), I16) for each in numbers])


def _packed_fractions(signed: bool, code: Expander, call: Instruction, *numbers: Value) -> Value:
    """From -1 or 0 to 1, as a share of the largest integer. A NaN gives zero."""
    largest = 0x7FFF if signed else 0xFFFF

    def scaled(number: Value) -> Value:
        product = code.apply("fmul", code.emit("fpext", DOUBLE, number), _constant(code, DOUBLE, largest))
        whole = code.emit("llvm.fptosi.sat", I32, code.apply("llvm.roundeven", product))
        return code.apply("llvm.smax", code.apply("llvm.smin", whole, largest), -largest * signed)

    return code.vector(call.type, [code.resize(scaled(each), I16) for each in numbers])


def _atomic(update: str, code: Expander, call: Instruction, address: Value, value: Value, *_: Value) -> Value:
    """LLVM 19 and later read these as `atomicrmw` themselves."""
    return code.emit("atomicrmw", call.type, address, value, predicate=update, ordering="monotonic")


# --- NVPTX ---


def _flushed(code: Expander, x: Value) -> Value:
    zero = code.apply("llvm.copysign", splat(x.type, 0), x)
    return code.select(code.apply("llvm.is.fpclass", x, _DENORMAL), zero, x)


def _flushing(op: str, code: Expander, call: Instruction, *operands: Value) -> Value:
    """PTX's `.ftz`, which holds in any mode."""
    return _flushed(code, code.apply(op, *(_flushed(code, each) for each in operands), flags=call.flags))


def _ptx_magnitude(flushes: bool, code: Expander, call: Instruction, x: Value) -> Value:
    """Unlike LLVM's `fabs`, it may give any NaN for a NaN, as arithmetic does."""
    size = code.apply("llvm.fabs", _flushed(code, x) if flushes else x)
    return code.apply("fmul", size, _constant(code, x.type, 1))


def _estimated_quotient(flags: tuple[str, ...], code: Expander, call: Instruction, *operands: Value) -> Value:
    return code.apply("fdiv", *operands, accuracy=_PTX_DIVISION_ULPS, flags=flags)


def shuffle(mode: str, code: Expander, call: Instruction | None, *operands: Value) -> Value:
    """A lane whose source is past an end of the warp keeps its own value."""
    members, value, distance, clamp = operands
    if (known_bits(members), known_bits(clamp)) != (_WHOLE_WARP, 0 if mode == "up" else _LAST_LANE):
        raise Unsupported(f"oracle: shfl.sync.{mode} on part of a warp")
    lane, step = code.apply("llvm.amdgcn.mbcnt.lo", -1, 0), code.and_(distance, _LAST_LANE)
    source = (
        step if mode == "idx" else code.apply({"bfly": "xor", "up": "sub", "down": "add"}[mode], lane, step)
    )
    source = code.select(code.compare("ule", source, _LAST_LANE), source, lane)
    moved = code.apply("llvm.amdgcn.ds.bpermute", code.shl(source, 2), code.bitcast(value, I32))
    return code.bitcast(moved, value.type)


_PTX_ARITHMETIC = {
    r"fma\.rn": ("llvm.fma", 3),
    r"add\.rn": ("fadd", 2),
    r"mul\.rn": ("fmul", 2),
    r"div\.rn": ("fdiv", 2),
    r"sqrt\.rn": ("llvm.sqrt", 1),
    "fmax": ("llvm.maximumnum", 2),
    "fmin": ("llvm.minimumnum", 2),
    "floor": ("llvm.floor", 1),
    "ceil": ("llvm.ceil", 1),
    "trunc": ("llvm.trunc", 1),
}

NAMED = (
    Named(r"convert\.from\.fp16", r"(?:float|double)\(i16\)", _from_half),
    Named(r"convert\.to\.fp16", r"i16\((?:float|double)\)", _to_half),
    Named("l?lrint", rf"(?:i\d+|<\d+ x i\d+>)\({_FLOATS}\)", partial(_to_integer, "llvm.rint")),
    Named("l?lround", rf"(?:i\d+|<\d+ x i\d+>)\({_FLOATS}\)", partial(_to_integer, "llvm.round")),
    Named("powi", rf"{_FLOATS}\(\1, i(?:16|32)\)", _integer_power),
    Named(r"amdgcn\.frexp\.mant", rf"{_FLOAT}\(\1\)", partial(_frexp, 0)),
    Named(r"amdgcn\.frexp\.exp", rf"i(?:16|32)\({_FLOAT}\)", partial(_frexp, 1)),
    Named(r"amdgcn\.ldexp", rf"{_FLOAT}\(\1, i32\)", partial(_same_as, "llvm.ldexp")),
    Named(r"amdgcn\.fma\.legacy", r"float\(float, float, float\)", _legacy_fma),
    Named(r"amdgcn\.fcmp", rf"i(?:32|64)\({_FLOAT}, \1, i32\)", _compared_lanes, cooperates=True),
    Named(r"amdgcn\.icmp", r"i(?:32|64)\((i\d+), \1, i32\)", _compared_lanes, cooperates=True),
    *(
        row
        for name, signed in (("i16", True), ("u16", False))
        for row in (
            Named(rf"amdgcn\.cvt\.pk\.{name}", r"<2 x i16>\(i32, i32\)", partial(_packed_integers, signed)),
            Named(
                rf"amdgcn\.cvt\.pknorm\.{name}",
                r"<2 x i16>\(float, float\)",
                partial(_packed_fractions, signed),
            ),
        )
    ),
    *(
        Named(
            rf"amdgcn\.(?:(?:flat|global)\.atomic|ds)\.{update}(?:\.num)?",
            rf"{_FLOATS}\({_POINTER}, \1(?:, i32, i32, i1)?\)",
            partial(_atomic, update),
            cooperates=True,
        )
        for update in ("fadd", "fmin", "fmax")
    ),
    *(
        Named(rf"nvvm\.{name}{form}", rf"(float|double)\(\1(?:, \1){{{count - 1}}}\)", how)
        for name, (op, count) in _PTX_ARITHMETIC.items()
        for form, how in ((r"\.[fd]", partial(_same_as, op)), (r"\.ftz\.f", partial(_flushing, op)))
    ),
    Named(r"nvvm\.fabs(?:\.[fd])?", rf"{_FLOAT}\(\1\)", partial(_ptx_magnitude, False)),
    Named(r"nvvm\.fabs\.ftz(?:\.f)?", r"float\(float\)", partial(_ptx_magnitude, True)),
    Named(r"nvvm\.div\.full", r"float\(float, float\)", partial(_estimated_quotient, ())),
    Named(
        r"nvvm\.div\.(?:full\.ftz|approx(?:\.ftz)?\.f)",
        r"float\(float, float\)",
        partial(_estimated_quotient, ("arcp",)),
    ),
    *(
        Named(rf"nvvm\.shfl\.sync\.{mode}", r"(i32|float)\(i32, \1, i32, i32\)", partial(shuffle, mode), True)
        for mode in ("bfly", "up", "down", "idx")
    ),
)


@cache
def find_named(callee: str) -> Named | None:
    suffixes = r"(?:\.(?:v\d+)?(?:i|b?f|p)\d+)*"
    return next((row for row in NAMED if re.fullmatch(rf"llvm\.{row.name}{suffixes}", callee)), None)


def expand_named(code: Expander, call: Instruction) -> Value | None:
    row = find_named(call.callee)
    assert row
    result = row.expand(code, call, *(code.flagged(each, call) for each in call.operands))
    return result and code.flagged(result, call)
