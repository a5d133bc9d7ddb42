"""The parser's first pass: where each function, variable, type and attribute group of a module stands."""

import re

from fuzzer.errors import InputError
from fuzzer.ir.lexer import END, Tokens, unquote
from fuzzer.ir.parse_instructions import InstructionParser
from fuzzer.ir.parts import Edit, Part, Standing
from fuzzer.ir.source_map import Definition, SourceMap

_SKIPPED = ("source_filename", "module", "uselistorder", "uselistorder_bb")
_KERNELS = {"amdgpu_kernel", "ptx_kernel", "spir_kernel"}
_PROCESSOR = re.compile(r'"(target-cpu|target-features)" ?= ?"([^"]+)"')
_OLD_CODE_OBJECT = re.compile(r'!"amdhsa_code_object_version", i32 ([234]00)\b')
"""The implicit arguments then have another layout than the oracle's."""


class SourceMapParser(InstructionParser):
    def __init__(self, tokens: Tokens) -> None:
        super().__init__(tokens)
        self.source_map, self.triple = SourceMap(tokens.text), ""
        self._declared: dict[str, list[str]] = {}
        self._heads: dict[str, list[str]] = {}
        """The tokens between each function's parameters and its body."""

    def read_source_map(self) -> None:
        tokens = self.tokens
        while tokens.peek() != END:
            line, token = tokens.line, tokens.next()
            if token == "define":
                self._skip_definition()
            elif token == "attributes":
                self._attribute_group()
            elif token == "target" and tokens.peek(1) == "=":
                what, _, value = tokens.next(), tokens.next(), tokens.next()
                self.triple = unquote(value) if what == "triple" else self.triple
            elif token[0] in "%!@$^" and tokens.accept("="):
                self._named(token)
            elif token == "declare":
                self._declaration()
            elif token in _SKIPPED:
                tokens.rest_of_line()
            else:
                raise InputError(f"this is not LLVM IR: expected `define`, found {token[:40]!r}", line)
        for name, head in self._heads.items():
            words = " ".join((*head, *self._in_groups(head)))
            self.source_map.definitions[name].attributes = dict(_PROCESSOR.findall(words))
        if old := _OLD_CODE_OBJECT.search(tokens.text):
            part = Part("amdhsa_code_object_version", Standing.UNCHECKED, Edit(*old.span(1), "500"))
            self.source_map.parts.append(part)

    def declared(self, name: str) -> list[str]:
        words = self._declared.get(name, [])
        return words + self._in_groups(words)

    def _in_groups(self, words: list[str]) -> list[str]:
        return [each.word for group in words for each in self.groups.get(group, [])]

    def _named(self, token: str) -> None:
        tokens = self.tokens
        if tokens.accept("type"):
            self.named_types[token] = tokens.position
        start, self.metadata[token] = tokens.position, tokens.rest_of_line()
        if token[0] == "@":
            if tokens.peek() == "[":  # a table on a line of its own
                tokens.group()
                tokens.rest_of_line()
            self.variables[name := unquote(token[1:])] = start
            self.source_map.variables[name] = _mentions(tokens.since(start))

    def _skip_definition(self) -> None:
        tokens = self.tokens
        line, start = tokens.line, tokens.position
        try:
            while not tokens.peek().startswith("@"):
                tokens.group()
            is_kernel, symbol = not _KERNELS.isdisjoint(tokens.since(start)), tokens.next()
            tokens.group()
            while tokens.peek().endswith("unnamed_addr") or tokens.peek() == "addrspace":
                self.attribute()
            attributes_at, head = tokens.span(start).end, tokens.position
            while tokens.peek() != "{":
                tokens.accept("!")  # an inline metadata node's brace is not the body's
                tokens.group()
            words, depth = tokens.since(head), 0
            # Only braces are counted, so that a stray bracket is reported on its own line later.
            while depth := depth + {"{": 1, "}": -1}.get(tokens.next(), 0):
                pass
        except InputError:
            raise InputError("this function has an unclosed bracket or no `{ ... }` body", line) from None
        if (name := unquote(symbol[1:])) in self.defined:
            raise InputError(f"@{name} is defined twice", line)
        self.defined[name], self._heads[name] = start, words
        mentions = _mentions(tokens.since(head)) - {name}
        self.source_map.definitions[name] = Definition(
            name, symbol, tokens.span(start - 1), attributes_at, is_kernel, mentions
        )

    def _declaration(self) -> None:
        tokens, name, depth, words = self.tokens, "", 0, list[str]()
        first = tokens.position - 1
        line = tokens.line
        while depth > 0 or not tokens.at_line_start:
            if tokens.peek() in (END, "define"):
                raise InputError("this `(` is never closed", line)
            if self.at_keyword() and tokens.peek() != "x":
                attribute = self.located_attribute()
                self.source_map.parts.append(
                    Part(attribute.name, Standing.INERT, attribute.removal, attribute.word)
                )
                word = attribute.word
            else:
                word = tokens.next()
                depth += {"(": 1, ")": -1}.get(word, 0)
            if name and not depth:
                words.append(word)
            elif word.startswith("@"):
                name = unquote(word[1:])
        if name:
            self._declared[name], self.source_map.declarations[name] = words, tokens.written(first)

    def _attribute_group(self) -> None:
        group = self.groups.setdefault(self.tokens.next(), [])
        self.tokens.expect("=")
        self.tokens.expect("{")
        while not self.tokens.accept("}"):
            if self.tokens.peek() in ("define", "declare", "attributes", END):
                raise self.tokens.error("the `}` of the attribute group")
            group.append(attribute := self.located_attribute())
            self.source_map.parts.append(
                Part(attribute.name, Standing.INERT, attribute.removal, attribute.word)
            )


def _mentions(tokens: list[str]) -> set[str]:
    return {unquote(token[1:]) for token in tokens if token.startswith("@")}
