"""Expressions judged per CPU-second with some toolchains, beside llvmlite.

    python -m benchmarks.toolchain_speed rocm-7.2 [rocm-7.0 ...] [--cases 100] [--target gfx942]

Each judges the same random cases, which hold only what all of them can compile. They take turns at every
case, so that the machine's load falls on all alike. Generating counts for each, and triage for none.
"""

import argparse
import time
from contextlib import ExitStack
from dataclasses import replace

from fuzzer.campaign.plan import case_seed
from fuzzer.generate import generate
from fuzzer.judge import Bench, Options, judge
from fuzzer.triage.draft import stores

BASELINE = "llvmlite"
SEED = 1


def measure(setups, cases):
    """The number of expressions, and each setup's CPU-seconds: in all, and in its compiler."""
    lacks = frozenset().union(*(each.lacks for each in setups))
    expressions, own = 0, [0.0] * len(setups)
    before = [each.toolchain.cpu_seconds for each in setups]
    for index in range(cases):
        for place, setup in enumerate(setups):
            start = time.process_time()
            case = generate(
                case_seed(SEED, index), without=lacks, wave_size=setup.target.wave_size, target=setup.target
            )
            judge(replace(case, kernel=setup.toolchain.dialect.restricted(case.kernel)), setup)
            own[place] += time.process_time() - start
        expressions += len(stores(case.kernel))
    compiling = [each.toolchain.cpu_seconds - start for each, start in zip(setups, before, strict=True)]
    return expressions, [(ours + theirs, theirs) for ours, theirs in zip(own, compiling, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("toolchains", nargs="+")
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--target", default="gfx942")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        options = (Options(arguments.target, spec, "emulator") for spec in (BASELINE, *arguments.toolchains))
        setups = [stack.enter_context(Bench(each)).setup() for each in options]
        expressions, seconds = measure(setups, arguments.cases)
        print(f"| | Expressions per CPU-second | Of {BASELINE}'s | The compiler alone |\n|---|---|---|---|")
        for setup, (total, compiling) in zip(setups, seconds, strict=True):
            shares = f"{seconds[0][0] / total:.0%} | {seconds[0][1] / compiling:.0%}"
            print(f"| {setup.toolchain.version} | {expressions / total:.0f} | {shares} |")


if __name__ == "__main__":
    main()
