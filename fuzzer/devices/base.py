"""The interface of the emulator and the GPUs."""

from typing import Protocol

from fuzzer.launch import Execution, Launch
from fuzzer.targets import Target
from fuzzer.toolchains.base import Compiled


class Device(Protocol):
    """Something that runs compiled kernels."""

    name: str
    """What `--device` takes: `emulator`, `hip` or `cuda`."""
    description: str
    """For the reader of a result, who must be told whether it was emulated or ran on hardware."""
    simulated: bool
    """Whether a GPU's runtime has a simulator behind it. False for the emulator."""
    target: Target | None
    """The GPU that it is, or None for the emulator, which is any of AMD's."""
    needs_object_code: bool

    @property
    def cpu_seconds(self) -> float:
        """CPU time that its own processes have used so far."""

    def run(self, code: Compiled, kernel: str, target: Target, launch: Launch) -> Execution:
        """Raises `DeviceFault` if the kernel faults, `CompilerCrash` if the GPU's driver finds the code
        invalid, and `Unsupported` if the device cannot run it."""
