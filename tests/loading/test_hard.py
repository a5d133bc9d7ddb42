"""Inferred inputs meet the ties of a function's operations, and so show faults that random bits do not."""

import math
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from fuzzer import Options
from fuzzer.checking.files import Checker, Request
from fuzzer.floats import BF16, F16, F32, F64
from fuzzer.ir.data import from_bytes
from fuzzer.judge import judge
from fuzzer.loading import inputs
from tests.support import tampered
from tests.toolchains.installed import spec_of

FORMATS = {"half": F16, "bfloat": BF16, "float": F32, "double": F64}
SAMPLE = 300


def function(result, parameters, *body):
    return f"define {result} @f({parameters}) {{\n" + "\n".join(body) + f"\nret {result} %r\n}}"


def last_rows(case, name):
    (argument,) = (each for each in case.launch.arguments if each.name == name)
    return from_bytes(argument.data, case.element_types[name]).ravel()[-SAMPLE:]


def from_a_tie(exact, fmt):
    """In units of the last place."""
    size = abs(exact)
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent -= Fraction(2) ** exponent > size
    return abs(size / Fraction(2) ** (max(exponent, 1 - fmt.bias) - fmt.mantissa_bits) % 1 - Fraction(1, 2))


def square_root(x):
    return Fraction(math.isqrt(int(abs(x) * 4**700)), 2**700)


@pytest.mark.parametrize("type", FORMATS)
@pytest.mark.parametrize(
    ("operation", "names", "exact", "has_ties"),
    [
        ("fdiv T %a, %b", "ab", lambda a, b: a / b if b else 0, True),
        ("fdiv T %a, 6.0", "ac", lambda a, _: a / 6, True),
        ("fmul T %a, %b", "ab", lambda a, b: a * b, True),
        ("fmul T 13.0, %b", "bc", lambda b, _: 13 * b, True),
        ("fsub T %a, %b", "ab", lambda a, b: a - b, True),
        ("call T @llvm.fma(T %a, T %b, T %c)", "abc", lambda a, b, c: a * b + c, True),
        ("call T @llvm.sqrt(T %a)", "ac", lambda a, _: square_root(a), False),
    ],
)
def test_results_are_at_ties_or_as_near_as_can_be(load, type, operation, names, exact, has_ties):
    """Every function reads `%c`, since a lone 16-bit input takes all its patterns instead."""
    fmt, body = FORMATS[type], [f"%x = {operation}", "%r = call T @llvm.copysign(T %x, T %c)"]
    case = load(function("T", "T %a, T %b, T %c", *body).replace("T", type))
    rows = zip(*(fmt.to_double(last_rows(case, name)).tolist() for name in names), strict=True)
    results = [exact(*map(Fraction, row)) for row in rows if all(map(math.isfinite, row))]
    distances = [from_a_tie(each, fmt) for each in results if each]
    assert sum(each <= Fraction(8, 2**fmt.mantissa_bits) for each in distances) > SAMPLE / 10
    assert (0 in distances) == has_ties


def test_results_lie_on_both_sides_of_each_edge(load):
    case = load(function("float", "float %a, float %b", "%r = fmul float %a, %b"))
    a, b = (each.data.view("<f4").ravel()[4096:] for each in case.launch.arguments[:2])
    with np.errstate(invalid="ignore"):
        sizes = np.abs(a.astype(float) * b)
    for edge in (2.0**128 - 2.0**103, 2.0**-126 - 2.0**-150, 2.0**-150):
        near = sizes[np.abs(sizes / edge - 1) < 2.0**-22]
        assert near.min() < edge < near.max()


def test_integers_are_beside_multiples_and_floats_beside_the_ends_of_integers(load):
    case = load(function("i64", "i64 %a", "%r = urem i64 %a, 1000003"))
    assert {0, 1, 1000002} <= {int(each) % 1000003 for each in last_rows(case, "a") if each > 2**60}
    case = load(function("i24", "double %a", "%r = call i24 @llvm.fptosi.sat(double %a)"))
    values = set(case.launch.arguments[0].data.view("<f8").ravel()[4096:].tolist())
    assert {2.0**23, math.nextafter(2.0**23, 0), math.nextafter(-(2.0**23) - 1, 0)} <= values


def test_given_values_stay_and_others_are_chosen_to_suit_them(load):
    case = load(function("float", "float %a, float %b", "%r = fmul float %a, %b"), "b=0.3")
    assert set(case.launch.arguments[1].data.view("<u4").ravel().tolist()) == {0x3E99999A}
    factors = filter(math.isfinite, F32.to_double(last_rows(case, "a")).tolist())
    products = (Fraction(each) * Fraction(float(np.float32(0.3))) for each in factors if each)
    assert sum(from_a_tie(each, F32) < Fraction(1, 2**19) for each in products) > SAMPLE / 8


