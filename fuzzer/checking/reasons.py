"""Why functions could not be judged, with the messages that give one reason counted together."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from fuzzer.judge import Verdict

_DETAILS = (
    (r"\n.*|; (?:the launch was guessed|give|fix)\b.*", ""),
    (r"\bline \d+: |, in lane \d+|, at assembly line \d+|<\w+>:\d+:\d+: ", ""),
    (r"(?<![\w.])(llvm(?:\.[a-z_]\w*?)+?)(?:\.(?:v\d+)?(?:[ifp]|bf)\d+|\.sl_\w+)+(?![\w.])", r"\1"),
    (r'%(?:"[^"]*"|[\w.$-]*\w)(?:, %(?:"[^"]*"|[\w.$-]*\w))*', "%NAME"),
    (r'@(?!llvm\.)(?:"[^"]*"|[\w.$-]*\w)', "@NAME"),
    (r"(?<![\w.])(?<!addrspace\()(?<!address space )(?<!LLVM )(?:0x\w+|\d+(?:[,.]\d+)*)\b", "N"),
)
"""Patterns for what differs between two cases of one reason, each with its replacement: advice, places, an
intrinsic's types, names and numbers."""


class Unjudged(NamedTuple):
    verdict: Verdict
    message: str
    place: str
    """Its file and function."""


class Reason(NamedTuple):
    verdict: Verdict
    text: str
    functions: int
    example: str
    """The first place that has it."""


def without_details(message: str) -> str:
    for pattern, replacement in _DETAILS:
        message = re.sub(pattern, replacement, message)
    return message


def commonest(unjudged: Iterable[Unjudged]) -> list[Reason]:
    """Among equals, the first to come up."""
    groups: dict[tuple[Verdict, str], list[str]] = {}
    for each in unjudged:
        groups.setdefault((each.verdict, without_details(each.message)), []).append(each.place)
    reasons = (Reason(*key, len(places), places[0]) for key, places in groups.items())
    return sorted(reasons, key=lambda each: -each.functions)
