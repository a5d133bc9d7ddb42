"""Checking a user's files: in this process, or spread over workers."""

import math
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, chdir, nullcontext
from dataclasses import dataclass, replace
from os import PathLike, fspath
from pathlib import Path
from typing import TypeVar

from fuzzer.builds import SHIPPED
from fuzzer.checking.exhaustive import Exhaustive, exhausted
from fuzzer.checking.result import Result
from fuzzer.errors import InputError, Unsupported
from fuzzer.files import is_device
from fuzzer.judge import Bench, Options, Verdict, judge
from fuzzer.loading import Overrides, load_cases, read_cases
from fuzzer.loading.built import chosen_in, code_beside
from fuzzer.loading.formats import NO_FILES, files_in
from fuzzer.loading.linking import compilable
from fuzzer.loading.passed import Assignment
from fuzzer.loading.triton_cache import is_entry
from fuzzer.triage.cause.known import Known
from fuzzer.workers import PoolPlan, kept, open_pool

T = TypeVar("T")
Source = str | PathLike[str]
"""A path, or IR: a string that has a line break or starts with `define`."""


def _is_ir(source: Source) -> bool:
    return isinstance(source, str) and bool(re.search(r"\n|^\s*define\s", source))


def file_of(source: Source) -> Path:
    return Path("<string>" if _is_ir(source) else source)


def files_of(
    source: Source,
    options: Options,
    function: str = "",
    on_notice: Callable[[str], None] = lambda _: None,
) -> Sequence[Source]:
    """A folder's IR files or, for `shipped`, all its kernels. Anything else stands for itself, as does a
    folder that has none. `function` and the target pick among the entries of a cache."""
    if not (folder := file_of(source)).is_dir():
        return [source]
    files = (
        chosen_in(folder, function, options.target, on_notice)
        if options.toolchain == SHIPPED
        else files_in(folder)
    )
    named = [each for each in files if each.stem == function and is_entry(each)]
    return named or files or [source]


NOT_AS_SHIPPED = (
    f"this is not the code that ships, since the IR is compiled again; --toolchain {SHIPPED} runs that"
)


def is_rebuilt(file: Path, options: Options) -> bool:
    """Whether it is an entry of Triton's cache, whose own code is passed over."""
    return options.toolchain != SHIPPED and is_entry(file) and any(code_beside(file))


@dataclass(frozen=True)
class Request:
    """How to check each file."""

    arguments: tuple[Assignment, ...] = ()
    overrides: Overrides = Overrides()
    known: tuple[Path, ...] = ()
    fail_on: Verdict = Verdict.DIVERGENCE
    exhaustive: Exhaustive | None = None


class Checker(AbstractContextManager["Checker"]):
    """Judges one file after another, with the same compiler processes and known findings."""

    def __init__(self, options: Options, request: Request) -> None:
        self._request = request
        with ExitStack() as stack:
            self.bench = stack.enter_context(Bench(options, takes_builds=True))
            self.bench.setup()
            self._known = Known(request.known) if request.known else None
            self._stack = stack.pop_all()

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def results(self, file: Source) -> Iterator[Result]:
        """Of one of `files_of`, with their blame."""
        if file_of(file).is_dir():
            yield Result(file_of(file), None, Verdict.UNSUPPORTED, NO_FILES, bad_input=True)
            return
        seconds = self.bench.options.case_timeout
        for result in self.verdicts(file, seconds):
            yield result.explained(self._known, self._request.fail_on, seconds)

    def verdicts(self, source: Source, seconds: float = math.inf) -> Iterator[Result]:
        file, arguments, overrides = file_of(source), self._request.arguments, self._request.overrides
        try:
            if _is_ir(source):
                cases = read_cases(fspath(source), arguments, overrides, seconds=seconds)
            else:
                cases = load_cases(file, arguments, overrides, self.bench.options.toolchain, seconds)
        except InputError as error:
            yield Result(file, None, Verdict.UNSUPPORTED, str(error), bad_input=True)
            return
        for name, found in cases.items():
            try:
                if isinstance(case := compilable(found), Unsupported):
                    raise case
                if is_rebuilt(file, self.bench.options):
                    case = replace(case, notes=(NOT_AS_SHIPPED, *case.notes))
                judgement = judge(case, self.bench.setup(case), seconds=seconds)
                coverage = None
                if plan := self._request.exhaustive:
                    judgement, coverage = exhausted(judgement, f"{file} @{name}", self.bench.options, plan)
            except (InputError, Unsupported) as error:
                is_bad = isinstance(error, InputError)
                yield Result(file, name, Verdict.UNSUPPORTED, str(error), bad_input=is_bad)
            else:
                yield Result(file, name, judgement.verdict, judgement.message, judgement, coverage=coverage)


def can_share(files: Sequence[Path], workers: PoolPlan) -> bool:
    """Whether workers should read them. What the shell has piped in is open in this process alone."""
    is_worth_it = bool(workers.scheduler) or min(workers.jobs, len(files)) > 1
    return is_worth_it and not any(is_device(file) for file in files if not file.is_dir())


def check_files(
    files: Sequence[Path], options: Options, request: Request, workers: PoolPlan, show: Callable[[Result], T]
) -> Generator[T, None, None]:
    """In order. A result holds a compiler, so only what `show` makes of it can leave a worker. In an
    exhaustive search the workers share each function, and not the files."""
    if request.exhaustive or not can_share(files, workers):
        with Checker(options, request) as checker:
            for file in files:
                yield from map(show, checker.results(file))
        return
    folder = Path.cwd() if workers.scheduler else None
    with open_pool(replace(workers, jobs=min(workers.jobs, len(files)), task_seconds=None)) as pool:
        for file, shown in pool.in_order(_check, options, files, request, show, folder):
            if isinstance(shown, InputError):  # of the options, since a file's own faults are its results
                raise shown
            if isinstance(shown, Exception):
                shown = [show(Result(file, None, Verdict.UNSUPPORTED, str(shown), bad_input=True))]
            yield from shown


def _check(
    options: Options, file: Path, request: Request, show: Callable[[Result], T], folder: Path | None
) -> list[T]:
    if folder and not folder.is_dir():
        raise InputError(f"--scheduler: workers read the files themselves, and one has no folder {folder}")
    with chdir(folder) if folder else nullcontext():
        return list(map(show, kept(Checker, options, request).results(file)))
