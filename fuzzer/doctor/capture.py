"""Running the probes on a GPU, as inline assembly, and recording what it computes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from fuzzer.devices import emulator
from fuzzer.doctor.probes import LDS_BYTES, PROBES, Probe
from fuzzer.doctor.vectors import HardwareVector, VectorFile
from fuzzer.errors import FuzzError, InputError, Unsupported
from fuzzer.judge import Bench, Options, Setup
from fuzzer.launch import Argument, Launch
from fuzzer.targets import Target
from fuzzer.toolchains import LEVELS, open_toolchain

_REGISTERS = [f"v{number}" for number in range(8)]
_BEFORE = {"v6": 0x5A5A1234, "v7": 0x6B6B5678}
"""What the result's registers hold, so that a half which is kept shows."""
_KERNEL = """
declare i32 @llvm.amdgcn.workgroup.id.x()

define amdgpu_kernel void @probe(ptr addrspace(1) %registers) {attributes} {{
  %row = call i32 @llvm.amdgcn.workgroup.id.x()
{steps}
  ret void
}}
"""
_STEP = """
  %place{n} = getelementptr [{probes} x <8 x i32>], ptr addrspace(1) %registers, i32 %row, i32 {n}
  %before{n} = load <8 x i32>, ptr addrspace(1) %place{n}
  %after{n} = call <8 x i32> asm sideeffect "{text}", "{constraints}"(
    <8 x i32> %before{n}, ptr addrspace(1) %place{n})
  store <8 x i32> %after{n}, ptr addrspace(1) %place{n}
"""
_CONSTRAINTS = "={v[0:7]},0,{s[24:25]},~{v[8:15]},~{v[16:31]},~{s[20:23]},~{s26},~{memory},~{vcc},~{scc}"
_ABOUT = {
    "what": "Per-lane results that `fuzz doctor` captured from one GPU. A newline separates the "
    "instructions of a sequence. `rule` names the emulator's rule that a vector probes, and `ulps` the "
    "documented error of an approximation.",
    "mode": "MODE register. denorm fields: bit 0 keeps denormal inputs, bit 1 keeps denormal results. "
    "round 0 is nearest-even.",
}


def registers(row: tuple[int, ...]) -> dict[str, int]:
    return dict(zip(_REGISTERS, row, strict=False)) | _BEFORE


def results(probe: Probe) -> list[str]:
    return ["v6", "v7"] if "v[6:7]" in probe.instruction else ["v6"]


def probes_for(target: Target) -> list[Probe]:
    """Those whose instructions the target has."""
    return [spelled for probe in PROBES if _exists(spelled := probe.on(target), target)]


def _exists(probe: Probe, target: Target) -> bool:
    if probe.needs and target.instruction_groups.isdisjoint(probe.needs):
        return False
    try:
        inputs = registers(probe.rows[0])
        emulator.run_sequence(
            probe.instruction, target, inputs, results(probe), probe.mode, pointer=probe.pointer
        )
    except Unsupported:
        return False
    return True


@dataclass
class Capture:
    """What one GPU computed for the probes."""

    setup: Setup
    vectors: list[HardwareVector] = field(default_factory=list)
    failures: Counter[str] = field(default_factory=Counter)
    """Why some probes did not run."""

    @property
    def is_worth_saving(self) -> bool:
        """What a simulator computes is no evidence."""
        return bool(self.vectors) and not self.setup.device.simulated

    def save(self, path: Path) -> None:
        VectorFile(about=_ABOUT, vectors=self.vectors).write(path)


def probe_gpu(options: Options, toolchains: Sequence[str]) -> Capture:
    """With the toolchain that the options name, or else the first of `toolchains` that will do."""
    with Bench(options) as bench:
        target = bench.setup().target
    spec = _assembling([options.toolchain] if options.toolchain else toolchains, target)
    with Bench(replace(options, toolchain=spec)) as bench:
        return capture(bench.setup())


