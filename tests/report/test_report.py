"""The page, the JUnit XML and the command, from stored files alone."""

import json
import random
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from operator import methodcaller
from xml.etree import ElementTree

import pytest

from fuzzer import InputError, Options, Verdict, reduce, shipped
from fuzzer.findings.record import StoredBits
from fuzzer.report import as_junit, charts, read_campaign, write_report
from fuzzer.report.bits import bit_table
from fuzzer.triage.writeup import evidence
from tests.command import run_fuzz

HOSTILE = "`<script>`</pre></style>\"'><img src=x onerror=a>]]>&amp;\x00\x1b[2J\u202e\ud800{{ 7*7 }}"


class Page(HTMLParser):
    def __init__(self, folder):
        super().__init__()
        self.html, self.tags, self.text = write_report(folder).read_text(encoding="utf-8"), [], ""
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    @property
    def findings(self):
        ids = (attributes.get("id") for tag, attributes in self.tags if tag == "details")
        return [each.removeprefix("reproducers/") for each in ids if each]


def outcomes(folder, fail_on):
    cases = ElementTree.fromstring(as_junit(folder, fail_on)).iter("testcase")
    return {case.get("name"): case[0].tag for case in cases if case[0].tag != "system-out"}


def entry(summary, name):
    return next(each for each in summary["findings"] if each["id"] == name)


def test_a_finding_shows_its_evidence(folder):
    page = Page(folder)
    assert page.findings == ["miscompile", "crash", "divergence"]
    for text in (
        *("Emulated, not run on hardware", "call float @llvm.amdgcn.fmed3", "0x7fc00000 (+qNaN)", "O2 wrong"),
        *("Assembly at O0", "The rule broken", "Cannot select", "not a compiler bug", "1.2k", "75%"),
    ):
        assert text in page.text
    assert re.search(r"<mark>v_med3_f32 v\d, -", page.html)
    assert "<th class=differs>sign</th><th>exponent</th>" in page.html


def test_the_replay_command_replays(folder):
    command = read_campaign(folder).findings[0].replay
    assert command in Page(folder).text
    script = f'fuzz() {{ "$0" -m fuzzer "$@"; }}; {command}'
    result = subprocess.run(["sh", "-c", script, sys.executable], capture_output=True, text=True, cwd=folder)
    assert (result.returncode, "miscompile (value)" in result.stdout) == (1, True)


def test_the_gravest_come_first_whichever_are_new(folder, edit):
    edit("summary.json", lambda s: entry(s, "crash").update(new=False))
    edit("summary.json", lambda s: entry(s, "miscompile").update(new=False, earlier=True))
    shutil.copytree(shipped.REPRODUCERS / "negated-median", folder / "reproducers" / "unseen")
    for name, severity in {"crash": "medium", "miscompile": "low", "unseen": "high"}.items():
        edit(f"reproducers/{name}/finding.json", methodcaller("update", id=name, severity=severity))
    assert Page(folder).findings == ["unseen", "crash", "miscompile", "divergence"]
    assert [each.status for each in read_campaign(folder).findings] == ["earlier", "known", "earlier", "new"]
    assert outcomes(folder, Verdict.DIVERGENCE) == {
        "divergence": "failure",
        "crash": "skipped",
        "miscompile": "skipped",
    }


@pytest.mark.parametrize(
    ("fail_on", "failing"),
    [(None, []), (Verdict.MISCOMPILE, ["miscompile", "crash", "pending/a.ll"])],
)
def test_junit_fails_as_the_run_does(folder, edit, fail_on, failing):
    edit("summary.json", lambda s: s.update(unreduced=[{"file": "pending/a.ll", "verdict": "crash"}]))
    assert [name for name, outcome in outcomes(folder, fail_on).items() if outcome != "skipped"] == failing


def test_one_cell_that_judges_little_is_an_error(folder, edit):
    cells = [
        {"name": "good", "cases": 9, "verdicts": {"pass": 9}, "hits": {"crash": 2}, "emulated": False},
        {"name": "bad", "cases": 1, "verdicts": {"unsupported": 1}, "emulated": True},
    ]
    edit("summary.json", lambda s: s.update(cells=cells, finished=False))
    assert outcomes(folder, None)["most cases are judged"] == "error"
    text = Page(folder).text
    for expected in ("Fewer than half", "good: 2 hits", "bad: 0 hits", "Run on hardware", "was killed"):
        assert expected in text


