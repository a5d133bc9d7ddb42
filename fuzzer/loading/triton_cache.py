"""What an entry of Triton's cache says of its kernel, beyond the LLVM IR."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import Field

from fuzzer import limits
from fuzzer.errors import InputError
from fuzzer.floats import SmallFormat, small
from fuzzer.ir.data import SCALARS
from fuzzer.ir.directives import Directives
from fuzzer.ir.model import Function
from fuzzer.ir.types import I8, Type
from fuzzer.records import Record, StoredFile

STAGES = (".ttir", ".source", ".ttgir")
"""Triton's own forms of a kernel. Each names the parameters."""
_SIGNATURE = re.compile(r"tt\.func public @\S+?\((.*)\)(?: attributes \{.*\})? \{")
_PARAMETER = re.compile(r"%([\w.$-]+): (!tt\.ptr<)?([^\s,>]+)")
_ELEMENTS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
_FP8 = {
    "f8E4M3FN": small.E4M3,
    "f8E5M2": small.E5M2,
    "f8E4M3FNUZ": small.E4M3FNUZ,
    "f8E5M2FNUZ": small.E5M2FNUZ,
}


class _GpuTarget(Record):
    backend: str = ""
    arch: str | int = ""
    warp_size: int = Field(default=0, ge=0)


class TritonMetadata(StoredFile):
    """`NAME.json`. Its other fields are the options that the kernel was compiled with."""

    what = "a whole record of Triton's"

    name: str = ""
    target: _GpuTarget = Field(default_factory=_GpuTarget)
    num_warps: int = Field(default=0, ge=0, le=limits.WORKGROUP_LANES)
    warp_size: int = Field(default=0, ge=0, le=64)
    shared: int | None = Field(default=None, ge=0)
    """Bytes of dynamic LDS."""
    enable_fp_fusion: bool = True
    triton_version: str = ""


class Declared(NamedTuple):
    """A parameter, as its author wrote it."""

    name: str
    is_buffer: bool
    type: str
    """Of the value or of the buffer's elements, as Triton spells it."""
    multiple_of: int

    @property
    def scalar(self) -> Type | None:
        """A buffer of booleans, or of floats that LLVM has no type for, is one of bytes."""
        is_byte = self.type.startswith("f8") or (self.is_buffer and self.type == "i1")
        return I8 if is_byte else SCALARS.get(_ELEMENTS.get(self.type, self.type))


def fp8_buffers(kernel: Function, declared: Sequence[Declared]) -> dict[str, SmallFormat]:
    """Of a kernel that `CacheEntry.named` has been through."""
    pairs = zip(kernel.params, declared, strict=False)
    return {
        param.name: _FP8[it.type] for param, it in pairs if param.element and it.is_buffer and it.type in _FP8
    }


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(f"{path.name} is larger than {limits.FILE_BYTES >> 20} MiB")
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"cannot read {path.name}: {error.strerror}") from None


def is_entry(path: Path) -> bool:
    """Whether Triton wrote it."""
    if not path.name:
        return False
    return path.suffix in (".llir", ".amdgcn") or any(path.with_suffix(each).is_file() for each in STAGES)


@dataclass(frozen=True)
class CacheEntry:
    """Any of its files may be missing."""

    metadata: TritonMetadata | None
    parameters: tuple[Declared, ...]
    damage: str = ""
    """Why the metadata cannot be read."""

    @classmethod
    def beside(cls, path: Path) -> Self:
        stages = (read_text(each) for each in map(path.with_suffix, STAGES) if each.is_file())
        parameters = next(filter(None, map(read_signature, stages)), ())
        try:
            record = path.with_suffix(".json")
            return cls(TritonMetadata.read(record) if record.is_file() else None, parameters)
        except InputError as error:
            return cls(None, parameters, str(error))

    @property
    def lanes(self) -> int:
        """Of a workgroup, or 0."""
        facts = self.metadata
        return facts.num_warps * (facts.warp_size or facts.target.warp_size) if facts else 0

    def directed(self, directives: Directives) -> Directives:
        """With the workgroup and the LDS, unless the user has given them."""
        block = (self.lanes, 1, 1) if 0 < self.lanes <= limits.WORKGROUP_LANES else None
        lds = self.metadata.shared if self.metadata and directives.lds_bytes is None else directives.lds_bytes
        return replace(directives, block=directives.block or block, lds_bytes=lds)

    def named(self, kernel: Function) -> Function:
        """With the author's names and types. Triton appends pointers to scratch memory, which have none."""
        own, declared = kernel.params[: len(self.parameters)], self.parameters
        if [each.type.kind == "ptr" for each in own] != [each.is_buffer for each in declared]:
            return kernel  # a tensor descriptor becomes several parameters
        pairs = list(zip(own, declared, strict=True))
        kernel = kernel.renamed({param.name: it.name for param, it in pairs if it.name not in kernel.names})
        typed = (
            replace(now, written=param.name, element=it.scalar, multiple_of=it.multiple_of)
            for now, (param, it) in zip(kernel.params, pairs, strict=False)
        )
        return replace(kernel, params=(*typed, *kernel.params[len(own) :]))


def read_signature(ttir: str) -> tuple[Declared, ...]:
    found = _SIGNATURE.search(ttir)
    parameters = []
    for text in re.split(r", (?=%)", found[1]) if found else ():
        if not (parts := _PARAMETER.match(text)):
            return ()
        divisibility = re.search(r"tt\.divisibility = ([0-9]{1,6})\b", text)
        multiple = max(int(divisibility[1]), 1) if divisibility else 1
        parameters.append(Declared(parts[1], bool(parts[2]), parts[3], multiple))
    return tuple(parameters)
