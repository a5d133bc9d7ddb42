"""RDNA's `v_wmma`, whose result is 16 by 16. The layouts are those of AMD's matrix instruction calculator."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator import syntax
from fuzzer.devices.emulator.elements import Integer, Number
from fuzzer.devices.emulator.instruction import Decoder, MachineInstr
from fuzzer.devices.emulator.matrices.product import I32, Layout, Matrix, addend, instruction
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import Waves
from fuzzer.errors import Unsupported
from fuzzer.floats import BF16, F16, F32, Format
from fuzzer.floats.formats import Doubles
from fuzzer.targets import SMALL_NAMES

_SIZE = 16


class Wmma(NamedTuple):
    """One instruction."""

    name: str
    result: Number
    factors: tuple[Number, Number]
    depth: int = 16


_SHARED = (
    Wmma("v_wmma_f32_16x16x16_f16", F32, (F16, F16)),
    Wmma("v_wmma_f32_16x16x16_bf16", F32, (BF16, BF16)),
    Wmma("v_wmma_f16_16x16x16_f16", F16, (F16, F16)),
    Wmma("v_wmma_bf16_16x16x16_bf16", BF16, (BF16, BF16)),
    Wmma("v_wmma_i32_16x16x16_iu8", I32, (Integer(8, False),) * 2),
    Wmma("v_wmma_i32_16x16x16_iu4", I32, (Integer(4, False),) * 2),
)
_GFX12 = (
    Wmma("v_wmma_i32_16x16x32_iu4", I32, (Integer(4, False),) * 2, 32),
    *(
        Wmma(f"v_wmma_f32_16x16x16_{left}_{right}", F32, (a, b))
        for (left, a), (right, b) in product(SMALL_NAMES["gfx12"].items(), repeat=2)
    ),
)

Layouts = Callable[[Wmma, Statement, int], tuple[Layout, Layout, Layout]]
"""Of D, A and B, from the size of the wave."""


def _gfx11(row: Wmma, statement: Statement, lanes: int) -> tuple[Layout, Layout, Layout]:
    """Each 16 lanes must hold all of A and B, and work out every second or fourth row from their own copy.
    A result of 16 bits has a register to itself, in the half that `op_sel` says."""
    copies = lanes // _SIZE
    copy, turn, step = np.ogrid[:copies, : _SIZE // copies, :_SIZE]
    position = turn
    if row.result.width == 16:
        *factors, high = statement.bits("op_sel", 3)
        if any(factors):
            raise statement.refusal("op_sel")
        position = 2 * turn + high
    first, column = _SIZE * copy, np.arange(_SIZE)[:, None]
    return (first + step, position), (first + turn * copies + copy, step), (first + column, step)


def _gfx12(row: Wmma, statement: Statement, lanes: int) -> tuple[Layout, Layout, Layout]:
    """The hardware numbers the steps of the sum in another order, but in the same one for A and B."""
    _, line, step = np.ogrid[:1, :_SIZE, : row.depth]
    run = max(row.depth * _SIZE // lanes, 32 // row.factors[0].width)
    factor = line + _SIZE * (step // run), step % run
    height, column = _SIZE * _SIZE // lanes, np.arange(_SIZE)
    return (column + _SIZE * (line // 8) + 32 * (line % 8 // height), line % height), factor, factor


def _signed(factor: Matrix, negate_low: bool, negate_high: bool) -> Matrix:
    """For integers, `neg_lo` means that they are signed."""
    if isinstance(factor.number, Integer):
        return replace(factor, number=factor.number._replace(signed=negate_low))
    signs = np.where(np.where(factor.layout[1] % 2, negate_high, negate_low), -1.0, 1.0)
    return replace(factor, modify=partial(np.multiply, signs)) if negate_low or negate_high else factor


def _modified_addend(negate: bool, absolute: bool, c: Doubles) -> Doubles:
    c = np.abs(c) if absolute else c
    return -c if negate else c


def _decode(layouts: Layouts, row: Wmma, statement: Statement) -> MachineInstr:
    d_text, a_text, b_text, c_text = statement.expect(4)
    # The registers of the result tell the size of the wave.
    stored = 32 if layouts is _gfx11 else row.result.width
    lanes = 64 if len(syntax.registers(d_text)) * 32 * 64 == _SIZE * _SIZE * stored else 32
    sums, left, right = layouts(row, statement, lanes)
    d = Matrix.at(d_text, row.result, sums)
    a, b, c = (
        Matrix.at(a_text, row.factors[0], left),
        Matrix.at(b_text, row.factors[1], right),
        addend(c_text, d),
    )
    low, high = statement.bits("neg_lo", 3), statement.bits("neg_hi", 3)
    if row.result is I32:
        refused = low[2] or any(high)
    else:
        refused = not isinstance(a.number, Format) and any(low[:2] + high[:2])
    if refused:
        raise statement.refusal("neg")
    a, b = _signed(a, low[0], high[0]), _signed(b, low[1], high[1])
    c = replace(c, modify=partial(_modified_addend, low[2], high[2]))
    clamps = row.result is I32 and statement.flag("clamp")

    def saturates(w: Waves) -> bool:
        return clamps or (row.result is F16 and w.units[F16].rounding.saturate)

    multiply = instruction(d, a, b, c, saturates, statement.traced)

    def execute(w: Waves) -> None:
        if w.size != lanes:
            raise Unsupported(f"emulator: {row.name} for {lanes} lanes in a wave of {w.size}")
        assert multiply.execute
        multiply.execute(w)

    return MachineInstr(execute, multiply.flows)


DECODERS: dict[str, dict[str, Decoder]] = {
    "gfx11": {row.name: partial(_decode, _gfx11, row) for row in _SHARED},
    "gfx12": {row.name: partial(_decode, _gfx12, row) for row in _SHARED + _GFX12},
}
