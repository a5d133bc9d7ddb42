"""From a row of the ALU tables and an instruction's text to something that executes.

The stages are the hardware's: select a half or byte, abs, neg, flush, compute, omod, clamp, place the result.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from fuzzer.devices.emulator import floatops, shuffles, syntax
from fuzzer.devices.emulator.instruction import Execute, Flow, Instruction, move
from fuzzer.devices.emulator.ops.bits import sign_extend
from fuzzer.devices.emulator.ops.row import KINDS, MASK, Form, Half, Kind, Op, Value
from fuzzer.devices.emulator.places import (
    Constant,
    Field,
    LaneId,
    LaneMask,
    NextAddress,
    Place,
    Register,
    Rest,
    Scalar,
    Vector,
    select,
)
from fuzzer.devices.emulator.syntax import Source, Statement
from fuzzer.devices.emulator.waves import Waves
from fuzzer.errors import Unsupported
from fuzzer.floats import BF16, F16, F32, Format

Read = Callable[[Waves], Value]
Compute = Callable[..., Any]
"""From the waves and the sources' values to the finished result, or a tuple of results."""

_SELECTIONS = {
    "DWORD": (0, 32),
    **{f"WORD_{n}": (16 * n, 16) for n in range(2)},
    **{f"BYTE_{n}": (8 * n, 8) for n in range(4)},
}
_OUTPUT_SCALES = {("mul", "2"): 1, ("mul", "4"): 2, ("div", "2"): -1}
# Values that are in no register. Their names hold a space, so no operand in the text can spell them.
_STATE = {place.text: place for place in (NextAddress("next address", 64), LaneId("lane id", 32))}
_STATE_NAMES = {"pc": "next address", "lane": "lane id"}


class Input(NamedTuple):
    place: Place
    read: Read
    """The place's value as `Op.compute` takes it."""


def decode(op: Op, statement: Statement) -> Instruction:
    results, sources = _operand_texts(op, statement)
    if statement.is_dpp and (op.form is not Form.PLAIN or op.name[0] == "s"):
        raise statement.refusal("dpp")
    if op.form in (Form.PACKED, Form.PAIR):
        return _two_halves(op, statement, results[0], sources)
    modifiers = statement.modifiers
    if op.form is Form.MIX:
        inputs, high = _mixed_inputs(statement, sources), False
    else:
        inputs, high = _plain_inputs(op, statement, sources)
    file = Scalar if op.name[0] == "s" else Vector
    places = [_result(text, slot.kind, file) for text, slot in zip(results, op.results, strict=True)]
    if statement.is_dpp:
        route, gate = shuffles.dpp(statement)
        inputs[0] = _shuffled_input(op, sources[0], inputs[0].place, route)
        places = [shuffles.Gated(place, gate) for place in places]
    whole, width = places[0], op.results[0].kind.width
    doubts_rest = False
    if "dst_sel" in modifiers and isinstance(whole, Vector):
        places[0] = _sdwa_result(statement, whole)
        width = min(width, places[0].width)
    elif width == 16:
        high |= op.half is Half.HIGH
        places[0] = Field(whole, 16 * high, 16, Rest.ZERO if op.half is Half.ZEROES else Rest.KEEP)
        doubts_rest = op.half is Half.PROBABLY_KEEPS and not high
    reads = [i.read for i in inputs]
    if op.copies and places[0] is whole and inputs[0].place.width == width:
        return move(op.name, inputs[0].place, whole)
    compute = _compute(op, width, *_output_modifiers(op, statement))
    if op.unit is None and op.results[0].kind.fmt and any(map(_changes_sign, sources)):
        compute = _doubting_select(compute)
    evaluate = _apply(compute, reads)
    flows = [Flow([i.place for i in inputs], places, evaluate, op.copies and places[0] is whole)]
    execute = _store(evaluate, places)
    if doubts_rest:
        kept = Field(whole, 16, 16)
        doubted = _doubting(kept.read, "high-half")
        flows.append(Flow([kept], [kept], doubted))
        execute = _after(doubted, execute)
    return Instruction(op.name, execute, flows)


def _operand_texts(op: Op, statement: Statement) -> tuple[list[str], list[str]]:
    """The text of every result and source, with the implicit ones filled in."""
    count, layout = _layout(op)
    written = statement.expect(count)
    texts = [written[entry] if isinstance(entry, int) else entry for entry in layout]
    if layout[-1] == "bitop3":
        texts[-1] = hex(statement.number("bitop3"))
    return texts[: len(op.results)], texts[len(op.results) :]


@cache
def _layout(op: Op) -> tuple[int, list[int | str]]:
    """How many operands the text has, and for each result and source its position there or its name."""
    count = 0
    layout: list[int | str] = []
    for _, implicit in op.results + op.sources * (2 if op.form is Form.PAIR else 1):
        if implicit:
            layout.append(int(implicit) if implicit.isdigit() else _STATE_NAMES.get(implicit, implicit))
        else:
            layout.append(count)
            count += 1
    return count, layout


