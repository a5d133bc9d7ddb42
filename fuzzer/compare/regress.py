"""A whole comparison: the stored cases, then fresh ones."""

from collections.abc import Callable

from fuzzer.compare.bump import Bump, Pair
from fuzzer.compare.comparison import Comparison
from fuzzer.compare.fresh import Search
from fuzzer.compare.replay import find_files, replay, shipped_files
from fuzzer.errors import InputError
from fuzzer.loading import Overrides
from fuzzer.triage.cause.known import Known


def regress(bump: Bump, on_progress: Callable[[str], None] = lambda _: None) -> Comparison:
    """Raises `InputError` for a bad option or path. `Comparison.status` is 0 if the bump is safe.
    Ctrl-C gives what has been compared so far, whose status is never 0."""
    if not bump.old or not bump.new:
        raise InputError("name both the old toolchain and the new one")
    if not bump.paths and (bump.arguments or bump.overrides != Overrides()):
        raise InputError("--arg and the flags of a launch are for files of your own; name those")
    files = find_files(bump.paths)
    with Pair(bump) as pair:
        old, new = pair.old.setup(), pair.new.setup()
        files = files or shipped_files(new.target)
        comparison = Comparison(old.toolchain.version, new.toolchain.version, bump.fail_on)
        known = Known(bump.known) if bump.known else None
        search = Search(bump, old, new, known, comparison) if bump.seconds else None
        comparison.files_left = len(files)
        try:
            for done, file in enumerate(files):
                on_progress(f"replaying {done + 1} of {len(files)}: {file}")
                replay(file, pair, known, comparison)
                comparison.files_left -= 1
        except KeyboardInterrupt:
            if comparison.fresh:
                comparison.fresh.interrupted = True
            return comparison
        if search:
            search.run(on_progress)
    return comparison
