"""`fuzz kernels`."""

import time
from collections import Counter
from datetime import timedelta
from pathlib import Path

import click
from rich.text import Text

from fuzzer import api
from fuzzer.cli import options as shared
from fuzzer.cli.stopping import INTERRUPTED, Interruptible, output_is_lost
from fuzzer.cli.terminal import Ticker, complain, counted, notice, print_json, say, verdict_text
from fuzzer.devices.emulator import RULES
from fuzzer.judge import Options, Verdict
from fuzzer.judge.judgement import percent
from fuzzer.targets import DEFAULT_TARGET, find_target
from fuzzer.workers import cores

_FOLDER = click.Path(file_okay=False, path_type=Path)
_MOST_BREACHES = 6


@click.command()
@click.argument("names", nargs=-1)
@click.option("--list", "listing", is_flag=True, help="Name and describe the kernels, and check nothing.")
@click.option("--write", type=_FOLDER, help="Write each kernel there as a case, and check nothing.")
@click.option("--exhaustive", is_flag=True, help="Also run the codecs of 32-bit types on all 2^32 patterns.")
@click.option("--seed", type=click.IntRange(min=0), default=0, help="Of the sampled inputs. Default: 0.")
@shared.workers
@click.option("--out", type=_FOLDER, help="Save there the launch that shows each finding, as a case.")
@shared.fail_on(Verdict.DIVERGENCE, "Which findings give status 1.")
@shared.min_judged
@shared.case_timeout
@shared.judging
def kernels(
    names: tuple[str, ...],
    listing: bool,
    write: Path | None,
    exhaustive: bool,
    seed: int,
    jobs: int | None,
    scheduler: str,
    out: Path | None,
    fail_on: Verdict,
    options: Options,
    known: tuple[Path, ...],
    as_json: bool,
) -> int:
    """Check the top-k and memory kernels against the oracle, level against level, and against their laws.

    NAMES are whole names, prefixes or globs; the default is every kernel. The status is 1 for a finding or a
    broken law, else 2 if something could not be judged, else 0.
    """
    if write or listing:
        if write:
            api.write_kernels(names, write, find_target(options.target) if options.target else DEFAULT_TARGET)
        _list(names, write, as_json)
        return 0
    plan = api.KernelPlan(
        names, options, seed, jobs or cores(), known, fail_on, exhaustive, scheduler=scheduler
    )
    verdicts, failed, incomplete = Counter[str](), False, False
    with Interruptible() as block, Ticker() as ticker:
        for result in api.check_kernels(plan, _SweepProgress(ticker), notice):
            if output_is_lost() and not out:
                incomplete = True
                break
            saved = _save(result, out) if out and result.case else None
            if as_json:
                print_json(result.as_json())
            else:
                _show(result, saved, with_setup=not verdicts)
            verdicts[result.verdict] += 1
            failed, incomplete = failed or result.fails, incomplete or result.incomplete
    if verdicts.total() > 1 and not as_json:
        say(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    if block.was_interrupted:
        complain(f"interrupted after {counted(verdicts.total(), 'kernel')}")
        return INTERRUPTED
    if failed:
        return 1
    return 2 if incomplete else 0


def _list(names: tuple[str, ...], folder: Path | None, as_json: bool) -> None:
    chosen = api.find_kernels(names)
    width = max(len(kernel.name) for kernel in chosen)
    for kernel in chosen:
        file = {"file": str(folder / f"{kernel.name}.ll")} if folder else {}
        if as_json:
            print_json({"name": kernel.name, "description": kernel.description, **file})
        else:
            say(file["file"] if file else f"{kernel.name:<{width}}  {kernel.description}")


def _save(result: api.KernelResult, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{result.name}.ll"
    path.write_text(result.case, encoding="utf-8")
    return path


class _SweepProgress:
    def __init__(self, ticker: Ticker) -> None:
        self._ticker, self._start = ticker, 0.0

    def __call__(self, name: str, done: int, total: int) -> None:
        if not done:
            self._start = time.monotonic()
        left = timedelta(seconds=round((time.monotonic() - self._start) * (total - done) / max(done, 1)))
        self._ticker.show(
            f"{name}: swept {done / total:.1%} of {total:,} patterns" + (f", {left} left" if done else "")
        )


def _show(result: api.KernelResult, saved: Path | None, with_setup: bool) -> None:
    details, counts, verdict = result.details, result.counts, result.verdict
    if with_setup:
        how = "emulated, not run on hardware" if details["emulated"] else "run on hardware"
        how = "simulated, not run on hardware" if details["simulated"] else how
        say(f"{details['toolchain_version']}, {details['target']}, {details['device']}: {how}")
    tried = f"{counted(counts['inputs_tried'], 'input')} tried, {counts['unjudged']:,} unjudged"
    share = f", {percent(result.judged_share)} judged" if verdict is Verdict.PASS else ""
    say(
        f"{result.name}: ",
        verdict_text(verdict) if isinstance(verdict, Verdict) else Text(verdict, "bold red"),
        (f" ({result.kind})" if result.kind not in (None, "crash") else "")
        + (", known" if result.known else ""),
        share,
        f"; {tried}" if counts["inputs_tried"] else "",
    )
    lines = [] if verdict is Verdict.PASS else [result.message, *result.remarks]
    lines += [
        f"broken law: {each}" for each in result.breaches[:_MOST_BREACHES] if each not in result.message
    ]
    if counts["swept"]:
        lines.append(
            f"swept {counts['swept']:,} patterns against the laws and level against level, without the oracle"
            + ("; the sweep stopped there" if result.incomplete else "")
        )
    lines += [f"unverified hardware rule: {RULES[rule]}" for rule in details.get("unverified", ())]
    for line in lines + ([f"saved as {saved}"] if saved else []):
        say(f"  {line}")
