"""The folder through which a program's processes agree on who records what, and tell `fuzz record`."""

from __future__ import annotations

import hashlib
import json
import os
import sys
import uuid
from contextlib import suppress
from pathlib import Path

FOLDER_VARIABLE = "NANFUZZ_RECORD"
CONTENTS_VARIABLE = "NANFUZZ_RECORD_CONTENTS"
OUTCOME = ".outcome"


def write_json(path: Path, value: object) -> None:
    """Readers, and writers on other machines, see a whole file or none."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_text(json.dumps(value, indent=2) + "\n", encoding="utf-8")
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


class Journal:
    def __init__(self) -> None:
        self._folder = os.environ.get(FOLDER_VARIABLE, "")
        self._claimed: set[str] = set()
        self.wants_contents = os.environ.get(CONTENTS_VARIABLE) == "1"

    def _file(self, subject: str, suffix: str = "") -> Path:
        if not self._folder:
            raise FileNotFoundError(FOLDER_VARIABLE)
        return Path(self._folder, hashlib.sha256(os.fsencode(subject)).hexdigest() + suffix)

    def is_first(self, subject: str) -> bool:
        """True for one caller among all processes. One that cannot reach the folder, as on another
        machine, goes by what it has seen itself."""
        if subject in self._claimed:
            return False
        self._claimed.add(subject)
        try:
            self._file(subject).touch(exist_ok=False)
        except OSError as error:
            return not isinstance(error, FileExistsError)
        return True

    def report(self, path: Path, kernel: str, is_saved: bool) -> None:
        with suppress(OSError):
            write_json(self._file(str(path), OUTCOME), {"kernel": kernel, "saved": str(path) * is_saved})

    def warn(self, topic: str, message: str) -> None:
        """Once for each topic. It is no `warnings.warn`, which the program may have made an error."""
        with suppress(Exception):
            if self.is_first(f"warning: {topic}"):
                print(f"fuzz record: {message}", file=sys.stderr, flush=True)
