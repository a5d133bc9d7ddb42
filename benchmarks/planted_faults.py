"""Plants faults in the assembly of built kernels, and counts how many of those that change a result are
miscompiles to `fuzz check --toolchain shipped`. `fuzz diff` says which change one.

python benchmarks/planted_faults.py CACHE... [--faults N] [--seed N] [--jobs N] [--kernel NAME]
"""

import argparse
import random
import re
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from assembly_faults import FAULTS

from fuzzer import Options, Overrides, Verdict, check, diff
from fuzzer.compare.diff.result import Status
from fuzzer.devices import emulator

TARGET_SHARE = 0.95
_LOOK_AHEAD, _SLIGHT_ULP = 12, 4
_INSTRUCTION = re.compile(r"[a-z]+_\w+ ")
_SHIPPED = Options(toolchain="shipped", device="emulator")


class Fault(NamedTuple):
    kind: str
    assembly: Path
    line: int
    old: str
    new: str


def faults_in(assembly, most, seed):
    """Up to `most` of each kind. The choice does not depend on which other kernels there are."""
    lines = (line.partition(";")[0].strip() for line in assembly.read_text().split("\n"))
    numbers, code = zip(
        *((n, text) for n, text in enumerate(lines, 1) if _INSTRUCTION.match(text)), strict=True
    )
    for kind, plant in FAULTS.items():
        edits = (plant(text, code[at + 1 : at + 1 + _LOOK_AHEAD]) for at, text in enumerate(code))
        rows = zip(numbers, code, edits, strict=True)
        found = [Fault(kind, assembly, line, old, new) for line, old, new in rows if new not in (None, old)]
        yield from random.Random(f"{seed} {assembly.stem} {kind}").sample(found, min(most, len(found)))


def ir_beside(assembly):
    return next(filter(Path.is_file, map(assembly.with_suffix, (".llir", ".ll"))), None)


def has_a_finding(assembly):
    return any(each.verdict.is_finding for each in check(ir_beside(assembly), _SHIPPED))


def planted(fault, folder):
    """A copy of the kernel's files. The code object would no longer be that of the assembly."""
    for file in fault.assembly.parent.glob(f"{fault.assembly.stem}.*"):
        if file.suffix != ".hsaco":
            shutil.copyfile(file, folder / file.name)
    lines = fault.assembly.read_text().split("\n")
    lines[fault.line - 1] = f"\t{fault.new}"
    (copy := folder / fault.assembly.name).write_text("\n".join(lines))
    return ir_beside(copy)


def is_slight(buffer):
    """No more than a correct kernel might differ by. Such a miss counts like any other."""
    is_near = buffer.max_ulp <= _SLIGHT_ULP if buffer.is_float else not buffer.changed
    return is_near and not (buffer.nans_appeared or buffer.nans_vanished)


def outcome(fault):
    """Its name, and what the commands said."""
    with tempfile.TemporaryDirectory() as folder:
        faulty = planted(fault, Path(folder))
        # Tracing a change to its instruction would take half of the time.
        with patch.object(emulator, "trace", return_value=[]):
            differences = diff(ir_beside(fault.assembly), faulty, Options(device="emulator"))
        if not (changed := next((each for each in differences if each.status is Status.CHANGED), None)):
            obstacles = [each.message for each in differences if each.status is not Status.SAME]
            return "not compared" if obstacles else "harmless", "; ".join(obstacles)
        (result,) = check(faulty, _SHIPPED, overrides=Overrides(function=changed.name))
    said = f"diff: {changed.message}\n  check: {result.verdict}: {result.message}"
    if result.verdict is Verdict.MISCOMPILE:
        return "caught", said
    return "missed, slight" if changed.buffers and all(map(is_slight, changed.buffers)) else "missed", said


def share(counts):
    changing = counts["caught"] + counts["missed"] + counts["missed, slight"]
    return counts["caught"] / changing if changing else float("nan")


def print_table(counts):
    columns = ("harmless", "not compared", "missed", "missed, slight", "caught")
    print(f"{'fault':20}" + "".join(f"{each:>16}" for each in (*columns, "share")))
    for kind, row in counts.items():
        print(f"{kind:20}" + "".join(f"{row[each]:16}" for each in columns) + f"{share(row):16.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "caches", nargs="+", type=Path, help="Triton caches, or folders of NAME.ll and NAME.s"
    )
    parser.add_argument("--faults", type=int, default=1, help="at most, of each kind in each kernel")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--kernel", default="", help="only the files whose name holds this")
    given, counts = parser.parse_args(), defaultdict(Counter)
    files = [
        file
        for cache in given.caches
        for file in sorted(
            cache.rglob(f"*{given.kernel}*" if given.kernel else "*"), key=lambda each: each.name
        )
        if file.suffix in (".amdgcn", ".s") and ir_beside(file)
    ]
    with ProcessPoolExecutor(given.jobs) as pool:
        faults = []
        for file, is_wrong in zip(files, pool.map(has_a_finding, files), strict=True):
            if is_wrong:
                print(f"left out {file}: it has a finding as it is", flush=True)
            else:
                faults += faults_in(file, given.faults, given.seed)
        for fault, (name, said) in zip(faults, pool.map(outcome, faults), strict=True):
            counts[fault.kind][name] += 1
            if name not in ("harmless", "caught"):
                print(f"{name}: {fault.kind} at {fault.assembly}:{fault.line}")
                print(f"  {fault.old}  ->  {' '.join(fault.new.split())}\n  {said}", flush=True)
    total = sum(counts.values(), Counter())
    print_table({kind: counts[kind] for kind in FAULTS if kind in counts} | {"all": total})
    return int(not share(total) >= TARGET_SHARE)


if __name__ == "__main__":
    sys.exit(main())
