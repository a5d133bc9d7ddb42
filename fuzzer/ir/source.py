"""The user's own text, which the compiler gets in place of the model printed afresh."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from fuzzer.builds import Build
from fuzzer.ir.compound import MASKED
from fuzzer.ir.lexer import unquote, without_comments
from fuzzer.ir.model import Const, Function, splat
from fuzzer.ir.parser import source_map_of
from fuzzer.ir.parts import STRUCTURAL, Edit, Standing
from fuzzer.ir.printer import callee_name, declaration, print_value
from fuzzer.ir.source_map import Call, Definition, SourceMap, without_empty_groups
from fuzzer.ir.types import Type
from fuzzer.launch import AXES
from fuzzer.targets import Target

_HEADER = re.compile(r'\n[ \t]*target\s+(?:datalayout|triple)\s*=\s*"[^"]*"')
"""A search for the line break is many times as fast as one for `^`."""
ATTRIBUTE_LIST = re.compile(r'attributes #\d+ = \{(?:"[^"]*"|[^"}])*\}|^[ \t]*define\b.*', re.MULTILINE)
_PROCESSOR = re.compile(r'"target-cpu"\s*=\s*"([^":]*)[^"]*"')
_ABOUT_A_PROCESSOR = re.compile(r'"(?:target-features|tune-cpu)"\s*=\s*"[^"]*"')
_FOR_NVIDIA = {
    "amdgpu_kernel": "ptx_kernel",
    **{f"llvm.amdgcn.workitem.id.{axis}": f"llvm.nvvm.read.ptx.sreg.tid.{axis}" for axis in AXES},
    **{f"llvm.amdgcn.workgroup.id.{axis}": f"llvm.nvvm.read.ptx.sreg.ctaid.{axis}" for axis in AXES},
}
_TRANSLATED = re.compile("|".join(map(re.escape, _FOR_NVIDIA)))
_AMD_ONLY = re.compile(
    r'asm[a-z ]* "[^"]*", "(?:[^"]*[=,&])?[vs][,"]|'
    r'@llvm\.amdgcn\.|\bamdgpu_|addrspace\([4-9]\)|syncscope\("(?!block|device)'
)
_NVIDIA_ONLY = re.compile(r'@llvm\.nvvm\.|\bptx_(?:kernel|device)|syncscope\("(?:block|device)"')
_MOST_LISTED = 6
SYMBOL = re.compile(r"[A-Za-z]\w*|_\w+", re.ASCII)
"""Assemblers and runtimes quote and escape any other name each in their own way."""


def without_header(text: str) -> str:
    """Without its triple and data layout. The lines keep their numbers."""
    return _HEADER.sub("\n", f"\n{text}")[1:]


@dataclass(frozen=True, eq=False)
class Source:
    text: str
    """The whole file, with a kernel added for each plain function that is judged."""
    symbol: str
    """The kernel to run."""
    function: str
    """The definition that it stands for, which is itself unless that is a plain function."""
    kernel: Function
    """The model of the kernel. A case with any other has left its source behind."""
    obstacle: str = ""
    """Why there is no model, if there is none. The text is then only compiled, and `kernel` is empty."""
    build: Build | None = None
    """The code that is to run in place of any that a compiler makes of the text."""

    @property
    def source_map(self) -> SourceMap:
        return source_map_of(self.text)

    @property
    def own(self) -> list[Definition]:
        """The definitions that the case needs."""
        return self.source_map.reached_definitions((self.symbol, self.function))

    def suits(self, target: Target) -> bool:
        return self.symbol not in for_the_other_vendor(self.source_map, target)

    def printed_for(self, target: Target) -> str:
        """Without its comments, and so without its directives, and saying which GPU it is for."""
        definition, edits = self.source_map.definitions[self.symbol], []
        if "target-cpu" not in definition.attributes:
            edits.append(
                Edit(definition.attributes_at, definition.attributes_at, f' "target-cpu"="{target.name}"')
            )
        text = retargeted(
            self.source_map.edited(edits), target, self.kernel.attributes.get("target-cpu") or ""
        )
        lines = "\n".join(line.rstrip() for line in without_comments(without_header(text)).split("\n"))
        return f'target triple = "{target.triple}"\n\n' + re.sub(r"\n{3,}", "\n\n", lines).strip() + "\n"


def retargeted(text: str, target: Target, built_for: str) -> str:
    """Features describe the processor that they were written for, and go with it."""

    def moved(attributes: re.Match[str]) -> str:
        named = _PROCESSOR.search(attributes[0])
        if (named[1] if named else built_for.partition(":")[0] or target.name) == target.name:
            return attributes[0]
        return _PROCESSOR.sub(f'"target-cpu"="{target.name}"', _ABOUT_A_PROCESSOR.sub("", attributes[0]))

    if target.is_nvidia:
        text = _TRANSLATED.sub(lambda found: _FOR_NVIDIA[found[0]], text)
    return without_empty_groups(ATTRIBUTE_LIST.sub(moved, text))


def for_the_other_vendor(source_map: SourceMap, target: Target) -> frozenset[str]:
    """The definitions that only the model can translate for the target, and those that call them."""

    def is_foreign(definition: Definition) -> bool:
        text = source_map.text[definition.span.start : definition.span.end]
        if not target.is_nvidia:
            return bool(_NVIDIA_ONLY.search(text))
        return bool(_AMD_ONLY.search(_TRANSLATED.sub("", text))) or not SYMBOL.fullmatch(definition.name)

    return source_map.leading_to({name for name, each in source_map.definitions.items() if is_foreign(each)})


def without_processor(text: str) -> str:
    return without_empty_groups(_PROCESSOR.sub("", _ABOUT_A_PROCESSOR.sub("", text)))


def appended(source_map: SourceMap, text: str) -> Edit:
    return Edit(len(source_map.text), len(source_map.text), f"\n{text}")


def as_printed(source_map: SourceMap, calls: Iterable[Call]) -> list[Edit]:
    """The edits that give these calls the callee, the operands and the declaration that the printer would."""
    edits: list[Edit] = []
    for call in calls:
        each, name = call.instruction, callee_name(call.instruction)
        edits += call.callee._replace(text=name), appended(source_map, declaration(each))
        declared = (source_map.declarations.get(unquote(old[1:])) for old in (name, call.callee.text))
        edits += [old._replace(text="") for old in declared if old]
        if each.op in MASKED and len(call.arguments) < len(each.operands):
            at = each.op.immediates[0]
            start = call.arguments[at].start
            edits.append(Edit(start, start, f"i32 {print_value(each.operands[at])}, "))
    return edits


def with_count(call: Call, count_type: Type) -> tuple[Call, list[Edit]]:
    """A call of `make.buffer.rsrc` whose count has another type, and the edits of that operand."""
    each, written = call.instruction, call.arguments[2]
    base, stride, count, flags = each.operands
    if isinstance(count, Const):
        value, edits = print_value(splat(count_type, count.elements[0])), []
    else:
        value, cast = f"%count.{written.start}", "zext" if count.type.width < count_type.width else "trunc"
        statement = f"{value} = {cast} {count.type} {written.text.split()[-1]} to {count_type}\n  "
        edits = [Edit(call.start, call.start, statement)]
    each = replace(each, operands=(base, stride, splat(count_type, 0), flags))
    return call._replace(instruction=each), [*edits, written._replace(text=f"{count_type} {value}")]


def beyond_the_model(definitions: Iterable[Definition]) -> list[str]:
    """The names of the parts that a compiler does not see if it gets the model."""
    parts = (part for each in definitions for part in each.parts if part.name not in STRUCTURAL)
    return sorted({part.name for part in parts if part.standing in (Standing.HARMLESS, Standing.UNCHECKED)})


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED:,} more" if names[_MOST_LISTED:] else ""
    return ", ".join(names[:_MOST_LISTED]) + more


def restatement_note(name: str, why: str, source_map: SourceMap) -> str:
    """For a function that reaches the compiler as the model, and not as it was written."""
    own = source_map.reached_definitions([name])
    others = ["the file's other functions"] if len(own) < len(source_map.definitions) else []
    without = f", without {listed(lost)}" if (lost := others + beyond_the_model(own)) else ""
    return f"the compiler got @{name} printed afresh{without}, since {why}"
