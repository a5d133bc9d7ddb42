"""One run of a program with the hook in its environment, and what the hook reported."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from fuzzer.recording.hook.journal import CONTENTS_VARIABLE, FOLDER_VARIABLE, OUTCOME
from fuzzer.recording.process import run_in_foreground

_STARTUP = Path(__file__).with_name("startup")


@dataclass(frozen=True)
class Recording:
    status: int
    """The program's. It is negative if a signal ended it."""
    saved: list[Path]
    failed: list[str]
    """The names of the kernels that were launched, but could not be recorded."""


def record(command: Sequence[str], contents: bool = False) -> Recording:
    with TemporaryDirectory(prefix="nanfuzz-record-", ignore_cleanup_errors=True) as journal:
        path = os.pathsep.join(filter(None, (str(_STARTUP), os.environ.get("PYTHONPATH"))))
        added = {"PYTHONPATH": path, FOLDER_VARIABLE: journal, CONTENTS_VARIABLE: str(int(contents))}
        status = run_in_foreground(command, os.environ | added)
        outcomes = [json.loads(each.read_bytes()) for each in Path(journal).glob(f"*{OUTCOME}")]
    return Recording(
        status,
        sorted(Path(each["saved"]) for each in outcomes if each["saved"]),
        sorted(each["kernel"] for each in outcomes if not each["saved"]),
    )
