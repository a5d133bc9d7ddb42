"""Every row of the outside cases gives its verdict and words."""

import json

import pytest

from fuzzer.judge import Bench, Options, judge, load_cases
from tests.toolchains.installed import spec_of

COLUMNS = (
    *("llvmlite/gfx950", "llvmlite/gfx942", "llvm-22/gfx950", "llvm-22/gfx942", "llvm-22/gfx90a"),
    *("llvm-19/gfx942", "llvm-16/gfx90a"),
)


@pytest.mark.parametrize("column", COLUMNS)
def test_verdicts_and_words(shared, column):
    toolchain, target = column.split("/")
    expected = json.loads((shared / "cases/expected.json").read_text())
    wanted, found = {}, {}
    with Bench(Options(target=target, toolchain=spec_of(toolchain), device="emulator")) as bench:
        for name, entry in expected.items():
            assert set(entry["results"]) == set(COLUMNS)
            wanted[name] = row = entry["results"][column]
            (case,) = load_cases(shared / "cases" / name).values()
            result = judge(case, bench.setup(case))
            found[name] = {"verdict": result.verdict}
            found[name] |= {level: result.words(level)[: len(row[level])] for level in ("O0", "O2")}
    assert len(wanted) >= 19
    assert found == wanted
