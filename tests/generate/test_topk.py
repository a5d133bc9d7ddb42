"""Codecs between random expressions, and whole kernels."""

from itertools import islice
from random import Random

import pytest

from fuzzer.generate import generate
from fuzzer.generate.topk import whole_kernel
from fuzzer.ir.case import print_case
from fuzzer.ir.op import Role
from fuzzer.oracle import interpret
from fuzzer.targets import DEFAULT_TARGET
from fuzzer.topk.catalogue import KERNELS


@pytest.fixture(scope="module")
def kernels():
    return [generate(seed).kernel for seed in range(60)]


@pytest.fixture(scope="module")
def wholes():
    cases = ((seed, whole_kernel(Random(f"kernel {seed}"), 64, frozenset())) for seed in range(3000))
    return {seed: case for seed, case in cases if case}


def computes(each):
    return each.op.role in (Role.MATH, Role.SIGN) and each.type.is_float


def test_float_expressions_feed_encoders_and_read_decoders(kernels):
    fed = read = 0
    for kernel in kernels:
        for each in kernel.instructions:
            sources = [kernel.definitions[name] for name in each.uses if name in kernel.definitions]
            fed += each.name.startswith("bits") and any(map(computes, sources))
            read += computes(each) and any(source.name.startswith("number") for source in sources)
    assert fed > 40 and read > 10


def test_a_small_share_of_seeds_are_whole_kernels_of_both_sorts(wholes):
    assert 0.005 < len(wholes) / 3000 < 0.03
    assert {case.kernel.calls("llvm.amdgcn.s.barrier") for case in wholes.values()} == {False, True}


def test_whole_kernels_are_defined_repeatable_and_on_fresh_inputs(wholes):
    shipped = {print_case(k.case(64, k.small(64, 0)), DEFAULT_TARGET) for k in KERNELS.values()}
    for seed, case in islice(wholes.items(), 10):
        text = print_case(generate(seed), DEFAULT_TARGET)
        assert text == print_case(case, DEFAULT_TARGET) and text not in shipped
        assert interpret(case.kernel, case.launch).stores


def test_a_kernel_that_needs_a_missing_operation_gives_way(wholes):
    barrier = "llvm.amdgcn.s.barrier"
    seed = next(seed for seed, case in wholes.items() if case.kernel.calls(barrier))
    assert not generate(seed, without=frozenset({barrier})).kernel.calls(barrier)
