import pytest

from tests.command import run_fuzz


@pytest.fixture(scope="session")
def fuzz():
    return run_fuzz
