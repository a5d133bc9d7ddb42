"""Stored JSON files as typed records, with the one reader and the one writer that they share."""

import json
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
)

from fuzzer.errors import InputError
from fuzzer.files import write_atomically

FORMAT = 1
Count = Annotated[int, Field(ge=0, lt=10**30)]
Amount = Annotated[float, Field(ge=0, lt=1e30, allow_inf_nan=False)]


class Damaged(InputError):
    """A stored file cannot be read."""

    def __init__(self, message: str, why: str = "") -> None:
        super().__init__(message)
        self.why = why


class LaterFormat(Damaged):
    """A later version wrote it, so it must not be written over."""


class Record(BaseModel):
    """A JSON object. Fields that it does not know, such as a user's own, are kept."""

    model_config = ConfigDict(extra="allow", defer_build=True, serialize_by_alias=True)

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(cls, value: Any, validate: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        try:
            return validate(value)
        except ValidationError:
            field = cls.model_fields[str(info.field_name)]
            if info.context is None or field.is_required():
                raise
            if value is not None:
                info.context.append(info.field_name)
            return field.get_default(call_default_factory=True)

    def as_json(self) -> dict[str, Any]:
        """The fields that were read or given."""
        return self.model_dump(exclude_unset=True)


class StoredFile(Record):
    """A whole JSON file."""

    what: ClassVar[str]
    """What a message calls it."""
    indent: ClassVar[int | None] = 2
    format: int = FORMAT

    @classmethod
    def read(cls, path: Path, lost: list[str] | None = None) -> Self:
        """With `lost`, a damaged field costs only itself: it gets its default, and is listed there."""
        try:
            fields = json.loads(path.read_text(encoding="utf-8-sig"))
            format = fields.get("format", FORMAT) if isinstance(fields, dict) else FORMAT
            if not isinstance(format, int | float):
                raise ValueError(f"its format is {format!r}, and not a number")
            if format > FORMAT:
                why = "was written by a later version of nanfuzz"
                raise LaterFormat(f"{path} {why}", f"it {why}")
            return cls.model_validate(fields, context=lost)
        except ValidationError as error:
            first = error.errors()[0]
            why = ": ".join((*map(str, first["loc"]), first["msg"]))
        except (OSError, ValueError, TypeError, RecursionError) as error:
            why = str(getattr(error, "strerror", error))
        raise cls.damaged(path, why)

    @classmethod
    def damaged(cls, path: Path, why: str) -> Damaged:
        return Damaged(f"{path} is not {cls.what}: {why}", why)

    def as_json(self) -> dict[str, Any]:
        return {"format": FORMAT} | super().as_json()

    def as_text(self) -> str:
        return json.dumps(self.as_json(), indent=self.indent, default=sorted) + "\n"

    def write(self, path: Path) -> None:
        write_atomically(path, self.as_text())
