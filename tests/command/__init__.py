"""The real command in a process of its own, without the imports that are most of a short command's time.

A test of start-up, of signals, or of what the environment does to an import runs `python -m fuzzer` instead.
"""

import atexit
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile


@cache
def _forker():
    command, pipe = [sys.executable, "-m", __name__], subprocess.PIPE
    process = subprocess.Popen(command, cwd=Path(__file__).parents[2], stdin=pipe, stdout=pipe, text=True)
    atexit.register(process.communicate)
    return process


def run_fuzz(*arguments, cwd=None, **variables):
    """In this process's environment, with `variables` added. It is held to never showing a traceback."""
    words, forker = list(map(str, arguments)), _forker()
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    with NamedTemporaryFile("r") as out, NamedTemporaryFile("r") as err:
        request = words, str(Path(cwd or ".").absolute()), environment, (os.devnull, out.name, err.name)
        print(json.dumps(request), file=forker.stdin, flush=True)
        result = subprocess.CompletedProcess(words, int(forker.stdout.readline()), out.read(), err.read())
    assert "Traceback" not in result.stderr, result.stderr
    return result
