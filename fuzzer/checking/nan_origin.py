"""A NaN or an infinity from finite inputs is no finding, since the compiler is right. But it is news."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Mask
from fuzzer.ir.case import Case
from fuzzer.ir.data import element_types, from_bytes
from fuzzer.ir.locations import source_line
from fuzzer.ir.types import Type
from fuzzer.judge import Judgement
from fuzzer.oracle import Expectation
from fuzzer.oracle.births import Birth, births
from fuzzer.oracle.lanes import UNSPECIFIED, words_at


class _Result(NamedTuple):
    """A stored value that is not finite."""

    is_nan: bool
    buffer: str
    lane: int


def _float_types(case: Case) -> dict[str, Type]:
    return {name: type for name, type in element_types(case.kernel, unpacked=True).items() if type.is_float}


def _finite_runs(case: Case, expectation: Expectation, types: Mapping[str, Type]) -> Mask:
    finite = np.ones(case.launch.runs, np.bool_)
    for each in (each for each in case.launch.arguments if each.name in types):
        data = each.data[:, : expectation.extents[each.name][0]] if each.is_buffer else each.data
        finite &= types[each.name].format.is_finite(from_bytes(data, types[each.name])).all(axis=1)
    return finite


def _first_result(case: Case, expectation: Expectation, types: Mapping[str, Type]) -> _Result | None:
    """A NaN if there is one, and else an infinity."""
    finite, found = _finite_runs(case, expectation, types), None
    for store in (each for each in expectation.stores if each.buffer in types):
        type, data = types[store.buffer], expectation.buffers[store.buffer]
        counts = finite[store.offsets // data.shape[1]] & ~store.node.value.tainted(UNSPECIFIED)[store.lanes]
        for start in range(0, store.node.type.size - type.size + 1, type.size):
            bits = words_at(data, type.size)[store.offsets + start].astype(np.uint64)
            if (nans := counts & type.format.is_nan(bits)).any():
                return _Result(True, store.buffer, int(store.lanes[nans.argmax()]))
            if not found and (infinities := counts & type.format.is_inf(bits)).any():
                found = _Result(False, store.buffer, int(store.lanes[infinities.argmax()]))
    return found


def _described(case: Case, birth: Birth, lane: int) -> str:
    each, lane = birth.instruction, lane if birth.lanes[lane] else int(birth.lanes.argmax())
    floats = [node for node in birth.operands if node.type.is_float]
    values = " and ".join(node.type.format.describe(int(node.value.bits[lane])) for node in floats)
    operands = f" of {values}" if 0 < len(floats) <= 3 else ""
    author = source_line(case.source.text, each.line) if case.source and each.line else ""
    where = (f" on line {each.line}" if each.line else "") + (f" ({author})" if author else "")
    return f"{each.callee or each.op.name}{operands}{where}"


def nan_origin(judgement: Judgement) -> str:
    """A note, or nothing. It names the first operation that makes such a value in the lane that stores it,
    or else in its workgroup, or else in its run."""
    case, expectation = judgement.case, judgement.expectation
    if (
        not expectation
        or not judgement.judged
        or not (result := _first_result(case, expectation, _float_types(case)))
    ):
        return ""
    launch = case.launch
    run, lane = divmod(result.lane, launch.groups * launch.lanes)
    made = births(
        case.kernel, launch.only(slice(run, run + 1)), judgement.setup.target, expectation.enclosing
    )
    group = lane - lane % launch.lanes
    for near in (slice(lane, lane + 1), slice(group, group + launch.lanes), slice(None)):
        for birth in (each for each in made if each.is_nan == result.is_nan and each.lanes[near].any()):
            what, cause = "a NaN" if result.is_nan else "an infinity", _described(case, birth, lane)
            return (
                f"by the IR's own rules, finite inputs give {what} in %{result.buffer}, first made by {cause}"
            )
    return ""
