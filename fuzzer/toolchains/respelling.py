"""A user's file as one LLVM reads it. Only what that release cannot read is changed."""

import re
from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

from fuzzer.ir.attributes import GROUP_SIZE, denormal_strings, is_modelled
from fuzzer.ir.compound import MAKE_RESOURCE, MASKED
from fuzzer.ir.parts import STRUCTURAL, Edit, Part, Standing
from fuzzer.ir.printer import callee_name, print_attributes
from fuzzer.ir.source import ATTRIBUTE_LIST, as_printed, with_count
from fuzzer.ir.source_map import Definition, SourceMap
from fuzzer.toolchains.dialect import Dialect, with_denormal_fpenv

_ATTRIBUTES_SINCE = {
    "nofpclass": 17,
    "writable": 18,
    "dead_on_unwind": 18,
    "range": 19,
    "initializes": 19,
    "noext": 20,
    "nodivergencesource": 20,
    "captures": 21,
    "dead_on_return": 21,
    "nocreateundeforpoison": 22,
}
_MEMORIES_SINCE = {"errnomem": 21, "target_mem0": 22, "target_mem1": 22, "target_mem": 23}
# The release from which each holds.
_OVERLOADED_LANE_READS = _CODE_OBJECT_6 = 19
_ALIGNMENT_AS_ATTRIBUTE = _UNSIZED_LIFETIME = 22
_EXACT_WORKGROUP = 23
_CODE_OBJECT = re.compile(r'(!"amdhsa_code_object_version", i32 )600')
_DENORMAL_STRING = re.compile(r'"(denormal-fp-math(?:-f32)?)"\s*=\s*"([^"]*)"')
_DENORMAL_FPENV = re.compile(r"denormal_fpenv\([^)]*\)")
_SHORT_LIFETIME = re.compile(r"(@llvm\.lifetime\.[a-z0-9.]+\()(?=ptr)")
_DEBUG_USE = re.compile(r",?[ \t]*!(?:dbg|DIAssignID|heapallocsite) !\d+")
_DEBUG_LINE = re.compile(r"^[ \t]*(?:#dbg_|!llvm\.dbg\.cu|.*@llvm\.dbg\.).*", re.MULTILINE)
_DEBUG_NODE = re.compile(r"^([ \t]*!\d+ = )(?:distinct )?!DI.*", re.MULTILINE)


class Spelling(NamedTuple):
    """One version of a file to offer the compiler."""

    text: str
    lost: frozenset[str]
    """The names of what had to be left out."""


def spellings(source_map: SourceMap, edits: Iterable[Edit], dialect: Dialect) -> Iterator[Spelling]:
    """The file with these edits. Each is further from it than the last, for when that is rejected."""
    changes = [*edits, *_calls(source_map, dialect)]
    lost = set[str]()
    for flag in (flag for each in source_map.definitions.values() for flag in each.flags):
        if dialect.lacks_flag(flag.op, flag.name):
            changes.append(flag.removal)
            lost.add(flag.name)
    for part in source_map.all_parts:
        if (word := _older_attribute(part, dialect)) != part.word:
            changes.append(part.removal._replace(text=word))
            if not word and part.standing is not Standing.INERT:
                lost.add(part.name)

    def spelled() -> str:
        return _with_own_settings(source_map.edited(changes), dialect)

    yield Spelling(spelled(), frozenset(lost))
    changes += [edit for each in source_map.definitions.values() for edit in each.constants]
    if not dialect.is_before(_EXACT_WORKGROUP):
        changes += [edit for each in source_map.definitions.values() for edit in _with_exact_workgroup(each)]
    yield Spelling(text := spelled(), frozenset(lost))
    if (stripped := without_debug_information(text)) != text:
        lost.add("debug information")
    yield Spelling(stripped, frozenset(lost))
    held = {part.removal for part in source_map.all_parts if part.standing is Standing.MODELLED}
    removable = (p for p in source_map.all_parts if not p.removal.text and not _is_essential(p.name))
    extras = [part for part in removable if part.removal not in held]
    changes[:0] = [part.removal for part in extras]
    lost |= {part.name for part in extras if part.standing is not Standing.INERT}
    yield Spelling(without_debug_information(spelled()), frozenset(lost))


