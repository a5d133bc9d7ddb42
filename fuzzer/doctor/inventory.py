"""The toolchains, the linker and the GPUs of this machine, and what to do about those that are missing."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from fuzzer.devices.cuda import CUDA, CudaDevice
from fuzzer.devices.gpu import Gpu, Vendor
from fuzzer.devices.hip import HIP, target_of
from fuzzer.devices.linker import find_linker, rocm_root, versions_on_path
from fuzzer.errors import FuzzError, InputError
from fuzzer.toolchains import open_toolchain
from fuzzer.toolchains.releases import installed_releases


@dataclass(frozen=True)
class Item:
    """A toolchain, linker or GPU, whether usable or not."""

    name: str
    usable: bool
    detail: str
    """What it is, or else what is wrong and what to do."""


@dataclass(frozen=True)
class Inventory:
    """What `fuzz doctor` lists."""

    toolchains: list[Item]
    linker: Item
    gpus: list[Item]

    @property
    def has_amd_gpu(self) -> bool:
        return any(gpu.usable and gpu.name.startswith(HIP.device) for gpu in self.gpus)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def take_inventory(toolchain: str = "") -> Inventory:
    """`toolchain` is one more to list, and the one whose linker is preferred."""
    specs = [toolchain, "llvmlite", *([str(rocm_root())] if rocm_root().is_dir() else [])]
    specs += [*(f"llvm-{number}" for number in versions_on_path("llc")), "triton", "rocm"]
    specs += map(str, installed_releases())
    return Inventory(
        [_item(spec, partial(_version, spec)) for spec in dict.fromkeys(filter(None, specs))],
        _item("ld.lld", lambda: str(find_linker(toolchain))),
        [*_gpus(HIP), *_gpus(CUDA)],
    )


def _item(name: str, describe: Callable[[], str]) -> Item:
    try:
        return Item(name, True, describe())
    except FuzzError as error:
        return Item(name, False, str(error))


def _version(spec: str) -> str:
    with closing(open_toolchain(spec)) as toolchain:
        toolchain.check()
        return toolchain.version


def _gpus(vendor: Vendor) -> list[Item]:
    try:
        with closing(Gpu(vendor)) as first:
            count = first.count
    except InputError as error:
        return [Item(vendor.device, False, str(error))]
    return [_item(f"{vendor.device} {index}", partial(_gpu, vendor, index)) for index in range(count)]


def _gpu(vendor: Vendor, index: int) -> str:
    with closing(Gpu(vendor, index)) as gpu:
        target = target_of(gpu) if vendor is HIP else CudaDevice(gpu).target
        assert target
        return f"{gpu.name} ({gpu.architecture}), target {target.name}"
