"""`fuzz run`."""

import math
import secrets
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from threading import Event

import click
from rich import box
from rich.console import Group
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from fuzzer import api, shipped
from fuzzer.cli import options as shared
from fuzzer.cli.terminal import Ticker, complain, counted, err, notice, out, print_json, say, verdict_text
from fuzzer.errors import BrokenToolchain, FuzzError
from fuzzer.files import write_output
from fuzzer.judge import Options, Verdict
from fuzzer.report import as_junit, write_report
from fuzzer.workers import cores
from fuzzer.workers.signals import signals_setting

_LISTED = 5


@click.command()
@shared.budget("How long to run: 90, 90s, 10m, 1h30m.")
@click.option("--cases", type=click.IntRange(min=1), help="Stop after this many cases.")
@click.option("--seed", type=click.IntRange(min=0), help="Default: a random one.")
@shared.workers
@click.option(
    "--gpus",
    type=shared.gpu_numbers,
    metavar="N|I,J",
    help="Spread the workers over N GPUs, or those listed.",
)
@click.option("--out", "folder", type=click.Path(path_type=Path), default="fuzz-out", show_default=True)
@click.option(
    "--corpus",
    type=click.Path(path_type=Path),
    help="A folder of IR, such as a Triton cache, to judge first and to mutate. Default: the shipped cases.",
)
@click.option("--no-corpus", is_flag=True, help="Judge random cases only.")
@shared.profile
@click.option("--coverage", is_flag=True, help="Trace some cases, and report what they reach in llvmlite.")
@shared.fail_on(None, "Exit with status 1 on a new finding of this sort.")
@click.option(
    "--junit", type=click.Path(dir_okay=False, path_type=Path), help="Also write the findings as JUnit XML."
)
@shared.matrix
def run(
    budget: float | None,
    cases: int | None,
    seed: int | None,
    jobs: int | None,
    gpus: tuple[int, ...] | None,
    scheduler: str,
    folder: Path,
    corpus: Path | None,
    no_corpus: bool,
    coverage: bool,
    fail_on: Verdict | None,
    junit: Path | None,
    targets: tuple[str, ...],
    toolchains: tuple[str, ...],
    options: Options,
    known: tuple[Path, ...],
    as_json: bool,
) -> int:
    """Run a campaign: generate cases, judge them, and write a minimized reproducer for each finding."""
    if budget is None and cases is None:
        raise click.UsageError("give --budget, such as --budget 60s, or --cases")
    if corpus and no_corpus:
        no_corpus = shared.prevails("no-corpus", "corpus")
    if gpus and options.gpu and shared.prevails("gpu", "gpus"):
        gpus = ()
    if junit and not junit.parent.is_dir() and junit.parent != folder:
        raise click.UsageError(f"--junit {junit}: there is no folder {junit.parent}")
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
        targets=targets,
        toolchains=toolchains,
        scheduler=scheduler,
        started=click.get_current_context().obj,
        coverage=coverage,
    )
    with signals_setting(stop := Event()):
        with Ticker() as ticker:
            progress = _Progress(plan, ticker)
            try:
                summary = api.run_campaign(plan, progress, notice, stop)
            except (FuzzError, BrokenToolchain):
                if progress.has_started:
                    with suppress(FuzzError, OSError):  # a full disk is said once
                        _write_reports(folder, junit, fail_on)
                raise
        if as_json:
            print_json(summary.as_json())
        else:
            _show(summary, folder)
        _write_reports(folder, junit, fail_on)
    if coverage and not summary.reached:
        notice("--coverage measured nothing: only an LLVM with assertions, such as llvmlite's, prints traces")
    if fail_on and summary.fails(fail_on):
        return 1
    unjudged = [
        cell.name for cell, totals in summary.cells.items() if totals.cases and not totals.mostly_judged
    ]
    if unjudged or not summary.cases:
        where = f" on {', '.join(unjudged)}" if unjudged and len(summary.cells) > 1 else ""
        complain(f"fewer than half of the cases could be judged{where}" if unjudged else "no case was judged")
        return 2
    return 0


def _write_reports(folder: Path, junit: Path | None, fail_on: Verdict | None) -> None:
    say(f"report: {write_report(folder)}", console=err)
    if junit:
        write_output(junit, as_junit(folder, fail_on))


