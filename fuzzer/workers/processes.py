"""The pool of processes on this machine."""

import multiprocessing
import os
import secrets
import signal
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from itertools import cycle, islice
from multiprocessing import resource_tracker, synchronize
from multiprocessing.context import SpawnContext
from typing import Any

from pebble import ProcessPool

from fuzzer.devices.sharing import share_gpus
from fuzzer.errors import InputError
from fuzzer.judge import Options
from fuzzer.workers.pool import Pool, PoolPlan, T
from fuzzer.workers.survey import Cell, survey

_TASKS_PER_PROCESS = 1000
"""A new process costs a second or two, and bounds whatever a cache or a library holds on to."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _end_with_parent() -> None:
    """The compilers and GPU runtimes that a worker starts end with it in turn."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    # A handler in Python would have to wait for the end of a long call into numpy.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


def _initialize(secret: bytes) -> None:
    _end_with_parent()
    share_gpus(secret)


class _Spawning(SpawnContext):
    """Spawns, because a GPU runtime does not survive a fork, and keeps a pool's locks as long as the pool.
    Pebble drops them before it ends its workers, and one that is still starting would print a traceback."""

    def __init__(self) -> None:
        self._locks: list[synchronize.RLock] = []

    def RLock(self) -> synchronize.RLock:
        self._locks.append(super().RLock())
        return self._locks[-1]


def _start(size: int) -> ProcessPool:
    """Processes that leave Ctrl-C and a hang-up to their parent, and end with it."""
    # They inherit the mask, so a signal cannot reach one that is still importing. Starting the resource
    # tracker unblocks SIGINT.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    try:
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        pool = ProcessPool(size, _TASKS_PER_PROCESS, _initialize, [secrets.token_bytes()], _Spawning())
        if not pool.active:
            raise InputError("the worker processes did not start")
        return pool
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


class _Crew:
    """The workers of one GPU. A pool of their own keeps each worker from opening every GPU."""

    def __init__(self, gpu: int, size: int, task_seconds: float | None) -> None:
        self.gpu, self._size, self._task_seconds = gpu, size, task_seconds
        self._pool: ProcessPool | None = None
        self._tasks: list[Future[Any]] = []

    def has_room(self) -> bool:
        self._tasks = [each for each in self._tasks if not each.done()]
        return len(self._tasks) < self._size

    def schedule(self, work: Callable[..., Any], *arguments: object) -> Future[Any]:
        # Pebble gives up on a pool when a worker is killed while idle, or while it holds the pool's lock.
        if not self._pool or not self._pool.active:
            self.close()
            self._pool = _start(self._size)
        self._tasks.append(self._pool.schedule(work, arguments, timeout=self._task_seconds))
        return self._tasks[-1]

    def close(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()


class Processes(Pool):
    def __init__(self, plan: PoolPlan) -> None:
        if len(plan.gpus) > plan.jobs:
            raise InputError(
                f"--gpus names {len(plan.gpus)} GPUs, which need as many --jobs, not {plan.jobs}"
            )
        sizes = Counter(islice(cycle(plan.gpus or (plan.gpu,)), plan.jobs))
        self._plan = plan
        self._crews = [_Crew(gpu, size, plan.task_seconds) for gpu, size in sizes.items()]
        self._surveys: list[Future[list[Cell]]] = []

    @property
    def size(self) -> int:
        return self._plan.jobs

    def cells(self) -> list[Cell] | None:
        if not self._plan.matrix:
            return []
        self._surveys = self._surveys or [
            self._crews[0].schedule(survey, self._plan.matrix, self._crews[0].gpu)
        ]
        if not self._surveys[0].done():
            return None
        cells = _surveyed(self._surveys[0], "")
        self._plan.check_gpus(cells)
        # Every other GPU must be there, and able to run what the first one chose.
        for crew in self._crews[len(self._surveys) :]:
            self._surveys.append(crew.schedule(survey, [cell.options for cell in cells], crew.gpu))
        if not all(each.done() for each in self._surveys):
            return None
        for crew, each in zip(self._crews, self._surveys, strict=True):
            _surveyed(each, f"--gpus: GPU {crew.gpu}: ")
        return cells

    def has_room(self) -> bool:
        return any(crew.has_room() for crew in self._crews)

    def submit(self, work: Callable[..., T], options: Options, *rest: object) -> Future[T]:
        crew = next(each for each in self._crews if each.has_room())
        return crew.schedule(work, replace(options, gpu=crew.gpu), *rest)

    def close(self) -> None:
        for crew in self._crews:
            crew.close()


def _surveyed(future: Future[list[Cell]], prefix: str) -> list[Cell]:
    if error := future.exception():
        raise InputError(
            f"{prefix}{error}" if isinstance(error, InputError) else f"a worker failed: {error!r}"
        )
    return future.result()
