"""What a reduced case is made of, with the differences that one bug comes in left out."""

import re

from fuzzer.ir.case import Case
from fuzzer.ir.compound import ALLOCA, ASSEMBLY, CALL
from fuzzer.ir.model import Const, Function, Instruction
from fuzzer.ir.ops import ASSUME, DIVISIONS
from fuzzer.ir.types import FAT, I1
from fuzzer.triage.draft import is_operation, operations
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import is_stand_in_math

_FAMILIES = {
    "minnum": ("minnum", "maxnum", "minimumnum", "maximumnum"),
    "minimum": ("minimum", "maximum"),
    "round": ("floor", "ceil", "trunc.f", "rint", "nearbyint", "roundeven", "round"),
    "fma": ("fma", "fmuladd"),
    "itofp": ("sitofp", "uitofp"),
    "fptoi": ("fptosi", "fptoui"),
    "fptoi.sat": ("fptosi.sat", "fptoui.sat"),
    "class": ("class", "is.fpclass"),
    "logic": ("and", "or", "xor"),
    "shift": ("shl", "lshr", "ashr"),
    "div": DIVISIONS,
    "iminmax": ("umin", "umax", "smin", "smax"),
}
_FAMILY = {name: family for family, names in _FAMILIES.items() for name in names}
_AFFIXES = re.compile(r"^llvm\.(amdgcn\.)?|^__ocml_|[._]v?\d*(b?[fi]|fp)\d+\b")
_PLUMBING = ("extractelement", "insertelement", "shufflevector", "extractvalue", "freeze")


def is_plumbing(each: Instruction) -> bool:
    """Whether it moves a value without looking at it, or widens an i1 so that it can be stored."""
    return each.op.name in _PLUMBING or (each.op.name == "zext" and each.operands[0].type.scalar == I1)


def is_negation(each: Instruction) -> bool:
    """`fsub -0.0, x`, which the compiler takes for `fneg x`."""
    first = each.operands[0] if each.op.name == "fsub" else None
    return isinstance(first, Const) and set(first.elements) == {first.type.format.sign}


def family(each: Instruction) -> str:
    if each.op in ASSEMBLY:
        return "asm"
    if each.callee and each.op is not CALL:
        return _AFFIXES.sub("", each.callee)
    name = "trunc.f" if each.op.name == "llvm.trunc" else each.op.short_name
    return "fneg" if is_negation(each) else _FAMILY.get(name, name)


def modes(kernel: Function) -> frozenset[str]:
    """The attributes that change floating-point results."""
    found = set()
    for key, value in kernel.attributes.items():
        if key.startswith("denormal-fp-math") and re.search(
            "preserve-sign|positive-zero|dynamic", value or ""
        ):
            found.add("flush")
        elif key in ("amdgpu-ieee", "amdgpu-dx10-clamp") and value == "false":
            found.add(f"no-{key.removeprefix('amdgpu-')}")
    return frozenset(found)


FIXED_GROUP = "fixed group"
CIRCUMSTANCES = frozenset({"range", "nofpclass", "assume", "fat pointer", "stack", FIXED_GROUP})


def circumstances(kernel: Function) -> list[str]:
    """What a kernel says of its values, and the unusual places that it keeps them in. The reducer takes
    these out wherever it can, so a bug that needs one is not in the arithmetic alone."""
    promises = [each.promises for each in kernel.params] + [each.promises for each in kernel.instructions]
    found = {
        "range": any(each.ranges for each in promises),
        "nofpclass": any(each.nofpclass for each in promises),
        "assume": kernel.calls(ASSUME.name),
        "fat pointer": any(each.type == FAT for each in kernel.instructions),
        "stack": kernel.calls(ALLOCA.name),
        FIXED_GROUP: bool(kernel.block),
    }
    return [name for name in found if found[name]]


def circumstances_of(kernel: Function, name: str) -> frozenset[str]:
    """Those of one input."""
    load = kernel.definitions.get(name)
    promises = [each.promises for each in (load, *kernel.params) if each and each.name == name]
    assumed = (each.uses for each in kernel.instructions if each.op is ASSUME)
    found = {
        "range": any(each.ranges for each in promises),
        "nofpclass": any(each.nofpclass for each in promises),
        "assume": any(name in kernel.slice(uses, is_operation) for uses in assumed),
        "fat pointer": bool(load and load.op.name == "load" and load.address.type == FAT),
    }
    return frozenset(each for each in found if found[each])


def significant(kernel: Function) -> list[Instruction]:
    return [each for each in operations(kernel) if not is_plumbing(each)] or operations(kernel)


def essential(case: Case) -> list[Instruction]:
    """The operations that no other could stand in for."""
    found = significant(case.kernel)
    return [each for each in found if not is_stand_in_math(case, each)] or found


def type_names(each: Instruction) -> list[str]:
    """Of its first operand and its result, at the grain that tells bugs apart: an integer's width and a
    vector's length rarely do."""
    types = (each.operands[0].type, each.type.results[0])
    names = [type.format.name if type.is_float else "i1" if type.scalar == I1 else "int" for type in types]
    return names + (["vector"] if any(type.kind == "vector" for type in types) else [])


def needed_types(case: Case) -> list[str]:
    """What the reducer could not turn into a scalar float or integer. Conditions are always i1."""
    found = set()
    for each in essential(case):
        found |= set(type_names(each)) - ({"i1"} if each.op.form != "cast" else set())
    return sorted(found - {"f32", "int"})


def needs_denormal_result(reduced: Focus) -> bool:
    """Whether the right result is one, though nothing flushes. The reducer would have made it ordinary."""
    spot = reduced.symptom.spot
    if not spot or not spot.store.node.type.is_float or "flush" in modes(reduced.kernel):
        return False
    fmt = spot.store.node.type.format
    return 0 < spot.reference & fmt.magnitude < fmt.min_normal
