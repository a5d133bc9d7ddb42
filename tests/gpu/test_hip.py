import os
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from fuzzer.devices import Devices
from fuzzer.errors import DeviceFault, InputError, Unsupported
from fuzzer.judge import Bench, Options
from fuzzer.launch import Argument, Launch
from fuzzer.loading import read_cases
from fuzzer.targets import DEFAULT_TARGET, TARGETS
from fuzzer.toolchains import LEVELS, Workarounds, open_toolchain
from tests.gpu.standin import HIP_CALLS, build
from tests.loading.test_overrides import IDS
from tests.toolchains.test_process import ended, eventually

MIXED = """
define amdgpu_kernel void @mixed(i8 %a, ptr addrspace(1) %in, half %b, <3 x float> %c, i24 %d,
                                 ptr addrspace(1) %out, double %e) {
  store <3 x float> %c, ptr addrspace(1) %out
  ret void
}
"""
SIZES = {"a": 1, "in": 12, "b": 2, "c": 12, "d": 3, "out": 260, "e": 8}


@pytest.fixture(scope="module")
def compiled():
    with closing(open_toolchain("llvmlite")) as toolchain:
        yield lambda ir, target=DEFAULT_TARGET: toolchain.compile(ir, target, LEVELS["O2"], object_code=True)


def mixed_launch(**sizes):
    random = np.random.default_rng(0)
    arguments = (
        Argument(name, random.integers(1, 100, (3, size), np.uint8), name in ("in", "out"))
        for name, size in (SIZES | sizes).items()
    )
    return Launch(2, 64, tuple(arguments))


@pytest.fixture(scope="module")
def job(compiled):
    return compiled(MIXED), "mixed", DEFAULT_TARGET, mixed_launch()


@pytest.fixture
def devices(hip):
    with closing(Devices("hip")) as devices:
        yield devices


def test_a_python_without_memfd_create(devices, job, monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    (c,) = (each.data for each in job[3].arguments if each.name == "c")
    assert np.array_equal(devices.choose(None).run(*job).buffers["out"][:, :12], c)


@pytest.mark.parametrize("name", TARGETS)
def test_each_run_gets_its_own_arguments_and_buffers(hip, devices, compiled, name):
    architecture = name if TARGETS[name].is_rdna else f"{name}:sramecc+:xnack-"
    hip.set(architectures=[architecture])
    launch, device = mixed_launch(), devices.choose(None)
    assert (device.target.name, device.description) == (
        name,
        f"simulated, not run on hardware: Stand-in GPU ({architecture}); the runtime uses no GPU driver",
    )
    buffers = device.run(compiled(MIXED, device.target), "mixed", device.target, launch).buffers
    data = {argument.name: argument.data for argument in launch.arguments}

    def traced(run):
        a, b, c, d, e = (data[name][run].tobytes().hex() for name in "abcde")
        return f"2 64 0 {a} buffer {b} {c}00000000 {d}00 buffer {e}"

    assert hip.details("hipModuleLaunchKernel", "launch") == [traced(run) for run in range(3)]
    assert np.array_equal(buffers["in"], data["in"])
    assert np.array_equal(buffers["out"], np.hstack([data["c"], data["out"][:, 12:]]))


def test_a_launch_keeps_its_three_axes(hip, devices, compiled):
    (case,) = read_cases(f"; RUN-LAUNCH: 2x3x2 4x2x3\n{IDS}").values()
    buffers = devices.choose(None).run(compiled(IDS), "k", DEFAULT_TARGET, case.launch).buffers
    assert len(np.unique(buffers["out"].view("<u4"))) == 288


def test_a_kernel_without_arguments_runs_once_with_its_lds(hip, devices, compiled):
    code = compiled("define amdgpu_kernel void @bare() { ret void }")
    assert devices.choose(None).run(code, "bare", DEFAULT_TARGET, Launch(1, 1, (), 64)).buffers == {}
    assert hip.details("hipModuleLaunchKernel", "launch") == ["1 1 64"]


def test_a_store_past_a_buffer_is_a_fault(devices, job):
    with pytest.raises(DeviceFault, match="outside its buffers, next to %out"):
        devices.choose(None).run(*job[:3], mixed_launch(out=8))


FAILURES = [
    ("hipModuleLoadData", 200, "hipModuleLoadData returned hipErrorInvalidImage"),
    ("hipMalloc", 2, "hipMalloc returned hipErrorOutOfMemory"),
    ("hipMemcpy", 1, "hipMemcpy returned hipErrorInvalidValue"),
    ("hipModuleLaunchKernel", 1, "hipModuleLaunchKernel returned hipErrorInvalidValue"),
]


def test_every_error_is_reported_and_the_next_kernel_runs(hip, devices, job):
    for call, action, _ in FAILURES:
        hip.inject(call, action)
    device = devices.choose(None)
    for _, _, message in FAILURES:
        with pytest.raises(Unsupported, match=message):
            device.run(*job)
    assert "out" in device.run(*job).buffers
    *replaced, _ = hip.details("hipInit", "process")
    assert len(replaced) == len(FAILURES) - 1
    assert all(map(ended, replaced))


def test_a_kernel_that_does_not_link_or_is_not_there(devices, compiled, job):
    code = compiled("declare void @absent()\ndefine amdgpu_kernel void @k() { call void @absent() ret void }")
    with pytest.raises(Unsupported, match="undefined symbol: absent"):
        devices.choose(None).run(code, "k", DEFAULT_TARGET, Launch(1, 1, ()))
    with pytest.raises(Unsupported, match="hipModuleGetFunction returned hipErrorNotFound"):
        devices.choose(None).run(job[0], "absent", *job[2:])


def test_a_hung_runtime_dies_with_its_parent(hip):
    hip.inject("hipInit", "hang")
    with subprocess.Popen(
        [sys.executable, "-c", "from fuzzer.devices import *; Devices('hip').choose(None)"]
    ) as parent:
        try:
            eventually(lambda: hip.calls("hipInit"))
        finally:
            parent.kill()
    eventually(lambda: ended(*hip.details("hipInit", "process")))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "gfx942"}, "gfx942 cannot run on this GPU.*use --target gfx950, or --device emulator"),
        ({"target": "gfx950:xnack+"}, r"gfx950:xnack\+ cannot run on this GPU, a gfx950:sramecc\+:xnack-"),
        ({"mattr": "-sramecc"}, "leave sramecc out"),
        ({"gpu": 1}, "no AMD GPU 1: those visible are numbered 0 to 0"),
    ],
)
def test_what_contradicts_the_gpu_is_refused(hip, options, message):
    with Bench(Options(device="hip", **options)) as bench, pytest.raises(InputError, match=message):
        bench.setup()


