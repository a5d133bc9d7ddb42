import json

import pytest

from fuzzer import api
from fuzzer.errors import InputError
from tests.compare.planted import TWO_STORES, break_first, flip_nan

NOTES = "# Notes\n\n<!-- findings -->\nstale\n<!-- /findings -->\n\nMore prose.\n"


@pytest.fixture
def write(tmp_path, plant):
    def run(findings, notes=NOTES, **toolchains):
        plant(**toolchains)
        (tmp_path / "NOTES.md").write_text(notes)
        for name, record in findings.items():
            (folder := tmp_path / "found" / name).mkdir(parents=True, exist_ok=True)
            (folder / "reduced.ll").write_text(f"; RUN-TOOLCHAIN: elsewhere\n{TWO_STORES}")
            (folder / "finding.json").write_text(json.dumps({"verdict": "miscompile", **record}))
        options = api.Options(device="emulator")
        api.write_ledger(tmp_path / "found", tmp_path / "NOTES.md", list(toolchains), options)
        return (tmp_path / "NOTES.md").read_text()

    return run


def test_a_row_for_each_finding_and_a_column_for_each_toolchain(write):
    def before_gfx950(assembly, level):
        if "gfx950" in assembly:
            raise InputError("this toolchain does not know the target gfx950")
        return flip_nan(("O2",))(assembly, level)

    findings = {
        "a": {"verdict": "divergence", "title": "Odd `fmul`"},
        "b": {"title": "A title", "summary": "A summary"},
    }
    toolchains = {"old": before_gfx950, "bad": break_first(), "good": None}
    table = """
| Finding | Summary | old 1.0 | bad 1.0 | good 1.0 |
| --- | --- | --- | --- | --- |
| [b](found/b/) | A summary | divergence on gfx942 | miscompile | pass |
| [a](found/a/) | Odd `fmul` | divergence on gfx942 | miscompile | pass |
"""
    written = write(findings, **toolchains)
    assert written == NOTES.replace("stale", table)
    assert write(findings, written, **toolchains) == written


def test_an_nvidia_finding_is_listed_as_it_was_found(write, tmp_path):
    (folder := tmp_path / "found" / "n").mkdir(parents=True)
    (folder / "reduced.ll").write_text('define float @f(float %x) "target-cpu"="sm_90" {\n ret float %x\n}')
    record = {"verdict": "crash", "title": "T", "target": "sm_90", "toolchain_version": "LLVM 1"}
    (folder / "finding.json").write_text(json.dumps(record))
    lines = write({"a": {"title": "t"}}, good=None).splitlines()
    assert {"| [a](found/a/) | t | pass |", "| [n](found/n/) | T | crash | sm\\_90 | LLVM 1 |"} <= set(lines)


def test_text_stays_text(write):
    written = write({"a (b) [c]": {"title": "x | `y|z`\n<!-- /findings -->\n*[l](u)*"}}, good=None)
    link, title = r"[a (b) \[c\]](found/a%20%28b%29%20%5Bc%5D/)", r"x \| \`y\|z\` \<!-- /findings --\>"
    assert rf"| {link} | {title} \*\[l\](u)\* | pass |" in written.splitlines()


@pytest.mark.parametrize(
    ("findings", "notes", "message"),
    [
        ({"a": {"title": "t"}}, "# No markers\n", "needs one line"),
        ({"a": {"title": "t"}}, NOTES * 2, "needs one line"),
        ({"a": {}}, NOTES, "not a finding's record"),
        ({}, NOTES, "no folder of a finding"),
    ],
)
def test_bad_input_leaves_the_notes_alone(write, tmp_path, findings, notes, message):
    with pytest.raises(InputError, match=message):
        write(findings, notes, good=None)
    assert (tmp_path / "NOTES.md").read_text() == notes
