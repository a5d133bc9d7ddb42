"""Moves across lanes."""

import numpy as np
import pytest

from fuzzer.devices import emulator
from tests.emulator.harness import (
    GFX90A,
    GFX942,
    GFX950,
    GFX1100,
    GFX1201,
    compiled,
    every_build,
    in_out,
    kernel,
    module,
    words,
)

X = np.random.default_rng(1).integers(1, 2**32, (2, 128), np.uint32)
WAVES = X.reshape(4, 64)
LANE = np.arange(64)
OLD = 7


def results(assembly, target=GFX950):
    return words(emulator.run(assembly, "k", target, in_out(X, 128, lanes=128))).reshape(4, 64)


def computed(body, target=GFX950, level=2):
    return results(compiled(module(body), target, level), target)


def by_hand(lines, mask=-1):
    """`lines` make v2, which starts as `OLD`, from the input in v1, with only the lanes in `mask`."""
    return results(
        kernel(f"""v_lshlrev_b32 v0, 2, v0
          global_load_dword v1, v0, s[4:5]
          v_mov_b32 v2, {OLD}
          s_mov_b32 exec_lo, {mask}
          s_mov_b32 exec_hi, {mask}
          {lines}
          s_mov_b64 exec, -1
          global_store_dword v0, v2, s[6:7]""")
    )


def fetched(sources, otherwise):
    """Each lane's value from the lane listed for it, or `otherwise` for None."""
    return [[otherwise if source is None else wave[source] for source in sources] for wave in WAVES.tolist()]


def each(size, pattern):
    return [None if n is None else start + n for start in range(0, 64, size) for n in pattern]


# By the encoding of the control, so that LLVM supplies its spelling.
DPP = {
    0x1B: each(4, [3, 2, 1, 0]),
    0x103: each(16, [*range(3, 16), None, None, None]),
    0x112: each(16, [None, None, *range(14)]),
    0x125: each(16, [*range(11, 16), *range(11)]),
    0x130: [*range(1, 64), None],
    0x134: [*range(1, 64), 0],
    0x138: [None, *range(63)],
    0x13C: [63, *range(63)],
    0x140: each(16, range(15, -1, -1)),
    0x141: each(8, range(7, -1, -1)),
    0x142: [None] * 16 + [15] * 16 + [31] * 16 + [47] * 16,
    0x143: [None] * 32 + [31] * 32,
    0x156: each(16, [6] * 16),
}


@pytest.mark.parametrize("control", DPP)
@pytest.mark.parametrize(("rows", "banks", "bound"), [(15, 15, False), (15, 15, True), (10, 3, True)])
def test_dpp_controls(control, rows, banks, bound):
    arguments = f"i32 {OLD}, i32 %x, i32 {control}, i32 {rows}, i32 {banks}, i1 {int(bound)}"
    written = rows >> LANE // 16 & banks >> LANE % 16 // 4 & 1
    expected = np.where(written, fetched(DPP[control], 0 if bound else OLD), OLD)
    assert np.array_equal(computed(f"%r = call i32 @llvm.amdgcn.update.dpp.i32({arguments})"), expected)


def test_dpp_moves_only_the_first_source_and_takes_nothing_from_disabled_lanes():
    left = np.roll(WAVES, 1, axis=1)
    found = by_hand("v_sub_u32_dpp v2, v1, v1 wave_ror:1 row_mask:0xf bank_mask:0xf", mask=0b111)
    assert np.array_equal(found, np.where(np.isin(LANE % 32, (1, 2)), left - WAVES, OLD))
    found = by_hand("v_max_f32_dpp v2, -|v2|, -v2 row_shr:1 bound_ctrl:1", mask=0b110)
    assert found[0, :4].tolist() == [OLD, 0x80000000, 0x80000000 | OLD, OLD]


@every_build
@pytest.mark.parametrize("control", [0x153, 0x111])
def test_dpp_of_64_bits(target, level, control):
    body = f"""
      %wide = zext i32 %x to i64
      %v = mul i64 %wide, u0x300000001
      %moved = call i64 @llvm.amdgcn.update.dpp.i64(i64 0, i64 %v, i32 {control}, i32 15, i32 15, i1 1)
      %halves = bitcast i64 %moved to <2 x i32>
      %r = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %halves)"""
    sources = each(16, [3] * 16 if control == 0x153 else [None, *range(15)])
    assert np.array_equal(computed(body, target, level), np.array(fetched(sources, 0), np.uint32) * 4)


SWIZZLES = {
    0x801B: each(4, [3, 2, 1, 0]),
    0x101F: LANE ^ 4,
    0x1C1F: LANE ^ 7,
    0x00B8: each(8, [5] * 8),
    0x0907: [(n & 7 | 8) ^ 2 | n & 32 for n in range(64)],
    0xC020: each(32, [*range(1, 32), 0]),
    0xC440: each(32, [30, 31, *range(30)]),
    0xE010: each(16, [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15]),
}


@pytest.mark.parametrize("pattern", SWIZZLES)
def test_swizzles_as_macros_and_as_numbers(pattern):
    expected = fetched(SWIZZLES[pattern], None)
    assert computed(f"%r = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 {pattern})").tolist() == expected
    assert by_hand(f"ds_swizzle_b32 v2, v1 offset:{pattern}").tolist() == expected


