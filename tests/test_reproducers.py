"""Every confirmed finding still shows what its record says, and is in the ledger."""

import json
import os
import re
from pathlib import Path

import pytest

from fuzzer import shipped
from fuzzer.errors import InputError
from fuzzer.findings.ledger import write_ledger
from fuzzer.findings.record import FindingRecord, recorded_ids
from fuzzer.findings.verdicts import Verdicts
from fuzzer.judge import Bench, Options, judge
from fuzzer.triage.cause.catalogue import ledger_id_of_cause, setup_key
from fuzzer.triage.cause.known import cases_in, findings_in
from fuzzer.triage.cause.search import find_cause
from fuzzer.triage.cause.shapes import ShapesFile, digest_of
from fuzzer.triage.cause.signature import is_bare_breach
from fuzzer.triage.focus import Focus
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
    rules = FindingRecord.read(folder / "finding.json").assumed
    with Bench(Options(toolchain=toolchain_of(record), device=record["device"], confirmed=rules)) as bench:
        try:
            setup = bench.setup(case)
        except InputError as reason:
            if record["emulated"]:
                raise
            pytest.skip(str(reason))
        result = judge(case, setup)
        assert (result.verdict, result.kind) == (record["verdict"], record["kind"])
        assert next(findings_in(result)) == record["id"]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_every_case_of_a_bug_has_been_learnt(folder):
    files = [folder / "reduced.ll", *folder.glob("shapes/*.ll")]
    learnt = {(folder / each.file, each.digest) for each in ShapesFile.of(folder).shapes}
    assert learnt == {(file, digest_of(file.read_text())) for file in files}


def test_no_rewrite_is_filed_under_two_bugs():
    for folder in FOLDERS:
        own = json.loads((folder / "finding.json").read_text())["id"]
        signatures = (each.signature for each in ShapesFile.of(folder).shapes if each.signature)
        rewrites = (each for each in signatures if each.rewrite and not is_bare_breach(each))
        assert set(map(ledger_id_of_cause, rewrites)) <= {own}, folder.name


def test_the_stored_signatures_are_those_that_a_search_gives(setup):
    """Of each bug's last shape that llvmlite shows. `test_replay` has its first."""
    compared = 0
    for folder in FOLDERS:
        shapes = [each for each in ShapesFile.of(folder).shapes[1:] if each.seen_with == setup_key(setup)]
        for shape in filter(lambda each: each.signature, shapes[-1:]):
            judgement = judge(*cases_in(folder / shape.file), setup)
            assert find_cause(Focus.on(judgement, judgement.symptoms[0])).signature == shape.signature, (
                folder.name
            )
            compared += 1
    assert compared > 20


def test_every_miscompile_has_a_cause_a_severity_and_a_search_of_upstream():
    records = [json.loads((folder / "finding.json").read_text()) for folder in FOLDERS]
    lacking = (
        each["id"]
        for each in records
        if each["verdict"] == "miscompile"
        and not all(map(each.get, ("cause", "severity", "upstream_search")))
    )
    assert list(lacking) == []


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


def test_no_folder_names_a_toolchain_by_its_path():
    files = (path for folder in FOLDERS for path in folder.rglob("*.*"))
    assert [path for path in files if re.search(r"--toolchain[ =](triton:)?/", path.read_text())] == []


def test_a_crash_without_a_message_is_known_through_a_bitcast(setup):
    folder = shipped.REPRODUCERS / "crash-minimum-of-shuffled-denormals"
    (case,) = cases_in(folder / "shapes/through-a-bitcast.ll")
    assert set(findings_in(judge(case, setup))) == {FindingRecord.read(folder / "finding.json").id}
