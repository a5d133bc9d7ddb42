"""Functions to IR text that plain `llc` accepts."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from fuzzer.ir.literals import write_literal
from fuzzer.ir.model import Const, Element, Function, Global, Instruction, Ref, Value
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
    if type.kind == "struct":
        fields, rest = [], elements
        for member in type.members:
            fields.append(_typed(value._replace(type=member, elements=rest[: len(member.scalars)])))
            rest = rest[len(member.scalars) :]
        return f"{{ {', '.join(fields)} }}"
    texts = [each if isinstance(each, str) else write_literal(each, type.scalar) for each in elements]
    return f"<{', '.join(f'{type.scalar} {text}' for text in texts)}>" if type.members else texts[0]


def _typed(value: Value) -> str:
    return f"{value.type.text} {print_value(value)}"


def _listed(values: Iterable[Value]) -> str:
    return ", ".join(map(_typed, values))


@lru_cache(maxsize=4096)
def _callee(op: Op, result: Type, operands: tuple[Type, ...]) -> str:
    if op.once_only_i32 and result == I32:
        return f"{result} @{op.name}"
    overloads = (op.bind(result, operands) or {}).values()
    return f"{result} @{op.name}{''.join(f'.{each.mangled}' for each in overloads)}"


def _body(each: Instruction) -> str:
    """What follows the opcode and its flags."""
    op, operands = each.op, each.operands
    labels = [f"%{print_name(label)}" for label in each.labels]
    if op.form == "call":
        return f"{_callee(op, each.type, tuple(o.type for o in operands))}({_listed(operands)})"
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
        case "atomicrmw":
            return f"{each.predicate} {_listed(operands)}"
    before = {"load": [each.type.text], "getelementptr": [each.pointee.text]}.get(op.name, [])
    after = [str(each.index)] if op.name == "extractvalue" else [f"label {label}" for label in labels]
    return ", ".join([*before, *map(_typed, operands), *after])


def print_instruction(each: Instruction) -> str:
    opcode = "call" if each.op.form == "call" else each.op.name
    atomic = bool(each.ordering) and opcode in ("load", "store")
    scope = each.scope and f"syncscope({_string(each.scope)})"
    text = " ".join(filter(None, (opcode, "atomic" * atomic, *each.flags, _body(each), scope, each.ordering)))
    if each.align or atomic:
        text += f", align {each.align or each.accessed.align}"
    if each.accuracy:
        bits = int(np.float32(each.accuracy).view(np.uint32))
        text += f", !fpmath !{{float {write_literal(bits, FLOAT)}}}"
    return f"%{print_name(each.name)} = {text}" if each.name else text


def _table(type: Type, elements: tuple[Element, ...]) -> str:
    if type.kind != "array":
        return _typed(Const(type, elements))
    step = len(elements) // type.count
    rows = (_table(type.members[0], elements[at : at + step]) for at in range(0, len(elements), step))
    return f"{type} [{', '.join(rows)}]"


def _print_global(each: Global) -> str:
    space = f"addrspace({each.space})"
    if each.elements:
        text = f"internal unnamed_addr {space} constant {_table(each.type, each.elements)}"
    elif each.type.size:
        text = f"internal {space} global {each.type} poison"
    else:
        text = f"external {space} global {each.type}"
    return f"{print_value(each.ref)} = {text}{f', align {each.align}' * bool(each.align)}\n"


def print_function(function: Function, suffix: str = "") -> str:
    params = (" ".join((p.type.text, *p.attributes, print_value(p.ref))) for p in function.params)
    head = " ".join(filter(None, ("define", function.convention, function.returns.text)))
    blocks = (
        "\n".join((f"{print_name(block.label)}:", *(f"  {print_instruction(i)}" for i in block.instructions)))
        for block in function.blocks
    )
    return (
        f"{head} @{print_name(function.name)}({', '.join(params)}){suffix} {{\n"
        + "\n\n".join(blocks)
        + "\n}\n"
    )


def print_module(function: Function, target: Target) -> str:
    """The function with its triple, globals, declarations and attributes, for this target."""
    function = to_nvptx(function) if target.is_nvidia else function
    attributes = {**function.attributes, "target-cpu": target.name}
    if function.attributes.get("target-cpu", target.name) != target.name:
        attributes.pop("target-features", None)  # they describe the other processor
    if target.features and target.features not in (own := attributes.get("target-features") or ""):
        attributes["target-features"] = f"{own},{target.features}".lstrip(",")
    words = (
        key if value is None else _string(key) + (f"={_string(value)}" if value else "")
        for key, value in attributes.items()
    )
    calls = {
        (i.op, i.type, tuple(o.type for o in i.operands))
        for i in function.instructions
        if i.op.form == "call"
    }
    declarations = sorted(f"declare {_callee(*call)}({', '.join(map(str, call[2]))})\n" for call in calls)
    sections = (
        f'target triple = "{target.triple}"\n',
        "".join(map(_print_global, function.used_globals)),
        print_function(function, " #0"),
        "".join(declarations),
        f"attributes #0 = {{ {' '.join(words)} }}\n",
    )
    return "\n".join(filter(None, sections))