class _Progress:
    def __init__(self, plan: api.Plan, ticker: Ticker) -> None:
        self._plan, self._ticker, self.has_started = plan, ticker, False

    def __call__(self, summary: api.Summary) -> None:
        if not self.has_started:
            self.has_started = True
            say(f"{_setting(summary)}; seed {summary.seed}, {counted(summary.jobs, 'worker')}", console=err)
        line = (
            f"{timedelta(seconds=int(summary.seconds))}  {counted(summary.cases, 'case')}; {_tally(summary)}"
        )
        done = max(summary.seconds / self._plan.seconds, summary.cases / (self._plan.cases or math.inf))
        self._ticker.show(line, Group(ProgressBar(1, done, width=60), Text(f"\n{line}")))


def _setting(summary: api.Summary) -> str:
    form = "{toolchain_version}, {target}, {device}: {device_description}"
    return "; ".join(form.format_map(cell.facts) for cell in summary.cells)


def _tally(summary: api.Summary) -> str:
    verdicts = [entry.finding.verdict for entry in summary.ranked]
    counts = ", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in Verdict if verdict.is_finding)
    return f"findings: {counts} ({sum(entry.new for entry in summary.ranked)} new)"


def _by_verdict(verdicts: Counter[Verdict]) -> str:
    return ", ".join(f"{verdicts[each]:,} {each}" for each in Verdict if verdicts[each])


def _show(summary: api.Summary, folder: Path) -> None:
    if summary.entries:
        table = Table("Severity", "Verdict", "Kind", "Hits", "Status", box=box.SIMPLE_HEAD, pad_edge=False)
        table.add_column("Reproducer", overflow="fold")
        table.add_column("Bug", overflow="fold")
        for entry in summary.ranked:
            finding = entry.finding
            status = (
                Text("new", "bold") if entry.new else Text("earlier" if entry.earlier else "known", "dim")
            )
            table.add_row(
                entry.severity or "",
                verdict_text(finding.verdict),
                finding.kind,
                f"{summary.hits[finding.id]:,}",
                status,
                finding.id,
                entry.bug.name if entry.bug else "",
            )
        out.print(table)
    for bug in dict.fromkeys(entry.bug for entry in summary.ranked if entry.bug):
        say(bug.in_one_line())
    for entry in (each for each in summary.ranked if each.new and each.finding.verdict.fails(Verdict.CRASH)):
        say(f"new {entry.finding.verdict}: {entry.replay}")
    for each in summary.unreduced[:_LISTED]:
        say(f"unreduced {each['verdict'] or 'case'}: {each['replay']}")
    counts = summary.counts
    ending = ", interrupted" if summary.interrupted else ""
    results = f"{counts['judged']:,} results judged, {counts['unjudged']:,} unjudged"
    say(_setting(summary))
    verdicts = _by_verdict(summary.verdicts)
    say(f"{counted(summary.cases, 'case')} in {summary.seconds:.0f} s{ending}: {verdicts}")
    for cell, totals in summary.cells.items() if len(summary.cells) > 1 else ():
        say(f"  {counted(totals.cases, 'case')} on {cell.name}: {_by_verdict(totals.verdicts)}")
    if summary.earlier_runs:
        cases = counted(sum(each.cases for each in summary.runs), "case")
        say(f"{cases} in the {len(summary.runs):,} runs in this folder")
    say(f"{counted(counts['expressions'], 'expression')}; {results}")
    if reached := Counter(each.sort for each in summary.reached):
        say(f"traced cases reach {reached['patterns']:,} patterns and {reached['combines']:,} combines")
    troubles = {
        "unsupported": summary.unsupported,
        "undefined": summary.undefined,
        "triage failed": summary.errors,
    }
    for label, reasons in troubles.items():
        for reason, count in reasons.most_common(_LISTED):
            say(f"{label}, {counted(count, 'time')}: {reason}")
    if summary.flaky:
        flaky = counted(len(summary.flaky), "flaky finding")
        say(f"{flaky}, which the GPU did not repeat, in {folder / 'flaky'}")
    if summary.unreduced:
        left = counted(len(summary.unreduced), "unreduced case")
        say(f"{left} left for the next run, in {folder / 'pending'}")
    if counts["crowded out"]:
        say(f"{counted(counts['crowded out'], 'failing store')} not kept, since so many were waiting")
    if summary.known_unreplayed:
        left = counted(summary.known_unreplayed, "--known case")
        say(f"{left} not replayed, so a finding that is called new may be known")
    say(f"{_tally(summary)}, in {folder / 'reproducers'}")
