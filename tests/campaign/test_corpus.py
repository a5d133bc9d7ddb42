"""A folder of anyone's IR as a corpus, its mutants, and what a campaign reaches in the compiler."""

import shutil
from pathlib import Path

import pytest

from fuzzer import shipped
from fuzzer.campaign.corpus import Corpus
from fuzzer.campaign.coverage import Point, traced
from fuzzer.errors import InputError
from fuzzer.generate import mutate, vary
from fuzzer.ir.printer import print_module
from fuzzer.ir.verify import verify
from fuzzer.judge import judge
from fuzzer.toolchains import LEVELS

DUMPS = Path(__file__).parents[1] / "frontends" / "dumps"
SCALED = """define float @{name}(float %x, half %h) {{
  %wide = fpext half %h to float
  %e = call float @llvm.amdgcn.exp2.f32(float %wide)
  %r = fmul float %e, {factor}
  ret float %r
}}
declare float @llvm.amdgcn.exp2.f32(float)
"""


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "mine" / "deep").mkdir(parents=True)
    (folder / "one.llir").write_text(SCALED.format(name="one", factor="13.0"))
    return folder.parent


def test_a_file_that_is_no_ir_is_passed_over_with_a_notice(folder):
    for name in ("a.ll", "z.ll"):
        (folder / name).write_text("define float @f( {")
    notices = []
    assert [each.path.name for each in Corpus(folder, 0, notices.append)] == ["one.llir"]
    assert [Path(each.partition(":")[0]).name for each in notices] == ["a.ll", "z.ll"]


def test_a_folder_with_nothing_but_such_files_is_an_error(tmp_path):
    (tmp_path / "a.ll").write_text("define float @f( {")
    with pytest.raises(InputError, match=r"a\.ll: "):
        Corpus(tmp_path, 0)


def test_mutants_hold_the_users_expressions_and_others_near_them(folder, setup):
    kernel = mutate(*Corpus(folder, 0).mutant(3)).kernel
    verify(kernel)
    text = print_module(kernel, setup.target)
    assert text.count("call float @llvm.amdgcn.exp2.f32") > 8 and "13.0" in text
    assert len({each.op for each in kernel.instructions}) > 15


def test_the_shipped_corpus_is_not_mutated():
    corpus = Corpus(shipped.CORPUS, 0)
    assert len(list(corpus)) > 20 and corpus.mutant(1) is corpus.variant(1) is None


def test_a_variant_of_a_real_kernel_differs_and_keeps_its_addresses(tmp_path, setup):
    shutil.copy(DUMPS / "triton-softmax.llir", tmp_path)
    parent = next(iter(Corpus(tmp_path, 0))).case
    variants = [vary(parent, seed) for seed in range(12)]
    assert len({print_module(each.kernel, setup.target) for each in (parent, *variants)}) > 10

    def addressing(kernel):
        names = kernel.slice(each.name for each in kernel.instructions if each.type.kind == "ptr")
        return [each for each in kernel.instructions if each.name in names]

    for each in variants:
        verify(each.kernel)
        assert addressing(each.kernel) == addressing(parent.kernel)
    assert any(judge(each, setup).verdict.is_judged for each in variants[:3])


def test_a_campaign_takes_turns_between_a_corpus_its_mutants_and_fresh_cases(run, folder):
    counts = run(corpus=folder, cases=6).as_json()["cases_by_source"]
    assert counts == {"corpus": 1, "mutant": 3, "fresh": 2, "pending": 0}


def test_a_trace_names_the_patterns_and_combines_of_its_own_code(setup):
    def reached(body):
        ir = f"define float @f(float %x, float %y) {{\n{body}\nret float %r\n}}"
        return traced(setup.toolchain, ir, setup.target, LEVELS["O2"])

    sum_, product = reached("%r = fadd float %x, %y"), reached("%r = fmul float %x, 2.0")
    assert Point("combines", "fmul", "fadd f32") in product - sum_
    assert "fadd" in {each.family for each in sum_ if each.sort == "patterns"}


def test_a_campaign_reports_its_coverage_only_when_asked(run):
    assert not run(corpus=None).as_json()["compiler_coverage"]
    summary = run(corpus=None, coverage=True).as_json()
    coverage = summary["compiler_coverage"]
    assert coverage["patterns"]["store"] and summary["cpu_seconds"]["trace"] > 0
    assert summary["features"] == sum(sum(families.values()) for families in coverage.values())
