"""Whether the emulator computes what hardware was seen to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from fuzzer.devices import emulator
from fuzzer.doctor.vectors import HardwareVector
from fuzzer.errors import FuzzError, Unsupported
from fuzzer.targets import TARGETS


@dataclass(frozen=True)
class Mismatch:
    """A vector on which the emulator differs from the hardware."""

    vector: HardwareVector
    emulated: Mapping[str, int]
    rules: list[str]
    """The unverified rules that the emulator used."""

    def as_json(self) -> dict[str, Any]:
        vector = self.vector.model_dump(
            exclude_defaults=True, exclude={"family", "evidence", "source", "rule"}
        )
        emulated = {name: f"{bits:#010x}" for name, bits in self.emulated.items()}
        return {**vector, "emulated": emulated, "rules": self.rules}


@dataclass
class Agreement:
    """How the emulator fared on some vectors."""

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


def compare(vectors: Iterable[HardwareVector]) -> Agreement:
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
            if error:
                agreement.inexact += 1
    return agreement


def _emulate(vector: HardwareVector) -> emulator.SequenceResult:
    if not (target := TARGETS.get(vector.target.partition(":")[0])):
        raise Unsupported(f"emulator: target {vector.target[:40]}")
    return emulator.run_sequence(
        vector.instruction, target, vector.inputs, vector.outputs, vector.mode, pointer=vector.pointer
    )
