"""How much of each built kernel `fuzz check --toolchain shipped` judges, and at what cost. Each must also
pass with the emulator's approximations pushed to either end of their error.

python benchmarks/model_kernels.py FOLDER...    # Triton caches, or folders of NAME.ll and NAME.s
"""

import resource
import sys
import time
from multiprocessing import get_context
from pathlib import Path

from fuzzer import Options, Verdict, check

SHARE, SECONDS, MEGABYTES = 0.9, 20, 1024


def measured(file):
    """Runs in a fresh process, so that the peak memory is this kernel's."""

    def results(error):
        return check(file, Options(toolchain="shipped", device="emulator", emulator_error=error))

    plain = results(0)
    seconds, memory = time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    share = min(each.judgement.judged_share if each.judgement else 0 for each in plain)
    others = [repr(each) for each in plain if each.verdict is not Verdict.PASS]
    for error in (-1, 1):
        others += [f"at {error}: {each!r}" for each in results(error) if each.verdict is not Verdict.PASS]
    return share, seconds, memory, others


def main(folders):
    met = True
    for folder in map(Path, folders):
        files = sorted([*folder.glob("*/*.llir"), *folder.glob("*.ll")], key=lambda each: each.name)
        with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            for file, (share, seconds, memory, others) in zip(files, pool.imap(measured, files), strict=True):
                cost = f"{seconds:5.1f} CPU-s {memory:5.0f} MB"
                print(f"{folder.name:10}{file.stem:30}{share:7.1%} {cost}", *others, sep="\n  ", flush=True)
                met &= share >= SHARE and seconds < SECONDS and memory < MEGABYTES and not others
        met &= bool(files)
    return int(not met)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
