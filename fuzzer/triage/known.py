"""Known findings, which are data: folders of findings, or of plain cases that show them."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from fuzzer.errors import InputError
from fuzzer.ir.case import Case
from fuzzer.judge import Bench, Judgement, Verdict, judge, load_cases
from fuzzer.triage.finding import RECORD_FILE, recorded_ids
from fuzzer.triage.focus import Focus
from fuzzer.triage.identify import identify
from fuzzer.triage.patterns import Pattern, recognise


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


class Known:
    def __init__(self, folders: Iterable[Path], bench: Bench) -> None:
        self._bench = bench
        self._ids: set[str] = set()
        self._recorded: list[Path] = []
        for folder in folders:
            if not folder.is_dir():
                raise InputError(f"--known {folder}: there is no such folder")
            for record in sorted(folder.rglob(RECORD_FILE)):
                self._ids.update(recorded_ids(record))
            for path in sorted(folder.rglob("*.ll")):
                if path.with_name(RECORD_FILE).exists():
                    self._recorded.append(path)
                else:
                    self._learn(path)

    def _learn(self, path: Path) -> None:
        try:
            for case in load_cases(path).values():
                if isinstance(case, Case):
                    self._ids.update(findings_in(judge(case, self._bench.setup(case))))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    def has_recorded(self, name: str) -> bool:
        return name in self._ids

    def covers(self, name: str) -> bool:
        """A record's id may be from another toolchain or target, so a miss replays the cases to see."""
        while name not in self._ids and self._recorded:
            self._learn(self._recorded.pop())
        return name in self._ids
