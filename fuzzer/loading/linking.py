"""From a file and its planned cases to the text that the compiler gets.

That is the file itself, with what no compiler could do without: a kernel for each plain function, and the
declarations and work-item functions that the file leaves out.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from fuzzer.errors import Unsupported
from fuzzer.ir.builder import Builder
from fuzzer.ir.case import Case
from fuzzer.ir.compound import CALL
from fuzzer.ir.lexer import unquote
from fuzzer.ir.model import Function, Global, Names
from fuzzer.ir.parser import Module
from fuzzer.ir.parts import Edit
from fuzzer.ir.printer import (
    callee_name,
    declarations,
    print_attributes,
    print_function,
    print_global,
    print_instruction,
    print_value,
)
from fuzzer.ir.source import SYMBOL, Source, appended, as_printed, beyond_the_model, listed, restatement_note
from fuzzer.ir.source_map import Definition
from fuzzer.ir.types import LOCAL
from fuzzer.ir.wrap import SHADERS
from fuzzer.launch import Launch

_FLAT_ALLOCA = re.compile(r"= alloca (?!.*addrspace\(5\))")


class Unmodelled(Unsupported):
    """A function that the oracle cannot run. The compiler may still crash on it."""

    def __init__(self, reason: str, case: Case) -> None:
        super().__init__(reason)
        self.case = case
        """Its kernel is empty, and its source says why."""


def compilable(found: Case | Unsupported) -> Case | Unsupported:
    return found.case if isinstance(found, Unmodelled) else found


def to_wrap(module: Module, function: Function) -> Function:
    """A plain function's kernel has a copy of its body if the model holds all of it, and else calls it."""
    if function.name not in module.callers:
        return function
    is_whole = not (
        function.helpers
        or function.globals
        or any(function.promises)
        or any(any(param.promises) for param in function.params)
        or beyond_the_model([module.source_map.definitions[function.name]])
    )
    return function if is_whole else module.callers[function.name]


class Linker:
    def __init__(self, module: Module) -> None:
        self._module, self._source_map = module, module.source_map
        self._names = Names(
            (*self._source_map.definitions, *self._source_map.variables, *self._source_map.declarations)
        )
        definitions = self._source_map.definitions.values()
        self._edits = [edit for each in definitions for edit in each.repairs]
        calls = [call for each in definitions for call in each.calls]
        undeclared = [
            call for call in calls if not self._is_declared_intrinsic(unquote(call.callee.text[1:]))
        ]
        self._edits += as_printed(self._source_map, undeclared)
        self._declared = {
            *self._source_map.declarations,
            *(callee_name(c.instruction)[1:] for c in undeclared),
        }
        self._symbols: dict[str, str] = {}
        for helper in module.supplied.values():
            self._add(helper, print_function(helper, " convergent", "internal"))

    def _is_declared_intrinsic(self, name: str) -> bool:
        return name.startswith("llvm.") and name in self._source_map.declarations

    def _add(self, function: Function, text: str) -> None:
        missing = {name: line for name, line in declarations(function).items() if name not in self._declared}
        self._declared |= missing.keys()
        self._edits.append(appended(self._source_map, text + "".join(missing.values())))

    def add_case(self, name: str, case: Case) -> list[str]:
        """Returns notes on what of the function the compiler will not see."""
        definition, kernel = self._source_map.definitions[name], case.kernel
        own = self._source_map.reached_definitions([name])
        added = [each for each in kernel.globals if each.name not in self._source_map.variables]
        if any(each.moves_memory for each in own) or (added and not definition.is_kernel):
            return [
                restatement_note(name, "its memory must move to a GPU's address spaces", self._source_map)
            ]
        if definition.is_kernel:
            if added:
                self._pass_lds(definition, added)
            self._symbols[name] = name if SYMBOL.fullmatch(name) else self._renamed(definition)
            return []
        is_called = bool(kernel.helpers) and name in self._module.callers
        if not is_called and (kernel.helpers or kernel.globals):
            return [restatement_note(name, "a kernel cannot call it", self._source_map)]
        self._symbols[name] = self._names.fresh(f"{name}_kernel" if SYMBOL.fullmatch(name) else "kernel")
        self._add_wrapper(replace(kernel, name=self._symbols[name]), definition)
        if definition.convention in SHADERS:
            self._edits += self._source_map.leaving_out([name])  # HSA has no such entry point
        if is_called or not (lost := beyond_the_model([definition])):
            return []
        return [f"a kernel cannot call @{name}, so it holds a copy, without {listed(lost)}"]

    def _pass_lds(self, definition: Definition, variables: Sequence[Global]) -> None:
        """A launch cannot pass a pointer to LDS, so each such parameter becomes a variable."""
        written = [each for _, each in definition.parameters]
        kept = [each.text for type, each in definition.parameters if type != LOCAL]
        self._edits.append(Edit(written[0].start, written[-1].end, ", ".join(kept)))
        pointers = (each.text.split()[-1] for type, each in definition.parameters if type == LOCAL)
        for pointer, variable in zip(pointers, variables, strict=True):
            own = replace(variable, name=self._names.fresh(variable.name))
            uses = _uses(pointer).finditer(self._source_map.text, written[-1].end, definition.span.end)
            self._edits += [
                Edit(*use.span(), print_value(own.ref)) for use in uses if pointer.startswith("%")
            ]
            self._edits.append(appended(self._source_map, print_global(own)))

    def _renamed(self, definition: Definition) -> str:
        name = self._names.fresh("kernel")
        uses = _uses(definition.symbol).finditer(self._source_map.text)
        self._edits += [Edit(*use.span(), f"@{name}") for use in uses]
        return name

    def _add_wrapper(self, kernel: Function, definition: Definition) -> None:
        text = print_function(kernel, f" {print_attributes(kernel.attributes)}".rstrip())
        for call in (each for each in kernel.instructions if each.op is CALL):
            # Not inlined, so that its code is what the compiler makes of the file alone.
            printed = print_instruction(call)
            written = printed.replace(callee_name(call), definition.symbol, 1)
            written = re.sub(
                r"\bcall ", f"call {definition.convention} ".replace("  ", " "), written, count=1
            )
            text = text.replace(printed, f"{written} noinline")
        self._add(replace(kernel, helpers=()), text)

    def add_unmodelled(self, name: str) -> None:
        own = self._source_map.reached_definitions([name])
        if not any(
            _FLAT_ALLOCA.search(self._source_map.text, *each.span[:2]) or each.moves_memory for each in own
        ):
            self._symbols[name] = name

    @property
    def text(self) -> str:
        return self._source_map.edited(self._edits)

    def source(self, text: str, name: str, kernel: Function, obstacle: str = "") -> Source | None:
        if name not in self._symbols:
            return None
        symbol = self._symbols[name]
        return Source(
            text, symbol, symbol if self._source_map.definitions[name].is_kernel else name, kernel, obstacle
        )


def _uses(name: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(name)}(?![-\w$.])")


def empty_case(name: str, attributes: Mapping[str, str | None]) -> Case:
    """What stands for a function that is only compiled."""
    kernel = replace(Builder().finish(name), attributes=attributes)
    return Case(kernel, Launch(1, 1, ()))
