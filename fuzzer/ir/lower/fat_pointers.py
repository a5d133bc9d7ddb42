"""Buffer fat pointers, as the resource and the offset that each is made of."""

from dataclasses import replace
from typing import NamedTuple

from fuzzer.errors import Unsupported
from fuzzer.ir.compound import BUFFER_EXCHANGE, BUFFER_LOAD, BUFFER_STORE, BUFFER_UPDATES, MAKE_RESOURCE
from fuzzer.ir.model import Function, Instruction, Ref, Value, name_of, splat
from fuzzer.ir.rewrite import Expander, Expansion, expanded
from fuzzer.ir.types import FAT, I32, RESOURCE, VOID

_ZERO = splat(I32, 0)
_UPDATES = {update: op for op, update in BUFFER_UPDATES.items()}


class _Fat(NamedTuple):
    resource: Value
    offset: Value


def without_fat_pointers(function: Function) -> Function:
    """The function must be `simplified`. A pointer's name goes to its offset, which a phi may then join."""
    if not any(_touches(each) for each in function.instructions):
        return function
    resources: dict[str, Value] = {}

    def parts(value: Value) -> _Fat:
        if name_of(value) not in resources:
            raise Unsupported("oracle: a buffer fat pointer that does not come from make.buffer.rsrc")
        return _Fat(resources[name_of(value)], Ref(name_of(value), I32))

    def expand(code: Expander, each: Instruction) -> Expansion:
        if not _touches(each):
            return "keep"
        if each.op.name == "phi":
            resources[each.name] = _joined(each, resources)
            offsets = tuple(Ref(name_of(operand), I32) for operand in each.operands)
            code.body.append(replace(each, type=I32, operands=offsets))
            return None
        if each.type != FAT:
            return _used(code, each, [parts(o) if o.type == FAT else o for o in each.operands])
        made = _made(code, each, [parts(o) if o.type == FAT else o for o in each.operands])
        resources[each.name] = made.resource
        code.define(Ref(each.name, I32), "bitcast", made.offset)
        return None

    lowered = expanded(function, expand)
    for phi in (each for each in function.instructions if each.op.name == "phi" and each.type == FAT):
        if any(parts(operand).resource != resources[phi.name] for operand in phi.operands):
            raise Unsupported("oracle: a phi of fat pointers into different buffers")
    return lowered


def _touches(each: Instruction) -> bool:
    return any(type.scalar == FAT for type in (each.type, *(operand.type for operand in each.operands)))


def _joined(phi: Instruction, resources: dict[str, Value]) -> Value:
    """What comes round a loop is not known yet."""
    known = [resources[name] for name in phi.uses if name in resources]
    if not known or phi.type != FAT:
        raise Unsupported("oracle: a buffer fat pointer that does not come from make.buffer.rsrc")
    return known[0]


def _made(code: Expander, each: Instruction, operands: list[_Fat | Value]) -> _Fat:
    match each.op.name, *operands:
        case MAKE_RESOURCE.name, *_:
            return _Fat(code.emit(MAKE_RESOURCE.name, RESOURCE, *each.operands), _ZERO)
        case "addrspacecast", _ if each.operands[0].type == RESOURCE:
            return _Fat(each.operands[0], _ZERO)
        case "getelementptr", _Fat(resource, offset), *_ if found := each.address_terms():
            offset = code.add(offset, found[0])
            for position, stride in found[1]:
                offset = code.add(
                    offset, code.mul(code.resize(each.operands[position], I32, signed=True), stride)
                )
            return _Fat(resource, offset)
        case "select", _, _Fat() as yes, _Fat() as no:
            return _Fat(*(code.select(each.operands[0], a, b) for a, b in zip(yes, no, strict=True)))
        case "bitcast" | "freeze", _Fat() as same:
            return same
    raise Unsupported(f"oracle: {each.op.name} that gives a buffer fat pointer")


def _used(code: Expander, each: Instruction, operands: list[_Fat | Value]) -> Value | None:
    values = [operand for operand in each.operands if operand.type != FAT]
    match each.op.name, *operands:
        case "load", _Fat() as place if not each.ordering and each.type.is_plain:
            return code.emit(BUFFER_LOAD.name, each.type, *place, _ZERO, _ZERO, align=each.align)
        case "store", _, _Fat() as place if not each.ordering and values and values[0].type.is_plain:
            code.emit(BUFFER_STORE.name, VOID, *values, *place, _ZERO, _ZERO, align=each.align)
            return None
        case "atomicrmw", _Fat() as place, _ if each.predicate in _UPDATES and values:
            return code.emit(_UPDATES[each.predicate].name, each.type, *values, *place, _ZERO, _ZERO)
        case "cmpxchg", _Fat() as place, _, _ if len(values) == 2:
            old = code.emit(BUFFER_EXCHANGE.name, values[0].type, *values[::-1], *place, _ZERO, _ZERO)
            whole = code.emit("insertvalue", each.type, splat(each.type, "poison"), old, index=0)
            return code.emit("insertvalue", each.type, whole, code.compare("eq", old, values[0]), index=1)
        case "icmp", _Fat() as a, _Fat() as b if a.resource == b.resource:
            return code.compare(each.predicate, a.offset, b.offset)
    raise Unsupported(f"oracle: such a {each.op.name} of a buffer fat pointer")
