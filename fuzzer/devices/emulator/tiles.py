"""The LDS instructions of matrix kernels: loads straight into LDS, and reads that transpose."""

from functools import partial

import numpy as np

from fuzzer.devices.emulator import addressing, syntax
from fuzzer.devices.emulator.addressing import MemoryEncoding
from fuzzer.devices.emulator.instruction import Decoder, Flow, MachineInstr
from fuzzer.devices.emulator.loadstore import WHOLE_LOADS, Access
from fuzzer.devices.emulator.ops.bits import sign_extend
from fuzzer.devices.emulator.ops.row import Value
from fuzzer.devices.emulator.places import Vgpr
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


def _read_transposed(dtype: type[np.unsignedinteger], statement: Statement) -> MachineInstr:
    """The 64 bits of a row's lanes, end to end, are a matrix of 16 columns. Each lane gets one column."""
    result, vector = statement.expect(2)
    results = syntax.exactly(result, 2, Vgpr)
    space, address = addressing.LOCAL.locate(statement, [vector])

    def execute(w: Waves) -> None:
        w.need_all_lanes()
        dwords = np.stack(space.load(w, address(w), 4, 2, w.lanes), axis=-1).astype(np.uint32)
        columns = dwords.view(dtype).reshape(len(dwords), WIDEST_WAVE // _ROW, -1, _ROW).swapaxes(2, 3)
        moved = np.ascontiguousarray(columns).view(np.uint32).reshape(dwords.shape)
        for n, place in enumerate(results):
            place.write(w, moved[..., n].astype(np.uint64))

    return MachineInstr(execute, [Flow([], [place]) for place in results])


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
        "ds_read_b64_tr_b16": partial(_read_transposed, np.uint16),
        "ds_read_b64_tr_b8": partial(_read_transposed, np.uint8),
    },
}
