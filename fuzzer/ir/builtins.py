"""What a call means if the file does not define its callee: an intrinsic, or a device library's function."""

import re

from fuzzer.ir.nvptx import NVVM_OPS
from fuzzer.ir.op import Op
from fuzzer.ir.ops import OPS

_OVERLOADS = re.compile(r"(?:\.(?:v[0-9]+)?(?:i|b?f|p)[0-9]+){1,3}\Z")
_HINT = re.compile(
    r"llvm\.(?:dbg|lifetime|experimental\.noalias\.scope|invariant\.(?:start|end)|donothing|sideeffect"
    r"|fake\.use|prefetch|amdgcn\.(?:sched\.|iglp\.opt|s\.(?:setprio|sleep|nop|waitcnt|wait\.[a-z]+cnt)\Z))"
)
_PURE = re.compile(
    r"llvm\.(?:(?:a?(?:sin|cos|tan)h?|atan2|sincos|exp(?:2|10)?|log(?:2|10)?|powi?|l?l(?:rint|round))(?:\.|\Z)"
    r"|amdgcn\.(?:mfma|smfmac|wmma|swmmac|[fsu]+dot\d|cvt|exp2|log|sin|cos|sqrt|rsq|rcp|div|frexp|ds\.read\.tr))"
)
_OTHER_ARITHMETIC = re.compile(
    r"llvm\.(?!amdgcn\.)|llvm\.amdgcn\.(?:perm\Z|align|[su]bfe|m?sad|lerp|mul|f(?:ma|mul|div)\.|tanh|trig|cube|bitop3)"
)
_LIBRARY_MATH = re.compile(
    r"__ocml_([a-z]+)_f(?:16|32|64)|_Z\d+([a-z]+?)(?:f{1,3}|d{1,3}|(?:Dh){1,3}|Dv\d+_.*)"
)
_EXACT_MATH = {name: name for name in ("fabs", "copysign", "fma", "floor", "ceil", "trunc", "rint", "round")}
_EXACT_MATH |= {"fmin": "minnum", "fmax": "maxnum"}


def hint_name(callee: str) -> str:
    """Of an intrinsic that computes nothing, and that the model leaves out; else empty."""
    found = _HINT.match(callee)
    return (callee if callee.startswith("llvm.amdgcn.") else found[0]) if found else ""


def is_pure(callee: str, attributes: list[str]) -> bool:
    """Whether an intrinsic does nothing but give a result. `attributes` are those of its declaration."""
    return bool(_PURE.match(callee)) or not {"memory(none)", "readnone"}.isdisjoint(attributes)


def is_arithmetic(callee: str) -> bool:
    """Whether an intrinsic is known to give a value, and not undef, whatever its constant operands say."""
    return bool(_PURE.match(callee) or _OTHER_ARITHMETIC.match(callee))


def find_intrinsic(callee: str) -> Op | None:
    """The operation that a name stands for, whether or not its type suffixes are there."""
    if match := _LIBRARY_MATH.fullmatch(callee):
        return OPS.get(f"llvm.{_EXACT_MATH.get(match[1] or match[2])}")
    name = _OVERLOADS.sub("", callee).removesuffix(".inline")
    return (OPS.get(name) or NVVM_OPS.get(callee)) if name.startswith("llvm.") else None


# --- OpenCL's and HIP's work-item functions. Each part defines the value that it is named for. ---

_PARTS = {
    "local_id": """%item = call i32 @llvm.amdgcn.workitem.id.{axis}()
        %local_id = zext i32 %item to i64""",
    "group_id": """%group = call i32 @llvm.amdgcn.workgroup.id.{axis}()
        %group_id = zext i32 %group to i64""",
    "local_size": """%size.at = getelementptr i16, ptr addrspace(4) %hidden, i64 {size}
        %size = load i16, ptr addrspace(4) %size.at
        %local_size = zext i16 %size to i64""",
    "num_groups": """%count.at = getelementptr i32, ptr addrspace(4) %hidden, i64 {count}
        %count = load i32, ptr addrspace(4) %count.at
        %num_groups = zext i32 %count to i64""",
    "global_id": """%first = mul i64 %group_id, %local_size
        %global_id = add i64 %first, %local_id""",
    "global_size": "%global_size = mul i64 %num_groups, %local_size",
    "global_offset": "%global_offset = zext i32 0 to i64",
}
_NEEDS = {"global_id": ("local_id", "group_id", "local_size"), "global_size": ("num_groups", "local_size")}
_WORK_ITEM = re.compile(rf"__ockl_get_({'|'.join(_PARTS)})|_Z\d+get_(?:enqueued_)?({'|'.join(_PARTS)})j")
_BARRIER = """define void @barrier() {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}"""


def library_function(callee: str, argument: int) -> str | None:
    """A definition that takes no arguments, and does what the callee does with this constant one."""
    if callee in ("_Z7barrierj", "_Z18work_group_barrierj"):
        return _BARRIER
    if not (match := _WORK_ITEM.fullmatch(callee)) or argument > 2:
        return None
    name, axis = match[1] or match[2], "xyz"[argument]
    body = "\n".join(_PARTS[part] for part in (*_NEEDS.get(name, ()), name))
    body = body.format(axis=axis, count=argument, size=6 + argument)
    if "%hidden" in body:
        body = f"%hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()\n{body}"
    return f"define i64 @get_{name}.{axis}() {{\nentry:\n{body}\nret i64 %{name}\n}}"
