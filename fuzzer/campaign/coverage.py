"""What of a compiler's instruction selection some IR reaches, from the traces of an LLVM with assertions."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, NamedTuple

from fuzzer.targets import Target
from fuzzer.toolchains import Level, Toolchain
from fuzzer.triage.cause.dag.reading import WITH_COMBINES

_NODE = r"t\d+: (?P<{0}_type>\S+) = (?P<{0}>[\w:.]+).*\n"
_SELECTION = re.compile(
    rf"Starting selection on root node: {_NODE.format('root')}"
    r"(?P<steps>(?:(?!ISEL: Starting sel).*\n)*?)ISEL: Match complete"
)
_INDEX = re.compile(r"(?:ontinuing at|index to|from \d+ to) (\d+)")
_COMBINE = re.compile(
    rf"Combining: {_NODE.format('old')}(?:(?!Combining).*\n)*?(?: \.\.\. into|With): {_NODE.format('new')}"
)


class Point(NamedTuple):
    sort: Literal["patterns", "combines"]
    family: str
    """The node that is selected, or that a combine starts from."""
    detail: str
    """Where in the matcher's table the match ended; or the node that a combine gave, with its type."""


def points_in(log: str) -> set[Point]:
    found = {
        Point("combines", each["old"], f"{each['new']} {each['new_type']}") for each in _COMBINE.finditer(log)
    }
    for each in _SELECTION.finditer(log):
        found.update(Point("patterns", each["root"], index) for index in _INDEX.findall(each["steps"])[-1:])
    return found


def traced(toolchain: Toolchain, ir: str, target: Target, level: Level) -> set[Point]:
    """Empty if the toolchain prints no traces. It costs about fifteen compiles."""
    return points_in(toolchain.trace(ir, target, replace(level, llc_args=(WITH_COMBINES,))).log)


def by_family(points: Iterable[Point]) -> dict[str, dict[str, int]]:
    """How many of each sort each family has."""
    counts: dict[str, dict[str, int]] = {"patterns": defaultdict(int), "combines": defaultdict(int)}
    for each in sorted(points):
        counts[each.sort][each.family] += 1
    return {sort: dict(families) for sort, families in counts.items()}
