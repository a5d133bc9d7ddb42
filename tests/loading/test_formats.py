"""Bitcode, and text that is something other than IR."""

import shutil

import llvmlite.binding as llvm
import pytest

from fuzzer.errors import InputError
from fuzzer.loading import load_cases, read_cases
from fuzzer.loading.formats import files_in

NEGATE = "define half @f(half %x) {\n  %r = fneg half %x\n  ret half %r\n}\n"
WITH_OPT = pytest.param(
    "llvm-22", marks=pytest.mark.skipif(not shutil.which("opt-22"), reason="needs opt-22")
)


@pytest.mark.parametrize("toolchain", ["", "triton", WITH_OPT])
def test_bitcode(toolchain, tmp_path):
    bitcode = llvm.parse_assembly(NEGATE).as_bitcode()
    (tmp_path / "f.bc").write_bytes(bitcode)
    case = load_cases(tmp_path / "f.bc", toolchain=toolchain)["f"]
    assert [each.op.name for each in case.kernel.instructions].count("fneg") == 1
    (tmp_path / "f.bc").write_bytes(bitcode[:200])
    with pytest.raises(InputError, match=r"cannot read this bitcode.*--toolchain"):
        load_cases(tmp_path / "f.bc", toolchain=toolchain)


def test_a_code_object_is_named(tmp_path):
    (tmp_path / "k.hsaco").write_bytes(b"\x7fELF\2\1\1\0")
    with pytest.raises(InputError, match="compiled code, not LLVM IR"):
        load_cases(tmp_path / "k.hsaco")


def test_a_folder_gives_each_form_of_ir(tmp_path):
    (tmp_path / "hash.ll").mkdir()
    for name in ("a.ll", "b.bc", "hash.ll/k.llir", "hash.ll/k.ttgir", "hash.ll/k.amdgcn"):
        (tmp_path / name).touch()
    assert [path.name for path in files_in(tmp_path)] == ["a.ll", "b.bc", "k.llir"]


ALIVE2 = "define half @src(half %x) {\n#0:\n  %r = fmax half %x, 0.000000\n  ret half %r\n}\n"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (ALIVE2, "Alive2's printed form"),
        (f"{'-' * 40}\n{NEGATE}=>\n{NEGATE}Transformation doesn't verify!\n", "Alive2's printed form"),
        (f"{NEGATE}=>\n{NEGATE}", "Alive2's printed form"),
        (ALIVE2.replace("#0:", "%entry:"), "Alive2's printed form"),
        (ALIVE2.replace("#0:", "entry:"), "Alive2's printed form"),
        ('#loc = loc("k.py":1:0)\nmodule {\n  tt.func public @k() {\n    tt.return\n  }\n}\n', "MLIR"),
        ('module attributes {"ttg.num-warps" = 1 : i32} {\n}\n', "MLIR"),
        ('\t.amdgcn_target "amdgcn-amd-amdhsa--gfx950"\n\t.text\n', "assembly"),
        ("; %bb.0:\n\tv_max_f32_e32 v0, v0, v1\n", "assembly"),
        ("//\n.version 8.0\n.target sm_90\n", "PTX"),
        ("import torch\n\n@triton.jit\ndef k(x):\n    pass\n", "Python source"),
    ],
)
def test_other_languages_are_named(text, name):
    with pytest.raises(InputError, match=f"this is {name}.*, not LLVM IR; "):
        read_cases(text)


def test_broken_ir_keeps_its_own_message():
    with pytest.raises(InputError, match="line 4"):
        read_cases("; => v_max_f32 v0, v0, v1\n; .text\n" + NEGATE.replace("half %x\n", "half %y\n"))
