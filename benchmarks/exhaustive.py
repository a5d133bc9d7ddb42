"""How long `fuzz check --exhaustive` takes to divide all 2**32 pairs of halves, at both levels, on two cores.
The targets are 15 minutes, and 1 GB for all its processes together.

python benchmarks/exhaustive.py [--seconds N] [--jobs N] [--toolchain T] [--target G]

With `--seconds` it stops after so long, and projects the whole from the CPU time of that slice.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

QUOTIENT = """define half @quotient(half %a, half %b) {
  %q = fdiv half %a, %b
  ret half %q
}
"""
PAIRS, TARGET_SECONDS, TARGET_BYTES = 1 << 32, 15 * 60, 10**9


def watched(command, cores):
    """Its output, and the CPU time and greatest resident memory of all its processes."""
    pinned, cpu, peak = partial(os.sched_setaffinity, 0, cores), {}, 0
    with psutil.Popen(command, stdout=subprocess.PIPE, preexec_fn=pinned) as process:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return process.communicate(timeout=0.25)[0], sum(cpu.values()), peak
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
                peak = max(peak, sum(each.memory_info().rss for each in family))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--toolchain", default="llvmlite")
    parser.add_argument("--target", default="gfx942")
    given = parser.parse_args()
    flags = [f"--{name}={getattr(given, name)}" for name in ("jobs", "toolchain", "target")]
    flags += [f"--case-timeout={given.seconds}"] if given.seconds else []
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "quotient.ll")).write_text(QUOTIENT)
        command = [
            sys.executable,
            "-m",
            "fuzzer",
            "check",
            file,
            "--exhaustive",
            "--device=emulator",
            "--json",
        ]
        start = time.monotonic()
        output, cpu, peak = watched([*command, *flags], sorted(os.sched_getaffinity(0))[: given.jobs])
        wall = time.monotonic() - start
    result = json.loads(output)
    tried, is_slice = result["inputs_tried"], bool(given.seconds) and "--case-timeout" in result["message"]
    print(f"{result['toolchain_version']}, {result['target']}: {result['verdict']}: {result['message']}")
    print(f"{tried:,} pairs in {wall:.0f} s; {cpu:.0f} s of CPU, or {cpu / tried * 1e6:.3f} µs a pair")
    print(f"at most {peak / 1e6:.0f} MB in all processes")
    if is_slice:
        wall = cpu / tried * PAIRS / given.jobs
        print(f"projected for all pairs on {given.jobs} idle cores, start-up overcounted: {wall:.0f} s")
    elif not result["exhaustive"] or result["judged"] != PAIRS:
        sys.exit("not every pair was judged")
    return int(wall >= TARGET_SECONDS or peak >= TARGET_BYTES)


if __name__ == "__main__":
    sys.exit(main())
