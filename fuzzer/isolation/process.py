"""Calls into a library that lives in other processes and may abort or hang at any time.

    caller --- server (server.py; has loaded the library)
         \\----- worker (forked by the server; runs the calls)

The caller talks to the worker directly. The server is there to make a new worker cheap, and to say how
the last one ended. Both write their output to one temporary file, the log.
"""

import math
import os
import signal
import subprocess
import tempfile
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from multiprocessing.reduction import send_handle
from pathlib import Path
from typing import IO, Any, NamedTuple

import psutil

from fuzzer.errors import FuzzError, InputError

_SERVER = Path(__file__).with_name("server.py")
_START_SECONDS = 120.0
_DYING_SECONDS = 10.0
_WATCH_SECONDS = 0.2
_idle: dict[tuple[str, ...], "_Server"] = {}
"""For each command, a server that nobody is using. Starting one takes as long as ten small compilations."""


class Caps(NamedTuple):
    """What one call may use, in bytes. They are watched, since a limit on the address space would stop a
    build with sanitizers."""

    memory: float = math.inf
    """Resident, of the worker and its children."""
    log: float = math.inf


NO_CAPS = Caps()


class Answer(NamedTuple):
    """What a call returned, and what the worker printed meanwhile."""

    value: Any
    log: str
    rejected: bool
    """The function raised `SyntaxError`, and `value` is its message."""


class Hung(FuzzError):
    """The worker did not answer in time, and was killed."""


class OverCap(FuzzError):
    """The worker went past one of its `Caps`, and was killed."""


class Died(FuzzError):
    def __init__(self, exit_code: int, log: str) -> None:
        """A negative `exit_code` is a signal."""
        super().__init__(f"the worker ended with {exit_code}")
        self.exit_code, self.log = exit_code, log


class Isolated:
    """Runs the functions of a backend script. Starts on first use, and again after `close`.

    One thread at a time may use it. A fork of the caller gets processes of its own.
    """

    def __init__(
        self,
        what: str,
        python: str,
        backend: Path,
        arguments: Sequence[str] = (),
        files: Sequence[int] = (),
        reusable: bool = False,
    ) -> None:
        """Messages call it `what`. The backend's `start` takes `arguments`, and inherits the open `files`.

        A `reusable` server outlives `close`, for the next caller. Its `start` must neither read nor change
        the environment, and its library must not be replaced while this program runs.
        """
        self._what, self._files, self._reusable = what, files, reusable
        self._command = (python, str(_SERVER), str(backend), *arguments)
        self._server: _Server | None = None
        self._past_seconds = 0.0

    @property
    def version(self) -> str:
        with self._running() as server:
            return server.version

    @property
    def cpu_seconds(self) -> float:
        return self._past_seconds + (self._server.cpu_seconds if self._server else 0.0)

    @property
    def calls(self) -> int:
        """How many the current worker has had."""
        return self._server.calls if self._server and self._server.usable() else 0

    def call(
        self, function: str, arguments: tuple[object, ...], timeout: float, caps: Caps = NO_CAPS
    ) -> Answer:
        """Raises `Hung`, `OverCap` or `Died`, after which the next call gets a new worker."""
        with self._running() as server:
            outcome, value, log = server.call(function, arguments, timeout, caps)
        if outcome == "bug":
            self.retire()
            raise RuntimeError(f"{self._what}'s backend failed:\n{value}")
        return Answer(value, log, outcome == "invalid")

    def retire(self) -> None:
        """Give the next call a new worker."""
        if self.calls:
            with self._running() as server:
                server.retire()

    def close(self) -> None:
        """Ends the worker, which has all the state."""
        if self._reusable:
            self.retire()
        if server := self._let_go():
            is_kept = self._reusable and server.usable() and _idle.setdefault(self._command, server) is server
            if not is_kept:
                server.stop()

    def _stop(self) -> None:
        if server := self._let_go():
            server.stop()

    def _let_go(self) -> "_Server | None":
        server, self._server = self._server, None
        if server:
            self._past_seconds += server.cpu_seconds
        return server

    def _take_idle(self) -> None:
        if self._reusable and (server := _idle.pop(self._command, None)):
            self._server = server
            self._past_seconds -= server.cpu_seconds
            server.surroundings = _surroundings()

    @contextmanager
    def _running(self) -> Iterator["_Server"]:
        if not self._server:
            self._take_idle()
        if self._server and not self._server.usable():
            self._stop()
        try:
            if not self._server:
                self._server = _Server(self._command, self._files)
                self._server.await_start(self._what)
            yield self._server
        except FuzzError:
            raise
        except BaseException:
            # An interrupt leaves a request or a reply half way, so nothing more can be asked there.
            self._stop()
            raise


