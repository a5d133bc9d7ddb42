"""A case is a kernel and its inputs. Its file is IR, with the inputs in `; RUN-...:` comments."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from fuzzer import limits
from fuzzer.errors import InputError
from fuzzer.ir.data import element_types, from_bytes, write_values
from fuzzer.ir.literals import read_integer
from fuzzer.ir.model import Function
from fuzzer.ir.parse_values import local_name
from fuzzer.ir.printer import print_module, print_name
from fuzzer.ir.types import I8, Type
from fuzzer.launch import Launch
from fuzzer.targets import Target


class Rows(NamedTuple):
    element_size: int
    length: int

    @property
    def size(self) -> int:
        return self.element_size * self.length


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

    @property
    def target(self) -> str:
        return self.kernel.attributes.get("target-cpu") or ""

    @property
    def element_types(self) -> dict[str, Type]:
        return element_types(self.kernel, {a.name: a.pointee for a in self.launch.arguments if a.pointee})

    @property
    def unordered_rows(self) -> dict[str, Rows]:
        return {name: Rows(self.element_types[name].size, length) for name, length in self.unordered.items()}

    @property
    def inputs_tried(self) -> int:
        """Work-items that cannot tell themselves apart all try the same input."""
        lanes = self.launch.lanes if self.kernel.calls("llvm.amdgcn.workitem.id.x") else 1
        groups = self.launch.groups if self.kernel.calls("llvm.amdgcn.workgroup.id.x") else 1
        return self.launch.runs * groups * lanes


class Listed(NamedTuple):
    """A list of values that has not been read yet, because its type depends on the kernel."""

    text: str
    source: str
    """Where it was written, for an error message."""


@dataclass
class Directives:
    inputs: Listed | None = None
    arguments: dict[str, Listed] = field(default_factory=dict)
    grid: tuple[int, int] | None = None
    repeat: int = 1
    toolchain: str = ""
    levels: tuple[str, ...] = ()
    pointers: dict[str, str] = field(default_factory=dict)
    """For each table of pointers, the buffer that they point into."""
    lds_bytes: int | None = None
    unordered: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


_DIRECTIVE = re.compile(
    r"^[ \t]*;+[ \t]*(RUN[-_][A-Z][-_A-Z]*|RUN INPUTS(?=:)|RUN(?=:))([ \t]*:)?(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_MORE_VALUES = re.compile(r"(?:[\s,;]*+[-+]?[0-9][-+*.0-9a-fA-FxX]*+)++[\s,;\]]*")
_IGNORED = ("RUN", "RUN-LLVM-BUILD", "RUN-COMBINED")
_KNOWN = (
    *("RUN-INPUTS", "RUN-ARG", "RUN-POINTERS", "RUN-LAUNCH", "RUN-LDS", "RUN-UNORDERED"),
    *("RUN-REPEAT", "RUN-TOOLCHAIN", "RUN-LEVELS"),
)


def read_directives(text: str) -> Directives:
    found, seen = Directives(), set()
    pieces: dict[str, list[Listed]] = {}
    number, counted = 1, 0
    for match in _DIRECTIVE.finditer(text):
        number, counted = number + text.count("\n", counted, match.start()), match.start()
        name = re.sub("[_ ]", "-", match[1].upper())
        value, _, comment = (part.strip() for part in match[3].partition(";"))
        if not match[1].isupper() and not (match[2] and name in _KNOWN + _IGNORED):
            continue  # prose, such as "run-time: ..."
        if name in _IGNORED:
            found.notes += [f"{name}: lines are ignored"] * (name not in seen)
        elif name not in _KNOWN:
            raise InputError(f"unknown directive {name[:40]}; the directives are {', '.join(_KNOWN)}", number)
        elif not match[2] or not value:
            raise InputError(f"{name} needs a colon and a value", number)
        elif _MORE_VALUES.fullmatch(comment):
            raise InputError(f"{name}: `;` starts a comment; put commas between values", number)
        elif name == "RUN-ARG":
            key, listed = read_assignment(value, f"line {number}: RUN-ARG")
            pieces.setdefault(key, []).append(listed)
        elif name == "RUN-POINTERS":
            _add_table(found.pointers, value, number)
        elif name == "RUN-UNORDERED":
            _add_unordered(found.unordered, value, number)
        elif name in seen:
            raise InputError(f"{name} is given twice", number)
        else:
            _set(found, name, value, number)
        seen.add(name)
    for key, parts in pieces.items():
        found.arguments[key] = Listed(" ".join(part.text for part in parts), parts[0].source)
    return found


def read_assignment(text: str, source: str) -> tuple[str, Listed]:
    name, equals, values = text.rpartition("=")
    if not equals or not name.strip():
        raise InputError(f"{source}: expected NAME=VALUES, found {text[:40]!r}")
    return _argument_name(name), Listed(values, f"{source} {local_name(name.strip().removeprefix('%'), 0)}")


def _argument_name(text: str) -> str:
    name = local_name(text.strip().removeprefix("%"), 0)
    return f"_{name}" if name.isdigit() else name


def _add_table(pointers: dict[str, str], text: str, line: int) -> None:
    table, _, buffer = (part.strip() for part in text.partition("->"))
    if not table or not buffer:
        raise InputError(f"RUN-POINTERS: expected TABLE -> BUFFER, found {text[:40]!r}", line)
    if _argument_name(table) in pointers:
        raise InputError(f"RUN-POINTERS is given twice for {table[:40]}", line)
    pointers[_argument_name(table)] = _argument_name(buffer)


def _add_unordered(unordered: dict[str, int], text: str, line: int) -> None:
    name, listed = read_assignment(text, f"line {line}: RUN-UNORDERED")
    count = 0 if "-" in listed.text else read_integer(listed.text.strip(), 63)
    if not count:
        raise InputError("RUN-UNORDERED takes a buffer and the number of elements in a row: out = 8", line)
    if name in unordered:
        raise InputError(f"RUN-UNORDERED is given twice for {name[:40]}", line)
    unordered[name] = count


def _set(found: Directives, name: str, value: str, line: int) -> None:
    words = value.replace(",", " ").split()
    numbers = [read_integer(word, 63) or 0 for word in words if not word.startswith("-")]
    if name == "RUN-INPUTS":
        found.inputs = Listed(value, f"line {line}: RUN-INPUTS")
    elif name == "RUN-TOOLCHAIN":
        found.toolchain = value
    elif name == "RUN-LEVELS":
        found.levels = tuple(words)
    elif name == "RUN-LDS":
        size = None if "-" in value else read_integer(value, 63)
        if size is None or size > limits.LDS_BYTES:
            raise InputError(f"RUN-LDS takes a number of bytes, up to {limits.LDS_BYTES:,}", line)
        found.lds_bytes = size
    elif name == "RUN-REPEAT":
        if len(words) != 1 or not numbers or not 0 < numbers[0] <= limits.REPEATS:
            raise InputError(f"RUN-REPEAT takes one number, from 1 to {limits.REPEATS:,}", line)
        found.repeat = numbers[0]
    else:
        if len(words) != 2 or len(numbers) != 2 or not all(numbers):
            raise InputError("RUN-LAUNCH takes two positive numbers: workgroups and lanes", line)
        if numbers[1] > limits.WORKGROUP_LANES or numbers[0] * numbers[1] > limits.LAUNCH_LANES:
            raise InputError(
                f"a launch has at most {limits.WORKGROUP_LANES:,} lanes a workgroup "
                f"and {limits.LAUNCH_LANES:,} in all",
                line,
            )
        found.grid = numbers[0], numbers[1]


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
    lines.append(f"RUN-LAUNCH: {launch.groups} {launch.lanes}")
    if launch.lds_bytes:
        lines.append(f"RUN-LDS: {launch.lds_bytes}")
    lines += [
        f"RUN-POINTERS: {_spelled(a.name)} -> {_spelled(a.pointee)}" for a in launch.arguments if a.pointee
    ]
    lines += [f"RUN-UNORDERED: {_spelled(name)} = {count}" for name, count in case.unordered.items()]
    for argument in launch.arguments:
        scalar = types[argument.name]
        if argument.is_buffer and (argument.data.shape[1] % scalar.size or scalar.width % 8):
            scalar = I8
        words = write_values(from_bytes(argument.data[0], scalar), scalar)
        rows = textwrap.wrap(f"{f'{scalar} ' * argument.is_buffer}{', '.join(words)}", 96)
        lines += [f"RUN-ARG: {_spelled(argument.name)} = {row}" for row in rows]
    return "".join(f"; {line}\n" for line in lines) + print_module(case.kernel, target)
