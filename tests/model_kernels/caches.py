"""Triton caches for tests, each built once however many processes ask for it."""

import fcntl
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.toolchains.installed import TRITONS

FOLDER = Path(__file__).parent


def python_of(release):
    variable = TRITONS[f"triton-{release}"]
    python = Path(os.environ.get(variable) or pytest.skip(f"{variable} is not set"))
    return python / "bin/python" if python.is_dir() else python


def cache_of(root, release, arch, source=FOLDER / "kernels.py"):
    python, cache = python_of(release), root / f"{source.stem}-{release}-{arch}"
    with (root / f"{cache.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not cache.exists():
            command = [python, FOLDER / "build_cache.py", arch, cache, source]
            if (result := subprocess.run(command, capture_output=True, text=True)).returncode:
                shutil.rmtree(cache, ignore_errors=True)
                pytest.fail(result.stderr)
    return cache
