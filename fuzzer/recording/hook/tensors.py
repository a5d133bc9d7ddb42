"""The memory behind a pointer argument, through the methods of PyTorch's tensors."""

from __future__ import annotations

import ctypes
import sys
from typing import Any, NamedTuple


class View(NamedTuple):
    tensor: Any
    address: int
    length: int
    """Elements from the pointer to the last that the tensor holds, with the gaps that strides leave."""
    element_size: int

    @classmethod
    def of(cls, value: Any) -> View | None:
        """None for a bare address, or an object that has only that."""
        if type(value).__name__ == "TensorWrapper":  # from `triton.reinterpret`
            value = value.base
        try:
            shape, strides = tuple(value.shape), tuple(value.stride())
            last = sum((size - 1) * max(stride, 0) for size, stride in zip(shape, strides))
            return cls(value, int(value.data_ptr()), 0 if 0 in shape else int(last) + 1, value.element_size())
        except Exception:
            return None

    @property
    def size(self) -> int:
        return self.length * self.element_size

    def overlaps(self, other: View) -> bool:
        return max(self.address, other.address) < min(self.address + self.size, other.address + other.size)

    def start(self, most: int) -> bytes:
        """Its first elements, in at most so many bytes. Copying waits for the work queued on the stream."""
        if not (count := min(self.length, most // self.element_size)):
            return b""
        host = self.tensor.detach().as_strided((count,), (1,)).cpu()
        if host.device.type != "cpu" or not host.data_ptr():
            raise TypeError("it has no memory that can be copied to the host")
        return ctypes.string_at(host.data_ptr(), count * self.element_size)


def is_capturing(tensor: Any) -> bool:
    """A copy to the host would then spoil the graph."""
    torch = sys.modules.get("torch")
    return bool(torch and getattr(tensor, "is_cuda", False) and torch.cuda.is_current_stream_capturing())
