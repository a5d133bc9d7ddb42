"""The LDS instructions of matrix kernels: loads straight into LDS, and reads that transpose."""

from functools import partial

import numpy as np

from fuzzer.devices.emulator import addressing, elements, syntax
from fuzzer.devices.emulator.addressing import MemoryEncoding
from fuzzer.devices.emulator.instruction import Decoder, Flow, MachineInstr
from fuzzer.devices.emulator.loadstore import WHOLE_LOADS, Access
from fuzzer.devices.emulator.ops.bits import sign_extend
from fuzzer.devices.emulator.ops.row import Value
from fuzzer.devices.emulator.places import Vgpr, select
from fuzzer.devices.emulator.spaces import Local, Location
from fuzzer.devices.emulator.syntax import Statement
from fuzzer.devices.emulator.waves import M0, WIDEST_WAVE, WORD, Waves

_LOCAL = Local()
_ROW = 16


def _load_to_lds(encoding: MemoryEncoding, access: Access, statement: Statement) -> MachineInstr:
    """The lanes fill adjacent slots from M0, and the instruction's offset moves both ends."""
    statement.flag("lds")
    offset, slot = syntax.integer(statement.modifiers.get("offset", "0")), 4 if access.elements == 1 else 16
    space, address = encoding.locate(statement, statement.expect(encoding.operands - 1))

    def destination(w: Waves) -> Value:
        return w.registers[M0] + w.lane_ids * slot + (offset & 0xFFFFFFFF) & WORD

    def execute(w: Waves) -> None:
        values = space.load(w, address(w), access.size, access.elements, w.lanes)
        if access.signed:
            values = [sign_extend(values[0], 8 * access.size).view(np.uint64) & WORD]
        _LOCAL.store(w, destination(w), 4, values, w.lanes)

    flows = [Flow([], [Location(_LOCAL, destination, 4 * n, 4)]) for n in range(access.elements)]
    return MachineInstr(execute, flows)


def _read_transposed(width: int, count: int, statement: Statement) -> MachineInstr:
    """The `count` dwords of a row's lanes, end to end, are a matrix of 16 columns. Each lane gets one."""
    result, vector = statement.expect(2)
    results = syntax.exactly(result, count, Vgpr)
    space, address = addressing.LOCAL.locate(statement, [vector])
    lane, in_lane = np.arange(WIDEST_WAVE), 32 * count // width
    lanes, positions = divmod(np.arange(in_lane)[:, None] * _ROW + lane % _ROW, in_lane)
    lanes += lane - lane % _ROW

    def execute(w: Waves) -> None:
        w.need_all_lanes()
        numbers = elements.split(space.load(w, address(w), 4, count, w.lanes), width)
        moved = [numbers[:, sources, places] for sources, places in zip(lanes, positions, strict=True)]
        for place, value in zip(results, elements.join(moved, width), strict=True):
            place.write(w, value)

    def origin(n: int, w: Waves) -> Value:
        starts = np.broadcast_to(address(w), (len(w.run), WIDEST_WAVE))
        found: Value = starts[:, lanes[n]] + (positions[n] * width // 8).astype(np.uint64)
        return found

    if width < 8:
        return MachineInstr(execute, [Flow([], [place]) for place in results])
    parts = [select(place, shift, width) for place in results for shift in range(0, 32, width)]
    sources = [Location(space, partial(origin, n), 0, width // 8) for n in range(in_lane)]
    return MachineInstr(execute, [Flow([a], [b], copies=True) for a, b in zip(sources, parts, strict=True)])


_ENCODINGS = addressing.encodings(atomic=False)
TO_LDS: dict[str, Decoder] = {
    f"{prefix}_load_{name}": partial(_load_to_lds, _ENCODINGS[prefix], access)
    for prefix in ("global", "buffer")
    for name, access in WHOLE_LOADS.items()
}
"""What these loads become with the modifier `lds`."""
DECODERS: dict[str, dict[str, Decoder]] = {
    "cdna": {f"global_load_lds_{name}": TO_LDS[f"global_load_{name}"] for name in WHOLE_LOADS},
    "gfx950": {
        f"ds_read_b{32 * count}_tr_b{width}": partial(_read_transposed, width, count)
        for width, count in ((16, 2), (8, 2), (6, 3), (4, 2))
    },
}
