"""The parser's part for attributes and metadata: what the model takes from each, and where each stands."""

import re
from collections.abc import Container, Iterable

from fuzzer.ir.lexer import Tokens
from fuzzer.ir.parse_values import Attribute, ValueParser
from fuzzer.ir.parts import Edit, Part, Standing, standing_of
from fuzzer.ir.promises import NO_PROMISES, Promises
from fuzzer.ir.types import Type

_CONVENTION = re.compile(r"[a-z0-9_]*cc|cc [0-9]+|(?:amdgpu|ptx|spir)_\w+")
_DISCARDABLE = ("private", "internal", "available_externally", "linkonce", "linkonce_odr")
"""The middle end would delete such a kernel, since nothing calls it."""
_LINKING = (
    *(*_DISCARDABLE, "weak", "weak_odr", "external"),
    *(
        "dso_local",
        "dso_preemptable",
        "default",
        "hidden",
        "protected",
        "dllimport",
        "dllexport",
        "addrspace",
    ),
)
_GPU_CONVENTIONS = {"spir_kernel": "amdgpu_kernel", "spir_func": ""}


class PartParser(ValueParser):
    def __init__(self, tokens: Tokens) -> None:
        super().__init__(tokens)
        self.metadata: dict[str, list[str]] = {}
        """The tokens of each `!N = ...`."""
        self.groups: dict[str, list[Attribute]] = {}
        self.notes: list[str] = []
        """What had to be assumed in reading the current function."""

    def add_part(self, name: str, removal: Edit, standing: Standing | None = None, word: str = "") -> None:
        self.definition.parts.append(Part(name, standing or standing_of(name), removal, word))

    def add_attribute(self, attribute: Attribute, standing: Standing | None = None) -> None:
        self.add_part(attribute.name, attribute.removal, standing, attribute.word)

    def prefix(self) -> tuple[str, list[Attribute]]:
        """What stands before the result type of a function or a call: its convention, and the attributes."""
        convention, attributes = "", []
        for each in self.attributes():
            if each.word in _GPU_CONVENTIONS:
                convention = _GPU_CONVENTIONS[each.word]
                self.definition.repairs.append(each.removal._replace(text=convention))
            elif _CONVENTION.fullmatch(each.word):
                convention = "" if each.word == "ccc" else each.word
            elif each.word in _DISCARDABLE and self.definition.is_kernel:
                self.definition.repairs.append(each.removal)
            elif each.name not in _LINKING:
                attributes.append(each)
        return convention, attributes

    def promised(
        self, type: Type, attributes: Iterable[Attribute], modelled: Container[str] = ()
    ) -> Promises:
        """By the attributes of a parameter or a result. The model holds the `modelled` ones elsewhere."""
        promises = NO_PROMISES
        for each in attributes:
            more = promises.with_one(each.name, each.argument, type, each.line)
            self.add_attribute(each, Standing.MODELLED if more or each.name in modelled else None)
            promises = more or promises
        return promises

    def group(self) -> list[Attribute]:
        """The attributes that a `#N` stands for."""
        first, name = self.tokens.position, self.tokens.next()
        if name not in self.groups:
            self.notes.append(f"attribute group {name} is not defined, and was taken to be empty")
            self.definition.repairs.append(self.tokens.span(first))
        return self.groups.get(name, [])

    def attachment(self, first: int) -> tuple[str, list[str] | None, Edit]:
        """Its kind, the tokens of its node, and its removal from the position `first` on. A node whose
        definition was not pasted is None, and its attachment is taken out."""
        tokens = self.tokens
        kind = tokens.next()
        if not tokens.peek().startswith("!"):
            raise tokens.error("a metadata node")
        name = tokens.next()
        inline = not name[1:].isdigit() and tokens.peek() in ("{", "(")
        node = tokens.group() if inline else self.metadata.get(name)
        if node is None:
            self.definition.repairs.append(tokens.span(first))
            if standing_of(kind) is not Standing.INERT:
                self.notes.append(f"the node of a {kind} is not defined, so that was left out")
        return kind, node, tokens.span(first)
