"""Reading a campaign's folder. A damaged file costs only what it held, and is named."""

import json
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fuzzer.campaign.summary import FORMAT as SUMMARY_FORMAT
from fuzzer.errors import InputError
from fuzzer.files import as_operand
from fuzzer.judge import Verdict
from fuzzer.report import shapes
from fuzzer.report.junit_xml import printable
from fuzzer.report.shapes import conformed
from fuzzer.triage.writeup.finding import CASE_FILE, EVIDENCE_FILE, FORMAT, NOTES_FILE, RECORD_FILE

STATUSES = NEW, KNOWN, EARLIER = "new", "known", "earlier"
FINDINGS = tuple(verdict for verdict in Verdict if verdict.is_finding)
_MOST_CHARACTERS = 20_000
"""Of a case or its notes."""

Fields = dict[str, Any]


@dataclass(frozen=True)
class Stored:
    """A finding. `record` and `evidence` have their shapes, whatever the files held."""

    status: str
    """`known` is shipped or in a `--known` folder. `earlier` is from an earlier run in this folder."""
    seen: bool
    """In the last run."""
    hits: int
    first_seen: float
    folder: str
    """Within the campaign's."""
    record: Fields
    evidence: Fields
    case: str
    notes: str
    """Only where there is no evidence."""

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.record["verdict"])

    @property
    def replay(self) -> str:
        command = self.evidence["replay"] or f"fuzz check {CASE_FILE}"
        return f"cd {shlex.quote(as_operand(self.folder))} && {command}"

    @property
    def blame(self) -> str:
        parts = (self.record["blame"][name] for name in ("stage", "selector", "pass", "instruction"))
        return ", ".join(part for part in parts if part not in ("", "unknown"))

    def as_json(self) -> Fields:
        heading = {name: self.record[name] for name in ("id", "verdict", "kind", "title")}
        return heading | {"status": self.status, "seen": self.seen, "hits": self.hits, "folder": self.folder}


@dataclass(frozen=True)
class Campaign:
    name: str
    summary: Fields
    has_summary: bool
    findings: list[Stored]
    """New, known, then earlier; within each the gravest, and then the most hit."""
    unreduced: list[Fields]
    damaged: list[str]

    @property
    def setups(self) -> list[Fields]:
        """What was tested: by the summary, or else by the findings' records."""
        if self.has_summary:
            return self.summary["cells"] or [self.summary]
        return list({described(each.record): each.record for each in self.findings}.values())

    @property
    def mostly_judged(self) -> bool:
        """In each cell that had a case, of which there must be one."""
        cells = [cell for cell in self.summary["cells"] or [self.summary] if cell["cases"]]
        judged = [verdict for verdict in Verdict if verdict.is_judged]
        return bool(cells) and all(
            2 * sum(cell["verdicts"].get(verdict, 0) for verdict in judged) >= cell["cases"] for cell in cells
        )

    def count(self, verdict: Verdict, status: str | None = None) -> int:
        return sum(each.verdict is verdict and status in (None, each.status) for each in self.findings)

    def as_json(self) -> Fields:
        return {
            "summary": self.summary if self.has_summary else None,
            "findings": [each.as_json() for each in self.findings],
            "unreduced": self.unreduced,
            "damaged": self.damaged,
        }


def described(setup: Fields) -> str:
    """The toolchain, the target and the device in a line."""
    extra = ([f"-mattr={setup['mattr']}"] if setup["mattr"] else []) + setup["llc_args"] + setup["opt_args"]
    device = "emulated, not run on hardware" if setup["emulated"] else setup["device_description"]
    parts = (setup["toolchain_version"], " ".join(extra), setup["target"], device or setup["device"])
    return ", ".join(filter(None, parts))


@dataclass
class _Reader:
    root: Path
    damaged: list[str] = field(default_factory=list)

    def name(self, path: Path) -> str:
        return printable(path.relative_to(self.root).as_posix())

    def complain(self, path: Path, why: object) -> None:
        self.damaged.append(f"{self.name(path)}: {printable(str(getattr(why, 'strerror', why)))}")

    def text(self, path: Path) -> str:
        try:
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                return printable(file.read(_MOST_CHARACTERS)) + ("\n... (cut short)" if file.read(1) else "")
        except OSError as error:
            self.complain(path, error)
            return ""

    def fields(self, path: Path, latest: int) -> Fields:
        try:
            fields = json.loads(path.read_text(encoding="utf-8-sig"))
            if not isinstance(fields, dict) or not isinstance(fields.get("format"), int):
                raise ValueError("it has no format version")
            if fields["format"] > latest:
                raise ValueError("it was written by a later version of nanfuzz")
        except (OSError, ValueError, RecursionError) as error:
            self.complain(path, error)
            return {}
        return fields

    def finding(self, folder: Path, entries: dict[str, Fields]) -> Stored | None:
        """The summary's entry stands in for a record that is damaged."""
        fields = self.fields(folder / RECORD_FILE, FORMAT)
        entry = entries.get(printable(folder.name))
        record = conformed(fields, shapes.RECORD)
        if entry:
            replaced = ("id",) if record["verdict"] in FINDINGS else ("id", "verdict", "kind", "title")
            record |= {name: entry[name] for name in replaced}
        if record["verdict"] not in FINDINGS:
            if fields:
                self.complain(folder / RECORD_FILE, "it has no finding's verdict")
            return None
        file = folder / EVIDENCE_FILE
        evidence = conformed(self.fields(file, FORMAT) if file.exists() else {}, shapes.EVIDENCE)
        return Stored(
            EARLIER if not entry or entry["earlier"] else NEW if entry["new"] else KNOWN,
            entry is not None,
            entry["hits"] if entry else 0,
            entry["first_seen_seconds"] if entry else 0,
            self.name(folder),
            record,
            evidence,
            self.text(folder / CASE_FILE),
            "" if evidence["replay"] else self.text(folder / NOTES_FILE),
        )


def read_campaign(folder: Path) -> Campaign:
    """Also reads a folder of findings' folders, such as the shipped `reproducers`."""
    reader, file = _Reader(folder), folder / "summary.json"
    records = [*folder.glob(f"reproducers/*/{RECORD_FILE}"), *folder.glob(f"*/{RECORD_FILE}")]
    pending = sorted(map(reader.name, (folder / "pending").rglob("*.ll")))
    if not (records or pending or file.exists()):
        raise InputError(f"{folder} holds no campaign: it has neither summary.json nor reproducers")
    fields = reader.fields(file, SUMMARY_FORMAT)
    summary = conformed(fields, shapes.SUMMARY)
    entries = {entry["id"]: entry for entry in summary["findings"]}
    # An id becomes a path only if it is a plain name.
    listed = (folder / "reproducers" / name for name in entries if _is_plain(name))
    folders = sorted({*(record.parent for record in records), *listed})
    findings = [found for each in folders if (found := reader.finding(each, entries))]
    findings.sort(key=lambda each: (STATUSES.index(each.status), each.verdict.rank, -each.hits))
    # A run that was killed leaves files that its summary does not list.
    unreduced = {each["file"]: each for each in summary["unreduced"]}
    for name in pending:
        unreduced.setdefault(name, conformed({"file": name}, shapes.UNREDUCED))
    return Campaign(
        printable(folder.resolve().name),
        summary,
        bool(fields),
        findings,
        list(unreduced.values()),
        reader.damaged,
    )


def _is_plain(name: str) -> bool:
    return Path(name).name == name and name not in ("", "..") and len(name.encode()) < 256
