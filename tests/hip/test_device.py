import os
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from fuzzer.errors import DeviceFault, InputError, Unsupported
from fuzzer.launch import Argument, Launch
from fuzzer.targets import DEFAULT_TARGET, TARGETS
from fuzzer.toolchains import LEVELS, open_toolchain
from tests.hip import standin
from tests.hip.standin import Failure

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
        yield lambda ir, target=DEFAULT_TARGET, level="O2": toolchain.compile(
            ir, target, LEVELS[level], object_code=True
        )


def mixed_launch(runs=3):
    random = np.random.default_rng(0)
    return Launch(
        2,
        64,
        tuple(
            Argument(name, random.integers(1, 255, (runs, size), np.uint8), name in ("in", "out"))
            for name, size in SIZES.items()
        ),
    )


@pytest.fixture(scope="module")
def job(compiled):
    return compiled(MIXED), "mixed", DEFAULT_TARGET, mixed_launch()


def test_the_target_is_the_gpus(on_standin):
    target, description = on_standin(standin.describe, "gfx942:sramecc+:xnack-")
    assert target == TARGETS["gfx942"]
    assert description == "hardware: Stand-in GPU (gfx942:sramecc+:xnack-)"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", TARGETS)
def test_each_run_gets_its_own_arguments_and_buffers(on_standin, compiled, name, level):
    launch, target = mixed_launch(), TARGETS[name]
    data = {argument.name: argument.data for argument in launch.arguments}
    job = compiled(MIXED, target, level), "mixed", target, launch
    (execution,), launches, leaks = on_standin(standin.run, job, architecture=name)

    def traced(run):
        a, b, c, d, e = (data[name][run].tobytes().hex() for name in "abcde")
        return f"2 64 {a} buffer {b} {c}00000000 {d}00 buffer {e}"

    assert launches == [traced(run) for run in range(3)]
    assert execution.buffers.keys() == {"in", "out"}
    for buffer, result in execution.buffers.items():
        expected = data[buffer].copy()
        expected[:, 0] += 1
        assert np.array_equal(result, expected)
    assert (leaks, execution.unverified) == (0, frozenset())


def test_a_kernel_without_arguments_runs_once(on_standin, compiled):
    code = compiled("define amdgpu_kernel void @bare() { ret void }", level="O0")
    (execution,), launches, _ = on_standin(standin.run, (code, "bare", DEFAULT_TARGET, Launch(1, 1, ())))
    assert (execution.buffers, launches) == ({}, ["1 1"])


def test_an_empty_buffer_still_has_an_address(on_standin, compiled):
    code = compiled("define amdgpu_kernel void @k(ptr addrspace(1) %p) { ret void }")
    launch = Launch(1, 1, (Argument("p", np.zeros((2, 0), np.uint8), True),))
    (execution,), _, _ = on_standin(standin.run, (code, "k", DEFAULT_TARGET, launch))
    assert execution.buffers["p"].shape == (2, 0)


@pytest.mark.parametrize(
    ("failure", "kind"),
    [
        (Failure("hipModuleLoadData", "hipErrorInvalidImage"), Unsupported),
        (Failure("hipModuleGetFunction", "hipErrorNotFound"), Unsupported),
        (Failure("hipMalloc", "hipErrorOutOfMemory", 2), Unsupported),
        (Failure("hipMemcpy", "hipErrorInvalidValue", 1), Unsupported),
        (Failure("hipMemcpy", "hipErrorInvalidValue", 4), Unsupported),
        (Failure("hipModuleLaunchKernel", "hipErrorLaunchOutOfResources"), Unsupported),
        (Failure("hipModuleLaunchKernel", "hipErrorLaunchFailure"), DeviceFault),
        (Failure("hipDeviceSynchronize", "hipErrorIllegalAddress"), DeviceFault),
        (Failure("hipFree", "hipErrorInvalidValue"), Unsupported),
        (Failure("hipModuleUnload", "hipErrorInvalidValue"), Unsupported),
    ],
    ids=lambda value: getattr(value, "call", ""),
)
def test_every_error_is_reported_and_nothing_leaks(on_standin, job, failure, kind):
    (error, retry), _, leaks = on_standin(standin.run, job, job, failure=failure)
    assert type(error) is kind
    assert failure.status in str(error)
    assert "out" in retry.buffers
    assert leaks == 0


