"""A rule of the ISA that some code breaks, whatever values it then computes."""

from typing import NamedTuple

MISSING_WAIT, HAZARD, RESOURCES = KINDS = ("missing-wait", "hazard", "resources")


class Line(NamedTuple):
    number: int
    """Counted from 1 in the assembly."""
    text: str


class Breach(NamedTuple):
    kind: str
    rule: str
    """The name of its row, wherever it is broken, but for a hazard between two functions."""
    first: Line | None
    """The producer, or the directive that reserves too little. None if one instruction breaks it alone."""
    second: Line
    missing: str
    """What the code lacks, such as `s_waitcnt vmcnt(1)`, `2 more wait states` or `an even first register`."""
    statement: str
    """The rule in a sentence, with where the ISA has it, or that only LLVM does."""

    def __str__(self) -> str:
        second = f"`{self.second.text}` at assembly line {self.second.number}"
        after = f" after `{self.first.text}` at line {self.first.number}" if self.first else ""
        return f"{second} needs {self.missing}{after}"
