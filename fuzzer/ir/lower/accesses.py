"""Copies, and accesses of aggregates and odd widths, as loads and stores of plain types."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import gcd
from typing import Any

from fuzzer.errors import Unsupported
from fuzzer.ir.compound import COPIES, FILL
from fuzzer.ir.model import Instruction, Value, known_bits, splat
from fuzzer.ir.rewrite import Expander, Expansion
from fuzzer.ir.types import I8, VOID, Leaf, Type, integer, vector

LONGEST_UNROLLED = 1024
"""Bytes. A longer copy is a loop."""


def pieces(length: int, layout: Type = VOID, start: int = 0) -> Iterator[Leaf]:
    """Bytes of a `layout` from `start` on, as its own fields where those fit, and as integers elsewhere."""
    leaves = takewhile(lambda leaf: leaf.offset < start + length, layout.leaves())
    done = 0
    for path, offset, type in leaves:
        if type != VOID and start <= offset <= start + length - type.size:
            yield from _filler(done, offset - start)
            yield Leaf(path, offset - start, type)
            done = offset - start + type.size
    yield from _filler(done, length)


def _filler(start: int, end: int) -> Iterator[Leaf]:
    while start < end:
        size = gcd(4, start, 1 << (end - start).bit_length() - 1)
        yield Leaf((), start, integer(8 * size))
        start += size


def split_access(code: Expander, each: Instruction) -> Expansion:
    if each.op.name == "atomicrmw" and each.type.kind == "vector":
        return _update_elements(code, each)
    if each.op.name not in ("load", "store") or each.accessed.is_plain:
        return "keep"
    if each.ordering:
        raise Unsupported(f"oracle: an atomic {each.accessed}")
    if each.op.name == "load":
        return load(code, each.type, each.address, each.align or each.type.align)
    store(code, each.stored, each.address, each.align or each.accessed.align)
    return None


def _update_elements(code: Expander, each: Instruction) -> Value:
    scalar = each.type.scalar
    details: dict[str, Any] = {"predicate": each.predicate, "ordering": each.ordering, "scope": each.scope}
    places = [
        (code.offset(each.address, n * scalar.size), code.element(each.stored, n))
        for n in range(each.type.count)
    ]
    return code.vector(each.type, [code.emit("atomicrmw", scalar, *place, **details) for place in places])


def _in_bytes(type: Type) -> Type:
    if type.width > 64 or type.scalar.kind == "ptr":
        raise Unsupported(f"oracle: {type} in memory")
    whole = integer(type.width)
    return whole if whole.is_plain else vector(I8, type.size)


def load(code: Expander, type: Type, address: Value, align: int) -> Value:
    if type.is_plain:
        return code.load(type, address, align=align)
    if not type.is_aggregate:
        stored, number = _in_bytes(type), integer(type.width)
        bits = load(code, stored, address, align)
        if stored.width > type.width:
            # Spare bits that no store of this type left make the result unspecified.
            whole = code.cast(bits, integer(stored.width))
            bits = code.apply("freeze", code.emit("trunc", number, whole, flags=("nuw",)))
        return code.cast(bits, type)
    value: Value = splat(type, "poison")
    for leaf in type.leaves():
        field = load(code, leaf.type, code.offset(address, leaf.offset), gcd(align, leaf.offset))
        value = code.emit("insertvalue", type, value, field, **leaf.indexing)
    return value


def store(code: Expander, value: Value, address: Value, align: int) -> None:
    """LangRef leaves padding open, between fields and in the last byte."""
    type = value.type
    if type.is_plain:
        code.store(value, address, align=align)
    elif type.is_aggregate:
        for leaf in pieces(type.size, type):
            field = code.field(value, leaf.path) if leaf.path else splat(leaf.type, "undef")
            store(code, field, code.offset(address, leaf.offset), gcd(align, leaf.offset))
    else:
        stored = _in_bytes(type)
        whole = integer(stored.width)
        bits = code.cast(code.cast(value, integer(type.width)), whole)
        if stored.width > type.width:
            anything = code.apply("freeze", splat(whole, "undef"))
            bits = code.or_(bits, code.and_(anything, ~type.ones))
        store(code, code.cast(bits, stored), address, align)


def unrolled_length(each: Instruction) -> int | None:
    """Of a copy or fill that is short enough."""
    length = known_bits(each.operands[2]) if each.op in COPIES or each.op is FILL else None
    return length if length is not None and length <= LONGEST_UNROLLED else None


def expand_copy(code: Expander, each: Instruction) -> Expansion:
    if each.op not in COPIES and each.op is not FILL:
        return "keep"
    target, source, length, _ = each.operands
    if (known := unrolled_length(each)) is not None:
        copy(code, each, list(pieces(known)))
    elif each.op.name == "llvm.memmove":
        raise Unsupported("oracle: a memmove that is long, or whose length is not a constant")
    else:
        with code.count("byte", splat(length.type, 0), length, below="ult") as at:
            byte = source if each.op is FILL else load(code, I8, code.offset(source, at), 1)
            store(code, byte, code.offset(target, at), 1)
    return None


def copy(code: Expander, each: Instruction, parts: Sequence[Leaf]) -> None:
    """All loads come first, as `memmove` needs."""
    target, source = each.operands[:2]
    types = [
        part.type if part.type.is_plain and part.type.width % 8 == 0 else vector(I8, part.type.size)
        for part in parts
    ]
    values = [
        _repeated(code, source, type)
        if each.op is FILL
        else load(code, type, code.offset(source, part.offset), 1)
        for part, type in zip(parts, types, strict=True)
    ]
    for part, value in zip(parts, values, strict=True):
        store(code, value, code.offset(target, part.offset), 1)


def _repeated(code: Expander, byte: Value, type: Type) -> Value:
    if byte == splat(I8, 0):
        return splat(type, 0)
    if type.scalar.kind == "ptr":
        raise Unsupported("oracle: a pointer that memset fills")
    return code.cast(code.vector(vector(I8, type.size), [byte] * type.size), type)
