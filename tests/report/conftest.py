import json
import shutil

import pytest

from fuzzer import Options, reduce, shipped

SOURCES = {
    "miscompile": shipped.REPRODUCERS / "negated-median" / "reduced.ll",
    "crash": shipped.REPRODUCERS / "crash-bfloat-to-i1" / "reduced.ll",
    "divergence": shipped.CORPUS / "negated-product-nan.ll",
}
SETUP = {"toolchain_version": "LLVM 22", "target": "gfx950", "emulated": True, "levels": ["O0", "O2"]}


@pytest.fixture(scope="session")
def stored(tmp_path_factory):
    """A campaign's folder with a real, new finding of each verdict, whose id is that verdict."""
    folder, entries = tmp_path_factory.mktemp("campaign"), []
    for name, source in SOURCES.items():
        finding = reduce(source, Options(device="emulator")).finding
        finding.save(folder / "reproducers" / name)
        entries.insert(0, finding.as_json() | {"id": name, "hits": 3, "new": True, "first_seen_seconds": 30})
    summary = {
        "format": 1,
        **SETUP,
        "seconds": 60,
        "cases": 10,
        "verdicts": {"miscompile": 1, "pass": 9},
        "cpu_seconds": {"compile": 45, "oracle": 15},
        "coverage": {"fadd": {"float": 1200, "half": 3}, "add": {"i32": 7}},
        "timeline": [{"seconds": 30, "features": 50}, {"seconds": 60, "features": 200}],
        "findings": entries,
    }
    (folder / "summary.json").write_text(json.dumps(summary))
    return folder


@pytest.fixture
def folder(stored, tmp_path):
    return shutil.copytree(stored, tmp_path / "campaign")


@pytest.fixture
def edit(folder):
    """Applies a function to the fields of one of the folder's JSON files."""

    def run(name, change):
        fields = json.loads((folder / name).read_text())
        change(fields)
        (folder / name).write_text(json.dumps(fields))

    return run
