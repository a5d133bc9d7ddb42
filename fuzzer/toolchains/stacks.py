"""The functions that a compiler was in when it crashed, from the addresses that its worker printed."""

import ctypes
import mmap
import re
import struct
from functools import cache
from pathlib import Path

import numpy as np

_FRAME = re.compile(r"^(/.+\.so[.\d]*)\((\w*)\+0x([0-9a-f]+)\) ?\[0x[0-9a-f]+\]$", re.MULTILINE)
"""As glibc's `backtrace_symbols_fd` prints it. Only an exported function has its name there."""
_SECTION = np.dtype({"names": ["type", "offset", "size", "link"], "formats": ["<u4", "<u8", "<u8", "<u4"],
                     "offsets": [4, 24, 32, 40], "itemsize": 64})  # fmt: skip
_SYMBOL = np.dtype([("name", "<u4"), ("kind", "<u4"), ("address", "<u8"), ("size", "<u8")])
_SYMTAB = 2
_BRACKETED = re.compile(r"<[^<>]*>|\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]")


def functions_in(log: str) -> list[str]:
    """LLVM's, the innermost first, each as its class and its name. A stripped library gives few or none."""
    found = (name or _symbols(path).at(int(offset, 16)) for path, name, offset in _FRAME.findall(log))
    return [_plain(each) for each in found if each.startswith("_Z")]


class _Symbols:
    """Of a 64-bit shared library."""

    def __init__(self, path: str) -> None:
        with Path(path).open("rb") as file:
            self._image = image = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        start, count = struct.unpack_from("<Q12xH", image, 0x28)
        sections = np.frombuffer(image, _SECTION, count, start)
        self._table, self._names = np.zeros(0, _SYMBOL), 0
        for each in sections[sections["type"] == _SYMTAB]:
            self._table = np.frombuffer(image, _SYMBOL, each["size"] // _SYMBOL.itemsize, each["offset"])
            self._names = int(sections[each["link"]]["offset"])

    def at(self, address: int) -> str:
        """The function that returns there. After a call that never returns, that is just past its end."""
        starts = self._table["address"]
        for each in self._table[(starts < address) & (address <= starts + self._table["size"])]:
            start = self._names + int(each["name"])
            return self._image[start : self._image.find(b"\0", start)].decode()
        return ""


_symbols = cache(_Symbols)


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
