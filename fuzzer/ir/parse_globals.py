"""The parser's part for global variables, and for the constant expressions that are built on them."""

from collections.abc import Callable
from dataclasses import replace

from fuzzer import limits
from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.lexer import Tokens
from fuzzer.ir.model import Function, Global, Instruction, Names, Ref, instruction
from fuzzer.ir.parse_parts import PartParser
from fuzzer.ir.parse_values import checked_name
from fuzzer.ir.parts import Edit
from fuzzer.ir.printer import print_global
from fuzzer.ir.types import I8, I32, VOID, Type, pointer, struct

EXPRESSIONS = (
    *("getelementptr", "addrspacecast", "inttoptr", "ptrtoint", "trunc", "zext", "sext"),
    *("add", "sub", "mul", "shl", "xor", "icmp", "select", "extractelement", "insertelement"),
)
_CODE_OBJECT = Global("__oclc_ABI_version", I32, 4, 4, (600,))
"""Which layout the implicit arguments have. clang leaves it to the device libraries to say."""


class GlobalParser(PartParser):
    def __init__(self, tokens: Tokens) -> None:
        super().__init__(tokens)
        self.variables: dict[str, int] = {}
        """Where the definition of each `@name = ...` starts. It is read only if a function uses it."""
        self._read: dict[str, Global] = {}
        self._flat: set[str] = set()
        """Those in address space 0, as other machines have them. They move to global memory."""
        self._supplied: dict[str, Edit] = {}
        """The definitions of those that the file leaves to a library."""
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
            if self._read[name].elements and {"external", "extern_weak"} & set(
                self.tokens.since(self.variables[name])
            ):
                self.tokens.rest_of_line()
                given = print_global(self._read[name]).partition(" = ")[2].rstrip()
                self._supplied[name] = self.tokens.span(self.variables[name], given)
            self.tokens.position = resume
        ref = self._read[name].ref
        if name in self._supplied:
            self.definition.repairs.append(self._supplied[name])
        if name in self._flat:
            self.definition.moves_memory = True
            return self.hoisted(type, lambda: instruction("", "addrspacecast", pointer(0), ref))
        return ref._replace(type=type)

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
        """With its constant expressions at the top."""
        if self._expressions:
            top = (replace(each, name=ref.name) for each, ref in self._expressions.items())
            function = function.with_prologue(top)
            names = Names(function.names)
            function = function.renamed({r.name: names.fresh("constant") for r in self._expressions.values()})
        return function

    @property
    def globals(self) -> tuple[Global, ...]:
        """Those that some function has used so far."""
        return tuple(self._read[name] for name in self.variables if name in self._read)

    def _definition(self, name: str) -> Global:
        tokens, line, words = self.tokens, self.tokens.line, list[str]()
        while not {"global", "constant"} & set(words):
            if tokens.at_line_start or tokens.peek() in ("alias", "ifunc"):
                raise Unsupported(f"@{name[:40]}, which is not a plain variable")
            words.append(self.attribute())
        type, external = self.type(), "external" in words
        spaces = {word for word in words if word.startswith("addrspace(")}
        if type == VOID:
            raise InputError("a variable cannot be void", line)
        if "addrspace(3)" in words:
            if not external and tokens.next() not in ("poison", "undef"):
                raise Unsupported("LDS with an initial value")
            found = Global(name, type)
        elif external and name == _CODE_OBJECT.name:
            return _CODE_OBJECT
        elif "extern_weak" in words and type == struct(I8) and spaces == {"addrspace(1)"}:
            # HIP's `threadIdx` and the like, which are empty but for their methods.
            found = Global(name, type, 0, 1, ("undef",))
        elif external or "extern_weak" in words:
            raise Unsupported(f"@{name[:40]}, which has no initial value in this file")
        elif spaces <= {"addrspace(1)", "addrspace(4)"}:
            if not 0 < type.size <= limits.TABLE_BYTES or type.scalar_count > limits.TABLE_BYTES:
                raise Unsupported(f"a variable that is empty or over {limits.TABLE_BYTES >> 10} KiB")
            if not all(each.is_plain and each.kind != "ptr" for each in set(type.scalars)):
                raise Unsupported("variables of anything but numbers")
            self._flat |= set() if spaces else {name}
            space = 4 if "addrspace(4)" in words else 1
            writable = space == 1 and "global" in words
            found = Global(name, type, 0, space, self.constant(type).elements, writable)
        else:
            raise Unsupported(f"@{name[:40]}, which is not in global, constant or LDS memory")
        rest = tokens.rest_of_line()
        align = "".join(rest[rest.index("align") + 1 :][:1]) if "align" in rest else ""
        return replace(found, align=checked_alignment(align, line)) if "align" in rest else found


def checked_alignment(word: str, line: int) -> int:
    align = int(word) if word.isascii() and word.isdigit() and len(word) < 20 else 0
    if align.bit_count() != 1 or align > 1 << 32:
        raise InputError("an alignment must be a power of two, up to 2^32", line)
    return align
