"""The launch for a function: the likeliest shape on which it is defined, with inputs to fill it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from math import prod

from fuzzer.errors import InputError, Undefined
from fuzzer.floats import SmallFormat
from fuzzer.ir.attributes import declared_lanes
from fuzzer.ir.case import Case
from fuzzer.ir.data import element_types, plainly
from fuzzer.ir.directives import Directives, check_shapes
from fuzzer.ir.model import KERNEL, Function
from fuzzer.ir.wrap import wrap
from fuzzer.launch import Shape, spell_shape
from fuzzer.loading import usage
from fuzzer.loading.arguments import GivenArguments, read_given, shown
from fuzzer.loading.arrays import check_fp8
from fuzzer.loading.grids import ONE, covering_grid, likely_blocks, usual_grid
from fuzzer.loading.inputs import SWEEP_LANES, InferredLaunch, Planner
from fuzzer.loading.sizes import choose_sizes
from fuzzer.loading.sketch import Sketch
from fuzzer.loading.tables import find_tables, with_buffers, without_buffers
from fuzzer.loading.trial import Probe

_MOST_BLOCKS = 5


def plan_case(
    function: Function,
    directives: Directives,
    fp8: Mapping[str, SmallFormat],
    probe: Probe | None = None,
    may_run_alone: bool = False,
) -> Case:
    """With notes on what was assumed. With a `probe`, the oracle takes no part. A kernel that `may_run_alone`
    was not written for any launch, and gets one lane if the likeliest shape is undefined."""
    tables, notes = find_tables(function, directives)
    further = set(tables.values()) - {param.name for param in function.params}
    function = with_buffers(function, tables)
    for name, fmt in fp8.items():
        check_fp8(directives.arguments.get(name), fmt)
    given = replace(read_given(function, directives, tables), fp8=fp8)
    if function.convention == KERNEL:
        kernel, (plan, more) = function, _first_defined(function, given, probe, may_run_alone)
        flags = [flag for flag, value in (("--grid", given.grid), ("--block", given.block)) if not value]
    else:
        kernel, flags = wrap(function), []
        plan = Planner(function, kernel, given, ONE, ONE).plan()
        more = ["a grid or a block does not apply to a plain function"] if given.grid or given.block else []
    kernel, launch = without_buffers(kernel, plan.launch, further)
    notes += more + plan.notes + list(_broken_multiples(function, given))
    return Case(
        kernel, launch, notes=tuple(notes), advice=_advice(flags, plan.chosen.guessed), chosen=plan.chosen
    )


def _broken_multiples(function: Function, given: GivenArguments) -> Iterator[str]:
    for param in function.params:
        if param.multiple_of and given.scalars.get(param.name, 0) % param.multiple_of:
            yield (
                f"this kernel was compiled for a %{param.name} that is a multiple of {param.multiple_of}, so "
                "Triton would run another for this value"
            )


def _advice(flags: list[str], guessed: tuple[str, ...]) -> str:
    flags = flags + [f"--arg {shown(name)}=..." for name in guessed[:8]]
    return f"the launch was guessed; give the real one with {', '.join(flags)}" if flags else ""


def _first_defined(
    kernel: Function, given: GivenArguments, probe: Probe | None, may_run_alone: bool
) -> tuple[InferredLaunch, list[str]]:
    """If there is none, the likeliest: judging will say what is wrong with it."""
    failed: InferredLaunch | None = None
    shapes: Iterable[tuple[Shape, Shape]] = _shapes(kernel, given)
    if may_run_alone and not (given.grid or given.block or kernel.block or declared_lanes(kernel.attributes)):
        shapes = dict.fromkeys((next(iter(shapes)), (ONE, ONE)))
    for grid, block in shapes:
        planner = Planner(kernel, kernel, given, grid, block, probe)
        is_free = not (given.grid or given.block or kernel.block or kernel.cooperates)
        if is_free and (declared_lanes(kernel.attributes) or (1, 1))[0] <= 1 and planner.starves_sweep:
            planner = Planner(kernel, kernel, given, ONE, (min(SWEEP_LANES, block[0]), 1, 1), probe)
        try:
            plan = planner.plan()
        except InputError:
            if not failed:
                raise
            break
        if not isinstance(plan.obstacle, Undefined):
            why = [f"on {_spelled(failed)} it is undefined: {failed.obstacle}"] if failed else []
            return plan, _shape_note(plan, given) + why
        failed = failed or plan
    assert failed
    return failed, _shape_note(failed, given)


def _spelled(plan: InferredLaunch) -> str:
    launch = plan.launch
    groups = f"{spell_shape(launch.grid)} workgroup{'s' if launch.groups > 1 else ''}"
    return f"{groups} of {spell_shape(launch.block)} lane{'s' if launch.lanes > 1 else ''}"


def _shape_note(plan: InferredLaunch, given: GivenArguments) -> list[str]:
    guessed = not (given.grid and given.block) and plan.launch.groups * plan.launch.lanes > 1
    return [f"the launch was taken to be {_spelled(plan)}"] if guessed else []


def _shapes(kernel: Function, given: GivenArguments) -> Iterator[tuple[Shape, Shape]]:
    known = given.block or kernel.block
    for block in [known] if known else likely_blocks(plainly(kernel))[:_MOST_BLOCKS]:
        check_shapes(given.grid, block, "the launch")
        for grid in [given.grid] if given.grid else dict.fromkeys((_grid(kernel, given, block), ONE)):
            yield grid, block


def _grid(kernel: Function, given: GivenArguments, block: Shape) -> Shape:
    grid, code = usual_grid(kernel), plainly(kernel)
    if prod(grid) == 1 or not given.lengths:
        return grid
    steps, types = usage.steering(code), element_types(kernel, given.tables)
    sketch = Sketch(code, grid, block, steps)
    open_sizes = [p.name for p in kernel.params if p.type.is_int and p.name in steps and p.name not in given]
    chosen = {name: size.value for name, size in choose_sizes(sketch, open_sizes, given.scalars).items()}
    sizes = {name: (size, types[name].size) for name, size in given.lengths.items()}
    return covering_grid(sketch, sizes, given.scalars | chosen)
