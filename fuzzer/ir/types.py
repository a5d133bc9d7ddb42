"""IR types. Two types are equal when they are spelled the same."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal

from fuzzer.floats import BF16, F16, F32, F64, Format

Kind = Literal["void", "int", "float", "ptr", "vector", "array", "struct"]


@dataclass(frozen=True)
class Type:
    text: str
    kind: Kind = field(compare=False)
    width: int = field(default=0, compare=False)
    """Bits of a scalar or of a whole vector."""
    members: tuple["Type", ...] = field(default=(), compare=False)
    """The fields of a struct, or the one element type of a vector or array."""
    count: int = field(default=0, compare=False)
    """Elements of a vector or array."""

    def __repr__(self) -> str:
        return self.text

    @property
    def scalar(self) -> "Type":
        """A vector's element; any other type itself."""
        return self.members[0] if self.kind == "vector" else self

    @property
    def leaf(self) -> "Type":
        """What an array, or an array of arrays, holds; any other type itself."""
        return self.members[0].leaf if self.kind == "array" else self

    @property
    def is_float(self) -> bool:
        """True of vectors of floats too, as `is_int` is of vectors of integers."""
        return self.scalar.kind == "float"

    @property
    def is_int(self) -> bool:
        return self.scalar.kind == "int"

    @property
    def format(self) -> Format:
        return _FORMATS[self.scalar.text]

    @property
    def ones(self) -> int:
        return (1 << self.width) - 1

    @cached_property
    def scalars(self) -> tuple["Type", ...]:
        """The scalars that a value of this type is made of, in order."""
        if self.kind in ("vector", "array"):
            return self.members[0].scalars * self.count
        if self.kind == "struct":
            return tuple(scalar for member in self.members for scalar in member.scalars)
        return () if self.kind == "void" else (self,)

    @property
    def size(self) -> int:
        """Bytes that a store writes."""
        return self.stride if self.kind in ("array", "struct") else -(-self.width // 8)

    @cached_property
    def align(self) -> int:
        if self.kind in ("array", "struct"):
            return max((member.align for member in self.members), default=1)
        return 1 << (self.size - 1).bit_length()

    @cached_property
    def stride(self) -> int:
        """Bytes from one element of an array of this type to the next."""
        if self.kind == "array":
            return self.count * self.members[0].stride
        return _round_up(self.offset(len(self.members)) if self.kind == "struct" else self.size, self.align)

    def offset(self, index: int) -> int:
        """Where a struct's field starts; for one past the last, where the fields end."""
        end = 0
        for member in self.members[:index]:
            end = _round_up(end, member.align) + member.stride
        return _round_up(end, self.members[index].align) if index < len(self.members) else end

    def shaped(self, scalar: "Type") -> "Type":
        """`scalar`, as a vector of the same length if this is a vector."""
        return vector(scalar, self.count) if self.kind == "vector" else scalar

    @property
    def mangled(self) -> str:
        """As spelled in the name of an overloaded intrinsic."""
        scalar = self.format.name if self.is_float else self.scalar.text
        return f"v{self.count}{scalar}" if self.kind == "vector" else scalar


def _round_up(size: int, align: int) -> int:
    return -(-size // align) * align


@cache
def integer(width: int) -> Type:
    return Type(f"i{width}", "int", width)


@cache
def pointer(space: int) -> Type:
    return Type(f"ptr addrspace({space})" if space else "ptr", "ptr", 32 if space == 3 else 64)


@cache
def vector(element: Type, count: int) -> Type:
    return Type(f"<{count} x {element}>", "vector", element.width * count, (element,), count)


def array(element: Type, count: int) -> Type:
    return Type(f"[{count} x {element}]", "array", 0, (element,), count)


def struct(*members: Type) -> Type:
    return Type(f"{{ {', '.join(member.text for member in members)} }}", "struct", 0, members)


_FORMATS = {"half": F16, "bfloat": BF16, "float": F32, "double": F64}
FLOATS = {name: Type(name, "float", fmt.width) for name, fmt in _FORMATS.items()}
HALF, BFLOAT, FLOAT, DOUBLE = FLOATS.values()
I1, I8, I16, I32, I64 = INTEGERS = tuple(integer(width) for width in (1, 8, 16, 32, 64))
VOID = Type("void", "void")
GLOBAL, LOCAL = pointer(1), pointer(3)
