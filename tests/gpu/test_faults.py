"""What HIP refuses, and what of its own troubles must not be blamed on a kernel."""

from contextlib import closing

import numpy as np
import pytest

from fuzzer.devices import Devices, linker
from fuzzer.devices.code_object import read_header
from fuzzer.errors import DeviceFault, Unsupported
from fuzzer.judge import Bench, Options, Verdict
from fuzzer.launch import Argument, Launch
from fuzzer.targets import TARGETS
from fuzzer.toolchains import LEVELS, Compiled, open_toolchain
from tests.toolchains.installed import program

GFX942 = TARGETS["gfx942"]
STORE = """define amdgpu_kernel void @k(ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="1,64" {
  store i32 12345, ptr addrspace(1) %out
  ret void
}
"""
LAUNCH = Launch(1, 1, (Argument("out", np.zeros((1, 4), np.uint8), True),))


def compiled(target=GFX942, object_code=True):
    with closing(open_toolchain("llvmlite")) as toolchain:
        return toolchain.compile(STORE, target, LEVELS["O0"], object_code=object_code)


@pytest.fixture(scope="module")
def shipped():
    """As somebody else built it: of version 6, and asking for a hostcall buffer and a heap."""
    program("clang-22")
    assembly = compiled(object_code=False).assembly
    image = bytearray(linker.link(linker.find_linker(), linker.assemble("", assembly, GFX942)))
    image[8] = 4
    return Compiled(assembly, code_object=bytes(image))


@pytest.fixture
def run(hip):
    def run(code, launch=LAUNCH, target=GFX942):
        return devices.choose(target).run(code, "k", target, launch).buffers["out"].view("<u4").item()

    hip.set(architectures=["gfx942"])
    with closing(Devices("hip")) as devices:
        yield run


def test_both_levels_run_on_an_old_runtime_without_pcie_atomics(hip, judged):
    hip.set(architectures=["gfx942"], version=(6, 0), pcie_atomics=False, helper_faults=True)
    with Bench(Options(device="hip")) as bench:
        result = judged(STORE, setup=bench.setup())
    assert (result.verdict, list(result.executions)) == (Verdict.PASS, ["O0", "O2"])


def test_code_that_asks_for_hostcalls_is_told_why_it_cannot_run(run, shipped):
    with pytest.raises(Unsupported, match=r"hipErrorIllegalState: .*PCIe atomics"):
        run(shipped)


def test_an_old_runtime_is_not_given_version_6(hip, run, shipped):
    hip.set(version=(6, 2), pcie_atomics=True)
    assert read_header(shipped.code_object).version == 6
    with pytest.raises(Unsupported, match=r"HIP 6\.2 is too old for code object version 6"):
        run(shipped)
    assert ".amdhsa_code_object_version 6" in shipped.assembly
    assert run(Compiled(shipped.assembly)) == 12345


def test_a_fault_in_the_runtimes_own_kernel_is_not_ours(hip, run, shipped):
    hip.set(pcie_atomics=True, helper_faults=True)
    with pytest.raises(Unsupported, match=r"cannot run even a trivial kernel: .*Memory access fault"):
        run(shipped)
    assert run(compiled()) == 12345


@pytest.mark.parametrize("copy", [1, 2], ids=["upload", "download"])
def test_nor_is_one_in_a_copy(hip, run, copy):
    hip.inject("hipMemcpy", "abort", [copy])
    with pytest.raises(Unsupported, match=r"^the GPU's runtime ended"):
        run(compiled())


def test_nor_is_a_lack_of_queues(hip, run):
    hip.set(queues=0)
    with pytest.raises(Unsupported, match="ran out of queues"):
        run(compiled())


def test_nor_is_a_workgroup_that_is_too_large(run):
    with pytest.raises(Unsupported, match=r"^hipModuleLaunchKernel returned hipErrorLaunchFailure"):
        run(compiled(), Launch(1, 128, LAUNCH.arguments))


def test_a_fault_must_repeat(hip, run):
    hip.inject("hipDeviceSynchronize", 700)
    with pytest.raises(Unsupported, match=r"did not repeat.*hipErrorIllegalAddress"):
        run(compiled())
    assert run(compiled()) == 12345


@pytest.mark.parametrize("name", ["gfx942", "gfx1100", "gfx1201"])
def test_a_fault_that_repeats_after_a_trivial_kernel_is_believed(hip, run, name):
    hip.set(architectures=[name], faults_at="0x3039")
    with pytest.raises(DeviceFault, match=r"Abort.*Memory access fault .* address 0x\.\.\.\. Reason"):
        run(compiled(TARGETS[name]), target=TARGETS[name])
    assert hip.details("hipModuleLaunchKernel", "launch") == ["1 1 0 buffer"]
    assert len(hip.calls("hipModuleLoadData")) == 3
