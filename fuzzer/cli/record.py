"""`fuzz record`."""

from collections import Counter

import click

from fuzzer import recording
from fuzzer.cli.terminal import notice
from fuzzer.recording.process import end_like

_MOST_NAMES = 8


@click.command(context_settings={"allow_interspersed_args": False})
@click.option("--contents", is_flag=True, help="Also save what the buffers held before the launch.")
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED)
def record(contents: bool, command: tuple[str, ...]) -> int:
    """Run COMMAND, and save the first launch of each Triton kernel beside its cache entry, for `check` and
    `diff` to replay. The exit status is the command's.

    \b
      fuzz record -- python serve.py"""
    done = recording.record(command, contents)
    for cache, count in Counter(path.parent.parent for path in done.saved).items():
        notice(f"recorded {_launches(count)} in {cache}")
    if names := list(dict.fromkeys(done.failed)):
        listed = ", ".join(names[:_MOST_NAMES]) + ", ..." * (len(names) > _MOST_NAMES)
        notice(f"could not record {_launches(len(done.failed))}: {listed}")
    elif not done.saved:
        notice(
            "saw no Triton launch; a Python is hooked only if it inherits PYTHONPATH, and has no -E, -I or -S"
        )
    return end_like(done.status)


def _launches(count: int) -> str:
    return "1 launch" if count == 1 else f"{count:,} launches"
