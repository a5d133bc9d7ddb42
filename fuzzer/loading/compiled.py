"""The object that `triton.compile` or a launch returns, as an entry of a cache. Triton is not imported."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol, runtime_checkable

from fuzzer.errors import InputError


@runtime_checkable
class CompiledKernel(Protocol):
    @property
    def asm(self) -> Mapping[str, str | bytes]:
        """Each stage, by the suffix of its file."""

    @property
    def metadata(self) -> Any: ...


@contextmanager
def as_file(kernel: CompiledKernel) -> Iterator[Path]:
    """Its IR in Triton's cache, unless that has been cleared or differs. Then it is written out anew."""
    stages = {suffix: each.encode() if isinstance(each, str) else each for suffix, each in kernel.asm.items()}
    if "llir" not in stages:
        raise InputError(f"the compiled kernel has no asm['llir'], only {', '.join(stages) or 'nothing'}")
    cached = {Path(each).suffix[1:]: Path(each) for each in getattr(kernel, "metadata_group", {}).values()}
    if "llir" in cached and all(_holds(path, stages.get(suffix)) for suffix, path in cached.items()):
        yield cached["llir"]
        return
    metadata = _plain(kernel.metadata)
    name = re.sub(r"\W", "_", str(metadata.get("name", "kernel")))[:150]
    stages["json"] = json.dumps(metadata, default=_plain).encode()
    if "llir" in cached and (record := cached["llir"].with_suffix(".launch.json")).is_file():
        stages["launch.json"] = record.read_bytes()
    with TemporaryDirectory(prefix="nanfuzz-") as folder:
        for suffix, data in stages.items():
            Path(folder, f"{name}.{suffix}").write_bytes(data)
        yield Path(folder, f"{name}.llir")


def _holds(path: Path, data: bytes | None) -> bool:
    return path.is_file() and (data is None or path.read_bytes() == data)


def _plain(value: Any) -> Any:
    """Triton's metadata is a named tuple, and its target a dataclass."""
    if isinstance(value, Mapping):
        return dict(value)
    return value._asdict() if hasattr(value, "_asdict") else getattr(value, "__dict__", str(value))
