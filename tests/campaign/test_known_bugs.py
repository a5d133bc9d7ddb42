"""A campaign knows the ledger's bugs by what the ledger ships, and older folders' by their cases."""

import json
import shutil
from pathlib import Path

import pytest

from fuzzer import api, shipped
from fuzzer.judge import Bench
from fuzzer.triage.cause.catalogue import Catalogue
from fuzzer.triage.focus import Focus
from tests.support import corpus_text
from tests.toolchains.installed import spec_of

LEDGER = shipped.REPRODUCERS
BUG = LEDGER / "integer-to-bfloat-rounds-twice"


def record(folder):
    return json.loads((folder / "finding.json").read_text())


def triaged(inline):
    return [name for name, _ in inline.calls if name == "triage"]


@pytest.fixture
def listed(run):
    """The ledger has the corpus's bug."""
    return Path(shutil.copytree(BUG, shipped.REPRODUCERS / BUG.name))


def test_a_bug_of_the_ledger_is_not_reduced_and_still_gets_a_folder_that_fails(listed, run, inline, tmp_path):
    (found,) = run().ranked
    assert (found.finding.id, found.new, triaged(inline)) == (record(BUG)["id"], False, [])
    folder = tmp_path / "out" / "reproducers" / found.finding.id
    (result,) = api.check(folder / "reduced.ll", api.Options(device="emulator"))
    assert (result.verdict, record(folder)["cause"]["step"]) == ("miscompile", "legalisation")


def test_a_new_bug_keeps_the_shapes_that_it_was_seen_in(run, tmp_path):
    (found,) = run().ranked
    folder = tmp_path / "out" / "reproducers" / found.finding.id
    (shape,) = json.loads((folder / "shapes.json").read_text())["shapes"]
    assert shape["signature"] == record(folder)["cause"]["signature"]
    assert [each.verdict for each in api.check(folder / shape["file"])] == ["miscompile"]


def as_an_older_release_stored_it(folder, name):
    shutil.rmtree(folder / "shapes")
    (folder / "shapes.json").unlink()
    fields = {key: value for key, value in record(folder).items() if key not in ("cause", "severity")}
    (folder / "finding.json").write_text(json.dumps(fields | {"id": name}))
    shutil.rmtree(folder.parents[1] / "patterns")
    return folder.rename(folder.with_name(name))


def test_a_folder_with_no_cause_still_excuses_its_bug(run, tmp_path):
    (first,) = run().ranked
    old = as_an_older_release_stored_it(
        tmp_path / "out" / "reproducers" / first.finding.id, "miscompile-old-1"
    )
    (result,) = api.check(tmp_path / "corpus", known=old.parent)
    (again,) = run().ranked
    assert result.known
    assert (again.finding.id, again.new, list(old.parent.iterdir())) == (old.name, False, [old])


def test_an_id_that_the_ledger_has_as_an_alias_keeps_its_folder(run, inline, tmp_path, monkeypatch):
    (first,) = run().ranked
    old = as_an_older_release_stored_it(
        tmp_path / "out" / "reproducers" / first.finding.id, "miscompile-old-2"
    )
    monkeypatch.setattr(shipped, "REPRODUCERS", tmp_path / "later")
    bug = Path(shutil.copytree(BUG, shipped.REPRODUCERS / BUG.name))
    (bug / "finding.json").write_text(json.dumps(record(bug) | {"also": [old.name]}))
    inline.calls.clear()
    (again,) = run().ranked
    assert (again.finding.id, again.earlier, [name for name, _ in inline.calls]) == (
        old.name,
        True,
        ["explore"],
    )


def test_a_pattern_of_the_ledger_excuses_nothing_where_its_bug_is_fixed(judged, setup):
    judgement = judged(corpus_text("select-ordered-ne-constant"))
    focus = Focus.on(judgement, judgement.symptoms[0])
    assert Catalogue(setup, ledger_patterns=True).recognise(focus)[1] is None
    with Bench(api.Options(toolchain=spec_of("llvm-19"), target="gfx942")) as fixed:
        assert Catalogue(fixed.setup(), ledger_patterns=True).recognise(focus)[0] == set()


def test_a_further_shape_is_learnt_from_its_case_file(listed, tmp_path):
    # With a workaround, the ledger does not search for one.
    (listed / "finding.json").write_text(json.dumps(record(listed) | {"workaround": "--levels=O1"}))
    (listed / "shapes").mkdir(exist_ok=True)
    shutil.copy(shipped.CORPUS / "int-to-bfloat.ll", listed / "shapes" / "another.ll")
    (tmp_path / "NOTES.md").write_text("<!-- findings -->\n<!-- /findings -->\n")
    api.write_ledger(listed.parent, tmp_path / "NOTES.md", ["llvmlite"], api.Options(device="emulator"))
    shapes = {each["file"]: each for each in json.loads((listed / "shapes.json").read_text())["shapes"]}
    assert shapes["shapes/another.ll"]["signature"]["rewrite"] == shapes["reduced.ll"]["signature"]["rewrite"]