def _with_exact_workgroup(kernel: Definition) -> list[Edit]:
    """Later verifiers want the attribute to repeat what `!reqd_work_group_size` says."""
    if not kernel.block:
        return []
    lanes, at = prod(kernel.block), kernel.attributes_at
    stated = [part.removal for part in kernel.parts if GROUP_SIZE in part.name]
    return [*stated, Edit(at, at, f' "{GROUP_SIZE}"="{lanes},{lanes}"')]


def _is_essential(name: str) -> bool:
    return name in STRUCTURAL or is_modelled(name) or name in ("align", "addrspace", "void")


def _calls(source_map: SourceMap, dialect: Dialect) -> list[Edit]:
    """Of the intrinsics whose name or operands have changed."""
    changed, edits, plain_lane_reads = [], [], dialect.is_before(_OVERLOADED_LANE_READS)
    for call in (call for each in source_map.definitions.values() for call in each.calls):
        each = call.instruction
        if each.op is MAKE_RESOURCE and each.operands[2].type != dialect.resource_count:
            call, more = with_count(call, dialect.resource_count)
            changed.append(call)
            edits += more
        elif each.op in MASKED:
            if len(call.arguments) < len(each.operands) and dialect.is_before(_ALIGNMENT_AS_ATTRIBUTE):
                changed.append(call)
        elif each.op.once_only_i32 and plain_lane_reads and call.callee.text != callee_name(each):
            changed.append(call)
    return edits + as_printed(source_map, changed)


def _older_attribute(part: Part, dialect: Dialect) -> str:
    """The same word, another that says as much, or none."""
    if part.word and dialect.is_before(_ATTRIBUTES_SINCE.get(part.name, 0)):
        return "nocapture" if part.word == "captures(none)" else ""
    if part.name != "memory":
        return part.word
    entries = [entry.strip() for entry in part.word[len("memory(") : -1].split(",")]
    newer = [each for each in entries if dialect.is_before(_MEMORIES_SINCE.get(each.partition(":")[0], 0))]
    if not newer:
        return part.word
    rest = [each for each in entries if each not in newer]
    # Without a ban the promise is only weaker, but without a permission it would be false.
    return f"memory({', '.join(rest)})" if rest and all(each.endswith("none") for each in newer) else ""


def _with_own_settings(text: str, dialect: Dialect) -> str:
    """What a release would misread, or refuse only once it generates code."""
    if dialect.is_before(_CODE_OBJECT_6):
        text = _CODE_OBJECT.sub(r"\g<1>500", text)
    if dialect.is_before(_UNSIZED_LIFETIME):
        text = _SHORT_LIFETIME.sub(lambda call: _with_size(call, text), text)
    if dialect.has_denormal_fpenv:
        return ATTRIBUTE_LIST.sub(lambda found: _as_denormal_fpenv(found[0]), text)
    return _DENORMAL_FPENV.sub(lambda found: print_attributes(dict(denormal_strings(found[0]))), text)


def _with_size(call: re.Match[str], text: str) -> str:
    is_declaration = text[text.rfind("\n", 0, call.start()) + 1 : call.start()].lstrip().startswith("declare")
    return f"{call[1]}i64{'' if is_declaration else ' -1'}, "


def _as_denormal_fpenv(attributes: str) -> str:
    if not (first := _DENORMAL_STRING.search(attributes)):
        return attributes
    (word,) = with_denormal_fpenv(dict(_DENORMAL_STRING.findall(attributes))) or ("",)
    return attributes[: first.start()] + word + _DENORMAL_STRING.sub("", attributes[first.start() :])


def without_debug_information(text: str) -> str:
    return _DEBUG_NODE.sub(r"\1!{}", _DEBUG_USE.sub("", _DEBUG_LINE.sub("", text)))
