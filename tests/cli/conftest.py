import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def fuzz():
    """Runs the real command, and holds it to never showing a traceback."""

    def run(*arguments, cwd=None):
        command = [sys.executable, "-m", "fuzzer", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, cwd=cwd, check=False)
        assert "Traceback" not in result.stderr
        return result

    return run
