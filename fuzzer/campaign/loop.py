"""The campaign's loop: it keeps every worker busy, and is the only writer of the folder."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from dataclasses import replace
from itertools import chain, count, cycle, islice
from threading import Event
from typing import NamedTuple

from fuzzer import shipped
from fuzzer.campaign.agenda import OVERTIME_SECONDS, Agenda, Exploring, Reducing, Task
from fuzzer.campaign.backlog import Backlog
from fuzzer.campaign.corpus import Corpus
from fuzzer.campaign.folder import Folder
from fuzzer.campaign.index import FindingIndex
from fuzzer.campaign.pending import Pending
from fuzzer.campaign.plan import Clock, Plan, case_seed
from fuzzer.campaign.referee import MakeReferee, Referee
from fuzzer.campaign.summary import Summary, Totals, tally
from fuzzer.campaign.tasks import MOST_SLICES, Remark, Sighting, Source, StoredCase, Suspect, TaskReport
from fuzzer.campaign.work import explore, name_bugs, triage
from fuzzer.errors import BrokenToolchain, InputError
from fuzzer.triage.cause.known import KnownCase, cases_in, known_cases
from fuzzer.workers import Cell, Pool, open_pool
from fuzzer.workers.pool import POLL_SECONDS
from fuzzer.workers.signals import signals_setting

_GRACE_SECONDS = OVERTIME_SECONDS + 1.5
"""How long after the budget the last tasks may take."""
_SAVE_SECONDS = 10.0
_CORPUS_FIRST = 100
"""So many of its cases come before any other. The rest take turns with mutants and fresh cases."""
_TRACE_EVERY = 10
"""Tasks."""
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

    def give_up_in_time() -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        if clock.left < -_GRACE_SECONDS:
            raise InputError("the budget was spent before any worker had opened its toolchain")

    with open_pool(replace(plan.workers, on_notice=on_notice)) as pool:
        pool.cells()  # the workers start while the files are read
        give_up_in_time()
        corpus = Corpus(plan.corpus, plan.seed, on_notice)
        known = list(known_cases((shipped.REPRODUCERS, *plan.known)))
        cells = pool.ready(give_up_in_time)
        with closing(Folder(plan.out, on_notice)) as folder:
            return Loop(plan, clock, pool, folder, cells, corpus, known).run(stop, on_progress)


class _Running(NamedTuple):
    agenda: Agenda
    task: Task
    since: float


class Loop:
    """Sources of cases -> a referee -> triage -> the folder. With a baseline in its cell it is a search for
    regressions, which starts from the first seed each time and writes no summary."""

    def __init__(
        self,
        plan: Plan,
        clock: Clock,
        pool: Pool,
        folder: Folder,
        cells: Sequence[Cell],
        corpus: Corpus | None = None,
        known: Sequence[KnownCase] = (),
        referee: MakeReferee = Referee,
        on_remark: Callable[[Remark], None] = lambda _: None,
    ) -> None:
        self._plan, self._clock, self._pool, self._folder = plan, clock, pool, folder
        self._referee, self._on_remark, self._is_regress = referee, on_remark, bool(cells[0].baseline)
        runs = [] if self._is_regress else folder.load_runs()
        first = max((run.next_case for run in runs if run.seed == plan.seed), default=0)
        self.summary = Summary({cell: Totals() for cell in cells}, plan.seed, pool.size, runs, first, first)
        self._index = FindingIndex(folder, self.summary, known)
        unnamed = self._index.unnamed
        self.summary.known_unreplayed = len(unnamed) * len(cells)
        self._pending, self._corpus = Pending(folder, cells), corpus or Corpus(None, plan.seed)
        for function in folder.load_expressions() if plan.corpus else ():
            self._corpus.adopt(function)
        self._tasks = count()
        self._next_case = first
        self._running: dict[Future[TaskReport], _Running] = {}
        self._agendas = []
        for number, cell in enumerate(cells):
            stored = iter(self._corpus)
            new = self._new_cases(first + number, len(cells), stored)
            sources = chain(self._left_over(cell), islice(stored, _CORPUS_FIRST), new)
            share = None if plan.cases is None else len(range(number, plan.cases, len(cells)))
            patterns = [each for each in folder.load_patterns(cell) if each.finding in self._index.findings]
            backlog = Backlog(is_gate=self._is_regress)
            self._agendas.append(
                Agenda(cell, clock, islice(sources, share), patterns, deque(unnamed), backlog)
            )

    def _left_over(self, cell: Cell) -> Iterator[Source]:
        for path in self._pending.left_over(cell):
            try:
                cases = cases_in(path)
                if len(cases) != 1:
                    raise InputError("it is not one case")
                yield StoredCase("pending", path, cases[0])
            except InputError as error:
                self._pending.pass_over(path, error)

    def _new_cases(self, first: int, step: int, stored: Iterator[StoredCase]) -> Iterator[Source]:
        """Cells take turns at the seeds, so that which cell gets which does not depend on their speeds."""
        makers = cycle((self._corpus.mutant, None, self._corpus.variant, self._corpus.mutant, None))
        for make, index in zip(makers, range(first, 1 << 32, step), strict=False):
            self._next_case = max(self._next_case, index + 1)
            seed = case_seed(self._plan.seed, index)
            yield (make(seed) if make else None) or seed
            yield from islice(stored, 0 if make else 1)

    def run(self, stop: Event, on_progress: Callable[[Summary], None]) -> Summary:
        with signals_setting(stop):
            try:
                self._loop(stop, on_progress)
            except KeyboardInterrupt:
                stop.set()
            except Exception:
                with suppress(InputError):  # a full disk is said once
                    self._finish()
                raise
            self.summary.interrupted, self.summary.finished = stop.is_set(), True
            self._finish()
            self._folder.mark_reported(self.summary.entries)
        return self.summary

    def _loop(self, stop: Event, on_progress: Callable[[Summary], None]) -> None:
        summary, clock = self.summary, self._clock
        save_at = 0.0
        if self._pool.has_room() and clock.left <= 0 and (task := self._agendas[0].exploring()):
            self._submit(self._agendas[0], task)  # a budget that start-up has used is still good for this
        while not stop.is_set() and (clock.left > -_GRACE_SECONDS or self._owes_a_case()):
            summary.seconds, summary.jobs = clock.seconds, max(summary.jobs, self._pool.size)
            if summary.timeline.is_due(summary.seconds):
                summary.mark()
            if summary.seconds >= save_at:
                self._save(self._next_case + _RESERVED_CASES)
                save_at = summary.seconds + _SAVE_SECONDS
            while (has_room := self._pool.has_room()) and self._start_task():
                pass
            on_progress(summary)
            if not self._running and has_room:
                return
            if not self._running:
                time.sleep(POLL_SECONDS)  # a cluster has lost all its workers, and may get others
            for future in wait(self._running, POLL_SECONDS, FIRST_COMPLETED).done:
                # A signal to the whole group ends the workers too, which is no fault of their cases.
                if not (stop.is_set() and future.exception()):
                    self._collect(future, *self._running.pop(future))

    def _owes_a_case(self) -> bool:
        """However short its budget, a search for regressions sees its first cases through."""
        return self._is_regress and bool(self._running) and not self.summary.cases

    def _start_task(self) -> bool:
        """For the cell that has had the least time. A task in progress counts for at least a second."""
        used, now = {agenda: agenda.seconds for agenda in self._agendas}, self._clock.seconds
        for each in self._running.values():
            used[each.agenda] += max(now - each.since, 1.0)
        for agenda in sorted(used, key=used.__getitem__):
            if task := agenda.next_task():
                self._submit(agenda, task)
                return True
        return False

    def _submit(self, agenda: Agenda, task: Task) -> None:
        submit, options, since = self._pool.submit, agenda.cell.options, self._clock.seconds
        learnt = self._index.learnt(agenda.patterns)
        if isinstance(task, Exploring):
            traces = self._plan.coverage and next(self._tasks) % _TRACE_EVERY == 0
            future = submit(explore, options, task.sources, self._referee, learnt, traces)
        elif isinstance(task, Reducing):
            # In advance, or every worker would start on the same credit.
            agenda.backlog.charge(task.suspect, task.seconds)
            future = submit(triage, options, task.suspect, self._referee, learnt, task.seconds)
        else:
            future = submit(name_bugs, options, cases_in(task), learnt.causes)
        self._running[future] = _Running(agenda, task, since)

    def _collect(self, future: Future[TaskReport], agenda: Agenda, task: Task, since: float) -> None:
        """A worker that dies or hangs costs its task and no more."""
        error, seconds = future.exception(), self._clock.seconds - since
        if isinstance(error, BrokenToolchain):
            raise error
        report = TaskReport() if error else future.result()
        agenda.seconds += seconds
        if isinstance(task, Exploring):
            agenda.backlog.explored(seconds)
            self._explored(agenda, task, report, error)
        elif isinstance(task, Reducing):
            agenda.backlog.charge(task.suspect, seconds - task.seconds)
            self._reduced(agenda, task, report, error)
        else:
            agenda.known_seconds += seconds
            self._absorb(agenda, report)
            self._index.excuse(task, report.named)
            self.summary.known_unreplayed -= not error
            if error:
                tally(self.summary.errors, f"{error!r} (--known {task})")

    def _explored(
        self, agenda: Agenda, task: Exploring, report: TaskReport, error: BaseException | None
    ) -> None:
        if error and not task.is_retry:
            agenda.retries += (Exploring([source], is_retry=True) for source in task.sources)
        elif error:
            source = task.sources[0]
            seed = source if isinstance(source, int) else None
            name = source.path if isinstance(source, StoredCase) else "mutant" if seed is None else seed
            report.could_not_judge(f"a worker failed: {error!r} (case {name})", seed)
        self._absorb(agenda, report)
        cpu_seconds = sum(self.summary.cpu_seconds.values())
        now = Sighting(self._clock.seconds, self.summary.cases, cpu_seconds)
        for found, sort in report.hit_by.items():
            self._index.hit(found, now._replace(source=sort), agenda.cell)
        for suspect in report.suspects:
            self._admit(agenda, replace(suspect, seen=now._replace(source=suspect.seen.source)))
        for path in report.settled:
            self._pending.judged(path)

    def _reduced(
        self, agenda: Agenda, task: Reducing, report: TaskReport, error: BaseException | None
    ) -> None:
        suspect = task.suspect
        if error:
            # It stays on disk. The first failure may have been the worker's, so it gets one more try.
            tally(self.summary.errors, f"{error!r} ({suspect.origin})")
            report.unfinished = replace(suspect, slices=MOST_SLICES - (suspect.slices < MOST_SLICES - 1))
        self._absorb(agenda, report)
        for name in report.hits:
            self._index.hit(name, suspect.seen, agenda.cell)
        if agenda.learn(report.patterns):
            self._folder.save_patterns(agenda.cell, agenda.patterns)
        for other in report.suspects:
            self._admit(agenda, other)
        if (rest := report.unfinished) and rest.is_grave:
            self._pending.hold(rest, agenda.cell)
            if rest.slices < MOST_SLICES:
                agenda.backlog.grave.append(rest)
            agenda.matched.add(rest)
        elif rest:
            agenda.backlog.drop(rest)
        agenda.matched.discard(suspect)
        self._pending.release(suspect)

    def _admit(self, agenda: Agenda, suspect: Suspect) -> None:
        if agenda.backlog.add(suspect):
            self._pending.hold(suspect, agenda.cell)
        else:
            self.summary.counts["crowded out"] += 1

    def _absorb(self, agenda: Agenda, report: TaskReport) -> None:
        self.summary.add(report)
        self.summary.cells[agenda.cell].add(report)
        for offer in report.findings:
            self._index.offer(offer, agenda.cell)
        for shape in report.shapes:
            self._index.add_shape(*shape)
        for remark in report.remarks:
            self._on_remark(remark)
        kept = report.flaky[: _MOST_FLAKY - len(self.summary.flaky)]
        self.summary.flaky += [self._folder.save_flaky(each, agenda.cell) for each in kept]
        self.summary.counts["crowded out"] += len(report.flaky) - len(kept)

    def _save(self, next_case: int) -> None:
        self.summary.next_case, self.summary.unreduced = next_case, self._pending.listed()
        if not self._is_regress:
            self._folder.save_summary(self.summary)

    def _finish(self) -> None:
        for agenda in self._agendas:
            tasks = (each.task for each in self._running.values() if each.agenda is agenda)
            cut_short = [task.suspect for task in tasks if isinstance(task, Reducing)]
            left = [*agenda.backlog.divergences.values(), *(each for each in cut_short if not each.is_grave)]
            self.summary.counts["untriaged"] += agenda.backlog.dropped + len(left)
            # A regression that there was no time for is a regression all the same, so some must be shown.
            for suspect in (*left, *agenda.backlog.passed_over) if self._is_regress else ():
                self._pending.hold(suspect, agenda.cell)
        self.summary.counts["held"], self.summary.seconds = self._pending.grave, self._clock.seconds
        self.summary.mark()
        self._save(self._next_case)
