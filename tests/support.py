"""Cases and doubles that several test folders use."""

import re
from dataclasses import replace

from fuzzer import shipped
from fuzzer.toolchains import Compiled


def corpus_text(name):
    return (shipped.CORPUS / f"{name}.ll").read_text()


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
