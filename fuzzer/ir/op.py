"""What a row of the table of operations holds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, Literal, NamedTuple

from numpy.typing import NDArray

from fuzzer.floats import NEAREST, Format, Rounding
from fuzzer.ir.types import FLOATS, I1, I32, INTEGERS, VOID, Type, struct, vector

FAST_MATH = ("nnan", "ninf", "nsz", "contract", "arcp", "afn", "reassoc")

Form = Literal["plain", "compare", "cast", "call", "own"]
"""How an operation is spelled: `fadd T a, b`; the same with a predicate; `fpext T a to U`; as an
intrinsic; or in a syntax of its own."""


class Role(Enum):
    """Which of LangRef's general rules apply, beyond the row's own arithmetic."""

    MATH = auto()
    """A floating-point math operation: it may flush denormals, and chooses its NaN result."""
    SIGN = auto()
    """Changes only the sign bit of its first operand."""
    WIRES = auto()
    """Each bit of the result comes from at most one bit of each operand."""
    EXACT = auto()
    """Any other function of the operands' bits."""
    STRUCTURE = auto()
    """Moves whole values, touches memory or steers control. The interpreter has a method for it."""
    COMPOUND = auto()
    """Stands for several other operations, which the oracle runs in its place."""


class Site(NamedTuple):
    """One scalar application of an operation: what its arithmetic may depend on besides operands."""

    operands: tuple[Type, ...]
    result: Type
    predicate: str = ""
    rounding: Rounding = NEAREST
    ieee: bool = True
    """The function's `amdgpu-ieee` mode."""

    @property
    def f(self) -> Format:
        """The first operand's format."""
        return self.operands[0].format

    @property
    def w(self) -> int:
        """The first operand's width."""
        return self.operands[0].width


Rule = Callable[..., NDArray[Any]]
"""`rule(site, *operands)`, on arrays of raw bits."""


@dataclass(frozen=True, eq=False)
class Op:
    """One operation: its spelling, its types and its arithmetic."""

    name: str
    form: Form
    role: Role
    signature: str = ""
    """`result: operands`. F and G are float types, I and J integer types and B is i1, all scalars or
    all vectors of one length. T is either sort. `#` marks a scalar immediate, and `a+b` is a struct."""
    compute: tuple[Rule, ...] = ()
    """The reference result, one rule per field. The oracle replaces the bits of a NaN."""
    also: tuple[Rule, ...] = ()
    """Other results that are just as legal."""
    poison: Mapping[str, Rule] = field(default_factory=dict)
    """Where the result is poison: under the key's flag, or always for the key ""."""
    undefined: Rule | None = None
    """Where executing it is undefined behaviour."""
    unspecified: Rule | None = None
    """Where the last field of the result may be anything, though not poison."""
    unbounded: Rule | None = None
    """Where the result is an estimate with no known bound, and so is not judged."""
    senses_snan: bool = False
    """Whether a non-NaN result can depend on an operand being a signalling or a quiet NaN."""
    accepts: Callable[[Type, Type], bool] | None = None
    """A further condition on the first operand's type and the result's."""
    other_flags: tuple[str, ...] = ()
    once_only_i32: bool = False
    """Before LLVM 19 it took only i32, and its name had no suffix. Every release reads that name."""
    shape: str = ""
    """For a call that no signature describes, a regular expression for `result(operand, operand)`."""
    overloads: tuple[int, ...] = ()
    """With `shape`, the operands whose types are part of the name. -1 is the result."""
    immediates: tuple[int, ...] = ()
    """With `shape`, the operands that must be constants."""
    arity: int = 0
    gives: Callable[..., Type] | None = None
    """With `arity`, for an instruction that is just a list of typed operands: its type, from theirs."""
    weight: float = 0.0
    """How often the generator picks it."""

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Callable[[str], "Op"], tuple[str]]:
        from fuzzer.ir.ops import find_op

        return find_op, (self.name,)

    @property
    def short_name(self) -> str:
        return self.name.removeprefix("llvm.").removeprefix("amdgcn.")

    @cached_property
    def flags(self) -> tuple[str, ...]:
        return (*(flag for flag in self.poison if flag), *self.other_flags)

    @cached_property
    def result_pattern(self) -> tuple[str, ...]:
        return tuple(self.signature.partition(":")[0].split("+"))

    @cached_property
    def operand_pattern(self) -> tuple[str, ...]:
        return tuple(self.signature.partition(":")[2].split())

    def bind(self, result: Type, operands: tuple[Type, ...]) -> dict[str, Type] | None:
        """The signature's variables, in the order that an intrinsic's name lists them, or None if the
        types do not fit."""
        fields = result.results
        if (len(fields), len(operands)) != (len(self.result_pattern), len(self.operand_pattern)):
            return None
        bound: dict[str, Type] = {}
        shape = operands[0] if operands else result
        for word, actual in zip(self.result_pattern + self.operand_pattern, fields + operands, strict=True):
            if actual.scalar.kind in _VARIABLES.get(word, ()):
                bound.setdefault(word, shape.shaped(actual.scalar))
            if actual != _resolve(word, bound, shape):
                return None
        return bound if self.accepts is None or self.accepts(shape, result) else None

    def instantiate(self, bound: Mapping[str, Type]) -> tuple[Type, tuple[Type, ...]]:
        """The result's and the operands' types, given the signature's variables."""
        shape = next(iter(bound.values()), I1)
        fields = [_resolve(word, bound, shape) for word in self.result_pattern]
        operands = tuple(_resolve(word, bound, shape) for word in self.operand_pattern)
        return struct(*fields) if len(fields) > 1 else fields[0], operands

    def infer(self, operands: Sequence[Type | None]) -> tuple[Type, tuple[Type, ...]]:
        """`instantiate`, given the types of some operands. An integer that those leave open is an i32.
        The operands must decide the result, which those of a conversion do not."""
        if self.gives:
            types = tuple(each or I32 for each in operands)
            return self.gives(*types), types
        words = zip(self.operand_pattern, operands, strict=True)
        bound = {word: type for word, type in words if type and word in _VARIABLES}
        if "I" in self.operand_pattern:
            bound.setdefault("I", I32)
        if not self.signature or any(
            word in _VARIABLES and word not in bound for word in self.result_pattern
        ):
            raise ValueError(f"the operands of {self.name} do not decide its type")
        return self.instantiate(bound)


_VARIABLES = {"F": ("float",), "G": ("float",), "I": ("int",), "J": ("int",), "T": ("int", "float")}
_CONCRETE = {"void": VOID, **FLOATS, **{each.mangled: each for each in (*FLOATS.values(), *INTEGERS)}}
_CONCRETE |= {
    vector(scalar, count).mangled: vector(scalar, count)
    for scalar in (*FLOATS.values(), *INTEGERS)
    for count in (2, 4, 6, 8, 16, 32)
}


def _resolve(word: str, bound: Mapping[str, Type], shape: Type) -> Type:
    if word == "B":
        return shape.shaped(I1)
    return bound.get(word) or _CONCRETE.get(word.lstrip("#"), struct())
