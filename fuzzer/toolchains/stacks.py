"""The functions that a compiler was in when it crashed, from the addresses that its worker printed."""

import ctypes
import re
from functools import cache

from fuzzer.toolchains.symbols import symbols_of

_FRAME = re.compile(r"^(/.+\.so[.\d]*)\((\w*)\+0x([0-9a-f]+)\) ?\[0x[0-9a-f]+\]$", re.MULTILINE)
"""As glibc's `backtrace_symbols_fd` prints it. Only an exported function has its name there."""
_BRACKETED = re.compile(r"<[^<>]*>|\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]")


def functions_in(log: str) -> list[str]:
    """LLVM's, the innermost first, each as its class and its name. A stripped library gives few or none."""
    found = (name or symbols_of(path).at(int(offset, 16)) for path, name, offset in _FRAME.findall(log))
    return [_plain(each) for each in found if each.startswith("_Z")]


@cache
def _plain(mangled: str) -> str:
    """Without namespaces, template arguments, parameters and the suffix of a part that was split off."""
    demangle = ctypes.CDLL("libstdc++.so.6")["__cxa_demangle"]
    demangle.restype = ctypes.c_char_p
    name: str = (demangle(mangled.partition(".")[0].encode(), None, None, None) or b"?").decode()
    name = re.sub(r"operator\W+?(?=\()", "operator", name)
    while _BRACKETED.search(name):
        name = _BRACKETED.sub("", name)
    return re.sub(r"^(llvm|)::(::)?|::::operator$", "", name.replace(" const", "").split()[-1])
