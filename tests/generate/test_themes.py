"""The themes, on every target, and the profile that keeps to what front ends emit."""

import re
from dataclasses import replace
from itertools import count, islice
from random import Random

import numpy as np
import pytest

from fuzzer import api
from fuzzer.errors import InputError
from fuzzer.generate import generate
from fuzzer.generate.calls import CALLS, drawn_as
from fuzzer.generate.kernel import is_sifted
from fuzzer.generate.themes import THEMES, draw_themes
from fuzzer.ir.builder import Builder
from fuzzer.ir.builtins import is_pure
from fuzzer.ir.case import print_case
from fuzzer.ir.data import from_bytes
from fuzzer.ir.lower.named import find_named
from fuzzer.ir.model import Const, name_of, splat
from fuzzer.ir.printer import print_module
from fuzzer.ir.types import FLOAT, I32
from fuzzer.ir.verify import verify
from fuzzer.judge import Bench, Options, Verdict, judge
from fuzzer.loading import read_cases
from fuzzer.oracle import interpret
from fuzzer.oracle.lanes import UNSAFE
from fuzzer.targets import TARGETS

FIVE = list(TARGETS)[:5]


def seeds_of(theme, number):
    def themes(seed):
        return [each.name for each in draw_themes(Random(f"themes {seed}"), frozenset())]

    return list(islice((seed for seed in count() if themes(seed) == [theme] and not is_sifted(seed)), number))


@pytest.fixture(scope="module")
def setups():
    with Bench(Options(device="emulator")) as bench:
        setup = bench.setup()
        yield {name: replace(setup, target=TARGETS[name]) for name in FIVE}


@pytest.mark.parametrize("theme", [each.name for each in THEMES])
def test_a_themes_cases_are_valid_defined_and_mostly_judged(setups, theme):
    judged = specified = 0
    for setup, seed in zip(setups.values(), seeds_of(theme, len(setups)), strict=True):
        case = setup.generate(seed)[1]
        verify(case.kernel)
        judgement = judge(case, setup)
        assert not judgement.obstacle or judgement.obstacle[0] is not Verdict.UNDEFINED
        judged, specified = judged + judgement.judged, specified + judgement.specified
    assert judged > 0.75 * specified > 0


@pytest.mark.parametrize("theme", [each.name for each in THEMES])
def test_a_themes_case_survives_its_file(setup, theme):
    case = setup.generate(*seeds_of(theme, 1))[1]
    (again,) = read_cases(print_case(case, setup.target)).values()
    assert print_module(again.kernel, setup.target).count("\n") == print_module(
        case.kernel, setup.target
    ).count("\n")
    first, second = (interpret(each.kernel, each.launch).buffers["out"] for each in (case, again))
    assert np.array_equal(first, second)


MARKS = {
    "chains": ("fneg nnan", "ninf nsz", "contract", "ieee,preserve-sign|preserve-sign,ieee"),
    "lone operations": (r"<5 x ", r"<6 x ", r"<16 x ", r"with\.overflow", "preserve-sign"),
    "integers": (r"to i24\b", r"mul .*i32"),
    "instructions": (r"amdgcn\.[su]dot", r"vector\.reduce", r"amdgcn\.perm"),
    "functions": (r"llvm\.exp", r"amdgcn\.rsq"),
    "fast math": ("reassoc", "arcp", "afn", "!fpmath"),
    "small floats": (r"cvt\.pk\.f32\.fp8", r"cvt\.scalef32\..*fp4"),
    "matrices": (r"(%\w+) = .*amdgcn\.mfma[\s\S]*amdgcn\.mfma.*\1, i32", r"amdgcn\.fdot2"),
    "facts": (r"llvm\.assume", "!range", r"range\(", r"nofpclass\(", "noundef"),
    "lanes": ("reqd_work_group_size", r"workitem\.id\.y", r"update\.dpp", "ballot", r"wave\.reduce"),
    "vectors": (r"<16 x i8>", r"bitcast <\d x i1>", r"to <\d x i1>"),
    "fixed point": (r"llvm\.smax", r"zext i1 ", r"shl .*i64 .*, 32"),
    "calls": (r"call .*bfloat.* @helper", r"call .*i8.* @helper"),
    "memory": (
        "alloca",
        "atomicrmw",
        "cmpxchg",
        r"addrspace\(7\)",
        r"buffer\.load",
        r"s\.barrier",
        "memmove",
    ),
}


@pytest.mark.parametrize("theme", THEMES, ids=lambda each: each.name)
def test_a_theme_gives_what_it_is_for(setup, theme):
    text = "".join(
        print_module(setup.generate(seed)[1].kernel, setup.target) for seed in seeds_of(theme.name, 30)
    )
    assert [mark for mark in MARKS[theme.name] if not re.search(mark, text)] == []


