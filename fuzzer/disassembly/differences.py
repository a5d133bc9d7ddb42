"""Where the disassembly of a code object may mean something else than the text that was printed for it."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from fuzzer.devices.emulator.listing import END_OF_CODE, Listing, parse
from fuzzer.disassembly.kernels import ROUNDED_FIELDS

_WORD = re.compile(r"\.L[\w.$]+|(?<![\w.])-?(?:0x[0-9a-f]+|[1-9][0-9]*)(?![\w.])")
_LOW_HALF = re.compile(r"(?<=[0-9])\.l\b")
_SELECTED_HIGH_HALF = re.compile(r"^(v_cvt_pk_[bf][fp]8_f32 v[0-9]+)(,.*) op_sel:\[0,0,1\]")
_PADDING = "s_nop 0"
_OF_A_LAUNCH = ("kernarg_segment_size", "max_flat_workgroup_size", "private_segment_fixed_size")


class Difference(NamedTuple):
    printed: str
    encoded: str
    line: int = 0
    """Of the disassembly, if this is one instruction for which the printed one could stand in."""

    def __str__(self) -> str:
        if self == _DATA:
            return "its data may differ"
        printed, encoded = (f"`{each}`" if each else "nothing" for each in (self.printed, self.encoded))
        return f"{printed} is encoded as {encoded}"


_DATA = Difference("data", "data")


def differences(text: str, disassembly: str) -> list[Difference]:
    """Two spellings of one meaning may be among them. If there are none, the two run alike."""
    printed, encoded = parse(text), parse(disassembly)
    found = list(_in_tables(printed, encoded))
    for name in dict.fromkeys((*encoded.labels, *printed.descriptors)):
        if not name.startswith(".L"):
            found += _in_function(name, printed, encoded)
    if encoded.constants.data or encoded.variables.data:  # which the two lay out in their own ways
        found.append(_DATA)
    return found


def _body(name: str, listing: Listing) -> range:
    start = listing.labels.get(name)
    return range(0) if start is None else range(start, listing.code.index(END_OF_CODE, start))


def _paired(name: str, printed: Listing, encoded: Listing) -> Iterator[tuple[int | None, int | None]]:
    """The function's instructions side by side, without the padding that aligns a loop."""
    ours = iter(_body(name, printed))
    a = next(ours, None)
    for b in _body(name, encoded):
        if encoded.code[b] != _PADDING or (a is not None and printed.code[a] == _PADDING):
            yield a, b
            a = next(ours, None)
    if a is not None:
        yield a, None


def _plain(instruction: str, place: Callable[[str], int | None]) -> str:
    """With each number in decimal, each label as its place in the text, and a mark on a high half alone."""

    def plain(word: re.Match[str]) -> str:
        if word[0][0] != ".":
            return str(int(word[0], 0))
        return word[0] if (pc := place(word[0])) is None else f"<{pc}>"

    marked = _SELECTED_HIGH_HALF.sub(r"\1.h\2", _LOW_HALF.sub("", instruction))
    return " ".join(_WORD.sub(plain, marked).split())


def _in_function(name: str, printed: Listing, encoded: Listing) -> Iterator[Difference]:
    pairs = list(_paired(name, printed, encoded))
    in_text, is_aligned = {b: a for a, b in pairs}, not pairs or None not in pairs[-1]

    def place(label: str) -> int | None:
        return in_text.get(encoded.labels.get(label, -1))

    for a, b in pairs:
        if a is None or b is None:
            yield Difference("" if a is None else printed.code[a], "" if b is None else encoded.code[b])
            return
        first, second = printed.code[a], encoded.code[b]
        if (first != second or ".L" in first) and _plain(first, printed.labels.get) != _plain(second, place):
            is_alone = is_aligned and not re.search(r"@|\.L", first + second)
            yield Difference(first, second, encoded.lines[b] if is_alone else 0)


def _in_tables(printed: Listing, encoded: Listing) -> Iterator[Difference]:
    """A field that the text leaves out, or gives as an expression, is the assembler's to work out."""
    for name, fields in encoded.descriptors.items():
        for field, value in fields.items():
            said = printed.descriptors.get(name, {}).get(field, "")
            if said.isdecimal() and said != value and field not in ROUNDED_FIELDS:
                yield Difference(f".amdhsa_{field} {said}", f".amdhsa_{field} {value}")
        for a, b in zip_longest(_launch(name, printed), _launch(name, encoded), fillvalue=""):
            if a != b:
                yield Difference(a, b)


def _launch(kernel: str, listing: Listing) -> Iterator[str]:
    if metadata := listing.metadata.get(kernel):
        yield from (f".{key}: {metadata.fields.get(key)}" for key in _OF_A_LAUNCH)
        for argument in metadata.arguments:
            yield ", ".join(f".{key}: {argument.get(key)}" for key in ("value_kind", "offset", "size"))
