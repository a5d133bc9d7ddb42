"""The record of one shipped kernel, and of a law that its results break."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fuzzer.floats import Bits, Mask
from fuzzer.ir.case import Case
from fuzzer.ir.data import padded, to_bytes
from fuzzer.ir.literals import describe
from fuzzer.ir.model import Function
from fuzzer.ir.types import Type
from fuzzer.launch import Argument, Bytes, Launch

Buffers = Mapping[str, Bytes]


class Breach(NamedTuple):
    """The first place where a law does not hold."""

    law: str
    """A few words, such as `round trip`."""
    detail: str
    """Where, with the values."""

    def __str__(self) -> str:
        return f"{self.law}: {self.detail}"


@dataclass(frozen=True, eq=False)
class Kernel:
    """A shipped kernel: how to build it, what to run it on, and the laws that its results must keep."""

    name: str
    """Lower-case words joined by hyphens. Its file is `kernels/<name>.ll`."""
    description: str
    """One line."""
    build: Callable[[int], Function]
    """From the wave size."""
    small: Callable[[int, int], Launch]
    """From the wave size and a seed: one run that is short enough to read. The file holds seed 0, and
    campaigns draw others."""
    full: Callable[[int, int], Iterable[Launch]]
    """From the wave size and a seed: what `fuzz kernels` runs."""
    check: Callable[[Launch, Buffers], Iterable[Breach]]
    """The laws, stated in numpy, that are broken by the buffers that a launch left."""
    unordered: Mapping[str, int] = field(default_factory=dict)
    """As `Case.unordered`."""
    sweep: Callable[[Bits], Launch] | None = None
    """For a codec of a 32-bit type: the launch on these patterns, which number a power of two."""
    per_lane: int = 1
    """How many inputs a lane tries."""

    def case(self, wave_size: int, launch: Launch) -> Case:
        return Case(self.build(wave_size), launch, unordered=self.unordered)


def buffer(name: str, bits: NDArray[Any], scalar: Type) -> Argument:
    """One run's buffer of these elements, which may come in any shape."""
    return Argument(name, padded(to_bytes(bits.reshape(1, -1), scalar)), is_buffer=True)


def by_value(name: str, bits: int, scalar: Type) -> Argument:
    return Argument(name, to_bytes(np.array([[bits & scalar.ones]], np.uint64), scalar), is_buffer=False)


def given(launch: Launch) -> Buffers:
    """Every argument as it was before the launch."""
    return {argument.name: argument.data for argument in launch.arguments}


def breaches(law: str, broken: Mask, **columns: tuple[Type, Bits]) -> Iterator[Breach]:
    """A breach if `broken` is set anywhere, which shows each column at the first such element."""
    if broken.any():
        at = int(broken.argmax())
        values = (f"{name} {describe(int(bits.flat[at]), type)}" for name, (type, bits) in columns.items())
        yield Breach(
            law, f"element {at} has {', '.join(values)} ({broken.sum():,} of {broken.size:,} break it)"
        )
