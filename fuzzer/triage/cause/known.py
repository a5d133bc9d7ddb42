"""Known findings, which are data: folders of findings, or of plain cases that show them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fuzzer import shipped
from fuzzer.errors import InputError
from fuzzer.findings.record import RECORD_FILE, FindingRecord
from fuzzer.ir.case import Case
from fuzzer.judge import Judgement, Setup, Verdict, judge
from fuzzer.loading.formats import files_in
from fuzzer.triage.cause.catalogue import Catalogue, Named, cases_in, ledger_id, ledger_id_of_cause, setup_key
from fuzzer.triage.cause.identify import identify
from fuzzer.triage.cause.matching import recognise
from fuzzer.triage.cause.patterns import Pattern
from fuzzer.triage.cause.shapes import SHAPES_FILE, SHAPES_FOLDER, ShapesFile
from fuzzer.triage.focus import Focus

__all__ = ["Known", "KnownCase", "cases_in", "findings_in", "known_cases"]


def findings_in(
    judgement: Judgement, fail_on: Verdict = Verdict.DIVERGENCE, causes: Sequence[Named] = ()
) -> Iterator[str]:
    """The id of every bug that a case shows, store by store and lane by lane. Only a pattern learned
    from this very case may excuse a lane from being reduced. `causes` are known beside the ledger's."""
    patterns: list[Pattern] = []
    for symptom in (each for each in judgement.symptoms if each.verdict.fails(fail_on)):
        lanes: set[int | None] = {None}
        while (lane := recognise(Focus.on(judgement, symptom), patterns)[1]) not in lanes:
            assert lane is not None
            lanes.add(lane)
            found = identify(
                Focus(judgement, symptom, lane), catalogue=Catalogue(judgement.setup, causes=causes)
            )
            patterns += filter(None, [found.pattern])
            yield found.id


class KnownCase(NamedTuple):
    path: Path
    ids: Sequence[str] = ()
    """Those on its record, and the ledger's for the same bug. A plain case has none."""
    causes: Sequence[Named] = ()

    @classmethod
    def recorded(cls, path: Path, record: FindingRecord) -> "KnownCase":
        ids = [record.id, *record.also]
        if listed := [each for each in map(ledger_id, ids) if each]:
            return cls(path, [*ids, *listed])
        shapes = ShapesFile.of(path.parent).shapes
        signatures = [
            each for each in (record.cause and record.cause.signature, *(s.signature for s in shapes)) if each
        ]
        # The ledger may have taken the bug in since, under another id.
        if signatures and (name := ledger_id_of_cause(signatures[0])):
            return cls(path, [*ids, name])
        return cls(path, ids, [Named(record.id, each) for each in signatures])

    @property
    def needs_replay(self) -> bool:
        """Only that tells the bugs of a plain case, or the cause of a miscompile whose record has none."""
        if not self.ids:
            return True
        return (
            self.ids[0].startswith(Verdict.MISCOMPILE)
            and not self.causes
            and not any(map(ledger_id, self.ids))
        )


def known_cases(folders: Iterable[Path]) -> Iterator[KnownCase]:
    for folder in folders:
        if not folder.is_dir():
            raise InputError(f"--known {folder}: there is no such folder")
        # A campaign's folder also holds cases that nobody has looked at.
        is_campaign = (folder / "summary.json").exists()
        for path in files_in(folder / "reproducers" if is_campaign else folder, (".ll",)):
            if path.parent == folder / "pending" and (folder / ".lock").exists():
                continue
            if (record := path.with_name(RECORD_FILE)).exists():
                yield KnownCase.recorded(path, FindingRecord.read_for(record, "id", "also"))
                yield from map(KnownCase, _unlearnt_shapes(path.parent))
            else:
                yield KnownCase(path)


def _unlearnt_shapes(bug: Path) -> list[Path]:
    """Those that someone has put beside the ones that `shapes.json` lists."""
    if bug.parent == shipped.REPRODUCERS or not (bug / SHAPES_FILE).exists():
        return []
    listed = {bug / each.file for each in ShapesFile.of(bug).shapes}
    return [path for path in files_in(bug / SHAPES_FOLDER, (".ll",)) if path not in listed]


class Known:
    """Cases are replayed with the setup under test, not with the one that they were found with."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._cases = list(known_cases(folders))
        self._ids = {name for each in self._cases for name in each.ids}
        self.causes = [cause for each in self._cases for cause in each.causes]
        self._plain = [case for each in self._cases if not each.ids for case in cases_in(each.path)]
        self._replayed: dict[tuple[Case | Path, str], set[str]] = {}

    def _shown_by(self, source: Case | Path, setup: Setup) -> set[str]:
        key = source, setup_key(setup)
        if key not in self._replayed:
            judgements = (
                judge(case, setup) for case in (cases_in(source) if isinstance(source, Path) else [source])
            )
            self._replayed[key] = {
                name for each in judgements for name in findings_in(each, causes=self.causes)
            }
        return self._replayed[key]

    def ids(self, setup: Setup) -> set[str]:
        return self._ids.union(*(self._shown_by(case, setup) for case in self._plain))

    def covers(self, name: str, setup: Setup) -> bool:
        """A bug's id can differ between toolchains or targets, so a miss replays the records like it."""
        verdict, word, *_ = (*name.split("-"), "")
        alike = (
            each.path
            for each in self._cases
            for other in each.ids
            if other.startswith(f"{verdict}-" if each.needs_replay else f"{verdict}-{word}-")
        )
        return name in self.ids(setup) or any(name in self._shown_by(path, setup) for path in alike)
