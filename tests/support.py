"""Cases and doubles that several test folders use."""

import re
from concurrent.futures import Future
from dataclasses import replace

from fuzzer import shipped
from fuzzer.checking.files import Checker, Request
from fuzzer.toolchains import Compiled
from fuzzer.workers import Pool
from fuzzer.workers.survey import survey


def corpus_text(name):
    return (shipped.CORPUS / f"{name}.ll").read_text()


def verdicts_on(source, options):
    """What `check` gives, without the reduction that names a bug."""
    with Checker(options, Request()) as checker:
        return list(checker.verdicts(source))


class Tampering:
    """A toolchain whose assembly passes through `edit(assembly, level_name)`."""

    def __init__(self, toolchain, edit):
        self._toolchain, self._edit = toolchain, edit

    def __getattr__(self, name):
        return getattr(self._toolchain, name)

    def compile(self, ir, target, level, **options):
        return Compiled(self._edit(self._toolchain.compile(ir, target, level).assembly, level.name))


def tampered(setup, edit):
    return replace(setup, toolchain=Tampering(setup.toolchain, edit))


def replacing(old, new, at=("O0", "O2")):
    return lambda assembly, level: assembly.replace(old, new) if level in at else assembly


def without_stores(at=("O0", "O2")):
    """Atomics go too. Spills stay, which on CDNA3 and later are `scratch_` instructions."""
    store = re.compile(r"(?m)^\s*(?:global|flat|buffer)_(?:store|atomic)_(?!cmpswap).*$")
    return lambda assembly, level: store.sub("", assembly) if level in at else assembly


class Inline(Pool):
    """Workers in this process, on a clock that only they move."""

    size = 1

    def __init__(self):
        self.now, self.calls = 0.0, []
        self.before = lambda name, arguments: None
        """Called before each work unit. It may raise, as a dead worker would, or return "hang"."""
        self._task = None

    def __call__(self, plan):
        self._plan, self._task, self.now = plan, None, 0.0
        return self

    def cells(self):
        return survey(self._plan.matrix, 0)

    def has_room(self):
        if self._task and not self._task.done():
            self.now += 2.0
            return False
        room, self._task = self._task is None, None
        return room

    def submit(self, unit, *arguments):
        self._task = Future()
        self.calls.append((unit.__name__, arguments))
        try:
            if self.before(unit.__name__, arguments) != "hang":
                self._task.set_result(unit(*arguments))
        except ConnectionError as error:
            self._task.set_exception(error)
        return self._task

    def close(self):
        pass
