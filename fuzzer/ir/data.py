"""Argument values: between lists as people write them, arrays of bits, and a launch's bytes."""

import re
from collections.abc import Callable, Container, Mapping
from itertools import groupby

import numpy as np

from fuzzer import limits
from fuzzer.errors import InputError, Unsupported
from fuzzer.floats import Bits
from fuzzer.ir.literals import hex_bits, read_float, read_integer, read_literal
from fuzzer.ir.lower import lowered
from fuzzer.ir.model import Const, Function, Instruction, known_bits, name_of
from fuzzer.ir.ops import ACCESSES, CROSS_LANE
from fuzzer.ir.types import BFLOAT, FLOAT, FLOATS, I32, I64, INTEGERS, LOCAL, Type
from fuzzer.launch import Bytes

SCALARS = {each.text: each for each in (*FLOATS.values(), *INTEGERS)}
_WIRES = (
    *("bitcast", "trunc", "zext", "freeze", "phi", "shufflevector"),
    *("extractelement", "insertelement", "extractvalue", "insertvalue"),
)


def to_bytes(bits: Bits, scalar: Type) -> Bytes:
    """The last axis of `bits`, laid out in memory."""
    if scalar.kind not in ("int", "float") or scalar.size != scalar.align:
        raise Unsupported(f"arguments of type {scalar}")
    return np.ascontiguousarray(bits, f"<u{scalar.size}").view(np.uint8)


