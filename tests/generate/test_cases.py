"""What holds of every generated case, and the mix that many cases show together."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from fuzzer.generate import generate
from fuzzer.ir.case import print_case
from fuzzer.ir.model import Const, Ref
from fuzzer.ir.ops import OPS
from fuzzer.ir.printer import print_module
from fuzzer.ir.types import HALF
from fuzzer.ir.verify import verify
from fuzzer.loading import read_cases
from fuzzer.oracle import assess, interpret
from fuzzer.targets import DEFAULT_TARGET
from fuzzer.toolchains import LEVELS, open_toolchain


@pytest.fixture(scope="module")
def cases():
    return [generate(seed) for seed in range(200)]


def test_cases_are_valid(cases):
    toolchain = open_toolchain("llvmlite")
    try:
        for case in cases:
            verify(case.kernel)
            # Level 0 has no middle end, so this only parses and verifies.
            toolchain.optimize(print_module(case.kernel, DEFAULT_TARGET), DEFAULT_TARGET, LEVELS["O0"])
    finally:
        toolchain.close()


def test_cases_are_defined_and_mostly_judged(cases):
    judged = total = 0
    for case in cases[:32]:
        expectation = interpret(case.kernel, case.launch)
        for each in assess(expectation, [expectation.buffers]):
            assert not each.wrong.any()
            judged, total = judged + np.count_nonzero(each.judged), total + len(each.judged)
    assert judged > 0.85 * total


def test_cases_survive_their_files(cases):
    for case in cases[:4]:
        (again,) = read_cases(print_case(case, DEFAULT_TARGET)).values()
        assert (again.kernel.params, again.kernel.blocks) == (case.kernel.params, case.kernel.blocks)
        assert again.kernel.attributes.items() >= case.kernel.attributes.items()
        assert (again.launch.groups, again.launch.lanes) == (case.launch.groups, case.launch.lanes)
        for new, old in zip(again.launch.arguments, case.launch.arguments, strict=True):
            assert np.array_equal(new.data, old.data), old.name


PRINT_CASES = """
from fuzzer.generate import generate
from fuzzer.ir.case import print_case
from fuzzer.targets import DEFAULT_TARGET
for seed in (5, 4, 3):
    print(print_case(generate(seed), DEFAULT_TARGET), end="")
"""


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_seed_gives_the_same_case_in_any_process(cases, hash_seed):
    texts = [print_case(cases[seed], DEFAULT_TARGET) for seed in (5, 4, 3)]
    assert len(set(texts)) == 3
    printed = subprocess.check_output(
        [sys.executable, "-c", PRINT_CASES],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        text=True,
    )
    assert printed.splitlines() == "".join(texts).splitlines()


def test_every_weighted_operation_is_used(cases):
    used = {each.op for case in cases for each in case.kernel.instructions}
    assert [op for op in OPS.values() if op.weight and op not in used] == []


def test_operations_can_be_left_out():
    without = frozenset({"llvm.minimumnum", "llvm.maximumnum", "llvm.amdgcn.fmed3"})
    for seed in range(20):
        assert not without & {each.op.name for each in generate(seed, without=without).kernel.instructions}


def test_the_preferred_nan_is_the_commonest_half_nan(cases):
    nans = Counter(
        bits
        for case in cases
        for each in case.kernel.instructions
        for operand in each.operands
        if isinstance(operand, Const) and operand.type.scalar == HALF
        for bits in operand.elements
        if bits != "poison" and bits & 0x7FFF > 0x7C00
    )
    assert nans.most_common(1)[0][0] == 0x7E00
    assert {bits & 0x8200 for bits in nans} == {0, 0x200, 0x8000, 0x8200}


def source(kernel, operand):
    return kernel.definitions.get(operand.name) if isinstance(operand, Ref) else None


def test_a_widened_half_is_negated_both_ways(cases):
    spellings = Counter()
    for case in cases:
        for each in case.kernel.instructions:
            if each.op.name in ("fneg", "fsub"):
                *zero, last = each.operands
                inner = source(case.kernel, last)
                widened = inner and inner.op.name == "fpext" and inner.operands[0].type.scalar == HALF
                negates = all(isinstance(z, Const) and set(z.elements) == {z.type.format.sign} for z in zero)
                spellings[each.op.name] += bool(widened and negates)
    assert min(spellings["fneg"], spellings["fsub"]) >= 5


def test_operands_are_constant_per_lane_and_uniform(cases):
    def spread(kernel, operand):
        if isinstance(operand, Const):
            return "constant"
        if not (load := source(kernel, operand)):
            return "argument"
        if load.op.name != "load":
            return "computed"
        callees = {
            kernel.definitions[n].op.short_name for n in kernel.slice(load.uses) & kernel.definitions.keys()
        }
        return "lane" if "workitem.id.x" in callees else "group"

    spreads = Counter(
        spread(case.kernel, operand)
        for case in cases
        for each in case.kernel.instructions
        if each.op.name in ("fadd", "fmul")
        for operand in each.operands
    )
    for kind in ("constant", "argument", "group", "lane", "computed"):
        assert spreads[kind] > 0.005 * spreads.total(), kind
