"""Results captured from hardware, one lane of a few instructions each, and the emulator held against them."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fuzzer import limits
from fuzzer.devices import emulator
from fuzzer.errors import FuzzError, InputError, Unsupported
from fuzzer.targets import TARGETS

_ALL_BITS = (1 << 64) - 1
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


@dataclass(frozen=True)
class Vector:
    target: str
    instruction: str
    mode: int
    inputs: Mapping[str, int]
    outputs: Mapping[str, int]
    output_mask: int = _ALL_BITS
    ulps: int = 0
    """The documented error of an approximation, within which the emulator need not give the same bits."""

    def as_json(self) -> dict[str, Any]:
        fields = {name: self.mode >> bit & (1 << width) - 1 for name, (bit, width) in _MODE_FIELDS.items()}
        return {
            "target": self.target,
            "instruction": self.instruction,
            "mode": {"raw": hex(self.mode), **fields},
            "inputs": _spelled(self.inputs),
            "outputs": _spelled(self.outputs),
            **({"output_mask": f"{self.output_mask:#010x}"} if self.output_mask != _ALL_BITS else {}),
            **({"ulps": self.ulps} if self.ulps else {}),
        }


def _spelled(registers: Mapping[str, int]) -> dict[str, str]:
    return {name: f"{bits:#010x}" for name, bits in registers.items()}


def read_vectors(path: Path) -> list[Vector]:
    with path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path} is larger than {limits.FILE_BYTES >> 20} MiB")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}") from None
    rows = document.get("vectors") if isinstance(document, dict) else None
    if not isinstance(rows, list) or not rows:
        raise InputError(f"{path} holds no vectors: it must be an object with a list called `vectors`")
    vectors = []
    for number, row in enumerate(rows, 1):
        try:
            vectors.append(_vector(row))
        except InputError as error:
            raise InputError(f"{path}: vector {number}: {error}") from None
    return vectors


def _vector(row: object) -> Vector:
    vector = Vector(
        _member(row, "target", str),
        _member(row, "instruction", str),
        _bits("mode", _member(_member(row, "mode", dict), "raw", str), 32),
        _registers(_member(row, "inputs", dict)),
        _registers(_member(row, "outputs", dict)),
        _bits("output_mask", _member(row, "output_mask", str, hex(_ALL_BITS)), 64),
        _member(row, "ulps", int, 0),
    )
    if not (vector.instruction.strip() and vector.outputs and vector.output_mask):
        raise InputError("it has no instruction, or no output to compare")
    return vector


def _member(row: object, name: str, kind: type, default: object = None) -> Any:
    value = row.get(name, default) if isinstance(row, dict) else None
    if not isinstance(value, kind):
        raise InputError(
            f"`{name}` must be { {str: 'a string', dict: 'an object', int: 'an integer'}[kind] }"
        )
    return value


def _registers(given: dict[str, object]) -> dict[str, int]:
    registers = {}
    for name, text in given.items():
        if not (match := _REGISTER.fullmatch(name)):
            raise InputError(f"{name[:40]!r} is not a register")
        registers[name] = _bits(name, text, 32 if match["single"] else 64)
    return registers


def _bits(name: str, text: object, width: int) -> int:
    if not (isinstance(text, str) and _HEXADECIMAL.fullmatch(text)) or int(text, 16) >> width:
        raise InputError(f'`{name}` must be at most {width} bits, as a string such as "0x7fc00000"')
    return int(text, 16)


@dataclass(frozen=True)
class Mismatch:
    vector: Vector
    emulated: Mapping[str, int]
    rules: list[str]
    """The unverified rules that the emulator used."""

    def as_json(self) -> dict[str, Any]:
        return {**self.vector.as_json(), "emulated": _spelled(self.emulated), "rules": self.rules}


@dataclass
class Agreement:
    matched: int = 0
    inexact: int = 0
    """Of those matched, the approximations that differ in their bits, within their documented error."""
    mismatches: list[Mismatch] = field(default_factory=list)
    unsupported: Counter[str] = field(default_factory=Counter)
    """By reason."""

    def as_json(self) -> dict[str, Any]:
        return {
            "matched": self.matched,
            "mismatched": len(self.mismatches),
            "unsupported": self.unsupported.total(),
            "inexact": self.inexact,
            "mismatches": [each.as_json() for each in self.mismatches],
            "unsupported_reasons": dict(self.unsupported.most_common()),
        }


def compare(vectors: Iterable[Vector]) -> Agreement:
    agreement = Agreement()
    for vector in vectors:
        try:
            outcome = _emulate(vector)
        except FuzzError as reason:
            agreement.unsupported[str(reason)] += 1
            continue
        emulated = {name: int(values[0]) for name, values in outcome.registers.items()}
        mask = vector.output_mask
        error = max(abs((emulated[name] & mask) - (bits & mask)) for name, bits in vector.outputs.items())
        if error > max(vector.ulps, 0):
            agreement.mismatches.append(Mismatch(vector, emulated, sorted(outcome.unverified)))
        else:
            agreement.matched += 1
            agreement.inexact += error > 0
    return agreement


def _emulate(vector: Vector) -> emulator.Outcome:
    if not (target := TARGETS.get(vector.target.partition(":")[0])):
        raise Unsupported(f"emulator: target {vector.target[:40]}")
    return emulator.run_sequence(vector.instruction, target, vector.inputs, vector.outputs, vector.mode)
