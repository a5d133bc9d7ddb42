"""An AMD GPU, through hip-python."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import numpy as np

from fuzzer.devices.linker import find_linker, link
from fuzzer.errors import DeviceFault, FuzzError, InputError, Unsupported
from fuzzer.launch import Bytes, Execution, Launch
from fuzzer.targets import TARGETS, Target, find_target
from fuzzer.toolchains.base import Compiled

# A buffer's runs share one allocation, in which each starts as aligned as an allocation of its own.
_BUFFER_ALIGNMENT = 256
_FAULTS = {"hipErrorIllegalAddress", "hipErrorLaunchFailure", "hipErrorLaunchTimeOut", "hipErrorAssert"}
# A fault can stick to the context. Reported by any other call, it is an earlier kernel's.
_CALLS_THAT_RUN = {"hipModuleLaunchKernel", "hipDeviceSynchronize"}


class HipDevice:
    """A `Device`: the first GPU that HIP sees, which HIP_VISIBLE_DEVICES chooses.

    Making one starts the HIP runtime, which does not survive a fork: each process makes its own, and a
    process that has made one must spawn its workers.
    """

    name = "hip"
    needs_object_code = True

    def __init__(self) -> None:
        self._hip = _import_hip()
        try:
            self._call("hipInit", 0)
            if self._call("hipGetDeviceCount") == 0:
                raise Unsupported("it counts no devices")
            self._call("hipSetDevice", 0)
            properties = self._call("hipGetDeviceProperties", 0)
        except Unsupported as error:
            raise InputError(
                f"HIP finds no usable AMD GPU ({error}); check `rocminfo`, access to /dev/kfd and "
                "HIP_VISIBLE_DEVICES, or use --device emulator"
            ) from None
        self._architecture: str = properties.gcnArchName
        try:
            self.target: Target | None = find_target(self._architecture)
        except InputError:
            raise InputError(
                f"the GPU is a {self._architecture}, not one of {', '.join(TARGETS)}; choose another with "
                "HIP_VISIBLE_DEVICES, or use --device emulator"
            ) from None
        self.description = f"hardware: {properties.name} ({self._architecture})"
        self._linker = find_linker()

    def run(self, code: Compiled, kernel: str, target: Target, launch: Launch) -> Execution:
        if target != self.target:
            raise InputError(
                f"code for {target.name} cannot run on this GPU, a {self._architecture}; use "
                f"--target {self._architecture.partition(':')[0]}, or --device emulator"
            )
        assert code.object_code is not None, "compile with object_code=True"
        image = link(self._linker, code.object_code)  # must outlive the module
        with ExitStack() as stack:
            module = stack.enter_context(self._holding("hipModuleLoadData", image, "hipModuleUnload"))
            function = self._call("hipModuleGetFunction", module, kernel.encode())
            values, buffers = [], []
            for argument in launch.arguments:
                size = argument.data.shape[1]
                if argument.is_buffer:
                    rows = _padded(argument.data, max(-size % _BUFFER_ALIGNMENT + size, _BUFFER_ALIGNMENT))
                    memory = stack.enter_context(self._holding("hipMalloc", rows.nbytes, "hipFree"))
                    self._copy(memory, rows, rows.nbytes, "hipMemcpyHostToDevice")
                    buffers.append((argument, rows, memory))
                    values.append(_row_addresses(int(memory), rows))
                else:
                    # The runtime reads the whole slot: four bytes for an i24, sixteen for <3 x float>.
                    values.append(_padded(argument.data, 1 << (size - 1).bit_length()))
            self._launch(function, launch, values)
            for _, rows, memory in buffers:
                self._copy(rows, memory, rows.nbytes, "hipMemcpyDeviceToHost")
        return Execution({a.name: rows[:, : a.data.shape[1]].copy() for a, rows, _ in buffers})

    def _launch(self, function: Any, launch: Launch, values: list[Bytes]) -> None:
        """Arguments go as `kernelParams`, which the runtime lays out by the code object's own metadata.
        hip-python's packing of `extra` aligns nothing beyond eight bytes, and would misplace a vector."""
        grid = (launch.groups, 1, 1, launch.lanes, 1, 1)
        starts = [(rows.ctypes.data, rows.shape[1]) for rows in values]
        for run in range(launch.runs):
            parameters = [start + run * size for start, size in starts]
            self._call("hipModuleLaunchKernel", function, *grid, 0, None, parameters or None, None)
        self._call("hipDeviceSynchronize")

    def _copy(self, destination: Any, source: Any, size: int, kind: str) -> None:
        self._call("hipMemcpy", destination, source, size, self._hip.hipMemcpyKind[kind])

    @contextmanager
    def _holding(self, acquire: str, argument: object, release: str) -> Iterator[Any]:
        handle = self._call(acquire, argument)
        try:
            yield handle
        except BaseException:
            # After a fault the release may fail too, and must not hide the cause.
            with suppress(FuzzError):
                self._call(release, handle)
            raise
        self._call(release, handle)

    def _call(self, name: str, *arguments: object) -> Any:
        """The one way into HIP, which returns its errors and never raises them."""
        status, *results = getattr(self._hip, name)(*arguments)
        if status.name in _FAULTS and name in _CALLS_THAT_RUN:
            raise DeviceFault(f"the kernel faulted on the GPU: {status.name}")
        if status != self._hip.hipError_t.hipSuccess:
            raise Unsupported(f"{name} returned {status.name}")
        return results[0] if results else None


def _import_hip() -> Any:
    # Imported late: it takes a quarter of a second, and exists only for Linux on x86-64.
    try:
        from hip import hip
    except ImportError:
        raise InputError(
            "hip-python is not installed; on Linux x86-64 run `pip install 'hip-python>=10,<11'`, or use "
            "--device emulator"
        ) from None
    # The second came with ROCm 6, and is what hip-python calls for hipGetDeviceProperties.
    if not (hip.has_symbol("hipInit") and hip.has_symbol("hipGetDevicePropertiesR0600")):
        raise InputError(
            "no HIP runtime (libamdhip64.so, ROCm 6 or later) was found; install ROCm or set ROCM_PATH, or "
            "use --device emulator"
        )
    return hip


def _padded(data: Bytes, size: int) -> Bytes:
    """A contiguous copy with each row filled up to `size` with zeros."""
    rows = np.zeros((len(data), size), np.uint8)
    rows[:, : data.shape[1]] = data
    return rows


def _row_addresses(start: int, rows: Bytes) -> Bytes:
    """A pointer to each row of a copy of `rows` at `start`, as the bytes of an argument."""
    offsets = np.arange(len(rows), dtype=np.uint64) * np.uint64(rows.shape[1])
    return (offsets + np.uint64(start)).view(np.uint8).reshape(-1, 8)
