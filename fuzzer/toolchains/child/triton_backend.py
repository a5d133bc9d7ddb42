"""The calls into Triton, whose entry points are private. `server.py` describes how they are run."""

import ctypes
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

try:
    import triton
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}; `--toolchain triton:PYTHON` uses another environment's Triton") from None
from triton._C import libtriton
from triton._C.libtriton import amd, ir, llvm
from triton.backends.amd import compiler

_OLDEST = (3, 8)
_EXTERNAL = re.compile(r'^define (?!internal |private )[^@]*(@(?:"[^"]*"|[-\w$.]+))\(', re.MULTILINE)
_USED = re.compile(r"^@llvm\.used = .*\n", re.MULTILINE)
# The parser verifies a module that has this flag, and Triton offers no other way to.
_VERIFY = '!llvm.module.flags = !{!999999}\n!999999 = !{i32 2, !"Debug Info Version", i32 3}\n'


def start() -> str:
    if tuple(map(int, re.findall(r"\d+", triton.__version__)[:2])) < _OLDEST:
        raise SystemExit(f"this is Triton {triton.__version__}; nanfuzz needs 3.8 or later")
    # With these a user's shell would decide what O0 and O2 mean.
    for name in ("DISABLE_LLVM_OPT", "LLVM_IR_ENABLE_DUMP", "LLVM_PASS_PLUGIN_PATH", "TRITON_ENABLE_ASAN"):
        os.environ.pop(name, None)
    llvm.init_targets()
    _empty_program()
    if has_own_code_generator():
        return f"Triton {triton.__version__}, code generator {compiler.get_amd_codegen_revision()[:12]}"
    return f"Triton {triton.__version__}"


def has_own_code_generator() -> bool:
    """Since 3.9 a second LLVM, in a library of its own, generates the code for AMD GPUs."""
    return hasattr(compiler, "compile_amdgpu")


def code_generator_path() -> str:
    return str(compiler.get_amd_codegen_path()) if has_own_code_generator() else ""


def own_features(cpu: str) -> str:
    """What this release tells its code generator besides the GPU: 3.8 turns real-true16 off on gfx11."""
    if hasattr(compiler, "disable_real_true16_feature"):
        return str(compiler.disable_real_true16_feature(cpu))
    return ""


@cache
def set_options(options: tuple[str, ...]) -> None:
    """For the rest of the process. Triton's own `flags` can only turn a switch on."""
    _parse(options, _address(libtriton.__file__, "LLVMParseCommandLineOptions"))


def _set_code_generator_options(options: tuple[str, ...], parser: tuple[str, int]) -> None:
    """Its library does not export the parser, which is given by its distance from a function that is."""
    exported, distance = parser
    _parse(options, _address(code_generator_path(), exported) + distance)


def _address(library: str, function: str) -> int:
    return ctypes.cast(ctypes.CDLL(library)[function], ctypes.c_void_p).value or 0


def _parse(options: tuple[str, ...], address: int) -> None:
    if options:
        words = [b"triton", *(option.encode() for option in options)]
        parse = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p)(address)
        parse(len(words), (ctypes.c_char_p * len(words))(*words), b"")


@contextmanager
def _failing_as_llvm() -> Iterator[None]:
    """Triton raises some of the compiler's failures, which are none of nanfuzz's."""
    try:
        yield
    except RuntimeError as error:
        print(f"LLVM ERROR: {error}", file=sys.stderr, flush=True)
        os.abort()


