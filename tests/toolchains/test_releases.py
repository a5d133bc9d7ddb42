"""`fuzz toolchains install`, with the real pip and a folder of wheels that the test builds."""

import os
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from fuzzer.errors import InputError
from fuzzer.targets import find_target
from fuzzer.toolchains import LEVELS, disassemble, is_named, open_toolchain
from fuzzer.toolchains.releases import Release, installed_releases
from tests.command import run_fuzz
from tests.toolchains.installed import NEGATED, program, spec_of

LIBRARY = "rocm/llvm/librocmllvm.so"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/nanfuzz/toolchains"


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Adds a wheel to the only place where pip looks."""
    for name in [each for each in os.environ if each.startswith("PIP_")]:
        monkeypatch.delenv(name)
    (wheels := tmp_path / "wheels").mkdir()
    for name, value in {"CONFIG_FILE": os.devnull, "NO_INDEX": "1", "FIND_LINKS": str(wheels)}.items():
        monkeypatch.setenv(f"PIP_{name}", value)

    def add(version, library):
        name = f"rocm_llvm_python-{version}"
        with zipfile.ZipFile(wheels / f"{name}-py3-none-any.whl", "w") as wheel:
            wheel.writestr(LIBRARY, library)
            fields = f"Metadata-Version: 2.1\nName: rocm-llvm-python\nVersion: {version}\n"
            wheel.writestr(f"{name}.dist-info/METADATA", fields)
            wheel.writestr(f"{name}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{name}.dist-info/RECORD", "")

    return add


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """A small one that only links to the installed release's."""
    real = next(Release.named(spec_of("rocm-7.2")).folder.glob(f"lib/*/site-packages/{LIBRARY}"))
    small = tmp_path_factory.mktemp("library") / "small.so"
    options = ["-shared", f"-Wl,--no-as-needed,-rpath,{real.parent}", real, "-o", small]
    subprocess.run([program("gcc"), *options], check=True)
    return small.read_bytes()


def version_of(spec):
    with closing(open_toolchain(spec)) as toolchain:
        return toolchain.version


def test_a_release_is_its_last_patch_and_changes_only_for_a_better_one(library, cache, publish):
    for version in ("1.2.0.5", "1.2.1.5", "1.20.0.5"):
        publish(version, library)
    first = run_fuzz("toolchains", "install", "rocm-1.2")
    assert first.stdout == f"rocm-1.2: LLVM 22.0.0git (ROCm 1.2.1), in {cache / 'rocm-1.2'}\n"
    assert installed_releases() == [Release("rocm", "1.2")]

    publish("1.2.2.5", "no library")
    again = run_fuzz("toolchains", "install", "rocm-1.2")
    assert (again.returncode, again.stdout, again.stderr) == (0, first.stdout, "")
    assert run_fuzz("toolchains", "install", "--upgrade", "rocm-1.2").returncode == 2
    assert "ROCm 1.2.1" in version_of("rocm-1.2")

    publish("1.2.3.5", library)
    assert run_fuzz("toolchains", "install", "--upgrade", "rocm-1.2").returncode == 0
    assert "ROCm 1.2.3" in version_of(f"rocm:{cache / 'rocm-1.2'}")
    assert [each.name for each in cache.iterdir()] == ["rocm-1.2"]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["rocm-1.0"], "error: rocm-1.0 was not installed: pip could not get rocm-llvm-python==1.0.*"),
        (["rocm-1.1"], "error: rocm-1.1: the toolchain did not start"),
        (["rocm-1.0", "llvm-22"], "error: cannot install 'llvm-22'; give a release, such as rocm-7.2"),
    ],
)
def test_a_failure_leaves_nothing_behind(cache, publish, names, message):
    publish("1.1.0", "no library")
    result = run_fuzz("toolchains", "install", *names)
    assert (result.returncode, list(cache.glob("*"))) == (2, [])
    assert result.stderr.splitlines()[-1].startswith(message)


@pytest.mark.parametrize("name", ["rocm-7.0", "triton-3.9.0"])
def test_a_missing_release_gives_the_command_and_is_never_a_folder(cache, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert is_named(name)
    with pytest.raises(InputError, match=f"run `fuzz toolchains install {name}`$"):
        open_toolchain(name)
    (tmp_path / name).mkdir()
    with pytest.raises(InputError, match=f"or give the folder of that name as ./{name}$"):
        open_toolchain(name)
    assert not cache.exists()


def test_an_environment_without_the_wheel_says_how_to_get_it(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    with pytest.raises(InputError, match="has no rocm-llvm-python; `fuzz toolchains install"):
        version_of(f"rocm:{tmp_path}")


def test_rocm_refuses_nvidias_targets():
    with closing(open_toolchain(spec_of("rocm-7.2"))) as rocm, pytest.raises(InputError, match="no NVPTX"):
        rocm.compile(NEGATED, find_target("sm_90"), LEVELS["O0"])


def test_rocm_reads_bitcode():
    bitcode = subprocess.run([program("opt-19")], input=NEGATED.encode(), capture_output=True).stdout
    assert "fpext half %h" in disassemble(bitcode, spec_of("rocm-7.2"))
    with pytest.raises(InputError, match="cannot read this bitcode"):
        disassemble(bitcode[:200], "rocm-7.2")
