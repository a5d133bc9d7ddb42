"""Every row of the outside cases gives its verdict and words."""

import json

import numpy as np
import pytest

from fuzzer import check
from fuzzer.judge import Bench, Options, judge
from fuzzer.loading import load_cases
from tests.support import verdicts_on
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


@pytest.mark.parametrize(("topic", "count"), [("false pass", 8), ("numerics", 14), ("coverage", 8)])
def test_the_reported_cases(shared, topic, count):
    expected = json.loads((shared / "reported/expected.json").read_text())
    rows = {name: row for name, row in expected.items() if row["topic"] == topic}
    assert len(rows) >= count
    for name, row in rows.items():
        options = Options(row["target"], spec_of(row["toolchain"]), "emulator")
        (result,) = verdicts_on(shared / "reported" / name, options)
        assert result.verdict in np.atleast_1d(row["verdict"]), name
        assert result.kind == row.get("kind", result.kind), name
        for level, words in row.get("words", {}).items():
            assert result.judgement.words(level)[: len(words)] == words, name


PASTED = {
    **dict.fromkeys(("curly-quotes", "demangled-name"), "pass"),
    **dict.fromkeys(("directive-with-en-dash", "dump-banner", "fence-in-prose", "utf-16"), "miscompile"),
    "list-wrapped-onto-next-line": "miscompile",
    "directive-in-singular": "line 1: `run-input` is not a directive; write `RUN-INPUTS:`",
    "directive-with-space": "line 1: `RUN ARG` is not a directive; write `RUN-ARG:`",
    "two-assignments-on-a-line": "line 1: RUN-ARG: `;` starts a comment",
    "values-with-semicolon": "line 1: RUN-ARG: `;` starts a comment",
    "limit-calls-double-each-level": "past the limit of 50,000 instructions",
    "limit-many-stack-arrays": "past the limit of 64 MiB",
}


@pytest.mark.parametrize("name", PASTED)
def test_pasted_files(shared, name):
    (result,) = check(shared / "pasted" / f"{name}.ll", Options(device="emulator"))
    assert PASTED[name] in result.message if result.bad_input else result.verdict == PASTED[name]
