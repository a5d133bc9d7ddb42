"""The built kernels in a cache, a folder or a file, with what tells one of a name from another."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fuzzer.builds import Build
from fuzzer.errors import InputError, Unsupported
from fuzzer.loading.built import chosen_in, read_build
from fuzzer.loading.load import symbols_named
from fuzzer.loading.triton_cache import CacheEntry, Declared, is_entry, read_text

_SYMBOL = re.compile(r"(?m)^\s*(?:\.amdhsa_kernel|\.visible \.entry)\s+([^\s(]+)")
_CONSTANT = re.compile(r"arith\.constant (?:dense<)?([^\s>]+)|(make_range \{[^}]*\})")
_OPERATION = re.compile(r"\b(?:tt|arith|math|scf|cf)\.[a-z_0-9]+")
_NO_OPTIONS = ("hash", "extern_libs", "triton_version", "shared")


@dataclass(frozen=True, eq=False)
class BuiltKernel:
    name: str
    path: Path
    """Of its IR, or else of its code."""
    processor: str = ""
    trouble: str = ""
    """Why it cannot be run."""
    parameters: tuple[Declared, ...] = ()
    constants: frozenset[str] = frozenset()
    """Triton folds a `constexpr` away, so it shows only among the numbers and ranges of the kernel's body."""
    operations: Counter[str] = field(default_factory=Counter)
    options: dict[str, Any] = field(default_factory=dict)
    checksum: int = 0
    """Of its code."""

    @property
    def entry(self) -> CacheEntry | None:
        return CacheEntry.beside(self.path) if is_entry(self.path) else None

    @property
    def build(self) -> Build:
        return read_build(self.path, self.entry)


def kernels_in(path: Path, function: str, target: str, on_notice: Callable[[str], None]) -> list[BuiltKernel]:
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder")
    files = chosen_in(path, function, target, on_notice) if path.is_dir() else [path]
    kernels = [kernel for file in files for kernel in _read(file)]
    if function:
        wanted = symbols_named([each.name for each in kernels], function)
        kernels = [each for each in kernels if each.name in wanted]
    if not kernels:
        which = f"kernel {function!r}" if function else "kernel"
        raise InputError(
            f"{path} holds no {which}{f' for {target}' if target else ''}, as .amdgcn, .s or .hsaco"
        )
    return kernels


def _read(path: Path) -> Iterator[BuiltKernel]:
    entry = None
    try:
        entry = CacheEntry.beside(path) if is_entry(path) else None
        build, body = read_build(path, entry), _body(path) if entry else ""
    except (InputError, Unsupported) as error:
        yield BuiltKernel(path.stem, path, trouble=str(error), parameters=entry.parameters if entry else ())
        return
    facts = entry.metadata.as_json() if entry and entry.metadata else {}
    if not (names := _SYMBOL.findall(build.assembly)) and build.assembly:
        yield BuiltKernel(path.stem, path, build.processor, f"{build.path.name} holds no whole kernel")
        return
    for name in names or [facts.get("name") or path.stem]:
        yield BuiltKernel(
            name,
            path,
            build.processor,
            parameters=entry.parameters if entry else (),
            constants=frozenset(map("".join, _CONSTANT.findall(body))),
            operations=Counter(_OPERATION.findall(body)),
            options={key: value for key, value in facts.items() if key not in _NO_OPTIONS},
            checksum=zlib.crc32(build.assembly.encode(errors="replace") or build.code_object or b""),
        )


def _body(path: Path) -> str:
    """As near to what the author wrote as the entry has, since optimisers differ between releases."""
    return next(
        (read_text(each) for each in map(path.with_suffix, (".source", ".ttir")) if each.is_file()), ""
    )
