"""What editors, web pages and bug reports leave in pasted IR. Every line keeps its number."""

import re

from fuzzer.ir.lexer import without_comments

_BLANKS = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)
_STRING_OR_TYPOGRAPHY = re.compile(f'"[^"\n]*"|[{"".join(map(chr, _TYPOGRAPHY))}]')
_BANNER = re.compile(r"^[ \t]*(?:# )?\*\*\* IR Dump .*\*\*\*.*", re.MULTILINE)
_FENCE = re.compile(r"[ \t]*(?:```+|~~~+)[ \t]*([^`\s]*)[^`]*")
_IR_LINE = re.compile(
    r'\s*(?:define\s.*@|declare\s.*@|attributes #|target (?:triple|datalayout)\s*=|[@!%$][-\w$."]+ = )'
)
_CALLEE = re.compile(r'^([^;"@\n]*\b(?:define|declare|call)\b[^;"@\n]*@)(?!")([^;\n]*)', re.MULTILINE)
_DEMANGLED = re.compile(r"[^\"%#!]*\)(?: const)?(?=\()")
"""Compiler Explorer prints `@neg(float)(float %x)`."""


def cleaned(text: str) -> tuple[str, list[str]]:
    """With notes on what was not read."""
    text = _BLANKS.sub(" ", _INVISIBLE.sub("", text))
    if not text.isascii():
        text = _STRING_OR_TYPOGRAPHY.sub(
            lambda each: each[0] if each[0][1:] else each[0].translate(_TYPOGRAPHY), text
        )
    if "*** IR Dump" in text:
        text = _BANNER.sub("", text)
    if ")(" in text or ") const(" in text:
        text = _CALLEE.sub(_with_quoted_name, text)
    return _inside_fences(text) if "```" in text or "~~~" in text else (text, [])


def for_any_llvm(text: str) -> str:
    """Without the comments that only later releases read."""
    return without_comments(text, ("/*", "```")) if "/*" in text or "```" in text else text


def _with_quoted_name(line: re.Match[str]) -> str:
    name = _DEMANGLED.match(line[2])
    return f'{line[1]}"{name[0]}"{line[2][name.end() :]}' if name else line[0]


def _inside_fences(text: str) -> tuple[str, list[str]]:
    """Of a bug report, the blocks that hold IR. A comment stays wherever it is, as it may be a directive."""
    stretches: list[list[str]] = [[]]
    for line in text.split("\n"):
        if _FENCE.fullmatch(line):
            stretches.append([""])
        else:
            stretches[-1].append(line)
    lines: list[str] = []
    skipped = []
    for stretch in stretches:
        is_ir = len(stretches) == 1 or any(map(_IR_LINE.match, stretch))
        for line in stretch:
            is_kept = is_ir or line.lstrip().startswith(";") or re.search(r"RUN[-_]", line)
            lines.append(line if is_kept else "")
            skipped += [len(lines)] if line.strip() and not is_kept else []
    if not skipped:
        return "\n".join(lines), []
    where = (
        f"line {skipped[0]} lies"
        if len(skipped) == 1
        else f"{len(skipped):,} lines, from line {skipped[0]} on, lie"
    )
    return "\n".join(lines), [
        f"{where} outside the fenced IR, and {'were' if skipped[1:] else 'was'} not read"
    ]
