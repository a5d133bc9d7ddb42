"""LLVM's lit tests, which are written to be compiled and never to run. Every line keeps its number."""

import re
from collections.abc import Iterator
from itertools import count

from fuzzer.errors import InputError
from fuzzer.ir.lexer import without_comments

_RUN_LINE = re.compile(r"^[ \t]*;+ *RUN: .*(?:%s|%t)", re.MULTILINE)
_PARTS = re.compile(r"^;--- \S+$", re.MULTILINE)
_DEFINITION = re.compile(
    r'^(?P<head>define\s[^@]*(?P<name>@(?:"[^"]*"|[-\w$.]+)) *\()'
    r"(?P<params>(?:[^()]|\((?:[^()]|\([^()]*\))*\))*+)"
    r"(?P<body>\).*?)(?=^(?:define|declare)\s|\Z)",
    re.MULTILINE | re.DOTALL,
)
_NOWHERE = re.compile(
    r"^(?P<before>[ \t]*(?:%\S+ = )?(?P<op>load|store|getelementptr|atomicrmw|cmpxchg)\b.*?)"
    r"(?P<type>\bptr(?: addrspace\([134]\))?) (?:undef|poison|null)\b"
    r"(?!, ptr)",  # a pointer that is only stored
    re.MULTILINE,
)
_LANE_ID = "@llvm.amdgcn.workitem.id.x"
_SLOT_BYTES = 256
"""Between the places of two lanes. Nearly every value fits."""


def is_lit_test(text: str) -> bool:
    return bool(_RUN_LINE.search(text))


def check_whole(text: str) -> None:
    if "split-file" in text and _PARTS.search(text):
        raise InputError("this lit test holds several files; take them apart with split-file")


def with_stand_ins(text: str) -> tuple[str, dict[str, str]]:
    """Each address that is `undef`, `poison` or `null` becomes a further parameter, in the functions that
    nothing calls. With a note for each of those, by its symbol."""
    notes: dict[str, str] = {}
    code = without_comments(text)

    def rewritten(found: re.Match[str]) -> str:
        if len(re.findall(rf"{re.escape(found['name'])}(?![-\w$.])", code)) > 1:
            return found[0]
        params: list[str] = []
        names = (name for n in count() if (name := f"%nowhere{n}") not in found[0])
        by_lane = "amdgpu_kernel" in found["head"] and _LANE_ID in found["body"]
        body = _NOWHERE.sub(lambda access: _redirected(access, names, params, by_lane), found["body"])
        if not params:
            return found[0]
        listed = ", ".join(each.split()[-1] for each in params)
        notes[found["name"]] = f"it accesses undef or null, for which the parameters {listed} stand in"
        own = [found["params"]] if found["params"].strip() else []
        return found["head"] + ", ".join((*own, *params)) + found["params"] * (not own) + body

    changed = _DEFINITION.sub(rewritten, code)
    return changed if notes else text, notes


def _redirected(access: re.Match[str], names: Iterator[str], params: list[str], by_lane: bool) -> str:
    """Where lanes have values of their own, each gets a place of its own."""
    type, name = access["type"], next(names)
    params.append(f"{type} {name}")
    if not by_lane or access["op"] != "store":
        return f"{access['before']}{type} {name}"
    return (
        f"{name}.lane = call i32 {_LANE_ID}() "
        f"{name}.at = getelementptr [{_SLOT_BYTES} x i8], {type} {name}, i32 {name}.lane "
        f"{access['before']}{type} {name}.at"
    )
