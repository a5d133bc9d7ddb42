"""Where compiled kernels run."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from fuzzer.devices import emulator
from fuzzer.devices.base import Device
from fuzzer.devices.cuda import CUDA, CudaDevice
from fuzzer.devices.gpu import DEFAULT_TIMEOUT, Gpu, OpenGpu, Vendor
from fuzzer.devices.hip import HIP, HipDevice
from fuzzer.devices.sharing import SharedGpu, is_sharing
from fuzzer.errors import InputError
from fuzzer.launch import Execution, Launch
from fuzzer.targets import Target
from fuzzer.toolchains.base import Compiled

__all__ = ["DEFAULT_TIMEOUT", "DEVICES", "CudaDevice", "Device", "Devices", "Emulator", "HipDevice"]

DEVICES = ("auto", "hip", "emulator", "cuda")


class Emulator:
    """The `Device` that needs no GPU."""

    name = "emulator"
    target: Target | None = None
    needs_object_code = simulated = False
    cpu_seconds = 0.0

    def __init__(self, because: str = "", error: int = 0) -> None:
        self._error = error
        self.description = "emulated, not run on hardware" + (f" ({because})" if because else "")

    def run(self, code: Compiled, kernel: str, target: Target, launch: Launch) -> Execution:
        return emulator.run(code.assembly, kernel, target, launch, error=self._error)


class Devices:
    """Chooses the device for a target, as `--device` says. It opens each GPU once."""

    def __init__(
        self, name: str = "auto", gpu: int = 0, timeout: float = DEFAULT_TIMEOUT, error: int = 0
    ) -> None:
        """`error` is the emulator's."""
        if name not in DEVICES:
            raise InputError(f"unknown device {name!r}; the devices are {', '.join(DEVICES)}")
        self._name, self._index, self._timeout, self._error = name, gpu, timeout, error
        self._gpus: dict[Vendor, OpenGpu | str] = {}
        """Each vendor's, or why there is none."""
        self._linking: dict[str, HipDevice] = {}

    def choose(self, target: Target | None, features: Sequence[str] = (), toolchain: str = "") -> Device:
        """`auto` is NVIDIA's GPU for an NVIDIA target, else AMD's if it can run the target, else the
        emulator. `features` are those that the code will insist on, such as `xnack-`."""
        nvidia = target is not None and target.is_nvidia
        if self._name == "emulator":
            if target and nvidia:
                raise InputError(
                    f"the emulator runs AMD's targets, not {target.name}; use --device cuda, or an AMD "
                    "--target"
                )
            return Emulator(error=self._error)
        if self._name == "cuda" or (self._name == "auto" and nvidia):
            device = CudaDevice(self._gpu(CUDA))
            if target:
                device.check(target)
            return device
        if self._name == "hip" or self._index:  # whoever numbers a GPU does not want the emulator
            return self._hip(target, features, toolchain)
        with suppress(InputError):
            return self._hip(target, features, toolchain)
        found = toolchain in self._linking
        return Emulator(
            "the GPU is another target" if found else "no usable ROCm GPU; `--device hip` says why",
            self._error,
        )

    def _hip(self, target: Target | None, features: Sequence[str], toolchain: str) -> Device:
        if toolchain not in self._linking:
            self._linking[toolchain] = HipDevice(self._gpu(HIP), toolchain)
        device = self._linking[toolchain]
        assert device.target
        device.check(target or device.target, features)
        return device

    def _gpu(self, vendor: Vendor) -> OpenGpu:
        if vendor not in self._gpus:
            try:
                # NVIDIA's driver has queues to spare, and compiles, which should use every core.
                is_shared = vendor is HIP and is_sharing() and sys.platform == "linux" and HIP.find_runtime()
                self._gpus[vendor] = (SharedGpu if is_shared else Gpu)(vendor, self._index, self._timeout)
            except InputError as error:
                self._gpus[vendor] = str(error)
        if isinstance(gpu := self._gpus[vendor], str):
            raise InputError(gpu)
        return gpu

    def close(self) -> None:
        for gpu in self._gpus.values():
            if not isinstance(gpu, str):
                gpu.close()
        self._gpus.clear()
        self._linking.clear()
