"""IR text to functions.

The model keeps what decides a result, and is what gets printed and compiled. What it drops (debug
information, most metadata, attributes that only make promises) the compiler never sees either, so the
oracle and the compiler always agree on the program.
"""

import re
from dataclasses import dataclass, field, replace

from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.attributes import GROUP_SIZE, function_attributes, parameter_attributes
from fuzzer.ir.lexer import END, Tokens, unquote
from fuzzer.ir.model import Block, Function, Instruction, Names, Param
from fuzzer.ir.nvptx import from_nvptx
from fuzzer.ir.ops import TERMINATORS
from fuzzer.ir.parse_instructions import InstructionParser, dropped
from fuzzer.ir.parse_values import checked_name, local_name
from fuzzer.ir.types import VOID
from fuzzer.ir.verify import verify

_SKIPPED = ("declare", "source_filename", "module", "uselistorder", "uselistorder_bb")
_PROMISES = ("nofpclass", "range")


@dataclass(frozen=True)
class Module:
    triple: str
    functions: dict[str, Function | Unsupported]
    """Each definition, or why it cannot be modelled: one such function does not spoil the others."""
    notes: dict[str, list[str]] = field(default_factory=dict)
    """By function, what was dropped that its author may have counted on."""


def parse(text: str) -> Module:
    """Raises `InputError`, with the line, for text that is not valid IR."""
    return _Parser(Tokens(text)).module()


class _Parser(InstructionParser):
    def __init__(self, tokens: Tokens) -> None:
        super().__init__(tokens)
        self._groups: dict[str, list[tuple[str, int]]] = {}
        self._number = 0

    def module(self) -> Module:
        # Attribute groups, types and metadata may follow their uses, so bodies are read second.
        tokens, triple, starts = self.tokens, "", {}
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
            elif token in _SKIPPED:
                tokens.rest_of_line()
            else:
                raise InputError(f"this is not LLVM IR: expected `define`, found {token[:40]!r}", line)
        functions: dict[str, Function | Unsupported] = {}
        notes: dict[str, list[str]] = {}
        for name, tokens.position in starts.items():
            notes[name] = self.notes = []
            try:
                functions[name] = self._function()
            except Unsupported as reason:
                functions[name] = reason
        return Module(triple, functions, notes)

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
            while depth := depth + {"{": 1, "}": -1}.get(tokens.next(), 0):
                pass
        except InputError:
            raise InputError("this function has an unclosed bracket or no `{ ... }` body", line) from None
        return name

    def _attribute_group(self) -> None:
        group = self._groups.setdefault(self.tokens.next(), [])
        self.tokens.expect("=")
        self.tokens.expect("{")
        while not self.tokens.accept("}"):
            line = self.tokens.line
            if self.tokens.peek() in ("define", "declare", "attributes", END):
                raise self.tokens.error("the `}` of the attribute group")
            group.append((self.attribute(), line))

    def _function(self) -> Function:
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
        self._number = 0
        self.begin_function()
        params = self.separated(self._parameter, ")")
        attributes = function_attributes(self._function_words())
        function = self.completed(
            Function(name, tuple(params), self._body(), attributes, convention, returns)
        )
        verify(function := from_nvptx(function), line)
        return _without_numbers(function)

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
                sizes = [word for word in self.node() if word.isdigit()]
                words[:0] = [(f'"{GROUP_SIZE}"="1,{size}"', line) for size in sizes[:1]]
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
        line, type, words = self.tokens.line, self.value_type(), self.attributes()
        self.notes += [dropped(each) for each in _PROMISES if any(w.startswith(f"{each}(") for w in words)]
        name = self._name(self.local() if self.tokens.peek().startswith("%") else "")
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
