"""The emulator's shortcuts agree with the general arithmetic."""

import numpy as np
import pytest

from fuzzer.devices.emulator import fastfloat
from fuzzer.floats import F16, F32, F64, NEAREST, arith, as_bits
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
