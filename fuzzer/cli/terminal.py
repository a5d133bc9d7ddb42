"""Writing to the terminal. Text from cases and compilers is shown as it is, never as markup."""

import json
import sys
import time
from typing import Any, Self

import click
from rich.console import Console, RenderableType
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from fuzzer.judge import Verdict

# Off a terminal there is no width to fit, and a folded id could not be searched for.
out = Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 1000)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)

_STYLES = {
    Verdict.MISCOMPILE: "bold red",
    Verdict.CRASH: "bold magenta",
    Verdict.DIVERGENCE: "yellow",
    Verdict.PASS: "green",
}


def plain(text: str) -> str:
    """With control characters spelled out, so that a file cannot send the terminal commands."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def verdict_text(verdict: Verdict) -> Text:
    return Text(verdict, _STYLES.get(verdict, "cyan"))


def line_of(*parts: str | Text) -> Text:
    return Text.assemble(*(plain(part) if isinstance(part, str) else part for part in parts))


def say(*parts: str | Text, console: Console = out) -> None:
    """One line, however long, so that it can be searched and copied."""
    console.print(line_of(*parts), soft_wrap=True)


def notice(message: str) -> None:
    say(message, console=err)


def complain(message: str) -> None:
    say(Text("error: ", "bold red"), message, console=err)


def print_json(value: dict[str, Any]) -> None:
    click.echo(json.dumps(value))


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


class Ticker:
    """Progress on standard error: redrawn in place on a terminal, and a plain line now and then elsewhere."""

    _PLAIN_SECONDS = 10.0, 900.0
    """Lines are a fifth of the time so far apart, within these bounds, so that a night's log stays short."""

    def __init__(self) -> None:
        self._live = Live(console=err, transient=True, redirect_stdout=False) if err.is_terminal else None
        self._start = self._due = time.monotonic()

    def __enter__(self) -> Self:
        if self._live:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._live.stop()

    def show(self, line: str, picture: RenderableType | None = None) -> None:
        if self._live:
            self._live.update(picture or Spinner("dots", line))
        elif (now := time.monotonic()) >= self._due:
            least, most = self._PLAIN_SECONDS
            self._due = now + min(max((now - self._start) / 5, least), most)
            say(line, console=err)
