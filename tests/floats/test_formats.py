import pickle

import pytest

from fuzzer.floats import BF16, F16, F32, F64, FORMATS, as_bits


@pytest.mark.parametrize("fmt", FORMATS, ids=repr)
def test_a_format_is_itself_after_pickling(fmt):
    assert pickle.loads(pickle.dumps(fmt)) is fmt


@pytest.mark.parametrize(
    ("source", "nan", "result", "expected"),
    [
        (F16, 0xFE01, F32, 0xFFC02000),
        (F16, 0x7C01, F64, 0x7FF0040000000000),
        (F64, 0xFFF4000000000001, BF16, 0xFFA0),
        (F32, 0xFF800001, F16, 0xFE00),
        (BF16, 0x7F81, F16, 0x7C08),
    ],
)
def test_a_nan_keeps_its_sign_and_the_top_of_its_payload(source, nan, result, expected):
    assert source.nan_as(result, as_bits(nan)).tolist() == [expected]


@pytest.mark.parametrize(
    ("fmt", "bits", "text"),
    [
        (F16, 0xBE00, "-1.5"),
        (F16, 0x8000, "-0.0"),
        (BF16, 0x7F80, "+inf"),
        (F32, 0xFFC00000, "-qNaN"),
        (F32, 0x7F800001, "+sNaN(0x1)"),
        (F32, 0x3DCCCCCD, "+0.100000001"),
        (F64, 0x3FF0000000000001, "+1.0000000000000002"),
    ],
)
def test_describe(fmt, bits, text):
    assert fmt.describe(bits) == text
