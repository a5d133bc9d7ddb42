"""The toolchains, the linker and the GPUs of this machine, and what to do about those that are missing."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from fuzzer.devices.cuda import CUDA, CudaDevice
from fuzzer.devices.gpu import Gpu, Vendor
from fuzzer.devices.hip import HIP, HipDevice
from fuzzer.devices.linker import find_linker, versions_on_path
from fuzzer.devices.rocm import rocm_roots, spell_version
from fuzzer.errors import FuzzError, InputError, Unsupported
from fuzzer.ir.case import Case
from fuzzer.judge import Bench, Options, Verdict, judge
from fuzzer.loading import read_cases
from fuzzer.toolchains import open_toolchain
from fuzzer.toolchains.releases import installed_releases

_TRIVIAL = """; RUN-LAUNCH: 1 1
; RUN-ARG: x = 7
define i32 @trivial(i32 %x) {
  ret i32 %x
}
"""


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

    def has_gpu(self, device: str) -> bool:
        return any(gpu.usable and gpu.name.startswith(device) for gpu in self.gpus)

    @property
    def versions(self) -> dict[str, str]:
        """Of the toolchains that can be used."""
        return {each.name: each.detail for each in self.toolchains if each.usable}

    def require_gpu(self, device: str, index: int) -> None:
        """What a GPU that fails a trivial kernel computes is no evidence."""
        for gpu in self.gpus:
            if not gpu.usable and gpu.name in (device, f"{device} {index}"):
                raise InputError(gpu.detail)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def take_inventory(toolchain: str = "") -> Inventory:
    """`toolchain` is one more to list, and the one whose linker is preferred."""
    specs = [toolchain, "llvmlite", *map(str, _rocm_with_a_compiler()[:1])]
    specs += [*(f"llvm-{number}" for number in versions_on_path("llc")), "triton", "rocm"]
    specs += map(str, installed_releases())
    return Inventory(
        [_item(spec, partial(_version, spec)) for spec in dict.fromkeys(filter(None, specs))],
        _item("ld.lld", lambda: str(find_linker(toolchain))),
        [*_gpus(HIP), *_gpus(CUDA)],
    )


def _rocm_with_a_compiler() -> list[Path]:
    return [root for root in rocm_roots() if (root / "llvm").is_dir() or (root / "lib/llvm").is_dir()]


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
            count = first.identity.visible
    except InputError as error:
        return [Item(vendor.device, False, str(error))]
    return [_item(f"{vendor.device} {index}", partial(_gpu, vendor, index)) for index in range(count)]


def _gpu(vendor: Vendor, index: int) -> str:
    """It is usable only if a kernel runs at each level, since they ask the runtime for different things."""
    (case,) = read_cases(_TRIVIAL).values()
    assert isinstance(case, Case)
    with Bench(Options(device=vendor.device, gpu=index)) as bench:
        setup = bench.setup()
        result = judge(case, setup)
    assert isinstance(setup.device, HipDevice | CudaDevice)
    gpu = setup.device.identity
    found = f"{gpu.name} ({gpu.architecture}), target {setup.target.name}"
    found += f", {vendor.device.upper()} {spell_version(gpu.version)}"
    found += f", simulated ({gpu.simulator})" if gpu.simulator else ""
    if result.verdict is not Verdict.PASS:
        raise Unsupported(f"{found}: a trivial kernel fails: {result.message}")
    return found
