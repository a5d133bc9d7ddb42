"""The pair of halves that a dot product reads of a source."""

from fuzzer.devices.emulator.ops.row import Value


def selected_pair(x: Value, position: int, op_sel: int, op_sel_hi: int) -> Value:
    """Each selection has a bit for each source, and `position` says which this is."""
    low, high = (x >> 16 * (each >> position & 1) & 0xFFFF for each in (op_sel, op_sel_hi))
    return low | high << 16
