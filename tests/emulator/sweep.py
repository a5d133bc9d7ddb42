"""Runs many operations in one compiled kernel and compares each with its reference."""

import math
import re

import numpy as np

from fuzzer.devices import emulator
from fuzzer.launch import Launch
from tests.emulator.harness import argument, compiled
from tests.emulator.operations import FLOATS, WIDTHS, samples, value

ROWS = 128
SLOT = 32
"""Bytes for one operand or result: enough for four doubles."""


def _vector(name, size):
    return name if size == 1 else f"<{size} x {name}>"


def _stored(name):
    return "i8" if name == "i1" else name


def _kernel(operations, columns, size, uniform):
    lines = [
        "define amdgpu_kernel void @k(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {",
        f"%row = call i32 @llvm.amdgcn.{'workgroup' if uniform else 'workitem'}.id.x()",
        f"%from = getelementptr [{len(columns) * SLOT} x i8], ptr addrspace(1) %in, i32 %row",
        f"%to = getelementptr [{len(operations) * SLOT} x i8], ptr addrspace(1) %out, i32 %row",
    ]
    for n, (letter, name) in enumerate(columns):
        held = _vector(_stored(name), size)
        lines.append(f"%p{n} = getelementptr i8, ptr addrspace(1) %from, i32 {n * SLOT}")
        loaded = f"%{letter}.i8.bit" if name == "i1" else f"%{letter}.{name}"
        lines.append(f"{loaded} = load {held}, ptr addrspace(1) %p{n}, align 32")
        if name == "i1":
            lines.append(f"%{letter}.i1 = trunc {held} %{letter}.i8.bit to {_vector('i1', size)}")
    for n, operation in enumerate(operations):
        types = dict(zip("RIABC", (operation.result, "i32", *operation.operands), strict=False))
        text = re.sub(r"%([xyr])\b", rf"%\g<1>{n}", operation.text)
        text = re.sub(r"%([abc])\b", lambda m, types=types: f"{m[0]}.{types[m[1].upper()]}", text)
        text = re.sub(r"\b[RIABC]\b", lambda m, types=types: _vector(types[m[0]], size), text)
        lines.append(re.sub(r"K\((.*?)\)", r"\1" if size == 1 else rf"splat ({types['A']} \1)", text))
        held, result = _vector(_stored(operation.result), size), f"%r{n}"
        if operation.result == "i1":
            lines.append(f"%z{n} = zext {_vector('i1', size)} {result} to {held}")
            result = f"%z{n}"
        lines.append(f"%q{n} = getelementptr i8, ptr addrspace(1) %to, i32 {n * SLOT}")
        lines.append(f"store {held} {result}, ptr addrspace(1) %q{n}, align 32")
    return "\n".join([*lines, "ret void", "}"])


def _elements(slots, name, size):
    return slots.view(f"<u{max(WIDTHS[name] // 8, 1)}")[:, :size]


def _agree(name, got, expected):
    if expected is None or got == expected % (1 << WIDTHS[name]):
        return True
    return name in FLOATS and math.isnan(value(name, got)) and math.isnan(value(name, expected))


def mismatches(operations, size, uniform, target, level):
    """One example for each operation that gives a wrong result. NaNs count as equal."""
    columns = sorted({column for op in operations for column in zip("abc", op.operands, strict=False)})
    inputs, values = np.zeros((ROWS, len(columns), SLOT), np.uint8), {}
    for n, column in enumerate(columns):
        values[column] = samples(column[1], ROWS * size, str(column))
        _elements(inputs[:, n], column[1], size)[:] = np.array(values[column], np.uint64).reshape(ROWS, size)
    blank = np.zeros(ROWS * len(operations) * SLOT)
    arguments = argument("in", inputs.ravel(), np.uint8), argument("out", blank, np.uint8)
    launch = Launch(ROWS, 1, arguments) if uniform else Launch(1, ROWS, arguments)
    assembly = compiled(_kernel(operations, columns, size, uniform), target, level)
    outputs = emulator.run(assembly, "k", target, launch).buffers["out"].reshape(ROWS, -1, SLOT)
    wrong = []
    for n, op in enumerate(operations):
        operands = [values[column] for column in zip("abc", op.operands, strict=False)]
        for got, *bits in zip(
            _elements(outputs[:, n], op.result, size).ravel().tolist(), *operands, strict=True
        ):
            if not _agree(op.result, got, expected := op.reference(*bits)):
                wrong.append(f"{op[:3]} of {[hex(x) for x in bits]} gave {got:#x}, not {expected:#x}")
                break
    return wrong
