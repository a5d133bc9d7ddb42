"""Standing in for a child process: it gets our signals, and we end as it did."""

import resource
import signal
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress

from fuzzer.errors import InputError

_FROM_KEYS = {signal.SIGINT, signal.SIGQUIT}
_PASSED = {*_FROM_KEYS, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2}


def run_in_foreground(command: Sequence[str], environment: Mapping[str, str]) -> int:
    """Its status, as `subprocess` gives it. It inherits every open file and every ignored signal."""
    passed = {each for each in _PASSED if signal.getsignal(each) is not signal.SIG_IGN}
    early: list[int] = []
    before = {each: signal.signal(each, lambda number, _: early.append(number)) for each in passed}
    try:
        try:
            child = subprocess.Popen(command, env=environment, close_fds=False)
        except OSError as error:
            raise InputError(f"cannot run {command[0]}: {error.strerror}") from None
        for each in passed:
            signal.signal(each, lambda number, _: child.send_signal(number))
        for number in early:
            child.send_signal(number)
        if hasattr(signal, "sigwaitinfo"):
            _relay(child, passed)
        return child.wait()
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def _relay(child: subprocess.Popen[bytes], passed: set[signal.Signals]) -> None:
    """A handler cannot tell who sent a signal. The terminal sends Ctrl-C to the child too, and many
    servers take a second one as the order to skip their clean-up."""
    awaited, main = {*passed, signal.SIGCHLD}, threading.get_ident()

    def wake_at_end() -> None:
        child.wait()
        signal.pthread_kill(main, signal.SIGCHLD)  # the kernel's own may go to any thread

    mask = signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    try:
        threading.Thread(target=wake_at_end, daemon=True).start()
        while child.returncode is None:
            got = signal.sigwaitinfo(awaited)
            is_from_terminal = got.si_signo in _FROM_KEYS and got.si_code > 0
            if got.si_signo in passed and not is_from_terminal:
                child.send_signal(got.si_signo)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def end_like(status: int) -> int:
    """Dies of the signal that the child died of, so that a shell or a scheduler sees the same."""
    if status >= 0:
        return status
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # ours would replace the child's
    with suppress(OSError):  # SIGKILL has no handler
        signal.signal(-status, signal.SIG_DFL)
    signal.raise_signal(-status)
    return 128 - status
