"""Time `fuzz reduce`, and llvm-reduce driven by `fuzz check`, on buried cases.

    python -m benchmarks.reduce [--llvm-reduce llvm-reduce-22] [--patience N] [--entangle] [CASE.ll ...]

Prints a Markdown table. Seconds are CPU time, the compiler's processes and start-up included. With
`--patience`, llvm-reduce is stopped once it has used N times our time, and its best case so far counts.
"""

import argparse
import json
import math
import os
import resource
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.bury import bury
from fuzzer import shipped
from fuzzer.ir.parser import parse

FUZZ = [sys.executable, "-m", "fuzzer"]


def run(command):
    """Its output, and the CPU seconds that it took."""

    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return output, used() - start


def verdict(path):
    return json.loads(run([*FUZZ, "check", "--json", "--device=emulator", path])[0])["verdict"]


def length(path):
    return sum(1 for function in parse(path.read_text()).functions.values() for _ in function.instructions)


def ours(case, wanted):
    reduced = case.with_name("ours.ll")
    _, seconds = run([*FUZZ, "reduce", "--device=emulator", case, "-o", reduced])
    assert verdict(reduced) == wanted
    return length(reduced), seconds


def cpu_seconds(pid):
    """Of a running process and the children that it has waited for."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def theirs(tool, case, wanted, most_seconds):
    # llvm-reduce drops comments, so the test puts the directives back.
    header, script, reduced = (case.with_name(name) for name in ("header", "test.sh", "theirs.ll"))
    header.write_text(
        "".join(line for line in case.read_text().splitlines(True) if line.startswith("; RUN-"))
    )
    candidate = shlex.quote(str(case.with_name("candidate.ll")))
    script.write_text(
        f'#!/bin/sh\ncat {shlex.quote(str(header))} "$1" > {candidate}\n'
        f'{shlex.join(FUZZ)} check --json --device=emulator {candidate} | grep -q \'"verdict": "{wanted}"\'\n'
    )
    script.chmod(0o755)
    command = [tool, f"--test={script}", case, "-o", reduced]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet) as process:
        seconds = 0.0
        while process.poll() is None and (seconds := cpu_seconds(process.pid)) < most_seconds:
            time.sleep(0.2)
        if stopped := process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
    return f"{length(reduced if reduced.exists() else case)}{', stopped' * stopped}", seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path, default=sorted(shipped.CORPUS.glob("*.ll")))
    parser.add_argument("--llvm-reduce", metavar="TOOL")
    parser.add_argument("--patience", type=float, default=math.inf, metavar="N")
    parser.add_argument("--entangle", action="store_true")
    options = parser.parse_args()
    columns = ["Case", "Original", "Buried", "Reduced", "Seconds"]
    columns += ["llvm-reduce", "Seconds"] * bool(options.llvm_reduce)
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for path in options.cases:
        if "RUN-INPUTS" not in path.read_text() or (wanted := verdict(path)) == "pass":
            continue
        with tempfile.TemporaryDirectory() as folder:
            case = Path(folder, "buried.ll")
            case.write_text(bury(path.read_text(), seed=1, entangle=options.entangle))
            if verdict(case) != wanted:
                print(f"| {path.stem} | burying changes the verdict |", flush=True)
                continue
            results = [ours(case, wanted)]
            if options.llvm_reduce:
                results.append(theirs(options.llvm_reduce, case, wanted, options.patience * results[0][1]))
            cells = [
                path.stem,
                length(path),
                length(case),
                *(f"{size} | {seconds:.1f}" for size, seconds in results),
            ]
            print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
