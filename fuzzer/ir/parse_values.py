"""The parser's part for types, constants, operands and attributes."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from fuzzer import limits
from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.lexer import Tokens, unescape, unquote
from fuzzer.ir.literals import read_literal
from fuzzer.ir.model import Const, Element, Ref, Value, splat
from fuzzer.ir.ops import OPS
from fuzzer.ir.parts import Edit, attribute_name
from fuzzer.ir.printer import print_value
from fuzzer.ir.source_map import Definition
from fuzzer.ir.types import FLOATS, VOID, Type, array, integer, packed_struct, pointer, struct, vector

T = TypeVar("T")

_INTEGER_TYPE = re.compile(r"i([1-9][0-9]{0,6})")
_OTHER_TYPES = ("fp128", "x86_fp80", "ppc_fp128", "x86_amx", "token", "metadata", "label", "target", "opaque")
_LITERAL_WORDS = ("true", "false", "null", "poison", "undef", "zeroinitializer", "splat")
_FLOAT_WORDS = ("inf", "nan", "qnan", "snan")
_EXPRESSION_WORDS = ("blockaddress", "asm", "ptrtoaddr", "dso_local_equivalent", "no_cfi", "ptrauth")
_CLOSERS = {"splat": ")", "<": ">", "{": "}", "[": "]"}
_ADDRESS_SPACES = (0, 1, 3, 4, 5, 7, 8)  # flat, global, LDS, constant, private, fat pointers and resources


def checked_name(token: str, line: int) -> str:
    name = unquote(token)
    if "\0" in name:
        raise InputError("a name cannot hold a NUL", line)
    return name


def local_name(token: str, line: int) -> str:
    """`%"5"` is a name and `%5` a number, and the two may meet in one function."""
    name = checked_name(token, line)
    if len(name.encode(errors="replace")) > limits.NAME_LENGTH:
        raise InputError(f"a name is longer than {limits.NAME_LENGTH} bytes", line)
    if name.startswith("@"):
        return f"named.{name}"  # in the model, `@` marks a global
    return f"{name}.named" if token.startswith('"') and (name.isdigit() or not name) else name


class Attribute(NamedTuple):
    word: str
    """With its argument: `align 4`, `range(i32 0 , 2)`."""
    line: int
    removal: Edit

    @property
    def name(self) -> str:
        return attribute_name(self.word)

    @property
    def argument(self) -> list[str]:
        return self.word.partition("(")[2][:-1].split()


class ValueParser:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.named_types: dict[str, int] = {}
        """Where the definition of each `%name = type ...` starts."""
        self._parsed_types: dict[str, Type] = {}
        self._heights: dict[Type, int] = {}
        self._depth = 0
        self.definition = Definition("", "", Edit(0, 0), 0, False, set())
        """The source map of the function that is being read."""

    @contextmanager
    def _nested(self) -> Iterator[None]:
        if self._depth >= limits.NESTING:
            raise InputError(f"types or constants nest deeper than {limits.NESTING}", self.tokens.line)
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def separated(self, item: Callable[[], T], closer: str) -> list[T]:
        """Items with commas between them, up to and including the closing bracket."""
        items: list[T] = []
        while not self.tokens.accept(closer):
            if items and not self.tokens.accept(","):
                raise self.tokens.error(f"`,` or `{closer}`")
            items.append(item())
        return items

    def at_type(self) -> bool:
        token = self.tokens.peek()
        simple = token in FLOATS or token in ("void", "ptr", "<", "[", "{") or token in _OTHER_TYPES
        return simple or token in self.named_types or bool(_INTEGER_TYPE.fullmatch(token))

    def type(self) -> Type:
        if not self.at_type():
            raise self.tokens.error("a type")
        line, token = self.tokens.line, self.tokens.next()
        # A typed pointer's target does not matter, and may be opaque or the struct that is being defined.
        with self._nested():
            result = (
                VOID if token != "ptr" and self._at_star() else self._bounded(self._base_type(token), line)
            )
        while self._at_star():
            result = self._pointer()
            self.tokens.expect("*")
        return result

    def _at_star(self) -> bool:
        return self.tokens.peek() == "*" or (self.tokens.peek(), self.tokens.peek(4)) == ("addrspace", "*")

    def _bounded(self, type: Type, line: int) -> Type:
        """Named types can build on each other without nesting in the text, doubling each time."""
        if type.kind not in ("array", "struct") or type in self._heights:
            return type
        if VOID in type.members:
            raise InputError("void cannot be part of a type", line)
        height = 1 + max((self._heights.get(member, 0) for member in type.members), default=0)
        if height > limits.NESTING:
            raise InputError(f"types or constants nest deeper than {limits.NESTING}", line)
        if len(type.text) > limits.TYPE_LENGTH:
            raise InputError(f"spelled out, this type is longer than {limits.TYPE_LENGTH:,} characters", line)
        if max(type.stride, type.count) > limits.TYPE_BYTES:
            raise InputError(f"this type is larger than {limits.TYPE_BYTES >> 40} TiB", line)
        self._heights[type] = height
        return type

    def _base_type(self, token: str) -> Type:
        tokens = self.tokens
        if token in FLOATS or token == "void":
            return FLOATS.get(token, VOID)
        if token == "ptr":
            return self._pointer()
        if token == "{":
            return struct(*self.separated(self.type, "}"))
        if token == "<" and tokens.accept("{"):
            members = self.separated(self.type, "}")
            tokens.expect(">")
            return packed_struct(*members)
        if token in self.named_types:
            return self._named_type(token)
        if token == "[" or (token == "<" and tokens.peek().isdigit()):
            count = tokens.number()
            tokens.expect("x")
            element = self.type()
            tokens.expect("]" if token == "[" else ">")
            if token == "[":
                return array(element, count)
            if element.kind not in ("int", "float", "ptr") or not 0 < count <= limits.VECTOR_ELEMENTS:
                raise InputError(f"a vector holds 1 to {limits.VECTOR_ELEMENTS} numbers", tokens.line)
            return vector(element, count)
        if _INTEGER_TYPE.fullmatch(token) and int(token[1:]) <= limits.INTEGER_BITS:
            return integer(int(token[1:]))
        raise Unsupported("scalable vectors" if token == "<" else f"the type {token}")

    def _named_type(self, name: str) -> Type:
        if name not in self._parsed_types:
            resume, self.tokens.position = self.tokens.position, self.named_types[name]
            self._parsed_types[name] = self.type()
            self.tokens.position = resume
        return self._parsed_types[name]

    def _pointer(self) -> Type:
        space = 0
        if self.tokens.accept("addrspace"):
            self.tokens.expect("(")
            space = self.tokens.number()
            self.tokens.expect(")")
        if space not in _ADDRESS_SPACES:
            raise Unsupported(f"address space {space}")
        return pointer(space)

    def value_type(self, void: bool = False) -> Type:
        """A type that values may have."""
        line, result = self.tokens.line, self.type()
        if result == VOID and not void:
            raise InputError("a value cannot be void", line)
        if result.is_aggregate and not 0 < result.scalar_count <= limits.VALUE_SCALARS:
            raise Unsupported(f"an aggregate of {result.scalar_count:,} scalars as a value")
        return result

    def operand(self) -> Value:
        return self.value(self.value_type())

    def value(self, type: Type) -> Value:
        if self.tokens.peek().startswith("%"):
            return Ref(self.local(), type)
        first = self.tokens.position
        with self._nested():
            constant = self._constant(type)
        if type.kind == "float" or self.tokens.since(first)[0] == "splat":
            self.definition.constants.append(self.tokens.span(first, print_value(constant)))
        return constant

    def local(self) -> str:
        if not self.tokens.peek().startswith("%") or self.tokens.peek() == "%":
            raise self.tokens.error("a name that starts with %")
        line = self.tokens.line
        return local_name(self.tokens.next()[1:], line)

    def _constant(self, type: Type) -> Const:
        tokens = self.tokens
        line, token = tokens.line, tokens.next()
        if token == "poison":
            return splat(type, "poison")
        if token in ("undef", "zeroinitializer"):
            return splat(type, "undef" if token == "undef" else 0)
        if token.startswith('c"'):
            data = unescape(token[1:])
            if type != array(integer(8), len(data)):
                raise InputError(f"this string is not a {type}", line)
            return Const(type, tuple(data))
        if token == "<" and type.is_packed:
            value = self._constant(struct(*type.members))
            tokens.expect(">")
            return value._replace(type=type)
        if token == "splat" or (token, type.kind) in (("<", "vector"), ("{", "struct"), ("[", "array")):
            if token == "splat":
                tokens.expect("(")
            parts = self.separated(self._constant_operand, _CLOSERS[token])
            parts *= type.count if token == "splat" else 1
            fields = type.members * (1 if type.kind == "struct" else type.count)
            if tuple(part.type for part in parts) != fields or not type.members:
                raise InputError(f"these elements do not make a {type}", line)
            return Const(type, tuple(element for part in parts for element in part.elements))
        if token == "bitcast":
            return self._constant_bitcast(type)
        if token in OPS or token in _EXPRESSION_WORDS:
            raise Unsupported(f"the constant expression {token}")
        if token.endswith("nan") and tokens.peek() == "(":
            token += "".join(tokens.group())
        bits = read_literal(token, type)
        if bits is None:
            hint = (
                "; plain hexadecimal is a double's bits" if type.kind == "float" and token[:2] == "0x" else ""
            )
            raise InputError(f"{token[:40]!r} is not a constant of type {type}{hint}", line)
        return Const(type, (bits,))

    def _constant_operand(self) -> Const:
        line, type = self.tokens.line, self.type()
        if type.scalar_count > limits.TABLE_BYTES:
            raise InputError(f"a constant holds at most {limits.TABLE_BYTES:,} scalars", line)
        return self.constant(type)

    def constant(self, type: Type) -> Const:
        line, value = self.tokens.line, self.value(type)
        if isinstance(value, Ref):
            if value.name.startswith(("@", "\0")):
                raise Unsupported("an address or an expression as part of a constant")
            raise InputError(f"%{value.name} cannot be part of a constant", line)
        return value

    def _constant_bitcast(self, type: Type) -> Const:
        self.tokens.expect("(")
        source = self._constant_operand()
        self.tokens.expect("to")
        numbers = all(each.is_int or each.is_float for each in (type, source.type))
        if self.type() != type or source.type.width != type.width or not numbers:
            raise InputError(f"this bitcast does not give a {type}", self.tokens.line)
        self.tokens.expect(")")
        whole = 0
        for element in reversed(source.elements):
            if isinstance(element, str):
                raise Unsupported(f"a constant bitcast of {element}")
            whole = whole << source.type.scalar.width | element
        step = type.scalar.width
        elements: list[Element] = [whole >> shift & type.scalar.ones for shift in range(0, type.width, step)]
        return Const(type, tuple(elements))

    def attributes(self) -> list[Attribute]:
        """Keywords up to the next type or value, each with its argument: `noalias`, `align 4`."""
        found = []
        while self.at_keyword() or self.tokens.peek().startswith('"'):
            found.append(self.located_attribute())
        return found

    def located_attribute(self) -> Attribute:
        line, first = self.tokens.line, self.tokens.position
        return Attribute(self.attribute(), line, self.tokens.span(first))

    def at_keyword(self) -> bool:
        token = self.tokens.peek()
        is_value = token in OPS or token in _LITERAL_WORDS + _FLOAT_WORDS + _EXPRESSION_WORDS
        is_value |= token.startswith('c"')
        return token[:1].isalpha() and not is_value and token[1:3] != "0x" and not self.at_type()

    def attribute(self) -> str:
        tokens = self.tokens
        word = tokens.next()
        if word in ("align", "cc") and tokens.peek().isdigit():
            return f"{word} {tokens.next()}"
        if tokens.peek() == "(":
            return f"{word}({' '.join(tokens.group()[1:-1])})"
        return f"{word}={tokens.next()}" if tokens.accept("=") else word
