"""The campaign's loop: it keeps every worker busy, and is the only writer of the folder."""

import math
import multiprocessing
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain, count, cycle, islice
from pathlib import Path

from pebble import ProcessPool

from fuzzer import shipped
from fuzzer.campaign.backlog import Backlog
from fuzzer.campaign.feedback import Mutant, Pool
from fuzzer.campaign.folder import Folder
from fuzzer.campaign.summary import Entry, Summary
from fuzzer.campaign.work import Report, Source, Suspect, explore, triage
from fuzzer.devices import Devices
from fuzzer.errors import InputError
from fuzzer.ir.case import Case
from fuzzer.judge import Bench, Options, Setup, Verdict
from fuzzer.triage.known import Known, cases_in
from fuzzer.triage.patterns import Pattern

_BATCH = 3
"""Cases a task: enough to hide the cost of sending it, few enough to keep its patterns fresh."""
_TASK_SECONDS = 600.0
_REDUCTION_SECONDS = 120.0
_GRACE_SECONDS = 2.0
"""How long after the budget the last tasks may take."""
_SAVE_SECONDS = 10.0
_MUTANT_EVERY = 3


@dataclass(frozen=True)
class Plan:
    out: Path
    seed: int
    jobs: int
    seconds: float = math.inf
    cases: int | None = None
    """How many to judge, the corpus included."""
    corpus: Path | None = None
    """Cases to judge first and to mutate. Without one there are no mutants, only fresh cases."""
    known: tuple[Path, ...] = ()
    options: Options = Options()
    gpus: tuple[int, ...] = ()
    """Those to spread the workers over, in place of `options.gpu`."""


def case_seed(campaign_seed: int, index: int) -> int:
    """Campaigns with neighbouring seeds share no case."""
    return campaign_seed << 32 | index


def run_campaign(plan: Plan, on_progress: Callable[[Summary], None] = lambda _: None) -> Summary:
    """Ctrl-C ends the campaign early, with its summary."""
    start = time.monotonic()
    with Bench(replace(plan.options, gpu=plan.gpus[0]) if plan.gpus else plan.options) as bench:
        setup = bench.setup()
        setup.toolchain.check(setup.target)
        _check_gpus(plan, setup)
        # Workers must not choose for themselves, nor follow what a corpus file says.
        levels = tuple(level.name for level in setup.levels)
        target, toolchain, device = setup.target.name, setup.toolchain.name, setup.device.name
        options = replace(plan.options, target=target, toolchain=toolchain, device=device, levels=levels)
        known = Known((shipped.REPRODUCERS, *plan.known)).ids(setup)
        campaign = _Campaign(replace(plan, options=options), setup, known, start)
    crews = _crews(replace(plan, options=options))
    try:
        campaign.run(crews, on_progress)
    except KeyboardInterrupt:
        campaign.summary.interrupted = True
    finally:
        for crew in crews:
            crew.pool.stop()  # type: ignore[no-untyped-call]
        campaign.finish()
        for crew in crews:
            crew.pool.join()
    return campaign.summary


def _check_gpus(plan: Plan, setup: Setup) -> None:
    """Every GPU must be there, and able to run the first one's target."""
    if plan.gpus and not setup.device.target:
        raise InputError(f"--gpus needs a GPU, but the results would be {setup.device.description}")
    if len(plan.gpus) > plan.jobs:
        raise InputError(f"--gpus names {len(plan.gpus)} GPUs, which need as many --jobs, not {plan.jobs}")
    for gpu in plan.gpus[1:]:
        with closing(Devices(setup.device.name, gpu)) as devices:
            try:
                devices.choose(setup.target, toolchain=setup.toolchain.name)
            except InputError as error:
                raise InputError(f"--gpus: GPU {gpu}: {error}") from None


@dataclass
class _Crew:
    """The workers of one GPU. A pool of their own keeps each worker from opening every GPU."""

    options: Options
    size: int
    pool: ProcessPool
    tasks: set[Future[Report]] = field(default_factory=set)


def _crews(plan: Plan) -> list[_Crew]:
    gpus, context = plan.gpus or (plan.options.gpu,), multiprocessing.get_context("spawn")
    sizes = Counter(islice(cycle(gpus), plan.jobs))
    return [
        _Crew(replace(plan.options, gpu=gpu), size, ProcessPool(size, context=context))
        for gpu, size in sizes.items()
    ]


def _stored_cases(paths: Sequence[Path]) -> list[tuple[str, Case]]:
    return [(path.name, case) for path in paths for case in cases_in(path)]


