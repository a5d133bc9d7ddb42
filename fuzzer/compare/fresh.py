"""The search for regressions in random cases. It feeds the workers and is the only writer of its folder."""

import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from itertools import count

from pebble import ProcessPool

from fuzzer.campaign.plan import case_seed
from fuzzer.compare.bump import Bump
from fuzzer.compare.comparison import Comparison, Entry, Fresh, Outcome
from fuzzer.compare.work import Report, Suspect, explore, reduce, shared_case
from fuzzer.errors import InputError
from fuzzer.files import write_atomically
from fuzzer.ir.case import print_case
from fuzzer.judge import Setup, Verdict
from fuzzer.triage.cause.known import Known
from fuzzer.triage.cause.patterns import Pattern
from fuzzer.triage.writeup.finding import CASE_FILE
from fuzzer.workers.processes import start_pool

_TASK_SECONDS = 600.0
_REDUCTION_SECONDS = 120.0
_GRACE_SECONDS = 2.0
"""How long after the budget the last tasks may take."""
_CLOSING_SHARE, _CLOSING_SECONDS = 0.15, 30.0
"""The end of the budget goes to reductions, where any are waiting."""
_DIVERGENCE_SHARE = 0.25
"""Of the workers' time. Two releases differ in so many NaNs that reducing them all would leave no time to
look for miscompiles."""
_EXAMPLES = 5
"""How many whole cases of each sort are saved and listed."""


