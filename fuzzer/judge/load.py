"""A file as people write it, to cases that are ready to judge."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from fuzzer import limits
from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.case import Case, Directives, Listed, read_assignment, read_directives
from fuzzer.ir.model import KERNEL, Function
from fuzzer.ir.parser import parse
from fuzzer.judge.inputs import plan_launch


def load_cases(path: Path, arguments: Iterable[str] = ()) -> dict[str, Case | Unsupported]:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(f"the file is larger than {limits.FILE_BYTES >> 20} MiB")
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    return read_cases(text, arguments)


def read_cases(text: str, arguments: Iterable[str] = ()) -> dict[str, Case | Unsupported]:
    """A case for each function, by name. `arguments` are `NAME=VALUES`, and override the file's."""
    if "\0" in text:
        raise InputError(
            "this is not LLVM IR as UTF-8 text; save UTF-16 as UTF-8, and run llvm-dis on bitcode"
        )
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
    _check_names(directives.arguments, functions.values())
    foreign = bool(module.triple) and not module.triple.startswith(("amdgcn", "amdgpu"))
    return {
        name: f if isinstance(f, Unsupported) else _case(f, directives, foreign)
        for name, f in functions.items()
    }


def _check_names(arguments: Mapping[str, Listed], functions: Iterable[Function | Unsupported]) -> None:
    names = []
    for function in functions:
        if isinstance(function, Unsupported):
            return
        names += [param.name for param in function.params]
    for name, listed in arguments.items():
        if name not in names:
            choices = ", ".join(dict.fromkeys(names)) or "none"
            raise InputError(f"{listed.source}: there is no such parameter; the parameters are {choices}")


def _case(function: Function, directives: Directives, foreign: bool) -> Case | Unsupported:
    if foreign:
        kept = {
            key: value
            for key, value in function.attributes.items()
            if not key.startswith(("target-", "tune-"))
        }
        function = replace(function, attributes=kept)
    try:
        kernel, launch, notes = plan_launch(function, directives)
    except Unsupported as reason:
        return reason
    return Case(
        kernel,
        launch,
        directives.toolchain,
        directives.levels,
        directives.repeat,
        (*directives.notes, *notes),
    )