def test_only_code_with_the_gpus_features_or_none_is_loaded(devices, job):
    def run(mattr):
        with closing(open_toolchain("llvmlite", Workarounds(mattr))) as toolchain:
            code = toolchain.compile(MIXED, DEFAULT_TARGET, LEVELS["O2"], object_code=True)
        return devices.choose(None).run(code, *job[1:])

    assert "out" in run("-xnack,+sramecc").buffers
    with pytest.raises(InputError, match=r"gfx950:xnack\+ cannot run"):
        run("+xnack")


def test_auto_takes_the_gpu_for_its_own_target_and_says_why_not(hip):
    with closing(Devices()) as devices:
        assert devices.choose(DEFAULT_TARGET, ["xnack-"]).name == "hip"
        assert "the GPU is another target" in devices.choose(TARGETS["gfx90a"]).description
    assert len(hip.calls("hipInit")) == 1


def test_gpus_are_counted_among_the_visible(hip, monkeypatch):
    hip.set(architectures=["gfx90a", "gfx942", "gfx950"])
    monkeypatch.setenv("HIP_VISIBLE_DEVICES", "2,0")
    with closing(Devices("hip", gpu=1)) as devices:
        assert devices.choose(None).target.name == "gfx90a"


@pytest.mark.parametrize(
    ("call", "architectures", "message"),
    [
        ("", [], "no usable AMD GPU .*no devices"),
        ("hipInit", ["gfx950"], "hipInit returned hipErrorNoDevice"),
        ("hipGetDevicePropertiesR0600", ["gfx950"], "Properties returned"),
        ("", ["gfx1030"], "the GPU is a gfx1030"),
    ],
)
def test_no_usable_gpu_says_what_to_do(hip, devices, call, architectures, message):
    hip.set(architectures=architectures)
    hip.inject(call, 100)
    with pytest.raises(InputError, match=f"{message}.*--device emulator"):
        devices.choose(None)


def test_a_runtime_that_is_too_old(devices, monkeypatch, tmp_path):
    build(tmp_path / "lib/libamdhip64.so", "hip", [call.removesuffix("R0600") for call in HIP_CALLS])
    monkeypatch.setenv("ROCM_PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"libamdhip64.so is too old: it must be ROCm 6 or later"):
        devices.choose(None)


def test_no_hip_python(devices, monkeypatch, tmp_path):
    (tmp_path / "hip.py").write_text("raise ImportError('no hip here')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(InputError, match=r"no hip here; .*pip install"):
        devices.choose(None)


def test_no_linker(devices, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="install lld"):
        devices.choose(None)
