"""`fuzz check`."""

import math
import shlex
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click
from click.core import ParameterSource
from rich.text import Text

from fuzzer import api
from fuzzer.builds import SHIPPED
from fuzzer.checking.exhaustive import Exhaustive
from fuzzer.checking.files import Request, check_files, files_of, is_rebuilt
from fuzzer.checking.reasons import Unjudged
from fuzzer.cli import options as shared
from fuzzer.cli.closing import closing_lines
from fuzzer.cli.launching import launching
from fuzzer.cli.results import described
from fuzzer.cli.searching import SearchProgress
from fuzzer.cli.stopping import INTERRUPTED, Interruptible, output_is_lost
from fuzzer.cli.terminal import complain, counted, err, notice, out, print_json, say
from fuzzer.files import as_operand
from fuzzer.judge import Options, Verdict
from fuzzer.loading import Overrides
from fuzzer.workers import PoolPlan, cores


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@launching
@click.option(
    "--exhaustive", is_flag=True, help="Try every value of the open inputs, if they have at most 32 bits."
)
@shared.workers
@shared.fail_on(Verdict.DIVERGENCE, "Which findings give status 1.")
@shared.min_judged
@shared.case_timeout
@shared.judging
def check(
    paths: tuple[Path, ...],
    arguments: tuple[str, ...],
    overrides: Overrides,
    exhaustive: bool,
    jobs: int | None,
    scheduler: str,
    fail_on: Verdict,
    options: Options,
    known: tuple[Path, ...],
    as_json: bool,
) -> int:
    """Judge IR files (.ll, .llir or bitcode), or folders of them.

    The status is 1 for a finding, else 2 if something could not be judged, else 0.
    """
    files = [Path(file) for path in paths for file in files_of(path, options, overrides.function, notice)]
    if any(is_rebuilt(file, options) for file in files):
        command = shlex.join(["fuzz", "check", *map(as_operand, paths), "--toolchain", SHIPPED])
        line = f"note: this is not the code that ships, but its IR compiled again; for that, type: {command}"
        say(line, console=err if as_json else out)
    workers = PoolPlan(jobs or cores(), scheduler, gpu=options.gpu, on_notice=notice)
    is_timed = click.get_current_context().get_parameter_source("case_timeout") is not ParameterSource.DEFAULT
    progress = SearchProgress()
    plan = Exhaustive(workers, options.case_timeout if is_timed else math.inf, progress.show)
    request = Request(arguments, overrides, known, fail_on, plan if exhaustive else None)
    outcomes = check_files(files, options, request, workers, partial(_shown, fail_on, as_json))
    verdicts, reasons, failed, unjudged = Counter[Verdict](), list[Unjudged](), False, False
    with Interruptible() as block, closing(progress), closing(outcomes):
        for outcome in outcomes:
            if output_is_lost():
                unjudged = True
                break
            outcome.show()
            verdicts[outcome.verdict] += 1
            reasons += [outcome.reason] if outcome.reason else []
            failed |= outcome.fails
            unjudged |= outcome.is_incomplete
    if verdicts.total() > 1 and not as_json:
        for row in closing_lines(verdicts, reasons):
            say(row)
    if block.was_interrupted:
        complain(f"interrupted after {counted(verdicts.total(), 'function')}{progress.unfinished}")
        return INTERRUPTED
    if failed:
        return 1
    return 2 if unjudged else 0


class _Shown(NamedTuple):
    """A result as it is printed."""

    verdict: Verdict
    fails: bool
    is_incomplete: bool
    error: str
    json: dict[str, Any] | None
    lines: list[Text]
    reason: Unjudged | None

    def show(self) -> None:
        if self.error:
            complain(self.error)
        if self.json:
            print_json(self.json)
        for line in self.lines:
            say(line)


def _shown(fail_on: Verdict, as_json: bool, result: api.Result) -> _Shown:
    place = f"{result.file} @{result.function}" if result.function else str(result.file)
    return _Shown(
        result.verdict,
        result.fails(fail_on),
        result.is_incomplete,
        f"{result.file}: {result.message}" if result.bad_input else "",
        result.as_json() if as_json else None,
        [] if as_json or result.bad_input else list(described(result)),
        None if result.verdict.is_judged else Unjudged(result.verdict, result.message, place),
    )
