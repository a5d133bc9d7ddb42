"""The loop, with real work units but workers and a clock that a test controls."""

import errno
import json
import os
import shutil
from collections import Counter
from dataclasses import replace

import pytest

from fuzzer import api, shipped
from fuzzer.campaign import explaining, loop, work
from fuzzer.campaign.agenda import MOST_PATTERNS, Agenda
from fuzzer.campaign.stored import PatternsFile
from fuzzer.campaign.summary import MOST_REASONS, tally
from fuzzer.campaign.timeline import MOST_POINTS, Timeline
from fuzzer.errors import InputError
from fuzzer.judge import Verdict
from fuzzer.triage.cause.identify import identify
from fuzzer.triage.cause.patterns import Pattern


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def stored(path):
    return json.loads(path.read_text())


def hanging(unit):
    return lambda name, _: "hang" if name == unit else None


@pytest.fixture
def no_judging(inline, monkeypatch):
    """Cases pass at once, in a second each, or three on gfx942. Gives the sources that were drawn."""
    drawn = []

    def explore(options, sources, *_):
        drawn.extend(sources)
        inline.now += len(sources) * (3 if options.target == "gfx942" else 1)
        return work.TaskReport(verdicts=Counter({Verdict.PASS: len(sources)}))

    monkeypatch.setattr(loop, "explore", explore)
    return drawn


@pytest.mark.parametrize("unit", ["explore", "triage", "name_bugs"])
def test_work_that_hangs_does_not_break_the_budget(run, inline, tmp_path, unit):
    inline.before = hanging(unit)
    summary = run(seconds=4, known=(tmp_path / "corpus",) * (unit == "name_bugs"))
    assert inline.calls[-1][0] == unit
    assert 4 < summary.seconds <= 14
    assert summary.known_unreplayed == (unit == "name_bugs")


def test_a_suspect_is_on_disk_before_it_is_reduced_and_the_next_run_finishes_it(run, inline, out):
    on_disk = []

    def before(name, _):
        if name == "triage":
            on_disk.extend(out.glob("pending/*.ll"))
            return "hang"
        return None

    inline.before = before
    first = run(seconds=2)
    (unreduced,) = stored(out / "summary.json")["unreduced"]
    assert on_disk == [out / unreduced["file"]]
    assert (unreduced["verdict"], first.entries) == ("miscompile", {})
    assert first.fails(Verdict.MISCOMPILE)

    inline.before = hanging(None)
    (entry,) = run(corpus=None).ranked
    assert (entry.new, entry.first_seen.source) == (True, "pending")
    assert not list(out.glob("pending/*"))


def test_another_cells_pending_cases_are_left_alone(run, inline, out, no_judging):
    (out / "pending").mkdir(parents=True)
    file = shutil.copy(shipped.CORPUS / "int-to-bfloat.ll", out / "pending" / f"{'0' * 8}-{'0' * 12}.ll")
    assert not run(corpus=None).fails(Verdict.MISCOMPILE)
    assert (no_judging, list(out.glob("pending/*"))) == ([0], [file])


def test_a_hard_reduction_goes_on_from_its_best_case_in_a_longer_slice(run, inline, monkeypatch):
    results = []

    def first_is_cut_short(focus, *_, will_resume):
        results.append(identify(focus))
        return replace(results[-1], complete=len(results) > 1)

    monkeypatch.setattr(explaining, "identify", first_is_cut_short)
    summary = run(seconds=100)
    first, second = (arguments for name, arguments in inline.calls if name == "triage")
    assert (first[-1], second[-1]) == (10, 20)
    assert second[1].whole is results[0].reduced.case
    assert (list(summary.hits.values()), summary.unreduced) == ([1], [])


