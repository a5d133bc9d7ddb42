"""Files of test vectors: what a GPU computed in one lane, for a few instructions each."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    StrictInt,
    ValidationError,
    model_validator,
)

from fuzzer import limits
from fuzzer.errors import InputError
from fuzzer.files import write_output

_HEXADECIMAL = re.compile(r"0[xX][0-9a-fA-F]{1,16}")
_REGISTER = re.compile(r"(?P<single>[vsa]\d{1,3}|m0|scc|\w{3,4}_(?:lo|hi))|[vsa]\[\d{1,3}:\d{1,3}\]|vcc|exec")
# Each field of MODE, with its first bit and its width.
_MODE_FIELDS = {
    "round_32": (0, 2),
    "round_16_64": (2, 2),
    "denorm_32": (4, 2),
    "denorm_16_64": (6, 2),
    "dx10_clamp": (8, 1),
    "ieee": (9, 1),
}


def _from_hexadecimal(text: object) -> int:
    if not (isinstance(text, str) and _HEXADECIMAL.fullmatch(text)):
        raise ValueError('must be at most 64 bits, as a string such as "0x7fc00000"')
    return int(text, 16)


def _fitting(registers: Mapping[str, int]) -> Mapping[str, int]:
    for name, bits in registers.items():
        if not (match := _REGISTER.fullmatch(name)):
            raise ValueError(f"{name[:40]!r} is not a register")
        if match["single"] and bits >> 32:
            raise ValueError(f"`{name}` must be at most 32 bits")
    return registers


def _with_fields(mode: int) -> dict[str, object]:
    """The fields are for people. Only `raw` is read back."""
    fields = {name: mode >> bit & (1 << width) - 1 for name, (bit, width) in _MODE_FIELDS.items()}
    return {"raw": hex(mode), **fields}


_Hex = Annotated[int, BeforeValidator(_from_hexadecimal), PlainSerializer("{:#010x}".format, str)]
_Registers = Annotated[Mapping[str, _Hex], AfterValidator(_fitting)]


class HardwareVector(BaseModel):
    """Some instructions, their inputs, and what they left in lane 0 of a GPU's wave."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    family: str = ""
    target: str
    instruction: str
    mode: Annotated[_Hex, PlainSerializer(_with_fields)] = Field(
        validation_alias=AliasPath("mode", "raw"), lt=1 << 32
    )
    inputs: _Registers
    outputs: _Registers
    output_mask: _Hex = (1 << 64) - 1
    pointer: str = Field("", pattern=r"^(s\[\d{1,3}:\d{1,3}\])?$")
    """The registers that hold the address of 32 bytes of global memory."""
    ulps: StrictInt = 0
    """The documented error of an approximation, within which the emulator need not give the same bits."""
    evidence: str = ""
    source: str = ""
    rule: str = ""
    """The emulator's rule that it probes."""

    @model_validator(mode="after")
    def _compares_something(self) -> Self:
        if not (self.instruction.strip() and self.outputs and self.output_mask):
            raise ValueError("it has no instruction, or no output to compare")
        return self


class VectorFile(BaseModel):
    """What `fuzz doctor` saves, and reads with `--vectors`."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    about: Any = None
    vectors: list[HardwareVector] = Field(min_length=1, fail_fast=True)

    @classmethod
    def read(cls, path: Path) -> Self:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise InputError(f"{path} is larger than {limits.FILE_BYTES >> 20} MiB")
        try:
            return cls.model_validate(json.loads(data))
        except ValidationError as error:
            raise InputError(f"{path}{_first_fault(error)}") from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path} is not JSON: {error}") from None

    def write(self, path: Path) -> None:
        """One vector to a line, so that two captures can be compared with `diff`."""
        rows = ",\n".join(json.dumps(each.model_dump(exclude_defaults=True)) for each in self.vectors)
        write_output(path, f'{{"about": {json.dumps(self.about, indent=1)},\n"vectors": [\n{rows}\n]}}\n')


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    match fault["loc"]:
        case ("vectors", int(index), *field):
            where = f"{'.'.join(map(str, field))[:60]!r}: " if field else ""
            return f": vector {index + 1}: {where}{fault['msg'].removeprefix('Value error, ')}"
    return " holds no vectors: it must be an object with a list called `vectors`"
