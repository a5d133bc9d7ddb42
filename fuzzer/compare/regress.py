"""A whole comparison: the stored cases, then fresh ones."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from threading import Event

from fuzzer.campaign.folder import Folder
from fuzzer.compare.bump import Bump, Pair
from fuzzer.compare.comparison import Comparison
from fuzzer.compare.fresh import FreshSearch
from fuzzer.compare.replay import find_files, replayed, shipped_files
from fuzzer.errors import BrokenToolchain, InputError
from fuzzer.loading import Overrides
from fuzzer.workers import PoolPlan, open_pool
from fuzzer.workers.signals import signals_setting


def regress(
    bump: Bump,
    on_progress: Callable[[str], None] = lambda _: None,
    on_notice: Callable[[str], None] = lambda _: None,
) -> Comparison:
    """Raises `InputError` for a bad option or path. `Comparison.status` is 0 if the bump is safe. Ctrl-C, a
    broken compiler or a lost scheduler gives what has been compared so far, whose status is never 0."""
    if not bump.old or not bump.new:
        raise InputError("name both the old toolchain and the new one")
    if not bump.paths and (bump.arguments or bump.overrides != Overrides()):
        raise InputError("--arg and the flags of a launch are for files of your own; name those")
    files, stop, search = find_files(bump.paths), Event(), None
    with ExitStack() as stack:
        pair = stack.enter_context(Pair(bump))
        old, new = (bench.setup() for bench in pair.benches)
        files = files or shipped_files(new.target)
        comparison = Comparison(old.toolchain.version, new.toolchain.version, bump.fail_on)
        comparison.files_left = len(files)
        if bump.seconds:  # what would stop the search is better said before the replay
            matrix = [replace(bump.options, toolchain=spec) for spec in (bump.old, bump.new)]
            workers = PoolPlan(bump.jobs, bump.scheduler, matrix, bump.options.gpu, on_notice=on_notice)
            folder = stack.enter_context(closing(Folder(bump.out, on_notice)))
            search = FreshSearch(pair, stack.enter_context(open_pool(workers)), folder, comparison)
        try:
            with closing(replayed(files, pair)) as results:
                for done, file in enumerate(files):
                    on_progress(f"replaying {done + 1} of {len(files)}: {file}")
                    comparison.add(next(results))
            if search:
                with signals_setting(stop):
                    search.run(stop, on_progress)
        except KeyboardInterrupt:
            if comparison.fresh:
                comparison.fresh.interrupted = True
        except (BrokenToolchain, InputError) as error:
            comparison.failure = str(error)
    return comparison
