"""What the commands call, and what users' own tests can."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TypeVar

from fuzzer import shipped
from fuzzer.builds import SHIPPED
from fuzzer.campaign import Plan, Summary, run_campaign
from fuzzer.checking.exhaustive import Exhaustive
from fuzzer.checking.files import Checker, Request, Source, file_of, files_of
from fuzzer.checking.kernels import KernelPlan, check_kernels, write_kernels
from fuzzer.checking.laws import KernelResult
from fuzzer.checking.result import Result
from fuzzer.checking.results import Results
from fuzzer.compare import Bump, Comparison, Gate, regress
from fuzzer.compare.bisection import Bisection, bisect
from fuzzer.compare.diff import DiffPlan, KernelDiff, Tolerance, diff_each
from fuzzer.compare.diff.result import Differences
from fuzzer.devices import Emulator
from fuzzer.errors import InputError
from fuzzer.findings.bugs import Bug, bug_of
from fuzzer.findings.finding import Finding
from fuzzer.findings.listing import Bugs, bugs
from fuzzer.ir.case import print_case
from fuzzer.judge import Bench, Options, Verdict
from fuzzer.judge.bench import DEFAULT_CASE_TIMEOUT
from fuzzer.loading import Overrides
from fuzzer.loading.compiled import CompiledKernel, as_file
from fuzzer.loading.passed import Arguments, assignments
from fuzzer.report.comparison_junit import as_junit
from fuzzer.targets import DEFAULT_TARGET
from fuzzer.toolchains.prebuilt import COMPILES_NOTHING
from fuzzer.topk.catalogue import find_kernels
from fuzzer.triage.cause.catalogue import Catalogue
from fuzzer.triage.cause.identify import identify, name_of, sighted_in
from fuzzer.triage.cause.known import Known
from fuzzer.triage.focus import Focus
from fuzzer.triage.ledger import write_ledger
from fuzzer.triage.reduce.problem import Goal, Problem
from fuzzer.triage.reduce.schedule import reduce as run_passes
from fuzzer.triage.reduce.schedule import result_of
from fuzzer.triage.writeup.finding import write_up
from fuzzer.workers import PoolPlan

__all__ = [
    "Bisection",
    "Bug",
    "Bugs",
    "Bump",
    "Comparison",
    "Differences",
    "Finding",
    "Gate",
    "InputError",
    "KernelDiff",
    "KernelPlan",
    "KernelResult",
    "Options",
    "Overrides",
    "Plan",
    "Reduction",
    "Result",
    "Results",
    "Summary",
    "Verdict",
    "as_junit",
    "bisect",
    "bugs",
    "check",
    "check_each",
    "check_kernels",
    "diff",
    "find_kernels",
    "generate",
    "reduce",
    "regress",
    "run_campaign",
    "write_kernels",
    "write_ledger",
]
_Given = TypeVar("_Given", bound=Source | CompiledKernel)


def check(
    sources: Source | CompiledKernel | Iterable[Source | CompiledKernel],
    options: Options = Options(),
    *,
    arguments: Arguments = (),
    overrides: Overrides = Overrides(),
    known: Source | Iterable[Source] = (),
    fail_on: Verdict | str = Verdict.DIVERGENCE,
    exhaustive: bool = False,
    jobs: int = 1,
) -> Results:
    """Judge each function in files, folders, strings of IR or Triton's compiled kernels. The results are
    true if nothing failed. `exhaustive` tries every value of the open inputs, in `jobs` processes."""
    if fail_on not in (Verdict.MISCOMPILE, Verdict.DIVERGENCE):
        raise InputError(f"fail_on is 'miscompile' or 'divergence', not {fail_on!r}")
    if not (listed := _several(sources)):
        raise InputError("there is nothing to check")
    gate, folders = Verdict(fail_on), map(Path, _several(known))
    results = check_each(
        listed,
        options,
        arguments=arguments,
        overrides=overrides,
        known=folders,
        fail_on=gate,
        exhaustive=exhaustive,
        jobs=jobs,
    )
    return Results(results, gate)


def _several(given: _Given | Iterable[_Given]) -> list[_Given]:
    """A string is one, and not a sequence of characters."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _opened(given: Source | CompiledKernel) -> AbstractContextManager[Source]:
    if isinstance(given, str | PathLike):
        return nullcontext(given)
    if isinstance(given, CompiledKernel):
        return as_file(given)
    raise InputError(
        f"a {type(given).__name__} is neither a path, IR, nor what `triton.compile` or a launch returns"
    )


