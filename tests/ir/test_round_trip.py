"""Printing and parsing undo each other, and LLVM reads what we print as we mean it."""

import llvmlite.binding as llvm
import pytest

from fuzzer.generate import generate
from fuzzer.ir.literals import read_literal, write_literal
from fuzzer.ir.parser import parse
from fuzzer.ir.printer import print_module
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, FLOATS, HALF, I8
from fuzzer.targets import DEFAULT_TARGET


def only(text):
    (function,) = parse(text).functions.values()
    return function


@pytest.mark.parametrize("seed", range(12))
def test_generated_kernels(seed):
    kernel = generate(seed).kernel
    text = print_module(kernel, DEFAULT_TARGET)
    again = only(text)
    assert (again.params, again.blocks) == (kernel.params, kernel.blocks)
    assert again.attributes == {**kernel.attributes, "target-cpu": "gfx950"}
    module = llvm.parse_assembly(text)
    module.verify()
    ours, theirs = ([(i.op, i.operands) for i in f.instructions] for f in (kernel, only(str(module))))
    assert [op for op, _ in theirs] == [op for op, _ in ours]


@pytest.mark.parametrize("type", FLOATS.values(), ids=str)
def test_llvm_gives_constants_the_same_bits(type):
    fmt = type.format
    sizes = (
        0,
        1,
        fmt.one,
        fmt.one + 1,
        fmt.max_finite,
        fmt.inf,
        fmt.inf | 1,
        fmt.qnan - 1,
        fmt.qnan,
        fmt.magnitude,
    )
    for bits in (size | sign for size in sizes for sign in (0, fmt.sign)):
        literal, integer = write_literal(bits, type), f"i{type.width}"
        assert read_literal(literal, type) == bits
        folded = str(llvm.parse_assembly(f"@g = global {integer} bitcast ({type} {literal} to {integer})"))
        assert int(folded.split()[-1]) & type.ones == bits


@pytest.mark.parametrize(
    ("text", "type", "bits"),
    [
        ("0x7FF4000000000000", FLOAT, 0x7FA00000),
        ("0x7FF4000000000000", HALF, 0x7D00),
        ("0x7FF0000000000001", FLOAT, None),
        ("0x7E00", HALF, None),
        ("0xR7F81", BFLOAT, 0x7F81),
        ("0xH7E00", BFLOAT, None),
        ("f0xFF800001", FLOAT, 0xFF800001),
        ("-snan(0x2)", DOUBLE, 0xFFF0000000000002),
        ("-0.000000e+00", HALF, 0x8000),
        ("-128", I8, 0x80),
        ("256", I8, None),
    ],
)
def test_literal(text, type, bits):
    assert read_literal(text, type) == bits


def test_accuracy_and_later_denormal_modes_are_kept():
    function = only("""define float @f(float %x) denormal_fpenv(ieee, float: preservesign|ieee) {
        %r = fdiv float 1.0, %x, !fpmath !{float 0x3FB99999A0000000}
        ret float %r
    }""")
    again = only(str(llvm.parse_assembly(print_module(function, DEFAULT_TARGET))))
    assert again.definitions["r"].accuracy == float.fromhex("0x1.99999ap-4")
    assert again.attributes["denormal-fp-math-f32"] == "preserve-sign,ieee"
