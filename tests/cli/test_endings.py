"""Signals, closed pipes and odd files cost no result, and never pass for a finding."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fuzzer import shipped
from tests.released.surface import FILES

FUZZ = (sys.executable, "-m", "fuzzer")
REGRESS = ("regress", "--old", "llvmlite", "--new", "llvmlite")
STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    os.mkfifo("waits.ll")  # opening it to write waits until the command has come that far
    Path("corpus").mkdir()
    shutil.copy("miscompile.ll", "corpus")


CAMPAIGN = ("run", "--cases", "1", "--jobs", "1", "--corpus", "corpus")


def started(*arguments):
    """In a process group of its own, as a terminal's job is."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*FUZZ, *arguments], text=True, start_new_session=True, **pipes)


def stopped(process, how):
    os.killpg(process.pid, how)
    output, errors = process.stdout.read(), process.stderr.read()
    assert "Traceback" not in errors and "Warning" not in errors
    return process.wait(), output, errors


@pytest.mark.parametrize("how", STOPS)
def test_check_gives_its_results_so_far(how):
    with started("check", "pass.ll", "pass.ll", "waits.ll") as process, Path("waits.ll").open("w"):
        status, output, errors = stopped(process, how)
    assert status == 130 and output.endswith("\n2 pass\n") and "interrupted after 2" in errors


def test_kernels_gives_its_results_so_far():
    with started("kernels", "--json", "--jobs", "1") as process:
        assert json.loads(process.stdout.readline())["verdict"] == "pass"
        status, _, errors = stopped(process, signal.SIGHUP)
    assert status == 130 and "interrupted after" in errors


def test_regress_gives_its_results_so_far():
    with (
        started(*REGRESS, "--json", "--junit", "j.xml", "pass.ll", "waits.ll") as process,
        Path("waits.ll").open("w"),
    ):
        status, output, _ = stopped(process, signal.SIGTERM)
    comparison = json.loads(output)
    assert (status, comparison["compared"]) == (2, 1) and "interrupted" in comparison["errors"][0]
    assert ElementTree.parse("j.xml").find(".//error") is not None


def test_reduce_saves_its_best_so_far():
    with started("reduce", str(shipped.CORPUS / "int-24bit-quotient.ll"), "-o", "r.ll") as process:
        assert "reducing" in process.stderr.readline()
        status, _, _ = stopped(process, signal.SIGTERM)
    assert status == 0 and "define" in Path("r.ll").read_text()


def test_a_hang_up_ends_a_campaign_with_its_report():
    with started("run", "--budget", "1h", "--jobs", "1") as process:
        assert "seed" in process.stderr.readline()
        _, output, _ = stopped(process, signal.SIGHUP)
    assert "interrupted" in output and Path("fuzz-out/report.html").exists()


def test_ctrl_c_during_start_up(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    with started("check", "waits.ll") as process:
        assert any("numpy" in line for line in process.stderr)
        assert stopped(process, signal.SIGINT)[0] == 130


def unread(*arguments):
    reader, writer = os.pipe()
    os.close(reader)
    try:
        return subprocess.run([*FUZZ, *arguments], stdout=writer, stderr=writer).returncode
    finally:
        os.close(writer)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["check", "pass.ll"], 0),
        (["check", "--json", "miscompile.ll", "pass.ll"], 1),
        (["check", "pass.ll", "pass.ll"], 2),
        (["--help"], 0),
    ],
)
def test_a_closed_pipe_is_no_finding(arguments, status):
    assert unread(*arguments) == status


def test_a_closed_pipe_costs_no_report():
    assert unread(*CAMPAIGN, "--junit", "j.xml") == 0
    assert "miscompile" in Path("j.xml").read_text() and Path("fuzz-out/report.html").exists()


def test_an_internal_error_is_no_finding():
    script = "from fuzzer import api, cli; api.generate = None; cli.main()"
    result = subprocess.run([sys.executable, "-c", script, "generate", "--seed=1"], capture_output=True)
    assert result.returncode == 2 and b"a bug in nanfuzz" in result.stderr


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        ((*CAMPAIGN, "--junit"), "testsuite"),
        ((*REGRESS, "pass.ll", "--junit"), "testsuite"),
        (("reduce", "miscompile.ll", "-o"), "fptoui"),
    ],
)
def test_a_link_is_written_through(fuzz, link, arguments, word):
    Path("real").write_text("stale")
    link("real", "link")
    assert fuzz(*arguments, "link").returncode == 0
    assert Path("link").samefile("real") and word in Path("real").read_text()
    assert "stale" not in Path("real").read_text()