def test_at_the_end_what_a_pattern_explains_is_not_left_unreduced(run, inline, tmp_path):
    shutil.copy(tmp_path / "corpus" / "int-to-bfloat.ll", tmp_path / "corpus" / "again.ll")

    def before(name, _):
        inline.now = 100.0 * (name == "triage")

    inline.before = before
    summary = run(seconds=100, cases=2)
    assert [arguments[-1] for name, arguments in inline.calls if name == "triage"] == [10, 0]
    assert (list(summary.hits.values()), summary.unreduced) == ([2], [])


def test_the_next_run_knows_the_findings_and_their_patterns(run, inline, out):
    (first,) = run().ranked
    record = stored(out / "reproducers" / first.finding.id / "finding.json")
    assert (first.new, record["first_seen_from"], record["first_seen_cases"]) == (True, "corpus", 1)
    assert set(record["versions"]) == {"nanfuzz", "python", "numpy", "toolchain"}
    inline.calls.clear()
    (second,) = run().ranked
    assert (second.finding.id, second.new, second.earlier) == (first.finding.id, False, True)
    assert [name for name, _ in inline.calls] == ["explore"]
    totals = stored(out / "summary.json")["all_runs"]
    assert (totals["runs"], totals["cases"], totals["verdicts"]["miscompile"]) == (2, 2, 2)
    assert [each["found"] for each in stored(out / "runs.json")["runs"]] == [[first.finding.id], []]

    (file,) = out.glob("patterns/*.json")
    file.write_text(file.read_text().replace("LLVM ", "LLVM 1"))
    inline.calls.clear()
    run()
    assert [name for name, _ in inline.calls] == ["explore", "triage"], "another compiler's are not trusted"


def test_a_plain_known_case_excuses_its_bug(run, tmp_path):
    summary = run(known=(tmp_path / "corpus",))
    assert [entry.new for entry in summary.ranked] == [False]
    assert (summary.fails(Verdict.MISCOMPILE), summary.known_unreplayed) == (False, 0)


def test_the_same_seed_goes_on_with_fresh_cases(run, no_judging):
    for seed in (0, 0, 1):
        run(corpus=None, cases=2, seed=seed)
    assert no_judging == [0, 1, 2, 3, 2**32, 2**32 + 1]


def test_a_dead_worker_costs_only_the_case_that_kills_it(run, inline, no_judging):
    def before(_, arguments):
        if 1 in arguments[1]:
            raise ConnectionError("gone")

    inline.before = before
    summary = run(corpus=None, cases=3)
    assert no_judging == [0, 2]
    assert summary.unsupported == {"a worker failed: ConnectionError('gone') (case 1)": 1}


def test_a_suspect_that_kills_its_worker_stays_on_disk(run, inline, out):
    def before(name, _):
        if name == "triage":
            raise ConnectionError("gone")

    inline.before = before
    summary = run()
    assert list(summary.errors.values()) == [2]
    assert [out / each["file"] for each in summary.unreduced] == list(out.glob("pending/*.ll")) != []


def test_a_full_disk_is_one_message_and_the_folder_goes_on(run, inline, out, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"cannot write .*No space left"):
        inline.before = lambda name, _: name == "triage" and patch.setattr(os, "fsync", full)
        run()
    assert not list(out.rglob("*.partial"))
    assert not stored(out / "summary.json")["finished"]
    inline.before, notices = hanging(None), []
    assert [entry.new for entry in run(notices.append, corpus=None).ranked] == [True]
    assert not notices


def test_damaged_files_are_named_and_passed_over(run, out):
    run()
    (out / "pending" / "cut.ll").write_text("define void @f(")
    damaged = [*out.glob("*.json"), *out.glob("*/*.json"), *out.glob("reproducers/*/finding.json")]
    for path in damaged:
        path.write_text(path.read_text()[:20])
    notices = []
    assert len(run(notices.append).entries) == 1
    assert {each.split(" is damaged")[0] for each in notices} == {*map(str, damaged), f"{out}/pending/cut.ll"}


