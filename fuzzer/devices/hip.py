"""An AMD GPU, which runs the toolchain's object code once it is linked."""

import struct
from collections.abc import Iterable
from functools import lru_cache, partial

from fuzzer.devices.gpu import Gpu, Vendor
from fuzzer.devices.linker import assemble, find_linker, link
from fuzzer.errors import InputError, Unsupported
from fuzzer.launch import Execution, Launch
from fuzzer.targets import TARGETS, Target
from fuzzer.toolchains.base import Compiled

HIP = Vendor(
    "hip",
    "AMD",
    no_binding="on Linux x86-64 run `pip install 'hip-python>=10,<11'`, or use --device emulator",
    no_runtime="no HIP runtime (libamdhip64.so, ROCm 6 or later) was found; install ROCm or set ROCM_PATH, "
    "or use --device emulator",
    no_gpu="check `rocminfo`, access to /dev/kfd, HIP_VISIBLE_DEVICES and ROCR_VISIBLE_DEVICES, or use "
    "--device emulator",
)
_LINKS_KEPT = 8
# AMDGPUUsage, "ELF Header": from code object V4 (ABI version 2), e_flags has two bits for each feature.
_FEATURE_SHIFTS = {"xnack": 8, "sramecc": 10}
_SETTINGS = {2: "-", 3: "+"}


def _header(image: bytes) -> tuple[int, int, int]:
    """An ELF file's ABI version, its flags, and where its table of sections ends."""
    abi_version, sections, flags, size, count = struct.unpack_from("<8xB31xQI6xHH", image)
    return abi_version, flags, sections + size * count


def pinned_features(object_code: bytes) -> list[str]:
    """Such as `xnack-`. A feature left at `any`, as LLVM leaves both unless told, loads on every GPU."""
    if not object_code.startswith(b"\x7fELF") or len(object_code) < 64:
        raise Unsupported("the code object is not an ELF file")
    abi_version, flags, end = _header(object_code)
    # The runtime is given no length, and would read past a file that was cut short.
    if len(object_code) < end:
        raise Unsupported("the code object is truncated")
    settings = {name: flags >> shift & 3 for name, shift in _FEATURE_SHIFTS.items() if abi_version >= 2}
    return [name + _SETTINGS[setting] for name, setting in settings.items() if setting in _SETTINGS]


def target_of(gpu: Gpu) -> Target:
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

    def __init__(self, gpu: Gpu, toolchain: str = "") -> None:
        """`toolchain` is what `--toolchain` took. If that is a folder, its linker is preferred."""
        self._gpu = gpu
        self._processor, *self._features = gpu.architecture.split(":")
        self.target: Target | None = target_of(gpu)
        self.description = f"hardware: {gpu.name} ({gpu.architecture})"
        self._link = lru_cache(_LINKS_KEPT)(partial(link, find_linker(toolchain)))
        self._assemble = lru_cache(_LINKS_KEPT)(partial(assemble, toolchain))

    @property
    def cpu_seconds(self) -> float:
        return self._gpu.cpu_seconds

    def check(self, target: Target, features: Iterable[str] = ()) -> None:
        """`features` are spelled as in a target's suffixes: `xnack-`."""
        architecture = self._gpu.architecture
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
        self.check(target, pinned_features(image))
        return self._gpu.run(image, kernel, launch)
