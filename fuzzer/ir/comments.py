"""Which of a file's comments are directives. One that may have been meant as part of one is an error, since
to pass over it would judge other inputs than its author gave."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from fuzzer.errors import InputError
from fuzzer.floats import FORMATS
from fuzzer.ir.types import ANY_FLOAT

IGNORED = ("RUN", "RUN-LLVM-BUILD", "RUN-COMBINED")
_KNOWN = (
    *("RUN-INPUTS", "RUN-ARG", "RUN-SIZE", "RUN-POINTERS", "RUN-LAUNCH", "RUN-GRID", "RUN-BLOCK", "RUN-LDS"),
    *("RUN-UNORDERED", "RUN-FUNCTION", "RUN-REPEAT", "RUN-TOOLCHAIN", "RUN-LEVELS"),
)
_LISTS = ("RUN-INPUTS", "RUN-ARG")

_COMMENT = re.compile(r'^((?:[^;"\n]++|"[^"\n]*")*+);+[ \t]*(.*)', re.MULTILINE)
_DIRECTIVE = re.compile(r"(RUN[-_][A-Z][-_A-Z]*|RUN INPUTS(?=:)|RUN(?=:))([ \t]*:)?(.*)", re.IGNORECASE)
_OTHER_COMMENT = re.compile(rf"^[ \t/*#>]*+({'|'.join(_KNOWN)})[ \t]*:", re.IGNORECASE | re.MULTILINE)
_LIKE_A_DIRECTIVE = re.compile(
    r"[\W_]*+((?:r[un]|ur)[a-z]?[\W_]*+[a-z]++)[ \t]*+([:=\uff1a]?)(.*)", re.IGNORECASE
)
_WITHOUT_RUN = re.compile(r"(ARGS?|INPUTS?)[ \t]*:(.*)")
_WITHIN_A_COMMENT = re.compile(rf";[ \t]*({'|'.join(_KNOWN)})[ \t]*:", re.IGNORECASE)

_NUMBER = r"[-+]?\.?[0-9][-+*.0-9a-fxhr]*+|f0x[0-9a-f]++"
_WORD = r"(?:[-+]?(?:inf(?:inity)?|[qs]?nan(?:\(\w*\))?)|true|false)(?:\*[0-9]+)?"
_VALUE = rf"(?:(?:{ANY_FLOAT}|i[0-9]+)\s+)?(?:{_NUMBER}|{_WORD})(?!\w)"
_VALUES = re.compile(rf"(?:[\s,*<>\[\]]*+{_VALUE})++[\s,>\]]*+", re.IGNORECASE)
_STARTS_WITH_A_VALUE = re.compile(rf"[\s,<\[]*+{_VALUE}", re.IGNORECASE)
_ASSIGNMENT = re.compile(rf'\s*%?[-\w$."]+\s*=(?:{_VALUES.pattern}|\s*@\S+\s*)', re.IGNORECASE)


class Directive(NamedTuple):
    line: int
    name: str
    value: str


def find_directives(text: str) -> list[Directive]:
    """A list of values goes on in the next comment line if it plainly is not finished."""
    if stray := _OTHER_COMMENT.search(text):
        raise InputError(f"{stray[1]} needs a `;` before it", text.count("\n", 0, stray.start()) + 1)
    found: list[Directive] = []
    pieces: list[list[str]] = []
    follows_a_list = False
    for line, comment, is_alone, is_next in _comments(text):
        follows_a_list = follows_a_list and is_next
        if directive := _directive(comment, line):
            if not is_alone:
                raise InputError(f"{directive.name} needs a line of its own", line)
            found.append(directive)
            pieces.append([directive.value])
            follows_a_list = directive.name in _LISTS
        elif follows_a_list and _continues(found[-1].name, pieces[-1], comment, line):
            pieces[-1].append(_without_remark(found[-1].name, comment, line))
        elif comment:
            _refuse_a_near_miss(comment, line)
            follows_a_list = False
    return [each._replace(value=" ".join(parts).strip()) for each, parts in zip(found, pieces, strict=True)]


def _comments(text: str) -> Iterator[tuple[int, str, bool, bool]]:
    """Each with its line, whether it has that to itself, and whether it directly follows the last."""
    line, end = 1, 0
    for match in _COMMENT.finditer(text):
        is_alone = not match[1].strip()
        line += text.count("\n", end, match.start())
        yield line, match[2].strip(), is_alone, is_alone and not text[end : match.start()].strip()
        end = match.end()


def _directive(comment: str, line: int) -> Directive | None:
    if not (match := _DIRECTIVE.match(comment)):
        return None
    name = re.sub("[_ ]", "-", match[1].upper())
    if not match[1].isupper() and not (match[2] and name in _KNOWN + IGNORED):
        return None  # prose, such as "run-time: ..."
    if name in IGNORED:
        return Directive(line, name, "")
    if name not in _KNOWN:
        raise InputError(f"unknown directive {name[:40]}; the directives are {', '.join(_KNOWN)}", line)
    if not match[2]:
        raise InputError(f"{name} needs a colon and a value", line)
    return Directive(line, name, _without_remark(name, match[3], line))


def _without_remark(name: str, text: str, line: int) -> str:
    value, *remarks = text.split(";")
    if second := _WITHIN_A_COMMENT.search(text):
        raise InputError(f"{second[1]} needs a line of its own", line)
    for remark in remarks:
        if _ASSIGNMENT.fullmatch(remark):
            raise InputError(f"{name}: `;` starts a comment; give each assignment a line of its own", line)
        if _VALUES.fullmatch(remark) and not _names_the_bits(value, remark):
            raise InputError(f"{name}: `;` starts a comment; put commas between values", line)
    return value.strip()


def _names_the_bits(value: str, remark: str) -> bool:
    """As in `0x7e00 ; qnan`."""
    bits = re.search(r"0x([0-9a-f]{4,16})\s+\Z", value[-64:], re.IGNORECASE)
    if not bits or not re.fullmatch(r"\s*[-+]?(?:inf(?:inity)?|[qs]?nan)\s*", remark, re.IGNORECASE):
        return False
    return any(fmt.width == 4 * len(bits[1]) and int(bits[1], 16) & fmt.inf == fmt.inf for fmt in FORMATS)


def _continues(name: str, pieces: list[str], comment: str, line: int) -> bool:
    values = comment.partition(";")[0]
    is_open = not pieces[-1] or pieces[-1].endswith((",", "=", "[")) or values.startswith(",")
    if is_open and _STARTS_WITH_A_VALUE.match(values):
        return True
    if _VALUES.fullmatch(values):
        raise InputError(f"if these values belong to the {name} above, end its line with a comma", line)
    if _ASSIGNMENT.fullmatch(values):
        raise InputError("if this gives an argument's values, start it with RUN-ARG:", line)
    return False


def _refuse_a_near_miss(comment: str, line: int) -> None:
    if within := _WITHIN_A_COMMENT.search(comment):
        raise InputError(f"{within[1]} needs a line of its own", line)
    if (bare := _WITHOUT_RUN.match(comment)) and _gives_values(bare[2]):
        spelled = f"RUN-{bare[1]}"
    elif (like := _LIKE_A_DIRECTIVE.match(comment)) and (like[2] or _gives_values(like[3])):
        spelled = re.sub(r"[\W_]+", "-", like[1][:40]).upper()
    else:
        return
    for meant in get_close_matches(spelled, _KNOWN, 1, 0.82):
        written = comment.partition(":")[0][:40]
        raise InputError(f"`{written}` is not a directive; write `{meant}:`, or reword the comment", line)


def _gives_values(text: str) -> bool:
    values = text.partition(";")[0]
    return bool(_VALUES.fullmatch(values) or _ASSIGNMENT.fullmatch(values))