@every_build
def test_bpermute_wraps_its_address(target, level):
    body = "%at = add i32 %x, 12\n%r = call i32 @llvm.amdgcn.ds.bpermute(i32 %at, i32 %x)"
    groups = X.reshape(-1, target.permute_span)
    expected = np.take_along_axis(groups, (groups + 12) // 4 % target.permute_span, axis=1).reshape(4, 64)
    assert np.array_equal(computed(body, target, level), expected)


def test_permutes_move_nothing_from_disabled_lanes():
    mask, expected = 0x5FFFF0F3, np.zeros((4, 64), np.uint32)
    enabled = (mask >> LANE % 32 & 1).astype(bool)
    for wave, lane in np.argwhere(np.broadcast_to(enabled, (4, 64))):
        expected[wave, WAVES[wave, lane] // 4 % 64] = WAVES[wave, lane]
    assert np.array_equal(by_hand("ds_permute_b32 v2, v1, v1", mask), np.where(enabled, expected, OLD))
    expected = np.take_along_axis(WAVES * enabled, WAVES // 4 % 64, axis=1)
    assert np.array_equal(by_hand("ds_bpermute_b32 v2, v1, v1", mask), np.where(enabled, expected, OLD))


@pytest.mark.parametrize("size", [16, 32])
@pytest.mark.parametrize("which", [0, 1])
def test_row_swaps(size, which):
    body = f"""
      %not = xor i32 %x, -1
      %both = call {{i32, i32}} @llvm.amdgcn.permlane{size}.swap(i32 %x, i32 %not, i1 0, i1 0)
      %r = extractvalue {{i32, i32}} %both, {which}"""
    rows = WAVES.reshape(4, -1, 2, size)[:, :, which]
    assert np.array_equal(computed(body), np.stack([rows, ~rows], axis=2).reshape(4, 64))


@pytest.mark.parametrize(("target", "level"), [(GFX950, 2), (GFX942, 0), (GFX90A, 2)])
@pytest.mark.parametrize("strategy", [1, 2])
def test_a_wave_reduction_over_some_lanes(target, level, strategy):
    body = f"""
      %odd = trunc i32 %x to i1
      br i1 %odd, label %some, label %end
    some:
      %most = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %x, i32 {strategy})
      br label %end
    end:
      %r = phi i32 [0, %entry], [%most, %some]"""
    expected = (WAVES * (WAVES & 1)).max(axis=1, keepdims=True) * (WAVES & 1)
    assert np.array_equal(computed(body, target, level), expected)


def test_a_shuffle_in_a_workgroup_smaller_than_a_wave():
    assembly = compiled(module("%r = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 %x)"), GFX950, 2)
    assert words(emulator.run(assembly, "k", GFX950, in_out([8, 40, 4], 3, lanes=3))).tolist() == [[4, 0, 40]]


@pytest.mark.parametrize(
    ("target", "instruction", "expected"),
    [
        (GFX942, "v_sub_u32_dpp v2, v0, v1", lambda own, other: other[0] - own[1] & 0xFFFFFFFF),
        (GFX942, "v_subrev_u32_dpp v2, v0, v1", lambda own, other: other[1] - own[0]),
        (GFX942, "v_subrev_u16_dpp v2, v0, v1", lambda own, other: other[1] - own[0] & 0xFFFF),
        (GFX942, "v_subrev_co_u32_dpp v2, vcc, v0, v1", lambda own, other: other[1] - own[0]),
        (GFX942, "v_subbrev_co_u32_dpp v2, vcc, v0, v1, vcc", lambda own, other: other[1] - own[0]),
        (GFX942, "v_lshlrev_b32_dpp v2, v0, v1", lambda own, other: other[1] << own[0]),
        (GFX90A, "v_lshrrev_b32_dpp v2, v0, v1", lambda own, other: other[1] >> own[0]),
        (GFX950, "v_ashrrev_i16_dpp v2, v0, v1", lambda own, other: other[1] >> own[0]),
        (GFX1100, "v_subrev_nc_u32_dpp v2, v0, v1", lambda own, other: other[1] - own[0]),
        (GFX1201, "v_subrev_co_ci_u32_dpp v2, vcc_lo, v0, v1, vcc_lo", lambda own, other: other[1] - own[0]),
        (GFX1100, "v_lshlrev_b32_dpp v2, v0, v1", lambda own, other: own[1] << other[0]),
        # On denormals, whose bits subtract as integers do.
        (GFX942, "v_subrev_f32_dpp v2, v0, v1", lambda own, other: own[1] - other[0]),
    ],
)
def test_which_source_of_a_reversed_opcode_moves(target, instruction, expected):
    """Lane 0 holds 3 and 1000, and reads lane 1, which holds 4 and 1064."""
    lines = f"""s_mov_b32 exec_lo, 3
        v_mbcnt_lo_u32_b32 v0, -1, 3
        v_mad_u32_u24 v1, v0, 64, s0
        {instruction} quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf"""
    found = emulator.run_sequence(lines, target, {"s0": 1000 - 3 * 64, "vcc": 0}, ["v2"]).registers["v2"]
    assert found.tolist() == [expected((3, 1000), (4, 1064))]
