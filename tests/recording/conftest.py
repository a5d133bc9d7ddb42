import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.model_kernels.caches import python_of

PROGRAMS = Path(__file__).with_name("programs")


@pytest.fixture(scope="session")
def fuzz():
    def run(*arguments, **environment):
        command = [sys.executable, "-m", "fuzzer", *map(str, arguments)]
        environment = os.environ | {name: str(value) for name, value in environment.items()}
        result = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run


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
