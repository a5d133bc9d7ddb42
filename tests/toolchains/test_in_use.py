"""Toolchains as the commands use them."""

import re
import shlex
from dataclasses import replace

import pytest
from click.testing import CliRunner

from fuzzer import api, shipped
from fuzzer.cli import fuzz
from fuzzer.errors import InputError
from fuzzer.judge import Bench, Options
from fuzzer.loading import load_cases
from fuzzer.toolchains.dialect import FEATURES
from fuzzer.triage.focus import Focus
from fuzzer.triage.writeup.finding import write_up
from tests.toolchains.installed import NEGATED, program, spec_of


def checked(tmp_path, text, *arguments, **options):
    (tmp_path / "case.ll").write_text(text)
    (result,) = api.check([tmp_path / "case.ll"], Options(device="emulator", **options), arguments=arguments)
    return result


@pytest.mark.parametrize("form", ["{}", "llvmlite:{}/llc", "triton:{}/llc"])
def test_a_file_cannot_choose_a_program_but_the_user_can(tmp_path, form):
    for tool in ("llc", "opt"):
        (tmp_path / tool).write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
        (tmp_path / tool).chmod(0o755)
    text = f"; RUN-TOOLCHAIN: {form.format(tmp_path)}\n{NEGATED}"
    result = checked(tmp_path, text, "h=1")
    assert result.bad_input and "pass --toolchain" in result.message
    assert checked(tmp_path, text, "h=1", toolchain="llvmlite").verdict == "pass"
    assert not (tmp_path / "ran").exists()
    with pytest.raises(InputError):
        checked(tmp_path, text, toolchain=form.format(tmp_path))
    assert (tmp_path / "ran").exists()


def test_a_file_selects_a_named_toolchain_and_its_own_target(tmp_path):
    text = f"; RUN-TOOLCHAIN: {spec_of('llvm-19')}\n" + NEGATED.replace("{", '"target-cpu"="gfx942" {')
    for options in ({}, {"toolchain": "llvm-19"}):
        record = checked(tmp_path, text, "h=1", **options).as_json()
        assert (record["verdict"], record["toolchain"], record["target"]) == ("pass", "llvm-19", "gfx942")


@pytest.mark.parametrize("target", ["", "gfx950"], ids=["default", "given"])
def test_a_campaign_does_not_start_on_a_target_that_the_toolchain_lacks(tmp_path, target):
    plan = api.Plan(tmp_path / "out", 0, 1, cases=1, options=Options(target, spec_of("llvm-19"), "emulator"))
    with pytest.raises(InputError, match="does not know the target 'gfx950'"):
        api.run_campaign(plan)
    assert not plan.out.exists()


def test_a_lacking_intrinsic_is_unsupported(tmp_path):
    (text,) = (each.example for each in FEATURES if "llvm.minimumnum" in each.ops)
    result = checked(tmp_path, text, toolchain=spec_of("llvm-19"), target="gfx942")
    assert (result.verdict, result.message) == ("unsupported", "this toolchain lacks llvm.minimumnum")


def test_an_origin_prints_that_very_case_for_that_llvm(tmp_path):
    with Bench(Options("gfx90a", spec_of("llvm-16"), "emulator")) as bench:
        setup = bench.setup()
        origin, case = setup.generate(0)
    text = CliRunner().invoke(fuzz, shlex.split(origin)[1:], catch_exceptions=False).stdout
    (tmp_path / "case.ll").write_text(text)
    (printed,) = load_cases(tmp_path / "case.ll").values()
    assert (printed.toolchain, printed.target) == ("llvm-16", "gfx90a")
    assert printed.kernel.blocks == case.kernel.blocks
    assert api.generate(0).partition("define")[2] != text.partition("define")[2]


