"""Every shipped kernel, by name."""

from collections.abc import Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase

from fuzzer.errors import InputError
from fuzzer.ir.case import print_case
from fuzzer.targets import Target
from fuzzer.topk.accesses import ACCESS_PATTERNS
from fuzzer.topk.kernel import Kernel
from fuzzer.topk.roundtrips import ROUND_TRIPS
from fuzzer.topk.selection import KERNELS as SELECTIONS

ELEMENTWISE = tuple(each.kernel() for each in (*ROUND_TRIPS, *ACCESS_PATTERNS))
KERNELS = {each.name: each for each in sorted((*ELEMENTWISE, *SELECTIONS), key=lambda each: each.name)}


def _matching(pattern: str) -> list[str]:
    if pattern in KERNELS:
        return [pattern]
    found = [name for name in KERNELS if name.startswith(pattern) or fnmatchcase(name, pattern)]
    if not pattern or not found:
        near = get_close_matches(pattern[:80], KERNELS)
        hint = f"; the nearest are {', '.join(near)}" if near else ""
        raise InputError(f"no kernel matches {pattern[:80]!r}{hint}; `fuzz kernels --list` names them all")
    return found


def find_kernels(patterns: Sequence[str] = ()) -> list[Kernel]:
    """Each pattern is a whole name, or else a prefix or a glob. None means all."""
    names = {name for pattern in patterns for name in _matching(pattern)}
    return [kernel for name, kernel in KERNELS.items() if name in names or not patterns]


def print_kernel(kernel: Kernel, target: Target) -> str:
    """Its file in `kernels/`."""
    case = kernel.case(target.wave_size, kernel.small(target.wave_size, 0))
    return print_case(case, target, kernel.description)
