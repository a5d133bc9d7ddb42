"""Where a search has placed a fault, and how it narrows a range down."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fuzzer.errors import FuzzError
from fuzzer.triage.cause.ir_terms import terms_of
from fuzzer.triage.cause.misfits import Misfit
from fuzzer.triage.cause.subject import Reading, Subject
from fuzzer.triage.cause.terms import Rewrite, rewrite_between

_NEVER = 1 << 30


@dataclass(frozen=True)
class Located:
    pass_name: str
    step: str = ""
    rewrite: Rewrite | None = None
    checked: bool = False
    """Whether its input is known to exclude the wrong result, and its output to allow it."""
    texts: tuple[str, str] = ("", "")
    """The IR before and after, where no one rewrite tells the difference."""
    misfit: Misfit | None = None


def after_last_right(readings: Sequence[Reading]) -> int:
    """The position after the last form that excludes the wrong result. Whatever came before is cleared."""
    return max((at + 1 for at, each in enumerate(readings) if each is Reading.EXCLUDES), default=0)


def first_count(low: int, high: int, is_wrong: Callable[[int], bool]) -> int:
    """The least count from `low` that goes wrong, given that `high` does."""
    return low + bisect_left(range(low, high), True, key=is_wrong)


def counter(name: str, count: int) -> str:
    """The option that lets only the first `count` of something happen. A range must hold two or more."""
    return f"-debug-counter={name}={({0: _NEVER, 1: 0}).get(count, f'0-{count - 1}')}"


def between_modules(subject: Subject, pass_name: str, before: str, after: str, step: str = "") -> Located:
    checked = subject.reading(after) is Reading.ALLOWS
    try:
        old, new = (terms_of(subject.kernel_in(each), each) for each in (before, after))
        rewrite = rewrite_between(old, new, "llvm")
    except FuzzError:
        rewrite = None
    return Located(pass_name, step, rewrite, checked, (definitions(before), definitions(after)))


def definitions(module: str) -> str:
    return "\n".join(re.findall(r"(?ms)^define .*?^}", module))