class _Server:
    """One server process and its current worker."""

    def __init__(self, command: Sequence[str], files: Sequence[int]) -> None:
        self._owner = os.getpid()
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (`stop` closes it)
        self._control, theirs = Pipe()
        with theirs:
            # A session of its own keeps the terminal's Ctrl-C away, and makes one group to kill.
            self._process = subprocess.Popen(
                [*command, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=self._log,
                stderr=self._log,
                pass_fds=[theirs.fileno(), *files],
                start_new_session=True,
            )
        self.stop = weakref.finalize(self, _kill, self._process, self._log, self._owner)
        self.version = ""
        self.surroundings: tuple[str, dict[str, str]] | None = None
        """The folder and the environment of its workers, if not its own."""
        self._worker: Connection | None = None
        self._worker_id = self.calls = 0
        self._server_seconds = self._worker_seconds = 0.0

    @property
    def cpu_seconds(self) -> float:
        return self._server_seconds + self._worker_seconds

    def usable(self) -> bool:
        """Between calls the server speaks only if it, or its worker, was killed from outside."""
        return self.stop.alive and self._owner == os.getpid() and not self._control.poll()

    def await_start(self, what: str) -> None:
        try:
            if not self._control.poll(_START_SECONDS):
                self.stop()
                raise InputError(f"{what} did not start in {_START_SECONDS:g} s")
            self.version = self._hear()
        except EOFError:
            reason = self._take_log().strip().rpartition("\n")[2] or "it ended without a word"
            self.stop()
            raise InputError(f"{what} did not start: {reason}") from None

    def call(
        self, function: str, arguments: tuple[object, ...], timeout: float, caps: Caps
    ) -> tuple[str, Any, str]:
        worker = self._worker or self._fork()
        self.calls += 1
        try:
            worker.send((function, arguments))
            if failure := self._watch(worker, timeout, caps):
                os.kill(self._worker_id, signal.SIGKILL)
                self._await_end(worker)  # for its CPU time
                self.stop()  # for its children
                raise failure
            outcome, value, self._worker_seconds = worker.recv()
        except (EOFError, OSError):
            raise Died(self._reap(worker), self._take_log()) from None
        return outcome, value, self._take_log()

    def _watch(self, worker: Connection, timeout: float, caps: Caps) -> Hung | OverCap | None:
        """Waits for an answer, or for a reason to give up."""
        deadline = time.monotonic() + timeout
        while not worker.poll(min(_WATCH_SECONDS, timeout)):
            if time.monotonic() >= deadline:
                return Hung(f"no result after {timeout:g} s")
            if os.fstat(self._log.fileno()).st_size > caps.log:
                return OverCap(f"printed more than {caps.log / 2**20:g} MiB")
            if caps.memory < math.inf and _resident_bytes(self._worker_id) > caps.memory:
                return OverCap(f"took more than {caps.memory / 2**20:g} MiB of memory")
        return None

    def retire(self) -> None:
        if self._worker:
            with suppress(OSError):
                self._worker.send(None)
            self._await_end(self._worker)

    def _await_end(self, worker: Connection) -> None:
        """A GPU's driver can hold on to a dead process for as long as its kernel runs."""
        if self._control.poll(_DYING_SECONDS):
            self._reap(worker)
        else:
            self.stop()

    def _fork(self) -> Connection:
        self._worker, theirs = Pipe()
        with theirs:
            send_handle(self._control, theirs.fileno(), self._process.pid)
            self._worker_id = self._hear()
        with suppress(OSError):  # the call finds that it has died
            self._worker.send(self.surroundings)
        return self._worker

    def _reap(self, worker: Connection) -> int:
        exit_code: int = self._hear()
        worker.close()
        self._worker, self._worker_seconds, self.calls = None, 0.0, 0
        return exit_code

    def _hear(self) -> Any:
        value, self._server_seconds = self._control.recv()
        return value

    def _take_log(self) -> str:
        # The children share this file's offset, so rewinding it rewinds them.
        self._log.seek(0)
        text = self._log.read()
        if text:
            self._log.seek(0)
            self._log.truncate()
        return text.decode(errors="replace")


def _surroundings() -> tuple[str, dict[str, str]]:
    try:
        folder = str(Path.cwd())
    except FileNotFoundError:  # it has been deleted, so no path depends on it
        folder = "/"
    return folder, dict(os.environ)


def _resident_bytes(process_id: int) -> int:
    """Of a process and its descendants; 0 if one has just ended."""
    try:
        process = psutil.Process(process_id)
        return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    except psutil.NoSuchProcess:
        return 0


def _kill(server: "subprocess.Popen[bytes]", log: IO[bytes], owner: int) -> None:
    if os.getpid() == owner:
        # macOS refuses to signal a group that holds only zombies.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()
    log.close()
