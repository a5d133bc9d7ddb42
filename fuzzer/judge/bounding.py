"""Whether the results that have no exact set are worth a second run of the oracle, with enclosures."""

from collections.abc import Sequence

import numpy as np

from fuzzer.devices.assisted import interpret
from fuzzer.floats import Mask
from fuzzer.ir.lower import lowered
from fuzzer.ir.ops import WRITES
from fuzzer.judge.judgement import Judgement
from fuzzer.oracle import Assessment, assess

_SKIMMED_SHARE = 0.1
"""The most of a skimmed case's results that may stay unjudged for want of bounds."""


def needs_bounds(result: Judgement, assessments: Sequence[Assessment]) -> bool:
    """That run costs three times the first. A skimmed case has it only if a bound rejects something, and
    none can reject the reference."""
    left_out = {
        each: (each.judged != each.store.kept) & ~each.unspecified
        for each in assessments
        if each.judged is not each.store.kept
    }
    count = sum(map(np.count_nonzero, left_out.values()))
    if not result.setup.skims or count >= _SKIMMED_SHARE * sum(len(each.judged) for each in assessments):
        return count > 0
    doubted = [each for each, lanes in left_out.items() if (lanes & _is_another_number(each)).any()]
    return bool(doubted) and _any_out_of_bounds(result, {id(each.store.instruction) for each in doubted})


def _is_another_number(assessment: Assessment) -> Mask:
    """Than the reference, at some level."""
    type, differs = assessment.store.node.type, assessment.seen != assessment.reference
    if type.is_float:
        differs &= ~(type.format.is_nan(assessment.seen) & type.format.is_nan(assessment.reference))
    return np.asarray(differs.any(axis=0))


def _any_out_of_bounds(result: Judgement, doubted: set[int]) -> bool:
    """Runs the kernel without its other results, which leaves about a tenth of it. `doubted` has the `id`
    of each store to judge."""
    case, whole = result.case, result.expectation
    assert whole
    never_read = (each for each in whole.stores if not whole.extents[each.buffer][0])
    others = {id(each.instruction) for each in never_read if each.instruction.op.name == "store"} - doubted
    kernel = lowered(case.kernel).rewritten(lambda each: [] if id(each) in others else [each])
    kernel = kernel.without_unused(lambda each: bool(each.name) and each.op not in WRITES)
    part = interpret(kernel, case.launch, whole.steps, result.setup.target, case.unordered_rows, True)
    assessments = assess(part, [each.buffers for each in result.executions.values()])
    return any(np.any(each.outside) for each in assessments)