def test_a_function_that_rounds_nothing_gets_no_more_rows(load):
    assert load(function("float", "float %a", "%r = fneg float %a")).inputs_tried == 4096


V, PAIR = r"(v\d+)", r"v\[(\d+):\d+\]"
FAULTS = {
    "a square root that lacks its last step": (
        function("double", "double %a", "%r = call double @llvm.sqrt.f64(double %a)"),
        {
            r"(?s)(.*)v_fmac_f64[^\n]*": r"\1",
            rf"v_rsq_f64\w* {PAIR}.*": r"\g<0>\ns_nop 0\nv_mov_b32_e32 v\1, 0",
        },
    ),
    "an fma that is rounded twice": (
        function(
            "half", "half %a, half %b, half %c", "%r = call half @llvm.fma.f16(half %a, half %b, half %c)"
        ),
        {rf"v_fma_f16 {V}(.*)": r"v_fma_mix_f32 \1\2 op_sel_hi:[1,1,1]\ns_nop 0\nv_cvt_f16_f32_e32 \1, \1"},
    ),
    "a narrowing that overlooks one bit": (
        function("float", "double %a", "%n = fneg double %a", "%r = fptrunc double %n to float"),
        {rf"v_cvt_f32_f64\w* v\d+, -?{PAIR}": r"v_and_b32_e32 v\1, 0xffffdfff, v\1\n\g<0>"},
    ),
    "an integer's conversion that overlooks one bit": (
        function("float", "i64 %a", "%r = uitofp i64 %a to float"),
        {rf"v_min_u32_e32 v\d+, 1, {V}": r"v_and_b32_e32 \1, 0xffefffff, \1\n\g<0>"},
    ),
    "a division whose magic number is one too large": (
        function("i32", "i32 %a", "%r = udiv i32 %a, 1000001"),
        {r"(s_mov_b32 s\d+, )(0x\w{8})": lambda found: f"{found[1]}{int(found[2], 16) + 1:#x}"},
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_rare_fault_shows_only_on_the_hard_rows(load, setup, monkeypatch, fault):
    text, edits = FAULTS[fault]

    def edit(assembly, _):
        for pattern, replacement in edits.items():
            assembly, count = re.subn(pattern, replacement, assembly)
            assert count, pattern
        return assembly

    faulty = tampered(replace(setup, levels=setup.levels[1:]), edit)
    result = judge(load(text), faulty)
    assert (result.verdict, result.kind) == ("miscompile", "value")
    monkeypatch.setattr(inputs.Planner, "_with_hard_runs", lambda _, drawn, *__: drawn)
    assert judge(load(text), faulty).verdict == "pass"


QUOTIENTS = """
define half @plain(half %a, half %b) {
  %q = fdiv half %a, %b
  ret half %q
}
define <3 x half> @vector(<3 x half> %a, <3 x half> %b) {
  %q = fdiv <3 x half> %a, %b
  ret <3 x half> %q
}
define half @packed(i32 %word) {
  %pair = bitcast i32 %word to <2 x half>
  %high = extractelement <2 x half> %pair, i32 1
  %a = fneg half %high
  %low = trunc i32 %word to i16
  %b = bitcast i16 %low to half
  %q = fdiv half %a, %b
  ret half %q
}
define amdgpu_kernel void @by_value(ptr addrspace(1) %out, half %a, half %b) {
  %q = fdiv half %a, %b
  store half %q, ptr addrspace(1) %out
  ret void
}
define amdgpu_kernel void @shared_divisor(ptr addrspace(1) %x, half %b, i32 %n) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %inside = icmp ult i32 %i, %n
  br i1 %inside, label %divide, label %end
divide:
  %at = getelementptr half, ptr addrspace(1) %x, i32 %i
  %a = load half, ptr addrspace(1) %at
  %q = fdiv half %a, %b
  store half %q, ptr addrspace(1) %at
  br label %end
end:
  ret void
}
declare i32 @llvm.amdgcn.workitem.id.x()
"""


@pytest.mark.parametrize(("toolchain", "verdict"), [("llvm-19", "miscompile"), ("llvm-22", "pass")])
def test_the_half_division_of_llvm_19(toolchain, verdict):
    options = Options("gfx942", spec_of(toolchain), "emulator", levels=("O2",))
    with Checker(options, Request()) as checker:
        assert [each.verdict for each in checker.verdicts(QUOTIENTS)] == [verdict] * 5
