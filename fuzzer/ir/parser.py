"""IR text to functions.

The model keeps what decides a result, and is what gets printed and compiled. What it drops (debug
information, most metadata, attributes that only make promises) the compiler never sees either, so the
oracle and the compiler always agree on the program.
"""

import re
from dataclasses import dataclass, field, replace
from math import prod
from typing import NamedTuple

from fuzzer import limits
from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.attributes import GROUP_SIZE, function_attributes, parameter_attributes
from fuzzer.ir.builtins import library_function
from fuzzer.ir.compound import ALLOCA, CALL
from fuzzer.ir.lexer import END, Tokens, unquote
from fuzzer.ir.model import Block, Const, Function, Instruction, Names, Param, Value
from fuzzer.ir.nvptx import from_nvptx
from fuzzer.ir.ops import TERMINATORS
from fuzzer.ir.parse_globals import checked_alignment
from fuzzer.ir.parse_instructions import InstructionParser, dropped
from fuzzer.ir.parse_values import checked_name, local_name
from fuzzer.ir.signature import InMemory, as_entry, as_helper, with_private_allocas
from fuzzer.ir.types import VOID
from fuzzer.ir.verify import verify

_SKIPPED = ("source_filename", "module", "uselistorder", "uselistorder_bb")
_PROMISES = ("nofpclass", "range")


@dataclass(frozen=True)
class Module:
    triple: str
    functions: dict[str, Function | Unsupported]
    """Each definition, or why it cannot be modelled: one such function does not spoil the others."""
    notes: dict[str, list[str]] = field(default_factory=dict)
    """By function, what was dropped that its author may have counted on."""
    called: frozenset[str] = frozenset()
    """The functions that some definition names in its body."""


class _Definition(NamedTuple):
    function: Function
    line: int
    in_memory: dict[str, InMemory]
    notes: list[str]


def parse(text: str) -> Module:
    """Raises `InputError`, with the line, for text that is not valid IR."""
    return _Parser(Tokens(text)).module()