def test_a_fault_that_sticks_is_blamed_on_one_kernel(on_standin, job):
    failure = Failure("hipDeviceSynchronize", "hipErrorIllegalAddress", sticky=True)
    errors, _, leaks = on_standin(standin.run, job, job, failure=failure)
    assert ([type(error) for error in errors], leaks) == ([DeviceFault, Unsupported], 0)


def test_another_target_is_refused_before_anything_runs(on_standin, job):
    (error,), launches, _ = on_standin(standin.run, job, architecture="gfx90a:xnack-")
    assert (type(error), launches) == (InputError, [])
    assert "use --target gfx90a," in str(error)


def test_the_runtime_refuses_a_missing_kernel_and_another_gpus_code(on_standin, compiled, job):
    misnamed = job[0], "absent", *job[2:]
    foreign = compiled(MIXED, TARGETS["gfx942"]), *job[1:]
    errors, _, _ = on_standin(standin.run, misnamed, foreign)
    assert [str(error) for error in errors] == [
        "hipModuleGetFunction returned hipErrorNotFound",
        "hipModuleLoadData returned hipErrorNoBinaryForGpu",
    ]


def test_an_undefined_function_does_not_link(on_standin, compiled):
    code = compiled("declare void @absent()\ndefine amdgpu_kernel void @k() { call void @absent() ret void }")
    (error,), _, _ = on_standin(standin.run, (code, "k", DEFAULT_TARGET, Launch(1, 1, ())))
    assert type(error) is Unsupported
    assert "undefined symbol: absent" in str(error)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"gpus": 0}, "no usable AMD GPU .*no devices"),
        ({"failure": Failure("hipInit", "hipErrorNoDevice")}, "hipInit returned hipErrorNoDevice"),
        ({"failure": Failure("hipGetDeviceCount", "hipErrorNoDevice")}, "hipGetDeviceCount returned"),
        ({"failure": Failure("hipSetDevice", "hipErrorInvalidDevice")}, "hipSetDevice returned"),
        ({"failure": Failure("hipGetDevicePropertiesR0600", "hipErrorUnknown")}, "Properties returned"),
        ({"architecture": "gfx1100"}, "the GPU is a gfx1100"),
    ],
)
def test_no_usable_gpu_is_an_input_error(on_standin, options, message):
    with pytest.raises(InputError, match=f"{message}.*--device emulator"):
        on_standin(standin.describe, **options)


def complaint(statement="standin.HipDevice()", **environment):
    """All that a fresh process prints when it fails to make a device."""
    script = f"""
import sys
from fuzzer.errors import InputError
from tests.hip import standin
try:
    {statement}
except InputError as error:
    print(error)
"""
    result = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)} | environment,
        capture_output=True,
        text=True,
    )
    assert (result.stderr, result.stdout.count("\n")) == ("", 1)
    return result.stdout


def test_no_hip_python():
    assert "pip install" in complaint("sys.modules['hip'] = None; standin.HipDevice()")


def test_a_runtime_that_does_not_load(build_rocm):
    root = build_rocm()
    (root / "lib/libamdhip64.so").write_bytes(b"")
    assert "no HIP runtime" in complaint(ROCM_PATH=str(root))


def test_a_runtime_that_is_too_old(build_rocm):
    root = build_rocm("-DhipGetDevicePropertiesR0600=hipGetDeviceProperties")
    assert "ROCm 6 or later" in complaint(ROCM_PATH=str(root))


def test_no_linker(build_rocm, tmp_path):
    assert "install lld" in complaint("standin.describe()", ROCM_PATH=str(build_rocm()), PATH=str(tmp_path))
