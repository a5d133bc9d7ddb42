"""Decoding ALU instructions: a row of the tables in `ops`, and a line of text, become code to run.

The stages are the hardware's: select a half or byte, abs, neg, flush, compute, omod, clamp, place the result.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from operator import call, itemgetter
from typing import Any

import numpy as np

from fuzzer.devices.emulator import operands, shuffles, syntax
from fuzzer.devices.emulator.instruction import Flow, MachineInstr, move
from fuzzer.devices.emulator.operands import AluInput, InputOf, PlaceOf
from fuzzer.devices.emulator.ops.row import KINDS, MASK, AluOp, Form, Half, Kind, Value
from fuzzer.devices.emulator.places import Field, Place, Register, Rest, Sgpr, Vgpr, select
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import Waves, scalar
from fuzzer.floats import F32, Format
from fuzzer.floats.formats import constant

Compute = Callable[..., Any]
"""From the waves and the sources' values to the finished result, or a tuple of results."""

_SELECTIONS = {
    "DWORD": (0, 32),
    **{f"WORD_{n}": (16 * n, 16) for n in range(2)},
    **{f"BYTE_{n}": (8 * n, 8) for n in range(4)},
}
_UINT64 = np.dtype(np.uint64)
_HALF_BITS = {width: constant(width) for width in (16, 32)}
_OUTPUT_SCALES = {("mul", "2"): 1, ("mul", "4"): 2, ("div", "2"): -1}


def decode(op: AluOp, statement: Statement) -> MachineInstr:
    template = template_of(op, statement.is_dpp, *statement.modifiers.items())
    statement.modifiers.clear()
    return template.instruction(statement.expect(template.count), statement.traced)


@lru_cache(maxsize=1 << 12)
def template_of(op: AluOp, is_dpp: bool, *modifiers: tuple[str, str]) -> "Template":
    statement = Statement(op.name)
    statement.is_dpp, statement.modifiers = is_dpp, dict(modifiers)
    if is_dpp and (op.form in (Form.PACKED, Form.PAIR) or op.is_scalar):
        raise statement.refusal("dpp")
    template = (_TwoHalves if op.form in (Form.PACKED, Form.PAIR) else _Whole)(op, statement)
    statement.finish()
    return template


class Template:
    """An instruction with its modifiers, decoded as far as it can be without its operands."""

    def __init__(self, op: AluOp, statement: Statement) -> None:
        self.op = op
        slots = op.results + op.sources * (2 if op.form is Form.PAIR else 1)
        self.count = sum(not slot.implicit for slot in slots)
        """How many operands the text has."""
        self.implicit: list[str] = []
        """The text of those that it leaves out."""
        self.positions: list[int] = []
        """Of each result and source, among the written operands and then the implicit ones."""
        written = iter(range(self.count))
        for _, name in slots:
            if not name or name.isdigit():
                self.positions.append(int(name) if name else next(written))
            else:
                self.positions.append(self.count + len(self.implicit))
                self.implicit.append(_implicit(name, statement))

    def instruction(self, texts: list[str], traced: bool) -> MachineInstr:
        raise NotImplementedError


def _implicit(name: str, statement: Statement) -> str:
    if name == "bitop3":
        return hex(statement.number(name))
    if name in ("neg_lo", "neg_hi", "op_sel", "op_sel_hi"):
        return hex(sum(bit << n for n, bit in enumerate(statement.bits(name, 3, name == "op_sel_hi"))))
    return operands.STATE_NAMES.get(name, name)


