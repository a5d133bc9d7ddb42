"""The text of one instruction: its operands, constants and modifiers."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator import waves
from fuzzer.devices.emulator.listing import GOT_ENTRY
from fuzzer.devices.emulator.memory import CODE_BASE, INSTRUCTION_BYTES, PRIVATE_APERTURE, SHARED_APERTURE
from fuzzer.devices.emulator.ops.row import KINDS, Kind, Value
from fuzzer.devices.emulator.places import (
    Constant,
    DwordPair,
    ExecHalf,
    Field,
    Null,
    Place,
    Register,
    RegisterPair,
    Sgpr,
    Vgpr,
)
from fuzzer.devices.emulator.waves import EXEC, SCC, VGPR0, Waves, scalar
from fuzzer.errors import Unsupported
from fuzzer.floats import BF16, F16, F32, F64
from fuzzer.floats.rounding import round_real

_TOKEN = re.compile(r'((?:[^\s,\[("]+|\[[^\]]*\]|\([^)]*\)|"[^"]*"|[\[("])+)\s*(,?)')
_SIMPLE = re.compile(r"\w++ (?:[-\w.:|\[\]]++, )*+[-\w.:|\[\] ]++", re.ASCII)
"""Most lines, which splitting takes apart in a third of the time that tokenising does."""
_REGISTER = re.compile(r"([sva]|ttmp)(?:(\d{1,3})|\[(\d{1,3}):(\d{1,3})\])", re.ASCII)
_INTEGER = re.compile(r"-?(0x[0-9a-fA-F]{1,16}|0|[1-9][0-9]{0,19})")
_DISTANCE = re.compile(r"\(([\w.$]+)-([\w.$]+)\)(&4294967295|>>32)")
_RELOCATION = re.compile(r'([\w.$]+|"[^"]+")@(rel32|gotpcrel32)@(lo|hi)([+-][0-9]{1,10})?')
_FILES = {"s": (0, waves.SGPRS), "v": (VGPR0, 256), "a": (waves.AGPR0, 256), "ttmp": (waves.TTMP0, 16)}
HALVES = {".l": 0, ".h": 16}
"""The suffixes that name half of a VGPR, with its shift."""
_PAIRS = {"vcc": waves.VCC, "exec": EXEC, "flat_scratch": waves.FLAT_SCRATCH}
_SINGLES = {
    "m0": waves.M0,
    "scc": SCC,
    "src_scc": SCC,
    **{f"{name}_lo": index for name, index in _PAIRS.items()},
    **{f"{name}_hi": index + 1 for name, index in _PAIRS.items()},
}
_APERTURES = {"src_private_base": PRIVATE_APERTURE, "src_shared_base": SHARED_APERTURE}
_INVERSE_TWO_PI = {F16: 0x3118, BF16: 0x3E22, F32: 0x3E22F983, F64: 0x3FC45F306DC9C882}
FLOAT_CONSTANTS = {
    **{
        str(value): {fmt: int(round_real(fmt, np.array([value]))[0]) for fmt in _INVERSE_TWO_PI}
        for value in (0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0)
    },
    "0.15915494": _INVERSE_TWO_PI,
    "0.15915494309189532": _INVERSE_TWO_PI,
}


@lru_cache(maxsize=1 << 12)
def _spelled(spelling: str) -> tuple[str, bool]:
    """The mnemonic without its encoding, and whether that is DPP."""
    mnemonic = spelling.removesuffix("_dpp").removesuffix("_e32").removesuffix("_e64").removesuffix("_sdwa")
    return mnemonic, spelling.endswith("_dpp")


class Statement:
    """An instruction being decoded. A decoder takes the modifiers it understands; any left are refused."""

    __slots__ = ("is_dpp", "mnemonic", "modifiers", "operands", "traced")

    def __init__(self, text: str, traced: bool = False) -> None:
        self.traced = traced
        self.modifiers: dict[str, str] = {}
        if not _SIMPLE.fullmatch(text):
            self._tokenise(*text.split(None, 1))
            return
        words, end = text.replace(",", "").split(), text.count(",") + 2
        self.mnemonic, self.is_dpp = _spelled(words[0])
        self.operands = words[1:end]
        for word in words[end:]:
            name, _, value = word.partition(":")
            self.modifiers[name] = value

    def _tokenise(self, spelling: str, rest: str = "") -> None:
        self.mnemonic, self.is_dpp = _spelled(spelling)
        self.operands = []
        is_operand = True
        for token, comma in _TOKEN.findall(rest):
            if is_operand:
                self.operands.append(token)
            else:
                name, _, value = token.partition(":")
                self.modifiers[name] = value
            is_operand = bool(comma)

    def expect(self, count: int) -> list[str]:
        if len(self.operands) != count:
            raise Unsupported(f"emulator: {self.mnemonic} with {len(self.operands)} operands")
        return self.operands

    def flag(self, name: str) -> bool:
        return self.modifiers.pop(name, None) is not None

    def number(self, name: str) -> int:
        return integer(self.modifiers.pop(name)) if name in self.modifiers else 0

    def bits(self, name: str, count: int, default: bool = False) -> list[bool]:
        """A list such as `op_sel:[0,1]`, filled out to `count` entries."""
        if name not in self.modifiers:
            return [default] * count
        entries = self.modifiers.pop(name).strip("[]").replace(" ", "").split(",")
        if len(entries) > count or not set(entries) <= {"0", "1"}:
            raise self.refusal(name)
        return [entry == "1" for entry in entries] + [default] * (count - len(entries))

    def finish(self) -> None:
        if self.modifiers:
            raise self.refusal(next(iter(self.modifiers)))

    def refusal(self, modifier: str) -> Unsupported:
        return Unsupported(f"emulator: modifier {modifier} on {self.mnemonic}")


class SourceSyntax(NamedTuple):
    """A source operand's text, apart from the modifiers around it."""

    text: str
    negate: bool = False
    absolute: bool = False
    extend_sign: bool = False


