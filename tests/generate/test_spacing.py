"""Cases whose dependent instructions lie far apart, and what the compiler makes of them."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

from fuzzer.generate import generate
from fuzzer.generate.profile import draw_spacing
from fuzzer.ir.model import name_of
from fuzzer.ir.nvptx import LACKS
from fuzzer.ir.ops import CROSS_LANE, DIVISIONS
from fuzzer.ir.printer import print_module
from fuzzer.oracle import interpret
from fuzzer.targets import find_target
from fuzzer.toolchains import LEVELS, open_toolchain

SEEDS = [seed for seed in range(240) if draw_spacing(Random(f"spacing {seed}")).held]
SIGHTS = {
    "a wait that leaves loads in flight": r"vmcnt\([1-9]",
    "a wait at the start of a block": r"LBB.*\n\ts_waitcnt",
    "idle cycles before DPP": r"s_nop.*\n.*_dpp",
    "a call": "s_swappc",
    "a load in a loop": r"(?s)(\.LBB\w+):.*global_load.*branch\w* \1\n",
}


def test_their_code_has_waits_and_hazards():
    toolchain, target, seen = open_toolchain("llvmlite"), find_target("gfx942"), Counter()
    try:
        for seed in SEEDS:
            kernel = generate(seed, without=frozenset({"bfloat", "fptoui", "fptosi"}), target=target).kernel
            code = toolchain.compile(print_module(kernel, target), target, LEVELS["O2"])
            seen.update(name for name, pattern in SIGHTS.items() if re.search(pattern, code.assembly))
    finally:
        toolchain.close()
    assert seen.keys() == SIGHTS.keys()


def test_only_a_whole_wave_reads_other_lanes():
    """For NVIDIA's GPUs, the oracle refuses anything else."""
    cases = [generate(seed, without=LACKS, wave_size=32) for seed in SEEDS[:12]]
    cases = [case for case in cases if any(each.op in CROSS_LANE for each in case.kernel.instructions)]
    assert len(cases) > 3
    for case in cases:
        assert interpret(case.kernel, case.launch, target=find_target("sm_90")).stores


def test_no_divisor_comes_from_a_float():
    sources = set()
    for seed in (*range(120), 39088497366017):
        kernel = generate(seed, without=LACKS, wave_size=32).kernel
        for each in (each for each in kernel.instructions if each.op.name in DIVISIONS):
            names = kernel.slice([name_of(each.operands[1])])
            sources |= {source.type.is_float for source in kernel.defining(names)}
    assert sources == {False}


def test_loops_do_not_nest_until_the_oracle_gives_up(setup):
    """This seed draws little but loops for a condition."""
    target = find_target("sm_90")
    case = replace(setup, target=target).generate(992137447487)[1]
    assert interpret(case.kernel, case.launch, target=target).steps < 10_000
