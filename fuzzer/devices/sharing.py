"""One AMD GPU for many workers. Each process that opens it takes hardware queues, and too many hang it.

The first worker that needs the GPU starts a lender, which holds a few processes of the runtime and runs
every worker's launches in them. The lender ends with that worker, and the next launch starts another.
"""

import hashlib
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, answer_challenge, deliver_challenge
from queue import LifoQueue
from typing import Any, NoReturn

from fuzzer.devices.gpu import Gpu, Identity, Job, Vendor
from fuzzer.errors import InputError, Unsupported
from fuzzer.launch import Execution

PROCESSES_PER_GPU = 4
_ATTEMPTS = 8
_secret = b""


def share_gpus(secret: bytes) -> None:
    """From now on this process shares its AMD GPUs with those on this machine that have the same secret.
    An empty one ends that."""
    global _secret
    _secret = secret


def is_sharing() -> bool:
    return bool(_secret)


class SharedGpu:
    """What a worker has in place of a `Gpu`."""

    def __init__(self, vendor: Vendor, index: int, timeout: float) -> None:
        self._opening, self._secret = (vendor, index, timeout), _secret
        self._address = f"\0nanfuzz-{hashlib.sha256(_secret).hexdigest()[:32]}-{index}"
        self._lender: subprocess.Popen[bytes] | None = None
        self.cpu_seconds = 0.0
        try:
            self.identity: Identity = self._ask(None)
        except (InputError, Unsupported) as error:
            self.close()
            raise InputError(str(error)) from None

    def run(self, job: Job) -> Execution:
        execution: Execution = self._ask(job)
        return execution

    def close(self) -> None:
        if lender := self._lender:
            self._lender = None
            lender.kill()
            lender.communicate()

    def _ask(self, job: Job | None) -> Any:
        """Over a connection of its own, so that an interrupt leaves nothing half said."""
        for attempt in range(_ATTEMPTS):
            try:
                with Client(self._address, authkey=self._secret) as lender:
                    lender.send((self._opening, job))
                    answer, seconds = lender.recv()
            except (OSError, EOFError):
                time.sleep(0.05 * attempt)
                self._start_lender()
                continue
            self.cpu_seconds += seconds
            if isinstance(answer, Exception):
                raise answer
            return answer
        raise Unsupported("the process that shares the GPU among the workers keeps ending")

    def _start_lender(self) -> None:
        """Unless another worker has. Only one can hold the address."""
        with socket.socket(socket.AF_UNIX) as listener:
            try:
                listener.bind(self._address)
            except OSError:
                return
            listener.listen(socket.SOMAXCONN)
            self.close()
            self._lender = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import lend; lend({listener.fileno()})"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                bufsize=0,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                pass_fds=[listener.fileno()],
                start_new_session=True,
            )
        assert self._lender.stdin
        self._lender.stdin.write(self._secret.hex().encode() + b"\n")


def lend(listener: int) -> NoReturn:
    """The lender's process. Its input brings the secret, and ends when the worker that started it does."""
    secret = bytes.fromhex(sys.stdin.readline())
    threading.Thread(target=_accept, args=(socket.socket(fileno=listener), secret), daemon=True).start()
    sys.stdin.read()
    os._exit(0)


def _accept(listener: socket.socket, secret: bytes) -> NoReturn:
    # The last one used is the next, so another is opened only when all those open are busy.
    idle = LifoQueue[Gpu | None]()
    for _ in range(PROCESSES_PER_GPU):
        idle.put(None)
    while True:
        worker = Connection(listener.accept()[0].detach())
        threading.Thread(target=_serve, args=(worker, secret, idle), daemon=True).start()


def _serve(worker: Connection, secret: bytes, idle: LifoQueue[Gpu | None]) -> None:
    with worker, suppress(OSError, EOFError, AuthenticationError):
        deliver_challenge(worker, secret)
        answer_challenge(worker, secret)
        opening, job = worker.recv()
        gpu, answer = idle.get(), object()
        before = time.thread_time() + (gpu.cpu_seconds if gpu else 0.0)
        try:
            gpu = gpu or Gpu(*opening)
            answer = gpu.run(job) if job else gpu.identity
        except InputError as error:
            answer = Unsupported(f"the GPU did not come back: {error}") if job else error
        except Exception as error:
            answer = error
        seconds = time.thread_time() + (gpu.cpu_seconds if gpu else 0.0) - before
        idle.put(gpu)
        worker.send((answer, seconds))
