"""Where ROCm is on this machine, and whether it is new enough for the GPUs that the driver has."""

import ctypes.util
import os
import re
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

Version = tuple[int, ...]

SYSTEM_ROOT = Path("/opt/rocm")
_TOPOLOGY = "/sys/devices/virtual/kfd/kfd/topology"
_LIBRARY = "libamdhip64.so"
_FIRST_RELEASES = {"gfx950": (7, 0), "gfx1200": (6, 4), "gfx1201": (6, 4), "gfx1151": (6, 4)}
"""Of the targets that came after ROCm 6.0."""


def _numbers(name: str) -> Version:
    return tuple(map(int, re.findall(r"\d+", name)))


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    return sorted(folder.glob(pattern), key=lambda path: _numbers(path.name), reverse=True)


def rocm_roots() -> list[Path]:
    """Those that exist: the one that the user names, pip's, and then the system's."""
    named = [Path(value).absolute() for name in ("ROCM_PATH", "ROCM_HOME") if (value := os.environ.get(name))]
    package = find_spec("_rocm_sdk_core")
    from_pip = map(Path, (package and package.submodule_search_locations) or ())
    system = [SYSTEM_ROOT, *_newest_first(SYSTEM_ROOT.parent, f"{SYSTEM_ROOT.name}-[0-9]*")]
    trees = (*named, *from_pip, *system)
    roots = (root for tree in trees for root in (tree, *_newest_first(tree, "core-[0-9]*")))
    return list(dict.fromkeys(filter(os.path.isdir, roots)))


def find_runtime() -> str | None:
    """The HIP library, as `dlopen` takes it. Only a package for developers has its unversioned name."""
    searched = map(Path, filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)))
    for folder in (*(root / "lib" for root in rocm_roots()), *searched, Path(sys.prefix, "lib")):
        for library in (folder / _LIBRARY, *_newest_first(folder, f"{_LIBRARY}.[0-9]*")):
            if os.path.isfile(library):  # noqa: PTH113 (Path's raises where access is denied)
                return str(library.absolute())
    return ctypes.util.find_library("amdhip64")


def driver_targets() -> list[str]:
    """The GPUs that the kernel's driver has, whether or not the runtime knows them."""
    nodes, found = Path(os.environ.get("HSA_MODEL_TOPOLOGY") or _TOPOLOGY, "nodes"), []
    for file in sorted(nodes.glob("*/properties")):
        with suppress(OSError):  # a container hides the GPUs that are not its own
            if match := re.search(r"(?m)^gfx_target_version ([1-9]\d*)$", file.read_text(errors="replace")):
                number = int(match[1])
                found.append(f"gfx{number // 10000}{number // 100 % 100:x}{number % 100:x}")
    return found


def too_old(library: str) -> str:
    """For a runtime that sees no GPU: what to do if its age is why, else nothing. It will not tell its
    version then, but its file's name does."""
    version = _numbers(Path(library).resolve().name.partition(".so")[2])[:2]
    for target in driver_targets():
        if version < (needed := _FIRST_RELEASES.get(target, ()))[: len(version)]:
            return (
                f"HIP {spell_version(version)} ({library}) is too old for this machine's {target}; install "
                f"ROCm {spell_version(needed)} or later, or use --device emulator"
            )
    return ""


def spell_version(version: Version) -> str:
    return ".".join(map(str, version))
