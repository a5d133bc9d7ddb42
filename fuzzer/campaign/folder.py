"""A campaign's folder. Every write is atomic, and one run at a time holds the lock."""

import fcntl
import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from fuzzer.campaign.stored import SUMMARY_FILE, PatternsFile, Run, RunsFile, SummaryFile
from fuzzer.campaign.summary import Summary
from fuzzer.campaign.tasks import Flaky
from fuzzer.errors import InputError
from fuzzer.files import write_atomically
from fuzzer.findings.finding import Finding
from fuzzer.findings.record import CASE_FILE, NOTES_FILE, RECORD_FILE, FindingRecord
from fuzzer.ir.case import print_case
from fuzzer.ir.model import Function
from fuzzer.ir.parser import parse
from fuzzer.records import Damaged, LaterFormat, StoredFile
from fuzzer.triage.cause.patterns import Pattern
from fuzzer.triage.cause.shapes import SHAPES_FILE, Shape, ShapesFile
from fuzzer.workers import Cell

MOST_SHAPES = 24
File = TypeVar("File", bound=StoredFile)


def file_name(text: str) -> str:
    digest = hashlib.sha256(text.encode(errors="backslashreplace"))
    return f"{digest.hexdigest()[:12]}.ll"


class Folder:
    def __init__(self, path: Path, on_notice: Callable[[str], None]) -> None:
        """Tells `on_notice` of the damaged files that it passes over."""
        self.path, self.reproducers, self._tell = path, path / "reproducers", on_notice
        self._unreported = path / "unreported"
        self._partly_read: set[Path] = set()
        self._expressions = path / "corpus" / "expressions.ll"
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

    def _read(self, sort: type[File], path: Path, lost: list[str] | None = None) -> File | None:
        """None for a file that is absent or damaged."""
        try:
            return sort.read(path, lost) if path.exists() else None
        except LaterFormat as error:
            raise InputError(f"{error}; upgrade, or give another --out") from None
        except Damaged as error:
            self.pass_over(path, error.why)
            return None

    def pass_over(self, path: Path, why: str) -> None:
        self._tell(f"{path} is damaged, and is passed over: {why}")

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

    def write(self, path: Path, contents: str | StoredFile) -> None:
        with self._writing(path):
            if isinstance(contents, str):
                write_atomically(path, contents)
            else:
                contents.write(path)

    def load_runs(self) -> list[Run]:
        self._read(SummaryFile, self.path / SUMMARY_FILE, [])  # never overwrite a later version's
        stored = self._read(RunsFile, self.path / "runs.json")
        return stored.runs if stored else []

    def save_summary(self, summary: Summary) -> None:
        self.write(self.path / "runs.json", RunsFile(runs=summary.runs))
        self.write(self.path / SUMMARY_FILE, summary.record)

    def load_findings(self) -> Iterator[Finding]:
        for path in sorted(self.reproducers.glob(f"*/{RECORD_FILE}")):
            lost: list[str] = []
            if not (record := self._read(FindingRecord, path, lost)):
                continue
            if lost:
                self._partly_read.add(path)
            try:
                case, notes = (path.with_name(name).read_text("utf-8") for name in (CASE_FILE, NOTES_FILE))
                if not (record.id and record.verdict):
                    raise ValueError("it has no id, or no verdict")
                yield Finding.of(record, case, notes, {})
            except (OSError, ValueError) as error:
                self.pass_over(path, str(error))

    def is_unreported(self, name: str) -> bool:
        """Whether the run that found it was killed or failed, so that no gate has seen it."""
        return (self._unreported / name).exists()

    def mark_reported(self, names: Iterable[str]) -> None:
        for name in names:
            (self._unreported / name).unlink(missing_ok=True)
        with suppress(OSError):  # it holds the findings of another command, or is not there
            self._unreported.rmdir()

    def save_finding(self, finding: Finding) -> None:
        self.write(self._unreported / finding.id, "")
        with self._writing(self.reproducers / finding.id):
            finding.save(self.reproducers / finding.id)

    def save_record(self, finding: Finding) -> None:
        """Only the record is written, and not if it has been moved or would lose a damaged field."""
        path = self.reproducers / finding.id / RECORD_FILE
        if path.exists() and path not in self._partly_read:
            self.write(path, finding.record)

    def save_shape(self, name: str, shape: Shape, case: str) -> bool:
        """False if it teaches nothing new, or the finding has enough."""
        folder = self.reproducers / name
        stored = self._read(ShapesFile, folder / SHAPES_FILE) or ShapesFile(shapes=[])
        taught = [(each.signature, each.pattern) for each in stored.shapes]
        if not folder.is_dir() or len(taught) >= MOST_SHAPES or (shape.signature, shape.pattern) in taught:
            return False
        self.write(folder / shape.file, case)
        self.write(folder / SHAPES_FILE, ShapesFile(shapes=[*stored.shapes, shape]))
        return True

    def load_patterns(self, cell: Cell) -> list[Pattern]:
        """What another version of the compiler taught could hide a new bug in the same operations."""
        stored = self._read(PatternsFile, self.path / "patterns" / f"{cell.key}.json")
        return stored.patterns if stored and stored.versions == cell.versions else []

    def save_patterns(self, cell: Cell, patterns: list[Pattern]) -> None:
        stored = PatternsFile(cell=cell.name, versions=cell.versions, patterns=patterns)
        self.write(self.path / "patterns" / f"{cell.key}.json", stored)

    def load_expressions(self) -> list[Function]:
        """Those that a run of the first release has kept for its mutants."""
        if not self._expressions.exists():
            return []
        try:
            functions = parse(self._expressions.read_text(encoding="utf-8")).functions.values()
        except (OSError, ValueError, InputError) as error:
            self.pass_over(self._expressions.parent, str(error))
            return []
        return [each for each in functions if isinstance(each, Function)]

    def save_flaky(self, flaky: Flaky, cell: Cell) -> dict[str, str]:
        """Gives its entry for the summary."""
        text = print_case(flaky.case, cell.target, f"flaky {flaky.verdict} ({flaky.kind})")
        self.write(self.path / "flaky" / file_name(text), text)
        facts = {name: getattr(flaky, name) for name in ("verdict", "kind", "message", "origin")}
        return {"file": f"flaky/{file_name(text)}", **facts}
