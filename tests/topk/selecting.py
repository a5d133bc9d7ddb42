"""Running a selection kernel on the oracle, or compiled."""

from fuzzer.ir.case import Case
from fuzzer.ir.data import from_bytes
from fuzzer.oracle import interpret
from fuzzer.targets import find_target
from fuzzer.toolchains import LEVELS
from fuzzer.topk import selection

KERNELS = {kernel.name: kernel for kernel in selection.KERNELS}


def interpreted(kernel, launch, wave_size=64):
    target = find_target("gfx950" if wave_size == 64 else "sm_90")
    case = Case(kernel.build(wave_size), launch, unordered=kernel.unordered)
    return interpret(case.kernel, launch, target=target, unordered=case.unordered_rows).buffers


def emulated(kernel, launch, setup):
    """At O2. Unlike the oracle, this also runs a kernel that a planted fault has given a race."""
    function, toolchain, target = kernel.build(64), setup.toolchain, setup.target
    code = toolchain.compile(toolchain.dialect.print_module(function, target), target, LEVELS["O2"])
    return setup.device.run(code, function.name, target, launch).buffers


def broken_laws(kernel, launch, buffers):
    return [breach.law for breach in kernel.check(launch, buffers)]


def table(buffers, name, scalar, columns):
    return from_bytes(buffers[name], scalar).reshape(-1, columns).tolist()
