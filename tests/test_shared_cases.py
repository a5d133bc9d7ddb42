"""Every `llvmlite/*` row of the outside cases gives its verdict and words."""

import json

import pytest

from fuzzer.judge import Bench, Options, judge, load_cases


@pytest.mark.parametrize("target", ["gfx950", "gfx942"])
def test_verdicts_and_words(shared, target):
    expected = json.loads((shared / "cases/expected.json").read_text())
    wanted, found = {}, {}
    with Bench(Options(target=target, device="emulator")) as bench:
        for name, entry in expected.items():
            wanted[name] = row = entry["results"][f"llvmlite/{target}"]
            (case,) = load_cases(shared / "cases" / name).values()
            result = judge(case, bench.setup(case))
            found[name] = {"verdict": result.verdict}
            found[name] |= {level: result.words(level)[: len(row[level])] for level in ("O0", "O2")}
    assert len(wanted) >= 19
    assert found == wanted
