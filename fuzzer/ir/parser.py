"""IR text to functions.

The model keeps what decides a result, and is what gets printed and compiled. What it drops (debug
information, most metadata, attributes that only make promises) the compiler never sees either, so the
oracle and the compiler always agree on the program.
"""

import re
from dataclasses import dataclass, replace

from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.lexer import END, Tokens, unquote
from fuzzer.ir.model import Block, Function, Instruction, Names, Param
from fuzzer.ir.ops import TERMINATORS
from fuzzer.ir.parse_instructions import InstructionParser
from fuzzer.ir.parse_values import local_name
from fuzzer.ir.types import VOID
from fuzzer.ir.verify import verify

_SKIPPED = ("declare", "source_filename", "module", "uselistorder", "uselistorder_bb")
_KEPT_KEYWORDS = ("optnone", "noinline", "optsize", "minsize")
_KEPT_ON_PARAMETERS = ("noalias", "inreg", "readonly", "writeonly")
_BY_MEMORY = ("byref", "byval", "sret")
_DENORMAL_WORDS = {"preservesign": "preserve-sign", "positivezero": "positive-zero"}


@dataclass(frozen=True)
class Module:
    triple: str
    functions: dict[str, Function | Unsupported]
    """Each definition, or why it cannot be modelled: one such function does not spoil the others."""


def parse(text: str) -> Module:
    """Raises `InputError`, with the line, for text that is not valid IR."""
    return _Parser(Tokens(text)).module()


class _Parser(InstructionParser):
    def __init__(self, tokens: Tokens) -> None:
        super().__init__(tokens)
        self._groups: dict[str, list[str]] = {}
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
                self.metadata[token] = tokens.rest_of_line()
            elif token in _SKIPPED:
                tokens.rest_of_line()
            else:
                raise InputError(f"this is not LLVM IR: expected `define`, found {token[:40]!r}", line)
        functions: dict[str, Function | Unsupported] = {}
        for name, tokens.position in starts.items():
            try:
                functions[name] = self._function()
            except Unsupported as reason:
                functions[name] = reason
        return Module(triple, functions)

    def _skip_definition(self) -> str:
        tokens = self.tokens
        line = tokens.line
        try:
            while not tokens.peek().startswith("@"):
                tokens.group()
            name = unquote(tokens.next()[1:])
            while tokens.peek() != "{":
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
            group.append(self.attribute())

    def _function(self) -> Function:
        tokens = self.tokens
        prefix = self.attributes()
        convention = next((word for word in prefix if word.startswith("amdgpu_")), "")
        if {"ptx_kernel", "spir_kernel"} & set(prefix):
            convention = "amdgpu_kernel"
        returns = self.value_type(void=True)
        if not tokens.peek().startswith("@"):
            raise tokens.error("the function's name")
        name = unquote(tokens.next()[1:])
        tokens.expect("(")
        self._number = 0
        params = self.separated(self._parameter, ")")
        words: list[str] = []
        while not tokens.accept("{"):
            words += (
                self._groups.get(tokens.next(), []) if tokens.peek().startswith("#") else [self.attribute()]
            )
        function = Function(name, tuple(params), self._body(), _attributes(words), convention, returns)
        verify(function)
        return _without_numbers(function)

    def _name(self, given: str) -> str:
        """A value or block with no name takes the next number."""
        name = given or str(self._number)
        if re.fullmatch(r"[0-9]{1,18}", name):
            self._number = int(name) + 1
        return name

    def _parameter(self) -> Param:
        if self.tokens.peek() == "...":
            raise Unsupported("variadic functions")
        type, attributes = self.value_type(), self.attributes()
        if any(word.startswith(_BY_MEMORY) for word in attributes):
            raise Unsupported("arguments passed in memory")
        name = self._name(self.local() if self.tokens.peek().startswith("%") else "")
        return Param(name, type, tuple(word for word in attributes if word in _KEPT_ON_PARAMETERS))

    def _body(self) -> tuple[Block, ...]:
        tokens, blocks = self.tokens, list[Block]()
        while not (blocks and tokens.accept("}")):
            label = self._name(local_name(tokens.next()[:-1]) if tokens.peek().endswith(":") else "")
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


def _attributes(words: list[str]) -> dict[str, str | None]:
    attributes: dict[str, str | None] = {}
    for word in words:
        if match := re.fullmatch(r'("[^"]*")(?:=(.*))?', word):
            attributes[unquote(match[1])] = unquote(match[2] or "")
        elif word in _KEPT_KEYWORDS:
            attributes[word] = None
        elif word == "strictfp":
            raise Unsupported("strictfp functions")
        elif word.startswith("denormal_fpenv("):
            # The spelling after LLVM 22, such as `denormal_fpenv(ieee, float: preservesign|ieee)`.
            for part in word[len("denormal_fpenv(") : -1].split(","):
                modes = [_DENORMAL_WORDS.get(mode, mode) for mode in re.findall(r"\w+\b(?!:)", part)]
                attributes["denormal-fp-math" + "-f32" * ("float:" in part)] = ",".join(modes)
    return attributes


def _without_numbers(function: Function) -> Function:
    """`%5` becomes `%_5`: numbered values must stay in sequence, which no rewrite could promise."""
    names = Names(function.names)
    numbered = sorted(name for name in function.names if name.isdigit())
    return function.renamed({name: names.fresh(f"_{name}") for name in numbered}) if numbered else function