class _Whole(Template):
    """An instruction that computes each result in one piece."""

    def __init__(self, op: AluOp, statement: Statement) -> None:
        super().__init__(op, statement)
        sources, high = (_mixed_sources(statement), False) if op.form is Form.MIX else _sources(op, statement)
        results = [operands.result(slot.kind, Sgpr if op.is_scalar else Vgpr) for slot in op.results]
        if statement.is_dpp:
            route, gate = shuffles.dpp(statement)
            moved = op.dpp_source
            sources[moved] = operands.shuffled(
                sources[moved], op.sources[moved].kind, op.flushes_inputs, route
            )
            results = [partial(_gated, place_of, gate) for place_of in results]
        kind = op.results[0].kind
        self.width, self.doubts_rest = kind.width, False
        self.field: tuple[int, int, Rest] | None = None
        """Where in its register the first result goes, unless it fills it."""
        if "dst_sel" in statement.modifiers and _takes_dst_sel(op, statement):
            self.field = _sdwa_field(statement)
            self.width = min(self.width, self.field[1] if self.field else 32)
        elif kind.width == 16:
            high |= op.half is Half.HIGH
            self.field = 16 if high else 0, 16, Rest.ZERO if op.half is Half.ZEROES else Rest.KEEP
            self.doubts_rest = op.half is Half.PROBABLY_KEEPS and not high
        self.parts: list[Callable[[str], Any]] = [*results, *sources]
        self.texts, self.results = itemgetter(*self.positions), len(results)
        self.run = _RUNS.get((len(results), len(sources))) or partial(_run_any, len(results))
        self.copies = op.copies and (not self.field or kind.width == 16)
        self.selects = op.unit is None and kind.fmt is F32
        self.compute = _compute(op, self.width, *_output_modifiers(op, statement))

    def instruction(self, texts: list[str], traced: bool) -> MachineInstr:
        parts = [*map(call, self.parts, self.texts(texts + self.implicit))]
        whole, compute = parts[0], self.compute
        if self.field and whole.width > 16:
            parts[0] = Field(whole, *self.field)
        if self.copies and parts[1].place.width == self.width:
            return move(parts[1].place, parts[0], traced)
        inputs = parts[self.results :]
        if self.selects and (inputs[0].changes_sign or inputs[1].changes_sign):
            compute = _doubting_select(compute)
        execute = partial(self.run, compute, *parts)
        flows: Sequence[Flow] = ()
        if traced:
            evaluate = partial(_evaluate, compute, inputs)
            flows = [Flow([i.place for i in inputs], parts[: self.results], evaluate, self.copies)]
        if not self.doubts_rest:
            return MachineInstr(execute, flows)
        kept = Field(whole, 16, 16)
        doubted = operands.doubting(kept.read, "high-half")

        def doubt_and_execute(w: Waves) -> None:
            doubted(w)
            execute(w)
            if "high-half" in w.target.reread_rules:
                kept.write(w, scalar(0))

        return MachineInstr(doubt_and_execute, (*flows, Flow([kept], [kept], doubted)))


def _gated(place_of: PlaceOf, gate: shuffles.Gate, text: str) -> Place:
    return shuffles.Gated(place_of(text), gate)


def _takes_dst_sel(op: AluOp, statement: Statement) -> bool:
    return not op.is_scalar and not statement.is_dpp and 0 < op.results[0].kind.width < 64


def _sdwa_field(statement: Statement) -> tuple[int, int, Rest] | None:
    try:
        shift, width = _SELECTIONS[statement.modifiers.pop("dst_sel")]
        rest = Rest(statement.modifiers.pop("dst_unused", Rest.KEEP.value))
    except (KeyError, ValueError):
        raise statement.refusal("dst_sel") from None
    return None if width == 32 else (shift, width, rest)


