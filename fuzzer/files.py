"""Writing text files so that no failure leaves half of one."""

import os
from pathlib import Path

_UNDECODED = "backslashreplace"
"""For the bytes of a file name that is not UTF-8."""


def write_atomically(path: Path, text: str) -> None:
    """After a full disk or a power cut, the file is the old one or the new one."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("w", encoding="utf-8", errors=_UNDECODED) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def is_device(path: Path) -> bool:
    """Whether it is a device or a pipe, or stands for an open file as `/dev/stdout` does."""
    return path.exists() and (not path.is_file() or path.absolute().parent in (Path("/dev"), Path("/dev/fd")))


def write_output(path: Path, text: str) -> None:
    """Writes a file that the user named. A link or a device stays what it is, and is written through."""
    if is_device(path):
        with path.open("a", encoding="utf-8", errors=_UNDECODED) as file:
            file.write(text)
    elif path.exists() and path.stat().st_nlink > 1:
        path.write_text(text, encoding="utf-8", errors=_UNDECODED)
    else:
        write_atomically(path.resolve(), text)


def clear_output(path: Path) -> None:
    """For before the work, so that an earlier run's report cannot stand in for one that fails."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise PermissionError(f"cannot write {path}")
    if is_device(path) or not path.exists():
        return
    if path.stat().st_nlink > 1:
        path.write_bytes(b"")
    else:
        path.resolve().unlink()


def as_operand(path: Path | str) -> str:
    """A path for a command line, where a leading dash would make it an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)
