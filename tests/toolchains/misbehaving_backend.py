"""A backend that fails on request, in each way that a compiler can."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path


def start():
    return "misbehaving 1.0"


def ids():
    """Of the worker and of the server."""
    return os.getpid(), os.getppid()


def echo(value):
    return value


def die(number, last_words="", cpu_seconds=0):
    burn(cpu_seconds)
    print(last_words, end="", file=sys.stderr, flush=True)
    signal.raise_signal(number)


def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


def hang(path):
    """Start a child, write the ids of the whole family to `path`, and never return."""
    child = subprocess.Popen(["sleep", "300"])
    Path(path).write_text(f"{os.getppid()} {os.getpid()} {child.pid}\n")
    child.wait()


def interrupt(caller):
    os.kill(caller, signal.SIGINT)
    time.sleep(1)
    return "a stale reply"