class Search:
    def __init__(self, bump: Bump, old: Setup, new: Setup, known: Known | None, into: Comparison) -> None:
        for setup in (old, new):
            setup.toolchain.check(setup.target)
        try:
            bump.out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder {bump.out}: {error.strerror}") from None
        # Workers must not choose for themselves.
        self._bump = replace(
            bump, options=replace(bump.options, target=new.target.name, device=new.device.name)
        )
        self._old, self._new, self._known, self._comparison = old, new, known, into
        self._totals = into.fresh = Fresh(bump.seed, new.target.name)
        into.emulated |= new.device.target is None
        self._seeds = (case_seed(bump.seed, index) for index in count())
        self._running: dict[Future[Report], tuple[int | Suspect, float]] = {}
        """Each task, and when it started."""
        self._grave, self._divergent = deque[Suspect](), deque[Suspect]()
        self._given_up: list[Suspect] = []
        self._divergence_seconds = 0.0
        self._patterns: list[Pattern] = []
        self._hits = Counter[str]()
        self._reproducers: dict[str, tuple[int, Entry]] = {}
        """By id: the smallest so far, and its length."""
        self._suspected: dict[int, Entry] = {}
        self._examples: dict[int, Entry] = {}

    def run(self, on_progress: Callable[[str], None]) -> None:
        """Ctrl-C ends it early, with what it has."""
        start = time.monotonic()
        pool = start_pool(self._bump.jobs)
        try:
            # However short the budget, one case is seen through.
            while (
                left := self._bump.seconds - self._totals.seconds
            ) > -_GRACE_SECONDS or not self._totals.cases:
                while left > 0 and len(self._running) < self._bump.jobs:
                    self._submit(pool, left)
                if not self._running:
                    break
                for future in wait(self._running, timeout=0.5, return_when=FIRST_COMPLETED).done:
                    self._collect(future, *self._running[future])
                    del self._running[future]
                self._totals.seconds = time.monotonic() - start
                on_progress(
                    f"{self._totals.seconds:.0f} of {self._bump.seconds:.0f} s: {self._totals.cases:,} fresh "
                    f"cases, {self._totals.outcomes[Outcome.REGRESSED]:,} regressed; "
                    f"reproducers: {len(self._reproducers)}"
                )
        except KeyboardInterrupt:
            self._totals.interrupted = True
        finally:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()
        self._finish()

    def _submit(self, pool: ProcessPool, left: float) -> None:
        patterns = list(self._patterns)
        if suspect := self._next_suspect(left):
            arguments = [self._bump, suspect, patterns, min(left + 1, _REDUCTION_SECONDS)]
            future = pool.schedule(reduce, arguments, timeout=_TASK_SECONDS)
            self._running[future] = suspect, time.monotonic()
        else:
            seed = next(self._seeds)
            future = pool.schedule(explore, [self._bump, seed, patterns], timeout=_TASK_SECONDS)
            self._running[future] = seed, time.monotonic()

    def _next_suspect(self, left: float) -> Suspect | None:
        if self._grave:
            return self._grave.popleft()
        if not self._divergent:
            return None
        closing = left < min(_CLOSING_SHARE * self._bump.seconds, _CLOSING_SECONDS)
        allowed = _DIVERGENCE_SHARE * self._totals.seconds * self._bump.jobs
        return self._divergent.popleft() if closing or self._divergence_seconds < allowed else None

    def _collect(self, future: Future[Report], task: int | Suspect, started: float) -> None:
        # A worker that dies or hangs costs its task and no more, but that task is never taken as passed.
        error = future.exception()
        if isinstance(task, Suspect):
            report = Report(suspects=[task]) if error else future.result()
            self._divergence_seconds += (time.monotonic() - started) * (task.verdict is Verdict.DIVERGENCE)
            self._take_reduction(report)
        else:
            why = f"a worker failed: {error!r}"
            failed = Entry("", None, Outcome.NOT_COMPARED, message=why, error=why)
            report = Report(failed) if error else future.result()
            self._take_case(task, report)
        self._hits += report.hits

    def _take_case(self, seed: int, report: Report) -> None:
        entry, totals = report.entry, self._totals
        assert entry and entry.outcome
        totals.outcomes[entry.outcome] += 1
        totals.changed += bool(entry.change)
        totals.lost += bool(entry.error)
        if (entry.error and totals.lost <= _EXAMPLES) or (entry.change and totals.changed <= _EXAMPLES):
            # If it regressed too, its reproducers say so.
            outcome = Outcome.NOT_COMPARED if entry.error else None
            self._examples[seed] = replace(entry, outcome=outcome, regression=None)
        for suspect in report.suspects:
            self._suspected[seed] = entry
            if not suspect.verdict.fails(self._bump.fail_on.verdict):
                self._given_up.append(suspect)
            else:
                (self._divergent if suspect.verdict is Verdict.DIVERGENCE else self._grave).append(suspect)

    def _take_reduction(self, report: Report) -> None:
        self._given_up += report.suspects
        if report.pattern and report.pattern not in self._patterns:
            self._patterns.append(report.pattern)
        if not (finding := report.finding) or not report.entry:
            return
        if finding.id not in self._reproducers or finding.instructions < self._reproducers[finding.id][0]:
            folder = self._bump.out / "reproducers" / finding.id
            finding.save(folder)
            known = self._known is not None and self._known.covers(finding.id, self._new)
            entry = replace(report.entry, file=str(folder / CASE_FILE), known=known, fresh=True)
            self._reproducers[finding.id] = finding.instructions, entry

    def _finish(self) -> None:
        entries = self._comparison.entries
        entries += [replace(entry, hits=self._hits[name]) for name, (_, entry) in self._reproducers.items()]
        running = (task for task, _ in self._running.values() if isinstance(task, Suspect))
        unreduced = [*self._given_up, *running, *self._grave, *self._divergent]
        self._totals.unreduced = len(unreduced)
        # A regression that the budget was too short for is a regression all the same.
        worst: dict[int, Suspect] = {}
        for suspect in sorted(unreduced, key=lambda each: each.verdict.rank):
            worst.setdefault(suspect.seed, suspect)
        divergent = [seed for seed, suspect in worst.items() if suspect.verdict is Verdict.DIVERGENCE]
        for seed in divergent[_EXAMPLES:]:
            del worst[seed]
        for seed, suspect in worst.items():
            entry = replace(self._suspected[seed], regression=suspect.verdict, kind=suspect.kind)
            self._save(seed, replace(entry, message=f"{suspect.message} (not reduced)"))
        for seed, entry in self._examples.items():
            if seed not in worst:
                self._save(seed, entry)

    def _save(self, seed: int, entry: Entry) -> None:
        path = self._bump.out / "cases" / f"{seed}.ll"
        path.parent.mkdir(exist_ok=True)
        case = shared_case(seed, self._old, self._new)
        write_atomically(path, print_case(case, self._new.target, f"fuzz regress, case {seed}"))
        self._comparison.entries.append(replace(entry, file=str(path), fresh=True))
