"""How much faster `fuzz check` is on two cores than on one, for 200 files. The target is 1.7 times.

python benchmarks/check_scaling.py
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import cycle, islice

from fuzzer import shipped

FILES, TARGET = 200, 1.7


def timed(folder, jobs):
    cores = sorted(os.sched_getaffinity(0))[:jobs]
    command = [
        sys.executable,
        "-m",
        "fuzzer",
        "check",
        "--device=emulator",
        "--json",
        f"--jobs={jobs}",
        folder,
    ]
    start = time.monotonic()
    done = subprocess.run(command, capture_output=True, preexec_fn=partial(os.sched_setaffinity, 0, cores))
    return time.monotonic() - start, done.stdout


def main():
    with tempfile.TemporaryDirectory() as folder:
        cases = sorted([*shipped.KERNELS.glob("*.ll"), *shipped.CORPUS.glob("*.ll")])
        for number, case in enumerate(islice(cycle(cases), FILES)):
            shutil.copy(case, f"{folder}/{number:03}.ll")
        (one, first), (two, second) = timed(folder, 1), timed(folder, 2)
    if first != second or len(first.splitlines()) < FILES:
        sys.exit("the two runs did not both judge every file alike")
    print(f"one core: {one:.1f} s; two: {two:.1f} s; {one / two:.2f} times as fast")
    return int(one / two < TARGET)


if __name__ == "__main__":
    sys.exit(main())
