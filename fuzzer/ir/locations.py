"""The line of the author's source that an instruction's `!dbg` names."""

import re

from fuzzer.ir.lexer import unquote

_FIELD = re.compile(r'(\w+): ("[^"]*"|!?\d+)')
_DEEPEST = 64


def _fields(text: str, node: str) -> dict[str, str]:
    found = re.search(rf"^\s*{node}\s*=(.*)", text, re.MULTILINE)
    return dict(_FIELD.findall(found[1])) if found else {}


def _place(text: str, location: dict[str, str]) -> str:
    file = _fields(text, _fields(text, location.get("scope", "!")).get("file", "!")).get("filename")
    return f"{unquote(file)}:{location['line']}" if file else f"source line {location['line']}"


def source_line(text: str, line: int) -> str:
    """Such as `attention.py:58`, for a line of the IR counted from 1. Empty if the IR does not say."""
    statement = "".join(text.split("\n")[line - 1 : line])
    node, chain = "".join(re.findall(r"!dbg\s+(!\d+)", statement)[:1]), list[dict[str, str]]()
    while node and len(chain) < _DEEPEST:
        chain.append(_fields(text, node))
        node = chain[-1].get("inlinedAt", "")
    places = [_place(text, each) for each in chain if each.get("line", "0") != "0"]
    return ", inlined at ".join(dict.fromkeys(places[:1] + places[-1:]))
