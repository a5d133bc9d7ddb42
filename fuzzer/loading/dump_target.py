"""Which GPU a dump was built for, by the files that its front end left beside it."""

import json
import re
from contextlib import suppress
from pathlib import Path

_ASSEMBLY = (".amdgcn", ".s", ".ptx")
_TARGET_LINE = re.compile(r'^\s*(?:\.amdgcn_target\s+"[^"]*-(gfx\w+)|\.target\s+(sm_\d+))', re.MULTILINE)
_MOST_BYTES = 1 << 16
"""Of a neighbour. Assembly names its target in its first lines."""


def built_for(path: Path) -> tuple[str, list[str]]:
    """The processor, or nothing; and notes on where it was read, or why it could not be."""
    notes, record = [], path.with_suffix(".json") if path.name else path
    if record != path and record.is_file():
        try:
            if processor := _in_triton_record(json.loads(_start_of(record))):
                return processor, [f"{record.name} says that it was built for {processor}"]
        except (OSError, ValueError, RecursionError) as error:
            notes.append(f"{record.name} may name its GPU, but cannot be read: {error}")
    for assembly in filter(Path.is_file, map(record.with_suffix, _ASSEMBLY if path.name else ())):
        with suppress(OSError):
            if processor := processor_in(_start_of(assembly).decode(errors="replace")):
                return processor, [*notes, f"{assembly.name} says that it was built for {processor}"]
    return "", notes


def processor_in(assembly: str) -> str:
    found = _TARGET_LINE.search(assembly, 0, _MOST_BYTES)
    return found[1] or found[2] if found else ""


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MOST_BYTES)


def _in_triton_record(record: object) -> str:
    """`arch` is `gfx942` or `sm90`, and in `target` it is `gfx942` or 90."""
    for holder in (record, record.get("target")) if isinstance(record, dict) else ():
        arch = str(holder.get("arch")) if isinstance(holder, dict) else ""
        if found := re.fullmatch(r"(gfx\w+)(?::.*)?|(?:sm_?)?([0-9]+)a?", arch):
            return found[1] or f"sm_{found[2]}"
    return ""
