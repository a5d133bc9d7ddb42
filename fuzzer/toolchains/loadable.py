"""What a module must say so that every HIP runtime loads and launches its code. No instruction changes."""

import re

_VERSION_FLAG = re.compile(r'(!"amdhsa_code_object_version", i32 )(\d+)')
_FLAGS = re.compile(r"^([ \t]*!llvm\.module\.flags\s*=\s*!\{)(\s*\})?", re.MULTILINE)
_NODE = re.compile(r"^[ \t]*!(\d+)\s*=", re.MULTILINE)
_VERSION = 500
"""Version 6 adds only generic targets, and needs ROCm 6.3 and a recent lld."""

_TEXT = r'"[^"]*"|;.*'
_KERNEL = re.compile(rf"{_TEXT}|^[ \t]*define\s[^@]*?\b(amdgpu_kernel)\b", re.MULTILINE)
_BRACKET = re.compile(rf"{_TEXT}|[()@]")
_BEFORE_ATTRIBUTES = re.compile(r"(?:\s*(?:(?:local_)?unnamed_addr|addrspace\s*\(\s*\d+\s*\)))*")
_NO_SERVICES = ' "amdgpu-no-hostcall-ptr" "amdgpu-no-heap-ptr" '
"""Only an optimiser infers these. Without them HIP refuses the launch on a host that lacks PCIe atomics, and
elsewhere runs a kernel of its own first. No case that can be judged calls the host or allocates."""


def loadable(ir: str) -> str:
    """It takes any LLVM's syntax, and leaves every line at its number."""
    for end in reversed([_end_of_head(ir, each.end()) for each in _KERNEL.finditer(ir) if each[1]]):
        if end:
            ir = ir[:end] + _NO_SERVICES + ir[end:]
    return _with_version(ir)


def _end_of_head(ir: str, start: int) -> int:
    """Where the attributes of the function that is being defined go, or 0 if its text is broken."""
    depth, is_named = 0, False
    for token in _BRACKET.finditer(ir, start):
        is_named |= token[0] == "@"
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if is_named and token[0] == ")" and not depth:
            rest = _BEFORE_ATTRIBUTES.match(ir, token.end())
            assert rest
            return rest.end()
    return 0


def _with_version(ir: str) -> str:
    if _VERSION_FLAG.search(ir):
        return _VERSION_FLAG.sub(lambda flag: f"{flag[1]}{min(int(flag[2]), _VERSION)}", ir)
    node = f"!{max(map(int, _NODE.findall(ir)), default=-1) + 1}"
    ir, listed = _FLAGS.subn(lambda flags: f"{flags[1]}{node}{flags[2] or ', '}", ir, count=1)
    flags = "" if listed else f"!llvm.module.flags = !{{{node}}}\n"
    return f'{ir}\n{flags}{node} = !{{i32 1, !"amdhsa_code_object_version", i32 {_VERSION}}}\n'
