"""The approximate functions: what each should give, and by how much it may miss."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from fuzzer.floats import BF16, F16, F32, F64, FORMATS, Bits, Format, Mask
from fuzzer.floats.formats import Doubles
from fuzzer.floats.rounding import round_real
from fuzzer.ir.model import Instruction
from fuzzer.ir.op import FAST_MATH, Op, Role, Site
from fuzzer.oracle.bounds.corners import Shape, samples
from fuzzer.oracle.bounds.errors import computed_in, least_normal, smooth_ulp, ulp, within
from fuzzer.oracle.bounds.interval import Interval, hull, or_flushed

Real = Callable[..., Doubles]
REFERENCE_ULPS = 3
"""How far the host's functions may be from the truth, in the last place of a double."""


def _in_turns(function: Real) -> Real:
    return lambda x: function(2 * np.pi * (x - np.rint(x)))


def _power(x: Doubles, y: Doubles) -> Doubles:
    """LangRef lets a signalling NaN count as quiet, with which the result may be 1. A product quiets it."""
    return np.power(x * 1.0, y * 1.0)


REALS: dict[str, Real] = {
    "exp": np.exp,
    "exp2": np.exp2,
    "exp10": partial(np.power, 10.0),
    "expm1": np.expm1,
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "log1p": np.log1p,
    "sqrt": np.sqrt,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "cbrt": np.cbrt,
    "reciprocal": np.reciprocal,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
    "erf": np.vectorize(math.erf, [np.float64]),
    "sin": np.sin,
    "cos": np.cos,
    "sin_of_turns": _in_turns(np.sin),
    "cos_of_turns": _in_turns(np.cos),
    "pow": _power,
}
"""Each is monotonic on either side of zero, unless it has a slope here."""
_SLOPES = {"sin": 1.0, "cos": 1.0, "sin_of_turns": 2 * np.pi, "cos_of_turns": 2 * np.pi}


class Bound(NamedTuple):
    """One row of the table."""

    family: str
    functions: str
    formats: tuple[Format, ...]
    ulps: float
    source: str
    flushes: bool = False
    """It may flush denormal operands and results in any mode."""
    more: Callable[..., Doubles | float] | None = None
    """`more(format, real, *operands)`: a further error, as a distance."""


def _relative(power: float) -> Callable[..., Doubles]:
    """A denormal has too few bits to keep to a share of itself."""
    return lambda fmt, real, *_: np.maximum(np.abs(real), least_normal(fmt)) * 2.0**power


def _hardware_sine(fmt: Format, real: Doubles, x: Doubles) -> float:
    return 2.0**-11


def _sine_of_a_product(fmt: Format, real: Doubles, x: Doubles) -> Doubles:
    """The operand is first multiplied by 1 / 2 pi."""
    error: Doubles = 2.0**-11 + np.abs(x) * 2.0 ** (1 - computed_in(fmt).mantissa_bits)
    return error


def _rounded_exponent(fmt: Format, real: Doubles, *_: Doubles) -> Doubles:
    """Of 2 to a power that was itself rounded twice."""
    power = np.clip(np.nan_to_num(np.abs(np.log2(real))), 0, 2 * fmt.bias)
    error: Doubles = 2 * power * smooth_ulp(computed_in(fmt), real)
    return error


def _ptx_logarithm(fmt: Format, real: Doubles, x: Doubles) -> Doubles:
    error: Doubles = np.maximum(np.abs(real), 1) * 2.0**-22
    return error


def _ptx_sine(fmt: Format, real: Doubles, x: Doubles) -> Doubles:
    turns = np.abs(x) / (2 * np.pi)
    return np.where(turns <= 1, 2.0**-20.5, np.where(turns <= 50, 2.0**-14.7, 4.0))


_WIDE, _NARROW = (F32, F64), (F16, BF16)
_OPENCL, _OPENCL_HALF = "OpenCL C, relative error as ULPs", "OpenCL, cl_khr_fp16"
_USAGE, _PTX = "LLVM's AMDGPUUsage", "NVIDIA's PTX ISA"
_EXPONENTIALS, _LOGARITHMS = "exp exp2 exp10", "log log2 log10"

