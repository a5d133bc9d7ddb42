"""Finding ROCm, and saying what is wrong with the one that was found."""

import ctypes.util
import shutil
import subprocess
from contextlib import closing

import pytest

from fuzzer.devices import Devices, rocm
from fuzzer.devices.linker import find_linker
from fuzzer.devices.simulators import simulator_among
from fuzzer.errors import InputError


@pytest.fixture
def install(hip, libraries, monkeypatch, tmp_path):
    """On a machine that has no other ROCm."""

    def install(path):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        return shutil.copy(libraries / "rocm/lib/libamdhip64.so", tmp_path / path)

    for name in ("ROCM_PATH", "ROCM_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path / "searched"))
    monkeypatch.setattr(rocm, "SYSTEM_ROOT", tmp_path / "opt/rocm")
    monkeypatch.setattr(ctypes.util, "find_library", lambda _: None)
    monkeypatch.syspath_prepend(tmp_path)
    return install


def description():
    with closing(Devices("hip")) as devices:
        return devices.choose(None).description


def test_each_place_is_preferred_to_those_before_it(install, monkeypatch, tmp_path):
    with pytest.raises(InputError, match="no HIP runtime"):
        description()
    monkeypatch.setenv("ROCM_PATH", str(tmp_path / "named"))
    roots = [
        "opt/rocm-6.4.1",
        "opt/rocm/core-7.9",
        "opt/rocm/core-7.14",
        "opt/rocm",
        "_rocm_sdk_core",
        "named",
    ]
    assert str(install("searched/libamdhip64.so.6")) == rocm.find_runtime()
    for root in roots:
        library, linker = install(f"{root}/lib/libamdhip64.so.7"), install(f"{root}/lib/llvm/bin/ld.lld")
        monkeypatch.syspath_prepend(tmp_path)  # which drops the importer's listing of it
        assert (rocm.find_runtime(), find_linker()) == (str(library), linker)


def test_a_library_with_only_its_versioned_name_is_opened(install):
    install("opt/rocm/core-7.14/lib/libamdhip64.so.7")
    assert "Stand-in GPU" in description()


def test_a_library_that_does_not_load_is_named(install):
    install("opt/rocm/lib/libamdhip64.so").write_bytes(b"")
    with pytest.raises(InputError, match=r"does not load \(.*libamdhip64\.so: file too short"):
        description()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("6.3.42134", r"^HIP 6\.3 \(.*\) is too old for this machine's gfx950; install ROCm 7\.0 or later"),
        ("6", r"^HIP 6 \(.*\) is too old"),
        ("7", "access to /dev/kfd"),
    ],
)
def test_a_runtime_that_is_too_old_for_the_gpu(hip, install, monkeypatch, tmp_path, name, message):
    hip.set(version=(6, 3))
    library = install(f"opt/rocm/lib/libamdhip64.so.{name}")
    library.with_name("libamdhip64.so").symlink_to(library)
    for node, version in enumerate((0, 90010, 90500)):
        (folder := tmp_path / f"topology/nodes/{node}").mkdir(parents=True)
        (folder / "properties").write_text(f"simd_count 4\ngfx_target_version {version}\nvendor_id 4098\n")
    monkeypatch.setenv("HSA_MODEL_TOPOLOGY", str(tmp_path / "topology"))
    assert rocm.driver_targets() == ["gfx90a", "gfx950"]
    with pytest.raises(InputError, match=message):
        description()


def test_a_simulator_in_the_process_is_named(hip, install, monkeypatch):
    install("opt/rocm/lib/libamdhip64.so")
    build = ["gcc", "-shared", "-x", "c", "/dev/null", "-o", simulator := install("librocjitsu_kmd.so")]
    subprocess.run(build, check=True)
    monkeypatch.setenv("LD_PRELOAD", str(simulator))
    assert description().startswith("simulated, not run on hardware: ")
    assert description().endswith("; rocjitsu is loaded")


def test_only_a_process_with_a_driver_and_no_simulator_is_hardware(monkeypatch):
    for driver in ("/dev/kfd", "/dev/nvidiactl", "/dev/dxg"):
        assert not simulator_among({"/opt/rocm/lib/libamdhip64.so.7", driver})
    assert simulator_among({"/memfd:kfd (deleted)", "/dev/null"})
    assert simulator_among({"/dev/kfd", "/opt/rocm/lib/librocjitsu.so"})
    monkeypatch.setenv("HSA_MODEL_TOPOLOGY", "somewhere")
    assert simulator_among({"/dev/kfd"})
