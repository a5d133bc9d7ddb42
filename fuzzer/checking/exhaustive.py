"""`check --exhaustive`: after the inferred inputs, all the others."""

import math
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

from fuzzer.checking.chunks import COUNTS, Stretch, Tally, stuck, try_in_worker, try_stretch
from fuzzer.errors import Unsupported
from fuzzer.judge import Judgement, Options, Verdict, judge
from fuzzer.judge.judgement import percent
from fuzzer.judge.run import too_little_judged
from fuzzer.loading.columns import spaces_of
from fuzzer.loading.space import Space
from fuzzer.workers import PoolPlan, open_pool

_STRETCH = 64
"""Chunks that a worker gets at once: about a second's work. Fewer than that do not repay starting one."""


class Coverage(NamedTuple):
    """How far a search got."""

    tried: int
    total: int
    diverged: bool = False

    def __str__(self) -> str:
        return f"{self.tried:,} of {self.total:,} inputs ({percent(self.tried / self.total)})"


@dataclass(frozen=True)
class Exhaustive:
    """How to search."""

    workers: PoolPlan
    seconds: float = math.inf
    """For each function's whole search."""
    on_progress: Callable[[str, Coverage | None], None] = lambda function, coverage: None
    """Told None when a search has ended."""


def exhausted(
    first: Judgement, name: str, options: Options, plan: Exhaustive
) -> tuple[Judgement, Coverage | None]:
    """`first` is of the inferred inputs. There is no coverage if the search did not start."""
    if first.verdict.fails(Verdict.MISCOMPILE):
        return _noted(first, "the inferred inputs show this, so no others were tried"), None
    if not first.expectation or len(first.executions) < len(first.setup.levels):
        return first, None
    try:
        spaces = spaces_of(first.case, first.expectation)
    except Unsupported as reason:
        return replace(first, obstacle=(Verdict.UNSUPPORTED, f"--exhaustive cannot apply: {reason}")), None
    if not spaces:
        tried = first.case.inputs_tried
        return _noted(first, "no input is open, so there are no others to try"), Coverage(tried, tried)
    tally, deadline = Tally(), time.monotonic() + plan.seconds
    coverage = Coverage(0, sum(1 << each.bits for each in spaces), bool(first.symptoms))
    plan.on_progress(name, coverage)
    with closing(_tallies(first, spaces, options, plan.workers)) as tallies:
        for each in tallies:
            tally.add(each)
            coverage = Coverage(tally.tried, coverage.total, coverage.diverged or bool(tally.sighting))
            plan.on_progress(name, coverage)
            if time.monotonic() > deadline and tally.tried < coverage.total and not tally.is_over:
                tally.add(stuck(f"its --case-timeout is {plan.seconds:g} s"))
            if tally.is_over:
                break
    result = _concluded(first, tally, coverage, options.case_timeout)
    plan.on_progress(name, None)
    return result, coverage


def _tallies(
    first: Judgement, spaces: Sequence[Space], options: Options, workers: PoolPlan
) -> Generator[Tally, None, None]:
    """In order, so that what is found does not depend on the number of workers."""
    stretches = (
        Stretch(replace(space), range(start, min(start + _STRETCH, space.chunks)))
        for space in spaces
        for start in range(0, space.chunks, _STRETCH)
    )
    jobs = min(workers.jobs, sum(each.chunks for each in spaces) // _STRETCH)
    if jobs < 2 and not workers.scheduler:
        yield from (try_stretch(first, each, options.case_timeout) for each in stretches)
        return
    code = first.case, first.compiled, first.programs
    with open_pool(replace(workers, jobs=max(jobs, 1), task_seconds=None)) as pool:
        for _, tally in pool.in_order(try_in_worker, options, stretches, *code):
            yield stuck(tally) if isinstance(tally, Exception) else tally


def _concluded(first: Judgement, tally: Tally, coverage: Coverage, seconds: float) -> Judgement:
    """The judgement of the inputs that show the worst, with the counts of the whole search."""
    result, obstacle = first, tally.obstacle
    if (seen := tally.sighting) and seen.verdict.rank < first.verdict.rank:
        case = replace(first.case, launch=seen.space.launch(seen.inputs), planning_seconds=0.0)
        result = judge(case, first.setup, seconds=seconds)
        result = replace(result, encoding_checked=first.encoding_checked, unencoded=first.unencoded)
        if result.verdict.rank > seen.verdict.rank:
            why = result.obstacle[1] if result.obstacle else f"a {seen.verdict} did not come back"
            obstacle = Verdict.UNSUPPORTED, why
    if first.obstacle and first.obstacle[1] != too_little_judged(first):
        obstacle = obstacle or first.obstacle
    result = replace(result, obstacle=obstacle, **{name: tally.counts[name] for name in COUNTS})  # type: ignore[arg-type]
    if not result.symptoms:
        result.executions = {
            level: replace(each, unverified=tally.unverified) for level, each in result.executions.items()
        }
    if result.verdict is Verdict.MISCOMPILE and coverage.tried < coverage.total:
        return _noted(result, f"then the search stopped at this miscompile, after {coverage}")
    if obstacle and coverage.tried < coverage.total:
        why = f"the search is incomplete, as it stopped after {coverage}: {obstacle[1]}"
        return replace(result, obstacle=(obstacle[0], why))
    if not obstacle and (why := too_little_judged(result)):
        result.obstacle = Verdict.UNSUPPORTED, why
    names = ", ".join(f"%{name}" for name in first.case.chosen.open)
    undefined = f"; on {tally.undefined:,} the behaviour is undefined" if tally.undefined else ""
    return _noted(result, f"then {names} took every value, in {coverage.total:,} inputs{undefined}")


def _noted(result: Judgement, note: str) -> Judgement:
    return replace(result, case=replace(result.case, notes=(*result.case.notes, note)))
