"""What every pool does, wherever its workers are."""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from fuzzer.errors import BrokenToolchain, FuzzError, InputError
from fuzzer.judge import Options
from fuzzer.workers.survey import Cell

Item = TypeVar("Item")
T = TypeVar("T")
POLL_SECONDS = 0.25
_AHEAD = 64
"""Of `in_order`: how many finished items may wait behind a slow one, for each worker."""


@dataclass(frozen=True)
class PoolPlan:
    jobs: int
    scheduler: str = ""
    """A Dask scheduler's address or file. Its workers take the place of `jobs`."""
    matrix: Sequence[Options] = ()
    """What each worker must be able to do."""
    gpu: int = 0
    gpus: tuple[int, ...] = ()
    """Those to spread the workers over, in place of `gpu`."""
    task_seconds: float | None = 600.0
    """After this long, a task has hung."""
    on_notice: Callable[[str], None] = lambda _: None
    """Told of workers that come, go or are turned away."""

    def check_gpus(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            if self.gpus and cell.facts["emulated"]:
                raise InputError(
                    f"--gpus needs a GPU, but the results would be {cell.facts['device_description']}"
                )


@dataclass
class _Turn:
    item: Any
    task: Future[Any] | None = None
    is_retry: bool = False


class Pool(ABC):
    @property
    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def cells(self) -> list[Cell] | None:
        """The plan's matrix, or None until a worker has opened it. `InputError` if it cannot be run."""

    @abstractmethod
    def has_room(self) -> bool: ...

    @abstractmethod
    def submit(self, work: Callable[..., T], options: Options, *rest: object) -> Future[T]:
        """Calls `work` on an idle worker, with that worker's GPU in `options`. The future holds an
        exception if the worker dies or hangs."""

    @abstractmethod
    def close(self) -> None:
        """Does not wait for work in progress."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def ready(self, while_waiting: Callable[[], None] = lambda: None) -> list[Cell]:
        while (cells := self.cells()) is None:
            while_waiting()
            time.sleep(0.05)
        return cells

    def in_order(
        self, work: Callable[..., T], options: Options, items: Iterable[Item], *rest: object
    ) -> Iterator[tuple[Item, T | Exception]]:
        """Each item with `work(options, item, *rest)`, or with the failure of that. An item whose worker
        dies gets one more try. A broken toolchain is raised."""
        self.ready()
        upcoming, turns = map(_Turn, items), deque[_Turn]()
        is_exhausted = False
        while turns or not is_exhausted:
            for turn in turns:
                if not turn.is_retry and turn.task and turn.task.done() and _has_died(turn.task):
                    turn.task, turn.is_retry = None, True
            while self.has_room():
                due = next((turn for turn in turns if not turn.task), None)
                if not due and len(turns) < _AHEAD * self.size:
                    is_exhausted = (due := next(upcoming, None)) is None
                    turns += [due] if due else []
                if not due:
                    break
                due.task = self.submit(work, options, due.item, *rest)
            first = turns[0].task if turns else None
            if first and first.done() and (turns[0].is_retry or not _has_died(first)):
                yield turns.popleft().item, _outcome(first)
            elif running := [turn.task for turn in turns if turn.task and not turn.task.done()]:
                wait(running, POLL_SECONDS, FIRST_COMPLETED)
            elif not self.has_room():
                time.sleep(0.05)  # a cluster has lost all its workers, and may get others


def _has_died(task: Future[Any]) -> bool:
    return not isinstance(task.exception(), FuzzError | BrokenToolchain | TimeoutError | None)


def _outcome(task: Future[T]) -> T | Exception:
    if isinstance(error := task.exception(), BrokenToolchain):
        raise error
    if error is None:
        return task.result()
    return error if isinstance(error, FuzzError) else ChildProcessError(f"a worker failed: {error!r}")
