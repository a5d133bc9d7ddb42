"""The small formats against ml_dtypes."""

import pickle

import ml_dtypes
import numpy as np
import pytest

from fuzzer.floats import BF16, F16, SMALL_FORMATS, as_bits, small
from fuzzer.floats.rounding import round_real

DTYPES = {
    small.E4M3: ml_dtypes.float8_e4m3fn,
    small.E5M2: ml_dtypes.float8_e5m2,
    small.E4M3FNUZ: ml_dtypes.float8_e4m3fnuz,
    small.E5M2FNUZ: ml_dtypes.float8_e5m2fnuz,
    small.E2M3: ml_dtypes.float6_e2m3fn,
    small.E3M2: ml_dtypes.float6_e3m2fn,
    small.E2M1: ml_dtypes.float4_e2m1fn,
    small.E8M0: ml_dtypes.float8_e8m0fnu,
}
WIDE = {F16: np.float16, BF16: ml_dtypes.bfloat16}
every_format = pytest.mark.parametrize("fmt", SMALL_FORMATS, ids=str)


@np.errstate(all="ignore")
def cast(x, dtype):
    return x.astype(np.float32).astype(dtype)


@every_format
def test_every_pattern_has_its_value(fmt):
    patterns = np.arange(1 << fmt.width, dtype=np.uint64)
    theirs = patterns.astype(np.uint8).view(DTYPES[fmt])
    expected, numbers = cast(theirs, np.float64), ~fmt.is_nan(patterns)
    assert np.array_equal(~numbers, np.isnan(expected))
    assert np.array_equal(fmt.to_double(patterns)[numbers].view(np.uint64), expected[numbers].view(np.uint64))
    assert np.array_equal(fmt.from_double(expected)[numbers], patterns[numbers])
    assert fmt.largest == float(ml_dtypes.finfo(DTYPES[fmt]).max)
    for wide, dtype in WIDE.items():
        widened = round_real(wide, fmt.to_double(patterns))
        assert np.array_equal(widened[numbers], cast(theirs, dtype).view(np.uint16)[numbers])
    assert pickle.loads(pickle.dumps(fmt)) is fmt


@every_format
@pytest.mark.parametrize("wide", WIDE, ids=str)
def test_every_half_and_bfloat_rounds_alike(fmt, wide):
    inputs = np.arange(1 << 16, dtype=np.uint16).view(WIDE[wide])
    values = cast(inputs, np.float64)
    compared = ~np.isnan(values) | (fmt.qnan is not None)  # MX leaves the others to the implementation
    if fmt is small.E8M0:
        compared &= ~((values > 2.0**-127) & (values < 1.5 * 2.0**-127))  # ml_dtypes rounds these up
    expected = cast(inputs, DTYPES[fmt]).view(np.uint8)
    assert np.array_equal(fmt.from_double(values)[compared], expected[compared])


@pytest.mark.parametrize("fmt", SMALL_FORMATS[:-1], ids=str)
def test_a_double_beside_a_tie_is_rounded_once(fmt):
    below = np.arange(fmt.max_finite)
    ties = (fmt.values[below] + fmt.values[below + 1]) / 2
    assert np.array_equal(fmt.from_double(np.nextafter(ties, 0)), below)
    assert np.array_equal(fmt.from_double(np.nextafter(ties, np.inf)), below + 1)


@pytest.mark.parametrize("fmt", SMALL_FORMATS[:-1], ids=str)
def test_saturation_is_clipping_of_finite_values(fmt):
    values = F16.to_double(np.arange(1 << 16, dtype=np.uint64))
    clipped = np.where(np.isfinite(values), np.clip(values, -fmt.largest, fmt.largest), values)
    assert np.array_equal(fmt.from_double(values, saturate=True), fmt.from_double(clipped))


@pytest.mark.parametrize("fmt", SMALL_FORMATS[:-1], ids=str)
def test_stochastic_rounding_has_no_bias(fmt):
    values = -(fmt.values[: fmt.max_finite] * 5 + fmt.values[1 : fmt.max_finite + 1] * 3)[:, None] / 8
    rounded = fmt.to_double(fmt.from_double(values, noise=np.arange(8) / 8))
    assert np.array_equal(rounded.mean(axis=1, keepdims=True), values)


def test_descriptions():
    assert [small.E5M2.describe(bits) for bits in (0xBE, 0x7C, 0x7D)] == ["-1.5", "+inf", "NaN"]
    assert small.E4M3FNUZ.is_finite(as_bits([0x7F, 0x80])).tolist() == [True, False]
