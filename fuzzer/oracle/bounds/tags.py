"""Knowing that two enclosed values are equal, as a tie in a softmax needs.

One execution of an instruction gives equal results in lanes that have equal operands, however it errs. A tag
is a hash of the execution and of the operands' tags.
"""

from collections.abc import Sequence

import numpy as np

from fuzzer.floats import Mask
from fuzzer.ir.types import integer
from fuzzer.oracle.bounds.enclosure import Enclosure, Tags

_SPREAD, _HALF = np.uint64(0x9E37_79B9_7F4A_7C15), np.uint64(32)


def tags_after(execution: int, operands: Sequence[Enclosure]) -> Tags:
    lanes = len(operands[0].wild)
    state = np.full(lanes, execution, np.uint64)
    for each in operands:
        bits = (each.parts[0] if len(each.parts) == 1 else each.view(integer(each.width))).low
        if not (is_point := each.is_point).all():
            own = np.arange(lanes, dtype=np.uint64) << _HALF
            tags = own if each.tags is None else np.where(each.tags, each.tags, own)
            bits = np.where(is_point, bits, ~tags)
        state = (state * _SPREAD ^ bits) * _SPREAD
        state ^= state >> _HALF
    return state.astype(np.uint32)


def same(a: Enclosure, b: Enclosure) -> Mask:
    if a is b or a.tags is None or b.tags is None:
        return np.full(len(a.wild), a is b)
    equal: Mask = (a.tags == b.tags) & (a.tags > 0)
    return equal