BOUNDS = (
    Bound("amdgcn", "exp2 log2 sqrt rsqrt", (F32,), 1, _USAGE, flushes=True),
    Bound("amdgcn", "exp2 log2 sqrt rsqrt", (F16,), 0.51, _USAGE),
    Bound("amdgcn", "sqrt rsqrt", (F64,), 2**29, "LLVM's back end", flushes=True),
    Bound(
        "amdgcn", "sin_of_turns cos_of_turns", (F16, F32), 1, "OpenCL's relaxed maths", more=_hardware_sine
    ),
    Bound("nvvm", "exp2", (F32,), 2, _PTX, flushes=True, more=_relative(-24)),
    Bound("nvvm", "exp2", (F16,), 0, _PTX, more=_relative(-9.9)),
    Bound("nvvm", "exp2", (BF16,), 0, _PTX, flushes=True, more=_relative(-7)),
    Bound("nvvm", "log2", (F32,), 0, _PTX, flushes=True, more=_ptx_logarithm),
    Bound("nvvm", "sin cos", (F32,), 0, _PTX, flushes=True, more=_ptx_sine),
    Bound("nvvm", "rsqrt", (F32,), 0, _PTX, flushes=True, more=_relative(-22.9)),
    Bound("nvvm", "sqrt", (F32,), 0, _PTX, flushes=True, more=_relative(-23)),
    Bound("nvvm", "reciprocal", (F32,), 1, _PTX, flushes=True),
    Bound("nvvm", "tanh", (F32,), 0, _PTX, more=_relative(-11)),
    Bound("llvm", "sin cos", FORMATS, 1, "LLVM's expansion", more=_sine_of_a_product),
    Bound("llvm", "pow", FORMATS, 3, "LLVM's expansion", flushes=True, more=_rounded_exponent),
    Bound("llvm", "log log10", (F16,), 2.5, "LLVM's expansion"),
    Bound("library", "log1p rsqrt cbrt", _WIDE, 2, _OPENCL),
    Bound("library", f"{_EXPONENTIALS} expm1 {_LOGARITHMS} sqrt", _WIDE, 3, _OPENCL),
    Bound("library", "sin cos asin acos sinh cosh", _WIDE, 4, _OPENCL),
    Bound("library", "tanh atan", _WIDE, 5, _OPENCL),
    Bound("library", "pow erf", _WIDE, 16, _OPENCL),
    Bound("library", "sqrt rsqrt", _NARROW, 1, _OPENCL_HALF),
    Bound("library", f"{_EXPONENTIALS} expm1 {_LOGARITHMS} log1p cbrt", _NARROW, 2, _OPENCL_HALF),
    Bound("library", "sin cos asin acos atan sinh cosh tanh", _NARROW, 2, _OPENCL_HALF),
    Bound("library", "pow erf", _NARROW, 4, _OPENCL_HALF),
)
"""An `llvm` function with no row of its own has the library's. For NVPTX, that of `nvvm` comes first."""

_CALLEES = {
    "amdgcn": re.compile(r"llvm\.amdgcn\.(\w+)(?:\.(?:v\d+)?b?f\d+)?"),
    "nvvm": re.compile(r"llvm\.nvvm\.(\w+)\.approx(?:\.ftz)?(?:\.\w+)?"),
    "llvm": re.compile(r"llvm\.(\w+)(?:\.(?:v\d+)?b?f\d+)?"),
    "library": re.compile(r"__ocml_([a-z0-9]+)_2?f\d+"),
}
_SPELLINGS = {
    "amdgcn": {"log": "log2", "rsq": "rsqrt", "sin": "sin_of_turns", "cos": "cos_of_turns"},
    "nvvm": {"ex2": "exp2", "lg2": "log2", "rcp": "reciprocal"},
}
_UNBOUND = Bound("", "", (), 0, "")


@dataclass(frozen=True, eq=False)
class Approximate(Op):
    """A call to one of these functions, as a math operation whose reference is correctly rounded."""

    function: str = ""
    bound: Bound = _UNBOUND


def approximate_op(call: Instruction, is_nvidia: bool) -> Approximate | None:
    """None for any other call."""
    if not call.type.is_float or any(each.type != call.type for each in call.operands):
        return None
    return _approximate_op(call.callee, call.type.scalar.format, len(call.operands), is_nvidia)


@cache
def _approximate_op(callee: str, fmt: Format, arity: int, is_nvidia: bool) -> Approximate | None:
    for family, pattern in _CALLEES.items():
        if match := pattern.fullmatch(callee):
            function = _SPELLINGS.get(family, {}).get(match[1], match[1])
            families = ["nvvm"] * is_nvidia + ["llvm", "library"] if family == "llvm" else [family]
            rows = (
                row
                for each in families
                for row in BOUNDS
                if row.family == each and function in row.functions.split() and fmt in row.formats
            )
            if not (bound := next(rows, None)) or arity != (2 if function == "pow" else 1):
                return None
            return Approximate(
                *(callee, "call", Role.MATH),
                compute=(partial(_reference, function),),
                unbounded=partial(_is_estimated, function, bound),
                other_flags=FAST_MATH,
                function=function,
                bound=bound,
            )
    return None


