"""The options that commands share."""

import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from fuzzer.devices import DEVICES
from fuzzer.judge import Options, Verdict
from fuzzer.targets import TARGETS

Command = Callable[..., int]
_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


def duration(text: str) -> float:
    """Seconds, from `90`, `90s`, `10m` or `1h30m`."""
    spelled = text.strip().lower()
    spelled += "s" * bool(re.fullmatch(r"[\d.]+", spelled))
    match = re.fullmatch("".join(rf"(?:(\d+(?:\.\d+)?){unit} ?)?" for unit in _UNITS), spelled)
    parts = zip(match.groups("0"), _UNITS.values(), strict=True) if match else ()
    if (seconds := sum(float(amount) * scale for amount, scale in parts)) <= 0:
        raise ValueError(f"{text!r} is not a length of time such as 90, 90s, 10m or 1h30m")
    return seconds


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


target = click.option(
    "--target", default="", help=f"{', '.join(TARGETS)}. Default: the file's, else the GPU's, else gfx950."
)
arguments = click.option(
    "--arg",
    "arguments",
    multiple=True,
    metavar="NAME=VALUES",
    help="An argument's value, or a buffer's contents. Hexadecimal is raw bits.",
)


def judging(command: Command) -> Command:
    """Adds the shared options. The command receives `options`, `known` and `as_json`."""
    return click.option(
        "--toolchain", default="", help="The compiler under test. Default: the file's, else llvmlite."
    )(comparing(command))


def comparing(command: Command) -> Command:
    """`judging`, for a command that names its toolchains in options of its own."""

    @target
    @click.option("--device", type=click.Choice(DEVICES), default="auto", help="Where kernels run.")
    @click.option("--levels", default="", metavar="O0,O2", help="The optimisation levels to compare.")
    @click.option(
        "--known",
        multiple=True,
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="A folder of findings or cases that do not fail a gate.",
    )
    @click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else, on standard output.")
    @wraps(command)
    def with_options(target: str, device: str, levels: str, toolchain: str = "", **others: Any) -> int:
        options = Options(target, toolchain, device, tuple(levels.replace(",", " ").split()))
        return command(options=options, **others)

    return with_options
