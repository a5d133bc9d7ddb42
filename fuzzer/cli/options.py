"""The options that commands share."""

import re
from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from fuzzer.devices import DEFAULT_TIMEOUT, DEVICES
from fuzzer.doctor import read_evidence
from fuzzer.generate.profile import PROFILES
from fuzzer.judge import Options, Verdict
from fuzzer.judge.bench import DEFAULT_CASE_TIMEOUT, DEFAULT_MIN_JUDGED, DEFAULT_PROFILE
from fuzzer.targets import NVIDIA_TARGETS, TARGETS
from fuzzer.toolchains.locate import FORMS

Command = Callable[..., int]
_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


def duration(text: str) -> float:
    """Seconds, from `90`, `90s`, `10m` or `1h30m`."""
    spelled = text.strip().lower()
    if re.fullmatch(r"[\d.]+", spelled):
        spelled += "s"
    match = re.fullmatch("".join(rf"(?:(\d+(?:\.\d+)?){unit} ?)?" for unit in _UNITS), spelled)
    parts = zip(match.groups("0"), _UNITS.values(), strict=True) if match else ()
    if (seconds := sum(float(amount) * scale for amount, scale in parts)) <= 0:
        raise ValueError(f"{text!r} is not a length of time such as 90, 90s, 10m or 1h30m")
    return seconds


def share(text: str) -> float:
    """From `0.9` or `90%`."""
    match = re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+) ?(%?)", text.strip())
    if not match or (value := float(match[1]) / (100 if match[2] else 1)) > 1:
        raise ValueError(f"{text!r} is not a share from 0 to 1, such as 0.9 or 90%")
    return value


def gpu_numbers(text: str) -> tuple[int, ...]:
    """From a count, `4`, or a list, `0,2` or `3,`."""
    if re.fullmatch(r"[1-9][0-9]{0,2}", text):
        return tuple(range(int(text)))
    if not re.fullmatch(r"([0-9]{1,3},)+[0-9]{0,3}", text):
        raise ValueError(f"{text!r} is neither a count of GPUs, such as 4, nor a list, such as 0,2 or 3,")
    return tuple(dict.fromkeys(int(number) for number in text.split(",") if number))


def budget(help: str) -> Callable[[Command], Command]:
    return click.option("--budget", type=duration, metavar="TIME", help=help)


def fail_on(default: Verdict | None, help: str) -> Callable[[Command], Command]:
    return click.option(
        "--fail-on",
        type=click.Choice([Verdict.MISCOMPILE.value, Verdict.DIVERGENCE.value]),
        default=default and default.value,
        callback=lambda _, __, value: value and Verdict(value),
        help=f"{help} `miscompile` covers crashes too, and `divergence` all findings.",
    )


_TARGETS = ", ".join(TARGETS | NVIDIA_TARGETS)
_TOOLCHAINS = f"{FORMS} of LLVM or ROCm; or for `check` shipped"
target = click.option(
    "--target", default="", help=f"{_TARGETS}. Default: the file's, else the GPU's, else gfx950."
)
toolchain = click.option(
    "--toolchain", default="", help=f"{_TOOLCHAINS}. Default: the file's, else llvmlite."
)
_device = click.option("--device", type=click.Choice(DEVICES), default="auto", help="Where kernels run.")
gpu = click.option(
    "--gpu", type=click.IntRange(min=0), default=0, help="Which of the visible GPUs to use, from 0."
)
_gpu_timeout = click.option(
    "--gpu-timeout",
    type=duration,
    default=f"{DEFAULT_TIMEOUT:g}s",
    show_default=True,
    metavar="TIME",
    help="When a kernel on a GPU counts as hung.",
)
min_judged = click.option(
    "--min-judged",
    type=share,
    default=str(DEFAULT_MIN_JUDGED),
    show_default=True,
    metavar="SHARE",
    help="A case passes only if this share of its results, poison aside, is judged.",
)
case_timeout = click.option(
    "--case-timeout",
    type=duration,
    default=f"{DEFAULT_CASE_TIMEOUT / 60:g}m",
    show_default=True,
    metavar="TIME",
    help="After this long on one function, it is unsupported.",
)
profile = click.option(
    "--profile",
    type=click.Choice(list(PROFILES)),
    default=DEFAULT_PROFILE,
    show_default=True,
    help="`shipped` keeps random cases to the modes, flags and types that Triton and HIP emit.",
)
jobs = click.option(
    "--jobs", type=click.IntRange(min=1), help="Worker processes. Default: one for each core."
)
_scheduler = click.option(
    "--scheduler",
    default="",
    metavar="ADDRESS|FILE",
    help="Use the workers of this Dask scheduler, in place of --jobs.",
)
_levels = click.option(
    "--levels",
    default="",
    metavar="O0,O2",
    callback=lambda _, __, value: tuple(value.replace(",", " ").split()),
    help="The levels to compare: any of O0 to O3 and, with GlobalISel, O0-gisel to O3-gisel. "
    "Default: the file's, else O0,O2.",
)
_known = click.option(
    "--known",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of findings or cases that do not fail a gate.",
)
_confirmed = click.option(
    "--confirmed",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    callback=lambda _, __, paths: read_evidence(paths),
    help="A file from `fuzz doctor --confirm`, which settles the emulator's rules for its GPU.",
)
as_json = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, and nothing else, on standard output."
)


