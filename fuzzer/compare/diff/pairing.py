"""Which kernel of the new build is which of the old. Folder names are hashes, and differ between releases."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from fuzzer.compare.diff.kernels import BuiltKernel
from fuzzer.errors import InputError


class KernelPair(NamedTuple):
    """One side may be missing."""

    old: BuiltKernel | None
    new: BuiltKernel | None

    @property
    def either(self) -> BuiltKernel:
        kernel = self.old or self.new
        assert kernel
        return kernel


def paired(old: Sequence[BuiltKernel], new: Sequence[BuiltKernel]) -> list[KernelPair]:
    """By name, types and constants, the most alike first. The result is in the order of the names."""
    before, after = ({each.processor for each in side} - {""} for side in (old, new))
    if before and after and before.isdisjoint(after):
        raise InputError(
            f"the old kernels are for {', '.join(sorted(before))} and the new ones for "
            f"{', '.join(sorted(after))}; build both for one GPU"
        )
    by_name = defaultdict[str, list[BuiltKernel]](list)
    for each in new:
        by_name[each.name].append(each)
    candidates = [(a, b) for a in old for b in by_name[a.name] if _may_be_one(a, b)]
    pairs, taken = [], set[BuiltKernel]()
    for a, b in sorted(candidates, key=lambda pair: _distance(*pair)):
        if a not in taken and b not in taken:
            pairs.append(KernelPair(a, b))
            taken |= {a, b}
    pairs += [KernelPair(each, None) for each in old if each not in taken]
    pairs += [KernelPair(None, each) for each in new if each not in taken]
    return sorted(pairs, key=lambda pair: (pair.either.name, pair.either.path))


def _types(kernel: BuiltKernel) -> list[tuple[bool, str]]:
    return [(each.is_buffer, each.type) for each in kernel.parameters]


def _may_be_one(a: BuiltKernel, b: BuiltKernel) -> bool:
    """A release may add or drop a constant of its own, but it does not put one in the place of another."""
    if a.processor and b.processor and a.processor != b.processor:
        return False
    if a.parameters and b.parameters and _types(a) != _types(b):
        return False
    return a.constants <= b.constants or b.constants <= a.constants


def _distance(a: BuiltKernel, b: BuiltKernel) -> tuple[int, ...]:
    return (
        bool(a.trouble or b.trouble),
        len(a.constants ^ b.constants),
        (a.operations - b.operations).total() + (b.operations - a.operations).total(),
        a.parameters != b.parameters,
        sum(a.options[key] != b.options[key] for key in a.options.keys() & b.options.keys()),
        a.checksum != b.checksum,
        a.path.stem != b.path.stem,
        a.path.parent.name != b.path.parent.name,
    )