def poisoned(value, key=""):
    if isinstance(value, dict):
        is_table = key in ("coverage", "inputs", "assembly", "cpu_seconds", "unsupported", "fadd")
        return {name + HOSTILE * is_table: poisoned(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [poisoned(each) for each in value]
    is_text = isinstance(value, str) and key not in ("id", "verdict", "bits", "severity")
    return value + HOSTILE if is_text else value


def test_hostile_text_stays_text(folder, edit):
    loose = [dict.fromkeys(("file", "verdict", "message", "replay"), "")]
    cells = [{"name": "a"}, {"name": "b"}]
    edit("summary.json", lambda s: s.update(flaky=loose, unreduced=loose, unsupported={"": 1}, cells=cells))
    name = "\"><img src=x>'$(id)"
    edit("summary.json", lambda s: entry(s, "crash").update(id=name))
    (folder / "reproducers" / "crash").rename(folder / "reproducers" / name)
    tags = {tag for tag, _ in Page(folder).tags}
    for path in folder.rglob("*.json"):
        path.write_text(json.dumps(poisoned(json.loads(path.read_text()))))
    for path in folder.rglob("*.ll"):
        path.write_bytes(HOSTILE.encode(errors="surrogatepass"))
    page, xml = Page(folder), as_junit(folder, Verdict.DIVERGENCE)
    assert {tag for tag, _ in page.tags} == tags
    assert not tags & {"script", "img", "link", "iframe"}
    assert all(each.get("href", "#").startswith("#") and "onerror" not in each for _, each in page.tags)
    assert not re.search("[\0\x1b\u202e]", page.html + xml)
    assert r"<img src=x onerror=a>]]>&amp;\x00\x1b[2J\u202e\ud800{{ 7*7 }}" in page.text
    assert outcomes(folder, Verdict.DIVERGENCE)[name] == "failure"
    assert "\x1b" not in run_fuzz("report", ".", cwd=folder).stdout


@pytest.mark.parametrize(
    "content", [None, b"", b"[]", b'{"format": 99}', b"\xff\xfe", b"[" * 100_000], ids=lambda c: str(c)[:9]
)
@pytest.mark.parametrize(
    "name", ["summary.json", "reproducers/crash/finding.json", "reproducers/crash/evidence.json"]
)
def test_a_damaged_file_hides_no_finding(folder, name, content):
    (folder / name).unlink()
    if content is not None:
        (folder / name).write_bytes(content)
    page = Page(folder)
    assert page.findings == ["miscompile", "crash", "divergence"]
    assert content is None or f"{name}: " in page.text
    assert {"failure", "error"} & set(outcomes(folder, Verdict.MISCOMPILE).values())


ODD_VALUES = [None, True, -1, 0, 0.5, 1e29, 10**400, float("nan"), "", "0x", "/", [], [[]], {"": {}}]


def leaves(value):
    children = value.items() if isinstance(value, dict) else enumerate(value) if type(value) is list else ()
    for key, child in list(children)[:40]:
        yield value, key
        yield from leaves(child)


def test_any_field_may_hold_anything(folder):
    names = ("summary.json", "reproducers/miscompile/finding.json", "reproducers/miscompile/evidence.json")
    texts = {folder / name: (folder / name).read_text() for name in names}
    rng = random.Random(0)
    for _ in range(150):
        for path, text in texts.items():
            fields = json.loads(text)
            for holder, key in rng.sample(list(leaves(fields)), 6):
                holder[key] = rng.choice(ODD_VALUES)
            path.write_text(json.dumps(fields))
        assert 'id="reproducers/divergence"' in write_report(folder).read_text(encoding="utf-8")
        ElementTree.fromstring(as_junit(folder, None))


def test_findings_without_evidence_show_their_notes(tmp_path):
    page = Page(shutil.copytree(shipped.REPRODUCERS, tmp_path / "ledger"))
    assert len(page.findings) == len(list(shipped.REPRODUCERS.glob("*/finding.json")))
    assert "<<< here" in page.text


def test_an_empty_folder_is_no_campaign(tmp_path):
    with pytest.raises(InputError, match="holds no campaign"):
        write_report(tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_command(folder):
    folder = folder.rename(folder.with_name("fuzz-out"))
    result = run_fuzz("report", "--json", "--junit", "ci/junit.xml", cwd=folder.parent)
    assert result.returncode == 0
    printed = json.loads(result.stdout)
    assert [each["id"] for each in printed["findings"]] == ["miscompile", "crash", "divergence"]
    assert (folder.parent / printed["report"]).exists()
    assert ElementTree.parse(folder.parent / "ci" / "junit.xml").getroot().get("failures") == "2"
    assert run_fuzz("report", "absent", cwd=folder).returncode == 2


@pytest.mark.parametrize(
    ("type", "width", "seen", "wrong", "marked"),
    [
        ("half", 16, (0x7E00, 0xFE00, 0x7E00), [], {"O0": ["sign"], "O2": ["sign"]}),
        ("half", 16, (0x7E01, 0xFE01, 0x7C02), ["O2"], {"O2": ["quiet", "payload"]}),
        ("bfloat", 32, (0x3F80, 0x3F80, 0x13F00), ["O2"], {"O2": ["fraction", "exponent"]}),
        ("i8", 8, (1, 3, 3), ["O0", "O2"], {"O0": ["bits"], "O2": ["bits"]}),
    ],
)
def test_the_fields_that_differ_are_marked(type, width, seen, wrong, marked):
    reference, *others = ({"bits": hex(bits), "text": ""} for bits in seen)
    levels = dict(zip(("O0", "O2"), others, strict=True))
    table = bit_table(StoredBits(type=type, width=width, reference=reference, levels=levels, wrong=wrong))
    for row, bits in zip(table.rows, seen, strict=True):
        assert "".join(digits for cell in row.cells for digits, _ in cell) == f"{bits:0{width}b}"
        cells = zip(table.columns, row.cells, strict=True)
        assert [name for (name, _), cell in cells if any(m for _, m in cell)] == marked.get(row.name, [])


def test_a_plot_is_to_scale(folder):
    plot = charts.timeline_plot(read_campaign(folder), "features")
    assert plot.paths == {"features": "M38 128L192.0 98.0L346.0 8.0"}
    assert (plot.x_ticks[-1], plot.y_ticks[-1]) == ((charts.RIGHT, "1 min"), (charts.TOP, "200"))


def test_long_assembly_is_cut_around_the_blamed_line(monkeypatch):
    monkeypatch.setattr(evidence, "MOST_LINES", 2)
    finding = reduce(
        shipped.REPRODUCERS / "negated-median" / "reduced.ll", Options(device="emulator")
    ).finding
    before, _, blamed, after = finding.evidence["assembly"]["O2"]
    assert (blamed["role"], before["text"][:3], after["text"][:3]) == ("blamed", "...", "...")
