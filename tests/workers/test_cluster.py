"""A real Dask scheduler and its workers, on 127.0.0.1."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from importlib.metadata import version

import pytest

from fuzzer import api, shipped
from fuzzer.errors import InputError
from fuzzer.workers.cluster import Cluster, scheduler_address
from tests.command import run_fuzz
from tests.released.surface import FILES

pytest.importorskip("distributed")
_LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def dask(stack, folder, role, *arguments, **environment):
    command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *_LOCAL, *map(str, arguments)]
    with (folder / f"{role}.log").open("a") as log:
        process = subprocess.Popen(command, cwd=folder, env=os.environ | environment, stderr=log)
    stack.callback(process.wait)
    stack.callback(process.kill)
    return process


def start_scheduler(stack, file):
    process = dask(stack, file.parent, "scheduler", "--port", 0, "--scheduler-file", file)
    while not (file.exists() and file.read_text().endswith("}")):
        assert process.poll() is None
        time.sleep(0.1)
    return process


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    file = tmp_path_factory.mktemp("scheduler") / "scheduler.json"
    with ExitStack() as stack:
        start_scheduler(stack, file)
        yield str(file)


@pytest.fixture
def worker(scheduler, tmp_path_factory):
    def start(**environment):
        folder, plain = tmp_path_factory.mktemp("worker"), ("--nthreads", 1, "--no-nanny")
        return dask(stack, folder, "worker", scheduler_address(scheduler), *plain, **environment)

    with ExitStack() as stack:
        yield start


def plan_for(scheduler, folder, **more):
    return api.Plan(
        folder / "out", 0, 1, 300, scheduler=scheduler, options=api.Options(device="emulator"), **more
    )


def test_workers_join_and_die_and_no_case_is_lost(scheduler, worker, tmp_path):
    (tmp_path / "corpus").mkdir()
    for number in range(30):
        (tmp_path / "corpus" / f"{number}.ll").write_text((shipped.CORPUS / "int-to-bfloat.ll").read_text())
    first, notices, steps = worker(), [], []

    def on_progress(summary):
        # The first worker has just been given cases. It dies with them, and the second does the rest.
        if not steps:
            steps.append(worker())
            first.kill()

    plan = plan_for(scheduler, tmp_path, cases=30, corpus=tmp_path / "corpus")
    summary = api.run_campaign(plan, on_progress, notices.append)
    assert summary.verdicts == {api.Verdict.MISCOMPILE: 30}
    assert list(summary.hits.values()) == [30]
    assert sorted(each.split()[-1] for each in notices[1:]) == ["gone", "joins", "joins"]
    (record,) = plan.out.glob("reproducers/*/finding.json")
    assert "itofp" in json.loads(record.read_text())["id"]

    with pytest.raises(InputError, match=r"no worker can do this; worker tcp://127.0.0.1.*llvm-99"):
        api.run_campaign(plan_for(scheduler, tmp_path, toolchains=("llvm-99",)))


def test_each_worker_gets_a_gpu_and_another_version_is_refused(scheduler, worker, tmp_path):
    (tmp_path / "nanfuzz-99.dist-info").mkdir()
    (tmp_path / "nanfuzz-99.dist-info" / "METADATA").write_text("Name: nanfuzz\nVersion: 99\n")
    for _ in range(2):
        worker(PYTHONPATH=str(tmp_path))
    notices, plan = [], plan_for(scheduler, tmp_path, gpus=(2, 5)).workers
    with Cluster(replace(plan, on_notice=notices.append)) as cluster:
        while sum("is not used" in each for each in notices) < 2:
            assert not cluster.has_room()
            time.sleep(0.1)
        assert sorted(seat.gpu for seat in cluster._seats.values()) == [2, 5]
        with pytest.raises(InputError, match=f"it has nanfuzz 99, and this is {version('nanfuzz')}"):
            cluster.cells()


def test_a_scheduler_that_is_not_there_is_one_message(tmp_path):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        result = run_fuzz("run", "--budget", "1m", "--scheduler", address, cwd=tmp_path)
    assert result.returncode == 2
    assert result.stderr.startswith(f"error: cannot reach the scheduler at {address}")
    assert len(result.stderr.splitlines()) == 1
    with pytest.raises(InputError, match="neither an address"):
        scheduler_address(str(tmp_path / "absent.json"))


def test_every_command_runs_on_the_cluster(scheduler, worker, tmp_path):
    def fuzz(*arguments):
        command = [sys.executable, "-m", "fuzzer", *arguments, "--json", "--scheduler", scheduler]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False, timeout=200)
        assert "joins" in done.stderr
        return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]

    worker()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    status, results = fuzz("check", "miscompile.ll", "pass.ll")
    assert (status, [each["verdict"] for each in results]) == (1, ["miscompile", "pass"])
    status, (result,) = fuzz("kernels", "e-contiguous-negf", "--fail-on", "miscompile")
    assert status == 0 and result["judged"]
    status, (comparison,) = fuzz("regress", "--old=llvmlite", "--new=llvmlite", "--budget=1s", "pass.ll")
    assert status == 0 and comparison["compared"] == 1 + comparison["fresh"]["cases"] > 1


def test_a_lost_scheduler_costs_no_report(tmp_path):
    impatient = "from fuzzer import cli, workers; workers.cluster._SILENCE_SECONDS = 1; cli.main()"
    with ExitStack() as stack:
        head = start_scheduler(stack, file := tmp_path / "scheduler.json")
        dask(stack, tmp_path, "worker", scheduler_address(str(file)), "--nthreads", 1, "--no-nanny")
        command = [
            sys.executable,
            "-c",
            impatient,
            "run",
            "--budget=3m",
            "--junit=j.xml",
            "--scheduler",
            file,
        ]
        run = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True))
        assert any("seed" in line for line in run.stderr)
        head.kill()
        errors = run.stderr.read()
    assert run.returncode == 2 and "lost the scheduler" in errors and "Traceback" not in errors
    assert "<error" in (tmp_path / "j.xml").read_text() and (tmp_path / "fuzz-out/report.html").exists()
