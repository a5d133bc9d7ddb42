"""Matrix instructions and float dot products: sums whose order and roundings are the hardware's to choose."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fuzzer.floats import F16, Bits, Format, Mask, SmallFormat, as_bits
from fuzzer.floats.formats import Doubles
from fuzzer.ir import integers
from fuzzer.ir.model import Instruction, known_bits
from fuzzer.ir.types import FLOATS, Type, integer
from fuzzer.oracle.bounds.enclosure import Enclosure
from fuzzer.oracle.bounds.interval import Interval, or_flushed
from fuzzer.oracle.bounds.sums import Addends, added, addends, in_any_order, multiplied, reference_of
from fuzzer.oracle.graph import Node, enclosed, enclosure_of
from fuzzer.oracle.grid import Grid
from fuzzer.oracle.lanes import UNSPECIFIED, Lanes, filled
from fuzzer.oracle.matrix_layouts import Element, Layout, Operand, layout_of
from fuzzer.oracle.modes import Modes
from fuzzer.oracle.values import Nodes

_TYPES = {type.format: type for type in FLOATS.values()}
_DOT = re.compile(
    r"llvm\.amdgcn\.(?:fdot2c?(?:\.(?:f32|b?f16)\.(?P<pair>b?f16))?|dot4\.f32\.(?P<a>..8)\.(?P<b>..8))"
)
_PAIRS = {None: F16, "f16": F16, "bf16": FLOATS["bfloat"].format}


class _Elements(NamedTuple):
    """An operand's elements. Each array has a row for each position and a column for each lane."""

    low: np.ndarray
    high: np.ndarray
    nan: Mask
    wild: Mask


