"""How well signatures alone name bugs, by leaving one out of the ledger at a time.

    python -m benchmarks.naming

It takes the AMDGPU cases that were learnt on llvmlite, and counts each as failing. Nothing is compiled, so
the experiments that a campaign makes before it calls a miscompile new are left out.
"""

from unittest.mock import patch

from fuzzer import shipped
from fuzzer.judge import Bench, Options
from fuzzer.triage.cause import catalogue


def main():
    whole = catalogue._ledger(shipped.REPRODUCERS)
    cases = [
        each
        for each in whole
        if each.shape.signature and "llvmlite" in each.shape.seen_with and "sm_" not in each.shape.seen_with
    ]
    folders, failing = {each.record.id: each.folder.name for each in whole}, set(map(id, cases))
    with Bench(Options(device="emulator")) as bench:
        known = catalogue.Catalogue(bench.setup())

    def name(case, ledger):
        with (
            patch.object(catalogue, "_ledger", lambda _: ledger),
            patch.object(known, "_fails", lambda each: id(each) in failing),
        ):
            return folders.get(known.name_of(case.shape.signature))

    further = [each for each in cases if each.shape.file != "reduced.ll"]
    named = sum(
        name(case, [each for each in whole if each is not case]) == case.folder.name for case in further
    )
    print(f"{named} of {len(further)} further shapes get their bug's name from its other cases")
    first = [each for each in cases if each.shape.file == "reduced.ll"]
    taken = {case.folder.name: name(case, [e for e in whole if e.folder != case.folder]) for case in first}
    print(
        f"{sum(map(bool, taken.values()))} of {len(first)} bugs get another's name once the ledger lacks them"
    )
    for bug, other in taken.items():
        if other:
            print(f"  {bug}: {other}")


if __name__ == "__main__":
    main()
