"""A folder's findings: the best case of each, where and when it was seen, and whether it is new."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from fuzzer.campaign.folder import Folder
from fuzzer.campaign.summary import SeenFinding, Summary
from fuzzer.campaign.tasks import Learnt, Offer, Sighting
from fuzzer.findings.finding import Finding
from fuzzer.findings.record import CASE_FILE
from fuzzer.triage.cause.catalogue import Named, ledger_id
from fuzzer.triage.cause.known import KnownCase
from fuzzer.triage.cause.patterns import Pattern
from fuzzer.triage.cause.shapes import Shape
from fuzzer.workers import Cell

_CELL_FACTS = ("toolchain", "toolchain_version", "target", "device")
_MOST_CELLS = 64
"""Of a finding. A toolchain that is updated every night is a new cell every night."""


class FindingIndex:
    def __init__(self, folder: Folder, summary: Summary, known: Sequence[KnownCase]) -> None:
        self._folder, self._summary = folder, summary
        self._known = {name for each in known for name in each.ids}
        self.findings = {each.id: each for each in folder.load_findings() if self._carries_over(each)}
        own = [KnownCase.recorded(self._case_of(name), each.record) for name, each in self.findings.items()]
        self._causes = [cause for each in (*own, *known) for cause in each.causes]
        self._aliases: dict[str, str] = {}
        """For each other id of a bug that an earlier run stored, the id that it is stored under."""
        for each in own:
            self._add_aliases(each.ids, each.ids[0])
        self.unnamed = list(dict.fromkeys(each.path for each in (*own, *known) if each.needs_replay))
        unreported = set(filter(folder.is_unreported, self.findings))
        self._earlier = self.findings.keys() - unreported
        self.sizes: dict[str, tuple[int, ...]] = dict.fromkeys(self.findings, ())
        """Nothing is smaller than `()`: what earlier runs wrote may have been reported, so it stays."""
        for name in sorted(unreported):
            finding, sighting = self.findings[name], Sighting(source="pending")
            summary.entries[name] = SeenFinding(
                finding, name not in self._known, False, sighting, finding.record.replay
            )

    def _carries_over(self, finding: Finding) -> bool:
        """A regression is one only between the toolchains that showed it."""
        cell, record = next(iter(self._summary.cells)), finding.record
        return not cell.baseline or (record.versions, record.replay) == (
            cell.versions,
            self._replay(finding, cell),
        )

    def _case_of(self, name: str) -> Path:
        return self._folder.reproducers / name / CASE_FILE

    def _replay(self, finding: Finding, cell: Cell) -> str:
        return cell.replay(self._case_of(finding.id))

    def _add_aliases(self, names: Collection[str], stored: str) -> None:
        """An id that has a folder of its own keeps it."""
        for name in names:
            if name not in self.findings:
                self._aliases.setdefault(name, stored)

    def learnt(self, patterns: Sequence[Pattern]) -> Learnt:
        return Learnt(patterns, list(self._causes), self.sizes | dict.fromkeys(self._aliases, ()))

    def excuse(self, path: Path, ids: Collection[str]) -> None:
        """They are the bugs that one of the `unnamed` cases shows."""
        if path == self._case_of(stored := path.parent.name):
            self._add_aliases(ids, stored)
        self._known.update(ids)
        for name in self._known & self._summary.entries.keys():
            self._summary.entries[name].new = False

    def add_shape(self, name: str, shape: Shape, case: str) -> None:
        name = self._aliases.get(name, name)
        if self._folder.save_shape(name, shape, case) and shape.signature and not ledger_id(name):
            self._causes.append(Named(name, shape.signature))

    def offer(self, offer: Offer, cell: Cell) -> None:
        finding, size, seed = offer
        if finding.id in self._aliases or not size < self.sizes.get(finding.id, (math.inf,)):
            return
        before = self.findings[finding.id].details if finding.id in self.findings else {}
        self.sizes[finding.id] = size
        self.findings[finding.id] = replace(finding, details=before | finding.details).updated(
            seed=seed,
            campaign_seed=self._summary.seed,
            run=self._summary.started,
            versions=cell.versions,
            replay=self._replay(finding, cell),
        )
        self._folder.save_finding(self.findings[finding.id])

    def hit(self, name: str, sighting: Sighting, cell: Cell) -> None:
        name = self._aliases.get(name, name)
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
