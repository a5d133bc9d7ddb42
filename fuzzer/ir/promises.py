"""What IR promises of a value, where the oracle can hold it to that: `range`, `nofpclass` and `noundef`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fuzzer.errors import InputError
from fuzzer.ir.literals import read_literal, write_literal
from fuzzer.ir.types import Type

_CLASSES = {
    "snan": 0x1,
    "qnan": 0x2,
    "ninf": 0x4,
    "nnorm": 0x8,
    "nsub": 0x10,
    "nzero": 0x20,
    "pzero": 0x40,
    "psub": 0x80,
    "pnorm": 0x100,
    "pinf": 0x200,
    "nan": 0x3,
    "inf": 0x204,
    "norm": 0x108,
    "sub": 0x90,
    "zero": 0x60,
    "all": 0x3FF,
}
"""As `llvm.is.fpclass` numbers them."""

Range = tuple[int, int]
"""From the first up to but not including the second, wrapping round."""


class Promises(NamedTuple):
    """What IR promises of one value. Outside the ranges or in one of the classes, it is poison."""

    ranges: tuple[Range, ...] = ()
    nofpclass: int = 0
    noundef: bool = False
    """Poison or undef here is undefined behaviour."""

    def with_one(self, name: str, words: Sequence[str], type: Type, line: int) -> "Promises | None":
        """With an attribute or a metadata node, given the words of its argument. None if it is no such
        promise, or one that the oracle cannot check on this type."""
        kind = name.removeprefix("!")
        if not (type.is_int or type.is_float) or type.scalar.width > 64:
            return None
        if kind == "noundef":
            return self._replace(noundef=True)
        if kind == "range" and type.is_int and not self.ranges:
            return self._replace(ranges=_ranges(words, type.scalar, line))
        if kind == "nofpclass" and type.is_float:
            return self._replace(nofpclass=self.nofpclass | _classes(words, line))
        return None

    def as_attributes(self, type: Type) -> list[str]:
        words = ["noundef"] if self.noundef else []
        if self.nofpclass:
            words.append(f"nofpclass({self.nofpclass})")
        if len(self.ranges) == 1:
            low, high = (write_literal(bound, type.scalar) for bound in self.ranges[0])
            words.append(f"range({type.scalar} {low}, {high})")
        return words

    def range_metadata(self, type: Type) -> str:
        bounds = (
            f"{type.scalar} {write_literal(bound, type.scalar)}" for each in self.ranges for bound in each
        )
        return f"!range !{{{', '.join(bounds)}}}"


NO_PROMISES = Promises()


def _ranges(words: Sequence[str], scalar: Type, line: int) -> tuple[Range, ...]:
    found = [read_literal(word, scalar) for word in words if word not in (scalar.text, *"!{},")]
    bounds = [bound for bound in found if bound is not None]
    if not bounds or len(bounds) % 2 or len(bounds) < len(found):
        raise InputError(f"a range takes pairs of {scalar}", line)
    return tuple(zip(bounds[::2], bounds[1::2], strict=True))


def _classes(words: Sequence[str], line: int) -> int:
    mask = 0
    for word in (word for word in words if word not in ("i32", *"!{}")):
        if word not in _CLASSES and not (re.fullmatch("[0-9]{1,4}", word) and int(word) <= _CLASSES["all"]):
            raise InputError(f"{word[:40]!r} is not a class of floats", line)
        mask |= _CLASSES.get(word) or int(word)
    return mask
