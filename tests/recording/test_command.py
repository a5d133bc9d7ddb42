"""`fuzz record` stands between a program and its caller, and neither should notice."""

import os
import pty
import signal
import subprocess
import sys

import pytest

RECORD = [sys.executable, "-m", "fuzzer", "record", "--"]
COUNTS_SIGNALS = """
import signal, sys
awaited = {signal.SIGINT, signal.SIGTERM}
signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
print("ready", flush=True)
senders = [signal.sigwaitinfo(awaited).si_pid]
while more := signal.sigtimedwait(awaited, 0.3):
    senders.append(more.si_pid)
sys.exit(10 * len(senders) + any(senders))
"""


@pytest.mark.parametrize(("script", "status"), [("exit 7", 7), ("kill -TERM $$", -signal.SIGTERM)])
def test_it_ends_as_the_program_did(fuzz, script, status):
    result = fuzz("record", "sh", "-c", f"echo $0; {script}", "--contents")
    assert (result.returncode, result.stdout) == (status, "--contents\n")
    assert result.stderr.startswith("saw no Triton launch")


def test_a_missing_program(fuzz, tmp_path):
    result = fuzz("record", "--", tmp_path / "none")
    assert result.returncode == 2
    assert "cannot run" in result.stderr


def test_a_signal_is_passed_on():
    with subprocess.Popen([*RECORD, sys.executable, "-c", COUNTS_SIGNALS], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.terminate()
        assert process.wait(30) == 11


def test_ctrl_c_arrives_once():
    keyboard, terminal = pty.openpty()
    command = ["setsid", "--ctty", *RECORD, sys.executable, "-c", COUNTS_SIGNALS]
    with subprocess.Popen(command, stdin=terminal, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        os.write(keyboard, b"\x03")
        assert process.wait(30) == 10
    os.close(keyboard)
    os.close(terminal)


@pytest.mark.parametrize("has_own", [False, True])
def test_python_starts_as_it_would_have(fuzz, tmp_path, has_own):
    if has_own:
        (tmp_path / "sitecustomize.py").write_text("print('own'); mark = 1")
    shown = "import sys; print(sys.path, hasattr(sys.modules.get('sitecustomize'), 'mark'))"
    command = ["env", f"PYTHONPATH={tmp_path}", sys.executable, "-c", shown]
    plain = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert ("own" in plain) == plain.endswith("True\n") == has_own
    extended = ["sh", "-c", f'PYTHONPATH="${{PYTHONPATH%%:*}}:{tmp_path}" exec "$@"', "sh", *command[2:]]
    result = fuzz("record", *extended)
    assert result.stdout == plain
    assert len(result.stderr.splitlines()) == 1
