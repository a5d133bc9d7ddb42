"""From what `--toolchain` says to the compiler on this machine."""

import os
import re
import shutil
import sys
from contextlib import closing
from pathlib import Path

from fuzzer.builds import SHIPPED
from fuzzer.errors import FuzzError, InputError
from fuzzer.toolchains.base import Toolchain
from fuzzer.toolchains.llvmlite import Llvmlite
from fuzzer.toolchains.prebuilt import COMPILES_NOTHING
from fuzzer.toolchains.process import DEFAULT_TIMEOUT
from fuzzer.toolchains.programs import Clang, LlcAndOpt
from fuzzer.toolchains.triton import Triton
from fuzzer.toolchains.workarounds import Workarounds

_PACKAGES: dict[str, type[Llvmlite | Triton]] = {"llvmlite": Llvmlite, "triton": Triton}
_NUMBERED = re.compile(r"llvm-([0-9]{1,3})")
# A ROCm root's own `bin` comes after its LLVM's.
TOOL_FOLDERS = (".", "llvm/bin", "lib/llvm/bin", "bin", "build/bin")


def is_named(spec: str) -> bool:
    """Whether the spec holds no path, so that whoever wrote it does not choose what is executed."""
    return spec in _PACKAGES or bool(_NUMBERED.fullmatch(spec))


def open_toolchain(
    spec: str, workarounds: Workarounds | None = None, *, timeout: float = DEFAULT_TIMEOUT
) -> Toolchain:
    """The toolchain that `--toolchain spec` names. A call that takes `timeout` seconds is a hang."""
    extra = workarounds or Workarounds()
    if spec == SHIPPED:
        raise InputError(COMPILES_NOTHING)
    package, colon, python = spec.partition(":")
    if package in _PACKAGES:
        python = _find_python(python) if colon else sys.executable
        return _PACKAGES[package](f"{package}:{python}" if colon else package, python, extra, timeout)
    if numbered := _NUMBERED.fullmatch(spec):
        llc, opt = f"llc-{numbered[1]}", f"opt-{numbered[1]}"
        if not (shutil.which(llc) and shutil.which(opt)):
            raise InputError(f"{spec} needs {llc} and {opt} on PATH; install it, or give its folder")
        return LlcAndOpt(spec, extra, timeout, llc, opt)
    root = _absolute(spec)
    if not spec or not root.is_dir():
        forms = "llvmlite[:PYTHON], triton[:PYTHON], llvm-NN, a folder or, for `fuzz check`, shipped"
        raise InputError(f"unknown toolchain {spec!r}; a toolchain is {forms}")
    for folder in (root / each for each in TOOL_FOLDERS):
        llc, opt, clang = (str(folder / name) for name in ("llc", "opt", "clang"))
        if shutil.which(llc) and shutil.which(opt):
            return LlcAndOpt(str(root), extra, timeout, llc, opt)
        if shutil.which(clang):
            return Clang(str(root), extra, timeout, clang)
    raise InputError(
        f"{spec} holds neither llc and opt nor clang, itself or in {', '.join(TOOL_FOLDERS[1:])}"
    )


def disassemble(bitcode: bytes, spec: str = "") -> str:
    """By that toolchain's reader, since no LLVM reads a later one's bitcode. Triton offers none."""
    with closing(open_toolchain("llvmlite" if spec.partition(":")[0] in ("", "triton") else spec)) as reader:
        assert isinstance(reader, Llvmlite | LlcAndOpt | Clang)
        try:
            return reader.disassemble(bitcode)
        except FuzzError as error:
            raise InputError(
                f"{reader.name} cannot read this bitcode: {str(error)[:200]}; if a later LLVM wrote it, "
                "give that one with --toolchain, or run its llvm-dis"
            ) from None


def _absolute(path: str) -> Path:
    # Not resolved: a virtual environment's Python is a link, and is another Python by its target's name.
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (Path's raises for an unknown user)


def _find_python(given: str) -> str:
    """An interpreter's path, its name on PATH, or a virtual environment."""
    path = _absolute(given)
    found = next(filter(shutil.which, (f"{path}/bin/python", str(path))), shutil.which(given))
    if given and found:
        return str(Path(found).absolute())
    raise InputError(f"{given!r} is neither a Python nor a virtual environment")
