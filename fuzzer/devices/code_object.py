"""AMD's code objects, as AMDGPUUsage describes them under "ELF Code Object"."""

import struct
from typing import NamedTuple

from fuzzer.errors import Unsupported

# From code object V4, e_flags has two bits for each feature.
_FEATURE_SHIFTS = {"xnack": 8, "sramecc": 10}
_SETTINGS = {2: "-", 3: "+"}
_EXECUTABLE = 4
_SECTION = struct.Struct("<8xQ8xQQ24x")


class Header(NamedTuple):
    version: int
    """Of the code object's format."""
    flags: int
    sections: range
    """Where the header of each begins."""

    @property
    def pinned_features(self) -> list[str]:
        """Such as `xnack-`. A feature left at `any`, as LLVM leaves both unless told, loads on every GPU."""
        settings = {name: self.flags >> at & 3 for name, at in _FEATURE_SHIFTS.items() if self.version >= 4}
        return [name + _SETTINGS[setting] for name, setting in settings.items() if setting in _SETTINGS]


def read_header(image: bytes) -> Header:
    if not image.startswith(b"\x7fELF") or len(image) < 64:
        raise Unsupported("the code object is not an ELF file")
    abi_version, first, flags, count = struct.unpack_from("<8xB31xQI8xH", image)
    sections = range(first, first + count * _SECTION.size, _SECTION.size)
    # The runtime is given no length, and would read past a file that was cut short.
    if len(image) < sections.stop:
        raise Unsupported("the code object is truncated")
    return Header(abi_version + 2, flags, sections)


def hollowed(image: bytes, is_rdna: bool) -> bytes:
    """With `s_endpgm` for every instruction. Its kernels do nothing, but ask as much of the runtime."""
    end, result = struct.pack("<I", 0xBFB00000 if is_rdna else 0xBF810000), bytearray(image)
    for section in read_header(image).sections:
        flags, start, size = _SECTION.unpack_from(image, section)
        if flags & _EXECUTABLE:
            words = len(image[start : start + size]) // len(end)
            result[start : start + words * len(end)] = end * words
    return bytes(result)
