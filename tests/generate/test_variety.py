"""Policies, inputs and mutants."""

from itertools import combinations

import numpy as np
import pytest

from fuzzer.floats import F16, F32, arith, as_bits
from fuzzer.generate import generate, mutate, snippets_in
from fuzzer.generate.inputs import column, cross, mentioned
from fuzzer.ir.types import DOUBLE, FLOAT, HALF, I32
from fuzzer.ir.verify import verify
from fuzzer.oracle import interpret


@pytest.fixture(scope="module")
def kernels():
    return [generate(seed).kernel for seed in range(200)]


def sources(kernel, each):
    return [kernel.definitions.get(getattr(operand, "name", "")) for operand in each.operands]


def named(each, *names):
    return each is not None and any(name in each.op.name for name in names)


RELATIONS = {
    "select of what it compared": lambda k, i, s: (
        named(i, "select") and named(s[0], "cmp") and set(s[0].operands) == set(i.operands[1:])
    ),
    "clamp": lambda k, i, s: named(i, "llvm.min") and named(s[0], "llvm.max"),
    "conversion and back": lambda k, i, s: (
        named(i, "fptrunc") and named(s[0], "fpext") and s[0].operands[0].type == i.type
    ),
    "integer operation on a float's bits": lambda k, i, s: (
        named(i, "bitcast") and named(s[0], "and", "or") and named(sources(k, s[0])[0], "bitcast")
    ),
    "operands made alike": lambda k, i, s: len(s) == 2 and all(named(x, "fpext") for x in s) and s[0] != s[1],
    "constants alone": lambda k, i, s: i.type.is_float and len(s) > 1 and not i.uses,
}


@pytest.mark.parametrize("relation", RELATIONS)
def test_related_operands_come_up(kernels, relation):
    assert sum(RELATIONS[relation](k, i, sources(k, i)) for k in kernels for i in k.instructions) >= 5


def test_types_and_typed_operations_can_be_left_out():
    without = frozenset({"bfloat", "fneg half", "fadd <float>"})
    seen = set()
    for seed in range(60):
        for each in generate(seed, without=without).kernel.instructions:
            seen |= {(each.op.name, v.type.scalar.text, v.type.count > 0) for v in (each.ref, *each.operands)}
    assert not [key for key in seen if key[1] == "bfloat" or key[:2] == ("fneg", "half")]
    assert ("fadd", "float", False) in seen and ("fadd", "float", True) not in seen


def test_any_two_columns_hold_every_pair_of_core_values_and_any_three_every_triple():
    columns = [cross(FLOAT, number, number).tolist() for number in range(17)]
    assert all(len(set(zip(a[:289], b[:289], strict=True))) == 289 for a, b in combinations(columns, 2))
    for chosen in combinations(columns[:5], 3):
        assert len(set(zip(*(each[289:] for each in chosen), strict=True))) == 125


def test_inputs_hold_the_constants_their_neighbours_and_ties():
    pi = 0x40490FDB
    constants = mentioned(FLOAT, {I32: [7], DOUBLE: [0x400921FB54442D18], HALF: [0x3C00]})
    bits = column(np.random.PCG64(1), FLOAT, 1024, constants)
    assert {7, pi - 1, pi, pi + 1} <= set(bits.tolist())
    ordinary = as_bits(bits[F16.is_finite(arith.convert(F32, F16, bits))])
    assert all(len(set(ordinary[ordinary & 0x1FFF == low].tolist())) > 5 for low in (0xFFF, 0x1000, 0x1001))


def test_mutants_are_valid_defined_repeatable_and_like_their_parents(kernels):
    parents = [found for kernel in kernels[:20] for found in snippets_in(kernel)]
    assert len(parents) > 400
    for seed in range(40):
        verify(mutate(seed, parents).kernel)
    for seed in range(4):
        case = mutate(seed, parents)
        assert interpret(case.kernel, case.launch).stores and mutate(seed, parents).kernel == case.kernel
    lifted = (each for kernel in kernels for each in snippets_in(kernel))
    parent = next(each for each in lifted if [i.op.name for i in each.code] == ["fpext", "fneg"])
    kernel = mutate(0, [parent]).kernel
    assert sum(named(i, "fneg") and named(sources(kernel, i)[0], "fpext") for i in kernel.instructions) > 8
    assert len({each.op for each in kernel.instructions}) > 15
