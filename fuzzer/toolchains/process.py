"""Calls into a compiler that lives in other processes and may abort or hang at any time.

    caller --- server (child/server.py; has loaded the compiler)
         \\----- worker (forked by the server; runs the calls)

The caller talks to the worker directly. The server is there to make a new worker cheap, and to say how
the last one ended. Both write their output to one temporary file, the log.
"""

import os
import signal
import subprocess
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from multiprocessing.reduction import send_handle
from pathlib import Path
from typing import IO, Any, NamedTuple

from fuzzer.errors import CompilerCrash, FuzzError, InputError
from fuzzer.toolchains import diagnostics

SCRIPTS = Path(__file__).parent / "child"
DEFAULT_TIMEOUT = 60.0
_START_SECONDS = 120.0
# llvmlite leaks tens of kilobytes a call, whatever is closed.
CALLS_PER_WORKER = 400


class Reply(NamedTuple):
    value: Any
    log: str


class CompilerProcess:
    """Runs the functions of a backend script. Starts on first use, and again after `close`.

    One thread at a time may use it. A fork of the caller gets processes of its own.
    """

    def __init__(self, python: str, backend: Path, timeout: float) -> None:
        self._command = [python, str(SCRIPTS / "server.py"), str(backend)]
        self._timeout = timeout
        self._server: _Server | None = None
        self._past_seconds = 0.0

    @property
    def version(self) -> str:
        with self._running() as server:
            return server.version

    @property
    def cpu_seconds(self) -> float:
        return self._past_seconds + (self._server.cpu_seconds if self._server else 0.0)

    def call(self, function: str, *arguments: object, last: bool = False) -> Reply:
        """`last` says that the function spoils its process for later calls, or ends it as `-help` does."""
        with self._running() as server:
            return server.call(function, arguments, self._timeout, last)

    def close(self) -> None:
        server, self._server = self._server, None
        if server:
            self._past_seconds += server.cpu_seconds
            server.stop()

    @contextmanager
    def _running(self) -> Iterator["_Server"]:
        if self._server and not self._server.usable():
            self.close()
        try:
            if not self._server:
                self._server = _Server(self._command)
                self._server.await_start()
            yield self._server
        except FuzzError:
            raise
        except BaseException:
            # An interrupt leaves a request or a reply half way, so nothing more can be asked there.
            self.close()
            raise


class _Server:
    """One server process and its current worker."""

    def __init__(self, command: list[str]) -> None:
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
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self.stop = weakref.finalize(self, _kill, self._process, self._log, self._owner)
        self.version = ""
        self._worker: Connection | None = None
        self._worker_id = self._calls = 0
        self._server_seconds = self._worker_seconds = 0.0

    @property
    def cpu_seconds(self) -> float:
        return self._server_seconds + self._worker_seconds

    def usable(self) -> bool:
        """Between calls the server speaks only if it, or its worker, was killed from outside."""
        return self.stop.alive and self._owner == os.getpid() and not self._control.poll()

    def await_start(self) -> None:
        try:
            if not self._control.poll(_START_SECONDS):
                self.stop()
                raise InputError(f"the toolchain did not start in {_START_SECONDS:g} s")
            self.version = self._hear()
        except EOFError:
            reason = self._take_log().strip().rpartition("\n")[2] or "it ended without a word"
            self.stop()
            raise InputError(f"the toolchain did not start: {reason}") from None

    def call(self, function: str, arguments: tuple[object, ...], timeout: float, last: bool) -> Reply:
        worker = self._worker or self._fork()
        self._calls += 1
        try:
            worker.send((function, arguments))
            if not worker.poll(timeout):
                os.kill(self._worker_id, signal.SIGKILL)
                self._reap(worker)  # for its CPU time
                self.stop()  # for its children
                raise CompilerCrash(f"the compiler hung: no result after {timeout:g} s")
            outcome, value, self._worker_seconds = worker.recv()
        except (EOFError, OSError):
            exit_code, log = self._reap(worker), self._take_log()
            if last and exit_code == 0:
                return Reply(None, log)
            diagnostics.check_processor(log)
            raise diagnostics.failure(log, exit_code) from None
        log = self._take_log()
        # LLVM gives some warnings only once, so a worker that has said anything is not used again.
        if last or log or self._calls >= CALLS_PER_WORKER:
            worker.send(None)
            self._reap(worker)
        diagnostics.check_processor(log)
        if outcome == "invalid":
            raise InputError(value)
        if outcome == "bug":
            raise RuntimeError(f"the toolchain's backend failed:\n{value}")
        return Reply(value, log)

    def _fork(self) -> Connection:
        self._worker, theirs = Pipe()
        with theirs:
            send_handle(self._control, theirs.fileno(), self._process.pid)
            self._worker_id, self._calls = self._hear(), 0
        return self._worker

    def _reap(self, worker: Connection) -> int:
        exit_code: int = self._hear()
        worker.close()
        self._worker, self._worker_seconds = None, 0.0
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


def _kill(server: "subprocess.Popen[bytes]", log: IO[bytes], owner: int) -> None:
    if os.getpid() == owner:
        # macOS refuses to signal a group that holds only zombies.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()
    log.close()
