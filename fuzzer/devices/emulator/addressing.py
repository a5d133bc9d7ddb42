"""From the operands of a memory instruction to its address space and each lane's address."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from fuzzer.devices.emulator import scratch, spaces, syntax
from fuzzer.devices.emulator.ops import bits
from fuzzer.devices.emulator.ops.row import Value
from fuzzer.devices.emulator.places import Constant, Place, Sgpr, Vgpr
from fuzzer.devices.emulator.spaces import GLOBAL, PRIVATE, Address, Lanes, Space, both
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import WORD, WORD_BITS, Waves
from fuzzer.errors import Unsupported
from fuzzer.floats import Mask
from fuzzer.floats.formats import constant

_CACHE_POLICIES = frozenset({"glc", "slc", "scc", "sc0", "sc1", "nt", "dlc", "th", "scope"})
# In the last dword of a buffer resource. RDNA's also chooses what is checked: the index or the offset.
_DATA_FORMAT, _RDNA_FORMAT = 0xF << 15, 0x3F << 12
_RANGE_CHECK_SHIFT, _CHECKS_INDEX, _CHECKS_OFFSET = 28, (0, 1), (3,)
_DWORD_ALIGNED = constant((1 << 64) - 4)

Located = tuple[Space, Address]


@lru_cache(maxsize=1 << 12)
def _sum(offset: int, *terms: tuple[str, bool, type]) -> Address:
    """An offset plus operands, each given as its text, whether it is a pair, and its file."""
    places = []
    for text, wide, file in terms:
        if text != "off":
            place = syntax.dwords(text, 2 if wide else 1, file)
            if isinstance(place, Constant):
                offset += syntax.integer(text)
            else:
                places.append(place)
    if offset or not places:
        places.append(Constant("offset", 64, offset))
    return places[0].read if len(places) == 1 else partial(_add, places)


def _add(places: Sequence[Place], w: Waves) -> Value:
    total = places[0].read(w)
    for place in places[1:]:
        total = bits.add(total, place.read(w))
    return total


def _word_sum(offset: int, vector: str, base: str = "off") -> Address:
    address = _sum(offset, (base, False, Sgpr), (vector, False, Vgpr))
    return lambda w: address(w) & WORD


def _scalar(statement: Statement, base: str, offset: str) -> Located:
    displacement = statement.number("offset")
    if offset[0].isdigit():
        displacement, offset = displacement + syntax.integer(offset), "off"
    address = _sum(displacement % 4, (base, True, Sgpr), (offset, False, Sgpr))
    return spaces.ScalarSpace(displacement & -4), partial(_dword_aligned, address)


def _short_scalar(size: int, statement: Statement, base: str, offset: str) -> Located:
    address = _sum(statement.number("offset"), (base, True, Sgpr), (offset, False, Sgpr))
    return spaces.ScalarSpace(0), lambda w: address(w) // size * size


def _dword_aligned(address: Address, w: Waves) -> Value:
    start = address(w)
    return start if start.size == 1 and not start.item() % 4 else start & _DWORD_ALIGNED


def _global(statement: Statement, vector: str, base: str) -> Located:
    address = _sum(0, (base, True, Sgpr), (vector, base == "off", Vgpr))
    return Space(statement.number("offset")), address


def _flat(space: Space, statement: Statement, vector: str) -> Located:
    return space, _sum(statement.number("offset"), (vector, True, Vgpr))


def _scratch(statement: Statement, vector: str, base: str) -> Located:
    return PRIVATE, _word_sum(statement.number("offset"), vector, base)


def local(vector: str, offset: int, atomic: bool = False) -> Located:
    return spaces.Local(atomic), _word_sum(offset, vector)


class BufferResource(Space):
    """What the resource of one `buffer_*` instruction describes: scratch, or a range of global memory.

    Outside that range a load gives zero and a store is dropped, dword by dword.
    """

    def __init__(self, statement: Statement, vector: str, resource: str, scalar_offset: str) -> None:
        indexed, offset = statement.flag("idxen"), statement.flag("offen")
        count = [indexed, offset].count(True)
        if (vector == "off") != (count == 0):
            raise statement.refusal(next(iter(statement.modifiers), "offen"))
        registers = syntax.exactly(vector, count, Vgpr) if count else ()
        self._index = registers[0] if indexed else None
        self._offset = _word_sum(statement.number("offset"), registers[-1].text if offset else "off")
        self._low, self._high, self._records, self._flags = syntax.exactly(resource, 4, Sgpr)
        self._extra = syntax.dwords(scalar_offset)

    def _is_scratch(self, w: Waves) -> bool:
        flags = w.uniform(self._flags.read(w))
        swizzles = w.uniform(self._high.read(w)) & scratch.BUFFER_SWIZZLES
        if swizzles and flags & scratch.BUFFER_ADDS_LANE and self._index is None:
            return True
        if swizzles or flags & scratch.BUFFER_ADDS_LANE:
            raise Unsupported("emulator: swizzled buffer resource other than scratch")
        if not flags & (_RDNA_FORMAT if w.target.is_rdna else _DATA_FORMAT):
            raise Unsupported("emulator: buffer resource with no data format")
        check = flags >> _RANGE_CHECK_SHIFT & 3
        if w.target.is_rdna and check not in (_CHECKS_OFFSET if self._index is None else _CHECKS_INDEX):
            raise Unsupported(f"emulator: buffer resource with OOB_SELECT {check}")
        return False

    def address(self, w: Waves) -> Value:
        if self._is_scratch(w):
            # Swizzling interleaves the lanes, so the base and the scalar offset count a whole wave's bytes.
            base = (w.uniform(self._high.read(w)) & 0xFFFF) << 32 | w.uniform(self._low.read(w))
            frame = base + w.uniform(self._extra.read(w)) - scratch.BUFFER_BASE - scratch.WAVE_OFFSET
            private: Value = self._offset(w) + (frame // w.size & 0xFFFFFFFF) & WORD
            return private
        start = (self._high.read(w) & 0xFFFF) << WORD_BITS | self._low.read(w)
        address: Value = start + self._extra.read(w) + self._offset(w)
        if self._index is not None:
            address = address + self._index.read(w) * self._stride(w)
        return address

    def _stride(self, w: Waves) -> int:
        return w.uniform(self._high.read(w)) >> 16 & 0x3FFF

    def _in_range(self, w: Waves, offset: int, size: int) -> Mask:
        records, start = self._records.read(w), self._offset(w) + offset
        inside: Mask
        if self._index is not None:
            if not self._stride(w):
                raise Unsupported("emulator: indexed buffer resource with no stride")
            inside = self._index.read(w) < records
            w.doubt("buffer-range", lambda: inside & (start + size > self._stride(w)))
        else:
            inside = start + size <= records
            w.doubt(
                "buffer-range", lambda: (start < records) & (start + size + self._extra.read(w) > records)
            )
        return inside

    def load(self, w: Waves, address: Value, size: int, count: int, lanes: Lanes) -> list[Value]:
        if self._is_scratch(w):
            return scratch.load(w, address, size, count, lanes)
        values = []
        for offset in range(0, size * count, size):
            inside = self._in_range(w, offset, size)
            values.append(super().load(w, address + offset, size, 1, both(lanes, inside))[0] * inside)
        return values

    def store(self, w: Waves, address: Value, size: int, values: Sequence[Value], lanes: Lanes) -> None:
        if self._is_scratch(w):
            scratch.store(w, address, size, values, lanes)
            return
        for n, value in enumerate(values):
            inside = both(lanes, self._in_range(w, n * size, size))
            super().store(w, address + n * size, size, [value], inside)

    def owner(self, w: Waves, address: Value) -> Value:
        return (PRIVATE if self._is_scratch(w) else GLOBAL).owner(w, address)

    def reaching(self, w: Waves, offset: int, size: int) -> Lanes:
        return w.lanes if self._is_scratch(w) else both(w.lanes, self._in_range(w, offset, size))

    def flat(self, w: Waves, address: Value) -> Value:
        return (PRIVATE if self._is_scratch(w) else GLOBAL).flat(w, address)


def _buffer(statement: Statement, *operands: str) -> Located:
    buffer = BufferResource(statement, *operands)
    return buffer, buffer.address


class MemoryEncoding(NamedTuple):
    """How the memory instructions that share a prefix, such as `global_`, give their addresses."""

    address: Callable[..., Located]
    operands: int
    """How many a load or store has."""
    stored_operand: int = 1
    file: type = Vgpr

    def locate(self, statement: Statement, operands: Sequence[str]) -> Located:
        for policy in _CACHE_POLICIES.intersection(statement.modifiers):
            statement.flag(policy)
        return self.address(statement, *operands)


def encodings(atomic: bool) -> dict[str, MemoryEncoding]:
    return {
        "global": MemoryEncoding(_global, 3),
        "flat": MemoryEncoding(partial(_flat, spaces.Flat(spaces.Local(atomic))), 2),
        "buffer": MemoryEncoding(_buffer, 4, stored_operand=0),
    }


SCALAR = MemoryEncoding(_scalar, 3, file=Sgpr)
SHORT_SCALARS = {size: SCALAR._replace(address=partial(_short_scalar, size)) for size in (1, 2)}
SCRATCH = MemoryEncoding(_scratch, 3)
LOCAL = MemoryEncoding(lambda statement, vector: local(vector, statement.number("offset")), 2)
