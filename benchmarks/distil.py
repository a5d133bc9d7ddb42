"""Choose the few expressions of a campaign's pool that show the most features, for `corpus/distilled/`.

    python -m benchmarks.distil CAMPAIGN [--count 24] > corpus/distilled/expressions.ll

Only those that pass are candidates, so that replaying the corpus does not fill a report.
"""

import argparse
import sys
from pathlib import Path

from fuzzer import api
from fuzzer.campaign.novelty import features_by_offset
from fuzzer.ir.parser import parse
from fuzzer.ir.printer import print_function
from fuzzer.judge import Bench, judge
from fuzzer.triage.cause.known import cases_in

_MOST_INSTRUCTIONS = 12
_NEWEST = 600
"""What a campaign met last is rarest."""


def candidates(path):
    """By its text, the features of each short function that passes."""
    functions = parse(path.read_text()).functions
    with Bench(api.Options(device="emulator")) as bench:
        for case in cases_in(path)[-_NEWEST:]:
            function = functions[case.kernel.name]
            if len(list(function.instructions)) > _MOST_INSTRUCTIONS:
                continue
            judgement = judge(case, bench.setup(case))
            if judgement.verdict is api.Verdict.PASS:
                shown = features_by_offset(judgement.compiled["O2"].assembly)
                yield print_function(function), set().union(*(each for _, each in shown))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("campaign", type=Path)
    parser.add_argument("--count", type=int, default=24)
    arguments = parser.parse_args()
    left, seen = dict(candidates(arguments.campaign / "corpus" / "expressions.ll")), set()
    total = len(set().union(*left.values()))
    for _ in range(min(arguments.count, len(left))):
        best = max(left, key=lambda text: len(left[text] - seen))
        seen |= left.pop(best)
        print(best)
    print(f"{len(seen)} of the candidates' {total} features", file=sys.stderr)


if __name__ == "__main__":
    main()
