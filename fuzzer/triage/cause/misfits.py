"""Machine IR that moves a value between registers that do not fit. LLVM's verifier lets these through, and a
later pass that trusts them drops bits, deletes their maker or crashes."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_DEFINITION = re.compile(r"^\s*(%\d+):(\w+)\S* = (?:[a-z]+ )*(\w+) ?(.*?)(?: ;.*)?$", re.MULTILINE)
_OPERAND = re.compile(r"(%\d+)(?:\.(\w+))?:(\w+)(?:, %subreg\.(\w+))?")
_HALF = "vgpr_16"

Dump = tuple[str, str, str]
"""A pass's title, its name, and the code after it."""


class Misfit(NamedTuple):
    pass_name: str
    """The first after which the code has it."""
    name: str
    lines: str


class _Definition(NamedTuple):
    register_class: str
    opcode: str
    operands: list[tuple[str, str, str, str]]
    """Each one's register, the part of it that is read, its class, and the part that it fills."""
    line: str


def first_misfit(dumps: Iterable[Dump]) -> Misfit | None:
    for _, pass_name, code in dumps:
        for name, lines in _misfits(code) if _HALF in code or ".hi16:s" in code else ():
            return Misfit(pass_name, name, "\n".join(each.line for each in lines))
    return None


def _misfits(code: str) -> Iterator[tuple[str, list[_Definition]]]:
    defined = {
        found[1]: _Definition(found[2], found[3], _OPERAND.findall(found[4]), found[0].strip())
        for found in _DEFINITION.finditer(code)
    }
    for each in defined.values():
        for register, read, register_class, filled in each.operands:
            if not (maker := defined.get(register)):
                continue
            if filled in ("lo16", "hi16") and register_class == "vgpr_32" and _is_a_widened_half(maker):
                yield "a whole register in the place of a half", [maker, each]
            if each.opcode == "COPY" and read == "hi16" and register_class.startswith("s"):
                sort = "_".join(maker.opcode.lower().split("_")[:2])
                yield f"a scalar high half of {sort} in a copy", [maker, each]
            if each.opcode == "COPY" and each.register_class == "vgpr_32" and _is_a_narrowed_word(maker):
                yield "a word in a copy through a half", [maker, each]


def _is_a_widened_half(each: _Definition) -> bool:
    return each.opcode == "REG_SEQUENCE" and all(operand[2] == _HALF for operand in each.operands)


def _is_a_narrowed_word(each: _Definition) -> bool:
    return (each.register_class, each.opcode) == (_HALF, "COPY") and any(
        read.startswith("sub") and "16" not in read for _, read, _, _ in each.operands
    )
