"""Every ALU instruction, as a row of a table."""

from fuzzer.devices.emulator.ops import floating, integer, scalar

ROWS = (*scalar.rows(), *integer.rows(), *floating.rows())
OPS = {op.name: op for op in ROWS}
