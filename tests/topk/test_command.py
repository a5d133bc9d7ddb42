"""`fuzz kernels`, as a user runs it."""

import json
import shutil

import pytest

from fuzzer import api, shipped
from fuzzer.topk.catalogue import KERNELS
from tests.command import run_fuzz
from tests.support import verdicts_on


def fuzz(*arguments):
    return run_fuzz("kernels", *arguments)


def test_json_has_a_line_for_each_kernel():
    result = fuzz(
        "*-i8", "a-ordinal-i8-l", "--json", "--target", "gfx90a", "--device", "emulator", "--jobs", 2
    )
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == 0
    assert [each["name"] for each in lines] == [
        "a-ordinal-i8-largest",
        "a-ordinal-i8-largest-vector",
        "b-code-i8",
    ]
    wanted = {"verdict": "pass", "kind": None, "target": "gfx90a", "device": "emulator", "inputs_tried": 288}
    for each in lines:
        assert (
            each.items() >= wanted.items() and {"function", "message", "toolchain", "unjudged"} < each.keys()
        )


@pytest.mark.skipif(not shutil.which("llc-16"), reason="needs LLVM 16")
def test_a_finding_gives_status_1_and_a_case_that_shows_it(tmp_path):
    """At O0, LLVM 16 reloads spilled registers before it restores EXEC."""
    arguments = "e-gather-negf", "--toolchain", "llvm-16", "--target", "gfx90a", "--device", "emulator"
    found = fuzz(*arguments, "--out", tmp_path)
    assert found.returncode == 1
    assert "e-gather-negf: miscompile (value)" in found.stdout and "broken law: at O0" in found.stdout
    (case,) = tmp_path.rglob("*.ll")
    assert [each.verdict for each in verdicts_on(case, api.Options(device="emulator"))] == ["miscompile"]


def test_list_and_write(tmp_path):
    assert [line.split()[0] for line in fuzz("--list").stdout.splitlines()] == list(KERNELS)
    assert fuzz("d-code", "--write", tmp_path / "new").returncode == 0
    (written,) = (tmp_path / "new").iterdir()
    assert written.read_text() == (shipped.KERNELS / "d-code.ll").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["b-code-i8", "nothing"], "no kernel matches 'nothing'"), (["--target", "gfx1"], "unknown target")],
)
def test_bad_input_is_one_message(arguments, message):
    result = fuzz(*arguments)
    assert (result.returncode, result.stdout) == (2, "") and message in result.stderr


def test_workers_sweep_the_wide_codecs_with_progress():
    options, span, progress = api.Options(device="emulator"), range(0xFF780000, 0xFF880000), []
    plan = api.KernelPlan(("b-code-f32", "b-code-i8"), options, jobs=2, exhaustive=True, patterns=span)
    results = [each.as_json() for each in api.check_kernels(plan, lambda *step: progress.append(step))]
    assert [(each["verdict"], each["swept"]) for each in results] == [("pass", len(span)), ("pass", 0)]
    assert progress == [("b-code-f32", done, len(span)) for done in range(0, len(span), 1 << 18)]
