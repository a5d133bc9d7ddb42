"""What a kernel's text says about its pointers, and how the oracle lays them out."""

from collections.abc import Sequence

import numpy as np

from fuzzer.floats import Bits
from fuzzer.ir import integers
from fuzzer.ir.data import moves_pointer
from fuzzer.ir.model import Function, Instruction, Ref
from fuzzer.ir.ops import WRITES
from fuzzer.ir.types import I64, Type
from fuzzer.oracle.graph import Node, Ramp
from fuzzer.oracle.lanes import POISON, Lanes, derived, filled, truncated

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


def stepped_evenly(
    type: Type, base: Node, displacement: int, steps: Sequence[tuple[Node, int]]
) -> Node | None:
    """`getelementptr`, given each index and its stride, where all are ramps and none steps back, so that
    no flag can make it poison. Accesses through a ramp use slices, at about a third of the cost."""
    if not base.ramp:
        return None
    start, step, last = base.ramp.start + displacement, base.ramp.step, len(base.value.bits) - 1
    for index, stride in steps:
        ramp = index.ramp or _as_ramp(index)
        if not ramp or ramp.start + ramp.step * last >> index.type.width - 1:
            return None
        start, step = start + ramp.start * stride, step + ramp.step * stride
    if start + step * (last + 1) >> 63:
        return None
    node = Node(type, Lanes(_climb(start, step, last + 1)))
    node.ramp, node.contracted = Ramp(start, step), base.contracted or any(i.contracted for i, _ in steps)
    return node


def _climb(start: int, step: int, lanes: int) -> Bits:
    return np.arange(start, start + step * lanes, step).view(np.uint64) if step else filled(start, lanes)


def _as_ramp(node: Node) -> Ramp | None:
    bits = node.value.bits
    start, end = bits.item(0), bits.item(-1)
    step, rest = divmod(end - start, max(len(bits) - 1, 1))
    if node.loose is not None or node.value.vague is not None or rest or step < 0 or end + step >> 63:
        return None
    if np.array_equal(bits, _climb(start, step, len(bits))):
        node.ramp = Ramp(start, step)
    return node.ramp


def used_as_numbers(kernel: Function) -> set[str]:
    """The values that do more than take an offset on their way to `inttoptr`. If one of them holds an
    address, it is vague: a device may put a buffer anywhere."""

    def keeps_address(each: Instruction) -> bool:
        return each.op.name in _KEEPS_ADDRESS and each.type.scalar == I64

    readers = (each for each in kernel.instructions if not keeps_address(each) and each.op.name != "inttoptr")
    return kernel.slice(
        (name for each in readers for name in each.uses),
        lambda each: keeps_address(each) and not _is_distance(kernel, each),
    )


def _is_distance(kernel: Function, each: Instruction) -> bool:
    """Between two addresses in one memory, which is the same wherever that lies."""
    casts = [kernel.definitions.get(name) for name in each.uses] if each.op.name == "sub" else []
    addresses = [cast.uses[0] for cast in casts if cast and cast.op.name == "ptrtoint" and cast.uses]
    if len(addresses) != 2:
        return False
    names = kernel.slice(addresses, moves_pointer)
    given = {p.name for p in kernel.params if p.type.kind == "ptr"}
    made = (each for each in kernel.defining(names) if each.type.kind == "ptr")
    roots = [each for each in made if not moves_pointer(each) or not each.operands]
    return len(roots) + sum(name in given or name.startswith("@") for name in names) == 1


def written_through(kernel: Function) -> set[str] | None:
    """The names that the addresses of writes are computed from, or None if some come from memory."""
    addresses = (each.address for each in kernel.instructions if each.op in WRITES)
    names = kernel.slice((each.name for each in addresses if isinstance(each, Ref)), moves_pointer)
    sources = kernel.defining(names)
    opaque = (each for each in sources if not moves_pointer(each) or each.op.name.startswith("extract"))
    return None if any(each.type.kind == "ptr" for each in opaque) else names


def written_global(kernel: Function) -> str | None:
    """A variable with an initial value that the kernel may change."""
    writable = [each.ref.name for each in kernel.used_globals if each.writable]
    names = written_through(kernel) if writable else set()
    return next((name for name in writable if names is None or name in names), None)
