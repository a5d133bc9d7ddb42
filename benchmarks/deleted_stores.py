"""Deletes every store and atomic from each kernel's assembly, and counts those that are then miscompiles.

python benchmarks/deleted_stores.py PATH... [--toolchain T]
"""

import argparse
import re
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from fuzzer.errors import Unsupported
from fuzzer.judge import Bench, Options, Verdict, judge
from fuzzer.loading import load_cases
from fuzzer.loading.formats import files_in
from fuzzer.toolchains import Compiled

# Before CDNA3 a spill is a buffer store too, and goes through the resource in s[0:3].
_STORE = re.compile(r"^\s*(?:global|flat|buffer)_(?:store|atomic)_(?!.*\boff, s\[0:3\]).*$", re.MULTILINE)


class WithoutStores:
    def __init__(self, toolchain):
        self._toolchain = toolchain

    def __getattr__(self, name):
        return getattr(self._toolchain, name)

    def compile(self, ir, target, level, **_):
        return Compiled(_STORE.sub("", self._toolchain.compile(ir, target, level).assembly))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--toolchain", default="")
    given, outcomes = parser.parse_args(), Counter()
    with Bench(Options(toolchain=given.toolchain, device="emulator")) as bench:
        for file in (file for path in given.paths for file in (files_in(path) if path.is_dir() else [path])):
            for name, case in load_cases(file).items():
                outcome, detail = _outcome(case, bench)
                outcomes[outcome] += 1
                print(f"{file.name} @{name[:30]}: {outcome}: {detail[:120]}", flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
    return int(outcomes["missed"] > 0)


def _outcome(case, bench):
    if isinstance(case, Unsupported):
        return "cannot be run", str(case)
    setup = bench.setup(case)
    result = judge(case, replace(setup, toolchain=WithoutStores(setup.toolchain)))
    if result.verdict is Verdict.MISCOMPILE:
        return "caught", result.kind
    return ("missed" if result.executions else "cannot be run"), result.message


if __name__ == "__main__":
    sys.exit(main())
