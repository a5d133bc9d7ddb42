"""Compiling a case. The compiler gets the user's whole file, and the model only where there is none."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from fuzzer.builds import Build
from fuzzer.errors import CompilerCrash, InvalidIR, Unsupported
from fuzzer.ir.case import Case
from fuzzer.ir.parser import source_map_of
from fuzzer.ir.parts import Part, Standing
from fuzzer.ir.source import Source, for_the_other_vendor, listed, restatement_note, retargeted
from fuzzer.ir.source_map import SourceMap
from fuzzer.judge.bench import Setup
from fuzzer.judge.missing_intrinsics import check_intrinsics, what_is_lacking
from fuzzer.launch import Launch, Member
from fuzzer.targets import Target
from fuzzer.toolchains import Compiled, Level, Toolchain
from fuzzer.toolchains.dialect import Dialect
from fuzzer.toolchains.respelling import spellings

_FAILURES = (CompilerCrash, InvalidIR, Unsupported)


class CompilerInput(NamedTuple):
    """The IR that one level compiled for a case, and how to launch the result."""

    ir: str
    """What the compiler got."""
    symbol: str
    notes: tuple[str, ...] = ()
    members: Mapping[str, Member] = {}
    """The model has a parameter for each field, where the file has one struct."""

    def passing(self, launch: Launch) -> Launch:
        """The case's launch, as this code takes it."""
        if not self.members:
            return launch
        arguments = (replace(each, member=self.members.get(each.name)) for each in launch.arguments)
        return replace(launch, arguments=tuple(arguments))


class Failed(CompilerCrash):
    """A crash, with what the compiler was given."""

    def __init__(self, crash: CompilerCrash, ir: str) -> None:
        super().__init__(str(crash))
        self.ir = ir


def build(
    case: Case, setup: Setup, level: Level, without: Iterable[str] = ()
) -> tuple[Compiled, CompilerInput]:
    """`without` names promises to take out first. Raises `Failed`, `Unsupported`, or `InvalidIR` for a model
    that the compiler rejects."""
    if case.source and case.source.build:
        members = {param.name: param.member for param in case.kernel.params if param.member}
        return as_compiled(case.source.build), CompilerInput(
            case.source.text, case.source.symbol, (), members
        )
    compiler = _Compiler(
        setup.toolchain, setup.target, level, setup.device.needs_object_code, bool(setup.device.target)
    )
    notes: tuple[str, ...] = ()
    if source := case.source:
        setup.toolchain.dialect.check(case.kernel, setup.target)
        try:
            return _from_source(case, source, compiler, frozenset(without))
        except InvalidIR as error:
            if source.obstacle:
                raise Unsupported(source.obstacle) from None
            why = f"it cannot take the file: {error}"
            notes = (restatement_note(source.function, why, source.source_map),)
    text, name = _printed(case, setup.toolchain.dialect, setup.target), case.kernel.name
    if not without:
        try:
            code = compiler.compile(text)
            if "llvm." not in code.assembly:
                return code, CompilerInput(text, name, notes)
        except InvalidIR:
            pass  # the printer's promises are newer than this release
        except CompilerCrash as crash:
            failed = Failed(crash, text)
            if setup.skims:
                raise failed from None
            raise _explained(failed, Source(text, name, name, case.kernel), compiler) from None
    code, program = _from_source(case, Source(text, name, name, case.kernel), compiler, frozenset(without))
    return code, program._replace(notes=notes + program.notes, members={})


@lru_cache(maxsize=1)
def _printed(case: Case, dialect: Dialect, target: Target) -> str:
    """Every level gets the same."""
    return dialect.print_module(case.kernel, target)


def as_compiled(code: Build) -> Compiled:
    return Compiled(code.assembly, code_object=code.code_object)


def unchecked_promises(source: Source, doubted: Iterable[str]) -> list[str]:
    """Those that a wrong result could rest on. The oracle checks the `doubted` ones only in part."""
    parts = [*(part for each in source.own for part in each.parts), *source.source_map.parts]
    names = {p.name for p in parts if p.standing is Standing.UNCHECKED or p.name.removeprefix("!") in doubted}
    return sorted(names)


