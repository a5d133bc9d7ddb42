"""The HIP device takes a linked code object, an object, or assembly alone."""

import shutil
from contextlib import closing

import numpy as np
import pytest

from fuzzer.devices import Devices, linker
from fuzzer.errors import InputError, Unsupported
from fuzzer.toolchains import Compiled
from tests.emulator.harness import GFX950, WIDE_GFX1201, compiled, in_out, module, words
from tests.toolchains.installed import program

IR = module("%big = icmp ugt i32 %x, 9\n%r = select i1 %big, i32 %x, i32 77")
X = np.arange(64)


def build(target=GFX950):
    return Compiled(compiled(IR, target, 2))


@pytest.fixture
def run(hip):
    def run(code, target=GFX950):
        execution = devices.choose(target).run(code, "k", target, in_out(X, 64, lanes=64))
        assert np.array_equal(words(execution)[0], np.where(X > 9, X, 77))

    with closing(Devices("hip")) as devices:
        yield run


def only(monkeypatch, *programs):
    """Hides the other assemblers."""
    found = {name: program(f"{name}-22") for name in ("ld.lld", *programs)}
    monkeypatch.setattr(shutil, "which", found.get)


def test_a_code_object_is_loaded_as_it_is(run):
    image = linker.link(linker.find_linker(), linker.assemble("llvm-22", build().assembly, GFX950))
    run(Compiled("not assembly", b"not an object", code_object=image))
    for damaged, said in ((b"", "not an ELF"), (b"x" * 99, "not an ELF"), (image[:-9], "truncated")):
        with pytest.raises(Unsupported, match=said):
            run(Compiled("", code_object=damaged))


@pytest.mark.parametrize("assembler", ["clang", "llvm-mc"])
@pytest.mark.parametrize("target", [GFX950, WIDE_GFX1201])
def test_assembly_alone_is_assembled(hip, run, monkeypatch, assembler, target):
    assembly = build(target).assembly
    hip.set(architectures=[target.name])
    only(monkeypatch, assembler)
    run(Compiled(assembly), target)


@pytest.mark.parametrize("assembler", ["clang", "llvm-mc"])
def test_assembly_keeps_the_features_that_it_names(run, monkeypatch, assembler):
    assembly = build().assembly.replace("--gfx950", "--gfx950:xnack+")
    only(monkeypatch, assembler)
    with pytest.raises(InputError, match=r"gfx950:xnack\+ cannot run"):
        run(Compiled(assembly))
    with pytest.raises(Unsupported, match=r"did not assemble: .*invalid instruction"):
        run(Compiled(assembly.replace("s_endpgm", "s_finish")))


def test_without_an_assembler_it_says_what_to_install(run, monkeypatch):
    assembly = build().assembly
    only(monkeypatch)
    with pytest.raises(Unsupported, match="install clang"):
        run(Compiled(assembly))
