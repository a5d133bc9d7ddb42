"""The referee that turns a campaign into a search for regressions."""

from dataclasses import replace

from fuzzer.campaign.referee import Referee
from fuzzer.compare.comparison import Entry
from fuzzer.compare.difference import Difference
from fuzzer.findings.finding import Finding
from fuzzer.findings.record import Baseline, Cause
from fuzzer.generate import generate
from fuzzer.ir.case import Case
from fuzzer.judge import Bench, Judgement, Options, Setup, Symptom, Verdict
from fuzzer.judge.attempt import attempt
from fuzzer.triage.focus import Focus
from fuzzer.workers import kept


def shared_case(seed: int, old: Setup, new: Setup) -> Case:
    """A random case without the operations and flags that either toolchain lacks."""
    without, target = old.lacks | new.lacks, new.target
    case = generate(
        seed, without=without, wave_size=target.wave_size, target=target, middle_end=new.middle_end
    )
    return replace(
        case, kernel=old.toolchain.dialect.restricted(new.toolchain.dialect.restricted(case.kernel))
    )


def origin_of(seed: int) -> str:
    return f"fuzz regress, case {seed}"


class RegressionReferee(Referee):
    """A symptom counts only where the old toolchain did better, and only if it fails the gate."""

    only_samples = False

    def __init__(self, old: str, gate: Verdict, options: Options) -> None:
        super().__init__(options)
        self._old, self._gate = kept(Bench, replace(options, toolchain=old)).setup(), gate

    def generate(self, seed: int) -> tuple[str, Case]:
        return origin_of(seed), shared_case(seed, self._old, self.setup)

    def judge(self, case: Case) -> Judgement:
        self._last = self._against_old(attempt(case, self.setup))
        gated = [each for each in self._last.regressions if each.verdict.fails(self._gate)]
        return replace(self._last.new, symptoms=gated)

    def remark(self) -> Entry:
        return Entry.of("", None, self._last)

    def accepts(self, focus: Focus) -> bool:
        """Left to itself, the reducer slides to any smaller bug, such as one that both toolchains have."""
        return any(_shows(each, focus) for each in self._against_old(focus.judgement).regressions)

    def confirms(self, reduced: Focus) -> bool:
        return self.accepts(reduced)

    def write_up(self, name: str, reduced: Focus, origin: str, cause: Cause | None = None) -> Finding:
        finding, old = super().write_up(name, reduced, origin, cause), self._old.toolchain
        entry = Entry.of("", None, self._against_old(reduced.judgement))
        note = f"This is a regression: with {old.version} the verdict is `{entry.old}`."
        baseline = Baseline(
            toolchain=old.name,
            version=old.version,
            verdict=entry.old,
            function=reduced.kernel.name,
            message=entry.message,
        )
        return replace(finding, notes=f"{finding.notes.rstrip()}\n\n{note}\n").updated(
            regressed_from=baseline
        )

    def _against_old(self, new: Judgement) -> Difference:
        return Difference(attempt(new.case, self._old), new)


def _shows(regression: Symptom, focus: Focus) -> bool:
    wanted = focus.symptom
    if not (regression.spot and wanted.spot) or regression.lanes is None:
        return regression is wanted
    same = regression.spot.store is wanted.spot.store and regression.verdict is wanted.verdict
    return same and focus.lane in regression.lanes
