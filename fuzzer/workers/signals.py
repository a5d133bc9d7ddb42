"""Stopping on a signal at a safe point."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def signals_setting(stop: threading.Event) -> Iterator[None]:
    """Within it, a signal that would raise `KeyboardInterrupt` sets `stop`. An exception could arrive between
    a write and its bookkeeping, whereas a flag is read where that is safe."""
    is_main = threading.current_thread() is threading.main_thread()
    stopping = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP) if is_main else ()
    taken = [each for each in stopping if signal.getsignal(each) is signal.default_int_handler]
    for each in taken:
        signal.signal(each, lambda *_: stop.set())
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.default_int_handler)
