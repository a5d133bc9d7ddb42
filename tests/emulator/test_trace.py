from dataclasses import replace

import numpy as np
import pytest

from fuzzer.devices.emulator import Operand, trace, tracing
from tests.emulator.harness import GFX90A, GFX950, compiled, in_out, kernel

ONE, TWO, QNAN = 0x3F800000, 0x40000000, 0x7FC00001
LOAD = "v_lshlrev_b32 v0, 2, v0\nglobal_load_dword v1, v0, s[4:5]\n"
STORE = "\nglobal_store_dword v0, v2, s[6:7]"


def steps(body, inputs, word=0, size=4, run=0, lanes=2):
    return trace(kernel(body), "k", GFX950, in_out(inputs, 4, lanes=lanes), "out", run, 4 * word, size)


def mnemonics(found):
    return [step.mnemonic for step in found]


def test_a_slice_has_the_lanes_values_and_leaves_out_addresses_and_bystanders():
    body = f"{LOAD}v_mul_f32 v3, v1, v1\nv_sub_f32_e64 v2, 1.0, -v1 ; why{STORE}"
    load, sub, store = steps(body, [[0, 0], [TWO, QNAN]], word=1, run=1)
    assert (sub.line, sub.text, sub.mnemonic) == (6, "v_sub_f32_e64 v2, 1.0, -v1", "v_sub_f32")
    assert sub.inputs == (Operand("1.0", ONE, 32), Operand("v1", QNAN, 32))
    assert sub.outputs == (Operand("v2", QNAN, 32),)
    assert load.inputs == store.outputs == (Operand("memory", QNAN, 32),)
    assert [(s.sources, s.moves_only) for s in (load, sub, store)] == [
        ((), True),
        ((0,), False),
        ((1,), True),
    ]
    assert sub.unverified == {"sub-nan-sign"}
    assert steps(body, [TWO, QNAN], word=0)[1].unverified == set()


def test_bytes_that_nobody_wrote_have_no_steps():
    assert steps(LOAD + STORE, [1, 2], word=3) == []


def test_a_disabled_lane_keeps_its_older_value():
    body = f"{LOAD}v_not_b32 v2, v1\nv_cmpx_eq_u32 vcc, 7, v1\nv_bfrev_b32 v2, v1\ns_mov_b64 exec, 3{STORE}"
    assert mnemonics(steps(body, [7, 8], word=0))[1:-1] == ["v_bfrev_b32"]
    assert mnemonics(steps(body, [7, 8], word=1))[1:-1] == ["v_not_b32"]


def test_only_the_halves_and_dwords_that_matter_are_followed():
    body = f"""{LOAD}v_not_b32 v4, v1
      v_bfrev_b32 v5, v1
      v_mov_b32 v3, v4
      v_pk_add_u16 v2, v4, 0
      v_fma_mixhi_f16 v2, v5, 1.0, 0 op_sel:[1,0,0] op_sel_hi:[1,0,0]
      global_store_dwordx2 v0, v[2:3], s[6:7]"""
    assert mnemonics(steps(body, [2], size=2, lanes=1))[1:-1] == ["v_not_b32", "v_pk_add_u16"]
    assert mnemonics(steps(body, [2], word=1, lanes=1))[1:-1] == ["v_not_b32", "v_mov_b32"]
    (mix,) = (step for step in steps(body, [2], lanes=1) if step.mnemonic == "v_fma_mixhi_f16")
    assert (mix.inputs[0], mix.outputs) == (Operand("v5", 0x4000, 16), (Operand("v2", 0x4000, 16),))


@pytest.mark.parametrize("target", [GFX950, GFX90A])
def test_a_slice_crosses_the_spills_of_values_and_lane_masks(target):
    ir = """define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
      %id = call i32 @llvm.amdgcn.workitem.id.x()
      %from = getelementptr float, ptr addrspace(1) %in, i32 %id
      %to = getelementptr float, ptr addrspace(1) %out, i32 %id
      %x = load float, ptr addrspace(1) %from
      %square = fmul float %x, %x
      %large = fcmp ogt float %x, 1.0
      %late = icmp ugt i32 %id, 3
      br i1 %late, label %store, label %end
    store:
      %r = select i1 %large, float %square, float 0.5
      store float %r, ptr addrspace(1) %to
      br label %end
    end:
      ret void
    }"""
    launch = in_out([0] * 104 + [TWO] + [0] * 23, 128, lanes=128)
    found = trace(compiled(ir, target, 0), "k", target, launch, "out", 0, 4 * 104, 4)
    assert {"v_writelane_b32", "v_readlane_b32"} <= set(mnemonics(found))
    assert sorted((step.mnemonic, step.outputs[0].bits) for step in found if not step.moves_only) == [
        ("v_cmp_gt_f32", 1),
        ("v_cndmask_b32", 0x40800000),
        ("v_mul_f32", 0x40800000),
    ]
    assert all(source < n for n, step in enumerate(found) for source in step.sources)


