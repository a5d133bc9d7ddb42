"""A decoded instruction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from fuzzer.devices.emulator.places import Place
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import Waves

Execute = Callable[[Waves], None]


class Flow(NamedTuple):
    """Data that goes from some places to others. The halves of a packed instruction are two flows."""

    sources: Sequence[Place]
    results: Sequence[Place]
    evaluate: Callable[[Waves], Any] | None = None
    """Computes the results and notes its doubts, but writes nothing."""
    copies: bool = False
    """Each byte of the result is that byte of the only source."""
    mnemonic: str = ""
    """If the instruction is two, that of the one which this belongs to."""


@dataclass(slots=True, eq=False)
class MachineInstr:
    """A decoded line of assembly, ready to execute on some waves."""

    execute: Execute | None
    """None if it changes nothing that is modelled."""
    flows: Sequence[Flow] = ()
    """For tracing only, and so a decoder may leave them out unless the statement is `traced`."""
    ends_block: bool = False


Decoder = Callable[[Statement], MachineInstr]


def move(source: Place, result: Place, traced: bool = True) -> MachineInstr:
    flows = (Flow((source,), (result,), copies=True),) if traced else ()
    return MachineInstr(partial(_copy, source, result), flows)


def _copy(source: Place, result: Place, w: Waves) -> None:
    result.write(w, source.read(w))
