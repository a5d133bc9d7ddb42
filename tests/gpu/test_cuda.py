import json
from contextlib import closing

import numpy as np
import pytest

from fuzzer import api
from fuzzer.devices import Devices
from fuzzer.errors import CompilerCrash, DeviceFault, InputError, Unsupported
from fuzzer.judge import Bench, Options
from fuzzer.launch import Argument, Launch
from fuzzer.loading import read_cases
from fuzzer.targets import NVIDIA_TARGETS
from fuzzer.toolchains import Compiled

SM_90 = NVIDIA_TARGETS["sm_90"]
PTX = Compiled("""
.version 7.8
.visible .entry k(
    .param .u8 k_param_0,
    .param .u64 .ptr .global .align 1 k_param_1,
    .param .align 16 .b8 k_param_2[16]
)
""")
FOR_AMD = 'define float @f(float %x) "target-cpu"="gfx942" { ret float %x }'


def launch(runs=2, size=12, lds_bytes=0):
    random = np.random.default_rng(0)
    sizes = {"a": 1, "out": size, "b": 12}
    arguments = (
        Argument(n, random.integers(1, 255, (runs, s), np.uint8), n == "out") for n, s in sizes.items()
    )
    return Launch(3, 32, tuple(arguments), lds_bytes)


def assert_runs(device, given):
    expected = given.arguments[1].data.copy()
    expected[:, 0] += 1
    assert np.array_equal(device.run(PTX, "k", SM_90, given).buffers["out"], expected)


@pytest.fixture
def devices(cuda):
    with closing(Devices("cuda")) as devices:
        yield devices


def test_each_run_gets_its_arguments_its_buffers_and_its_lds(cuda, devices):
    given = launch(lds_bytes=100_000)
    assert_runs(devices.choose(None), given)
    a, _, b = (argument.data for argument in given.arguments)
    assert cuda.details("cuLaunchKernel", "launch") == [
        f"3 32 100000 {a[run].tobytes().hex()} buffer {b[run].tobytes().hex()}00000000" for run in range(2)
    ]


def test_many_runs_go_in_batches(cuda, devices):
    assert_runs(devices.choose(None), launch(runs=1030))
    assert len(cuda.calls("cuCtxSynchronize")) == 2


def test_modules_and_memory_are_reused_and_do_not_pile_up(cuda, devices):
    device = devices.choose(None)
    for number in range(20):
        assert_runs(device, launch(size=4 + 100_000 * number))
        device.run(Compiled(f"{PTX.assembly}// {number}"), "k", SM_90, launch())
    modules, allocations = cuda.details("cuModuleLoadDataEx", "held"), cuda.details("cuMemAlloc", "held")
    assert (len(modules), max(modules), allocations) == (21, 9, [1, 1, 1])


def test_the_jit_can_be_told_not_to_optimize(cuda, devices):
    device = devices.choose(None)
    for each in (device, device.without_jit_optimization(), device):
        assert_runs(each, launch())
    assert cuda.details("cuModuleLoadDataEx", "level") == [4, 0]


def test_rejected_ptx_comes_with_the_jits_reason_and_costs_no_process(cuda, devices):
    cuda.set(
        rejects={
            "bad": "Unknown symbol '%r12'",
            "bad ptx": "Another",
            "call": "Unresolved extern function 'f'",
        }
    )
    device = devices.choose(None)
    with pytest.raises(CompilerCrash, match=r"^the driver's JIT rejects the PTX: Unknown symbol '%r'$"):
        device.run(Compiled("bad ptx"), "k", SM_90, launch())
    with pytest.raises(
        Unsupported, match=r"INVALID_PTX: ptxas .* Unresolved extern function 'f'; ptxas fatal"
    ):
        device.run(Compiled("call"), "k", SM_90, launch())
    assert_runs(device, launch())
    assert len(cuda.calls("cuInit")) == 1


