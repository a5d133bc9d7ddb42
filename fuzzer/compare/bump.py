"""A bump from one toolchain to another, and the pair of benches that judge a case on both."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from fuzzer.compare.comparison import Gate
from fuzzer.compare.difference import Difference
from fuzzer.ir.case import Case
from fuzzer.judge import Bench, Options
from fuzzer.judge.attempt import attempt
from fuzzer.loading import Overrides
from fuzzer.triage.cause.known import Known


@dataclass(frozen=True)
class Bump:
    old: str
    new: str
    paths: tuple[Path, ...] = ()
    """Files and folders to replay. Default: the shipped reproducers and corpus."""
    options: Options = Options()
    """For both sides, but for its toolchain."""
    fail_on: Gate = Gate.DIVERGENCE
    known: tuple[Path, ...] = ()
    arguments: tuple[str, ...] = ()
    overrides: Overrides = Overrides()
    """With `arguments`, for each of the `paths`."""
    seconds: float = 0.0
    """How long to run fresh cases for, after the replay. `seed`, `out` and `scheduler` are for those."""
    seed: int = 0
    jobs: int = 1
    out: Path = Path("fuzz-out/regress")
    scheduler: str = ""


class Pair(AbstractContextManager["Pair"]):
    """Both toolchains, open, and the findings that are excused."""

    def __init__(self, bump: Bump) -> None:
        self.bump, self.known = bump, Known(bump.known) if bump.known else None
        self.benches = [Bench(replace(bump.options, toolchain=spec)) for spec in (bump.old, bump.new)]

    def compare(self, case: Case) -> Difference:
        """Raises `InputError` if the case asks for a target or level that nanfuzz does not know."""
        seconds = self.bump.options.case_timeout
        return Difference(*(attempt(case, bench.setup(case), seconds) for bench in self.benches))

    def __exit__(self, *_: object) -> None:
        for bench in self.benches:
            bench.__exit__()
