"""Compile cases once and keep their assembly, for the other `audit_*` benchmarks.

    python -m benchmarks.audit_corpus OUT.jsonl.gz [--cases 1500] [--seed 1] [--toolchain llvmlite]
    python -m benchmarks.audit_corpus OUT.jsonl.gz --files kernels
    python -m benchmarks.audit_corpus OUT.jsonl.gz --built TRITON_CACHE...

Generated cases take the five targets in turn, and files are compiled for each. Both are compiled at O0 and
O2. Nothing is run. A line holds one listing, with the seed or file that it came from.
"""

import argparse
import gzip
import json
import re
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fuzzer.campaign.plan import case_seed
from fuzzer.errors import CompilerCrash, Unsupported
from fuzzer.generate import generate
from fuzzer.judge import Bench, Options
from fuzzer.judge.breaches import released_at_barriers
from fuzzer.judge.compiling import build
from fuzzer.loading import load_cases
from fuzzer.targets import find_target

TARGETS = ("gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1201")


class Entry(NamedTuple):
    origin: str
    level: str
    gpu: str
    wave_size: int
    kernel: str
    assembly: str
    released: tuple[str, ...] = ()

    @property
    def target(self):
        return replace(find_target(self.gpu), wave_size=self.wave_size)


def read(path):
    with gzip.open(path, "rt") as lines:
        yield from (Entry(*json.loads(line)) for line in lines)


def case_for(seed, setup):
    case = generate(seed, without=setup.lacks, wave_size=setup.target.wave_size, target=setup.target)
    return replace(case, kernel=setup.toolchain.dialect.restricted(case.kernel))


def compiled(origin, case, setup):
    for level in setup.levels:
        with suppress(CompilerCrash, Unsupported):
            code, program = build(case, setup, level)
            target, released = setup.target, sorted(released_at_barriers(program.ir))
            yield Entry(
                origin, level.name, target.name, target.wave_size, program.symbol, code.assembly, released
            )


def generated(benches, seed, cases):
    setups = [bench.setup() for bench in benches]
    for index in range(cases):
        setup, own = setups[index % len(setups)], case_seed(seed, index)
        yield from compiled(str(own), case_for(own, setup), setup)


def from_files(benches, folder):
    for file in sorted(folder.glob("*.ll")):
        for case in load_cases(file).values():
            for bench in benches:
                yield from compiled(file.name, case, bench.setup(case))


def built(folders):
    for file in sorted(file for folder in folders for file in folder.glob("*/*.amdgcn")):
        text = file.read_text()
        target = find_target(re.search(r"-(gfx\w+)", text)[1])
        released = sorted(released_at_barriers(file.with_suffix(".llir").read_text()))
        yield Entry(file.name, "shipped", target.name, target.wave_size, file.stem, text, released)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out")
    parser.add_argument("--cases", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--toolchain", default="llvmlite")
    parser.add_argument("--targets", nargs="+", default=TARGETS)
    parser.add_argument("--files", type=Path)
    parser.add_argument("--built", type=Path, nargs="+")
    arguments = parser.parse_args()
    with ExitStack() as stack, gzip.open(arguments.out, "wt", compresslevel=3) as out:
        options = (Options(target, arguments.toolchain, "emulator") for target in arguments.targets)
        benches = [stack.enter_context(Bench(each)) for each in options]
        if arguments.built:
            entries = built(arguments.built)
        elif arguments.files:
            entries = from_files(benches, arguments.files)
        else:
            entries = generated(benches, arguments.seed, arguments.cases)
        out.writelines(json.dumps(entry) + "\n" for entry in entries)


if __name__ == "__main__":
    main()