class _Campaign:
    def __init__(self, plan: Plan, setup: Setup, known: set[str], start: float) -> None:
        if plan.corpus and not plan.corpus.is_dir():
            raise InputError(f"--corpus {plan.corpus}: there is no such folder")
        corpus = _stored_cases(sorted(plan.corpus.rglob("*.ll")) if plan.corpus else ())
        self._plan, self._target, self._known, self._start = plan, setup.target, known, start
        self._folder = Folder(plan.out)
        left_over = _stored_cases(self._folder.left_over)
        self._left_over = {case for _, case in left_over}
        """The last run's pending cases that this one has not judged yet."""
        self._pool = Pool(plan.seed)
        if plan.corpus:
            self._folder.load_pool(self._pool)
            for _, case in corpus if not self._pool.snippets else ():
                self._pool.adopt(case.kernel)
        seeds = map(self._source, count())
        self._sources: Iterator[Source] = islice(chain(left_over, corpus, seeds), plan.cases)
        self._backlog = Backlog()
        self._running: dict[Future[Report], Suspect | list[Source]] = {}
        self._unfinished: list[Suspect] = []
        self._patterns: list[Pattern] = []
        self._sizes: dict[str, tuple[int, ...]] = {}
        facts = {**setup.as_json(), "device_description": setup.device.description}
        self.summary = Summary({**facts, "levels": list(plan.options.levels)}, plan.seed, plan.jobs)

    def _source(self, index: int) -> Source:
        seed, mutates = case_seed(self._plan.seed, index), self._plan.corpus and index % _MUTANT_EVERY == 0
        return (self._pool.mutant(seed) if mutates else None) or seed

    def _left(self) -> float:
        self.summary.seconds = time.monotonic() - self._start
        return self._plan.seconds - self.summary.seconds

    def run(self, crews: Sequence[_Crew], on_progress: Callable[[Summary], None]) -> None:
        saved = 0.0
        while True:
            for crew in crews:
                crew.tasks &= self._running.keys()
                while len(crew.tasks) < crew.size and self._left() > 0 and self._submit(crew):
                    pass
            self.summary.pending = len(self._backlog.grave) + len(self._unfinished)
            on_progress(self.summary)
            if not self._running or self._left() < -_GRACE_SECONDS:
                return
            for future in wait(self._running, timeout=0.5, return_when=FIRST_COMPLETED).done:
                self._collect(future, self._running[future])
                del self._running[future]
            if self.summary.seconds > saved + _SAVE_SECONDS:
                self._folder.save_summary(self.summary)
                saved = self.summary.seconds

    def _submit(self, crew: _Crew) -> bool:
        def start(work: Callable[..., Report], task: Suspect | list[Source], *rest: object) -> None:
            arguments = [crew.options, task, list(self._patterns), *rest]
            future = crew.pool.schedule(work, arguments, timeout=_TASK_SECONDS)
            self._running[future] = task
            crew.tasks.add(future)

        suspect = self._backlog.take(sum(self.summary.cpu_seconds.values()))
        if not suspect and (sources := list(islice(self._sources, _BATCH))):
            start(explore, sources)
            return True
        if suspect := suspect or self._backlog.take(math.inf):
            start(triage, suspect, dict(self._sizes), min(self._left() + 1, _REDUCTION_SECONDS))
        return suspect is not None

    def _collect(self, future: Future[Report], task: Suspect | list[Source]) -> None:
        # A worker that dies or hangs costs its task and no more.
        error = future.exception()
        report = Report() if error else future.result()
        if isinstance(task, Suspect):
            self._backlog.charge(task, sum(report.cpu_seconds.values()))
            if error:
                self.summary.errors[f"{error!r} ({task.origin})"] += 1
            if error or report.counts["out of time"]:
                self._unfinished += [task] * (task.goal.verdict is not Verdict.DIVERGENCE)
        else:
            self._left_over -= {source[1] for source in task if not isinstance(source, int | Mutant)}
            for _ in task if error else ():
                report.could_not_judge(f"a worker failed: {error!r}")
        self.summary.add(report)
        self._pool.add(report.novel)
        self.summary.features = len(self._pool.seen)
        self.summary.flaky += [self._folder.save_flaky(each, self._target) for each in report.flaky]
        self._patterns += [pattern for pattern in report.patterns if pattern not in self._patterns]
        for suspect in report.suspects:
            self._backlog.add(suspect)
        for finding, size in report.findings:
            if size < self._sizes.get(finding.id, (math.inf,)):
                self._sizes[finding.id] = size
                self._folder.save_finding(finding)
                new = finding.id not in self._known and finding.id not in self._folder.earlier
                entry = self.summary.entries.setdefault(finding.id, Entry(finding, new, self.summary.seconds))
                entry.finding = finding

    def finish(self) -> None:
        running = (task for task in self._running.values() if isinstance(task, Suspect))
        waiting = (*self._backlog.grave, *self._unfinished, *running)
        cases = {
            each.whole for each in waiting if each.goal.verdict is not Verdict.DIVERGENCE
        } | self._left_over
        self._folder.save_pending(cases, self._target, self._folder.left_over)
        if self._plan.corpus:
            self._folder.save_pool(self._pool)
        self._left()
        self.summary.pending = len(cases)
        self.summary.counts["untriaged"] += self._backlog.dropped + len(self._backlog.divergences)
        self._folder.save_summary(self.summary)
