"""A campaign's folder. Every write is atomic, and one run at a time holds the lock."""

import fcntl
import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from fuzzer.campaign import learnt
from fuzzer.campaign.feedback import Pool
from fuzzer.campaign.plan import Cell
from fuzzer.campaign.summary import FORMAT, Run, Summary
from fuzzer.campaign.work import Flaky
from fuzzer.errors import InputError
from fuzzer.files import write_atomically
from fuzzer.ir.case import print_case
from fuzzer.judge import Verdict
from fuzzer.triage.cause.patterns import Pattern
from fuzzer.triage.writeup.finding import CASE_FILE, NOTES_FILE, RECORD_FILE, Finding

T = TypeVar("T")
SUMMARY_FILE = "summary.json"
_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError, InputError)


def file_name(text: str) -> str:
    digest = hashlib.sha256(text.encode(errors="backslashreplace"))
    return f"{digest.hexdigest()[:12]}.ll"


class Folder:
    def __init__(self, path: Path, notices: list[str]) -> None:
        """Tells `notices` of the damaged files that it passes over."""
        self.path, self.reproducers, self._notices = path, path / "reproducers", notices
        self._unreported = path / "unreported"
        self._corpus = path / "corpus" / "expressions.ll", path / "corpus" / "features.json"
        try:
            self.reproducers.mkdir(parents=True, exist_ok=True)
            self._lock = os.open(path / ".lock", os.O_CREAT | os.O_RDWR, 0o666)
        except OSError as error:
            raise InputError(f"cannot make the folder {path}: {error.strerror}") from None
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.close()
            raise InputError(f"another run is using {path}; wait for it, or give another --out") from None

    def close(self) -> None:
        os.close(self._lock)

    def _read(self, path: Path, build: Callable[[dict[str, Any]], T]) -> T | None:
        """None for a file that is absent or damaged."""
        if not path.exists():
            return None
        try:
            fields = json.loads(path.read_text(encoding="utf-8-sig"))
            if fields["format"] <= FORMAT:
                return build(fields)
        except _DAMAGE as error:
            self.pass_over(path, error)
            return None
        raise InputError(f"{path} was written by a later version of nanfuzz; upgrade, or give another --out")

    def pass_over(self, path: Path, error: Exception) -> None:
        self._notices.append(f"{path} is damaged, and is passed over: {type(error).__name__}: {error}")

    @contextmanager
    def _writing(self, path: Path) -> Iterator[None]:
        try:
            path.parent.mkdir(exist_ok=True)
            yield
        except OSError as error:
            raise InputError(
                f"cannot write {path}: {error.strerror}. What was saved before is whole, and the same "
                "--out goes on from there"
            ) from None

    def write(self, path: Path, text: str) -> None:
        with self._writing(path):
            write_atomically(path, text)

    def _write_json(self, path: Path, fields: dict[str, Any], indent: int | None = 2) -> None:
        self.write(path, json.dumps({"format": FORMAT} | fields, indent=indent) + "\n")

    def load_runs(self) -> list[Run]:
        self._read(self.path / SUMMARY_FILE, dict)  # never overwrite a later version's
        return self._read(self.path / "runs.json", lambda each: list(map(Run.read, each["runs"]))) or []

    def save_summary(self, summary: Summary) -> None:
        self._write_json(self.path / "runs.json", {"runs": [each._asdict() for each in summary.runs]})
        self._write_json(self.path / SUMMARY_FILE, summary.as_json())

    def load_findings(self) -> dict[str, Finding]:
        def build(folder: Path, fields: dict[str, Any]) -> Finding:
            case, notes = ((folder / name).read_text(encoding="utf-8") for name in (CASE_FILE, NOTES_FILE))
            name, verdict, kind, title = (str(fields.pop(key)) for key in ("id", "verdict", "kind", "title"))
            fields["cells"] = list(map(dict, fields.get("cells", ())))
            return Finding(
                name, Verdict(verdict), kind, title, fields.pop("instructions"), case, notes, fields
            )

        folders = sorted(self.reproducers.iterdir())
        found = (self._read(each / RECORD_FILE, partial(build, each)) for each in folders)
        return {each.id: each for each in found if each}

    def unreported(self) -> set[str]:
        """The findings of runs that were killed or failed, which no gate has seen."""
        return {each.name for each in self._unreported.glob("*")}

    def mark_reported(self) -> None:
        if self._unreported.exists():
            shutil.rmtree(self._unreported)

    def save_finding(self, finding: Finding) -> None:
        self.write(self._unreported / finding.id, "")
        with self._writing(self.reproducers / finding.id):
            finding.save(self.reproducers / finding.id)

    def save_record(self, finding: Finding) -> None:
        """Leaves the case and the notes alone, and a folder that has been moved or deleted."""
        if (record := self.reproducers / finding.id / RECORD_FILE).exists():
            self._write_json(record, finding.as_json())

    def load_patterns(self, cell: Cell) -> list[Pattern]:
        """What another version of the compiler taught could hide a new bug in the same operations."""

        def build(fields: dict[str, Any]) -> list[Pattern]:
            return list(map(learnt.read_pattern, fields["patterns"] * (fields["versions"] == cell.versions)))

        return self._read(self.path / "patterns" / f"{cell.key}.json", build) or []

    def save_patterns(self, cell: Cell, patterns: list[Pattern]) -> None:
        fields = {
            "cell": cell.name,
            "versions": cell.versions,
            "patterns": list(map(learnt.as_json, patterns)),
        }
        self._write_json(self.path / "patterns" / f"{cell.key}.json", fields, None)

    def load_pool(self, pool: Pool) -> None:
        expressions, features = self._corpus
        if seen := self._read(features, json.dumps):
            try:
                pool.restore(expressions.read_text(encoding="utf-8"), seen)
            except _DAMAGE as error:
                self.pass_over(expressions.parent, error)

    def save_pool(self, pool: Pool) -> None:
        for path, text in zip(self._corpus, pool.as_texts(), strict=True):
            self.write(path, text)

    def save_flaky(self, flaky: Flaky, cell: Cell) -> dict[str, str]:
        """Gives its entry for the summary."""
        text = print_case(flaky.case, cell.target, f"flaky {flaky.verdict} ({flaky.kind})")
        self.write(self.path / "flaky" / file_name(text), text)
        facts = {name: getattr(flaky, name) for name in ("verdict", "kind", "message", "origin")}
        return {"file": f"flaky/{file_name(text)}", **facts}
