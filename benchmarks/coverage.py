"""The selection patterns and DAG combines that random cases reach, beside those that LLVM's own tests reach.

    python -m benchmarks.coverage llvm/test/CodeGen/AMDGPU [--files 200] [--cases 200] [--target gfx950]

Both are compiled by llvmlite at O2 with its traces on, the tests without the middle end, as `llc` would.
A test that does not compile for the target counts as far as it gets. It lists the families in which the
tests reach the most that the cases do not.
"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

from fuzzer import api
from fuzzer.campaign.coverage import traced
from fuzzer.errors import FuzzError
from fuzzer.judge import Bench
from fuzzer.toolchains import LEVELS

_MOST_BYTES = 30_000
"""Of a test's IR, without its comments. Tracing is slow."""
_LISTED = 25


def tests_in(folder, count):
    texts = (path.read_text(errors="replace").splitlines() for path in sorted(folder.glob("*.ll")))
    bodies = ["\n".join(line for line in lines if not line.startswith((";", "target "))) for lines in texts]
    small = [each for each in bodies if len(each) <= _MOST_BYTES]
    return Random(0).sample(small, min(count, len(small)))


def reached(setup, modules, level):
    points = set()
    for ir in modules:
        try:
            points |= traced(setup.toolchain, ir, setup.target, level)
        except FuzzError:
            continue
    return points


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path)
    parser.add_argument("--files", type=int, default=200)
    parser.add_argument("--cases", type=int, default=200)
    parser.add_argument("--target", default="gfx950")
    arguments, level = parser.parse_args(), LEVELS["O2"]
    with Bench(api.Options(arguments.target, "llvmlite", "emulator")) as bench:
        setup = bench.setup()
        kernels = (setup.generate(seed)[1].kernel for seed in range(arguments.cases))
        ours = reached(setup, (setup.toolchain.dialect.print_module(k, setup.target) for k in kernels), level)
        theirs = reached(setup, tests_in(arguments.tests, arguments.files), replace(level, pipeline=None))
    print("| | Cases | Tests | Both |\n|---|---|---|---|")
    for sort in ("patterns", "combines"):
        counts = (sum(each.sort == sort for each in points) for points in (ours, theirs, ours & theirs))
        print(f"| {sort.capitalize()} |", " | ".join(f"{count:,}" for count in counts), "|")
    for sort in ("patterns", "combines"):
        missed = Counter(each.family for each in theirs - ours if each.sort == sort).most_common(_LISTED)
        print(f"\nMissed {sort}:", ", ".join(f"{family} {count}" for family, count in missed))


if __name__ == "__main__":
    main()
