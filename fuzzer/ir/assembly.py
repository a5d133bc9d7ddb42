"""A statement of inline assembly: its instructions, and what its constraints say of each operand."""

import re
from functools import lru_cache
from typing import NamedTuple

from fuzzer.errors import Unsupported
from fuzzer.ir.lexer import unquote

OPERAND = re.compile(r"\$(?:([0-9]{1,4})|\{([0-9]{1,4})(?::\w+)?\})")
"""How an instruction names one. The number is the last group that matched."""
WAITS = re.compile(
    r"(?:s_(?:nop|wait\w+|sleep|setprio|delay_alu|clause|barrier_signal)|v_nop|\w+_(?:inv|wb)\w*)\b(?!\$).*"
)
"""AMD's instructions that only hold a wave up, or act on a cache."""
BARRIER = re.compile(r"s_barrier(?:_wait +-1)?")
_TOGETHER = re.compile(
    r"_dpp\b|\b(?:row_|wave_|quad_perm|dpp8)|(?:read|write|perm|first)lane|mbcnt|exec|\bv_cmpx|\bs_barrier"
    r"|\bds_(?:swizzle|b?permute)|\bv_s?[mw]+f?ma|\b(?:red|atom|bar|barrier|shfl)\."
)
_PTX = re.compile(r"^[\s{]*(?:@|\.reg|[a-z]\w*\.)", re.MULTILINE)
_PARTS = re.compile(r'asm[a-z ]* ("[^"]*"), ("[^"]*")')


class Operand(NamedTuple):
    place: str
    """A letter for a class of registers, such as `v`, or for a constant; or one register, as in `{m0}`."""
    is_output: bool = False
    is_early: bool = False
    """Of an output: it shares no register with an input."""
    tied: int | None = None
    """Of an input: the output whose register it is put in."""


class Assembly(NamedTuple):
    lines: tuple[str, ...]
    """An instruction or a label each, without comments."""
    operands: tuple[Operand, ...]
    """The outputs come first."""
    clobbers: frozenset[str]
    is_ptx: bool

    @property
    def outputs(self) -> tuple[Operand, ...]:
        return tuple(each for each in self.operands if each.is_output)

    @property
    def cooperates(self) -> bool:
        """Whether a lane's result may depend on other lanes, as a mask in scalar registers does."""
        is_vector = any(line.startswith("v_") for line in self.lines)
        gives_mask = is_vector and any(not re.match(r"\{?[va](?!cc)", each.place) for each in self.outputs)
        return gives_mask or any(map(_TOGETHER.search, self.lines))


@lru_cache(maxsize=1024)
def read_assembly(callee: str) -> Assembly:
    """From all that stands between a call's type and its arguments, as `asm "s_nop 0", ""`."""
    found = _PARTS.fullmatch(callee)
    assert found
    text, constraints = map(unquote, found.groups())
    text = re.sub(r"//.*|/\*(?s:.*?)\*/", "", text.replace("${:uid}", "0").replace("${:comment}", "//"))
    is_ptx = bool(_PTX.search(re.sub(r"(?m)^\s*;.*", "", text)))
    pieces = re.split(r";", text) if is_ptx else re.sub(r";.*", "", text).split("\n")
    words = [word for word in constraints.replace(" ", "").split(",") if word]
    operands = tuple(_operand(word) for word in words if not word.startswith("~"))
    outputs = sum(each.is_output for each in operands)
    if any(each.is_output for each in operands[outputs:]) or any(
        each.tied is not None and each.tied >= outputs for each in operands
    ):
        raise Unsupported(f"inline assembly with the constraints {constraints[:40]!r}")
    if any(int(each[each.lastindex or 0]) >= len(operands) for each in OPERAND.finditer(text)):
        raise Unsupported("inline assembly that names an operand which it does not have")
    lines = tuple(" ".join(each.split()) for each in pieces if each.strip("{} \t\n\r"))
    clobbers = frozenset(word[2:-1].lower() for word in words if word.startswith("~"))
    return Assembly(lines, operands, clobbers, is_ptx)


def _operand(word: str) -> Operand:
    found = re.fullmatch(r"(=?)(&?)%?(?:([0-9]{1,4})|(\{[\w:\[\]]+\}|\^?[A-Za-z])[A-Za-z|]*)", word)
    if not found:
        raise Unsupported(f"inline assembly with the constraint {word[:40]!r}")
    is_output, is_early, tied, place = found.groups("")
    return Operand(place, bool(is_output), bool(is_early), int(tied) if tied else None)
