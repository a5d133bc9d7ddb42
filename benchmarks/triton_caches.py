"""The cost of `fuzz diff` and `fuzz check --toolchain shipped` on two caches of tests/model_kernels.

python benchmarks/triton_caches.py OLD_CACHE NEW_CACHE
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DIFF_SECONDS, CHECK_SECONDS, MEGABYTES, COPIES = 60, 20, 1024, 10


def cost(*arguments):
    """CPU-seconds and peak megabytes of a command that stays in one process."""
    command = [
        sys.executable,
        "-m",
        "fuzzer",
        *map(str, arguments),
        "--device=emulator",
        "--jobs=1",
        "--json",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        lines = process.stdout.read().count(b"\n")
        usage = os.wait4(process.pid, 0)[2]
    if not lines:
        sys.exit(f"{arguments} gave no result")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(old, new):
    seconds, memory = cost("diff", old, new)
    print(f"diff: {seconds:.1f} CPU-s, {memory:.0f} MB")
    met = seconds < DIFF_SECONDS and memory < MEGABYTES
    for file in sorted(Path(new).glob("*/*.llir"), key=lambda each: each.name):
        one, memory = cost("check", file, "--toolchain=shipped")
        print(f"check {file.stem}: {one:.1f} CPU-s, {memory:.0f} MB")
        met &= one < CHECK_SECONDS and memory < MEGABYTES
    with tempfile.TemporaryDirectory() as folder:
        for number in range(COPIES):
            shutil.copytree(old, f"{folder}/old/{number}")
            shutil.copytree(new, f"{folder}/new/{number}")
        many, memory = cost("diff", f"{folder}/old", f"{folder}/new")
    print(f"diff of {COPIES} times as many: {many / seconds:.1f} times as long, {memory:.0f} MB")
    return int(not (met and many <= COPIES * seconds and memory < MEGABYTES))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
