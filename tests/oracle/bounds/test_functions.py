"""The approximate functions: their references against MPFR, and their bounds from both sides."""

import gmpy2
import numpy as np
import pytest

from fuzzer.floats import F32, F64, as_bits
from fuzzer.floats.rounding import round_real
from fuzzer.ir.model import Instruction, Ref
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import FLOAT, HALF
from fuzzer.oracle import allowed_values
from fuzzer.oracle.bounds.errors import ulp
from fuzzer.oracle.bounds.functions import BOUNDS, REALS, REFERENCE_ULPS, approximate_op, approximated
from fuzzer.oracle.bounds.interval import point
from tests.oracle.bounds.test_operations import drawn_part
from tests.oracle.harness import accepted, run, signed

MPFR = {
    "rsqrt": gmpy2.rec_sqrt,
    "reciprocal": lambda x: 1 / x,
    "pow": lambda x, y: x**y,
    "sin_of_turns": lambda x: gmpy2.sin(2 * gmpy2.const_pi() * x),
    "cos_of_turns": lambda x: gmpy2.cos(2 * gmpy2.const_pi() * x),
}


@pytest.mark.parametrize("name", REALS)
def test_references_against_mpfr(name):
    rng = np.random.default_rng(3)
    operands = [
        rng.standard_normal(1500) * 2.0 ** rng.choice([-40, -8, -1, 0, 2, 5, 8], 1500)
        for _ in range(2 if name == "pow" else 1)
    ]
    with np.errstate(all="ignore"), gmpy2.context(precision=200):
        function = MPFR.get(name) or getattr(gmpy2, name)
        truths = [function(*map(gmpy2.mpfr, x)) for x in zip(*operands, strict=True)]
        nearest, ours = np.array([float(each) for each in truths]), REALS[name](*operands)
        errors = np.array([float(abs(truth - x)) for truth, x in zip(truths, ours, strict=True)])
    finite = np.isfinite(nearest)
    assert finite.sum() > 500
    np.testing.assert_array_equal(ours[~finite], nearest[~finite])
    # The bound of a sine in turns is a distance, and a far greater one.
    allowed = 1e-15 if "turns" in name else REFERENCE_ULPS * ulp(F64, nearest[finite])
    assert (errors[finite] <= allowed).all()


def test_every_row_names_known_functions_and_a_source():
    for row in BOUNDS:
        assert set(row.functions.split()) <= REALS.keys()
        assert row.source


def op_of(callee, type, is_nvidia=False):
    operands = (Ref("x", type),) * (2 if "pow" in callee else 1)
    return approximate_op(Instruction("r", OPS["opaque"], type, operands, callee=callee), is_nvidia)


CALLEES = [
    *(f"llvm.{name}" for name in ("exp", "exp10", "log", "log2", "sin", "cos", "pow", "tanh")),
    *(f"llvm.amdgcn.{name}" for name in ("exp2", "log", "rsq", "sqrt", "sin", "cos")),
    *(f"__ocml_{name}_f32" for name in ("pow", "sin", "cosh", "acos", "log1p", "cbrt", "erf")),
]


@pytest.mark.parametrize("callee", CALLEES)
@pytest.mark.parametrize("type", [HALF, FLOAT], ids=str)
def test_an_interval_allows_all_that_its_members_do(callee, type):
    rng, op = np.random.default_rng(4), op_of(callee, type)
    operands = [drawn_part(rng, type) for _ in range(2 if "pow" in callee else 1)]
    whole = approximated(op, [each for each, _ in operands], 0, afn=False)
    member = approximated(op, [point(type, bits) for _, bits in operands], 0, afn=False)
    assert (whole.nan >= member.nan).all()
    assert (whole.holds(member.low) & whole.holds(member.high)).all()


def around(value, steps):
    middle = int(round_real(F32, np.array([value]))[0])
    return [middle + step for step in range(-steps, steps + 1)]


def call(name, flags=""):
    return f"float: call {flags} float @{name}(float %x)"


@pytest.mark.parametrize(
    ("body", "x", "real", "ulps"),
    [
        (call("llvm.amdgcn.exp2.f32"), 0.75, 2**0.75, 1),
        (call("llvm.amdgcn.log.f32"), 3.0, np.log2(3.0), 1),
        (call("llvm.amdgcn.rsq.f32"), 3.0, 3**-0.5, 1),
        (call("llvm.exp.f32"), 2.5, np.exp(2.5), 3),
        (call("llvm.log10.f32"), 7.0, np.log10(7.0), 3),
        (call("__ocml_tanh_f32"), 0.75, np.tanh(0.75), 5),
        (call("__ocml_sin_f32"), 1.0, np.sin(1.0), 4),
        (call("llvm.sqrt.f32") + ", !fpmath !{float 2.5}", 6.25, 2.5, 3),
        ("float: fdiv float %x, 4.0, !fpmath !{float 1.0}", 5.0, 1.25, 1),
    ],
)
def test_a_bound_holds_what_it_says_and_no_more(body, x, real, ulps):
    candidates = around(real, 8)
    errors = np.abs(F32.to_double(as_bits(candidates)) - real) / ulp(F32, np.array(real))
    wanted = {(bits,) for bits, error in zip(candidates, errors, strict=True) if error <= ulps}
    others = [(F32.qnan,), (candidates[8] | F32.sign,)]
    assert accepted(run(body, f"x={x}"), [(each,) for each in candidates] + others) == wanted


NAN = signed(32, F32.qnan)


@pytest.mark.parametrize(
    ("name", "x", "results"),
    [
        ("llvm.exp.f32", "-inf", {0}),
        ("llvm.exp2.f32", "-0.0", {F32.one}),
        ("llvm.log.f32", "1.0", {0}),
        ("llvm.log.f32", "-0.0", {F32.sign | F32.inf}),
        ("llvm.log2.f32", "-3.0", NAN),
        ("llvm.sin.f32", "inf", NAN),
        ("llvm.amdgcn.rsq.f32", "inf", {0}),
        ("__ocml_tanh_f32", "-inf", {F32.sign | F32.one}),
        ("llvm.exp.f32", "0x7f800001", NAN | signed(32, 0x7F800001, 0x7FC00001)),
    ],
)
def test_special_values_stay_exact(name, x, results):
    (store,) = run(call(name), f"x={x}").stores
    assert set(allowed_values(store.node, 0)) == results


def test_a_negative_denormal_may_be_flushed_before_its_logarithm_only_where_that_is_allowed():
    results = [(F32.sign | F32.inf,), (F32.qnan,)]
    assert accepted(run(call("llvm.amdgcn.log.f32"), "x=0x80000001"), results) == set(results)
    assert accepted(run(call("llvm.log2.f32"), "x=0x80000001"), results) == {(F32.qnan,)}


def test_a_relative_bound_leaves_a_denormal_its_last_place():
    """An H200 gives 0x0126 for this power of two, whose nearest half is 0x0127."""
    bound = approximated(op_of("llvm.exp2.f16", HALF, True), [point(HALF, as_bits(0xCBE6))], 0, afn=False)
    assert [bool(bound.holds(as_bits(x))[0]) for x in (0x125, 0x126, 0x127)] == [False, True, True]


def test_nvptx_has_bounds_of_its_own():
    assert [op_of("llvm.exp2.f32", FLOAT, each).bound.family for each in (False, True)] == ["library", "nvvm"]
