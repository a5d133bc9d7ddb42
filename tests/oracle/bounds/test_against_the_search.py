"""On generated kernels, an enclosure holds every value that the search finds."""

import numpy as np
import pytest

from fuzzer.generate import generate
from fuzzer.oracle import interpret
from fuzzer.oracle.graph import enclosure_of
from fuzzer.oracle.lanes import MAY_BE_POISON, UNSPECIFIED
from fuzzer.oracle.search import Search


def held_values(seed):
    case, held = generate(seed), 0
    exact, enclosed = (interpret(case.kernel, case.launch, enclosing=each) for each in (False, True))
    assert len(exact.stores) == len(enclosed.stores)
    for plain, store in zip(exact.stores, enclosed.stores, strict=True):
        if plain.node.loose is None:
            continue
        lanes = plain.lanes[plain.node.loose[plain.lanes]][:500]
        lane, values = Search(lanes).outcomes(plain.node)
        value = enclosure_of(store.node).stored().take(lanes[lane])
        is_poison = values.tainted(UNSPECIFIED) & values.tainted(MAY_BE_POISON)
        right = np.where(is_poison, value.wild, value.holds(values.bits) | (values.full()[1] > 0))
        assert right.all(), (seed, store.instruction, lanes[lane[right.argmin()]])
        held += np.count_nonzero(~value.wild)
    return held


@pytest.mark.parametrize("first", range(0, 60, 20))
def test_enclosures_hold_the_exact_sets(first):
    assert sum(map(held_values, range(first, first + 20))) > 10_000
