import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from fuzzer.errors import CompilerCrash, InputError
from fuzzer.toolchains.process import CALLS_PER_WORKER, SCRIPTS, CompilerProcess

BACKEND = Path(__file__).with_name("misbehaving_backend.py")
CALLER = f"""
import os, signal, sys, time
from pathlib import Path
from fuzzer.toolchains.process import CompilerProcess
signal.signal(signal.SIGINT, signal.default_int_handler)
process = CompilerProcess(sys.executable, Path({str(BACKEND)!r}), 300)
"""


@pytest.fixture
def process():
    with closing(CompilerProcess(sys.executable, BACKEND, 60)) as process:
        yield process


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] in ("", "Z")


def family_in(path):
    eventually(lambda: path.exists() and path.read_text().endswith("\n"))
    return [int(pid) for pid in path.read_text().split()]


def test_calls_share_one_worker_outside_the_caller(process):
    first = process.call("ids").value
    assert os.getpid() not in first
    assert process.call("ids").value == first
    assert process.version == "misbehaving 1.0"


def test_values_larger_than_a_socket_buffer_arrive_whole(process):
    value = bytes(range(256)) * 20_000
    assert process.call("echo", value).value == value


@pytest.mark.parametrize(
    ("number", "last_words", "message"),
    [
        (signal.SIGSEGV, "", "killed by SIGSEGV"),
        (signal.SIGKILL, "", "killed by SIGKILL"),
        (signal.SIGABRT, "noise\n" * 50_000 + "LLVM ERROR: oops\nmore\n", "^LLVM ERROR: oops$"),
    ],
    ids=["segfault", "out of memory", "abort"],
)
def test_a_crash_costs_only_the_worker(process, number, last_words, message):
    worker, server = process.call("ids").value
    with pytest.raises(CompilerCrash, match=message):
        process.call("die", int(number), last_words)
    (next_worker, next_server), log = process.call("ids")
    assert (next_server, log) == (server, "")
    assert next_worker != worker


def test_a_hang_is_killed_with_its_children(tmp_path):
    with closing(CompilerProcess(sys.executable, BACKEND, 2)) as process:
        with pytest.raises(CompilerCrash, match="hung: no result after 2 s"):
            process.call("hang", str(tmp_path / "ids"))
        eventually(lambda: all(map(ended, family_in(tmp_path / "ids"))))
        assert process.call("echo", 1).value == 1


def test_workers_are_recycled(process):
    workers = [process.call("ids").value[0] for _ in range(CALLS_PER_WORKER + 1)]
    assert len(set(workers[:-1])) == 1
    assert workers[-1] != workers[0]
    assert ended(workers[0])


def test_a_last_call_ends_its_worker(process):
    assert process.call("ids", last=True).value[0] != process.call("ids").value[0]


@pytest.mark.parametrize("victim", [0, 1], ids=["worker", "server"])
def test_a_process_killed_while_idle_is_not_blamed_on_the_next_call(process, victim):
    pid = process.call("ids").value[victim]
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: ended(pid))
    assert process.call("echo", 1).value == 1


def test_cpu_time_counts_live_crashed_and_closed_workers(process):
    process.call("burn", 0.1)
    live = process.cpu_seconds
    with pytest.raises(CompilerCrash):
        process.call("die", int(signal.SIGSEGV), "", 0.1)
    crashed = process.cpu_seconds
    process.close()
    assert live >= 0.1
    assert live + 0.09 <= crashed < live + 0.19
    assert process.cpu_seconds == crashed


def test_close_ends_everything_and_a_later_call_starts_again(process):
    family = process.call("ids").value
    process.close()
    eventually(lambda: all(map(ended, family)))
    assert process.call("echo", 1).value == 1


def shell(script):
    """Its output and its CPU time, from a new `CompilerProcess` for programs."""
    with closing(CompilerProcess(sys.executable, SCRIPTS / "programs_backend.py", 60)) as process:
        output = process.call("run", ["sh", "-c", script], b"").value[1].decode().split()
    return output, process.cpu_seconds


FAMILY = "echo $PPID; ps -o ppid= -p $PPID"


def test_the_next_toolchain_gets_the_same_server_and_a_new_worker():
    (worker, server), _ = shell(FAMILY)
    assert ended(worker)
    (next_worker, next_server), _ = shell(FAMILY)
    assert (next_server, next_worker == worker) == (server, False)

    os.kill(int(server), signal.SIGKILL)
    eventually(lambda: ended(server))
    assert shell(FAMILY)[0][1] != server


def test_a_reused_server_follows_the_callers_folder_and_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("EARLIER", "set")
    shell("true")
    monkeypatch.delenv("EARLIER")
    monkeypatch.setenv("LATER", "set")
    monkeypatch.chdir(tmp_path)
    assert shell("pwd -P; echo ${EARLIER-unset} $LATER")[0] == [str(tmp_path), "unset", "set"]


def test_a_reused_server_counts_only_its_new_callers_cpu_time():
    burn = f"{sys.executable} -c 'import time\nwhile time.process_time() < 0.5: pass'"
    assert shell(burn)[1] >= 0.5 > shell("true")[1] >= 0


def test_a_bug_in_the_backend_is_not_a_compiler_crash(process):
    with pytest.raises(RuntimeError, match="TypeError"):
        process.call("echo")


def test_a_backend_that_cannot_load_says_why(tmp_path):
    backend = tmp_path / "backend.py"
    backend.write_text("import an_absent_compiler\n")
    with pytest.raises(InputError, match=r"did not start: .*No module named 'an_absent_compiler'"):
        CompilerProcess(sys.executable, backend, 60).call("echo", 1)


def test_nothing_outlives_a_killed_caller(tmp_path):
    # The caller's fork keeps its sockets open, as a pool's other workers would.
    script = f"""{CALLER}
process.version
if os.fork() == 0:
    sys.stdin.read()
    os._exit(0)
process.call("hang", sys.argv[1])
"""
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "ids"], stdin=subprocess.PIPE) as caller:
        try:
            family = family_in(tmp_path / "ids")
        finally:
            caller.kill()
        eventually(lambda: all(map(ended, family)))


def run_caller(script):
    command = [sys.executable, "-c", CALLER + script]
    return subprocess.run(command, capture_output=True, text=True, start_new_session=True, check=True).stdout


def test_ctrl_c_in_the_terminal_does_not_reach_the_compiler():
    script = """
before = process.call("ids").value
signal.signal(signal.SIGINT, signal.SIG_IGN)
os.killpg(0, signal.SIGINT)
print(process.call("ids").value == before)
"""
    assert run_caller(script) == "True\n"


def test_an_interrupted_call_leaves_no_stale_reply():
    script = """
try:
    process.call("interrupt", os.getpid())
except KeyboardInterrupt:
    print(process.call("echo", "fresh").value)
"""
    assert run_caller(script) == "fresh\n"


def test_a_daemonic_fork_gets_its_own_processes_and_spares_its_parents(process):
    def in_daemon():
        theirs.send(process.call("ids").value)
        process.close()

    before = process.call("ids").value
    ours, theirs = multiprocessing.Pipe()
    daemon = multiprocessing.get_context("fork").Process(target=in_daemon, daemon=True)
    daemon.start()
    daemon.join()
    assert daemon.exitcode == 0
    assert not set(ours.recv()) & set(before)
    assert process.call("ids").value == before
