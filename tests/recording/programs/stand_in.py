"""What a real Triton needs to launch kernels with no GPU and no PyTorch: a driver, and tensors."""

import ctypes
import struct
from types import SimpleNamespace
from typing import NamedTuple

import triton
from triton.backends.compiler import GPUTarget

launches = []
"""The name, grid and number of arguments of each."""


class Dtype(NamedTuple):
    name: str
    code: str
    itemsize: int = 4

    def __str__(self):
        return f"torch.{self.name}"


FLOAT32, INT32 = Dtype("float32", "f"), Dtype("int32", "i")


class Tensor:
    def __init__(self, values, dtype=FLOAT32, shape=None, strides=(1,), offset=0):
        if isinstance(values, list):
            data = struct.pack(f"{len(values)}{dtype.code}", *values)
            values, shape = ctypes.create_string_buffer(data, len(data)), shape or (len(values),)
        self._memory, self.shape, self._strides, self._offset = values, shape, strides, offset
        self.dtype, self.device = dtype, SimpleNamespace(type="cpu")

    def element_size(self):
        return self.dtype.itemsize

    def data_ptr(self):
        return ctypes.addressof(self._memory) + self._offset * self.element_size()

    def stride(self):
        return self._strides

    def as_strided(self, shape, strides, offset=None):
        offset = self._offset if offset is None else offset
        return Tensor(self._memory, self.dtype, shape, strides, offset)

    def detach(self):
        return self

    cpu = detach

    def zero_(self):
        ctypes.memset(self._memory, 0, len(self._memory))


class Launcher:
    """It wipes its first argument, as a kernel that works in place would change it."""

    def __init__(self, source, metadata):
        self.name = metadata.name

    def __call__(self, x, y, z, stream, function, packed, metadata, on_enter, on_exit, *arguments):
        launches.append((self.name, (x, y, z), len(arguments)))
        if x and isinstance(arguments[0], Tensor):
            arguments[0].zero_()


def benchmark(call, quantiles):
    call()
    return [1.0] * len(quantiles)


triton.runtime.driver.set_active(
    SimpleNamespace(
        launcher_cls=Launcher,
        get_current_device=lambda: 0,
        get_current_stream=lambda device: 0,
        get_current_target=lambda: GPUTarget("hip", "gfx942", 64),
        get_benchmarker=lambda: benchmark,
        utils=SimpleNamespace(
            get_device_properties=lambda device: {"max_shared_mem": 1 << 16},
            load_binary=lambda *_: (1, 1, 0, 0, 1024),
            unload_module=lambda module: None,
        ),
    )
)
