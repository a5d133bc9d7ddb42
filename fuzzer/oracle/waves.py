"""Operations that read other lanes of the wave. What an inactive lane holds is unspecified."""

from collections.abc import Callable

import numpy as np

from fuzzer.errors import Unsupported
from fuzzer.floats import Mask
from fuzzer.ir.model import Instruction
from fuzzer.ir.op import Op, Site
from fuzzer.ir.ops import OPS, WAVE_REDUCTIONS
from fuzzer.ir.types import I32
from fuzzer.oracle.between_lanes import fixed, moved
from fuzzer.oracle.graph import Node, apply, blurred, constant, flag, select
from fuzzer.oracle.grid import Grid
from fuzzer.oracle.lanes import MAY_BE_POISON, UNSAFE, Index, Lanes, derived, truncated
from fuzzer.targets import Target

_OUTSIDE, _UNKNOWN = -1, -2
"""In place of a source lane: one past the end of the row or wave, and one that the ISA does not name."""
_CDNA_CONTROLS, _RDNA_CONTROLS = (0x130, 0x134, 0x138, 0x13C, 0x142, 0x143), range(0x160, 0x170)


def _dpp_source(control: int, lane: Index, rdna: bool = False) -> Index:
    """From the ISA's table of `DPP_CTRL` values. A row is sixteen lanes."""
    row, column, count = lane & ~15, lane & 15, control & 15
    if control < 0x100:
        return lane & ~3 | control >> 2 * (lane & 3) & 3
    by_count = {
        0x100: np.where(column + count < 16, lane + count, _OUTSIDE),  # row_shl
        0x110: np.where(column >= count, lane - count, _OUTSIDE),  # row_shr
        0x120: row | column - count & 15,  # row_ror
    }
    sources = {
        **{base + count: source for base, source in by_count.items() if count},
        0x130: np.where(lane < 63, lane + 1, _OUTSIDE),  # wave_shl
        0x134: lane + 1 & 63,  # wave_rol
        0x138: np.where(lane > 0, lane - 1, _OUTSIDE),  # wave_shr
        0x13C: lane - 1 & 63,  # wave_ror
        0x140: lane ^ 15,  # row_mirror
        0x141: lane ^ 7,  # row_half_mirror
        0x142: np.where(lane >= 16, row - 1, _UNKNOWN),  # row_bcast:15
        0x143: np.where(lane >= 32, 31, _UNKNOWN),  # row_bcast:31
        0x150 + count: row | count,  # row_newbcast, which RDNA calls row_share
        0x160 + count: lane ^ count,  # row_xmask
    }
    if control not in sources or control in (_CDNA_CONTROLS if rdna else _RDNA_CONTROLS):
        raise Unsupported(f"oracle: the DPP control {control:#x}")
    return np.asarray(sources[control])


def _immediate(node: Node) -> int:
    return int(node.value.bits[0])


def _with_own_poison(result: Node, operand: Node) -> Node:
    """LLVM folds a ballot or a reduction of poison to poison."""
    return Node(
        result.type, result.value.blurred(operand.value.tainted(UNSAFE), result.type.ones, MAY_BE_POISON)
    )


