"""From options, and a case's own defaults, to the toolchain, target and device that judge it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Self

from fuzzer.devices import Device, open_device
from fuzzer.errors import InputError
from fuzzer.ir.case import Case
from fuzzer.targets import DEFAULT_TARGET, Target, find_target
from fuzzer.toolchains import LEVELS, Level, Toolchain, open_toolchain

DEFAULT_TOOLCHAIN = "llvmlite"


@dataclass(frozen=True)
class Options:
    """What the user asked for. An empty option leaves the choice to the case, then to the default."""

    target: str = ""
    toolchain: str = ""
    device: str = "auto"
    levels: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setup:
    toolchain: Toolchain
    target: Target
    device: Device
    levels: tuple[Level, ...]
    cpu_seconds: dict[str, float] = field(default_factory=dict)
    """By stage, the compiler's processes included."""

    def as_json(self) -> dict[str, str | bool]:
        return {
            "target": self.target.name,
            "toolchain": self.toolchain.name,
            "toolchain_version": self.toolchain.version,
            "device": self.device.name,
            "emulated": self.device.target is None,
        }

    @contextmanager
    def timed(self, stage: str) -> Iterator[None]:
        def used() -> float:
            return time.process_time() + self.toolchain.cpu_seconds

        start = used()
        try:
            yield
        finally:
            self.cpu_seconds[stage] = self.cpu_seconds.get(stage, 0.0) + used() - start


class Bench:
    """Opens each toolchain and device once, however many cases use it."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._toolchains: dict[str, Toolchain] = {}
        self._devices: dict[Target | None, Device] = {}

    def setup(self, case: Case | None = None) -> Setup:
        options = self._options
        named = options.target or (case.target if case else "")
        target = find_target(named) if named else None
        levels = _find_levels(options.levels or (case.levels if case else ()) or tuple(LEVELS))
        spec = options.toolchain or (case.toolchain if case else "") or DEFAULT_TOOLCHAIN
        if spec not in self._toolchains:
            self._toolchains[spec] = open_toolchain(spec)
        if target not in self._devices:
            self._devices[target] = open_device(options.device, target)
        device = self._devices[target]
        return Setup(self._toolchains[spec], target or device.target or DEFAULT_TARGET, device, levels)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for toolchain in self._toolchains.values():
            toolchain.close()


def _find_levels(names: tuple[str, ...]) -> tuple[Level, ...]:
    spelled = {name.lstrip("-").upper(): name for name in names}
    for key, name in spelled.items():
        if key not in LEVELS:
            raise InputError(f"unknown level {name!r}; the levels are {', '.join(LEVELS)}")
    return tuple(level for key, level in LEVELS.items() if key in spelled)