def check_each(
    sources: Iterable[Source | CompiledKernel],
    options: Options = Options(),
    *,
    arguments: Arguments = (),
    overrides: Overrides = Overrides(),
    known: Iterable[Path] = (),
    fail_on: Verdict = Verdict.DIVERGENCE,
    exhaustive: bool = False,
    jobs: int = 1,
) -> Iterator[Result]:
    """Results as they come. A file's own faults become its result; bad options raise."""
    if jobs < 1:
        raise InputError(f"jobs is at least 1, not {jobs}")
    seconds = math.inf if options.case_timeout == DEFAULT_CASE_TIMEOUT else options.case_timeout
    plan = Exhaustive(PoolPlan(jobs, gpu=options.gpu), seconds) if exhaustive else None
    with Checker(options, Request(assignments(arguments), overrides, tuple(known), fail_on, plan)) as checker:
        for given in sources:
            with _opened(given) as source:
                for file in files_of(source, options, overrides.function):
                    yield from checker.results(file)


def diff(
    old: Source | CompiledKernel,
    new: Source | CompiledKernel,
    options: Options = Options(),
    *,
    arguments: Arguments = (),
    overrides: Overrides = Overrides(),
    max_ulp: int | None = None,
    max_abs: float | None = None,
) -> Differences:
    """Run two builds of the same kernels on the same inputs. The result is true if the gate passes."""
    tolerance, given = Tolerance(max_ulp, max_abs), assignments(arguments)
    with _opened(old) as before, _opened(new) as after:
        plan = DiffPlan(Path(before), Path(after), options, tolerance, given, overrides)
        return Differences(diff_each(plan))


@dataclass(frozen=True)
class Reduction:
    finding: Finding
    """`finding.case` is the reduced file, and `finding.notes` its write-up."""
    original_instructions: int
    complete: bool
    """False if the budget or Ctrl-C cut it short."""
    known: bool = False
    others: list[str] = field(default_factory=list)
    """Cases that show other bugs, which turned up on the way."""
    bug: Bug | None = None
    """The shipped ledger's, if the reduction ran to its end."""


def reduce(
    source: Source,
    options: Options = Options(),
    *,
    arguments: Arguments = (),
    overrides: Overrides = Overrides(),
    known: Source | Iterable[Source] = (),
    seconds: float = math.inf,
    file_name: str = "reduced.ll",
    on_progress: Callable[[int, int], None] = lambda attempts, instructions: None,
) -> Reduction:
    """Shrink a file's worst finding, keeping its verdict, kind and failing levels. Ctrl-C gives the best
    so far. `file_name` is what the notes call the result. Raises `InputError` if there is no finding."""
    if options.toolchain == SHIPPED:
        raise InputError(COMPILES_NOTHING)
    path, deadline = file_of(source), time.monotonic() + seconds
    with Checker(options, Request(assignments(arguments), overrides)) as checker:
        excuses = Known((shipped.REPRODUCERS, *map(Path, _several(known))))
        worst = min(checker.verdicts(source), key=lambda result: result.verdict.rank)
        if not worst.judgement or not worst.verdict.is_finding:
            why = (
                "" if worst.bad_input else f"there is no finding to reduce; the verdict is {worst.verdict}: "
            )
            raise InputError(f"{path}: {why}{worst.message}")
        start, setup = Focus.on(worst.judgement, worst.judgement.symptoms[0]), worst.judgement.setup
        problem = Problem(
            start, Goal.of(start.symptom), setup, deadline, lambda p: on_progress(p.attempts, _length(p.best))
        )
        name, complete, catalogue = "", False, Catalogue(setup, causes=excuses.causes)
        with suppress(KeyboardInterrupt):
            if complete := run_passes(problem):
                name = identify(problem.best, deadline, catalogue=catalogue).id
        reduced = sighted_in(result_of(problem))
        name = name or name_of(reduced, catalogue)
        others = [
            print_case(case, setup.target, f"{goal.verdict}: {goal.kind}")
            for goal, case in problem.others.items()
        ]
        finding = write_up(name, reduced.focus, path.name, file_name, reduced.cause)
        is_known, bug = complete and excuses.covers(name, setup), bug_of(name) if complete else None
        return Reduction(finding, _length(start), complete, is_known, others, bug)


def _length(focus: Focus) -> int:
    return focus.case.instructions


def generate(seed: int, options: Options = Options()) -> str:
    """The file of one generated case, as the toolchain reads it."""
    # Never the GPU's target, so that a seed gives the same file on any machine.
    with Bench(replace(options, target=options.target or DEFAULT_TARGET.name)) as bench:
        setup = bench.setup(device=Emulator())
        origin, case = setup.generate(seed)
        kernel = setup.toolchain.dialect.spelled(case.kernel)
    name = setup.toolchain.name if options.toolchain else ""
    return print_case(replace(case, kernel=kernel, toolchain=name), setup.target, origin)
