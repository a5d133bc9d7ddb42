"""The cost of `fuzz diff` and `fuzz check --toolchain shipped` on two caches of tests/model_kernels.

python benchmarks/triton_caches.py OLD_CACHE NEW_CACHE
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DIFF_SECONDS, CHECK_SECONDS, MEGABYTES, COPIES = 60, 20, 1024, 10


def cost(results, *arguments):
    """CPU-seconds and peak megabytes of a command that stays in one process, and gives that many results."""
    flags = "--device=emulator", "--jobs=1", "--json"
    command = [sys.executable, "-m", "fuzzer", *map(str, arguments), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        ran = sum(bool(json.loads(line)["emulated"]) for line in process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    if ran != results:
        sys.exit(f"{arguments} ran {ran} kernels, and not {results}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def of_whole_caches(count, old, new):
    costs = {"diff": cost(count, "diff", old, new), "check": cost(count, "check", new, "--toolchain=shipped")}
    for name, (seconds, memory) in costs.items():
        print(f"{name} of {count}: {seconds:.1f} CPU-s, {memory:.0f} MB", flush=True)
    return costs


def main(old, new):
    files = sorted(Path(new).glob("*/*.llir"), key=lambda each: each.name)
    few = of_whole_caches(len(files), old, new)
    met = few["diff"][0] < DIFF_SECONDS
    for file in files:
        seconds, memory = cost(1, "check", file, "--toolchain=shipped")
        print(f"check {file.stem}: {seconds:.1f} CPU-s, {memory:.0f} MB", flush=True)
        met &= seconds < CHECK_SECONDS and memory < MEGABYTES
    with tempfile.TemporaryDirectory() as folder:
        for number in range(COPIES):
            shutil.copytree(old, f"{folder}/old/{number}")
            shutil.copytree(new, f"{folder}/new/{number}")
        many = of_whole_caches(COPIES * len(files), f"{folder}/old", f"{folder}/new")
    for name, (seconds, memory) in many.items():
        print(f"{name} of {COPIES} times as many: {seconds / few[name][0]:.1f} times as long")
        met &= seconds <= COPIES * few[name][0] and max(memory, few[name][1]) < MEGABYTES
    return int(not met)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
