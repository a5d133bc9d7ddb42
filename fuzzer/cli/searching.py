"""The progress of `fuzz check --exhaustive`."""

import time
from contextlib import ExitStack
from datetime import timedelta

from rich.spinner import Spinner

from fuzzer.checking.exhaustive import Coverage
from fuzzer.cli.terminal import Ticker, line_of


class SearchProgress:
    """Of one search after another. Nothing is left on a terminal when a result is printed."""

    def __init__(self) -> None:
        self._stack, self._start = ExitStack(), 0.0
        self._ticker: Ticker | None = None
        self.unfinished = ""
        """What to add about the search in hand, if the command is interrupted."""

    def show(self, function: str, coverage: Coverage | None) -> None:
        if coverage is None:
            self.unfinished = ""
            self.close()
            return
        if self._ticker is None:
            self._ticker, self._start = self._stack.enter_context(Ticker()), time.monotonic()
        seen = ", with a divergence among them" if coverage.diverged else ""
        self.unfinished = f"; the search of {function} is incomplete, at {coverage}{seen}"
        line = f"{function}: {coverage}"
        if coverage.tried:
            left = (time.monotonic() - self._start) * (coverage.total / coverage.tried - 1)
            line += f", {timedelta(seconds=round(left))} to go"
        self._ticker.show(line, Spinner("dots", line_of(line)))

    def close(self) -> None:
        self._ticker = None
        self._stack.close()
