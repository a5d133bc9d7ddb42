"""Accesses through buffer resources, as plain accesses under their range checks.

A raw buffer is checked one 32-bit word at a time. Out of range, a load gives zeros and a store does nothing.
"""

from functools import partial
from typing import NamedTuple

from fuzzer.errors import Unsupported
from fuzzer.ir.compound import (
    BUFFER_ACCESSES,
    BUFFER_EXCHANGE,
    BUFFER_LOAD,
    BUFFER_STORE,
    BUFFER_UPDATES,
    MAKE_RESOURCE,
)
from fuzzer.ir.lower.accesses import load, split_access, store
from fuzzer.ir.model import Const, Function, Instruction, Ref, Value, known_bits, splat
from fuzzer.ir.rewrite import Expander, Expansion, expanded
from fuzzer.ir.types import GLOBAL, I1, I32, I64, RESOURCE, Type, struct, vector

_SWIZZLED_ACCESS = 1 << 3
_SWIZZLES = 1 << 15
"""In the stride."""
_ADDS_LANE = 1 << 23
_FORMAT = 0x7F << 12
"""With the last, in the flags. A resource with no format is switched off."""
_BOUNDLESS = 1 << 30
"""A count that no buffer comes near, so that no access in range can straddle it."""


class _Resource(NamedTuple):
    base: Value
    size: Value


def without_resources(function: Function) -> Function:
    """The function must be `simplified`, so that a resource is made before anything but a phi uses it."""
    if not any(each.op in BUFFER_ACCESSES for each in function.instructions):
        return function
    resources: dict[str, _Resource] = {}

    def parts(value: Value) -> _Resource:
        if not isinstance(value, Ref) or value.name not in resources:
            raise Unsupported("oracle: a buffer resource that does not come straight from make.buffer.rsrc")
        return resources[value.name]

    def expand(code: Expander, each: Instruction) -> Expansion:
        if each.op in BUFFER_ACCESSES:
            return _access(code, each, parts(each.operands[-4]))
        if each.op is MAKE_RESOURCE:
            resources[each.name] = _made(code, each)
        elif each.op.name == "select" and each.type == RESOURCE:
            pairs = zip(*map(parts, each.operands[1:]), strict=True)
            resources[each.name] = _Resource(*(code.select(each.operands[0], a, b) for a, b in pairs))
        elif RESOURCE in (each.type, *(operand.type for operand in each.operands)):
            raise Unsupported(f"oracle: {each.op.name} of a buffer resource")
        else:
            return "keep"
        return None

    return expanded(expanded(function, expand), split_access)


def _made(code: Expander, each: Instruction) -> _Resource:
    base, stride, count, flags = each.operands
    bits = known_bits(flags)
    if bits is None or bits & _ADDS_LANE or not bits & _FORMAT:
        raise Unsupported("oracle: a buffer resource whose flags are not those of a plain buffer")
    if stride != splat(stride.type, 0):
        code.stop_if(code.compare("uge", stride, _SWIZZLES), "oracle: a swizzled buffer resource")
    if count.type == I64 and not (
        isinstance(count, Const) and count == code.cast(code.cast(count, I32), I64)
    ):
        code.stop_if(code.compare("ugt", count, I32.ones), "oracle: a buffer of 4 GiB or more")
    return _Resource(code.cast(base, GLOBAL), code.cast(count, I32))


def _access(code: Expander, each: Instruction, resource: _Resource) -> Value | None:
    *data, _, offset, wave_offset, policy = each.operands
    if (known_bits(policy) or 0) & _SWIZZLED_ACCESS:
        raise Unsupported("oracle: a swizzled buffer access")
    type = data[0].type if data else each.type
    is_boundless = (known_bits(resource.size) or 0) >= _BOUNDLESS
    base = code.offset(resource.base, wave_offset)

    def guarded(type: Type, start: int, *data: Value) -> Value | None:
        at = code.add(offset, start) if start else offset

        def inside() -> Value | None:
            if not is_boundless:
                _refuse_edge(code, resource.size, at, wave_offset, type.size)
            return _plain(code, each, type, code.offset(base, at), data)

        # What an atomic finds out of range is not judged.
        outside = splat(type, 0 if each.op is BUFFER_LOAD else "undef")
        if start:
            code.stop_if(code.compare("ult", at, offset), "oracle: a buffer offset that wraps")
        return code.guarded(code.compare("ult", at, resource.size), inside, outside)

    if is_boundless or type.size <= 4 or each.op not in (BUFFER_LOAD, BUFFER_STORE):
        return guarded(type, 0, *data)
    if type.size % 4:
        raise Unsupported(f"oracle: a range check of {type}")
    unit = type.scalar if type.scalar.size == 4 else I32
    word = vector(type.scalar, 4 // type.scalar.size) if type.scalar.size < 4 else unit
    words, results = vector(unit, type.size // 4), list[Value]()
    for index in range(words.count):
        parts = [code.cast(code.element(code.cast(value, words), index), word) for value in data]
        if result := guarded(word, 4 * index, *parts):
            results.append(code.cast(result, words.scalar))
    return code.cast(code.vector(words, results), type) if results else None


def _refuse_edge(code: Expander, count: Value, offset: Value, wave_offset: Value, size: int) -> None:
    """Generations differ on a word that is partly in range, and on whether the wave's offset counts."""
    end = code.add(code.add(code.cast(offset, I64), size), code.cast(wave_offset, I64))
    why = "oracle: a buffer access on the edge of its range"
    code.stop_if(code.compare("ugt", end, code.cast(count, I64)), why)


def _plain(
    code: Expander, each: Instruction, type: Type, address: Value, data: tuple[Value, ...]
) -> Value | None:
    align = min(each.align or type.align, type.align, 4)
    if each.op is BUFFER_LOAD:
        return load(code, type, address, align)
    if each.op is BUFFER_STORE:
        store(code, data[0], address, align)
        return None
    atomic = partial(code.emit, scope="agent")
    if each.op is BUFFER_EXCHANGE:
        found = atomic("cmpxchg", struct(type, I1), address, *data[::-1], ordering="monotonic monotonic")
        return code.field(found, (0,))
    return atomic("atomicrmw", type, address, *data, predicate=BUFFER_UPDATES[each.op], ordering="monotonic")