def test_a_target_gets_only_its_own_matrix_instructions(setups):
    for name, own, other in (("gfx942", "mfma", "wmma"), ("gfx1201", "wmma", "mfma")):
        kernels = [setups[name].generate(seed)[1].kernel for seed in seeds_of("matrices", 4)]
        callees = " ".join(each.callee for kernel in kernels for each in kernel.instructions)
        assert own in callees and other not in callees


def test_matrix_instructions_often_read_a_sign_operation_that_reaches_some_elements(setups):
    kernels = [setups["gfx1201"].generate(seed)[1].kernel for seed in seeds_of("matrices", 20)]
    makers = []
    for kernel in kernels:
        ops = {each.name: each.op.name for each in kernel.instructions}
        reads = (
            operand for each in kernel.instructions if "wmma" in each.callee for operand in each.operands
        )
        makers += [ops.get(name_of(each)) for each in reads if each.type.is_float]
    assert sum(each in ("bitcast", "shufflevector") for each in makers) > 0.25 * len(makers) > 10


def test_inputs_keep_what_is_promised_of_them(setup):
    promised = 0
    for seed in seeds_of("facts", 8):
        case = setup.generate(seed)[1]
        expectation = interpret(case.kernel, case.launch)
        assert "llvm.assume" not in expectation.doubted
        for each in (*case.kernel.params, *case.kernel.blocks[0].instructions):
            for node in expectation.values.get(each.name, ()) if any(each.promises) else ():
                assert not node.value.tainted(UNSAFE).any()
                promised += 1
    assert promised > 20


def test_a_call_of_the_users_is_known_by_its_row():
    b = Builder()
    b.emit("opaque", FLOAT, splat(FLOAT, 0), callee="llvm.amdgcn.exp2.f32")
    b.emit("opaque", I32, splat(I32, 0), callee="llvm.amdgcn.exp2.f32")
    assert list(map(drawn_as, b.body)) == [CALLS["llvm.amdgcn.exp2"], None]


def test_the_shipped_profile_leaves_out_what_no_front_end_emits():
    def offences(case):
        text, types = print_module(case.kernel, TARGETS["gfx950"]), case.element_types
        found = set(
            re.findall(r'amdgpu-ieee|dx10|"denormal-fp-math"|<3 x|legacy|addrspace\(7\)|\bi24\b', text)
        )
        columns = [(types[a.name], from_bytes(a.data, types[a.name])) for a in case.launch.arguments]
        operands = (operand for each in case.kernel.instructions for operand in each.operands)
        columns += [
            (each.type.scalar, np.array([x for x in each.elements if isinstance(x, int)], np.uint64))
            for each in operands
            if isinstance(each, Const)
        ]
        return found | {"sNaN" for type, bits in columns if type.is_float and type.format.is_snan(bits).any()}

    found = {}
    for profile in ("all", "shipped"):
        with Bench(Options(device="emulator", profile=profile)) as bench:
            setup = bench.setup()
            cases = [
                setup.generate(seed)
                for seed in (*range(50), seeds_of("integers", 20)[-1], *seeds_of("memory", 4))
            ]
        found[profile] = set().union(*(offences(case) for _, case in cases if case.kernel.name == "kernel"))
    assert len(found["all"]) == 8, found["all"]
    assert not found["shipped"]
    assert cases[1][0] == "fuzz generate --seed 1 --profile shipped"


def test_a_profile_that_does_not_exist_is_refused():
    with pytest.raises(InputError, match="--profile is all or shipped, not 'hip'"):
        api.Options(profile="hip")


def test_old_releases_get_nothing_that_they_lack(setup):
    without = frozenset(f"LLVM {release}" for release in range(17, 23))
    seeds = [seed for theme in THEMES for seed in seeds_of(theme.name, 4)]
    text = "".join(print_module(generate(seed, without=without).kernel, setup.target) for seed in seeds)
    assert not re.search(r"scalef32|mfma|nofpclass|range\(|addrspace\(7\)|wave\.reduce", text)


def test_the_parser_reads_every_call_that_is_generated():
    assert [name for name in CALLS if not (find_named(name) or is_pure(name, []))] == []


def test_no_divisor_comes_from_other_lanes_or_from_memory():
    case = generate(1975, target=TARGETS["gfx1201"])
    assert "urem" in {each.op.name for each in case.kernel.instructions}
    assert interpret(case.kernel, case.launch, target=TARGETS["gfx1201"]).stores


def test_a_kernel_with_a_vector_of_32_registers_gets_no_limit_on_them():
    kernel = generate(1199, target=TARGETS["gfx90a"]).kernel
    assert any(each.type.kind == "vector" and each.type.width == 1024 for each in kernel.instructions)
    assert "amdgpu-num-sgpr" not in kernel.attributes
