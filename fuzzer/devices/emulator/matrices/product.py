"""What every matrix instruction computes, given where its matrices lie.

The layouts are documented, but not how float sums are rounded. They are worked out in double precision, so
that a kernel's other results can still be judged.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from fuzzer.devices.emulator import elements, syntax
from fuzzer.devices.emulator.elements import Element, Integer, Number
from fuzzer.devices.emulator.inaccuracy import pushed_sum
from fuzzer.devices.emulator.instruction import Flow, MachineInstr
from fuzzer.devices.emulator.ops.row import KINDS, Value
from fuzzer.devices.emulator.places import DwordPair, Place, StateByte, Vgpr, select
from fuzzer.devices.emulator.rules import some
from fuzzer.devices.emulator.waves import Waves
from fuzzer.floats import F32, Format, Rounding
from fuzzer.floats.formats import Doubles
from fuzzer.floats.rounding import round_real

I32 = Integer(32, True)
_WAVES_AT_ONCE = 64
"""More fall out of the processor's cache."""
Layout = tuple[Value, Value]
"""The lane, and the position within that lane's registers, of each block, row and column. The rows of B are
the columns of the product, so that the last axis of both factors is the one that is summed over."""


@dataclass(frozen=True, eq=False)
class Matrix:
    """An operand."""

    dwords: Sequence[Place]
    number: Number
    layout: Layout
    modify: Callable[[Doubles], Doubles] | None = None
    scales: "Matrix | None" = None
    """Of the same shape."""

    @classmethod
    def at(cls, text: str, number: Number, layout: Layout) -> "Matrix":
        """In as many vector registers as the layout fills."""
        count = -(-(int(layout[1].max()) + 1) * number.width // 32)
        lanes, positions = np.broadcast_arrays(*layout)
        return cls(syntax.exactly(text, count, Vgpr), number, (lanes, positions))

    @cached_property
    def _index(self) -> Value:
        lanes, positions = self.layout
        index: Value = lanes * (32 * len(self.dwords) // self.number.width) + positions
        return index

    def read(self, w: Waves, waves: Value) -> Doubles:
        """For each of those waves, as doubles, which also hold any sum of integers exactly."""
        data = np.empty((len(waves), w.size, len(self.dwords)), np.uint32)
        for n, place in enumerate(self.dwords):
            value = place.read(w)
            data[..., n] = value if len(value) == 1 else value[waves]
        raw = elements.fields(data, self.number.width).reshape(len(waves), -1).take(self._index, axis=1)
        if self.number is F32:
            values = raw.view(np.float32).astype(np.float64)
        else:
            values = self.number.to_double(raw.astype(np.uint64))
        if self.scales:
            values = values * self.scales.read(w, waves)
        return self.modify(values) if self.modify else values

    def element(self, at: tuple[int, ...]) -> tuple[Place, int]:
        """Where a number is, and in which lane."""
        lane, position = (int(each[at]) for each in self.layout)
        return Element(self.dwords, position * self.number.width, self.number.width), lane


def addend(text: str, result: Matrix) -> Matrix:
    """C, which lies as D does, or is one constant throughout."""
    number = result.number
    if syntax.registers(text):
        return Matrix(syntax.exactly(text, len(result.dwords), Vgpr), number, result.layout)
    constant = syntax.place(
        text, KINDS[number.name if isinstance(number, Format) else "i32"], number.width == 64
    )
    dwords = [select(constant, shift, 32) for shift in range(0, constant.width, 32)]
    return Matrix(dwords, number, (result.layout[0], result.layout[1] * 0))


def _product(a: Doubles, b: Doubles, c: Doubles, number: Number, error: int) -> Doubles:
    total: Doubles = a @ b.swapaxes(-1, -2) + c
    if not error or not isinstance(number, Format):
        return total
    terms = np.concatenate([a[..., None, :] * b[..., None, :, :], c[..., None]], axis=-1)
    return pushed_sum(number, total, terms, error)


def _rounded(total: Doubles, number: Number, saturates: bool) -> Value:
    if isinstance(number, Format):
        if number is F32 and not saturates:
            bits: Value = total.astype(np.float32).view(np.uint32)
        else:
            bits = round_real(number, total, Rounding(saturate=saturates))
        nans = np.isnan(total)
        return np.where(nans, np.uint64(number.sign | number.qnan), bits) if some(nans) else bits
    if saturates:
        total = np.clip(total, -(1 << 31), (1 << 31) - 1)
    return total.astype(np.int64).view(np.uint64) & 0xFFFFFFFF


class _Traced(Place):
    """The number of A, B or C that a trace follows from a lane's result."""

    __slots__ = ("find", "matrix")

    def __init__(self, matrix: Matrix, find: Callable[[Waves, int, int], tuple[int, ...]]) -> None:
        super().__init__(matrix.dwords[0].text, matrix.number.width)
        self.matrix, self.find = matrix, find

    def seen_by(self, w: Waves, wave: int, lane: int) -> tuple[Place, int]:
        return self.matrix.element(self.find(w, wave, lane))

    def cells(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        place, holder = self.seen_by(w, wave, lane)
        return place.cells(w, wave, holder)


def _followed(d: Matrix, a: Matrix, b: Matrix, c: Matrix, position: int) -> list[Place]:
    """The addend, and the factors and scales of the greatest product, or of the first that is a NaN.
    Following every product would take in most of a kernel's lanes at each instruction."""

    def own(w: Waves, wave: int, lane: int) -> tuple[int, ...]:
        return tuple(np.argwhere((d.layout[0] == lane) & (d.layout[1] == position))[0])

    @np.errstate(all="ignore")
    def factor(axis: int, w: Waves, wave: int, lane: int) -> tuple[int, ...]:
        block, *lines = own(w, wave, lane)
        x, y = (each.read(w, np.array([wave]))[0, block, n] for each, n in zip((a, b), lines, strict=True))
        return block, lines[axis], int(np.abs(x * y).argmax())

    factors = [(a, 0), (b, 1), (a.scales, 0), (b.scales, 1)]
    return [*(_Traced(each, partial(factor, axis)) for each, axis in factors if each), _Traced(c, own)]


def instruction(
    d: Matrix, a: Matrix, b: Matrix, c: Matrix, saturates: Callable[[Waves], bool], traced: bool
) -> MachineInstr:
    lanes, positions = d.layout
    width, used = d.number.width, np.unique(positions).tolist()
    results: Sequence[Place]
    if width == 64:
        results = [
            DwordPair(low.text, low, high) for low, high in zip(d.dwords[::2], d.dwords[1::2], strict=True)
        ]
    else:
        results = [select(d.dwords[n * width // 32], n * width % 32, width) for n in used]
    order = np.lexsort((lanes.ravel(), positions.ravel())).reshape(len(results), -1)

    def doubt(w: Waves) -> None:
        w.doubt("matrix-rounding", lambda: np.full((1, 1), isinstance(d.number, Format)))

    def execute(w: Waves) -> None:
        w.need_all_lanes()
        doubt(w)
        active = np.arange(len(w.run)) if w.active is None else np.flatnonzero(w.active)
        # Every lane takes part, whatever EXEC says.
        values = [np.empty((len(w.run), w.size), np.uint64) for _ in results]
        for place, value in zip(results, values, strict=True) if w.active is not None else ():
            value[:] = place.read(w)
        for first in range(0, len(active), _WAVES_AT_ONCE):
            waves = active[first : first + _WAVES_AT_ONCE]
            total = _product(a.read(w, waves), b.read(w, waves), c.read(w, waves), d.number, w.error)
            bits = _rounded(total, d.number, saturates(w)).reshape(len(waves), -1).take(order, axis=1)
            for n, value in enumerate(values):
                value[waves] = bits[:, n]
        enabled, w.lanes = w.lanes, None
        for place, value in zip(results, values, strict=True):
            place.write(w, value)
        w.lanes = enabled

    if not traced:
        return MachineInstr(execute)
    flows = [Flow(_followed(d, a, b, c, n), [place], doubt) for n, place in zip(used, results, strict=True)]
    return MachineInstr(execute, flows)