class _Parser(InstructionParser):
    def __init__(self, tokens: Tokens) -> None:
        super().__init__(tokens)
        self._groups: dict[str, list[tuple[str, int]]] = {}
        self._declarations: dict[str, list[str]] = {}
        self._definitions: dict[str, _Definition | Unsupported] = {}
        self._mentioned: set[str] = set()
        self._in_memory: dict[str, InMemory] = {}
        self._block: tuple[int, int, int] | None = None
        self._number = 0

    def module(self) -> Module:
        # Attribute groups, types and metadata may follow their uses, so bodies are read second.
        tokens, triple, starts = self.tokens, "", self.defined
        while tokens.peek() != END:
            line, token = tokens.line, tokens.next()
            if token == "define":
                start, name = tokens.position, self._skip_definition()
                if name in starts:
                    raise InputError(f"@{name} is defined twice", line)
                starts[name] = start
            elif token == "attributes":
                self._attribute_group()
            elif token == "target" and tokens.peek(1) == "=":
                what, _, value = tokens.next(), tokens.next(), tokens.next()
                triple = unquote(value) if what == "triple" else triple
            elif token[0] in "%!@$^" and tokens.accept("="):
                if tokens.accept("type"):
                    self.named_types[token] = tokens.position
                if token[0] == "@":
                    self.variables[unquote(token[1:])] = tokens.position
                self.metadata[token] = tokens.rest_of_line()
                if token[0] == "@" and tokens.peek() == "[":  # a table on a line of its own
                    tokens.group()
                    tokens.rest_of_line()
            elif token == "declare":
                self._declaration()
            elif token in _SKIPPED:
                tokens.rest_of_line()
            else:
                raise InputError(f"this is not LLVM IR: expected `define`, found {token[:40]!r}", line)
        functions: dict[str, Function | Unsupported] = {}
        notes: dict[str, list[str]] = {}
        for name in self.defined:
            try:
                functions[name] = self._linked(name, notes.setdefault(name, []))
            except Unsupported as reason:
                functions[name] = reason
        return Module(triple, functions, notes, frozenset(self._mentioned & self.defined.keys()))

    def _definition_of(self, name: str) -> _Definition:
        if name not in self._definitions:
            self.tokens.position, self.notes, self._in_memory = self.defined[name], [], {}
            try:
                self._definitions[name] = self._function()
            except Unsupported as reason:
                self._definitions[name] = reason
        if isinstance(found := self._definitions[name], Unsupported):
            raise found
        return found

    def _linked(self, name: str, notes: list[str]) -> Function:
        """A function with all that it calls and uses."""
        helpers: dict[str, Function] = {}

        def visit(path: tuple[str, ...]) -> _Definition:
            if len(path) > limits.CALL_DEPTH:
                raise Unsupported(f"calls that nest deeper than {limits.CALL_DEPTH}")
            definition = self._definition_of(path[-1])
            notes.extend(definition.notes)
            for callee in (each.callee for each in definition.function.instructions if each.op is CALL):
                if callee in path:
                    raise Unsupported(f"recursion through @{callee}")
                if callee not in helpers:
                    helper = visit((*path, callee))
                    if helper.function.convention not in ("", "amdgpu_gfx"):
                        raise Unsupported(f"the call to @{callee}, which is an entry point")
                    helpers[callee] = as_helper(helper.function, helper.in_memory)
            return definition

        root = visit((name,))
        function = replace(root.function, helpers=tuple(helpers.values()), globals=self.globals)
        verify(function := replace(function, globals=function.used_globals), root.line)
        return as_entry(function, root.in_memory, notes).mapped(with_private_allocas)

    def declared(self, name: str) -> list[str]:
        words = self._declarations.get(name, [])
        return words + [word for group in words for word, _ in self._groups.get(group, [])]

    def supplied(self, callee: str, arguments: list[Value]) -> str:
        only = arguments[0].elements[0] if len(arguments) == 1 and isinstance(arguments[0], Const) else None
        if not (text := isinstance(only, int) and library_function(callee, only)):
            raise Unsupported(
                f"the call to @{callee}, which this file does not define; link its library in with llvm-link"
            )
        (function,) = parse(text).functions.values()
        assert isinstance(function, Function)
        function = function.rewritten(lambda each: [replace(each, line=self.tokens.line)])
        name = Names(self.defined).fresh(function.name)
        self._definitions[name] = _Definition(replace(function, name=name), 0, {}, [])
        self.notes.append(f"@{callee} is not defined, and was given a definition")
        return name

    def _skip_definition(self) -> str:
        tokens = self.tokens
        line = tokens.line
        try:
            while not tokens.peek().startswith("@"):
                tokens.group()
            name = unquote(tokens.next()[1:])
            while tokens.peek() != "{":
                tokens.accept("!")  # an inline metadata node's brace is not the body's
                tokens.group()
            # Only braces are counted, so that a stray bracket is reported on its own line later.
            depth = 0
            while depth := depth + {"{": 1, "}": -1}.get(token := tokens.next(), 0):
                if token.startswith("@") and (other := unquote(token[1:])) != name:
                    self._mentioned.add(other)
        except InputError:
            raise InputError("this function has an unclosed bracket or no `{ ... }` body", line) from None
        return name

    def _declaration(self) -> None:
        """Only the attributes after its parameters matter."""
        tokens, name = self.tokens, ""
        while not name and not tokens.at_line_start:
            name = next((unquote(word[1:]) for word in tokens.group()[:1] if word.startswith("@")), "")
        if name and tokens.peek() == "(":
            tokens.group()
            words = self._declarations[name] = []
            while not tokens.at_line_start:
                words.append(self.attribute() if tokens.peek().isalpha() else "".join(tokens.group()))
        tokens.rest_of_line()

    def _attribute_group(self) -> None:
        group = self._groups.setdefault(self.tokens.next(), [])
        self.tokens.expect("=")
        self.tokens.expect("{")
        while not self.tokens.accept("}"):
            line = self.tokens.line
            if self.tokens.peek() in ("define", "declare", "attributes", END):
                raise self.tokens.error("the `}` of the attribute group")
            group.append((self.attribute(), line))

    def _function(self) -> _Definition:
        tokens = self.tokens
        line, prefix = tokens.line, self.attributes()
        convention = next((word for word in prefix if word.startswith("amdgpu_")), "")
        if {"ptx_kernel", "spir_kernel"} & set(prefix):
            convention = "amdgpu_kernel"
        returns = self.value_type(void=True)
        if not tokens.peek().startswith("@"):
            raise tokens.error("the function's name")
        name = checked_name(tokens.next()[1:], line)
        if not name or name.startswith("llvm."):
            raise InputError(f"a function cannot be called {name[:40]!r}", line)
        tokens.expect("(")
        self._number, self._block = 0, None
        self.begin_function()
        params = self.separated(self._parameter, ")")
        attributes = function_attributes(self._function_words())
        function = self.completed(
            Function(name, tuple(params), self._body(), attributes, convention, returns, block=self._block)
        )
        verify(replace(function := from_nvptx(function), globals=self.globals), line)
        if any(each.op is ALLOCA for block in function.blocks[1:] for each in block.instructions):
            raise Unsupported("an alloca outside the entry block")
        numbered = _without_numbers(function)
        names = {old.name: new.name for old, new in zip(params, numbered.params, strict=True)}
        in_memory = {names[name]: passed for name, passed in self._in_memory.items()}
        return _Definition(numbered, line, in_memory, self.notes)

    def _function_words(self) -> list[tuple[str, int]]:
        """What stands between the parameters and the body, with attribute groups spelled out."""
        tokens, words = self.tokens, list[tuple[str, int]]()
        while not tokens.accept("{"):
            line = tokens.line
            if tokens.peek().startswith("#"):
                if (group := tokens.next()) not in self._groups:
                    self.notes.append(f"attribute group {group} is not defined, and was taken to be empty")
                words += self._groups.get(group, [])
            elif tokens.accept("!reqd_work_group_size"):
                # The promise itself is dropped, but it says how wide a launch the kernel was written for.
                sizes = [
                    int(word) for word in self.node() if re.fullmatch("[1-9][0-9]{0,2}|10[0-9]{2}", word)
                ]
                if len(sizes) == 3 and prod(sizes) <= limits.WORKGROUP_LANES:
                    self._block = sizes[0], sizes[1], sizes[2]
                    words.insert(0, (f'"{GROUP_SIZE}"="1,{prod(sizes)}"', line))
            else:
                words.append((self.attribute(), line))
        return words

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
        line, type, start, words = tokens.line, self.value_type(), tokens.position, self.attributes()
        self.notes += [dropped(each) for each in _PROMISES if any(w.startswith(f"{each}(") for w in words)]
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
        return Param(name, type, parameter_attributes(type, words, line))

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