@_failing_as_llvm()
def emit(
    text: str,
    cpu: str,
    features: str,
    options: tuple[str, ...],
    pipeline: int | None,
    optimizing: bool,
    codegen_features: str,
    codegen_options: tuple[str, ...],
    object_code: bool,
    parser: tuple[str, int] | None = None,
) -> tuple[str, bytes | None]:
    """With a `parser`, the code generator's options may have values, and hold for the rest of the process."""
    if has_own_code_generator():
        if parser:
            _set_code_generator_options(codegen_options, parser)
        assembly = compiler.compile_amdgpu(
            optimize(text, cpu, features, options, pipeline),
            _triple(cpu),
            cpu,
            codegen_features,
            flags=[option.lstrip("-").partition("=")[0] for option in codegen_options if not parser],
            enable_fp_fusion=False,
            disable_optimization=not optimizing,
            canonicalize_gep=False,
            disabled_passes="",
            dump_ir=False,
            enable_timing=False,
        )
        return assembly, compiler.assemble_amdgcn(assembly, cpu, codegen_features) if object_code else None
    set_options(codegen_options)
    text = optimize(text, cpu, features, options, pipeline)
    os.environ["DISABLE_LLVM_OPT"] = "0" if optimizing else "1"
    try:
        assembly = llvm.translate_to_asm(text, _triple(cpu), cpu, codegen_features, [], False, False, False)
    finally:
        del os.environ["DISABLE_LLVM_OPT"]
    return assembly, amd.assemble_amdgcn(assembly, cpu, codegen_features) if object_code else None


def optimize(text: str, cpu: str, features: str, options: tuple[str, ...], pipeline: int | None) -> str:
    return exported([_optimized(text, cpu, features, options, pipeline)])[0]


def print_passes(text: str, cpu: str, features: str, options: tuple[str, ...], pipeline: int | None) -> str:
    """Dump the module to standard error after each pass, and return it as it was before the first. Neither
    is `exported` yet."""
    os.environ["LLVM_IR_ENABLE_DUMP"] = "1"
    _optimized(text, cpu, features, (*options, "-print-module-scope"), pipeline)
    return _optimized(text, cpu, features, (), None)


def exported(modules: list[str]) -> list[str]:
    """Undo what linking did to the kernels."""
    internal = re.compile(r"^define internal (?=.*\bamdgpu_kernel )", re.MULTILINE)
    return [internal.sub("define ", _USED.sub("", module)) for module in modules]


def _triple(cpu: str) -> str:
    try:
        triple: str = amd.get_target_triple(cpu) if has_own_code_generator() else amd.TARGET_TRIPLE
    except ValueError:
        raise SyntaxError(f"this toolchain does not know the target {cpu!r}; see --target") from None
    return triple


@cache
def _empty_program() -> tuple[Any, Any]:
    """With the context that it must not outlive."""
    context = ir.context()
    ir.load_dialects(context)
    return ir.builder(context).create_module(), context


def _optimized(text: str, cpu: str, features: str, options: tuple[str, ...], pipeline: int | None) -> str:
    set_options(options)
    context = llvm.context()
    module = llvm.to_module(_empty_program()[0], context)
    if has_own_code_generator():
        amd.set_target_triple(module, _triple(cpu))
    else:
        amd.attach_target_triple(module)
    llvm.attach_datalayout(module, _triple(cpu), cpu, features)
    _link(module, text, cpu)
    # Not OPTIMIZE_O0 for no pipeline: even that rewrites `fsub -0.0` as `fneg`.
    if pipeline is not None:
        llvm.optimize_module(module, getattr(llvm, f"OPTIMIZE_O{pipeline}"), cpu, features, [], False)
    return str(module)


def _link(module: Any, text: str, cpu: str) -> None:
    """The only way to get text into a module. It takes what is used, and makes that internal."""
    layout = next(line for line in str(module).splitlines() if line.startswith("target datalayout"))
    used = [f"ptr {name}" for name in _EXTERNAL.findall(text)]
    text = f"{layout} {_USED.sub('', text)}\n"
    if '!"Debug Info Version"' not in text:
        text += _VERIFY
    text += (
        f'@llvm.used = appending global [{len(used)} x ptr] [{", ".join(used)}], section "llvm.metadata"\n'
    )
    # A file with no name, because a crash would leave a named one behind. Triton runs only on Linux.
    with tempfile.TemporaryFile(buffering=0) as file:
        file.write(text.encode())
        try:
            llvm.link_extern_libs(module, [f"/proc/self/fd/{file.fileno()}"])
        except ValueError as error:
            # The linker does not say what is wrong with the text. This aborts, saying it.
            llvm.translate_to_asm(text, _triple(cpu), cpu, "", [], False, False, False)
            raise SyntaxError(str(error)) from None
