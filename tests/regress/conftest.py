import pytest

from fuzzer.campaign.regress import work
from fuzzer.judge import bench
from fuzzer.toolchains import open_toolchain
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
            return double

        monkeypatch.setattr(bench, "open_toolchain", open_double)

    yield install
    work._pair.cache_clear()
