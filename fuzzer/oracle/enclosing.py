"""Where the graph and the enclosures meet: which kernels need them, and what the graph learns from them."""

from collections.abc import Sequence

import numpy as np

from fuzzer.floats import Mask
from fuzzer.ir.compound import OPAQUE
from fuzzer.ir.model import Function
from fuzzer.ir.types import I1
from fuzzer.oracle.atomics import is_inexact
from fuzzer.oracle.bounds.enclosure import Enclosure, joined
from fuzzer.oracle.bounds.rules import Licence
from fuzzer.oracle.graph import Node, apply, enclosed, enclosure_of, flag, select, unclear
from fuzzer.oracle.lanes import Lanes
from fuzzer.oracle.modes import implied_flags

LOOSE_FLAGS = frozenset({"arcp", "afn", "reassoc"})


def flags_in(kernel: Function) -> set[str]:
    return {*implied_flags(kernel.attributes), *(flag for each in kernel.instructions for flag in each.flags)}


def needs_enclosures(kernel: Function) -> bool:
    """Whether a lowered kernel plainly has results that no exact set holds."""
    return not LOOSE_FLAGS.isdisjoint(flags_in(kernel)) or any(
        each.op is OPAQUE or each.accuracy or (each.op.name == "atomicrmw" and is_inexact(each))
        for each in kernel.instructions
    )


def licence_of(kernel: Function) -> Licence:
    widened = (name for each in kernel.instructions if each.op.name == "fpext" for name in each.uses)
    sources = kernel.defining(kernel.slice(widened, lambda each: not each.fetches))
    return Licence("reassoc" in flags_in(kernel), any(each.op.name == "fmul" for each in sources))


def narrowed(node: Node) -> Node:
    """Exact in the lanes where a bound that binds the compiler leaves one value."""
    value = node.enclosure
    if value is None or value.generous or (free := unclear(node)) is None:
        return node
    return select(flag(value.is_point & free), Node(node.type, Lanes(value.view(node.type).low)), node)


def as_choice(condition: Node, lanes: Mask) -> Node:
    """In these lanes, an i1 that may be whatever its enclosure holds, and needs no search of its past."""
    assert condition.enclosure
    truth = condition.enclosure.view(I1)
    undecided = lanes & ~truth.is_point
    bits = np.where(undecided, condition.value.bits, truth.low)
    operands = [Node(I1, Lanes(bits)), flag(undecided)]
    choice = apply(I1, lambda x, _: x, operands, lambda x, _, flip: [x ^ flip])
    return select(flag(lanes), enclosed(choice, Enclosure.of(truth)), condition)


def repacked_enclosure(parts: Sequence[Node], start: int, width: int) -> Enclosure | None:
    """Of `width` bits from `start`, where the parts lie side by side."""
    if not any(part.enclosure for part in parts):
        return None
    sources = list(map(enclosure_of, parts))
    whole = joined([each for source in sources for each in source.parts], sources)
    return joined(whole.field(start, width), sources)
