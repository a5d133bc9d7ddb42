"""Functions as immutable values. An operand names its definition, so rewriting is substitution."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from fuzzer.ir.op import Op
from fuzzer.ir.ops import ATOMICS, COOPERATIVE, CROSS_LANE, OPS
from fuzzer.ir.promises import NO_PROMISES, Promises
from fuzzer.ir.types import I32, VOID, Type, pointer
from fuzzer.launch import Member

KERNEL = "amdgpu_kernel"
Element = int | Literal["poison", "undef"]


class Ref(NamedTuple):
    """A parameter, the result of an instruction or, if the name starts with `@`, a global's address."""

    name: str
    type: Type


class Const(NamedTuple):
    type: Type
    elements: tuple[Element, ...]
    """The raw bits of each of the type's scalars."""


Value = Ref | Const


def splat(type: Type, element: Element) -> Const:
    """A constant whose scalars all have these bits. Negative integers wrap."""
    return Const(type, tuple(element & s.ones if isinstance(element, int) else element for s in type.scalars))


def known_bits(value: Value) -> int | None:
    """The bits of a constant's first scalar. None for poison, undef and what is no constant."""
    return value.elements[0] if isinstance(value, Const) and isinstance(value.elements[0], int) else None


def name_of(value: Value) -> str:
    """Empty for a constant."""
    return value.name if isinstance(value, Ref) else ""


@dataclass(frozen=True)
class Instruction:
    name: str
    """Empty when there is no result."""
    op: Op
    type: Type
    operands: tuple[Value, ...] = ()
    flags: tuple[str, ...] = ()
    predicate: str = ""
    """Of a comparison; for `atomicrmw`, its operation; for `unreachable`, what reaching it means."""
    labels: tuple[str, ...] = ()
    """A terminator's successors, a switch's default first; a phi's predecessors, one per operand."""
    index: int = 0
    """The field that `extractvalue` takes, or `insertvalue` sets."""
    pointee: Type = VOID
    """What `getelementptr` steps over, or `alloca` makes room for."""
    align: int = 0
    """Of a memory access; 0 means the type's own."""
    accuracy: float = 0.0
    """The error, in ULPs, that `!fpmath` allows."""
    ordering: str = ""
    """Of an atomic access or a fence. That of `cmpxchg` is two words: for success, and for failure."""
    scope: str = ""
    """Its `syncscope`; empty for the whole system."""
    line: int = field(default=0, compare=False)
    inner: tuple[int, ...] = ()
    """The indices after `index`, into nested aggregates."""
    callee: str = ""
    """The helper that is called, or the full name of an opaque intrinsic."""
    promises: Promises = NO_PROMISES
    """Of its result."""

    @property
    def ref(self) -> Ref:
        return Ref(self.name, self.type)

    @property
    def address(self) -> Value:
        """Of a memory access."""
        return self.operands[0 if self.op in ATOMICS else -1]

    @property
    def stored(self) -> Value:
        """What a store writes, or an atomic combines with memory."""
        return self.operands[-1 if self.op in ATOMICS else 0]

    @property
    def stored_uses(self) -> list[str]:
        return [self.stored.name] if isinstance(self.stored, Ref) else []

    @property
    def fetches(self) -> bool:
        """Whether its result comes from memory or from another lane, and not just from its operands."""
        return self.op.name == "load" or self.op in ATOMICS or self.op in CROSS_LANE

    @property
    def accessed(self) -> Type:
        """What a memory access reads or writes."""
        return self.type if self.op.name == "load" else self.stored.type

    def address_terms(self) -> tuple[int, list[tuple[int, int]]] | None:
        """Of a `getelementptr`: the bytes that its struct fields add, and for each other index its position
        among the operands and its stride. None if an index does not fit the type that it enters."""
        type, fields, terms = self.pointee, 0, []
        for position, index in enumerate(self.operands[1:], 1):
            if position == 1:
                terms.append((position, type.stride))
            elif type.kind in ("array", "vector"):
                type = type.members[0]
                terms.append((position, type.stride))
            elif index.type == I32 and (field := known_bits(index)) is not None and field < len(type.members):
                type, fields = type.members[field], fields + type.offset(field)
            else:
                return None
        return fields, terms

    @property
    def reach(self) -> str:
        """The scope, whichever address spaces it orders."""
        return self.scope.removesuffix("one-as").removesuffix("-")

    @property
    def uses(self) -> list[str]:
        return [operand.name for operand in self.operands if isinstance(operand, Ref)]


