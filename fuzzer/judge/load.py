"""A file as people write it, to cases that are ready to judge."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import replace
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import TypeVar

from fuzzer import limits
from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.case import Case
from fuzzer.ir.data import padded
from fuzzer.ir.directives import Directives, read_directives
from fuzzer.ir.model import KERNEL, Function
from fuzzer.ir.parser import Module, parse
from fuzzer.judge.arrays import with_array
from fuzzer.judge.formats import BITCODE, COMPILED, other_language
from fuzzer.judge.given import shown
from fuzzer.judge.guess import plan_case
from fuzzer.judge.overrides import Overrides, overridden
from fuzzer.judge.tables import find_tables
from fuzzer.targets import NVIDIA_TARGETS, TARGETS
from fuzzer.toolchains import disassemble

# What web pages, word processors and concatenated files leave in pasted text.
_BLANKS = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
_OTHER_PROCESSORS = re.compile(r"x86-64.*|generic.*|sm_\w+|apple-.*|znver\d|neoverse-.*|cortex-.*")
_OPENCL_BODY = "__clang_ocl_kern_imp_"
_Value = TypeVar("_Value")


def load_cases(
    path: Path, arguments: Iterable[str] = (), overrides: Overrides = Overrides(), toolchain: str = ""
) -> dict[str, Case | Unsupported]:
    """`toolchain` reads the file if it is bitcode."""
    try:
        # A pipe has no size to ask for, so the limit is on what is read.
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    _check_length(data)
    if data.startswith(b"\x7fELF"):
        raise InputError(f"this is compiled code, not LLVM IR; {COMPILED}")
    if data.startswith(BITCODE):
        text = disassemble(data, toolchain)
    else:
        text = TextIOWrapper(BytesIO(data), encoding="utf-8", errors="replace").read()
    return read_cases(text, arguments, overrides, path.parent)


def _check_length(content: str | bytes) -> None:
    if len(content) > limits.FILE_BYTES:
        raise InputError(f"the file is larger than {limits.FILE_BYTES >> 20} MiB")


def read_cases(
    text: str, arguments: Iterable[str] = (), overrides: Overrides = Overrides(), folder: Path | None = None
) -> dict[str, Case | Unsupported]:
    """A case for each function, by name. `arguments` are `NAME=VALUES`. `folder` holds the files that the
    text's directives name."""
    _check_length(text)
    if "\0" in text:
        raise InputError("this is neither bitcode nor LLVM IR as UTF-8 text; save UTF-16 as UTF-8")
    text = _BLANKS.sub(" ", _INVISIBLE.sub("", text))
    module, written, flags = _module(text), read_directives(text), overrides.as_directives(arguments)
    for name in written.arguments.keys() - flags.arguments.keys():
        written.arguments[name] = with_array(written.arguments[name], folder, confined=True)
    directives = overridden(written, flags)
    functions = _named(module, directives.function) if directives.function else _entries(module)
    if directives.inputs:
        functions = {
            n: f for n, f in functions.items() if isinstance(f, Unsupported) or f.convention == KERNEL
        }
        if not functions:
            raise InputError(f"{directives.inputs.source} needs an amdgpu_kernel; a function takes RUN-ARG")
    # The file's directives may be meant for a function that --function leaves out.
    _check_names(written, directives, module.functions.values(), ("RUN-POINTERS", "RUN-SIZE"))
    _check_names(flags, directives, functions.values(), ("--pointers", "--size"))
    return {
        name: f if isinstance(f, Unsupported) else _case(f, module, _by_name(directives, f))
        for name, f in functions.items()
    }


def _module(text: str) -> Module:
    try:
        module = parse(text)
        if not module.functions:
            raise InputError("there is no function definition in it")
    except InputError:
        if advice := other_language(text):
            raise InputError(advice) from None
        raise
    return module


