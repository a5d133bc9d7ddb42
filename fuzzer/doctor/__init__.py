"""What this machine has, and whether the emulator computes what a GPU does."""

from fuzzer.doctor.agreement import Agreement, compare
from fuzzer.doctor.capture import Capture, probe_gpu
from fuzzer.doctor.confirmation import Confirmation, confirm, read_evidence
from fuzzer.doctor.inventory import Inventory, take_inventory
from fuzzer.doctor.vectors import VectorFile

__all__ = [
    "Agreement",
    "Capture",
    "Confirmation",
    "Inventory",
    "VectorFile",
    "compare",
    "confirm",
    "probe_gpu",
    "read_evidence",
    "take_inventory",
]
