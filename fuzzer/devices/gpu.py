"""One GPU of either vendor. Its runtime lives in another process, which a fault or a hang can kill."""

import mmap
import os
import re
import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO, NamedTuple, Protocol

import numpy as np

from fuzzer.devices.arena import ArenaLayout, buffer_step
from fuzzer.devices.simulators import simulator_among
from fuzzer.errors import CompilerCrash, DeviceFault, FuzzError, InputError, RepeatedFault, Unsupported
from fuzzer.isolation import Died, Hung, Isolated
from fuzzer.launch import Bytes, Execution, Launch

DEFAULT_TIMEOUT = 30.0
_RUNNER = Path(__file__).parent / "child" / "runner.py"
_SETUP_SECONDS = 120.0
"""For starting the runtime and for loading code, which on NVIDIA is compiling it."""
_BATCH_RUNS, _BATCH_BYTES = 1024, 256 << 20
"""Runs go in batches, so that neither the time limit nor the memory depends on their number."""
_SMALLEST_ARENA = 1 << 20
CALLS_PER_WORKER = 20_000
"""Whatever a runtime leaks ends with its process."""
_ADDRESS = re.compile(r"0x[0-9a-f]+")
_SHORTAGE = "HSA_STATUS_ERROR_OUT_OF_RESOURCES"
"""What ROCm 6 prints before it aborts for lack of queues or of memory for scratch."""


class Job(NamedTuple):
    """A kernel to run."""

    image: bytes
    kernel: str
    launch: Launch
    optimize: bool = True
    """For a runtime that compiles what it loads."""


class Identity(NamedTuple):
    """What the runtime says of a GPU."""

    visible: int
    """How many GPUs there are."""
    name: str
    architecture: str
    """Such as `gfx942:xnack-`."""
    version: tuple[int, int]
    """Of HIP, or of CUDA's driver."""
    simulator: str
    """Why it is taken for a simulator. Empty for hardware."""

    @property
    def description(self) -> str:
        gpu = f"{self.name} ({self.architecture})"
        return (
            f"simulated, not run on hardware: {gpu}; {self.simulator}"
            if self.simulator
            else f"hardware: {gpu}"
        )


@dataclass(frozen=True)
class Vendor:
    """A maker of GPUs, with the advice for a user who cannot reach one."""

    device: str
    """What `--device` takes, and the name of its runtime's module in child/."""
    maker: str
    no_binding: str
    no_runtime: str
    no_gpu: str
    """What to do about each."""
    find_runtime: Callable[[], str | None]
    """The library to load."""
    trivial: Callable[[Job, str], Job]
    """From a job and the GPU's architecture, one that cannot fault."""
    too_old: Callable[[str], str] | None = None
    """From the library that sees no GPU, what to do if its age is why."""


class OpenGpu(Protocol):
    """A `Gpu`, or a share in one."""

    identity: Identity

    @property
    def cpu_seconds(self) -> float: ...

    def run(self, job: Job) -> Execution: ...

    def close(self) -> None: ...


def _nameless_file() -> BinaryIO:
    """Conda's Python is built for a C library that has no `memfd_create`."""
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("nanfuzz-arena"), "r+b")
    return TemporaryFile()


