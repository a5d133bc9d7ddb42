"""A file as people write it, to cases that are ready to judge."""

import json
import math
import re
import textwrap
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import NamedTuple, TypeVar

from fuzzer import limits
from fuzzer.builds import SHIPPED, Build
from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.case import Case
from fuzzer.ir.data import padded
from fuzzer.ir.directives import Directives, read_directives
from fuzzer.ir.fusion import with_fusion
from fuzzer.ir.lexer import unquote
from fuzzer.ir.lower.calls import check_inlined_size
from fuzzer.ir.model import KERNEL, Function
from fuzzer.ir.parser import Module, parse
from fuzzer.ir.source import SYMBOL, without_processor
from fuzzer.loading.arguments import shown
from fuzzer.loading.arrays import with_array
from fuzzer.loading.built import CODE, read_build
from fuzzer.loading.dump_target import built_for
from fuzzer.loading.formats import BITCODE, COMPILED, SUFFIXES, other_language
from fuzzer.loading.infer import plan_case
from fuzzer.loading.launch_record import LaunchRecord
from fuzzer.loading.lengths import check_lengths
from fuzzer.loading.linking import Linker, Unmodelled, empty_case, to_wrap
from fuzzer.loading.lit import check_whole, is_lit_test, with_stand_ins
from fuzzer.loading.overrides import Overrides, overridden
from fuzzer.loading.passed import Assignment
from fuzzer.loading.pasted import cleaned, for_any_llvm
from fuzzer.loading.recorded import replayed
from fuzzer.loading.tables import find_tables
from fuzzer.loading.trial import Probe
from fuzzer.loading.triton_cache import CacheEntry, fp8_buffers, is_entry
from fuzzer.targets import NVIDIA_TARGETS
from fuzzer.timeout import TimedOut, time_limit
from fuzzer.toolchains import disassemble

_OTHER_PROCESSORS = re.compile(r"x86-64.*|generic.*|sm_\w+|apple-.*|znver\d|neoverse-.*|cortex-.*")
_OPENCL_BODY = "__clang_ocl_kern_imp_"
_Value = TypeVar("_Value")


class Neighbours(NamedTuple):
    """What the files beside one of IR say of it."""

    processor: str = ""
    notes: Sequence[str] = ()
    """On where the processor was read."""
    entry: CacheEntry | None = None
    build: Build | None = None
    probe: Probe | None = None
    """Runs the build, for a launch that is planned without the oracle."""
    record: LaunchRecord | None = None


def load_cases(
    path: Path,
    arguments: Iterable[Assignment] = (),
    overrides: Overrides = Overrides(),
    toolchain: str = "",
    seconds: float = math.inf,
) -> dict[str, Case | Unsupported]:
    """`toolchain` reads the file if it is bitcode. If it is `shipped`, each case gets the code that lies
    beside the file. `seconds` is each function's time limit."""
    entry, build = CacheEntry.beside(path) if is_entry(path) else None, None
    if toolchain == SHIPPED and path.exists():
        if path.suffix in CODE:
            path = _ir_beside(path)
        try:
            build = read_build(path, entry)
        except Unsupported as reason:
            return {path.stem: reason}
    processor, notes = (build.processor, []) if build and build.processor else built_for(path)
    neighbours = Neighbours(processor, notes, entry, build, record=LaunchRecord.beside(path))
    return read_cases(read_ir(path, toolchain), arguments, overrides, path.parent, seconds, neighbours)


def _ir_beside(code: Path) -> Path:
    for path in filter(Path.is_file, map(code.with_suffix, SUFFIXES)):
        return path
    raise InputError(
        f"no IR lies beside this code, as {code.stem}.llir or .ll, so there is nothing to judge it against; "
        "`fuzz diff` needs none"
    )


def read_ir(path: Path, toolchain: str = "") -> str:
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
        return disassemble(data, "" if toolchain == SHIPPED else toolchain)
    return TextIOWrapper(BytesIO(data), encoding=json.detect_encoding(data), errors="replace").read()


def _check_length(content: str | bytes) -> None:
    if len(content) > limits.FILE_BYTES:
        raise InputError(f"the file is larger than {limits.FILE_BYTES >> 20} MiB")


