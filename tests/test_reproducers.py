"""Every confirmed finding still shows what its record says, and is in the ledger."""

import json
import os
from pathlib import Path

import pytest

from fuzzer import shipped
from fuzzer.errors import InputError
from fuzzer.findings.ledger import write_ledger
from fuzzer.findings.record import recorded_ids
from fuzzer.findings.verdicts import Verdicts
from fuzzer.judge import Bench, Options, judge
from fuzzer.triage.cause.known import cases_in, findings_in
from tests.toolchains.installed import spec_of

FOLDERS = sorted(path.parent for path in shipped.REPRODUCERS.glob("*/finding.json"))


def toolchain_of(record):
    if record["toolchain"] != "triton":
        return spec_of(record["toolchain"])
    variable = "NANFUZZ_TRITON_38" if "Triton 3.8" in record["toolchain_version"] else "NANFUZZ_TRITON_39"
    if variable not in os.environ:
        pytest.skip(f"needs {variable}")
    return f"triton:{os.environ[variable]}"


def marked(folder):
    return pytest.param(
        folder, id=folder.name, marks=[pytest.mark.hardware] * folder.name.startswith("nvptx-")
    )


@pytest.mark.parametrize("folder", list(map(marked, FOLDERS)))
def test_replay(folder):
    record = json.loads((folder / "finding.json").read_text())
    (case,) = cases_in(folder / "reduced.ll")
    assert folder.name.startswith("nvptx-") == (record["device"] == "cuda")
    with Bench(Options(toolchain=toolchain_of(record), device=record["device"])) as bench:
        try:
            setup = bench.setup(case)
        except InputError as reason:
            if record["emulated"]:
                raise
            pytest.skip(str(reason))
        result = judge(case, setup)
        assert (result.verdict, result.kind) == (record["verdict"], record["kind"])
        assert next(findings_in(result)) == record["id"]


def test_each_id_belongs_to_one_finding():
    ids = [name for folder in FOLDERS for name in recorded_ids(folder / "finding.json")]
    assert len(ids) == len(set(ids)) > 30


def test_no_record_names_the_folder_that_it_was_found_in():
    assert [
        folder.name for folder in FOLDERS if "replay" in json.loads((folder / "finding.json").read_text())
    ] == []


def test_every_amd_finding_has_its_verdict_on_the_same_releases():
    folders = [each for each in FOLDERS if not each.name.startswith("nvptx-")]
    (releases,) = {tuple(Verdicts.of(each).by_version) for each in folders}
    assert {each.family for each in releases} == {"LLVM", "ROCm", "Triton"}


def test_the_ledger_is_what_the_folders_say(tmp_path):
    ledger = (Path(__file__).parents[1] / "NOTES.md").read_text()
    (tmp_path / "reproducers").symlink_to(shipped.REPRODUCERS)
    (tmp_path / "NOTES.md").write_text(ledger)
    assert write_ledger(tmp_path / "reproducers", tmp_path / "NOTES.md", []) in ledger
    assert [folder.name for folder in FOLDERS if f"(reproducers/{folder.name}" not in ledger] == []
