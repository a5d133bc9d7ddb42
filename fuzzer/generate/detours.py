"""What may come between an operation and the one that reads it: other lanes, a call, or a branch.

A back end must put waits and idle cycles between some pairs of instructions, and loses count most easily
where the two lie in different blocks or functions. A detour knows nothing of either end, so any pair can
come up.
"""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from fuzzer.generate.frame import Frame
from fuzzer.generate.profile import AMDGPU
from fuzzer.ir.model import Ref, Value
from fuzzer.ir.ops import WAVE_REDUCTIONS
from fuzzer.ir.types import DOUBLE, FLOAT, HALF, I16, I32, I64, Type, integer

if TYPE_CHECKING:
    from fuzzer.generate.expression import Expression

_PASSED = (HALF, FLOAT, DOUBLE, I16, I32, I64)
"""The scalars that every release passes to a function, with either instruction selector."""
_IN_A_ROW = (*range(0x101, 0x110), *range(0x111, 0x120), *range(0x121, 0x130), 0x140, 0x141)
"""The DPP controls that shift, rotate or mirror sixteen lanes. Those below 0x100 permute four."""
_ON_CDNA, _ON_RDNA = (0x130, 0x134, 0x138, 0x13C, 0x142, 0x143), range(0x150, 0x170)
_IDENTITIES = (0, 0, -1, 1, 1 << 31, (1 << 31) - 1)
"""A back end folds a move into the operation that reads it, if the lanes that it skips get the identity."""

Operands = tuple[Value | int, ...]


def _dpp(rng: Random, frame: Frame, bits: Value) -> Operands:
    controls = rng.choice(
        (_IN_A_ROW, _IN_A_ROW, range(0x100), _ON_RDNA if frame.target.is_rdna else _ON_CDNA)
    )
    rows, banks = (15 if rng.random() < 0.7 else rng.randint(1, 15) for _ in range(2))
    old: Value | int = bits if rng.random() < 0.25 else rng.choice(_IDENTITIES)
    return old, bits, rng.choice(controls), rows, banks, rng.getrandbits(1)


def _some_lane(rng: Random, frame: Frame, bits: Value) -> Operands:
    if rng.random() < 0.4:
        return bits, rng.randrange(32)
    return bits, frame.apply("llvm.amdgcn.readfirstlane", frame.and_(frame.index(rng, "lane"), 31))


def _permutation(rng: Random, frame: Frame, bits: Value) -> Operands:
    return bits, bits, rng.getrandbits(32), frame.index(rng, "group"), 0, rng.getrandbits(1)


def _pair(rng: Random, frame: Frame, bits: Value) -> Operands:
    return bits, rng.choice((bits, frame.index(rng, "lane"))), 0, 0


class _Move(NamedTuple):
    operands: Callable[[Random, Frame, Value], Operands]
    weight: float
    group: str = ""
    """Of instructions, if only some GPUs have it."""
    takes_64_bits: bool = False


_MOVES = {
    "llvm.amdgcn.update.dpp": _Move(_dpp, 6, takes_64_bits=True),
    "llvm.amdgcn.readlane": _Move(_some_lane, 2, takes_64_bits=True),
    "llvm.amdgcn.readfirstlane": _Move(lambda rng, frame, bits: (bits,), 1, takes_64_bits=True),
    "llvm.amdgcn.ds.swizzle": _Move(lambda rng, frame, bits: (bits, rng.getrandbits(5) << 10 | 31), 1),
    "llvm.amdgcn.ds.bpermute": _Move(
        lambda rng, frame, bits: (frame.shl(frame.and_(frame.index(rng, "lane"), 31), 2), bits), 1
    ),
    **{
        f"llvm.amdgcn.{name}": _Move(_permutation, 0.5, "rdna", True)
        for name in ("permlane16", "permlanex16")
    },
    **{f"llvm.amdgcn.permlane{span}.swap": _Move(_pair, 0.5, "gfx950") for span in (16, 32)},
    **{op.name: _Move(lambda rng, frame, bits: (bits, 0), 0.1, "reductions") for op in WAVE_REDUCTIONS},
}


def across_lanes(rng: Random, frame: Frame, value: Ref, without: frozenset[str]) -> Value:
    """The value as another lane has it, or all together. The whole wave must be active."""
    is_new = without.isdisjoint(("LLVM 22", AMDGPU))
    is_wide, groups = value.type.width == 64, {""}
    groups |= {"reductions", *frame.target.instruction_groups} if is_new else set()
    if value.type.scalar not in _PASSED or value.type.width not in (16, 32, 64) or (is_wide and not is_new):
        return value
    moves = {
        n: m
        for n, m in _MOVES.items()
        if n not in without and m.group in groups and m.takes_64_bits >= is_wide
    }
    (name,), whole = (
        rng.choices(list(moves), [each.weight for each in moves.values()]),
        integer(value.type.width),
    )
    bits = frame.resize(frame.bitcast(value, whole), I64 if is_wide else I32)
    moved = frame.apply(name, *moves[name].operands(rng, frame, bits))
    if moved.type.kind == "struct":
        moved = frame.emit("extractvalue", I32, moved, index=rng.randrange(2))
    return frame.bitcast(frame.resize(moved, whole), value.type)


def from_other_lanes(e: "Expression", type: Type) -> Value | None:
    """An input as another lane has it, or the lanes in which a condition holds."""
    if e.is_safe or not e.is_whole_wave:
        return None
    if type in (I16, I32, I64) and e.rng.random() < 0.3:
        condition = e.value(integer(1), 1)
        mask = e.frame.emit(
            "llvm.amdgcn.ballot", integer(max(e.frame.target.wave_size, type.width)), condition
        )
        return e.risky(e.frame.resize(mask, type))
    value = e.plain_input(type)
    return e.risky(across_lanes(e.rng, e.frame, value, e.profile.without)) if isinstance(value, Ref) else None


def through_a_call(frame: Frame, value: Ref, without: frozenset[str]) -> None:
    """Moves the operation that has just given the value into a function of its own."""
    if frame.body and (last := frame.body[-1]).name == value.name and last.op.weight:
        takes_any = without.isdisjoint(("LLVM 22", AMDGPU))
        passed = takes_any or all(each.type.scalar in _PASSED for each in (value, *last.operands))
        if passed and last.uses and last.op.name != "phi" and not last.op.undefined:
            frame.outline()