def _elements(nodes: Nodes, element: Element, flushes: bool = False, kept_bits: int = 0) -> _Elements:
    """Floats as doubles, and integers as bits."""
    type = _TYPES[element] if isinstance(element, Format) else integer(getattr(element, "width", element))
    whole, rows = list(map(enclosure_of, nodes)), list[tuple[np.ndarray, ...]]()
    for start in range(0, len(nodes) * nodes[0].type.width, type.width):
        value = whole[start // nodes[0].type.width]
        part = value.view(type, start % nodes[0].type.width)
        if isinstance(element, int):
            rows.append((part.low, part.high, part.nan, ~value.is_point | value.generous))
        elif isinstance(element, SmallFormat):
            ends = element.to_double(part.low), element.to_double(part.high)
            unclear = (part.span > 1) | (part.span > 0) & np.isnan(ends).any(axis=0)
            rows.append((np.minimum(*ends), np.maximum(*ends), part.nan, value.wild | unclear))
        else:
            part = or_flushed(part) if flushes else part
            rows.append((*_shortened(*part.ends, kept_bits), part.nan, value.wild))
    return _Elements(*map(np.array, zip(*rows, strict=True)))


@np.errstate(invalid="ignore")
def _shortened(low: Doubles, high: Doubles, kept_bits: int) -> tuple[Doubles, Doubles]:
    """Whether the unit truncates what it does not read, or rounds it."""
    if not kept_bits:
        return low, high
    (x, x_power), (y, y_power), scale = np.frexp(low), np.frexp(high), 2.0 ** (kept_bits + 1)
    return np.ldexp(np.floor(x * scale) / scale, x_power), np.ldexp(np.ceil(y * scale) / scale, y_power)


class Matrices:
    def __init__(self, grid: Grid, modes: Modes) -> None:
        self._grid, self._modes = grid, modes

    def compute(self, call: Instruction, operands: Sequence[Nodes], active: Mask) -> Nodes | None:
        """None for any other intrinsic."""
        if layout := layout_of(call, self._modes.target):
            return self._product(call, layout, [operands[at] for at in layout.operands], active)
        if match := _DOT.fullmatch(call.callee):
            return self._dot(call, match, operands)
        return None

    def _dot(self, call: Instruction, name: re.Match[str], operands: Sequence[Nodes]) -> Nodes | None:
        small, types = self._modes.target.small_formats, [each.type for each in call.operands]
        elements = [small.get(name[side]) if name[side] else _PAIRS[name["pair"]] for side in "ab"]
        fits = len(types) >= 3 and call.type.kind == "float" and types[2] == call.type
        clamps = any(known_bits(each) != 0 for each in call.operands[3:])
        if not fits or clamps or {each.width for each in types[:2]} != {32} or not all(elements):
            return None
        a, b, c = (
            _elements(nodes, element, flushes=True)
            for nodes, element in zip(operands, (*elements, call.type.format), strict=False)
            if element
        )
        factors = (
            _as_aligned(addends(*each[:3]), element) for each, element in zip((a, b), elements, strict=True)
        )
        rows, columns = (Addends._make(x.T[:, None] for x in each) for each in factors)
        products = multiplied(rows, Addends._make(x.swapaxes(1, 2) for x in columns))
        total = added(
            Addends._make(x.ravel() for x in products), Addends._make(x[0] for x in addends(*c[:3]))
        )
        total = self._as_summed(total, np.logical_or.reduce(np.signbit([*a.low, *b.low, *c.low])))
        wild = np.logical_or.reduce([*a.wild, *b.wild, *c.wild])
        value = Enclosure((in_any_order(call.type, total, len(a.low) + 1, flushes=True),), wild)
        return [_vague(call.type, reference_of(call.type, total), value, operands[:3])]

    def _as_summed(self, total: Addends, has_negative: Mask | bool = True) -> Addends:
        """gfx11 complements a term where it should negate it, and so misses even a sum that fits."""
        is_exact = "gfx11" not in self._modes.target.instruction_groups
        return total if is_exact else total._replace(grain=np.where(has_negative, 0.0, total.grain))

    def _flushes(self, element: Element) -> bool:
        """gfx90a flushes 16-bit operands in every mode. Bfloat and float lose next to nothing by it."""
        is_gfx90a = "gfx90a" in self._modes.target.instruction_groups
        return element is not F16 or is_gfx90a or F16 in self._modes.flushed_operands

    def _product(self, call: Instruction, layout: Layout, operands: Sequence[Nodes], active: Mask) -> Nodes:
        grid, waves = self._grid, self._grid.waves
        is_whole = (waves.over(np.add, active.astype(np.intp)) == grid.wave_size)[waves.starts]
        starts = waves.starts[is_whole].reshape(-1, 1, 1, 1)

        def gathered(rows: np.ndarray, where: Operand) -> np.ndarray:
            found: np.ndarray = rows[where.position, starts + where.lane]
            return found

        sides = (layout.a, layout.b, layout.c)
        given = [
            _elements(nodes, each.element, self._flushes(each.element), each.kept_bits)
            for nodes, each in zip(operands, sides, strict=True)
        ]
        a, b, c = (gathered(each.wild, side) for each, side in zip(given, sides, strict=True))
        for wild, each, side, copies in zip((a, b), given, sides, layout.copies, strict=False):
            for copy in copies:
                wild |= gathered(each.wild, copy)
                for end in (each.low.view(np.uint64), each.high.view(np.uint64)):
                    wild |= gathered(end, side) != gathered(end, copy)
        wild = a.any(axis=-1, keepdims=True) | b.any(axis=-2, keepdims=True) | c

        def spread(values: np.ndarray, elsewhere: object) -> np.ndarray:
            rows = np.full((len(given[2].low), grid.count), elsewhere, values.dtype)
            rows[layout.c.position, starts + layout.c.lane] = values.reshape(wild.shape)
            return rows

        if isinstance(layout.c.element, int):
            numbers = [
                _numbers(gathered(each.low, side), side) for each, side in zip(given, sides, strict=True)
            ]
            bits, ones = spread(_integer_product(layout, *numbers), 0), call.type.scalar.ones
            lanes = (
                Lanes(row).blurred(unclear, ones)
                for row, unclear in zip(bits, spread(wild, True), strict=True)
            )
            return [Node(call.type.scalar, each) for each in lanes]
        assert isinstance(layout.c.element, Format)
        type = _TYPES[layout.c.element]
        x, y, z = (
            Addends._make(gathered(field, side) for field in addends(*each[:3]))
            for each, side in zip(given, sides, strict=True)
        )
        total = Addends._make(
            np.broadcast_to(field, wild.shape).ravel() for field in added(multiplied(x, y), z)
        )
        result = in_any_order(
            type, self._as_summed(total), layout.a.lane.shape[-1] + 1, self._flushes(type.format)
        )
        rows = (spread(each, 0) for each in (reference_of(type, total), *result[1:]))
        return [
            _vague(call.type.scalar, bits, Enclosure((Interval(type, low, high, nan),), unclear), operands)
            for bits, low, high, nan, unclear in zip(*rows, spread(wild, True), strict=True)
        ]


def _as_aligned(factors: Addends, element: Element | None) -> Addends:
    """The unit aligns a product by its factors' exponent fields, so a denormal costs as much as a normal."""
    least = 2.0 ** (1 - element.bias) if isinstance(element, SmallFormat | Format) else 0.0
    return factors._replace(size=np.where(factors.size > 0, np.maximum(factors.size, least), factors.size))


def _numbers(bits: Bits, operand: Operand) -> np.ndarray:
    return integers.signed(operand.width, bits) if operand.signed else bits.view(np.int64)


def _integer_product(layout: Layout, a: np.ndarray, b: np.ndarray, c: np.ndarray) -> Bits:
    total, half = a @ b + c, 1 << layout.c.width - 1
    return as_bits((np.clip(total, -half, half - 1) if layout.saturates else total) & 2 * half - 1)


def _vague(type: Type, reference: Bits, value: Enclosure, operands: Sequence[Nodes]) -> Node:
    """It is unspecified in a lane whose own operands are."""
    sources, lanes = [node for operand in operands for node in operand], len(reference)
    taint = filled(0, lanes)
    if value.wild.any():
        unspecified = np.any([node.value.tainted(UNSPECIFIED) for node in sources], axis=0)
        taint = (unspecified & value.wild) * np.uint64(UNSPECIFIED)
    generous = any(node.enclosure and node.enclosure.generous for node in sources)
    node = Node(type, Lanes(reference, filled(type.ones, lanes), taint))
    return enclosed(node, Enclosure(value.parts, value.wild, generous))
