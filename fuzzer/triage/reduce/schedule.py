"""The order in which the reducer runs its passes, and the tidying of its result."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from fuzzer.errors import Unsupported
from fuzzer.ir.case import Case
from fuzzer.ir.data import buffer_behind
from fuzzer.ir.model import Names, name_of
from fuzzer.ir.ops import LANE_IDS
from fuzzer.judge import judge
from fuzzer.triage.draft import stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.passes import (
    control,
    cooperation,
    dataflow,
    memory,
    source,
    structure,
    values,
    vectors,
)
from fuzzer.triage.reduce.problem import OutOfTime, Problem

Pass = Callable[[Problem], None]

COARSE: Sequence[Pass] = (
    memory.isolate,
    memory.keep_one_result,
    structure.lower,
    structure.drop_effects,
    structure.inline_helpers,
    structure.promote_variables,
    memory.isolate,
    source.trim_source,
    cooperation.pin_group,
    cooperation.keep_one_group,
    cooperation.stop_early,
    memory.drop_stores,
    cooperation.drop_synchronisation,
    memory.pin_lane,
    memory.keep_first_lanes,
    control.flatten,
    dataflow.climb_spine,
    dataflow.cut_side_branches,
    dataflow.shorten_spine,
    vectors.narrow_vectors,
    dataflow.store_earlier_values,
    dataflow.cut_operations,
    dataflow.bypass_operations,
    dataflow.strip_details,
)
FINE: Sequence[Pass] = (
    structure.cut_calls,
    structure.trim_helpers,
    structure.inline_in_registers,
    control.force_branches,
    dataflow.fold_operations,
    values.negate_inputs,
    memory.pass_by_value,
    values.constants_to_inputs,
    values.simplify_inputs,
    values.simplify_constants,
    values.ordinary_constants,
    memory.shrink_grid,
)
SCHEDULE = (COARSE, FINE)


def reduce(problem: Problem, schedule: Sequence[Sequence[Pass]] = SCHEDULE) -> bool:
    """Run the passes until none helps, going back to the first stage whenever a stage has. Returns
    False if time ran out first."""
    with suppress(OutOfTime):
        stage = 0
        while stage < len(schedule):
            before = problem.best
            for each in schedule[stage]:
                each(problem)
            stage = stage + 1 if problem.best is before else 0
        return True
    return False


def result_of(problem: Problem) -> Focus:
    """The best case, tidied, judged at every level and marked with how to replay it."""
    setup, levels = problem.setup, tuple(level.name for level in problem.setup.levels)
    plain = replace(problem.best.one_run(), toolchain=setup.toolchain.name, levels=levels, notes=())
    # Names and the order of arguments rarely matter to a compiler, but they can.
    for case in [plain] if plain.source else [_tidied(plain), plain]:
        judgement = judge(case, setup)
        if symptom := problem.goal.find(judgement):
            return Focus.on(judgement, symptom)
    raise Unsupported("the finding does not repeat")


def _tidied(case: Case) -> Case:
    kernel, names = case.kernel, Names()
    written = {buffer_behind(kernel, name_of(each.address)) for each in stores(kernel)}
    params = sorted(kernel.params, key=lambda param: param.name not in written)
    letters = (f"{letter}{number or ''}" for number in range(len(params)) for letter in "abcdefgh")
    new = {kernel.blocks[0].label: names.fresh("entry")}
    new |= {param.name: names.fresh("out" if param.name in written else next(letters)) for param in params}
    new |= {block.label: names.fresh("block") for block in kernel.blocks[1:]}
    for each in kernel.definitions.values():
        buffer = new.get(buffer_behind(kernel, each.uses[0]), "memory") if each.uses else ""
        stems = {"load": f"{buffer}.value", "getelementptr": f"{buffer}.at", LANE_IDS[0]: "lane"}
        new[each.name] = names.fresh(stems.get(each.op.name, each.op.short_name))
    further = [each.name for each in case.launch.arguments if not each.passed]
    buffers = new | {name: names.fresh("data") for name in further}
    arguments = {
        each.name: replace(each, name=buffers[each.name], pointee=each.pointee and buffers[each.pointee])
        for each in case.launch.arguments
    }
    order = (*(param.name for param in params), *further)
    return replace(
        case,
        kernel=replace(kernel, name="kernel", params=tuple(params)).renamed(new),
        launch=replace(case.launch, arguments=tuple(arguments[name] for name in order)),
        unordered={buffers[name]: length for name, length in case.unordered.items()},
    )
