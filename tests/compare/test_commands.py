"""The real commands, on real toolchains."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fuzzer import api, shipped
from fuzzer.compare.referee import shared_case
from fuzzer.compare.replay import shipped_files
from fuzzer.judge import Bench
from fuzzer.targets import find_target

SAME = ("regress", "--old", "llvmlite", "--new", "llvmlite")
M092 = shipped.CORPUS / "select-ordered-ne-constant.ll"


def needs(*releases):
    missing = [each for each in releases if not shutil.which(f"llc-{each}")]
    return pytest.mark.skipif(bool(missing), reason=f"no LLVM {missing}")


@needs(19, 22)
def test_from_19_to_22(fuzz, tmp_path):
    regressed = {
        "select-ordered-ne-constant",
        "half-pair-sign-from-doubles",
        "int-vector-or-lane-difference",
        "negated-product-nan",
    }
    files = [shipped.CORPUS / f"{n}.ll" for n in (*regressed, "select-as-abs-keeps-nan", "int-to-bfloat")]
    bump = ("--old", "llvm-19", "--new", "llvm-22", "--target", "gfx942")
    result = fuzz("regress", *bump, *files, "--json", "--junit", "reports/bump.xml")
    report = json.loads(result.stdout)
    names = {key: {Path(each["file"]).stem for each in report[key]} for key in ("regressed", "fixed")}
    assert (result.returncode, names) == (1, {"regressed": regressed, "fixed": {"select-as-abs-keeps-nan"}})
    assert [(each["old"], each["new"]) for each in report["still_failing"]] == [("miscompile", "miscompile")]
    assert ElementTree.parse(tmp_path / "reports/bump.xml").getroot().get("failures") == "4"


@needs(19)
def test_a_target_that_the_old_toolchain_lacks_compares_nothing(fuzz):
    result = fuzz("regress", "--old", "llvm-19", "--new", "llvmlite", M092)
    assert result.returncode == 2
    assert "nothing was compared" in result.stderr
    assert "gfx950" in result.stderr


@needs(16)
def test_fresh_cases_use_only_what_both_toolchains_have():
    options = api.Options(target="gfx90a")
    with Bench(replace(options, toolchain="llvm-16")) as first, Bench(options) as second:
        old, new = first.setup(), second.setup()

        def fits(*pair):
            kernels = (shared_case(seed, *pair).kernel for seed in range(12))
            return all(
                not any(each.op.name in old.toolchain.lacks for each in kernel.instructions)
                and old.toolchain.dialect.restricted(kernel).blocks == kernel.blocks
                for kernel in kernels
            )

        assert (fits(old, new), fits(new, old), fits(new, new)) == (True, True, False)


def test_the_same_toolchain_is_green_with_fresh_cases_too(fuzz):
    result = fuzz(*SAME, M092, "--budget", "0.1", "--jobs", "1", "--seed", "1", "--fail-on", "changed")
    assert result.returncode == 0
    assert f"still failing  miscompile   miscompile   {M092} @k" in result.stdout
    assert "fresh case" in result.stdout
    assert "waits, hazards and resources were checked" in result.stdout


def test_the_default_paths_are_the_shipped_cases():
    on_amd, on_nvidia = (set(shipped_files(find_target(name))) for name in ("gfx942", "sm_90"))
    findings = set(shipped.REPRODUCERS.glob("*/reduced.ll"))
    assert {M092, *shipped.KERNELS.glob("*.ll")} <= on_amd
    assert findings - on_amd == set(shipped.REPRODUCERS.glob("nvptx-*/reduced.ll"))
    assert findings <= on_nvidia


def test_an_error_leaves_no_earlier_report_behind(fuzz, tmp_path):
    (tmp_path / "bump.xml").write_text("<testsuites/>")
    result = fuzz(*SAME, "missing.ll", "--junit", "bump.xml")
    assert (result.returncode, result.stdout) == (2, "")
    assert not (tmp_path / "bump.xml").exists()


@needs(16)
def test_ledger(fuzz, tmp_path):
    (folder := tmp_path / "reproducers/m092").mkdir(parents=True)
    shutil.copy(M092, folder / "reduced.ll")
    (folder / "finding.json").write_text('{"verdict": "miscompile", "title": "A select"}')
    (tmp_path / "NOTES.md").write_text("<!-- findings -->\n<!-- /findings -->\n")
    assert fuzz("ledger", "--toolchain", "llvm-16", "--toolchain", "llvmlite").returncode == 0
    notes = (tmp_path / "NOTES.md").read_text()
    assert "| Finding | Summary | Pass | Verdict | LLVM 16, 22 |" in notes
    assert "| [m092](reproducers/m092/) | A select | amdgpu-isel | miscompile | 22 |" in notes


def test_a_named_file_that_neither_side_can_judge(fuzz, tmp_path):
    (tmp_path / "pow.ll").write_text(
        "; RUN-ARG: x = -1, -2, -3, nan\n"
        "define float @f(float %x) {\n %e = call float @llvm.pow.f32(float %x, float %x)\n"
        "%c = fcmp uno float %x, 0.0\n %r = select i1 %c, float 0.0, float %e\n ret float %r\n}"
    )
    (tmp_path / "asm.ll").write_text('define void @g() {\n call void asm "", ""()\n ret void\n}')
    result = fuzz(*SAME, M092, tmp_path, "--junit", "bump.xml")
    lines = result.stdout.splitlines()
    assert (result.returncode, lines[0]) == (2, "2 of 3 cases could not be judged by either toolchain")
    assert any(line.startswith(f"{lines[0]}; 1 case compared") for line in lines)
    assert any("only the default target" in line for line in lines)
    assert ElementTree.parse(tmp_path / "bump.xml").getroot().get("errors") == "2"
    assert fuzz(*SAME, M092, tmp_path / "pow.ll", "--min-judged", "1%").returncode == 0
