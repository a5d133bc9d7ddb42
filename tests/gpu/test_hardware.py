"""On whatever real GPU there is: `pytest -m hardware`."""

import re

import numpy as np
import pytest

from fuzzer.errors import DeviceFault, InputError
from fuzzer.judge import Bench, Options, Verdict
from fuzzer.launch import Argument, Launch
from fuzzer.loading import read_cases
from fuzzer.toolchains import LEVELS
from tests.support import tampered

pytestmark = pytest.mark.hardware

STORE = """
define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %index, i32 %until) {
entry:
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %index
  store i32 7, ptr addrspace(1) %place
  br label %wait
wait:
  %seen = load volatile i32, ptr addrspace(1) %place
  %done = icmp eq i32 %seen, %until
  br i1 %done, label %end, label %wait
end:
  ret void
}
"""


@pytest.fixture(scope="module", params=["hip", "cuda"])
def gpu(request):
    with Bench(Options(device=request.param, gpu_timeout=5)) as bench:
        try:
            setup = bench.setup()
        except InputError as reason:
            pytest.skip(str(reason))
        yield setup


def stored(setup, index, until=7, device=None):
    (case,) = read_cases(STORE, ("index=0", "until=7")).values()
    text = setup.toolchain.dialect.print_module(case.kernel, setup.target)
    code = setup.toolchain.compile(
        text, setup.target, LEVELS["O2"], object_code=setup.device.needs_object_code
    )
    values = {
        "out": np.zeros(2, np.uint32),
        "index": np.array([index], np.int64),
        "until": np.array([until], np.int32),
    }
    arguments = tuple(
        Argument(name, value.view(np.uint8)[None], name == "out") for name, value in values.items()
    )
    execution = (device or setup.device).run(code, "k", setup.target, Launch(1, 1, arguments))
    return execution.buffers["out"].view(np.uint32)[0].tolist()


def test_arithmetic_passes(gpu, judged):
    judgement = judged("define i32 @f(i32 %a, i32 %b) { %c = mul i32 %a, %b\n ret i32 %c }", setup=gpu)
    assert judgement.verdict is Verdict.PASS


@pytest.mark.parametrize(
    ("index", "until", "message"),
    [
        (2, 7, "outside its buffers"),
        (-1, 7, "outside its buffers"),
        (1 << 40, 7, "(?i)illegal|fault"),
        (0, 8, "hung"),
    ],
    ids=["overrun", "underrun", "wild", "endless"],
)
def test_a_bad_kernel_is_a_fault_and_the_next_one_runs(gpu, index, until, message):
    with pytest.raises(DeviceFault, match=message):
        stored(gpu, index, until)
    assert stored(gpu, 1) == [0, 7]


def test_the_jit_runs_without_optimization(gpu):
    if gpu.device.name != "cuda":
        pytest.skip("only NVIDIA's driver compiles")
    assert stored(gpu, 0, device=gpu.device.without_jit_optimization()) == [7, 0]


def test_a_struct_is_passed_as_one(gpu, judged):
    text = """define amdgpu_kernel void @k({ i8, i64, i16 } %s, ptr addrspace(1) %out) {
      %a = extractvalue { i8, i64, i16 } %s, 1
      %b = extractvalue { i8, i64, i16 } %s, 2
      %wide = zext i16 %b to i64
      %sum = add i64 %a, %wide
      store i64 %sum, ptr addrspace(1) %out
      ret void
    }"""
    judgement = judged(text, "s.0=1", "s.1=0x500000000", "s.2=7", setup=gpu)
    assert judgement.verdict is Verdict.PASS
    assert judgement.executions["O2"].buffers["out"].view(np.uint64)[0, 0] == 0x500000007


def test_a_missing_store_is_seen_whatever_the_buffer_held(gpu, judged):
    if gpu.device.name != "cuda":
        pytest.skip("only PTX is edited as text")
    text = "define float @f(float %x, float %y) { %r = fdiv arcp float %x, %y\n ret float %r }"
    for x in ("x=3.0", "x=0.0"):  # the second result is what the buffer held
        assert judged(text, x, "y=7.0", setup=gpu).verdict is Verdict.PASS
        broken = tampered(gpu, lambda ptx, _: re.sub(r"(?m)^\s*st\.global.*$", "", ptx))
        assert judged(text, x, "y=7.0", setup=broken).kind == "missing-store"
