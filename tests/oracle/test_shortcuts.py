"""The quick paths must give what the general ones give."""

import numpy as np
import pytest

from fuzzer.generate import generate
from fuzzer.oracle import assess, interpret, nans, search, values


def corrupted(expectation, rng):
    """The reference, with a sign, a quiet bit or a lowest bit flipped here and there."""
    buffers = {name: data.copy() for name, data in expectation.buffers.items()}
    for store in expectation.stores[::2]:
        type = store.node.type
        quiet = type.format.mantissa_bits - 1 if type.is_float else 0
        offsets = store.offsets[rng.random(len(store.offsets)) < 0.05]
        bit = rng.choice([type.width - 1, quiet, 0], len(offsets))
        buffers[store.buffer].reshape(-1)[offsets + bit // 8] ^= (1 << bit % 8).astype(np.uint8)
    return buffers


def findings(case):
    expectation, rng = interpret(case.kernel, case.launch), np.random.default_rng(0)
    contents = [each.tobytes() for each in (*expectation.buffers.values(), *expectation.written.values())]
    return (
        expectation.extents,
        contents,
        assess(expectation, [corrupted(expectation, rng), expectation.buffers]),
    )


@pytest.mark.parametrize("seed", range(10))
def test_a_generated_kernel_is_judged_alike_without_them(seed, monkeypatch):
    case = generate(seed)
    *memory, quick = findings(case)
    monkeypatch.setattr(values, "stepped_evenly", lambda *_: None)
    monkeypatch.setattr(nans, "plainly_drawn", lambda *_: None)
    monkeypatch.setattr(search, "_SMALL_POOL", 1 << 30)
    *general_memory, general = findings(case)
    assert memory == general_memory
    assert any(each.impossible.any() for each in general)
    for ours, theirs in zip(quick, general, strict=True):
        # The general search may give up on more lanes.
        lanes = theirs.judged > 0
        for name in ("seen", "judged", "impossible", "inconsistent"):
            assert np.array_equal(getattr(ours, name)[..., lanes], getattr(theirs, name)[..., lanes]), name
