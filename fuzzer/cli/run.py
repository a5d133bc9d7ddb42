"""`fuzz run`."""

import math
import os
import secrets
import signal
from datetime import timedelta
from pathlib import Path

import click
from rich import box
from rich.console import Group
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from fuzzer import api, shipped
from fuzzer.cli import options as shared
from fuzzer.cli.terminal import Ticker, complain, counted, err, out, print_json, say, verdict_text
from fuzzer.judge import Options, Verdict


@click.command()
@shared.budget("How long to run: 90, 90s, 10m, 1h30m.")
@click.option("--cases", type=click.IntRange(min=1), help="Stop after this many cases.")
@click.option("--seed", type=click.IntRange(min=0), help="Default: a random one.")
@click.option("--jobs", type=click.IntRange(min=1), help="Worker processes. Default: one for each core.")
@click.option(
    "--gpus",
    type=shared.gpu_numbers,
    metavar="N|I,J",
    help="Spread the workers over N GPUs, or those listed.",
)
@click.option("--out", "folder", type=click.Path(path_type=Path), default="fuzz-out", show_default=True)
@click.option(
    "--corpus", type=click.Path(path_type=Path), help="Cases to judge first. Default: those shipped."
)
@click.option("--no-corpus", is_flag=True, help="Judge random cases only.")
@shared.fail_on(None, "Exit with status 1 on a new finding of this sort.")
@shared.judging
def run(
    budget: float | None,
    cases: int | None,
    seed: int | None,
    jobs: int | None,
    gpus: tuple[int, ...] | None,
    folder: Path,
    corpus: Path | None,
    no_corpus: bool,
    fail_on: Verdict | None,
    options: Options,
    known: tuple[Path, ...],
    as_json: bool,
) -> int:
    """Run a campaign: generate cases, judge them, and write a minimized reproducer for each finding."""
    if budget is None and cases is None:
        raise click.UsageError("give --budget, such as --budget 60s, or --cases")
    if corpus and no_corpus:
        raise click.UsageError("--corpus and --no-corpus contradict each other")
    if gpus and options.gpu:
        raise click.UsageError("give --gpu or --gpus, not both")
    plan = api.Plan(
        out=folder,
        seed=secrets.randbelow(10**6) if seed is None else seed,
        jobs=jobs or max(cores(), len(gpus or ())),
        seconds=budget or math.inf,
        cases=cases,
        corpus=None if no_corpus else corpus or shipped.CORPUS,
        known=known,
        options=options,
        gpus=gpus or (),
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Ticker() as ticker:
        summary = api.run_campaign(plan, _Progress(plan, ticker))
    if as_json:
        print_json(summary.as_json())
    else:
        _show(summary, folder)
    if fail_on and any(entry.new and entry.finding.verdict.fails(fail_on) for entry in summary.ranked):
        return 1
    if not summary.mostly_judged:
        complain("fewer than half of the cases could be judged")
    return 0 if summary.mostly_judged else 2


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Progress:
    def __init__(self, plan: api.Plan, ticker: Ticker) -> None:
        self._plan, self._ticker, self._announced = plan, ticker, False

    def __call__(self, summary: api.Summary) -> None:
        if not self._announced:
            self._announced = True
            say(f"{_setting(summary)}; seed {summary.seed}, {counted(summary.jobs, 'worker')}", console=err)
        line = (
            f"{timedelta(seconds=int(summary.seconds))}  {counted(summary.cases, 'case')}; {_tally(summary)}"
        )
        done = max(summary.seconds / self._plan.seconds, summary.cases / (self._plan.cases or math.inf))
        self._ticker.show(line, Group(ProgressBar(1, done, width=60), Text(f"\n{line}")))


def _setting(summary: api.Summary) -> str:
    facts = summary.setup
    return (
        f"{facts['toolchain_version']}, {facts['target']}, {facts['device']}: {facts['device_description']}"
    )


def _tally(summary: api.Summary) -> str:
    verdicts = [entry.finding.verdict for entry in summary.ranked]
    counts = ", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in Verdict if verdict.is_finding)
    return f"findings: {counts} ({sum(entry.new for entry in summary.ranked)} new)"


def _show(summary: api.Summary, folder: Path) -> None:
    if summary.entries:
        table = Table("Verdict", "Kind", "Hits", "Status", box=box.SIMPLE_HEAD, pad_edge=False)
        table.add_column("Reproducer", overflow="fold")
        for entry in summary.ranked:
            finding = entry.finding
            status = Text("new", "bold") if entry.new else Text("known", "dim")
            table.add_row(
                verdict_text(finding.verdict),
                finding.kind,
                f"{summary.hits[finding.id]:,}",
                status,
                finding.id,
            )
        out.print(table)
    verdicts = ", ".join(f"{summary.verdicts[each]:,} {each}" for each in Verdict if summary.verdicts[each])
    counts, ending = summary.counts, ", interrupted" * summary.interrupted
    results = f"{counts['judged']:,} results judged, {counts['unjudged']:,} unjudged"
    say(_setting(summary))
    say(f"{counted(summary.cases, 'case')} in {summary.seconds:.0f} s{ending}: {verdicts}")
    say(f"{counted(counts['expressions'], 'expression')}; {results}")
    for label, reasons in (("unsupported", summary.unsupported), ("triage failed", summary.errors)):
        for reason, count in reasons.most_common(5):
            say(f"{label}, {counted(count, 'time')}: {reason}")
    if summary.flaky:
        flaky = counted(len(summary.flaky), "flaky finding")
        say(f"{flaky}, which the GPU did not repeat, in {folder / 'flaky'}")
    if summary.pending:
        say(f"{counted(summary.pending, 'failing case')} left for the next run, in {folder / 'pending'}")
    say(f"{_tally(summary)}, in {folder / 'reproducers'}")
