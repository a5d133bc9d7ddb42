"""The parts of a file that can be taken out of it and leave valid IR: attributes, metadata and hints.

The compiler gets them all. The table says which of them promise something that the oracle does not check.
"""

import re
from enum import Enum, auto
from typing import NamedTuple


class Edit(NamedTuple):
    """Characters of a file, and what replaces them."""

    start: int
    end: int
    text: str = ""


class Standing(Enum):
    """Whether the oracle's verdict takes a part into account, or need not."""

    MODELLED = auto()
    """The model holds it, and the oracle honours it."""
    INERT = auto()
    """It is true of whatever the oracle can run, and a function's code does not depend on it."""
    HARMLESS = auto()
    """It may change the code, but not which results are allowed."""
    UNCHECKED = auto()
    """It may allow more results than the oracle does. So may whatever the table does not know."""


class Part(NamedTuple):
    name: str
    """As a user would look for it: `!tbaa`, `captures`, `"amdgpu-no-queue-ptr"`, `llvm.lifetime.start`."""
    standing: Standing
    removal: Edit
    word: str = ""
    """Of an attribute, with its argument."""


_INERT = {
    *("nounwind", "willreturn", "mustprogress", "norecurse", "nofree", "nocallback", "uwtable", "immarg"),
    *("convergent", "signext", "zeroext", "noext", "!dbg", "llvm.dbg", "#dbg"),
    *('"no-trapping-math"', '"stack-protector-buffer-size"', '"frame-pointer"', '"min-legal-vector-width"'),
    *('"tune-cpu"', '"uniform-work-group-size"'),
}
_HARMLESS = {
    *("alwaysinline", "inlinehint", "noinline", "optnone", "optsize", "minsize", "cold", "hot", "nobuiltin"),
    *("noduplicate", "nomerge", "noimplicitfloat", "inreg", "byval", "byref", "sret", "elementtype"),
    *('"amdgpu-agpr-alloc"', '"amdgpu-memory-bound"', '"amdgpu-wave-limiter"', '"amdgpu-sched-strategy"'),
    *('"amdgpu-cluster-dims"', '"amdgpu-lds-size"', '"no-builtins"'),
    *("!nontemporal", "!prof", "!unpredictable", "!annotation", "!srcloc", "!llvm.loop"),
    *("llvm.donothing", "llvm.sideeffect", "llvm.fake.use", "llvm.prefetch"),
    *("strictfp", "constrained intrinsics"),
}
_HARMLESS_FAMILIES = ("llvm.amdgcn.", "llvm.nvvm.cp.async.", "!kernel_arg_")
STRUCTURAL = frozenset({"signext", "zeroext", "inreg", "byval", "byref", "sret", "elementtype", "convergent"})
"""Without one of these the file would be another program."""


def attribute_name(word: str) -> str:
    return re.split(r'(?<=")=|[( ]' if not word.startswith('"') else r'(?<=")=', word, maxsplit=1)[0]


def standing_of(name: str) -> Standing:
    """Of a part that the model does not hold."""
    if name in _INERT:
        return Standing.INERT
    return (
        Standing.HARMLESS if name in _HARMLESS or name.startswith(_HARMLESS_FAMILIES) else Standing.UNCHECKED
    )