def _sources(op: AluOp, statement: Statement) -> tuple[list[InputOf], bool]:
    """Also says whether `op_sel` sends the result to the high half."""
    file = Sgpr if op.is_scalar else Register
    # A result that is also the last source has a bit for that too, which LLVM may leave clear.
    count = sum(slot.implicit in ("", "0") for slot in op.sources)
    *highs, high_result = statement.bits("op_sel", count + 1)
    if op.sources[-1].implicit == "0":
        if highs[-1] > high_result:
            raise statement.refusal("op_sel")
        highs[-1] = high_result
    if high_result and op.half is Half.ZEROES:
        raise statement.refusal("op_sel")
    sources = []
    for n, (kind, _) in enumerate(op.sources):
        shift, width = 0, 64
        if name := statement.modifiers.pop(f"src{n}_sel", None):
            if name not in _SELECTIONS or kind.width > 32:
                raise statement.refusal(f"src{n}_sel")
            shift, width = _SELECTIONS[name]
        elif n < len(highs) and highs[n]:
            if kind.width != 16:
                raise statement.refusal("op_sel")
            shift = 16
        sources.append(operands.source(kind, op.flushes_inputs, file, shift, width))
    return sources, high_result


def _mixed_sources(statement: Statement) -> list[InputOf]:
    return [
        operands.widened(16 if high else 0) if is_half else operands.source(KINDS["f32"], True)
        for high, is_half in zip(statement.bits("op_sel", 3), statement.bits("op_sel_hi", 3), strict=True)
    ]


class _TwoHalves(Template):
    """A packed instruction, which computes the halves of its result separately."""

    def __init__(self, op: AluOp, statement: Statement) -> None:
        super().__init__(op, statement)
        self.width = width = op.results[0].kind.width
        positions = self.positions[1:]

        def feed(position: int, kind: Kind, high: bool, negate: bool = False) -> tuple[InputOf, int]:
            if high and kind.width != width:
                raise statement.refusal("op_sel")
            shift, wide = width if high else 0, width == 32
            return operands.source(kind, op.flushes_inputs, shift=shift, wide=wide, negate=negate), position

        if op.form is Form.PAIR:
            *highs, high_result = statement.bits("op_sel", 3)
            if high_result:
                raise statement.refusal("op_sel")
            if op.copies:
                statement.bits("op_sel_hi", 2)  # `v_pk_mov_b32` has the field but does not use it
            self.halves = [
                [feed(n, op.sources[0].kind, high)] for n, high in zip(positions, highs, strict=True)
            ]
        else:
            kinds, count = [slot.kind for slot in op.sources], len(positions)
            self.halves = []
            for sel, default, neg in (("op_sel", False, "neg_lo"), ("op_sel_hi", True, "neg_hi")):
                selections, negations = statement.bits(sel, count, default), statement.bits(neg, count)
                self.halves.append(list(map(feed, positions, kinds, selections, negations)))
            if op.splats_constant:
                (low, position), (high, _) = (half[0] for half in self.halves)
                self.halves[1][0] = operands.with_low_constant(high, low), position
        self.compute = _compute(op, width, *_output_modifiers(op, statement))

    def instruction(self, texts: list[str], traced: bool) -> MachineInstr:
        width = self.width
        texts = texts + self.implicit
        halves = [[input_of(texts[n]) for input_of, n in half] for half in self.halves]
        whole = syntax.place(texts[0], KINDS["u32"], width == 32, Sgpr if self.op.is_scalar else Vgpr)
        low, high = evaluators = [partial(_evaluate, self.compute, inputs) for inputs in halves]

        def execute(w: Waves) -> None:
            whole.write(w, low(w) | high(w) << _HALF_BITS[width])

        if not traced:
            return MachineInstr(execute)
        flows = []
        for inputs, shift, evaluate in zip(halves, (0, width), evaluators, strict=True):
            result = select(whole, shift, width)
            flows.append(Flow([i.place for i in inputs], [result], evaluate, self.op.copies))
        return MachineInstr(execute, flows)


def _doubting_select(compute: Compute) -> Compute:
    def doubted(w: Waves, *values: Value) -> Value:
        result: Value = compute(w, *values)
        u = w.units[F32]
        u.doubt("select-modifiers", lambda: F32.is_snan(result) | (u.input(result) != result))
        return result

    return doubted


