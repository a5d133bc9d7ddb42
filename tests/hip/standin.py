"""Runs `HipDevice` on standin.c.

hip-python keeps the first runtime that it loads, so these functions run in a process of their own. In
pytest's, they would give every later test a GPU.
"""

import ctypes
import os
from pathlib import Path
from typing import NamedTuple

from fuzzer.devices.hip import HipDevice
from fuzzer.errors import FuzzError

# EF_AMDGPU_MACH, from LLVM's AMDGPUUsage.
ELF_MACHINES = {"gfx90a": 0x3F, "gfx942": 0x4C, "gfx950": 0x4F}


class Failure(NamedTuple):
    call: str
    status: str
    nth: int = 1
    sticky: bool = False


class Outcome(NamedTuple):
    results: list
    """For each job, its `Execution` or its error."""
    launches: list[str]
    leaks: int


def use_rocm(root):
    os.environ["ROCM_PATH"] = str(root)


def _prepare(architecture, gpus, failure):
    from hip import hip

    root = Path(os.environ["ROCM_PATH"])
    library = ctypes.CDLL(root / "lib/libamdhip64.so")
    machine = ELF_MACHINES.get(architecture.partition(":")[0], 0)
    library.standin_reset(gpus, architecture.encode(), machine, bytes(root / "trace"))
    if failure:
        status = int(hip.hipError_t[failure.status])
        library.standin_inject(failure.call.encode(), failure.nth, status, failure.sticky)
    return library, root / "trace"


def describe(architecture="gfx950", gpus=1, failure=None):
    _prepare(architecture, gpus, failure)
    device = HipDevice()
    return device.target, device.description


def run(*jobs, architecture="gfx950:sramecc+:xnack-", failure=None):
    """Each job is the arguments of one `run`, on the same device."""
    library, trace = _prepare(architecture, 1, failure)
    device, results = HipDevice(), []
    for job in jobs:
        try:
            results.append(device.run(*job))
        except FuzzError as error:
            results.append(error)
    return Outcome(results, trace.read_text().splitlines(), library.standin_leaks())
