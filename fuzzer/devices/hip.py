"""An AMD GPU, which runs the toolchain's object code once it is linked."""

from collections.abc import Iterable
from functools import lru_cache, partial

from fuzzer.devices.code_object import hollowed, read_header
from fuzzer.devices.gpu import Identity, Job, OpenGpu, Vendor
from fuzzer.devices.linker import assemble, find_linker, link
from fuzzer.devices.rocm import find_runtime, spell_version, too_old
from fuzzer.errors import InputError, Unsupported
from fuzzer.launch import Execution, Launch
from fuzzer.targets import TARGETS, Target, find_target
from fuzzer.toolchains.base import Compiled

_LINKS_KEPT = 8
_READS_VERSION_6 = (6, 3)


def _trivial(job: Job, architecture: str) -> Job:
    """The same launch, so that it needs the same queues, scratch and helper kernels."""
    return job._replace(image=hollowed(job.image, find_target(architecture).is_rdna))


HIP = Vendor(
    "hip",
    "AMD",
    no_binding="on Linux x86-64 run `pip install 'hip-python>=10,<11'`, or use --device emulator",
    no_runtime="no HIP runtime (libamdhip64.so, ROCm 6 or later) was found; install ROCm or set ROCM_PATH, "
    "or use --device emulator",
    no_gpu="check `rocminfo`, access to /dev/kfd, HIP_VISIBLE_DEVICES and ROCR_VISIBLE_DEVICES, or use "
    "--device emulator",
    find_runtime=find_runtime,
    trivial=_trivial,
    too_old=too_old,
)


def target_of(gpu: Identity) -> Target:
    if target := TARGETS.get(gpu.architecture.partition(":")[0]):
        return target
    raise InputError(
        f"the GPU is a {gpu.architecture}, not one of {', '.join(TARGETS)}; choose another with --gpu, or "
        "use --device emulator"
    )


class HipDevice:
    """An AMD GPU as a `Device`."""

    name = "hip"
    needs_object_code = True

    def __init__(self, gpu: OpenGpu, toolchain: str = "") -> None:
        """`toolchain` is what `--toolchain` took. If that is a folder, its linker is preferred."""
        self._gpu, self.identity = gpu, gpu.identity
        self._processor, *self._features = self.identity.architecture.split(":")
        self.target: Target | None = target_of(self.identity)
        self.description, self.simulated = self.identity.description, bool(self.identity.simulator)
        self._link = lru_cache(_LINKS_KEPT)(partial(link, find_linker(toolchain)))
        self._assemble = lru_cache(_LINKS_KEPT)(partial(assemble, toolchain))

    @property
    def cpu_seconds(self) -> float:
        return self._gpu.cpu_seconds

    def check(self, target: Target, features: Iterable[str] = ()) -> None:
        """`features` are spelled as in a target's suffixes: `xnack-`."""
        architecture = self.identity.architecture
        if target.name != self._processor:
            raise InputError(
                f"code for {target.name} cannot run on this GPU, a {architecture}; use "
                f"--target {self._processor}, or --device {'cuda' if target.is_nvidia else 'emulator'}"
            )
        for feature in features:
            if feature[:-1] in (own[:-1] for own in self._features) and feature not in self._features:
                raise InputError(
                    f"code for {target.name}:{feature} cannot run on this GPU, a {architecture}; leave "
                    f"{feature[:-1]} out of --target, --mattr and the file's target-features, or use "
                    "--device emulator"
                )

    def run(self, code: Compiled, kernel: str, target: Target, launch: Launch) -> Execution:
        """Runs the most finished form that `code` has: the code object, the object, or the assembly."""
        self.check(target)
        image = code.code_object
        if image is None:
            image = self._link(code.object_code or self._assemble(code.assembly, target))
        header, version = read_header(image), self.identity.version
        self.check(target, header.pinned_features)
        if header.version >= 6 and version < _READS_VERSION_6:
            raise Unsupported(
                f"HIP {spell_version(version)} is too old for code object version {header.version}; install "
                f"ROCm {spell_version(_READS_VERSION_6)} or later, or build with -mcode-object-version=5"
            )
        try:
            return self._gpu.run(Job(image, kernel, launch))
        except Unsupported as refusal:
            if "hipErrorIllegalState" in str(refusal) and b"hidden_hostcall_buffer" in image:
                raise Unsupported(
                    f"{refusal}: the code asks for a hostcall buffer, which needs a host with PCIe atomics"
                ) from None
            raise
