"""libamdhip64.so. It checks a code object as a loader would, and runs its disassembly in the emulator."""

import ctypes
import fcntl
import os
import re
import struct
import subprocess
import tempfile
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

import numpy as np

from tests.gpu.standin import current
from tests.gpu.standin.common import (
    ILLEGAL_ADDRESS,
    INVALID_HANDLE,
    INVALID_IMAGE,
    INVALID_VALUE,
    NO_BINARY,
    NOT_SUPPORTED,
    Runtime,
    Status,
    abort,
    put,
    put_text,
    require,
)

NO_DEVICE, ILLEGAL_STATE, LAUNCH_FAILURE = 100, 401, 719
NO_QUEUE = "Callback: Queue 0x7f00 Aborting with error : HSA_STATUS_ERROR_OUT_OF_RESOURCES: Code: 0x1008"
# From LLVM's AMDGPUUsage: the kernel descriptor's fields as (name, first bit, bits).
_RSRC1, _RSRC2, _PROPERTIES = 48 * 8, 52 * 8, 56 * 8
_USER_SGPRS = (
    *("private_segment_buffer", "dispatch_ptr", "queue_ptr", "kernarg_segment_ptr", "dispatch_id"),
    *("flat_scratch_init", "private_segment_size"),
)
_FIELDS = (
    ("group_segment_fixed_size", 0, 32),
    ("private_segment_fixed_size", 32, 32),
    ("float_round_mode_32", _RSRC1 + 12, 2),
    ("float_round_mode_16_64", _RSRC1 + 14, 2),
    ("float_denorm_mode_32", _RSRC1 + 16, 2),
    ("float_denorm_mode_16_64", _RSRC1 + 18, 2),
    ("dx10_clamp", _RSRC1 + 21, 1),
    ("ieee_mode", _RSRC1 + 23, 1),
    ("user_sgpr_count", _RSRC2 + 1, 5),
    *((f"system_sgpr_workgroup_id_{axis}", _RSRC2 + 7 + n, 1) for n, axis in enumerate("xyz")),
    ("system_vgpr_workitem_id", _RSRC2 + 11, 2),
    *((f"user_sgpr_{name}", _PROPERTIES + n, 1) for n, name in enumerate(_USER_SGPRS)),
    ("user_sgpr_kernarg_preload_length", _PROPERTIES + 16, 7),
)
_EXPLICIT_SIZE = re.compile(r"\.size: +(\d+)\n(?: +\.type_name:.*\n)? +\.value_kind: +(?!hidden_| )")


class Kernel(NamedTuple):
    name: str
    assembly: str
    sizes: list[int]


def _printed(tool, *options, image):
    with tempfile.NamedTemporaryFile() as file:
        file.write(image)
        file.flush()
        return subprocess.run([tool, *options, file.name], capture_output=True, text=True, check=True).stdout


def _disassembled(image, processor):
    """The only kernel of a code object, as the assembly that the emulator reads."""
    from fuzzer.targets import TARGETS  # late, as in `hipModuleLaunchKernel`

    facts = _printed("llvm-readelf-22", "--file-header", "--notes", "--dyn-syms", image=image)
    require(re.search(rf"Flags: .*\b{processor}\b", facts), NO_BINARY)
    groups = TARGETS[processor].instruction_groups
    address, name = re.search(r": ([0-9a-f]{16}) +64 OBJECT .* (\S+)\.kd", facts).groups()
    metadata = facts[facts.index("amdhsa.kernels:") :]
    # The first segment, which holds the descriptor, is loaded at its offset in the file.
    descriptor = int.from_bytes(image[int(address, 16) :][:64], "little")
    scratch = "system_sgpr_private_segment_wavefront_offset"
    if groups & {"gfx940", "rdna"}:
        scratch = "enable_private_segment"
    waves = [("wavefront_size32", _PROPERTIES + 10, 1)] if "rdna" in groups else []
    fields = (
        f".amdhsa_{field} {descriptor >> bit & (1 << bits) - 1}"
        for field, bit, bits in (*_FIELDS, (scratch, _RSRC2, 1), *waves)
    )
    text = _printed("llvm-objdump-22", "-d", "--symbolize-operands", "--no-leading-addr", image=image)
    code = re.sub(r"(?m) *//.*|^<(.*)>(?=:)", r"\1", text[text.index(f"<{name}>:") :])
    lines = (code, f".amdhsa_kernel {name}", *fields, ".end_amdhsa_kernel", ".amdgpu_metadata", metadata)
    return Kernel(name, "\n".join(lines), [int(size) for size in _EXPLICIT_SIZE.findall(metadata)])


