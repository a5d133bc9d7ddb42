"""Atomics. The lanes of one instruction take effect in order, lowest wave and lane first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from fuzzer.devices.emulator import addressing, syntax
from fuzzer.devices.emulator.addressing import Located, MemoryEncoding
from fuzzer.devices.emulator.floatops import Pick
from fuzzer.devices.emulator.instruction import Decoder, Flow, MachineInstr
from fuzzer.devices.emulator.memory import displaced
from fuzzer.devices.emulator.ops.floating import PICKS
from fuzzer.devices.emulator.ops.row import KINDS, Value
from fuzzer.devices.emulator.places import Place, Vgpr
from fuzzer.devices.emulator.spaces import Location
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import WORD, WORD_BITS, Waves
from fuzzer.errors import DeviceFault
from fuzzer.floats import BF16, F16, F32, F64, Format, arith


class Atomic(NamedTuple):
    """One read-modify-write operation, with its names in assembly."""

    name: str
    """After `global_atomic_`. Empty if only LDS has it."""
    local_name: str
    """After `ds_`, with the letter of its type."""
    apply: Callable[..., Value]
    """From the value in memory and the operands to the new value."""
    merge: Callable[[Value, Value], Value] | None = None
    """From the operands of two lanes to one with the effect of both, which lets lanes go in parallel."""
    operands: int = 1
    signed: bool = False
    rule: str = ""
    """The unverified rule that it follows."""


def _second(first: Value, second: Value) -> Value:
    return second


def _compare_and_swap(old: Value, wanted: Value, new: Value) -> Value:
    return np.where(old == wanted, new, old)


_INTEGER_ATOMICS = (
    Atomic("swap", "wrxchg_b", _second, _second),
    Atomic("add", "add_u", np.add, np.add),
    Atomic("sub", "sub_u", np.subtract, np.add),
    Atomic("smin", "min_i", np.minimum, np.minimum, signed=True),
    Atomic("smax", "max_i", np.maximum, np.maximum, signed=True),
    Atomic("umin", "min_u", np.minimum, np.minimum),
    Atomic("umax", "max_u", np.maximum, np.maximum),
    Atomic("and", "and_b", np.bitwise_and, np.bitwise_and),
    Atomic("or", "or_b", np.bitwise_or, np.bitwise_or),
    Atomic("xor", "xor_b", np.bitwise_xor, np.bitwise_xor),
    Atomic("inc", "inc_u", lambda old, limit: np.where(old >= limit, 0, old + 1)),
    Atomic("dec", "dec_u", lambda old, limit: np.where((old == 0) | (old > limit), limit, old - 1)),
    Atomic("cmpswap", "cmpst_b", _compare_and_swap, operands=2),
    Atomic("", "rsub_u", lambda old, x: x - old),
    Atomic("", "mskor_b", lambda old, mask, x: old & ~mask | x, operands=2),
)


def _add_floats(fmt: Format, old: Value, x: Value) -> Value:
    """A register of 16-bit floats holds two."""
    a, b = (value.view(f"u{fmt.width // 8}").astype(np.uint64) for value in (old, x))
    total = arith.add(fmt, a, b)
    nan = np.where(fmt.is_nan(a), a, np.where(fmt.is_nan(b), b, fmt.sign | fmt.qnan)) | fmt.quiet
    return np.where(fmt.is_nan(total), nan, total).astype(f"u{fmt.width // 8}").view(old.dtype)


def _pick_float(fmt: Format, pick: Pick, signals: bool, old: Value, x: Value) -> Value:
    """A NaN gives way to a number, unless it `signals` and is signalling. Of two, the lane's own wins."""
    a, b = old.astype(np.uint64), x.astype(np.uint64)
    result = np.where(fmt.is_nan(a), fmt.quieted(b), np.where(fmt.is_nan(b), a, pick(fmt, a, b)))
    for each in (a, b) if signals else ():
        result = np.where(fmt.is_snan(each), fmt.with_quiet_bit(each), result)
    return result.astype(old.dtype)


def _in_turn(atomic: Atomic, rank: Value, initial: Value, operands: Sequence[Value]) -> Value:
    """What each lane leaves in memory. Lanes with one address are adjacent, and `rank` counts along them."""
    longest = int(rank.max())
    if atomic.merge:
        (merged,) = operands
        for distance in (1 << n for n in range(longest.bit_length())):
            pairs = atomic.merge(merged[:-distance], merged[distance:])
            merged[distance:] = np.where(rank[distance:] >= distance, pairs, merged[distance:])
        return atomic.apply(initial, merged)
    left = atomic.apply(initial, *operands)
    for turn in range(1, longest + 1):
        (now,) = np.nonzero(rank == turn)
        left[now] = atomic.apply(left[now - 1], *(x[now] for x in operands))
    return left


