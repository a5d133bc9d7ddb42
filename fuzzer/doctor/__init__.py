"""What this machine has, and whether the emulator computes what a GPU does."""

from fuzzer.doctor.capture import Capture, probe_gpu
from fuzzer.doctor.inventory import Inventory, Item, take_inventory
from fuzzer.doctor.vectors import Agreement, compare, read_vectors

__all__ = [
    "Agreement",
    "Capture",
    "Inventory",
    "Item",
    "compare",
    "probe_gpu",
    "read_vectors",
    "take_inventory",
]
