"""Expressions judged per CPU-second, beside what compiling alone allows and the usual way of testing.

    python -m benchmarks.throughput [--cases 300] [--llvm 22] [--scaling]

All three draw from the same generator. The baseline starts `opt` and `llc` for one expression at a time, at
both levels, and neither runs nor judges it. `--scaling` also times the same cases on one worker and on two,
which needs two idle cores.
"""

import argparse
import resource
import subprocess
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from fuzzer import api
from fuzzer.campaign.plan import case_seed
from fuzzer.errors import CompilerCrash
from fuzzer.generate import generate
from fuzzer.ir.printer import print_module
from fuzzer.judge import Bench
from fuzzer.triage.draft import stores

OPTIONS = api.Options(device="emulator")
SEED = 1
BASELINE_EXPRESSIONS = 60


def campaign(**limits):
    with tempfile.TemporaryDirectory() as folder:
        return api.run_campaign(api.Plan(out=Path(folder), seed=SEED, options=OPTIONS, **limits)).as_json()


def bare_compiler(setup, cases):
    expressions, start = 0, setup.toolchain.cpu_seconds
    for index in range(cases):
        kernel = setup.generate(case_seed(SEED, index))[1].kernel
        expressions += len(stores(kernel))
        for level in setup.levels:
            with suppress(CompilerCrash):
                setup.toolchain.compile(print_module(kernel, setup.target), setup.target, level)
    return expressions / (setup.toolchain.cpu_seconds - start)


def baseline(target, version):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def run(program, text, *options):
        command = [f"{program}-{version}", f"-mcpu={target.name}", *options, "-o", "-"]
        return subprocess.run(command, input=text, capture_output=True, check=False).stdout

    kernels = (generate(case_seed(SEED, index), expressions=1).kernel for index in count())
    single = (kernel for kernel in kernels if len(stores(kernel)) == 1)
    texts, start = [print_module(next(single), target).encode() for _ in range(BASELINE_EXPRESSIONS)], used()
    for text in texts:
        run("llc", text, "-O0")
        run("llc", run("opt", text, "-passes=default<O2>"), "-O2")
    return len(texts) / (used() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=300)
    parser.add_argument("--llvm", default="22")
    parser.add_argument("--scaling", action="store_true")
    arguments = parser.parse_args()
    summary = campaign(jobs=1, cases=arguments.cases)
    cpu = {stage: seconds for stage, seconds in summary["cpu_seconds"].items() if stage != "triage"}
    with Bench(OPTIONS) as bench:
        setup = bench.setup()
        rates = {
            "One expression per `opt` and `llc` process": baseline(setup.target, arguments.llvm),
            "A campaign, outside triage": summary["expressions"] / sum(cpu.values()),
            "Bare llvmlite, compiling the same kernels": bare_compiler(setup, arguments.cases),
        }
    print("| | Expressions per CPU-second | Times the baseline |\n|---|---|---|")
    for name, rate in rates.items():
        print(f"| {name} | {rate:.0f} | {rate / next(iter(rates.values())):.1f} |")
    print("\nCPU:", ", ".join(f"{stage} {seconds / sum(cpu.values()):.0%}" for stage, seconds in cpu.items()))
    if arguments.scaling:
        two = campaign(jobs=2, cases=arguments.cases)
        print(f"Two workers give {summary['seconds'] / two['seconds']:.2f} times one, triage included.")


if __name__ == "__main__":
    main()
