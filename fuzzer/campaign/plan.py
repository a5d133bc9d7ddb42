"""What a campaign is asked to do, and the cells of its matrix."""

import hashlib
import json
import math
import shlex
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from fuzzer.errors import InputError
from fuzzer.files import as_operand
from fuzzer.judge import Options
from fuzzer.targets import Target


@dataclass(frozen=True)
class Plan:
    out: Path
    seed: int
    jobs: int
    seconds: float = math.inf
    cases: int | None = None
    """How many to judge, the corpus included."""
    corpus: Path | None = None
    """Cases to judge first and to mutate. Without one there are no mutants, only fresh cases."""
    known: tuple[Path, ...] = ()
    options: Options = Options()
    gpus: tuple[int, ...] = ()
    """Those to spread the workers over, in place of `options.gpu`."""
    targets: tuple[str, ...] = ()
    toolchains: tuple[str, ...] = ()
    """Each is tested on each of `targets`, in place of those in `options`."""
    scheduler: str = ""
    """A Dask scheduler's address or file. Its workers take the place of `jobs`."""
    started: float | None = None
    """The `time.monotonic` from which `seconds` count, if that is earlier than the call."""

    @property
    def matrix(self) -> list[Options]:
        return [
            replace(self.options, toolchain=toolchain, target=target)
            for toolchain in self.toolchains or (self.options.toolchain,)
            for target in self.targets or (self.options.target,)
        ]

    def check_gpus(self, cells: list["Cell"]) -> None:
        for cell in (each for each in cells if self.gpus and each.facts["emulated"]):
            raise InputError(
                f"--gpus needs a GPU, but the results would be {cell.facts['device_description']}"
            )


class Clock:
    def __init__(self, plan: Plan) -> None:
        self._start, self.budget = plan.started or time.monotonic(), plan.seconds

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._start

    @property
    def left(self) -> float:
        return self.budget - self.seconds


@dataclass(frozen=True)
class Cell:
    """One toolchain on one target, as a worker found them."""

    options: Options
    """With nothing left open: workers must not choose for themselves, nor follow what a corpus file says."""
    target: Target
    facts: dict[str, Any] = field(compare=False)
    versions: dict[str, str] = field(compare=False)

    @property
    def name(self) -> str:
        return f"{self.options.toolchain} {self.options.target}"

    @property
    def flags(self) -> list[str]:
        """What makes another command judge as this cell does."""
        options = self.options
        given = [
            *((name, getattr(options, name)) for name in ("toolchain", "target", "device", "mattr")),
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
        return shlex.join(["fuzz", "check", as_operand(file), *self.flags])


def case_seed(campaign_seed: int, index: int) -> int:
    """Campaigns with neighbouring seeds share no case."""
    return campaign_seed << 32 | index
