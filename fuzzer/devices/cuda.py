"""An NVIDIA GPU, whose driver compiles the PTX that the toolchain printed."""

from copy import copy

from fuzzer.devices.base import Device
from fuzzer.devices.gpu import Job, OpenGpu, Vendor
from fuzzer.errors import InputError
from fuzzer.launch import Execution, Launch
from fuzzer.targets import NVIDIA_TARGETS, Target
from fuzzer.toolchains.base import Compiled

_TRIVIAL = b".version 7.0\n.target sm_80\n.address_size 64\n.visible .entry trivial()\n{\n  ret;\n}\n\0"

CUDA = Vendor(
    "cuda",
    "NVIDIA",
    no_binding="run `pip install 'nanfuzz[cuda]'`, which brings cuda-bindings",
    no_runtime="no NVIDIA driver (libcuda.so.1) was found; install it, or choose an AMD --target",
    no_gpu="check `nvidia-smi` and CUDA_VISIBLE_DEVICES",
    find_runtime=lambda: "libcuda.so.1",  # cuda-bindings looks for it
    trivial=lambda *_: Job(_TRIVIAL, "trivial", Launch(1, 1, ())),
)


def _capability(architecture: str) -> int:
    return int(architecture.removeprefix("sm_"))


class CudaDevice:
    """An NVIDIA GPU as a `Device`. Its target is the newest that it can run; older ones run too."""

    name = "cuda"
    needs_object_code = False

    def __init__(self, gpu: OpenGpu) -> None:
        self._gpu, self.identity, self._optimize = gpu, gpu.identity, True
        architecture = self.identity.architecture
        usable = [name for name in NVIDIA_TARGETS if _capability(name) <= _capability(architecture)]
        if not usable:
            raise InputError(
                f"the GPU is an {architecture}, and nanfuzz needs {min(NVIDIA_TARGETS, key=_capability)} "
                "or later; choose another with --gpu"
            )
        self._newest = NVIDIA_TARGETS[max(usable, key=_capability)]
        self.target: Target | None = self._newest
        self.description, self.simulated = self.identity.description, bool(self.identity.simulator)

    @property
    def cpu_seconds(self) -> float:
        return self._gpu.cpu_seconds

    def without_jit_optimization(self) -> Device:
        """The same GPU, with the driver's compiler at level 0."""
        plain = copy(self)
        plain._optimize = False
        return plain

    def check(self, target: Target) -> None:
        if not target.is_nvidia or _capability(target.name) > _capability(self._newest.name):
            raise InputError(
                f"code for {target.name} cannot run on this GPU, an {self.identity.architecture}; use "
                f"--target {self._newest.name}"
            )

    def run(self, code: Compiled, kernel: str, target: Target, launch: Launch) -> Execution:
        self.check(target)
        return self._gpu.run(Job(code.assembly.encode() + b"\0", kernel, launch, self._optimize))
