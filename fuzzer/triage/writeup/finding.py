"""A finding as it is stored: a folder with `reduced.ll`, `NOTES.md`, `evidence.json` and `finding.json`."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fuzzer.errors import InputError
from fuzzer.files import write_atomically
from fuzzer.ir.case import print_case
from fuzzer.judge import Verdict
from fuzzer.triage.cause.blame import blame
from fuzzer.triage.focus import Focus
from fuzzer.triage.writeup.evidence import evidence
from fuzzer.triage.writeup.notes import title, write_notes, wrong_levels
from fuzzer.triage.writeup.second_opinion import second_opinion

FORMAT = 1
CASE_FILE, NOTES_FILE, RECORD_FILE = "reduced.ll", "NOTES.md", "finding.json"
EVIDENCE_FILE = "evidence.json"


@dataclass(frozen=True)
class Finding:
    id: str
    verdict: Verdict
    kind: str
    title: str
    instructions: int
    case: str
    notes: str
    details: dict[str, Any]
    evidence: dict[str, Any] = field(default_factory=dict)
    """What the report shows beyond the record."""

    def as_json(self) -> dict[str, Any]:
        names = ("id", "verdict", "kind", "title", "instructions")
        return {"format": FORMAT} | {name: getattr(self, name) for name in names} | self.details

    def save(self, folder: Path) -> None:
        """The record goes last, so that a folder which has one is whole."""
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / CASE_FILE, self.case)
        write_atomically(folder / NOTES_FILE, self.notes)
        write_atomically(folder / EVIDENCE_FILE, json.dumps({"format": FORMAT} | self.evidence) + "\n")
        write_atomically(folder / RECORD_FILE, json.dumps(self.as_json(), indent=2) + "\n")


def write_up(name: str, reduced: Focus, origin: str, file_name: str = CASE_FILE) -> Finding:
    """`origin` says where the unreduced case came from."""
    setup, symptom, blamed = reduced.judgement.setup, reduced.symptom, blame(reduced)
    details = {
        "levels": wrong_levels(reduced),
        "message": symptom.message,
        "blame": blamed.as_json(),
        "unverified": blamed.unverified if setup.device.target is None else [],
        **setup.as_json(),
        "device_description": setup.device.description,
        "flaky": symptom.flaky,
        "emulator": second_opinion(reduced),
        "origin": origin,
    }
    return Finding(
        name,
        symptom.verdict,
        symptom.kind,
        title(reduced),
        reduced.case.instructions,
        print_case(reduced.case, setup.target, title(reduced)),
        write_notes(reduced, blamed, file_name),
        details,
        evidence(reduced, blamed, file_name),
    )


def recorded_ids(record: Path) -> list[str]:
    """A finding's id, and those that its record lists under `also`: other shapes of the same bug."""
    try:
        fields = json.loads(record.read_text(encoding="utf-8-sig"))
        if fields["format"] > FORMAT:
            raise InputError(f"{record} was written by a later version of nanfuzz")
        return [str(each) for each in (fields["id"], *fields.get("also", ()))]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{record} is not a finding's record: {error}") from None