@lru_cache(maxsize=1 << 12)
def _result(text: str, kind: Kind, file: type) -> Place:
    if kind is MASK:
        return LaneMask(syntax.place(text, KINDS["u64"], True, Scalar))
    return syntax.place(text, kind, kind.width == 64, file)


def _sdwa_result(statement: Statement, whole: Place) -> Place:
    try:
        shift, width = _SELECTIONS[statement.modifiers.pop("dst_sel")]
        rest = Rest(statement.modifiers.pop("dst_unused", Rest.KEEP.value))
    except (KeyError, ValueError):
        raise statement.refusal("dst_sel") from None
    return whole if width == 32 else Field(whole, shift, width, rest)


def _plain_inputs(op: Op, statement: Statement, texts: list[str]) -> tuple[list[Input], bool]:
    """Also says whether `op_sel` sends the result to the high half."""
    flushes = op.flushes_inputs
    file = Scalar if op.name[0] == "s" else Register
    if not statement.modifiers:
        return [_input(text, s.kind, flushes, file) for text, s in zip(texts, op.sources, strict=True)], False
    *highs, high_result = statement.bits("op_sel", sum(not slot.implicit for slot in op.sources) + 1)
    if high_result and op.half is Half.ZEROES:
        raise statement.refusal("op_sel")
    inputs = []
    for n, (text, (kind, _)) in enumerate(zip(texts, op.sources, strict=True)):
        shift, width = 0, 64
        if name := statement.modifiers.pop(f"src{n}_sel", None):
            if name not in _SELECTIONS or kind.width > 32:
                raise statement.refusal(f"src{n}_sel")
            shift, width = _SELECTIONS[name]
        elif n < len(highs) and highs[n]:
            if kind.width != 16:
                raise statement.refusal("op_sel")
            shift = 16
        inputs.append(_input(text, kind, flushes, file, shift, width))
    return inputs, high_result


def _shuffled_input(op: Op, text: str, own: Place, route: shuffles.Route) -> Input:
    place = shuffles.Shuffled(own, route)
    return Input(place, _modified(place, op.sources[0].kind, syntax.source(text), op.flushes_inputs))


def _mixed_inputs(statement: Statement, texts: list[str]) -> list[Input]:
    def widened(half: Input) -> Input:
        return Input(half.place, lambda w: floatops.mix_source(w.units[F16], half.read(w)))

    return [
        widened(_input(text, KINDS["f16"], False, shift=16 * high))
        if is_half
        else _input(text, KINDS["f32"], True)
        for text, high, is_half in zip(
            texts, statement.bits("op_sel", 3), statement.bits("op_sel_hi", 3), strict=True
        )
    ]


def _two_halves(op: Op, statement: Statement, result: str, texts: list[str]) -> Instruction:
    width, count = op.results[0].kind.width, len(texts)
    wide, flushes = width == 32, op.flushes_inputs

    def feed(text: str, kind: Kind, high: bool, negate: bool = False) -> Input:
        if high and kind.width != width:
            raise statement.refusal("op_sel")
        return _input(text, kind, flushes, shift=width * high, wide=wide, negate=negate)

    if op.form is Form.PAIR:
        *highs, high_result = statement.bits("op_sel", 3)
        if high_result:
            raise statement.refusal("op_sel")
        if op.copies:
            statement.bits("op_sel_hi", 2)  # `v_pk_mov_b32` has the field but does not use it
        halves = [[feed(text, op.sources[0].kind, high)] for text, high in zip(texts, highs, strict=True)]
    else:
        kinds = [slot.kind for slot in op.sources]
        halves = [
            list(map(feed, texts, kinds, statement.bits(sel, count, default), statement.bits(neg, count)))
            for sel, default, neg in (("op_sel", False, "neg_lo"), ("op_sel_hi", True, "neg_hi"))
        ]
    whole = syntax.place(result, KINDS["u32"], wide, Vector)
    compute = _compute(op, width, *_output_modifiers(op, statement))
    low, high = evaluators = [_apply(compute, [i.read for i in inputs]) for inputs in halves]
    flows = [
        Flow([i.place for i in halves[n]], [select(whole, n * width, width)], evaluators[n], op.copies)
        for n in range(2)
    ]
    if wide:
        execute = _store(lambda w: (low(w), high(w)), [flow.results[0] for flow in flows])
    else:
        execute = _store(lambda w: low(w) | high(w) << 16, [whole])
    return Instruction(op.name, execute, flows)