@dataclass(frozen=True)
class _Compiler:
    toolchain: Toolchain
    target: Target
    level: Level
    object_code: bool
    is_for_hardware: bool

    def compile(self, ir: str) -> Compiled:
        return self.toolchain.compile(ir, self.target, self.level, object_code=self.object_code)


class _File(NamedTuple):
    """All that the code of a file depends on, so that its functions can share one compilation."""

    text: str
    built_for: str
    without: frozenset[str]
    compiler: _Compiler


class _CompiledFile(NamedTuple):
    code: Compiled
    ir: str
    lost: frozenset[str]


def _from_source(
    case: Case, source: Source, compiler: _Compiler, without: frozenset[str]
) -> tuple[Compiled, CompilerInput]:
    file = _File(source.text, case.target, without, compiler)
    everything, own = frozenset(source.source_map.definitions), frozenset(each.name for each in source.own)
    if own & (unfit := for_the_other_vendor(source.source_map, compiler.target)):
        raise InvalidIR("it is written for the other vendor's GPUs")
    if compiler.is_for_hardware:
        unfit |= _needing_a_library(source.source_map) - own
    kept = everything - unfit
    try:
        if kept == own:
            outcome = _compiled(file, own)
        elif isinstance(found := _shared(file, kept), _CompiledFile):
            outcome = found
        else:
            kept -= (culprits := _culprits(file, kept))
            if own & culprits:
                outcome, kept = _compiled(file, own), own
            elif isinstance(found := _shared(file, kept), _CompiledFile):
                outcome = found
            else:
                raise found
    except Failed as crash:
        raise _explained(crash, source, compiler) from None
    check_intrinsics(source.own, outcome.code.assembly)
    notes = []
    if outcome.lost:
        notes.append(f"this toolchain cannot read {listed(sorted(outcome.lost))}, so it got the file without")
    if left_out := sorted(everything - kept):
        names = listed([f"@{name}" for name in left_out])
        notes.append(f"the file was compiled without {names}, which cannot be compiled here")
    members = {param.name: param.member for param in case.kernel.params if param.member}
    return outcome.code, CompilerInput(outcome.ir, source.symbol, tuple(notes), members)


def _explained(crash: Failed, source: Source, compiler: _Compiler) -> Exception:
    why = what_is_lacking(crash, crash.ir, source, compiler.toolchain, compiler.target, compiler.level)
    return Unsupported(why) if why else crash


def _needing_a_library(source_map: SourceMap) -> frozenset[str]:
    """A GPU loads no code that has an undefined symbol, even in a function that does not run."""
    return source_map.leading_to({name for name in source_map.declarations if not name.startswith("llvm.")})


def _compiled(file: _File, kept: frozenset[str]) -> _CompiledFile:
    """With only these definitions, in the first spelling that the compiler reads."""
    source_map, compiler = source_map_of(file.text), file.compiler
    edits = source_map.leaving_out(source_map.definitions.keys() - kept)
    edits += [part.removal for part in source_map.all_parts if part.name in file.without and _may_go(part)]
    rejections: dict[str, InvalidIR] = {}
    for text, lost in spellings(source_map, edits, compiler.toolchain.dialect):
        text = retargeted(text, compiler.target, file.built_for)
        try:
            if text not in rejections:
                return _CompiledFile(compiler.compile(text), text, lost)
        except InvalidIR as error:
            rejections[text] = error
        except CompilerCrash as crash:
            raise Failed(crash, text) from None
    raise list(rejections.values())[-1]


def _may_go(part: Part) -> bool:
    """A kernel's `noalias` is checked, and stays when a helper's goes."""
    return part.standing is Standing.UNCHECKED or part.name in ("llvm.assume", "noundef", "!noundef")


@lru_cache(maxsize=16)
def _shared(file: _File, kept: frozenset[str]) -> _CompiledFile | Exception:
    try:
        return _compiled(file, kept)
    except _FAILURES as failure:
        return failure


@lru_cache(maxsize=16)
def _culprits(file: _File, among: frozenset[str]) -> frozenset[str]:
    """The definitions that fail with only what they call. They must not spoil the others."""
    source_map = source_map_of(file.text)

    def fails(name: str) -> bool:
        try:
            _compiled(file, frozenset(each.name for each in source_map.reached_definitions([name])))
        except _FAILURES:
            return True
        return False

    return frozenset(filter(fails, among))