def read_cases(
    text: str,
    arguments: Iterable[Assignment] = (),
    overrides: Overrides = Overrides(),
    folder: Path | None = None,
    seconds: float = math.inf,
    neighbours: Neighbours = Neighbours(),
) -> dict[str, Case | Unsupported]:
    """A case for each function, by name. `arguments` are `NAME=VALUES`. `folder` holds the files that the
    text's directives name."""
    _check_length(text)
    if "\0" in text:
        raise InputError("this is neither bitcode nor LLVM IR as text")
    text, notes = cleaned(text)
    written = read_directives(text)
    flags = overrides.as_directives(arguments, exact=bool(neighbours.build or neighbours.probe))
    module = _lit_module(text) if (is_lit := is_lit_test(text)) else _module(for_any_llvm(text))
    module = _as_built(module, neighbours)
    written.notes += notes
    for name in written.arguments.keys() - flags.arguments.keys():
        written.arguments[name] = with_array(written.arguments[name], folder, confined=True)
    directives = overridden(written, flags)
    if neighbours.entry:
        directives = neighbours.entry.directed(directives)
    functions = _named(module, directives.function) if directives.function else _entries(module)
    if directives.inputs:
        functions = {n: f for n, f in functions.items() if module.source_map.definitions[n].is_kernel}
        if not functions:
            raise InputError(f"{directives.inputs.source} needs an amdgpu_kernel; a function takes RUN-ARG")
    # The file's directives may be meant for a function that --function leaves out.
    _check_names(written, directives, module.functions.values(), ("RUN-POINTERS", "RUN-SIZE"))
    _check_names(flags, directives, functions.values(), ("--pointers", "--size"))
    for function in (each for each in functions.values() if isinstance(each, Function)):
        check_inlined_size(function)  # before any time is spent on the others
    maker = _CaseMaker(module, directives, neighbours, seconds, is_lit)
    return maker.with_sources({name: maker.planned(function) for name, function in functions.items()})


def _lit_module(text: str) -> Module:
    check_whole(text)
    text, notes = with_stand_ins(for_any_llvm(text))
    module = _module(text, lenient=True)
    for name, definition in module.source_map.definitions.items():
        module.notes[name] += filter(None, [notes.get(definition.symbol)])
    return module


def _module(text: str, lenient: bool = False) -> Module:
    try:
        module = parse(text, lenient)
        if not module.functions:
            raise InputError("there is no function definition in it")
    except InputError:
        if advice := other_language(text):
            raise InputError(advice) from None
        raise
    return module


def _as_built(module: Module, neighbours: Neighbours) -> Module:
    """With its author's names, and with what the code generator's options allowed."""
    functions = dict(module.functions)
    for name, function in functions.items():
        if isinstance(function, Function) and function.convention == KERNEL:
            function = neighbours.entry.named(function) if neighbours.entry else function
            functions[name] = (
                function.mapped(with_fusion) if neighbours.build and neighbours.build.fuses else function
            )
    return replace(module, functions=functions)


def _entries(module: Module) -> dict[str, Function | Unsupported]:
    """Beside a kernel, a helper is judged as part of what calls it. clang copies OpenCL kernels into some."""
    kernels = {name for name, each in module.source_map.definitions.items() if each.is_kernel}
    helpers = module.called - kernels if kernels else set()
    helpers |= {f"{_OPENCL_BODY}{name}" for name in module.functions}
    return {name: each for name, each in module.functions.items() if name not in helpers}


def symbols_named(symbols: Collection[str], wanted: str) -> list[str]:
    """By its symbol or, as all its overloads, by the name that C++ mangles into that."""
    wanted = unquote(wanted.removeprefix("@"))
    mangled = re.compile(
        rf"_Z(?:.*?[^0-9])??{len(wanted)}{re.escape(wanted)}|(?:.*[ :])?{re.escape(wanted)}[(<]"
    )
    return [wanted] if wanted in symbols else list(filter(mangled.match, symbols))


def _named(module: Module, wanted: str) -> dict[str, Function | Unsupported]:
    names = symbols_named(module.functions, wanted)
    if not names:
        choices = textwrap.shorten(", ".join(module.functions), 160, placeholder=" ...")
        raise InputError(f"there is no function {wanted[:40]!r}; the functions are {choices}")
    return {name: module.functions[name] for name in names}


def _spellings(function: Function) -> dict[str, str]:
    """What each parameter answers to: its position, its name in the source where clang adds to that, and
    above all its own."""
    names = {f"_{position}": param.name for position, param in enumerate(function.params)}
    names |= {param.written: param.name for param in function.params if param.written}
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


