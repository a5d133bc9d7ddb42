"""Functions to IR text that plain `llc` accepts."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np

from fuzzer.ir.compound import ASSEMBLY, CALL, MAKE_RESOURCE
from fuzzer.ir.literals import write_literal
from fuzzer.ir.model import Const, Function, Global, Instruction, Ref, Value
from fuzzer.ir.nvptx import to_nvptx
from fuzzer.ir.op import Op
from fuzzer.ir.types import FLOAT, I32, Type
from fuzzer.targets import Target

_PLAIN_NAME = re.compile(r"[-a-zA-Z$._][-a-zA-Z$._0-9]*")


def _string(text: str) -> str:
    escaped = (
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:02X}" for byte in text.encode()
    )
    return f'"{"".join(escaped)}"'


@lru_cache(maxsize=8192)
def print_name(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else _string(name)


def print_value(value: Value) -> str:
    if isinstance(value, Ref):
        name = value.name
        return f"@{print_name(name[1:])}" if name.startswith("@") else f"%{print_name(name)}"
    type, elements = value
    if len(set(elements)) == 1 and isinstance(elements[0], str):
        return elements[0]
    if not any(elements) and type.members:
        return "zeroinitializer"
    if type.is_aggregate:
        fields, start = [], 0
        for member in type.members * (type.count if type.kind == "array" else 1):
            fields.append(_typed(Const(member, elements[start : (start := start + member.scalar_count)])))
        brackets = "[{}]" if type.kind == "array" else "<{{ {} }}>" if type.is_packed else "{{ {} }}"
        return brackets.format(", ".join(fields))
    texts = [each if isinstance(each, str) else write_literal(each, type.scalar) for each in elements]
    return f"<{', '.join(f'{type.scalar} {text}' for text in texts)}>" if type.members else texts[0]


def _typed(value: Value) -> str:
    return f"{value.type.text} {print_value(value)}"


def _listed(values: Iterable[Value]) -> str:
    return ", ".join(map(_typed, values))


@lru_cache(maxsize=4096)
def _callee(op: Op, result: Type, operands: tuple[Type, ...], name: str) -> str:
    if op in ASSEMBLY:
        return f"{result} {name}"
    if name:
        return f"{result} @{print_name(name)}"
    if op.shape:
        # While its count was an i32, a resource's own address space was no part of the name.
        named = op.overloads[1:] if op is MAKE_RESOURCE and operands[2] == I32 else op.overloads
        return f"{result} @{op.name}{''.join(f'.{(*operands, result)[at].mangled}' for at in named)}"
    if op.once_only_i32 and result == I32:
        return f"{result} @{op.name}"
    overloads = (op.bind(result, operands) or {}).values()
    return f"{result} @{op.name}{''.join(f'.{each.mangled}' for each in overloads)}"


def declaration(call: Instruction) -> str:
    """Of the intrinsic that is called, under the name that every release knows it by."""
    types = tuple(each.type for each in call.operands)
    return f"declare {_callee(call.op, call.type, types, call.callee)}({', '.join(map(str, types))})\n"


def callee_name(call: Instruction) -> str:
    """With its `@`."""
    types = tuple(each.type for each in call.operands)
    return _callee(call.op, call.type, types, call.callee).removeprefix(f"{call.type} ")


def _body(each: Instruction) -> str:
    """What follows the opcode and its flags."""
    op, operands = each.op, each.operands
    labels = [f"%{print_name(label)}" for label in each.labels]
    if op.form == "call":
        return f"{_callee(op, each.type, tuple(o.type for o in operands), each.callee)}({_listed(operands)})"
    if op.form == "cast":
        return f"{_typed(operands[0])} to {each.type}"
    if op.form != "own":
        return f"{each.predicate} {operands[0].type} {', '.join(map(print_value, operands))}".lstrip()
    match op.name:
        case "phi":
            arms = (
                f"[ {print_value(value)}, {label} ]" for value, label in zip(operands, labels, strict=True)
            )
            return f"{each.type} {', '.join(arms)}"
        case "switch":
            cases = zip(operands[1:], labels[1:], strict=True)
            arms = (f"    {_typed(value)}, label {label}\n" for value, label in cases)
            return f"{_typed(operands[0])}, label {labels[0]} [\n{''.join(arms)}  ]"
        case "ret" if not operands:
            return "void"
        case "alloca":
            return each.pointee.text
        case "extractvalue" | "insertvalue":
            return ", ".join([_listed(operands), *map(str, (each.index, *each.inner))])
        case "atomicrmw":
            return f"{each.predicate} {_listed(operands)}"
    before = {"load": [each.type.text], "getelementptr": [each.pointee.text]}.get(op.name, [])
    return ", ".join([*before, *map(_typed, operands), *(f"label {label}" for label in labels)])


def print_instruction(each: Instruction) -> str:
    opcode = "call" if each.op.form == "call" else each.op.name
    atomic = bool(each.ordering) and opcode in ("load", "store")
    scope = each.scope and f"syncscope({_string(each.scope)})"
    # The lowered form has promises on casts too, where IR has no place for them.
    promised = each.promises._replace(ranges=()).as_attributes(each.type) if opcode == "call" else ()
    text = " ".join(
        filter(
            None,
            (opcode, "atomic" if atomic else "", *each.flags, *promised, _body(each), scope, each.ordering),
        )
    )
    if each.align or atomic:
        text += f", align {each.align or each.accessed.align}"
    if opcode == "alloca":
        text += f", {each.type.text.removeprefix('ptr ')}"
    if each.accuracy:
        bits = int(np.float32(each.accuracy).view(np.uint32))
        text += f", !fpmath !{{float {write_literal(bits, FLOAT)}}}"
    if each.promises.ranges and opcode in ("call", "load"):
        text += f", {each.promises.range_metadata(each.type)}"
    if each.promises.noundef and opcode == "load":
        text += ", !noundef !{}"
    return f"%{print_name(each.name)} = {text}" if each.name else text


def print_global(each: Global) -> str:
    space = f"addrspace({each.space})"
    if each.elements:
        kind = f"protected {space} global" if each.writable else f"internal unnamed_addr {space} constant"
        text = f"{kind} {_typed(Const(each.type, each.elements))}"
    elif each.type.size:
        text = f"internal {space} global {each.type} poison"
    else:
        text = f"external {space} global {each.type}"
    align = f", align {each.align}" if each.align else ""
    return f"{print_value(each.ref)} = {text}{align}\n"


def print_function(function: Function, suffix: str = "", linkage: str = "") -> str:
    params = (
        " ".join((p.type.text, *p.attributes, *p.promises.as_attributes(p.type), print_value(p.ref)))
        for p in function.params
    )
    promised = function.promises.as_attributes(function.returns)
    head = " ".join(filter(None, ("define", linkage, function.convention, *promised, function.returns.text)))
    if function.block:
        suffix += f" !reqd_work_group_size !{{{', '.join(f'i32 {size}' for size in function.block)}}}"
    blocks = (
        "\n".join((f"{print_name(block.label)}:", *(f"  {print_instruction(i)}" for i in block.instructions)))
        for block in function.blocks
    )
    return (
        f"{head} @{print_name(function.name)}({', '.join(params)}){suffix} {{\n"
        + "\n\n".join(blocks)
        + "\n}\n"
    )


def _attribute_group(number: int, function: Function, kernel: Function, target: Target) -> str:
    features = {key: value for key, value in kernel.attributes.items() if key == "target-features"}
    attributes = {**function.attributes, **features, "target-cpu": target.name}
    if kernel.attributes.get("target-cpu", target.name) != target.name:
        attributes.pop("target-features", None)  # they describe the other processor
    if target.features and target.features not in (own := attributes.get("target-features") or ""):
        attributes["target-features"] = f"{own},{target.features}".lstrip(",")
    # A helper may hold operations that count on which lanes reach them together.
    words = print_attributes(attributes if function is kernel else {"convergent": None, **attributes})
    return f"attributes #{number} = {{ {words} }}\n"


def print_attributes(attributes: Mapping[str, str | None]) -> str:
    return " ".join(
        key if value is None else _string(key) + (f"={_string(value)}" if value else "")
        for key, value in attributes.items()
    )


def declarations(function: Function) -> dict[str, str]:
    """Of the intrinsics that it and its helpers call, by name."""
    calls = {
        (i.op, i.type, tuple(o.type for o in i.operands), i.callee): i
        for i in function.everything
        if i.op.form == "call" and i.op is not CALL and i.op not in ASSEMBLY
    }
    return {callee_name(call)[1:]: declaration(call) for call in calls.values()}


def print_module(function: Function, target: Target) -> str:
    """The function with its triple, globals, helpers, declarations and attributes, for this target."""
    function = to_nvptx(function) if target.is_nvidia else function
    helpers = function.used_helpers
    sections = (
        f'target triple = "{target.triple}"\n',
        "".join(map(print_global, function.used_globals)),
        print_function(function, " #0"),
        *(print_function(helper, f" #{number}", "internal") for number, helper in enumerate(helpers, 1)),
        "".join(sorted(declarations(function).values())),
        "".join(_attribute_group(*each, function, target) for each in enumerate((function, *helpers))),
    )
    return "\n".join(filter(None, sections))