def source(text: str) -> SourceSyntax:
    """Peel the modifiers off an operand. The minus of `-1.0` is part of the constant."""
    if text.startswith("sext(") and text.endswith(")"):
        return SourceSyntax(text[5:-1], extend_sign=True)
    negate = text[0] == "-" and len(text) > 1 and not text[1].isdigit()
    if negate:
        text = text[1:]
    elif text.startswith("neg(") and text.endswith(")"):
        negate, text = True, text[4:-1]
    if text.startswith("|") and text.endswith("|"):
        return SourceSyntax(text[1:-1], negate, absolute=True)
    return SourceSyntax(text, negate)


@lru_cache(maxsize=1 << 12)
def integer(text: str) -> int:
    if not _INTEGER.fullmatch(text):
        raise Unsupported(f"emulator: operand {text}")
    return int(text, 0)


@cache
def _register(text: str, index: int) -> Register:
    if index >= VGPR0:
        return Vgpr(text, index)
    if index == SCC:
        return Sgpr(text, index, width=1)
    return ExecHalf(text, index) if index in (EXEC, EXEC + 1) else Sgpr(text, index)


@lru_cache(maxsize=4096)
def registers(text: str) -> tuple[Register, ...]:
    """The 32-bit registers that an operand names; none if it is something else."""
    if text in _SINGLES:
        return (_register(text, _SINGLES[text]),)
    if text in _PAIRS:
        return registers(f"{text}_lo") + registers(f"{text}_hi")
    if not (match := _REGISTER.fullmatch(text)):
        return ()
    (start, size), first, last = _FILES[match[1]], int(match[2] or match[3]), int(match[2] or match[4])
    return tuple(_register(f"{match[1]}{n}", start + n) for n in range(first, last + 1) if last < size)


@lru_cache(maxsize=4096)
def exactly(text: str, count: int, file: type) -> tuple[Register, ...]:
    found = registers(text)
    if len(found) != count or not isinstance(found[0], file):
        raise Unsupported(f"emulator: operand {text}")
    return found


