from pathlib import Path

import pytest

from tests.command import run_fuzz
from tests.model_kernels.caches import python_of

PROGRAMS = Path(__file__).with_name("programs")


@pytest.fixture(scope="session")
def fuzz():
    return run_fuzz


@pytest.fixture(scope="session")
def record_with(fuzz):
    """Records a Python that has that Triton and no nanfuzz, and finds the modules of `programs`."""

    def run(release, cache, *arguments):
        command = ("env", "-C", PROGRAMS, python_of(release), "-B", "-W", "error", *arguments)
        return fuzz("record", "--contents", *command, TRITON_CACHE_DIR=cache, TRITON_DEFAULT_FP_FUSION=1)

    return run


@pytest.fixture(scope="session")
def served(record_with, tmp_path_factory):
    """The cache that `serve.py` leaves with a release, and how the command ended."""
    done = {}

    def run(release):
        if release not in done:
            cache = tmp_path_factory.mktemp("cache")
            done[release] = cache, record_with(release, cache, "serve.py")
        return done[release]

    return run
