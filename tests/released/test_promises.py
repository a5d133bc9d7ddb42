"""Programs written against a release keep working, and what it stored still opens."""

import json
import shutil
from pathlib import Path

import pytest

from fuzzer import Options, api, check
from fuzzer.report import read_campaign, write_report
from tests.released import surface

RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/surface.json"))
EMULATED = Options(device="emulator")
CORRECTED = {
    # That bug is one of those shipped.
    ("67c0801", "reduce miscompile.ll"): ["/json/first/known: False is now True"],
    # The power is -1/27.
    ("67c0801", "check unsupported.ll"): ["/json/first/expected: ['0x00000000'] is now ['0xbd17b426']"],
}
"""Results that a release had wrong."""


def recorded(release):
    return json.loads((release / "surface.json").read_text())


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture
def campaign(release, tmp_path):
    return Path(shutil.copytree(release / "campaign", tmp_path / "campaign"))


def test_a_loss_is_seen_and_an_addition_is_not():
    assert surface.lost({"a": {"b": 1}, "c": 2}, {"a": {"b": 3}, "d": 4}) == [
        "/c is gone",
        "/a/b: 1 is now 3",
    ]


@pytest.mark.parametrize(
    ("part", "now"), [("options", surface.options), ("api", surface.python_api), ("ids", surface.ledger_ids)]
)
def test_nothing_is_lost(release, part, now):
    assert surface.lost(recorded(release)[part], now()) == []


def test_nothing_new_is_required(release):
    before, options, python_api = recorded(release), surface.options(), surface.python_api()
    for command, flags in before["options"].items():
        assert not [name for name in options[command].keys() - flags if options[command][name]["required"]]
    for module, names in before["api"].items():
        for name, old in names.items():
            new = python_api[module][name].get("parameters", {})
            assert all("default" in new[each] for each in new.keys() - old.get("parameters", {})), name


@pytest.mark.parametrize(
    ("release", "command"),
    [pytest.param(each, command, id=command) for each in RELEASES for command in recorded(each)["commands"]],
)
def test_a_command_keeps_its_status_and_json(release, command, tmp_path):
    changes = surface.lost(recorded(release)["commands"][command], surface.outcome(command, tmp_path))
    assert changes == CORRECTED.get((release.name, command.partition(" --")[0]), [])


def test_a_stored_campaign_is_reported_whole(campaign):
    stored, read = json.loads((campaign / "summary.json").read_text()), read_campaign(campaign)
    assert not read.damaged
    assert (
        {Path(each.folder).name for each in read.findings}
        == {each["id"] for each in stored["findings"]}
        != set()
    )
    page = write_report(campaign).read_text()
    assert all(each["id"] in page for each in stored["findings"])


def test_its_reproducers_replay_and_excuse_themselves(campaign):
    for folder in (campaign / "reproducers").iterdir():
        record = json.loads((folder / "finding.json").read_text())
        (result,) = check(folder, EMULATED, known=campaign)
        assert (result.verdict, result.kind, result.known) == (record["verdict"], record["kind"], True)


def test_it_can_be_continued(campaign):
    files = [each for each in campaign.glob("reproducers/*/*") if each.name != "finding.json"]
    before, notices = [each.read_bytes() for each in files], []
    plan = api.Plan(campaign, seed=5, jobs=1, cases=2, corpus=campaign / "reproducers", options=EMULATED)
    summary = api.run_campaign(plan, on_notice=notices.append)
    assert notices == [] and len(summary.runs) == 2
    assert [(each.new, each.earlier) for each in summary.ranked] == [(False, True)] * 2
    assert [each.read_bytes() for each in files] == before
