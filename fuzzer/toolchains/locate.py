"""From what `--toolchain` says to the compiler on this machine."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from fuzzer.builds import SHIPPED
from fuzzer.errors import FuzzError, InputError
from fuzzer.toolchains.base import Library, Toolchain
from fuzzer.toolchains.bindings import Binding, Llvmlite, Rocm
from fuzzer.toolchains.prebuilt import COMPILES_NOTHING
from fuzzer.toolchains.process import DEFAULT_TIMEOUT
from fuzzer.toolchains.programs import Clang, LlcAndOpt
from fuzzer.toolchains.releases import Release
from fuzzer.toolchains.triton import Triton
from fuzzer.toolchains.workarounds import Workarounds

PACKAGES: dict[str, type[Library]] = {"llvmlite": Llvmlite, "rocm": Rocm, "triton": Triton}
FORMS = "llvmlite, rocm or triton, each with an optional :PYTHON; rocm-X.Y, triton-X.Y or llvm-NN; a folder"
_NUMBERED = re.compile(r"llvm-([0-9]{1,3})")
# A ROCm root's own `bin` comes after its LLVM's.
TOOL_FOLDERS = (".", "llvm/bin", "lib/llvm/bin", "bin", "build/bin")


def is_named(spec: str) -> bool:
    """Whether the spec holds no path, so that whoever wrote it does not choose what is executed."""
    return spec in PACKAGES or bool(_NUMBERED.fullmatch(spec) or Release.named(spec))


def open_toolchain(
    spec: str, workarounds: Workarounds | None = None, *, timeout: float = DEFAULT_TIMEOUT
) -> Toolchain:
    """The toolchain that `--toolchain spec` names. A call that takes `timeout` seconds is a hang."""
    extra = workarounds or Workarounds()
    if spec == SHIPPED:
        raise InputError(COMPILES_NOTHING)
    package, colon, python = spec.partition(":")
    if package in PACKAGES:
        python = _find_python(python) if colon else sys.executable
        return PACKAGES[package](f"{package}:{python}" if colon else package, python, extra, timeout)
    if release := Release.named(spec):
        if not release.is_installed:
            other = f", or give the folder of that name as ./{spec}" if Path(spec).is_dir() else ""
            raise InputError(f"{spec} is not installed; run `fuzz toolchains install {spec}`{other}")
        return PACKAGES[release.package](spec, str(release.python), extra, timeout)
    if numbered := _NUMBERED.fullmatch(spec):
        llc, opt = f"llc-{numbered[1]}", f"opt-{numbered[1]}"
        if not (shutil.which(llc) and shutil.which(opt)):
            raise InputError(f"{spec} needs {llc} and {opt} on PATH; install it, or give its folder")
        return LlcAndOpt(spec, extra, timeout, llc, opt)
    root = _absolute(spec)
    if not spec or not root.is_dir():
        raise InputError(f"unknown toolchain {spec!r}; a toolchain is {FORMS}; or, for `fuzz check`, shipped")
    for folder in (root / each for each in TOOL_FOLDERS):
        llc, opt, clang = (str(folder / name) for name in ("llc", "opt", "clang"))
        if shutil.which(llc) and shutil.which(opt):
            return LlcAndOpt(str(root), extra, timeout, llc, opt)
        if shutil.which(clang):
            return Clang(str(root), extra, timeout, clang)
    raise InputError(
        f"{spec} holds neither llc and opt nor clang, itself or in {', '.join(TOOL_FOLDERS[1:])}"
    )


def install_releases(names: Sequence[str], upgrade: bool = False) -> Iterator[tuple[Release, str]]:
    """Each with its version, once it is in the cache. One that cannot compile a kernel is not kept."""
    if unknown := [name for name in names if not Release.named(name)]:
        raise InputError(f"cannot install {unknown[0]!r}; give a release, such as rocm-7.2 or triton-3.9")
    for release in filter(None, map(Release.named, dict.fromkeys(names))):
        if upgrade or not release.is_installed:
            with release.fetched() as environment:
                _working_version(release, environment / "bin" / "python")
        yield release, _working_version(release, release.python)


def _working_version(release: Release, python: Path) -> str:
    library = PACKAGES[release.package](str(release), str(python), Workarounds(), DEFAULT_TIMEOUT)
    with closing(library):
        library.check()
        return library.version


def disassemble(bitcode: bytes, spec: str = "") -> str:
    """By that toolchain's reader, since no LLVM reads a later one's bitcode. Triton offers none."""
    release = Release.named(spec)
    package = release.package if release else spec.partition(":")[0]
    with closing(open_toolchain("llvmlite" if package in ("", "triton") else spec)) as reader:
        assert isinstance(reader, Binding | LlcAndOpt | Clang)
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
