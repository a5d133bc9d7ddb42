"""`fuzz check`."""

from collections import Counter, deque
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import click
from pebble import ProcessExpired
from rich.text import Text

from fuzzer import api
from fuzzer.cli import options as shared
from fuzzer.cli.launching import launching
from fuzzer.cli.results import described
from fuzzer.cli.run import cores
from fuzzer.cli.stopping import INTERRUPTED, Interruptible, output_is_lost
from fuzzer.cli.terminal import complain, counted, print_json, say
from fuzzer.files import is_device
from fuzzer.judge import Options, Verdict
from fuzzer.loading import Overrides
from fuzzer.workers.processes import start_pool

_FILES_AHEAD = 64
"""For each worker. Output keeps the order of the files, so this many may wait behind a slow one."""


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@launching
@click.option("--jobs", type=click.IntRange(min=1), help="Worker processes. Default: one for each core.")
@shared.fail_on(Verdict.DIVERGENCE, "Which findings give status 1.")
@shared.min_judged
@shared.case_timeout
@shared.judging
def check(
    paths: tuple[Path, ...],
    arguments: tuple[str, ...],
    overrides: Overrides,
    jobs: int | None,
    fail_on: Verdict,
    options: Options,
    known: tuple[Path, ...],
    as_json: bool,
) -> int:
    """Judge IR files (.ll, .llir or bitcode), or folders of them.

    The status is 1 for a finding, else 2 if something could not be judged, else 0.
    """
    request = _Request(options, arguments, overrides, known, fail_on, as_json)
    files = [Path(file) for path in paths for file in api.files_of(path)]
    jobs = min(jobs or cores(), len(files))
    # What the shell has piped in is open in this process alone.
    is_parallel = jobs > 1 and not any(is_device(file) for file in files if not file.is_dir())
    outcomes = _on_workers(request, files, jobs) if is_parallel else _here(request, files)
    verdicts, failed, unjudged = Counter[Verdict](), False, False
    with Interruptible() as block, closing(outcomes):
        for outcome in outcomes:
            if output_is_lost():
                unjudged = True
                break
            outcome.show()
            verdicts[outcome.verdict] += 1
            failed |= outcome.fails
            unjudged |= outcome.is_incomplete
    if verdicts.total() > 1 and not as_json:
        say(", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict if verdicts[verdict]))
    if block.was_interrupted:
        complain(f"interrupted after {counted(verdicts.total(), 'function')}")
        return INTERRUPTED
    if failed:
        return 1
    return 2 if unjudged else 0


class _Outcome(NamedTuple):
    """A result as it is printed. The result itself holds a compiler, and cannot leave its process."""

    verdict: Verdict
    fails: bool
    is_incomplete: bool
    error: str
    json: dict[str, Any] | None
    lines: list[Text]

    def show(self) -> None:
        if self.error:
            complain(self.error)
        if self.json:
            print_json(self.json)
        for line in self.lines:
            say(line)


@dataclass(frozen=True)
class _Request:
    options: Options
    arguments: tuple[str, ...]
    overrides: Overrides
    known: tuple[Path, ...]
    fail_on: Verdict
    as_json: bool

    def checker(self) -> api.Checker:
        return api.Checker(self.options, self.arguments, self.overrides, self.known, self.fail_on)

    def outcome(self, result: api.Result) -> _Outcome:
        return _Outcome(
            result.verdict,
            result.fails(self.fail_on),
            result.is_incomplete,
            f"{result.file}: {result.message}" if result.bad_input else "",
            result.as_json() if self.as_json else None,
            [] if self.as_json or result.bad_input else list(described(result)),
        )


def _here(request: _Request, files: Sequence[Path]) -> Generator[_Outcome, None, None]:
    with closing(request.checker()) as checker:
        for file in files:
            yield from map(request.outcome, checker.results(file))


_workers_checker = cache(_Request.checker)


def _check_on_a_worker(request: _Request, file: Path) -> list[_Outcome]:
    return list(map(request.outcome, _workers_checker(request).results(file)))


def _on_workers(request: _Request, files: Sequence[Path], jobs: int) -> Generator[_Outcome, None, None]:
    pool = start_pool(jobs)
    try:
        tasks = (pool.schedule(_check_on_a_worker, [request, file]) for file in files)
        running = deque(islice(tasks, _FILES_AHEAD * jobs))
        for file in files:
            try:
                yield from running.popleft().result()
            except ProcessExpired as death:
                why = f"its worker died with {death.exitcode}"
                yield request.outcome(api.Result(file, None, Verdict.UNSUPPORTED, why, bad_input=True))
            running.extend(islice(tasks, 1))
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()
