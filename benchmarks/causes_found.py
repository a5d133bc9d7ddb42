"""How many causes blind search finds in equal CPU time, here and in another checkout.

    python -m benchmarks.causes_found OTHER OUT [--seeds 1 2 3] [--cpu-seconds 600] [--toolchain T]

Each side runs `fuzz run --no-corpus` for each seed, into OUT. A finding counts if it was first hit within the
CPU time. This checkout names the cause of each side's reduced miscompiles and crashes, so that both have the
same counter, and two folders with one cause count once. A run that is there already is not repeated.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

from fuzzer import api
from fuzzer.judge import Bench, judge
from fuzzer.triage.cause.identify import identify
from fuzzer.triage.cause.known import cases_in
from fuzzer.triage.focus import Focus

_SLACK = 1.1
"""What is hit last has still to be reduced."""


def cpu_seconds_of(folder):
    path = folder / "summary.json"
    return sum(json.loads(path.read_text())["cpu_seconds"].values()) if path.exists() else 0


def campaign(checkout, folder, seed, arguments):
    """It is stopped by its CPU time, so a busy machine favours neither side."""
    if not folder.exists():
        options = ["--no-corpus", "--device=emulator", "--budget=8h", f"--jobs={arguments.jobs}"]
        options += [f"--toolchain={arguments.toolchain}", f"--seed={seed}", f"--out={folder}"]
        environment = os.environ | {"PYTHONPATH": str(checkout)}
        command = [sys.executable, "-m", "fuzzer", "run", *options]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=checkout, env=environment, **quiet) as run:
            while run.poll() is None and cpu_seconds_of(folder) < _SLACK * arguments.cpu_seconds:
                time.sleep(1)
            run.terminate()
    if (used := cpu_seconds_of(folder)) < arguments.cpu_seconds:
        sys.exit(f"{folder} had only {used:.0f} CPU-seconds")
    return json.loads((folder / "summary.json").read_text())


def causes(folder, summary, cpu_seconds, bench):
    for finding in summary["findings"]:
        if finding["verdict"] != "divergence" and finding["first_seen_cpu_seconds"] <= cpu_seconds:
            for case in cases_in(folder / "reproducers" / finding["id"] / "reduced.ll"):
                judgement = judge(case, bench.setup(case))
                if judgement.verdict.fails(api.Verdict.MISCOMPILE):
                    yield identify(Focus.on(judgement, judgement.symptoms[0])).id


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--cpu-seconds", type=float, default=600)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--toolchain", default="llvmlite")
    arguments = parser.parse_args()
    sides = {"other": arguments.other.resolve(), "this": Path(__file__).parents[1]}
    print("| |", " | ".join(f"Seed {seed}" for seed in arguments.seeds), "| Together |")
    with Bench(api.Options(toolchain=arguments.toolchain, device="emulator")) as bench:
        for side, checkout in sides.items():
            found = []
            for seed in arguments.seeds:
                folder = arguments.out.resolve() / f"{side}-{seed}"
                summary = campaign(checkout, folder, seed, arguments)
                found.append(set(causes(folder, summary, arguments.cpu_seconds, bench)))
            print(f"| {side} |", " | ".join(str(len(each)) for each in (*found, set().union(*found))), "|")


if __name__ == "__main__":
    main()
