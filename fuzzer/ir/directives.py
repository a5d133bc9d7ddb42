"""The `; RUN-...:` comments of a case file. Flags that do the same are read by the same functions."""

import re
from dataclasses import dataclass, field
from math import prod
from typing import Any, NamedTuple

from numpy.typing import NDArray

from fuzzer import limits
from fuzzer.errors import InputError
from fuzzer.ir.comments import IGNORED, find_directives
from fuzzer.ir.literals import read_integer
from fuzzer.ir.parse_values import local_name
from fuzzer.launch import Shape


class Listed(NamedTuple):
    """A list of values that has not been read yet, because its type depends on the kernel."""

    text: str
    source: str
    """Where it was written, for an error message."""
    array: NDArray[Any] | None = None
    """The values of a file that the text named. What is left of the text is then a type, if anything."""


@dataclass
class Directives:
    inputs: Listed | None = None
    arguments: dict[str, Listed] = field(default_factory=dict)
    function: str = ""
    grid: Shape | None = None
    block: Shape | None = None
    repeat: int = 1
    toolchain: str = ""
    levels: tuple[str, ...] = ()
    pointers: dict[str, str] = field(default_factory=dict)
    """For each table of pointers, the buffer that they point into."""
    sizes: dict[str, int] = field(default_factory=dict)
    """Of buffers, in elements."""
    lds_bytes: int | None = None
    unordered: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def read_directives(text: str) -> Directives:
    found, seen = Directives(), set()
    pieces: dict[str, list[Listed]] = {}
    for number, name, value in find_directives(text):
        source = f"line {number}: {name}"
        if name in IGNORED:
            if name not in seen:
                found.notes.append(f"{name}: lines are ignored")
        elif not value:
            raise InputError(f"{name} needs a colon and a value", number)
        elif name == "RUN-ARG":
            key, listed = read_assignment(value, source)
            pieces.setdefault(key, []).append(listed)
        elif name == "RUN-POINTERS":
            _add(found.pointers, *read_table(value, source), source)
        elif name == "RUN-SIZE":
            _add(found.sizes, *read_count(value, source), source)
        elif name == "RUN-UNORDERED":
            _add(found.unordered, *read_count(value, source), source)
        elif name in seen:
            raise InputError(f"{name} is given twice", number)
        else:
            _set(found, name, value, source)
        seen.add(name)
    if "RUN-LAUNCH" in seen and seen & {"RUN-GRID", "RUN-BLOCK"}:
        raise InputError("RUN-LAUNCH already says what RUN-GRID and RUN-BLOCK do")
    for key, parts in pieces.items():
        found.arguments[key] = Listed(" ".join(part.text for part in parts), parts[0].source)
    return found


def read_assignment(text: str, source: str) -> tuple[str, Listed]:
    # A quoted name may hold `=`, and so may a path.
    match = re.fullmatch(r'(\s*%?"[^"]*"\s*|[^=]*)=(.*)', text, re.DOTALL)
    if not match or not match[1].strip():
        raise InputError(f"{source}: expected NAME=VALUES, found {text[:40]!r}")
    name = local_name(match[1].strip().removeprefix("%"), 0)
    return _argument_name(match[1]), Listed(match[2], f"{source} {name}")


def _argument_name(text: str) -> str:
    name = local_name(text.strip().removeprefix("%"), 0)
    return f"_{name}" if name.isdigit() else name


def read_table(text: str, source: str) -> tuple[str, str]:
    """`TABLE -> BUFFER`, or with `=`, which needs no quotes in a shell."""
    table, _, buffer = (part.strip() for part in text.partition("->" if "->" in text else "="))
    if not table or not buffer:
        raise InputError(f"{source}: expected TABLE -> BUFFER or TABLE=BUFFER, found {text[:40]!r}")
    return _argument_name(table), _argument_name(buffer)


def read_count(text: str, source: str) -> tuple[str, int]:
    name, listed = read_assignment(text, source)
    if not (count := _natural(listed.text)):
        raise InputError(f"{source} takes a buffer and a number of elements: out=8")
    return name, count


def read_lds(text: str, source: str) -> int:
    size = _natural(text)
    if size is None or size > limits.LDS_BYTES:
        raise InputError(f"{source} takes a number of bytes, up to {limits.LDS_BYTES:,}")
    return size


def read_shape(text: str, source: str) -> Shape:
    """`256`, `16x16`, `16,16` or `(16, 16, 1)`."""
    sizes = [_natural(word) or 0 for word in re.split(r"(?<!\b0)x|,", text.strip("()[] ").removesuffix(","))]
    if len(sizes) > 3 or not all(sizes):
        raise InputError(f"{source} takes one to three positive sizes, such as 256 or 16x16")
    x, y, z, *_ = *sizes, 1, 1
    return x, y, z


def check_shapes(grid: Shape | None, block: Shape | None, source: str) -> None:
    groups, lanes = prod(grid or ()), prod(block or ())
    if lanes > limits.WORKGROUP_LANES or groups * lanes > limits.LAUNCH_LANES:
        raise InputError(
            f"{source}: a launch has at most {limits.WORKGROUP_LANES:,} lanes a workgroup "
            f"and {limits.LAUNCH_LANES:,} in all"
        )


def _natural(text: str) -> int | None:
    return None if "-" in text else read_integer(text.strip(), 63)


def _add(found: dict[str, Any], name: str, value: object, source: str) -> None:
    if name in found:
        raise InputError(f"{source} is given twice for {name[:40]}")
    found[name] = value


def _set(found: Directives, name: str, value: str, source: str) -> None:
    words = value.replace(",", " ").split()
    match name:
        case "RUN-INPUTS":
            found.inputs = Listed(value, source)
        case "RUN-FUNCTION":
            found.function = value
        case "RUN-TOOLCHAIN":
            found.toolchain = value
        case "RUN-LEVELS":
            found.levels = tuple(words)
        case "RUN-LDS":
            found.lds_bytes = read_lds(value, source)
        case "RUN-REPEAT":
            found.repeat = _natural(value) or 0
            if not 0 < found.repeat <= limits.REPEATS:
                raise InputError(f"{source} takes one number, from 1 to {limits.REPEATS:,}")
        case "RUN-GRID":
            found.grid = read_shape(value, source)
        case "RUN-BLOCK":
            found.block = read_shape(value, source)
        case _:
            if len(words) != 2:
                raise InputError(f"{source} takes two positive numbers or shapes: workgroups and lanes")
            found.grid, found.block = (read_shape(word, source) for word in words)
    check_shapes(found.grid, found.block, source)