@lru_cache(maxsize=1 << 14)
def _input(
    text: str,
    kind: Kind,
    flushes: bool,
    file: type = Register,
    shift: int = 0,
    width: int = 64,
    wide: bool = False,
    negate: bool = False,
) -> Input:
    """At most `width` bits of an operand, from bit `shift`. `wide` marks a packed pair of registers."""
    if text in _STATE:
        return Input(_STATE[text], _STATE[text].read)
    if kind is MASK:
        mask = LaneMask(syntax.place(text, KINDS["u64"], True, Scalar))
        return Input(mask, mask.read)
    source = syntax.source(text)
    whole = syntax.place(source.text, kind, wide or kind.width == 64, file)
    place = select(whole, shift, min(width, kind.width, whole.width - shift))
    read = _modified(place, kind, source._replace(negate=source.negate != negate), flushes)
    if isinstance(whole, Constant) and whole.bits and (shift == 32 or kind.fmt is BF16):
        read = _doubting(read, "inline-constant", always=True)
    return Input(place, read)


def _modified(place: Place, kind: Kind, source: Source, flushes: bool) -> Read:
    read: Read = place.read
    if source.extend_sign and place.width < kind.width:
        read = _then(read, lambda x: sign_extend(x, place.width).view(np.uint64) & (1 << kind.width) - 1)
    if kind.fmt is None:
        if source.negate or source.absolute:
            raise Unsupported("emulator: neg or abs on an integer operand")
        return _then(read, lambda x: sign_extend(x, kind.width)) if kind.signed else read
    fmt = kind.fmt
    if source.absolute:
        read = _then(read, lambda x: x & fmt.magnitude)
    if source.negate:
        read = _then(read, lambda x: x ^ fmt.sign)
    return (lambda w: w.units[fmt].input(read(w))) if flushes else read


def _then(read: Read, change: Callable[[Value], Value]) -> Read:
    return lambda w: change(read(w))


def _doubting(read: Read, rule: str, always: bool = False) -> Read:
    """Notes `rule` wherever the value is not zero, or everywhere."""

    def doubted(w: Waves) -> Value:
        value = read(w)
        w.doubt(rule, lambda: (value != 0) | always)
        return value

    return doubted


@lru_cache(maxsize=1 << 12)
def _changes_sign(text: str) -> bool:
    source = syntax.source(text)
    return source.negate or source.absolute


def _doubting_select(compute: Compute) -> Compute:
    def doubted(w: Waves, *values: Value) -> Value:
        result: Value = compute(w, *values)
        u = w.units[F32]
        u.doubt("select-modifiers", lambda: F32.is_snan(result) | (u.input(result) != result))
        return result

    return doubted


def _output_modifiers(op: Op, statement: Statement) -> tuple[int, bool]:
    """The power of two that omod scales by, and whether to clamp."""
    if not statement.modifiers:
        return 0, False
    is_float = op.unit is not None and op.results[0].kind.fmt is not None
    power = 0
    for (name, factor), scale in _OUTPUT_SCALES.items():
        if is_float and statement.modifiers.get(name) == factor:
            power = scale
            del statement.modifiers[name]
    return power, (is_float or op.saturates) and statement.flag("clamp")


@cache
def _compute(op: Op, width: int, power: int, clamp: bool) -> Compute:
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


def _finish_bits(kind: Kind, width: int, clamp: bool) -> Callable[[Waves, Value], Value]:
    if kind is MASK or (kind.fmt and width == kind.width):
        return lambda w, result: result
    if width == 64:
        return lambda w, result: result.astype(np.uint64, copy=False)
    ones = np.array((1 << width) - 1, np.uint64)
    if not clamp:
        return lambda w, result: result.astype(np.uint64, copy=False) & ones
    lowest = -(1 << kind.width - 1) if kind.signed else 0
    highest = lowest + (1 << kind.width) - 1
    return lambda w, result: np.clip(result.view(np.int64), lowest, highest).view(np.uint64) & ones


def _apply(compute: Compute, reads: Sequence[Read]) -> Callable[[Waves], Any]:
    # Partials, because closures would leave the garbage collector more objects for each cached line.
    if len(reads) == 2:
        return partial(_evaluate_two, compute, reads[0], reads[1])
    return partial(_evaluate, compute, reads)


def _evaluate_two(compute: Compute, a: Read, b: Read, w: Waves) -> Any:
    return compute(w, a(w), b(w))


def _evaluate(compute: Compute, reads: Sequence[Read], w: Waves) -> Any:
    return compute(w, *[read(w) for read in reads])


def _store(evaluate: Callable[[Waves], Any], places: Sequence[Place]) -> Execute:
    return partial(_write_one, evaluate, places[0]) if len(places) == 1 else partial(_write, evaluate, places)


def _write_one(evaluate: Read, place: Place, w: Waves) -> None:
    place.write(w, evaluate(w))


def _write(evaluate: Callable[[Waves], Any], places: Sequence[Place], w: Waves) -> None:
    for place, value in zip(places, evaluate(w), strict=True):
        place.write(w, value)


def _after(first: Read, second: Execute) -> Execute:
    def execute(w: Waves) -> None:
        first(w)
        second(w)

    return execute
