"""Every confirmed finding still shows what its record says, and is in the ledger."""

import json
import os
from pathlib import Path

import pytest

from fuzzer import shipped
from fuzzer.judge import Bench, Options, judge
from fuzzer.triage.finding import recorded_ids
from fuzzer.triage.known import cases_in, findings_in

FOLDERS = sorted(path.parent for path in shipped.REPRODUCERS.glob("*/finding.json"))


def toolchain_of(record):
    if record["toolchain"] != "triton":
        return record["toolchain"]
    variable = "NANFUZZ_TRITON_38" if "Triton 3.8" in record["toolchain_version"] else "NANFUZZ_TRITON_39"
    if variable not in os.environ:
        pytest.skip(f"needs {variable}")
    return f"triton:{os.environ[variable]}"


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_replay(folder):
    record = json.loads((folder / "finding.json").read_text())
    (case,) = cases_in(folder / "reduced.ll")
    with Bench(Options(toolchain=toolchain_of(record), device="emulator")) as bench:
        result = judge(case, bench.setup(case))
        assert (result.verdict, result.kind) == (record["verdict"], record["kind"])
        assert next(findings_in(result)) == record["id"]


def test_each_id_belongs_to_one_finding():
    ids = [name for folder in FOLDERS for name in recorded_ids(folder / "finding.json")]
    assert len(ids) == len(set(ids)) > 30


def test_the_ledger_lists_every_folder():
    ledger = (Path(__file__).parents[1] / "NOTES.md").read_text()
    assert [folder.name for folder in FOLDERS if f"(reproducers/{folder.name}" not in ledger] == []
