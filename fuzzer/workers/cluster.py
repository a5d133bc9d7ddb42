"""The pool of a Dask scheduler's workers."""

import json
import logging
import pickle
import re
import secrets
import threading
import time
import warnings
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from fuzzer.devices.sharing import share_gpus
from fuzzer.errors import InputError
from fuzzer.judge import Options
from fuzzer.workers.pool import Pool, PoolPlan, T
from fuzzer.workers.survey import Cell, release, survey

_CONNECT_SECONDS, _ANSWER_SECONDS, _SILENCE_SECONDS = 5.0, 1.5, 60.0
_ROLL_CALL_SECONDS = 1.0
_one_at_a_time = threading.Lock()
"""A worker's toolchains and GPU serve one thread, however many Dask gives it."""


def _run(work: Callable[..., Any], arguments: tuple[object, ...]) -> bytes:
    with _one_at_a_time:
        try:
            return pickle.dumps(work(*arguments))
        except InputError as error:
            return pickle.dumps(error)


@dataclass
class _Call:
    """Runs when it is unpickled. A scheduler opens every task that it is sent, so as bytes, for
    `pickle.loads`, a call needs nanfuzz on the worker alone."""

    work: Callable[..., Any]
    arguments: tuple[object, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _run, (self.work, self.arguments)


def _survey_afresh(matrix: list[Options], gpu: int, secret: bytes) -> list[Cell]:
    """An earlier command may have left a compiler open that has been updated since."""
    release()
    share_gpus(secret)
    return survey(matrix, gpu)


@dataclass
class _Seat:
    """A worker is asked for its version, then surveyed, and then ready. At any step it can be refused."""

    gpu: int
    task: Future[Any]
    state: str = "asked"


def scheduler_address(given: str) -> str:
    if re.fullmatch(r"(\w+://)?[^/]+:\d+", given):
        return given
    try:
        return str(json.loads(Path(given).read_text(encoding="utf-8"))["address"])
    except (OSError, ValueError, LookupError, TypeError):
        raise InputError(
            f"--scheduler {given} is neither an address, such as tcp://host:8786, nor a scheduler's file"
        ) from None


def _host(address: str) -> str:
    return address.rpartition(":")[0]


class Cluster(Pool):
    def __init__(self, plan: PoolPlan) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("--scheduler needs Dask: install nanfuzz with its `cluster` extra") from None
        # What matters of either is said once, in a notice or an error.
        for logger in ("distributed", "distributed.client"):
            logging.getLogger(logger).setLevel(logging.CRITICAL + 1)
        warnings.filterwarnings("ignore", module="distributed")
        self._plan, self._address = plan, scheduler_address(plan.scheduler)
        try:
            self._client = distributed.Client(self._address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise InputError(f"cannot reach the scheduler at {self._address}: {error}") from None
        self._forget = distributed.fire_and_forget
        self._seats: dict[str, _Seat] = {}
        self._cells: list[Cell] | None = None
        self._asked, self._heard = 0.0, time.monotonic()
        self._refusal, self._secret = "", secrets.token_bytes()
        self._tell = plan.on_notice
        self._tell(f"connected to the scheduler at {self._address}; waiting for its workers")

    @property
    def size(self) -> int:
        return sum(seat.state == "ready" for seat in self._seats.values())

    def cells(self) -> list[Cell] | None:
        self._tend()
        if self._cells is None and {seat.state for seat in self._seats.values()} == {"refused"}:
            raise InputError(f"no worker can do this; {self._refusal}")
        return self._cells

    def has_room(self) -> bool:
        self._tend()
        return bool(self._idle())

    def submit(self, work: Callable[..., T], options: Options, *rest: object) -> Future[T]:
        seat = self._seats[address := self._idle()[0]]
        seat.task = self._call(address, work, replace(options, gpu=seat.gpu), *rest)
        return seat.task

    def close(self) -> None:
        with suppress(Exception):  # the scheduler may be gone
            for address in (address for address, seat in self._seats.items() if seat.state == "ready"):
                self._forget(self._send(address, pickle.loads, pickle.dumps(_Call(release, ()))))
            self._client.close(timeout=_ANSWER_SECONDS)

    def _idle(self) -> list[str]:
        return [
            address for address, seat in self._seats.items() if seat.state == "ready" and seat.task.done()
        ]

    def _send(self, address: str, function: Callable[..., Any], argument: object) -> Any:
        return self._client.submit(function, argument, workers=[address], pure=False)

    def _call(self, address: str, work: Callable[..., Any], *arguments: object) -> Future[Any]:
        return self._start(address, pickle.loads, pickle.dumps(_Call(work, arguments)), pickle.loads)

    def _start(
        self, address: str, function: Callable[..., Any], argument: object, read: Callable[[Any], Any]
    ) -> Future[Any]:
        future = Future[Any]()

        def follow() -> None:
            with suppress(InvalidStateError):  # its worker has been given up
                try:
                    remote = self._send(address, function, argument)
                    future.add_done_callback(lambda _: remote.release())
                    if isinstance(value := read(remote.result(self._plan.task_seconds)), InputError):
                        raise value
                except BaseException as error:  # Dask's cancellation is no Exception
                    future.set_exception(error)
                else:
                    future.set_result(value)

        threading.Thread(target=follow, daemon=True).start()
        return future

    def _tend(self) -> None:
        if time.monotonic() > self._asked + _ROLL_CALL_SECONDS:
            self._call_the_roll()
            self._asked = time.monotonic()
        for address, seat in list(self._seats.items()):
            if seat.state != "refused" and seat.task.done() and address in self._seats:
                try:
                    self._advance(address, seat)
                except InputError as error:
                    seat.state, self._refusal = "refused", f"worker {address}: {error}"
                    self._tell(f"worker {address} is not used: {error}")

    def _call_the_roll(self) -> None:
        try:
            present = self._client.nthreads(callback_timeout=_ANSWER_SECONDS)
        except Exception:
            if self._client.status == "closed" or time.monotonic() > self._heard + _SILENCE_SECONDS:
                raise InputError(f"lost the scheduler at {self._address}") from None
            return
        self._heard = time.monotonic()
        for address in self._seats.keys() - present:
            self._tell(f"worker {address} is gone")
            with suppress(InvalidStateError):
                self._seats.pop(address).task.set_exception(ConnectionError(f"{address} is gone"))
        for address in sorted(present - self._seats.keys()):
            beside = Counter(
                seat.gpu for other, seat in self._seats.items() if _host(other) == _host(address)
            )
            gpu = min(self._plan.gpus or (self._plan.gpu,), key=beside.__getitem__)
            self._seats[address] = _Seat(gpu, self._start(address, version, "nanfuzz", str))

    def _advance(self, address: str, seat: _Seat) -> None:
        """Its task has ended. Raises `InputError` to refuse it."""
        error = seat.task.exception()
        if seat.state == "ready":
            if isinstance(error, TimeoutError):
                raise InputError(f"it gave no answer in {self._plan.task_seconds:g} s")
        elif error:
            raise InputError("it has no nanfuzz" if isinstance(error, PackageNotFoundError) else str(error))
        elif seat.state == "asked":
            if seat.task.result() != version("nanfuzz"):
                raise InputError(f"it has nanfuzz {seat.task.result()}, and this is {version('nanfuzz')}")
            self._survey(address, seat)
        else:
            self._admit(address, seat, seat.task.result())

    def _survey(self, address: str, seat: _Seat) -> None:
        matrix = [cell.options for cell in self._cells] if self._cells else self._plan.matrix
        seat.state, seat.task = (
            "surveyed",
            self._call(address, _survey_afresh, matrix, seat.gpu, self._secret),
        )

    def _admit(self, address: str, seat: _Seat, cells: list[Cell]) -> None:
        """The first worker settles what the options leave open, and the others must do the same."""
        self._plan.check_gpus(cells)
        if self._cells and cells != self._cells:
            self._survey(address, seat)
            return
        self._cells = self._cells or cells
        for theirs, ours in zip(cells, self._cells, strict=True):
            if (found := theirs.versions["toolchain"]) != (wanted := ours.versions["toolchain"]):
                raise InputError(f"it has {found}, and the others have {wanted}")
        seat.state = "ready"
        self._tell(f"worker {address} joins" + (f", on GPU {seat.gpu}" if self._plan.gpus else ""))
