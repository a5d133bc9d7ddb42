"""Stand-ins for libamdhip64.so and libcuda.so.1, so that the real bindings can be driven without a GPU.

Each library is a shim that hands every call to a class here, in the process that loaded it. The tests steer
it through a folder: `settings.json` says what GPU it is and what to do wrong, and `calls` what it did.
"""

import json
import os
import subprocess
from pathlib import Path

FOLDER = "STANDIN_FOLDER"
HIP_CALLS = """hipInit hipGetDeviceCount hipSetDevice hipGetDevicePropertiesR0600 hipMalloc hipFree hipMemcpy
hipModuleLoadData hipModuleUnload hipModuleGetFunction hipModuleLaunchKernel hipDeviceSynchronize
hipRuntimeGetVersion""".split()  # noqa: SIM905
CUDA_CALLS = """cuInit cuDeviceGetCount cuDeviceGet cuDevicePrimaryCtxRetain cuCtxSetCurrent
cuDeviceGetAttribute cuDeviceGetName cuMemAlloc cuMemFree cuMemcpyHtoD cuMemcpyDtoH cuModuleLoadDataEx
cuModuleUnload cuModuleGetFunction cuFuncSetAttribute cuLaunchKernel cuCtxSynchronize""".split()  # noqa: SIM905


def build(library, vendor, calls):
    library.parent.mkdir(parents=True, exist_ok=True)
    options = [
        f'-DROOT="{Path(__file__).parents[3]}"',
        f'-DVENDOR="{vendor}"',
        f"-DCALLS={' '.join(f'X({call})' for call in calls)}",
        f"-Wl,-soname,{library.name}",
    ]
    source = Path(__file__).with_name("shim.c")
    subprocess.run(["gcc", "-shared", "-fPIC", *options, source, "-o", library], check=True)


class Controls:
    """The tests' side of the folder."""

    def __init__(self, folder):
        self._folder, self._settings = folder, {}
        (folder / "calls").touch()

    def set(self, **settings):
        """Takes effect in the next process that starts the runtime. `architectures` has one for each GPU.
        A kernel faults if it holds the text `faults_at`. For HIP there are also `version`, `pcie_atomics`,
        `queues` (how many processes can have one), `helper_faults` and `misreads` (a text and another)."""
        self._settings |= settings
        (self._folder / "settings.json").write_text(json.dumps(self._settings))

    def inject(self, call, action, uses=(1,)):
        """At those uses of the call, counted over all processes, return the status with that number, or
        `abort`, `hang`, or after doing its work `flip` the first bit of the last buffer."""
        self.set(injections=[*self._settings.get("injections", ()), [call, action, list(uses)]])

    def calls(self, name):
        records = map(json.loads, (self._folder / "calls").read_text().splitlines())
        return [record for record in records if record["call"] == name]

    def details(self, name, key):
        return [record[key] for record in self.calls(name) if key in record]


def current():
    return Path(os.environ[FOLDER])
