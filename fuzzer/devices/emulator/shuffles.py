"""Data that crosses lanes: DPP, the permutes and swizzles of the LDS unit, and `v_permlane`."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from fuzzer.devices.emulator import syntax
from fuzzer.devices.emulator.instruction import Decoder, Flow, MachineInstr, move
from fuzzer.devices.emulator.ops import bits
from fuzzer.devices.emulator.ops.row import Value
from fuzzer.devices.emulator.places import Place, Sgpr, StateByte, Vgpr, element
from fuzzer.devices.emulator.spaces import both
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import EXEC, WIDEST_WAVE, Waves
from fuzzer.floats import Mask

_LANE = np.arange(WIDEST_WAVE)[None]
_ROW, _IN_ROW = _LANE & ~15, _LANE & 15
_NONE = -1

Route = Callable[[Waves], Value]
"""For each lane, the lane that it reads, or `_NONE`."""
Gate = Callable[[Waves], Mask]


def _enabled(w: Waves) -> Mask:
    """EXEC itself, which unlike `w.lanes` a gated write does not narrow."""
    w.need_all_lanes()
    return w.unpack(w.mask(EXEC))


def _gather(value: Value, lanes: Value) -> Value:
    if value.shape[1] == 1:
        return value
    return value.take(lanes[0], axis=1) if len(lanes) == 1 else np.take_along_axis(value, lanes, axis=1)


def _from_enabled(lanes: Value, w: Waves) -> Value:
    """A disabled lane is no source."""
    enabled, lanes = _enabled(w), lanes[:, : w.size]
    return lanes if enabled.all() else np.where(_gather(enabled, lanes), lanes, _NONE)


def _from_any(lanes: Value, w: Waves) -> Value:
    """With `fi`, a disabled lane is read like any other."""
    return lanes[:, : _enabled(w).shape[1]]


class Shuffled(Place):
    """A register as other lanes hold it. A lane with no source reads zero."""

    __slots__ = ("route", "whole")

    def __init__(self, whole: Place, route: Route) -> None:
        super().__init__(whole.text, whole.width)
        self.whole, self.route = whole, route

    def read(self, w: Waves) -> Value:
        lanes = self.route(w)
        value: Value = _gather(self.whole.read(w), lanes) * (lanes != _NONE)
        return value

    def cells(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        source = element(self.route(w), wave, lane)
        return [] if source == _NONE else self.whole.cells(w, wave, source)


class Gated(Place):
    """A result that only some of the enabled lanes write."""

    __slots__ = ("gate", "whole")

    def __init__(self, whole: Place, gate: Gate) -> None:
        super().__init__(whole.text, whole.width)
        self.whole, self.gate = whole, gate

    def read(self, w: Waves) -> Value:
        return self.whole.read(w)

    def write(self, w: Waves, value: Value) -> None:
        enabled, w.lanes = w.lanes, both(w.lanes, self.gate(w))
        self.whole.write(w, value)
        w.lanes = enabled

    def cells(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return self.whole.cells(w, wave, lane)

    def written(self, w: Waves, wave: int, lane: int) -> list[StateByte]:
        return self.whole.written(w, wave, lane) if element(self.gate(w), wave, lane) else []


def _in_groups(selectors: list[int]) -> Value:
    """The same pattern in each group of four or eight lanes."""
    last = len(selectors) - 1
    lanes: Value = _LANE & ~last | np.array(selectors)[_LANE & last]
    return lanes


_DPP_CONTROLS: dict[tuple[str, str], Value] = {
    **{("row_shl", str(n)): np.where(_IN_ROW + n < 16, _LANE + n, _NONE) for n in range(1, 16)},
    **{("row_shr", str(n)): np.where(n <= _IN_ROW, _LANE - n, _NONE) for n in range(1, 16)},
    **{("row_ror", str(n)): _ROW | _LANE - n & 15 for n in range(1, 16)},
    **{(name, str(n)): _ROW | n for n in range(16) for name in ("row_newbcast", "row_share")},
    **{("row_xmask", str(n)): _LANE ^ n for n in range(16)},
    ("wave_shl", "1"): np.where(_LANE < 63, _LANE + 1, _NONE),
    ("wave_shr", "1"): np.where(_LANE > 0, _LANE - 1, _NONE),
    ("wave_rol", "1"): _LANE + 1 & 63,
    ("wave_ror", "1"): _LANE - 1 & 63,
    ("row_mirror", ""): _LANE ^ 15,
    ("row_half_mirror", ""): _LANE ^ 7,
    ("row_bcast", "15"): np.where(_LANE > 15, _ROW - 1, _NONE),
    ("row_bcast", "31"): np.where(_LANE > 31, 31, _NONE),
}
# The controls that only one line of GPUs has.
RDNA_DPP = frozenset({"row_share", "row_xmask", "dpp8"})
CDNA_DPP = frozenset({"row_newbcast", "row_bcast", "wave_shl", "wave_shr", "wave_rol", "wave_ror"})


def dpp(statement: Statement) -> tuple[Route, Gate]:
    """Where an ALU instruction's first source comes from, and which lanes write its results."""
    modifiers = statement.modifiers
    fetch = _from_any if statement.number("fi") else _from_enabled
    if re.fullmatch(r"\[[0-7](,[0-7]){7}\]", modifiers.get("dpp8", "")):
        lanes = _in_groups([int(n) for n in modifiers.pop("dpp8")[1::2]])
        return partial(fetch, lanes), lambda w: np.ones((1, 1), np.bool_)
    control = next((entry for entry in modifiers.items() if entry in _DPP_CONTROLS), None)
    if control:
        lanes = _DPP_CONTROLS[control]
        del modifiers[control[0]]
    elif quad := re.fullmatch(r"\[([0-3]),([0-3]),([0-3]),([0-3])\]", modifiers.pop("quad_perm", "")):
        lanes = _in_groups([int(n) for n in quad.groups()])
    else:
        raise statement.refusal(next(iter(modifiers), "dpp"))
    rows, banks = (
        statement.number(name) & 15 if name in modifiers else 15 for name in ("row_mask", "bank_mask")
    )
    unmasked: Mask = (rows >> (_LANE >> 4) & banks >> (_IN_ROW >> 2) & 1).astype(np.bool_)
    # On these GPUs `bound_ctrl:0` is an old spelling of `bound_ctrl:1`.
    writes_zeros = statement.flag("bound_ctrl")
    unfed = unmasked & (lanes == _NONE) if control and control[0] == "row_bcast" else None

    def route(w: Waves) -> Value:
        sources = fetch(lanes, w)
        if unfed is not None:
            w.doubt("dpp-broadcast", lambda: unfed)
        return sources

    def gate(w: Waves) -> Mask:
        return unmasked[:, : w.size] if writes_zeros else unmasked[:, : w.size] & (route(w) != _NONE)

    return route, gate


