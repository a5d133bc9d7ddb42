"""The file in which a GPU's owner settles the emulator's rules and the ledger's findings for that GPU."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Self

from pydantic import StrictBool

from fuzzer import shipped
from fuzzer.devices import CudaDevice, HipDevice
from fuzzer.devices.rocm import spell_version
from fuzzer.doctor.capture import probe_gpu
from fuzzer.doctor.replay import replay_findings
from fuzzer.doctor.standing import Standing, standings
from fuzzer.doctor.vectors import HardwareVector
from fuzzer.errors import InputError
from fuzzer.findings.verdicts import Outcome, Sighting
from fuzzer.judge import Bench, Options
from fuzzer.judge.bench import RuleEvidence
from fuzzer.records import Count, StoredFile
from fuzzer.targets import NVIDIA_TARGETS, TARGETS

_GPU_TIMEOUT = 10.0
"""Every case is tiny, and some never end."""


class Confirmation(StoredFile):
    what, indent = "a file from `fuzz doctor --confirm`", 1

    nanfuzz: str
    target: str
    gpu: str
    runtime: str
    simulated: StrictBool
    rules: dict[str, Standing]
    """For people. What counts is `vectors`."""
    failures: dict[str, Count]
    """Why some probes did not run."""
    findings: list[Sighting]
    vectors: list[HardwareVector]
    """A simulator's are left out."""

    @classmethod
    def from_hardware(cls, path: Path) -> Self:
        record = cls.read(path)
        if record.simulated:
            raise InputError(f"{path} comes from a simulator, so it settles nothing about hardware")
        if record.target not in TARGETS | NVIDIA_TARGETS:
            raise cls.damaged(path, f"{record.target[:40]!r} is not a target")
        return record

    @property
    def status(self) -> int:
        outcomes = {each.outcome for each in self.findings}
        if Standing.REFUTED in self.rules.values() or Outcome.DIFFERS in outcomes:
            return 1
        return 2 if self.failures or outcomes == {Outcome.NOT_JUDGED} else 0


def confirm(
    options: Options,
    toolchains: Mapping[str, str],
    findings: Path = shipped.REPRODUCERS,
    show: Callable[[str], None] = lambda _: None,
) -> Confirmation:
    """On the GPU that the options name. `toolchains` has the version of each that can be used."""
    options = replace(options, gpu_timeout=_GPU_TIMEOUT)
    with Bench(replace(options, toolchain="")) as bench:
        device, target = (setup := bench.setup()).device, setup.target
    assert isinstance(device, HipDevice | CudaDevice)
    show("the probes")
    # NVIDIA's targets have no emulator, and so no rules.
    captured = None if target.is_nvidia else probe_gpu(options, list(toolchains))
    return Confirmation(
        nanfuzz=shipped.VERSION,
        target=target.name,
        gpu=device.description,
        runtime=f"{device.name.upper()} {spell_version(device.identity.version)}",
        simulated=device.simulated,
        rules=standings(captured.vectors, target) if captured else {},
        failures=dict(captured.failures) if captured else {},
        findings=replay_findings(findings, options, target, toolchains, show),
        vectors=captured.vectors if captured and captured.is_worth_saving else [],
    )


def read_evidence(paths: Iterable[Path | str]) -> tuple[RuleEvidence, ...]:
    """What those files settle, as `Options.confirmed` takes it."""
    return tuple(
        RuleEvidence(record.target, rule, standing is Standing.CONFIRMED)
        for record in (Confirmation.from_hardware(Path(path)) for path in paths)
        if record.target in TARGETS
        for rule, standing in standings(record.vectors, TARGETS[record.target]).items()
        if standing in (Standing.CONFIRMED, Standing.REFUTED)
    )