def from_bytes(data: Bytes, scalar: Type) -> Bits:
    whole = data[..., : data.shape[-1] // scalar.size * scalar.size]
    return np.ascontiguousarray(whole).view(f"<u{scalar.size}").astype(np.uint64)


def padded(data: Bytes, size: int = 0) -> Bytes:
    """A buffer extended with zeros to at least `size` bytes, and to a whole number of 32-bit words."""
    size = -(-max(size, data.shape[1], 1) // 4) * 4
    if size * len(data) > limits.BUFFER_BYTES:
        raise InputError(f"a buffer would take more than {limits.BUFFER_BYTES >> 20} MiB")
    return data if size == data.shape[1] else np.pad(data, ((0, 0), (0, size - data.shape[1])))


def read_values(text: str, scalar: Type) -> tuple[Type, Bits]:
    """A list such as `[0x7e00, -1.5 0*4]`. Hexadecimal is raw bits, and `*4` repeats. A leading type
    name overrides `scalar`."""
    words = _words(text)
    if words and words[0] in SCALARS:
        scalar = SCALARS[words[0]]
        words = [word for word in words if word != scalar.text]  # IR repeats it in a vector
    if not words:
        raise InputError("there are no values")
    read = {word: _read_word(word, scalar) for word in dict.fromkeys(words)}
    values, counts = zip(*map(read.__getitem__, words), strict=True)
    if sum(counts) * scalar.size > limits.BUFFER_BYTES:
        raise InputError(f"these values take more than {limits.BUFFER_BYTES >> 20} MiB")
    return scalar, np.repeat(np.array(values, np.uint64), counts)


def _words(text: str) -> list[str]:
    if any(text.count(opener) != text.count(closer) for opener, closer in ("[]", "<>")):
        raise InputError("a bracket is not closed")
    words = re.sub(r"[][<>,]", " ", text).split(maxsplit=limits.LISTED_VALUES)
    if len(words) > limits.LISTED_VALUES:
        raise InputError(f"a list has at most {limits.LISTED_VALUES:,} words")
    if re.search(r"[]>]\s*\*", text):
        raise InputError("`*` repeats one value, not a list")
    return " ".join(words).replace(" *", "*").replace("* ", "*").split()


def _read_word(word: str, scalar: Type) -> tuple[int, int]:
    """A value's bits, and how often it stands."""
    value, star, repeat = word.partition("*")
    bits = _read_float(value, scalar) if scalar.is_float else read_integer(value, scalar.width)
    if bits is None:
        raise InputError(f"{value[:40]!r} is not a value of type {scalar}")
    count = read_integer(repeat, 64) if star and not repeat.startswith("-") else int(not star)
    if not count:
        raise InputError(f"{word[:40]!r} needs a positive count after `*`")
    return bits, count


def _read_float(text: str, scalar: Type) -> int | None:
    if text[:2] in ("0x", "0X") or text[:3] == "f0x":
        # Raw bits, else one of IR's spellings: `0xH7E00`, or a double's sixteen digits for any type.
        raw = read_integer(text, scalar.width)
        return read_literal(text, scalar) if raw is None else raw
    bits = read_float(text, scalar.format)
    overflows = bits is not None and bits & scalar.format.magnitude == scalar.format.inf
    return None if overflows and "inf" not in text.lower() else bits


def write_values(bits: Bits, scalar: Type) -> list[str]:
    runs = ((hex_bits(value, scalar.width), len(list(group))) for value, group in groupby(bits.tolist()))
    return [word if count == 1 else f"{word}*{count}" for word, count in runs]


def plainly(function: Function) -> Function:
    """As the oracle runs it, which is what questions about its accesses are put to. One that it cannot
    run may still crash the compiler, and so gets a launch too."""
    try:
        return lowered(function)
    except Unsupported:
        return function


def moves_pointer(each: Instruction) -> bool:
    return each.type.kind == "ptr" and each.op.name not in ("load", "inttoptr")


def buffer_behind(kernel: Function, address: str) -> str:
    """The pointer parameter that an address is computed from; one of them, if it may be several."""
    pointers = kernel.slice([address], moves_pointer)
    return next((p.name for p in kernel.params if p.type.kind == "ptr" and p.name in pointers), "")


def table_behind(kernel: Function, address: str) -> str:
    """The pointer parameter from whose buffer an address was loaded, as a pointer or as an i64."""
    sources = kernel.slice(
        [address], lambda each: moves_pointer(each) or each.op.name == "inttoptr" or _moves_i64(each)
    )
    # An i64 that indexes a parameter is no address.
    if buffer_behind(kernel, address):
        return ""
    loads = (each for each in kernel.instructions if each.name in sources and each.op.name == "load")
    tables = (buffer_behind(kernel, name_of(each.address)) for each in loads if each.type.scalar.width == 64)
    return next(filter(None, tables), "")


def _moves_i64(each: Instruction) -> bool:
    return each.type.scalar == I64 and each.op.name != "load"


def _unpacks(each: Instruction) -> bool:
    if each.op.name in ("and", "shl", "lshr"):
        return isinstance(each.operands[1], Const)
    return not each.type.is_float and (each.op.name in _WIRES or each.op in CROSS_LANE)


def floats_within(kernel: Function) -> dict[str, Type]:
    """For each integer whose bits, or some of them, are taken as a float, that float's type."""
    found: dict[str, Type] = {}
    for each in kernel.instructions:
        if each.op.name == "bitcast" and each.type.is_float and each.operands[0].type.is_int:
            names, scalar = kernel.slice(each.uses, _unpacks), each.type.scalar
            # A bfloat is widened by moving it to the top of a word.
            if scalar == FLOAT and any(map(_to_top_half, kernel.defining(names))):
                scalar = BFLOAT
            found.update(dict.fromkeys(names - found.keys(), scalar))
    # Words also reach the lanes that use them through LDS.
    staged = [each for each in kernel.instructions if each.op in ACCESSES and each.address.type == LOCAL]
    read = {found.get(each.name, each.type.scalar) for each in staged if each.op.name == "load"}
    if len(read) == 1 and (scalar := read.pop()).is_float:
        stored = (name for each in staged if each.op.name == "store" for name in each.stored_uses)
        found = dict.fromkeys(kernel.slice(stored, _unpacks), scalar) | found
    return found


def _packed_into(kernel: Function, store: Instruction) -> Type | None:
    """The float whose bits a stored integer is, or holds several of."""
    names = kernel.slice(store.stored_uses, lambda each: each.type.is_int and each.op.name in _WIRES)
    floats = {each.operands[0].type.scalar for each in kernel.defining(names) if each.op.name == "bitcast"}
    floats = {each for each in floats if each.is_float}
    return floats.pop() if len(floats) == 1 else None


def _to_top_half(each: Instruction) -> bool:
    amounts = {"shl": 16, "and": 0xFFFF0000}
    return each.op.name in amounts and known_bits(each.operands[1]) == amounts[each.op.name]


def _first_accessed(
    kernel: Function, behind: Callable[[Function, str], str], as_floats: Container[str] = ()
) -> dict[str, Type]:
    found: dict[str, Type] = {}
    kernel = plainly(kernel)
    floats = floats_within(kernel) if as_floats else {}
    accesses = (each for each in kernel.instructions if each.op in ACCESSES)
    for each in sorted(accesses, key=lambda each: each.op.name != "load"):
        scalar = I64 if each.accessed.kind == "ptr" else each.accessed.scalar
        if scalar.text in SCALARS and (name := behind(kernel, name_of(each.address))):
            if name not in found and name in as_floats and scalar.is_int:
                inner = floats.get(each.name) if each.op.name == "load" else _packed_into(kernel, each)
                scalar = inner if inner and inner.size <= each.accessed.size else scalar
            found.setdefault(name, scalar)
    return found


def pointed_types(kernel: Function) -> dict[str, Type]:
    """For each parameter that is a table of pointers, the scalar that is accessed through them."""
    return _first_accessed(kernel, table_behind)


def element_types(
    kernel: Function, pointers: Mapping[str, str] | None = None, unpacked: bool = False
) -> dict[str, Type]:
    """For each parameter, the scalar that it is or holds: what is first loaded from it, else stored to it.
    `pointers` says which buffer each table points into, and those buffers are included. If `unpacked`,
    integers count as the floats that they are the bits of. That is always so behind a buffer resource,
    through which front ends load floats as words."""
    resources = (each for each in kernel.instructions if each.op.short_name == "make.buffer.rsrc")
    as_floats = kernel.names if unpacked else kernel.slice(n for each in resources for n in each.uses[:1])
    found = {param.name: param.type.scalar for param in kernel.params if param.type.kind != "ptr"}
    found |= _first_accessed(kernel, buffer_behind, as_floats)
    found |= {
        param.name: param.element for param in kernel.params if param.element and param.type.kind == "ptr"
    }
    for table, buffer in (pointers or {}).items():
        found[table] = I64
        found.setdefault(buffer, pointed_types(kernel).get(table, I32))
    return {param.name: I32 for param in kernel.params} | found
