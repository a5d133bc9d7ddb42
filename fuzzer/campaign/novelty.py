"""Coverage without an instrumented compiler: what the assembly of each stored expression is made of.

A fold that fires leaves a mark, such as a modifier on an operand or one instruction for two. So a feature is
an opcode with its modifiers, together with what made one of its sources. The reading is rough: it follows
registers down the listing and ignores branches. A mistake only keeps a dull expression or misses a new one.
"""

import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from fuzzer.ir.model import Const, Element, Function, Instruction

Features = frozenset[int]

_INSTRUCTION = re.compile(r"^\t([a-z]\w+?)(?:_e32|_e64)? +([^;\n]*)", re.MULTILINE)
_REGISTER = re.compile(r"(-?\|?(?:sext\()?)(?:([vsa])\[?(\d+)(?::(\d+))?|(vcc))")
_OFFSET = re.compile(r"offset:(\d+)")
_COPIES = ("v_mov_b", "s_mov", "v_readfirstlane", "v_accvgpr")


class _Made(NamedTuple):
    by: str
    features: Features = frozenset()
    """Of every instruction behind the value."""


_INPUT = _Made("input")


def _read(operand: str) -> tuple[str, list[str]]:
    """An operand's modifiers, and its registers."""
    if not (found := _REGISTER.match(operand)):
        return "", []
    marks, bank, first, last, special = found.groups()
    return marks, [special] if special else [f"{bank}{n}" for n in range(int(first), int(last or first) + 1)]


def features_by_offset(assembly: str) -> Iterator[tuple[int, Features]]:
    """The features behind each store, with the offset that it adds to its address."""
    held: dict[str, _Made] = {}
    # RDNA prints a dual instruction's halves on one line.
    for mnemonic, rest in _INSTRUCTION.findall(assembly.replace(" :: ", "\n\t").replace("v_dual_", "v_")):
        *operands, last = rest.rstrip().split(", ")
        last, _, modifiers = last.partition(" ")
        first, *sources = list[str]([*operands, last])
        if "_store" in mnemonic:
            data = (
                held.get(register, _INPUT).features for each in sources[:1] for register in _read(each)[1]
            )
            offset = _OFFSET.search(modifiers)
            yield int(offset[1]) if offset else 0, frozenset().union(*data)
            continue
        name, made, features = f"{mnemonic} {modifiers}", _INPUT, set[int]()
        for marks, registers, text in (
            (*_read(each), each) for each in ([] if "load" in mnemonic else sources)
        ):
            constant = _Made("literal" if text.startswith("0x") else text if "." in text else "integer")
            made = held.get(registers[-1], _INPUT) if registers else constant
            features |= made.features
            if not mnemonic.startswith(_COPIES):
                features.add(zlib.crc32(f"{name} {marks} {made.by}".encode()))
        if "load" not in mnemonic and not mnemonic.startswith(_COPIES):
            made = _Made(mnemonic, frozenset(features))
        held |= dict.fromkeys(_read(first)[1], made)


def features(kernel: Function, assembly: str) -> list[tuple[Instruction, Features]]:
    """By store, for a generated kernel, whose stores differ in a constant offset."""
    at: dict[Element, Features] = dict(features_by_offset(assembly))
    found = []
    for store in (each for each in kernel.instructions if each.op.name == "store" and each.uses):
        address = kernel.definitions.get(store.uses[-1])
        step = address.operands[-1] if address and address.operands else None
        if isinstance(step, Const) and (behind := at.get(step.elements[0])):
            found.append((store, behind))
    return found
