"""Whole campaigns, through the command."""

import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from types import SimpleNamespace
from xml.etree import ElementTree

import psutil
import pytest

from fuzzer import api, shipped
from fuzzer.cli import terminal
from fuzzer.cli.options import duration

UNJUDGEABLE = """; RUN-ARG: a = 0x7fc00000
declare float @elsewhere(float)
define float @f(float %a) {
  %b = call float @elsewhere(float %a)
  ret float %b
}"""


@pytest.fixture(scope="module")
def campaign(fuzz, tmp_path_factory):
    out = tmp_path_factory.mktemp("campaign")
    result = fuzz(
        "run", "--cases", 8, "--seed", 1, "--no-corpus", "--out", out, "--json", "--device=emulator"
    )
    return result, out


def test_random_cases_give_a_minimized_miscompile_that_check_confirms(fuzz, campaign):
    result, out = campaign
    summary = json.loads(result.stdout)
    assert result.returncode == 0
    assert summary == json.loads((out / "summary.json").read_text())
    assert "miscompile" in [finding["verdict"] for finding in summary["findings"]]
    checked = [json.loads(line) for line in fuzz("check", "--json", out / "reproducers").stdout.splitlines()]
    by_id = {each["file"].split("/")[-2]: each["verdict"] for each in checked}
    assert by_id == {finding["id"]: finding["verdict"] for finding in summary["findings"]}
    for name in by_id:
        folder = out / "reproducers" / name
        names = sorted(path.name for path in folder.iterdir() if path.stem != "shapes")
        assert names == ["NOTES.md", "evidence.json", "finding.json", "reduced.ll"]
        assert json.loads((folder / "finding.json").read_text())["instructions"] <= 20


def test_the_summary_adds_up(campaign):
    summary = json.loads(campaign[0].stdout)
    assert summary["cases"] == sum(summary["verdicts"].values()) == 8
    assert summary["expressions"] >= 200
    assert (summary["target"], summary["device"], summary["emulated"]) == ("gfx950", "emulator", True)
    assert not summary["unsupported"]
    assert not summary["triage_errors"]
    assert list(summary["cpu_seconds"]) == ["generate", "compile", "execute", "oracle", "triage"]
    assert all(seconds > 0 for seconds in summary["cpu_seconds"].values())
    verdicts = [finding["verdict"] for finding in summary["findings"]]
    assert verdicts == sorted(verdicts, key=["miscompile", "crash", "divergence"].index)
    assert "not run on hardware" in campaign[0].stderr


def test_a_findings_origin_is_a_command_that_gives_its_case(fuzz, campaign, tmp_path):
    record = json.loads(next((campaign[1] / "reproducers").glob("miscompile*/finding.json")).read_text())
    (tmp_path / "case.ll").write_text(fuzz(*record["origin"].split()[1:]).stdout)
    assert json.loads(fuzz("check", "--json", tmp_path / "case.ll").stdout)["verdict"] == "miscompile"


def test_a_finding_records_how_to_replay_it(fuzz, campaign):
    entry = json.loads(campaign[0].stdout)["findings"][0]
    record = json.loads((campaign[1] / "reproducers" / entry["id"] / "finding.json").read_text())
    assert (record["campaign_seed"], record["seed"] >> 32, record["first_seen_from"]) == (1, 1, "fresh")
    assert record["replay"] == entry["replay"]
    assert json.loads(fuzz(*shlex.split(entry["replay"])[1:], "--json").stdout)["verdict"] == entry["verdict"]


def test_a_campaign_ends_with_its_timeline_and_report(campaign):
    summary = json.loads(campaign[0].stdout)
    last = summary["timeline"][-1]
    assert (last["cases"], sum(last["findings"].values())) == (8, len(summary["findings"]))
    assert last["peak_rss_mb"] >= last["rss_mb"] > 50
    assert summary["findings"][0]["id"] in (campaign[1] / "report.html").read_text()


def test_the_number_of_workers_does_not_change_the_verdicts(fuzz, tmp_path):
    def counts(jobs):
        # At one level there are no divergences to reduce.
        plan = ("--cases", 4, "--seed", 2, "--no-corpus", "--levels", "O0", "--jobs", jobs)
        summary = json.loads(fuzz("run", *plan, "--out", tmp_path / str(jobs), "--json").stdout)
        return summary["cases"], summary["verdicts"], summary["results"]

    assert counts(1) == counts(2)


@pytest.fixture
def corpus(tmp_path):
    folder = tmp_path / "corpus"
    folder.mkdir()
    return folder


def test_a_gate_fails_on_new_findings_only(corpus, tmp_path, monkeypatch):
    def news(out, **more):
        plan = api.Plan(tmp_path / out, seed=0, jobs=1, cases=2, corpus=corpus, **more)
        summary = api.run_campaign(plan)
        return [(entry.new, summary.hits[entry.finding.id]) for entry in summary.ranked]

    for name in ("first", "second"):
        shutil.copy(shipped.CORPUS / "int-to-bfloat.ll", corpus / f"{name}.ll")
    assert news("shipped") == [(False, 2)]
    monkeypatch.setattr(shipped, "REPRODUCERS", tmp_path / "none")
    shipped.REPRODUCERS.mkdir()
    assert news("fresh") == [(True, 2)]
    assert news("fresh") == [(False, 2)]
    assert news("told", known=(tmp_path / "fresh",)) == [(False, 2)]


