"""A finding as it is stored: a folder with `reduced.ll`, `NOTES.md`, `evidence.json` and `finding.json`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from fuzzer.files import write_atomically
from fuzzer.findings.record import CASE_FILE, EVIDENCE_FILE, NOTES_FILE, RECORD_FILE, Evidence, FindingRecord
from fuzzer.judge import Verdict
from fuzzer.records import FORMAT

_HEADING = ("id", "verdict", "kind", "title", "instructions")


@dataclass(frozen=True)
class Finding:
    """The contents of that folder, as the Python API gives them."""

    id: str
    verdict: Verdict
    kind: str
    title: str
    instructions: int
    case: str
    notes: str
    details: dict[str, Any]
    """The other fields of the record."""
    evidence: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, record: FindingRecord, case: str, notes: str, evidence: dict[str, Any]) -> Self:
        assert record.verdict
        details = {name: each for name, each in record.as_json().items() if name not in ("format", *_HEADING)}
        heading = record.id, record.verdict, record.kind, record.title, record.instructions
        return cls(*heading, case, notes, details, evidence)

    @property
    def record(self) -> FindingRecord:
        return FindingRecord.model_validate(self.as_json())

    def as_json(self) -> dict[str, Any]:
        return {"format": FORMAT} | {name: getattr(self, name) for name in _HEADING} | self.details

    def updated(self, **fields: object) -> Self:
        return self.of(self.record.model_copy(update=fields), self.case, self.notes, self.evidence)

    def save(self, folder: Path) -> None:
        """The record goes last, so that a folder which has one is whole."""
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / CASE_FILE, self.case)
        write_atomically(folder / NOTES_FILE, self.notes)
        Evidence.model_validate(self.evidence).write(folder / EVIDENCE_FILE)
        self.record.write(folder / RECORD_FILE)