def test_a_finding_records_its_workarounds_and_how_to_replay_it(tmp_path):
    for tool in ("llc", "opt"):
        (tmp_path / tool).symlink_to(program(f"{tool}-22"))
    extra = {"mattr": "+xnack", "llc_args": ("-enable-misched=0",), "opt_args": ("-unroll-threshold=9",)}
    options = replace(Options(toolchain=str(tmp_path), device="emulator"), **extra)
    file = tmp_path / "reduced.ll"
    (result,) = api.check([shipped.CORPUS / "zero-minus-x-times-y.ll"], options)
    focus = Focus.on(result.judgement, result.judgement.symptoms[0])
    finding = write_up("id", focus, "the corpus", str(file))
    result.judgement.setup.toolchain.close()
    record = finding.as_json()
    assert [record[key] for key in extra] == ["+xnack", ["-enable-misched=0"], ["-unroll-threshold=9"]]
    assert f"{tmp_path}/llc -O0 -mcpu=gfx950 -mattr=+xnack -enable-misched=0 " in finding.notes
    assert "-mattr=+xnack -unroll-threshold=9 " in finding.notes
    file.write_text(finding.case)
    (replay,) = (line for line in finding.notes.splitlines() if line.startswith("fuzz check"))
    output = CliRunner().invoke(fuzz, [*shlex.split(replay)[1:], "--json"], catch_exceptions=False).stdout
    assert '"verdict": "miscompile"' in output and '"llc_args": ["-enable-misched=0"]' in output


def test_a_workaround_that_crashes_any_kernel_is_no_finding(tmp_path):
    with pytest.raises(InputError, match="with --mattr=-dpp: the compiler was killed"):
        checked(tmp_path, NEGATED, toolchain=spec_of("llvm-22"), mattr="-dpp")


def test_triton_38_loses_the_sign_of_a_widened_nan(tmp_path):
    spec = spec_of("triton-3.8")
    result = checked(tmp_path, NEGATED, "h=0x7e00", toolchain=spec)
    assert (result.verdict, result.kind, result.blame.instruction) == (
        "divergence",
        "nan-sign",
        "v_fma_mix_f32",
    )
    assert [words[0] for words in result.as_json()["outputs"].values()] == ["0x7fc00000", "0xffc00000"]
    assert checked(tmp_path, NEGATED, toolchain=spec).judgement.case.inputs_tried == 65536
    assert (
        checked(tmp_path, NEGATED, "h=0x7e00", toolchain=spec, llc_args=("-global-isel",)).verdict == "pass"
    )


@pytest.mark.parametrize("fixed", ["triton-3.9", "llvmlite"])
def test_others_keep_it(tmp_path, fixed):
    assert checked(tmp_path, NEGATED, toolchain=spec_of(fixed)).verdict == "pass"


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"llc_args": ("-global-isel=0",)}, "only have a switch turned on"),
        ({"opt_args": ("-opt-bisect-limit=0",)}, "would ignore"),
    ],
)
def test_triton_39_refuses_what_it_would_ignore(tmp_path, extra, message):
    with pytest.raises(InputError, match=message):
        checked(tmp_path, NEGATED, toolchain=spec_of("triton-3.9"), **extra)


@pytest.mark.parametrize("name", ["llvm-22", "clang-22"])
def test_a_pass_that_breaks_a_valid_module_is_a_crash(name, tmp_path):
    options = Options(toolchain=spec_of(name, tmp_path), device="emulator")
    (result,) = api.check(shipped.REPRODUCERS / "crash-frexp-of-shuffle/reduced.ll", options)
    assert (result.verdict, result.bad_input, result.blame.stage) == ("crash", False, "middle end")


@pytest.mark.parametrize(("name", "has_true16"), [("triton-3.8", False), ("triton-3.9", True)])
def test_triton_gets_its_own_features(name, has_true16):
    text = "define half @f(half %a, half %b) { %r = fadd half %a, %b ret half %r }"
    (result,) = api.check(text, Options("gfx1100", spec_of(name), "emulator"), arguments=["a=1", "b=2"])
    setup = result.judgement.setup
    assert result.verdict == "pass"
    assert bool(re.search(r"v_add_f16\S* v\d+\.l", result.judgement.compiled["O2"].assembly)) == has_true16
    assert (
        "-mattr=-real-true16" in setup.toolchain.command("k.ll", setup.target, setup.levels[0])
    ) != has_true16
