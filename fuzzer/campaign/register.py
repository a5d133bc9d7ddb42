"""A folder's findings: the best case of each, where and when it was seen, and whether it is new."""

import math
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from fuzzer.campaign.folder import Folder
from fuzzer.campaign.plan import Cell
from fuzzer.campaign.summary import Entry, Summary
from fuzzer.campaign.work import Sighting, Suspect
from fuzzer.triage.cause.known import known_cases
from fuzzer.triage.writeup.finding import CASE_FILE, Finding

_CELL_FACTS = ("toolchain", "toolchain_version", "target", "device")
_MOST_CELLS = 64
"""Of a finding. A toolchain that is updated every night is a new cell every night."""


def known_in(folders: Iterable[Path]) -> tuple[set[str], list[Path]]:
    """The ids on record, and the plain cases, whose ids only a replay can tell."""
    cases = list(known_cases(folders))
    return {name for _, ids in cases for name in ids}, [path for path, ids in cases if not ids]


class Register:
    def __init__(self, folder: Folder, summary: Summary, known: set[str]) -> None:
        self._folder, self._summary, self._known = folder, summary, known
        self.findings = folder.load_findings()
        unreported = folder.unreported() & self.findings.keys()
        self._earlier = self.findings.keys() - unreported
        self.sizes: dict[str, tuple[int, ...]] = dict.fromkeys(self.findings, ())
        """Nothing is smaller than `()`: what earlier runs wrote may have been reported, so it stays."""
        for name in sorted(unreported):
            finding = self.findings[name]
            replay = str(finding.details.get("replay", ""))
            summary.entries[name] = Entry(
                finding, name not in known, False, Sighting(source="pending"), replay
            )

    def excuse(self, ids: Iterable[str]) -> None:
        self._known.update(ids)
        for name in self._known & self._summary.entries.keys():
            self._summary.entries[name].new = False

    def offer(self, finding: Finding, size: tuple[int, ...], suspect: Suspect, cell: Cell) -> None:
        if not size < self.sizes.get(finding.id, (math.inf,)):
            return
        before = self.findings[finding.id].details if finding.id in self.findings else {}
        provenance = {
            "seed": suspect.seed,
            "campaign_seed": self._summary.seed,
            "run": self._summary.started,
            "versions": cell.versions,
            "replay": cell.replay(self._folder.reproducers / finding.id / CASE_FILE),
        }
        self.sizes[finding.id] = size
        self.findings[finding.id] = replace(finding, details=before | finding.details | provenance)
        self._folder.save_finding(self.findings[finding.id])

    def hit(self, name: str, sighting: Sighting, cell: Cell) -> None:
        finding, earlier = self.findings[name], name in self._earlier
        replay = cell.replay(self._folder.reproducers / name / CASE_FILE)
        entry = self._summary.entries.setdefault(
            name, Entry(finding, not earlier and name not in self._known, earlier, sighting, replay)
        )
        # Suspects are not reduced in the order in which they were seen.
        entry.first_seen = min(entry.first_seen, sighting)
        cells, this = finding.details.get("cells", []), {key: cell.facts[key] for key in _CELL_FACTS}
        details: dict[str, Any] = finding.details | {
            "cells": cells if this in cells else [*cells, this][-_MOST_CELLS:]
        }
        if not earlier:
            details |= entry.first_seen.as_json()
            entry.replay = details.get("replay", replay)
        if details != finding.details:
            self.findings[name] = replace(finding, details=details)
            self._folder.save_record(self.findings[name])
        entry.finding = self.findings[name]
