"""IR types. There is one object for each spelling, so that types compare and hash by identity."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple
from weakref import WeakValueDictionary

from fuzzer.floats import BF16, F16, F32, F64, Format

Kind = Literal["void", "int", "float", "ptr", "vector", "array", "struct"]


class Leaf(NamedTuple):
    """A scalar or vector within an aggregate."""

    path: tuple[int, ...]
    offset: int
    type: "Type"

    @property
    def indexing(self) -> dict[str, Any]:
        """The details of an `extractvalue` or `insertvalue` of it."""
        return {"index": self.path[0], "inner": self.path[1:]}


@dataclass(frozen=True, eq=False)
class Type:
    """An IR type. Only this module's functions make one."""

    text: str
    kind: Kind
    width: int = 0
    """Bits of a scalar or of a whole vector."""
    members: tuple["Type", ...] = ()
    """The fields of a struct, or the one element type of a vector or array."""
    count: int = 0
    """Elements of a vector or array."""

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[Callable[..., "Type"], tuple[object, ...]]:
        return _spelled, (self.text, self.kind, self.width, self.members, self.count)

    @cached_property
    def scalar(self) -> "Type":
        """A vector's element; any other type itself."""
        return self.members[0] if self.kind == "vector" else self

    @property
    def leaf(self) -> "Type":
        """What an array, or an array of arrays, holds; any other type itself."""
        return self.members[0].leaf if self.kind == "array" else self

    @cached_property
    def is_aggregate(self) -> bool:
        return self.kind in ("array", "struct")

    @cached_property
    def is_plain(self) -> bool:
        """Whether in memory it is pointers, or numbers of 1, 2, 4 or 8 bytes each."""
        if self.is_aggregate or self.kind == "void":
            return False
        fits = self.scalar.size in (1, 2, 4, 8) and not (self.kind == "vector" and self.scalar.width % 8)
        return fits or self.kind == "ptr"

    @property
    def results(self) -> tuple["Type", ...]:
        """What an operation of this type gives: each field of a struct, or else the one value."""
        return self.members if self.kind == "struct" else (self,)

    @property
    def is_packed(self) -> bool:
        return self.text.startswith("<{")

    def field(self, index: int) -> "Type | None":
        """Of an aggregate, if it has one of that number."""
        if self.kind == "array":
            return self.members[0] if index < self.count else None
        return self.members[index] if self.kind == "struct" and index < len(self.members) else None

    def span(self, path: tuple[int, ...]) -> tuple[slice, "Type"]:
        """Which of an aggregate's scalars make up a field, and that field's type."""
        type, start = self, 0
        for index in path:
            if type.kind == "struct":
                start += sum(each.scalar_count for each in type.members[:index])
                type = type.members[index]
            else:
                start, type = start + index * type.members[0].scalar_count, type.members[0]
        return slice(start, start + type.scalar_count), type

    def leaves(self, path: tuple[int, ...] = (), offset: int = 0) -> Iterator[Leaf]:
        if not self.is_aggregate:
            yield Leaf(path, offset, self)
        elif self.kind == "array":
            for index in range(self.count if self.size else 0):
                yield from self.members[0].leaves((*path, index), offset + index * self.members[0].stride)
        else:
            for index, member in enumerate(self.members):
                yield from member.leaves((*path, index), offset + self.offset(index))

    @cached_property
    def scalar_count(self) -> int:
        """Without listing them: a type may be far too large for that."""
        if self.kind == "struct":
            return sum(member.scalar_count for member in self.members)
        return self.count * self.members[0].scalar_count if self.members else 1

    @cached_property
    def is_float(self) -> bool:
        """True of vectors of floats too, as `is_int` is of vectors of integers."""
        return self.scalar.kind == "float"

    @cached_property
    def is_int(self) -> bool:
        return self.scalar.kind == "int"

    @cached_property
    def format(self) -> Format:
        return _FORMATS[self.scalar.text]

    @cached_property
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

    @cached_property
    def size(self) -> int:
        """Bytes that a store writes."""
        return self.stride if self.kind in ("array", "struct") else -(-self.width // 8)

    @cached_property
    def align(self) -> int:
        if self.kind in ("array", "struct"):
            return 1 if self.is_packed else max((member.align for member in self.members), default=1)
        # AMDGPU's data layout names no integer wider than i64, and so gives them its alignment.
        return 8 if self.kind == "int" and self.width > 64 else 1 << (self.size - 1).bit_length()

    @cached_property
    def stride(self) -> int:
        """Bytes from one element of an array of this type to the next."""
        if self.kind == "array":
            return self.count * self.members[0].stride
        return _round_up(self.offset(len(self.members)) if self.kind == "struct" else self.size, self.align)

    def offset(self, index: int) -> int:
        """Where a struct's field starts; for one past the last, where the fields end."""
        if self.is_packed:
            return sum(member.stride for member in self.members[:index])
        end = 0
        for member in self.members[:index]:
            end = _round_up(end, member.align) + member.stride
        return _round_up(end, self.members[index].align) if index < len(self.members) else end

    def shaped(self, scalar: "Type") -> "Type":
        """`scalar`, as a vector of the same length if this is a vector."""
        return vector(scalar, self.count) if self.kind == "vector" else scalar

    @cached_property
    def mangled(self) -> str:
        """As spelled in the name of an overloaded intrinsic."""
        scalar = self.format.name if self.is_float else self.scalar.text
        if self.scalar.kind == "ptr":
            scalar = f"p{scalar[len('ptr addrspace(') : -1] or 0}"
        return f"v{self.count}{scalar}" if self.kind == "vector" else scalar


_SPELLED = WeakValueDictionary[str, Type]()


def _spelled(text: str, kind: Kind, width: int = 0, members: tuple[Type, ...] = (), count: int = 0) -> Type:
    return _SPELLED.setdefault(text, Type(text, kind, width, members, count))


def _round_up(size: int, align: int) -> int:
    return -(-size // align) * align


@cache
def integer(width: int) -> Type:
    return _spelled(f"i{width}", "int", width)


@cache
def pointer(space: int) -> Type:
    return _spelled(
        f"ptr addrspace({space})" if space else "ptr", "ptr", {3: 32, 5: 32, 7: 160, 8: 128}.get(space, 64)
    )


@cache
def vector(element: Type, count: int) -> Type:
    return _spelled(f"<{count} x {element}>", "vector", element.width * count, (element,), count)


def array(element: Type, count: int) -> Type:
    return _spelled(f"[{count} x {element}]", "array", 0, (element,), count)


def struct(*members: Type) -> Type:
    return _spelled(f"{{ {', '.join(member.text for member in members)} }}", "struct", 0, members)


def packed_struct(*members: Type) -> Type:
    return _spelled(f"<{struct(*members)}>", "struct", 0, members)


_FORMATS = {"half": F16, "bfloat": BF16, "float": F32, "double": F64}
FLOATS = {name: _spelled(name, "float", fmt.width) for name, fmt in _FORMATS.items()}
HALF, BFLOAT, FLOAT, DOUBLE = (FLOATS[name] for name in ("half", "bfloat", "float", "double"))
ANY_FLOAT = "|".join(FLOATS)
"""A regular expression for their names."""
I1, I8, I16, I32, I64 = INTEGERS = tuple(integer(width) for width in (1, 8, 16, 32, 64))
VOID = _spelled("void", "void")
GLOBAL, LOCAL, CONSTANT, PRIVATE, FAT, RESOURCE = map(pointer, (1, 3, 4, 5, 7, 8))
