"""How many of the ledger's AMDGPU miscompiles bisection explains, and what a search costs.

    python -m benchmarks.causes [--toolchain "Triton 3.9=triton:PYTHON"]

Each case is replayed on the toolchain that it was found with, and with any disputed rule that it rests on
taken as confirmed. One whose toolchain is not installed is left out and counted. The time is the CPU's, of
this process and of the compiler under test. The targets are a pass for 90%, a rewrite for every combine,
and a median under 3 seconds.
"""

import argparse
import statistics
from collections import Counter
from contextlib import ExitStack

from fuzzer import shipped
from fuzzer.errors import InputError
from fuzzer.findings.reproducers import read_reproducers
from fuzzer.judge import Bench, Options, Verdict, judge
from fuzzer.triage.cause.search import find_cause
from fuzzer.triage.focus import Focus


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--toolchain", action="append", default=[], metavar="VERSION=SPEC")
    stand_ins = dict(each.split("=", 1) for each in parser.parse_args().toolchain)
    counts, seconds, benches = Counter(), [], {}
    with ExitStack() as stack:
        for each in read_reproducers(shipped.REPRODUCERS):
            record = each.record
            if each.is_nvidia or record.verdict is not Verdict.MISCOMPILE:
                continue
            given = (spec for version, spec in stand_ins.items() if version in record.toolchain_version)
            options = Options(
                toolchain=next(given, record.toolchain), device="emulator", confirmed=record.assumed
            )
            try:
                setup = benches.setdefault(options, stack.enter_context(Bench(options))).setup(each.case)
            except InputError:
                counts["left out"] += 1
                continue
            judgement = judge(each.case, setup)
            with setup.timed("triage"):
                cause = find_cause(Focus.on(judgement, judgement.symptoms[0]))
            seconds.append(setup.cpu_seconds["triage"])
            is_combine = cause.step in ("combine", "visit")
            counts.update(
                {
                    "miscompiles": 1,
                    "with a pass": bool(cause.pass_name),
                    "with both sides checked": cause.checked,
                    "with a rewrite": bool(cause.rewrite),
                    "combines": is_combine,
                    "combines with a rewrite": is_combine and bool(cause.rewrite),
                }
            )
            doubt = "" if cause.checked else " (unchecked)"
            print(f"{each.folder.name}: {cause.pass_name}{doubt}: {cause.rewrite}")
    for name, count in counts.items():
        print(f"{count:4} {name}")
    print(f"median {statistics.median(seconds):.2f} CPU-seconds, at most {max(seconds):.2f}")


if __name__ == "__main__":
    main()