def instruction(name: str, op: str, type: Type, *operands: Value, **details: object) -> Instruction:
    return Instruction(name, OPS[op], type, operands, **details)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Block:
    label: str
    instructions: tuple[Instruction, ...]

    @property
    def successors(self) -> tuple[str, ...]:
        return self.instructions[-1].labels


@dataclass(frozen=True)
class Param:
    name: str
    type: Type
    attributes: tuple[str, ...] = ()
    promises: Promises = NO_PROMISES
    member: Member | None = field(default=None, compare=False)
    """Where it lies in a struct that the file's kernel takes as one parameter."""
    # The front end's own records say these, where there are some.
    written: str = field(default="", compare=False)
    """Its name in the file, if `name` is the author's."""
    element: Type | None = field(default=None, compare=False)
    """What the buffer holds."""
    multiple_of: int = field(default=0, compare=False)
    """What the kernel was compiled to take for a divisor of it."""

    @property
    def ref(self) -> Ref:
        return Ref(self.name, self.type)


@dataclass(frozen=True)
class Global:
    """A variable in LDS, of which each workgroup has its own, or one with an initial value, of which each
    run has. LDS of no size is the dynamic LDS, which the launch sizes."""

    name: str
    type: Type
    align: int = 0
    space: int = 3
    elements: tuple[Element, ...] = ()
    """The scalars of its initial value."""
    writable: bool = False

    @property
    def ref(self) -> Ref:
        return Ref(f"@{self.name}", pointer(self.space))