def _output_modifiers(op: AluOp, statement: Statement) -> tuple[int, bool]:
    """The power of two that omod scales by, and whether to clamp."""
    is_float = op.unit is not None and op.results[0].kind.fmt is not None
    power = 0
    for (name, factor), scale in _OUTPUT_SCALES.items():
        if is_float and statement.modifiers.get(name) == factor:
            power = scale
            del statement.modifiers[name]
    return power, (is_float or op.saturates) and statement.flag("clamp")


@cache
def _compute(op: AluOp, width: int, power: int, clamp: bool) -> Compute:
    """`op.compute`, with its first result finished to `width` bits."""
    compute, unit, kind = op.compute, op.unit, op.results[0].kind
    if unit is not None and kind.fmt is not None:
        first = _finish_float(kind.fmt, width, power, clamp, op.always_flushes)
    else:
        first = _finish_bits(kind, width, clamp)
    if len(op.results) > 1:
        finishes = [first, *(_finish_bits(slot.kind, slot.kind.width, False) for slot in op.results[1:])]

        def several(w: Waves, *values: Value) -> list[Value]:
            results = compute(*values) if unit is None else compute(w.units[unit], *values)
            return [finish(w, result) for finish, result in zip(finishes, results, strict=True)]

        return several
    if unit is None:
        return lambda w, *values: first(w, compute(*values))
    return lambda w, *values: first(w, compute(w.units[unit], *values))


def _finish_float(
    fmt: Format, width: int, power: int, clamp: bool, always_flushes: bool
) -> Callable[[Waves, Value], Value]:
    def finish(w: Waves, result: Value) -> Value:
        u = w.units[fmt]
        if power:
            result = u.scaled(result, power, always_flushes)
        if clamp:
            result = u.clamped(result)
        u.doubt("nan-bits", lambda: fmt.is_nan(result))
        return result if width == fmt.width else result & (1 << width) - 1

    return finish


def _unchanged(w: Waves, result: Value) -> Value:
    return result


def _finish_bits(kind: Kind, width: int, clamp: bool) -> Callable[[Waves, Value], Value]:
    if kind is MASK or (kind.fmt and width == kind.width):
        return _unchanged
    if width == 64:
        return lambda w, result: result if result.dtype is _UINT64 else result.astype(_UINT64)
    ones = constant((1 << width) - 1)
    if not clamp:
        return lambda w, result: (result if result.dtype is _UINT64 else result.astype(_UINT64)) & ones
    lowest = -(1 << kind.width - 1) if kind.signed else 0
    highest = lowest + (1 << kind.width) - 1
    return lambda w, result: np.clip(result.view(np.int64), lowest, highest).view(np.uint64) & ones


def _evaluate(compute: Compute, inputs: Sequence[AluInput], w: Waves) -> Any:
    return compute(w, *[i.read(w) for i in inputs])


def _run_any(results: int, compute: Compute, *parts: Any) -> None:
    """`parts` are the places of the results, the inputs and the waves."""
    w = parts[-1]
    values = _evaluate(compute, parts[results:-1], w)
    for place, value in zip(parts, values if results > 1 else [values], strict=False):
        place.write(w, value)


def _run_one(compute: Compute, place: Place, a: AluInput, w: Waves) -> None:
    place.write(w, compute(w, a.read(w)))


def _run_two(compute: Compute, place: Place, a: AluInput, b: AluInput, w: Waves) -> None:
    place.write(w, compute(w, a.read(w), b.read(w)))


def _run_three(compute: Compute, place: Place, a: AluInput, b: AluInput, c: AluInput, w: Waves) -> None:
    place.write(w, compute(w, a.read(w), b.read(w), c.read(w)))


_RUNS: dict[tuple[int, int], Callable[..., None]] = {(1, 1): _run_one, (1, 2): _run_two, (1, 3): _run_three}
"""`_run_any` without its loops, by the numbers of results and sources."""
