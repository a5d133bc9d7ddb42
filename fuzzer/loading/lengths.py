"""Whether the user's own tensors are long enough for the launch."""

from contextlib import suppress

from fuzzer.devices.assisted import interpret
from fuzzer.errors import FuzzError, InputError
from fuzzer.ir.case import Case
from fuzzer.ir.directives import Directives
from fuzzer.loading.arguments import read_given
from fuzzer.loading.arrays import Exact
from fuzzer.loading.trial import Probe
from fuzzer.loading.usage import own_target
from fuzzer.oracle import OutOfBounds


def check_lengths(case: Case, directives: Directives, probe: Probe | None) -> None:
    """The planner pads whatever is short. For these that would hide a wrong shape or stride."""
    exact = {name: each for name, each in directives.arguments.items() if isinstance(each, Exact)}
    planned = {a.name: a.data.shape[1] for a in case.launch.arguments if a.is_buffer and a.name in exact}
    if not planned:
        return
    tables = {each.name: each.pointee for each in case.launch.arguments if each.pointee}
    sizes = read_given(case.kernel, directives, tables).lengths
    # It also adds room for other reasons, such as to fill a word.
    if not (padded := [name for name, size in planned.items() if size > sizes.get(name, size)]):
        return
    needed = _needed(case, probe)
    for name in (name for name in padded if needed.get(name, 0) > sizes[name]):
        width = case.element_types[name].size
        raise InputError(
            f"{exact[name].source}: the array has {sizes[name] // width:,} elements, but the launch reaches "
            f"{-(-needed[name] // width):,}{f'; {case.advice}' if case.advice else ''}"
        )


def _needed(case: Case, probe: Probe | None) -> dict[str, int]:
    """In bytes. Machine code may load a whole word for a part of it, so the oracle is asked first."""
    try:
        run = interpret(case.kernel, case.launch, target=own_target(case.kernel), enclosing=False)
        if any(needed for _, needed in run.extents.values()):  # else there is no model, only its parameters
            return {name: needed for name, (_, needed) in run.extents.items()}
    except OutOfBounds as short:
        return {short.buffer: short.needed}
    except FuzzError:
        pass
    with suppress(FuzzError):
        if probe:
            return {name: needed - 3 for name, (_, needed) in probe(case.launch).extents.items()}
    return {}
