"""What a worker keeps open between tasks, and what the options turn out to mean on it."""

import gc
import hashlib
import json
import platform
import shlex
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from fuzzer import shipped
from fuzzer.devices.sharing import share_gpus
from fuzzer.errors import InputError
from fuzzer.files import as_operand
from fuzzer.judge import Bench, Options
from fuzzer.targets import Target

T = TypeVar("T")
_kept: dict[Hashable, Any] = {}
_open = ExitStack()


def kept(make: Callable[..., T], *arguments: object) -> T:
    """`make(*arguments)`, made once in this worker."""
    if (key := (make, repr(arguments))) not in _kept:
        # Decoding assembly makes many small objects and no cycles; collecting them was 40% of its time.
        gc.set_threshold(100_000)
        _kept[key] = make(*arguments)
        if isinstance(_kept[key], AbstractContextManager):
            _open.enter_context(_kept[key])
    made: T = _kept[key]
    return made


def release() -> None:
    """Closes the toolchains and GPUs of a worker that outlives its command."""
    _kept.clear()
    _open.close()
    share_gpus(b"")


@dataclass(frozen=True)
class Cell:
    """One toolchain on one target, as a worker found them."""

    options: Options
    """With nothing left open: workers must not choose for themselves, nor follow what a corpus file says."""
    target: Target
    facts: dict[str, Any] = field(compare=False)
    versions: dict[str, str] = field(compare=False)
    baseline: str = ""
    """The toolchain that it is held against, in a search for regressions."""

    @property
    def name(self) -> str:
        return f"{self.options.toolchain} {self.options.target}"

    @property
    def flags(self) -> list[str]:
        """What makes another command judge as this cell does."""
        options = self.options
        given = [
            ("old", self.baseline),
            ("new" if self.baseline else "toolchain", options.toolchain),
            *((name, getattr(options, name)) for name in ("target", "device", "mattr")),
            ("levels", ",".join(options.levels)),
            *(("llc-arg", each) for each in options.llc_args),
            *(("opt-arg", each) for each in options.opt_args),
        ]
        return [f"--{name}={value}" for name, value in given if value]

    @property
    def key(self) -> str:
        """The same in every run that has these options, even after the toolchain is updated."""
        return hashlib.sha256(json.dumps(self.flags).encode()).hexdigest()[:8]

    def replay(self, file: Path) -> str:
        return shlex.join(["fuzz", "regress" if self.baseline else "check", as_operand(file), *self.flags])


def versions() -> dict[str, str]:
    return {"nanfuzz": shipped.VERSION, "python": platform.python_version(), "numpy": version("numpy")}


def survey(matrix: Sequence[Options], gpu: int) -> list[Cell]:
    """What the options mean on this worker. Raises `InputError` for a cell that it cannot do."""
    cells = []
    for asked in matrix:
        try:
            bench = kept(Bench, replace(asked, gpu=gpu))
            setup = bench.setup()
            setup.toolchain.check(setup.target)
        except InputError as error:
            cell = f"{asked.toolchain} {asked.target}".strip()
            raise InputError(f"{cell}: {error}" if len(matrix) > 1 else str(error)) from None
        levels = tuple(level.name for level in setup.levels)
        target, toolchain, device = setup.target.name, setup.toolchain.name, setup.device.name
        options = replace(asked, target=target, toolchain=toolchain, device=device, levels=levels)
        _kept.setdefault((Bench, repr((replace(options, gpu=gpu),))), bench)
        facts = {**setup.as_json(), "device_description": setup.device.description, "levels": list(levels)}
        cells.append(Cell(options, setup.target, facts, versions() | {"toolchain": setup.toolchain.version}))
    return list(dict.fromkeys(cells))