@pytest.mark.parametrize("name", ["summary.json", "runs.json", "reproducers/x/finding.json"])
def test_a_later_format_is_refused_and_left_as_it_is(run, out, name):
    (out / name).parent.mkdir(parents=True)
    (out / name).write_text('{"format": 99}')
    with pytest.raises(InputError, match="later version"):
        run()
    assert stored(out / name) == {"format": 99}


def test_cells_share_the_time_evenly_and_no_seed(run, no_judging):
    summary = run(corpus=None, cases=None, seconds=180, targets=("gfx950", "gfx942"))
    assert [each["cases"] for each in summary.as_json()["cells"]] == [90, 30]
    assert len(set(no_judging)) == 120


def test_a_finding_has_one_folder_that_names_every_cell(run, out):
    summary = run(cases=2, targets=("gfx950", "gfx942")).as_json()
    (finding,), (record,) = summary["findings"], map(stored, out.glob("reproducers/*/finding.json"))
    assert finding["cells"] == {"llvmlite gfx950": 1, "llvmlite gfx942": 1}
    assert sorted(each["target"] for each in record["cells"]) == ["gfx942", "gfx950"]
    assert [each["hits"] for each in summary["cells"]] == [{finding["id"]: 1}] * 2
    assert (summary["target"], summary["toolchain"]) == ("gfx950, gfx942", "llvmlite")


def test_a_cell_that_cannot_be_done_is_refused_before_any_work(run, inline, out):
    with pytest.raises(InputError, match=r"^sm_80: the emulator runs AMD's targets"):
        run(targets=("gfx950", "sm_80"))
    assert not inline.calls and not out.exists()


def test_an_undefined_case_is_named(run, tmp_path):
    text = "; RUN-ARG: a = 0\ndefine i32 @f(i32 %a) {\n  %q = udiv i32 1, %a\n  ret i32 %q\n}"
    (tmp_path / "corpus" / "a.ll").write_text(text)
    (reason,) = run().as_json()["undefined"]
    assert reason.endswith("(a.ll)")


def test_what_grows_with_time_is_bounded():
    reasons, timeline = Counter(), Timeline()
    for second in range(36_000):
        tally(reasons, str(second))
        timeline.weigh(f"worker {second // 100}", 50.0, workers=2)
        if timeline.is_due(second):
            timeline.mark({"seconds": second})
    assert (len(reasons), reasons.total()) == (MOST_REASONS + 1, 36_000)
    assert MOST_POINTS / 2 <= len(timeline.points) <= MOST_POINTS
    first, last = timeline.points[0], timeline.points[-1]
    assert (first["seconds"], last["peak_rss_mb"]) == (0, 100) and last["seconds"] > 35_500
    common = [Pattern("common", api.Verdict.CRASH, frozenset(), signature=str(each)) for each in range(1005)]
    agenda = Agenda(None, None, None, common, None, None)
    assert agenda.learn([rare := replace(common[0], finding="rare")])
    assert (len(agenda.patterns), agenda.patterns[0], agenda.patterns[-1]) == (MOST_PATTERNS, common[0], rare)


def test_a_crashs_pattern_survives_json(tmp_path):
    pattern = Pattern("a", Verdict.CRASH, frozenset(["O2"]), signature="b", needs=frozenset([("c", "d")]))
    PatternsFile(cell="", versions={}, patterns=[pattern]).write(tmp_path / "p.json")
    assert PatternsFile.read(tmp_path / "p.json").patterns == [pattern]


@pytest.mark.parametrize("edit", [{"ticket": {"url": "x"}}, {"summary": ["not", "text"]}])
def test_what_a_user_adds_to_a_record_survives_the_next_run(run, out, edit):
    run()
    (path,) = out.glob("reproducers/*/finding.json")
    path.write_text(json.dumps(stored(path) | edit))
    assert [each.earlier for each in run(targets=("gfx942",)).ranked] == [True]
    assert stored(path).items() >= edit.items()
