"""The kernels that Triton builds for a language model give the numbers that their source means."""

import ml_dtypes
import numpy as np
import pytest

from fuzzer.devices import emulator
from tests.model_kernels.launching import Entry
from tests.model_kernels.meanings import MEANINGS

BUILDS = [(release, arch) for release in ("3.8", "3.9") for arch in ("gfx942", "gfx950", "gfx1201")]


def tolerance(dtype):
    """Half of the last place for a 16-bit float, and a few for f32, which no kernel keeps exact."""
    if dtype.kind == "i" or dtype.itemsize == 1:
        return 0
    return float(ml_dtypes.finfo(dtype).eps) * (0.501 if dtype.itemsize == 2 else 8)


@pytest.mark.parametrize("name", MEANINGS)
@pytest.mark.parametrize(("release", "arch"), BUILDS)
def test_a_kernel_computes_what_it_says(triton_cache, release, arch, name):
    entry = Entry.find(triton_cache(release, arch), name)
    meaning = MEANINGS[name](8, entry.target)
    for buffer, found in entry.run(meaning.grid, meaning.arguments).items():
        if buffer in meaning.outputs:
            expected, limit = meaning.outputs[buffer], tolerance(found.dtype)
            np.testing.assert_allclose(
                found.astype(np.float64), expected, limit, meaning.slack, err_msg=buffer
            )
        else:
            assert found.tobytes() == meaning.arguments[buffer].tobytes()


def test_every_kernel_has_a_meaning(triton_cache):
    assert {path.stem for path in triton_cache(*BUILDS[-1]).glob("*/*.amdgcn")} == set(MEANINGS)


@pytest.mark.parametrize(
    ("name", "buffer", "arch", "on_the_way"),
    [
        ("softmax_lse", "lse", "gfx942", ["buffer_load", "v_max", "v_exp_f32", "ds_read", "v_log_f32"]),
        ("flash_attn", "o", "gfx950", ["buffer_load", "v_mfma", "v_exp_f32", "ds_read_b64_tr", "v_mfma"]),
        ("flash_attn", "o", "gfx1201", ["buffer_load", "v_wmma", "v_exp_f32", "v_wmma", "v_div_fixup"]),
        ("reshape_and_cache_fp8", "cache", "gfx942", ["buffer_load", "v_div_fixup", "v_cvt_pk_fp8_f32"]),
    ],
)
def test_a_trace_leads_from_the_inputs_to_a_result(triton_cache, name, buffer, arch, on_the_way):
    entry = Entry.find(triton_cache("3.9", arch), name)
    grid, arguments, *_ = MEANINGS[name](8, entry.target)
    output = entry.run(grid, arguments)[buffer].ravel()
    at, size = len(output) // 2 + 1, output.itemsize
    launch = entry.launch(grid, arguments)
    steps = emulator.trace(entry.assembly, name, entry.target, launch, buffer, 0, at * size, size)
    mnemonics = (step.mnemonic for step in steps)
    assert all(any(each.startswith(wanted) for each in mnemonics) for wanted in on_the_way)
    assert output[at].tobytes() in b"".join(each.bits.to_bytes(8, "little") for each in steps[-1].outputs)
