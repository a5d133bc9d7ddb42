import multiprocessing
import shutil
import subprocess
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import pytest

from fuzzer.devices.linker import find_linker
from fuzzer.errors import InputError
from tests.hip import standin


@pytest.fixture(scope="session")
def build_rocm(tmp_path_factory):
    """Makes a ROCm root that holds only the stand-in runtime, compiled with the given options."""
    if not shutil.which("gcc") or not find_spec("hip"):
        pytest.skip("no gcc or no hip-python")
    if find_spec("rocm_sdk"):
        pytest.skip("hip-python prefers rocm_sdk's runtime to the stand-in")

    def build(*options):
        root = tmp_path_factory.mktemp("rocm")
        (root / "lib").mkdir()
        source, library = Path(__file__).with_name("standin.c"), root / "lib/libamdhip64.so"
        subprocess.run(["gcc", "-shared", "-fPIC", *options, source, "-o", library], check=True)
        return root

    return build


@pytest.fixture(scope="module")
def on_standin(build_rocm):
    """Calls a function of `standin` in the process that has the stand-in for its runtime."""
    root = build_rocm()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROCM_PATH", str(root))
        try:
            find_linker()
        except InputError:
            pytest.skip("no ld.lld on PATH")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), standin.use_rocm, (root,)) as pool:
        yield lambda function, *args, **options: pool.submit(function, *args, **options).result()
