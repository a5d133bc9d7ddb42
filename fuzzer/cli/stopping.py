"""How a command is cut short: by a signal, or because nobody reads its output any more."""

import errno
import signal
import sys
from collections.abc import Callable
from io import BufferedWriter, FileIO, TextIOWrapper
from types import FrameType
from typing import Any, Self

INTERRUPTED = 130
"""The exit status."""


def on_stop(handler: Callable[[int, FrameType | None], object]) -> None:
    """Handles Ctrl-C, SIGTERM and, unless `nohup` has turned it off, SIGHUP."""
    signal.signal(signal.SIGINT, handler)
    signal.signal(signal.SIGTERM, handler)
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, handler)


class _Stream(FileIO):
    """Standard output or error. It drops what is written once its pipe or terminal is gone."""

    is_lost = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EIO):
                raise
            self.is_lost = True
            return len(data)


def outlive_readers() -> None:
    """From here on, neither a closed pipe nor a character that the terminal lacks is an error."""
    sys.stdout, sys.stderr = (
        TextIOWrapper(
            BufferedWriter(_Stream(each.fileno(), "w", closefd=False)),
            encoding=each.encoding,
            errors="backslashreplace",
            line_buffering=True,
        )
        for each in (sys.stdout, sys.stderr)
    )


def output_is_lost() -> bool:
    stream = getattr(sys.stdout.buffer, "raw", None)
    return isinstance(stream, _Stream) and stream.is_lost


class Interruptible:
    """A block that a signal ends, so that the command goes on to show what it has."""

    was_interrupted = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        self.was_interrupted = kind is KeyboardInterrupt
        return self.was_interrupted