def _entries(module: Module) -> dict[str, Function | Unsupported]:
    """Beside a kernel, a helper is judged as part of what calls it. clang copies OpenCL kernels into some."""
    kernels = {n for n, f in module.functions.items() if isinstance(f, Function) and f.convention == KERNEL}
    helpers = module.called - kernels if kernels else set()
    helpers |= {f"{_OPENCL_BODY}{name}" for name in module.functions}
    return {name: each for name, each in module.functions.items() if name not in helpers}


def _named(module: Module, wanted: str) -> dict[str, Function | Unsupported]:
    """By its symbol or, as all its overloads, by the name that C++ mangles into that."""
    wanted = wanted.removeprefix("@").strip('"')
    mangled = re.compile(rf"_Z(?:.*?[^0-9])??{len(wanted)}{re.escape(wanted)}")
    names = [wanted] if wanted in module.functions else list(filter(mangled.match, module.functions))
    if not names:
        choices = textwrap.shorten(", ".join(module.functions), 160, placeholder=" ...")
        raise InputError(f"there is no function {wanted[:40]!r}; the functions are {choices}")
    return {name: module.functions[name] for name in names}


def _spellings(function: Function) -> dict[str, str]:
    """What each parameter answers to: its position, its name in the source where clang adds to that, and
    above all its own."""
    names = {f"_{position}": param.name for position, param in enumerate(function.params)}
    names |= {param.name.removesuffix(".coerce"): param.name for param in function.params}
    return names | {param.name: param.name for param in function.params}


def _by_name(directives: Directives, function: Function) -> Directives:
    names = _spellings(function)

    def renamed(found: Mapping[str, _Value]) -> dict[str, _Value]:
        return {names.get(name, name): value for name, value in found.items()}

    return replace(
        directives,
        arguments=renamed(directives.arguments),
        sizes=renamed(directives.sizes),
        unordered=renamed(directives.unordered),
        pointers={table: names.get(name, name) for table, name in renamed(directives.pointers).items()},
    )


def _check_names(
    part: Directives, whole: Directives, functions: Iterable[Function | Unsupported], spelled: tuple[str, str]
) -> None:
    sources = {name: f"{spelled[0]} {shown(name)[:40]}" for name in part.pointers}
    sources |= {name: f"{spelled[1]} {shown(name)[:40]}" for name in part.sizes}
    sources |= {name: f"RUN-UNORDERED {shown(name)[:40]}" for name in part.unordered}
    sources |= {name: listed.source for name, listed in part.arguments.items()}
    names, others = list[str](), set[str]()
    for function in functions if sources else ():
        if isinstance(function, Unsupported):
            return
        others |= _spellings(function).keys()
        names += [param.name for param in function.params]
        names += find_tables(function, _by_name(whole, function))[0].values()
    for name, source in sources.items():
        if name not in names and name not in others:
            choices = ", ".join(map(shown, dict.fromkeys(names))) or "none"
            raise InputError(f"{source}: there is no such parameter; the parameters are {choices}")


def _for_gpu(function: Function, triple: str) -> Function:
    """A function that was compiled for another machine, without that machine's name and features. Triton
    names its GPU only in the triple."""
    if (processor := re.sub(r"^amdgpu(\d+)\.(\w+)-.*", r"gfx\1\2", triple)) in TARGETS:
        return replace(function, attributes={"target-cpu": processor, **function.attributes})
    if function.attributes.get("target-cpu") in NVIDIA_TARGETS:
        foreign = False
    elif triple:
        foreign = not triple.startswith(("amdgcn", "amdgpu"))
    else:
        foreign = bool(_OTHER_PROCESSORS.fullmatch(function.attributes.get("target-cpu") or ""))
    return function.mapped(_without_processor) if foreign else function


def _without_processor(function: Function) -> Function:
    kept = {key: value for key, value in function.attributes.items() if not key.startswith("target-")}
    return replace(function, attributes=kept)


def _case(function: Function, module: Module, directives: Directives) -> Case | Unsupported:
    try:
        planned = plan_case(_for_gpu(function, module.triple), directives)
    except Unsupported as reason:
        return reason
    kernel, launch, notes = planned.kernel, planned.launch, planned.notes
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
        planned.advice,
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
