"""The forms of `--toolchain`, and programs that are not what they should be."""

import subprocess
import sys
from contextlib import closing

import pytest

from fuzzer.errors import CompilerCrash, InputError
from fuzzer.targets import DEFAULT_TARGET
from fuzzer.toolchains import DEFAULT_LEVELS, LEVELS, Workarounds, open_toolchain
from tests.toolchains.installed import NEGATED, program, spec_of
from tests.toolchains.test_process import ended, eventually, family_in


def linked(folder, **programs):
    folder.mkdir(parents=True, exist_ok=True)
    for name, installed in programs.items():
        (folder / name).symlink_to(program(installed))


def scripted(folder, version, body="exit 1", names=("llc", "opt")):
    for name in names:
        (folder / name).write_text(f"#!/bin/sh\n[ \"$1\" = --version ] && echo '{version}' && exit\n{body}\n")
        (folder / name).chmod(0o755)
    return str(folder)


@pytest.mark.parametrize("inside", [".", "bin", "build/bin", "llvm/bin", "lib/llvm/bin"])
@pytest.mark.parametrize("names", [("llc", "opt", "clang"), ("llc", "clang")])
def test_a_folder_is_searched_and_llc_with_opt_preferred(tmp_path, inside, names):
    (tmp_path / inside).mkdir(parents=True, exist_ok=True)
    scripted(tmp_path / inside, "LLVM version 21.1.0", names=names)
    with closing(open_toolchain(str(tmp_path))) as toolchain:
        assert toolchain.version == "LLVM 21.1.0" + " (clang)" * ("opt" not in names)


def test_a_relative_folder_compiles_and_is_named_absolutely(tmp_path, monkeypatch):
    linked(tmp_path / "llvm/bin", llc="llc-22", opt="opt-22")
    monkeypatch.chdir(tmp_path)
    with closing(open_toolchain("llvm")) as toolchain:
        toolchain.check(DEFAULT_TARGET)
        assert toolchain.name == str(tmp_path / "llvm")


def test_a_vendors_snapshot_reports_its_commit(tmp_path):
    banner = f"AMD clang version 20.0.0git (llvm-project roc-7.0.0 25314 {'f4087f6b' * 5})"
    with closing(open_toolchain(scripted(tmp_path, banner, names=["clang"]))) as toolchain:
        assert toolchain.version == "LLVM 20.0.0git (clang, f4087f6bf408)"


@pytest.mark.parametrize("level", DEFAULT_LEVELS, ids=lambda level: level.name)
@pytest.mark.parametrize("installed", ["llvm-22", "clang-22"])
def test_the_printed_command_gives_the_same_instructions(tmp_path, installed, level):
    def instructions(assembly):
        return [
            line.partition(";")[0].strip() for line in assembly.splitlines() if line[:3] in ("\ts_", "\tv_")
        ]

    (tmp_path / "a case.ll").write_text('target triple = "amdgcn-amd-amdhsa"\n' + NEGATED)
    extra = Workarounds(llc_args=("-global-isel",))
    with closing(open_toolchain(spec_of(installed, tmp_path), extra)) as toolchain:
        subprocess.run(
            toolchain.command("a case.ll", DEFAULT_TARGET, level), shell=True, cwd=tmp_path, check=True
        )
        expected = instructions(toolchain.compile(NEGATED, DEFAULT_TARGET, level).assembly)
    assert instructions((tmp_path / f"{level.name}.s").read_text()) == expected != []


@pytest.mark.parametrize("python", [sys.executable, sys.prefix], ids=["interpreter", "environment"])
def test_llvmlite_from_a_given_python(python):
    with closing(open_toolchain(f"llvmlite:{python}")) as toolchain:
        toolchain.check()
        assert toolchain.name.startswith(f"llvmlite:{sys.prefix}/bin/python")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("llvm-99", "needs llc-99 and opt-99 on PATH"),
        ("triton:absent", "neither a Python nor"),
        ("llvmlite:", "neither a Python nor"),
        ("~absent/llvm", "unknown toolchain"),
        (".", "holds neither llc and opt nor clang"),
    ],
)
def test_what_is_not_there_is_an_input_error(tmp_path, monkeypatch, spec, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        open_toolchain(spec)


@pytest.mark.parametrize(
    ("llc", "opt", "message"),
    [
        ("LLVM version 15.0.7", "LLVM version 15.0.7", "needs LLVM 16 or later"),
        ("LLVM version 22.1.0", "LLVM version 21.1.0", "is LLVM 22.1.0, but .* is LLVM 21.1.0"),
        ("hello", "hello", "does not report an LLVM version; it says hello"),
        ("LLVM version 22.1.0", "LLVM version 22.1.0", "exited with 1"),
    ],
)
def test_programs_that_cannot_serve_are_an_input_error(tmp_path, llc, opt, message):
    scripted(tmp_path, llc, names=["llc"])
    spec = scripted(tmp_path, opt, names=["opt"])
    with closing(open_toolchain(spec)) as toolchain, pytest.raises(InputError, match=message):
        toolchain.check()


def test_a_program_that_hangs_is_killed_with_its_children(tmp_path):
    spec = scripted(tmp_path, "LLVM version 22.1.0", f"sleep 300 & echo $$ $! > '{tmp_path}/ids'; wait")
    with closing(open_toolchain(spec, timeout=2)) as toolchain:
        with pytest.raises(CompilerCrash, match="hung"):
            toolchain.compile(NEGATED, DEFAULT_TARGET, LEVELS["O0"])
        eventually(lambda: all(map(ended, family_in(tmp_path / "ids"))))


@pytest.mark.parametrize("given", [{"mattr": "xnack"}, {"mattr": '+a"'}, {"llc_args": ("file.ll",)}])
def test_a_malformed_workaround_is_refused(given):
    with pytest.raises(InputError):
        Workarounds(**given)
