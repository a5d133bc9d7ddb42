"""One operation on columns of operands, as the interpreter applies it."""

import numpy as np

from fuzzer.ir.model import Ref, instruction
from fuzzer.oracle.graph import Node
from fuzzer.oracle.lanes import Lanes
from fuzzer.oracle.modes import Modes
from fuzzer.oracle.scalars import Scalars


def evaluate(name, results, types, columns, **details):
    """A list for each field of the result, with None where it is poison or unspecified."""
    nodes = [Node(type, Lanes(np.array(bits, np.uint64))) for type, bits in zip(types, columns, strict=True)]
    call = instruction("r", name, results[0], *(Ref("x", type) for type in types), **details)
    fields = (node.value.full() for node in Scalars(Modes({})).apply(call, results, nodes))
    return [
        [None if blurred else each for each, blurred in zip(bits.tolist(), vague.tolist(), strict=True)]
        for bits, vague, _ in fields
    ]
