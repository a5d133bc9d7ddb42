"""Buffers, arguments and grid: what the oracle and every device run on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Argument:
    """One kernel argument, as little-endian bytes of shape (runs, size).

    For a buffer, `data` is the memory that the pointer argument points to, and its size is a multiple
    of four. Otherwise it is the value itself. Nobody writes to `data`.
    """

    name: str
    data: Bytes
    is_buffer: bool
    pointee: str = ""
    """For a table of pointers, the buffer that they point into. `data` then holds 64-bit byte offsets, to
    which a device adds the address of the same run's copy of that buffer. It gives the table back as
    offsets."""
    passed: bool = True
    """False for a buffer that is no parameter, and that only a table leads to. Such buffers come last."""


@dataclass(frozen=True, eq=False)
class Launch:
    """A one-dimensional grid of `groups` workgroups of `lanes` work-items.

    A launch holds one or more independent runs of that grid, each with its own arguments and buffers,
    so that sweeping a by-value argument over 65,536 patterns is still one array computation.
    """

    groups: int
    lanes: int
    arguments: tuple[Argument, ...]
    lds_bytes: int = 0
    """Dynamic LDS for each workgroup, beyond what the kernel declares."""
    most_instructions: int = 0
    """After how many the emulator takes the kernel for endless, if sooner than by its own limit."""

    @property
    def runs(self) -> int:
        return len(self.arguments[0].data) if self.arguments else 1

    def only(self, runs: slice) -> "Launch":
        return replace(self, arguments=tuple(replace(a, data=a.data[runs]) for a in self.arguments))


@dataclass(frozen=True, eq=False)
class Execution:
    """What a device left behind."""

    buffers: Mapping[str, Bytes]
    """Every buffer argument by name, in the shape that it was given."""
    unverified: frozenset[str] = frozenset()
    """The emulator's unconfirmed hardware rules that decided some value. Empty on hardware."""
