"""The registers that a compiler may give the operands of AMD inline assembly."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from fuzzer.errors import Unsupported
from fuzzer.ir.assembly import OPERAND, Assembly, read_assembly
from fuzzer.ir.model import Instruction, Value, known_bits
from fuzzer.ir.types import Type

_FILES = {"v": range(64, 256), "a": range(64, 256), "s": range(32, 100)}
"""Where operands go: clear of the low registers, which are the ones that people name."""
_CONSTANTS = "inIJABCD"
_NAMED = re.compile(r"\b(?:[vsa](?:\d{1,3}\b|\[\d{1,3}(?::\d{1,3})?\])|vcc(?:_lo|_hi)?\b|m0\b|scc\b)")


class Allocation(NamedTuple):
    text: str
    places: Sequence[Sequence[str]]
    """The 32-bit registers of each operand. A constant has none."""
    writable: frozenset[str]
    seen: frozenset[str]
    """Every register that the instructions could read."""
    sharing: str = ""
    """Which operands share their registers, in words."""

    def describe(self, register: str) -> str:
        """Why the statement must not change it."""
        if inputs := [at for at, names in enumerate(self.places) if register in names]:
            return f"it overwrites its input ${inputs[0]}; tie an output to that"
        name = register.removesuffix("_lo").removesuffix("_hi")
        return f"it changes {name}, and does not list that as clobbered (~{{{name}}})"


def _registers(name: str) -> list[str]:
    if name in ("vcc", "exec"):
        return [f"{name}_lo", f"{name}_hi"]
    if not (found := re.fullmatch(r"([vsa])\[(\d{1,3})(?::(\d{1,3}))?\]", name)):
        return [name]
    return [f"{found[1]}{n}" for n in range(int(found[2]), int(found[3] or found[2]) + 1)]


def _spelled(names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    return names[0][:-3] if names[0].endswith("_lo") else f"{names[0][0]}[{names[0][1:]}:{names[-1][1:]}]"


def _types(call: Instruction) -> list[Type]:
    return [*(call.type.results if call.name else ()), *(each.type for each in call.operands)]


@lru_cache(maxsize=256)
def separate(call: Instruction) -> Allocation:
    """In which only tied operands share a register."""
    assembly, places = read_assembly(call.callee), list[list[str]]()
    named = {name for word in _NAMED.findall("\n".join(assembly.lines)) for name in _registers(word)}
    taken = named | {name for each in assembly.operands for name in _registers(each.place.strip("{}"))}
    for operand, type in zip(assembly.operands, _types(call), strict=True):
        if not type.is_plain or type.scalar.kind == "ptr" or type.scalar.width % 8:
            raise Unsupported(f"oracle: inline assembly that computes with {type}")
        count, file = -(-type.size // 4), "s" if operand.place == "r" else operand.place
        if operand.tied is not None:
            names = places[operand.tied]
        elif operand.place.startswith("{"):
            names = _registers(operand.place.strip("{}"))[:count]
        elif file in _FILES:
            runs = ([f"{file}{n}" for n in range(first, first + count)] for first in _FILES[file][:-count:4])
            names = next((each for each in runs if taken.isdisjoint(each)), [])
        else:
            names = []
        if len(names) != count and (operand.is_output or operand.place not in _CONSTANTS):
            raise Unsupported(f"oracle: inline assembly with the constraint {operand.place!r} on {type}")
        if not all(map(_NAMED.fullmatch, names)):
            raise Unsupported(f"oracle: inline assembly with an operand in {operand.place}")
        taken.update(names)
        places.append(names)
    return _allocation(call, assembly, dict(enumerate(places)), named)


def _allocation(
    call: Instruction,
    assembly: Assembly,
    places: Mapping[int, Sequence[str]],
    named: set[str],
    sharing: str = "",
) -> Allocation:
    outputs = len(assembly.outputs)

    def spelled(found: re.Match[str]) -> str:
        at = int(found[found.lastindex or 0])
        return _spelled(places[at]) if places[at] else _constant(call.operands[at - outputs])

    results = {name for at in range(outputs) for name in places[at]}
    writable = results.union(*map(_registers, assembly.clobbers - {"exec"}))
    text = OPERAND.sub(spelled, "\n".join(assembly.lines))
    seen = results | named | {"vcc_lo", "vcc_hi", "scc"}
    return Allocation(text, list(places.values()), frozenset(writable), frozenset(seen), sharing)


def _constant(value: Value) -> str:
    if (bits := known_bits(value)) is None:
        raise Unsupported("oracle: inline assembly whose constant operand is not one")
    signed = bits - (bits >> value.type.width - 1 << value.type.width)
    return str(signed) if -16 <= signed <= 64 else hex(bits)


def allocations(call: Instruction) -> Iterator[Allocation]:
    """Each in which one output has the registers of one input. One that is not early-clobber may, unless
    another input is tied to it, and then it still may if the two inputs are one value."""
    assembly, own = read_assembly(call.callee), separate(call)
    if len(assembly.lines) < 2:
        return  # an instruction reads its sources before it writes
    outputs = len(assembly.outputs)
    values = dict(enumerate(call.operands, outputs))
    tied = {assembly.operands[at].tied: value for at, value in values.items()}
    for result, source in product(range(outputs), values):
        output, given = assembly.operands[result], assembly.operands[source]
        is_free = not output.is_early and given.tied is None and output.place == given.place in (*_FILES, "r")
        if is_free and tied.get(result, values[source]) == values[source]:
            count = max(len(own.places[result]), len(own.places[source]))
            widest = next(own.places[at] for at in (result, source) if len(own.places[at]) == count)
            moved = (result, source, *(at for at in values if assembly.operands[at].tied == result))
            places = dict(enumerate(own.places)) | {at: widest[: len(own.places[at])] for at in moved}
            why = f"${result} may share a register with ${source}; mark it early-clobber (=&{output.place})"
            yield _allocation(call, assembly, places, set(own.seen), why)