def prevails(flag: str, rival: str) -> bool:
    """Of two options that exclude each other, one on the command line beats one from a file."""
    source = click.get_current_context().get_parameter_source
    first, second = (source(each.replace("-", "_")) for each in (flag, rival))
    if first is second:
        raise click.UsageError(f"--{flag} and --{rival} contradict each other")
    return first is ParameterSource.COMMANDLINE


def workers(command: Command) -> Command:
    """Adds `jobs`, which is None unless it was given, and `scheduler`."""

    @wraps(command)
    def with_workers(jobs: int | None, scheduler: str, **given: Any) -> int:
        is_local = jobs and scheduler and prevails("jobs", "scheduler")
        return command(jobs=jobs, scheduler="" if is_local else scheduler, **given)

    return jobs(_scheduler(with_workers))


def compiling(command: Command) -> Command:
    """Adds the target, the levels and the workarounds. The command receives them, with any toolchain and
    device that were given, as `options`."""
    return target(_gathered(command))


def _gathered(command: Command) -> Command:
    command = _as_options(command)
    for flag, end in (("opt", "middle"), ("llc", "back")):
        help = f"For LLVM's {end} end."
        command = click.option(f"--{flag}-arg", f"{flag}_args", multiple=True, metavar="OPTION", help=help)(
            command
        )
    mattr = click.option("--mattr", default="", metavar="+A,-B", help="Target features to turn on or off.")
    return _levels(mattr(command))


def _as_options(command: Command) -> Command:
    @wraps(command)
    def with_options(**given: Any) -> int:
        chosen = {each.name: given.pop(each.name) for each in fields(Options) if each.name in given}
        return command(options=Options(**chosen), **given)

    return with_options


def replaying(command: Command) -> Command:
    """For a command with no gate, which names its own target and toolchain. It receives `options` and
    `as_json`."""
    return _running(command, ())


def _running(command: Command, gating: Iterable[Callable[[Command], Command]] = (_known,)) -> Command:
    for option in (as_json, *gating, _confirmed, _gpu_timeout, gpu, _device):
        command = option(command)
    return _gathered(command)


def comparing(command: Command) -> Command:
    """`judging`, for a command that names its toolchains in options of its own."""
    return target(_running(command))


def matrix(command: Command) -> Command:
    """`judging`, for a command that also receives any number of `targets` and `toolchains`."""
    for name, listed, default in (
        ("target", _TARGETS, "the GPU's, else gfx950"),
        ("toolchain", _TOOLCHAINS, "llvmlite"),
    ):
        help = f"{listed}. May be repeated. Default: {default}."
        command = click.option(f"--{name}", f"{name}s", multiple=True, help=help)(command)
    return _running(command)


def judging(command: Command) -> Command:
    """Adds the shared options. The command receives `options`, `known` and `as_json`."""
    return toolchain(comparing(command))


def running_builds(command: Command) -> Command:
    """For a command that compiles nothing. It receives `options` and `as_json`."""
    only = click.option("--target", default="", help="Only the kernels that were built for this GPU.")
    for option in (as_json, _gpu_timeout, gpu, _device, only):
        command = option(command)
    return _as_options(command)