def pairs(text: str, count: int) -> list[DwordPair]:
    """The 64-bit values in a range of VGPRs."""
    found = exactly(text, 2 * max(1, count), Vgpr)
    return [DwordPair(text, low, high) for low, high in zip(found[::2], found[1::2], strict=True)]


def vector(text: str) -> Vgpr:
    (register,) = exactly(text, 1, Vgpr)
    assert isinstance(register, Vgpr)
    return register


@lru_cache(maxsize=1 << 14)
def place(text: str, kind: Kind, wide: bool, file: type = Register) -> Place:
    """A whole operand of 32 bits, or of 64 if `wide`, whose elements are of `kind`."""
    if registers(text):
        if not wide:
            return exactly(text, 1, file)[0]
        low, high = exactly(text, 2, file)
        # EXEC's lanes are worked out when its high half is written, by when the low one is in place.
        return RegisterPair(text, Sgpr("exec_lo", EXEC) if text == "exec" else low, high)
    if text[-2:] in HALVES and not wide and file is not Sgpr:
        return _Half(text)
    if text == "null":
        return Null(text, 64 if wide else 32)
    if not wide and (_DISTANCE.fullmatch(text) or _RELOCATION.fullmatch(text)):
        return Symbolic(text, 32)
    return Constant(text, 64 if wide else 32, _constant(text, kind))


def dwords(text: str, count: int = 1, file: type = Sgpr) -> Place:
    """An unsigned operand of one or two dwords."""
    return place(text, KINDS["u64" if count == 2 else "u32"], count == 2, file)


class _Half(Field):
    __slots__ = ()

    def __init__(self, text: str) -> None:
        super().__init__(vector(text[:-2]), HALVES[text[-2:]], 16)
        self.text = text


def _constant(text: str, kind: Kind) -> int:
    if text in FLOAT_CONSTANTS:
        # Integer instructions see an f32 or f64, even the 16-bit ones.
        return FLOAT_CONSTANTS[text][kind.inline or kind.fmt or (F64 if kind.width == 64 else F32)]
    if text in _APERTURES and kind.width == 64:
        return _APERTURES[text]
    if "@" in text:
        raise Unsupported(f"emulator: relocation {text.split('@')[1]}")
    value = integer(text)
    if kind.width < 64 or -16 <= value <= 64 or value >= (1 << 64) - 16:
        return value
    # A literal has 32 bits: a double's high half, or an integer that the operand's type extends.
    if kind.fmt:
        return value << 32 if value >> 32 in (0, -1) else value & -1 << 32
    value &= 0xFFFFFFFF
    return value - (value >> 31 << 32) if kind.signed else value


class Symbolic(Place):
    """Half of a distance: between two labels, or from its own literal to a symbol or a GOT entry."""

    def read(self, w: Waves) -> Value:
        address = w.listing.address
        if match := _DISTANCE.fullmatch(self.text):
            distance, high = address(match[1]) - address(match[2]), match[3] == ">>32"
        else:
            symbol, kind, half, addend = _RELOCATION.findall(self.text)[0]
            target = address(symbol.strip('"') + ("" if kind == "rel32" else GOT_ENTRY))
            distance, high = target + int(addend or 0) - _literal_address(w), half == "hi"
        return scalar((distance >> 32 if high else distance) & 0xFFFFFFFF)


def _literal_address(w: Waves) -> int:
    """In true sizes from the `s_getpc_b64` just before, since RDNA puts short instructions between."""
    distance = 4
    for pc in range(w.pc - 1, max(w.pc - 8, -1), -1):
        text = w.listing.code[pc]
        if text.startswith("s_getpc_b64"):
            return CODE_BASE + (pc + 1) * INSTRUCTION_BYTES + distance
        distance += 8 if "@" in text else 4
    return CODE_BASE + w.pc * INSTRUCTION_BYTES + 4
