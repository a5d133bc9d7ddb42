"""The `Runtime` of AMD's GPUs, through hip-python."""

from collections.abc import Sequence
from typing import Any

from hip import hip

from .runtime import Absent, Failure, Fault, Refusal

_FAULTS = {"hipErrorIllegalAddress", "hipErrorLaunchFailure", "hipErrorLaunchTimeOut", "hipErrorAssert"}
_REFUSALS = {"hipErrorInvalidImage", "hipErrorNoBinaryForGpu", "hipErrorNotFound"}


def _call(name: str, *arguments: object) -> Any:
    """The one way into HIP, which returns its errors and never raises them."""
    status, *results = getattr(hip, name)(*arguments)
    if status != hip.hipError_t.hipSuccess:
        kind = Fault if status.name in _FAULTS else Refusal if status.name in _REFUSALS else Failure
        raise kind(f"{name} returned {status.name}")
    return results[0] if results else None


class HipRuntime:
    def count(self) -> int:
        # The second came with ROCm 6, and is what hip-python calls for hipGetDeviceProperties.
        if not (hip.has_symbol("hipInit") and hip.has_symbol("hipGetDevicePropertiesR0600")):
            raise Absent
        _call("hipInit", 0)
        return int(_call("hipGetDeviceCount"))

    def select(self, gpu: int) -> tuple[str, str]:
        _call("hipSetDevice", gpu)
        properties = _call("hipGetDeviceProperties", gpu)
        return properties.name, properties.gcnArchName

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
