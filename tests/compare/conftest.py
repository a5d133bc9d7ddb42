import pytest

from fuzzer.judge import bench
from fuzzer.toolchains import LEVELS, open_toolchain
from fuzzer.toolchains.base import probe_for
from fuzzer.workers.survey import release
from tests.command import run_fuzz
from tests.support import Tampering


@pytest.fixture(scope="session")
def llvmlite():
    toolchain = open_toolchain("llvmlite")
    yield toolchain
    toolchain.close()


@pytest.fixture
def plant(monkeypatch, llvmlite):
    """`plant(old=edit)` makes `old` the name of an llvmlite whose assembly passes through that edit."""

    def install(**edits):
        def open_double(spec, *_, **__):
            double = Tampering(llvmlite, edits[spec] or (lambda assembly, level: assembly))
            double.name, double.version, double.close = spec, f"{spec} 1.0", lambda: None
            double.check = lambda target: target and double.compile(probe_for(target), target, LEVELS["O0"])
            return double

        monkeypatch.setattr(bench, "open_toolchain", open_double)

    yield install
    release()


@pytest.fixture
def fuzz(tmp_path):
    return lambda *arguments: run_fuzz(*arguments, "--device", "emulator", cwd=tmp_path)