def _update(atomic: Atomic, size: int, located: Located, data: Sequence[Place], w: Waves) -> Value:
    """Change memory, and give what each lane found there."""
    space, address = located[0], located[1](w)
    lanes, shape = space.reaching(w, 0, size), (len(w.run), w.width)
    found, left = np.zeros(shape, np.uint64), np.zeros(shape, np.uint64)
    chosen = np.flatnonzero(np.broadcast_to(True if lanes is None else lanes, shape))
    if not chosen.size:
        return found

    def pick(value: Value) -> Value:
        return np.broadcast_to(value, shape).ravel()[chosen]

    owner = space.owner(w, address)
    chosen = chosen[np.lexsort((pick(address), pick(owner)))]
    addresses, owners = pick(address), pick(owner)
    if (displaced(addresses, space.offset) % size).any():
        raise DeviceFault(f"{size}-byte atomic at a misaligned address")
    first = np.append(True, (addresses[1:] != addresses[:-1]) | (owners[1:] != owners[:-1]))
    position = np.arange(chosen.size)
    rank = position - np.maximum.accumulate(position * first)

    dwords = space.load(w, address, 4, size // 4, lanes)
    dtype = np.dtype(f"{'i' if atomic.signed else 'u'}{size}")
    initial = pick(dwords[0] if size == 4 else dwords[0] | dwords[1] << WORD_BITS).astype(dtype)
    after = _in_turn(atomic, rank, initial, [pick(place.read(w)).astype(dtype) for place in data])
    found.ravel()[chosen] = np.where(first, initial, np.roll(after, 1)).view(f"u{size}")
    left.ravel()[chosen] = after.view(f"u{size}")
    # Of the lanes that store to one address the last wins, and it holds the final value.
    space.store(w, address, 4, [left] if size == 4 else [left & WORD, left >> WORD_BITS], lanes)
    return found


def _instruction(
    atomic: Atomic, size: int, located: Located, data: Sequence[Place], result: Place | None
) -> MachineInstr:
    def doubt(w: Waves) -> None:
        w.doubt(atomic.rule, lambda: np.ones((1, 1), np.bool_))

    def execute(w: Waves) -> None:
        doubt(w)
        found = _update(atomic, size, located, data, w)
        if result:
            result.write(w, found)

    # A trace ends here: what an atomic finds and leaves depends on any number of other lanes.
    flows = [Flow(data, [Location(*located, 0, size)], doubt)]
    if result:
        flows.append(Flow([], [result], doubt))
    return MachineInstr(execute, flows)


def _values(text: str, size: int, count: int) -> Sequence[Place]:
    return syntax.exactly(text, count, Vgpr) if size == 4 else syntax.pairs(text, count)


def _vector_memory(encoding: MemoryEncoding, atomic: Atomic, size: int, statement: Statement) -> MachineInstr:
    returns = statement.flag("glc") | statement.flag("sc0") | ("RETURN" in statement.modifiers.get("th", ""))
    # A buffer atomic returns its result in its data registers.
    has_result_operand = returns and encoding.stored_operand != 0
    others = list(statement.expect(encoding.operands + 1 if has_result_operand else encoding.operands))
    result = _values(others.pop(0), size, 1)[0] if has_result_operand else None
    data = _values(others.pop(encoding.stored_operand), size, atomic.operands)
    if returns and not has_result_operand:
        result = data[0]
    # Here cmpswap has the new value first, and in CDNA's LDS the expected one.
    located = encoding.locate(statement, others)
    return _instruction(atomic, size, located, data[::-1], result)


def _local(atomic: Atomic, size: int, returns: bool, statement: Statement) -> MachineInstr:
    texts = list(statement.expect(atomic.operands + (2 if returns else 1)))
    place = partial(syntax.place, kind=KINDS["u32"], wide=size == 8, file=Vgpr)
    result = place(texts.pop(0)) if returns else None
    located = addressing.local(texts.pop(0), statement.number("offset"), atomic=True)
    data = [place(text) for text in texts]
    if atomic.local_name.startswith("cmpstore"):
        data.reverse()
    return _instruction(atomic, size, located, data, result)


def _variants() -> Iterator[tuple[Atomic, int]]:
    """Each atomic under its full names, with its size."""
    for atomic in _INTEGER_ATOMICS:
        yield atomic._replace(local_name=f"{atomic.local_name}32"), 4
        wide_name = f"{atomic.name}_x2" if atomic.name else ""
        yield atomic._replace(name=wide_name, local_name=f"{atomic.local_name}64"), 8
    for fmt in (F16, BF16, F32, F64):
        name = f"{'pk_' if fmt.width == 16 else ''}add_{fmt.name}"
        yield Atomic(name, name, partial(_add_floats, fmt), rule="float-atomic"), max(4, fmt.width // 8)


def _extremes(suffix: str, in_memory: Format) -> Iterator[tuple[Atomic, int]]:
    """LDS has them for f32 and f64, and other memory for one of the two."""
    for fmt, (verb, pick) in product((F32, F64), PICKS.items()):
        name, apply = f"{verb}{suffix}_{fmt}", partial(_pick_float, fmt, pick, not suffix)
        yield Atomic(name if fmt is in_memory else "", name, apply, rule="atomic-min-max"), fmt.width // 8


def _rdna_spelling(atomic: Atomic) -> Atomic:
    """Its names for memory have a type, as those for LDS do."""
    verb, _, kind = atomic.local_name.rpartition("_")
    renamed = {"wrxchg": ("swap", "storexchg"), "cmpst": ("cmpswap", "cmpstore")}
    name, local_verb = renamed.get(verb, (verb, verb))
    return atomic._replace(name=atomic.name and f"{name}_{kind}", local_name=f"{local_verb}_{kind}")


def _decoders(variants: Iterable[tuple[Atomic, int]]) -> Iterator[tuple[str, Decoder]]:
    encodings = addressing.encodings(atomic=True)
    for atomic, size in variants:
        verb, _, kind = atomic.local_name.rpartition("_")
        yield f"ds_{verb}_{kind}", partial(_local, atomic, size, False)
        yield f"ds_{verb}_rtn_{kind}", partial(_local, atomic, size, True)
        for prefix, encoding in encodings.items() if atomic.name else ():
            yield f"{prefix}_atomic_{atomic.name}", partial(_vector_memory, encoding, atomic, size)


DECODERS = {
    "cdna": dict(_decoders([*_variants(), *_extremes("", F64)])),
    "gfx11": dict(_decoders(_extremes("", F32))),
    "gfx12": dict(_decoders(_extremes("_num", F32))),
    "rdna": dict(
        _decoders((_rdna_spelling(each), size) for each, size in _variants() if each.name != "add_f64")
    ),
}
