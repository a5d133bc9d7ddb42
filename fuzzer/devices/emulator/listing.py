"""An assembly file, split into code, constant data, kernel descriptors and metadata."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from fuzzer.errors import Unsupported

END_OF_CODE = "<end of function>"
"""Stands where the next bytes would be padding or another function."""

# Directives that put no bytes anywhere.
_INERT = re.compile(
    r"\.(globl|protected|hidden|weak|local|comm|type|size|set|loc|file|ident|addrsig\w*|cfi_\w+"
    r"|amdgcn_target|amdhsa_code_object_version|amdgpu_lds)$"
)
_DATA_SIZES = {".byte": 1, ".short": 2, ".long": 4, ".quad": 8}
_LARGEST_DATA = 1 << 26
_BEFORE_COMMENT = re.compile(r'(?:[^;"]+|"(?:[^"\\]|\\.)*")*')

Fields = dict[str, str]


@dataclass
class Metadata:
    fields: Fields = field(default_factory=dict)
    arguments: list[Fields] = field(default_factory=list)


@dataclass
class Listing:
    code: list[str] = field(default_factory=list)
    """Instructions without comments. An index into this list serves as the program counter."""
    lines: list[int] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    padded: list[int] = field(default_factory=list)
    """Where the code was padded to a 256-byte boundary."""
    data: bytearray = field(default_factory=bytearray)
    data_labels: dict[str, int] = field(default_factory=dict)
    descriptors: dict[str, Fields] = field(default_factory=dict)
    metadata: dict[str, Metadata] = field(default_factory=dict)


@lru_cache(maxsize=4)
def parse(assembly: str) -> Listing:
    """The result is shared, so nobody changes it."""
    listing = Listing()
    section = ".text"
    lines = enumerate(assembly.split("\n"), 1)
    for number, line in lines:
        text = _statement(line)
        if not text:
            continue
        if text[-1] == ":":
            _label(listing, section, text[:-1].strip('"'), number)
        elif text[0] != ".":
            if section == ".text":
                listing.code.append(text)
                listing.lines.append(number)
        else:
            name, rest = (*text.split(None, 1), "")[:2]
            if name in (".text", ".data", ".bss", ".section"):
                section = "." + (rest or name).strip('".').partition(",")[0].partition(".")[0]
            elif name == ".amdhsa_kernel":
                listing.descriptors[rest.strip('"')] = _descriptor(lines)
            elif name == ".amdgpu_metadata":
                listing.metadata = _metadata(lines)
            elif section == ".text" and not _INERT.match(name):
                _code_directive(listing, name, rest, number)
            elif section == ".rodata" and not _INERT.match(name):
                listing.data += _data(name, rest, len(listing.data))
    listing.code.append(END_OF_CODE)
    listing.lines.append(assembly.count("\n") + 1)
    return listing


def _statement(line: str) -> str:
    if '"' in line and (match := _BEFORE_COMMENT.match(line)):
        return match[0].strip()
    return line.partition(";")[0].strip()


def _label(listing: Listing, section: str, name: str, number: int) -> None:
    if section == ".rodata":
        listing.data_labels[name] = len(listing.data)
    elif section == ".text":
        listing.labels[name] = len(listing.code)
        if name.startswith(".Lfunc_end"):
            listing.code.append(END_OF_CODE)
            listing.lines.append(number)


def _code_directive(listing: Listing, name: str, rest: str, number: int) -> None:
    # 0xbf800000 is s_nop 0, with which LLVM 19 fills out the header of a kernel that preloads arguments.
    if (name, rest) in ((".p2align", "8"), (".fill", "63, 4, 0xbf800000")):
        listing.padded.append(len(listing.code))
    elif not name.startswith(".p2align"):
        # Raw bytes among the instructions matter only if they are reached.
        listing.code.append(name)
        listing.lines.append(number)


def _data(name: str, rest: str, position: int) -> bytes:
    try:
        if name in (".ascii", ".asciz"):
            text = codecs.decode(rest[1:-1].encode("latin-1"), "unicode_escape")
            return text.encode("latin-1") + bytes(name == ".asciz")
        values = [int(word, 0) for word in rest.split(",")]
        if size := _DATA_SIZES.get(name):
            return b"".join((value % (1 << 8 * size)).to_bytes(size, "little") for value in values)
        if name == ".zero" and values[0] <= _LARGEST_DATA:
            return bytes(values[1:2] or [0]) * values[0]
        if name == ".p2align" and values[0] <= 16:
            return bytes(-position % (1 << values[0]))
    except ValueError:
        pass
    raise Unsupported(f"emulator: directive {name} in constant data")


def _descriptor(lines: Iterator[tuple[int, str]]) -> Fields:
    fields = {}
    for _, line in lines:
        name, _, value = _statement(line).replace("\t", " ").partition(" ")
        if name == ".end_amdhsa_kernel":
            break
        if name:
            fields[name.removeprefix(".amdhsa_")] = value.strip()
    return fields


def _metadata(lines: Iterator[tuple[int, str]]) -> dict[str, Metadata]:
    """Reads the one layout in which LLVM prints this YAML, where the column of a key says whose it is."""
    kernels: list[Metadata] = []
    for _, line in lines:
        if line.strip() == ".end_amdgpu_metadata":
            break
        indent, _, entry = line.partition(".")
        key, _, value = entry.partition(":")
        if indent == "  - ":
            kernels.append(Metadata())
        elif indent == "      - " and kernels:
            kernels[-1].arguments.append({})
        if len(indent) == 4 and kernels:
            kernels[-1].fields[key] = value.strip()
        elif len(indent) == 8 and kernels and kernels[-1].arguments:
            kernels[-1].arguments[-1][key] = value.strip()
    return {kernel.fields.get("symbol", "").strip("'\"").removesuffix(".kd"): kernel for kernel in kernels}
