import numpy as np
import pytest

from fuzzer.devices.arena import ArenaLayout
from fuzzer.errors import DeviceFault
from fuzzer.launch import Argument, Launch

BASE = 0x7F00_0000_0000


def laid_out(*arguments):
    layout = ArenaLayout(Launch(1, 1, arguments))
    arena = np.full(layout.size, 0x11, np.uint8)
    layout.write(arena, BASE)
    return layout, arena


def pointer_at(arena, place):
    return int.from_bytes(arena[place : place + 8].tobytes(), "little") - BASE


def test_a_table_points_into_its_own_runs_buffer_and_comes_back_as_offsets():
    offsets = np.array([[4, 0], [0, 4]], np.uint64).view(np.uint8)
    hidden = np.arange(16, dtype=np.uint8).reshape(2, 8)
    layout, arena = laid_out(
        Argument("table", offsets, True, "rows"), Argument("rows", hidden, True, passed=False)
    )
    (slot,) = layout.slots
    tables = [pointer_at(arena, slot.start + run * slot.step) for run in range(2)]
    assert [[arena[pointer_at(arena, table + n)] for n in (0, 8)] for table in tables] == [[4, 0], [8, 12]]
    buffers = layout.read(arena, BASE)
    assert np.array_equal(buffers["table"], offsets)
    assert np.array_equal(buffers["rows"], hidden)


@pytest.mark.parametrize("size", [0, 4, 256])
@pytest.mark.parametrize("run", [0, 1])
def test_a_store_on_either_side_of_any_run_is_a_fault(size, run):
    for offset in (-256, -1, size, size + 255):
        layout, arena = laid_out(*(Argument(name, np.zeros((2, size), np.uint8), True) for name in "abc"))
        assert layout.read(arena, BASE)["b"].shape == (2, size)
        slot = layout.slots[1]
        arena[pointer_at(arena, slot.start + run * slot.step) + offset] = 0
        with pytest.raises(DeviceFault, match="next to %b"):
            layout.read(arena, BASE)
