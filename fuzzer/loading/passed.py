"""Arguments that a caller passes from Python, by name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real

import numpy as np

from fuzzer.errors import InputError
from fuzzer.ir.directives import Listed, read_assignment
from fuzzer.loading.arrays import Exact, holding
from fuzzer.loading.tensors import elements_of


@dataclass(frozen=True)
class Passed:
    """One argument, copied into a form that can be hashed and sent to a worker."""

    name: str
    text: str = ""
    """Its values, if they are Python's numbers."""
    is_number: bool = False
    dtype: str = ""
    itemsize: int = 0
    data: bytes = field(default=b"", repr=False)

    def listed(self) -> tuple[str, Listed]:
        name, listed = read_assignment(f"{self.name}={self.text}", "argument")
        if self.is_number:
            return name, Number(*listed)
        array = np.frombuffer(self.data, holding(self.dtype, self.itemsize)) if self.dtype else None
        return name, Exact(listed.text, listed.source, array)


class Number(Listed):
    """One number, which is no buffer."""


Assignment = str | Passed
"""`NAME=VALUES`, as `--arg` takes it, or its like from Python."""
Arguments = str | Iterable[str] | Mapping[str, object] | Mapping[int, object]


def assignments(arguments: Arguments) -> tuple[Assignment, ...]:
    if isinstance(arguments, Mapping):
        return tuple(_assignment(str(name), value) for name, value in arguments.items())
    found = (arguments,) if isinstance(arguments, str) else tuple(arguments)
    if not all(isinstance(each, str) for each in found):
        raise InputError('arguments go by name: {"x_ptr": array, "n": 8}, or strings such as "n=8"')
    return found


def _assignment(name: str, value: object) -> Assignment:
    if isinstance(value, str):
        return f"{name}={value}"
    if number := _spelled(value):
        return Passed(name, number, is_number=True)
    if isinstance(value, list | tuple) and value and all(words := list(map(_spelled, value))):
        return Passed(name, ", ".join(words))
    if not isinstance(value, np.ndarray) and not hasattr(value, "__dlpack__"):
        raise InputError(
            f"argument {name}: a {type(value).__name__} is neither a number, a flat list of numbers, nor an "
            "array with DLPack"
        )
    try:
        dtype, row = elements_of(value)
    except ValueError as error:
        raise InputError(f"argument {name}: {error}") from None
    return Passed(name, dtype=dtype, itemsize=row.itemsize, data=row.tobytes())


def _spelled(value: object) -> str:
    """Empty for what is no number."""
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, Integral):
        return str(int(value))
    return repr(float(value)) if isinstance(value, Real) else ""
