"""A case is a kernel and its inputs. Its file is IR, with the inputs in `; RUN-...:` comments."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import prod
from typing import NamedTuple

from fuzzer.builds import Build
from fuzzer.ir.data import element_types, from_bytes, write_values
from fuzzer.ir.lexer import without_comments
from fuzzer.ir.model import Function
from fuzzer.ir.printer import print_module, print_name
from fuzzer.ir.source import Source
from fuzzer.ir.types import I8, Type
from fuzzer.launch import AXES, Launch, spell_shape
from fuzzer.targets import Target


class Rows(NamedTuple):
    element_size: int
    length: int

    @property
    def size(self) -> int:
        return self.element_size * self.length


class Chosen(NamedTuple):
    """What of a file's launch was ours to choose."""

    open: tuple[str, ...] = ()
    """The parameters that got special values."""
    guessed: tuple[str, ...] = ()
    """Those that got one likely size, or indices."""
    is_folded: bool = False
    """Whether it is a plain function's, with a row of each buffer for each lane."""
    widths: Mapping[str, int] = {}
    """Of the scalars of each parameter that the file's function takes by value. Memory may hold more bits."""


@dataclass(frozen=True, eq=False)
class Case:
    kernel: Function
    launch: Launch
    toolchain: str = ""
    levels: tuple[str, ...] = ()
    """With `toolchain`, what the file says to replay it with."""
    repeat: int = 1
    """How often to run it on hardware."""
    notes: tuple[str, ...] = ()
    """What was assumed or ignored in reading it."""
    unordered: Mapping[str, int] = field(default_factory=dict)
    """Buffers that are rows of so many elements, whose order within a row is free."""
    advice: str = ""
    """The flags that replace what was guessed, for when the case turns out undefined or stores nothing."""
    source: Source | None = None
    """The file that it was read from. Without one, the compiler gets the kernel printed afresh."""
    planning_seconds: float = 0.0
    """How much of its time limit went on choosing its inputs."""
    chosen: Chosen = field(default_factory=Chosen)

    def __post_init__(self) -> None:
        if self.source and self.source.kernel is not self.kernel:
            object.__setattr__(self, "source", None)

    @property
    def target(self) -> str:
        return self.kernel.attributes.get("target-cpu") or ""

    @property
    def build(self) -> Build | None:
        return self.source.build if self.source else None

    @property
    def instructions(self) -> int:
        """Of the kernel. Without a model, they are the lines of its body that are no label."""
        if not (self.source and self.source.obstacle):
            return sum(1 for _ in self.kernel.instructions)
        start, end, _ = self.source.source_map.definitions[self.source.symbol].span
        lines = without_comments(self.source.text[start:end]).split("\n")[1:-1]
        return sum(bool(line.strip()) and not line.rstrip().endswith(":") for line in lines)

    @property
    def element_types(self) -> dict[str, Type]:
        return element_types(self.kernel, {a.name: a.pointee for a in self.launch.arguments if a.pointee})

    @property
    def unordered_rows(self) -> dict[str, Rows]:
        return {name: Rows(self.element_types[name].size, length) for name, length in self.unordered.items()}

    @property
    def inputs_tried(self) -> int:
        """Work-items that cannot tell themselves apart all try the same input."""
        return self.launch.runs * prod(
            size
            for unit, shape in (("workitem", self.launch.block), ("workgroup", self.launch.grid))
            for axis, size in zip(AXES, shape, strict=True)
            if size > 1 and self.kernel.calls(f"llvm.amdgcn.{unit}.id.{axis}")
        )


def _spelled(name: str) -> str:
    return print_name(name).replace(";", "\\3B").replace(">", "\\3E")


def print_case(case: Case, target: Target, title: str = "") -> str:
    """The self-contained file of a case that has a single run."""
    launch, types = case.launch, case.element_types
    assert launch.runs == 1
    lines = [" ".join(title.split())] if title else []
    if case.toolchain:
        lines.append(f"RUN-TOOLCHAIN: {case.toolchain}")
    if case.levels:
        lines.append(f"RUN-LEVELS: {','.join(case.levels)}")
    if case.repeat > 1:
        lines.append(f"RUN-REPEAT: {case.repeat}")
    source = case.source if case.source and case.source.suits(target) else None
    text = source.printed_for(target) if source else print_module(case.kernel, target)
    if source and len(source.source_map.definitions) > 1:
        lines.append(f"RUN-FUNCTION: {_spelled(source.symbol)}")
    if source and source.obstacle:
        return "".join(f"; {line}\n" for line in lines) + text
    lines.append(f"RUN-LAUNCH: {spell_shape(launch.grid)} {spell_shape(launch.block)}")
    if launch.lds_bytes:
        lines.append(f"RUN-LDS: {launch.lds_bytes}")
    lines += [
        f"RUN-POINTERS: {_spelled(a.name)} -> {_spelled(a.pointee)}" for a in launch.arguments if a.pointee
    ]
    lines += [f"RUN-UNORDERED: {_spelled(name)} = {count}" for name, count in case.unordered.items()]
    written = {param.name: param.written for param in case.kernel.params if param.written and source}
    for argument in launch.arguments:
        scalar = types[argument.name]
        if argument.is_buffer and (argument.data.shape[1] % scalar.size or scalar.width % 8):
            scalar = I8
        words = write_values(from_bytes(argument.data[0], scalar), scalar)
        rows = textwrap.wrap(f"{f'{scalar} ' if argument.is_buffer else ''}{', '.join(words)}", 96)
        lines += [f"RUN-ARG: {_spelled(written.get(argument.name, argument.name))} = {row}" for row in rows]
    return "".join(f"; {line}\n" for line in lines) + text
