"""The toolchains that tests use, each skipped where it is absent."""

import os
import shutil

import pytest

from fuzzer.toolchains.releases import Release

TRITONS = {"triton-3.8": "NANFUZZ_TRITON_38", "triton-3.9": "NANFUZZ_TRITON_39"}
"""With the environment variables that name their Pythons."""
EVERY = ("llvmlite", "llvm-16", "llvm-19", "llvm-22", "clang-22", "rocm-7.2", *TRITONS)

NEGATED = """define amdgpu_kernel void @k(ptr addrspace(1) %out, half %h) {
  %wide = fpext half %h to float
  %r = fsub float -0.0, %wide
  store float %r, ptr addrspace(1) %out
  ret void
}
"""


def program(name):
    return shutil.which(name) or pytest.skip(f"no {name}")


def spec_of(name, folder=None):
    """What `--toolchain` takes. `clang-22` needs an empty folder, to be alone in."""
    if name in TRITONS:
        return f"triton:{os.environ.get(TRITONS[name]) or pytest.skip(f'{TRITONS[name]} is not set')}"
    if name.startswith("clang-"):
        (folder / "clang").symlink_to(program(name))
        return str(folder)
    if name.startswith("rocm-") and not Release.named(name).is_installed:
        pytest.skip(f"needs `fuzz toolchains install {name}`")
    if name.startswith("llvm-"):
        program(name.replace("llvm", "llc"))
    return name
