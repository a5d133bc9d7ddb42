"""The rules of well-formed IR: types, single definitions, dominance and phis."""

import re
from collections.abc import Callable
from dataclasses import replace

from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.compound import CALL
from fuzzer.ir.flow import Dominators, predecessors
from fuzzer.ir.model import KERNEL, Const, Function, Instruction, Ref, known_bits
from fuzzer.ir.op import FAST_MATH
from fuzzer.ir.ops import ACCESSES, ATOMICS, FLOAT_UPDATES, INTEGER_UPDATES, ORDERINGS, SCOPES, TERMINATORS
from fuzzer.ir.types import I1, I32, I64, VOID, Type, pointer, struct, vector

_FIRST_CLASS = ("int", "float", "vector")
_EVERY_CLASS = 0x3FF


def field_at(each: Instruction, aggregate: Type) -> Type | None:
    """The type that the indices of an `extractvalue` or `insertvalue` lead to."""
    found: Type | None = aggregate
    for index in (each.index, *each.inner):
        found = found and found.field(index)
    return found


def _converts(each: Instruction, operand: Type, source: str, result: str) -> bool:
    kinds = operand.scalar.kind, each.type.scalar.kind
    return kinds == (source, result) and operand.count == each.type.count


def _is_word(type: Type) -> bool:
    return type.width >= 8 and type.width.bit_count() == 1


def _updates(type: Type) -> tuple[str, ...]:
    """What `atomicrmw` can do to a value of this type."""
    return {"int": INTEGER_UPDATES, "ptr": ("xchg",)}.get(type.kind, FLOAT_UPDATES if type.is_float else ())


_STRONG = ORDERINGS[1:]
_LOADING = ("monotonic", "acquire", "seq_cst")
_ORDERINGS = {
    "load": ("", "unordered", *_LOADING),
    "store": ("", "unordered", "monotonic", "release", "seq_cst"),
    "atomicrmw": _STRONG,
    "cmpxchg": tuple(f"{success} {failure}" for success in _STRONG for failure in _LOADING),
    "fence": _STRONG[1:],
}

# Each takes the instruction, then its operands' types. The parser has already fixed their number.
_STRUCTURE_RULES: dict[str, Callable[..., bool]] = {
    "select": lambda i, c, a, b: a == b and c in (I1, a.shaped(I1)),
    "bitcast": lambda i, a: (
        a == i.type
        if "ptr" in (a.scalar.kind, i.type.scalar.kind)
        else a.kind in _FIRST_CLASS and i.type.kind in _FIRST_CLASS and a.width == i.type.width
    ),
    "freeze": lambda i, a: True,
    "extractelement": lambda i, v, n: v.kind == "vector" and n.kind == "int",
    "insertelement": lambda i, v, e, n: v.kind == "vector" and v.scalar == e and n.kind == "int",
    "shufflevector": lambda i, a, b, mask: (
        a == b
        and a.kind == "vector"
        and mask == vector(I32, mask.count)
        and isinstance(i.operands[2], Const)
        and all(isinstance(n, str) or n < 2 * a.count for n in i.operands[2].elements)
    ),
    "extractvalue": lambda i, a: field_at(i, a) == i.type,
    "insertvalue": lambda i, a, field: a == i.type and field_at(i, a) == field,
    "alloca": lambda i: i.type.kind == "ptr" and i.pointee != VOID,
    "phi": lambda i, *values: all(value == i.type for value in values),
    "addrspacecast": lambda i, a: _converts(i, a, "ptr", "ptr") and a != i.type,
    "inttoptr": lambda i, a: _converts(i, a, "int", "ptr"),
    "ptrtoint": lambda i, a: _converts(i, a, "ptr", "int"),
    "getelementptr": lambda i, base, *steps: (
        base.scalar.kind == "ptr"
        and all(n.is_int for n in steps)
        and {n.count for n in (base, *steps)} <= {0, i.type.count}
        and i.pointee != VOID
        and i.address_terms() is not None
    ),
    "load": lambda i, address: address.kind == "ptr",
    "store": lambda i, value, address: address.kind == "ptr",
    "atomicrmw": lambda i, address, a: address.kind == "ptr" and a == i.type and i.predicate in _updates(a),
    "cmpxchg": lambda i, address, a, b: (
        address.kind == "ptr" and a == b and a.kind in ("int", "ptr") and i.type == struct(a, I1)
    ),
    "fence": lambda i: i.type == VOID,
    "br": lambda i, *condition: condition in ((), (I1,)),
    "switch": lambda i, value, *cases: (
        value.kind == "int"
        and all(case == value for case in cases)
        and len({n for n in i.operands[1:] if known_bits(n) is not None}) == len(cases)
    ),
    "ret": lambda i, *value: True,
    "unreachable": lambda i: True,
}
# What else than its types can be wrong with an operation.
_CONDITIONS = {
    "getelementptr": "an index does not fit the type that it enters",
    "shufflevector": "the mask is not a constant within the two vectors",
    "atomicrmw": "its operation is not one for that type",
    "switch": "its cases are not distinct constants",
    "llvm.is.fpclass": f"the mask is not a constant from 0 to {_EVERY_CLASS}",
    **dict.fromkeys(("llvm.abs", "llvm.ctlz", "llvm.cttz"), "its flag is not a constant"),
}


