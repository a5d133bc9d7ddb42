"""Short chains, and choosing among them by what the middle end makes of each."""

import re
from dataclasses import replace
from itertools import count, islice
from random import Random

import numpy as np
import pytest

from fuzzer.errors import CompilerCrash
from fuzzer.generate import generate
from fuzzer.generate.frame import Frame
from fuzzer.generate.kernel import is_sifted
from fuzzer.generate.profile import Spacing, draw_profile
from fuzzer.generate.sifting import Link, emit_chain, sift
from fuzzer.ir.case import print_case
from fuzzer.ir.model import Instruction, Ref, splat
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import FLOAT
from fuzzer.ir.verify import verify
from fuzzer.judge import Bench, Options, Verdict, judge
from fuzzer.oracle import interpret
from fuzzer.targets import TARGETS
from fuzzer.toolchains import LEVELS
from fuzzer.triage.draft import stores

SEEDS = list(islice(filter(is_sifted, count(1)), 3))
PREVIOUS = Ref("previous", FLOAT)
NEGATE, ABSOLUTE, ROOT, TIMES_ONE, FLOOR = range(5)


def frame_of(setup, **modes):
    return Frame(replace(draw_profile(Random(0), frozenset(), Spacing()), attributes=modes), setup.target)


def links_in(frame):
    one = splat(FLOAT, FLOAT.format.one)
    codes = ("fneg",), ("llvm.fabs",), ("llvm.sqrt",), ("fmul", one), ("llvm.floor",)
    start = frame.input(FLOAT, "lane", 0).value
    return [
        Link((Instruction(f"link{number}", OPS[name], FLOAT, (PREVIOUS, *others)),), start)
        for number, (name, *others) in enumerate(codes)
    ]


def sifted(setup, middle_end=None, most=1000):
    frame = frame_of(setup)
    return sift(Random(0), links_in(frame), frame, middle_end or setup.middle_end, most)


def test_only_what_the_middle_end_rewrites_is_chosen(setup):
    chains = sifted(setup)
    assert {(TIMES_ONE,), (NEGATE, NEGATE), (NEGATE, ABSOLUTE), (FLOOR, FLOOR)} <= set(chains)
    assert {(NEGATE,), (ABSOLUTE, NEGATE), (NEGATE, ROOT), (ROOT, FLOOR)}.isdisjoint(chains)


def test_a_chain_is_chosen_for_its_last_link_alone(setup):
    chains = set(sifted(setup))
    assert max(map(len, chains)) == 4
    assert not any(each[:end] in chains for each in chains for end in range(1, len(each)))


def test_each_rewrite_has_a_turn_before_any_has_two(setup):
    first = sifted(setup, most=4)
    assert len({each[-2:] for each in first}) == 4 < len(sifted(setup)) / 4


def test_the_middle_end_is_told_the_kernels_modes(setup):
    def is_told(**modes):
        frame, given = frame_of(setup, **modes), []

        def optimize(ir):
            given.append(ir)
            return setup.middle_end.optimize(ir)

        sift(Random(0), links_in(frame), frame, setup.middle_end._replace(optimize=optimize), 1)
        return all("preserve-sign" in each for each in given)

    assert is_told(**{"denormal-fp-math": "preserve-sign,preserve-sign"}) and not is_told()


def test_a_chain_that_crashes_the_middle_end_is_chosen_and_costs_no_other(setup):
    def optimize(ir):
        if re.search(r"%(c\d+)\.0\.link2 = .*\n%\1\.1\.link4 = ", ir):
            raise CompilerCrash("planted")
        return setup.middle_end.optimize(ir)

    chains = sifted(setup, setup.middle_end._replace(optimize=optimize))
    assert {(ROOT, FLOOR), (NEGATE, NEGATE), (FLOOR, FLOOR)} <= set(chains)


def test_a_chain_is_emitted_link_by_link(setup):
    frame = frame_of(setup)
    links = links_in(frame)
    result = emit_chain(frame, [links[ABSOLUTE], links[NEGATE], links[NEGATE]])
    assert [each.op.short_name for each in frame.body] == ["fabs", "fneg", "fneg"]
    assert [each.operands[0] for each in frame.body] == [links[0].start, *(e.ref for e in frame.body[:2])]
    assert result == frame.body[-1].ref


@pytest.mark.parametrize(("seed", "target"), list(zip(SEEDS, ("gfx950", "gfx1201", "gfx90a"), strict=True)))
def test_a_sifted_case_is_valid_defined_and_the_same_each_time(setup, seed, target):
    setup = replace(setup, target=TARGETS[target])
    (_, case), (_, again) = setup.generate(seed), setup.generate(seed)
    verify(case.kernel)
    assert print_case(case, setup.target) == print_case(again, setup.target)
    assert len(stores(case.kernel)) > 90
    judgement = judge(case, setup)
    assert judgement.verdict is not Verdict.UNDEFINED and judgement.judged_share > 0.75


def test_without_a_middle_end_the_seed_gives_an_ordinary_case(setup):
    unoptimised = replace(setup, levels=(LEVELS["O0"],)).generate(SEEDS[0])[1]
    cases = unoptimised, generate(SEEDS[0], without=setup.lacks)
    assert len(stores(unoptimised.kernel)) < 90
    assert np.array_equal(*(interpret(each.kernel, each.launch).buffers["out"] for each in cases))


def test_the_time_of_the_middle_end_counts_as_compiling(setup):
    setup = replace(setup, cpu_seconds={})
    before = setup.toolchain.cpu_seconds
    with setup.timed("generate"):
        setup.generate(SEEDS[0])
    assert setup.cpu_seconds["compile"] >= setup.toolchain.cpu_seconds - before > 0
    assert setup.cpu_seconds["generate"] > 0


def test_the_origin_names_the_options_that_a_sifted_case_depends_on():
    with Bench(Options(device="emulator", opt_args=("-instcombine-max-num-phis=1",))) as bench:
        origin, _ = bench.setup().generate(SEEDS[0])
    assert origin == f"fuzz generate --seed {SEEDS[0]} --opt-arg=-instcombine-max-num-phis=1"
