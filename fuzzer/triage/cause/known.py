"""Known findings, which are data: folders of findings, or of plain cases that show them."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from fuzzer.errors import InputError
from fuzzer.findings.record import RECORD_FILE, recorded_ids
from fuzzer.ir.case import Case
from fuzzer.judge import Judgement, Setup, Verdict, judge
from fuzzer.loading import load_cases
from fuzzer.loading.formats import files_in
from fuzzer.loading.linking import compilable
from fuzzer.targets import Target
from fuzzer.toolchains import Level, Toolchain
from fuzzer.triage.cause.identify import identify
from fuzzer.triage.cause.patterns import Pattern, recognise
from fuzzer.triage.focus import Focus


def findings_in(judgement: Judgement, fail_on: Verdict = Verdict.DIVERGENCE) -> Iterator[str]:
    """The id of every bug that a case shows, store by store and lane by lane. Only a pattern learned
    from this very case may excuse a lane from being reduced."""
    patterns: list[Pattern] = []
    for symptom in (each for each in judgement.symptoms if each.verdict.fails(fail_on)):
        lanes: set[int | None] = {None}
        while (lane := recognise(Focus.on(judgement, symptom), patterns)[1]) not in lanes:
            assert lane is not None
            lanes.add(lane)
            found = identify(Focus(judgement, symptom, lane))
            patterns += [found.pattern] if found.pattern else []
            yield found.id


def known_cases(folders: Iterable[Path]) -> Iterator[tuple[Path, list[str]]]:
    """Each with the ids on its record. A plain case has none: only a replay can tell them."""
    for folder in folders:
        if not folder.is_dir():
            raise InputError(f"--known {folder}: there is no such folder")
        # A campaign's folder also holds cases that nobody has looked at.
        is_campaign = (folder / "summary.json").exists()
        for path in files_in(folder / "reproducers" if is_campaign else folder, (".ll",)):
            if path.parent == folder / "pending" and (folder / ".lock").exists():
                continue
            record = path.with_name(RECORD_FILE)
            yield path, recorded_ids(record) if record.exists() else []


class Known:
    """Cases are replayed with the setup under test, not with the one that they were found with."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._ids: set[str] = set()
        self._plain: list[Case] = []
        self._recorded: dict[Path, list[str]] = {}
        self._replayed: dict[tuple[Case | Path, Toolchain, Target, tuple[Level, ...]], set[str]] = {}
        for path, ids in known_cases(folders):
            if ids:
                self._recorded[path] = ids
                self._ids.update(ids)
            else:
                self._plain += cases_in(path)

    def _shown_by(self, source: Case | Path, setup: Setup) -> set[str]:
        key = source, setup.toolchain, setup.target, setup.levels
        if key not in self._replayed:
            cases = cases_in(source) if isinstance(source, Path) else [source]
            self._replayed[key] = {name for case in cases for name in findings_in(judge(case, setup))}
        return self._replayed[key]

    def ids(self, setup: Setup) -> set[str]:
        return self._ids.union(*(self._shown_by(case, setup) for case in self._plain))

    def covers(self, name: str, setup: Setup) -> bool:
        """A bug's id can differ between toolchains or targets, so a miss replays the records like it."""
        start = name.split("-")[:2]
        alike = (path for path, ids in self._recorded.items() if any(i.split("-")[:2] == start for i in ids))
        return name in self.ids(setup) or any(name in self._shown_by(path, setup) for path in alike)


def cases_in(path: Path) -> list[Case]:
    """Those of a file's functions that can at least be compiled."""
    try:
        return [case for case in map(compilable, load_cases(path).values()) if isinstance(case, Case)]
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
