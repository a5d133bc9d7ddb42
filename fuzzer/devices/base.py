"""What every device provides."""

from typing import Protocol

from fuzzer.launch import Execution, Launch
from fuzzer.targets import Target
from fuzzer.toolchains.base import Compiled


class Device(Protocol):
    name: str
    """What `--device` takes: `emulator` or `hip`."""
    description: str
    """For the reader of a result, who must be told whether it was emulated or ran on hardware."""
    target: Target | None
    """The GPU that it is, or None for the emulator, which is any target."""
    needs_object_code: bool

    def run(self, code: Compiled, kernel: str, target: Target, launch: Launch) -> Execution:
        """Raises `DeviceFault` if the kernel faults, and `Unsupported` if the device cannot run it."""
