"""Conversions to and from the FP8 and MX formats, and those that round stochastically.

They ignore MODE, except for its FP16 overflow bit.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator import elements, operands, shuffles, syntax
from fuzzer.devices.emulator.elements import Element
from fuzzer.devices.emulator.floatunit import FP16_OVERFLOW
from fuzzer.devices.emulator.instruction import Decoder, Flow, MachineInstr
from fuzzer.devices.emulator.operands import AluInput
from fuzzer.devices.emulator.ops import bits
from fuzzer.devices.emulator.ops.row import KINDS, Value
from fuzzer.devices.emulator.places import Place, Register, Vgpr, select
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import Waves
from fuzzer.errors import Unsupported
from fuzzer.floats import BF16, F16, F32, Format, Rounding, SmallFormat, small
from fuzzer.floats.formats import Doubles
from fuzzer.floats.rounding import round_real
from fuzzer.targets import SMALL_NAMES

_Float = Format | SmallFormat
_LISTED = {
    F16: SmallFormat("f16", 5, 10, small.Specials.IEEE),
    BF16: SmallFormat("bf16", 8, 7, small.Specials.IEEE),
}
"""The 16-bit formats, in the form that can round stochastically."""
_SDWA_SHIFTS = {8: {f"BYTE_{n}": 8 * n for n in range(4)}, 16: {"WORD_0": 0, "WORD_1": 16}}


class Conversion(NamedTuple):
    """One instruction. Its operands are the result, the sources, a seed if any, and a scale if any."""

    name: str
    result: _Float
    source: _Float
    numbers: int = 1
    sources: int = 1
    """How many operands the numbers come from, in turn."""
    scaled: bool = False
    stochastic: bool = False

    @property
    def narrows(self) -> bool:
        return self.result.width < self.source.width


def _plain(names: Mapping[str, SmallFormat]) -> Iterator[Conversion]:
    for name in ("fp8", "bf8"):
        yield Conversion(f"v_cvt_f32_{name}", F32, names[name])
        yield Conversion(f"v_cvt_pk_f32_{name}", F32, names[name], 2)
        yield Conversion(f"v_cvt_pk_{name}_f32", names[name], F32, 2, sources=2)
        yield Conversion(f"v_cvt_sr_{name}_f32", names[name], F32, stochastic=True)


def _scaled(names: Mapping[str, SmallFormat]) -> Iterator[Conversion]:
    def row(name: str, result: _Float, source: _Float, count: int = 1, sources: int = 1) -> Conversion:
        return Conversion(f"v_cvt_scalef32_{name}", result, source, count, sources, True, name[:3] == "sr_")

    for (name, fmt), wide in product(names.items(), (F32, F16, BF16)):
        count, pack = (32, "pk32") if fmt.width == 6 else (2, "pk")
        yield row(f"{pack}_{wide}_{name}", wide, fmt, count)
        if wide is F32:
            yield row(f"{'pk' if count == 2 else '2xpk16'}_{name}_f32", fmt, F32, count, 2)
        else:
            yield row(f"{pack}_{name}_{wide}", fmt, wide, count)
        if fmt.width == 8:
            yield row(f"sr_{name}_{wide}", fmt, wide)
        else:
            yield row(f"sr_{pack}_{name}_{wide}", fmt, wide, count)
        if fmt.width == 8 and wide is not BF16:
            yield row(f"{wide}_{name}", wide, fmt)


def _widened(w: Waves, fmt: Format, value: Doubles) -> Value:
    result = round_real(fmt, value, Rounding(saturate=w.units[fmt].rounding.saturate))
    w.doubt("fp8-nan", lambda: np.isnan(value))
    return np.where(np.isnan(value), w.units[fmt].default_nan, result)


def _narrowed(w: Waves, fmt: SmallFormat, value: Doubles, noise: Doubles | None) -> Value:
    saturates = bool(w.mode & FP16_OVERFLOW)
    if saturates and fmt.qnan:
        w.doubt("fp8-infinity", lambda: np.isinf(value))
        if w.target.traits.fp8_saturates_infinity:
            value = np.clip(value, -fmt.largest, fmt.largest)
    if fmt.qnan:
        value = np.where(np.isnan(value), -np.nan, value)
    result = fmt.from_double(value, saturates, noise)
    if fmt.specials is not small.Specials.NEGATIVE_ZERO:
        w.doubt("fp8-nan", lambda: np.isnan(value) | fmt.is_nan(result))
    return result


def _convert(row: Conversion, w: Waves, raw: Value, seed: Value | None, scale: Value | None) -> Value:
    """One number."""
    source, result = row.source, row.result
    value = source.to_double(raw)
    if scale is not None:
        exponent = F32.exponent_field(scale).view(np.uint64)
        factor = small.E8M0.to_double(exponent)
        value = value / factor if row.narrows else value * factor
        wide, size = (source, value * factor) if row.narrows else (result, value)
        tiny = (size != 0) & (np.abs(size) < 2.0 ** (1 - wide.bias))
        w.doubt("scaled-convert", lambda: tiny | (exponent % 0xFF == 0))
    if seed is None:
        return _widened(w, result, value) if isinstance(result, Format) else _narrowed(w, result, value, None)
    spare = F32.mantissa_bits - result.mantissa_bits
    noise = (seed >> 32 - spare) / (1 << spare)
    fmt = _LISTED[result] if isinstance(result, Format) else result
    w.doubt(
        "stochastic-rounding", lambda: np.isfinite(value) & (fmt.to_double(fmt.from_double(value)) != value)
    )
    if not isinstance(result, Format):
        return _narrowed(w, fmt, value, noise)
    w.doubt("stochastic-rounding", lambda: np.isnan(value))
    rounded = fmt.from_double(value, w.units[result].rounding.saturate, noise)
    return np.where(np.isnan(value), result.with_quiet_bit(F32.nan_as(result, raw)), rounded)


def _shifts(row: Conversion, statement: Statement) -> tuple[int, int]:
    """Where in their registers the first source and the result begin."""
    op_sel = statement.bits("op_sel", 4)
    used = set[int]()

    def chosen(*positions: int) -> int:
        used.update(positions)
        return sum(op_sel[position] << n for n, position in enumerate(positions))

    read, written = row.numbers // row.sources * row.source.width, row.numbers * row.result.width
    source = result = 0
    if read < 32 and (name := statement.modifiers.pop("src0_sel", None)):
        if name != "DWORD" and name not in _SDWA_SHIFTS[read]:
            raise statement.refusal("src0_sel")
        source = _SDWA_SHIFTS[read].get(name, 0)
    elif read == 8:
        source = 8 * (chosen(0, 1) if row.scaled else statement.number("byte_sel") % 4)
    elif read == 16:
        source = 16 * chosen(0)
    if written == 8:
        result = 8 * (statement.number("byte_sel") % 4 or chosen(2, 3))
    elif written == 16:
        result = 16 * chosen(row.sources + row.stochastic + row.scaled)
    if any(bit and position not in used for position, bit in enumerate(op_sel)):
        raise statement.refusal("op_sel")
    return source, result


def _numbers(row: Conversion, text: str, shift: int, route: shuffles.Route | None) -> list[AluInput]:
    """Those of one source operand."""
    count, width = row.numbers // row.sources, row.source.width
    if isinstance(row.source, Format) and count * width <= 32:
        kind = KINDS[row.source.name]
        inputs = [operands.source(kind, False, shift=shift + n * width) for n in range(count)]
        return [(operands.shuffled(each, kind, False, route) if route else each)(text) for each in inputs]
    dwords: Sequence[Place]
    if count * width > 32:
        dwords = syntax.exactly(text, count * width // 32, Vgpr)
    else:
        dwords = [whole := syntax.dwords(text, file=Register)]
        shift = shift if whole.width == 32 else 0
    dwords = [shuffles.Shuffled(each, route) for each in dwords] if route else dwords
    places = [Element(dwords, shift + n * width, width) for n in range(count)]
    if text in syntax.FLOAT_CONSTANTS:
        return [
            AluInput(each, operands.doubting(each.read, "small-constant", always=True)) for each in places
        ]
    return [AluInput(place, place.read) for place in places]


def _decode(row: Conversion, statement: Statement) -> MachineInstr:
    result_text, *texts = statement.expect(1 + row.sources + row.stochastic + row.scaled)
    source_shift, result_shift = _shifts(row, statement)
    route, gate = shuffles.dpp(statement) if statement.is_dpp else (None, None)
    scale = operands.source(KINDS["f32"], False)(texts.pop()) if row.scaled else None
    seed = operands.source(KINDS["u32"], False)(texts.pop()) if row.stochastic else None
    columns = [_numbers(row, text, source_shift, None if n else route) for n, text in enumerate(texts)]
    numbers = [number for turn in zip(*columns, strict=True) for number in turn]

    width, written = row.result.width, row.numbers * row.result.width
    results: Sequence[Place]
    if written > 32:
        results = syntax.exactly(result_text, written // 32, Vgpr)
    elif (whole := syntax.dwords(result_text, file=Vgpr)).width == 32:
        results = [select(whole, result_shift, written)]
    elif whole.width == written:
        results = [whole]
    else:
        raise Unsupported(f"emulator: operand {result_text}")
    results = [shuffles.Gated(each, gate) for each in results] if gate else results

    def converted(positions: range, w: Waves) -> list[Value]:
        factor, random, fields = scale.read(w) if scale else None, seed.read(w) if seed else None, []
        for n, number in enumerate(numbers[: positions.stop]):
            if n in positions:
                fields.append(_convert(row, w, number.read(w), random, factor))
            random = random if random is None else bits.next_random(random)
        return fields

    def execute(w: Waves) -> None:
        for place, value in zip(results, elements.join(converted(range(row.numbers), w), width), strict=True):
            place.write(w, value)

    def flow(place: Place, start: int) -> Flow:
        positions = range(start // width, -(-(start + place.width) // width))
        inputs = [*(numbers[n] for n in positions), *filter(None, (seed, scale))]
        return Flow([each.place for each in inputs], [place], partial(converted, positions))

    if not statement.traced:
        return MachineInstr(execute)
    step = max(width, 8)
    flows = [
        flow(select(place, shift, step), 32 * n + shift)
        for n, place in enumerate(results)
        for shift in range(0, place.width, step)
    ]
    return MachineInstr(execute, flows)


_ROWS = {group: list(_plain(names)) for group, names in SMALL_NAMES.items()}
_ROWS["gfx950"] += _scaled(SMALL_NAMES["gfx950"])
_ROWS["gfx950"] += (Conversion(f"v_cvt_sr_{fmt}_f32", fmt, F32, stochastic=True) for fmt in (F16, BF16))
DECODERS: dict[str, dict[str, Decoder]] = {
    group: {row.name: partial(_decode, row) for row in rows} for group, rows in _ROWS.items()
}