def test_fail_on(fuzz, corpus, tmp_path):
    shutil.copy(shipped.CORPUS / "canonicalize-constant-payload.ll", corpus)
    common = ("run", "--cases", 1, "--corpus", corpus, "--out")
    assert fuzz(*common, tmp_path / "a", "--fail-on", "miscompile").returncode == 0
    gated = fuzz(*common, tmp_path / "b", "--fail-on", "divergence", "--junit", tmp_path / "b.xml")
    assert ElementTree.parse(tmp_path / "b.xml").getroot().get("failures") == "1"
    assert gated.returncode == 1
    assert re.search(r"divergence-nan-\w+-canonicalize", gated.stdout)


def test_a_campaign_that_judges_nothing_is_an_error(fuzz, corpus, tmp_path):
    (corpus / "case.ll").write_text(UNJUDGEABLE)
    result = fuzz("run", "--cases", 1, "--corpus", corpus, "--out", tmp_path / "out")
    assert result.returncode == 2
    assert "@elsewhere" in result.stdout


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_campaign_ends_with_its_summary(tmp_path, how):
    command = [sys.executable, "-m", "fuzzer", "run", "--budget", "1h", "--jobs", "1", "--out", str(tmp_path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert "seed" in process.stderr.readline()
        process.send_signal(how)
        output, errors = process.communicate()
    assert "interrupted" in output
    assert "Traceback" not in errors
    assert json.loads((tmp_path / "summary.json").read_text())["interrupted"]


def alive(processes):
    def is_alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(is_alive, processes))


def test_a_folder_has_one_run_and_kill_9_leaves_no_process_and_no_lock(fuzz, corpus, tmp_path):
    shutil.copy(shipped.CORPUS / "canonicalize-constant-payload.ll", corpus)
    plan = ["run", "--seed", "1", "--jobs", "1", "--out", str(tmp_path / "out"), "--corpus", str(corpus)]
    command = [sys.executable, "-m", "fuzzer", *plan, "--budget", "1h"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "seed" in process.stderr.readline()
            second = fuzz(*plan, "--cases", 1)
            children = psutil.Process(process.pid).children(recursive=True)
        finally:
            process.kill()
    assert second.returncode == 2 and "another run is using" in second.stderr
    assert len(children) >= 3  # a worker, its compiler and that one's fork
    for _ in range(300):
        time.sleep(0.1 * bool(alive(children)))
    assert not alive(children)
    shutil.rmtree(tmp_path / "out" / "pending", ignore_errors=True)  # to spare the reductions
    summary = json.loads(fuzz(*plan, "--cases", 1, "--json").stdout)
    assert summary["all_runs"]["runs"] == 2 and summary["first_case"] >= 100_000


def test_a_toolchain_that_never_starts_does_not_outlast_the_budget(fuzz, tmp_path):
    (python := tmp_path / "python").write_text('#!/bin/sh\nwhile kill -0 "$PPID"; do sleep 1; done\n')
    python.chmod(0o755)
    result = fuzz("run", "--budget", 1, "--jobs", 1, "--toolchain", f"llvmlite:{python}", "--out", tmp_path)
    assert result.returncode == 2
    assert result.stderr == "error: the budget was spent before any worker had opened its toolchain\n"


def test_the_budget_counts_from_the_start_of_the_command(tmp_path):
    slow_start = "import fuzzer.cli as cli; cli.clock.STARTED -= 3600; cli.main()"
    command = [sys.executable, "-c", slow_start, "run", "--budget", "10m", "--jobs", "1", "--no-corpus"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 2 and "the budget was spent" in result.stderr


def test_plain_progress_grows_rarer(monkeypatch):
    clock, lines = SimpleNamespace(monotonic=lambda: 0), []
    monkeypatch.setattr(terminal, "time", clock)
    monkeypatch.setattr(terminal, "err", SimpleNamespace(is_terminal=False))
    monkeypatch.setattr(terminal, "say", lambda line, console: lines.append(int(line)))
    ticker = terminal.Ticker()
    for second in range(8 * 3600):
        clock.monotonic = lambda now=second: now
        ticker.show(str(second))
    assert (lines[:3], lines[-1] - lines[-2]) == ([0, 10, 20], 900)


def test_what_the_last_run_left_pending_is_reduced_first(fuzz, tmp_path):
    (tmp_path / "pending").mkdir()
    shutil.copy(shipped.CORPUS / "int-to-bfloat.ll", tmp_path / "pending")
    summary = json.loads(fuzz("run", "--cases", 1, "--no-corpus", "--out", tmp_path, "--json").stdout)
    assert "itofp" in summary["findings"][0]["id"]
    assert not list((tmp_path / "pending").iterdir())


@pytest.mark.parametrize(
    ("text", "seconds"), [("90", 90), ("90s", 90), ("10m", 600), ("1h30m", 5400), ("0.5h", 1800)]
)
def test_budgets(text, seconds):
    assert duration(text) == seconds


@pytest.mark.parametrize("text", ["", "0", "-5", "soon", "10x", "1m1h", "1.2.3"])
def test_bad_budgets(text):
    with pytest.raises(ValueError, match="not a length of time"):
        duration(text)
