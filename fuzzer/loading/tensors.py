"""Arrays and tensors of any library, as NumPy arrays in the order that a kernel finds them in memory."""

import ctypes
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from fuzzer import limits

_HOST = 1, 0
_UNSIGNED = 1
_BEYOND_NUMPY = {
    4: "bfloat16",
    7: "float8_e3m4",
    8: "float8_e4m3",
    9: "float8_e4m3b11fnuz",
    10: "float8_e4m3fn",
    11: "float8_e4m3fnuz",
    12: "float8_e5m2",
    13: "float8_e5m2fnuz",
    14: "float8_e8m0fnu",
}
"""By DLPack's `DLDataTypeCode`."""
_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class _DLTensor(ctypes.Structure):
    """As far as the code of its element type."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device", ctypes.c_int32 * 2),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
    )


def elements_of(value: Any) -> tuple[str, NDArray[Any]]:
    """The name of their type, and the elements in one little-endian row. Those of a type that NumPy lacks
    may come as unsigned integers. Raises `ValueError` with the reason."""
    if isinstance(value, np.ndarray):
        name, array, strides = value.dtype.name, value, None
    else:
        try:
            strides = tuple(value.stride()) if callable(getattr(value, "stride", None)) else None
            name, array = _imported(value)
        except Exception as error:  # each library has its own
            raise ValueError(f"its {type(value).__name__} cannot be read through DLPack: {error}") from None
    if array.dtype.hasobject or array.dtype.kind in "SUMm" or not array.size:
        raise ValueError(f"it must hold numbers, and holds {array.size} of {array.dtype}")
    length = array.size
    if strides and min(strides) >= 0:
        length = 1 + sum((size - 1) * step for size, step in zip(array.shape, strides, strict=True))
    if length * array.itemsize > limits.BUFFER_BYTES:
        raise ValueError(f"a buffer takes at most {limits.BUFFER_BYTES >> 20} MiB")
    row = np.zeros(length, array.dtype.newbyteorder("<") if array.dtype.byteorder == ">" else array.dtype)
    if strides and min(strides) >= 0:
        # A launch passes the pointer alone, and the caller passes `stride()` beside it.
        as_strided(row, array.shape, [step * row.itemsize for step in strides])[...] = array
    else:
        row.reshape(array.shape)[...] = array
    return name, row


def _imported(tensor: Any) -> tuple[str, NDArray[Any]]:
    if hasattr(tensor, "detach"):
        tensor = tensor.detach()  # PyTorch exports nothing that needs a gradient
    if hasattr(tensor, "cpu"):
        tensor = tensor.cpu()
    is_on_host = not hasattr(tensor, "__dlpack_device__") or tensor.__dlpack_device__()[0] == _HOST[0]
    capsule = tensor.__dlpack__() if is_on_host else tensor.__dlpack__(dl_device=_HOST, copy=True)
    header = _DLTensor.from_address(_capsule_pointer(capsule, b"dltensor"))
    if name := _BEYOND_NUMPY.get(header.code, ""):
        header.code = _UNSIGNED  # the header was made for this call, and is the consumer's
    array = np.from_dlpack(SimpleNamespace(__dlpack__=lambda **_: capsule, __dlpack_device__=lambda: _HOST))
    return name or array.dtype.name, array
