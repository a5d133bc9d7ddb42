"""The functions of a 64-bit shared library, with those that it does not export unless it is stripped."""

import mmap
import struct
from functools import cache
from pathlib import Path

import numpy as np

_SECTION = np.dtype({"names": ["type", "offset", "size", "link"], "formats": ["<u4", "<u8", "<u8", "<u4"],
                     "offsets": [4, 24, 32, 40], "itemsize": 64})  # fmt: skip
_SYMBOL = np.dtype([("name", "<u4"), ("kind", "<u4"), ("address", "<u8"), ("size", "<u8")])
_SYMTAB = 2


class Symbols:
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

    def address_of(self, name: str) -> int | None:
        start = self._image.find(b"\0%s\0" % name.encode(), self._names) + 1
        found = self._table["address"][self._table["name"] == start - self._names]
        return int(found[0]) if len(found) else None


symbols_of = cache(Symbols)
