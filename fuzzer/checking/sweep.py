"""All 2^32 patterns of a codec, a chunk at a time.

Every pattern is held against the laws at every level, and the levels against each other. The oracle is far
slower than a GPU, so it sees only the piece of a chunk in which one of those checks has failed.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fuzzer.checking.laws import Examiner, KernelResult, broken
from fuzzer.errors import DeviceFault
from fuzzer.judge import Setup, Verdict
from fuzzer.launch import Launch
from fuzzer.toolchains import Compiled
from fuzzer.topk.kernel import Buffers, Kernel

PATTERNS = range(1 << 32)
_HARDWARE_CHUNK, _EMULATED_CHUNK = 1 << 20, 1 << 18
_PIECE = 1 << 14


class CompiledKernel(NamedTuple):
    """A kernel, compiled once for all its chunks."""

    symbol: str
    code: Mapping[str, Compiled]
    """By level."""


class _Trouble(NamedTuple):
    is_grave: bool
    """A fault or a broken law, and not just a difference between the levels."""
    text: str


def compile_once(kernel: Kernel, setup: Setup) -> CompiledKernel:
    function, toolchain = kernel.build(setup.target.wave_size), setup.toolchain
    text, linked = toolchain.dialect.print_module(function, setup.target), setup.device.needs_object_code
    code = {
        each.name: toolchain.compile(text, setup.target, each, object_code=linked) for each in setup.levels
    }
    return CompiledKernel(function.name, code)


def chunks(patterns: range, is_emulated: bool) -> list[range]:
    return _split(patterns, _EMULATED_CHUNK if is_emulated else _HARDWARE_CHUNK)


def _split(patterns: range, size: int) -> list[range]:
    return [patterns[start : start + size] for start in range(0, len(patterns), size)]


def sweep_chunk(examiner: Examiner, kernel: Kernel, program: CompiledKernel, chunk: range) -> KernelResult:
    setup, swept = examiner.setup, Counter(swept=len(chunk))
    clean = KernelResult(kernel.name, Verdict.PASS, "", counts=swept, details=setup.as_json())
    if not (trouble := _trouble(kernel, program, setup, _launch(kernel, chunk))):
        return clean
    for launch in (_launch(kernel, piece) for piece in _split(chunk, _PIECE)):
        again = _trouble(kernel, program, setup, launch)
        if again and again.is_grave == trouble.is_grave:
            result = examiner.trial(kernel, launch)
            if result.verdict is not Verdict.PASS:
                return replace(result, counts=result.counts + swept)
    span = f"{chunk[0]:#010x} to {chunk[-1]:#010x}"
    return broken(
        clean, f"in the launch of patterns {span}, but in no part that the oracle saw, {trouble.text}"
    )


def _launch(kernel: Kernel, patterns: range) -> Launch:
    assert kernel.sweep
    return kernel.sweep(np.arange(patterns.start, patterns.stop, dtype=np.uint64))


def _trouble(kernel: Kernel, program: CompiledKernel, setup: Setup, launch: Launch) -> _Trouble | None:
    distinct: list[Buffers] = []
    for level, code in program.code.items():
        try:
            buffers = setup.device.run(code, program.symbol, setup.target, launch).buffers
        except DeviceFault as fault:
            return _Trouble(True, f"{level} faults: {fault}")
        # The laws hold of any level that left the same bytes as one that was checked.
        if not any(_same(buffers, other) for other in distinct):
            distinct.append(buffers)
            if breach := next(iter(kernel.check(launch, buffers)), None):
                return _Trouble(True, f"at {level}, {breach}")
    return _Trouble(False, "the levels differ") if len(distinct) > 1 else None


def _same(a: Buffers, b: Buffers) -> bool:
    return all(np.array_equal(a[name].view(np.uint32), b[name].view(np.uint32)) for name in a)
