"""A file as people write it, to cases that are ready to judge."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from fuzzer import limits
from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.case import Case, Directives, read_assignment, read_directives
from fuzzer.ir.data import padded
from fuzzer.ir.model import KERNEL, Function
from fuzzer.ir.parser import Module, parse
from fuzzer.judge.inputs import plan_launch
from fuzzer.judge.tables import find_tables
from fuzzer.targets import NVIDIA_TARGETS

# What web pages, word processors and concatenated files leave in pasted text.
_BLANKS = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
_OTHER_PROCESSORS = re.compile(r"x86-64.*|generic.*|sm_\w+|apple-.*|znver\d|neoverse-.*|cortex-.*")


def load_cases(path: Path, arguments: Iterable[str] = ()) -> dict[str, Case | Unsupported]:
    try:
        # A pipe has no size to ask for, so the limit is on what is read.
        with path.open(encoding="utf-8", errors="replace") as file:
            text = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    return read_cases(text, arguments)


def read_cases(text: str, arguments: Iterable[str] = ()) -> dict[str, Case | Unsupported]:
    """A case for each function, by name. `arguments` are `NAME=VALUES`, and override the file's."""
    if len(text) > limits.FILE_BYTES:
        raise InputError(f"the file is larger than {limits.FILE_BYTES >> 20} MiB")
    if "\0" in text:
        raise InputError(
            "this is not LLVM IR as UTF-8 text; save UTF-16 as UTF-8, and run llvm-dis on bitcode"
        )
    text = _BLANKS.sub(" ", _INVISIBLE.sub("", text))
    module, directives = parse(text), read_directives(text)
    if not module.functions:
        raise InputError("there is no function definition in it")
    directives.arguments |= dict(read_assignment(each, "--arg") for each in arguments)
    functions = module.functions
    if directives.inputs:
        functions = {
            n: f for n, f in functions.items() if isinstance(f, Unsupported) or f.convention == KERNEL
        }
        if not functions:
            raise InputError(f"{directives.inputs.source} needs an amdgpu_kernel; a function takes RUN-ARG")
    _check_names(directives, functions.values())
    return {
        name: f if isinstance(f, Unsupported) else _case(f, module, directives)
        for name, f in functions.items()
    }


def _check_names(directives: Directives, functions: Iterable[Function | Unsupported]) -> None:
    names = []
    for function in functions:
        if isinstance(function, Unsupported):
            return
        names += [param.name for param in function.params]
        names += find_tables(function, directives)[0].values()
    sources = {name: f"RUN-POINTERS {name[:40]}" for name in directives.pointers}
    sources |= {name: f"RUN-UNORDERED {name[:40]}" for name in directives.unordered}
    sources |= {name: listed.source for name, listed in directives.arguments.items()}
    for name, source in sources.items():
        if name not in names:
            choices = ", ".join(dict.fromkeys(names)) or "none"
            raise InputError(f"{source}: there is no such parameter; the parameters are {choices}")


def _for_gpu(function: Function, triple: str) -> Function:
    """A function that was compiled for another machine, without that machine's name and features."""
    if function.attributes.get("target-cpu") in NVIDIA_TARGETS:
        foreign = False
    elif triple:
        foreign = not triple.startswith(("amdgcn", "amdgpu"))
    else:
        foreign = bool(_OTHER_PROCESSORS.fullmatch(function.attributes.get("target-cpu") or ""))
    kept = {key: value for key, value in function.attributes.items() if not key.startswith("target-")}
    return replace(function, attributes=kept) if foreign else function


def _case(function: Function, module: Module, directives: Directives) -> Case | Unsupported:
    try:
        kernel, launch, notes = plan_launch(_for_gpu(function, module.triple), directives)
    except Unsupported as reason:
        return reason
    if not re.fullmatch(r"[A-Za-z]\w*|_\w+", kernel.name, re.ASCII):
        # The name becomes a symbol, which assemblers and runtimes quote and escape each in their own way.
        kernel = replace(kernel, name="kernel")
    case = Case(
        kernel,
        launch,
        directives.toolchain,
        directives.levels,
        directives.repeat,
        tuple(dict.fromkeys((*directives.notes, *module.notes[function.name], *notes))),
        {a.name: directives.unordered[a.name] for a in launch.arguments if a.name in directives.unordered},
    )
    return _in_whole_rows(case) if case.unordered else case


def _in_whole_rows(case: Case) -> Case:
    rows, arguments = case.unordered_rows, []
    for each in case.launch.arguments:
        if each.name in rows:
            if not each.is_buffer or each.pointee:
                raise InputError(f"RUN-UNORDERED: %{each.name} is not a buffer of results")
            size = each.data.shape[1]
            each = replace(each, data=padded(each.data, size + -size % rows[each.name].size))
        arguments.append(each)
    return replace(case, launch=replace(case.launch, arguments=tuple(arguments)))
