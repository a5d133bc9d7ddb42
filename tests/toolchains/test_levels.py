import re
from dataclasses import replace

import pytest

from fuzzer.errors import CompilerCrash, InputError, Unsupported
from fuzzer.ir.types import HALF
from fuzzer.judge import Bench, Options, judge
from fuzzer.loading import load_cases
from fuzzer.targets import TARGETS
from fuzzer.toolchains import DEFAULT_LEVELS, LEVELS, find_levels
from fuzzer.toolchains.diagnostics import failure
from fuzzer.toolchains.global_isel import addition, refused
from fuzzer.triage.cause.blame import blame
from fuzzer.triage.cause.identify import identify
from fuzzer.triage.focus import Focus
from fuzzer.triage.writeup.finding import write_up
from tests.support import replacing, tampered
from tests.toolchains.installed import NEGATED

GFX90A = TARGETS["gfx90a"]
# SelectionDAG expands it. No GlobalISel so far has a rule for it.
WIDE_DIVISION = """define amdgpu_kernel void @k(ptr addrspace(1) %out, i256 %a, i256 %b) {
  %r = udiv i256 %a, %b
  store i256 %r, ptr addrspace(1) %out
  ret void
}
"""
PRODUCT = "define float @f(float %a, float %b) {\n  %r = fmul float %a, %b\n  ret float %r\n}\n"


@pytest.fixture(scope="module")
def setup():
    with Bench(Options(device="emulator")) as bench:
        yield bench.setup()


@pytest.fixture
def product(tmp_path):
    (path := tmp_path / "product.ll").write_text(PRODUCT)
    return load_cases(path)["f"]


def at(setup, *names):
    return replace(setup, levels=find_levels(names))


def test_levels_come_in_one_order_however_they_are_spelled():
    assert [each.name for each in find_levels(["o1-GISEL", "-O3", "O3"])] == ["O3", "O1-gisel"]
    assert find_levels([]) == DEFAULT_LEVELS == (LEVELS["O0"], LEVELS["O2"])
    with pytest.raises(InputError, match=r"unknown level 'O4'.*O3-gisel"):
        find_levels(["O4"])


def test_every_toolchain_compiles_at_every_level(each):
    for level in LEVELS.values():
        each.check_level(level, GFX90A)
        assert "s_endpgm" in each.compile(NEGATED, GFX90A, level).assembly


def test_neither_selector_does_the_work_of_the_other(each):
    with pytest.raises(Unsupported, match="GlobalISel: unable to legalize"):
        each.compile(WIDE_DIVISION, GFX90A, LEVELS["O0-gisel"])
    each.compile(NEGATED, GFX90A, LEVELS["O0-gisel"])
    assert "s_endpgm" in each.compile(WIDE_DIVISION, GFX90A, LEVELS["O0"]).assembly


def test_the_printed_command_has_the_level_and_the_selector(each):
    command = each.command("case.ll", GFX90A, LEVELS["O3-gisel"])
    assert all(word in command for word in ("O3", "-global-isel", "O3-gisel.s"))
    assert "global-isel" not in each.command("case.ll", GFX90A, LEVELS["O3"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (Options(target="sm_90"), "NVPTX has no GlobalISel"),
        (Options(llc_args=("-global-isel-abort=0",)), "cannot take -global-isel-abort=0"),
    ],
)
def test_a_level_that_cannot_be_had_is_an_error_up_front(setup, options, message):
    with Bench(replace(options, levels=("O2-gisel",))) as bench, pytest.raises(InputError, match=message):
        bench.setup(device=setup.device)


@pytest.mark.parametrize(
    ("said", "error", "message"),
    [
        ("unable to translate instruction: fadd (in function: k)", Unsupported, "instruction: fadd$"),
        ("unable to legalize instruction: %4:_(s32) = G_FPOWI %2:_(s16)", Unsupported, "G_FPOWI s32, s16$"),
        ("unable to map instruction: %4:_(s1) = G_PHI %2:_(s1), %bb.1", Unsupported, "G_PHI s1$"),
        ("cannot select: %9:sgpr(s16) = G_FNEG %8:sgpr (in function: k)", Unsupported, "G_FNEG s16$"),
        ("Cannot select: t9: f16 = fneg t8", CompilerCrash, "Cannot select"),
        ("instruction is not legal: %20:_(s64) = G_ADD %24:_, %17:_", CompilerCrash, "not legal"),
    ],
)
def test_a_refusal_is_not_a_crash(said, error, message):
    with pytest.raises(error, match=message):
        raise failure(f"LLVM ERROR: {said}\n", -6)


def test_the_probe_sees_the_code_of_every_toolchain(each):
    assert (
        "v_add_f16"
        in each.compile(
            each.dialect.print_module(addition(HALF), GFX90A), GFX90A, LEVELS["O0-gisel"]
        ).assembly
    )


def test_the_probe_names_no_more_than_is_refused():
    def compile(function):
        for each in function.instructions:
            shape = each.op.name, each.type.kind, each.type.scalar.text
            if each.op.name == "llvm.frexp" or shape == ("llvm.ldexp", "vector", "half"):
                raise Unsupported("refused")
            if shape[::2] == ("llvm.minimum", "double"):
                raise Unsupported("refused")
            if shape[::2] == ("llvm.maximum", "double"):
                raise CompilerCrash("a finding")
        return "the same code for half and bfloat"

    assert refused(compile, frozenset()) == {
        "bfloat",
        "llvm.frexp",
        "llvm.minimum double",
        "llvm.ldexp <half>",
    }


def test_generated_cases_stay_within_global_isel(setup):
    limited = at(setup, "O0", "O0-gisel")
    assert {"bfloat", "llvm.fptosi.sat"} <= limited.lacks - setup.lacks
    for seed in range(6):
        origin, case = limited.generate(seed)
        assert origin.endswith("--levels O0,O0-gisel")
        text = setup.toolchain.dialect.print_module(case.kernel, setup.target)
        assert "bfloat" not in text
        assert "llvm.fptosi.sat" not in text


def test_a_bug_that_needs_global_isel_is_another_bug(setup, product):
    def found(*wrong):
        planted = tampered(at(setup, "O2-gisel"), replacing("v_mul_f32", "v_add_f32", wrong))
        judgement = judge(product, planted)
        identified = identify(Focus.on(judgement, judgement.symptoms[0]))
        return write_up(identified.id, identified.reduced, "a test")

    own, shared = found("O2-gisel"), found("O2", "O2-gisel")
    assert own.id.startswith("miscompile-gisel-")
    assert "only with GlobalISel" in own.notes
    assert "RUN-LEVELS: O2-gisel" in own.case
    assert own.details["blame"]["selector"] == "GlobalISel"
    assert "gisel" not in shared.id
    assert "GlobalISel" not in shared.notes


def test_a_divergence_between_selectors_is_the_back_ends(setup, product):
    def swapped(assembly, level):
        return (
            re.sub(r"(v_mul_f32\w* \w+), (\w+), (\w+)", r"\1, \3, \2", assembly)
            if level == "O2"
            else assembly
        )

    judgement = judge(product, tampered(at(setup, "O2", "O2-gisel"), swapped))
    blamed = blame(Focus.on(judgement, judgement.symptoms[0]))
    assert (judgement.verdict, blamed.stage, blamed.needs_global_isel) == ("divergence", "back end", True)
