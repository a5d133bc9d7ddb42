"""What the two stand-ins share: injected failures, the record of calls, and memory. Statuses are the numbers
that HIP and CUDA have in common."""

import ctypes
import fcntl
import inspect
import json
import math
import mmap
import os
import sys
import time
import traceback

from tests.gpu.standin import current

INVALID_VALUE, INVALID_DEVICE, INVALID_IMAGE, INVALID_CONTEXT, NO_BINARY = 1, 101, 200, 201, 209
INVALID_HANDLE, NOT_FOUND, ILLEGAL_ADDRESS, NOT_SUPPORTED = 400, 500, 700, 801
ABORT_MESSAGE = "Memory access fault by GPU node-2 on address 0x7f12a000. Reason: Page not present."
_HANDLER = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_char_p, ctypes.POINTER(ctypes.c_uint64))


class Status(Exception):
    pass


def abort(message=ABORT_MESSAGE):
    print(message, file=sys.stderr, flush=True)
    os.abort()


def require(condition, status):
    if not condition:
        raise Status(status)


def put(address, value, type=ctypes.c_uint64):
    type.from_address(address).value = value


def word(address, index=0):
    return ctypes.c_uint64.from_address(address + 8 * index).value


def put_text(address, text):
    ctypes.memmove(address, text.encode() + b"\0", len(text) + 1)


class Runtime:
    """A method with the name of a call implements it. A parameter annotated `int` is 32 bits wide."""

    file_name: str

    def __init__(self):
        self.settings = json.loads((current() / "settings.json").read_text())
        self.architectures = self.settings["architectures"]
        self.gpu, self.record = None, {}
        self.allocations, self.modules, self.functions = {}, {}, {}
        self.running, self.fault, self.last_buffer, self.uploaded = False, 0, 0, 0

    def install(self):
        type(self).handler = _HANDLER(self._handle)
        slot = ctypes.c_void_p.in_dll(ctypes.CDLL(self.file_name), "standin_handler")
        slot.value = ctypes.cast(self.handler, ctypes.c_void_p).value

    def _handle(self, name, words):
        name, status = name.decode(), 0
        self.record = {"call": name, "process": os.getpid(), "gpu": self.gpu}
        try:
            action = self._injected(name)
            require(not isinstance(action, int), action)
            if action == "abort":
                abort()
            if action == "hang":
                self._write_record()
                time.sleep(3600)
            method = getattr(self, name)
            parameters = enumerate(inspect.signature(method).parameters.values())
            method(*(words[n] & 0xFFFFFFFF if p.annotation is int else words[n] for n, p in parameters))
            if action == "flip":
                ctypes.c_uint8.from_address(self.last_buffer).value ^= 1
        except Status as error:
            (status,) = error.args
        except Exception:
            (current() / "bug").write_text(traceback.format_exc())
            os._exit(1)
        self._write_record()
        return status

    def _write_record(self):
        with (current() / "calls").open("a") as calls:
            calls.write(json.dumps(self.record) + "\n")

    def _injected(self, name):
        injections = [each for each in self.settings.get("injections", ()) if each[0] == name]
        if not injections:
            return None
        with (current() / name).open("ab", buffering=0) as tally:
            fcntl.flock(tally, fcntl.LOCK_EX)
            tally.write(b".")
            return next((action for _, action, uses in injections if tally.tell() in uses), None)

    def select(self, gpu):
        require(gpu < len(self.architectures), INVALID_DEVICE)
        self.gpu = gpu

    def allocate(self, result, size):
        require(self.gpu is not None, INVALID_CONTEXT)
        memory = (ctypes.c_char * size).from_buffer(mmap.mmap(-1, size))
        ctypes.memset(memory, 0xCD, size)
        self.allocations[ctypes.addressof(memory)] = memory
        self.record["held"] = len(self.allocations)
        put(result, ctypes.addressof(memory))

    def free(self, address):
        require(self.allocations.pop(address, None) is not None, INVALID_VALUE)

    def on_device(self, address, size=1):
        return any(0 <= address - start <= len(memory) - size for start, memory in self.allocations.items())

    def copy(self, destination, source, size, to_device):
        device, host = (destination, source) if to_device else (source, destination)
        # Stricter than a runtime, whose copy would wait: a fault must have had its chance to be reported.
        require(self.on_device(device, size) and not self.on_device(host) and not self.running, INVALID_VALUE)
        ctypes.memmove(destination, source, size)
        self.uploaded = device + size

    def keep(self, table, result, value):
        handle = max(table, default=0) + 1
        table[handle] = value
        self.record["held"] = len(table)
        put(result, handle)

    def unload(self, module):
        require(self.modules.pop(module, None) is not None, INVALID_HANDLE)

    def find(self, result, module, name):
        require(module in self.modules, INVALID_HANDLE)
        kernel = self.modules[module].get(ctypes.string_at(name).decode())
        require(kernel is not None, NOT_FOUND)
        self.keep(self.functions, result, kernel)

    def launch(self, grid, lds_bytes, parameters, sizes):
        """Records the launch. Gives each argument's bytes, or its address if it points into the GPU."""
        groups, lanes = math.prod(grid[:3]), math.prod(grid[3:])
        require(groups and 0 < lanes <= 1024, INVALID_VALUE)
        require(parameters or not sizes, INVALID_VALUE)
        values = [ctypes.string_at(word(parameters, n), size) for n, size in enumerate(sizes)]
        numbers = (int.from_bytes(value, "little") for value in values)
        values = [n if self.on_device(n) else value for n, value in zip(numbers, values, strict=True)]
        for address in filter(lambda value: isinstance(value, int), values):
            require(address % 256 == 0, ILLEGAL_ADDRESS)
            self.last_buffer = address
        shown = ("buffer" if isinstance(value, int) else value.hex() for value in values)
        self.record["launch"] = " ".join([f"{groups} {lanes} {lds_bytes}", *shown])
        self.running = True
        return values

    def synchronize(self):
        """As on a GPU, a fault sticks to the process."""
        self.running = False
        require(not self.fault, self.fault)
