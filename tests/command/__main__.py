"""Imports the `fuzz` command once, and forks it for each request on standard input. A fork goes on as the
main program, so it ends as one does."""

import gc
import json
import os
import sys
import time
from pathlib import Path

from fuzzer import __main__
from fuzzer.cli import clock


def next_request():
    """Returns only in a fork, whose exit status the parent prints."""
    for line in sys.stdin:
        if not (child := os.fork()):
            return json.loads(line)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    sys.exit()


gc.freeze()
arguments, folder, environment, streams = next_request()
for number, path in enumerate(streams):
    with Path(path).open("r+b") as stream:
        os.dup2(stream.fileno(), number)
os.chdir(folder)
os.environ.clear()
os.environ.update(environment)
sys.argv[1:], clock.STARTED = arguments, time.monotonic()
__main__.main()