def _addressed(address: Place, offset: int, w: Waves) -> Value:
    last = w.target.permute_span - 1
    lanes: Value = (address.read(w) + offset >> 2 & last).view(np.int64) | _LANE[:, : w.width] & ~last
    return lanes


def _pulled(address: Place, offset: int, w: Waves) -> Value:
    return _from_enabled(_addressed(address, offset, w), w)


def _pushed(address: Place, offset: int, w: Waves) -> Value:
    """Of the lanes that send to one, the highest wins."""
    enabled, targets = np.broadcast_arrays(_enabled(w), _addressed(address, offset, w))
    lanes = np.full(targets.shape, _NONE)
    waves, senders = np.nonzero(enabled)
    lanes[waves, targets[enabled]] = senders
    return lanes


def _permute(route: Callable[[Place, int, Waves], Value], statement: Statement) -> MachineInstr:
    result, address, data = (syntax.vector(text) for text in statement.expect(3))
    offset = statement.number("offset") & 0xFFFF
    return move(Shuffled(data, partial(route, address, offset)), result)


def _bitmask(keep: int, ones: int, flip: int) -> int:
    return keep | ones << 5 | flip << 10


def _letters(pattern: str) -> int:
    """Each bit of the lane's number is preserved, inverted, or set to 0 or 1."""
    return _bitmask(
        *(int("".join("1" if c in wanted else "0" for c in pattern), 2) for wanted in ("pi", "1", "i"))
    )


# How LLVM prints the 16 bits of a swizzle.
_SWIZZLE_MACROS: dict[str, Callable[[list[int]], int]] = {
    r"QUAD_PERM,([0-3]),([0-3]),([0-3]),([0-3])": lambda n: 0x8000 | n[0] | n[1] << 2 | n[2] << 4 | n[3] << 6,
    r"BROADCAST,(2|4|8|16|32),([0-9]{1,2})": lambda n: _bitmask(32 - n[0], n[1], 0),
    r"SWAP,(1|2|4|8|16)": lambda n: _bitmask(31, 0, n[0]),
    r"REVERSE,(2|4|8|16|32)": lambda n: _bitmask(31, 0, n[0] - 1),
    r"FFT,([0-9]{1,2})": lambda n: 0xE000 | n[0],
    r"ROTATE,([01]),([0-9]{1,2})": lambda n: 0xC000 | n[0] << 10 | n[1] << 5,
}


def _swizzle_pattern(statement: Statement) -> int:
    text = statement.modifiers.pop("offset", "0").replace(" ", "")
    if match := re.fullmatch(r'swizzle\(BITMASK_PERM,"([01pi]{5})"\)', text):
        return _letters(match[1])
    for macro, encode in _SWIZZLE_MACROS.items():
        if match := re.fullmatch(rf"swizzle\({macro}\)", text):
            return encode([int(number) for number in match.groups()])
    return syntax.integer(text) & 0xFFFF


