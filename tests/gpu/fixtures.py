"""Fixtures that give the processes which a test starts a stand-in GPU."""

import shutil
from importlib.util import find_spec

import pytest

from tests.gpu.standin import CUDA_CALLS, FOLDER, HIP_CALLS, Controls, build


@pytest.fixture(scope="session")
def libraries(tmp_path_factory):
    if not shutil.which("gcc"):
        pytest.skip("no gcc")
    root = tmp_path_factory.mktemp("runtimes")
    build(root / "rocm/lib/libamdhip64.so", "hip", HIP_CALLS)
    build(root / "cuda/libcuda.so.1", "cuda", CUDA_CALLS)
    return root


@pytest.fixture
def standin(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("standin")
    monkeypatch.setenv(FOLDER, str(folder))
    yield Controls(folder)
    assert not (folder / "bug").exists(), (folder / "bug").read_text()


@pytest.fixture
def hip(libraries, standin, monkeypatch):
    if not find_spec("hip") or not all(map(shutil.which, ("ld.lld-22", "llvm-objdump-22"))):
        pytest.skip("no hip-python, lld-22 or llvm-22")
    if find_spec("rocm_sdk"):
        pytest.skip("hip-python prefers rocm_sdk's runtime to the stand-in")
    monkeypatch.setenv("ROCM_PATH", str(libraries / "rocm"))
    monkeypatch.delenv("HIP_VISIBLE_DEVICES", raising=False)
    standin.set(architectures=["gfx950:sramecc+:xnack-"])
    return standin


@pytest.fixture
def cuda(libraries, standin, monkeypatch):
    if not find_spec("cuda") or not find_spec("cuda.bindings"):
        pytest.skip("no cuda-bindings")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(libraries / "cuda"), prepend=":")
    standin.set(architectures=["sm_90"])
    return standin
