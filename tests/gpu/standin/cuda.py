"""libcuda.so.1. It reads only the PTX's entries. Each kernel adds 1 to the first byte of every buffer."""

import ctypes
import re

from tests.gpu.standin.common import (
    INVALID_HANDLE,
    INVALID_VALUE,
    Runtime,
    abort,
    put,
    put_text,
    require,
    word,
)

INVALID_PTX = 218
OPTIMIZATION_LEVEL, ERROR_LOG, ERROR_LOG_SIZE = 7, 5, 6
CAPABILITY_MAJOR, CAPABILITY_MINOR = 75, 76
MAX_DYNAMIC_SHARED = 8
_ENTRY = re.compile(r"\.entry (\w+)\((.*?)\)", re.DOTALL)
_PARAMETER = re.compile(r"\.param .*?\.[usbf](\d+) .*?(?:\[(\d+)\])?,?$", re.MULTILINE)


class Library(Runtime):
    file_name = "libcuda.so.1"

    def cuInit(self, flags: int):
        require(not flags, INVALID_VALUE)

    def cuDeviceGetCount(self, result):
        put(result, len(self.architectures), ctypes.c_int)

    def cuDeviceGet(self, result, ordinal: int):
        put(result, ordinal, ctypes.c_int)

    def cuDevicePrimaryCtxRetain(self, result, device: int):
        put(result, device + 1)

    def cuCtxSetCurrent(self, context):
        self.select(context - 1)

    def cuDeviceGetAttribute(self, result, attribute: int, device: int):
        major, minor = divmod(int(self.architectures[device].removeprefix("sm_")), 10)
        put(result, {CAPABILITY_MAJOR: major, CAPABILITY_MINOR: minor}[attribute], ctypes.c_int)

    def cuDeviceGetName(self, result, length: int, device: int):
        put_text(result, "Stand-in GPU")

    def cuMemAlloc(self, result, size):
        self.allocate(result, size)

    def cuMemFree(self, address):
        self.free(address)

    def cuMemcpyHtoD(self, device, host, size):
        self.copy(device, host, size, to_device=True)

    def cuMemcpyDtoH(self, host, device, size):
        self.copy(host, device, size, to_device=False)

    def cuModuleLoadDataEx(self, result, image, count: int, names, values):
        names = (ctypes.c_int * count).from_address(names)
        options = {name: word(values, n) for n, name in enumerate(names)}
        self.record["level"] = options.get(OPTIMIZATION_LEVEL, 4) & 0xFFFFFFFF
        ptx = ctypes.string_at(image).decode()
        errors = [error for text, error in self.settings.get("rejects", {}).items() if text in ptx]
        if errors:
            lines = (f"ptxas application ptx input, line {len(ptx)}; error   : {each}" for each in errors)
            log = "\n".join([*lines, "ptxas fatal   : Ptx assembly aborted due to errors"])
            put_text(options[ERROR_LOG], log[: (options[ERROR_LOG_SIZE] & 0xFFFFFFFF) - 1])
        require(not errors, INVALID_PTX)
        kernels = {
            name: {"sizes": [int(bits) // 8 * int(n or 1) for bits, n in _PARAMETER.findall(parameters)]}
            for name, parameters in _ENTRY.findall(ptx)
        }
        for kernel in kernels.values():
            kernel["faults"] = "faults_at" in self.settings and self.settings["faults_at"] in ptx
        self.keep(self.modules, result, kernels)

    def cuModuleUnload(self, module):
        self.unload(module)

    def cuModuleGetFunction(self, result, module, name):
        self.find(result, module, name)

    def cuFuncSetAttribute(self, function, attribute: int, value: int):
        self.functions[function][attribute] = value

    def cuLaunchKernel(
        self, function, x: int, y: int, z: int, lx: int, ly: int, lz: int, lds: int, stream, parameters, extra
    ):
        require(function in self.functions and not stream and not extra, INVALID_HANDLE)
        kernel = self.functions[function]
        require(lds <= kernel.get(MAX_DYNAMIC_SHARED, 48 << 10), INVALID_VALUE)
        if kernel["faults"]:
            abort()
        for value in self.launch((x, y, z, lx, ly, lz), lds, parameters, kernel["sizes"]):
            if isinstance(value, int):
                ctypes.c_uint8.from_address(value).value += 1

    def cuCtxSynchronize(self):
        self.synchronize()
