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
from pathlib import Path

from fuzzer import api
from fuzzer.judge import Bench, judge
from fuzzer.triage.cause.identify import identify
from fuzzer.triage.cause.known import cases_in
from fuzzer.triage.focus import Focus

_JOBS = 2
_SLACK = 1.5
"""Workers are not always busy, and what is hit last has still to be reduced."""


def campaign(checkout, folder, seed, arguments):
    if not (folder / "summary.json").exists():
        budget = f"{_SLACK * arguments.cpu_seconds / _JOBS:.0f}s"
        options = [
            "--no-corpus",
            "--device=emulator",
            f"--jobs={_JOBS}",
            f"--toolchain={arguments.toolchain}",
        ]
        command = [
            sys.executable,
            "-m",
            "fuzzer",
            "run",
            f"--budget={budget}",
            f"--seed={seed}",
            f"--out={folder}",
        ]
        environment = os.environ | {"PYTHONPATH": str(checkout)}
        subprocess.run([*command, *options], cwd=checkout, env=environment, capture_output=True, check=True)
    summary = json.loads((folder / "summary.json").read_text())
    if (used := sum(summary["cpu_seconds"].values())) < arguments.cpu_seconds:
        print(f"{folder} had only {used:.0f} CPU-seconds", file=sys.stderr)
    return summary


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
