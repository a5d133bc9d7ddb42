"""`fuzz regress`."""

import secrets
from pathlib import Path

import click
from rich.text import Text

from fuzzer import api
from fuzzer.cli import options as shared
from fuzzer.cli.launching import launching
from fuzzer.cli.terminal import Ticker, complain, counted, notice, plain, print_json, say, verdict_text
from fuzzer.compare.comparison import Entry, Fresh, Outcome
from fuzzer.files import clear_output, write_output
from fuzzer.judge import Options
from fuzzer.loading import Overrides
from fuzzer.workers import cores


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--old", required=True, metavar="TOOLCHAIN", help="The compiler that you ship with.")
@click.option("--new", required=True, metavar="TOOLCHAIN", help="The compiler that you are moving to.")
@click.option(
    "--fail-on",
    type=click.Choice([gate.value for gate in api.Gate]),
    default=api.Gate.DIVERGENCE.value,
    show_default=True,
    help="What gives status 1: a new miscompile or crash; a new divergence too; or any changed bits too.",
)
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Also write JUnit XML here.")
@shared.budget("After the replay, run fresh cases for this long, and reduce those that regress.")
@click.option("--seed", type=click.IntRange(min=0), help="Of the fresh cases. Default: a random one.")
@shared.profile
@shared.workers
@click.option(
    "--out",
    "folder",
    type=click.Path(path_type=Path),
    default=api.Bump.out,
    show_default=True,
    help="Where fresh cases and their reproducers go.",
)
@launching
@shared.min_judged
@shared.case_timeout
@shared.comparing
def regress(
    paths: tuple[Path, ...],
    old: str,
    new: str,
    fail_on: str,
    junit: Path | None,
    budget: float | None,
    seed: int | None,
    jobs: int | None,
    scheduler: str,
    folder: Path,
    arguments: tuple[str, ...],
    overrides: Overrides,
    options: Options,
    known: tuple[Path, ...],
    as_json: bool,
) -> int:
    """Compare two toolchains before a bump, on PATHS or else the shipped reproducers and corpus.

    The status is 1 if anything regressed; else 2 if nothing was compared, a file is bad, only the old
    toolchain could judge some case, or neither could judge one of PATHS; else 0.
    """
    if junit:
        clear_output(junit)
    bump = api.Bump(
        old,
        new,
        paths,
        options,
        fail_on=api.Gate(fail_on),
        known=known,
        arguments=arguments,
        overrides=overrides,
        seconds=budget or 0.0,
        seed=secrets.randbelow(10**6) if seed is None else seed,
        jobs=jobs or cores(),
        out=folder,
        scheduler=scheduler,
    )
    with Ticker() as ticker:
        comparison = api.regress(bump, lambda line: ticker.show(plain(line)), notice)
    if junit:
        write_output(junit, api.as_junit(comparison))
    if as_json:
        print_json(comparison.as_json())
    else:
        _show(comparison)
    for error in comparison.errors:
        complain(error)
    return comparison.status


def _show(comparison: api.Comparison) -> None:
    lead = ""
    if unjudged := len(comparison.unjudged):
        replayed = sum(not entry.fresh for entry in comparison.entries)
        lead = f"{unjudged:,} of {counted(replayed, 'case')} could not be judged by either toolchain"
        say(Text(lead, "bold red"))
    say(f"old: {comparison.old_version}")
    say(f"new: {comparison.new_version}")
    lists = {outcome.replace("_", " "): comparison.with_outcome(outcome) for outcome in Outcome}
    passing = lists.pop("still passing")
    lists["changed"] = comparison.changed
    if any(lists.values()):
        say(Text(f"\n{'':<15}{'Old':<13}{'New':<13}Case", "bold"))
        for name, entries in lists.items():
            for entry in entries:
                _show_row(name, entry)
        say()
    if comparison.fresh:
        _show_fresh(comparison.fresh)
    counts = ", ".join(f"{len(entries)} {name}" for name, entries in lists.items())
    compared = f"{counted(comparison.compared, 'case')} compared: {counts}, {len(passing)} still passing"
    say(f"{lead}; {compared}" if lead else compared)
    for note in comparison.notes:
        say(f"note: {note}")


def _show_row(name: str, entry: Entry) -> None:
    """Never folded, so that a path can be copied out of a CI log."""
    old, new = (verdict_text(each) + " " * (13 - len(each)) for each in (entry.old, entry.new))
    say(Text(f"{name:<15}", "bold" if name == "regressed" else ""), old, new, entry.label)
    if name == "regressed":
        remarks = f", {counted(entry.hits, 'hit')}" if entry.hits > 1 else ""
        if entry.known:
            remarks += ", known"
        say(f"  new {entry.regression} ({entry.kind}){remarks}: {entry.message}")
    elif name in ("changed", "not compared"):
        say(f"  {entry.change if name == 'changed' else entry.message}")
    if entry.bug and name != "changed":
        # What has been fixed needs no workaround.
        for line in entry.bug.lines()[: 1 if name == "fixed" else None]:
            say(f"  {line}")


def _show_fresh(fresh: Fresh) -> None:
    counts = ", ".join(f"{fresh.outcomes[each]:,} {each.replace('_', ' ')}" for each in Outcome)
    cases = f"{counted(fresh.cases, 'fresh case')} on {fresh.target} in {fresh.seconds:.0f} s"
    say(f"{cases}, seed {fresh.seed}: {counts}; {fresh.changed:,} changed")
    if fresh.unreduced:
        say(f"{counted(fresh.unreduced, 'regressed store')} not reduced")
