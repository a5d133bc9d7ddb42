"""The commands, through `--device hip` on the stand-in."""

import json

import pytest

from fuzzer.cli.options import gpu_numbers
from fuzzer.loading import load_cases
from tests.support import corpus_text

DOUBLING = """; RUN-INPUTS: 0x40400000
; RUN-LAUNCH: 1 1
define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load float, ptr addrspace(1) %in
  %y = fadd float %x, %x
  store float %y, ptr addrspace(1) %out
  ret void
}
"""


@pytest.fixture
def case(tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/double.ll").write_text(DOUBLING)
    return tmp_path / "corpus/double.ll"


def test_check_marks_a_wrong_result_that_does_not_repeat(hip, fuzz, case):
    hip.inject("hipModuleLaunchKernel", "flip")
    result = fuzz("check", case, case, "--jobs", "1", "--device", "hip")
    first, second = result.stdout.split(f"{case} @k: ")[1:]
    assert first.startswith("miscompile (value)")
    assert "flaky: running the same code on the GPU again" in first
    assert second.startswith("pass")


def test_check_records_a_hang_that_repeats_as_a_fault_and_goes_on(hip, fuzz, case):
    hip.inject("hipDeviceSynchronize", "hang", [1, 3])
    result = fuzz("check", case, case, "--jobs", "1", "--levels", "O2", "--gpu-timeout", "3", "--json")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["kind"], first["flaky"], first["device"]) == ("fault", False, "hip")
    assert "the kernel hung: no result after 3 s" in first["message"]
    assert (second["verdict"], second["flaky"], result.returncode) == ("pass", False, 1)


def test_a_runtime_that_always_aborts_is_no_miscompile(cuda, fuzz, case):
    cuda.inject("cuLaunchKernel", "abort", range(1000))
    record = json.loads(fuzz("check", case, "--device", "cuda", "--levels", "O2", "--json").stdout)
    assert record["verdict"] == "unsupported"
    assert "cannot run even a trivial kernel" in record["message"]


def test_reduce_survives_a_kernel_that_always_aborts(cuda, fuzz, case):
    cuda.set(faults_at="st.global")
    record = json.loads(fuzz("reduce", case, "--device", "cuda", "--levels", "O2", "--json").stdout)
    assert (record["kind"], record["flaky"]) == ("fault", False)


def test_a_finding_says_that_the_emulator_disagrees_with_a_gpu_that_is_wrong(hip, fuzz, case):
    hip.set(misreads=["v_add_f32", "v_mul_f32"])
    record = json.loads(fuzz("reduce", case, "--device", "hip", "--levels", "O2", "--json").stdout)
    assert (record["verdict"], record["flaky"], record["emulator"]) == ("miscompile", False, "disagrees")
    assert "The emulator disagrees with the GPU" in next(case.parent.glob("*.md")).read_text()


def test_a_finding_says_that_the_emulator_agrees(hip, fuzz, case):
    case.write_text(corpus_text("reciprocal-of-huge-constant"))
    record = json.loads(fuzz("reduce", case, "--budget", "0.001", "--json").stdout)
    assert (record["verdict"], record["device"], record["emulator"]) == ("miscompile", "hip", "agrees")


def test_a_campaign_uses_every_gpu_and_survives_faults(hip, fuzz, case, tmp_path):
    # These GPUs get one constant wrong, every time.
    case.write_text(DOUBLING.replace("%x, %x", "%x, 12345.0"))
    hip.set(architectures=["gfx950:sramecc+:xnack-"] * 3, misreads=["0x4640e400", "0x4640e401"])
    hip.inject("hipDeviceSynchronize", 700, [1])
    # The fault may land on any case, so there are three of that one.
    for name in ("second.ll", "third.ll"):
        case.with_name(name).write_text(case.read_text())
    plan = ["--cases", 9, "--seed", 1, "--corpus", case.parent, "--levels", "O2", "--out", tmp_path]
    result = fuzz("run", "--device", "hip", "--jobs", 2, "--gpus", "2,0", *plan, "--json")
    summary = json.loads(result.stdout)
    assert (result.returncode, summary["cases"], summary["emulated"]) == (0, 9, False)
    assert summary["triage_errors"] == {}
    assert summary["verdicts"]["pass"] >= 1
    records = [json.loads(path.read_text()) for path in tmp_path.glob("reproducers/*/finding.json")]
    assert ("miscompile", "disagrees") in {(each["verdict"], each["emulator"]) for each in records}
    assert set(hip.details("hipModuleLaunchKernel", "gpu")) == {0, 2}
    assert summary["verdicts"]["unsupported"] >= 1
    assert "fault" not in {each["kind"] for each in (*records, *summary["flaky"])}
    assert summary["simulated"]
    page = (tmp_path / "report.html").read_text()
    assert "Simulated, not run on hardware" in page
    assert "Run on hardware" not in page


def test_a_campaign_keeps_a_case_whose_wrong_result_does_not_repeat(hip, fuzz, case, tmp_path):
    hip.inject("hipModuleLaunchKernel", "flip")
    plan = ["--cases", 1, "--corpus", case.parent, "--levels", "O2", "--out", tmp_path]
    (flaky,) = json.loads(fuzz("run", "--device", "hip", "--jobs", 1, *plan, "--json").stdout)["flaky"]
    assert load_cases(tmp_path / flaky["file"], ())


def test_a_campaign_refuses_gpus_that_differ(hip, fuzz, tmp_path):
    hip.set(architectures=["gfx950", "gfx942"])
    result = fuzz("run", "--cases", 1, "--gpus", 2, "--out", tmp_path)
    assert result.returncode == 2
    assert "--gpus: GPU 1: code for gfx950 cannot run on this GPU" in result.stderr


def test_gpus_are_a_count_or_a_list():
    assert [gpu_numbers(text) for text in ("2", "3,", "4,1,4")] == [(0, 1), (3,), (4, 1)]
    for text in ("0", "", "-1", "1,,2", "all"):
        with pytest.raises(ValueError, match="neither a count"):
            gpu_numbers(text)
