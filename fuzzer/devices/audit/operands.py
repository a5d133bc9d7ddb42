"""What one instruction may not ask of the register files: misaligned tuples, and too many scalar values."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from operator import attrgetter

from fuzzer.devices.audit.breach import RESOURCES, Breach
from fuzzer.devices.audit.effects import Effects, Unit
from fuzzer.devices.audit.flow import Program
from fuzzer.devices.audit.registers import EXEC, M0, SCALARS, VCC, VECTORS, lowest, named

RULES = {
    "sgpr-alignment": "A pair of SGPRs starts at an even one, and a longer tuple at a multiple of four "
    "(CDNA ISA, 3.6.3; RDNA3 ISA, 3.3.1.3).",
    "vgpr-alignment": "On CDNA, a tuple of VGPRs or AGPRs starts at an even one (CDNA ISA, 3.6.4).",
    "constant-bus": "A vector instruction reads at most one SGPR or literal on CDNA. On RDNA it reads two, "
    "but a 64-bit shift one (CDNA ISA, 6.2.1; RDNA3 ISA, 7.2.2.3).",
    "literal": "An instruction has at most one literal. DPP and SDWA have none, nor has VOP3 on CDNA "
    "(CDNA ISA, 6.2.1; RDNA3 ISA, 7.2.2.3).",
    "operand-kind": "No constant stands where only a register can. LLVM's printer marks one that does.",
    "dual-banks": "The halves of a dual instruction write one even and one odd VGPR, and read each of their "
    "sources from different banks (RDNA3 ISA, 7.6).",
}
_LITERAL = re.compile(r"0x[0-9a-f]+|.*@.*")
"""LLVM prints an inline constant in decimal, but for those of `_INLINE`."""
_INLINE = frozenset(
    (
        *range(65),
        *(ones - n for ones in (0xFFFF, 0xFFFFFFFF, (1 << 64) - 1) for n in range(16)),
        *(
            sign | bits
            for sign in (0, 0x8000)
            for bits in (0x3800, 0x3C00, 0x4000, 0x4400, 0x3F00, 0x3F80, 0x4080)
        ),
        *(sign | bits << 16 for sign in (0, 1 << 31) for bits in (0x3F00, 0x3F80, 0x4000, 0x4080)),
        *(0x3118, 0x3E22, 0x3E22F983),
    )
)
_SIGN_EXTENSION = "0xffffffff"
"""A negative literal is printed with this before its eight digits where the operand has 64 bits."""
_READS_A_HALF = re.compile("16|align|mix")
"""An operand of 16 bits is printed with the low half of a literal that another operand reads whole."""
_MARKED_INVALID = "/*Invalid immediate*/"
_NOT_EXEC = SCALARS & ~EXEC
_OPERANDS = attrgetter("operands")
_HOLDS_ITS_LITERAL = re.compile(r"v_(dual_)?(mad|fma)[am]k")
_WIDE_SHIFT = re.compile(r"v_(lshl|lshr|ashr)rev_[bi]64")
_UNALIGNED = re.compile(r"ds_read_b96_tr|image_")
"""These may name any VGPR."""


def bad_operands(program: Program) -> Iterator[Breach]:
    is_rdna, distinct = program.target.is_rdna, program.distinct
    operands = set(chain.from_iterable(map(_OPERANDS, distinct)))
    misaligned = {each for each in operands if each[-1:] in "]|)" and _misalignment(each, is_rdna)}
    suspects = distinct if misaligned else filter(_may_have_too_many, distinct)
    faults = {each: fault for each in suspects if (fault := _fault(each, is_rdna))}
    for pc in program.places(set(faults)):
        rule, missing = faults[program.code[pc]]
        yield Breach(RESOURCES, rule, None, program.line(pc), missing, RULES[rule])


def _may_have_too_many(each: Effects) -> bool:
    """A quick test that most instructions fail."""
    if _MARKED_INVALID in each.text:
        return True
    if each.unit is not Unit.VALU:
        return each.text.count("0x") > 1
    if "0x" in each.text:
        return each.encoding != "e32" or bool(each.reads & _NOT_EXEC)
    scalars = each.reads & _NOT_EXEC | each.sources & EXEC
    return bool(scalars & scalars - 1 or each.halves)


@lru_cache(maxsize=1 << 13)
def _misalignment(operand: str, is_rdna: bool) -> tuple[str, str] | None:
    registers = named(operand)
    if (count := registers.bit_count()) < 2 or operand[0] == "[":
        return None
    if registers & SCALARS and lowest(registers) % (step := 2 if count == 2 else 4):
        return "sgpr-alignment", f"`{operand}` to start at a multiple of {step}"
    if registers & VECTORS and not is_rdna and lowest(registers) % 2:
        return "vgpr-alignment", f"`{operand}` to start at an even register"
    return None


def _fault(each: Effects, is_rdna: bool) -> tuple[str, str] | None:
    """The first rule that it breaks, and what it needs."""
    if _MARKED_INVALID in each.text:
        return "operand-kind", "a register in place of its constant"
    for operand in each.operands if "[" in each.text else ():
        if (fault := _misalignment(operand, is_rdna)) and not _UNALIGNED.match(each.mnemonic):
            return fault
    if each.unit is Unit.VALU:
        return (each.halves and _dual_fault(*each.halves)) or _scalar_fault(each, is_rdna)
    if each.unit is Unit.SALU and len(_literals(each)) > 1 and "setreg" not in each.mnemonic:
        return "literal", "one literal at most"
    return None


def _literals(each: Effects) -> set[str]:
    if "0x" not in each.text and "@" not in each.text:
        return set()
    texts = filter(_LITERAL.fullmatch, each.operands[each.results :])
    words = {
        text.replace(_SIGN_EXTENSION, "0x") if len(text) == len(_SIGN_EXTENSION) + 8 else text
        for text in texts
        if "@" in text or int(text, 16) not in _INLINE
    }
    if len(words) > 1 and _READS_A_HALF.search(each.mnemonic):
        wide = (int(word, 16) for word in words if "@" not in word and int(word, 16) > 0xFFFF)
        return words - {hex(value & 0xFFFF) for value in wide}
    return words


def _scalar_fault(each: Effects, is_rdna: bool) -> tuple[str, str] | None:
    literals = _literals(each)
    if not literals and not each.sources & SCALARS:
        return None
    is_short = each.encoding in ("e32", "dual") or bool(_HOLDS_ITS_LITERAL.match(each.mnemonic))
    is_long = each.encoding == "e64" or len(each.operands) - each.results > 2 or "_pk_" in each.mnemonic
    has_room = not each.encoding.endswith(("dpp", "sdwa")) and (is_rdna or is_short or not is_long)
    if len(literals) > has_room:
        return "literal", "one literal at most" if has_room else "a register in place of its literal"
    # An SGPR and the pair that starts with it are one value.
    scalars = {lowest(one) for one in each.registers[each.results :] if one & SCALARS}
    if implicit := each.reads & ~each.sources & VCC:
        scalars.add(lowest(implicit))
    if each.mnemonic == "v_writelane_b32":
        scalars.discard(lowest(M0))
    most = 2 if is_rdna and not _WIDE_SHIFT.match(each.mnemonic) else 1
    if (count := len(scalars) + len(literals)) > most:
        return "constant-bus", f"at most {most} of its {count} scalar values"
    return None


def _dual_fault(x: Effects, y: Effects) -> tuple[str, str] | None:
    if x.writes and y.writes and (lowest(x.writes) - lowest(y.writes)) % 2 == 0:
        return "dual-banks", "one even and one odd destination"
    if x.mnemonic == y.mnemonic == "v_dual_mov_b32":
        return None  # gfx12 reads the second move's source through another port
    count = 1 if "fmamk" in x.mnemonic + y.mnemonic else 2
    for a, b in zip(x.registers[1 : 1 + count], y.registers[1 : 1 + count], strict=False):
        if a & VECTORS and b & VECTORS and a != b and (lowest(a) - lowest(b)) % 4 == 0:
            return "dual-banks", "sources in different banks"
    return None
