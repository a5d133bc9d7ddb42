"""Small changes to a reduced miscompile, which may show it to be a known bug in another shape.

Each keeps the inputs. So if the changed case is wrong too, the same values set it off.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fuzzer.errors import FuzzError
from fuzzer.floats import as_bits
from fuzzer.generate.snippets import twins
from fuzzer.ir.builder import Builder
from fuzzer.ir.model import Instruction, Value, splat
from fuzzer.ir.types import I32, integer
from fuzzer.ir.verify import verify
from fuzzer.judge import judge
from fuzzer.triage.draft import Draft, stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import Goal
from fuzzer.triage.shape import essential, family

_MOST_OPERATIONS = 8


class _Probed(NamedTuple):
    value: Value
    classes: int
    """Its own in the failing lane, as a mask."""
    one: Value
    """An input of its type."""


Probe = Callable[[Builder, _Probed], Value]


def _sign(b: Builder, x: _Probed) -> Value:
    bits = b.bitcast(x.value, x.value.type.shaped(integer(x.value.type.scalar.width)))
    return b.resize(b.compare("slt", bits, 0), I32)


_PROBES: tuple[Probe, ...] = (
    lambda b, x: b.apply("llvm.fabs", x.value),
    _sign,
    lambda b, x: b.resize(b.apply("llvm.is.fpclass", x.value, splat(I32, x.classes)), I32),
    lambda b, x: b.apply("llvm.canonicalize", x.value),
    lambda b, x: b.apply("llvm.minimumnum", x.one, x.value),
)
"""A compiler folds each of these on nothing but what it believes of the value."""


def _candidates(reduced: Focus) -> list[Instruction]:
    found = essential(reduced.case)
    is_small = len(found) <= _MOST_OPERATIONS and len(reduced.kernel.blocks) == 1
    return found[::-1] if is_small and reduced.symptom.spot and not reduced.case.source else []


def with_probes(reduced: Focus) -> Iterator[tuple[Instruction, Focus]]:
    """Each inner float that the compiler has a false belief about, and a case that only tests it."""
    launch, read = reduced.case.launch, {name for each in essential(reduced.case) for name in each.uses}
    for each in _candidates(reduced) if launch.groups * launch.lanes == 1 else ():
        if each.type.is_float and each.name in read:
            classes = np.bitwise_or.reduce(each.type.format.classify(as_bits(reduced.bits(each.ref))))
            drafts = (_probed(reduced, each.ref, probe, int(classes)) for probe in _PROBES)
            yield from ((each, found) for draft in drafts if (found := _wrong_too(reduced, draft)))


def _probed(reduced: Focus, value: Value, probe: Probe, classes: int) -> Draft:
    """The value is stored too, since an answer may be wrong only for the bits that it turns out to have."""
    draft = reduced.draft()
    *others, last = stores(reduced.kernel)
    b = Builder(draft.names)
    one = draft.input(value.type, [value.type.format.one] * len(value.type.scalars))
    for result in (probe(b, _Probed(value, classes, one)), value):
        b.store(result, draft.output(result.type.size))
    draft.without(others).replace(last, *b.body)
    return draft


def with_other_operations(reduced: Focus) -> Iterator[Focus]:
    """The cases that are wrong too with one operation of another family."""
    for each in _candidates(reduced):
        others = (
            replace(each, op=op, flags=tuple(flag for flag in each.flags if flag in op.flags))
            for op in twins(each)
        )
        for other in (other for other in others if family(other) != family(each)):
            draft = reduced.draft()
            draft.replace(each, other)
            if found := _wrong_too(reduced, draft):
                yield found


def _wrong_too(reduced: Focus, draft: Draft) -> Focus | None:
    goal, setup, case = Goal.of(reduced.symptom).at_its_root(), reduced.judgement.setup, draft.finish()
    with suppress(FuzzError):
        verify(case.kernel)
        levels = tuple(each for each in setup.levels if each.name in goal.levels)
        judgement = judge(case, replace(setup, levels=levels))
        if symptom := goal.find(judgement):
            return Focus.on(judgement, symptom)
    return None