@dataclass(frozen=True)
class Function:
    name: str
    params: tuple[Param, ...]
    blocks: tuple[Block, ...]
    attributes: Mapping[str, str | None] = field(default_factory=dict)
    """String attributes with their values, and keywords such as `optnone` with None."""
    convention: str = KERNEL
    returns: Type = VOID
    globals: tuple[Global, ...] = ()
    helpers: tuple["Function", ...] = ()
    """What it calls, however indirectly, each after what it calls itself. Theirs are the same globals."""
    block: tuple[int, int, int] | None = None
    """The workgroup that `!reqd_work_group_size` asks for."""
    promises: Promises = NO_PROMISES
    """Of its result."""

    @property
    def instructions(self) -> Iterator[Instruction]:
        return (each for block in self.blocks for each in block.instructions)

    @cached_property
    def used_helpers(self) -> tuple["Function", ...]:
        called = {each.callee for each in self.instructions} if self.helpers else set()
        for helper in reversed(self.helpers):
            if helper.name in called:
                called |= {each.callee for each in helper.instructions}
        return tuple(helper for helper in self.helpers if helper.name in called)

    @property
    def everything(self) -> Iterator[Instruction]:
        """Its instructions and its helpers'."""
        return (each for f in (self, *self.used_helpers) for block in f.blocks for each in block.instructions)

    def mapped(self, change: Callable[["Function"], "Function"]) -> "Function":
        """The same change to it and to each helper."""
        changed = change(self)
        return replace(changed, helpers=tuple(map(change, self.used_helpers))) if self.helpers else changed

    @cached_property
    def definitions(self) -> Mapping[str, Instruction]:
        return {each.name: each for each in self.instructions if each.name}

    @cached_property
    def names(self) -> frozenset[str]:
        """Every local name. Values and blocks share one namespace."""
        return frozenset((*self.definitions, *(p.name for p in self.params), *(b.label for b in self.blocks)))

    @cached_property
    def used(self) -> frozenset[str]:
        """The names that some instruction of its own reads."""
        return frozenset(name for each in self.instructions for name in each.uses)

    def defining(self, names: Iterable[str]) -> list[Instruction]:
        """The instructions that give these values. Parameters and globals have none."""
        return [self.definitions[name] for name in names if name in self.definitions]

    @cached_property
    def used_globals(self) -> tuple[Global, ...]:
        used = {name for each in self.everything for name in each.uses} if self.globals else set()
        return tuple(each for each in self.globals if each.ref.name in used)

    @cached_property
    def cooperates(self) -> bool:
        """Whether a lane's results may depend on which other lanes run beside it."""
        return any(each.space == 3 for each in self.used_globals) or any(
            each.op in COOPERATIVE or each.ordering for each in self.everything
        )

    def calls(self, intrinsic: str) -> bool:
        return any(each.op.name == intrinsic for each in self.everything)

    def slice(
        self, roots: Iterable[str], through: Callable[[Instruction], bool] = lambda _: True
    ) -> set[str]:
        """The names that `roots` are computed from, looking only `through` some instructions."""
        found, pending = set(), list(roots)
        while pending:
            name = pending.pop()
            if name not in found:
                found.add(name)
                if name in self.definitions and through(self.definitions[name]):
                    pending += self.definitions[name].uses
        return found

    def rewritten(self, rewrite: Callable[[Instruction], Iterable[Instruction]]) -> "Function":
        """Each instruction replaced by none, one or several."""
        blocks = (
            Block(block.label, tuple(new for old in block.instructions for new in rewrite(old)))
            for block in self.blocks
        )
        return replace(self, blocks=tuple(blocks))

    def with_prologue(self, prologue: Iterable[Instruction]) -> "Function":
        entry, *rest = self.blocks
        return replace(self, blocks=(Block(entry.label, (*prologue, *entry.instructions)), *rest))

    def without_unused(self, removable: Callable[[Instruction], bool]) -> "Function":
        """Without the `removable` instructions that no other kind needs, however indirectly."""
        live = self.slice(name for each in self.instructions if not removable(each) for name in each.uses)
        return self.rewritten(lambda each: [each] if each.name in live or not removable(each) else [])

    def substituted(self, values: Mapping[str, Value]) -> "Function":
        """Every use of these names replaced. Their definitions stay."""

        def rewrite(each: Instruction) -> list[Instruction]:
            if not any(name in values for name in each.uses):
                return [each]
            operands = (values.get(o.name, o) if isinstance(o, Ref) else o for o in each.operands)
            return [replace(each, operands=tuple(operands))]

        return self.rewritten(rewrite)

    def renamed(self, names: Mapping[str, str]) -> "Function":
        def new(name: str) -> str:
            return names.get(name, name)

        def rewrite(each: Instruction) -> Instruction:
            operands = tuple(Ref(new(o.name), o.type) if isinstance(o, Ref) else o for o in each.operands)
            return replace(each, name=new(each.name), operands=operands, labels=tuple(map(new, each.labels)))

        return replace(
            self,
            params=tuple(replace(param, name=new(param.name)) for param in self.params),
            blocks=tuple(Block(new(b.label), tuple(map(rewrite, b.instructions))) for b in self.blocks),
        )


def final(value: Value, values: Mapping[str, Value]) -> Value:
    """What a value comes to, where its replacement in `values` may itself be replaced."""
    for _ in values:
        if not isinstance(value, Ref) or value.name not in values:
            break
        value = values[value.name]
    return value


def resolved(function: Function, values: Mapping[str, Value]) -> Function:
    """`Function.substituted`, where a replacement may itself be replaced."""
    return function.substituted({name: final(value, values) for name, value in values.items()})


class Names:
    """Hands out local names that are not yet taken."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._next: dict[str, int] = {}

    def fresh(self, stem: str) -> str:
        name = stem
        while name in self._taken:
            self._next[stem] = self._next.get(stem, 0) + 1
            name = f"{stem}{'.' if stem[-1].isdigit() else ''}{self._next[stem]}"
        self._taken.add(name)
        return name
