"""The calls into llvmlite. `server.py` describes how they are run."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import llvmlite
import llvmlite.binding as llvm

Machine = tuple[str, str, str, int]
"""Triple, processor, features and level."""

# Code generation copies these function attributes into the target machine's options and leaves them
# there, where the next module's passes would read them.
_STICKY_ATTRIBUTE = re.compile(r'"no-[a-z-]+-fp-math"')
_PARSE_ERROR = re.compile(r"<string>:(\d+):\d+: error: (.*)")


def start() -> str:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return f"LLVM {'.'.join(map(str, llvm.llvm_version_info))} (llvmlite {llvmlite.__version__})"


@cache
def set_options(options: tuple[str, ...]) -> None:
    """For the rest of the process."""
    for option in options:
        llvm.set_option("llvmlite", option)


def emit(
    ir: str, spec: Machine, options: tuple[str, ...], pipeline: int | None, object_code: bool
) -> tuple[str, bytes | None]:
    set_options(options)
    machine = _machine_for(ir, spec)
    with _optimized(ir, machine, pipeline) as module:
        assembly = machine.emit_assembly(module)
    if not object_code:
        return assembly, None
    # Emitting rewrites the module, and a clone has its use lists in another order, which can change the
    # code. Only starting again from the text gives the object of that same assembly.
    machine = _machine_for(ir, spec)
    with _optimized(ir, machine, pipeline) as module:
        return assembly, machine.emit_object(module)


def optimize(ir: str, spec: Machine, options: tuple[str, ...], pipeline: int | None) -> str:
    set_options(options)
    with _optimized(ir, _machine_for(ir, spec), pipeline) as module:
        return str(module)


def print_passes(ir: str, spec: Machine, options: tuple[str, ...], pipeline: int | None) -> str:
    """Dump the module to standard error after each pass, and return it as it was before the first."""
    # Not -print-changed, which shows nothing after a pass that deletes its loop, as full unrolling does.
    set_options(("-print-after-all", "-print-module-scope"))
    optimize(ir, spec, options, pipeline)
    return optimize(ir, spec, options, None)


def disassemble(bitcode: bytes) -> str:
    with llvm.create_context() as context:
        try:
            module = llvm.parse_bitcode(bitcode, context)
        except RuntimeError as error:
            raise SyntaxError(" ".join(str(error).split())) from None
        with module:
            return str(module)


def _new_machine(triple: str, cpu: str, features: str, codegen: int) -> Any:
    target = llvm.Target.from_triple(triple)
    return target.create_target_machine(cpu, features, opt=codegen, reloc="pic", codemodel="default")


# A machine builds its subtarget's tables on first use, which is 40% of a small kernel's time.
_shared_machine = cache(_new_machine)


def _machine_for(ir: str, spec: Machine) -> Any:
    return (_new_machine if _STICKY_ATTRIBUTE.search(ir) else _shared_machine)(*spec)


@contextmanager
def _optimized(ir: str, machine: Any, pipeline: int | None) -> Iterator[Any]:
    # A context of its own, because the global one renames a struct type that it has seen before.
    with llvm.create_context() as context, _parse(ir, machine, context) as module:
        if pipeline is not None:
            _run_pipeline(module, machine, pipeline)
        yield module


def _parse(ir: str, machine: Any, context: Any) -> Any:
    # The parser takes missing alignments from the data layout, so setting that afterwards is too late.
    text = f'target datalayout = "{machine.target_data}"\n{ir}'
    try:
        module = llvm.parse_assembly(text, context)
    except RuntimeError as error:
        found = _PARSE_ERROR.search(str(error))
        raise SyntaxError(f"line {int(found[1]) - 1}: {found[2]}" if found else str(error)) from None
    module.triple = machine.triple
    try:
        module.verify()
    except RuntimeError as error:
        module.close()  # now, while its context is still there
        raise SyntaxError(str(error).strip()) from None
    return module


def _run_pipeline(module: Any, machine: Any, pipeline: int) -> None:
    with llvm.create_pipeline_tuning_options(pipeline) as tuning:
        # What `opt` sets when it reads `default<ON>`.
        tuning.loop_vectorization = tuning.slp_vectorization = pipeline > 1
        with llvm.create_pass_builder(machine, tuning) as builder, builder.getModulePassManager() as passes:
            passes.run(module, builder)
    try:
        module.verify()
    except RuntimeError as error:
        print(f"LLVM ERROR: the middle end left invalid IR: {error}", file=sys.stderr, flush=True)
        os.abort()