def capture(setup: Setup) -> Capture:
    """Of every probe that the target has."""
    captured, probes = Capture(setup), probes_for(setup.target)
    try:
        captured.vectors = _run(probes, setup)
    except FuzzError:
        # One probe's trouble must not cost the others' results.
        for probe in probes:
            try:
                captured.vectors += _run([probe], setup)
            except FuzzError as error:
                captured.failures[f"{probe.rule}: {error}"] += 1
    return captured


def _assembling(specs: Iterable[str], target: Target) -> str:
    """The first of the toolchains that can assemble a probe. llvmlite has no assembler."""
    reasons = []
    for spec in specs:
        try:
            with closing(open_toolchain(spec)) as toolchain:
                toolchain.check(target)
                toolchain.compile(_kernel(PROBES[:1], target), target, LEVELS["O2"], object_code=True)
            return spec
        except FuzzError as error:
            reasons.append(f"{spec}: {error}")
    raise InputError(
        f"the probes need a toolchain that assembles for {target.name}, such as --toolchain /opt/rocm or "
        f"llvm-22 ({'; '.join(reasons)})"
    )


def _kernel(probes: Sequence[Probe], target: Target) -> str:
    # The compiler adds no wait states inside inline assembly. Eight cover every hazard of these on CDNA,
    # and RDNA can wait for all its ALUs.
    wait = "\\0As_nop 7\\0A" + ("s_waitcnt_depctr 0\\0A" if target.is_rdna else "")
    width, steps = 10 if target.has_ieee_mode else 8, []
    for n, probe in enumerate(probes):
        set_mode = f"s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, {width}), {probe.mode:#x}"
        set_overflow = f"s_setreg_imm32_b32 hwreg(HW_REG_MODE, 23, 1), {probe.mode >> 23 & 1}"
        text = wait.join(["", set_mode, set_overflow, *probe.instruction.split("\n"), ""])
        steps.append(_STEP.format(n=n, probes=len(probes), text=text, constraints=_CONSTRAINTS))
    # With that feature on, the assembler wants `.l` after each 16-bit operand.
    attributes = '"target-features"="-real-true16"' if target.is_rdna else ""
    return _KERNEL.format(steps="".join(steps), attributes=attributes)


def _run(probes: Sequence[Probe], setup: Setup) -> list[HardwareVector]:
    """In one kernel. Each row has a wave to itself with only lane 0 enabled, as a vector requires."""
    target, device = setup.target, setup.device
    code = setup.toolchain.compile(
        _kernel(probes, target), target, LEVELS["O2"], object_code=device.needs_object_code
    )
    rows = [(at, n, registers(row)) for n, probe in enumerate(probes) for at, row in enumerate(probe.rows)]
    words = np.zeros((max(len(probe.rows) for probe in probes), len(probes), len(_REGISTERS)), "<u4")
    for at, n, inputs in rows:
        words[at, n] = [inputs.get(name, 0) for name in _REGISTERS]
    launch = Launch(
        len(words), 1, (Argument("registers", words.view(np.uint8).reshape(1, -1), True),), LDS_BYTES
    )
    after = device.run(code, "probe", target, launch).buffers["registers"].view("<u4").reshape(words.shape)
    vectors = []
    for at, n, inputs in rows:
        probe = probes[n]
        outputs = {name: int(after[at, n, _REGISTERS.index(name)]) for name in results(probe)}
        # Validation is for the text of a file, where bits are strings.
        vector = HardwareVector.model_construct(
            family=target.family,
            target=target.name,
            instruction=probe.instruction,
            mode=probe.mode,
            inputs=inputs,
            outputs=outputs,
            pointer=probe.pointer,
            ulps=probe.ulps,
            evidence="capture",
            source=f"fuzz doctor, {device.description}",
            rule=probe.rule,
        )
        vectors.append(vector)
    return vectors
