"""Passes for kernels whose lanes cooperate, so that one lane cannot be cut out of its workgroup.

The oracle calls a candidate with a race undefined, so none of these can leave one behind.
"""

from collections.abc import Sequence
from dataclasses import replace

from fuzzer.ir.builder import Builder
from fuzzer.ir.model import Block, Instruction, splat
from fuzzer.ir.ops import COOPERATIVE, CROSS_LANE, GROUP_IDS, LANE_IDS, WRITES
from fuzzer.ir.types import GLOBAL, I32
from fuzzer.launch import coordinates
from fuzzer.triage.draft import Draft, fits_in_memory
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.passes.control import redirected
from fuzzer.triage.reduce.passes.memory import without
from fuzzer.triage.reduce.problem import Problem

_MOST_HANDOVERS = 24


def keep_one_group(problem: Problem) -> None:
    focus, draft = problem.best, problem.best.draft()
    if focus.kernel.cooperates and draft.groups > 1:
        place = coordinates(focus.lane // draft.lanes % draft.groups, focus.case.launch.grid)
        group = {intrinsic: splat(I32, at) for intrinsic, at in zip(GROUP_IDS, place, strict=True)}
        ids = {each.name: group[each.op.name] for each in focus.kernel.instructions if each.op.name in group}
        draft.kernel, draft.groups = draft.kernel.substituted(ids), 1
        problem.attempt(draft)


def pin_group(problem: Problem) -> None:
    """One workgroup along one axis, in which each lane has its own place in a buffer for each load and
    store of global memory. What is left has no address arithmetic but that of LDS and atomics."""
    focus, draft = problem.best, problem.best.draft()
    if not focus.kernel.cooperates or draft.lanes == 1:
        return
    ids = (*GROUP_IDS, *(LANE_IDS if focus.case.launch.block[1:] != (1, 1) else ()))
    draft.groups, draft.is_flattened = 1, True
    plain = [each for each in focus.kernel.instructions if not each.ordering]
    fetches = (e for e in plain if e.op.name in ids or (e.op.name == "load" and e.address.type == GLOBAL))
    inputs = {each.name: focus.stand_in(draft, each.ref) for each in fetches}
    places = {
        id(each): replace(each, operands=(each.stored, draft.place_of_each_lane(each.accessed)), align=0)
        for each in plain
        if each.op.name == "store" and each.address.type == GLOBAL
    }
    draft.kernel = draft.kernel.rewritten(lambda each: [places.get(id(each), each)]).substituted(inputs)
    problem.attempt(draft)


def _handovers(focus: Focus) -> list[Instruction]:
    """What computes the values that lanes give each other and get from each other, earliest first."""
    names = set()
    for each in focus.kernel.instructions if focus.kernel.cooperates else ():
        if each.op in WRITES or each.op in CROSS_LANE:
            names |= {each.name, *each.uses}
    found = [each for each in focus.kernel.instructions if each.name in names and fits_in_memory(each.type)]
    return found[:: -(-len(found) // _MOST_HANDOVERS) or 1]


def _ending_with(focus: Focus, last: Instruction) -> Draft:
    draft = focus.draft()
    b = Builder(draft.names)
    row = b.row_id(b.group_id(), draft.lanes)
    out = draft.output(draft.groups * draft.lanes * last.type.stride)
    b.store(last.ref, b.address(last.type, out, row, "to"))
    b.ret()

    def cut(block: Block) -> Block:
        ends = [at for at, each in enumerate(block.instructions) if each is last or each.op.name == "phi"]
        is_home = any(each is last for each in block.instructions)
        return Block(block.label, (*block.instructions[: ends[-1] + 1], *b.body)) if is_home else block

    draft.kernel = redirected(replace(draft.kernel, blocks=tuple(map(cut, draft.kernel.blocks))), {})
    return draft


def stop_early(problem: Problem) -> None:
    """End the kernel by storing a value that passes between lanes. If it is wrong before the first such
    step, what is left is an ordinary kernel."""
    problem.each(_handovers, _ending_with)


def drop_synchronisation(problem: Problem) -> None:
    def barriers_and_fences(focus: Focus) -> Sequence[Instruction]:
        return [each for each in focus.kernel.instructions if each.op in COOPERATIVE and not each.name]

    problem.chunks(barriers_and_fences, without)
