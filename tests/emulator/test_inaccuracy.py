"""Approximations at either end of their error, and what stands in for a library."""

from fractions import Fraction

import numpy as np
import pytest

from fuzzer import InputError, Options, check
from fuzzer.devices import emulator
from fuzzer.errors import Unsupported
from tests.emulator.harness import GFX942, GFX1100, GFX1201, compiled, in_out, module, words

sides = pytest.mark.parametrize("side", [-1, 1])
FUNCTIONS = {
    "rcp": np.reciprocal,
    "rsq": lambda x: x**-0.5,
    "sqrt": np.sqrt,
    "exp": np.exp2,
    "log": np.log2,
    "sin": lambda x: np.sin(2 * np.pi * x),
    "cos": lambda x: np.cos(2 * np.pi * x),
}
ULPS = {"f16": 0.51, "f32": 1, "f64": 2**29}


def applied(name, fmt, x, side):
    size, register = int(fmt[1:]) // 8, "v[0:1]" if fmt == "f64" else "v0"
    inputs = {register: np.array(x, f"f{size}").view(f"u{size}")}
    got = emulator.run_sequence(
        f"v_{name}_{fmt} {register}, {register}", GFX942, inputs, [register], error=side
    )
    return got.registers[register].astype(f"u{size}").view(f"f{size}")


@sides
@pytest.mark.parametrize(
    ("name", "fmt"), [(n, f) for n in FUNCTIONS for f in ULPS if f != "f64" or n in ("rcp", "rsq", "sqrt")]
)
def test_the_result_is_the_last_within_the_error(name, fmt, side):
    dtype = np.dtype(f"f{int(fmt[1:]) // 8}")
    x = np.random.default_rng(0).uniform(0.01, 0.24, 500).astype(dtype)
    true, got = FUNCTIONS[name](x.astype(float)), applied(name, fmt, x, side)
    bound = ULPS[fmt] * np.ldexp(float(np.finfo(dtype).eps), np.frexp(true)[1] - 1)
    further = np.nextafter(got, dtype.type(side * np.inf))
    assert (np.abs(got - true) <= bound * (1 + 1e-6)).all()
    is_last = (side * (further - true) > bound * (1 - 1e-6))[np.abs(np.frexp(true)[0]) != 0.5]
    assert is_last.mean() > 0.99 if (name, fmt) == ("rcp", "f32") else is_last.all()


@sides
def test_special_values_stay(side):
    assert applied("exp", "f32", [0, -np.inf, np.inf, 128, 3], side).tolist() == [1, 0, np.inf, np.inf, 8]
    assert applied("log", "f32", [1, 0], side).tolist() == [0, -np.inf]
    assert applied("rcp", "f32", [-0.0, np.inf], side).tolist() == [-np.inf, 0]
    assert np.isnan(applied("rsq", "f32", [-1, np.nan], side)).all()


@sides
def test_a_reciprocal_stays_where_newtons_method_would_not_recover(side):
    x = np.float32(2 - 2**-23) * np.float32([1, -1])
    assert applied("rcp", "f32", x, side).tolist() == (1 / x).tolist()


def summed(target, instruction, a, b, c, side):
    halves = [int(np.float16(x).view("u2")) * 0x10001 for x in (a, b)]
    inputs = {f"v{n}": halves[n // 4] for n in range(8)}
    inputs |= {f"v{n}": int(np.float32(c).view("u4")) for n in range(8, 16)}
    # Every lane gets the first lane's registers.
    spread = "".join(f"v_readfirstlane_b32 s{n}, v{n}\n" for n in range(16))
    spread += "s_mov_b64 exec, -1\n" + "".join(f"v_mov_b32 v{n}, s{n}\n" for n in range(16))
    got = emulator.run_sequence(spread + instruction, target, inputs, ["v8"], error=side).registers["v8"]
    return Fraction(float(got.astype("u4").view("f4")[0]))


@sides
@pytest.mark.parametrize(
    ("target", "instruction", "depth"),
    [
        (GFX942, "v_mfma_f32_16x16x16_f16 v[8:11], v[0:1], v[4:5], v[8:11]", 16),
        (GFX1201, "v_wmma_f32_16x16x16_f16 v[8:15], v[0:3], v[4:7], v[8:15]", 16),
        (GFX942, "v_dot2_f32_f16 v8, v0, v4, v8", 2),
        (GFX1201, "v_dot2_f32_f16 v8, v0, v4, v8", 2),
    ],
)
def test_a_sum_moves_unless_it_is_exact(target, instruction, depth, side):
    assert summed(target, instruction, 3, -5, 0.5, side) == 0.5 - 15 * depth
    a, b = 1 + 2**-10, 1.5 + 2**-10
    c = float(np.float32(0.01 - 1.5 * depth))
    c, products = c * 16, Fraction(a) * Fraction(b) * depth
    bound, true = (products - Fraction(c)) * depth / 2**24, products + Fraction(c)
    last_place = Fraction(float(np.spacing(np.float32(abs(true)))))
    assert bound - last_place < side * (summed(target, instruction, a, b, c, side) - true) <= bound


def test_options_reach_the_emulator():
    body = """%f = bitcast i32 %x to float
        %y = call float @llvm.amdgcn.rcp.f32(float %f)
        %r = bitcast float %y to i32"""
    text, found = "; RUN-INPUTS: 0x40400000\n" + module(body), []
    for side in (-1, 0, 1):
        (result,) = check(text, Options(device="emulator", emulator_error=side))
        assert result.verdict == "pass"
        found.append(result.judgement.words("O2")[0])
    assert found == ["0x3eaaaaaa", "0x3eaaaaab", "0x3eaaaaab"]
    with pytest.raises(InputError, match="-1, 0 or 1"):
        emulator.run_sequence("", GFX942, {}, [], error=2)


def calling(name, type, arity=1):
    body = f"""%f = sitofp i32 %x to {type}
        %y = call {type} @{name}({", ".join([f"{type} %f", f"{type} 0.5"][:arity])})
        %z = fmul {type} %y, 64.0
        %r = fptosi {type} %z to i32"""
    return module(body, f"declare {type} @{name}({', '.join([type] * arity)})\n")


@pytest.mark.parametrize(("target", "level"), [(GFX942, 0), (GFX1100, 2), (GFX1201, 2)])
@pytest.mark.parametrize(("fmt", "type"), [("f16", "half"), ("f32", "float"), ("f64", "double")])
def test_a_library_call_has_a_stand_in(target, level, fmt, type):
    for name, arity, results in (("rsqrt", 1, [64, 32, 16]), ("pow", 2, [64, 128, 256])):
        assembly = compiled(calling(f"__ocml_{name}_{fmt}", type, arity), target, level)
        execution = emulator.run(assembly, "k", target, in_out([1, 4, 16], 3, lanes=3))
        assert words(execution).tolist() == [results]
        assert "library" in execution.unverified


def test_any_other_function_must_be_linked_in():
    assembly = compiled(calling("__ocml_j0_f32", "float"), GFX942, 2)
    with pytest.raises(Unsupported, match="@__ocml_j0_f32; link its library"):
        emulator.run(assembly, "k", GFX942, in_out([1], 1))
