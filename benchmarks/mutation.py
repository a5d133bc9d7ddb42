"""The mutation score: how soon random cases expose faults that are planted in the O2 assembly.

    python -m benchmarks.mutation [--seed N] [--limit SECONDS] [--one-site] [WORD ...]

A fault goes in wherever it fits, as a compiler's bug would, or with `--one-site` in one place a case. It is
detected by a store that is wrong only with it. Words choose faults by their names.

Prints a Markdown table. Seconds are CPU time, the compiler's processes included. All faults share each
case's generation, compilation and judgement, and each is charged for the whole of those.
"""

import argparse
import time
from collections import Counter
from dataclasses import dataclass
from itertools import count
from random import Random

import numpy as np

from benchmarks.mutation_faults import FAULTS, Fault
from fuzzer.errors import DeviceFault, Unsupported
from fuzzer.judge import Bench, Options, judge
from fuzzer.oracle import assess
from fuzzer.toolchains import Compiled

LEVEL = "O2"


@dataclass
class Trial:
    fault: Fault
    seconds: float = 0.0
    cases: int = 0
    planted: int = 0
    changed: int = 0
    """Of the cases, those with a site, and those whose stored bits it changed."""
    stopped: int = 0
    """Those in which the changed code faulted, or the emulator refused it."""
    detected: bool = False

    def outcome(self, limit):
        if self.fault.harmless and self.detected:
            return "false alarm"
        if self.detected and self.seconds <= limit:
            return "detected"
        if not self.planted:
            return "no site"
        return "harmless" if self.fault.harmless else "missed"

    def attempt(self, judgement, rng=None):
        """With `rng`, at one site."""
        case, setup = judgement.case, judgement.setup
        lines = judgement.compiled[LEVEL].assembly.splitlines()
        if not (sites := self.fault.sites(lines)):
            return
        if rng:
            sites = dict([rng.choice(list(sites.items()))])
        self.planted += 1
        code = Compiled("\n".join(sites.get(at, line) for at, line in enumerate(lines)))
        try:
            buffers = setup.device.run(code, case.kernel.name, setup.target, case.launch).buffers
        except (DeviceFault, Unsupported):
            self.stopped += 1
            return
        if all(
            np.array_equal(buffers[name], data) for name, data in judgement.executions[LEVEL].buffers.items()
        ):
            return
        self.changed += 1
        # One that is wrong without the fault need not be a symptom: a contested rule may have withdrawn it.
        stores = assess(judgement.expectation, [judgement.executions[LEVEL].buffers, buffers])
        self.detected = any(each.wrong[1].any() and not each.wrong[0].any() for each in stores)


def measure(faults, setup, seed, limit, one_site=False):
    def clock():
        return time.process_time() + setup.toolchain.cpu_seconds

    trials = [Trial(fault) for fault in faults]
    for index in count():
        if not (running := [each for each in trials if not each.detected and each.seconds < limit]):
            break
        start = clock()
        judgement = judge(setup.generate(seed << 32 | index)[1], setup)
        shared = clock() - start
        for trial in running:
            start = clock()
            if LEVEL in judgement.executions:
                trial.attempt(judgement, Random(f"{seed} {index}") if one_site else None)
            trial.cases += 1
            trial.seconds += shared + clock() - start
    return trials


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--limit", type=float, default=60, metavar="SECONDS")
    parser.add_argument("--one-site", action="store_true")
    options = parser.parse_args()
    faults = [each for each in FAULTS if any(word in each.name for word in options.words)]
    with Bench(Options(device="emulator")) as bench:
        trials = measure(faults, bench.setup(), options.seed, options.limit, options.one_site)
    columns = ["Fault", "Outcome", "Seconds", "Cases", "With a site", "With other bits", "Not run"]
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for each in trials:
        outcome = ": ".join(filter(None, (each.outcome(options.limit), each.fault.harmless)))
        counts = each.cases, each.planted, each.changed, each.stopped
        print(f"| {each.fault.name} | {outcome} | {each.seconds:.1f} | {' | '.join(map(str, counts))} |")
    total = Counter(each.outcome(options.limit) for each in trials)
    print(
        f"\nDetected {total['detected']} of {total['detected'] + total['missed']}. Without a site: "
        f"{total['no site']}. Harmless: {total['harmless']}. False alarms: {total['false alarm']}."
    )


if __name__ == "__main__":
    main()
