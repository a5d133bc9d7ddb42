"""The emulator's shortcuts agree with the general arithmetic."""

import numpy as np
import pytest

from fuzzer.devices.emulator import fastfloat, run_sequence
from fuzzer.floats import F16, F32, F64, NEAREST, arith, as_bits
from fuzzer.targets import TARGETS
from tests.emulator.operations import samples


@pytest.mark.parametrize(("name", "fmt"), [("half", F16), ("float", F32), ("double", F64)])
@np.errstate(all="ignore")
def test_shortcuts(name, fmt):
    a, b, c = (as_bits(samples(name, 4000, seed)) for seed in range(3))
    power = np.random.default_rng(1).integers(-(2**31), 2**31, len(a)) >> np.arange(len(a)) % 32

    def agree(operation, *arguments, result=fmt):
        quick = getattr(fastfloat, operation)(fmt, *arguments)
        return np.array_equal(
            np.where(result.is_nan(quick), result.qnan, quick), getattr(arith, operation)(fmt, *arguments)
        )

    assert agree("add", a, b, NEAREST)
    assert agree("mul", a, b, NEAREST)
    assert agree("fma", a, b, c, NEAREST, None)
    assert agree("ldexp", a, power, NEAREST)
    assert agree("integral", a, np.rint)
    assert agree("convert", F32, a, NEAREST, result=F32)
    for relations in range(16):
        assert (fastfloat.compare(fmt, a, b, relations) == arith.compare(fmt, a, b, relations)).all()


@pytest.mark.parametrize(("name", "fmt"), [("half", F16), ("float", F32)])
def test_a_division_is_fixed_up_alike_beside_special_operands_and_without(name, fmt):
    columns = [as_bits(samples(name, 4000, seed)) for seed in range(3)]
    is_ordinary = np.all([fmt.is_finite(each) & ~fmt.is_zero(each) for each in columns[1:]], axis=0)

    def fixed_up(lanes):
        inputs = {f"v{number}": each[lanes] for number, each in enumerate(columns)}
        return run_sequence(f"v_div_fixup_{fmt} v3, v0, v1, v2", TARGETS["gfx942"], inputs, ["v3"]).registers[
            "v3"
        ]

    assert 0 < is_ordinary.sum() < len(is_ordinary)
    assert np.array_equal(fixed_up(is_ordinary), fixed_up(slice(None))[is_ordinary])
