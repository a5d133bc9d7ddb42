"""A launch to its file, which `fuzzer.loading.launch_record` reads."""

from __future__ import annotations

import base64
import math
import operator
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .journal import Journal, write_json
from .tensors import View, is_capturing

BUFFER_BYTES = 8 << 20
LAUNCH_BYTES = 32 << 20
"""With `BUFFER_BYTES`, the most that is saved of contents."""
SPARE_DISK_BYTES = 1 << 30
"""Contents never take the last of the disk, which the program needs for its cache."""
_journal = Journal()


@contextmanager
def guarded(what: str) -> Iterator[None]:
    """Nothing that goes wrong in recording may reach the program."""
    try:
        yield
    except Exception as error:
        _warn(what, error)


def _warn(what: str, error: Exception) -> None:
    kind = type(error).__name__
    _journal.warn(kind, f"cannot record {what}: {kind}: {error}; the program goes on")


def save_launch(
    entry: Path, grid: Sequence[Any], signature: Sequence[tuple[Any, Any]], values: Sequence[Any]
) -> None:
    """`entry` is any file of the kernel in the cache. `signature` has a name and a type for each value."""
    path, is_saved = entry.absolute().with_suffix(".launch.json"), False
    if not _journal.is_first(str(path)):
        return
    with guarded(entry.stem):
        if len(signature) != len(values):
            raise TypeError(f"it takes {len(signature)} arguments, and was given {len(values)}")
        passed = [leaf for (name, type), value in zip(signature, values) for leaf in _flat(name, type, value)]
        arguments = _described(passed, path.parent)
        write_json(path, {"format": 1, "grid": list(map(operator.index, grid)), "arguments": arguments})
        is_saved = True
    _journal.report(path, entry.stem, is_saved)


def _flat(name: object, type: Any, value: Any) -> Iterator[tuple[str, str, Any]]:
    """As the compiled kernel takes them: no constants, and tuples and descriptors in their parts."""
    if isinstance(type, str) and type.startswith("tensordesc"):
        from triton.backends.driver import decompose_descriptor, expand_signature

        type, value = tuple(expand_signature([type], None, "")), decompose_descriptor(value)
    if isinstance(type, tuple):
        for at, part in enumerate(type):
            yield from _flat(f"{name}.{at}", part, value[at])
    elif type != "constexpr":
        yield str(name), type, value


def _described(passed: Sequence[tuple[str, str, Any]], folder: Path) -> list[dict[str, Any]]:
    arguments: list[dict[str, Any]] = []
    views: list[tuple[dict[str, Any], View]] = []
    for name, type, value in passed:
        argument: dict[str, Any] = {"name": name, "type": type}
        arguments.append(argument)
        if not type.startswith("*"):
            argument["value"] = _number(type, value)
        elif view := View.of(value):
            argument.update(length=view.length, element_size=view.element_size)
            if type == "*":
                argument["type"] += str(value.dtype).rpartition(".")[2]
            if shared := [other["name"] for other, earlier in views if view.overlaps(earlier)]:
                argument["shares"] = shared[0]
            views.append((argument, view))
        elif value is not None:
            _journal.warn("pointer", f"{name} is no tensor, so the length of its buffer is not recorded")
    if _journal.wants_contents:
        _add_contents(views, folder)
    return arguments


def _number(type: str, value: Any) -> int | float | str:
    if not type.startswith(("f", "bf")):
        return int(operator.index(value))
    number = float(value)
    return number if math.isfinite(number) else str(number)  # JSON has no word for the others


def _add_contents(views: Sequence[tuple[dict[str, Any], View]], folder: Path) -> None:
    if any(is_capturing(view.tensor) for _, view in views):
        _journal.warn("capture", "contents cannot be read while a graph is captured, and are left out")
        return
    if shutil.disk_usage(folder).free < SPARE_DISK_BYTES:
        _journal.warn("disk", f"the disk of {folder.parent} is nearly full, so contents are left out")
        return
    room = LAUNCH_BYTES
    # The short ones first: they hold the indices and lengths, and leave their share to the rest.
    for done, (argument, view) in enumerate(sorted(views, key=lambda each: each[1].size)):
        with guarded(f"the contents of {argument['name']}"):
            if data := view.start(min(BUFFER_BYTES, room // (len(views) - done))):
                argument["contents"] = base64.b64encode(data).decode()
                room -= len(data)