class Wave:
    """One execution of a cross-lane operation, in every wave at once."""

    def __init__(self, grid: Grid, target: Target, active: Mask, instruction: Instruction) -> None:
        self._target = target
        self._grid, self._active, self._instruction = grid, active, instruction

    def compute(self, *operands: Node) -> list[Node]:
        if step := WAVE_REDUCTIONS.get(self._instruction.op):
            return [_with_own_poison(self._reduced(OPS[step], operands[0]), operands[0])]
        method: Callable[..., Node | list[Node]] = getattr(
            self, "_" + self._instruction.op.short_name.replace(".", "_")
        )
        result = method(*operands)
        return result if isinstance(result, list) else [result]

    def _fetch(self, node: Node, position: Index, unknown: Mask | bool = False) -> Node:
        """The value at each lane's `position` in its wave."""
        waves = self._grid.waves
        source = np.clip(waves.first + position, waves.first, waves.last)
        found = (source == waves.first + position) & self._active[source] & ~np.asarray(unknown)
        return blurred(moved(node, source, self._active & found), self._active & ~found)

    def _number(self, node: Node) -> tuple[Index, Mask]:
        """An operand that picks a lane, and where it is not fixed."""
        bits, vague, _ = fixed(node, self._active).full()
        return bits.astype(np.intp), vague > 0

    def _first_active(self) -> Index:
        grid = self._grid
        return grid.waves.over(np.minimum, np.where(self._active, grid.in_wave, grid.wave_size))

    def _ds_bpermute(self, address: Node, value: Node) -> Node:
        number, unknown = self._number(address)
        source, span = (number >> 2) % self._grid.wave_size, self._target.permute_span
        # For a lane out of its reach the instruction takes one within it, but LLVM may use `readlane`.
        return self._fetch(value, source, unknown | (source // span != self._grid.in_wave // span))

    def _ds_permute(self, address: Node, value: Node) -> Node:
        """Each lane sends its value. Of several senders the highest wins, and with none a lane gets zero."""
        grid, (number, unknown) = self._grid, self._number(address)
        position = (number >> 2) % grid.wave_size
        unknown |= position ^ grid.in_wave >= self._target.permute_span
        receiver = grid.waves.first + position
        senders, source = self._active & (receiver <= grid.waves.last), np.full(grid.count, _OUTSIDE)
        np.maximum.at(source, receiver[senders], grid.in_wave[senders])
        found = select(flag(source >= 0), self._fetch(value, source), constant(I32, 0, grid.count))
        return blurred(found, grid.waves.over(np.logical_or, self._active & unknown))

    def _reduced(self, step: Op, value: Node) -> Node:
        """Over the active lanes, a step for each doubling."""
        waves, type, site = self._grid.waves, value.type, Site((value.type, value.type), value.type)
        bits, vague, _ = fixed(value, self._active).full()
        held, lanes, distance = self._active, np.arange(len(bits)), 1
        while distance < self._grid.wave_size:
            other = np.minimum(lanes + distance, waves.last)
            more = held[other] & (lanes + distance <= waves.last)
            both = truncated(step.compute[0](site, bits, bits[other]), type.ones)
            bits, held = np.where(more, np.where(held, both, bits[other]), bits), held | more
            distance *= 2
        unknown = waves.over(np.logical_or, self._active & (vague > 0))
        return Node(type, Lanes(bits[waves.first]).blurred(unknown, type.ones))

    def _ds_swizzle(self, value: Node, pattern: Node) -> Node:
        offset, lane = _immediate(pattern), self._grid.in_wave
        if offset >> 8 == 0x80:
            return self._fetch(value, _dpp_source(offset & 0xFF, lane))
        if offset >> 12 == 0xC:
            # Rotation: the lane's bits in the mask stay, and the others count up or down.
            fixed_bits, count = offset & 31 | 32, offset >> 5 & 31
            turned = lane + (-count if offset >> 10 & 1 else count)
            return self._fetch(value, lane & fixed_bits | turned & 31 & ~fixed_bits)
        if offset >> 15:
            raise Unsupported(f"oracle: the ds.swizzle pattern {offset:#x}")
        keep, force, flip = offset & 31, offset >> 5 & 31, offset >> 10
        return self._fetch(value, (lane & (keep | 32) | force) ^ flip)

    def _readfirstlane(self, value: Node) -> Node:
        return self._fetch(value, self._first_active())

    _readfirstlane_p3 = _readfirstlane

    def _readlane(self, value: Node, lane: Node) -> Node:
        return self._fetch(value, *self._uniform(lane))

    def _uniform(self, node: Node) -> tuple[Index, Mask]:
        """An operand that must be the same throughout the wave, and where it is not."""
        (number, unknown), waves = self._number(node), self._grid.waves
        first = number[np.minimum(waves.first + self._first_active(), waves.last)]
        return first, waves.over(np.logical_or, self._active & (unknown | (number != first)))

    def _ballot(self, condition: Node) -> Node:
        grid, type = self._grid, self._instruction.type
        bits, vague, taint = (part * self._active for part in fixed(condition, self._active).full())
        position = grid.in_wave.astype(np.uint64)
        bits, vague = (
            truncated(grid.waves.over(np.bitwise_or, x << position), type.ones) for x in (bits, vague)
        )
        result = Lanes(bits, vague, np.zeros_like(bits)) if vague.any() else Lanes(bits)
        unknown = grid.waves.over(np.logical_or, taint & UNSAFE > 0)
        return _with_own_poison(Node(type, result.blurred(unknown, type.ones)), condition)

    def _update_dpp(self, old: Node, value: Node, *immediates: Node) -> Node:
        control, rows, banks, zero_outside = map(_immediate, immediates)
        lane = self._grid.in_wave
        source = _dpp_source(control, lane, self._target.is_rdna)
        enabled = (rows >> (lane >> 4) & banks >> (lane >> 2 & 3) & 1) > 0
        outside = constant(old.type, 0, self._grid.count) if zero_outside else old
        return select(
            flag(enabled), select(flag(source == _OUTSIDE), outside, self._fetch(value, source)), old
        )

    def _within_rows(self, other_row: int, value: Node, low: Node, high: Node) -> Node:
        """The two selectors hold a column for each lane of a row."""
        (low_bits, low_open), (high_bits, high_open) = self._uniform(low), self._uniform(high)
        lane = self._grid.in_wave
        column = np.where(lane & 8, high_bits, low_bits) >> 4 * (lane & 7) & 15
        return self._fetch(value, lane & ~15 ^ other_row | column, low_open | high_open)

    def _permlane16(self, _: Node, value: Node, low: Node, high: Node, *_flags: Node) -> Node:
        return self._within_rows(0, value, low, high)

    def _permlanex16(self, _: Node, value: Node, low: Node, high: Node, *_flags: Node) -> Node:
        return self._within_rows(16, value, low, high)

    def _permlane64(self, value: Node) -> Node:
        return self._fetch(value, self._grid.in_wave ^ 32)

    def _swap(self, span: int, first: Node, second: Node) -> list[Node]:
        """The odd stretches of `first` change places with the even ones of `second`."""
        lane = self._grid.in_wave
        odd = flag(lane & span > 0)
        return [
            select(odd, self._fetch(second, lane ^ span), first),
            select(odd, second, self._fetch(first, lane ^ span)),
        ]

    def _permlane16_swap(self, first: Node, second: Node, *_: Node) -> list[Node]:
        return self._swap(16, first, second)

    def _permlane32_swap(self, first: Node, second: Node, *_: Node) -> list[Node]:
        return self._swap(32, first, second)


def count_below(grid: Grid, half: int, mask: Node, base: Node) -> Node:
    """`mbcnt`: `base` plus the bits of one half of a wave's mask that stand for lower lanes."""
    below = Node(I32, Lanes(truncated((1 << np.clip(grid.in_wave - 32 * half, 0, 32)) - 1, I32.ones)))

    def rule(mask: Lanes, base: Lanes, below: Lanes) -> Lanes:
        bits = truncated(base.bits + np.bitwise_count(mask.bits & below.bits), I32.ones)
        return derived(bits, (mask, base), I32.ones)

    return apply(I32, rule, (mask, base, below))
