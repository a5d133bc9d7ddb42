"""`fuzz diff`."""

from collections import Counter
from contextlib import closing
from pathlib import Path

import click
from rich.text import Text

from fuzzer.cli import options as shared
from fuzzer.cli.launching import launching
from fuzzer.cli.stopping import Interruptible
from fuzzer.cli.terminal import complain, counted, notice, print_json, say
from fuzzer.compare.diff import DiffPlan, KernelDiff, Status, Tolerance, diff_each
from fuzzer.compare.diff.result import NO_PAIR, Differences
from fuzzer.files import clear_output, write_output
from fuzzer.judge import Options
from fuzzer.loading import Overrides
from fuzzer.report.diff import as_html, as_junit, details, files
from fuzzer.workers import cores

_FILE = click.Path(dir_okay=False, path_type=Path)
_STYLES = {Status.SAME: "green", Status.CHANGED: "yellow"}


@click.command()
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@click.option(
    "--max-ulp", type=click.IntRange(min=0), help="A float may move by this many representable numbers."
)
@click.option(
    "--max-abs", type=float, metavar="X", help="A float may move by this much. Within either, it passes."
)
@click.option("--junit", type=_FILE, help="Also write JUnit XML here.")
@click.option("--html", type=_FILE, help="Also write a page here.")
@click.option(
    "--save-inputs",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save the arguments that show each change there, with the command that replays them.",
)
@launching
@shared.jobs
@shared.case_timeout
@shared.running_builds
def diff(
    old: Path,
    new: Path,
    max_ulp: int | None,
    max_abs: float | None,
    junit: Path | None,
    html: Path | None,
    save_inputs: Path | None,
    arguments: tuple[str, ...],
    overrides: Overrides,
    jobs: int | None,
    options: Options,
    as_json: bool,
) -> int:
    """Run two builds of the same kernels on the same inputs. Each is a Triton cache, a folder or a file.

    The status is 1 if any bit changed, or with a tolerance if any result is past it; else 2 if a pair could
    not be compared, or there was none; else 0.
    """
    tolerance = Tolerance(max_ulp, max_abs)
    plan = DiffPlan(old, new, options, tolerance, arguments, overrides, jobs or cores(), save_inputs)
    for path in filter(None, (junit, html)):
        clear_output(path)
    found = Differences()
    with Interruptible() as block, closing(diff_each(plan, notice)) as results:
        for result in results:
            found.append(result)
            if as_json:
                print_json(result.as_json())
            else:
                _show(result)
    gap = f"interrupted after {counted(len(found), 'kernel')}" if block.was_interrupted else ""
    if junit:
        write_output(junit, as_junit(found, gap))
    if html:
        write_output(html, as_html(found, f"{old} to {new}", gap))
    if not as_json:
        _summarise(found, tolerance)
    if gap or not found.has_pair:
        complain(gap or NO_PAIR)
    return found.status or (2 if gap else 0)


def _show(kernel: KernelDiff) -> None:
    word = Text(
        kernel.status.replace("_", " "), "bold red" if kernel.fails else _STYLES.get(kernel.status, "cyan")
    )
    if kernel.status is Status.SAME and kernel.compared:
        say(f"{kernel.name}: ", word, f", {counted(kernel.compared, 'element')}")
        return
    is_let_through = kernel.status is Status.CHANGED and not kernel.fails
    say(f"{kernel.name}: ", word, ", within the tolerance" if is_let_through else "")
    for line in (*details(kernel), *files(kernel), *(f"note: {each}" for each in kernel.notes)):
        say(f"  {line}")


def _summarise(found: Differences, tolerance: Tolerance) -> None:
    for setting in dict.fromkeys(each.setting for each in found if each.setting):
        say(setting)
    counts = Counter(each.status for each in found)
    line = ", ".join(f"{counts[each]} {each.replace('_', ' ')}" for each in Status if counts[each])
    failing = sum(each.fails for each in found)
    say(line if tolerance.is_exact else f"{line}; {failing} past the tolerance")
