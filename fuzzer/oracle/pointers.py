"""What a kernel's text says about its pointers, and how the oracle lays them out."""

from collections.abc import Sequence

import numpy as np

from fuzzer.ir import integers
from fuzzer.ir.data import moves_pointer
from fuzzer.ir.model import Function, Instruction, Ref
from fuzzer.ir.ops import WRITES
from fuzzer.ir.types import I64
from fuzzer.oracle.lanes import POISON, Lanes, derived, truncated

# A pointer is its memory's number above an offset, which is biased so that stepping below zero does not
# change the number. That holds for LDS too, and takes 64 bits. No result may depend on this layout.
OFFSET_BITS = 48
OFFSET_BIAS = 1 << OFFSET_BITS - 1

_KEEPS_ADDRESS = ("add", "sub", "phi", "select", "freeze", "extractelement", "insertelement", "shufflevector")


def start_of(number: int) -> int:
    return number << OFFSET_BITS | OFFSET_BIAS


def stepped(
    displacement: int, scales: Sequence[tuple[int, int]], flags: Sequence[str], base: Lanes, *indices: Lanes
) -> Lanes:
    """`getelementptr`, given each index's width and stride."""
    ones = I64.ones
    step = np.full(len(base.bits), displacement, np.int64)
    for (width, stride), index in zip(scales, indices, strict=True):
        step += integers.signed(width, index.bits) * stride
    result = derived(truncated(base.bits + step.view(np.uint64), ones), (base, *indices), ones)
    if "nuw" in flags:
        result = result.blurred(step < 0, ones, POISON)
    if "inbounds" in flags:
        result = result.blurred((step < 0) & np.equal(result.bits & OFFSET_BIAS, 0), ones, POISON)
    return result


def used_as_numbers(kernel: Function) -> set[str]:
    """The values that do more than take an offset on their way to `inttoptr`. If one of them holds an
    address, it is vague: a device may put a buffer anywhere."""

    def keeps_address(each: Instruction) -> bool:
        return each.op.name in _KEEPS_ADDRESS and each.type.scalar == I64

    readers = (each for each in kernel.instructions if not keeps_address(each) and each.op.name != "inttoptr")
    return kernel.slice((name for each in readers for name in each.uses), keeps_address)


def written_through(kernel: Function) -> set[str] | None:
    """The names that the addresses of writes are computed from, or None if some come from memory."""
    addresses = (each.address for each in kernel.instructions if each.op in WRITES)
    names = kernel.slice((each.name for each in addresses if isinstance(each, Ref)), moves_pointer)
    sources = (kernel.definitions[name] for name in names & kernel.definitions.keys())
    return None if any(each.type.kind == "ptr" and not moves_pointer(each) for each in sources) else names
