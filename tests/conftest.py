import gc
import os
import signal
from functools import partial
from pathlib import Path

import pytest
from hypothesis import settings

from fuzzer import workers
from fuzzer.campaign.plan import Clock
from fuzzer.judge import Bench, Options, judge
from fuzzer.loading import read_cases
from fuzzer.workers.survey import release
from tests.model_kernels.caches import cache_of
from tests.support import Inline

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


def pytest_configure():
    """A background job or `nohup` ignores these, and so would each command that a test must stop."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_collection_finish():
    """Collect garbage as the command does."""
    gc.set_threshold(100_000)
    gc.freeze()


@pytest.fixture(scope="session")
def shared():
    """The folder of outside test data beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("no ../shared folder")
    return SHARED


@pytest.fixture(scope="session")
def triton_cache(tmp_path_factory):
    """`triton_cache("3.9", "gfx942")` is the folder of a cache of `model_kernels/kernels.py`, or of the file
    given third. Tests share it, so copy it before changing it. Skips without that Triton."""
    root = tmp_path_factory.getbasetemp()
    return partial(cache_of, root.parent if "PYTEST_XDIST_WORKER" in os.environ else root)


@pytest.fixture(scope="session")
def setup():
    """llvmlite, gfx950 and the emulator."""
    with Bench(Options(device="emulator")) as bench:
        yield bench.setup()


@pytest.fixture(scope="session")
def judged(setup):
    """Judges the one function in some IR."""

    def run(text, *arguments, setup=setup):
        (case,) = read_cases(text, arguments).values()
        return judge(case, setup)

    return run


@pytest.fixture
def inline(monkeypatch):
    pool = Inline()
    monkeypatch.setattr(workers, "Processes", pool)
    monkeypatch.setattr(Clock, "seconds", property(lambda _: pool.now))
    yield pool
    release()