@np.errstate(all="ignore")
def _reference(function: str, site: Site, *operands: Bits) -> Bits:
    return round_real(site.f, REALS[function](*map(site.f.to_double, operands)))


def _is_fixed(function: str, bound: Bound, real: Doubles, operands: Sequence[Doubles]) -> Mask:
    """Where a specification gives the very result: a NaN, or that of a zero, an infinity or log(1)."""
    special = np.any([(x == 0) | np.isinf(x) for x in operands], axis=0)
    if bound.more and function in (*_SLOPES, "log2"):
        fixed: Mask = special & np.isinf(real)
    else:
        fixed = special & ((real == 0) | (np.abs(real) == 1) | np.isinf(real)) | (operands[0] == 1) & (
            real == 0
        )
    return (fixed | np.isnan(real)) & ~_is_open(function, bound, real, operands)


def _is_open(function: str, bound: Bound, real: Doubles, operands: Sequence[Doubles]) -> Mask:
    """Where nothing is promised. LLVM's `pow` is `exp2(y * log2(x))`, whatever C says of other operands."""
    if function != "pow":
        return np.zeros(len(real), np.bool_)
    x, y = operands
    has_nan = np.isnan(x) | np.isnan(y)
    outside = ~((x > 0) & np.isfinite(x) & np.isfinite(y)) & (bound.family == "llvm")
    return np.where(has_nan, ~np.isnan(real) | outside & ~np.isnan(x), outside)


@np.errstate(all="ignore")
def _is_estimated(function: str, bound: Bound, site: Site, *bits: Bits) -> Mask:
    operands = [site.f.to_double(each) for each in bits]
    estimated = ~_is_fixed(function, bound, REALS[function](*operands), operands)
    for each in bits if bound.flushes else ():
        estimated |= site.f.flushed(each) != each
    return estimated


def _under_afn(function: str, fmt: Format, real: Doubles) -> Doubles:
    """Our own allowance, on top of the row's."""
    error: Doubles = np.maximum(4 * smooth_ulp(computed_in(fmt), real), np.abs(real) * 2.0**-14)
    if function in _EXPONENTIALS.split():
        return error + _rounded_exponent(fmt, real)
    if function in _LOGARITHMS.split():
        return error + 2.0**-20
    return error + 2.0**-11 if function in _SLOPES else error


@np.errstate(all="ignore")
def approximated(op: Approximate, operands: Sequence[Interval], ulps: float, afn: bool) -> Interval:
    """`ulps` is what `!fpmath` allows."""
    function, bound, type = op.function, op.bound, operands[0].type
    fmt, flushes = type.format, bound.flushes or afn
    operands = [or_flushed(each) if flushes else each for each in operands]
    is_point = np.all([each.is_point | each.only_nan for each in operands], axis=0)
    low, high = operands[0].ends
    drift = np.where(is_point, 0, (high - low) * _SLOPES[function]) if function in _SLOPES else 0.0
    results, unknown = [], np.zeros_like(is_point)
    for corner in product(*(samples(each, Shape(turns_at_zero=True)) for each in operands)):
        x = [fmt.to_double(each) for each in corner]
        real = REALS[function](*x)
        gap = np.where(is_point, ulp(fmt, real), smooth_ulp(fmt, real))
        error = max(bound.ulps, ulps) * gap + REFERENCE_ULPS * ulp(F64, real) + drift
        error += bound.more(fmt, real, *x) if bound.more else 0
        error += _under_afn(function, fmt, real) if afn else 0
        error = np.where(is_point & _is_fixed(function, bound, real, x), 0, error)
        keep_sign = function not in _SLOPES and not (function in _LOGARITHMS.split() and (afn or bound.more))
        results.append(within(type, real, error, keep_sign))
        unknown |= _is_open(function, bound, real, x) | ~np.isfinite(drift)
    result = reduce(hull, results)
    # An edge of the domain lies between ends of which only some give a NaN.
    unknown |= result.nan & ~result.only_nan
    if function == "pow":
        unknown |= ~is_point & (~(low > 0) | operands[0].nan | operands[1].nan)
    result = result._replace(nan=result.nan | operands[0].nan).opened(unknown)
    return or_flushed(result) if flushes else result
