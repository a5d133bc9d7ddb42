"""Inputs that have been through memory: a variable on the stack, LDS, or an atomic update."""

import numpy as np

from fuzzer.generate.addresses import at_offset, base_of
from fuzzer.generate.expression import Expression
from fuzzer.ir.compound import FILL
from fuzzer.ir.model import Value, splat
from fuzzer.ir.ops import BARRIER, FLOAT_UPDATES, INTEGER_UPDATES
from fuzzer.ir.types import DOUBLE, FLOAT, HALF, I1, I8, I16, I32, I64, VOID, Type, array, struct, vector

REGION_BYTES = 32
"""The most that a lane has of a variable, or of LDS."""
_SCALARS = (I8, I16, I32, I32, I64, HALF, FLOAT, DOUBLE)
_COMMUTING = ("add", "sub", "and", "or", "xor", "max", "min", "umax", "umin")
_SCOPES = ("agent", "agent", "workgroup", "")


class _Region:
    """Some bytes of a lane's own, which are written in full and then read and written in parts."""

    def __init__(self, e: Expression, wanted: Type) -> None:
        self._e, self._wanted = e, wanted
        self.element = wanted.scalar if e.rng.random() < 0.6 else e.rng.choice(_SCALARS)
        self.size = min(max(wanted.stride, self.element.size) * e.rng.choice((2, 4)), REGION_BYTES)
        self.count = self.size // self.element.size

    def place(self, base: Value, type: Type) -> tuple[Value, int]:
        """Where one fits, at a constant or a computed index, and its alignment."""
        rng, frame = self._e.rng, self._e.frame
        step = type if rng.random() < 0.5 else rng.choice((type.scalar, self.element))
        places = (self.size - type.size) // step.stride + 1
        index: Value = splat(I32, rng.randrange(places))
        if places > 1 and rng.random() < 0.5:
            index = frame.and_(
                frame.index(rng, rng.choice(("lane", "group"))), (1 << places.bit_length() - 1) - 1
            )
        index, pointee = (frame.mul(index, step.stride), I8) if rng.random() < 0.3 else (index, step)
        address = frame.emit("getelementptr", base.type, base, index, pointee=pointee, flags=("inbounds",))
        return address, min(step.align, type.align, 16)

    def write(self, base: Value) -> None:
        e, rng, frame = self._e, self._e.rng, self._e.frame
        if rng.random() < 0.25:
            frame.emit(FILL.name, VOID, base, e.constants.draw(I8), splat(I32, self.size), splat(I1, 0))
        else:
            part = (
                vector(self.element, min(self.count, 4))
                if self.count > 4 or rng.random() < 0.5
                else self.element
            )
            for index in range(self.size // part.size):
                frame.store(e.plain_input(part), base, index, align=min(part.align, 16))
        for _ in range(rng.choice((1, 1, 2))):
            types = [
                self._wanted,
                self.element,
                *(
                    vector(self.element, n)
                    for n in e.profile.lengths
                    if n < self.count and e.profile.lengths[n]
                ),
            ]
            type = rng.choice(types)
            address, align = self.place(base, type)
            if rng.random() < 0.8:
                frame.store(e.plain_input(type), address, align=align)
            else:
                frame.emit(
                    "llvm.memmove",
                    VOID,
                    address,
                    self.place(base, type)[0],
                    splat(I32, type.size),
                    splat(I1, 0),
                )

    def read(self, base: Value) -> Value:
        address, align = self.place(base, self._wanted)
        return self._e.risky(self._e.frame.load(self._wanted, address, align=align))


def _fits(e: Expression, type: Type) -> bool:
    return type.scalar != I1 and type.stride < REGION_BYTES and not e.is_safe


def stacked(e: Expression, type: Type) -> Value | None:
    """A back end would rather keep such a variable in registers."""
    if not _fits(e, type):
        return None
    region = _Region(e, type)
    shapes = [array(region.element, region.count)] * 3 + [vector(region.element, region.count)]
    shapes += [
        array(vector(region.element, 2), region.count // 2),
        array(array(region.element, 2), region.count // 2),
    ]
    region.write(base := e.frame.on_stack(e.rng.choice(shapes)))
    return region.read(base)


def overwritten(e: Expression, type: Type) -> Value | None:
    """Through a row of a buffer. A compiler forwards stores to loads there, and joins neighbours."""
    if not _fits(e, type):
        return None
    frame, region = e.frame, _Region(e, type)
    table = frame.table(vector(I32, REGION_BYTES // I32.size), "lane", np.zeros_like)
    row = frame.mul(table.row, REGION_BYTES)
    region.write(own := at_offset(e.rng, frame, base_of(e, table, False, 0), row, 0))
    return region.read(own)


def shared(e: Expression, type: Type) -> Value | None:
    """Through LDS. Where the whole workgroup is present, it may be what another lane wrote."""
    if not _fits(e, type):
        return None
    rng, frame, region = e.rng, e.frame, _Region(e, type)

    def base(lane: Value) -> Value:
        return at_offset(rng, frame, frame.lds(REGION_BYTES), frame.mul(lane, REGION_BYTES), 0)

    region.write(own := base(frame.lane))
    if not e.is_unbranched or BARRIER.name in e.profile.without or rng.random() < 0.5:
        return region.read(own)
    frame.barrier()
    value = region.read(base(frame.xor(frame.lane, rng.randrange(1, frame.lanes))))
    frame.barrier()
    return value


def exchanged(e: Expression, type: Type) -> Value | None:
    """What an atomic finds in a place of the lane's own. What it leaves there is a result too."""
    rng, frame = e.rng, e.frame
    is_pair = type.count == 2 and type.is_float and type.width == 32 and "LLVM 19" not in e.profile.without
    if type.scalar == I1 or (type.count and not is_pair) or e.is_safe:
        return None
    table, value = frame.table(type, "lane"), e.plain_input(type) if type.is_float else e.value(type, 1)
    update = rng.choice(INTEGER_UPDATES if type.is_int else FLOAT_UPDATES[is_pair:])
    is_of_buffers = type.width >= 32 and type.is_int and update in ("xchg", *_COMMUTING)
    base = base_of(e, table, False, table.size if is_of_buffers else 0)
    address, scope = at_offset(rng, frame, base, frame.mul(table.row, type.size), 0), rng.choice(_SCOPES)
    if type.is_int and rng.random() < 0.2:
        expected = e.constants.draw(type)
        pair = frame.emit(
            "cmpxchg", struct(type, I1), address, expected, value, ordering="monotonic monotonic", scope=scope
        )
        return e.risky(frame.emit("extractvalue", type, pair))
    return e.risky(
        frame.emit("atomicrmw", type, address, value, predicate=update, ordering="monotonic", scope=scope)
    )


def totalled(e: Expression, type: Type) -> Value | None:
    """An integer that every lane of a workgroup also combines into one place, which a back end would rather
    do once for a wave. What each finds there is left alone, since it depends on their order."""
    if type not in (I32, I64) or e.is_safe or not e.is_unbranched:
        return None
    rng, frame = e.rng, e.frame
    table, value = frame.table(type, "group"), e.value(type, 1)
    address = frame.address(type, base_of(e, table, False, table.size), table.row)
    frame.emit(
        "atomicrmw",
        type,
        address,
        value,
        predicate=rng.choice(_COMMUTING),
        ordering="monotonic",
        scope="agent",
    )
    return value
