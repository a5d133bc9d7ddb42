"""An emulator of the AMDGPU assembly that LLVM prints. It follows the ISA and never sees the IR."""

from fuzzer.devices.emulator.dispatch import SequenceResult, run, run_sequence, spelling
from fuzzer.devices.emulator.rules import CONTESTED, DISPUTES, RULES, disputed, distrusted
from fuzzer.devices.emulator.tracing import Operand, Step, Tracer, trace

Outcome = SequenceResult
"""An older name."""

__all__ = [
    "CONTESTED",
    "DISPUTES",
    "RULES",
    "Operand",
    "Outcome",
    "SequenceResult",
    "Step",
    "Tracer",
    "disputed",
    "distrusted",
    "run",
    "run_sequence",
    "spelling",
    "trace",
]
