"""The parser's part for global variables, and for the constant expressions that are built on them."""

from collections.abc import Callable
from dataclasses import replace

from fuzzer import limits
from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.lexer import Tokens, unescape
from fuzzer.ir.model import Block, Const, Element, Function, Global, Instruction, Names, Ref, Value
from fuzzer.ir.parse_values import ValueParser, checked_name
from fuzzer.ir.types import I8, VOID, Type, array

EXPRESSIONS = ("getelementptr", "addrspacecast", "inttoptr", "ptrtoint")


class GlobalParser(ValueParser):
    def __init__(self, tokens: Tokens) -> None:
        super().__init__(tokens)
        self.variables: dict[str, int] = {}
        """Where the definition of each `@name = ...` starts. It is read only if a function uses it."""
        self._read: dict[str, Global] = {}
        self._expressions: dict[Instruction, Ref] = {}

    def variable(self, type: Type) -> Ref:
        line = self.tokens.line
        name = checked_name(self.tokens.next()[1:], line)
        if name not in self.variables:
            raise Unsupported(f"@{name[:40]}, which is not a variable of this file")
        if name not in self._read:
            resume, self.tokens.position = self.tokens.position, self.variables[name]
            with self._nested():
                self._read[name] = self._definition(name)
            self.tokens.position = resume
        return self._read[name].ref._replace(type=type)

    def hoisted(self, type: Type, parse: Callable[[], Instruction]) -> Ref:
        """A constant expression means what the instruction of the same name does, so it becomes one."""
        line = self.tokens.line
        with self._nested():
            each = replace(parse(), line=line)
        if each.type != type or any(not name.startswith(("@", "\0")) for name in each.uses):
            raise InputError(f"this {each.op.name} is not a constant of type {type}", line)
        # No name in the text can hold a NUL. `completed` knows which names are free.
        return self._expressions.setdefault(each, Ref(f"\0{len(self._expressions)}", type))

    def begin_function(self) -> None:
        self._expressions = {}

    def completed(self, function: Function) -> Function:
        """With its constant expressions at the top, and the variables that it uses."""
        if self._expressions:
            entry, *rest = function.blocks
            top = (replace(each, name=ref.name) for each, ref in self._expressions.items())
            function = replace(function, blocks=(Block(entry.label, (*top, *entry.instructions)), *rest))
            names = Names(function.names)
            function = function.renamed({r.name: names.fresh("constant") for r in self._expressions.values()})
        declared = (self._read[name] for name in self.variables if name in self._read)
        function = replace(function, globals=tuple(declared))
        return replace(function, globals=function.used_globals)

    def _definition(self, name: str) -> Global:
        tokens, line, words = self.tokens, self.tokens.line, list[str]()
        while not {"global", "constant"} & set(words):
            if tokens.at_line_start or tokens.peek() in ("alias", "ifunc"):
                raise Unsupported(f"@{name[:40]}, which is not a plain variable")
            words.append(self.attribute())
        type, external = self.type(), "external" in words
        if type == VOID:
            raise InputError("a variable cannot be void", line)
        if "addrspace(3)" in words:
            if not external and tokens.next() not in ("poison", "undef"):
                raise Unsupported("LDS with an initial value")
            if external and type.size:
                raise Unsupported("external LDS of a fixed size")
            found = Global(name, type)
        elif "constant" in words and not external and {"addrspace(1)", "addrspace(4)"} & set(words):
            if not 0 < type.size <= limits.TABLE_BYTES:
                raise Unsupported(f"a constant table that is empty or over {limits.TABLE_BYTES >> 10} KiB")
            found = Global(name, type, 0, 1 if "addrspace(1)" in words else 4, self._table(type))
        else:
            raise Unsupported("global variables other than LDS and constant tables")
        rest = tokens.rest_of_line()
        align = "".join(rest[rest.index("align") + 1 :][:1]) if "align" in rest else ""
        return replace(found, align=checked_alignment(align, line)) if "align" in rest else found

    def _table(self, type: Type) -> tuple[Element, ...]:
        tokens, line = self.tokens, self.tokens.line
        if type.kind in ("int", "float") or tokens.peek() == "zeroinitializer":
            if type.leaf.kind in ("int", "float"):
                value: Value = self.value(type)
                if isinstance(value, Const):
                    return value.elements
        elif tokens.peek().startswith('c"'):
            data = unescape(tokens.next()[1:])
            if type != array(I8, len(data)):
                raise InputError(f"this string is not a {type}", line)
            return tuple(data)
        elif type.kind == "array" and tokens.accept("["):
            rows = self.separated(lambda: self._row(type.members[0]), "]")
            if len(rows) != type.count:
                raise InputError(f"these elements do not make a {type}", line)
            return tuple(element for row in rows for element in row)
        raise Unsupported("constant tables of anything but numbers")

    def _row(self, type: Type) -> tuple[Element, ...]:
        line = self.tokens.line
        if self.type() != type:
            raise InputError(f"expected an element of type {type}", line)
        return self._table(type)


def checked_alignment(word: str, line: int) -> int:
    align = int(word) if word.isascii() and word.isdigit() and len(word) < 20 else 0
    if align.bit_count() != 1 or align > 1 << 32:
        raise InputError("an alignment must be a power of two, up to 2^32", line)
    return align
