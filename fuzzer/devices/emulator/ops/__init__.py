"""Every ALU instruction, as a row of a table."""

from collections.abc import Mapping
from functools import cache

from fuzzer.devices.emulator.ops import dots, floating, integer, library, rdna, scalar
from fuzzer.devices.emulator.ops.row import AluOp
from fuzzer.targets import Target

ROWS = (*scalar.rows(), *integer.rows(), *floating.rows(), *dots.cdna_rows())


@cache
def ops_of(target: Target) -> Mapping[str, AluOp]:
    """The instructions that a target has, as it spells them, and what stands in for a library."""
    rows = rdna.rows(ROWS, target) if target.is_rdna else ROWS
    had = (op for op in rows if not op.needs or op.needs in target.instruction_groups)
    return {op.name: op for op in had} | library.FUNCTIONS
