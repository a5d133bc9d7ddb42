"""The quick paths give what the general ones do."""

import numpy as np
import pytest

from fuzzer.devices.emulator import fastfloat, run_sequence
from fuzzer.devices.emulator.memory import GlobalMemory
from fuzzer.errors import DeviceFault
from fuzzer.floats import BF16, F16, F32, NEAREST, Rounding, arith
from fuzzer.targets import find_target

RUN = np.zeros((4, 1), np.uint64)
LANES = np.arange(32, dtype=np.uint64).reshape(4, 8)


def mapped(writable=True):
    memory = GlobalMemory(b"")
    return memory, memory.add("buffer", (np.arange(512) % 251).astype(np.uint8)[None], writable)


SWAPPED = np.where(LANES == 5, 6, np.where(LANES == 6, 5, LANES)) * 8


@pytest.mark.parametrize(
    "offsets", [LANES * 8, LANES * 9, SWAPPED, LANES[:, :1] * 8, LANES[:1] * 8, LANES[:1, :1], LANES * 0]
)
def test_accesses_reach_each_lanes_bytes_and_the_last_lane_wins(offsets):
    memory, region = mapped()
    expected, every = region.bytes[0].copy(), np.broadcast_to(offsets + 3, LANES.shape).ravel().tolist()
    loaded = np.stack(memory.load(offsets + region.base, 4, 2, RUN, None, 3), axis=-1)
    found = np.broadcast_to(loaded, (4, 8, 2)).astype(np.uint32).tobytes()
    assert found == b"".join(expected[at : at + 8].tobytes() for at in every)
    memory.store(offsets + region.base, 4, [LANES, LANES + 100], RUN, None, 3)
    for lane, at in enumerate(every):
        expected[at : at + 8] = [lane, 0, 0, 0, lane + 100, 0, 0, 0]
    assert region.bytes[0].tolist() == expected.tolist()


@pytest.mark.parametrize("offset", [-1, 512 - 31 * 8 - 3])
def test_a_pointer_that_was_valid_is_checked_again_with_each_offset(offset):
    memory, region = mapped()
    address = LANES * 8 + region.base
    memory.store(address, 4, [LANES], RUN, None, 512 - 31 * 8 - 4)
    with pytest.raises(DeviceFault):
        memory.store(address, 4, [LANES], RUN, None, offset)
    with pytest.raises(DeviceFault):
        memory.load(address, 4, 1, RUN, None, offset)


def test_evenly_spaced_stores_to_read_only_memory_fault():
    memory, region = mapped(writable=False)
    with pytest.raises(DeviceFault, match="read-only"):
        memory.store(LANES * 8 + region.base, 4, [LANES], RUN, None)


def test_overlapping_pairs_and_their_halves_stay_consistent():
    code = """v_mov_b64 v[2:3], v[0:1]
        v_mov_b64 v[3:4], v[0:1]
        v_mov_b64 v[6:7], v[2:3]
        v_mov_b32 v4, 7
        v_mov_b64 v[8:9], v[3:4]"""
    found = run_sequence(code, find_target("gfx950"), {"v[0:1]": 2 << 32 | 1}, ["v[6:7]", "v[8:9]", "v3"])
    assert [int(value[0]) for value in found.registers.values()] == [1 << 32 | 1, 7 << 32 | 1, 1]


def same_numbers(fmt, found, expected):
    return np.array_equal(fmt.with_qnan(fmt.is_nan(found), found), expected)


@np.errstate(all="ignore")
def test_host_shortcuts_round_as_the_exact_arithmetic_does():
    random = np.random.default_rng(0)
    a, b, c = random.integers(0, 1 << 16, (3, 1 << 17), np.uint64)
    for rounding in (NEAREST, Rounding(flush=True)):
        assert same_numbers(
            F16, fastfloat.fma(F16, a, b, c, rounding, None), arith.fma(F16, a, b, c, rounding)
        )
    wide = a << 16 | random.choice(np.array([0, 1, 0x7FFF, 0x8000, 0x8001], np.uint64), len(a))
    assert same_numbers(BF16, fastfloat.to_bfloat(wide), arith.convert(F32, BF16, wide))
    for fmt, x, limit in ((F16, a, 45), (F32, wide, 500)):
        power = random.integers(-limit, limit, len(x))
        assert same_numbers(fmt, fastfloat.ldexp(fmt, x, power, NEAREST), arith.ldexp(fmt, x, power))
