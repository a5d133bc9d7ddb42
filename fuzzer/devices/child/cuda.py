"""The `Runtime` of NVIDIA's GPUs, through the driver API of cuda-bindings."""

import ctypes
import os
import re
from collections.abc import Sequence
from typing import Any

from cuda.bindings import driver

from .runtime import Absent, Failure, Fault, Invalid, Refusal

_FAULTS = {
    *("ILLEGAL_ADDRESS", "MISALIGNED_ADDRESS", "INVALID_ADDRESS_SPACE", "ILLEGAL_INSTRUCTION", "INVALID_PC"),
    *("HARDWARE_STACK_ERROR", "LAUNCH_FAILED", "LAUNCH_TIMEOUT", "ASSERT"),
}
_REFUSALS = {"INVALID_PTX", "UNSUPPORTED_PTX_VERSION", "INVALID_IMAGE", "NO_BINARY_FOR_GPU", "NOT_FOUND"}
_LOG_BYTES = 4096
_FIRST_ERROR = re.compile(r"\b(?:error|fatal) +: +(.*)")
# Valid PTX that needs a later driver, a library or a larger GPU.
_LACKS = re.compile(r"Unsupported \.version|Unresolved extern|uses too much")
_REGISTER_NUMBER = re.compile(r"(%[a-z]+)\d+")


def _call(name: str, *arguments: object) -> Any:
    """The one way into the driver, which returns its errors and never raises them."""
    status, *results = getattr(driver, name)(*arguments)
    if status != driver.CUresult.CUDA_SUCCESS:
        error = status.name.removeprefix("CUDA_ERROR_")
        kind = Fault if error in _FAULTS else Refusal if error in _REFUSALS else Failure
        raise kind(f"{name} returned {status.name}")
    return results[0] if results else None


class CudaRuntime:
    def count(self, library: str) -> int:
        # No kernel is ever seen twice, and the driver would save each one in the user's home.
        os.environ.setdefault("CUDA_CACHE_DISABLE", "1")
        try:
            _call("cuInit", 0)
        except RuntimeError:
            raise Absent from None
        return int(_call("cuDeviceGetCount"))

    def select(self, gpu: int) -> tuple[str, str, tuple[int, int]]:
        device = _call("cuDeviceGet", gpu)
        _call("cuCtxSetCurrent", _call("cuDevicePrimaryCtxRetain", device))
        attributes = driver.CUdevice_attribute
        major = _call("cuDeviceGetAttribute", attributes.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device)
        minor = _call("cuDeviceGetAttribute", attributes.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device)
        version = divmod(_call("cuDriverGetVersion") // 10, 100)
        return _text(_call("cuDeviceGetName", 256, device)), f"sm_{major}{minor}", version

    def load(self, image: bytes, optimize: bool) -> Any:
        log, option = bytearray(_LOG_BYTES), driver.CUjit_option
        options = {option.CU_JIT_ERROR_LOG_BUFFER: log, option.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES: len(log)}
        if not optimize:
            options[option.CU_JIT_OPTIMIZATION_LEVEL] = 0
        try:
            return _call("cuModuleLoadDataEx", image, len(options), list(options), list(options.values()))
        except Failure as failure:
            error = _FIRST_ERROR.search(_text(log))
            if error and str(failure).endswith("INVALID_PTX") and not _LACKS.search(error[1]):
                # Without the numbers of lines and registers, one bug has one message.
                reason = _REGISTER_NUMBER.sub(r"\1", error[1].strip())
                raise Invalid(f"the driver's JIT rejects the PTX: {reason}") from None
            said = "; ".join(" ".join(line.split()) for line in _text(log).splitlines())
            raise type(failure)(f"{failure}: {said}" if said else str(failure)) from None

    def function(self, module: Any, name: str, lds_bytes: int) -> Any:
        function = _call("cuModuleGetFunction", module, name.encode())
        if lds_bytes:
            # A kernel gets more than 48 KiB only by asking.
            limit = driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
            _call("cuFuncSetAttribute", function, limit, lds_bytes)
        return function

    def unload(self, module: Any) -> None:
        _call("cuModuleUnload", module)

    def allocate(self, size: int) -> int:
        return int(_call("cuMemAlloc", size))

    def free(self, device: int) -> None:
        _call("cuMemFree", device)

    def upload(self, device: int, host: int, size: int) -> None:
        _call("cuMemcpyHtoD", device, host, size)

    def download(self, host: int, device: int, size: int) -> None:
        _call("cuMemcpyDtoH", host, device, size)

    def launch(self, function: Any, grid: Sequence[int], lds_bytes: int, values: Sequence[int]) -> None:
        table = (ctypes.c_void_p * len(values))(*values)
        parameters = ctypes.addressof(table) if values else 0
        _call("cuLaunchKernel", function, *grid, lds_bytes, 0, parameters, 0)

    def synchronize(self) -> None:
        _call("cuCtxSynchronize")


def _text(buffer: bytes | bytearray) -> str:
    return buffer.partition(b"\0")[0].decode(errors="replace")


RUNTIME = CudaRuntime()
