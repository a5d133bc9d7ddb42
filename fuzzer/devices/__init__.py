"""Where compiled kernels run."""

from fuzzer.devices import emulator
from fuzzer.devices.base import Device
from fuzzer.devices.hip import HipDevice
from fuzzer.errors import InputError
from fuzzer.launch import Execution, Launch
from fuzzer.targets import Target
from fuzzer.toolchains.base import Compiled

__all__ = ["DEVICES", "Device", "Emulator", "open_device"]

DEVICES = ("auto", "hip", "emulator")


class Emulator:
    name = "emulator"
    target: Target | None = None
    needs_object_code = False

    def __init__(self, because: str = "") -> None:
        self.description = "emulated, not run on hardware" + f" ({because})" * bool(because)

    def run(self, code: Compiled, kernel: str, target: Target, launch: Launch) -> Execution:
        return emulator.run(code.assembly, kernel, target, launch)


def open_device(name: str, target: Target | None = None) -> Device:
    """`auto` is the ROCm GPU if there is one and it is the target, and otherwise the emulator."""
    if name not in DEVICES:
        raise InputError(f"unknown device {name!r}; the devices are {', '.join(DEVICES)}")
    if name != "auto":
        return HipDevice() if name == "hip" else Emulator()
    try:
        gpu = HipDevice()
    except InputError:
        return Emulator("no usable ROCm GPU; `--device hip` says why")
    return gpu if target in (None, gpu.target) else Emulator("the GPU is another target")
