"""Integers wider than 64 bits, as far as front ends use them: to move, pack and unpack bytes."""

from dataclasses import replace

from fuzzer.errors import Unsupported
from fuzzer.ir.compound import BUFFER_LOAD, BUFFER_STORE
from fuzzer.ir.model import Const, Function, Instruction, Ref, Value, known_bits, splat
from fuzzer.ir.rewrite import Expander, Expansion, expanded
from fuzzer.ir.types import I8, I32, Type, integer, vector

_BY_PARTS = ("load", "store", "bitcast", "phi", "select", "freeze", "and", "or", "xor")
_BY_PARTS_TOO = (BUFFER_LOAD, BUFFER_STORE)


def _is_wide(type: Type) -> bool:
    return any(scalar.kind == "int" and scalar.width > 64 for scalar in type.scalars)


def without_wide_integers(function: Function) -> Function:
    """Each becomes a vector of words or bytes."""
    return expanded(function, _expand)


def _narrowed(type: Type) -> Type:
    if not _is_wide(type):
        return type
    if type.kind != "int" or type.width % 8:
        raise Unsupported(f"oracle: the type {type}")
    return vector(I8, type.size) if type.size % 4 else vector(I32, type.size // 4)


def _in_parts(value: Value) -> Value:
    type = _narrowed(value.type)
    if isinstance(value, Ref) or type == value.type:
        return value._replace(type=type)
    whole, part = value.elements[0], type.scalar
    if isinstance(whole, str):
        return splat(type, whole)
    return Const(type, tuple(whole >> shift & part.ones for shift in range(0, type.width, part.width)))


def _expand(code: Expander, each: Instruction) -> Expansion:
    if not any(map(_is_wide, (each.type, *(operand.type for operand in each.operands)))):
        return "keep"
    name, type, operands = each.op.name, _narrowed(each.type), tuple(map(_in_parts, each.operands))
    if name in _BY_PARTS or each.op in _BY_PARTS_TOO:
        align = each.align or (each.accessed.align if name in ("load", "store") else 0)
        code.body.append(replace(each, type=type, operands=operands, align=align))
        return None
    count = known_bits(each.operands[-1])
    if name in ("trunc", "zext"):
        moved = 0
    elif name in ("shl", "lshr") and count is not None and count % 8 == 0 and count < each.type.width:
        moved = count // 8 * (1 if name == "lshr" else -1)
    else:
        raise Unsupported(f"oracle: {name} of an integer wider than 64 bits")
    source = operands[0]
    source = source if source.type.members else code.cast(source, integer(8 * source.type.size))
    size, bytes_ = source.type.size, vector(I8, source.type.size)
    picks = tuple(at if 0 <= at < size else size for at in range(moved, moved + type.size))
    mask = Const(vector(I32, type.size), picks)
    result = code.apply("shufflevector", code.cast(source, bytes_), splat(bytes_, 0), mask)
    return code.cast(result if type.members else code.cast(result, integer(8 * type.size)), type)
