"""The builder's kernels are well formed, and compute what the same Python does."""

import numpy as np
import pytest

from fuzzer.ir.builder import Builder
from fuzzer.ir.model import Names
from fuzzer.ir.printer import print_function
from fuzzer.ir.types import FLOAT, I1, I8, I32, I64, struct, vector
from fuzzer.ir.verify import verify
from fuzzer.launch import Argument, Launch
from fuzzer.oracle import interpret

INPUTS = np.arange(1, 33, dtype=np.uint32)


def outputs(body):
    b = Builder()
    source, out = b.buffer("in"), b.buffer("out")
    item = b.global_id(16)
    b.store(body(b, b.load(I32, source, item)), out, item)
    kernel = b.finish("kernel")
    verify(kernel)
    data = INPUTS.view(np.uint8)[None]
    launch = Launch(2, 16, (Argument("in", data, True), Argument("out", np.zeros_like(data), True)))
    return interpret(kernel, launch).buffers["out"].view(np.int32)[0].tolist()


def test_a_conditional_loop_carries_its_variables():
    def body(b, start):
        x, steps = b.variable("x", start), b.variable("steps", 0)
        with b.loop(lambda: b.compare("ne", x.value, 1)):
            old, x.value = x.value, b.lshr(x.value, 1)
            with b.when(b.compare("ne", b.and_(old, 1), 0)):
                x.value = b.add(b.mul(old, 3), 1)
            steps.value = b.add(steps.value, 1)
        return steps.value

    def collatz(x):
        return 0 if x == 1 else 1 + collatz(3 * x + 1 if x % 2 else x // 2)

    assert outputs(body) == [collatz(x) for x in INPUTS.tolist()]


def test_counted_loops_nest_and_may_run_no_round():
    def body(b, n):
        total = b.variable("total", 7)
        with b.count("i", 5, n, 3) as i, b.count("j", 0, i) as j:
            total.value = b.add(total.value, b.xor(i, j))
        return total.value

    assert outputs(body) == [7 + sum(i ^ j for i in range(5, n, 3) for j in range(i)) for n in range(1, 33)]


def test_variables_that_trade_places_keep_both_values():
    def body(b, n):
        x, y = b.variable("x", 10), b.variable("y", 20)
        with b.count("i", 0, n):
            x.value, y.value = y.value, x.value
        return x.value

    assert outputs(body) == [20, 10] * 16


def test_resizing_extends_as_asked():
    def body(b, x):
        byte = b.resize(b.mul(x, 8), I8)
        return b.resize(b.sub(b.resize(byte, I64, signed=True), b.resize(byte, I64)), I32)

    assert outputs(body) == [0] * 15 + [-256] * 16 + [0]


def test_only_needed_phis_stay():
    b = Builder()
    out = b.buffer("out")
    fixed, unread = b.variable("fixed", 3), b.variable("unread", 0)
    with b.count("i", 0, 4) as i, b.count("j", 0, 4):
        unread.value = i
    b.store(fixed.value, out)
    assert [each.name for each in b.finish("kernel").instructions if each.op.name == "phi"] == ["i", "j"]


def test_integers_take_the_type_beside_them():
    b = Builder()
    pair, x = b.param("pair", vector(I8, 2)), b.param("x", FLOAT)
    b.select(b.compare("olt", x, 0x3F800000), -1, pair, name="chosen")
    text = print_function(b.finish("kernel"))
    assert "fcmp olt float %x, 1.0" in text
    assert "%chosen = select i1 %olt, <2 x i8> <i8 -1, i8 -1>, <2 x i8> %pair" in text


def test_types_come_from_the_table_of_operations():
    b = Builder()
    x, n = b.param("x", vector(FLOAT, 2)), b.param("n", I64)
    assert b.apply("llvm.is.fpclass", x, 3).type == vector(I1, 2)
    assert b.apply("llvm.uadd.with.overflow", n, 1).type == struct(I64, I1)
    assert b.extract(x, 1).type == FLOAT
    verify(b.finish("kernel"))


def test_a_conversion_needs_its_type_stated():
    b = Builder()
    with pytest.raises(ValueError, match="fpext"):
        b.apply("fpext", b.param("x", FLOAT))


def test_code_for_another_function_avoids_its_names():
    b = Builder()
    x = b.param("add", I32)
    other = Builder(Names(b.finish("f", x).names))
    assert other.add(x, 1).name == "add1"
