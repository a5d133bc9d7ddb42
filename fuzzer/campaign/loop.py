"""The campaign's loop: it keeps every worker busy, and is the only writer of the folder."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from dataclasses import replace
from itertools import chain, islice, takewhile
from pathlib import Path
from threading import Event
from typing import NamedTuple

from fuzzer import shipped
from fuzzer.campaign.agenda import OVERTIME_SECONDS, Exploring, Reducing, Task, Track
from fuzzer.campaign.feedback import Pool
from fuzzer.campaign.folder import Folder
from fuzzer.campaign.learnt import with_patterns
from fuzzer.campaign.pending import Pending
from fuzzer.campaign.plan import Cell, Clock, Plan, case_seed
from fuzzer.campaign.register import Register, known_in
from fuzzer.campaign.summary import Summary, Totals, tally
from fuzzer.campaign.work import Report, Sighting, Source, Stored, Suspect, explore, name_bugs, triage
from fuzzer.errors import BrokenToolchain, InputError
from fuzzer.loading.formats import files_in
from fuzzer.triage.cause.known import cases_in
from fuzzer.workers.cluster import Cluster
from fuzzer.workers.processes import Processes, Workers

_GRACE_SECONDS = OVERTIME_SECONDS + 1.5
"""How long after the budget the last tasks may take."""
_SAVE_SECONDS, _SAVE_POOL_SECONDS = 10.0, 300.0
_MUTANT_EVERY = 3
_MOST_SLICES = 8
"""A reduction that needs more is left for the next run."""
_MOST_FLAKY = 100
_RESERVED_CASES = 100_000
"""Each save claims this many seeds ahead, so that the run after a killed one repeats none."""


def run_campaign(
    plan: Plan,
    on_progress: Callable[[Summary], None] = lambda _: None,
    on_notice: Callable[[str], None] = lambda _: None,
    stop: Event | None = None,
) -> Summary:
    """Setting `stop`, or Ctrl-C, ends the campaign early, with its summary."""
    clock, stop = Clock(plan), stop or Event()
    with closing(Cluster(plan) if plan.scheduler else Processes(plan)) as workers:

        def tell() -> None:
            while workers.notices:
                on_notice(workers.notices.pop(0))

        try:
            workers.cells()  # they start while the files are read
            corpus, known = _read_corpus(plan, clock), known_in((shipped.REPRODUCERS, *plan.known))
            while not (cells := workers.cells()):
                tell()
                if stop.is_set():
                    raise KeyboardInterrupt
                if clock.left < -_GRACE_SECONDS:
                    raise InputError("the budget was spent before any worker had opened its toolchain")
                time.sleep(0.05)
            with closing(Folder(plan.out, workers.notices)) as folder:
                campaign = _Campaign(plan, clock, workers, folder, cells, corpus, known)
                return campaign.run(stop, on_progress, tell)
        finally:
            tell()


def _read_corpus(plan: Plan, clock: Clock) -> list[Stored]:
    """Files that there is no time to read could not be judged in time either."""
    if plan.corpus and not plan.corpus.is_dir():
        raise InputError(f"--corpus {plan.corpus}: there is no such folder")
    paths = files_in(plan.corpus, (".ll",)) if plan.corpus else []
    in_time = takewhile(lambda _: clock.seconds < clock.budget / 2 + 2, paths)
    return [Stored("corpus", path, case) for path in in_time for case in cases_in(path)]


class _Running(NamedTuple):
    track: Track
    task: Task
    since: float


class _Campaign:
    def __init__(
        self,
        plan: Plan,
        clock: Clock,
        workers: Workers,
        folder: Folder,
        cells: Sequence[Cell],
        corpus: Sequence[Stored],
        known: tuple[set[str], list[Path]],
    ) -> None:
        self._plan, self._clock, self._workers, self._folder = plan, clock, workers, folder
        runs = folder.load_runs()
        first = max((int(run.next_case) for run in runs if run.seed == plan.seed), default=0)
        self.summary = Summary(
            {cell: Totals() for cell in cells}, plan.seed, workers.size, runs, first, first
        )
        self.summary.known_unreplayed = len(known[1]) * len(cells)
        self._register, self._pending = Register(folder, self.summary, known[0]), Pending(folder, cells)
        self._pool = Pool(case_seed(plan.seed, first))
        if plan.corpus:
            folder.load_pool(self._pool)
            for each in corpus if not self._pool.snippets else ():
                self._pool.adopt(each.case.kernel)
        self._next_case = first
        self._running: dict[Future[Report], _Running] = {}
        self._tracks = []
        for number, cell in enumerate(cells):
            sources = chain(self._left_over(cell), corpus, self._new_cases(first + number, len(cells)))
            share = None if plan.cases is None else len(range(number, plan.cases, len(cells)))
            patterns = [
                each for each in folder.load_patterns(cell) if each.finding in self._register.findings
            ]
            self._tracks.append(Track(cell, clock, islice(sources, share), patterns, deque(known[1])))

    def _left_over(self, cell: Cell) -> Iterator[Source]:
        for path in self._pending.left_over(cell):
            try:
                cases = cases_in(path)
                if len(cases) != 1:
                    raise InputError("it is not one case")
                yield Stored("pending", path, cases[0])
            except InputError as error:
                self._pending.pass_over(path, error)

    def _new_cases(self, first: int, step: int) -> Iterator[Source]:
        """Cells take turns at the seeds, so that which cell gets which does not depend on their speeds."""
        for turn, index in enumerate(range(first, 1 << 32, step)):
            self._next_case = max(self._next_case, index + 1)
            seed, mutates = case_seed(self._plan.seed, index), self._plan.corpus and turn % _MUTANT_EVERY == 0
            yield (self._pool.mutant(seed) if mutates else None) or seed

    def run(self, stop: Event, on_progress: Callable[[Summary], None], tell: Callable[[], None]) -> Summary:
        try:
            self._loop(stop, on_progress, tell)
        except KeyboardInterrupt:
            stop.set()
        except Exception:
            with suppress(InputError):  # a full disk is said once
                self._finish()
            raise
        self.summary.interrupted, self.summary.finished = stop.is_set(), True
        self._finish()
        self._folder.mark_reported()
        return self.summary

    def _loop(self, stop: Event, on_progress: Callable[[Summary], None], tell: Callable[[], None]) -> None:
        summary, clock = self.summary, self._clock
        save_at, save_pool_at = 0.0, _SAVE_POOL_SECONDS
        if self._workers.has_room() and clock.left <= 0 and (task := self._tracks[0].exploring()):
            self._submit(self._tracks[0], task)  # a budget that start-up has used is still good for this
        while not stop.is_set() and clock.left > -_GRACE_SECONDS:
            summary.seconds, summary.jobs = clock.seconds, max(summary.jobs, self._workers.size)
            if summary.timeline.is_due(summary.seconds):
                summary.mark()
            if summary.seconds >= save_at:
                self._save(self._next_case + _RESERVED_CASES)
                save_at = summary.seconds + _SAVE_SECONDS
            if summary.seconds >= save_pool_at and self._plan.corpus:
                self._folder.save_pool(self._pool)
                save_pool_at = summary.seconds + _SAVE_POOL_SECONDS
            while (has_room := self._workers.has_room()) and self._start_task():
                pass
            on_progress(summary)
            tell()
            if not self._running and has_room:
                return
            if not self._running:
                time.sleep(0.25)  # a cluster has lost all its workers, and may get others
            for future in wait(self._running, timeout=0.25, return_when=FIRST_COMPLETED).done:
                # A signal to the whole group ends the workers too, which is no fault of their cases.
                if not (stop.is_set() and future.exception()):
                    self._collect(future, *self._running.pop(future))

    def _start_task(self) -> bool:
        """For the cell that has had the least time. A task in progress counts for at least a second."""
        used, now = {track: track.seconds for track in self._tracks}, self._clock.seconds
        for each in self._running.values():
            used[each.track] += max(now - each.since, 1.0)
        for track in sorted(used, key=used.__getitem__):
            if task := track.next_task():
                self._submit(track, task)
                return True
        return False

    def _submit(self, track: Track, task: Task) -> None:
        submit, options, since = self._workers.submit, track.cell.options, self._clock.seconds
        if isinstance(task, Exploring):
            future = submit(explore, options, task.sources, track.patterns)
        elif isinstance(task, Reducing):
            # In advance, or every worker would start on the same credit.
            track.backlog.charge(task.suspect, task.seconds)
            sizes = dict(self._register.sizes)
            future = submit(triage, options, task.suspect, track.patterns, sizes, task.seconds)
        else:
            future = submit(name_bugs, options, cases_in(task))
        self._running[future] = _Running(track, task, since)

    def _collect(self, future: Future[Report], track: Track, task: Task, since: float) -> None:
        """A worker that dies or hangs costs its task and no more."""
        error, seconds = future.exception(), self._clock.seconds - since
        if isinstance(error, BrokenToolchain):
            raise error
        report = Report() if error else future.result()
        track.seconds += seconds
        if isinstance(task, Exploring):
            track.backlog.explored(seconds)
            self._explored(track, task, report, error)
        elif isinstance(task, Reducing):
            track.backlog.charge(task.suspect, seconds - task.seconds)
            self._reduced(track, task, report, error)
        else:
            track.known_seconds += seconds
            self._absorb(track, report)
            self._register.excuse(report.named)
            self.summary.known_unreplayed -= not error
            if error:
                tally(self.summary.errors, f"{error!r} (--known {task})")

    def _explored(self, track: Track, task: Exploring, report: Report, error: BaseException | None) -> None:
        if error and not task.is_retry:
            track.retries += (Exploring([source], is_retry=True) for source in task.sources)
        elif error:
            source = task.sources[0]
            name = (
                source.path if isinstance(source, Stored) else source if isinstance(source, int) else "mutant"
            )
            report.could_not_judge(f"a worker failed: {error!r} (case {name})")
        self._absorb(track, report)
        cpu_seconds = sum(self.summary.cpu_seconds.values())
        now = Sighting(self._clock.seconds, self.summary.cases, cpu_seconds)
        for found, sort in report.hit_by.items():
            self._register.hit(found, now._replace(source=sort), track.cell)
        for suspect in report.suspects:
            self._admit(track, replace(suspect, seen=now._replace(source=suspect.seen.source)))
        for path in report.settled:
            self._pending.judged(path)

    def _reduced(self, track: Track, task: Reducing, report: Report, error: BaseException | None) -> None:
        suspect = task.suspect
        if error:
            # It stays on disk. The first failure may have been the worker's, so it gets one more try.
            tally(self.summary.errors, f"{error!r} ({suspect.origin})")
            report.unfinished = replace(suspect, slices=_MOST_SLICES - (suspect.slices < _MOST_SLICES - 1))
        self._absorb(track, report)
        for finding, size in report.findings:
            self._register.offer(finding, size, suspect, track.cell)
        for name in report.hits:
            self._register.hit(name, suspect.seen, track.cell)
        if (patterns := with_patterns(track.patterns, report.patterns)) != track.patterns:
            track.patterns = patterns
            track.matched.clear()
            self._folder.save_patterns(track.cell, patterns)
        for other in report.suspects:
            self._admit(track, other)
        if (rest := report.unfinished) and rest.is_grave:
            self._pending.hold(rest, track.cell)
            if rest.slices < _MOST_SLICES:
                track.backlog.grave.append(rest)
            track.matched.add(rest)
        self.summary.counts["untriaged"] += bool(rest and not rest.is_grave)
        track.matched.discard(suspect)
        self._pending.release(suspect)

    def _admit(self, track: Track, suspect: Suspect) -> None:
        if not track.backlog.add(suspect):
            self.summary.counts["crowded out"] += 1
        elif suspect.is_grave:
            self._pending.hold(suspect, track.cell)

    def _absorb(self, track: Track, report: Report) -> None:
        self.summary.add(report)
        self.summary.cells[track.cell].add(report)
        self._pool.add(report.novel)
        self.summary.features = len(self._pool.seen)
        kept = report.flaky[: _MOST_FLAKY - len(self.summary.flaky)]
        self.summary.flaky += [self._folder.save_flaky(each, track.cell) for each in kept]
        self.summary.counts["crowded out"] += len(report.flaky) - len(kept)

    def _save(self, next_case: int) -> None:
        self.summary.next_case, self.summary.unreduced = next_case, self._pending.listed()
        self._folder.save_summary(self.summary)

    def _finish(self) -> None:
        for backlog in (track.backlog for track in self._tracks):
            self.summary.counts["untriaged"] += backlog.dropped + len(backlog.divergences)
        self.summary.seconds = self._clock.seconds
        self.summary.mark()
        self._save(self._next_case)
        if self._plan.corpus:
            self._folder.save_pool(self._pool)
