"""A bump from one toolchain to another, and the pair of benches that judge a case on both."""

import math
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from fuzzer.compare.comparison import Gate
from fuzzer.compare.difference import Difference
from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.case import Case
from fuzzer.judge import Bench, Judgement, Options, Setup, Verdict, judge
from fuzzer.loading import Overrides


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
    """How long to run fresh cases for, after the replay. The fields below apply to those alone."""
    seed: int = 0
    jobs: int = 1
    out: Path = Path("fuzz-out/regress")


class Pair:
    def __init__(self, bump: Bump) -> None:
        self.bump, self._stack = bump, ExitStack()
        self.old, self.new = (
            self._stack.enter_context(Bench(replace(bump.options, toolchain=spec)))
            for spec in (bump.old, bump.new)
        )

    def compare(self, case: Case) -> Difference:
        """Raises `InputError` if the case asks for a target or level that nanfuzz does not know."""
        seconds = self.bump.options.case_timeout
        return Difference(*(attempt(case, bench.setup(case), seconds) for bench in (self.old, self.new)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()


def attempt(case: Case, setup: Setup, seconds: float = math.inf) -> Judgement:
    """A release may refuse a target or some IR that another takes, which is not the file's fault."""
    try:
        return judge(case, setup, seconds=seconds)
    except (InputError, Unsupported) as refusal:
        return Judgement(case, setup, obstacle=(Verdict.UNSUPPORTED, str(refusal)))
