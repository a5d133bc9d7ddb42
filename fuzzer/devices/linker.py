"""Turning a compiler's object into the shared code object that the HIP runtime loads."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from fuzzer.errors import InputError, Unsupported
from fuzzer.toolchains.locate import TOOL_FOLDERS


def rocm_root() -> Path:
    """Where hip-python looks for the runtime."""
    return Path(os.environ.get("ROCM_PATH") or os.environ.get("ROCM_HOME") or "/opt/rocm")


def versions_on_path(program: str) -> list[int]:
    """Each NN of a `program-NN` on PATH, newest first."""
    names = (path.name for folder in os.get_exec_path() for path in Path(folder).glob(f"{program}-*"))
    suffixes = {name.removeprefix(f"{program}-") for name in names}
    return sorted((int(suffix) for suffix in suffixes if suffix.isdecimal()), reverse=True)


def find_linker(toolchain: str = "") -> Path:
    """The `ld.lld` of the toolchain with that name, else ROCm's, else the one on PATH, else the newest
    `ld.lld-NN` there."""
    rocm = rocm_root()
    candidates = [*_own_linkers(toolchain), f"{rocm}/llvm/bin/ld.lld", f"{rocm}/lib/llvm/bin/ld.lld"]
    candidates += ["ld.lld", *(f"ld.lld-{version}" for version in versions_on_path("ld.lld"))]
    for name in candidates:
        if found := shutil.which(name):
            # Not resolved: lld takes its flavour from the name that it is called by.
            return Path(found)
    raise InputError(
        f"no ld.lld in {rocm} or on PATH; install lld (`apt install lld`), or set ROCM_PATH to a ROCm "
        "that has it"
    )


def _own_linkers(toolchain: str) -> list[str]:
    if numbered := re.fullmatch(r"llvm-(\d+)", toolchain):
        return [f"ld.lld-{numbered[1]}"]
    return [f"{toolchain}/{folder}/ld.lld" for folder in TOOL_FOLDERS if Path(toolchain).is_absolute()]


def link(linker: Path, object_code: bytes) -> bytes:
    with tempfile.TemporaryDirectory(prefix="nanfuzz-") as folder:
        Path(folder, "kernel.o").write_bytes(object_code)
        # In a session of its own, so that Ctrl-C in the terminal does not look like a failed link.
        result = subprocess.run(
            [linker.absolute(), "-shared", "--no-undefined", "--threads=1", "kernel.o", "-o", "kernel.hsaco"],
            cwd=folder,
            capture_output=True,
            text=True,
            start_new_session=True,
        )
        if result.returncode:
            reason = result.stderr.strip().partition("\n")[0] or f"exit status {result.returncode}"
            raise Unsupported(f"the kernel did not link: {reason}")
        return Path(folder, "kernel.hsaco").read_bytes()