class _CaseMaker:
    def __init__(
        self, module: Module, directives: Directives, neighbours: Neighbours, seconds: float, is_lit: bool
    ) -> None:
        self._module, self._directives, self._seconds = module, directives, seconds
        self._is_lit = is_lit
        # Triton names its GPU only in the triple or, before 3.9, beside the file.
        in_triple = re.fullmatch(r"amdgpu(\d+)\.(\w\w)-.*", module.triple)
        self._processor = f"gfx{in_triple[1]}{in_triple[2]}" if in_triple else neighbours.processor
        self._notes = [] if in_triple else list(neighbours.notes)
        self._build, self._probe, self._record = neighbours.build, neighbours.probe, neighbours.record
        self._declared = neighbours.entry.parameters if neighbours.entry else ()
        named = {each.attributes.get("target-cpu") or "" for each in module.source_map.definitions.values()}
        if not named.isdisjoint(NVIDIA_TARGETS):
            self._is_foreign = False
        elif module.triple:
            self._is_foreign = not module.triple.startswith(("amdgcn", "amdgpu"))
        else:
            self._is_foreign = any(map(_OTHER_PROCESSORS.fullmatch, named))
        """Whether it was compiled for another machine, whose name and features are then left out."""

    def _for_gpu(self, function: Function) -> tuple[Function, list[str]]:
        function = function.mapped(_without_processor) if self._is_foreign else function
        if "target-cpu" in function.attributes:
            return function, []
        if self._processor:
            function = replace(function, attributes={"target-cpu": self._processor, **function.attributes})
        return function, self._notes

    def planned(self, function: Function | Unsupported) -> Case | Unsupported:
        if isinstance(function, Unsupported):
            return function
        start, directives = time.monotonic(), _by_name(self._directives, function)
        entry, notes = self._for_gpu(to_wrap(self._module, function))
        try:
            with time_limit(self._seconds):
                case = self._with_launch(entry, directives)
        except Unsupported as reason:
            return reason
        except TimedOut as reason:
            return _TooSlow(f"{reason}, while its inputs were chosen")
        if not SYMBOL.fullmatch(case.kernel.name):
            case = replace(case, kernel=replace(case.kernel, name="kernel"))
        unordered = {
            a.name: directives.unordered[a.name]
            for a in case.launch.arguments
            if a.name in directives.unordered
        }
        case = replace(case, unordered=unordered, planning_seconds=time.monotonic() - start)
        case = self._as_directed(case, [*self._module.notes[function.name], *notes, *case.notes])
        return _in_whole_rows(case) if case.unordered else case

    def _with_launch(self, function: Function, directives: Directives) -> Case:
        notes: list[str] = []
        if self._record and function.convention == KERNEL:
            directives, notes = replayed(function, directives, self._record, self._probe)
        case = plan_case(
            function, directives, fp8_buffers(function, self._declared), self._probe, self._is_lit
        )
        check_lengths(case, directives, self._probe)
        return replace(case, notes=(*notes, *case.notes))

    def _as_directed(self, case: Case, notes: list[str]) -> Case:
        given = self._directives
        notes = list(dict.fromkeys((*given.notes, *notes)))
        return replace(
            case, toolchain=given.toolchain, levels=given.levels, repeat=given.repeat, notes=tuple(notes)
        )

    def with_sources(self, cases: Mapping[str, Case | Unsupported]) -> dict[str, Case | Unsupported]:
        linker, found = Linker(self._module), dict(cases)
        for name, case in cases.items():
            if isinstance(case, Case):
                found[name] = replace(case, notes=(*case.notes, *linker.add_case(name, case)))
            elif not (self._is_foreign or isinstance(case, _TooSlow)):
                linker.add_unmodelled(name)
        text = without_processor(linker.text) if self._is_foreign else linker.text
        for name, case in found.items():
            if isinstance(case, Case):
                source = linker.source(text, name, case.kernel)
                found[name] = replace(case, source=source and replace(source, build=self._build))
            if isinstance(case, Case) or self._build:  # without a compiler there is no crash to look for
                continue
            empty = empty_case(name, self._module.source_map.definitions[name].attributes)
            kernel, notes = self._for_gpu(empty.kernel)
            if source := linker.source(text, name, kernel, str(case)):
                empty = self._as_directed(replace(empty, kernel=kernel, source=source), notes)
                found[name] = Unmodelled(str(case), empty)
        return found


class _TooSlow(Unsupported):
    """Choosing a function's inputs ran past its time limit."""


def _without_processor(function: Function) -> Function:
    kept = {key: value for key, value in function.attributes.items() if not key.startswith("target-")}
    return replace(function, attributes=kept)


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
