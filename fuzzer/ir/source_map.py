"""Where things stand in a file's text, so that it can be edited and otherwise stay as it was written."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fuzzer.ir.model import Instruction
from fuzzer.ir.parts import Edit, Part
from fuzzer.ir.types import Type
from fuzzer.launch import Shape


def without_empty_groups(text: str) -> str:
    """LLVM refuses one, but takes a group that is not defined for empty."""
    return re.sub(r"attributes #[0-9]+ = \{\s*\}", "", text)


class Flag(NamedTuple):
    op: str
    name: str
    removal: Edit


class Call(NamedTuple):
    """Where a call of an intrinsic, or of what is taken for one, stands. Each edit holds the text there."""

    instruction: Instruction
    start: int
    callee: Edit
    arguments: tuple[Edit, ...]


@dataclass(eq=False)
class Definition:
    """Where a function's parts stand in the text. The lists stop at anything that cannot be modelled."""

    name: str
    symbol: str
    """As it is written, with its `@`."""
    span: Edit
    attributes_at: int
    is_kernel: bool
    mentions: set[str]
    """Every function and variable that it names."""
    convention: str = ""
    block: Shape | None = None
    """What a kernel's `!reqd_work_group_size` says."""
    attributes: dict[str, str | None] = field(default_factory=dict)
    """Its `target-cpu` and `target-features`, which are read even where its body cannot be."""
    parts: list[Part] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    constants: list[Edit] = field(default_factory=list)
    """To spell them as every release reads them."""
    repairs: list[Edit] = field(default_factory=list)
    """Without which no LLVM could compile it for a GPU."""
    parameters: list[tuple[Type, Edit]] = field(default_factory=list)
    """Each holds its text."""
    moves_memory: bool = False
    """Whether the model has a stack variable or a global in another address space than the text has."""


@dataclass
class SourceMap:
    text: str
    definitions: dict[str, Definition] = field(default_factory=dict)
    declarations: dict[str, Edit] = field(default_factory=dict)
    """Each holds its text."""
    variables: dict[str, set[str]] = field(default_factory=dict)
    """With what the initial value of each names."""
    parts: list[Part] = field(default_factory=list)
    """Those of declarations and of the module, and every attribute in a group."""

    @property
    def all_parts(self) -> Iterator[Part]:
        for each in self.definitions.values():
            yield from each.parts
        yield from self.parts

    def reach(self, names: Iterable[str]) -> set[str]:
        """These, and all the functions and variables that they lead to."""
        found, pending = set[str](), list(names)
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                definition = self.definitions.get(name)
                pending += definition.mentions if definition else self.variables.get(name, ())
        return found

    def leading_to(self, names: set[str]) -> frozenset[str]:
        """The definitions that are among these, or reach one."""
        return frozenset(name for name in self.definitions if names and names & self.reach([name]))

    def reached_definitions(self, names: Iterable[str]) -> list[Definition]:
        reached = self.reach(names)
        return [each for each in self.definitions.values() if each.name in reached]

    def leaving_out(self, names: Iterable[str]) -> list[Edit]:
        """Each becomes a declaration, since metadata or `llvm.used` may still name it."""
        gone = (self.definitions[name] for name in names)
        return [each.span._replace(text=f"declare void {each.symbol}()") for each in gone]

    def edited(self, edits: Iterable[Edit]) -> str:
        """An edit that lies within another is left out."""
        pieces, position = list[str](), 0
        for start, end, text in sorted(
            dict.fromkeys(edits), key=lambda each: (each.start, each.start < each.end, -each.end)
        ):
            if start >= position:
                pieces += self.text[position:start], text
                position = end
        return without_empty_groups("".join(pieces) + self.text[position:])
