import json
import shutil

import pytest

from fuzzer.shipped import CORPUS
from tests.released.surface import FILES

MISCOMPILE, DIVERGENCE, PASS = (
    CORPUS / f"{name}.ll" for name in ("zero-minus-x-times-y", "negated-product-nan", "round-small-negative")
)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ([PASS], 0),
        ([PASS, DIVERGENCE], 1),
        ([DIVERGENCE, "--fail-on", "miscompile"], 0),
        ([MISCOMPILE, "missing.ll"], 1),
        ([PASS, "missing.ll"], 2),
    ],
)
def test_check_status(fuzz, arguments, status):
    assert fuzz("check", *arguments).returncode == status


def test_check_shows_bits_and_values(fuzz):
    lines = [" ".join(line.split()) for line in fuzz("check", MISCOMPILE).stdout.splitlines()]
    assert lines[0].endswith("miscompile (zero-sign)")
    assert "not run on hardware" in lines[1]
    for wanted in (
        "i32 %w1 0x3f800000 (+1.0)",
        "reference 0x00000000 (+0.0)",
        "O2 0x80000000 (-0.0) <- wrong",
    ):
        assert wanted in lines


def test_check_json(fuzz):
    result = fuzz(
        "check", "--json", CORPUS / "negated-widened-half.ll", "--arg", "h=0x7e00", "--target", "gfx942"
    )
    wanted = {
        "function": "negate_widened",
        "verdict": "pass",
        "kind": None,
        "target": "gfx942",
        "toolchain": "llvmlite",
        "device": "emulator",
        "inputs_tried": 1,
        "unjudged": 0,
        "expected": ["0xffc00000"],
        "outputs": {"O0": ["0xffc00000"], "O2": ["0xffc00000"]},
    }
    assert json.loads(result.stdout).items() >= wanted.items()


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (None, [], "No such file"),
        ("Dear maintainers,", [], "line 1: this is not LLVM IR"),
        ("declare void @f()", [], "no function"),
        ("\n; RUN-LAUNCH: many\n" + PASS.read_text(), [], "line 2: RUN-LAUNCH"),
        ("define void @f() {\n  br label %l\nl:\n  br label %l\n}", [], "line 4: @f is still running"),
        (PASS.read_text(), ["--target", "gfx9000"], "unknown target 'gfx9000'"),
        (PASS.read_text(), ["--levels", "O7"], "unknown level 'O7'"),
        (PASS.read_text(), ["--arg", "z=1"], "no such parameter"),
    ],
)
def test_bad_input_is_one_message(fuzz, tmp_path, text, options, cause):
    if text:
        (tmp_path / "case.ll").write_text(text)
    result = fuzz("check", tmp_path / "case.ll", *options)
    assert (result.returncode, result.stdout) == (2, "")
    (message,) = result.stderr.splitlines()
    assert cause in message


def test_names_are_shown_as_text(fuzz, tmp_path):
    (tmp_path / "[red].ll").write_text('define i8 @"[bold]\\1B[2J"(i8 %a) {\n  ret i8 %a\n}')
    assert "[red].ll @[bold]\\x1b[2J: " in fuzz("check", tmp_path).stdout


def test_known_excuses_the_same_bug_but_not_another_beside_it(fuzz, tmp_path):
    known = tmp_path / "known"
    known.mkdir()
    shutil.copy(MISCOMPILE, known)
    kernel = """define amdgpu_kernel void @k(ptr %o, ptr %p, half %a, half %b) {{
      %d = fsub half 0.0, %a
      %m = fmul half %b, %d
      store half %m, ptr %o
      {}
      ret void
    }}"""
    (tmp_path / "same.ll").write_text(kernel.format(""))
    second = "%r = call float @llvm.amdgcn.rcp(float 0x47E0000000000000)\nstore float %r, ptr %p"
    (tmp_path / "more.ll").write_text(kernel.format(second))
    same, more = (
        fuzz("check", tmp_path / name, "--known", known, "--arg=a=0", "--arg=b=2", "--json")
        for name in ("same.ll", "more.ll")
    )
    assert (same.returncode, json.loads(same.stdout)["known"]) == (0, True)
    assert (more.returncode, json.loads(more.stdout)["known"]) == (1, False)


def test_reduce_writes_a_case_that_replays_by_itself(fuzz, tmp_path):
    shutil.copy(MISCOMPILE, tmp_path / "case.ll")
    assert fuzz("reduce", "case.ll", "--target", "gfx90a", "--levels", "O2", cwd=tmp_path).returncode == 0
    assert "fuzz check case.reduced.ll" in (tmp_path / "case.reduced.NOTES.md").read_text()
    replay = json.loads(fuzz("check", "--json", tmp_path / "case.reduced.ll").stdout)
    assert (replay["kind"], replay["target"], list(replay["outputs"])) == ("zero-sign", "gfx90a", ["O2"])


def test_reduce_refuses_a_pass_and_never_overwrites_its_input(fuzz, tmp_path):
    refused = fuzz("reduce", PASS, "-o", tmp_path / "out.ll")
    assert (refused.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "no finding" in refused.stderr
    case = shutil.copy(MISCOMPILE, tmp_path / "case.ll")
    assert fuzz("reduce", case, "-o", case).returncode == 2
    assert case.read_text() == MISCOMPILE.read_text()


def test_generate_is_a_function_of_the_seed(fuzz):
    first, again, other = (fuzz("generate", "--seed", seed).stdout for seed in (5, 5, 6))
    assert first == again != other


PARTLY = """; RUN-ARG: x = -1, -2, -3, nan
define float @f(float %x) {
  %e = call float @llvm.pow.f32(float %x, float %x)
  %c = fcmp uno float %x, 0.0
  %r = select i1 %c, float 0.0, float %e
  ret float %r
}"""


@pytest.mark.parametrize(
    ("flags", "status", "shown"),
    [
        ([], 2, "only 1 of 4 results (25%) are judged, and --min-judged asks for 50%"),
        (["--min-judged", "0.25"], 0, "@f: pass, 25% of 4 results judged\n"),
        (["--min-judged", "26%"], 2, "@f: unsupported"),
        (["--min-judged", "50"], 2, "is not a share from 0 to 1"),
        (["--case-timeout", "0.0001"], 2, "which is its --case-timeout"),
    ],
)
def test_a_pass_shows_its_share(fuzz, tmp_path, flags, status, shown):
    (tmp_path / "case.ll").write_text(PARTLY)
    result = fuzz("check", tmp_path, *flags)
    assert (result.returncode, shown in result.stdout + result.stderr) == (status, True)


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_workers_change_neither_the_output_nor_its_order(fuzz, tmp_path, form):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "empty").mkdir()
    one, three = (
        fuzz("check", *form, "--jobs", jobs, ".", "empty", "absent.ll", cwd=tmp_path) for jobs in (1, 3)
    )
    assert (one.returncode, one.stdout, one.stderr) == (three.returncode, three.stdout, three.stderr)
    assert one.returncode == 1 and all(name in one.stdout + one.stderr for name in FILES)


def test_a_bad_option_is_one_message_from_any_number_of_workers(fuzz):
    result = fuzz("check", "--jobs", 2, "--target", "gfx1", "a.ll", "b.ll")
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
