"""The oracle's entry point: it runs the interpreter, and keeps what every legal order of lanes has in
common."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from fuzzer import limits
from fuzzer.errors import InputError, Undefined, Unsupported
from fuzzer.floats import Mask
from fuzzer.ir.case import Rows
from fuzzer.ir.lower import lowered
from fuzzer.ir.model import Function
from fuzzer.ir.ops import CROSS_LANE
from fuzzer.launch import Launch
from fuzzer.oracle.assembly import Emulator
from fuzzer.oracle.contention import Contention
from fuzzer.oracle.enclosing import needs_enclosures
from fuzzer.oracle.expectation import Expectation, Footprint
from fuzzer.oracle.grid import Grid
from fuzzer.oracle.interpreter import Interpreter
from fuzzer.oracle.promises import check_workgroup
from fuzzer.oracle.schedules import Schedule, other_schedules
from fuzzer.oracle.search import Unfollowed
from fuzzer.oracle.shared import Race
from fuzzer.oracle.unordered import UnorderedRows, bytes_of, elements, whole_rows
from fuzzer.targets import DEFAULT_TARGET, Target

_LANE_BY_LANE_STEPS = 500
"""The longest run that is repeated for each lane of a wave."""


def interpret(
    kernel: Function,
    launch: Launch,
    max_steps: int = limits.STEPS,
    target: Target = DEFAULT_TARGET,
    unordered: Mapping[str, Rows] | None = None,
    enclosing: bool | None = None,
    emulator: Emulator | None = None,
) -> Expectation:
    """`unordered` is a case's `unordered_rows`. `enclosing` is whether to work out enclosures; by default,
    if the kernel has an operation that needs them. A branch or an address that needs them gets them anyway.
    Without an `emulator`, inline assembly that computes is `Unsupported`.
    Raises `Undefined`, `Unsupported`, or `InputError` for a kernel that does not end."""
    kernel = lowered(kernel)
    check_workgroup(kernel, launch)
    run = partial(_interpret, kernel, launch, max_steps, target, unordered or {}, emulator)
    if needs_enclosures(kernel) if enclosing is None else enclosing:
        return run(enclosing=True)
    try:
        return run(enclosing=False)
    except Unfollowed:
        return run(enclosing=True)


def _interpret(
    kernel: Function,
    launch: Launch,
    max_steps: int,
    target: Target,
    unordered: Mapping[str, Rows],
    emulator: Emulator | None,
    enclosing: bool,
) -> Expectation:
    grid = Grid(launch, target.wave_size)
    try:
        first = Interpreter(kernel, grid, target, Schedule(np.arange(grid.count)), enclosing, emulator)
        expectation = first.run(min(max_steps, limits.LANE_STEPS // grid.count))
        if contention := first.spaces.contention():
            others = list(_other_runs(kernel, grid, target, contention, expectation, emulator))
            by_groups = any(each.by_groups for each in contention.values())
            expectation = _common(
                expectation, others, unordered, launch.lanes * (launch.groups if by_groups else 1)
            )
    except Race:
        if _may_synchronise_by_atomics(kernel):
            raise Unsupported("oracle: lanes that race, or else synchronise through atomics") from None
        raise
    for name, rows in unordered.items():
        expectation = _in_any_order(expectation, name, rows)
    return expectation


def _may_synchronise_by_atomics(kernel: Function) -> bool:
    """With an atomic load, or by acquiring from other workgroups, which no barrier reaches."""
    return any(
        each.op.name == "load"
        or (each.reach in ("agent", "") and _acquires(each.ordering) and _reads_atomic(kernel))
        for each in kernel.instructions
        if each.ordering
    )


def _acquires(ordering: str) -> bool:
    return ordering.partition(" ")[0] in ("acquire", "acq_rel", "seq_cst")


def _reads_atomic(kernel: Function) -> bool:
    return any(each.ordering and each.name in kernel.used for each in kernel.instructions)


def _other_runs(
    kernel: Function,
    grid: Grid,
    target: Target,
    contention: Mapping[str, Contention],
    first: Expectation,
    emulator: Emulator | None,
) -> Iterator[Expectation]:
    steps = first.steps
    if any(each.overtakes for each in contention.values()):
        in_step = any(
            each.op in CROSS_LANE or each.op.short_name == "wave.barrier" for each in kernel.instructions
        )
        if in_step or steps > _LANE_BY_LANE_STEPS:
            where = "a kernel with cross-lane operations" if in_step else f"a run of {steps:,} steps"
            raise Unsupported(f"oracle: contended atomics other than additions, in {where}")
    for schedule in other_schedules(grid, contention):
        turns = int(np.prod([each.max() + 1 for each in schedule.turns]))
        try:
            other = Interpreter(kernel, grid, target, schedule, first.enclosing, emulator)
            yield other.run(turns * (4 * steps + 1000))
        except InputError:
            raise Unsupported("oracle: a loop that waits for another lane") from None
        except Undefined:
            # Backwards, even a lane's own additions change places, which no GPU does.
            if not schedule.backwards:
                raise


def _common(
    reference: Expectation, others: Sequence[Expectation], unordered: Mapping[str, Rows], team: int
) -> Expectation:
    """A few schedules can agree on a value by chance. So where they differ at all in a buffer, nothing
    that the same `team` of contending lanes wrote there is judged, and it may have written any other byte."""
    everyone = (reference, *others)
    extents = {
        name: (
            max(each.extents[name][0] for each in everyone),
            max(each.extents[name][1] for each in everyone),
        )
        for name in reference.extents
    }
    result = replace(reference, extents=extents)
    for name in dict.fromkeys(name for each in everyone for name in each.written):
        rows, prints = unordered.get(name), [each.footprint(name) for each in everyone]
        differs = _differences(everyone, prints, name, rows)
        if differs.any():
            writers = np.concatenate([each.writer[differs] for each in prints])
            writer = prints[0].writer
            open_ = np.isin(writer // team, writers[writers >= 0] // team) | differs
            if rows:
                open_ = whole_rows(rows, open_)
            result = result.without(name, open_ | (writer < 0) & differs.any(axis=1, keepdims=True))
    return result


def _differences(
    runs: Sequence[Expectation], prints: Sequence[Footprint], name: str, rows: Rows | None
) -> Mask:
    views = []
    for run, (writer, unclear) in zip(runs, prints, strict=True):
        if rows:
            free = elements(rows, unclear) > 0
            values = np.sort(elements(rows, run.buffers[name]) * ~free)
            views.append(np.stack([values, np.sort(free)]))
        else:
            # A value with a choice is only the same if the same lane had that choice.
            views.append(np.stack([run.buffers[name], np.where(unclear, writer + 1, -1 * (writer < 0))]))
    differs: Mask = np.any([(view != views[0]).any(axis=0) for view in views[1:]], axis=0)
    return whole_rows(rows, bytes_of(rows, differs, prints[0].writer.shape)) if rows else differs


def _in_any_order(expectation: Expectation, name: str, rows: Rows) -> Expectation:
    """An element with a choice could be matched with any other of its row, so it is not judged."""
    if name not in expectation.written:
        return expectation
    data, (writer, unclear) = expectation.buffers[name], expectation.footprint(name)
    # So is one that only some schedules write.
    unclear |= expectation.written[name] & (writer < 0)
    open_ = bytes_of(rows, elements(rows, unclear) > 0, data.shape)
    unordered = {**expectation.unordered, name: UnorderedRows(rows, data, writer >= 0, open_)}
    return replace(expectation.without(name, open_), unordered=unordered)
