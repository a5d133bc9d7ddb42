"""The arithmetic of atomic updates, for lanes that queue at the same addresses."""

from collections.abc import Callable

import numpy as np

from fuzzer.errors import Unsupported
from fuzzer.floats import Bits
from fuzzer.ir.model import Instruction
from fuzzer.ir.op import Site
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import Type
from fuzzer.oracle.grid import Units
from fuzzer.oracle.lanes import truncated

_LONGEST_QUEUE = 4096
"""Of updates that have to be made one by one."""

COMMUTING = {
    **{name: name for name in ("add", "and", "or", "xor")},
    **{name: f"llvm.s{name}" for name in ("max", "min")},
    **{name: f"llvm.{name}" for name in ("umax", "umin")},
    "sub": "add",
}
"""The updates whose order does not matter to memory, each with the operation that it applies."""


def _compare_and_swap(old: Bits, expected: Bits, new: Bits) -> Bits:
    return np.where(old == expected, new, old)


_OTHERS: dict[str, Callable[..., Bits]] = {
    "nand": lambda old, x: ~(old & x),
    "uinc_wrap": lambda old, x: np.where(old >= x, 0, old + 1),
    "udec_wrap": lambda old, x: np.where((old == 0) | (old > x), x, old - 1),
    "cmpxchg": _compare_and_swap,
}


def is_inexact(atomic: Instruction) -> bool:
    """Float arithmetic depends on the order of lanes, and memory may do it in a denormal mode of its own."""
    return atomic.type.is_float and atomic.predicate != "xchg"


def update_of(atomic: Instruction) -> str:
    if is_inexact(atomic):
        return "or"  # no bit of the result is judged, so any update that commutes will do
    return "xchg" if atomic.op.name == "store" else atomic.predicate or atomic.op.name


def number(operation: str, type: Type) -> int:
    """Tells apart the values of `COMMUTING` at each width, and "" for any other update."""
    return ["", *COMMUTING.values()].index(operation) << 4 | type.size


def after_each(update: str, type: Type, queues: Units, before: Bits, *operands: Bits) -> Bits:
    """What memory holds after each update. Those of a queue are adjacent and in order, and each has in
    `before` what its address held at the start."""
    if update == "xchg":
        return operands[0]
    if update in COMMUTING:
        return _scanned(
            COMMUTING[update], type, queues, before, -operands[0] if update == "sub" else operands[0]
        )
    if update not in _OTHERS:
        raise Unsupported(f"oracle: atomicrmw {update}")
    if (queues.last - queues.first).max() >= _LONGEST_QUEUE:
        raise Unsupported(f"oracle: {update} of one address by more than {_LONGEST_QUEUE:,} lanes")
    after, at, old = before.copy(), queues.starts, before[queues.starts]
    while len(at):
        after[at] = truncated(_OTHERS[update](old, *(each[at] for each in operands)), type.ones)
        at = at[at < queues.last[at]] + 1
        old = after[at - 1]
    return after


def _scanned(name: str, type: Type, queues: Units, before: Bits, operand: Bits) -> Bits:
    """An associative operation takes a step for each doubling of the longest queue."""

    def combine(a: Bits, b: Bits) -> Bits:
        return truncated(OPS[name].compute[0](Site((type, type), type), a, b), type.ones)

    values, ahead, step = operand.copy(), np.arange(len(operand)) - queues.first, 1
    while len(at := np.flatnonzero(ahead >= step)):
        values[at] = combine(values[at - step], values[at])
        step *= 2
    return combine(before, values)