def test_a_pipe_is_written_through(fuzz):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert fuzz("reduce", "miscompile.ll", "-o", "pipe").returncode == 0
    assert b"fptoui" in os.read(reader, 9999) and Path("pipe").is_fifo()
    os.close(reader)
    assert Path("miscompile.reduced.NOTES.md").exists()


@pytest.mark.parametrize("config", ['out = "night"', '[run]\nout = "night"'])
def test_report_finds_the_configured_folder(fuzz, config):
    shutil.copytree(Path(__file__).parents[1] / "released/67c0801/campaign", "night")
    Path("fuzz.toml").write_text(config)
    assert json.loads(fuzz("report", "--json").stdout)["report"] == "night/report.html"


def test_report_summarises_a_folder_whose_page_cannot_be_written(fuzz):
    shutil.copytree(Path(__file__).parents[1] / "released/67c0801/campaign", "night")
    Path("night/report.html").mkdir()  # permissions would not hold root back
    result = fuzz("report", "night")
    assert result.returncode == 2 and "1 miscompile" in result.stdout and "cannot write" in result.stderr


def test_a_name_that_is_not_utf_8(fuzz):
    name = os.fsdecode(b"caf\xe9.ll")
    Path("corpus/miscompile.ll").rename(f"corpus/{name}")
    shutil.copy("miscompile.ll", name)
    assert fuzz("check", name).returncode == 1
    assert fuzz("reduce", name).returncode == 0
    assert fuzz(*REGRESS, name, "--junit", "j.xml").returncode == 0
    ElementTree.parse("j.xml")
    summary = json.loads(fuzz(*CAMPAIGN, "--json", "--out", os.fsdecode(b"\xff")).stdout)
    assert len(summary["findings"]) == 1 and not summary["unreduced"]


def test_a_terminal_that_is_not_utf_8(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    shutil.copy("pass.ll", "核.ll")
    result = subprocess.run([*FUZZ, "check", "核.ll"], capture_output=True, text=True)
    assert result.returncode == 0 and result.stdout.startswith("\\u6838.ll @f: pass")


def test_a_name_with_a_leading_dash_is_no_option(fuzz):
    assert fuzz("reduce", "miscompile.ll", "--output=-r.ll").returncode == 0
    notes = Path("-r.NOTES.md").read_text()
    assert " ./-r.ll -o O0.s" in notes
    (finding,) = json.loads(fuzz(*CAMPAIGN, "--json", "--out=-night").stdout)["findings"]
    for command in (re.search(r"fuzz check [^`\n]*", notes)[0], finding["replay"]):
        assert fuzz(*shlex.split(command)[1:]).returncode == 1


def test_a_finding_stays_new_until_a_run_has_reported_it(fuzz):
    shutil.copy("divergence.ll", "corpus/miscompile.ll")
    with started("run", "--budget", "1h", "--jobs", "1", "--corpus", "corpus") as process:
        while not (saved := list(Path("fuzz-out").glob("reproducers/divergence-*/finding.json"))):
            assert process.poll() is None
            time.sleep(0.05)
        process.kill()
    shutil.rmtree("fuzz-out/pending", ignore_errors=True)
    shutil.copy("pass.ll", "corpus/miscompile.ll")
    next_run, later = (fuzz(*CAMPAIGN, "--json", "--fail-on", "divergence") for _ in range(2))
    new = {each["id"] for each in json.loads(next_run.stdout)["findings"] if each["new"]}
    assert (next_run.returncode, later.returncode) == (1, 0) and saved[0].parent.name in new


@pytest.mark.parametrize("how", STOPS)
def test_check_on_workers_stops_in_the_same_way(how):
    with started("check", "--json", "--jobs", "2", *["pass.ll"] * 5000) as process:
        assert json.loads(process.stdout.readline())["verdict"] == "pass"
        status, output, errors = stopped(process, how)
    assert status == 130 and errors.startswith("error: interrupted") and "unsupported" not in output
