from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of outside test data beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("no ../shared folder")
    return SHARED
