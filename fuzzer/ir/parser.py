"""IR text to functions, which the oracle runs, and to a map of the text, which the compiler gets."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import prod
from typing import NamedTuple

from fuzzer import limits
from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.attributes import (
    GROUP_SIZE,
    ON_POINTERS,
    function_attributes,
    is_modelled,
    parameter_attributes,
)
from fuzzer.ir.builtins import library_function
from fuzzer.ir.compound import ALLOCA, CALL
from fuzzer.ir.lexer import Tokens
from fuzzer.ir.model import KERNEL, Block, Function, Instruction, Names, Param, Value, known_bits
from fuzzer.ir.nvptx import from_nvptx
from fuzzer.ir.ops import TERMINATORS
from fuzzer.ir.parse_globals import checked_alignment
from fuzzer.ir.parse_source_map import SourceMapParser
from fuzzer.ir.parse_values import Attribute, checked_name, local_name
from fuzzer.ir.parts import Edit, Standing
from fuzzer.ir.recursion import unrolled
from fuzzer.ir.signature import InMemory, as_entry, as_helper, caller_of, with_private_allocas
from fuzzer.ir.source_map import SourceMap
from fuzzer.ir.types import VOID
from fuzzer.ir.verify import verify
from fuzzer.launch import Shape

_NOT_ATTRIBUTES = (
    *("unnamed_addr", "local_unnamed_addr", "addrspace", "comdat", "align", "personality", "ptr", "null"),
)
_NAMING = ("section", "partition", "gc")
"""Each is followed by a string."""
_BUFFER_ALIGNMENT = 256
"""Every device gives a buffer at least this."""


@dataclass(frozen=True)
class Module:
    triple: str
    functions: dict[str, Function | Unsupported]
    """Each definition, or why it cannot be modelled: one such function does not spoil the others."""
    notes: dict[str, list[str]] = field(default_factory=dict)
    """By function, what had to be assumed in reading it."""
    called: frozenset[str] = frozenset()
    """The functions that some definition names in its body."""
    source_map: SourceMap = field(default_factory=lambda: SourceMap(""))
    callers: Mapping[str, Function] = field(default_factory=dict)
    """For each plain function that a kernel can call, a function that does nothing else."""
    supplied: Mapping[str, Function] = field(default_factory=dict)
    """What stands for the work-item functions of a device library."""


class _Parsed(NamedTuple):
    function: Function
    line: int
    in_memory: dict[str, InMemory]
    notes: list[str]
    conventions: list[tuple[str, str]]


def parse(text: str, lenient: bool = False) -> Module:
    """Raises `InputError`, with the line, for text that is not valid IR. If `lenient`, a fault within a
    function only makes that one `Unsupported`."""
    return _Parser(Tokens(text)).module(lenient)


@lru_cache(maxsize=4)
def source_map_of(text: str) -> SourceMap:
    """The result is shared, so nobody changes it."""
    return parse(text, lenient=True).source_map


class _Parser(SourceMapParser):
    def __init__(self, tokens: Tokens) -> None:
        super().__init__(tokens)
        self._parsed: dict[str, _Parsed | Unsupported] = {}
        self._callers: dict[str, Function] = {}
        self._supplied_functions: dict[str, Function] = {}
        self._in_memory: dict[str, InMemory] = {}
        self._number = 0

    def module(self, lenient: bool) -> Module:
        # Attribute groups, types and metadata may follow their uses, so bodies are read second.
        self.read_source_map()
        functions: dict[str, Function | Unsupported] = {}
        notes: dict[str, list[str]] = {}
        for name in self.defined:
            try:
                functions[name] = self._linked(name, notes.setdefault(name, []))
            except Unsupported as reason:
                functions[name] = reason
            except InputError as error:
                if not lenient:
                    raise
                functions[name] = Unsupported(f"invalid IR: {error}")
        mentioned = {name for each in self.source_map.definitions.values() for name in each.mentions}
        called = frozenset(mentioned & self.defined.keys())
        return Module(
            self.triple, functions, notes, called, self.source_map, self._callers, self._supplied_functions
        )

    def _parsed_as(self, name: str) -> _Parsed:
        if name not in self._parsed:
            self.tokens.position, self.definition = self.defined[name], self.source_map.definitions[name]
            self.notes, self._in_memory, self.conventions = [], {}, []
            try:
                self._parsed[name] = self._function()
            except Unsupported as reason:
                self._parsed[name] = reason
        if isinstance(found := self._parsed[name], Unsupported):
            raise found
        return found

    def _linked(self, name: str, notes: list[str]) -> Function:
        """A function with all that it calls and uses."""
        helpers: dict[str, Function] = {}
        recurring: set[str] = set()

        def visit(path: tuple[str, ...]) -> _Parsed:
            if len(path) > limits.CALL_DEPTH:
                raise Unsupported(f"calls that nest deeper than {limits.CALL_DEPTH}")
            parsed = self._parsed_as(path[-1])
            notes.extend(parsed.notes)
            for callee in (each.callee for each in parsed.function.instructions if each.op is CALL):
                if callee in path:
                    recurring.add(callee)
                elif callee not in helpers:
                    helper = visit((*path, callee))
                    if helper.function.convention not in ("", "amdgpu_gfx"):
                        raise Unsupported(f"the call to @{callee}, which is an entry point")
                    helpers[callee] = as_helper(helper.function, helper.in_memory)
            for callee, convention in parsed.conventions:
                if convention != self.source_map.definitions[callee].convention:
                    raise Unsupported(f"a call to @{callee} by another calling convention than its own")
            return parsed

        root = visit((name,))
        function = replace(root.function, helpers=tuple(helpers.values()), globals=self.globals)
        if name in recurring:
            if function.convention not in ("", "amdgpu_gfx"):
                raise Unsupported(f"the call to @{name}, which is an entry point")
            helpers[name] = as_helper(root.function, root.in_memory)
        if recurring:
            function = unrolled(function, helpers.values(), Names((*self.defined, *self.variables)))
        verify(function := replace(function, globals=function.used_globals), root.line)
        if function.helpers and function.cooperates:
            self._note_convergence(helpers)
        entry = as_entry(function, root.in_memory, notes).mapped(with_private_allocas)
        is_uniform = any("inreg" in param.attributes for param in function.params)
        if not (function.convention or root.in_memory or is_uniform):
            self._callers[name] = as_entry(caller_of(function), {}, []).mapped(with_private_allocas)
        return entry

    def _note_convergence(self, helpers: Mapping[str, Function]) -> None:
        """Without `convergent`, a helper promises that it does not matter which lanes call it together."""
        for each in filter(None, map(self.source_map.definitions.get, helpers)):
            if all(part.name not in ("convergent", "the lack of convergent") for part in each.parts):
                self.definition = each
                addition = Edit(each.attributes_at, each.attributes_at, " convergent")
                self.add_part("the lack of convergent", addition)

    def supplied(self, callee: str, arguments: list[Value]) -> str:
        only = known_bits(arguments[0]) if len(arguments) == 1 else None
        if only is None or not (function := library_function(callee, only)):
            raise Unsupported(
                f"the call to @{callee}, which this file does not define; link its library in with llvm-link"
            )
        name = Names((*self.defined, *self.variables, *self.source_map.declarations)).fresh(function.name)
        function = replace(function.rewritten(lambda each: [replace(each, line=self.tokens.line)]), name=name)
        self._parsed[name], self._supplied_functions[name] = _Parsed(function, 0, {}, [], []), function
        self.definition.mentions.add(name)
        self.notes.append(f"@{callee} is not defined, and was given a definition")
        return name

    def _function(self) -> _Parsed:
        tokens, line = self.tokens, self.tokens.line
        self.definition.convention, prefix = self.prefix()
        convention = self.definition.convention if self.definition.convention.startswith("amdgpu_") else ""
        returns = self.value_type(void=True)
        promises = self.promised(returns, prefix)
        if not tokens.peek().startswith("@"):
            raise tokens.error("the function's name")
        name = checked_name(tokens.next()[1:], line)
        if not name or name.startswith("llvm."):
            raise InputError(f"a function cannot be called {name[:40]!r}", line)
        tokens.expect("(")
        self._number = 0
        self.begin_function()
        params = self.separated(self._parameter, ")")
        attributes, block = self._head()
        self.definition.block = block
        convention = KERNEL if self.definition.is_kernel else convention
        function = self.completed(
            Function(
                name,
                tuple(params),
                self._body(),
                attributes,
                convention,
                returns,
                block=block,
                promises=promises,
            )
        )
        verify(replace(function := from_nvptx(function), globals=self.globals), line)
        if any(each.op is ALLOCA for block in function.blocks[1:] for each in block.instructions):
            raise Unsupported("an alloca outside the entry block")
        numbered = _without_numbers(function)
        names = {old.name: new.name for old, new in zip(params, numbered.params, strict=True)}
        in_memory = {names[name]: passed for name, passed in self._in_memory.items()}
        return _Parsed(numbered, line, in_memory, self.notes, self.conventions)

    def _head(self) -> tuple[dict[str, str | None], Shape | None]:
        """What stands between the parameters and the body: attributes, and the size of a workgroup."""
        tokens, found, block = self.tokens, list[Attribute](), None
        while not tokens.accept("{"):
            if tokens.peek().startswith("#"):
                found += self.group()
            elif tokens.peek().startswith("!"):
                block = self._function_metadata() or block
            elif (attribute := self.located_attribute()).name in _NAMING:
                tokens.next()
            elif attribute.name not in _NOT_ATTRIBUTES and not attribute.name.startswith("@"):
                found.append(attribute)
        for each in found:
            # Only a kernel's launch is held to the size of its workgroups.
            is_checked = is_modelled(each.name) and (self.definition.is_kernel or GROUP_SIZE not in each.name)
            self.add_attribute(each, Standing.MODELLED if is_checked else None)
        if "optnone" in (names := {each.name for each in found}) and "noinline" not in names:
            at = self.definition.attributes_at
            self.definition.repairs.append(Edit(at, at, " noinline"))
        return function_attributes((each.word, each.line) for each in found), block

    def _function_metadata(self) -> Shape | None:
        line = self.tokens.line
        kind, node, removal = self.attachment(self.tokens.position)
        if node is None:
            return None
        if kind != "!reqd_work_group_size" or not self.definition.is_kernel:
            self.add_part(kind, removal)
            return None
        sizes = [int(word) for word in node if re.fullmatch("[0-9]{1,9}", word)]
        if len(sizes) != 3 or not 0 < prod(sizes) <= limits.WORKGROUP_LANES:
            raise InputError(
                f"{kind} takes three sizes, of up to {limits.WORKGROUP_LANES:,} lanes in all", line
            )
        self.add_part(kind, removal, Standing.MODELLED)
        return sizes[0], sizes[1], sizes[2]

    def _name(self, given: str) -> str:
        """A value or block with no name takes the next number."""
        name = given or str(self._number)
        if re.fullmatch(r"[0-9]{1,18}", name):
            self._number = int(name) + 1
        return name

    def _parameter(self) -> Param:
        if self.tokens.peek() == "...":
            raise Unsupported("variadic functions")
        tokens = self.tokens
        first = tokens.position
        line, type, start, attributes = tokens.line, self.value_type(), tokens.position, self.attributes()
        words = [each.word for each in attributes]
        name = self._name(self.local() if self.tokens.peek().startswith("%") else "")
        if how := next((word[:5] for word in words if word.startswith(("byval(", "byref("))), ""):
            if type.kind != "ptr":
                raise InputError(f"{how} is for pointers, not {type}", line)
            resume, tokens.position = tokens.position, start
            while (tokens.next(), tokens.peek()) != (how, "("):
                pass
            tokens.next()
            aligns = (checked_alignment(word[6:], line) for word in words if word.startswith("align "))
            self._in_memory[name] = InMemory(self.type(), next(aligns, 0), how == "byval")
            tokens.position = resume
        promises = self.promised(type, attributes, self._true_of(attributes, name in self._in_memory))
        self.definition.parameters.append((type, tokens.written(first)))
        return Param(name, type, parameter_attributes(type, words, line), promises)

    def _true_of(self, attributes: list[Attribute], is_in_memory: bool) -> set[str]:
        """The attributes of a parameter that the oracle checks, or that every launch keeps."""
        if not self.definition.is_kernel:
            return {"align"} if is_in_memory else set()
        aligns = (checked_alignment(e.word[6:], e.line) for e in attributes if e.word.startswith("align "))
        is_aligned = is_in_memory or next(aligns, 1) <= _BUFFER_ALIGNMENT
        return {*ON_POINTERS, "inreg", "noundef", "nonnull", *(["align"] if is_aligned else [])}

    def _body(self) -> tuple[Block, ...]:
        tokens, blocks = self.tokens, list[Block]()
        while not (blocks and tokens.accept("}")):
            line, labelled = tokens.line, tokens.peek().endswith(":")
            label = self._name(local_name(tokens.next()[:-1], line) if labelled else "")
            body: list[Instruction] = []
            while not body or body[-1].op not in TERMINATORS:
                if tokens.peek() == "}" or tokens.peek().endswith(":"):
                    raise InputError("the block ends without `ret` or `br`", tokens.line)
                if each := self.instruction():
                    body.append(each if each.type == VOID else replace(each, name=self._name(each.name)))
            blocks.append(Block(label, tuple(body)))
            while tokens.accept("uselistorder"):
                tokens.rest_of_line()
        return tuple(blocks)


def _without_numbers(function: Function) -> Function:
    """`%5` becomes `%_5`: numbered values must stay in sequence, which no rewrite could promise."""
    names = Names(function.names)
    numbered = sorted(name for name in function.names if name.isdigit())
    return function.renamed({name: names.fresh(f"_{name}") for name in numbered}) if numbered else function
