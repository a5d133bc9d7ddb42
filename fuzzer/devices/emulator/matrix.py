"""Dense matrix instructions: `D = A * B + C` for each of some blocks, spread over the lanes of a wave.

The layout is documented, but not how float sums are rounded. They are worked out in double precision, so
that a kernel's other results can still be judged.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator import syntax
from fuzzer.devices.emulator.instruction import Flow, MachineInstr
from fuzzer.devices.emulator.ops import bits
from fuzzer.devices.emulator.ops.row import KINDS, Kind, Value
from fuzzer.devices.emulator.places import Place, Vgpr, select
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import WIDEST_WAVE, Waves
from fuzzer.errors import Unsupported
from fuzzer.floats.rounding import round_real

NAME = re.compile(
    r"v_mfma_(f32|f64|i32)_(4|16|32)x\2x(1|2|4|8|16|32|64)(?:_\d+b)?_?(b?f16|x?f32|f64|i8)(?:_1k)?"
)
"""gfx90a spells the same instructions with fewer underscores, and no count of blocks."""

_FACTORS = KINDS | {"i8": Kind(8, signed=True), "xf32": KINDS["f32"]}


class MfmaShape(NamedTuple):
    """The matrices of a `v_mfma`: each block multiplies `size` by `depth` with `depth` by `size`."""

    size: int
    depth: int
    blocks: int

    def factor_places(self) -> tuple[Value, Value]:
        """The element and lane for each block, row of A or column of B, and step of the sum."""
        block, line, step = np.ogrid[: self.blocks, : self.size, : self.depth]
        in_lane = self.depth * self.size * self.blocks // WIDEST_WAVE
        return step % in_lane, line + self.size * (block + self.blocks * (step // in_lane))

    def sum_places(self, height: int) -> tuple[Value, Value]:
        """The element and lane for each block, row and column. A lane has `height` adjacent rows."""
        block, row, column = np.ogrid[: self.blocks, : self.size, : self.size]
        across = -(-WIDEST_WAVE * height // self.size**2)
        bands = WIDEST_WAVE // across // self.size
        groups = self.size // (height * bands)
        item = row % height + height * (row // (height * bands) + groups * (block // across))
        return item, column + self.size * (row // height % bands + bands * (block % across))


def _elements(text: str, kind: Kind) -> list[Place]:
    registers = syntax.registers(text)
    if kind.width == 64:
        return list(syntax.pairs(text, len(registers) // 2))
    return [select(r, shift, kind.width) for r in registers for shift in range(0, 32, kind.width)]


def _read(w: Waves, elements: Sequence[Place], kind: Kind, places: tuple[Value, Value]) -> Value:
    """A matrix for each wave and block, as doubles, which also hold any sum of integers exactly."""
    raw = np.stack([np.broadcast_to(place.read(w), (len(w.run), WIDEST_WAVE)) for place in elements], axis=1)
    numbers = kind.fmt.to_double(raw) if kind.fmt else bits.sign_extend(raw, kind.width).astype(np.float64)
    return numbers[:, places[0], places[1]]


def _rounded(total: Value, kind: Kind) -> Value:
    if kind.fmt is None:
        return total.astype(np.int64).view(np.uint64) & 0xFFFFFFFF
    return np.where(np.isnan(total), np.uint64(kind.fmt.sign | kind.fmt.qnan), round_real(kind.fmt, total))


def decode(name: re.Match[str], statement: Statement) -> MachineInstr:
    kind, size, depth, factor = KINDS[name[1]], int(name[2]), int(name[3]), _FACTORS[name[4]]
    d_text, a_text, b_text, c_text = statement.expect(4)
    d, a, b = _elements(d_text, kind), _elements(a_text, factor), _elements(b_text, factor)
    if syntax.registers(c_text):
        c = _elements(c_text, kind)
    else:
        c = [syntax.place(c_text, kind, kind.width == 64)] * len(d)
    results = syntax.exactly(d_text, max(1, len(d)) * kind.width // 32, Vgpr)
    shape = MfmaShape(size, depth, len(d) * WIDEST_WAVE // size**2)
    # The four-by-four f64 instruction has a layout of its own.
    if (
        len(c) != len(d)
        or not 0 < len(a) * WIDEST_WAVE == len(b) * WIDEST_WAVE == shape.blocks * size * depth
        or (kind.width, size) == (64, 4)
    ):
        raise Unsupported(f"emulator: instruction {statement.mnemonic}")
    factors, sums = shape.factor_places(), shape.sum_places(1 if kind.width == 64 else 4)

    def doubt(w: Waves) -> None:
        w.doubt("matrix-rounding", lambda: np.full((1, 1), kind.fmt is not None))

    def execute(w: Waves) -> None:
        w.need_all_lanes()
        doubt(w)
        products = np.einsum("wbik,wbjk->wbij", _read(w, a, factor, factors), _read(w, b, factor, factors))
        values = np.empty((len(d), len(w.run), WIDEST_WAVE), np.uint64)
        values.swapaxes(0, 1)[:, sums[0], sums[1]] = _rounded(products + _read(w, c, kind, sums), kind)
        # Every lane takes part, whatever EXEC says.
        enabled, w.lanes = w.lanes, w.active
        for place, value in zip(d, values, strict=True):
            place.write(w, value)
        w.lanes = enabled

    return MachineInstr(execute, [Flow([], [result], doubt) for result in results])
