"""Passes that cut a case down to one store in one lane."""

from collections.abc import Sequence
from dataclasses import replace

from fuzzer.ir.builder import Builder
from fuzzer.ir.model import Instruction, Value, instruction
from fuzzer.ir.ops import COOPERATIVE
from fuzzer.ir.types import I8, I32, LOCAL, PRIVATE, VOID
from fuzzer.triage.draft import Draft, fits_in_memory, stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.passes.control import branching, follow_lane
from fuzzer.triage.reduce.problem import Problem


def without(focus: Focus, dropped: Sequence[Instruction]) -> Draft:
    return focus.draft().without(dropped)


def _other_stores(focus: Focus) -> list[Instruction]:
    at_fault = focus.store if focus.symptom.spot else None
    return [each for each in stores(focus.kernel) if each is not at_fault]


def _store(write: Instruction, value: Value, address: Value) -> Instruction:
    """A plain store in the place of a store or an atomic."""
    return instruction("", "store", VOID, value, address, flags=write.flags, line=write.line)


def _pin(focus: Focus, draft: Draft) -> Draft:
    """A launch of one lane, in which each load has a buffer or argument of its own and the stores lie
    side by side. What is left has no address arithmetic."""
    draft.groups = draft.lanes = 1
    remaining = stores(draft.kernel)
    effects = [each for each in draft.kernel.instructions if not each.name] + remaining
    live = draft.kernel.slice((name for each in effects for name in each.uses), lambda each: not each.fetches)
    fetches = [
        e
        for e in focus.kernel.instructions
        if e.name in live and (e.fetches or e.op in COOPERATIVE or not e.operands)
    ]
    offsets, end = {}, 0
    for each in remaining:
        type = each.accessed
        offsets[id(each)] = -(-end // type.align) * type.align
        end = offsets[id(each)] + type.size
    out = draft.output(end)

    def redirect(each: Instruction) -> list[Instruction]:
        if id(each) not in offsets:
            return [] if each.op in COOPERATIVE and not each.name else [each]
        b = Builder(draft.names)
        address = b.address(I8, out, offsets[id(each)], "to")
        return [*b.body, _store(each, each.stored, address)]

    inputs = {each.name: focus.stand_in(draft, each.ref) for each in fetches}
    draft.kernel = draft.kernel.rewritten(redirect).substituted(inputs)
    return draft


def isolated(focus: Focus) -> Draft:
    """The failing store of the failing lane, along the path that the lane took. Nearly always this
    still fails, and costs a tenth as much to judge."""
    draft = without(focus, _other_stores(focus) if focus.symptom.spot else ())
    draft.groups = draft.lanes = 1
    return _pin(focus, follow_lane(focus, draft, branching(focus)))


def isolate(problem: Problem) -> None:
    if not problem.attempt(isolated(problem.best)):
        problem.attempt(problem.best.draft())


def keep_one_result(problem: Problem) -> None:
    """For a bug that isolating loses. What its store reads through LDS or the stack stays."""
    focus = problem.best
    others = (each for each in _other_stores(focus) if each.name not in focus.kernel.used)
    if focus.symptom.spot and focus.store:
        problem.attempt(
            without(focus, [each for each in others if each.address.type not in (LOCAL, PRIVATE)])
        )


def drop_stores(problem: Problem) -> None:
    def unread(focus: Focus) -> list[Instruction]:
        return [each for each in _other_stores(focus) if each.name not in focus.kernel.used]

    def distant(focus: Focus, reach: int) -> Draft | None:
        """A store that fails only in company is most often merged with one beside it."""
        order = {id(each): index for index, each in enumerate(stores(focus.kernel))}
        if not focus.symptom.spot or len(order) <= 4 * reach or id(focus.store) not in order:
            return None
        return without(
            focus, [e for e in unread(focus) if abs(order[id(e)] - order[id(focus.store)]) > reach]
        )

    if not problem.attempt(distant(problem.best, 1)):
        problem.attempt(distant(problem.best, 4))
    problem.chunks(unread, without)


def pin_lane(problem: Problem) -> None:
    problem.attempt(_pin(problem.best, problem.best.draft()))


def keep_first_lanes(problem: Problem) -> None:
    """Where pinning loses the bug, it is often wrong in most lanes."""
    for lanes in (1, problem.best.case.launch.lanes):
        draft = problem.best.draft()
        draft.groups, draft.lanes = 1, lanes
        if problem.attempt(draft):
            return


def shrink_grid(problem: Problem) -> None:
    """For a bug that needs its addresses or several lanes, which pinning takes away."""

    def halved(focus: Focus, what: str) -> Draft:
        draft = focus.draft()
        setattr(draft, what, -(-getattr(draft, what) // 2))
        return draft

    problem.each(lambda _: ("groups", "lanes"), halved)
    if expectation := problem.best.judgement.expectation:
        draft = problem.best.draft()
        for name, (_, extent) in expectation.extents.items():
            data = draft.arguments[name].data
            draft.arguments[name] = replace(
                draft.arguments[name], data=data[:, : max(-(-extent // 4) * 4, 4)]
            )
        problem.attempt(draft)


def pass_by_value(problem: Problem) -> None:
    """A kernel argument needs no instruction to fetch it."""

    def loads(focus: Focus) -> list[Instruction]:
        return [each for each in focus.kernel.instructions if each.op.name == "load"]

    def edit(focus: Focus, chunk: Sequence[Instruction]) -> Draft:
        draft = focus.draft()
        return draft.substitute({e.name: draft.input(e.type, focus.bits(e.ref)) for e in chunk})

    problem.chunks(loads, edit)


def store_instead(focus: Focus, draft: Draft, value: Value, *code: Instruction) -> Draft | None:
    """Replace the store at fault with `code` and a store of `value`."""
    if focus.store is None or not draft.is_one_row_of_lanes or value.type.scalar.kind not in ("int", "float"):
        return None
    b = Builder(draft.names)
    if not fits_in_memory(value.type):
        value = b.emit("zext", value.type.shaped(I32), value, name="wide")
    if value.type == focus.store.accessed:
        target = focus.store.address
    else:
        target = draft.place_of_each_lane(value.type) if draft.lanes > 1 else draft.output(value.type.size)
    draft.replace(focus.store, *code, *b.body, _store(focus.store, value, target))
    return draft
