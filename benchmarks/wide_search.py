"""What blind search on all five targets finds, and whether it raises a false alarm.

    python -m benchmarks.wide_search FOLDER [--minutes 30] [--seed 1] [--toolchain T]

It runs a campaign without a corpus into FOLDER, unless that has one already. A kind of wrong code counts as
found if a reduced miscompile still holds its mark, since the reducer takes out whatever a bug can do without.
Each miscompile that the ledger lacks is listed, and must be read against its assembly: it is either a new bug
or a false alarm.
"""

import argparse
import json
import re
from pathlib import Path

from fuzzer import api
from fuzzer.findings.bugs import bug_of
from fuzzer.judge import Bench, judge
from fuzzer.triage.cause.known import cases_in

TARGETS = ("gfx950", "gfx942", "gfx90a", "gfx1201", "gfx1100")
KINDS = {
    "WMMA modifiers": (r"amdgcn\.wmma", r"v_wmma.* neg_(lo|hi)"),
    "DPP folding": (r"amdgcn\.update\.dpp", r"\tv_(?!mov_)\w+_dpp"),
    "`llvm.assume`": (r"llvm\.assume", ""),
    "`!range`": (r"!range|range\(", ""),
    "`!reqd_work_group_size`": ("reqd_work_group_size", ""),
    "Fat pointers": (r"addrspace\(7\)", ""),
}
"""Each with its mark in the IR, and in the assembly of the level that goes wrong."""


def kinds_in(path, bench):
    marked = {kind: mark for kind, (in_ir, mark) in KINDS.items() if re.search(in_ir, path.read_text())}
    for case in cases_in(path) if marked else ():
        judgement = judge(case, bench.setup(case))
        wrong = [each for each in judgement.symptoms if each.verdict is api.Verdict.MISCOMPILE]
        assembly = "".join(judgement.compiled[each.levels[0]].assembly for each in wrong)
        yield from (kind for kind, mark in marked.items() if wrong and re.search(mark, assembly))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--toolchain", default="")
    arguments = parser.parse_args()
    options, folder = api.Options(toolchain=arguments.toolchain, device="emulator"), arguments.folder
    if not (folder / "summary.json").exists():
        api.run_campaign(
            api.Plan(folder, arguments.seed, 2, 60 * arguments.minutes, options=options, targets=TARGETS)
        )
    summary = json.loads((folder / "summary.json").read_text())
    cpu = {
        stage: seconds
        for stage, seconds in summary["cpu_seconds"].items()
        if stage not in ("triage", "trace")
    }
    print(f"{summary['expressions']:,} expressions in {summary['cases']:,} cases: {summary['verdicts']}")
    print(f"Outside triage, compiling takes {cpu['compile'] / sum(cpu.values()):.0%} of the CPU.")
    found = {kind: set() for kind in KINDS}
    with Bench(options) as bench:
        for finding in (each for each in summary["findings"] if each["verdict"] == "miscompile"):
            bug = bug_of(finding["id"])
            for path in (folder / "reproducers" / finding["id"]).rglob("*.ll"):
                for kind in kinds_in(path, bench):
                    found[kind].add(bug.name if bug else finding["id"])
            if not bug:
                print(f"To be read: {finding['id']}")
    print("| Kind | Found as |\n|---|---|")
    for kind, names in found.items():
        print(f"| {kind} | {', '.join(sorted(names)) or 'Not found'} |")


if __name__ == "__main__":
    main()
