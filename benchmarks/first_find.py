"""How long blind search takes to find each floating-point miscompile of the corpus.

    python -m benchmarks.first_find [--seeds 1 2 3] [--minutes 10] [--jobs 2] [--out DIR]

Each seed is a campaign without a corpus, stopped once it has found them all. A bug counts as found when a
finding has one of the ids that the ledger records for it. Times are the workers' CPU seconds over two: what
two idle cores would take.
"""

import argparse
import tempfile
from pathlib import Path

from fuzzer import api, shipped
from fuzzer.findings.record import recorded_ids
from fuzzer.judge import Bench, judge
from fuzzer.triage.cause.known import cases_in, findings_in

OPTIONS = api.Options(device="emulator")


def wanted():
    """By corpus case, the ids of its bug."""
    ledger = [set(recorded_ids(record)) for record in shipped.REPRODUCERS.glob("*/finding.json")]
    found = {}
    with Bench(OPTIONS) as bench:
        for path in sorted(shipped.CORPUS.glob("*.ll")):
            case, *others = cases_in(path)
            uses_floats = any(each.type.is_float for each in case.kernel.instructions)
            judgement = judge(case, bench.setup(case))
            if uses_floats and not others and judgement.verdict is api.Verdict.MISCOMPILE:
                name = next(findings_in(judgement))
                found[path.stem] = next((ids for ids in ledger if name in ids), {name})
    return found


def search(bugs, seed, arguments):
    seconds = {}

    def watch(summary):
        for bug, ids in bugs.items():
            if times := [
                summary.entries[name].first_seen.cpu_seconds for name in ids & summary.entries.keys()
            ]:
                seconds[bug] = min(times) / 2
        if len(seconds) == len(bugs) or sum(summary.cpu_seconds.values()) > 2 * 60 * arguments.minutes:
            raise KeyboardInterrupt

    plan = api.Plan(out=arguments.out / f"seed-{seed}", seed=seed, jobs=arguments.jobs, options=OPTIONS)
    api.run_campaign(plan, watch)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--out", type=Path, default=Path(tempfile.mkdtemp(prefix="first-find-")))
    arguments, bugs = parser.parse_args(), wanted()
    columns = [search(bugs, seed, arguments) for seed in arguments.seeds]
    print("| Bug |", " | ".join(f"Seed {seed}" for seed in arguments.seeds), "|")
    print("|---" * (1 + len(columns)) + "|")
    for bug in bugs:
        cells = (f"{column[bug]:.0f} s" if bug in column else "not found" for column in columns)
        print(f"| {bug} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
