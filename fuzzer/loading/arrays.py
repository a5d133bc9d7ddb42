"""Arguments that are arrays: reading `.npy` files, and whether an array suits its parameter."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.format import open_memmap
from numpy.typing import NDArray

from fuzzer import limits
from fuzzer.errors import InputError
from fuzzer.floats import Bits, SmallFormat
from fuzzer.ir.data import SCALARS, from_bytes
from fuzzer.ir.directives import Listed
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, I8, Type

_REFERENCE = re.compile(r"\s*(\w*)\s*@(.*)", re.DOTALL)
_FLOATS = {"float16": HALF, "bfloat16": BFLOAT, "float32": FLOAT, "float64": DOUBLE}


class Exact(Listed):
    """The user's own tensor. Its type must be the parameter's, and it is never padded."""


def holding(name: str, size: int) -> np.dtype[Any]:
    """A type that NumPy lacks, such as `bfloat16`, is a record whose one field has that name."""
    is_own = re.fullmatch(r"bool|(?:u?int|float|complex)(?:8|16|32|64|128)", name)
    return np.dtype(name).newbyteorder("<") if is_own else np.dtype([(name, f"V{size}")])


def _name_of(dtype: np.dtype[Any]) -> str:
    return dtype.names[0] if dtype.names and len(dtype.names) == 1 else dtype.name


def with_array(listed: Listed, folder: Path | None, confined: bool) -> Listed:
    """With the file that it names, if it does, read. Anyone may have written a directive, so its path is
    `confined` to the folder of its case."""
    if not (match := _REFERENCE.fullmatch(listed.text)):
        return listed
    name = match[2].strip()
    if folder is None:
        raise InputError(f"{listed.source}: only a case in a file can name another file; use --arg")
    try:
        path = (folder / name).resolve()
        if confined and not path.is_relative_to(folder.resolve()):
            raise ValueError("it is outside the folder of the case; use --arg")
        if not path.is_file():
            raise ValueError("there is no such file")
        return Listed(match[1], listed.source, _read(path))
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(f"{listed.source}: cannot read {name[-80:]!r}: {error}") from None


def _read(path: Path) -> NDArray[Any]:
    try:
        # Mapping never unpickles, and does not believe a header that promises more than the file holds.
        array: NDArray[Any] = open_memmap(path, mode="r")
    except OSError:
        raise
    except Exception:  # NumPy's header parser lets errors of many types through
        raise ValueError("it is not an array of numbers as numpy.save writes it") from None
    if array.dtype.kind not in "biufcV" or not 0 < array.nbytes <= limits.BUFFER_BYTES:
        raise ValueError(f"it must hold numbers, and at most {limits.BUFFER_BYTES >> 20} MiB of them")
    return np.array(array, array.dtype.newbyteorder("<"), order="C").ravel()


def array_values(array: NDArray[Any], named: str, scalar: Type) -> tuple[Type, Bits]:
    """The array's bytes, unconverted. Unless a type is `named`, its numbers must suit the kernel's: NumPy
    makes 64-bit ones unless told otherwise. Integers may be the bits of floats, as for bfloat."""
    if named and named not in SCALARS:
        raise InputError(f"{named[:40]!r} is not a type; the types are {', '.join(SCALARS)}")
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind == "f" and scalar.is_float:
        suits = _FLOATS.get(array.dtype.name) == scalar
    else:
        suits = kind in "cV" or size == scalar.size or (kind == "f" and size < scalar.size)
    if not named and not suits:
        raise InputError(
            f"the file holds {array.dtype}, but the kernel takes {scalar}; convert it, "
            f"or write `{scalar} @FILE` to pass its bytes as they are"
        )
    scalar, data = SCALARS.get(named, scalar), array.view(np.uint8)
    return scalar, from_bytes(np.pad(data, (0, -data.size % scalar.size)), scalar)


def check_type(listed: Exact, scalar: Type, is_declared: bool) -> None:
    """`is_declared` says that the author wrote `scalar`. Otherwise it is what the code loads, and integers
    may be words of anything. Unsigned integers and unnamed bytes pass for bits of their width."""
    if listed.array is None or listed.text:
        return
    dtype, name = listed.array.dtype, _name_of(listed.array.dtype)
    if name in _FLOATS:
        suits = _FLOATS[name] == scalar or (
            scalar.is_int and not is_declared and dtype.itemsize <= scalar.size
        )
    elif name.startswith("float8"):
        suits = scalar == I8 or (scalar.is_int and not is_declared)
    elif dtype.kind in "bi":
        suits = scalar.is_int and dtype.itemsize == scalar.size
        suits |= scalar == BFLOAT and dtype.itemsize == scalar.size  # `.npy` has no bfloat
    else:
        suits = dtype.itemsize == scalar.size or (dtype.kind in "cV" and not is_declared)
    if not suits:
        wanted = next((each for each, type in _FLOATS.items() if type == scalar), f"int{8 * scalar.size}")
        raise InputError(f"the array holds {name}, but the kernel takes {scalar}; convert it to {wanted}")


def check_fp8(listed: Listed | None, fmt: SmallFormat) -> None:
    """To the IR all of these formats are bytes."""
    if isinstance(listed, Exact) and listed.array is not None:
        name, wanted = _name_of(listed.array.dtype), f"float8_{fmt.name}{'fn' * (fmt.name == 'e4m3')}"
        if name.startswith("float8") and name != wanted:
            raise InputError(f"{listed.source}: the array holds {name}, but the kernel takes {wanted}")
