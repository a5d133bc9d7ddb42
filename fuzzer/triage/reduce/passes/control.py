"""Passes that flatten control flow."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fuzzer.ir.flow import reverse_postorder
from fuzzer.ir.model import Block, Function, Instruction, instruction
from fuzzer.ir.rewrite import simplified
from fuzzer.ir.types import VOID
from fuzzer.triage.draft import Draft
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import Problem


def branching(focus: Focus) -> list[Block]:
    return [block for block in focus.kernel.blocks if len(block.successors) > 1]


def _way_taken(focus: Focus, branch: Instruction) -> str:
    """Where the lane went the last time, which for a loop is out."""
    subject, *cases = (focus.bits(operand)[0] for operand in branch.operands)
    if branch.op.name == "br":
        return branch.labels[1 - subject]
    return branch.labels[1 + cases.index(subject) if subject in cases else 0]


def follow_lane(focus: Focus, draft: Draft, blocks: Sequence[Block]) -> Draft:
    """Make these blocks' branches go the lane's way. A loop is left with its last round."""
    ways = {block.label: _way_taken(focus, block.instructions[-1]) for block in blocks}
    order = {block.label: index for index, block in enumerate(reverse_postorder(focus.kernel))}
    heads = {to for b in blocks for to in b.successors if order.get(to, 0) <= order.get(b.label, -1)}
    carried = [
        i for b in draft.kernel.blocks if b.label in heads for i in b.instructions if i.op.name == "phi"
    ]
    draft.substitute({phi.name: focus.stand_in(draft, phi.ref) for phi in carried})
    draft.kernel = redirected(draft.kernel, ways)
    return draft


def redirected(kernel: Function, ways: Mapping[str, str]) -> Function:
    blocks = (
        Block(b.label, (*b.instructions[:-1], instruction("", "br", VOID, labels=(ways[b.label],))))
        if b.label in ways
        else b
        for b in kernel.blocks
    )
    return simplified(replace(kernel, blocks=tuple(blocks)))


def flatten(problem: Problem) -> None:
    problem.attempt(follow_lane(problem.best, problem.best.draft(), ()))
    problem.chunks(branching, lambda focus, blocks: follow_lane(focus, focus.draft(), blocks))


def force_branches(problem: Problem) -> None:
    """The way that the lane did not take, or a loop's first round for its last."""

    def force(focus: Focus, way: tuple[str, str]) -> Draft:
        return focus.draft(redirected(focus.kernel, dict([way])))

    problem.each(lambda focus: [(b.label, to) for b in branching(focus) for to in b.successors], force)
