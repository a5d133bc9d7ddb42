"""The patterns that a cell has learnt, and their form as JSON."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from fuzzer.judge import Verdict
from fuzzer.triage.cause.patterns import Pattern, Tree

MOST_PATTERNS = 1000


def with_patterns(known: Iterable[Pattern], found: Iterable[Pattern]) -> list[Pattern]:
    """Past the bound, the finding that has the most patterns loses its newest, which is its rarest."""
    patterns = list(dict.fromkeys((*known, *found)))
    while len(patterns) > MOST_PATTERNS:
        ((richest, _),) = Counter(each.finding for each in patterns).most_common(1)
        patterns.remove(next(each for each in reversed(patterns) if each.finding == richest))
    return patterns


def as_json(value: Any) -> Any:
    """Of a pattern or any part of one."""
    if isinstance(value, Pattern | Tree):
        return {name: as_json(part) for name, part in vars(value).items()}
    if isinstance(value, frozenset):
        return sorted(value)
    return list(map(as_json, value)) if isinstance(value, tuple) else value


def read_pattern(fields: dict[str, Any]) -> Pattern:
    typed: dict[str, Any] = {
        "verdict": Verdict(fields["verdict"]),
        "levels": frozenset(fields["levels"]),
        "modes": frozenset(fields["modes"]),
        "tree": _read_tree(fields["tree"]) if fields["tree"] else None,
        "needs": frozenset(map(tuple, fields["needs"])),
    }
    return Pattern(**fields | typed)


def _read_tree(fields: dict[str, Any]) -> Tree:
    typed: dict[str, Any] = {
        "details": frozenset(fields["details"]),
        "operands": tuple(map(_read_tree, fields["operands"])),
        "classes": int(fields["classes"]),
    }
    return Tree(**fields | typed)
