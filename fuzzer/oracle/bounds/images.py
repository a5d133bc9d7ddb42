"""Enclosures in memory: images of it that hold each part's low end, its high end, its type and its tag."""

from collections.abc import Iterator

import numpy as np

from fuzzer.floats import Bits, Mask, as_bits
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, I8, Type, integer
from fuzzer.launch import Bytes
from fuzzer.oracle.bounds.enclosure import Enclosure, chosen
from fuzzer.oracle.bounds.interval import Interval, anything, point
from fuzzer.oracle.lanes import Index, words_at

_TYPES = (HALF, BFLOAT, FLOAT, DOUBLE, *(integer(8 * size) for size in (1, 2, 4, 8)))
_CODES = [(type, byte) for type in _TYPES for byte in range(type.size)]
"""A byte's code, less one, is its place here: which byte of what type it is. Zero is an exact byte."""
_CODE, _MAY_BE_NAN, _WILD = 0x3F, 0x40, 0x80
_TAG_BYTES = 4


def _in_each_byte(byte: int, size: int) -> np.uint64:
    return np.uint64(int.from_bytes(bytes([byte]) * size))


def _codes(type: Type) -> bytes:
    first = _CODES.index((type, 0)) + 1
    return bytes(range(first, first + type.size))


def _in_whole_words(value: Enclosure) -> Iterator[Interval]:
    """Its parts, with those that are no type of memory joined to their neighbours."""
    start = end = 0
    for part in value.parts:
        end += part.type.width
        if start + part.type.width == end and part.type in _TYPES:
            yield part
            start = end
        elif integer(end - start) in _TYPES:
            yield value.view(integer(end - start), start)
            start = end
    for low in range(start, end, 8):
        yield value.view(I8, low) if low + 8 <= end else anything(I8, len(value.wild))


class Images:
    def __init__(self, data: Bytes, undefined: Mask | None) -> None:
        self._lows, self._highs = data.copy(), data.copy()
        self._marks = np.zeros_like(data) if undefined is None else undefined * np.uint8(_WILD)
        self._tags = np.zeros_like(data)
        self._generous = False

    def write(self, places: Index, value: Enclosure) -> None:
        """`value` has a lane for each place."""
        self._generous |= value.generous
        for part in _in_whole_words(value):
            size = part.type.size
            marks = np.uint64(int.from_bytes(_codes(part.type), "little")) * ~part.is_point
            marks |= part.nan * _in_each_byte(_MAY_BE_NAN, size) | value.wild * _in_each_byte(_WILD, size)
            tags = (
                value.tags if value.tags is not None and len(value.parts) == 1 and size >= _TAG_BYTES else 0
            )
            for image, words in zip(self._images, (part.low, part.high, marks, tags), strict=True):
                words_at(image, size)[places] = words
            places = places + size

    @property
    def _images(self) -> tuple[Bytes, ...]:
        return self._lows, self._highs, self._marks, self._tags

    def is_exact(self, size: int, places: Index) -> bool:
        return not words_at(self._marks, size)[places].any()

    def read(self, size: int, places: Index) -> Enclosure:
        low, high, marks, tags = (words_at(each, size)[places].astype(np.uint64) for each in self._images)
        codes, found = marks & _in_each_byte(_CODE, size), None
        for code in np.unique(codes).tolist():
            parts = tuple(_parts(code.to_bytes(size, "little"), low, high, marks))
            is_tagged = len(parts) == 1 and code and size >= _TAG_BYTES
            wild = marks & _in_each_byte(_WILD, size) > 0
            each = Enclosure(parts, wild, self._generous, tags.astype(np.uint32) if is_tagged else None)
            found = chosen(codes == code, codes != code, each, found) if found else each
        assert found
        return found


def _parts(codes: bytes, low: Bits, high: Bits, marks: Bits) -> Iterator[Interval]:
    """A byte of a value of which the rest is not there may be anything."""
    at, lanes = 0, len(low)
    while at < len(codes):
        rest = codes[at:]
        if exact := len(rest) - len(rest.lstrip(b"\0")):
            type = integer(8 * exact)
            yield point(type, as_bits(low >> 8 * at & type.ones))
        elif rest.startswith(_codes(type := _CODES[rest[0] - 1][0])):
            least, greatest = (as_bits(each >> 8 * at & type.ones) for each in (low, high))
            yield Interval(type, least, greatest, marks >> 8 * at & _MAY_BE_NAN > 0)
        else:
            yield anything(type := I8, lanes)
        at += type.width // 8
