"""Machine code that somebody else compiled."""

from dataclasses import dataclass, field
from pathlib import Path

SHIPPED = "shipped"
"""The toolchain, and its one level, that compiles nothing and runs a `Build`."""


@dataclass(frozen=True, eq=False)
class Build:
    """The code that lies beside a file of IR, or in an entry of Triton's cache."""

    path: Path
    assembly: str = field(repr=False)
    """AMDGPU's, or PTX. Empty if there is only a code object."""
    code_object: bytes | None = field(repr=False)
    processor: str
    producer: str
    """Such as `Triton 3.9.0`."""
    fuses: bool
    """Whether the code generator was free to fuse any product into a sum, whatever the IR's flags say."""
