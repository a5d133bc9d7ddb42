"""The results of one check, in a form that suits an `assert`."""

from collections.abc import Iterable, Sequence
from typing import overload

from fuzzer.checking.result import Result
from fuzzer.judge import Verdict


class Results(Sequence[Result]):
    """A `Result` for each function. It is true exactly when `fuzz check` would give status 0, so that a
    bare `assert` cannot pass by accident."""

    def __init__(self, results: Iterable[Result], fail_on: Verdict) -> None:
        self._results = list(results)
        self.failures = [each for each in self._results if each.fails(fail_on) or each.is_incomplete]
        """The findings that count, and whatever could not be judged."""

    @property
    def verdict(self) -> Verdict:
        """The worst finding, else what kept something from being judged, else a pass."""
        verdicts = {each.verdict for each in self} - {Verdict.PASS}
        return min(verdicts, key=lambda verdict: verdict.rank, default=Verdict.PASS)

    def __bool__(self) -> bool:
        return not self.failures

    def __len__(self) -> int:
        return len(self._results)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | Sequence[Result]:
        return self._results[index]

    def __repr__(self) -> str:
        heading = f"{len(self.failures)} of {len(self)} failed"
        return "\n".join([heading, *map(repr, self.failures)])
