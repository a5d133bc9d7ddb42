"""CDNA's `v_mfma`. The layouts are those of AMD's matrix instruction calculator and the CDNA4 manual."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator import syntax
from fuzzer.devices.emulator.elements import Integer, Number
from fuzzer.devices.emulator.floatunit import FP16_OVERFLOW
from fuzzer.devices.emulator.instruction import Decoder, MachineInstr
from fuzzer.devices.emulator.matrices.product import I32, Layout, Matrix, addend, instruction
from fuzzer.devices.emulator.places import Register
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import WIDEST_WAVE, Waves
from fuzzer.floats import BF16, F16, F32, F64, small
from fuzzer.floats.formats import Doubles
from fuzzer.targets import SMALL_NAMES

_I8 = Integer(8, True)
_LANE = np.arange(WIDEST_WAVE)
_B_LANES = (_LANE, _LANE % 32, _LANE | 32, (_LANE + 16) % 64, *(_LANE % 16 + 16 * n for n in range(4)))
"""By `blgp`, the lane that stands in for each lane of B."""
_CHOSEN_FORMATS = (small.E4M3, small.E5M2, small.E2M3, small.E3M2, small.E2M1)
"""What `cbsz` for A and `blgp` for B mean in the `f8f6f4` instructions."""
_SCALE_BLOCK = 32


class Mfma(NamedTuple):
    """One instruction: each of some blocks multiplies `size` by `depth` with `depth` by `size`."""

    size: int
    depth: int
    blocks: int
    suffix: str
    factors: tuple[Number, Number] | None
    """None if modifiers choose them."""
    result: Number = F32
    scaled: bool = False

    @property
    def names(self) -> tuple[str, str]:
        """As gfx942 spells it, and as gfx90a does."""
        kind = "i32" if self.result is I32 else str(self.result)
        stem = f"v_mfma{'_scale' * self.scaled}_{kind}_{self.size}x{self.size}x{self.depth}"
        blocks = f"_{self.blocks}b" if self.blocks > 1 else ""
        return f"{stem}{blocks}_{self.suffix.removesuffix('_1k')}", stem + self.suffix

    def factor_layout(self, number: Number, cbsz: int = 0, abid: int = 0) -> Layout:
        """A lane holds adjacent steps of the sum, but no more than 16 bytes of them."""
        block, line, step = np.ogrid[: self.blocks, : self.size, : self.depth]
        groups = WIDEST_WAVE // (self.size * self.blocks)
        run = min(self.depth // groups, 16 if number.width == 8 else self.depth)
        lane = line + self.size * ((block >> cbsz << cbsz) + abid + self.blocks * (step // run % groups))
        return lane, step % run + run * (step // (run * groups))

    def sum_layout(self) -> Layout:
        """A lane holds bands of adjacent rows of one column."""
        block, row, column = np.ogrid[: self.blocks, : self.size, : self.size]
        height = 1 if self.result is F64 else 4
        across = -(-WIDEST_WAVE * height // self.size**2)
        bands = WIDEST_WAVE // across // self.size
        groups = max(1, self.size // (height * bands))
        position = row % height + height * (row // (height * bands) + groups * (block // across))
        return column + self.size * (block % across + across * (row // height % bands)), position


def _rows(suffix: str, factor: Number | None, *shapes: tuple[int, int, int]) -> Iterator[Mfma]:
    result = I32 if factor is _I8 else F64 if factor is F64 else F32
    return (Mfma(*shape, suffix, (factor, factor) if factor else None, result) for shape in shapes)


def _blocked(depth: int) -> tuple[tuple[int, int, int], ...]:
    return (32, depth, 2), (16, depth, 4), (4, depth, 16)


def _single(depth: int) -> tuple[tuple[int, int, int], ...]:
    return (32, depth, 1), (16, 2 * depth, 1)


def _fp8(group: str) -> Iterator[Mfma]:
    for a, b, shape in product(("fp8", "bf8"), ("fp8", "bf8"), _single(16)):
        yield Mfma(*shape, f"{a}_{b}", (SMALL_NAMES[group][a], SMALL_NAMES[group][b]))


_ROWS = {
    "cdna": [
        *_rows("f32", F32, *_blocked(1), *_single(2)),
        *_rows("f16", F16, *_blocked(4), *_single(8)),
        *_rows("bf16_1k", BF16, *_blocked(4), *_single(8)),
        *_rows("i8", _I8, *_blocked(4)),
        *_rows("f64", F64, (16, 4, 1), (4, 4, 4)),
    ],
    "gfx90a": [*_rows("bf16", BF16, *_blocked(2), *_single(4)), *_rows("i8", _I8, *_single(8))],
    "gfx940": [*_rows("i8", _I8, *_single(16))],
    "gfx942": [*_rows("xf32", F32, *_single(4)), *_fp8("gfx942")],
    "gfx950": [
        *_rows("f16", F16, *_single(16)),
        *_rows("bf16", BF16, *_single(16)),
        *_rows("i8", _I8, *_single(32)),
        *_fp8("gfx950"),
        *(row._replace(scaled=on) for row in _rows("f8f6f4", None, *_single(64)) for on in (False, True)),
    ],
}


def _truncated(x: Doubles) -> Doubles:
    """xf32 has the ten mantissa bits of a half."""
    return (x.astype(np.float32).view(np.uint32) & np.uint32(0xFFFFE000)).view(np.float32).astype(np.float64)


def _saturates(row: Mfma, w: Waves) -> bool:
    """Under the FP16 overflow bit of MODE, integers do from gfx942 on, and f32 does on gfx950."""
    needs = "gfx940" if row.result is I32 else "gfx950"
    return bool(w.mode & FP16_OVERFLOW) and row.result is not F64 and needs in w.target.instruction_groups


def _scales(row: Mfma, text: str, byte: int) -> Matrix:
    """Each lane has the scale of one row's block of steps."""
    block, line, step = np.ogrid[:1, : row.size, : row.depth]
    lanes = block + line + row.size * (step // _SCALE_BLOCK)
    return Matrix(syntax.exactly(text, 1, Register), small.E8M0, (lanes, np.full_like(lanes, byte)))


def _factors(row: Mfma, statement: Statement, a_text: str, b_text: str) -> tuple[Matrix, Matrix]:
    cbsz, blgp = statement.number("cbsz"), statement.number("blgp")
    if row.factors is None:
        for name, value in (("cbsz", cbsz), ("blgp", blgp)):
            if not 0 <= value < len(_CHOSEN_FORMATS):
                raise statement.refusal(name)
        a, b = _CHOSEN_FORMATS[cbsz], _CHOSEN_FORMATS[blgp]
        return Matrix.at(a_text, a, row.factor_layout(a)), Matrix.at(b_text, b, row.factor_layout(b))
    abid, is_double = statement.number("abid"), row.result is F64
    if not 0 <= cbsz < (1 if is_double else row.blocks.bit_length()):
        raise statement.refusal("cbsz")
    if not 0 <= abid < 1 << cbsz:
        raise statement.refusal("abid")
    if not 0 <= blgp < (1 if is_double else len(_B_LANES)):
        raise statement.refusal("blgp")
    left, right = row.factors
    lanes, positions = row.factor_layout(right)
    return (
        Matrix.at(a_text, left, row.factor_layout(left, cbsz, abid)),
        Matrix.at(b_text, right, (_B_LANES[blgp][lanes], positions)),
    )


def _decode(row: Mfma, statement: Statement) -> MachineInstr:
    d_text, a_text, b_text, c_text, *scale_texts = statement.expect(6 if row.scaled else 4)
    d = Matrix.at(d_text, row.result, row.sum_layout())
    inputs = [*_factors(row, statement, a_text, b_text), addend(c_text, d)]
    if row.scaled:
        low, high = statement.bits("op_sel", 3), statement.bits("op_sel_hi", 3)
        for n, text in enumerate(scale_texts):
            inputs[n] = replace(inputs[n], scales=_scales(row, text, low[n] + 2 * high[n]))
    if row.suffix == "xf32":
        inputs[:2] = (replace(each, modify=_truncated) for each in inputs[:2])
    if row.result is F64:
        negated = zip(inputs, statement.bits("neg", 3), strict=True)
        inputs = [replace(each, modify=np.negative) if negate else each for each, negate in negated]
    a, b, c = inputs
    return instruction(d, a, b, c, partial(_saturates, row), statement.traced)


DECODERS: dict[str, dict[str, Decoder]] = {
    group: {name: partial(_decode, row) for row in rows for name in row.names}
    for group, rows in _ROWS.items()
}