class Gpu:
    """An open GPU. Opening raises `InputError`, saying what to do, if it cannot be used."""

    def __init__(self, vendor: Vendor, index: int = 0, timeout: float = DEFAULT_TIMEOUT) -> None:
        if sys.platform != "linux":
            raise InputError(f"--device {vendor.device} needs Linux")
        if not (library := vendor.find_runtime()):
            raise InputError(vendor.no_runtime)
        self._vendor, self._index, self._timeout, self._library = vendor, index, timeout, library
        self._file = _nameless_file()
        self._arena: Bytes = np.empty(0, np.uint8)
        file = self._file.fileno()
        self._process = Isolated("the binding", sys.executable, _RUNNER, (vendor.device, str(file)), [file])
        try:
            self.identity = self._start()
        except InputError:
            self.close()
            raise

    @property
    def cpu_seconds(self) -> float:
        return self._process.cpu_seconds

    def close(self) -> None:
        self._process.close()
        self._file.close()

    def _start(self) -> Identity:
        vendor = self._vendor
        try:
            count = self._perform("count", self._library)
            if count == 0:
                raise Unsupported("the runtime counts no devices")
            if self._index < count:
                name, architecture, version = self._perform("select", self._index)
                return Identity(count, name, architecture, version, simulator_among(self._perform("files")))
        except _NoRuntime as reason:
            raise InputError(str(reason) or vendor.no_runtime) from None
        except InputError as error:
            raise InputError(f"{error}; {vendor.no_binding}") from None
        except Unsupported as error:
            age = vendor.too_old and vendor.too_old(self._library)
            raise InputError(
                age or f"there is no usable {vendor.maker} GPU ({error}); {vendor.no_gpu}"
            ) from None
        self._process.retire()
        raise InputError(
            f"there is no {vendor.maker} GPU {self._index}: those visible are numbered 0 to {count - 1}"
        )

    def run(self, job: Job) -> Execution:
        launch = job.launch
        run_bytes = sum(buffer_step(each) for each in launch.arguments)
        step = max(min(_BATCH_RUNS, _BATCH_BYTES // max(run_bytes, 1)), 1)
        batches = (launch.only(slice(first, first + step)) for first in range(0, launch.runs, step))
        first, *rest = (self._believed(job._replace(launch=batch)) for batch in batches)
        if not rest:
            return Execution(first)
        return Execution({name: np.concatenate([each[name] for each in (first, *rest)]) for name in first})

    def _believed(self, job: Job) -> dict[str, Bytes]:
        """The runtime reports its own troubles as it does a kernel's. So a fault is the kernel's only if a
        trivial kernel then runs, and the fault then comes again."""
        try:
            return self._run_batch(job)
        except _ReportedFault as fault:
            first = str(fault)
        try:
            self._run_batch(self._vendor.trivial(job, self.identity.architecture))
        except FuzzError as error:
            raise Unsupported(f"the GPU cannot run even a trivial kernel: {error}") from None
        try:
            self._run_batch(job)
        except _ReportedFault as fault:
            raise RepeatedFault(str(fault)) from None
        raise Unsupported(f"a fault did not repeat, so it may not be the kernel's: {first}")

    def _run_batch(self, job: Job) -> dict[str, Bytes]:
        image, kernel, launch, optimize = job
        if self._process.calls >= CALLS_PER_WORKER:
            self._process.retire()
        if not self._process.calls:
            try:
                self._start()
            except InputError as error:
                raise Unsupported(f"the GPU did not come back: {error}") from None
        layout = ArenaLayout(launch)
        if len(self._arena) < layout.size:
            size = max(layout.size, 2 * len(self._arena), _SMALLEST_ARENA)
            self._file.truncate(size)
            self._arena = np.frombuffer(mmap.mmap(self._file.fileno(), size), np.uint8)
        base = self._perform("prepare", image, optimize, kernel, launch.lds_bytes, len(self._arena))
        layout.write(self._arena, base)
        grid, slots = (*launch.grid, *launch.block), [tuple(slot) for slot in layout.slots]
        self._perform("upload", layout.copied)
        self._perform("launch", grid, launch.lds_bytes, launch.runs, slots)
        self._perform("download", layout.copied)
        try:
            return layout.read(self._arena, base)
        except DeviceFault:
            self._process.retire()  # the stray store may have reached other memory too
            raise

    def _perform(self, step: str, *arguments: object) -> Any:
        """Only what goes wrong during a launch is the kernel's fault."""
        launching = step == "launch"
        trouble: type[FuzzError] = _ReportedFault if launching else Unsupported
        try:
            answer = self._process.call(
                "perform", (step, *arguments), self._timeout if launching else _SETUP_SECONDS
            )
        except Hung as hang:
            raise trouble(f"{'the kernel' if launching else 'the runtime'} hung: {hang}") from None
        except Died as death:
            if _SHORTAGE in death.log:
                raise Unsupported(f"the GPU's runtime ran out of queues or memory ({_SHORTAGE})") from None
            raise trouble(_last_words(death)) from None
        outcome, value = answer.value
        if outcome == "done":
            return value
        if outcome not in ("refusal", "invalid"):
            self._process.retire()  # an error can stick to the context, and would be blamed on later kernels
        if outcome == "absent":
            raise _NoRuntime(value)
        if outcome == "invalid":
            raise CompilerCrash(value)
        raise trouble(value) if outcome == "fault" else Unsupported(value)


class _NoRuntime(FuzzError):
    pass


class _ReportedFault(FuzzError):
    """A launch ended in an error, an abort or a hang."""


def _last_words(death: Died) -> str:
    """ROCm answers a memory fault by printing it and aborting. Addresses would make each message unique."""
    code = death.exit_code
    how = f"ended: {signal.strsignal(-code)}" if code < 0 else f"exited with {code}"
    lines = death.log.strip().splitlines()
    said = next((line for line in lines if "fault" in line.lower()), "".join(lines[-1:]))
    return f"the GPU's runtime {how}" + (f" ({_ADDRESS.sub('0x...', said)[:300]})" if said else "")
