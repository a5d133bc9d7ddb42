"""A folder's findings: the best case of each, where and when it was seen, and whether it is new."""

import math
from collections.abc import Iterable
from dataclasses import replace

from fuzzer.campaign.folder import Folder
from fuzzer.campaign.summary import SeenFinding, Summary
from fuzzer.campaign.tasks import Sighting, Suspect
from fuzzer.findings.finding import Finding
from fuzzer.findings.record import CASE_FILE
from fuzzer.workers import Cell

_CELL_FACTS = ("toolchain", "toolchain_version", "target", "device")
_MOST_CELLS = 64
"""Of a finding. A toolchain that is updated every night is a new cell every night."""


class FindingIndex:
    def __init__(self, folder: Folder, summary: Summary, known: set[str]) -> None:
        self._folder, self._summary, self._known = folder, summary, known
        self.findings = {each.id: each for each in folder.load_findings() if self._carries_over(each)}
        unreported = set(filter(folder.is_unreported, self.findings))
        self._earlier = self.findings.keys() - unreported
        self.sizes: dict[str, tuple[int, ...]] = dict.fromkeys(self.findings, ())
        """Nothing is smaller than `()`: what earlier runs wrote may have been reported, so it stays."""
        for name in sorted(unreported):
            finding, sighting = self.findings[name], Sighting(source="pending")
            summary.entries[name] = SeenFinding(
                finding, name not in known, False, sighting, finding.record.replay
            )

    def _carries_over(self, finding: Finding) -> bool:
        """A regression is one only between the toolchains that showed it."""
        cell, record = next(iter(self._summary.cells)), finding.record
        return not cell.baseline or (record.versions, record.replay) == (
            cell.versions,
            self._replay(finding, cell),
        )

    def _replay(self, finding: Finding, cell: Cell) -> str:
        return cell.replay(self._folder.reproducers / finding.id / CASE_FILE)

    def excuse(self, ids: Iterable[str]) -> None:
        self._known.update(ids)
        for name in self._known & self._summary.entries.keys():
            self._summary.entries[name].new = False

    def offer(self, finding: Finding, size: tuple[int, ...], suspect: Suspect, cell: Cell) -> None:
        if not size < self.sizes.get(finding.id, (math.inf,)):
            return
        before = self.findings[finding.id].details if finding.id in self.findings else {}
        self.sizes[finding.id] = size
        self.findings[finding.id] = replace(finding, details=before | finding.details).updated(
            seed=suspect.seed,
            campaign_seed=self._summary.seed,
            run=self._summary.started,
            versions=cell.versions,
            replay=self._replay(finding, cell),
        )
        self._folder.save_finding(self.findings[finding.id])

    def hit(self, name: str, sighting: Sighting, cell: Cell) -> None:
        finding, earlier = self.findings[name], name in self._earlier
        record, is_new = finding.record, not earlier and name not in self._known
        entry = self._summary.entries.setdefault(
            name, SeenFinding(finding, is_new, earlier, sighting, self._replay(finding, cell))
        )
        # Suspects are not reduced in the order in which they were seen.
        entry.first_seen = min(entry.first_seen, sighting)
        this = {key: cell.facts[key] for key in _CELL_FACTS}
        cells = record.cells if this in record.cells else [*record.cells, this][-_MOST_CELLS:]
        entry.finding = finding.updated(cells=cells, **({} if earlier else entry.first_seen.as_json()))
        if not earlier:
            entry.replay = record.replay or entry.replay
        if entry.finding != finding:
            self.findings[name] = entry.finding
            self._folder.save_record(entry.finding)