FAILURES = [
    ("cuModuleLoadDataEx", "abort", Unsupported, "runtime ended: Abort"),
    ("cuModuleGetFunction", 500, Unsupported, "cuModuleGetFunction returned CUDA_ERROR_NOT_FOUND"),
    ("cuMemAlloc", 2, Unsupported, "cuMemAlloc returned CUDA_ERROR_OUT_OF_MEMORY"),
    ("cuMemcpyHtoD", 1, Unsupported, "cuMemcpyHtoD returned CUDA_ERROR_INVALID_VALUE"),
    ("cuLaunchKernel", 701, Unsupported, "LAUNCH_OUT_OF_RESOURCES"),
    ("cuMemcpyDtoH", 214, Unsupported, "ECC_UNCORRECTABLE"),
]


def test_every_error_is_reported_and_the_next_kernel_runs(cuda, devices):
    for call, action, _, _ in FAILURES:
        cuda.inject(call, action)
    device = devices.choose(None)
    for _, _, kind, message in FAILURES:
        with pytest.raises(kind, match=message):
            device.run(PTX, "k", SM_90, launch())
    assert_runs(device, launch())


def test_a_fault_is_believed_when_it_repeats_after_a_trivial_kernel(cuda, devices):
    cuda.inject("cuCtxSynchronize", 716, [1, 3])
    with pytest.raises(DeviceFault, match="MISALIGNED_ADDRESS"):
        devices.choose(None).run(PTX, "k", SM_90, launch())
    assert "1 1 0" in cuda.details("cuLaunchKernel", "launch")


def test_a_gpu_that_does_not_come_back_is_not_blamed_on_the_kernel(cuda, devices):
    cuda.inject("cuCtxSynchronize", 700)
    cuda.inject("cuInit", 999, [2])
    device = devices.choose(None)
    with pytest.raises(Unsupported, match="did not come back"):
        device.run(PTX, "k", SM_90, launch())
    assert_runs(device, launch())


@pytest.mark.parametrize(("architecture", "target"), [("sm_87", "sm_86"), ("sm_120", "sm_90")])
def test_the_target_is_the_newest_that_the_gpu_runs(cuda, devices, architecture, target):
    cuda.set(architectures=[architecture])
    device = devices.choose(NVIDIA_TARGETS["sm_80"])
    assert device.target.name == target
    assert device.description.startswith(f"simulated, not run on hardware: Stand-in GPU ({architecture})")


@pytest.mark.parametrize(
    ("architectures", "message"),
    [(["sm_86"], "use --target sm_86"), (["sm_75"], "needs sm_80 or later"), ([], "no devices.*nvidia-smi")],
)
def test_a_gpu_that_cannot_run_the_target_says_what_to_do(cuda, devices, architectures, message):
    cuda.set(architectures=architectures)
    with pytest.raises(InputError, match=message):
        devices.choose(SM_90)


def test_only_an_nvidia_gpu_runs_an_nvidia_target(cuda):
    with closing(Devices("auto")) as devices:
        assert devices.choose(SM_90).name == "cuda"
    with pytest.raises(InputError, match="the emulator runs AMD's targets, not sm_90; use --device cuda"):
        Devices("emulator").choose(SM_90)


def test_a_file_for_an_amd_gpu_is_retargeted_but_an_option_is_not(cuda):
    (case,) = read_cases(FOR_AMD, ()).values()
    assert case.target == "gfx942"
    with Bench(Options(device="cuda")) as bench:
        assert bench.setup(case).target == SM_90
    with Bench(Options("gfx942", device="cuda")) as bench, pytest.raises(InputError, match="--target sm_90"):
        bench.setup(case)


def test_rejected_ptx_is_a_crash_that_reduces(cuda, fuzz, tmp_path):
    cuda.set(rejects={"mul.lo": "Illegal modifier"})
    body = "%s = xor i32 %a, %b\n %p = mul i32 %s, %b\n %r = sub i32 %p, %a\n ret i32 %r"
    (tmp_path / "case.ll").write_text(f"define i32 @f(i32 %a, i32 %b) {{\n {body}\n}}")
    result = fuzz(
        "reduce", tmp_path / "case.ll", "--arg", "a=1", "--arg", "b=2", "--device", "cuda", "--json"
    )
    record = json.loads(result.stdout)
    assert (record["verdict"], record["message"]) == (
        "crash",
        "the driver's JIT rejects the PTX: Illegal modifier",
    )
    assert "xor" not in (tmp_path / "case.reduced.ll").read_text()


def test_generating_for_nvidia_needs_no_gpu():
    assert "nvptx64" in api.generate(3, Options("sm_90"))
