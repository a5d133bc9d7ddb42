"""Loads a library once, then forks a worker for each connection that the parent hands over.

Usage: `python server.py BACKEND.py [ARGUMENT...] CONTROL_FD`, as the leader of a new session. It needs
only the standard library, so any Python can run it.

A backend is a script whose `start(*arguments)` loads the library and returns its version. The parent calls
its other functions by name, with plain values, and they raise `SyntaxError` for invalid input. They only
ever run in a worker, so a crash costs one fork.
"""

import ctypes
import importlib.util
import os
import resource
import signal
import sys
import time
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle
from pathlib import Path
from types import ModuleType
from typing import NoReturn

WATCH_SECONDS = 0.2
PRINT_STACK = "print_stack_on_crash"
"""The one function that every worker has, whatever its backend."""
_MOST_FRAMES = 48


def load(path: str) -> ModuleType:
    """As a package, so that it can import the files beside it by relative name."""
    beside = [str(Path(path).parent)]
    spec = importlib.util.spec_from_file_location("backend", path, submodule_search_locations=beside)
    assert spec is not None and spec.loader is not None
    backend = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(backend)
    return backend


def die_with_parent() -> None:
    """End of file is no sign of the parent's death: its forks hold its sockets open, and a worker that
    hangs reads nothing. Workers do not inherit the timer."""
    parent = os.getppid()

    def check(*_: object) -> None:
        if os.getppid() != parent:
            os.killpg(0, signal.SIGKILL)

    signal.signal(signal.SIGALRM, check)
    signal.setitimer(signal.ITIMER_REAL, WATCH_SECONDS, WATCH_SECONDS)


def _print_stack(number: int) -> None:
    libc, frames = ctypes.CDLL(None), (ctypes.c_void_p * _MOST_FRAMES)()
    libc.signal(number, None)
    libc.backtrace_symbols_fd(frames, libc.backtrace(frames, _MOST_FRAMES), 2)
    os.kill(os.getpid(), number)


_HANDLER = ctypes.CFUNCTYPE(None, ctypes.c_int)(_print_stack)


def print_stack_on_crash() -> None:
    """Only on request: the handler runs Python, which can hang where a crash has spoilt the heap."""
    for number in (signal.SIGABRT, signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGFPE):
        ctypes.CDLL(None).signal(number, _HANDLER)


def work(backend: ModuleType, parent: Connection) -> NoReturn:
    """Answer each `(function, arguments)` with `(outcome, value, CPU seconds)`, until sent None. The first
    message is the folder and the environment to do that in, or None for the server's."""
    try:
        if surroundings := parent.recv():
            move_to(*surroundings)
        for function, arguments in iter(parent.recv, None):
            try:
                called = print_stack_on_crash if function == PRINT_STACK else getattr(backend, function)
                outcome, value = "done", called(*arguments)
            except SyntaxError as error:
                outcome, value = "invalid", str(error)
            except Exception:
                outcome, value = "bug", traceback.format_exc()
            parent.send((outcome, value, cpu_seconds()))
    finally:
        os._exit(0)


def move_to(folder: str, environment: dict[str, str]) -> None:
    with suppress(OSError):  # it has been deleted since
        os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)


def cpu_seconds() -> float:
    """Of this process and of its children that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def serve(backend: ModuleType, control: Connection) -> NoReturn:
    """Report each worker's process id when it starts, and its exit code when it ends."""
    while True:
        handle = recv_handle(control)
        worker = os.fork()
        if worker == 0:
            control.close()
            work(backend, Connection(handle))
        os.close(handle)
        control.send((worker, cpu_seconds()))
        _, status = os.waitpid(worker, 0)
        control.send((os.waitstatus_to_exitcode(status), cpu_seconds()))


def main(path: str, *rest: str) -> None:
    *arguments, descriptor = rest
    die_with_parent()
    # Dumping a core takes far longer than the call that crashed.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    backend, control = load(path), Connection(int(descriptor))
    control.send((backend.start(*arguments), cpu_seconds()))
    try:
        serve(backend, control)
    finally:
        os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main(*sys.argv[1:])