def well_typed(instruction: Instruction) -> bool:
    op, types = instruction.op, tuple(operand.type for operand in instruction.operands)
    if op.shape:
        fits = re.fullmatch(op.shape, f"{instruction.type}({', '.join(map(str, types))})")
        return bool(fits) and all(known_bits(instruction.operands[at]) is not None for at in op.immediates)
    if not op.signature:
        if op.gives and op.gives(*types) != instruction.type:
            return False
        flags_fit = instruction.type.is_float or not any(flag in FAST_MATH for flag in instruction.flags)
        return flags_fit and _STRUCTURE_RULES[op.name](instruction, *types)
    if op.name == "icmp":
        types = tuple(each.shaped(I64) if each.scalar.kind == "ptr" else each for each in types)
    return op.bind(instruction.type, types) is not None and all(
        (bits := known_bits(operand)) is not None and (op.name != "llvm.is.fpclass" or bits <= _EVERY_CLASS)
        for word, operand in zip(op.operand_pattern, instruction.operands, strict=True)
        if word.startswith("#")
    )


def verify(function: Function, line: int = 0) -> None:
    """Raises `InputError` at the first fault. `line` is that of the function's head."""
    if function.convention == KERNEL and function.returns != VOID:
        raise InputError(f"kernel @{function.name} must return void", line)
    if len({param.name for param in function.params}) < len(function.params):
        raise InputError(f"two parameters of @{function.name} have the same name", line)
    _verify_blocks(function)
    for instruction in function.instructions:
        _verify_types(instruction, function.returns)
    _verify_uses(function)
    if function.helpers:
        _verify_calls(function)


def _verify_calls(function: Function) -> None:
    helpers = {helper.name: helper for helper in function.used_helpers}
    for helper in helpers.values():
        verify(replace(helper, globals=function.globals))
    for call in (each for each in function.everything if each.op is CALL):
        helper = helpers[call.callee]
        if call.type != helper.returns or [o.type for o in call.operands] != [p.type for p in helper.params]:
            raise Unsupported(f"a call that does not fit the definition of @{helper.name}")


def _verify_types(instruction: Instruction, returns: Type) -> None:
    op, types = instruction.op, [operand.type for operand in instruction.operands]
    if not well_typed(instruction):
        problem = f"{op.name} cannot take ({', '.join(map(str, types))}) and give {instruction.type}"
        if op.name.startswith("llvm.amdgcn.") or op.shape:
            raise Unsupported(problem)
        if op.name in _CONDITIONS:
            problem += f", or {_CONDITIONS[op.name]}"
        raise InputError(problem, instruction.line)
    if instruction.ordering or op.name in _ORDERINGS:
        _verify_ordering(instruction)
    if (op.name == "store" or op in ATOMICS) and instruction.address.type == pointer(4):
        raise InputError("address space 4 is constant, and cannot be stored to", instruction.line)
    if op.name == "ret" and (types or [VOID]) != [returns]:
        raise InputError(f"the function returns {returns}", instruction.line)


def _verify_ordering(each: Instruction) -> None:
    if each.ordering not in _ORDERINGS.get(each.op.name, ()):
        raise InputError(f"{each.op.name} cannot have the ordering {each.ordering!r}", each.line)
    if each.ordering and each.op in ACCESSES and not _is_word(each.accessed):
        raise InputError(f"{each.accessed} cannot be accessed atomically", each.line)
    if each.reach not in SCOPES:
        raise Unsupported(f"the syncscope {each.scope[:40]!r}")


def _verify_blocks(function: Function) -> None:
    labels = {block.label for block in function.blocks}
    seen = {param.name for param in function.params}
    for block in function.blocks:
        last = block.instructions[-1]
        if last.op not in TERMINATORS:
            raise InputError("the block ends without `ret` or `br`", last.line)
        for name, line in [(block.label, block.instructions[0].line)] + [
            (each.name, each.line) for each in block.instructions if each.name
        ]:
            if name in seen:
                raise InputError(f"%{name} is defined twice", line)
            seen.add(name)
        for label in block.successors:
            if label not in labels or label == function.blocks[0].label:
                raise InputError(f"%{label} is not a block that can be branched to", last.line)
    before = predecessors(function)
    for block in function.blocks:
        for position, each in enumerate(block.instructions):
            if each.op.name != "phi":
                continue
            if position and block.instructions[position - 1].op.name != "phi":
                raise InputError("a phi must be at the top of its block", each.line)
            distinct = set(zip(each.labels, each.operands, strict=True))
            if sorted(each.labels) != sorted(before[block.label]) or len(distinct) != len(set(each.labels)):
                raise InputError("a phi needs one value for each predecessor of its block", each.line)


def _verify_uses(function: Function) -> None:
    dominators = Dominators(function)
    given = [each.ref for each in function.params] + [each.ref for each in function.globals]
    homes = {ref.name: (function.blocks[0].label, -1, ref.type) for ref in given}
    for block in function.blocks:
        homes |= {each.name: (block.label, at, each.type) for at, each in enumerate(block.instructions)}
    for block in function.blocks:
        for position, each in enumerate(block.instructions):
            for slot, operand in enumerate(each.operands):
                if not isinstance(operand, Ref):
                    continue
                sigil = "" if operand.name.startswith("@") else "%"
                if operand.name not in homes:
                    raise InputError(f"{sigil}{operand.name} is not defined", each.line)
                home, defined_at, actual = homes[operand.name]
                if actual != operand.type:
                    raise InputError(f"{sigil}{operand.name} is {actual}, not {operand.type}", each.line)
                is_phi = each.op.name == "phi"
                user = each.labels[slot] if is_phi else block.label
                if not dominators.dominates(home, user) or (
                    home == user and not is_phi and defined_at >= position
                ):
                    raise InputError(f"%{operand.name} is used where it may not be defined yet", each.line)
