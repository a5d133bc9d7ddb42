"""`fuzz doctor --confirm`, from the GPU to the emulator's rules and the ledger."""

import json
import shutil

import pytest

from fuzzer import api, shipped
from fuzzer.doctor import Confirmation, VectorFile, compare, confirm, read_evidence
from fuzzer.doctor.standing import Standing, standings
from fuzzer.errors import InputError
from fuzzer.judge import Options
from fuzzer.targets import TARGETS
from tests.gpu.standin import FOLDER, Controls

PACK, TINY, CRASH = "pack-quiets-bfloat", "compare-sees-unflushed-conversion", "crash-bfloat-to-i1"
NVPTX = "nvptx-float-to-i1-inverted"


def copied(folder):
    for name in (PACK, TINY, CRASH, NVPTX, "hazard-long-scalar-clause"):
        shutil.copytree(shipped.REPRODUCERS / name, folder / "found" / name)
    return folder / "found"


@pytest.fixture(scope="module")
def confirmed(libraries, tmp_path_factory):
    """From a stand-in that passes for hardware, and whose `v_pack_b32_f16` packs integers."""
    if not all(map(shutil.which, ("llc-22", "ld.lld-22"))):
        pytest.skip("no lld-22 or llvm-22")
    pytest.importorskip("hip")
    folder = tmp_path_factory.mktemp("confirm")
    Controls(folder).set(architectures=["gfx950"], misreads=["v_pack_b32_f16", "v_cvt_pk_u16_u32"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(FOLDER, str(folder))
        patch.setenv("ROCM_PATH", str(libraries / "rocm"))
        patch.setattr("fuzzer.devices.gpu.simulator_among", lambda _: "")
        confirm(Options(device="hip"), {"llvm-22": "LLVM 0"}, copied(folder)).write(folder / "confirmed.json")
    return folder / "confirmed.json"


def checked(name, *files, target=""):
    options = Options(target, device="emulator", confirmed=read_evidence(files))
    (result,) = api.check(shipped.REPRODUCERS / name / "reduced.ll", options)
    return result


def test_the_file_has_each_rule_and_each_finding_that_needs_a_gpu(confirmed):
    record = Confirmation.read(confirmed)
    others = {rule: standing for rule, standing in record.rules.items() if standing != "confirmed"}
    estimates = dict.fromkeys(("approximation", "dot-rounding", "matrix-rounding"), "approximate")
    assert others == {"pack": "refuted", **estimates}
    assert {"convert-tininess", "fp8-nan", "float-atomic", "scaled-convert"} <= record.rules.keys()
    outcomes = [(each.finding, each.outcome) for each in record.findings]
    assert outcomes == [(TINY, "seen"), (PACK, "differs")]
    assert record.status == 1
    assert {each.vector.rule for each in compare(VectorFile.read(confirmed).vectors).mismatches} == {"pack"}


def test_a_confirmed_rule_is_no_longer_in_doubt_on_that_target(confirmed):
    assert checked(TINY).unverified == ["convert-tininess"]
    assert (checked(TINY, confirmed).verdict, checked(TINY, confirmed).unverified) == ("miscompile", [])
    assert checked(TINY, confirmed, target="gfx942").unverified == ["convert-tininess"]


def test_a_miscompile_that_rests_on_a_refuted_rule_is_withdrawn(confirmed, fuzz):
    case = shipped.REPRODUCERS / PACK / "reduced.ll"
    assert "only if the disputed rule pack holds" in checked(PACK).judgement.message
    result = fuzz(
        "check", case, case, "--jobs", 2, "--device", "emulator", "--confirmed", confirmed, "--json"
    )
    for record in map(json.loads, result.stdout.splitlines()):
        assert record["verdict"] == "unsupported"
        assert "only if the refuted rule pack holds" in record["message"]
    assert result.returncode == 2


def test_a_rule_needs_all_its_probes_and_can_be_refuted_though_it_was_settled(confirmed):
    vectors = Confirmation.read(confirmed).vectors
    first = {each.rule: each for each in reversed(vectors)}
    vectors = [each for each in vectors if each not in (first["omod"], first["med3-zeros"])]
    wrong = first["med3-zeros"].model_copy(update={"outputs": {"v6": 1}})
    found = standings([*vectors, wrong], TARGETS["gfx950"])
    assert (found["omod"], found["med3-zeros"]) == (Standing.UNPROBED, Standing.REFUTED)
    assert set(standings(vectors, TARGETS["gfx942"]).values()) == {Standing.UNPROBED}


def test_the_ledger_marks_what_was_seen_until_the_case_changes(confirmed, fuzz, tmp_path):
    def marks(*more):
        tables = fuzz("ledger", found, "--device", "emulator", *more).stdout.split("\n\n")
        rows = next(each for each in tables if "Seen on hardware" in each).splitlines()
        rows = [*rows[:2], *(row for name in (TINY, PACK, CRASH) for row in rows if f"[{name}]" in row)]
        return [row.split(" | ")[-1].removesuffix(" |") for row in rows]

    found = copied(tmp_path)
    # Otherwise each call would try every remedy on a bug that has none.
    for path in found.glob("*/finding.json"):
        path.write_text(json.dumps(json.loads(path.read_text()) | {"workaround": "--levels=O0"}))
    (tmp_path / "NOTES.md").write_text("<!-- findings -->\n<!-- /findings -->\n")
    assert marks("--confirmed", confirmed) == ["Seen on hardware", "---", "gfx950", "differs on gfx950", "no"]
    with (found / PACK / "reduced.ll").open("a") as case:
        case.write("; changed\n")
    assert marks()[2:] == marks("--confirmed", confirmed)[2:] == ["gfx950", "no", "no"]


def test_a_simulators_file_has_no_captures_and_counts_for_nothing(hip, fuzz, tmp_path):
    hip.set(architectures=["gfx1100"])
    result = fuzz("doctor", "--confirm", "--findings", copied(tmp_path), cwd=tmp_path)
    assert (result.returncode, "It settles nothing" in result.stdout) == (0, True)
    record = Confirmation.read(path := tmp_path / "simulated-gfx1100.json")
    assert (record.simulated, record.vectors, record.rules["pack"]) == (True, [], "confirmed")
    assert [each.target for each in record.findings] == ["gfx1100"] * 2
    for command in (("ledger", tmp_path / "found"), ("check", tmp_path / "found" / PACK)):
        result = fuzz(*command, "--confirmed", path)
        assert (result.returncode, "comes from a simulator" in result.stderr) == (2, True)


def test_an_nvidia_gpu_has_its_own_findings_and_no_rules(cuda, fuzz, tmp_path):
    record = confirm(Options(device="cuda"), {}, copied(tmp_path))
    assert (record.target, record.runtime, record.rules) == ("sm_90", "CUDA 13.0", {})
    assert [(each.finding, each.emulated) for each in record.findings] == [(NVPTX, None)]
    # The stand-in computes nothing.
    result = fuzz("doctor", "--confirm", "--device", "cuda", cwd=tmp_path)
    assert (result.returncode, "a trivial kernel fails" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"target": "gfx1"}, "'gfx1' is not a target"),
        ({"simulated": None}, "simulated"),
        ({"format": 2}, "later"),
    ],
)
def test_a_damaged_file_is_refused(confirmed, tmp_path, change, message):
    (tmp_path / "file.json").write_text(json.dumps(json.loads(confirmed.read_text()) | change))
    with pytest.raises(InputError, match=message):
        read_evidence([tmp_path / "file.json"])
