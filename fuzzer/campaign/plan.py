"""What a campaign is asked to do, and its clock and seeds."""

import math
import time
from dataclasses import dataclass, replace
from pathlib import Path

from fuzzer.judge import Options
from fuzzer.workers import Cell, PoolPlan


@dataclass(frozen=True)
class Plan:
    out: Path
    seed: int
    jobs: int
    seconds: float = math.inf
    cases: int | None = None
    """How many to judge, the corpus included."""
    corpus: Path | None = None
    """A folder of IR to judge first and, unless it is the shipped one, to mutate."""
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
    coverage: bool = False
    """Whether to trace some cases, for what they reach in the compiler."""

    @property
    def matrix(self) -> list[Options]:
        return [
            replace(self.options, toolchain=toolchain, target=target)
            for toolchain in self.toolchains or (self.options.toolchain,)
            for target in self.targets or (self.options.target,)
        ]

    @property
    def workers(self) -> PoolPlan:
        return PoolPlan(self.jobs, self.scheduler, self.matrix, self.options.gpu, self.gpus)

    def check_gpus(self, cells: list[Cell]) -> None:
        self.workers.check_gpus(cells)


class Clock:
    def __init__(self, plan: Plan) -> None:
        self._start, self.budget = plan.started or time.monotonic(), plan.seconds

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._start

    @property
    def left(self) -> float:
        return self.budget - self.seconds


def case_seed(campaign_seed: int, index: int) -> int:
    """Campaigns with neighbouring seeds share no case."""
    return campaign_seed << 32 | index
