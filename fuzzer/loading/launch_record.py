"""`NAME.launch.json`, which `fuzz record` leaves beside an entry of Triton's cache."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Base64Bytes, Field, StrictFloat, StrictInt, model_validator

from fuzzer.records import Count, Damaged, Record, StoredFile

_Groups = Annotated[int, Field(gt=0, lt=1 << 32)]


class RecordedArgument(Record):
    name: str
    type: str
    """As Triton spells it. A buffer's starts with `*`."""
    value: StrictInt | StrictFloat | Literal["nan", "inf", "-inf"] | None = None
    length: Count | None = None
    """Elements from the pointer to the end of its tensor, if it came from one."""
    element_size: int = Field(default=1, gt=0, le=16)
    shares: str = ""
    """An earlier parameter whose memory overlaps this one's."""
    contents: Base64Bytes = b""
    """Before the launch. Those of a long buffer are its start."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not self.is_buffer and self.value is None:
            raise ValueError(f"{self.name} has no value")
        if len(self.contents) % self.element_size or len(self.contents) > self.size:
            raise ValueError(f"the contents of {self.name} do not fit its length")
        return self

    @property
    def is_buffer(self) -> bool:
        return self.type.startswith("*")

    @property
    def size(self) -> int:
        """In bytes; 0 if it is not known."""
        return (self.length or 0) * self.element_size


class LaunchRecord(StoredFile):
    what = "a launch as `fuzz record` saves it"

    grid: tuple[_Groups, _Groups, _Groups]
    arguments: list[RecordedArgument]
    """In the order of the compiled kernel's parameters."""

    @classmethod
    def beside(cls, path: Path) -> Self | None:
        record = path.with_suffix(".launch.json") if path.name else path
        return cls.read(record) if record.is_file() else None

    @classmethod
    def damaged(cls, path: Path, why: str) -> Damaged:
        return super().damaged(path, f"{why}; record it again, or delete it")
