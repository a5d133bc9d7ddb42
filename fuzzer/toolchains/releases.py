"""Releases of ROCm's LLVM and of Triton in the user's cache, each in a virtual environment of its own."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from fuzzer.errors import InputError

_WHEELS = {"rocm": "rocm-llvm-python", "triton": "triton"}
_NAME = re.compile(rf"({'|'.join(_WHEELS)})-([0-9]{{1,3}}(?:\.[0-9]{{1,3}}){{1,2}})")
# Old releases have no wheel for a new Python. Only their library is used, so any Python's wheel will do.
_PIP_OPTIONS = {"rocm": ["--python-version=3.11", "--no-deps"], "triton": []}


def cache_folder() -> Path:
    given = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (given if given.is_absolute() else Path.home() / ".cache") / "nanfuzz" / "toolchains"


@dataclass(frozen=True)
class Release:
    """Such as `rocm-7.2`, which is the last 7.2.x at the time that it is installed."""

    package: str
    number: str

    @classmethod
    def named(cls, name: str) -> Self | None:
        found = _NAME.fullmatch(name)
        return cls(found[1], found[2]) if found else None

    def __str__(self) -> str:
        return f"{self.package}-{self.number}"

    @property
    def folder(self) -> Path:
        return cache_folder() / str(self)

    @property
    def python(self) -> Path:
        return self.folder / "bin" / "python"

    @property
    def is_installed(self) -> bool:
        """It no longer is once the Python that installed it has gone."""
        return self.python.exists()

    @contextmanager
    def fetched(self) -> Iterator[Path]:
        """A new environment that holds the wheel. It enters the cache if the block ends well."""
        if not importlib.util.find_spec("pip"):
            raise InputError(f"installing {self} needs pip; run `{sys.executable} -m ensurepip` first")
        cache_folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{self}-", dir=cache_folder()) as staging:
            environment = Path(staging, "new")
            venv.create(environment, symlinks=True)
            self._pip_install(environment)
            yield environment
            shutil.rmtree(self.folder, ignore_errors=True)
            environment.rename(self.folder)

    def _pip_install(self, environment: Path) -> None:
        packages = sysconfig.get_path("purelib", "venv", {"base": str(environment)})
        wanted = f"{_WHEELS[self.package]}=={self.number}.*"
        command = [sys.executable, "-m", "pip", "install", wanted, f"--target={packages}"]
        command += [
            "--only-binary=:all:",
            "--no-compile",
            "--no-warn-conflicts",
            "--disable-pip-version-check",
        ]
        # Its progress goes to our standard error.
        if subprocess.run([*command, *_PIP_OPTIONS[self.package]], stdout=2).returncode:
            raise InputError(f"{self} was not installed: pip could not get {wanted}")


def installed_releases() -> list[Release]:
    found = filter(None, (Release.named(each.name) for each in sorted(cache_folder().glob("*"))))
    return [each for each in found if each.is_installed]
