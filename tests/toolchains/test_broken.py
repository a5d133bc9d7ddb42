"""A compiler that breaks during a run has found no bug."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fuzzer import Options, check
from fuzzer.errors import BrokenToolchain
from fuzzer.isolation import Caps
from fuzzer.toolchains import process
from tests.command import run_fuzz
from tests.released.surface import FILES
from tests.toolchains.installed import program

NO_LIBRARY = "echo 'error while loading shared libraries: libLLVM.so' >&2; exit 127"


@pytest.fixture
def toolchain(tmp_path, monkeypatch):
    """LLVM 22, whose `llc` first runs some shell. There the file `ir` holds its input."""
    monkeypatch.chdir(tmp_path)

    def make(before):
        Path("llvm").mkdir(exist_ok=True)
        real = program("llc-22")
        script = (
            f'#!/bin/sh\n[ "$1" = --version ] && exec {real} "$1"\ncat >ir\n{before}\nexec {real} "$@" <ir\n'
        )
        Path("llvm/llc").write_text(script)
        Path("llvm/llc").chmod(0o755)
        if not Path("llvm/opt").exists():
            Path("llvm/opt").symlink_to(program("opt-22"))
        return Options(toolchain=str(tmp_path / "llvm"), device="emulator", levels=("O0",))

    return make


@pytest.mark.parametrize(
    "failure", [NO_LIBRARY, "kill -9 $$", "rm llvm/llc; kill -SEGV $$"], ids=["library", "killed", "deleted"]
)
def test_a_compiler_that_fails_on_everything_is_broken(toolchain, failure):
    options = toolchain(f"grep -q mul ir && touch broken\n[ -e broken ] && {{ {failure}; }}")
    with pytest.raises(BrokenToolchain, match="trivial kernel"):
        check(FILES["pass.ll"], options)


def test_one_that_is_killed_once_is_asked_again(toolchain):
    options = toolchain("grep -q mul ir && mkdir once && kill -9 $$")
    assert check(FILES["pass.ll"], options).verdict == "pass" and Path("once").exists()


@pytest.mark.parametrize("how", ["KILL", "SEGV"])
def test_one_that_always_dies_on_this_case_crashes(toolchain, how):
    assert check(FILES["pass.ll"], toolchain(f"grep -q mul ir && kill -{how} $$")).verdict == "crash"


def test_a_campaign_keeps_what_is_pending_and_still_reports(toolchain):
    def campaign():
        command = "run --cases 1 --jobs 1 --corpus corpus --toolchain ./llvm --levels O0 --junit j.xml"
        return run_fuzz(*command.split())

    Path("corpus").mkdir()
    # The fault is planted, since a known bug is recognised at once and is never pending.
    Path("corpus/case.ll").write_text(FILES["pass.ll"])
    fault = f'{program("llc-22")} "$@" <ir | sed s/v_mul_lo_u32/v_mul_hi_u32/; exit'
    toolchain(f"ls fuzz-out/pending/*.ll >/dev/null 2>&1 && {{ {NO_LIBRARY}; }}\n{fault}")
    result = campaign()
    assert result.returncode == 2 and "is broken" in result.stderr and "Traceback" not in result.stderr
    assert len(list(Path("fuzz-out/pending").iterdir())) == 1
    assert not list(Path("fuzz-out/reproducers").iterdir())
    assert Path("fuzz-out/report.html").exists() and ElementTree.parse("j.xml").find(".//error") is not None

    toolchain(fault)
    assert campaign().returncode == 0
    (finding,) = json.loads(Path("fuzz-out/summary.json").read_text())["findings"]
    assert (finding["verdict"], finding["first_seen_from"]) == ("miscompile", "pending")


@pytest.mark.parametrize(
    ("runaway", "message"),
    [
        ("while :; do head -c 500000 /dev/zero >&2; sleep 0.05; done", "printed more than 1 MiB"),
        ("while :; do head -c 20000000 /dev/zero; sleep 0.05; done", "took more than 200 MiB of memory"),
    ],
    ids=["log", "memory"],
)
def test_a_runaway_compiler_is_stopped(toolchain, monkeypatch, runaway, message):
    monkeypatch.setattr(process, "CAPS", Caps(memory=200 << 20, log=1 << 20))
    (result,) = check(FILES["pass.ll"], toolchain(f"grep -q mul ir && {runaway}"))
    assert result.verdict == "crash" and message in result.message