def _swizzled(pattern: int) -> Value:
    """Each half of the wave is rearranged on its own."""
    low, middle = pattern & 31, pattern >> 5 & 31
    lanes: Value
    if pattern >= 0xE000:
        lanes = bits.reverse(5, _LANE.astype(np.uint64) & 31).view(np.int64) >> low.bit_count() | _LANE & low
    elif pattern >= 0xC000:
        lanes = _LANE & low | _LANE + (-middle if pattern & 1 << 10 else middle) & ~low
    elif pattern >= 0x8000:
        lanes = _in_groups([pattern >> 2 * n & 3 for n in range(4)])
    else:
        lanes = (_LANE & low | middle) ^ pattern >> 10
    lanes = lanes & 31 | _LANE & 32
    return lanes


def _swizzle(statement: Statement) -> MachineInstr:
    result, data = (syntax.vector(text) for text in statement.expect(2))
    route = partial(_from_enabled, _swizzled(_swizzle_pattern(statement)))
    return move(Shuffled(data, route), result)


def _swap_rows(size: int, statement: Statement) -> MachineInstr:
    """The odd groups of `size` lanes in the first register trade places with the even in the second."""
    first, second = (syntax.vector(text) for text in statement.expect(2))
    reads_disabled, writes_zeros = statement.number("fi"), statement.number("bound_ctrl")
    partner, odd = _LANE ^ size, _LANE & size != 0

    def route(w: Waves) -> Value:
        lanes = _from_enabled(partner, w)
        w.doubt("permlane-disabled", lambda: lanes == _NONE)
        return partner if reads_disabled else lanes

    def half(source: Vgpr, result: Vgpr, lanes: Mask) -> Flow:
        gated = Gated(result, lambda w: lanes if writes_zeros else lanes & (route(w) != _NONE))
        return Flow([Shuffled(source, route)], [gated], route, copies=True)

    flows = half(second, first, odd), half(first, second, ~odd)

    def execute(w: Waves) -> None:
        for flow, value in zip(flows, [flow.sources[0].read(w) for flow in flows], strict=True):
            flow.results[0].write(w, value)

    return MachineInstr(execute, flows)


def _permute_rows(partner: int, in_each_lane: bool, statement: Statement) -> MachineInstr:
    """`v_permlane16`, or `v_permlanex16`, which reads the row `partner` lanes away. The selectors are
    sixteen nibbles in two scalars, or else in a VGPR."""
    result, data, *texts = statement.expect(3 if in_each_lane else 4)
    selectors = [syntax.dwords(text, 1, Vgpr if in_each_lane else Sgpr) for text in texts]
    reads_disabled, writes_zeros = statement.bits("op_sel", 2)

    def route(w: Waves) -> Value:
        chosen = selectors[0].read(w)
        if not in_each_lane:
            chosen = (chosen | selectors[1].read(w) << 32) >> (w.lane_ids & 15) * 4
        lanes = (_ROW ^ partner)[:, : w.width] | (chosen & 15).view(np.int64)
        lanes = (_from_any if reads_disabled else _from_enabled)(lanes, w)
        w.doubt("permlane-disabled", lambda: lanes == _NONE)
        return lanes

    place: Place = syntax.vector(result)
    if not writes_zeros:
        place = Gated(place, lambda w: route(w) != _NONE)
    return move(Shuffled(syntax.vector(data), route), place)


def _swap_halves(statement: Statement) -> MachineInstr:
    """`v_permlane64_b32`, which does nothing in a wave of 32 lanes."""
    result, data = (syntax.vector(text) for text in statement.expect(2))
    source = Shuffled(data, lambda w: _from_any(_LANE ^ (32 if w.size == WIDEST_WAVE else 0), w))
    return move(source, Gated(result, lambda w: np.full((1, 1), w.size == WIDEST_WAVE)))


DECODERS: dict[str, dict[str, Decoder]] = {
    "": {
        "ds_bpermute_b32": partial(_permute, _pulled),
        "ds_permute_b32": partial(_permute, _pushed),
        "ds_swizzle_b32": _swizzle,
    },
    "gfx950": {f"v_permlane{n}_swap_b32": partial(_swap_rows, n) for n in (16, 32)},
    "rdna": {
        "v_permlane16_b32": partial(_permute_rows, 0, False),
        "v_permlanex16_b32": partial(_permute_rows, 16, False),
        "v_permlane64_b32": _swap_halves,
    },
    "gfx12": {
        "v_permlane16_var_b32": partial(_permute_rows, 0, True),
        "v_permlanex16_var_b32": partial(_permute_rows, 16, True),
        "ds_bpermute_fi_b32": partial(
            _permute, lambda *operands: _from_any(_addressed(*operands), operands[2])
        ),
    },
}
