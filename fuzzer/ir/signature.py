"""Parameters that a launch cannot pass, restated as numbers, buffers and variables."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from fuzzer import limits
from fuzzer.errors import Unsupported
from fuzzer.ir.attributes import GROUP_SIZE
from fuzzer.ir.builder import Builder
from fuzzer.ir.model import (
    KERNEL,
    Function,
    Global,
    Instruction,
    Names,
    Param,
    Ref,
    Value,
    instruction,
    splat,
)
from fuzzer.ir.promises import NO_PROMISES
from fuzzer.ir.rewrite import Expander
from fuzzer.ir.types import CONSTANT, GLOBAL, I1, I8, I64, LOCAL, PRIVATE, VOID, Type, array, integer, pointer
from fuzzer.launch import Member

_SHARED_LDS = 32 << 10
"""Divided among several LDS parameters. A lone one is the dynamic LDS."""


class InMemory(NamedTuple):
    """What a `byval` or `byref` parameter points to."""

    type: Type
    align: int
    is_copy: bool


def with_private_allocas(function: Function) -> Function:
    """Other machines keep their stack in address space 0."""
    names = Names(function.names)

    def moved(each: Instruction) -> list[Instruction]:
        if each.op.name != "alloca" or each.type == PRIVATE:
            return [each]
        slot = replace(each, name=names.fresh(f"slot.{each.name}"), type=PRIVATE)
        return [slot, instruction(each.name, "addrspacecast", each.type, slot.ref, line=each.line)]

    return function.rewritten(moved)


def as_helper(function: Function, in_memory: Mapping[str, InMemory]) -> Function:
    """With no target of its own, and only the promises that are checked. It copies what it gets `byval`."""
    code, copies = Expander(function), dict[str, Value]()
    for param in function.params:
        if (passed := in_memory.get(param.name)) and passed.is_copy:
            copy = code.emit("alloca", PRIVATE, pointee=passed.type, align=passed.align)
            code.emit("llvm.memcpy", VOID, copy, param.ref, splat(I64, passed.type.size), splat(I1, 0))
            copies[param.name] = code.cast(copy, param.type)
    params = tuple(Param(param.name, param.type, promises=param.promises) for param in function.params)
    attributes = {
        k: v for k, v in function.attributes.items() if k != GROUP_SIZE and not k.startswith("target-")
    }
    function = function.substituted(copies).with_prologue(code.body)
    return replace(function, params=params, attributes=attributes, convention="")


def caller_of(function: Function) -> Function:
    """A function with the same name and parameters, which calls a copy of this one."""
    helper = as_helper(function, {})
    name = _symbols(function).fresh(f"{function.name}.body")
    helper = replace(
        helper, name=name, attributes={**helper.attributes, "noinline": None}, helpers=(), globals=()
    )
    b = Builder(Names(param.name for param in function.params), "returned")
    b.enter(b.names.fresh("entry"))
    b.line = max(each.line for each in function.instructions)
    result = b.emit("call", function.returns, *(param.ref for param in function.params), callee=name)
    b.ret(result if result.name else None)
    return replace(
        function,
        params=tuple(replace(param, promises=NO_PROMISES) for param in function.params),
        blocks=b.blocks,
        helpers=(*function.helpers, helper),
        promises=NO_PROMISES,
    )


def as_entry(function: Function, in_memory: Mapping[str, InMemory], notes: list[str]) -> Function:
    code, params, values = Expander(function), list[Param](), dict[str, Value]()
    widened: dict[str, Value] = {}
    for param in function.params:
        passed = in_memory.get(param.name)
        if not passed and not param.type.is_aggregate:
            params.append(param)
            if function.convention == KERNEL and param.type.kind == "int" and param.type.size in (3, 5, 6, 7):
                # It takes up as much room as the next width does.
                params[-1] = replace(param, type=integer(8 * param.type.align), promises=NO_PROMISES)
                widened[param.name] = code.emit("trunc", param.type, params[-1].ref, promises=param.promises)
            continue
        type = passed.type if passed else param.type
        if type.scalar_count > limits.STRUCT_FIELDS:
            raise Unsupported(f"an argument of more than {limits.STRUCT_FIELDS} fields")
        whole: Value = splat(type, "poison")
        for leaf in type.leaves():
            name = code.names.fresh(".".join(map(str, (param.name, *(leaf.path or [0])))))
            params.append(Param(name, leaf.type, member=Member(param.name, type.stride, leaf.offset)))
            field = params[-1].ref
            whole = code.emit("insertvalue", type, whole, field, **leaf.indexing) if leaf.path else field
        notes.append(f"%{param.name} is passed as a parameter for each field, named %{param.name}.N")
        if passed:
            copy = code.emit("alloca", PRIVATE, pointee=type, align=passed.align)
            code.store(whole, copy, align=passed.align)
            whole = code.cast(copy, param.type) if param.type == pointer(0) else copy
        values[param.name] = whole
    function = _retyped(function.substituted(values | widened).with_prologue(code.body), values, function)
    return _with_lds_variables(replace(function, params=tuple(params)), notes)


def _symbols(function: Function) -> Names:
    return Names([f.name for f in (function, *function.helpers)] + [each.name for each in function.globals])


def _retyped(function: Function, values: Mapping[str, Value], old: Function) -> Function:
    """Addresses within a parameter that has moved to the stack move there too."""
    moved = {
        new.name for p in old.params if isinstance(new := values.get(p.name), Ref) and new.type != p.type
    }
    if not moved:
        return function
    steps = [each for each in function.instructions if each.op.name == "getelementptr"]
    while more := {e.name for e in steps if e.name not in moved and moved.intersection(e.uses[:1])}:
        moved |= more

    def rewrite(each: Instruction) -> list[Instruction]:
        stays_here = each.op.name in ("load", "getelementptr", "addrspacecast", "llvm.memcpy", "store")
        if not stays_here and moved.intersection(each.uses):
            raise Unsupported(f"{each.op.name} of the address of a byref argument")
        return [replace(each, type=PRIVATE) if each.name in moved else each]

    return function.rewritten(rewrite).substituted({name: Ref(name, PRIVATE) for name in moved})


def _with_lds_variables(function: Function, notes: list[str]) -> Function:
    local = [param for param in function.params if param.type == LOCAL]
    for param in function.params:
        is_special = param.type.scalar.kind == "ptr" or param.type.scalar.width > 64
        if is_special and param.type not in (pointer(0), GLOBAL, LOCAL, CONSTANT):
            raise Unsupported(f"arguments of type {param.type}")
    if not local:
        return function
    is_alone = len(local) == 1 and all(each.type.size for each in function.globals)
    size = 0 if is_alone else _SHARED_LDS // len(local)
    names = _symbols(function)
    variables = {p.name: Global(names.fresh(f"lds.{p.name}"), array(I8, size), 128) for p in local}
    notes += [
        f"%{p.name} was taken to be {f'{size:,} bytes of' if size else 'the dynamic'} LDS" for p in local
    ]
    return replace(
        function.substituted({name: each.ref for name, each in variables.items()}),
        params=tuple(param for param in function.params if param not in local),
        globals=(*function.globals, *variables.values()),
    )
