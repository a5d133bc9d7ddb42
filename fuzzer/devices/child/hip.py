"""The `Runtime` of AMD's GPUs, through hip-python."""

import ctypes
import os
from collections.abc import Sequence
from typing import Any

from hip import hip
from rocm.bindings.util import paths

from .runtime import Absent, Failure, Fault, Refusal

_FAULTS = {"hipErrorIllegalAddress", "hipErrorLaunchFailure", "hipErrorLaunchTimeOut", "hipErrorAssert"}
_REFUSALS = {"hipErrorInvalidImage", "hipErrorNoBinaryForGpu", "hipErrorNotFound"}
_ANOTHER = "set ROCM_PATH to another ROCm, or use --device emulator"


def _call(name: str, *arguments: object) -> Any:
    """The one way into HIP, which returns its errors and never raises them."""
    status, *results = getattr(hip, name)(*arguments)
    if status != hip.hipError_t.hipSuccess:
        kind = Fault if status.name in _FAULTS else Refusal if status.name in _REFUSALS else Failure
        raise kind(f"{name} returned {status.name}")
    return results[0] if results else None


class HipRuntime:
    def count(self, library: str) -> int:
        # hip-python has no setting for this, and by itself finds only the library's unversioned name.
        paths.get_library_path = lambda *_: os.fsencode(library)
        try:
            runtime = ctypes.CDLL(library)
        except OSError as error:
            raise Absent(f"the HIP runtime does not load ({error}); {_ANOTHER}") from None
        # What hip-python calls for hipGetDeviceProperties.
        if not hasattr(runtime, "hipGetDevicePropertiesR0600"):
            raise Absent(f"the HIP runtime {library} is too old: it must be ROCm 6 or later; {_ANOTHER}")
        _call("hipInit", 0)
        return int(_call("hipGetDeviceCount"))

    def select(self, gpu: int) -> tuple[str, str, tuple[int, int]]:
        _call("hipSetDevice", gpu)
        properties = _call("hipGetDeviceProperties", gpu)
        version = divmod(_call("hipRuntimeGetVersion") // 100_000, 100)
        return properties.name, properties.gcnArchName, version

    def load(self, image: bytes, optimize: bool) -> Any:
        return _call("hipModuleLoadData", image)

    def function(self, module: Any, name: str, lds_bytes: int) -> Any:
        return _call("hipModuleGetFunction", module, name.encode())

    def unload(self, module: Any) -> None:
        _call("hipModuleUnload", module)

    def allocate(self, size: int) -> int:
        return int(_call("hipMalloc", size))

    def free(self, device: int) -> None:
        _call("hipFree", device)

    def upload(self, device: int, host: int, size: int) -> None:
        _call("hipMemcpy", device, host, size, hip.hipMemcpyKind.hipMemcpyHostToDevice)

    def download(self, host: int, device: int, size: int) -> None:
        _call("hipMemcpy", host, device, size, hip.hipMemcpyKind.hipMemcpyDeviceToHost)

    def launch(self, function: Any, grid: Sequence[int], lds_bytes: int, values: Sequence[int]) -> None:
        _call("hipModuleLaunchKernel", function, *grid, lds_bytes, None, list(values) or None, None)

    def synchronize(self) -> None:
        _call("hipDeviceSynchronize")


RUNTIME = HipRuntime()
