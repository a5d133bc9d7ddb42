"""The kernels that Triton builds for a language model give the numbers that their source means."""

import ml_dtypes
import numpy as np
import pytest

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
