"""The backend script that runs kernels on a GPU of either vendor.

Buffers and arguments come in a file in memory, the arena, that the parent has laid out. Its first part is
copied to one allocation on the GPU, and back. The runtime starts in the worker, as it does not survive
a fork.
"""

import ctypes
import mmap
import os
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from .runtime import Failure, Fault, Runtime

MODULES_KEPT = 8


class Runner:
    """Loads and launches kernels, keeping its allocation and recent modules between launches."""

    def __init__(self, runtime: Runtime, arena_file: int) -> None:
        self._runtime, self._arena_file = runtime, arena_file
        self._modules: dict[tuple[bytes, bool], tuple[Any, bytes]] = {}
        """Oldest first, each with the very bytes that the runtime was shown."""
        self._arena: ctypes.Array[ctypes.c_char] | None = None
        self._memory = 0
        self._function: Any = None

    def count(self, library: str) -> int:
        return self._runtime.count(library)

    def select(self, gpu: int) -> tuple[str, str, tuple[int, int]]:
        return self._runtime.select(gpu)

    def files(self) -> set[str]:
        """Those that this process has mapped or open."""
        maps = Path("/proc/self/maps").read_text(errors="replace").splitlines()
        found = {line[line.index("/") :] for line in maps if "/" in line}
        for link in Path("/proc/self/fd").iterdir():
            with suppress(OSError):
                found.add(os.fspath(link.readlink()))
        return found

    def prepare(self, image: bytes, optimize: bool, kernel: str, lds_bytes: int, arena_size: int) -> int:
        """Get ready to launch a kernel. Gives the address that the arena will have on the GPU."""
        self._function = self._runtime.function(self._module(image, optimize), kernel, lds_bytes)
        if self._arena is None or len(self._arena) != arena_size:
            if self._arena is not None:
                self._runtime.free(self._memory)
            self._memory = self._runtime.allocate(arena_size)
            self._arena = (ctypes.c_char * arena_size).from_buffer(mmap.mmap(self._arena_file, arena_size))
        return self._memory

    def _module(self, image: bytes, optimize: bool) -> Any:
        key = image, optimize
        kept = self._modules.pop(key, None)
        self._modules[key] = kept or (self._runtime.load(image, optimize), image)
        if len(self._modules) > MODULES_KEPT:
            oldest = next(iter(self._modules))
            self._runtime.unload(self._modules[oldest][0])
            del self._modules[oldest]
        return self._modules[key][0]

    @property
    def _host(self) -> int:
        if self._arena is None:
            raise Failure("the GPU's process was killed from outside")
        return ctypes.addressof(self._arena)

    def upload(self, size: int) -> None:
        """A step of its own, since the runtime copies with kernels that are not ours."""
        self._runtime.upload(self._memory, self._host, size)

    def launch(
        self, grid: Sequence[int], lds_bytes: int, runs: int, slots: Sequence[tuple[int, int]]
    ) -> None:
        """A slot says where in the arena an argument's value is for the first run, and how far on for the
        next."""
        host = self._host
        for run in range(runs):
            values = [host + at + run * step for at, step in slots]
            try:
                self._runtime.launch(self._function, grid, lds_bytes, values)
            except Fault as fault:
                # Nothing has run yet. HIP refuses too large a workgroup with the error of a fault.
                raise fault if run else Failure(str(fault)) from None
        self._runtime.synchronize()

    def download(self, size: int) -> None:
        self._runtime.download(self._host, self._memory, size)


_runner: Runner


def start(vendor: str, arena_file: str) -> str:
    global _runner
    _runner = Runner(import_module(f".{vendor}", __package__).RUNTIME, int(arena_file))
    return vendor


def perform(step: str, *arguments: object) -> tuple[str, Any]:
    """A method of the runner. Gives `done` and its result, or a kind of failure and its message."""
    try:
        return "done", getattr(_runner, step)(*arguments)
    except Failure as failure:
        return failure.kind, str(failure)