def test_a_slice_follows_data_through_lds_and_across_lanes_and_waves():
    body = f"""{LOAD}v_not_b32 v1, v1
      ds_write_b32 v0, v1
      s_barrier
      v_xor_b32 v3, 0x100, v0
      ds_read_b32 v1, v3
      v_mov_b32_dpp v1, v1 row_mirror
      v_xor_b32 v3, 0x80, v0
      ds_bpermute_b32 v2, v3, v1{STORE}"""
    launch = replace(in_out(range(128), 128, lanes=128), lds_bytes=512)
    found = trace(kernel(body), "k", GFX950, launch, "out", 0, 4 * 2, 4)
    assert mnemonics(found)[1:-1] == [
        "v_not_b32",
        "ds_write_b32",
        "ds_read_b32",
        "v_mov_b32",
        "ds_bpermute_b32",
    ]
    source = 2 ^ 32 ^ 15 ^ 64
    assert [step.outputs[0].bits for step in found] == [source] + [source ^ 0xFFFFFFFF] * 6
    assert [step.sources for step in found[1:]] == [(n,) for n in range(6)]


def test_a_slice_stops_at_an_atomic():
    body = f"{LOAD}global_atomic_add v1, v0, v1, s[4:5] sc0\nv_not_b32 v2, v1{STORE}"
    atomic, _, _ = steps(body, [5, 6], word=1)
    assert (atomic.inputs, atomic.outputs, atomic.moves_only) == ((), (Operand("v1", 6, 32),), False)
    assert mnemonics(steps(f"{LOAD}global_atomic_or v0, v1, s[6:7]", [5, 6]))[1:] == ["global_atomic_or"]


def test_a_long_slice_keeps_to_its_own_lane(monkeypatch):
    sums = "".join(f"v_add_u32_dpp v1, v1, v1 row_ror:{n}\n" for n in (1, 2, 4, 8))
    body, launch = f"{LOAD}{sums}v_mov_b32 v2, v1{STORE}", in_out(range(16), 16, lanes=16)

    def loaded():
        found = trace(kernel(body), "k", GFX950, launch, "out", 0, 0, 4)
        return {step.outputs[0].bits for step in found if step.mnemonic == "global_load_dword"}

    assert loaded() == set(range(16))
    monkeypatch.setattr(tracing, "WIDE_STEPS", 0)
    assert loaded() == {0}


def test_a_long_slice_leaves_its_lane_for_an_instruction_that_only_others_ran(monkeypatch):
    monkeypatch.setattr(tracing, "WIDE_STEPS", 0)
    body = f"{LOAD}v_not_b32 v3, v1\nv_mov_b32_dpp v2, v3 row_ror:1{STORE}"
    found = trace(kernel(body), "k", GFX950, in_out(range(16), 16, lanes=16), "out", 0, 0, 4)
    assert [step.inputs[0].bits for step in found if step.mnemonic == "v_not_b32"] == [15]


def test_a_matrix_instruction_leads_to_its_greatest_product():
    body = f"{LOAD}v_not_b32 v3, 0\nv_mfma_f32_16x16x4_f32 v[2:5], v1, v1, 2.0{STORE}"
    inputs = np.ones(64, np.float32)
    inputs[[32, 33]] = 3, -5
    *_, product, _ = found = trace(
        kernel(body), "k", GFX950, in_out(inputs.view(np.uint32), 64, lanes=64), "out", 0, 4, 4
    )
    assert mnemonics(found[:-2]) == ["global_load_dword"] * 2
    shown = np.uint32([each.bits for each in product.inputs + product.outputs]).view(np.float32)
    assert shown.tolist() == [3, -5, 2, -10]


@pytest.mark.parametrize("shares", [False, True])
def test_a_large_launch_has_the_same_slice_as_if_all_were_recorded(monkeypatch, shares):
    """If it `shares`, each workgroup goes on to read what the first stored."""
    body = f"""v_lshl_or_b32 v0, s2, 6, v0\n{LOAD}v_not_b32 v2, v1{STORE}
      v_and_b32 v3, {0xFF if shares else -1}, v0
      global_load_dword v2, v3, s[6:7]
      v_bfrev_b32 v2, v2{STORE}"""
    arguments = kernel(body), "k", GFX950, in_out(range(256), 256, groups=4, lanes=64), "out", 0, 4 * 200, 4
    whole = trace(*arguments)
    assert whole[0].outputs[0].bits == (8 if shares else 200)
    monkeypatch.setattr(tracing, "FEW_LANES", 0)
    assert trace(*arguments) == whole


@pytest.mark.parametrize("history", [tracing.HISTORY, 3])
def test_one_tracer_gives_each_place_its_own_slice(monkeypatch, history):
    monkeypatch.setattr(tracing, "HISTORY", history)
    body = f"{LOAD}v_not_b32 v2, v1{STORE}\nv_bfrev_b32 v2, v1{STORE} offset:8"
    code = kernel(body), "k", GFX950, in_out([[1, 2], [3, 4]], 4, lanes=2)
    places = [("out", run, 4 * word, 4) for run in (0, 1, 0) for word in (3, 0, 2)]
    tracer = tracing.Tracer(*code)
    found = [tracer.trace(*each) for each in places]
    assert found == [trace(*code, *each) for each in places]
    assert [mnemonics(each)[-2] for each in found[:3]] == ["v_bfrev_b32", "v_not_b32", "v_bfrev_b32"]