class Library(Runtime):
    file_name = "libamdhip64.so"

    def __init__(self):
        super().__init__()
        self.version, self.queue = tuple(self.settings.get("version", (7, 15))), None

    def require_a_known_gpu(self):
        require(self.version >= (6, 4) or not self.architectures[0].startswith("gfx950"), NO_DEVICE)

    def take_a_queue(self):
        """It is held until the process ends."""
        if self.queue or "queues" not in self.settings:
            return
        for number in range(self.settings["queues"]):
            queue = (current() / f"queue-{self.gpu}-{number}").open("w")
            with suppress(BlockingIOError):
                fcntl.flock(queue, fcntl.LOCK_EX | fcntl.LOCK_NB)
                self.queue = queue
                return
        abort(NO_QUEUE)

    def hipRuntimeGetVersion(self, result):
        self.require_a_known_gpu()
        put(result, self.version[0] * 10_000_000 + self.version[1] * 100_000 + 42134, ctypes.c_int)

    def hipInit(self, flags: int):
        self.require_a_known_gpu()
        require(not flags, INVALID_VALUE)
        if visible := os.environ.get("HIP_VISIBLE_DEVICES"):
            self.architectures = [self.architectures[int(each)] for each in visible.split(",")]

    def hipGetDeviceCount(self, result):
        put(result, len(self.architectures), ctypes.c_int)

    def hipSetDevice(self, device: int):
        self.select(device)

    def hipGetDevicePropertiesR0600(self, result, device: int):
        ctypes.memset(result, 0, 1472)
        put_text(result, "Stand-in GPU")
        put_text(result + 1160, self.architectures[device])

    def hipMalloc(self, result, size):
        self.allocate(result, size)

    def hipFree(self, address):
        self.free(address)

    def hipMemcpy(self, destination, source, size, kind: int):
        require(kind in (1, 2), INVALID_VALUE)
        self.copy(destination, source, size, to_device=kind == 1)

    def hipModuleLoadData(self, result, image):
        header = struct.unpack("<4s3xB8xHH20xQI6xHH2x", ctypes.string_at(image, 64))
        *identity, sections, flags, section_size, section_count = header
        require(identity == [b"\x7fELF", 64, 3, 224], INVALID_IMAGE)  # AMDHSA, a shared object, AMDGPU
        require(ctypes.string_at(image, 9)[8] + 2 <= (6 if self.version >= (6, 3) else 5), INVALID_IMAGE)
        processor, *features = self.architectures[self.gpu].split(":")
        for feature in features:
            setting = flags >> {"xnack": 8, "sramecc": 10}[feature[:-1]] & 3
            require(setting in (1, {"-": 2, "+": 3}[feature[-1]]), NO_BINARY)
        kernel = _disassembled(ctypes.string_at(image, sections + section_size * section_count), processor)
        self.keep(self.modules, result, {kernel.name: kernel})
        import_module("fuzzer.devices.emulator")  # now, so that it does not count against a launch's time

    def hipModuleUnload(self, module):
        self.unload(module)

    def hipModuleGetFunction(self, result, module, name):
        self.find(result, module, name)

    def hipModuleLaunchKernel(
        self, function, x: int, y: int, z: int, lx: int, ly: int, lz: int, lds: int, stream, parameters, extra
    ):
        # Late, since most processes that start the runtime only ask what GPU it has.
        from fuzzer.devices import emulator
        from fuzzer.errors import DeviceFault, Unsupported
        from fuzzer.launch import Argument, Launch
        from fuzzer.targets import find_target

        require(function in self.functions and not stream and not extra, INVALID_HANDLE)
        kernel = self.functions[function]
        require(not self.fault, self.fault)
        largest = int(re.search(r"max_flat_workgroup_size: +(\d+)", kernel.assembly)[1])
        require(lx * ly * lz <= largest, LAUNCH_FAILURE)
        self.take_a_queue()
        has_atomics = self.settings.get("pcie_atomics")
        require(has_atomics or "hidden_hostcall_buffer" not in kernel.assembly, ILLEGAL_STATE)
        if "hidden_heap_v1" in kernel.assembly and self.settings.get("helper_faults"):
            abort()
        if "faults_at" in self.settings and self.settings["faults_at"] in kernel.assembly:
            abort()
        values = self.launch((x, y, z, lx, ly, lz), lds, parameters, kernel.sizes)
        # A runtime does not know where a buffer ends. Here it reaches up to the next.
        ends = sorted([*(value for value in values if isinstance(value, int)), self.uploaded])
        arguments = []
        for number, value in enumerate(values):
            is_buffer = isinstance(value, int)
            data = (
                (ctypes.c_char * (ends[ends.index(value) + 1] - value)).from_address(value)
                if is_buffer
                else value
            )
            arguments.append(Argument(str(number), np.frombuffer(data, np.uint8)[None], is_buffer))
        target = find_target(self.architectures[self.gpu])
        launch = Launch.shaped((x, y, z), (lx, ly, lz), tuple(arguments), lds)
        assembly = kernel.assembly.replace(*self.settings.get("misreads", ("", "")))
        try:
            for name, data in emulator.run(assembly, kernel.name, target, launch).buffers.items():
                arguments[int(name)].data[:] = data
        except DeviceFault:
            self.fault = ILLEGAL_ADDRESS
        except Unsupported as reason:
            self.record["unsupported"] = str(reason)
            raise Status(NOT_SUPPORTED) from None

    def hipDeviceSynchronize(self):
        self.synchronize()
