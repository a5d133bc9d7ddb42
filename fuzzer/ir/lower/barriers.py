"""gfx12's barrier in two halves, as one barrier."""

from dataclasses import replace

from fuzzer.errors import Unsupported
from fuzzer.ir.compound import BARRIER_SIGNAL, BARRIER_WAIT, BUFFER_ACCESSES
from fuzzer.ir.model import Block, Function, Instruction, splat
from fuzzer.ir.ops import ACCESSES, BARRIER, OPS, TERMINATORS

_ORDERED = ACCESSES | BUFFER_ACCESSES | TERMINATORS | {OPS["fence"], BARRIER, BARRIER_SIGNAL}
"""What it would matter to, if it lay between the halves."""
_WORKGROUP = -1


def with_whole_barriers(function: Function) -> Function:
    """Copies and masked accesses must be plain accesses by now."""
    if not any(each.op in (BARRIER_SIGNAL, BARRIER_WAIT) for each in function.instructions):
        return function
    return replace(function, blocks=tuple(map(_joined, function.blocks)))


def _joined(block: Block) -> Block:
    body, signalled = list[Instruction](), False
    for each in block.instructions:
        if each.op in _ORDERED if signalled else each.op is BARRIER_WAIT:
            raise Unsupported("oracle: a barrier whose signal and wait lie apart")
        if each.op not in (BARRIER_SIGNAL, BARRIER_WAIT):
            body.append(each)
            continue
        if each.operands[0] != splat(each.operands[0].type, _WORKGROUP):
            raise Unsupported("oracle: a barrier other than the workgroup's")
        if not (signalled := each.op is BARRIER_SIGNAL):
            body.append(replace(each, op=BARRIER, operands=()))
    return Block(block.label, tuple(body))
