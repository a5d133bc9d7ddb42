"""What a call means if the file does not define its callee: an intrinsic, or a device library's function."""

import re
from collections.abc import Iterable
from dataclasses import replace

from fuzzer.ir.builder import Builder
from fuzzer.ir.model import Function, Value, splat
from fuzzer.ir.nvptx import NVVM_OPS
from fuzzer.ir.op import Op
from fuzzer.ir.ops import GROUP_IDS, LANE_IDS, OPS
from fuzzer.ir.types import CONSTANT, I16, I32, I64, Type
from fuzzer.launch import AXES

_OVERLOADS = re.compile(r"(?:\.(?:v[0-9]+)?(?:i|b?f|p)[0-9]+){1,3}\Z")
_HINT = re.compile(
    r"llvm\.(?:dbg|lifetime|experimental\.noalias\.scope|invariant\.(?:start|end)|donothing|sideeffect"
    r"|fake\.use|prefetch|amdgcn\.(?:sched\.|iglp\.opt|s\.(?:setprio|sleep|nop|waitcnt|wait\.[a-z]+cnt)\Z"
    r"|(?:wait\.)?asyncmark\Z)|nvvm\.cp\.async\.(?:commit\.group|wait\.group|wait\.all))"
)
_PURE = re.compile(
    r"llvm\.(?:(?:a?(?:sin|cos|tan)h?|atan2|sincos|exp(?:2|10)?|log(?:2|10)?|powi?|l?l(?:rint|round))(?:\.|\Z)"
    r"|nvvm\.\w+\.approx\b"
    r"|amdgcn\.(?:mfma|smfmac|wmma|swmmac|[fsu]*dot\d|cvt|exp2|log|sin|cos|sqrt|rsq|rcp|div|frexp|ds\.read\.tr))"
)
_OTHER_ARITHMETIC = re.compile(
    r"llvm\.(?!amdgcn\.)|llvm\.amdgcn\.(?:perm\Z|align|[su]bfe|m?sad|lerp|mul|f(?:ma|mul|div)\.|tanh|trig|cube|bitop3)"
)
_LIBRARY_MATH = re.compile(
    r"__ocml_([a-z]+)_f(?:16|32|64)|_Z\d+([a-z]+?)(?:f{1,3}|d{1,3}|(?:Dh){1,3}|Dv\d+_.*)"
)
_OCML = re.compile(r"__ocml_\w+_f(?:16|32|64)")
_EXACT_MATH = {name: name for name in ("fabs", "copysign", "fma", "floor", "ceil", "trunc", "rint", "round")}
_EXACT_MATH |= {"fmin": "minnum", "fmax": "maxnum"}


def hint_name(callee: str) -> str:
    """Of an intrinsic that computes nothing, and that the model leaves out; else empty."""
    found = _HINT.match(callee)
    return (callee if callee.startswith("llvm.amdgcn.") else found[0]) if found else ""


def is_pure(callee: str, attributes: list[str]) -> bool:
    """Whether an intrinsic does nothing but give a result. `attributes` are those of its declaration."""
    return bool(_PURE.match(callee)) or not {"memory(none)", "readnone"}.isdisjoint(attributes)


def is_library_math(callee: str, types: Iterable[Type]) -> bool:
    """Whether it is a function of AMD's maths library from numbers to a number. `types` are all of those."""
    return bool(_OCML.fullmatch(callee)) and all(each.kind in ("int", "float") for each in types)


def is_arithmetic(callee: str) -> bool:
    """Whether an intrinsic is known to give a value, and not undef, whatever its constant operands say."""
    return bool(_PURE.match(callee) or _OTHER_ARITHMETIC.match(callee) or _OCML.match(callee))


def find_intrinsic(callee: str) -> Op | None:
    """The operation that a name stands for, whether or not its type suffixes are there."""
    if match := _LIBRARY_MATH.fullmatch(callee):
        return OPS.get(f"llvm.{_EXACT_MATH.get(match[1] or match[2])}")
    name = _OVERLOADS.sub("", callee).removesuffix(".inline")
    return (OPS.get(callee) or OPS.get(name) or NVVM_OPS.get(callee)) if name.startswith("llvm.") else None


# --- OpenCL's and HIP's work-item functions ---

_QUERIES = "local_id|group_id|local_size|num_groups|global_id|global_size|global_offset"
_WORK_ITEM = re.compile(rf"__ockl_get_({_QUERIES})|_Z\d+get_(?:enqueued_)?({_QUERIES})j")
_FIRST_SIZE = 6
"""The implicit arguments start with the three i32 of the grid. The three i16 of the workgroup follow."""


def library_function(callee: str, argument: int) -> Function | None:
    """A definition that takes no arguments, and does what the callee does with this constant one."""
    b = Builder()
    if callee in ("_Z7barrierj", "_Z18work_group_barrierj"):
        b.barrier()
        return replace(b.finish("barrier"), convention="")
    if not (match := _WORK_ITEM.fullmatch(callee)) or argument > 2:
        return None
    query, axis = match[1] or match[2], AXES[argument]
    hidden = b.emit("llvm.amdgcn.implicitarg.ptr", CONSTANT, name="hidden")

    def implicit(name: str, type: Type, index: int) -> Value:
        return b.load(type, b.address(type, hidden, splat(I64, index), f"{name}.at"), name=name)

    def answer(query: str) -> Value:
        narrow: Value = splat(I32, 0)
        match query:
            case "global_id":
                local, group, size = map(answer, ("local_id", "group_id", "local_size"))
                return b.add(b.mul(group, size, name="first"), local, name=query)
            case "global_size":
                return b.mul(answer("num_groups"), answer("local_size"), name=query)
            case "local_id":
                narrow = b.apply(LANE_IDS[argument], name="item")
            case "group_id":
                narrow = b.apply(GROUP_IDS[argument], name="group")
            case "local_size":
                narrow = implicit("size", I16, _FIRST_SIZE + argument)
            case "num_groups":
                narrow = implicit("count", I32, argument)
        return b.resize(narrow, I64, query)

    return b.finish(f"get_{query}.{axis}", answer(query)).without_unused(lambda each: each.ref == hidden)
